#include "local/save_merge.h"

#include <string.h>

#include <tickwell/debug.h>

#include "base/values.h"
#include "local/save_file.h"
#include "platform/os.h"

static bool same_bytes(const uint8_t *a, size_t a_size, const uint8_t *b, size_t b_size) {
    return a_size == b_size && (a_size == 0 || memcmp(a, b, a_size) == 0);
}

static bool same(tw_value a, tw_value b) {
    return a.type == b.type && same_bytes(a.bytes, a.size, b.bytes, b.size);
}

typedef struct Merge {
    tw_values known, ours;
    tw_values result; /* It starts as theirs. */
    bool clashes;
} Merge;

/* False if memory is short. */
static bool merge_keys_of(Merge *merge, tw_bytes table) {
    tw_value entry;
    for (size_t at = 0; tw_values_next(table.bytes, table.size, &at, &entry);) {
        tw_value known = tw_values_find(&merge->known, entry.key);
        tw_value ours = tw_values_find(&merge->ours, entry.key);
        if (same(ours, known)) {
            continue;
        }
        tw_value theirs = tw_values_find(&merge->result, entry.key);
        merge->clashes = merge->clashes || (!same(theirs, known) && !same(theirs, ours));
        ours.key = entry.key;
        if (tw_values_set(&merge->result, ours) == TW_VALUES_NO_MEMORY) {
            return false;
        }
    }
    return true;
}

static bool keep_theirs(tw_save_merger *merger, tw_error *error) {
    bool first = merger->run == 0;
    merger->run = first ? (uint32_t)tw_os_entropy() | 1 : merger->run;
    char kept[TW_MAX_PATH + 64];
    if (!tw_save_file_keep(merger->folder, merger->run, kept, sizeof kept, error)) {
        return false;
    }
    if (first) {
        tw_warn("another copy of the game has saved under the same keys; its save is kept as %s", kept);
    }
    return true;
}

static bool write_merged(tw_save_merger *merger, tw_bytes ours, tw_bytes theirs, tw_error *error) {
    const tw_bytes known = {merger->known.bytes, merger->known.size};
    Merge merge = {0};
    bool written = (tw_values_load(&merge.known, known) && tw_values_load(&merge.ours, ours) &&
                    tw_values_load(&merge.result, theirs) && merge_keys_of(&merge, known) &&
                    merge_keys_of(&merge, ours)) ||
                   tw_fail(error, "%s: not enough memory to save", merger->folder);
    const bool overflows = merge.result.size > merger->capacity;
    const tw_bytes result = overflows ? ours : tw_values_packed(&merge.result);
    written =
        written && (!(merge.clashes || overflows) || keep_theirs(merger, error)) &&
        tw_save_file_write(merger->folder, merger->game_version, result.bytes, (uint32_t)result.size, error);
    tw_values_free(&merge.result);
    tw_values_free(&merge.ours);
    tw_values_free(&merge.known);
    return written;
}

bool tw_save_merge(tw_save_merger *merger, const uint8_t *values, uint32_t size, tw_error *error) {
    tw_buffer disk = {0};
    if (!tw_save_file_read(merger->folder, merger->game_version, merger->capacity, &disk, error)) {
        return false;
    }
    const tw_bytes theirs = disk.size == 0
                                ? (tw_bytes){merger->known.bytes, merger->known.size}
                                : (tw_bytes){disk.bytes + sizeof(uint32_t), disk.size - sizeof(uint32_t)};
    bool alone = same_bytes(theirs.bytes, theirs.size, merger->known.bytes, merger->known.size);
    tw_buffer next = {0};
    bool written = (tw_buffer_append(&next, values, size) ||
                    tw_fail(error, "%s: not enough memory to save", merger->folder)) &&
                   (alone ? tw_save_file_write(merger->folder, merger->game_version, values, size, error)
                          : write_merged(merger, (tw_bytes){values, size}, theirs, error));
    tw_buffer_free(written ? &merger->known : &next);
    if (written) {
        merger->known = next;
    }
    tw_buffer_free(&disk);
    return written;
}
