/* Two runs of one game, with one user folder. */
#include "support/support.h"

#include <string.h>

#include "base/values.h"
#include "local/save_file.h"
#include "local/save_merge.h"
#include "platform/file.h"
#include "platform/os.h"

enum { CAPACITY = 256, MISSING = -1, ROUNDS = 40 };

typedef struct Copy {
    tw_save_merger merger;
    tw_values values;
} Copy;

static Copy first, second;

static void remove_file(void *user, const char *name) {
    char path[TW_MAX_PATH];
    snprintf(path, sizeof path, "%s/%s", (const char *)user, name);
    tw_os_remove(path, NULL);
}

static int start_both(void **unused) {
    (void)unused;
    tw_os_make_folder("saves", NULL);
    tw_os_list("saves", remove_file, "saves", NULL);
    first = second = (Copy){{"saves", 1, CAPACITY}};
    return 0;
}

static int end_both(void **unused) {
    (void)unused;
    tw_buffer_free(&first.merger.known);
    tw_buffer_free(&second.merger.known);
    tw_values_free(&first.values);
    tw_values_free(&second.values);
    return 0;
}

static bool save(Copy *copy, const char *key, int value) {
    const tw_value set = {key, TW_VALUE_BYTES, (const uint8_t *)&value, sizeof value};
    tw_values_set(&copy->values, value != MISSING ? set : (tw_value){key});
    const tw_bytes packed = tw_values_packed(&copy->values);
    tw_os_lock lock = tw_os_lock_folder("saves");
    bool saved = tw_save_merge(&copy->merger, packed.bytes, (uint32_t)packed.size, NULL);
    tw_os_unlock(lock);
    return saved;
}

static int saved_in(const char *folder, const char *key) {
    tw_buffer file = {0};
    assert_true(tw_save_file_read(folder, 1, CAPACITY, &file, NULL));
    tw_values values = {0};
    assert_true(tw_values_load(&values, (tw_bytes){file.bytes + 4, file.size - 4}));
    const tw_value value = tw_values_find(&values, key);
    int number = MISSING;
    if (value.type != 0) {
        memcpy(&number, value.bytes, sizeof number);
    }
    tw_values_free(&values);
    tw_buffer_free(&file);
    return number;
}

/* As a player would get it back: by renaming it. */
static int kept_by(const Copy *copy, const char *key) {
    char path[64];
    snprintf(path, sizeof path, "saves/save.tws.other-%08x", (unsigned)copy->merger.run);
    assert_true(tw_os_make_folder("rescued", NULL) && tw_os_rename(path, "rescued/save.tws", NULL));
    return saved_in("rescued", key);
}

TEST(each_keeps_the_keys_that_the_other_changed) {
    assert_true(save(&first, "level", 3) && save(&first, "bonus", 1) && save(&second, "best", 900));
    assert_true(save(&first, "level", 4) && save(&first, "bonus", MISSING) && save(&second, "best", 950));
    assert_int_equal(saved_in("saves", "level"), 4);
    assert_int_equal(saved_in("saves", "best"), 950);
    assert_int_equal(saved_in("saves", "bonus"), MISSING);
    assert_true(first.merger.run == 0 && second.merger.run == 0);
}

TEST(under_one_key_the_later_wins_and_the_other_save_is_kept) {
    assert_true(save(&first, "best", 900) && save(&second, "best", 20) && save(&second, "best", 30));
    assert_int_equal(saved_in("saves", "best"), 30);
    assert_int_equal(kept_by(&second, "best"), 900);
}

TEST(saves_that_do_not_fit_together_are_both_kept) {
    char key[CAPACITY / 2] = {0};
    memset(key, 'k', sizeof key - 2);
    assert_true(save(&first, key, 1) && save(&second, key + 1, 2));
    assert_int_equal(saved_in("saves", key + 1), 2);
    assert_int_equal(kept_by(&second, key), 1);
}

TEST(what_a_newer_copy_saved_meanwhile_is_not_written_over) {
    second.merger.game_version = 2;
    assert_true(save(&first, "level", 1) && save(&second, "level", 2));
    assert_false(save(&first, "level", 3));
}

static tw_semaphore *ready[2];

/* They start each round together, so that neither waits for the lock through more than one write. */
static void count_up(void *user) {
    for (int round = 1; round <= ROUNDS; round++) {
        tw_semaphore_post(ready[user == &first]);
        tw_semaphore_wait(ready[user != &first]);
        save(user, user == &first ? "first" : "second", round);
    }
}

TEST(writing_at_the_same_moment_loses_nothing) {
    ready[0] = tw_semaphore_create();
    ready[1] = tw_semaphore_create();
    tw_thread *thread = tw_thread_start(count_up, &first);
    if (thread == NULL) {
        does_not_apply("this target has no threads");
    }
    count_up(&second);
    tw_thread_join(thread);
    tw_semaphore_destroy(ready[0]);
    tw_semaphore_destroy(ready[1]);
    assert_int_equal(saved_in("saves", "first"), ROUNDS);
    assert_int_equal(saved_in("saves", "second"), ROUNDS);
}

#define WITH_TWO(test) cmocka_unit_test_setup_teardown(test, start_both, end_both)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_TWO(each_keeps_the_keys_that_the_other_changed),
        WITH_TWO(under_one_key_the_later_wins_and_the_other_save_is_kept),
        WITH_TWO(saves_that_do_not_fit_together_are_both_kept),
        WITH_TWO(what_a_newer_copy_saved_meanwhile_is_not_written_over),
        WITH_TWO(writing_at_the_same_moment_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
