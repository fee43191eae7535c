#include "local/safe_file.h"

#include <inttypes.h>
#include <string.h>

#include <tickwell/debug.h>

#include "base/hash.h"
#include "platform/file.h"

const char *tw_safe_suffix(tw_safe_copy copy) {
    static const char *const suffixes[TW_SAFE_COPIES] = {"", "-copy", "-previous"};
    return suffixes[copy];
}

tw_safe_path tw_safe_file_path(const tw_safe_file *file, tw_safe_copy copy) {
    tw_safe_path path;
    snprintf(path.text, sizeof path.text, "%s/%s%s%s", file->folder, file->stem, tw_safe_suffix(copy),
             file->extension);
    return path;
}

/* Kept under a name of its own, since its owner may yet get something out of it. */
static void set_aside(const char *path, const tw_buffer *file) {
    char aside[sizeof(tw_safe_path) + 32];
    snprintf(aside, sizeof aside, "%s.damaged-%08" PRIx32, path,
             (uint32_t)tw_hash(file->bytes, file->size, 0));
    bool moved = tw_os_rename(path, aside, NULL);
    tw_warn("%s is damaged: its checksum is wrong%s%s", path, moved ? ". It is kept as " : "",
            moved ? aside : "");
}

bool tw_safe_file_read(const tw_safe_file *file, tw_safe_reading *reading, tw_error *error) {
    tw_buffer *bytes = &reading->bytes;
    for (reading->copy = TW_SAFE_CURRENT; reading->copy < TW_SAFE_COPIES; reading->copy++) {
        const tw_safe_path path = tw_safe_file_path(file, reading->copy);
        if (!tw_os_stat(path.text, &(tw_os_file_info){0})) {
            continue;
        }
        if (!tw_file_read(path.text, TW_MAX_SAFE_FILE, bytes, error)) {
            return false;
        }
        if (file->is_whole((tw_bytes){bytes->bytes, bytes->size})) {
            break;
        }
        set_aside(path.text, bytes);
        tw_buffer_free(bytes);
        reading->met_damage = true;
    }
    return true;
}

void tw_safe_file_mend(const tw_safe_file *file, const tw_buffer *good) {
    for (tw_safe_copy copy = TW_SAFE_CURRENT; copy <= TW_SAFE_COPY; copy++) {
        const tw_safe_path path = tw_safe_file_path(file, copy);
        tw_buffer found = {0};
        if (!tw_file_read(path.text, TW_MAX_SAFE_FILE, &found, NULL) || found.size != good->size ||
            memcmp(found.bytes, good->bytes, found.size) != 0) {
            tw_file_replace_private(path.text, good->bytes, good->size, NULL);
        }
        tw_buffer_free(&found);
    }
}

bool tw_safe_file_write(const tw_safe_file *file, const tw_buffer *bytes, tw_error *error) {
    const tw_safe_path copy = tw_safe_file_path(file, TW_SAFE_COPY);
    if (!tw_file_replace_private(tw_safe_file_path(file, TW_SAFE_CURRENT).text, bytes->bytes, bytes->size,
                                 error)) {
        return false;
    }
    /* The copy still holds the one before. The first time there is none. */
    tw_os_rename(copy.text, tw_safe_file_path(file, TW_SAFE_PREVIOUS).text, NULL);
    return tw_file_replace_private(copy.text, bytes->bytes, bytes->size, error);
}

/* Oldest first, so that a kill can't bring an earlier one back. */
bool tw_safe_file_remove(const tw_safe_file *file, tw_error *error) {
    for (int copy = TW_SAFE_PREVIOUS; copy >= TW_SAFE_CURRENT; copy--) {
        const tw_safe_path path = tw_safe_file_path(file, (tw_safe_copy)copy);
        if (tw_os_stat(path.text, &(tw_os_file_info){0}) && !tw_os_remove(path.text, error)) {
            return false;
        }
    }
    return true;
}
