/* State that outgrows the room that it started with. */
#include "sim/rig.h"

#include "draw/gfx.h"
#include "sim/private.h"
#include "sim/snapshot.h"
#include "support/effects.h"

enum { MANY = 20000, LARGE = 1000, MIB = 1 << 20 };

typedef struct State {
    char trace[TRACE_SIZE];
    int32_t heard, lit;
    tw_kept label;
    tw_offset piece;
    float fields[MANY];
} State;

typedef struct Large {
    int32_t ticks_left, children;
    uint8_t pattern[LARGE];
} Large;

static State *state_of(tw_sim *own) {
    return tw_state(own);
}

/* Posts a flood while it holds its own payload. */
static bool hear(tw_sim *own, const tw_event *event) {
    const int32_t *echoes = tw_payload(event, int32_t);
    for (int32_t i = 0; i < *echoes; i++) {
        tw_post(own, "hit", &(int32_t){0});
    }
    state_of(own)->heard++;
    return false;
}

static bool light_next(tw_sim *own, const tw_event *event) {
    state_of(own)->lit++;
    if (*tw_payload(event, int32_t) > 1) {
        tw_trigger(own, "fuse", &(int32_t){*tw_payload(event, int32_t) - 1});
    }
    return false;
}

static tw_process run_large(tw_sim *own, int32_t ticks, int32_t children) {
    Large large = {ticks, children};
    memset(large.pattern, ticks, LARGE);
    return tw_run_process(own, TW_NOW, "large", &large, sizeof large);
}

/* Makes a flood of others while it holds its own data. */
static tw_status update_large(tw_sim *own, void *data) {
    Large *large = data;
    for (; large->children > 0; large->children--) {
        run_large(own, 1 + large->children % 3, 0);
    }
    if (--large->ticks_left > 0) {
        return TW_RUNNING;
    }
    state_of(own)->heard += large->pattern[LARGE - 1];
    return TW_SUCCEEDED;
}

static void start_tweens(tw_sim *own) {
    for (int i = 0; i < MANY; i++) {
        state_of(own)->lit += tw_tween(own, TW_NOW, &state_of(own)->fields[i], 1, 0, TW_EASE_LINEAR) != 0;
    }
}

static const tw_scene scenes[] = {{"play"}, {"tweens", .enter = start_tweens}};
static const tw_listener listeners[] = {{"hear", "hit", hear}, {"light", "fuse", light_next}};
static const tw_process_kind kinds[] = {{"large", .update = update_large}};
static const tw_game game = {.scenes = TW_TABLE(scenes),
                             .listeners = TW_TABLE(listeners),
                             .processes = TW_TABLE(kinds),
                             .state_size = sizeof(State)};

static const tw_game *game_under_test(void) {
    return &game;
}

static void step(tw_sim *own, int ticks) {
    for (int i = 0; i < ticks; i++) {
        tw_sim_step(own);
    }
}

TEST(a_flood_of_events_is_heard_in_full) {
    assert_true(tw_post(sim, "hit", &(int32_t){MANY}));
    step(sim, 2);
    assert_int_equal(state_of(sim)->heard, 1 + MANY);
}

TEST(a_chain_of_triggers_too_deep_for_the_stack_goes_on_in_the_next_ticks) {
    tw_trigger(sim, "fuse", &(int32_t){256});
    assert_int_equal(state_of(sim)->lit, 256);
    assert_warns_once(tw_trigger(sim, "fuse", &(int32_t){600}), "\"fuse\" 256 deep");
    step(sim, 2);
    assert_int_equal(state_of(sim)->lit, 256 + 2 * 600);
}

TEST(every_one_of_a_flood_of_tweens_runs) {
    start_tweens(sim);
    step(sim, 1);
    for (int i = 0; i < MANY; i++) {
        assert_true(state_of(sim)->fields[i] == 1);
    }
}

TEST(ended_processes_free_their_places_at_once) {
    static tw_game capped;
    capped = game;
    capped.max_processes = MANY;
    tw_sim *own = tw_sim_create(&capped, 0, NULL);
    tw_scene_change(own, "tweens");
    tw_scene_change(own, "tweens");
    step(own, 1);
    assert_int_equal(state_of(own)->lit, 2 * MANY);
    tw_sim_destroy(own);
}

TEST(large_data_stays_whole_while_processes_come_and_go) {
    run_large(sim, 4, 300);
    step(sim, 4);
    assert_int_equal(state_of(sim)->heard, 4 + 100 * (1 + 2 + 3));
    assert_int_equal(sim->processes.large_data.size, 0);
}

TEST(a_chain_of_any_length_is_detached_and_aborted_from_any_link) {
    static tw_process chain[10 * MANY];
    for (int i = 0; i < TW_COUNT(chain); i++) {
        chain[i] = tw_delay(sim, i > 0 ? chain[i - 1] : TW_NOW, 9);
    }
    tw_process_detach(sim, chain[0]);
    tw_scene_change(sim, "play");
    step(sim, 1);
    tw_process_abort(sim, chain[7]);
    for (int i = 0; i < TW_COUNT(chain); i++) {
        assert_int_equal(tw_process_alive(sim, chain[i]), i < 7);
    }
}

TEST(aborting_one_child_leaves_its_siblings_waiting) {
    State *state = state_of(sim);
    const tw_process parent = tw_delay(sim, TW_NOW, 2.0f / 60);
    tw_process children[6];
    for (int i = 0; i < TW_COUNT(children); i++) {
        children[i] = tw_delay(sim, parent, 0);
        tw_tween(sim, children[i], &state->fields[i], 1, 0, TW_EASE_LINEAR);
    }
    tw_process_detach(sim, parent);
    tw_scene_change(sim, "play");
    tw_process_abort(sim, children[0]);
    tw_process_abort(sim, children[3]);
    tw_process_abort(sim, children[5]);
    step(sim, 4);
    assert_memory_equal(state->fields, ((float[]){0, 1, 1, 0, 1, 0}), 6 * sizeof(float));
}

TEST(ids_that_wrap_pass_over_none_and_the_living) {
    const tw_process first = tw_delay(sim, TW_NOW, 9);
    sim->engine->last_process = UINT32_MAX - 1;
    assert_int_equal(tw_delay(sim, TW_NOW, 9), first + 1);
}

static void check_pieces(uint8_t *const *pieces, int count) {
    for (int i = 0; i < count; i++) {
        assert_true(pieces[i][0] == i && pieces[i][MIB / 4 - 1] == i);
    }
}

TEST(scratch_and_the_arena_grow_without_moving) {
    uint8_t *scratch[20], *pieces[20];
    tw_offset offsets[20];
    for (int i = 0; i < 20; i++) {
        scratch[i] = memset(tw_scratch(sim, MIB / 4), i, MIB / 4);
        offsets[i] = tw_state_take(sim, MIB / 4);
        pieces[i] = memset(tw_state_at(sim, offsets[i]), i, MIB / 4);
    }
    check_pieces(scratch, 20);
    step(sim, 1);
    check_pieces(pieces, 20);
    const uint64_t hash = tw_sim_hash(sim);
    assert_ptr_equal(tw_state_at(sim, offsets[0]), pieces[0]);
    pieces[0][5] = 9;
    assert_int_not_equal(tw_sim_hash(sim), hash);
}

TEST(a_grown_arena_is_tweened_smoothed_and_released_with_its_scene) {
    assert_true(tw_sim_keep_history(sim, NULL));
    const tw_offset offset = tw_state_take(sim, sizeof(tw_vec2));
    tw_vec2 *place = tw_state_at(sim, offset);
    const tw_process tween = tw_tween_vec2(sim, TW_NOW, place, tw_v2(40, 40), 4.0f / 60, TW_EASE_LINEAR);
    tw_process_detach(sim, tween);
    step(sim, 1);
    tw_state_take(sim, MIB);
    tw_snap(sim, &place->y);
    step(sim, 1);
    tw_gfx *gfx = tw_gfx_create(tw_game_of(sim), (tw_sheet_source){0}, NULL);
    tw_gfx_begin(gfx, sim, tw_tick(sim), 0.25f);
    const tw_vec2 shown = tw_smooth(gfx, tw_view_at(gfx, offset));
    assert_true(shown.x == 12.5f && shown.y == 20);
    tw_gfx_destroy(gfx);
    tw_scene_change(sim, "play");
    step(sim, 1);
    assert_false(tw_process_alive(sim, tween));
    assert_int_equal(tw_state_take(sim, 4), offset);
}

static void save_keys(int round) {
    for (int i = 0; i < MANY; i++) {
        char key[16];
        snprintf(key, sizeof key, "chest%d", i);
        if ((i + round) % 7 == 0) {
            tw_save_remove(sim, key);
        } else {
            assert_true(tw_save_text(sim, key, &"abcdefgh"[(i + round) % 5]));
        }
    }
}

TEST(the_save_grows_and_its_keys_are_rewritten_at_any_size) {
    for (int round = 0; round <= 3; round++) {
        save_keys(round);
    }
    for (int i = 0; i < MANY; i++) {
        char key[16];
        snprintf(key, sizeof key, "chest%d", i);
        assert_string_equal(tw_saved_text(sim, key, "none"),
                            (i + 3) % 7 == 0 ? "none" : &"abcdefgh"[(i + 3) % 5]);
    }
    assert_true(sim->save.entries.size <= 2 * sim->save.size);
}

TEST(a_full_save_keeps_the_old_value_and_says_so) {
    const uint32_t size = 64 * MIB - 8 - 1;
    void *zeroes = tw_alloc(size + 1);
    assert_true(tw_save_int(sim, "n", 4));
    assert_warns_once(assert_false(tw_save_bytes(sim, "n", zeroes, size + 1)), "\"n\" was not saved");
    assert_true(tw_saved_int(sim, "n", 0) == 4 && effect_at(sim, 0).kind == TW_EFFECT_SAVE_FULL);
    assert_true(tw_save_bytes(sim, "n", zeroes, size));
    tw_free(zeroes, size + 1);
}

TEST(what_no_limit_allows_is_refused_with_one_warning) {
    char path[TW_MAX_SOUND_PATH + 1] = "";
    memset(path, 'a', TW_MAX_SOUND_PATH);
    assert_warns_once(assert_null(tw_scratch(sim, 512 * MIB + 1)), "a tick may take 512 MiB");
    assert_warns_once(assert_null(tw_scratch(sim, SIZE_MAX)), "a tick may take 512 MiB");
    assert_warns_once(assert_int_equal(tw_state_take(sim, 256 * MIB + 1), 0), "at most 256 MiB");
    assert_warns_once(assert_int_equal(tw_state_take(sim, UINT32_MAX), 0), "at most 256 MiB");
    assert_warns_once(assert_false(tw_post_bytes(sim, "hit", path, 64 * MIB - 15)), "\"hit\" was dropped");
    assert_warns_once(assert_int_equal(tw_run_process(sim, TW_NOW, "large", NULL, 256 * MIB + 1), 0),
                      "256 MiB");
    assert_warns_once(tw_play(sim, path), "may have 511 bytes");
    assert_int_equal(effect_count(sim), 0);
}

TEST(a_flood_of_sounds_with_long_paths_leaves_room_for_other_effects) {
    char path[496] = "";
    memset(path, 'a', sizeof path - 1);
    for (int i = 0; i < 32768; i++) {
        tw_play(sim, path);
    }
    assert_warns_once(tw_play(sim, path), "32768 sounds");
    tw_rumble(sim, 0, 1, 1, 1);
    assert_int_equal(effect_count(sim), 32769);
    assert_string_equal(effect_at(sim, 32767).name, path);
    assert_true(tw_play_loop(sim, &TW_SOUND(path)));
}

static void relabel(int number) {
    char text[64];
    snprintf(text, sizeof text, "The time is %d", number);
    state_of(sim)->label = tw_keep_text(sim, text);
}

TEST(kept_bytes_last_while_any_part_of_state_names_them_and_no_longer) {
    const tw_kept named[] = {tw_keep_text(sim, "in the arena"), tw_keep_text(sim, "in a process")};
    memcpy((uint8_t *)tw_state_at(sim, tw_state_take(sim, 64)) + 1, &named[0], sizeof(tw_kept));
    tw_run_process(sim, tw_delay(sim, TW_NOW, 999), "large", &named[1], sizeof(tw_kept));
    const tw_kept dropped = tw_keep_text(sim, "nowhere");
    const uint64_t allocations = tw_memory_used().allocations;
    for (int tick = 0; tick < 5000; tick++) {
        relabel(tick);
        step(sim, 1);
    }
    assert_int_equal(tw_memory_used().allocations, allocations);
    assert_string_equal(tw_kept_text(sim, state_of(sim)->label), "The time is 4999");
    assert_string_equal(tw_kept_text(sim, named[0]), "in the arena");
    assert_string_equal(tw_kept_text(sim, named[1]), "in a process");
    assert_string_equal(tw_kept_text(sim, dropped), "");
}

static void work_hard(int round) {
    save_keys(round);
    start_tweens(sim);
    run_large(sim, 3, 300);
    tw_post(sim, "hit", &(int32_t){MANY});
    tw_scratch(sim, (size_t)3 * MIB);
    relabel(round);
    step(sim, 1);
}

TEST(steady_hard_work_allocates_nothing) {
    uint64_t allocations = 0;
    for (int round = 0; round < 12; round++) {
        allocations = round == 8 ? tw_memory_used().allocations : allocations;
        work_hard(round);
    }
    assert_int_equal(tw_memory_used().allocations, allocations);
}

TEST(a_snapshot_of_grown_state_plays_on_alike_in_a_new_simulation) {
    tw_state_take(sim, 100);
    state_of(sim)->piece = tw_state_take(sim, MIB);
    memset(tw_state_at(sim, state_of(sim)->piece), 7, MIB);
    work_hard(1);
    tw_buffer snapshot = {0};
    tw_sim *twin = tw_sim_prepare(&game, 9, NULL);
    assert_true(tw_sim_save(sim, &snapshot));
    assert_false(tw_sim_load(twin, snapshot.bytes, snapshot.size - 1, NULL));
    assert_true(tw_sim_load(twin, snapshot.bytes, snapshot.size, NULL));
    for (int tick = 0; tick < 4; tick++) {
        assert_int_equal(tw_sim_hash(twin), tw_sim_hash(sim));
        step(twin, 1);
        step(sim, 1);
    }
    assert_int_equal(state_of(twin)->heard, 1 + MANY + 3 + 100 * (1 + 2 + 3));
    assert_string_equal(tw_kept_text(twin, state_of(twin)->label), "The time is 1");
    assert_string_equal(tw_saved_text(twin, "chest2", ""), "defgh");
    assert_int_equal(((uint8_t *)tw_state_at(twin, state_of(twin)->piece))[MIB - 1], 7);
    tw_buffer_free(&snapshot);
    tw_sim_destroy(twin);
}

#define SIM_TEST(name) cmocka_unit_test_setup_teardown(name, create, destroy)

int main(void) {
    const struct CMUnitTest tests[] = {
        SIM_TEST(a_flood_of_events_is_heard_in_full),
        SIM_TEST(a_chain_of_triggers_too_deep_for_the_stack_goes_on_in_the_next_ticks),
        SIM_TEST(every_one_of_a_flood_of_tweens_runs),
        SIM_TEST(ended_processes_free_their_places_at_once),
        SIM_TEST(large_data_stays_whole_while_processes_come_and_go),
        SIM_TEST(a_chain_of_any_length_is_detached_and_aborted_from_any_link),
        SIM_TEST(aborting_one_child_leaves_its_siblings_waiting),
        SIM_TEST(ids_that_wrap_pass_over_none_and_the_living),
        SIM_TEST(scratch_and_the_arena_grow_without_moving),
        SIM_TEST(a_grown_arena_is_tweened_smoothed_and_released_with_its_scene),
        SIM_TEST(the_save_grows_and_its_keys_are_rewritten_at_any_size),
        SIM_TEST(a_full_save_keeps_the_old_value_and_says_so),
        SIM_TEST(what_no_limit_allows_is_refused_with_one_warning),
        SIM_TEST(a_flood_of_sounds_with_long_paths_leaves_room_for_other_effects),
        SIM_TEST(kept_bytes_last_while_any_part_of_state_names_them_and_no_longer),
        SIM_TEST(steady_hard_work_allocates_nothing),
        SIM_TEST(a_snapshot_of_grown_state_plays_on_alike_in_a_new_simulation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
