/* What every game shows: notices, and the page round it. */
#include "language_test.h"

#include <stdio.h>

#include "../assets/scratch.h"
#include "app/app.h"
#include "base/hash.h"

static const tw_mount mounts[] = {{WORK_DIR "/data"}};
static const tw_game game = {.width = 320, .height = 120, .mounts = TW_TABLE(mounts)};

static tw_flags flags;
static tw_backend *backend;
static tw_app app;

static int start(void **state) {
    const int failed = scratch_start(state);
    put_text("data/languages/a.csv", "key,nl,fr,ar\nYour save was damaged,Beschadigd,Endommagée,تالف\n");
    backend = tw_backend_create_headless(NULL);
    flags = (tw_flags){.headless = true, .screenshot = "data/last.png"};
    return failed;
}

static int end(void **state) {
    tw_app_close(&app);
    backend->destroy(backend);
    return scratch_end(state);
}

static uint64_t picture_in(const char *language) {
    tw_bitmap picture = {0};
    tw_local_set_option(&app.session.local, "language", language);
    assert_true(
        tw_screen_render(&app.screen, tw_screen_draw_game(&app.screen, tw_app_sim(&app), 1), &picture, NULL));
    const uint64_t hash =
        tw_hash(picture.pixels, (size_t)picture.width * picture.height * sizeof(tw_color), 0);
    tw_bitmap_destroy(&picture);
    return hash;
}

TEST(a_notice_is_translated_unless_no_font_has_its_letters) {
    assert_true(tw_app_open(&app, &game, &flags, backend));
    const uint64_t blank = picture_in("en");
    tw_notice_follow(&app.screen.notice, &(tw_losses){.present[TW_LOSS_DAMAGED_SAVE] = true}, 0);
    const uint64_t pictures[] = {blank, picture_in("en"), picture_in("nl"), picture_in("fr")};
    for (int i = 0; i < TW_COUNT(pictures); i++) {
        for (int earlier = 0; earlier < i; earlier++) {
            assert_int_not_equal(pictures[i], pictures[earlier]);
        }
    }
    assert_int_equal(picture_in("ar"), pictures[1]);
}

static void draw_prompt(tw_gfx *gfx) {
    tw_draw_text(gfx, &TW_TEXT(.size = 40, .markup = true, .font = "shard_sans.ttf"), "[button=a]");
}

TEST(a_key_s_cap_is_translated) {
    static const tw_mount with_font[] = {{WORK_DIR "/data"}, {TEST_SOURCE_DIR "/games/asteroids/assets"}};
    static const tw_game prompting = {
        .width = 320, .height = 120, .draw = draw_prompt, .mounts = TW_TABLE(with_font)};
    put_text("data/languages/b.csv", "key,context,fr\nSpace,key cap,Espace\n");
    assert_true(tw_app_open(&app, &prompting, &flags, backend));
    assert_int_equal(picture_in("nl"), picture_in("en"));
    assert_int_not_equal(picture_in("fr"), picture_in("en"));
}

static char page[200];

static void translate_page(tw_backend *unused, const tw_translator *translator) {
    (void)unused;
    snprintf(page + strlen(page), sizeof page - strlen(page), "%s %d %s;", translator->language,
             translator->right_to_left, translator->translate(translator->user, "Your save was damaged"));
}

TEST(the_page_is_told_at_the_start_and_at_each_change) {
    backend->translate_page = translate_page;
    flags.options = "data/options.xml";
    put_text(flags.options, "<options><language>fr_CA</language></options>");
    assert_true(tw_app_open(&app, &game, &flags, backend));
    assert_true(tw_app_frame(&app));
    tw_local_set_option(&app.session.local, "language", "ar");
    assert_true(tw_app_frame(&app) && tw_app_frame(&app));
    assert_string_equal(page, "fr 0 Endommagée;ar 1 تالف;");
}

int test_shown(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_notice_is_translated_unless_no_font_has_its_letters, start, end),
        cmocka_unit_test_setup_teardown(a_key_s_cap_is_translated, start, end),
        cmocka_unit_test_setup_teardown(the_page_is_told_at_the_start_and_at_each_change, start, end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
