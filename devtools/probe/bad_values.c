/* Looks through state after each tick, so it goes by types and bytes, and makes nodes only of containers. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/doubles.h"
#include "probe/notes.h"
#include "sim/sim.h"

enum { MOST_DEPTH = 64 };

typedef struct Watch {
    const tw_sim *sim;
    tw_buffer *seen, *notes;
} Watch;

static bool is_sound(const tw_type *type, const uint8_t *bytes) {
    float single;
    double wide;
    if (type->kind == TW_TYPE_CHAR) {
        return *bytes == 0 || *bytes == '\t' || *bytes == '\n' || (*bytes >= ' ' && *bytes <= '~');
    }
    if (type->size == sizeof single) {
        memcpy(&single, bytes, sizeof single);
        return !isnan(single);
    }
    memcpy(&wide, bytes, sizeof wide);
    return type->size != sizeof wide || !tw_is_nan(wide);
}

static void note(const Watch *watch, const tw_type *type, const uint8_t *bytes, tw_source_line place) {
    const tw_source_line *seen = (const tw_source_line *)(const void *)watch->seen->bytes;
    for (size_t i = 0; i < watch->seen->size / sizeof *seen; i++) {
        if (seen[i].file == place.file && seen[i].line == place.line) {
            return;
        }
    }
    tw_buffer_append(watch->seen, &place, sizeof place);
    tw_node node;
    tw_buffer path = {0};
    char value[8];
    snprintf(value, sizeof value, "%d", (int8_t)*bytes);
    if (tw_node_at_address(watch->sim, bytes, &node, &path)) {
        tw_add_note(watch->notes,
                    (tw_probe_note){type->kind == TW_TYPE_CHAR ? TW_NOTE_NUMBER_IN_CHAR : TW_NOTE_NAN,
                                    tw_sim_steps(watch->sim),
                                    node.place,
                                    tw_buffer_text(&path),
                                    {value}});
    }
    tw_buffer_free(&path);
}

static bool may_go_bad(const tw_type *type) {
    bool may = type->kind == TW_TYPE_CHAR || type->kind == TW_TYPE_FLOAT ||
               (type->kind == TW_TYPE_ARRAY && type->item->kind != TW_TYPE_CHAR && may_go_bad(type->item));
    for (uint32_t i = 0; !may && type->kind == TW_TYPE_STRUCT && i < type->count; i++) {
        may = may_go_bad(type->members[i].type);
    }
    return may;
}

static void watch_bytes(const Watch *watch, const tw_type *type, const uint8_t *bytes, uint32_t size,
                        tw_source_line place) {
    if (type->kind == TW_TYPE_ARRAY && may_go_bad(type)) {
        for (uint32_t at = 0; at < size; at += type->item->size) {
            watch_bytes(watch, type->item, bytes + at, type->item->size, place);
        }
    } else if (type->kind == TW_TYPE_STRUCT) {
        for (const tw_member *member = type->members; member < type->members + type->count; member++) {
            watch_bytes(watch, member->type, bytes + member->offset,
                        tw_type_is_open(member->type) ? size - member->offset : member->type->size,
                        member->place.file != NULL && type->form == TW_FORM_PLAIN ? member->place : place);
        }
    } else if ((type->kind == TW_TYPE_CHAR || type->kind == TW_TYPE_FLOAT) && !is_sound(type, bytes)) {
        note(watch, type, bytes, place);
    }
}

static void watch_node(const Watch *watch, const tw_node *node, int depth) {
    const tw_type *type = node->type;
    if (node->group == 0 && !tw_type_holds_containers(type)) {
        watch_bytes(watch, type, node->bytes, node->size, node->place);
        return;
    }
    /* A grid would make every tick cost its whole size. */
    const bool is_left =
        type != NULL && node->group == 0 &&
        (type->form == TW_FORM_GRID || (type->kind == TW_TYPE_UNION && type->form == TW_FORM_PLAIN));
    tw_node child;
    for (uint64_t cursor = 0;
         !is_left && depth < MOST_DEPTH && tw_node_next(watch->sim, node, &cursor, &child);) {
        if (!child.is_link && !child.is_protected) {
            watch_node(watch, &child, depth + 1);
        }
    }
}

void tw_note_bad_values(const tw_sim *sim, tw_buffer *seen, tw_buffer *notes) {
    const tw_node root = tw_root_node(sim);
    watch_node(&(Watch){sim, seen, notes}, &root, 0);
}
