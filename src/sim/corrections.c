#include "sim/corrections.h"

#include <float.h>
#include <string.h>

#include "sim/private.h"

/* In this time a gap shrinks to 37%. Longer would show things for too long where they are not. */
static const float fading_seconds = 0.06f;
static const float least_gap = 1e-4f;

/* A place is an offset, above which these say what it is in. */
enum { IN_BLOCK, IN_ANNEX, IN_HEAP, PART_SHIFT = 30 };

typedef struct Field {
    uint32_t place;
    uint32_t steady_since; /* No tick from this one on has snapped it. */
    float gap;             /* What is shown, less what is. */
    float doubted;         /* Its value before the rollback that is under way. */
    bool is_angle, was_drawn;
} Field;

static size_t count_of(const tw_corrections *corrections) {
    return corrections->fields.size / sizeof(Field);
}

static Field *field_at(const tw_corrections *corrections, size_t index) {
    return (Field *)(void *)corrections->fields.bytes + index;
}

static uint32_t offset_of(const Field *field) {
    return field->place & ((UINT32_C(1) << PART_SHIFT) - 1);
}

static uint32_t hash_of(uint32_t place) {
    const uint32_t mixed = place * 2654435761U;
    return mixed ^ mixed >> 15;
}

static bool find_place(const tw_sim *sim, const float *value, uint32_t *place) {
    const uintptr_t in_block = (uintptr_t)value - (uintptr_t)sim->block;
    uint32_t offset = (uint32_t)in_block;
    const int part = in_block < sim->view.size                                    ? IN_BLOCK
                     : tw_region_find(&sim->annex, value, sizeof *value, &offset) ? IN_ANNEX
                     : tw_region_find(&sim->heap, value, sizeof *value, &offset)  ? IN_HEAP
                                                                                  : -1;
    *place = (uint32_t)part << PART_SHIFT | offset;
    return part >= 0 && offset >> PART_SHIFT == 0;
}

/* Zero if its place is no longer in use. */
static float value_of(const tw_sim *sim, const Field *field) {
    const tw_region *region = field->place >> PART_SHIFT == IN_ANNEX ? &sim->annex : &sim->heap;
    float value = 0;
    if (field->place >> PART_SHIFT == IN_BLOCK) {
        memcpy(&value, sim->block + field->place, sizeof value);
    } else if (offset_of(field) + sizeof value <= region->size) {
        memcpy(&value, tw_region_at(region, offset_of(field)), sizeof value);
    }
    return value;
}

static float gap_of(const tw_sim *sim, const float *value, bool is_angle) {
    tw_corrections *corrections = sim->corrections;
    uint32_t place;
    if (!find_place(sim, value, &place)) {
        return 0;
    }
    const uint32_t *index;
    for (uint32_t cursor = 0;
         (index = tw_index_next(&corrections->by_place, hash_of(place), &cursor)) != NULL;) {
        Field *field = field_at(corrections, *index);
        if (field->place == place) {
            field->was_drawn = true;
            return field->gap;
        }
    }
    const size_t count = count_of(corrections);
    const Field field = {place, sim->steps, .is_angle = is_angle, .was_drawn = true};
    if (tw_index_reserve(&corrections->by_place, count + 1) &&
        tw_buffer_append(&corrections->fields, &field, sizeof field)) {
        tw_index_add(&corrections->by_place, hash_of(place), (uint32_t)count);
    }
    return 0;
}

static void end_tick(tw_sim *sim) {
    tw_corrections *corrections = sim->corrections;
    const tw_history *history = &sim->history;
    const tw_history_part *const parts[] = {&history->block, &history->annex, &history->heap};
    for (size_t i = 0; i < count_of(corrections); i++) {
        Field *field = field_at(corrections, i);
        const uint32_t part = field->place >> PART_SHIFT;
        const uint32_t offset = offset_of(field);
        if (history->snaps_all || tw_history_is_snapped(parts[part], offset) ||
            (part == IN_HEAP && offset >= corrections->moved_from && offset < corrections->moved_to)) {
            field->steady_since = field->steady_since > sim->steps ? field->steady_since : sim->steps + 1;
            field->gap = 0;
        }
    }
    corrections->moved_from = UINT32_MAX;
    corrections->moved_to = 0;
}

static void destroy(tw_corrections *corrections) {
    tw_index_free(&corrections->by_place);
    tw_buffer_free(&corrections->fields);
    tw_free(corrections, sizeof *corrections);
}

void tw_corrections_start(tw_sim *sim) {
    if (sim->history.is_kept && sim->corrections == NULL &&
        (sim->corrections = tw_alloc(sizeof *sim->corrections)) != NULL) {
        *sim->corrections = (tw_corrections){end_tick, destroy, UINT32_MAX};
        sim->view.gap_of = gap_of;
    }
}

void tw_corrections_doubt(tw_sim *sim) {
    for (size_t i = 0; sim->corrections != NULL && i < count_of(sim->corrections); i++) {
        Field *field = field_at(sim->corrections, i);
        field->doubted = value_of(sim, field);
    }
}

void tw_corrections_settle(tw_sim *sim, uint32_t tick) {
    for (size_t i = 0; sim->corrections != NULL && i < count_of(sim->corrections); i++) {
        Field *field = field_at(sim->corrections, i);
        const float now = value_of(sim, field);
        if (field->steady_since <= tick && now != field->doubted) {
            const float gap =
                field->gap + (field->is_angle ? tw_angle_between(now, field->doubted) : field->doubted - now);
            field->gap = tw_abs(gap) <= FLT_MAX ? gap : 0;
        }
    }
}

void tw_corrections_fade(tw_sim *sim, float seconds) {
    tw_corrections *corrections = sim->corrections;
    if (corrections == NULL) {
        return;
    }
    const float kept_part = tw_exp(-seconds / fading_seconds);
    uint32_t kept = 0;
    tw_index_clear(&corrections->by_place);
    for (size_t i = 0; i < count_of(corrections); i++) {
        Field field = *field_at(corrections, i);
        if (field.was_drawn) {
            field.gap = tw_abs(field.gap) > least_gap ? field.gap * kept_part : 0;
            field.was_drawn = false;
            *field_at(corrections, kept) = field;
            tw_index_add(&corrections->by_place, hash_of(field.place), kept++);
        }
    }
    corrections->fields.size = kept * sizeof(Field);
}
