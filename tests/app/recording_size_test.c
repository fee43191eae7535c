/* Recordings spare the disk, and whatever is recorded replays. */
#include "support/support.h"

#include <string.h>

#include "app/session.h"
#include "local/recent_runs.h"
#include "platform/file.h"

enum { CHUNK = 100000, MIB = 1 << 20 };

static void sum_messages(tw_sim *sim) {
    const tw_message *message = tw_message_at(sim, 0);
    if (message != NULL) {
        *(uint32_t *)tw_state(sim) += ((const uint8_t *)message->data)[message->size - 1];
    }
}

static const tw_game game = {.update = sum_messages, .state_size = sizeof(uint32_t)};
static tw_session session;

/* Each tick gets a chunk, of which there are `kinds`. Returns whether the recording is of the whole run. */
static bool record(int ticks, int kinds, size_t limit) {
    static uint8_t chunk[CHUNK];
    const tw_flags flags = {.headless = true, .record = "run.twr"};
    assert_true(tw_session_prepare(&session, &game, &flags, NULL));
    session.run.recorder.file.limit = limit;
    assert_true(tw_session_start(&session, NULL));
    for (int tick = 0; tick < ticks; tick++) {
        chunk[CHUNK - 1] = (uint8_t)(1 + tick % kinds);
        assert_true(tw_sim_send_message(session.run.sim, "chunk", chunk, CHUNK) &&
                    tw_session_tick(&session, NULL));
    }
    const bool whole = tw_session_finish(&session, NULL);
    tw_session_close(&session);
    return whole;
}

static uint32_t replay_sum(const char *path) {
    const tw_flags flags = {.headless = true, .replay = path};
    assert_true(tw_session_open(&session, &game, &flags, NULL));
    while (!tw_session_over(&session)) {
        assert_true(tw_session_tick(&session, NULL));
    }
    assert_true(tw_session_finish(&session, NULL));
    const uint32_t sum = *(uint32_t *)tw_state(session.run.sim);
    tw_session_close(&session);
    return sum;
}

static uint64_t size_of(const char *path) {
    tw_os_file_info info = {0};
    return tw_os_stat(path, &info) ? info.size : 0;
}

TEST(a_message_that_comes_again_is_stored_once) {
    assert_true(record(30, 3, TW_MAX_RECORDING));
    assert_in_range(size_of("run.twr"), 3 * CHUNK, 3 * CHUNK + 1000);
    assert_int_equal(replay_sum("run.twr"), 10 * (1 + 2 + 3));
}

TEST(a_recording_ends_whole_before_its_limit) {
    assert_false(record(30, 30, MIB));
    assert_in_range(size_of("run.twr"), 10 * CHUNK, MIB);
    assert_int_equal(replay_sum("run.twr"), 10 * 11 / 2);
}

TEST(a_copy_that_is_taken_between_frames_ends_as_a_whole_recording) {
    const tw_flags flags = {.headless = true, .record = "run.twr"};
    assert_true(tw_session_open(&session, &game, &flags, NULL));
    for (int ticks = 1; ticks <= 3; ticks++) {
        assert_true(tw_session_tick(&session, NULL));
        tw_recorder_mark_end(&session.run.recorder);
        tw_buffer file = {0};
        tw_playback playback;
        assert_true(tw_file_read("run.twr", MIB, &file, NULL));
        assert_int_equal(file.bytes[file.size - 1], 0x8A);
        assert_true(tw_playback_open(&playback, "copy", file, NULL));
        assert_int_equal(playback.length, ticks);
        tw_playback_close(&playback);
    }
    tw_session_close(&session);
}

static void put_run(const char *path, long mebibytes) {
    FILE *file = tw_os_open(path, "wb", NULL);
    assert_non_null(file);
    assert_true(fseek(file, mebibytes * MIB - 1, SEEK_SET) == 0 && fputc(0, file) == 0 && fclose(file) == 0);
}

TEST(a_growing_run_pushes_out_the_oldest_to_stay_within_the_total) {
    static const char *const paths[] = {"runs/run-1.twr", "runs/run-2.twr", "runs/run-3.twr", "runs/bug.twr"};
    assert_true(tw_os_make_folder("runs", NULL));
    for (int i = 0; i < TW_COUNT(paths); i++) {
        put_run(paths[i], 8);
    }
    tw_recent_runs_make_room("runs/run-3.twr", (size_t)112 * MIB);
    assert_true(size_of(paths[0]) > 0);
    tw_recent_runs_make_room("runs/run-3.twr", (size_t)113 * MIB);
    for (int i = 0; i < TW_COUNT(paths); i++) {
        assert_int_equal(tw_os_remove(paths[i], NULL), i != 0);
    }
}

TEST(each_of_many_files_is_compared_with_its_own_record) {
    enum { FILES = 3000 };
    char path[32];
    const tw_flags flags = {.headless = true, .record = "run.twr"};
    assert_true(tw_session_open(&session, &game, &flags, NULL));
    for (int file = 0; file < FILES; file++) {
        snprintf(path, sizeof path, "room-%d", file);
        tw_recorder_data(&session.run.recorder, path, (uint64_t)file);
    }
    tw_session_close(&session);

    const tw_flags replay = {.headless = true, .replay = "run.twr"};
    assert_true(tw_session_open(&session, &game, &replay, NULL));
    for (int file = 0; file <= FILES; file++) {
        snprintf(path, sizeof path, "room-%d", file);
        tw_playback_data(&session.run.playback, path, (uint64_t)file);
    }
    assert_string_equal(session.run.playback.difference.message, "");
    tw_playback_data(&session.run.playback, "room-1234", 1235);
    assert_string_equal(session.run.playback.difference.message,
                        "room-1234 has changed since it was recorded");
    tw_session_close(&session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_message_that_comes_again_is_stored_once),
        cmocka_unit_test(a_recording_ends_whole_before_its_limit),
        cmocka_unit_test(a_copy_that_is_taken_between_frames_ends_as_a_whole_recording),
        cmocka_unit_test(a_growing_run_pushes_out_the_oldest_to_stay_within_the_total),
        cmocka_unit_test(each_of_many_files_is_compared_with_its_own_record),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
