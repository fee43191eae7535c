#include "sim/carry/enums.h"

#include <string.h>

#include "base/text.h"

static bool is_one_bit(int64_t value) {
    return value > 0 && (value & (value - 1)) == 0;
}

static bool counts(const tw_field_table *fields, const tw_type *type) {
    bool is_listed = false;
    for (uint32_t i = 0; fields != NULL && i < fields->root_count && !is_listed; i++) {
        is_listed = fields->roots[i].role == TW_ROOT_ENUM && fields->roots[i].type == type;
    }
    return is_listed || tw_text_starts(type->name, "tw_");
}

/* Flags are single bits, and perhaps names for some of them together. Those that are 0 to 4 only count. */
static void find_range(const tw_carrier *carrier, tw_enum_map *map) {
    const tw_type *type = map->to;
    uint64_t bits = 0;
    uint64_t all = 0;
    bool is_serial = type->count > 4;
    for (uint32_t i = 0; i < type->count; i++) {
        const int64_t value = type->constants[i].value;
        map->low = i == 0 || value < map->low ? value : map->low;
        map->high = i == 0 || value > map->high ? value : map->high;
        bits |= is_one_bit(value) ? (uint64_t)value : 0;
        all |= (uint64_t)value;
        is_serial = is_serial && value == type->constants[0].value + i;
    }
    map->flags = all == bits && !is_serial && !counts(carrier->fields, type) ? bits : 0;
}

static void match_names(tw_carrier *carrier, tw_enum_map *map, bool *is_taken) {
    const tw_type *to = map->to;
    uint32_t next = 0;
    for (uint32_t i = 0; i < map->from->count && !carrier->has_failed; i++) {
        const tw_constant *from = &map->from->constants[i];
        map->pairs[i] = (tw_enum_pair){from->value, from};
        uint32_t tried = 0;
        for (; tried < to->count && map->pairs[i].to == NULL; tried++, next = (next + 1) % to->count) {
            if (!is_taken[next] && strcmp(from->name, to->constants[next].name) == 0) {
                is_taken[next] = true;
                map->pairs[i].to = &to->constants[next];
                map->namesakes++;
            }
        }
        tw_carrier_spend(carrier, tried);
    }
}

/* A run of old constants with no namesake, and as many new ones between the same neighbours. */
static void match_renames(tw_enum_map *map, const bool *is_taken) {
    const tw_constant *constants = map->to->constants;
    for (uint32_t start = 0, end; start < map->from->count; start = end + 1) {
        for (end = start; end < map->from->count && map->pairs[end].to == NULL; end++) {
        }
        const uint32_t first = start > 0 ? (uint32_t)(map->pairs[start - 1].to - constants) + 1 : 0;
        const uint32_t last =
            end < map->from->count ? (uint32_t)(map->pairs[end].to - constants) : map->to->count;
        bool is_free = last >= first && last - first == end - start;
        for (uint32_t i = first; is_free && i < last; i++) {
            is_free = !is_taken[i];
        }
        for (uint32_t i = start; is_free && i < end; i++) {
            map->pairs[i].to = &constants[first + i - start];
            map->pairs[i].is_renamed = map->has_renames = true;
        }
    }
}

static int by_value(const void *a, const void *b, void *unused) {
    (void)unused;
    const tw_enum_pair *first = a;
    const tw_enum_pair *second = b;
    return first->value != second->value ? (first->value > second->value) - (first->value < second->value)
                                         : (first->to == NULL) - (second->to == NULL);
}

const tw_enum_map *tw_enum_map_for(tw_carrier *carrier, const tw_type *from, const tw_type *to) {
    tw_enum_map *map = tw_recall(carrier, TW_MEMO_ENUM, (uintptr_t)from, (uintptr_t)to);
    if (map != NULL) {
        return map;
    }
    map = tw_carrier_allocate(carrier, 1, sizeof *map);
    tw_enum_pair *pairs = tw_carrier_allocate(carrier, from->count, sizeof *pairs);
    bool *is_taken = tw_carrier_allocate(carrier, to->count, sizeof *is_taken);
    if (map == NULL || pairs == NULL || is_taken == NULL ||
        !tw_carrier_spend(carrier, 64 * (uint64_t)from->count)) {
        return NULL;
    }
    *map = (tw_enum_map){from, to, pairs, .keeps_numbers = true};
    find_range(carrier, map);
    match_names(carrier, map, is_taken);
    if (carrier->has_failed) {
        return NULL;
    }
    match_renames(map, is_taken);
    /* Of several names for one value, the first that is still there decides. */
    tw_sort(pairs, from->count, sizeof *pairs, by_value, NULL);
    for (uint32_t i = 0; i < from->count; i++) {
        if (map->count == 0 || pairs[i].value != pairs[map->count - 1].value) {
            map->keeps_numbers =
                map->keeps_numbers && pairs[i].to != NULL && pairs[i].to->value == pairs[i].value;
            pairs[map->count++] = pairs[i];
        }
    }
    tw_remember(carrier, TW_MEMO_ENUM, (uintptr_t)from, (uintptr_t)to, map);
    return map;
}

const tw_enum_pair *tw_enum_find(const tw_enum_map *map, int64_t value) {
    if ((uint64_t)value < map->count && map->pairs[value].value == value) {
        return &map->pairs[value];
    }
    uint32_t low = 0;
    for (uint32_t high = map->count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (map->pairs[middle].value < value) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < map->count && map->pairs[low].value == value ? &map->pairs[low] : NULL;
}

bool tw_enum_allows(const tw_enum_map *map, int64_t value) {
    return map->to->count == 0 || (value >= map->low && value <= map->high) ||
           ((uint64_t)value & ~map->flags) == 0;
}

bool tw_enum_map_flags(tw_carrier *carrier, const tw_enum_map *map, int64_t *value, const tw_trail *trail) {
    if (map->flags == 0 || *value <= 0) {
        return false;
    }
    int64_t mapped = 0;
    const tw_enum_pair *gone = NULL;
    for (int64_t rest = *value; rest != 0; rest &= rest - 1) {
        const tw_enum_pair *pair = tw_enum_find(map, rest & -rest);
        if (pair == NULL) {
            return false;
        }
        mapped |= pair->to != NULL ? pair->to->value : 0;
        gone = pair->to == NULL ? pair : gone;
    }
    if (gone != NULL) {
        tw_note_loss(carrier, trail, "the flag %.60s has gone", gone->from->name);
    }
    *value = mapped;
    return true;
}

void tw_enum_note_renames(tw_carrier *carrier, const tw_enum_map *map) {
    if (!map->has_renames || carrier->leniency > 0 ||
        tw_recall(carrier, TW_MEMO_NOTE, (uintptr_t)map, 0) != NULL) {
        return;
    }
    tw_remember(carrier, TW_MEMO_NOTE, (uintptr_t)map, 0, map);
    for (const tw_enum_pair *pair = map->pairs; pair < map->pairs + map->count; pair++) {
        if (pair->is_renamed) {
            tw_note_change(carrier, &(tw_trail){NULL, pair->to->name}, "was renamed from %.60s",
                           pair->from->name);
        }
    }
}
