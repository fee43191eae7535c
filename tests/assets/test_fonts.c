/* The fixtures' glyphs are boxes, and their lines are one em high; make.py has their widths and kerning. */
#include "scratch.h"

#include <stdio.h>
#include <string.h>

#include "assets/store.h"
#include "render/render.h"
#include "support/font_trial.h"

static tw_sim *sim;
static tw_store *store;
static tw_backend *backend;
static tw_renderer *renderer;
static tw_gfx *gfx;
static tw_bitmap shot;

/* A canvas of 100 by 50 in a window that is `zoom` times as large. */
static void open_game(int zoom) {
    static const tw_asset rows[] = {{"boxes.ttf", .fallback = "wide.otf"},
                                    {"wide.otf", .fallback = "boxes.ttf"}};
    const tw_game game = {.width = 100, .height = 50, .assets = TW_TABLE(rows)};
    sim = tw_sim_create_with_assets(&game, 1, FIXTURES, NULL);
    store = tw_sim_view_of(sim)->store;
    gfx = tw_gfx_create(&game, tw_store_sheets(store), NULL);
    tw_gfx_set_window(gfx, (tw_window_shape){100 * zoom, 50 * zoom});
    backend = tw_backend_create_headless(NULL);
    assert_true(
        backend->open_window(backend, &(tw_window_desc){.width = 100 * zoom, .height = 50 * zoom}, NULL));
    renderer = tw_renderer_create_soft(backend, 1, NULL);
}

static void close_game(void) {
    tw_bitmap_destroy(&shot);
    renderer->destroy(renderer);
    backend->destroy(backend);
    tw_gfx_destroy(gfx);
    tw_sim_destroy(sim);
}

static void begin(void) {
    tw_gfx_begin(gfx, sim, 0, 1);
    tw_set_screen(gfx);
}

static void end(bool capture) {
    tw_bitmap_destroy(&shot);
    assert_true(renderer->draw(renderer, tw_gfx_end(gfx), capture ? &shot : NULL, NULL));
    tw_store_end_frame(store);
}

static void show(tw_text_desc style, const char *text) {
    style.font = "boxes.ttf";
    begin();
    tw_draw_string(gfx, &style, text);
    end(true);
}

/* Where a row or column of the picture changes between black and white; any grey pixel is a "?". */
static const char *edges(int x, int y, int dx, int dy) {
    static tw_error found;
    found.message[0] = '\0';
    for (int level = 0; x < shot.width && y < shot.height; x += dx, y += dy) {
        int red = shot.pixels[y * shot.width + x].r;
        if (red > 8 && red < 247) {
            tw_fail(&found, "%s? ", found.message);
        } else if ((red > 8) != level) {
            level = !level;
            tw_fail(&found, "%s%d ", found.message, x * dx + y * dy);
        }
    }
    return found.message;
}

static tw_vec2 measure(const char *font, float wrap, const char *text) {
    return tw_measure_text(sim, &TW_TEXT(.size = 1000, .wrap = wrap, .font = font), "%s", text);
}

#define assert_size(wrap, text, width, lines)                           \
    assert_near(measure("boxes.ttf", (wrap), (text)).x, (width), 0.01); \
    assert_near(measure("boxes.ttf", (wrap), (text)).y, (lines)*1000, 0.01)

TEST(widths_are_the_fonts_advances) {
    open_game(1);
    assert_size(TW_AUTO, "B BB", 1750, 1);
    assert_size(TW_AUTO, "B\r\nBB\n", 1000, 3);
    assert_size(TW_AUTO, "B\tB\u00a0B\u200b\ufeff", 2750, 1);
    assert_size(TW_AUTO, "e\u0301é", 900, 1);
    assert_size(TW_AUTO, "", 0, 1);
    close_game();
}

TEST(pairs_are_kerned_from_gpos_or_from_the_old_table) {
    open_game(1);
    assert_size(TW_AUTO, "AV", 1300 - 100 - 20, 1); /* Two lookups add up, and another script's does not. */
    assert_size(TW_AUTO, "BT", 900 - 50, 1);        /* By class. */
    assert_size(TW_AUTO, "AT", 1000, 1);            /* An exception to the class. */
    assert_size(TW_AUTO, "VA", 1300 - 30, 1);       /* In an extension, after a placement. */
    assert_size(TW_AUTO, "ЖA", 1400, 1);            /* Two scripts are shaped apart. */
    assert_size(TW_AUTO, "A\nV", 700, 2);
    assert_near(measure("old_kern.ttf", TW_AUTO, "AVA").x, 1900 - 80, 0.01);
    close_game();
}

TEST(a_measure_has_the_same_bits_on_every_platform) {
    open_game(1);
    /* Three ems of 17.3f, rounded once. */
    assert_near(tw_measure_text(sim, &TW_TEXT(.size = 17.3f, .font = "boxes.ttf"), "AVAЖé").x, 0x1.9f3332p+5,
                0);
    close_game();
}

TEST(a_fallback_supplies_missing_characters_at_the_same_em) {
    open_game(1);
    assert_size(TW_AUTO, "A猫𠮷", 2600, 1);
    assert_near(measure("wide.otf", TW_AUTO, "AB").x, 1500, 0.01);
    assert_size(TW_AUTO, "Q\xff", 1800, 1);
    show(TW_TEXT(.size = 20), "B猫");
    assert_string_equal(edges(0, 10, 1, 0), "2 8 12 28 ");
    assert_string_equal(edges(20, 0, 0, 1), "2 16 ");
    close_game();
}

TEST(the_twentieth_fallback_is_searched) {
    enum { FONTS = 21 };
    static char names[FONTS][16];
    static tw_asset rows[FONTS];
    for (int i = 0; i < FONTS; i++) {
        tw_buffer font = read_fixture(i < FONTS - 1 ? "boxes.ttf" : "wide.otf");
        snprintf(names[i], sizeof names[i], "%d.ttf", i);
        char path[32];
        snprintf(path, sizeof path, "data/%d.ttf", i);
        put_file(path, font.bytes, font.size);
        tw_buffer_free(&font);
        rows[i] = (tw_asset){names[i], .fallback = names[(i + 1) % FONTS]};
    }
    const tw_game game = {.assets = TW_TABLE(rows)};
    sim = tw_sim_create_with_assets(&game, 1, "data", NULL);
    assert_near(measure("0.ttf", TW_AUTO, "A猫𠮷").x, 2600, 0.01);
    assert_near(measure("0.ttf", TW_AUTO, "Q").x, 900, 0.01);
    tw_sim_destroy(sim);
}

TEST(lines_wrap_at_spaces_and_between_ideographs_but_keep_their_punctuation) {
    open_game(1);
    assert_size(1800, "BB B BBB", 1750, 2);
    assert_size(1200, "BBBBB", 1000, 3);
    assert_size(3000, "猫犬 鳥猫犬鳥", 3000, 3);
    assert_size(3300, "猫 犬鳥猫犬鳥", 3250, 2);
    assert_size(3000, "猫犬鳥。", 2000, 2);
    assert_size(3000, "猫犬鳥っ", 2000, 2);
    assert_size(3000, "猫犬「鳥", 2000, 2);
    assert_size(2100, "猫BBB", 1500, 2);
    close_game();
}

TEST(glyphs_land_where_they_were_measured_for_each_alignment) {
    open_game(1);
    show(TW_TEXT({10, 5}, 20), "BT\nA");
    assert_string_equal(edges(0, 15, 1, 0), "12 18 21 25 ");
    assert_string_equal(edges(13, 0, 0, 1), "7 21 27 41 ");
    show(TW_TEXT({50, 5}, 20, .align = TW_ALIGN_CENTER), "BB\nA");
    assert_string_equal(edges(0, 15, 1, 0), "42 48 52 58 ");
    assert_string_equal(edges(0, 35, 1, 0), "46 54 ");
    show(TW_TEXT({50, 5}, 20, .align = TW_ALIGN_RIGHT), "BB");
    assert_string_equal(edges(0, 15, 1, 0), "32 38 42 48 ");
    show(TW_TEXT({50, 15}, 20, .align = TW_ALIGN_RIGHT, .valign = TW_VALIGN_MIDDLE, .hidden = 0.5f), "BB");
    assert_string_equal(edges(0, 15, 1, 0), "32 38 ");
    assert_string_equal(edges(33, 0, 0, 1), "7 21 ");
    show(TW_TEXT({50, 5}, 20, .align = TW_ALIGN_RIGHT, .accent = TW_RGBA(255, 255, 255, 0)), "*B*B");
    assert_string_equal(edges(0, 15, 1, 0), "42 48 ");
    close_game();
}

TEST(edges_stay_sharp_in_a_larger_window_under_a_zoom_and_between_pixels) {
    open_game(3);
    show(TW_TEXT({10.1f, 4.9f}, 20), "B");
    assert_string_equal(edges(0, 40, 1, 0), "36 54 ");
    assert_string_equal(edges(40, 0, 0, 1), "21 63 ");
    begin();
    tw_set_camera(gfx, &(tw_camera){TW_ZOOM(5)});
    tw_draw_text(gfx, &TW_TEXT({0, -4}, 4, .font = "boxes.ttf"), "B");
    end(true);
    assert_string_equal(edges(0, 40, 1, 0), "156 174 ");
    close_game();
}

TEST(text_larger_than_a_page_is_still_drawn) {
    open_game(1);
    show(TW_TEXT({-150, -1000}, 2000), "猫");
    assert_int_equal(shot.pixels[45].r, 0);
    assert_int_equal(shot.pixels[55].r, 255);
    close_game();
}

TEST(steady_text_allocates_nothing_and_endless_sizes_stay_within_a_few_pages) {
    open_game(1);
    for (int frame = 0; frame < 400; frame += 3) {
        begin();
        tw_draw_text(gfx, &TW_TEXT(.size = 20 + (float)frame, .font = "boxes.ttf"), "ABTVЖé猫");
        tw_store_end_frame(store);
    }
    assert_in_range(tw_store_bytes(store), 16 << 20, 30 << 20);
    show(TW_TEXT({10, 5}, 20), "BT");
    assert_string_equal(edges(0, 15, 1, 0), "12 18 21 25 ");
    uint64_t allocations = tw_memory_used().allocations;
    for (int frame = 0; frame < 10; frame++) {
        begin();
        tw_draw_text(gfx, &TW_TEXT({0.37f * frame, 5}, 20, .font = "boxes.ttf"), "BT");
        end(false);
    }
    assert_int_equal(tw_memory_used().allocations, allocations);
    close_game();
}

TEST(a_font_that_can_not_be_loaded_gives_way_to_the_built_in_one) {
    open_game(1);
    assert_near(measure("Boxes.ttf", TW_AUTO, "AV").x, measure(NULL, TW_AUTO, "AV").x, 0);
    measure("Boxes.ttf", TW_AUTO, "AV");
    assert_warned(1, "did you mean \"boxes.ttf\"");
    measure("patch.zip", TW_AUTO, "AV");
    assert_warned(1, "patch.zip: not a TrueType or OpenType font");
    close_game();
}

/* On an exact copy, so that a sanitizer sees any read past its end. */
static bool use_font(const uint8_t *bytes, size_t size, tw_error *error) {
    uint8_t *copy = memcpy(tw_alloc(size), bytes, size);
    const bool is_font = try_font("font", "a font", copy, size, error);
    tw_free(copy, size);
    return is_font;
}

TEST(a_truncated_font_is_refused_and_a_damaged_one_does_no_harm) {
    static const char *const names[] = {"boxes.ttf", "wide.otf"};
    for (int i = 0; i < TW_COUNT(names); i++) {
        tw_buffer file = read_fixture(names[i]);
        tw_error error;
        /* The last table may be followed by padding. */
        for (size_t size = 1; size < file.size - 3; size++) {
            assert_false(use_font(file.bytes, size, &error));
            assert_contains(error.message, "truncated");
        }
        for (size_t at = 0; at < file.size; at++) {
            file.bytes[at] ^= 0xff;
            error.message[0] = '\0';
            assert_true(use_font(file.bytes, file.size, &error) || error.message[0] != '\0');
            file.bytes[at] ^= 0xff;
        }
        tw_buffer_free(&file);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(widths_are_the_fonts_advances),
        SCRATCH_TEST(pairs_are_kerned_from_gpos_or_from_the_old_table),
        SCRATCH_TEST(a_measure_has_the_same_bits_on_every_platform),
        SCRATCH_TEST(a_fallback_supplies_missing_characters_at_the_same_em),
        SCRATCH_TEST(the_twentieth_fallback_is_searched),
        SCRATCH_TEST(lines_wrap_at_spaces_and_between_ideographs_but_keep_their_punctuation),
        SCRATCH_TEST(glyphs_land_where_they_were_measured_for_each_alignment),
        SCRATCH_TEST(edges_stay_sharp_in_a_larger_window_under_a_zoom_and_between_pixels),
        SCRATCH_TEST(text_larger_than_a_page_is_still_drawn),
        SCRATCH_TEST(steady_text_allocates_nothing_and_endless_sizes_stay_within_a_few_pages),
        SCRATCH_TEST(a_font_that_can_not_be_loaded_gives_way_to_the_built_in_one),
        SCRATCH_TEST(a_truncated_font_is_refused_and_a_damaged_one_does_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
