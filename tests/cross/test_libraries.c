/* The cross builds compile each library from our own list of its files and settings. These prove the lists.
 */
#include "support/support.h"

#include <string.h>

#include <expat.h>
#include <ft2build.h>
#include FT_MODULE_H
#include <minizip/unzip.h>
#include <minizip/zip.h>
#include <zstd.h>
#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

static const char ticks[] = "tick tick tick tick tick tick";

static void keep_first_attribute(void *user, const char *name, const char **attributes) {
    (void)name;
    snprintf(user, 16, "%s", attributes[1]);
}

TEST(expat_expands_entities_and_converts_to_utf8) {
    const char xml[] =
        "<?xml version='1.0' encoding='ISO-8859-1'?><!DOCTYPE a [<!ENTITY c 'caf'>]><a b='&c;\xE9'/>";
    char value[16] = "";
    XML_Parser parser = XML_ParserCreate(NULL);
    XML_SetUserData(parser, value);
    XML_SetStartElementHandler(parser, keep_first_attribute);
    assert_int_equal(XML_Parse(parser, xml, (int)strlen(xml), 1), XML_STATUS_OK);
    XML_ParserFree(parser);
    assert_string_equal(value, "caf\xC3\xA9");
}

TEST(freetype_has_both_outline_formats_and_both_rasterisers) {
    const char *modules[] = {"truetype", "cff", "smooth", "raster1", "autofitter"};
    FT_Library library;
    assert_int_equal(FT_Init_FreeType(&library), 0);
    for (int i = 0; i < TW_COUNT(modules); i++) {
        assert_non_null(FT_Get_Module(library, modules[i]));
    }
    FT_Done_FreeType(library);
}

TEST(minizip_reads_back_what_it_deflated) {
    zipFile out = zipOpen64("test.zip", APPEND_STATUS_CREATE);
    assert_int_equal(zipOpenNewFileInZip(out, "a", NULL, NULL, 0, NULL, 0, NULL, Z_DEFLATED, 9), ZIP_OK);
    assert_int_equal(zipWriteInFileInZip(out, ticks, sizeof ticks), ZIP_OK);
    assert_int_equal(zipClose(out, NULL), ZIP_OK);

    char text[64];
    unzFile in = unzOpen64("test.zip");
    assert_int_equal(unzOpenCurrentFile(in), UNZ_OK);
    assert_int_equal(unzReadCurrentFile(in, text, sizeof text), sizeof ticks);
    assert_int_equal(unzCloseCurrentFile(in), UNZ_OK);
    unzClose(in);
    assert_string_equal(text, ticks);
}

TEST(vorbis_decodes_as_many_frames_as_the_file_declares) {
    OggVorbis_File file;
    assert_int_equal(ov_fopen(TEST_SOURCE_DIR "/games/shooter/assets/music/title.ogg", &file), 0);
    ogg_int64_t last_second = ov_pcm_total(&file, -1) - ov_info(&file, -1)->rate;
    assert_int_equal(ov_pcm_seek(&file, last_second), 0);
    long frames = 0;
    float **samples;
    for (long read = 1; read > 0; frames += read) {
        read = ov_read_float(&file, &samples, 4096, NULL);
    }
    assert_int_equal(frames, ov_info(&file, -1)->rate);
    ov_clear(&file);
}

TEST(zstd_reads_a_frame_from_its_own_command_line) {
    const uint8_t frame[] = {0x28, 0xb5, 0x2f, 0xfd, 0x00, 0x58, 0x5d, 0x00, 0x00, 0x28,
                             0x74, 0x69, 0x63, 0x6b, 0x20, 0x01, 0x00, 0x00, 0x8b, 0x16};
    char text[64] = "";
    assert_int_equal(ZSTD_decompress(text, sizeof text, frame, sizeof frame), strlen(ticks));
    assert_string_equal(text, ticks);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(expat_expands_entities_and_converts_to_utf8),
        cmocka_unit_test(freetype_has_both_outline_formats_and_both_rasterisers),
        cmocka_unit_test(minizip_reads_back_what_it_deflated),
        cmocka_unit_test(vorbis_decodes_as_many_frames_as_the_file_declares),
        cmocka_unit_test(zstd_reads_a_frame_from_its_own_command_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
