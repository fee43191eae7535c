#include "queries/set_field.h"

#include <string.h>

#include "queries/condition.h"
#include "sim/fields/node.h"

static bool locate(const tw_sim *sim, const char *path, const tw_node *node, tw_edit_head *head) {
    if (tw_edit_locate(sim, node->bytes, node->size, head)) {
        return true;
    }
    /* Only the grid's own node knows the size of a cell. It is the last on the path. */
    for (const char *step = strchr(path, '['); node->grid != NULL && step != NULL;
         step = strchr(step + 1, '[')) {
        char prefix[TW_MAX_QUERY_TEXT];
        snprintf(prefix, sizeof prefix, "%.*s", (int)(step - path), path);
        tw_node grid;
        if (tw_node_find(sim, prefix, &grid, NULL) && grid.bytes == node->grid &&
            grid.type->form == TW_FORM_GRID) {
            tw_grid_head copy;
            memcpy(&copy, grid.bytes, sizeof copy);
            const uint8_t *cell = tw_grid_read(sim, &copy, grid.type->item->size, node->x, node->y);
            *head = (tw_edit_head){node->size, .cell_size = grid.type->item->size,
                                   (uint32_t)(node->bytes - cell) % grid.type->item->size, node->x, node->y};
            return tw_edit_locate(sim, grid.bytes, sizeof copy, head);
        }
    }
    return false;
}

bool tw_plan_edit(const tw_sim *sim, const char *path, const char *value, tw_buffer *bytes, tw_edit *edit,
                  bool *is_change, tw_error *error) {
    tw_node node;
    if (!tw_node_find(sim, path, &node, error)) {
        return false;
    }
    if (node.is_protected) {
        return tw_fail(error, "%s can't be set, since the engine relies on its value", path);
    }
    *edit = (tw_edit){.head.size = node.size, .path = path, .value = value};
    if (!tw_node_is_editable(&node) || !locate(sim, path, &node, &edit->head)) {
        return tw_fail(error, "%s can't be set; only a number, a bool, an enum or an array of chars can",
                       path);
    }
    tw_buffer_clear(bytes);
    if (!tw_buffer_append(bytes, node.bytes, node.size)) {
        return tw_fail(error, "not enough memory to set %s", path);
    }
    edit->bytes = bytes->bytes;
    if (!tw_node_parse(&node, value, bytes->bytes, error)) {
        return false;
    }
    *is_change = memcmp(bytes->bytes, node.bytes, node.size) != 0;
    return true;
}

bool tw_set_field(tw_sim *sim, const char *path, const char *value, tw_error *error) {
    tw_buffer bytes = {0};
    tw_edit edit;
    bool is_change = false;
    const bool set =
        tw_plan_edit(sim, path, value, &bytes, &edit, &is_change, error) &&
        (tw_edit_by_place(sim, &edit, tw_grid_write) || tw_fail(error, "not enough memory to set %s", path));
    tw_buffer_free(&bytes);
    return set;
}
