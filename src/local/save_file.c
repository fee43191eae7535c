#include "local/save_file.h"

#include <inttypes.h>

#include "base/seal.h"
#include "base/values.h"
#include "local/safe_file.h"
#include "platform/file.h"

#define LETTER 'S'

static bool is_whole(tw_bytes file) {
    tw_seal seal;
    return tw_seal_holds(file, LETTER, &seal) &&
           (seal.format > TW_SAVE_FORMAT ||
            tw_values_valid(file.bytes + sizeof seal, file.size - sizeof seal));
}

static tw_safe_file save_in(const char *folder) {
    return (tw_safe_file){folder, "save", ".tws", is_whole};
}

static tw_safe_path path_in(const char *folder, tw_safe_copy copy) {
    const tw_safe_file save = save_in(folder);
    return tw_safe_file_path(&save, copy);
}

static bool is_newer(const tw_buffer *file, uint32_t game_version) {
    tw_seal seal;
    return tw_seal_read((tw_bytes){file->bytes, file->size}, LETTER, &seal) &&
           (seal.format > TW_SAVE_FORMAT || seal.save_version > game_version);
}

bool tw_is_save_file(const char *name) {
    for (tw_safe_copy copy = TW_SAFE_CURRENT; copy < TW_SAFE_COPIES; copy++) {
        if (strcmp(name, path_in("", copy).text + strlen("/")) == 0) {
            return true;
        }
    }
    return false;
}

tw_save_condition tw_save_file_inspect(const char *path, uint32_t game_version) {
    tw_buffer file = {0};
    const tw_save_condition condition = !tw_file_read(path, TW_MAX_SAFE_FILE, &file, NULL) ? TW_SAVE_MISSING
                                        : !is_whole((tw_bytes){file.bytes, file.size})     ? TW_SAVE_DAMAGED
                                        : is_newer(&file, game_version)                    ? TW_SAVE_NEWER
                                                                                           : TW_SAVE_WHOLE;
    tw_buffer_free(&file);
    return condition;
}

tw_save_condition tw_save_inspect(const char *folder, uint32_t game_version) {
    const tw_save_condition current =
        tw_save_file_inspect(path_in(folder, TW_SAFE_CURRENT).text, game_version);
    if (current == TW_SAVE_WHOLE || current == TW_SAVE_NEWER) {
        return current;
    }
    const tw_save_condition copy = tw_save_file_inspect(path_in(folder, TW_SAFE_COPY).text, game_version);
    return copy != TW_SAVE_MISSING ? copy : current;
}

static bool accept(const char *path, const tw_buffer *file, uint32_t game_version, uint32_t capacity,
                   tw_buffer *save, tw_error *error) {
    const size_t version_at = offsetof(tw_seal, save_version);
    if (is_newer(file, game_version)) {
        return tw_fail(error, "%s is from a newer version of the game", path);
    }
    if (file->size - sizeof(tw_seal) > capacity) {
        return tw_fail(error, "%s holds %zu bytes, more than the limit of %" PRIu32, path,
                       file->size - sizeof(tw_seal), capacity);
    }
    return tw_buffer_append(save, file->bytes + version_at, file->size - version_at) ||
           tw_fail(error, "%s: not enough memory to read it", path);
}

bool tw_save_file_read(const char *folder, uint32_t game_version, uint32_t capacity, tw_buffer *save,
                       tw_error *error) {
    const tw_safe_file file = save_in(folder);
    tw_safe_reading found = {0};
    bool read = tw_safe_file_read(&file, &found, error);
    if (read && found.bytes.size > 0) {
        read = accept(path_in(folder, found.copy).text, &found.bytes, game_version, capacity, save, error);
        if (read) {
            tw_safe_file_mend(&file, &found.bytes);
        }
    }
    tw_buffer_free(&found.bytes);
    return read;
}

bool tw_save_file_write(const char *folder, uint32_t game_version, const uint8_t *values, uint32_t size,
                        tw_error *error) {
    const tw_safe_file file = save_in(folder);
    const tw_seal seal = tw_seal_for(LETTER, TW_SAVE_FORMAT, game_version);
    tw_buffer bytes = {0};
    if (!tw_buffer_append(&bytes, &seal, sizeof seal) || !tw_buffer_append(&bytes, values, size)) {
        tw_buffer_free(&bytes);
        return tw_fail(error, "%s: not enough memory to save", folder);
    }
    tw_seal_close(bytes.bytes, bytes.size);
    const bool written = tw_safe_file_write(&file, &bytes, error);
    tw_buffer_free(&bytes);
    return written;
}

bool tw_save_file_keep(const char *folder, uint32_t run, char *kept, size_t kept_size, tw_error *error) {
    const tw_safe_path path = path_in(folder, TW_SAFE_CURRENT);
    snprintf(kept, kept_size, "%s.other-%08" PRIx32, path.text, run);
    tw_buffer file = {0};
    bool copied = tw_file_read(path.text, TW_MAX_SAFE_FILE, &file, error) &&
                  tw_file_replace_private(kept, file.bytes, file.size, error);
    tw_buffer_free(&file);
    return copied;
}
