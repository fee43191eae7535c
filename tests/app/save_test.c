#define _POSIX_C_SOURCE 200809L
#include "support/support.h"

#include <string.h>

#include "base/values.h"
#include "local/save_file.h"
#include "platform/file.h"
#include "platform/os.h"

#ifdef __linux__
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

enum { VERSION = 2, CAPACITY = 4096, NOTHING = -1 };

static void remove_file(void *user, const char *name) {
    (void)user;
    char path[TW_MAX_PATH];
    snprintf(path, sizeof path, "saves/%s", name);
    tw_os_remove(path, NULL);
}

static int empty_folder(void **unused) {
    (void)unused;
    tw_os_list("saves", remove_file, NULL, NULL);
    return 0;
}

static bool save(int score, tw_error *error) {
    tw_values values = {0};
    tw_values_set(&values, (tw_value){"score", TW_VALUE_BYTES, (const uint8_t *)&score, sizeof score});
    bool saved =
        tw_save_file_write("saves", VERSION, tw_values_packed(&values).bytes, (uint32_t)values.size, error);
    tw_values_free(&values);
    return saved;
}

static int load(void) {
    tw_buffer loaded = {0};
    assert_true(tw_save_file_read("saves", VERSION, CAPACITY, &loaded, NULL));
    int score = NOTHING;
    size_t at = sizeof(uint32_t);
    tw_value value;
    if (loaded.size > 0 && tw_values_next(loaded.bytes, loaded.size, &at, &value)) {
        memcpy(&score, value.bytes, sizeof score);
    }
    tw_buffer_free(&loaded);
    return score;
}

static tw_buffer read_save(void) {
    tw_buffer file = {0};
    assert_true(tw_file_read("saves/save.tws", CAPACITY, &file, NULL));
    return file;
}

TEST(any_damage_to_the_save_loses_nothing) {
    assert_int_equal(load(), NOTHING);
    assert_true(save(1, NULL) && save(2, NULL));
    tw_buffer good = read_save();
    for (size_t at = 0; at < good.size; at++) {
        assert_true(tw_file_write("saves/save.tws", good.bytes, at, NULL));
        assert_int_equal(load(), 2);
        good.bytes[at] ^= 1;
        assert_true(tw_file_write(at % 2 == 0 ? "saves/save.tws" : "saves/save-copy.tws", good.bytes,
                                  good.size, NULL));
        good.bytes[at] ^= 1;
        assert_int_equal(load(), 2);
    }
    tw_buffer_free(&good);
}

TEST(with_the_copy_damaged_too_the_previous_save_is_used) {
    assert_true(save(1, NULL) && save(2, NULL));
    assert_true(tw_file_write("saves/save.tws", "x", 1, NULL) &&
                tw_file_write("saves/save-copy.tws", "y", 1, NULL));
    assert_int_equal(load(), 1);
}

TEST(a_save_that_this_game_cannot_hold_is_refused_and_kept) {
    assert_true(save(1, NULL));
    tw_buffer loaded = {0};
    tw_error error;
    assert_false(tw_save_file_read("saves", VERSION - 1, CAPACITY, &loaded, &error));
    assert_string_equal(error.message, "saves/save.tws is from a newer version of the game");
    assert_false(tw_save_file_read("saves", VERSION, 10, &loaded, &error));
    assert_contains(error.message, "limit of 10");
    assert_true(tw_save_file_read("saves", VERSION + 1, CAPACITY, &loaded, &error));
    assert_int_equal(loaded.bytes[0], VERSION);
    tw_buffer_free(&loaded);
}

#ifdef __linux__
/* In a child that may write only `room` bytes to a file. Beyond that a write fails, or kills it. */
static int save_with_room(int score, size_t room, bool kills) {
    pid_t child = fork();
    if (child == 0) {
        signal(SIGXFSZ, kills ? SIG_DFL : SIG_IGN);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){room, room});
        tw_error error;
        _exit(!save(score, &error) && strstr(error.message, "saves/save.tws") != NULL ? 7 : 0);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    return status;
}

TEST(a_full_disk_or_a_kill_in_the_middle_of_a_write_loses_nothing) {
    assert_true(save(1, NULL));
    tw_buffer good = read_save();
    for (size_t room = 0; room < good.size; room += 5) {
        int status = save_with_room(2, room, false);
        assert_true(WIFEXITED(status) && WEXITSTATUS(status) == 7);
        assert_int_equal(load(), 1);
        assert_true(WIFSIGNALED(save_with_room(2, room, true)));
        assert_int_equal(load(), 1);
    }
    tw_buffer_free(&good);
    assert_true(save(3, NULL));
    assert_int_equal(load(), 3);
}

TEST(a_pipe_or_a_device_is_never_replaced_by_a_file) {
    assert_true(tw_os_make_folder("saves", NULL) && mkfifo("saves/pipe", 0600) == 0);
    tw_error error;
    assert_false(tw_file_replace("saves/pipe", "x", 1, &error));
    assert_contains(error.message, "saves/pipe: can't write it");
    struct stat status;
    assert_true(stat("saves/pipe", &status) == 0 && S_ISFIFO(status.st_mode));
}

TEST(a_kill_at_any_moment_keeps_the_last_finished_save) {
    for (int round = 0; round < 30; round++) {
        int reports[2];
        assert_int_equal(pipe(reports), 0);
        pid_t child = fork();
        for (int score = 1; child == 0; score++) {
            if (!save(score, NULL) || write(reports[1], &score, sizeof score) < 0) {
                _exit(1);
            }
        }
        close(reports[1]);
        int finished = 0;
        assert_int_equal(read(reports[0], &finished, sizeof finished), sizeof finished);
        tw_os_sleep_until(tw_os_now() + (uint64_t)round * 100000);
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
        while (read(reports[0], &finished, sizeof finished) > 0) {
        }
        close(reports[0]);
        assert_in_range(load(), finished, finished + 1);
    }
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(any_damage_to_the_save_loses_nothing, empty_folder, NULL),
        cmocka_unit_test_setup_teardown(with_the_copy_damaged_too_the_previous_save_is_used, empty_folder,
                                        NULL),
        cmocka_unit_test_setup_teardown(a_save_that_this_game_cannot_hold_is_refused_and_kept, empty_folder,
                                        NULL),
#ifdef __linux__
        cmocka_unit_test_setup_teardown(a_full_disk_or_a_kill_in_the_middle_of_a_write_loses_nothing,
                                        empty_folder, NULL),
        cmocka_unit_test_setup_teardown(a_pipe_or_a_device_is_never_replaced_by_a_file, empty_folder, NULL),
        cmocka_unit_test_setup_teardown(a_kill_at_any_moment_keeps_the_last_finished_save, empty_folder,
                                        NULL),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
