#include "scratch.h"

#include <string.h>

#include "assets/cache.h"
#include "assets/reload.h"
#include "platform/os.h"

static tw_sim *sim;
static tw_store *store;
static tw_buffer faults;

static void open_game(tw_game game) {
    sim = tw_sim_create_with_assets(&game, 1, "data", NULL);
    assert_non_null(sim);
    store = tw_store_of(sim);
}

static void close_game(void) {
    tw_buffer_free(&faults);
    tw_sim_destroy(sim);
}

static const tw_sheet_data *show(const char *path) {
    return tw_store_sheets(store).get(store, tw_store_sheets(store).find(store, path));
}

static tw_reloaded save(const char *path) {
    tw_buffer_clear(&faults);
    tw_store_outdate(store, path);
    return tw_store_reload(store, &faults);
}

static bool redescribe(tw_game game) {
    bool outdated = false;
    assert_true(tw_store_redescribe(store, &game, &outdated, NULL));
    tw_store_reload(store, &faults);
    return outdated;
}

TEST(a_half_written_picture_keeps_the_old_one_and_is_a_fault_until_it_is_whole) {
    put_picture("data/a.png", 16, 16, TW_RED);
    open_game((tw_game){0});
    uint32_t revision = show("a.png")->revision;
    put_text("data/a.png", "\x89PNG\r\n\x1a\n");
    assert_int_equal(save("a.png").count, 0);
    save("another.png");
    assert_contains((const char *)faults.bytes, "a.png: ");
    assert_int_equal(show("a.png")->revision, revision);

    put_picture("data/a.png", 3, 3, TW_BLUE);
    tw_reloaded reloaded = save("a.png");
    assert_true(reloaded.count == 1 && !reloaded.data && !reloaded.sounds && faults.size == 0);
    assert_true(show("a.png")->bitmap.width == 3 && show("a.png")->revision != revision);
    close_game();
}

TEST(a_new_file_replaces_its_placeholder_and_a_removed_one_stays) {
    open_game((tw_game){0});
    show("é.png");
    assert_warned(1, "not found");
    put_picture("data/é.png", 5, 5, TW_BLUE);
    save("e\u0301.png");
    assert_int_equal(show("é.png")->bitmap.width, 5);

    assert_true(tw_os_remove("data/é.png", NULL));
    save("é.png");
    assert_warned(1, "it is gone");
    assert_true(show("é.png")->bitmap.width == 5 && faults.size == 0);
    close_game();
}

TEST(only_what_update_has_read_and_is_different_counts_as_data) {
    put_text("data/rules.txt", "one");
    put_text("data/levels/1.txt", "");
    open_game((tw_game){0});
    tw_asset_bytes(sim, "rules.txt");
    tw_asset_list(sim, "levels", 0);
    assert_false(save("rules.txt").data);
    put_text("data/unread.txt", "");
    assert_false(save("unread.txt").data);

    put_text("data/rules.txt", "two");
    assert_true(save("rules.txt").data);
    assert_string_equal(tw_asset_bytes(sim, "rules.txt").bytes, "two");
    put_text("data/levels/2.txt", "");
    assert_true(save("levels/2.txt").data);
    assert_string_equal(tw_asset_list(sim, "levels", 1), "levels/2.txt");
    close_game();
}

TEST(a_font_reloads_and_a_broken_one_keeps_the_old) {
    tw_buffer font = read_fixture("boxes.ttf");
    put_file("data/a.ttf", font.bytes, font.size);
    open_game((tw_game){0});
    const tw_content *first = tw_cache_read(store, &tw_font_kind, "a.ttf");
    put_file("data/a.ttf", font.bytes, 40);
    save("a.ttf");
    assert_contains((const char *)faults.bytes, "a.ttf: ");
    assert_ptr_equal(tw_cache_read(store, &tw_font_kind, "a.ttf"), first);

    put_file("data/a.ttf", font.bytes, font.size + 1);
    assert_true(save("a.ttf").data);
    assert_ptr_not_equal(tw_cache_read(store, &tw_font_kind, "a.ttf"), first);
    tw_buffer_free(&font);
    close_game();
}

static void put_silence(const char *path, size_t frames) {
    uint8_t file[TW_WAV_HEADER_SIZE + 64 * sizeof(float)] = {0};
    tw_wav_header(&(tw_pcm){.frames = frames, .channels = 1, .rate = 48000}, file);
    put_file(path, file, TW_WAV_HEADER_SIZE + frames * sizeof(float));
}

TEST(a_sound_reloads_under_a_voice_that_plays_the_old_one) {
    put_silence("data/a.wav", 64);
    open_game((tw_game){0});
    const tw_sound_data *playing = tw_store_take_sound(store, "a.wav");
    put_silence("data/a.wav", 32);
    assert_true(save("a.wav").sounds);
    tw_store_end_frame(store);
    const tw_sound_data *next = tw_store_take_sound(store, "a.wav");
    assert_true(playing->pcm.frames == 64 && playing->pcm.samples[63] == 0 && next->pcm.frames == 32);
    tw_sound_data_release(playing);
    tw_sound_data_release(next);
    close_game();
}

TEST(new_code_can_cut_a_picture_another_way) {
    static const tw_asset before[] = {{"a.png", 8, 8}};
    static const tw_asset after[] = {{"a.png", 4, 8}};
    put_picture("data/a.png", 16, 16, TW_RED);
    open_game((tw_game){.assets = TW_TABLE(before)});
    assert_false(redescribe((tw_game){.assets = TW_TABLE(before)}));
    assert_int_equal(show("a.png")->frame_count, 4);
    assert_true(redescribe((tw_game){.assets = TW_TABLE(after)}));
    assert_int_equal(show("a.png")->frame_count, 8);
    assert_true(redescribe((tw_game){0}));
    assert_int_equal(show("a.png")->frame_count, 1);
    close_game();
}

static void *load_letter(char letter, size_t *size) {
    return memset(tw_alloc(*size = 1), letter, 1);
}

static void *load_first(tw_bytes file, size_t *size, tw_error *error) {
    (void)error;
    return load_letter((char)file.bytes[0], size);
}

static void *load_last(tw_bytes file, size_t *size, tw_error *error) {
    (void)error;
    return load_letter((char)file.bytes[file.size - 1], size);
}

TEST(new_code_never_sees_what_the_old_loader_made) {
    static const tw_loader first[] = {{".word", load_first}};
    static const tw_loader last[] = {{".word", load_last}};
    static const tw_loader wrong[] = {{".word"}};
    static const tw_asset rows[] = {{"a.word"}};
    put_text("data/a.word", "abc");
    open_game((tw_game){.assets = TW_TABLE(rows)});
    redescribe((tw_game){.loaders = TW_TABLE(first)});
    assert_int_equal(*(const char *)tw_asset_data(sim, "a.word"), 'a');
    redescribe((tw_game){.loaders = TW_TABLE(last)});
    assert_int_equal(*(const char *)tw_asset_data(sim, "a.word"), 'c');

    bool outdated;
    assert_false(tw_store_redescribe(store, &(tw_game){.loaders = TW_TABLE(wrong)}, &outdated, NULL));
    put_text("data/a.word", "xyz");
    assert_true(save("a.word").data);
    assert_int_equal(*(const char *)tw_asset_data(sim, "a.word"), 'z');
    /* It was held as plain bytes. */
    assert_int_equal(tw_cache_entry(store, &tw_custom_kind, "a.word")->holds, 1);
    close_game();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_half_written_picture_keeps_the_old_one_and_is_a_fault_until_it_is_whole),
        SCRATCH_TEST(a_new_file_replaces_its_placeholder_and_a_removed_one_stays),
        SCRATCH_TEST(only_what_update_has_read_and_is_different_counts_as_data),
        SCRATCH_TEST(a_font_reloads_and_a_broken_one_keeps_the_old),
        SCRATCH_TEST(a_sound_reloads_under_a_voice_that_plays_the_old_one),
        SCRATCH_TEST(new_code_can_cut_a_picture_another_way),
        SCRATCH_TEST(new_code_never_sees_what_the_old_loader_made),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
