/* A game that reads every kind of data, and waits on loading screens, must replay whatever the cache does. */
#include "scratch.h"

#include <stdatomic.h>
#include <string.h>

#include "app/session.h"
#include "draw/gfx.h"
#include "platform/os.h"

#define TICKS_IN_LEVEL 20
#define LEVELS 3
#define LONG_DELAY 30000000

typedef struct State {
    tw_animation animation;
    uint32_t sum, ticks_waited, levels;
    float width;
} State;

static uint64_t load_delay;
/* Until a picture has shown loading part way, a worker thread does not finish c.number. */
static atomic_bool awaits_part_way;
static _Thread_local bool is_drawing_thread;

static void *load_number(tw_bytes file, size_t *size, tw_error *error) {
    (void)error;
    tw_os_sleep_until(tw_os_now() + load_delay);
    while (file.bytes[0] == '3' && !is_drawing_thread && atomic_load(&awaits_part_way)) {
        tw_os_sleep_until(tw_os_now() + 1000000);
    }
    uint32_t *number = tw_alloc(*size = sizeof *number);
    *number = tw_id_of((const char *)file.bytes);
    return number;
}

static void update_loading(tw_sim *sim) {
    ((State *)tw_state(sim))->ticks_waited++;
    if (tw_preload(sim, "level")) {
        tw_scene_change(sim, "level");
    }
}

/* Each asset is used only now and then, so that a tiny budget evicts it in between. */
static void update_level(tw_sim *sim) {
    State *state = tw_state(sim);
    switch (tw_scene_ticks(sim) % 5) {
    case 0:
        state->sum = state->sum * 3 + *(const uint32_t *)tw_asset_data(sim, "a.number");
        break;
    case 1:
        tw_animate(sim, &state->animation, "hero.aseprite", "sway");
        break;
    case 2:
        state->width += tw_measure_text(sim, &TW_TEXT(.size = 17, .font = "boxes.ttf"), "AV猫").x;
        break;
    default:
        state->sum += (uint32_t)tw_asset_bytes(sim, tw_asset_list(sim, "notes", 0)).size;
    }
    if (tw_scene_ticks(sim) == TICKS_IN_LEVEL) {
        tw_scene_change(sim, "loading");
        if (++state->levels == LEVELS) {
            tw_quit(sim);
        }
    }
}

static const tw_asset level[] = {{"a.number"}, {"b.number"}, {"c.number"}, {"a.png"}};
static const tw_asset unvisited[] = {{"boxes.ttf", .fallback = "wide.otf"}};
static const tw_scene scenes[] = {{"loading", .update = update_loading},
                                  {"level", .update = update_level, .assets = TW_TABLE(level)},
                                  {"unvisited", .assets = TW_TABLE(unvisited)}};
static const tw_loader loaders[] = {{".number", load_number}};
static const tw_mount mounts[] = {{FIXTURES}, {WORK_DIR "/data"}};

typedef struct Outcome {
    uint64_t hashes; /* Of every tick. */
    State state;
    size_t bytes_left;
    tw_error error;
} Outcome;

static Outcome run_game(tw_flags flags, size_t budget, uint64_t delay) {
    const tw_game game = {.scenes = TW_TABLE(scenes),
                          .loaders = TW_TABLE(loaders),
                          .mounts = TW_TABLE(mounts),
                          .asset_budget = budget,
                          .state_size = sizeof(State)};
    flags.seed = (tw_flag_number){true, 5};
    load_delay = delay;
    is_drawing_thread = true;
    Outcome outcome = {0};
    tw_session *session = tw_alloc(sizeof *session);
    bool going = tw_session_open(session, &game, &flags, &outcome.error);
    assert_string_equal(outcome.error.message, "");
    tw_gfx *gfx = tw_gfx_create(tw_game_of(session->run.sim), tw_store_sheets(session->store), NULL);
    while (going && !tw_session_over(session)) {
        going = tw_session_tick(session, &outcome.error);
        outcome.hashes = outcome.hashes * 31 + tw_sim_hash(session->run.sim);
        tw_gfx_begin(gfx, session->run.sim, tw_tick(session->run.sim), 1);
        if (tw_preload_progress(gfx) > 0 && tw_preload_progress(gfx) < 1) {
            atomic_store(&awaits_part_way, false);
        }
        tw_draw_sprite(
            gfx, &TW_SPRITE(tw_sheet_named(gfx, tw_tick(session->run.sim) % 2 ? "a.png" : "hero.aseprite")));
        tw_gfx_end(gfx);
        tw_store_end_frame(session->store);
        if (flags.replay == NULL && tw_store_preload_progress(session->store) < 1) {
            tw_os_sleep_until(tw_os_now() + 1000000);
        }
    }
    if (going) {
        tw_session_finish(session, &outcome.error);
    }
    outcome.state = *(State *)tw_state(session->run.sim);
    tw_store_end_frame(session->store);
    outcome.bytes_left = tw_store_bytes(session->store);
    tw_gfx_destroy(gfx);
    tw_session_close(session);
    tw_free(session, sizeof *session);
    return outcome;
}

static void put_assets(void) {
    put_text("data/a.number", "1");
    put_text("data/b.number", "2");
    put_text("data/c.number", "3");
    put_text("data/notes/one.txt", "one");
    put_picture("data/a.png", 64, 64, TW_RED);
}

TEST(a_recording_replays_to_the_same_hashes_under_any_budget_and_load_delay) {
    put_assets();
    for (int slow = 0; slow < 2; slow++) {
        atomic_store(&awaits_part_way, slow);
        Outcome recorded = run_game((tw_flags){.record = "run.twr"}, slow ? 1 : 0, slow ? LONG_DELAY : 0);
        assert_false(atomic_load(&awaits_part_way));
        assert_int_equal(recorded.state.levels, LEVELS);
        assert_near(recorded.state.width, LEVELS * 4 * 17 * (0.6 + 0.7 - 0.12 + 1), 0.01);
        for (int way = 0; way < 8; way++) {
            bool tiny = way & 1;
            Outcome replayed = run_game((tw_flags){.replay = "run.twr", .headless = way & 2}, tiny,
                                        way & 4 ? LONG_DELAY / 6 : 0);
            assert_string_equal(replayed.error.message, "");
            assert_int_equal(replayed.hashes, recorded.hashes);
            assert_int_equal(replayed.bytes_left == 0, tiny);
        }
    }
    assert_warned(0, "");
}

TEST(a_headless_run_does_not_depend_on_how_long_loading_takes) {
    put_assets();
    Outcome quick = run_game((tw_flags){.headless = true}, 0, 0);
    Outcome slow = run_game((tw_flags){.headless = true}, 1, LONG_DELAY);
    assert_int_equal(quick.hashes, slow.hashes);
    assert_int_equal(slow.state.ticks_waited, 2 * LEVELS);
}

TEST(a_replay_names_the_data_that_has_changed) {
    put_assets();
    run_game((tw_flags){.record = "run.twr", .headless = true}, 0, 0);
    put_picture("data/a.png", 2, 2, TW_BLUE);
    put_text("data/b.number", "never read");
    assert_string_equal(run_game((tw_flags){.replay = "run.twr"}, 0, 0).error.message, "");
    assert_warned(0, "");
    put_text("data/notes/two.txt", "two");
    run_game((tw_flags){.replay = "run.twr"}, 0, 0);
    assert_warned(1, "the listing of notes has changed");
    assert_true(tw_os_remove("data/notes/two.txt", NULL));
    put_text("data/a.number", "9");
    run_game((tw_flags){.replay = "run.twr"}, 0, 0);
    assert_warned(1, "file a.number has changed");
}

TEST(a_simulation_with_no_host_does_not_wait_for_ever) {
    static const tw_scene rows[] = {{"loading", .update = update_loading}, {"level"}};
    tw_sim *sim = tw_sim_create(&(tw_game){.scenes = TW_TABLE(rows), .state_size = sizeof(State)}, 1, NULL);
    tw_sim_step(sim);
    tw_sim_step(sim);
    assert_true(tw_scene_is(sim, "level"));
    assert_null(tw_asset_bytes(sim, "a.txt").bytes);
    tw_sim_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_recording_replays_to_the_same_hashes_under_any_budget_and_load_delay),
        SCRATCH_TEST(a_headless_run_does_not_depend_on_how_long_loading_takes),
        SCRATCH_TEST(a_replay_names_the_data_that_has_changed),
        SCRATCH_TEST(a_simulation_with_no_host_does_not_wait_for_ever),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
