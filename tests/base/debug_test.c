#include "support/support.h"

#include <string.h>

#include "base/log.h"
#include "platform/file.h"
#include "platform/os.h"

static FILE *file;
static char written[4096];

static void open_file(void) {
    file = tw_os_open("test.log", "wb", NULL);
    assert_non_null(file);
}

static const char *close_file(void) {
    fclose(file);
    tw_buffer text = {0};
    assert_true(tw_file_read("test.log", sizeof written, &text, NULL));
    snprintf(written, sizeof written, "%s", (const char *)text.bytes);
    tw_buffer_free(&text);
    return written;
}

static uint64_t stepping_clock(void) {
    static uint64_t now;
    return now += 1500000;
}

TEST(blocks_indent_report_their_time_and_fold_when_empty) {
    int evaluated = 0;
    open_file();
    tw_log_start(file, stepping_clock);
    TW_LOG_BEGIN("level %d", 2);
    TW_LOG("%d enemies", ++evaluated);
    TW_LOG_BEGIN("nothing");
    TW_LOG_END();
    TW_LOG_END();
    assert_misuse(TW_LOG_END(), "no block is open");
    tw_log_stop();
#ifdef TW_DEBUG
    assert_contains(close_file(), "level 2 {\n  1 enemies\n  nothing (1.500 ms)\n} (4.500 ms)\n");
#else
    assert_string_equal(close_file(), "");
    assert_int_equal(evaluated, 0);
#endif
}

TEST(memory_in_use_is_counted_in_every_build) {
    tw_memory_use before = tw_memory_used();
    uint8_t *block = tw_alloc(1000);
    block[999] = 5;
    block = tw_resize(block, 1000, 3000);
    assert_true(block[999] == 5 && block[2999] == 0);
    assert_int_equal(tw_memory_used().bytes, before.bytes + 3000);
    tw_free(block, 3000);
    assert_int_equal(tw_memory_used().bytes, before.bytes);
    assert_int_equal(tw_memory_used().allocations, before.allocations + 2);
    assert_true(tw_memory_used().peak_bytes >= 3000);
}

#ifdef TW_DEBUG
/* Unchecked, since the sanitizer would catch the stray write before the engine could. */
__attribute__((no_sanitize("address"), noinline)) static void stray_write(volatile uint8_t *at) {
    *at = 0;
}
#endif

TEST(the_memory_log_names_each_block_and_each_fault) {
#ifndef TW_DEBUG
    does_not_apply("only debug mode has a memory log");
#else
    open_file();
    tw_memory_log_start(file);
    uint8_t *twice = tw_alloc_at(10, "a.c", 1);
    uint8_t *wrong = tw_alloc_at(20, "a.c", 2);
    uint8_t *overrun = tw_alloc_at(30, "a.c", 3);
    uint8_t *leaked = tw_alloc_at(40, "a.c", 4);
    tw_free_at(twice, 10, "b.c", 5);
    tw_free_at(twice, 10, "b.c", 6);
    tw_free_at(wrong, 21, "b.c", 7);
    stray_write(overrun - 1);
    stray_write(overrun + 30);
    tw_free_at(overrun, 30, "b.c", 8);
    assert_int_equal(tw_memory_log_stop(), 5);
    tw_free(leaked, 40);

    static const char *const lines[] = {"alloc #",
                                        " 10 bytes at a.c:1\n",
                                        "\nfree #",
                                        " 10 bytes at b.c:5\n",
                                        "error: double free of block #",
                                        "at b.c:6; it was freed at b.c:5\n",
                                        "from a.c:2 has 20 bytes, but was freed as 21 at b.c:7\n",
                                        "error: write before block #",
                                        "error: write after block #",
                                        "of 30 bytes from a.c:3\n",
                                        "error: leak of block #",
                                        "of 40 bytes from a.c:4\n",
                                        "\npeak "};
    close_file();
    for (int i = 0; i < TW_COUNT(lines); i++) {
        assert_contains(written, lines[i]);
    }
#endif
}

static void churn(void *user) {
    (void)user;
    for (int i = 0; i < 20; i++) {
        TW_LOG_BEGIN("churn");
        tw_free(tw_alloc(64), 64);
        TW_LOG_END();
    }
}

TEST(threads_can_share_the_log_and_the_heap) {
    open_file();
    tw_memory_use before = tw_memory_used();
    tw_log_start(file, tw_os_now);
    tw_thread *thread = tw_thread_start(churn, NULL);
    churn(NULL);
    if (thread != NULL) {
        tw_thread_join(thread);
    }
    tw_log_stop();
    assert_int_equal(tw_memory_used().bytes, before.bytes);
    assert_true(tw_memory_used().allocations >= before.allocations + (thread != NULL ? 40 : 20));
    close_file();
}

TEST(a_long_error_keeps_its_start_and_its_cause) {
    char path[1201] = "";
    for (size_t at = 0; at + 1 < sizeof path; at += 3) {
        memcpy(path + at, "\xE2\x82\xAC", 4);
    }
    tw_error error;
    tw_fail(&error, "levels/%s: not found", path);
    assert_memory_equal(error.message, "levels/", 7);
    assert_contains(error.message, "\xAC...\xE2");
    assert_contains(error.message, "\xAC: not found");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_error_keeps_its_start_and_its_cause),
        cmocka_unit_test(blocks_indent_report_their_time_and_fold_when_empty),
        cmocka_unit_test(memory_in_use_is_counted_in_every_build),
        cmocka_unit_test(the_memory_log_names_each_block_and_each_fault),
        cmocka_unit_test(threads_can_share_the_log_and_the_heap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
