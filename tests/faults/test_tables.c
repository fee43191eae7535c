/* Fails each allocation in turn while translations are loaded, used and reloaded. */
#include "../assets/scratch.h"

#include <string.h>

#include <tickwell/internal/warnings.h>

#include "assets/reload.h"
#include "base/log.h"
#include "faults.h"

static bool has_warned;

static void hear_warning(const char *message) {
    has_warned = has_warned || (strstr(message, "languages") == message && strstr(message, "memory") != NULL);
}

static bool translates(const tw_sim *sim, const char *language, const char *expected) {
    const char *phrase = TW_PHRASE(sim, TW_PLURAL("{count} coin", "{count} coins"), TW_COUNT_ARG("count", 3));
    const char *text = tw_translate(sim, language, phrase);
    assert_true(strcmp(text, expected) == 0 || strcmp(text, "3 coins") == 0);
    return strcmp(text, expected) == 0;
}

TEST(a_table_that_memory_is_short_for_is_left_out_whole_and_aloud) {
    static const tw_mount mounts[] = {{TEST_SOURCE_DIR "/tests/fuzz/seeds/csv"},
                                      {TEST_SOURCE_DIR "/tests/fuzz/seeds/po"}};
    const tw_game game = {.mounts = TW_TABLE(mounts)};
    tw_sim *seeds = tw_sim_create_with_assets(&game, 0, NULL, NULL);
    for (int i = 0; i < 2; i++) {
        const tw_bytes file = tw_asset_bytes(seeds, i == 0 ? "plurals.csv" : "plurals.po");
        put_file(i == 0 ? "data/languages/all.csv" : "data/languages/pl.po", file.bytes, file.size);
    }
    tw_sim_destroy(seeds);
    const size_t before = tw_memory_used().bytes;
    long skipped = 0;
    tw_log_forward_warnings(hear_warning);
    for (bool has_failed = true; has_failed; skipped++) {
        tw_sim *sim = tw_sim_create_with_assets(&(tw_game){0}, 0, "data", NULL);
        tw_buffer faults = {0};
        tw_forget_warnings();
        has_warned = false;
        arm_fault(FAULT_MEMORY, skipped);
        const bool was_whole = translates(sim, "ru", "3 монеты") & translates(sim, "pl", "3 monety");
        assert_true(was_whole || has_warned);
        tw_store_outdate(tw_sim_view_of(sim)->store, "languages/all.csv");
        tw_store_outdate(tw_sim_view_of(sim)->store, "languages/pl.po");
        tw_store_reload(tw_sim_view_of(sim)->store, &faults);
        has_failed = disarm_fault() != NULL;
        assert_true(translates(sim, "ru", "3 монеты") && translates(sim, "pl", "3 monety"));
        tw_buffer_free(&faults);
        tw_sim_destroy(sim);
        assert_int_equal(tw_memory_used().bytes, before);
    }
    assert_true(skipped > 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_table_that_memory_is_short_for_is_left_out_whole_and_aloud)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
