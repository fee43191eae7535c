#define _POSIX_C_SOURCE 200809L

#include "scratch.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "app/session.h"
#include "local/user_files.h"
#include "platform/os.h"
#include "sim/messages.h"

typedef struct State {
    char before[16], after[16], mod[16];
} State;

static void start(tw_sim *sim) {
    tw_read_user_file(sim, "maps/é.txt");
}

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    tw_bytes file;
    if (tw_user_file_arrived(sim, "maps/é.txt", &file)) {
        snprintf(tw_tick(sim) == 0 ? state->before : state->after, 16, "%s",
                 file.bytes != NULL ? (const char *)file.bytes : "none");
    }
    if (tw_tick(sim) == 0) {
        tw_write_user_file(sim, "maps/é.txt", "written", 7);
        tw_read_user_file(sim, "maps/é.txt");
    }
    if (tw_asset_exists(sim, "mod.txt", NULL)) {
        snprintf(state->mod, 16, "%s", (const char *)tw_asset_bytes(sim, "mod.txt").bytes);
    }
}

static State run_game(tw_flags flags) {
    static const tw_mount mounts[] = {{"mods", .each = true, .in_user_folder = true}};
    const tw_game game = {.name = "game",
                          .start = start,
                          .update = update,
                          .mounts = TW_TABLE(mounts),
                          .state_size = sizeof(State)};
    assert_int_equal(setenv("XDG_DATA_HOME", WORK_DIR "/data", 1), 0);
    static tw_session session;
    assert_true(tw_session_open(&session, &game, &flags, NULL));
    for (int tick = 0; tick < 3; tick++) {
        assert_true(tw_session_tick(&session, NULL));
    }
    assert_true(tw_session_finish(&session, NULL));
    State state = *(State *)tw_state(session.run.sim);
    tw_session_close(&session);
    return state;
}

static const char *text_in(const char *path) {
    static char text[32];
    tw_buffer contents = {0};
    assert_true(tw_user_file_read("data/game", path, &contents, NULL));
    snprintf(text, sizeof text, "%s", contents.bytes != NULL ? (const char *)contents.bytes : "none");
    tw_buffer_free(&contents);
    return text;
}

TEST(a_written_file_arrives_in_the_tick_after_it_is_asked_for) {
    State state = run_game((tw_flags){0});
    assert_string_equal(state.before, "none");
    assert_string_equal(state.after, "written");
    tw_os_file_info info;
    assert_true(tw_os_stat("data/game/maps/é.txt", &info) && info.size == 7);
    assert_string_equal(run_game((tw_flags){0}).before, "written");
    assert_warned(0, "");
}

TEST(a_replay_gets_the_recorded_file_and_leaves_the_players_alone) {
    put_text("data/game/maps/é.txt", "then");
    run_game((tw_flags){.record = "run.twr"});
    put_text("data/game/maps/é.txt", "now");
    assert_string_equal(run_game((tw_flags){.replay = "run.twr"}).before, "then");
    assert_string_equal(text_in("maps/é.txt"), "now");
}

TEST(a_headless_run_neither_reads_nor_writes_the_user_folder) {
    put_text("data/game/maps/é.txt", "mine");
    put_text("data/game/mods/one/mod.txt", "modded");
    State state = run_game((tw_flags){.headless = true});
    assert_string_equal(state.before, "none");
    assert_string_equal(state.mod, "");
    assert_string_equal(text_in("maps/é.txt"), "mine");
    assert_string_equal(run_game((tw_flags){0}).mod, "modded");
}

TEST(a_path_that_leads_out_or_that_some_platform_forbids_is_refused) {
    static const char *const bad[] = {
        "../out.txt", "a/../../out.txt", (WORK_DIR "/data/out.txt"), "", "ab:c", "what?", "dot.", "x/NUL.txt",
        "com1"};
    for (int i = 0; i < TW_COUNT(bad); i++) {
        tw_error error;
        assert_false(tw_user_file_write("data/game", bad[i], "x", 1, &error));
        assert_contains(error.message, bad[i]);
    }
    tw_os_file_info info;
    assert_false(tw_os_stat("data/out.txt", &info));
    assert_true(tw_user_file_write("data/game", "a/../console.txt", "x", 1, NULL));
    assert_string_equal(text_in("console.txt"), "x");
}

TEST(a_write_that_runs_out_of_room_leaves_the_old_file) {
    put_text("data/game/map.txt", "old");
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    tw_error error;
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    bool written = tw_user_file_write("data/game", "map.txt", "too long", 8, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(written);
    assert_contains(error.message, "map.txt");
    assert_string_equal(text_in("map.txt"), "old");
    assert_string_equal(text_in("map.txt.new"), "none");
}

TEST(a_monkey_in_a_window_leaves_the_players_files_alone) {
    put_text("data/game/maps/é.txt", "mine");
    run_game((tw_flags){.monkey = true});
    assert_string_equal(text_in("maps/é.txt"), "mine");
}

enum { MANY = 3000 };

static void count_right_answers(tw_sim *sim) {
    for (int file = 0; file <= MANY; file++) {
        char path[16];
        tw_bytes contents;
        snprintf(path, sizeof path, "%d", file);
        *(int32_t *)tw_state(sim) +=
            tw_user_file_arrived(sim, path, &contents) && strcmp((const char *)contents.bytes, path) == 0;
    }
}

TEST(each_of_many_files_arrives_once_under_its_own_name) {
    tw_sim *sim = tw_sim_create(&(tw_game){.update = count_right_answers, .state_size = 4}, 1, NULL);
    for (int file = 0; file < MANY; file++) {
        char path[16];
        snprintf(path, sizeof path, "%d", file);
        assert_true(
            tw_send_user_file(tw_sim_inbox(sim), path, (tw_bytes){(const uint8_t *)path, strlen(path)}));
    }
    tw_sim_step(sim);
    tw_sim_step(sim);
    assert_int_equal(*(int32_t *)tw_state(sim), MANY);
    tw_sim_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_written_file_arrives_in_the_tick_after_it_is_asked_for),
        SCRATCH_TEST(a_replay_gets_the_recorded_file_and_leaves_the_players_alone),
        SCRATCH_TEST(a_headless_run_neither_reads_nor_writes_the_user_folder),
        SCRATCH_TEST(a_path_that_leads_out_or_that_some_platform_forbids_is_refused),
        SCRATCH_TEST(a_write_that_runs_out_of_room_leaves_the_old_file),
        SCRATCH_TEST(a_monkey_in_a_window_leaves_the_players_files_alone),
        SCRATCH_TEST(each_of_many_files_arrives_once_under_its_own_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
