#include "scratch.h"

#include <string.h>

#include "assets/mounts.h"
#include "platform/os.h"

static tw_mounts mount(const char *first, const char *second) {
    tw_mounts mounts = {0};
    tw_error error = {""};
    if (!tw_mounts_add(&mounts, first, &error) ||
        (second != NULL && !tw_mounts_add(&mounts, second, &error))) {
        fail_msg("%s", error.message);
    }
    return mounts;
}

/* The file's text, or else the error. */
static const char *text_of(const tw_mounts *mounts, const char *path) {
    static tw_error result;
    tw_buffer contents = {0};
    if (tw_mounts_read(mounts, path, &contents, &result)) {
        tw_fail(&result, "%s", (const char *)contents.bytes);
        tw_buffer_free(&contents);
    }
    assert_null(contents.bytes);
    return result.message;
}

static const char *listing(const tw_sim *sim, const char *folder) {
    static tw_error all;
    all.message[0] = '\0';
    for (int i = 0; tw_asset_list(sim, folder, i) != NULL; i++) {
        tw_fail(&all, "%s%s%s", all.message, i > 0 ? " " : "", tw_asset_list(sim, folder, i));
    }
    return all.message;
}

TEST(later_mounts_override_earlier_ones) {
    put_text("data/a.txt", "from the folder");
    put_text("data/deep/own.txt", "only here");
    tw_mounts mounts = mount("data", FIXTURES "/patch.zip");
    assert_string_equal(text_of(&mounts, "a.txt"), "from the archive");
    assert_string_equal(text_of(&mounts, "deep/own.txt"), "only here");
    assert_true(tw_mounts_add(&mounts, "data", NULL));
    assert_string_equal(text_of(&mounts, "a.txt"), "from the folder");
    assert_string_equal(text_of(&mounts, "empty.txt"), "");
    tw_mounts_free(&mounts);
}

TEST(listing_merges_the_mounts_in_order_of_name_without_litter) {
    put_text("data/deep/z.txt", "12345");
    put_text("data/deep/A.txt", "");
    put_text("data/deep/.DS_Store", "");
    put_text("data/deep/Thumbs.db", "");
    put_text("data/deeq/other.txt", "");
    static const tw_mount rows[] = {{FIXTURES "/patch.zip"}, {"absent.zip"}};
    tw_sim *sim = tw_sim_create_with_assets(&(tw_game){.mounts = TW_TABLE(rows)}, 1, "data", NULL);
    assert_string_equal(listing(sim, "deep"), "deep/A.txt deep/er deep/z.txt");
    assert_string_equal(listing(sim, "./deep/er/"), "deep/er/b.txt");
    assert_string_equal(listing(sim, ""), "a.txt café.txt deep deeq empty.txt hollow naïve.txt win П.txt");
    assert_string_equal(listing(sim, "hollow"), "");
    assert_string_equal(listing(sim, ".."), "");

    tw_asset_info info;
    assert_true(tw_asset_exists(sim, "deep/z.txt", &info) && info.size == 5 && !info.folder);
    assert_true(tw_asset_exists(sim, "deep/er/b.txt", &info) && info.size == 1000);
    assert_true(tw_asset_exists(sim, "deep/er", &info) && info.folder);
    assert_false(tw_asset_exists(sim, "deep/Z.txt", NULL));
    assert_string_equal(tw_asset_path(sim, tw_id_of("café.txt")), "café.txt");
    assert_string_equal(tw_asset_path(sim, tw_id_of("deep/z.txt")), "deep/z.txt");
    assert_null(tw_asset_path(sim, tw_id_of("deep/y.txt")));
    assert_warned(0, "");
    tw_sim_destroy(sim);
}

TEST(each_mod_in_a_folder_is_mounted_by_name_and_a_broken_one_is_left_out) {
    put_text("data/game/a.txt", "game");
    put_text("data/mods/1 first/a.txt", "first");
    put_text("data/mods/1 first/b.txt", "first");
    put_text("data/mods/3 broken.zip", "this is no archive");
    put_text("data/mods/readme.txt", "nor is this");
    tw_buffer zip = read_fixture("patch.zip");
    put_file("data/mods/2 second.ZIP", zip.bytes, zip.size);
    tw_buffer_free(&zip);
    static const tw_mount rows[] = {{WORK_DIR "/data/mods", .each = true}};
    tw_mounts mounts = {0};
    assert_true(tw_mounts_add_game(&mounts, &(tw_game){.mounts = TW_TABLE(rows)}, "data/game", false, NULL));
    assert_string_equal(text_of(&mounts, "a.txt"), "from the archive");
    assert_string_equal(text_of(&mounts, "b.txt"), "first");
    assert_warned(1, "3 broken.zip: it is not a zip archive");
    tw_mounts_free(&mounts);
}

TEST(assets_are_found_beside_the_program_and_loose_files_override_their_archive) {
    char home[TW_MAX_PATH];
    char zip_path[TW_MAX_PATH + 64];
    char loose_path[TW_MAX_PATH + 64];
    assert_true(tw_os_program_folder(home, NULL));
    snprintf(zip_path, sizeof zip_path, "%s/mounts test.assets.zip", home);
    snprintf(loose_path, sizeof loose_path, "%s/mounts test.assets/a.txt", home);
    tw_buffer zip = read_fixture("patch.zip");
    put_file(zip_path, zip.bytes, zip.size);
    tw_buffer_free(&zip);
    put_text(loose_path, "loose");
    tw_mounts mounts = {0};
    assert_true(tw_mounts_add_game(&mounts, &(tw_game){.name = "mounts test"}, NULL, false, NULL));
    assert_string_equal(text_of(&mounts, "a.txt"), "loose");
    assert_string_equal(text_of(&mounts, "win/c.txt"), "backslash");
    tw_mounts_free(&mounts);
}

TEST(composed_and_decomposed_names_are_the_same_file) {
    /* From Python's unicodedata.normalize. */
    static const char *const spellings[][2] = {
        {"\u00e9", "e\u0301"},       {"\u1ec7", "e\u0323\u0302"},
        {"\u30ac", "\u30ab\u3099"},  {"\ud55c\uac00", "\u1112\u1161\u11ab\u1100\u1161"},
        {"\u0439", "\u0438\u0306"},  {"\u1f82", "\u03b1\u0313\u0300\u0345"},
        {"\U00020bb7", "\U00020bb7"}};
    for (int i = 0; i < TW_COUNT(spellings); i++) {
        for (int saved = 0; saved < 2; saved++) {
            char folder[32];
            char path[64];
            snprintf(folder, sizeof folder, "data/%d %d", i, saved);
            snprintf(path, sizeof path, "%s/%s", folder, spellings[i][saved]);
            put_text(path, "found");
            tw_mounts mounts = mount(folder, NULL);
            assert_string_equal(text_of(&mounts, spellings[i][0]), "found");
            assert_string_equal(text_of(&mounts, spellings[i][1]), "found");
            assert_non_null(tw_mounts_find_id(&mounts, tw_id_of(spellings[i][0])));
            tw_mounts_free(&mounts);
        }
    }
}

/* Ids are hashes of these, and saves hold ids. Full NFD would change all but the first. */
TEST(a_clean_name_is_spelt_as_in_every_release) {
    static const char *const names[][2] = {{"\u2126", "\u03a9"},
                                           {"\u0958", "\u0958"},
                                           {"\uf900", "\uf900"},
                                           {"\U0001109a", "\U0001109a"},
                                           {"\u00ea\u0323", "e\u0302\u0323"}};
    for (int i = 0; i < TW_COUNT(names); i++) {
        char clean[TW_MAX_NAME];
        assert_true(tw_name_clean(names[i][0], clean, NULL));
        assert_string_equal(clean, names[i][1]);
    }
}

TEST(an_archives_names_are_utf8_or_in_the_unicode_path_field) {
    tw_mounts mounts = mount(FIXTURES "/patch.zip", FIXTURES "/wrapped.zip");
    assert_string_equal(text_of(&mounts, "café.txt"), "decomposed");
    assert_string_equal(text_of(&mounts, "naïve.txt"), "no flag");
    assert_string_equal(text_of(&mounts, "П.txt"), "extra field");
    assert_string_equal(text_of(&mounts, "in/a.txt"), "wrapped");
    tw_mounts_free(&mounts);
}

TEST(an_entry_whose_name_is_in_a_code_page_is_left_out_with_a_warning) {
    tw_mounts mounts = {0};
    assert_true(tw_mounts_add(&mounts, FIXTURES "/code_page.zip", NULL));
    assert_int_equal(mounts.files.size, 0);
    assert_warned(1, "code_page.zip: \"na\xEF\xBF\xBDve.txt\" is left out, since its name is not UTF-8");
    tw_mounts_free(&mounts);
}

TEST(archives_that_are_empty_or_use_zip64_for_small_files_are_read) {
    tw_mounts mounts = mount(FIXTURES "/zip64.zip", FIXTURES "/empty.zip");
    tw_buffer expected = read_fixture("boxes.ttf");
    tw_buffer contents = {0};
    assert_true(tw_mounts_read(&mounts, "boxes.ttf", &contents, NULL));
    assert_int_equal(contents.size, expected.size);
    assert_memory_equal(contents.bytes, expected.bytes, expected.size);
    tw_buffer_free(&contents);
    tw_buffer_free(&expected);
    tw_mounts_free(&mounts);
}

TEST(a_slip_in_a_name_is_an_error_that_suggests_the_file) {
    put_text("data/Art/Ship.png", "");
    put_text("data/Éclair Ёж.txt", "");
    tw_mounts mounts = mount("data", FIXTURES "/patch.zip");
    assert_string_equal(text_of(&mounts, "Art/ship.png"),
                        "Art/ship.png: not found (did you mean \"Art/Ship.png\"?)");
    assert_contains(text_of(&mounts, "art/Ship.png"), "did you mean \"Art/Ship.png\"");
    assert_contains(text_of(&mounts, "Ship.png"), "did you mean \"Art/Ship.png\"");
    assert_contains(text_of(&mounts, "Art/Ship.bmp"), "did you mean \"Art/Ship.png\"");
    assert_contains(text_of(&mounts, "éclair ёЖ.txt"), "did you mean \"Éclair Ёж.txt\"");
    assert_contains(text_of(&mounts, "A.TXT"), "did you mean \"a.txt\"");
    assert_string_equal(text_of(&mounts, "nothing.txt"),
                        "nothing.txt: not found in data or the mounts over it");
    assert_string_equal(text_of(&mounts, "Art"), "Art: it is a folder, not a file");
    tw_mounts_free(&mounts);
}

TEST(dots_work_inside_a_mount_and_no_path_leads_out) {
    put_text("data/secret.txt", "secret");
    put_text("data/game/a/b.txt", "inside");
    tw_mounts mounts = mount("data/game", NULL);
    assert_string_equal(text_of(&mounts, "a/../a/./b.txt"), "inside");
    assert_string_equal(text_of(&mounts, "x\\y\\..\\..\\a//b.txt"), "inside");
    assert_contains(text_of(&mounts, "../secret.txt"), "leads out of its folder");
    assert_contains(text_of(&mounts, "a/..\\../game/a/b.txt"), "leads out of its folder");
    assert_contains(text_of(&mounts, WORK_DIR "/data/secret.txt"), "absolute");
    assert_contains(text_of(&mounts, "C:secret.txt"), "absolute");
    char long_path[2000] = "";
    memset(long_path, 'a', sizeof long_path - 1);
    assert_contains(text_of(&mounts, long_path), "longer than the limit");

    tw_error error;
    assert_false(tw_mounts_add(&mounts, FIXTURES "/escaping.zip", &error));
    assert_contains(error.message, "escaping.zip: x/../../secret.txt: the path leads out");
    assert_contains(text_of(&mounts, "a.txt"), "not found");
    tw_mounts_free(&mounts);
}

static void expect_left_out(const char *root, const char *part, int count, const char *cause) {
    char path[TW_MAX_PATH];
    int length = snprintf(path, sizeof path, "%s", root);
    for (int i = 0; i < count; i++) {
        length += snprintf(path + length, sizeof path - (size_t)length, "/%s", part);
    }
    put_text(path, "far");
    tw_mounts mounts = mount(root, NULL);
    assert_warned(cause != NULL, cause != NULL ? cause : "");
    assert_true((tw_mounts_find(&mounts, path + strlen(root) + 1) == NULL) == (cause != NULL));
    tw_mounts_free(&mounts);
}

TEST(a_file_past_a_limit_of_paths_is_left_out_with_a_warning) {
    expect_left_out("data/deepest", "d", 32, NULL);
    expect_left_out("data/deeper", "d", 33, "more than the limit of 32 parts");
#ifndef _WIN32
    expect_left_out("data/long", "a name of thirty bytes, nearly", 17, "longer than the limit of 495 bytes");
#endif
}

static uint8_t *find_bytes(tw_buffer *file, const char *bytes) {
    size_t at = 0;
    while (memcmp(file->bytes + at, bytes, strlen(bytes)) != 0) {
        at++;
    }
    return file->bytes + at;
}

static tw_mounts mount_bytes(tw_buffer *zip) {
    put_file("data/test.zip", zip->bytes, zip->size);
    tw_buffer_free(zip);
    return mount("data/test.zip", NULL);
}

TEST(a_damaged_entry_fails_its_checksum_and_spares_the_others) {
    tw_buffer zip = read_fixture("stored.zip");
    *find_bytes(&zip, "56789") ^= 1;
    tw_mounts mounts = mount_bytes(&zip);
    assert_string_equal(text_of(&mounts, "a.txt"),
                        "a.txt: it is damaged in data/test.zip: it fails its checksum");
    assert_string_equal(text_of(&mounts, "b.txt"), "intact");
    tw_mounts_free(&mounts);
}

TEST(entries_that_are_too_large_encrypted_or_packed_otherwise_are_refused_by_name) {
    /* Offsets in the first header of the central directory. */
    static const struct {
        int offset;
        uint8_t value;
        const char *cause;
    } changes[] = {
        {27, 0x7f, "larger than the limit"}, {27, 0x30, "size is impossible"}, {8, 1, "encrypted"}};
    for (int i = 0; i < TW_COUNT(changes); i++) {
        tw_buffer zip = read_fixture("patch.zip");
        find_bytes(&zip, "PK\1\2")[changes[i].offset] = changes[i].value;
        tw_mounts mounts = mount_bytes(&zip);
        assert_contains(text_of(&mounts, "a.txt"), changes[i].cause);
        tw_mounts_free(&mounts);
    }
    assert_true(tw_memory_used().peak_bytes < 1 << 24);
    tw_mounts mounts = mount(FIXTURES "/bzip2.zip", NULL);
    assert_contains(text_of(&mounts, "a.txt"), "only Deflate and Store");
    tw_mounts_free(&mounts);
}

TEST(no_damage_to_an_archive_gives_wrong_contents) {
    tw_buffer zip = read_fixture("wrapped.zip");
    int refused = 0;
    for (size_t at = 0; at < 2 * zip.size; at++) {
        bool cut = at >= zip.size;
        size_t place = cut ? at - zip.size : at;
        zip.bytes[place] ^= 0x55;
        put_file("data/test.zip", zip.bytes, cut ? place : zip.size);
        zip.bytes[place] ^= 0x55;
        tw_mounts mounts = {0};
        tw_buffer contents = {0};
        if (tw_mounts_add(&mounts, "data/test.zip", NULL) &&
            tw_mounts_read(&mounts, "in/a.txt", &contents, NULL)) {
            assert_string_equal(contents.bytes, "wrapped");
        } else {
            refused++;
        }
        tw_buffer_free(&contents);
        tw_mounts_free(&mounts);
    }
    assert_in_range(refused, zip.size, 2 * zip.size - 20);
    tw_buffer_free(&zip);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(later_mounts_override_earlier_ones),
        SCRATCH_TEST(listing_merges_the_mounts_in_order_of_name_without_litter),
        SCRATCH_TEST(each_mod_in_a_folder_is_mounted_by_name_and_a_broken_one_is_left_out),
        SCRATCH_TEST(assets_are_found_beside_the_program_and_loose_files_override_their_archive),
        SCRATCH_TEST(composed_and_decomposed_names_are_the_same_file),
        cmocka_unit_test(a_clean_name_is_spelt_as_in_every_release),
        SCRATCH_TEST(an_archives_names_are_utf8_or_in_the_unicode_path_field),
        SCRATCH_TEST(an_entry_whose_name_is_in_a_code_page_is_left_out_with_a_warning),
        SCRATCH_TEST(archives_that_are_empty_or_use_zip64_for_small_files_are_read),
        SCRATCH_TEST(a_slip_in_a_name_is_an_error_that_suggests_the_file),
        SCRATCH_TEST(a_file_past_a_limit_of_paths_is_left_out_with_a_warning),
        SCRATCH_TEST(dots_work_inside_a_mount_and_no_path_leads_out),
        SCRATCH_TEST(a_damaged_entry_fails_its_checksum_and_spares_the_others),
        SCRATCH_TEST(entries_that_are_too_large_encrypted_or_packed_otherwise_are_refused_by_name),
        SCRATCH_TEST(no_damage_to_an_archive_gives_wrong_contents),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
