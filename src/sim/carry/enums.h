/* Which constant of a new enum each one of an old enum is. */
#ifndef TW_SIM_CARRY_ENUMS_H
#define TW_SIM_CARRY_ENUMS_H

#include "sim/carry/carrier.h"

typedef struct tw_enum_pair {
    int64_t value;
    const tw_constant *from, *to; /* `to` is NULL if it has gone. */
    bool is_renamed;
} tw_enum_pair;

typedef struct tw_enum_map {
    const tw_type *from, *to;
    tw_enum_pair *pairs; /* One for each old value, in their order. */
    uint32_t count;
    uint32_t namesakes;
    bool keeps_numbers, has_renames;
    /* What the new enum may hold: zero, what lies between its constants, and if they are flags any of them.
     */
    int64_t low, high;
    uint64_t flags;
} tw_enum_map;

/* Both types have passed tw_facts_of. NULL on failure. */
const tw_enum_map *tw_enum_map_for(tw_carrier *carrier, const tw_type *from, const tw_type *to);
/* NULL if no old constant has that value. */
const tw_enum_pair *tw_enum_find(const tw_enum_map *map, int64_t value);
bool tw_enum_allows(const tw_enum_map *map, int64_t value);
/* Maps a value that is some old flags together. False if it is not that. */
bool tw_enum_map_flags(tw_carrier *carrier, const tw_enum_map *map, int64_t *value, const tw_trail *trail);
void tw_enum_note_renames(tw_carrier *carrier, const tw_enum_map *map);

#endif
