/* One program holds both versions of a game here, so each gets a table of its own, made of types from the
 * program's. */
#ifndef TEST_CARRY_RIG_H
#define TEST_CARRY_RIG_H

#include "fields/lookup.h"

#include "sim/carry/carry.h"
#include "sim/sim.h"

#define TYPE(Name) ((void)sizeof(Name), root_type(TW_ROOT_LOOSE, #Name))

typedef struct Version {
    tw_game game;
    tw_field_table fields;
    tw_root roots[16];
    tw_type types[16];
} Version;

static Version before, after;
static tw_sim *old, *carried;
static tw_carry_report report;
static tw_error error;

static inline void add_root(Version *version, tw_root_role role, const char *name, const char *function,
                            const tw_type *type) {
    version->types[version->fields.type_count++] = *(type->kind == TW_TYPE_ARRAY ? type->item : type);
    version->roots[version->fields.root_count++] = (tw_root){role, name, type, function};
}

static inline void describe(Version *version, const tw_type *state, tw_game game) {
    *version = (Version){game, {version->types, version->roots}};
    version->game.state_size = state->size;
    version->game.internal.fields = &version->fields;
    add_root(version, TW_ROOT_GAME, "State", "", state);
}

static inline int clean_up(void **unused) {
    (void)unused;
    tw_sim_destroy(old);
    tw_sim_destroy(carried);
    old = carried = NULL;
    tw_carry_report_free(&report);
    return 0;
}

#define CASE(name) cmocka_unit_test_teardown(name, clean_up)

/* Starts the old game, and returns its state. */
static inline void *start(void) {
    clean_up(NULL);
    old = tw_sim_create(&before.game, 7, &error);
    assert_non_null(old);
    return tw_state(old);
}

static inline void *begin_with(const tw_type *from, const tw_type *to) {
    describe(&before, from, (tw_game){0});
    describe(&after, to, (tw_game){0});
    return start();
}

#define BEGIN(From, To) ((From *)begin_with(TYPE(From), TYPE(To)))

typedef enum Way { LIVE, SLOT, WAY_COUNT } Way;

#define EACH_WAY(way) for (Way way = LIVE; (way) < WAY_COUNT; (way)++)

static inline bool try_carry(Way way) {
    tw_sim_destroy(carried);
    tw_carry_report_free(&report);
    carried = tw_sim_prepare(&after.game, 99, &error);
    assert_non_null(carried);
    if (way == LIVE) {
        return tw_sim_carry(carried, old, &report, &error);
    }
    tw_image image = {0};
    assert_true(tw_image_of_sim(&image, old, &error));
    const uint64_t hash = tw_sim_hash(carried);
    const bool imported = tw_sim_import(carried, &image, &report, &error);
    assert_true(imported || tw_sim_hash(carried) == hash);
    tw_image_free(&image);
    return imported;
}

/* Returns the new state. */
static inline void *carry(Way way) {
    if (!try_carry(way)) {
        fail_msg("%s", error.message);
    }
    return tw_state(carried);
}

#define assert_losses(text) assert_string_equal(tw_buffer_text(&report.losses), text)
#define assert_changes(text) assert_string_equal(tw_buffer_text(&report.changes), text)
#define assert_refused(way, text)             \
    do {                                      \
        assert_false(try_carry(way));         \
        assert_contains(error.message, text); \
    } while (0)

#endif
