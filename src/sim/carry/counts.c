/* The numbers in a game's state that the engine indexes or loops with, and what it leaves in them. Its other
 * structs hold only floats, ids and numbers that their users clamp. */
#include <tickwell/animation.h>
#include <tickwell/map.h>
#include <tickwell/pause.h>
#include <tickwell/physics.h>
#include <tickwell/pool.h>
#include <tickwell/sequence.h>

#include "sim/carry/types.h"

/* A count of ticks below this can go on for months without overflowing. */
enum { MANY = 1 << 30 };

typedef struct Bound {
    const char *name;
    size_t offset;
    int32_t low, high;
} Bound;

#define BOUND(Type, member, low, high) \
    { #member, offsetof(Type, member), (low), (high) }

static const Bound pause_bounds[] = {BOUND(tw_pause_state, page, 0, 1 + TW_MAX_PLAYERS),
                                     BOUND(tw_pause_state, first_page, 0, 1),
                                     BOUND(tw_pause_state, earlier_focus[0], 0, TW_MAX_MENU_ROWS),
                                     BOUND(tw_pause_state, earlier_focus[1], 0, TW_MAX_MENU_ROWS)};

static const Bound sequence_bounds[] = {BOUND(tw_sequence, internal.row, 0, MANY),
                                        BOUND(tw_sequence, internal.elapsed, 0, MANY),
                                        BOUND(tw_sequence, internal.step_ticks, 0, MANY)};

/* The longest frame that a file can have, at the highest tick rate. */
static const Bound animation_bounds[] = {BOUND(tw_animation, internal.elapsed, 0, UINT16_MAX * 1000)};

static const Bound changes_bounds[] = {BOUND(tw_tile_changes, count, 0, 1 << 22)};

typedef struct tw_engine_rule {
    const char *name;
    size_t size;
    struct {
        const Bound *rows;
        int count;
    } bounds;
    bool is_physics;
} tw_engine_rule;

static const tw_engine_rule rules[] = {
    {"tw_pause_state", sizeof(tw_pause_state), TW_TABLE(pause_bounds)},
    {"tw_sequence", sizeof(tw_sequence), TW_TABLE(sequence_bounds)},
    {"tw_animation", sizeof(tw_animation), TW_TABLE(animation_bounds)},
    {"tw_tile_changes", sizeof(tw_tile_changes), TW_TABLE(changes_bounds)},
    {"tw_physics", sizeof(tw_physics), .is_physics = true},
};

const tw_engine_rule *tw_engine_rule_for(const tw_type *type) {
    for (int i = 0; i < TW_COUNT(rules); i++) {
        if (type->size == rules[i].size && strcmp(type->name, rules[i].name) == 0) {
            return &rules[i];
        }
    }
    return NULL;
}

const char *tw_engine_rule_check(const tw_engine_rule *rule, const uint8_t *bytes) {
    for (int i = 0; i < rule->bounds.count; i++) {
        const Bound *bound = &rule->bounds.rows[i];
        const int32_t value = (int32_t)tw_word_at(bytes + bound->offset);
        if (value < bound->low || value > bound->high) {
            return bound->name;
        }
    }
    return NULL;
}

void tw_engine_rule_defer(tw_carrier *carrier, const tw_engine_rule *rule, const uint8_t *bytes) {
    if (rule != NULL && rule->is_physics && !carrier->is_trusted) {
        tw_carrier_append(carrier, &carrier->worlds, bytes, sizeof(tw_physics));
    }
}

static const char *check_pool(const uint8_t *pool, uint32_t capacity) {
    tw_slots slots;
    memcpy(&slots, pool, sizeof slots);
    const uint32_t end = (uint32_t)slots.end;
    const uint32_t first_free = (uint32_t)slots.first_free;
    const uint32_t next_free = (uint32_t)slots.next_free;
    if (end > capacity || first_free > capacity || next_free > capacity) {
        return end > capacity ? "slots.end" : first_free > capacity ? "slots.first_free" : "slots.next_free";
    }
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < capacity; slot++) {
        const bool is_taken = (pool[sizeof slots + slot * sizeof(uint32_t)] & 1) != 0;
        if (is_taken ? slot >= end
                     : slot + 1 == end || slot < first_free || (slot > first_free && slot < next_free)) {
            return "generations";
        }
        count += is_taken;
    }
    return count != (uint32_t)slots.count ? "slots.count" : NULL;
}

const char *tw_header_check(const tw_type_facts *facts, const uint8_t *bytes) {
    if (facts->shape == TW_SHAPE_POOL) {
        return check_pool(bytes, facts->capacity);
    }
    const bool has_count = facts->shape == TW_SHAPE_LIST || facts->shape == TW_SHAPE_PARTICLES;
    return has_count && tw_word_at(bytes) > facts->capacity ? "count" : NULL;
}

bool tw_counts_hold(tw_carrier *carrier, const tw_type *type, const uint8_t *bytes) {
    const tw_type_facts *facts = tw_facts_of(carrier, type, NULL);
    if (facts == NULL || (facts->traits & TW_HAS_COUNT) == 0) {
        return true;
    }
    bool holds = tw_header_check(facts, bytes) == NULL &&
                 (facts->rule == NULL || tw_engine_rule_check(facts->rule, bytes) == NULL);
    tw_engine_rule_defer(carrier, facts->rule, bytes);
    for (uint32_t i = 0; holds && i < type->count; i++) {
        holds = type->kind == TW_TYPE_ARRAY
                    ? tw_counts_hold(carrier, type->item, bytes + (size_t)i * type->item->size)
                    : tw_counts_hold(carrier, type->members[i].type, bytes + type->members[i].offset);
    }
    return holds;
}
