#include "formats/format.h"

#include <tickwell/internal/description.h>

#include "formats/reader.h"

static const struct {
    size_t offset;
    const char *signature;
    tw_file_type type;
} signatures[] = {
    {1, "PNG", {TW_FILE_PICTURE, "png", "PNG"}},
    {12, "IHDR", {TW_FILE_PICTURE, "png", "PNG"}},
    {0, "\xff\xd8\xff", {TW_FILE_PICTURE, "jpeg", "JPEG"}},
    {0, "BM", {TW_FILE_PICTURE, "bmp", "BMP"}},
    {8, "WAVE", {TW_FILE_SOUND, "wav", "WAV"}},
    {28, "OpusHead", {TW_FILE_SOUND, NULL, "Ogg Opus"}},
    {28, "\177FLAC", {TW_FILE_SOUND, NULL, "Ogg FLAC"}},
    {0, "OggS", {TW_FILE_SOUND, "ogg", "Ogg Vorbis"}},
    {0, "GIF8", {TW_FILE_PICTURE, NULL, "GIF"}},
    {8, "WEBP", {TW_FILE_PICTURE, NULL, "WebP"}},
    {4, "ftypavif", {TW_FILE_PICTURE, NULL, "AVIF"}},
    {4, "ftypheic", {TW_FILE_PICTURE, NULL, "HEIC"}},
    {0, "8BPS", {TW_FILE_PICTURE, NULL, "Photoshop"}},
    {0, "gimp xcf", {TW_FILE_PICTURE, NULL, "GIMP"}},
    {0, "II*", {TW_FILE_PICTURE, NULL, "TIFF"}},
    {0, "MM", {TW_FILE_PICTURE, NULL, "TIFF"}},
    {0, "qoif", {TW_FILE_PICTURE, NULL, "QOI"}},
    {0, "fLaC", {TW_FILE_SOUND, NULL, "FLAC"}},
    {8, "AIF", {TW_FILE_SOUND, NULL, "AIFF"}},
    {4, "ftypM4A", {TW_FILE_SOUND, NULL, "AAC"}},
    {0, "\xff\xfb", {TW_FILE_SOUND, NULL, "MP3"}},
    {0, "\xff\xf3", {TW_FILE_SOUND, NULL, "MP3"}},
    {0, "MThd", {TW_FILE_SOUND, NULL, "MIDI"}},
};

/* It starts with its own size, which may look like any signature, so it takes both of its marks to tell. */
static bool is_aseprite(const tw_reader *file) {
    return tw_reader_has(file, 4, "\xe0\xa5") && (file->size < 134 || tw_reader_has(file, 132, "\xfa\xf1"));
}

/* TGA has no signature, so this asks whether the header makes sense. */
static bool is_tga(const tw_reader *file) {
    if (file->size < 18) {
        return false;
    }
    int type = file->bytes[2] & ~8;
    int depth = file->bytes[16];
    return file->bytes[1] <= 1 && type >= 1 && type <= 3 &&
           (depth == 1 || depth == 8 || depth == 15 || depth == 16 || depth == 24 || depth == 32);
}

/* Music taggers put an ID3 tag in front of any sound. Its size has seven bits to a byte. */
static size_t id3_size(const tw_reader *file) {
    if (file->size < 10 || !tw_reader_has(file, 0, "ID3")) {
        return 0;
    }
    size_t size = 0;
    for (int i = 6; i < 10; i++) {
        size = size << 7 | (file->bytes[i] & 127U);
    }
    size += (file->bytes[5] & 16) != 0 ? 20 : 10;
    return size < file->size ? size : 0;
}

tw_file_type tw_file_identify(const uint8_t *bytes, size_t size) {
    tw_reader file = {bytes, size};
    if (is_aseprite(&file)) {
        return (tw_file_type){TW_FILE_PICTURE, "aseprite", "Aseprite"};
    }
    size_t start = id3_size(&file);
    for (int i = 0; i < TW_COUNT(signatures); i++) {
        if (tw_reader_has(&file, start + signatures[i].offset, signatures[i].signature)) {
            tw_file_type type = signatures[i].type;
            type.start = start;
            return type;
        }
    }
    return is_tga(&file) ? (tw_file_type){TW_FILE_PICTURE, "tga", "TGA"} : (tw_file_type){0};
}

const void *tw_format_require(const char *format, const char *file, tw_error *error) {
    for (const tw_format *const *linked = tw_this_executable.formats; *linked != NULL; linked++) {
        if (strcmp((*linked)->name, format) == 0) {
            return (*linked)->calls;
        }
    }
    tw_fail(
        error,
        "%s: this program was built without the format \"%s\"; put such a file in assets/ and build again, "
        "or list %s after FORMATS in tickwell_add_game",
        file, format, format);
    return NULL;
}

const void *tw_format_for(tw_file_type type, tw_file_kind kind, const char *file, size_t size,
                          tw_error *error) {
    static const char *const nouns[] = {"picture or a sound", "picture", "sound"};
    static const char *const choices[] = {"PNG, JPEG, TGA, BMP, Aseprite, WAV or Ogg Vorbis",
                                          "PNG, JPEG, TGA, BMP or Aseprite", "WAV or Ogg Vorbis"};
    if (size == 0) {
        tw_fail(error, "%s: the file is empty", file);
    } else if (type.kind == TW_FILE_UNKNOWN && size < 18) {
        tw_fail(error, "%s: the file is truncated, or not a %s: it has only %d bytes", file, nouns[kind],
                (int)size);
    } else if (type.kind == TW_FILE_UNKNOWN) {
        tw_fail(error, "%s: not a %s in a known format (%s)", file, nouns[kind], choices[kind]);
    } else if (type.kind != kind) {
        tw_fail(error, "%s: this is a %s (%s), not a %s", file, nouns[type.kind], type.title, nouns[kind]);
    } else if (type.format == NULL) {
        tw_fail(error, "%s: %s files are not supported; save it as %s", file, type.title, choices[kind]);
    } else {
        return tw_format_require(type.format, file, error);
    }
    return NULL;
}

bool tw_fail_in(const char *name, tw_error *error) {
    if (error == NULL) {
        return false;
    }
    tw_error cause = *error;
    return tw_fail(error, "%s: %s", name, cause.message);
}

bool tw_fail_truncated(tw_error *error, const char *part) {
    return tw_fail(error, "the file is truncated: it ends in %s", part);
}
