#include "containers/rig.h"

#include <tickwell/internal/kept.h>

#include "sim/containers/container.h"
#include "sim/private.h"

/* Two collections, the first of which a container that was full spares. */
enum { LONG_ENOUGH = 520, NEARLY_NOTHING = 1024 };

static int32_t heard;

static void enter_cave(tw_sim *own) {
    Hero *boss = tw_scene_state(own);
    tw_vector_resize(own, &boss->scars, 10000);
}

static bool hear(tw_sim *own, const tw_event *event) {
    heard += tw_string_length(own, tw_payload(event, Hero)->name);
    return false;
}

static tw_status linger(tw_sim *own, void *data) {
    Hero *hero = data;
    heard = tw_string_length(own, hero->name);
    return TW_RUNNING;
}

static const tw_game *game_under_test(void) {
    static const tw_scene scenes[] = {{"town"}, {"cave", .enter = enter_cave, .state_size = sizeof(Hero)}};
    static const tw_listener listeners[] = {{"hear", "shout", hear}};
    static const tw_process_kind processes[] = {{"linger", .update = linger}};
    static const tw_game game = {.state_size = sizeof(State),
                                 .scenes = TW_TABLE(scenes),
                                 .listeners = TW_TABLE(listeners),
                                 .processes = TW_TABLE(processes)};
    return &game;
}

static void make_garbage(void) {
    tw_ref_alloc(sim, 1 << 20);
}

TEST(zeroing_state_gives_back_all_that_it_held) {
    State *state = state_now();
    for (int i = 0; i < 500; i++) {
        Hero *hero = tw_vector_add(sim, &state->heroes);
        tw_string_format(sim, &hero->name, "hero %d", i);
        add_range(&hero->scars, 0, 20);
        *tw_dictionary_put(sim, &state->by_name, tw_string_text(sim, hero->name)) = *hero;
    }
    step(LONG_ENOUGH);
    assert_int_equal(tw_container_total(sim), 2 + 3 * 500);
    *state = (State){0};
    step(LONG_ENOUGH);
    assert_int_equal(tw_containers_size(sim), 32);
}

TEST(a_scene_takes_its_containers_with_it) {
    tw_scene_push(sim, "cave");
    step(LONG_ENOUGH);
    assert_true(tw_containers_size(sim) > 40000);
    tw_scene_pop(sim);
    step(LONG_ENOUGH);
    assert_int_equal(tw_container_total(sim), 0);
}

TEST(events_processes_and_the_arena_keep_what_they_name) {
    Hero hero = {0};
    tw_string_set(sim, &hero.name, "Ada");
    tw_post(sim, "shout", &hero);
    heard = 0;
    make_garbage();
    step(1);
    assert_int_equal(heard, 3);

    tw_string_set(sim, &hero.name, "Grace");
    tw_run_process(sim, TW_NOW, "linger", &hero, sizeof hero);
    const tw_offset piece = tw_state_take(sim, 1 << 21);
    tw_string_set(sim, &hero.name, "unaligned");
    memcpy((uint8_t *)tw_state_at(sim, piece) + 1001, &hero, sizeof hero);
    step(260);
    assert_int_equal(heard, 5);
    assert_string_equal(tw_string_text(sim, hero.name), "unaligned");
    assert_int_equal(tw_container_total(sim), 2);
}

TEST(a_grid_keeps_what_its_cells_name) {
    typedef struct Sign {
        tw_string text;
        tw_kept kept;
    } Sign;
    TW_GRID(Sign) *signs = tw_state_at(sim, tw_state_take(sim, sizeof *signs));
    tw_grid_edit(sim, signs, 5, -5);
    make_garbage();
    step(2);
    Sign *sign = tw_grid_edit(sim, signs, 5, -5);
    tw_string_set(sim, &sign->text, "Keep out");
    sign->kept = tw_keep_text(sim, "kept");
    for (int round = 0; round < 2; round++) {
        sim->next_collection = 0;
        step(LONG_ENOUGH);
    }
    assert_string_equal(tw_string_text(sim, tw_grid_get(sim, signs, 5, -5)->text), "Keep out");
    assert_string_equal(tw_kept_text(sim, tw_grid_get(sim, signs, 5, -5)->kept), "kept");
    tw_grid_clear(sim, signs);
    step(LONG_ENOUGH);
    assert_int_equal(tw_container_total(sim), 0);
}

TEST(a_long_ring_lives_while_it_is_named_and_no_longer) {
    enum { LINKS = 50000 };
    const tw_ref last = tw_ref_alloc(sim, sizeof(tw_ref));
    tw_ref first = last;
    for (int i = 1; i < LINKS; i++) {
        const tw_ref link = tw_ref_alloc(sim, sizeof(tw_ref));
        *(tw_ref *)tw_ref_at(sim, link) = first;
        first = link;
    }
    state_now()->ref = *(tw_ref *)tw_ref_at(sim, last) = first;
    step(1);
    assert_int_equal(tw_container_total(sim), LINKS);
    state_now()->ref = (tw_ref){0};
    step(LONG_ENOUGH);
    assert_int_equal(tw_container_total(sim), 0);
}

TEST(an_emptied_container_gives_back_its_room) {
    State *state = state_now();
    add_range(&state->numbers, 0, 20000);
    for (int16_t i = 0; i < 5000; i++) {
        *tw_dictionary_put(sim, &state->cells, {i, 0}) = i;
    }
    step(1);
    tw_vector_resize(sim, &state->numbers, 3);
    for (int16_t i = 0; i < 4998; i++) {
        tw_dictionary_remove(sim, &state->cells, {i, 0});
    }
    step(LONG_ENOUGH);
    assert_true(tw_containers_size(sim) < NEARLY_NOTHING);
    assert_string_equal(printed(&state->numbers), "0 1 2");
    assert_int_equal(*tw_dictionary_get(sim, &state->cells, {4999, 0}), 4999);
}

TEST(what_was_removed_or_freed_keeps_nothing_alive) {
    State *state = state_now();
    tw_string_set(sim, &tw_vector_add(sim, &state->heroes)->name, "popped");
    for (int i = 0; i < 8; i++) {
        tw_dictionary_put(sim, &state->by_name, &"abcdefgh"[i]);
    }
    tw_string_set(sim, &tw_dictionary_put(sim, &state->by_name, "key")->name, "removed");
    state->ref = tw_ref_alloc(sim, sizeof(tw_kept));
    const tw_kept kept = *(tw_kept *)tw_ref_at(sim, state->ref) = tw_keep_text(sim, "kept");
    step(1);
    assert_string_equal(tw_kept_text(sim, kept), "kept");

    tw_vector_pop(sim, &state->heroes, NULL);
    tw_dictionary_remove(sim, &state->by_name, "key");
    tw_ref_free(sim, &state->ref);
    sim->next_collection = 0;
    step(1);
    assert_string_equal(tw_kept_text(sim, kept), "");
    step(LONG_ENOUGH);
    assert_int_equal(tw_container_total(sim), 2 + 8);
}

static void churn(int ticks, size_t *most) {
    State *state = state_now();
    for (int tick = 0; tick < ticks; tick++) {
        if (tw_pool_count(&state->pool) == 4) {
            tw_pool_clear(&state->pool);
        }
        Hero *hero = tw_pool_take(sim, &state->pool);
        tw_string_format(sim, &hero->name, "hero %u", tw_tick(sim));
        add_range(&hero->scars, 0, 30);
        tw_dictionary_put(sim, &state->by_name, tw_string_text(sim, hero->name));
        tw_string_format(sim, &state->text, "hero %u", tw_tick(sim) - 20);
        tw_dictionary_remove(sim, &state->by_name, tw_string_text(sim, state->text));
        step(1);
        *most = tw_containers_size(sim) > *most ? tw_containers_size(sim) : *most;
    }
}

TEST(endless_churn_has_flat_memory_and_allocates_nothing) {
    size_t most = 0;
    churn(500, &most);
    const uint64_t allocations = tw_memory_used().allocations;
    churn(5000, &most);
    assert_int_equal(tw_memory_used().allocations, allocations);
    assert_in_range(most, 1, 32 * 1024);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIGGED(zeroing_state_gives_back_all_that_it_held),
        RIGGED(a_scene_takes_its_containers_with_it),
        RIGGED(events_processes_and_the_arena_keep_what_they_name),
        RIGGED(a_grid_keeps_what_its_cells_name),
        RIGGED(a_long_ring_lives_while_it_is_named_and_no_longer),
        RIGGED(an_emptied_container_gives_back_its_room),
        RIGGED(what_was_removed_or_freed_keeps_nothing_alive),
        RIGGED(endless_churn_has_flat_memory_and_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
