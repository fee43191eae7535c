#include "assets/scratch.h"

#include <string.h>

#include "common/build_feed.h"
#include "common/file_watcher.h"

static tw_file_watcher watcher;
static char heard[TW_MAX_PATH];

static void hear(void *user, const char *path) {
    (void)user;
    snprintf(heard + strlen(heard), sizeof heard - strlen(heard), "[%s]", path);
}

/* What is reported from now until `path` is. */
static const char *hear_until(const char *path) {
    heard[0] = '\0';
    for (uint64_t end = tw_os_now() + 60000000000; strstr(heard, path) == NULL && tw_os_now() < end;) {
        tw_file_watcher_poll(&watcher, hear, NULL);
        tw_os_sleep_until(tw_os_now() + 2000000);
    }
    return heard;
}

TEST(a_file_is_reported_however_it_is_saved) {
    put_text("data/old.txt", "untouched");
    put_text("data/a.txt", "one");
    tw_file_watcher_open(&watcher, "data", NULL, NULL);
    put_text("data/a.txt", "in place");
    assert_string_equal(hear_until("a.txt"), "[a.txt]");

    put_text("data/a.txt.new", "written and renamed");
    assert_true(tw_os_rename("data/a.txt", "data/a.txt~", NULL));
    assert_true(tw_os_rename("data/a.txt.new", "data/a.txt", NULL));
    assert_string_equal(hear_until("a.txt"), "[a.txt]");

    assert_true(tw_os_remove("data/a.txt", NULL));
    assert_string_equal(hear_until("a.txt"), "[a.txt]");
    tw_file_watcher_close(&watcher);
}

TEST(new_folders_are_followed_and_the_root_may_be_one) {
    tw_file_watcher_open(&watcher, "data/later", NULL, NULL);
    put_text("data/later/new é/deep/a.txt", "one");
    assert_string_equal(hear_until("a.txt"), "[new é/deep/a.txt]");
    put_text("data/later/new é/deep/a.txt", "again");
    assert_string_equal(hear_until("a.txt"), "[new é/deep/a.txt]");
    tw_file_watcher_close(&watcher);
}

static bool is_not_build(void *user, const char *path, const char *name, bool folder) {
    (void)user;
    (void)path;
    return !folder || strcmp(name, "build") != 0;
}

TEST(an_editors_own_files_and_unwanted_folders_are_not_reported) {
    static const char *const litter[] = {"data/.a.txt.swp", "data/a.txt~",     "data/#a.txt#",    "data/4913",
                                         "data/a.txt.tmp",  "data/.git/index", "data/build/a.txt"};
    tw_file_watcher_open(&watcher, "data", is_not_build, NULL);
    for (int i = 0; i < TW_COUNT(litter); i++) {
        put_text(litter[i], "x");
    }
    put_text("data/real.txt", "x");
    assert_string_equal(hear_until("real.txt"), "[real.txt]");
    tw_file_watcher_close(&watcher);
}

TEST(a_feed_entry_is_read_only_when_its_line_is_whole) {
    FILE *writer = tw_os_open("data/feed", "wb", NULL);
    FILE *reader = tw_os_open("data/feed", "rb", NULL);
    tw_feed_entry entry;
    assert_false(tw_feed_read(reader, &entry));
    tw_feed_write(writer, TW_FEED_MESSAGE, 1, "  indented\nand more");
    fputs("built 12345678901 my ga", writer);
    fflush(writer);
    assert_true(tw_feed_read(reader, &entry) && entry.kind == TW_FEED_MESSAGE);
    assert_string_equal(entry.text, "  indented");
    assert_false(tw_feed_read(reader, &entry));

    fputs("me.so\n", writer);
    fclose(writer);
    assert_true(tw_feed_read(reader, &entry) && entry.kind == TW_FEED_BUILT && entry.time == 12345678901);
    assert_string_equal(entry.text, "my game.so");
    fclose(reader);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_file_is_reported_however_it_is_saved),
        SCRATCH_TEST(new_folders_are_followed_and_the_root_may_be_one),
        SCRATCH_TEST(an_editors_own_files_and_unwanted_folders_are_not_reported),
        SCRATCH_TEST(a_feed_entry_is_read_only_when_its_line_is_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
