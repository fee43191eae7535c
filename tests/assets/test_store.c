#include "scratch.h"

#include <string.h>

#include "assets/store.h"
#include "formats/sound.h"
#include "platform/os.h"

/* The pixels of a 16 by 16 picture, and its one frame. */
#define PICTURE_BYTES (1024 + sizeof(tw_area))

static tw_sim *sim;
static tw_store *store;

static void open_game(tw_game game) {
    tw_error error = {""};
    sim = tw_sim_create_with_assets(&game, 1, "data", &error);
    assert_string_equal(error.message, "");
    store = tw_sim_view_of(sim)->store;
}

static uint32_t index_of(const char *path) {
    return tw_store_sheets(store).find(store, path);
}

static const tw_sheet_data *show(const char *path) {
    return tw_store_sheets(store).get(store, index_of(path));
}

static bool resident(const char *path) {
    return tw_store_sheets(store).resident(store, index_of(path)) != 0;
}

static void pass_frames(void) {
    tw_store_end_frame(store);
    tw_store_end_frame(store);
}

static void put_pictures(void) {
    put_picture("data/a.png", 16, 16, TW_RED);
    put_picture("data/b.png", 16, 16, TW_GREEN);
    put_picture("data/c.png", 16, 16, TW_BLUE);
}

static void put_sound(const char *path, float level) {
    uint8_t file[TW_WAV_HEADER_SIZE + 100 * sizeof(float)];
    tw_wav_header(&(tw_pcm){.frames = 100, .channels = 1, .rate = 48000}, file);
    for (size_t i = 0; i < 100; i++) {
        memcpy(file + TW_WAV_HEADER_SIZE + i * sizeof level, &level, sizeof level);
    }
    put_file(path, file, sizeof file);
}

TEST(every_spelling_of_a_path_shares_one_copy) {
    put_picture("data/é/a.png", 16, 16, TW_RED);
    open_game((tw_game){0});
    assert_int_equal(show("é/a.png")->bitmap.pixels[0].r, TW_RED.r);
    assert_ptr_equal(show("e\u0301\\x/../a.png"), show("é/a.png"));
    assert_int_equal(tw_store_bytes(store), PICTURE_BYTES);
    tw_sim_destroy(sim);
}

TEST(a_table_cuts_a_picture_into_frames_row_by_row) {
    put_picture("data/a.png", 35, 20, TW_RED);
    put_picture("data/b.png", 4, 4, TW_RED);
    static const tw_asset rows[] = {{"a.png", 10, 10}, {"b.png", 8}};
    static const tw_scene scenes[] = {{"first"}, {"later", .assets = TW_TABLE(rows)}};
    open_game((tw_game){.scenes = TW_TABLE(scenes)});
    assert_int_equal(show("a.png")->frame_count, 6);
    assert_memory_equal(&show("a.png")->frames[4], (&(tw_area){10, 10, 10, 10}), sizeof(tw_area));
    show("b.png");
    assert_warned(1, "b.png: frames of 8x4 don't fit in its 4x4 pixels");
    tw_sim_destroy(sim);
}

TEST(a_missing_picture_is_a_placeholder_and_a_missing_sound_is_silent_with_one_message_each) {
    put_text("data/broken.png", "\x89PNG\r\n\x1a\n");
    static const tw_asset rows[] = {{"gone.png", 12, 20}, {"gone.wav"}, {"gone.aseprite"}};
    open_game((tw_game){.assets = TW_TABLE(rows), .asset_budget = 1});
    for (int frame = 0; frame < 3; frame++) {
        assert_int_equal(show("gone.png")->bitmap.width, 12);
        assert_int_equal(show("gone.png")->bitmap.height, 20);
        assert_memory_equal(show("broken.png")->bitmap.pixels, "\xff\x00\xff\xff", 4);
        assert_null(tw_store_take_sound(store, "gone.wav"));
        assert_non_null(show("gone.aseprite"));
        assert_int_equal(tw_frame_at(sim, "gone.aseprite", "walk", 1), 0);
        pass_frames();
    }
    assert_warned(4, "gone.wav: not found in data; it will be silent");
    tw_sim_destroy(sim);
}

TEST(an_unseen_store_loads_a_picture_only_when_it_is_used_but_still_tells_of_a_missing_one) {
    put_pictures();
    static const tw_asset rows[] = {{"a.png"}, {"gone.png"}};
    tw_store *unseen = tw_store_create_unseen(&(tw_game){.assets = TW_TABLE(rows)}, "data", NULL);
    assert_warned(1, "gone.png: not found in data");
    assert_int_equal(tw_store_bytes(unseen), 0);
    const tw_sheet_source sheets = tw_store_sheets(unseen);
    assert_non_null(sheets.get(sheets.user, sheets.find(sheets.user, "a.png")));
    assert_int_equal(tw_store_bytes(unseen), PICTURE_BYTES);
    tw_store_destroy(unseen);
}

TEST(the_least_recently_used_is_evicted_first) {
    put_pictures();
    open_game((tw_game){.asset_budget = 2 * PICTURE_BYTES});
    uint32_t first_revision = show("b.png")->revision;
    show("a.png");
    show("b.png");
    pass_frames();
    show("a.png");
    pass_frames();
    assert_true(resident("a.png") && resident("b.png"));
    show("c.png");
    pass_frames();
    assert_true(resident("a.png") && !resident("b.png") && resident("c.png"));
    assert_int_equal(tw_store_bytes(store), 2 * PICTURE_BYTES);
    assert_int_equal(show("b.png")->bitmap.pixels[255].g, TW_GREEN.g);
    assert_int_not_equal(show("b.png")->revision, first_revision);
    tw_sim_destroy(sim);
}

TEST(eviction_spares_what_is_held_playing_or_on_screen) {
    put_pictures();
    put_sound("data/s.wav", 0.25f);
    static const tw_asset whole_game[] = {{"a.png"}};
    static const tw_asset scene[] = {{"a.png"}, {"b.png"}};
    open_game((tw_game){.assets = TW_TABLE(whole_game), .asset_budget = 1});
    tw_store_hold(store, (tw_asset_table)TW_TABLE(scene));
    const tw_sound_data *sound = tw_store_take_sound(store, "s.wav");
    pass_frames();
    show("c.png");
    tw_store_end_frame(store);
    assert_true(resident("a.png") && resident("b.png") && resident("c.png"));
    assert_near(sound->pcm.samples[99], 0.25, 0);

    tw_store_drop(store, (tw_asset_table)TW_TABLE(scene));
    tw_sound_data_release(sound);
    tw_store_end_frame(store);
    assert_true(resident("a.png"));
    assert_int_equal(tw_store_bytes(store), PICTURE_BYTES);
    tw_sim_destroy(sim);
}

static int unloaded;

static void *load_length(tw_bytes file, size_t *size, tw_error *error) {
    if (file.bytes[0] == '!') {
        tw_fail(error, "line 1: no shouting");
        return NULL;
    }
    size_t *length = tw_alloc(*size = sizeof *length);
    *length = strlen((const char *)file.bytes);
    return length;
}

static void unload_length(void *data, size_t size) {
    unloaded++;
    tw_free(data, size);
}

static const tw_loader loaders[] = {{".length", load_length, unload_length}};

TEST(a_game_loads_its_own_types) {
    put_text("data/a.LENGTH", "four");
    put_text("data/b.length", "!");
    put_text("data/c.txt", "text");
    unloaded = 0;
    open_game((tw_game){.loaders = TW_TABLE(loaders), .asset_budget = 1});
    assert_int_equal(*(const size_t *)tw_asset_data(sim, "a.LENGTH"), 4);
    assert_string_equal(tw_asset_bytes(sim, "a.LENGTH").bytes, "four");
    pass_frames();
    assert_int_equal(unloaded, 1);
    assert_null(tw_asset_data(sim, "b.length"));
    assert_null(tw_asset_data(sim, "b.length"));
    assert_warned(1, "b.length: line 1: no shouting");
    assert_null(tw_asset_data(sim, "c.txt"));
    assert_warned(1, "c.txt: no row of the game's loaders");
    tw_sim_destroy(sim);
}

TEST(a_picture_is_made_changed_and_deleted) {
    put_pictures();
    open_game((tw_game){.asset_budget = 1});
    tw_color pixels[2] = {{1, 2, 3, 4}, {5, 6, 7, 8}};
    tw_set_picture(sim, "a.png", &(tw_bitmap){pixels, 2, 1});
    pass_frames();
    const tw_sheet_data *sheet = show("a.png");
    uint32_t revision = sheet->revision;
    assert_memory_equal(sheet->bitmap.pixels, pixels, sizeof pixels);

    pixels[1].r = 99;
    uint64_t allocations = tw_memory_used().allocations;
    tw_set_picture(sim, "a.png", &(tw_bitmap){pixels, 2, 1});
    assert_int_equal(tw_memory_used().allocations, allocations);
    assert_true(sheet->bitmap.pixels[1].r == 99 && sheet->revision != revision && sheet->revision != 0);

    tw_set_picture(sim, "a.png", &(tw_bitmap){pixels, 1, 2});
    assert_int_equal(sheet->bitmap.height, 1);
    assert_int_equal(show("a.png")->bitmap.height, 2);
    tw_set_picture(sim, "a.png", NULL);
    assert_int_equal(tw_store_bytes(store), 0);
    assert_int_equal(show("a.png")->bitmap.width, 16);
    assert_warned(0, "");
    tw_sim_destroy(sim);
}

TEST(a_table_cuts_a_made_picture_and_looks_for_no_file) {
    static const tw_asset rows[] = {{"made", .frame_width = 1, .made = true}};
    open_game((tw_game){.assets = TW_TABLE(rows)});
    tw_store_preload(store, (tw_asset_table)TW_TABLE(rows), false);
    tw_store_finish_preload(store);
    tw_set_picture(sim, "made", &(tw_bitmap){(tw_color[3]){{0}}, 3, 1});
    assert_int_equal(show("made")->frame_count, 3);
    assert_warned(0, "");
    tw_sim_destroy(sim);
}

TEST(a_sound_is_made_changed_and_deleted_under_a_playing_voice) {
    open_game((tw_game){.asset_budget = 1});
    float samples[2400] = {0.5f};
    tw_set_sound(sim, "made", &(tw_samples){samples, 2400});
    pass_frames();
    const tw_sound_data *playing = tw_store_take_sound(store, "made");
    tw_set_sound(sim, "made", &(tw_samples){samples, 1200, .channels = 2, .rate = 24000});
    const tw_sound_data *changed = tw_store_take_sound(store, "made");
    tw_set_sound(sim, "made", NULL);
    pass_frames();
    assert_true(playing->pcm.samples[0] == 0.5f && playing->pcm.channels == 1);
    assert_true(changed->pcm.frames == 2400 && changed->pcm.channels == 2);
    assert_null(tw_store_take_sound(store, "made"));
    assert_warned(1, "made: not found");
    tw_sound_data_release(playing);
    tw_sound_data_release(changed);
    tw_set_sound(sim, "bad", &(tw_samples){samples, -1});
    assert_warned(1, "bad: a sound needs samples");
    tw_sim_destroy(sim);
}

static const tw_asset level[] = {{"a.png"}, {"b.png"}, {"gone.png"}, {"c.png"}, {"a.length"}, {"a.png"}};

TEST(background_loading_moves_steadily_to_its_end_with_or_without_threads) {
    put_pictures();
    put_text("data/a.length", "four");
    for (int threaded = 0; threaded < 2; threaded++) {
        open_game((tw_game){.loaders = TW_TABLE(loaders), .asset_budget = 1});
        tw_store_preload(store, (tw_asset_table)TW_TABLE(level), threaded);
        assert_near(tw_store_preload_progress(store), 0, 0);
        assert_int_equal(show("c.png")->bitmap.width, 16);
        for (float before = 0; before < 1;) {
            tw_os_sleep_until(tw_os_now() + 1000000);
            tw_store_end_frame(store);
            assert_true(tw_store_preload_progress(store) >= before);
            before = tw_store_preload_progress(store);
        }
        pass_frames();
        assert_int_equal(tw_store_bytes(store), 3 * PICTURE_BYTES + sizeof(size_t));
        assert_warned(1, "gone.png: not found");
        tw_store_preload(store, (tw_asset_table){0}, threaded);
        pass_frames();
        assert_int_equal(tw_store_bytes(store), 0);
        /* Leaving in the middle of a load must neither hang nor leak. */
        tw_store_preload(store, (tw_asset_table)TW_TABLE(level), threaded);
        tw_sim_destroy(sim);
    }
}

static void *load_slowly(tw_bytes file, size_t *size, tw_error *error) {
    tw_os_sleep_until(tw_os_now() + 20000000);
    return load_length(file, size, error);
}

TEST(without_threads_slow_files_are_spread_over_frames) {
    put_text("data/a.slow", "1");
    put_text("data/b.slow", "2");
    static const tw_loader slow[] = {{".slow", load_slowly}};
    static const tw_asset rows[] = {{"a.slow"}, {"b.slow"}};
    open_game((tw_game){.loaders = TW_TABLE(slow)});
    tw_store_preload(store, (tw_asset_table)TW_TABLE(rows), false);
    tw_store_end_frame(store);
    assert_near(tw_store_preload_progress(store), 0.5, 0);
    tw_store_end_frame(store);
    assert_near(tw_store_preload_progress(store), 1, 0);
    tw_sim_destroy(sim);
}

TEST(a_steady_frame_allocates_nothing) {
    put_pictures();
    put_sound("data/s.wav", 0);
    put_text("data/é.length", "four");
    open_game((tw_game){.loaders = TW_TABLE(loaders), .asset_budget = 1});
    uint64_t allocations = 0;
    for (int frame = 0; frame < 5; frame++) {
        allocations = frame == 1 ? tw_memory_used().allocations : allocations;
        show("./a.png");
        show("gone.png");
        tw_sound_data_release(tw_store_take_sound(store, "s.wav"));
        assert_non_null(tw_asset_data(sim, "é.length"));
        assert_non_null(tw_asset_list(sim, "", frame));
        assert_false(tw_asset_exists(sim, "gone.txt", NULL));
        tw_store_end_frame(store);
    }
    assert_int_equal(tw_memory_used().allocations, allocations);
    tw_sim_destroy(sim);
}

TEST(thousands_of_pictures_keep_their_indices) {
    open_game((tw_game){0});
    for (int round = 0; round < 2; round++) {
        for (uint32_t i = 0; i < 3000; i++) {
            char path[32];
            snprintf(path, sizeof path, "%u.png", (unsigned)i);
            assert_int_equal(index_of(path), TW_FIRST_ASSET_SHEET + i);
        }
    }
    tw_sim_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_spelling_of_a_path_shares_one_copy),
        SCRATCH_TEST(a_table_cuts_a_picture_into_frames_row_by_row),
        SCRATCH_TEST(a_missing_picture_is_a_placeholder_and_a_missing_sound_is_silent_with_one_message_each),
        SCRATCH_TEST(an_unseen_store_loads_a_picture_only_when_it_is_used_but_still_tells_of_a_missing_one),
        SCRATCH_TEST(the_least_recently_used_is_evicted_first),
        SCRATCH_TEST(eviction_spares_what_is_held_playing_or_on_screen),
        SCRATCH_TEST(a_game_loads_its_own_types),
        SCRATCH_TEST(a_picture_is_made_changed_and_deleted),
        SCRATCH_TEST(a_table_cuts_a_made_picture_and_looks_for_no_file),
        SCRATCH_TEST(a_sound_is_made_changed_and_deleted_under_a_playing_voice),
        SCRATCH_TEST(background_loading_moves_steadily_to_its_end_with_or_without_threads),
        SCRATCH_TEST(without_threads_slow_files_are_spread_over_frames),
        SCRATCH_TEST(a_steady_frame_allocates_nothing),
        SCRATCH_TEST(thousands_of_pictures_keep_their_indices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
