#include "sim/edit.h"

#include <string.h>

#include <tickwell/debug.h>

#include "sim/grid/hooks.h"
#include "sim/private.h"

bool (*tw_edit_by_path)(tw_sim *sim, const char *path, const char *value, tw_error *error);

/* Returns what follows its terminator, or NULL. A path is printed, so it may not steer a terminal. */
static const uint8_t *skip_text(const uint8_t *at, const uint8_t *end, uint8_t least) {
    while (at < end && *at >= least) {
        at++;
    }
    return at < end && *at == 0 ? at + 1 : NULL;
}

bool tw_edit_read(tw_bytes data, tw_edit *edit) {
    if (data.size < sizeof edit->head) {
        return false;
    }
    memcpy(&edit->head, data.bytes, sizeof edit->head);
    if (edit->head.size > data.size - sizeof edit->head) {
        return false;
    }
    const uint8_t *end = data.bytes + data.size;
    edit->bytes = data.bytes + sizeof edit->head;
    const uint8_t *value = skip_text(edit->bytes + edit->head.size, end, ' ');
    edit->path = (const char *)edit->bytes + edit->head.size;
    edit->value = (const char *)value;
    return value != NULL && skip_text(value, end, 1) == end;
}

/* A part is a row of bytes or a region. */
typedef struct Part {
    uint8_t *bytes;
    size_t size;
    const tw_region *region;
} Part;

static Part part_of(const tw_sim *sim, uint32_t part) {
    const Part parts[] = {
        [TW_EDIT_BLOCK] = {sim->block, sim->engine->used},
        [TW_EDIT_ANNEX] = {.region = &sim->annex},
        [TW_EDIT_HEAP] = {.region = &sim->heap},
        [TW_EDIT_PROCESSES] = {.region = &sim->processes.records},
        [TW_EDIT_PROCESS_DATA] = {.region = &sim->processes.large_data},
        [TW_EDIT_EVENTS] = {sim->events.bytes, sim->events.size},
    };
    return parts[part < TW_COUNT(parts) ? part : TW_EDIT_NOWHERE];
}

bool tw_edit_locate(const tw_sim *sim, const void *bytes, size_t size, tw_edit_head *head) {
    for (head->part = TW_EDIT_BLOCK; head->part <= TW_EDIT_EVENTS; head->part++) {
        const Part part = part_of(sim, head->part);
        const uintptr_t offset = (uintptr_t)bytes - (uintptr_t)part.bytes;
        head->offset = (uint32_t)offset;
        if (part.region != NULL ? tw_region_find(part.region, bytes, size, &head->offset)
                                : offset < part.size && size <= part.size - offset) {
            return true;
        }
    }
    return false;
}

/* NULL unless they are all in that part. */
static uint8_t *bytes_at(const tw_sim *sim, const tw_edit_head *head, size_t size) {
    const Part part = part_of(sim, head->part);
    if (head->offset >= (part.region != NULL ? part.region->size : part.size)) {
        return NULL;
    }
    uint8_t *bytes =
        part.region != NULL ? tw_region_at(part.region, head->offset) : part.bytes + head->offset;
    tw_edit_head found;
    return tw_edit_locate(sim, bytes, size, &found) ? bytes : NULL;
}

static uint8_t *field_in_cell(tw_sim *sim, const tw_edit_head *head, tw_cell_writer writer) {
    const tw_grid_hooks *hooks = tw_grid_hooks_of(sim);
    writer = writer == NULL && hooks != NULL ? hooks->cell_to_write : writer;
    uint8_t *grid = bytes_at(sim, head, sizeof(tw_grid_head));
    if (grid == NULL || writer == NULL || head->offset % _Alignof(tw_grid_head) != 0 ||
        head->cell_size > TW_MAX_CELL_SIZE || (uint64_t)head->in_cell + head->size > head->cell_size) {
        return NULL;
    }
    uint8_t *cell = writer(sim, (tw_grid_head *)(void *)grid, head->cell_size, head->x, head->y);
    return cell != NULL ? cell + head->in_cell : NULL;
}

bool tw_edit_by_place(tw_sim *sim, const tw_edit *edit, tw_cell_writer writer) {
    TW_ASSERT(!sim->is_ticking, "state is edited only between ticks");
    uint8_t *field = edit->head.cell_size == 0 ? bytes_at(sim, &edit->head, edit->head.size)
                                               : field_in_cell(sim, &edit->head, writer);
    if (field != NULL) {
        memcpy(field, edit->bytes, edit->head.size);
    }
    return field != NULL;
}
