#include "rig.h"

#include <stdio.h>
#include <string.h>

#include "draw/gfx.h"
#include "draw/map.h"
#include "formats/format.h"
#include "formats/tmx.h"
#include "platform/file.h"

#define PACKED(compression, text)                                                                          \
    MAP TILESET "<layer>\n<data encoding='base64' compression='" compression "'>" text "</data></layer></" \
                "map>"

static const char RICH[] = MAP_WITH("orientation='isometric' infinite='1'") TILESET
    "<tileset firstgid='9' source='good.tsx'/><properties><property name='a' type='list'><item type='float' "
    "value='1.5'/></property></properties><layer parallaxx='0.5'><data><chunk x='-3' y='5' width='2' "
    "height='1'>"
    "<tile gid='2'/><tile gid='10'/></chunk></data></layer><objectgroup><object template='good.tx' x='4' "
    "y='5'/>"
    "<object rotation='30'><polygon points='0,0 5,6 7,8'/></object></objectgroup></map>";

static bool read_other(void *user, const char *path, tw_buffer *contents, tw_error *error) {
    static const char *const files[][2] = {
        {"good.tsx", "<tileset><tile id='1'><image source='t.png'/></tile></tileset>"},
        {"good.tx", "<template><tileset firstgid='1' source='good.tsx'/><object gid='2'/></template>"},
        {"bad.tsx", "<tileset>\n\n<tile id='x'/></tileset>"},
        {"loop.tx", "<template><tileset firstgid='1' source='loop.tsx'/><object gid='9'/></template>"},
        {"loop.tsx",
         "<tileset><tile id='0'><objectgroup><object template='loop.tx'/></objectgroup></tile></tileset>"}};
    (void)user;
    for (int i = 0; i < TW_COUNT(files); i++) {
        if (strcmp(path, files[i][0]) == 0) {
            return tw_buffer_print(contents, "%s", files[i][1]);
        }
    }
    return tw_fail(error, "%s: not found", path);
}

static const tw_map_format *format(void) {
    return tw_format_require("tmx", "", NULL);
}

static tw_map_data *decode(const void *bytes, size_t size, tw_error *error) {
    return format()->decode("m.tmx", (tw_bytes){bytes, size}, (tw_map_files){NULL, read_other}, error);
}

TEST(an_error_names_the_file_the_line_and_the_cause) {
    static const char *const cases[][2] = {
        {"", "m.tmx:1: the file is empty"},
        {"{\"width\": 3}", "m.tmx:1: this is JSON"},
        {"<tileset/>", "m.tmx:1: this is not a Tiled map"},
        {MAP "<layer>\n", "m.tmx:3: expected </layer>"},
        {"<map width='3' height='2'/>", "m.tmx:1: <map> has no tilewidth"},
        {MAP_WITH("orientation='oblique'") "</map>", "m.tmx:1: orientation=\"oblique\" is not supported"},
        {MAP "<tileset firstgid='1' source='lost.tsx'/></map>", "m.tmx:2: tileset lost.tsx: not found"},
        {MAP "<tileset firstgid='1' source='bad.tsx'/></map>", "bad.tsx:3: id=\"x\" is not a number"},
        {MAP "<tileset firstgid='1' source='good.tx'/></map>", "good.tx:1: this is not a Tiled tileset"},
        {MAP TILESET LAYER("", "\n1,2,3,\n4,7,6") "</map>",
         "m.tmx:5: tile 7, in column 1 of row 1, is in no"},
        {MAP TILESET LAYER("", "1,2,\n-3,4,5,6") "</map>", "m.tmx:4: \"-3\" is not a tile's number"},
        {MAP TILESET LAYER("", "1,4294967296") "</map>", "m.tmx:3: \"4294967296\" is not"},
        {MAP TILESET LAYER("", "1,2,3,4,5") "</map>", "m.tmx:3: there are 5 tiles, but 3x2 needs 6"},
        {MAP TILESET LAYER("", "1,2,3,4,5,6,1") "</map>", "m.tmx:3: there are more tiles than the 3x2"},
        {PACKED("", "AAAA\nAA*A"), "m.tmx:5: the data is not base64"},
        {PACKED("lzma", "AAAA"), "m.tmx:4: compression=\"lzma\" is not supported"},
        {PACKED("zlib", "eJxjYGBgAAAABAAB"), "too few tiles"},
        {PACKED("zlib", "eJxjYGBgAAAABAAC"), "damaged"},
        {PACKED("zstd", "KLUv/QRY"),
         "m.tmx:4: the compressed data of 3x2 tiles can't be read: it is damaged"},
        {MAP "<objectgroup>\n<object gid='3'/></objectgroup></map>", "m.tmx:3: tile 3 is in no tileset"},
        {MAP "<objectgroup><object template='loop.tx'/></objectgroup></map>",
         "m.tmx:2: the tile of the template"},
        {MAP "<objectgroup><object><polygon points='0,0 1'/></object></objectgroup></map>",
         "m.tmx:2: its points"},
        {MAP "<group tintcolor='#12'/></map>", "m.tmx:2: tintcolor=\"#12\" is not a colour"},
        {MAP "<group offsetx='1e30'/></map>", "m.tmx:2: offsetx=\"1e30\" is beyond the limit"},
        {MAP "<properties><property type='int' value='1.5'/></properties></map>", "must be a whole number"}};
    for (int i = 0; i < TW_COUNT(cases); i++) {
        tw_error error = {""};
        assert_null(decode(cases[i][0], strlen(cases[i][0]), &error));
        assert_contains(error.message, cases[i][1]);
    }
}

/* This runs first, while the peak is still low. */
TEST(sizes_are_refused_before_memory_is_taken) {
    static const char *const cases[][2] = {
        {"<map width='65537' height='1' tilewidth='1' tileheight='1'/>", "from 1 to 65536"},
        {MAP "<layer width='60000' height='60000'><data/></layer></map>", "limit of 67108864 cells"},
        {MAP "<layer width='8000' height='8000'><data encoding='base64' "
             "compression='zlib'>AAAA</data></layer></map>",
         "too short"},
        {MAP "<layer><data><chunk x='-999999' width='1' height='1'/><chunk x='999999' y='9999' width='1' "
             "height='1'/></data></layer></map>",
         "spread over"},
        {MAP "<tileset firstgid='1'><tile id='999999999'/></tileset></map>", "from 0 to 1048575"}};
    for (int i = 0; i < TW_COUNT(cases); i++) {
        tw_error error = {""};
        assert_null(decode(cases[i][0], strlen(cases[i][0]), &error));
        assert_contains(error.message, cases[i][1]);
    }
    assert_in_range(tw_memory_used().peak_bytes, 0, 8 << 20);
}

TEST(a_map_reads_the_same_in_utf16_with_windows_line_ends) {
    const char *text = "<?xml version='1.0' encoding='UTF-8'?>\n" MAP TILESET LAYER(
        "caf\xe9", "\n1, 2, 3,\n4 ,5,6\n") "</map>";
    tw_buffer file = {0};
    tw_buffer_append(&file, "\xff\xfe", 2);
    for (; *text != '\0'; text++) {
        tw_buffer_append(&file, "\r", *text == '\n' ? 2 : 0);
        tw_buffer_append(&file, (char[]){*text, 0}, 2);
    }
    tw_map_data *data = decode(file.bytes, file.size, NULL);
    assert_int_equal(tw_tile_at(&data->map, tw_find_layer(&data->map, "caf\xc3\xa9"), 2, 1), 6);
    format()->destroy(data);
    tw_buffer_free(&file);
}

static uint32_t next_random(uint32_t *seed) {
    *seed = *seed * 1664525U + 1013904223U;
    return *seed >> 8;
}

/* Mostly swaps a digit for an awkward number, since that gets past the XML parser. */
static void mutate(const tw_buffer *file, uint32_t *seed, tw_buffer *out) {
    static const char *const words[] = {"0",      "-1",         "",   "16384", "65535", "1e9",
                                        "-99999", "4294967295", ".5", "7",     "<",     "\""};
    size_t at = next_random(seed) % file->size;
    if (next_random(seed) % 4 != 0) {
        at += strcspn((const char *)file->bytes + at, "0123456789");
    }
    tw_buffer_clear(out);
    tw_buffer_append(out, file->bytes, at);
    tw_buffer_print(out, "%s", words[next_random(seed) % TW_COUNT(words)]);
    tw_buffer_append(out, file->bytes + at + (at < file->size), file->size - at - (at < file->size));
}

static const tw_sheet_data *get_sheet(void *user, uint32_t index) {
    (void)index;
    return user;
}

static void draw_all(tw_map_data *data) {
    const tw_area frame = {0, 0, 9, 9};
    tw_sheet_data sheet = {.frames = &frame, .frame_count = 1, .revision = 1};
    tw_gfx *gfx = tw_gfx_create(&(tw_game){.width = 64, .height = 64},
                                (tw_sheet_source){&sheet, .get = get_sheet}, NULL);
    for (tw_map_picture *picture = data->pictures; picture != NULL; picture = picture->next) {
        picture->sheet = TW_FIRST_ASSET_SHEET;
    }
    tw_draw_still_map(gfx, &data->map, 1234);
    tw_gfx_destroy(gfx);
}

TEST(a_damaged_map_is_drawn_or_refused_with_its_line) {
    static const char *const names[] = {"groups",    "infinite",         "isometric", "left-up",
                                        "left-down", "blended_hexagons", NULL};
    uint32_t seed = 1;
    int refused = 0;
    for (int i = 0; i < TW_COUNT(names); i++) {
        char path[1024];
        tw_buffer files[3] = {{0}};
        snprintf(path, sizeof path, TEST_SOURCE_DIR "/tests/maps/fixtures/%s.tmx",
                 names[i] != NULL ? names[i] : "");
        assert_true(names[i] != NULL ? tw_file_read(path, 1 << 20, &files[0], NULL)
                                     : tw_buffer_print(&files[0], "%s", RICH));
        for (int round = 0; round < 300; round++) {
            tw_error error = {""};
            mutate(&files[0], &seed, &files[1]);
            mutate(&files[1], &seed, &files[2]);
            tw_map_data *data = decode(files[1 + round % 2].bytes, files[1 + round % 2].size, &error);
            if (data != NULL) {
                draw_all(data);
            } else {
                assert_memory_equal(error.message, "m.tmx:", 6);
                assert_in_range(error.message[6], '1', '9');
            }
            refused += data == NULL;
            format()->destroy(data);
        }
        for (int k = 0; k < TW_COUNT(files); k++) {
            tw_buffer_free(&files[k]);
        }
    }
    assert_in_range(refused, 300, 1800);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(sizes_are_refused_before_memory_is_taken),
        SCRATCH_TEST(an_error_names_the_file_the_line_and_the_cause),
        SCRATCH_TEST(a_map_reads_the_same_in_utf16_with_windows_line_ends),
        SCRATCH_TEST(a_damaged_map_is_drawn_or_refused_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
