/* Starts this very program, which plays the child's part when it is given one. */
#include "support/support.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "platform/child.h"

static char self[TW_MAX_PATH];

#define ARGUMENTS(...) ((const char *const[]){self, __VA_ARGS__, NULL})

/* Adds to a file ten times a second, for longer than a test may take. */
static void beat(const char *path) {
    for (int i = 0; i < 3000; i++) {
        FILE *file = tw_os_open(path, "ab", NULL);
        if (file != NULL) {
            fputc('.', file);
            fclose(file);
        }
        tw_os_sleep_until(tw_os_now() + 100000000);
    }
}

static int play_part(const char *part, int count, char **arguments) {
    if (strcmp(part, "echo") == 0) {
        for (int i = 0; i < count; i++) {
            printf("<%s>", arguments[i]);
        }
        fflush(stdout);
        fputs("!", stderr);
    } else if (strcmp(part, "look") == 0) {
        tw_os_file_info info;
        printf("%d %d", getenv("PATH") != NULL, tw_os_stat("inner", &info));
    } else if (strcmp(part, "flood") == 0) {
        for (int i = 0; i < 100000; i++) {
            fputs("0123456789", stdout);
        }
    } else if (strcmp(part, "stubborn") == 0) {
        signal(SIGTERM, SIG_IGN);
        beat(arguments[0]);
    } else if (strcmp(part, "parent") == 0 || strcmp(part, "leader") == 0) {
        const tw_child_desc desc = {ARGUMENTS(arguments[0], arguments[1], count > 2 ? arguments[2] : NULL),
                                    .capture = true, .group = strcmp(part, "leader") == 0};
        tw_child_run(&desc, NULL, NULL, NULL);
    } else if (strcmp(part, "hang") == 0) {
        fputs("ready", stderr);
        tw_os_sleep_until(tw_os_now() + UINT64_C(250000000000));
    }
    return 3;
}

static void expect_output(tw_child_desc desc, const char *expected) {
    tw_buffer output = {0};
    tw_child_end end;
    desc.capture = true;
    assert_true(tw_child_run(&desc, &output, &end, NULL));
    assert_string_equal(output.bytes, expected);
    assert_int_equal(end.status, 3);
    assert_int_equal(end.signal, 0);
    assert_string_equal(end.text, "exit status 3");
    tw_buffer_free(&output);
}

TEST(arguments_arrive_as_plain_text) {
    expect_output((tw_child_desc){ARGUMENTS("echo", "", "a b", "\"", "x\\\"y\\\\", "c d\\", "$HOME;%PATH%",
                                            "Größe 日本")},
                  "<><a b><\"><x\\\"y\\\\><c d\\><$HOME;%PATH%><Größe 日本>!");
}

TEST(it_gets_its_folder_and_environment) {
    assert_true(tw_os_make_folder("outer ü/inner", NULL));
    expect_output((tw_child_desc){ARGUMENTS("look")}, "1 0");
    expect_output((tw_child_desc){ARGUMENTS("look"), "outer ü"}, "1 1");
}

TEST(more_output_than_a_pipe_holds_all_arrives) {
    tw_buffer output = {0};
    assert_true(tw_child_run(&(tw_child_desc){ARGUMENTS("flood"), .capture = true}, &output, NULL, NULL));
    assert_int_equal(output.size, 1000000);
    tw_buffer_free(&output);
}

TEST(a_running_child_can_be_polled_and_stopped) {
    for (int group = 0; group < 2; group++) {
        tw_buffer output = {0};
        tw_child_end end;
        tw_child *child =
            tw_child_start(&(tw_child_desc){ARGUMENTS("hang"), .capture = true, .group = group}, NULL);
        assert_non_null(child);
        while (output.size < strlen("ready")) {
            assert_false(tw_child_wait(child, 10, &output, &end));
        }
        assert_false(tw_child_wait(child, 0, &output, &end));
        tw_child_stop(child, false);
        assert_true(tw_child_wait(child, TW_FOREVER, &output, &end));
        assert_int_equal(end.status, -1);
        assert_int_not_equal(end.signal, 0);
        tw_child_free(child);
        tw_buffer_free(&output);
    }
}

static bool beats_within(const char *path, uint64_t seconds) {
    tw_os_remove(path, NULL);
    tw_os_file_info info;
    const uint64_t deadline = tw_os_now() + seconds * 1000000000;
    while (!tw_os_stat(path, &info) && tw_os_now() < deadline) {
        tw_os_sleep_until(tw_os_now() + 10000000);
    }
    return tw_os_stat(path, &info);
}

TEST(what_a_killed_process_started_ends_too_even_if_it_ignores_the_request) {
    const char *const files[] = {"child.beats", "grandchild.beats"};
    tw_child *parents[] = {
        tw_child_start(&(tw_child_desc){ARGUMENTS("parent", "stubborn", files[0]), .capture = true}, NULL),
        tw_child_start(&(tw_child_desc){ARGUMENTS("leader", "parent", "stubborn", files[1]), .capture = true},
                       NULL)};
    for (int i = 0; i < 2; i++) {
        assert_true(beats_within(files[i], 60));
        tw_child_stop(parents[i], true);
    }
    for (int i = 0; i < 2; i++) {
        const uint64_t deadline = tw_os_now() + UINT64_C(60000000000);
        while (beats_within(files[i], 1)) {
            assert_true(tw_os_now() < deadline);
        }
        tw_child_free(parents[i]);
    }
}

TEST(a_missing_program_or_folder_is_named) {
    tw_error error;
    assert_null(tw_child_start(&(tw_child_desc){(const char *const[]){"no-such-tool", NULL}}, &error));
    assert_string_equal(error.message, "no-such-tool: there is no such program on PATH");
    assert_null(tw_child_start(&(tw_child_desc){ARGUMENTS("look"), "nowhere"}, &error));
    assert_contains(error.message, "nowhere: there is no such folder");
}

int main(int argc, char **argv) {
    tw_os_start(argc, &argv);
    if (!tw_os_find_program(argv[0], self)) {
        return 1;
    }
    if (argc > 1) {
        return play_part(argv[1], argc - 2, argv + 2);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arguments_arrive_as_plain_text),
        cmocka_unit_test(it_gets_its_folder_and_environment),
        cmocka_unit_test(more_output_than_a_pipe_holds_all_arrives),
        cmocka_unit_test(a_running_child_can_be_polled_and_stopped),
        cmocka_unit_test(what_a_killed_process_started_ends_too_even_if_it_ignores_the_request),
        cmocka_unit_test(a_missing_program_or_folder_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
