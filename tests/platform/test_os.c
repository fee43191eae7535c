/* What os.h promises, on every system. */
#include "support/support.h"

#include <string.h>
#include <time.h>

#include "platform/file.h"
#include "platform/os.h"
#include "wait_until.h"

#define MILLISECOND UINT64_C(1000000)
#define FOREIGN "gr\xC3\xBC\xC3\x9F \xE6\x97\xA5\xE6\x9C\xAC"

static void write_text(const char *path, const char *text) {
    assert_true(tw_file_write(path, text, strlen(text), NULL));
}

static void assert_holds(const char *path, const char *text) {
    tw_buffer contents = {0};
    assert_true(tw_file_read(path, 1000, &contents, NULL));
    assert_string_equal((const char *)contents.bytes, text);
    tw_buffer_free(&contents);
}

TEST(a_sleep_never_ends_early) {
    for (uint64_t length = 1; length < 30 * MILLISECOND; length *= 7) {
        uint64_t end = tw_os_now() + length;
        tw_os_sleep_until(end);
        assert_true(tw_os_now() >= end);
    }
    tw_os_sleep_until(0);
}

TEST(the_clock_counts_nanoseconds) {
    time_t wall_start = time(NULL);
    uint64_t start = tw_os_now();
    tw_os_sleep_until(start + 1100 * MILLISECOND);
    double counted = (double)(tw_os_now() - start) / 1e9;
    double wall = difftime(time(NULL), wall_start);
    assert_true(wall >= 1 && wall < counted + 60);
}

TEST(entropy_differs) {
    uint64_t first = tw_os_entropy();
    const uint64_t then = tw_os_now();
    WAIT_UNTIL(tw_os_now() > then);
    assert_true(first != tw_os_entropy());
}

typedef struct rally {
    tw_semaphore *serve, *answer;
    int ball;
} rally;

static void return_each_ball(void *user) {
    rally *game = user;
    for (int turn = 0; turn < 100; turn++) {
        tw_semaphore_wait(game->serve);
        game->ball += 1000;
        tw_semaphore_post(game->answer);
    }
}

TEST(semaphores_hand_work_between_threads) {
    assert_true(tw_os_core_count() >= 1);
    rally game = {tw_semaphore_create(), tw_semaphore_create(), 0};
    tw_thread *thread = tw_thread_start(return_each_ball, &game);
    for (int turn = 0; turn < 100 && thread != NULL; turn++) {
        game.ball++;
        tw_semaphore_post(game.serve);
        tw_semaphore_wait(game.answer);
        assert_int_equal(game.ball, (turn + 1) * 1001);
    }
    if (thread != NULL) {
        tw_thread_join(thread);
    }
    tw_semaphore_destroy(game.serve);
    tw_semaphore_destroy(game.answer);
    if (thread == NULL) {
        assert_int_equal(tw_os_core_count(), 1);
        does_not_apply("this target has no threads");
    }
}

TEST(a_file_with_a_foreign_name_keeps_its_bytes) {
    write_text(FOREIGN ".txt", "one\r\ntwo\n\x1A!");
    assert_holds(FOREIGN ".txt", "one\r\ntwo\n\x1A!");
    tw_os_file_info info;
    assert_true(tw_os_stat(FOREIGN ".txt", &info));
    assert_int_equal(info.size, 11);
    assert_false(info.folder);
    assert_near((double)info.modified / 1e9, (double)time(NULL), 600);
    assert_true(tw_os_remove(FOREIGN ".txt", NULL));
    assert_false(tw_os_stat(FOREIGN ".txt", &info));
}

TEST(a_synced_file_can_be_read_while_it_is_open) {
    FILE *file = tw_os_open("journal", "wb", NULL);
    assert_non_null(file);
    fputs("so far", file);
    assert_true(tw_os_sync(file, "journal", NULL));
    assert_holds("journal", "so far");
    fclose(file);
}

TEST(renaming_replaces_the_old_file) {
    write_text("save", "old");
    write_text("save.new", "new");
    assert_true(tw_os_rename("save.new", "save", NULL));
    assert_holds("save", "new");
    assert_false(tw_os_stat("save.new", &(tw_os_file_info){0}));
}

static void add_name(void *user, const char *name) {
    *(int *)user += strcmp(name, "inner") == 0 ? 1 : strcmp(name, FOREIGN) == 0 ? 10 : 100;
}

TEST(folders_are_made_listed_and_removed) {
    assert_true(tw_os_make_folder("outer/middle/inner", NULL));
    assert_true(tw_os_make_folder("outer/middle/inner/", NULL));
    write_text("outer/middle/" FOREIGN, "");
    tw_os_file_info info;
    assert_true(tw_os_stat("outer/middle", &info) && info.folder);
    int names = 0;
    assert_true(tw_os_list("outer/middle", add_name, &names, NULL));
    assert_int_equal(names, 11);
    assert_false(tw_os_remove("outer/middle", NULL));
    assert_true(tw_os_remove("outer/middle/inner", NULL));
    assert_true(tw_os_remove("outer/middle/" FOREIGN, NULL));
    assert_true(tw_os_remove("outer/middle", NULL));
}

TEST(each_failure_names_its_path) {
    tw_error error;
    write_text("plain", "kept");
    assert_true(tw_os_make_folder("folder", NULL));
    assert_null(tw_os_open("no file", "rb", &error));
    assert_contains(error.message, "no file: ");
    assert_null(tw_os_open("folder", "rb", &error));
    assert_contains(error.message, "folder: ");
    assert_null(tw_os_open("no folder/file", "wb", &error));
    assert_contains(error.message, "no folder/file: ");
    assert_false(tw_os_list("no folder", add_name, &(int){0}, &error));
    assert_contains(error.message, "no folder: ");
    assert_false(tw_os_make_folder("plain/below", &error));
    assert_contains(error.message, "plain");
    assert_false(tw_os_make_folder("plain", NULL));
    assert_false(tw_os_rename("no source", "plain", &error));
    assert_contains(error.message, "no source");
    assert_false(tw_os_remove("nothing", &error));
    assert_contains(error.message, "nothing: ");
    assert_holds("plain", "kept");
}

TEST(a_file_over_the_limit_is_refused) {
    tw_buffer contents = {0};
    tw_error error;
    write_text("five", "12345");
    assert_false(tw_file_read("five", 4, &contents, &error));
    assert_contains(error.message, "five: ");
    assert_int_equal(contents.size, 0);
    assert_true(tw_file_read("five", 5, &contents, &error));
    tw_buffer_free(&contents);
}

TEST(the_program_and_user_folders_have_forward_slashes) {
    char path[TW_MAX_PATH];
    tw_os_file_info info;
    assert_true(tw_os_program_folder(path, NULL));
    assert_true(path[0] == '\0' || (tw_os_stat(path, &info) && info.folder && path[strlen(path) - 1] != '/'));
    assert_null(strchr(path, '\\'));
    assert_true(tw_os_user_folder(FOREIGN, path, NULL));
    assert_string_equal(strrchr(path, '/'), "/" FOREIGN);
    assert_null(strchr(path, '\\'));
}

int main(int argc, char **argv) {
    tw_os_start(argc, &argv);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sleep_never_ends_early),
        cmocka_unit_test(the_clock_counts_nanoseconds),
        cmocka_unit_test(entropy_differs),
        cmocka_unit_test(semaphores_hand_work_between_threads),
        cmocka_unit_test(a_file_with_a_foreign_name_keeps_its_bytes),
        cmocka_unit_test(a_synced_file_can_be_read_while_it_is_open),
        cmocka_unit_test(renaming_replaces_the_old_file),
        cmocka_unit_test(folders_are_made_listed_and_removed),
        cmocka_unit_test(each_failure_names_its_path),
        cmocka_unit_test(a_file_over_the_limit_is_refused),
        cmocka_unit_test(the_program_and_user_folders_have_forward_slashes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
