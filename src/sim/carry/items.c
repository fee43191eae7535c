/* Between arrays, lists, pools, particles, vectors and single values; and between texts. */
#include <tickwell/pool.h>

#include "sim/carry/plan.h"

/* One side of a conversion. */
typedef struct Row {
    tw_shape shape; /* A single value is an array of one. */
    uint8_t *start, *items;
    uint32_t capacity;
    uint32_t end; /* No item from here on is in use. */
} Row;

static Row row_of(const tw_type_facts *facts, bool is_single, const uint8_t *bytes,
                  const tw_contents *contents) {
    uint8_t *start = (uint8_t *)bytes;
    if (contents != NULL) {
        return (Row){TW_SHAPE_VECTOR, NULL, contents->bytes, contents->count, contents->count};
    }
    if (is_single) {
        return (Row){TW_SHAPE_ARRAY, start, start, 1, 1};
    }
    const uint32_t end = facts->shape == TW_SHAPE_ARRAY  ? facts->capacity
                         : facts->shape == TW_SHAPE_POOL ? tw_word_at(start + offsetof(tw_slots, end))
                                                         : tw_word_at(start);
    return (Row){facts->shape, start, start + facts->items_at, facts->capacity, end};
}

static uint8_t *generation_of(const Row *pool, uint32_t slot) {
    return pool->start + sizeof(tw_slots) + slot * sizeof(uint32_t);
}

static bool is_in_use(const Row *row, uint32_t index) {
    return index < row->end && (row->shape != TW_SHAPE_POOL || (*generation_of(row, index) & 1) != 0);
}

static bool has_sound_header(tw_carrier *carrier, const tw_plan *plan, const tw_span *span) {
    const char *fault = tw_header_check(plan->from_facts, span->from);
    if (fault != NULL && !span->is_guess && !span->is_copied) {
        tw_refuse(carrier, &(tw_trail){span->trail, fault}, "is out of range");
    }
    return fault == NULL;
}

uint32_t tw_count_contents(tw_carrier *carrier, const tw_plan *plan, const tw_span *span) {
    if (plan->operation == TW_CARRY_TEXT) {
        const uint8_t *end = memchr(span->from, 0, plan->from->size);
        return end != NULL ? (uint32_t)(end - span->from) : plan->from->size;
    }
    if (!has_sound_header(carrier, plan, span)) {
        return 0;
    }
    return plan->from_facts->shape == TW_SHAPE_ARRAY ? plan->from_facts->capacity : tw_word_at(span->from);
}

typedef struct Move {
    tw_carrier *carrier;
    const tw_plan *item;
    tw_span span;
    Row from, to;
} Move;

static void move(const Move *move, uint32_t from, uint32_t to, uint32_t count) {
    tw_span span = move->span;
    span.from = move->from.items + (size_t)from * move->item->from->size;
    span.to = move->to.items + (size_t)to * move->item->to->size;
    span.count = count;
    tw_convert_row(move->carrier, move->item, span, from);
}

static bool is_blank(const Move *row, uint32_t index) {
    return tw_all_zero(row->from.items + (size_t)index * row->item->from->size, row->item->from->size);
}

/* Each returns how many items were lost. */

static uint32_t move_by_key(const Move *row, const tw_enum_map *keys) {
    uint32_t lost = 0;
    for (uint32_t index = 0; index < row->from.capacity; index++) {
        const tw_enum_pair *pair = tw_enum_find(keys, index);
        if (pair != NULL && pair->to != NULL && (uint64_t)pair->to->value < row->to.capacity) {
            /* Two old constants may have become one, and the last decides. */
            memset(row->to.items + (size_t)pair->to->value * row->item->to->size, 0, row->item->to->size);
            move(row, index, (uint32_t)pair->to->value, 1);
        } else if (pair == NULL && index < row->to.capacity &&
                   tw_type_constant_name(keys->to, index) == NULL) {
            move(row, index, index, 1);
        } else {
            lost += !is_blank(row, index);
        }
    }
    return lost;
}

static uint32_t move_in_order(Move *row) {
    const bool packs =
        row->from.shape == TW_SHAPE_POOL && row->to.shape != TW_SHAPE_POOL && row->to.shape != TW_SHAPE_ARRAY;
    uint32_t lost = 0;
    row->to.end = 0;
    for (uint32_t start = 0, end; start < row->from.end; start = end + 1) {
        end = row->from.shape == TW_SHAPE_POOL ? start : row->from.end;
        while (is_in_use(&row->from, end)) {
            end++;
        }
        const uint32_t place = packs ? row->to.end : start;
        const uint32_t room = place < row->to.capacity ? row->to.capacity - place : 0;
        const uint32_t count = end - start < room ? end - start : room;
        if (count > 0) {
            move(row, start, place, count);
            row->to.end = place + count;
        }
        lost += row->from.shape != TW_SHAPE_ARRAY ? end - start - count : 0;
        for (uint32_t index = start + count; row->from.shape == TW_SHAPE_ARRAY && index < end; index++) {
            lost += !is_blank(row, index);
        }
    }
    return lost;
}

/* What was left in free places is kept if nothing has changed, and the state then keeps its hash. */
static void move_leftovers(const Move *row) {
    row->carrier->leniency++;
    for (uint32_t start = 0, end; start < row->from.capacity; start = end + 1) {
        for (end = start; end < row->from.capacity && !is_in_use(&row->from, end); end++) {
        }
        if (end > start) {
            move(row, start, start, end - start);
        }
    }
    row->carrier->leniency--;
}

static void write_pool_header(const Move *row) {
    const bool was_pool = row->from.shape == TW_SHAPE_POOL;
    const uint32_t count = row->from.capacity < row->to.capacity ? row->from.capacity : row->to.capacity;
    tw_slots slots = {0};
    for (uint32_t slot = 0; slot < count; slot++) {
        /* An array says that an item is not there by leaving it zeroed. */
        const uint32_t generation = was_pool ? tw_word_at(generation_of(&row->from, slot))
                                    : row->from.shape == TW_SHAPE_ARRAY ? !is_blank(row, slot)
                                                                        : slot < row->from.end;
        tw_set_word(generation_of(&row->to, slot), generation);
        slots.count += (int32_t)(generation & 1);
        slots.end = (generation & 1) != 0 ? (int32_t)slot + 1 : slots.end;
    }
    if (was_pool) {
        tw_slots old;
        memcpy(&old, row->from.start, sizeof old);
        slots.first_free = tw_min_int(old.first_free, (int32_t)count);
        slots.next_free = tw_min_int(old.next_free, (int32_t)count);
    }
    memcpy(row->to.start, &slots, sizeof slots);
}

void tw_convert_contents(tw_carrier *carrier, const tw_plan *plan, const tw_span *span,
                         const tw_contents *from, const tw_contents *to) {
    const tw_plan *item = tw_item_plan(carrier, plan, span->trail);
    if (item == NULL || (from == NULL && !has_sound_header(carrier, plan, span))) {
        return;
    }
    Move row = {carrier, item, *span,
                row_of(plan->from_facts, plan->item != NULL && item->from == plan->from, span->from, from),
                row_of(plan->to_facts, plan->item != NULL && item->to == plan->to, span->to, to)};
    if (plan->enums != NULL) {
        tw_enum_note_renames(carrier, plan->enums);
    }
    const uint32_t lost = plan->enums != NULL && !plan->enums->keeps_numbers ? move_by_key(&row, plan->enums)
                                                                             : move_in_order(&row);
    if (lost > 0) {
        tw_note_loss(carrier, span->trail, "has no room for %u of its items", lost);
    }
    if (row.from.shape == TW_SHAPE_POOL && row.to.shape != TW_SHAPE_POOL && row.from.end > 0) {
        tw_note_change(carrier, span->trail, "is no longer a pool, so handles do not name its items");
    }
    if (span->is_copied) {
        return;
    }
    if (plan->is_alike && from == NULL && row.from.shape != TW_SHAPE_ARRAY &&
        (item->to_facts->traits & TW_HAS_CONTAINER) == 0) {
        move_leftovers(&row);
    }
    if (plan->header != NULL) {
        tw_convert(carrier, plan->header, *span);
    }
    if (row.to.shape == TW_SHAPE_POOL) {
        write_pool_header(&row);
    } else if (row.to.shape == TW_SHAPE_LIST || row.to.shape == TW_SHAPE_PARTICLES) {
        tw_set_word(span->to, row.to.end);
    }
}

static void scan_bytes(tw_carrier *carrier, const tw_plan *plan, const tw_span *span) {
    if ((carrier->visited & plan->to_facts->traits & TW_HAS_HANDLE) != 0 && !span->is_guess) {
        carrier->links->bytes(carrier, span,
                              plan->from->size < plan->to->size ? plan->from->size : plan->to->size, NULL);
    }
}

void tw_convert_items(tw_carrier *carrier, const tw_plan *plan, const tw_span *span) {
    tw_convert_contents(carrier, plan, span, NULL, NULL);
    if (plan->to_facts->shape == TW_SHAPE_ARRAY && plan->from_facts->shape == TW_SHAPE_ARRAY &&
        plan->item->to->size == 1 && plan->item->is_alike && plan->enums == NULL) {
        scan_bytes(carrier, plan, span);
    }
}

void tw_convert_chars(tw_carrier *carrier, const tw_span *span, uint32_t room, const uint8_t *text,
                      uint32_t size, bool must_end) {
    if (room == 0) {
        return;
    }
    uint32_t length = size < room ? size : room;
    const bool is_cut = length == room && memchr(text, 0, length) == NULL && (must_end || size > room);
    if (is_cut && must_end) {
        for (length--; length > 0 && (text[length] & 0xC0) == 0x80; length--) {
        }
    }
    memcpy(span->to, text, length);
    if (is_cut) {
        tw_note_loss(carrier, span->trail, "was cut to %u bytes", length);
    } else if (size > room && !tw_all_zero(text + room, size - room)) {
        tw_note_loss(carrier, span->trail, "has no room for some chars that follow the end of its text");
    }
}

/* Not every array of chars is a string, so one that is full may be right. An image says how many were. */
void tw_convert_text(tw_carrier *carrier, const tw_plan *plan, const tw_span *span) {
    const bool has_end = memchr(span->from, 0, plan->from->size) != NULL;
    if (!has_end && (carrier->visited & TW_HAS_TEXT) != 0 && carrier->leniency == 0 &&
        carrier->oddities++ >= carrier->most_oddities) {
        tw_refuse(carrier, span->trail, "the text has lost its terminator");
        return;
    }
    if (!span->is_copied) {
        tw_convert_chars(carrier, span, plan->to->size, span->from, plan->from->size, has_end);
    }
    scan_bytes(carrier, plan, span);
}
