#include "assets/save_merge.h"

#include <string.h>

#include <tickwell/debug.h>
#include <tickwell/memory.h>

#include "assets/save_file.h"
#include "base/values.h"
#include "platform/os.h"

typedef struct Table {
    const uint8_t *bytes;
    uint32_t size;
} Table;

/* Its type is zero if it is missing. */
static tw_value find(Table table, const char *key) {
    tw_value value;
    for (size_t at = 0; tw_values_next(table.bytes, table.size, &at, &value);) {
        if (strcmp(value.key, key) == 0) {
            return value;
        }
    }
    return (tw_value){key};
}

static bool same_bytes(const uint8_t *a, uint32_t a_size, const uint8_t *b, uint32_t b_size) {
    return a_size == b_size && (a_size == 0 || memcmp(a, b, a_size) == 0);
}

static bool same(tw_value a, tw_value b) {
    return a.type == b.type && same_bytes(a.bytes, a.size, b.bytes, b.size);
}

typedef struct Merge {
    Table known, ours, theirs;
    tw_values result; /* It starts as theirs. */
    bool clashes, overflows;
} Merge;

static void merge_keys_of(Merge *merge, Table table) {
    tw_value entry;
    for (size_t at = 0; tw_values_next(table.bytes, table.size, &at, &entry);) {
        tw_value known = find(merge->known, entry.key);
        tw_value ours = find(merge->ours, entry.key);
        if (same(ours, known)) {
            continue;
        }
        tw_value theirs = find(merge->theirs, entry.key);
        merge->clashes = merge->clashes || (!same(theirs, known) && !same(theirs, ours));
        if (ours.type == 0) {
            tw_values_remove(merge->result, entry.key);
        } else if (tw_values_set(merge->result, ours) == TW_VALUES_FULL) {
            merge->overflows = true;
        }
    }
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

static bool write_merged(tw_save_merger *merger, Merge merge, tw_error *error) {
    uint32_t size = merge.theirs.size;
    merge.result = (tw_values){tw_alloc(merger->capacity), &size, merger->capacity};
    if (merge.result.bytes == NULL) {
        return tw_fail(error, "%s: not enough memory to save", merger->folder);
    }
    memcpy(merge.result.bytes, merge.theirs.bytes, size);
    /* Removals come first, since they make room. */
    merge_keys_of(&merge, merge.known);
    merge_keys_of(&merge, merge.ours);
    Table result = merge.overflows ? merge.ours : (Table){merge.result.bytes, size};
    bool written = (!(merge.clashes || merge.overflows) || keep_theirs(merger, error)) &&
                   tw_save_file_write(merger->folder, merger->game_version, result.bytes, result.size, error);
    tw_free(merge.result.bytes, merger->capacity);
    return written;
}

bool tw_save_merge(tw_save_merger *merger, const uint8_t *values, uint32_t size, tw_error *error) {
    tw_buffer disk = {0};
    if (!tw_save_file_read(merger->folder, merger->game_version, merger->capacity, &disk, error)) {
        return false;
    }
    Merge merge = {{merger->known.bytes, (uint32_t)merger->known.size}, {values, size}};
    merge.theirs = disk.size == 0
                       ? merge.known
                       : (Table){disk.bytes + sizeof(uint32_t), (uint32_t)(disk.size - sizeof(uint32_t))};
    bool alone = same_bytes(merge.theirs.bytes, merge.theirs.size, merge.known.bytes, merge.known.size);
    tw_buffer next = {0};
    bool written = (tw_buffer_append(&next, values, size) ||
                    tw_fail(error, "%s: not enough memory to save", merger->folder)) &&
                   (alone ? tw_save_file_write(merger->folder, merger->game_version, values, size, error)
                          : write_merged(merger, merge, error));
    tw_buffer_free(written ? &merger->known : &next);
    if (written) {
        merger->known = next;
    }
    tw_buffer_free(&disk);
    return written;
}
