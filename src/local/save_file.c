#include "local/save_file.h"

#include <inttypes.h>
#include <string.h>

#include <tickwell/debug.h>

#include "base/hash.h"
#include "base/values.h"
#include "platform/file.h"
#include "platform/os.h"

/* In the order in which they are trusted. */
enum { CURRENT, COPY, PREVIOUS, FILE_COUNT };
static const char *const names[FILE_COUNT] = {"save.tws", "save-copy.tws", "save-previous.tws"};

static const uint8_t magic[8] = {0x89, 'T', 'W', 'S', '\r', '\n', 0x1A, '\n'};

/* The magic and the checksum of all that follows stand first in every format, so that a newer file can be
 * told from a damaged one. Numbers are little-endian, like every target. */
enum { CHECKSUM_AT = 8, FORMAT_AT = 16, VERSION_AT = 20, VALUES_AT = 24, MAX_FILE = 1 << 30 };

typedef struct Path {
    char text[TW_MAX_PATH + 64];
} Path;

static Path path_in(const char *folder, const char *name) {
    Path path;
    snprintf(path.text, sizeof path.text, "%s/%s", folder, name);
    return path;
}

static uint32_t number_at(const tw_buffer *file, size_t at) {
    uint32_t number;
    memcpy(&number, file->bytes + at, sizeof number);
    return number;
}

static bool is_whole(const tw_buffer *file) {
    if (file->size < VALUES_AT || memcmp(file->bytes, magic, sizeof magic) != 0) {
        return false;
    }
    uint64_t checksum = tw_hash(file->bytes + FORMAT_AT, file->size - FORMAT_AT, 0);
    return memcmp(file->bytes + CHECKSUM_AT, &checksum, sizeof checksum) == 0 &&
           (number_at(file, FORMAT_AT) > TW_SAVE_FORMAT ||
            tw_values_valid(file->bytes + VALUES_AT, file->size - VALUES_AT));
}

static bool is_newer(const tw_buffer *file, uint32_t game_version) {
    return number_at(file, FORMAT_AT) > TW_SAVE_FORMAT || number_at(file, VERSION_AT) > game_version;
}

bool tw_is_save_file(const char *name) {
    return strcmp(name, names[CURRENT]) == 0 || strcmp(name, names[COPY]) == 0 ||
           strcmp(name, names[PREVIOUS]) == 0;
}

tw_save_condition tw_save_file_inspect(const char *path, uint32_t game_version) {
    tw_buffer file = {0};
    const tw_save_condition condition = !tw_file_read(path, MAX_FILE, &file, NULL) ? TW_SAVE_MISSING
                                        : !is_whole(&file)                         ? TW_SAVE_DAMAGED
                                        : is_newer(&file, game_version)            ? TW_SAVE_NEWER
                                                                                   : TW_SAVE_WHOLE;
    tw_buffer_free(&file);
    return condition;
}

tw_save_condition tw_save_inspect(const char *folder, uint32_t game_version) {
    const tw_save_condition current =
        tw_save_file_inspect(path_in(folder, names[CURRENT]).text, game_version);
    if (current == TW_SAVE_WHOLE || current == TW_SAVE_NEWER) {
        return current;
    }
    const tw_save_condition copy = tw_save_file_inspect(path_in(folder, names[COPY]).text, game_version);
    return copy != TW_SAVE_MISSING ? copy : current;
}

/* Kept under a name of its own, since its owner may yet get something out of it. */
static void set_aside(const char *path, const tw_buffer *file) {
    char aside[sizeof(Path) + 32];
    snprintf(aside, sizeof aside, "%s.damaged-%08" PRIx32, path,
             (uint32_t)tw_hash(file->bytes, file->size, 0));
    bool moved = tw_os_rename(path, aside, NULL);
    tw_warn("%s is damaged: its checksum is wrong%s%s", path, moved ? ". It is kept as " : "",
            moved ? aside : "");
}

static bool accept(const char *path, const tw_buffer *file, uint32_t game_version, uint32_t capacity,
                   tw_error *error) {
    if (is_newer(file, game_version)) {
        return tw_fail(error, "%s is from a newer version of the game", path);
    }
    return file->size - VALUES_AT <= capacity ||
           tw_fail(error, "%s holds %zu bytes, more than the limit of %" PRIu32, path, file->size - VALUES_AT,
                   capacity);
}

/* After a kill or damage the save and its copy may differ, and one more fault would then lose something. */
static void mend(const char *path, const tw_buffer *good) {
    tw_buffer file = {0};
    if (!tw_file_read(path, MAX_FILE, &file, NULL) || file.size != good->size ||
        memcmp(file.bytes, good->bytes, file.size) != 0) {
        tw_file_replace_private(path, good->bytes, good->size, NULL);
    }
    tw_buffer_free(&file);
}

bool tw_save_file_read(const char *folder, uint32_t game_version, uint32_t capacity, tw_buffer *save,
                       tw_error *error) {
    for (int which = 0; which < FILE_COUNT; which++) {
        Path path = path_in(folder, names[which]);
        tw_os_file_info info;
        tw_buffer file = {0};
        if (!tw_os_stat(path.text, &info)) {
            continue;
        }
        if (!tw_file_read(path.text, MAX_FILE, &file, error)) {
            return false;
        }
        if (!is_whole(&file)) {
            set_aside(path.text, &file);
            tw_buffer_free(&file);
            continue;
        }
        bool read = accept(path.text, &file, game_version, capacity, error) &&
                    (tw_buffer_append(save, file.bytes + VERSION_AT, file.size - VERSION_AT) ||
                     tw_fail(error, "%s: not enough memory to read it", path.text));
        for (int other = CURRENT; read && other <= COPY; other++) {
            mend(path_in(folder, names[other]).text, &file);
        }
        tw_buffer_free(&file);
        return read;
    }
    return true;
}

bool tw_save_file_write(const char *folder, uint32_t game_version, const uint8_t *values, uint32_t size,
                        tw_error *error) {
    uint8_t header[VALUES_AT] = {0};
    memcpy(header, magic, sizeof magic);
    memcpy(header + FORMAT_AT, &(uint32_t){TW_SAVE_FORMAT}, sizeof(uint32_t));
    memcpy(header + VERSION_AT, &game_version, sizeof game_version);
    tw_buffer file = {0};
    if (!tw_buffer_append(&file, header, sizeof header) || !tw_buffer_append(&file, values, size)) {
        tw_buffer_free(&file);
        return tw_fail(error, "%s: not enough memory to save", folder);
    }
    uint64_t checksum = tw_hash(file.bytes + FORMAT_AT, file.size - FORMAT_AT, 0);
    memcpy(file.bytes + CHECKSUM_AT, &checksum, sizeof checksum);

    Path copy = path_in(folder, names[COPY]);
    bool written =
        tw_file_replace_private(path_in(folder, names[CURRENT]).text, file.bytes, file.size, error);
    if (written) {
        /* The copy still holds the save before. On the first save there is none. */
        tw_os_rename(copy.text, path_in(folder, names[PREVIOUS]).text, NULL);
        written = tw_file_replace_private(copy.text, file.bytes, file.size, error);
    }
    tw_buffer_free(&file);
    return written;
}

bool tw_save_file_keep(const char *folder, uint32_t run, char *kept, size_t kept_size, tw_error *error) {
    Path path = path_in(folder, names[CURRENT]);
    snprintf(kept, kept_size, "%s.other-%08" PRIx32, path.text, run);
    tw_buffer file = {0};
    bool copied = tw_file_read(path.text, MAX_FILE, &file, error) &&
                  tw_file_replace_private(kept, file.bytes, file.size, error);
    tw_buffer_free(&file);
    return copied;
}
