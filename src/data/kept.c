#include "data/kept.h"

#include <string.h>

#include <tickwell/debug.h>
#include <tickwell/internal/warnings.h>

#include "base/hash.h"
#include "data/view.h"

enum { LIMIT_MIB = 512, USUAL_BYTES = 1 << 16, USUAL_ENTRIES = 2048 };

/* Its first byte is in no UTF-8 text, and it is no likely number. */
static const uint32_t mark = 0xD3A96BF7U;

/* The bytes follow it, and then a zero. */
typedef struct Entry {
    uint32_t hash[2];
    uint32_t size;
    uint32_t is_spared;
} Entry;

static size_t room_for(size_t size) {
    return sizeof(Entry) + (size_t)tw_piece_size(size + 1);
}

bool tw_keeper_open(tw_keeper *keeper) {
    keeper->entries.limit = (uint32_t)LIMIT_MIB << 20;
    return tw_region_reserve(&keeper->entries, USUAL_BYTES) &&
           tw_index_reserve(&keeper->index, USUAL_ENTRIES);
}

void tw_keeper_close(tw_keeper *keeper) {
    if (keeper->free_drafts != NULL) {
        keeper->free_drafts(keeper);
    }
    tw_region_free(&keeper->entries);
    tw_index_free(&keeper->index);
}

static Entry *find(const tw_keeper *keeper, tw_kept kept) {
    uint32_t cursor = 0;
    const uint32_t *place;
    while (kept.mark == mark && (place = tw_index_next(&keeper->index, kept.hash[0], &cursor)) != NULL) {
        Entry *entry = tw_region_at(&keeper->entries, *place);
        if (entry->hash[1] == kept.hash[1]) {
            return entry;
        }
    }
    return NULL;
}

tw_kept tw_kept_named(uint64_t hash) {
    return (tw_kept){mark, {(uint32_t)hash, (uint32_t)(hash >> 32)}};
}

static tw_kept name_of(const void *bytes, size_t size) {
    return tw_kept_named(tw_hash(bytes, size, 0));
}

void *tw_keeper_begin(tw_keeper *keeper, size_t size) {
    if (size > keeper->entries.limit || !tw_region_fits(&keeper->entries, room_for(size))) {
        TW_WARN_ONCE("changed tiles and texts have filled their %d MiB of state; more are refused",
                     LIMIT_MIB);
        return NULL;
    }
    Entry *entry = tw_index_reserve(&keeper->index, keeper->index.count + 1)
                       ? tw_region_take(&keeper->entries, room_for(size))
                       : NULL;
    if (entry == NULL) {
        return NULL;
    }
    entry->size = (uint32_t)size;
    return entry + 1;
}

tw_kept tw_keeper_end(tw_keeper *keeper, void *bytes, size_t size) {
    Entry *entry = (Entry *)bytes - 1;
    const uint32_t place = keeper->entries.size - (uint32_t)room_for(entry->size);
    TW_ASSERT(entry == tw_region_at(&keeper->entries, place), "other bytes were kept since tw_keeper_begin");
    TW_ASSERT(size <= entry->size, "more was written than tw_keeper_begin made room for");
    const tw_kept kept = size > 0 ? name_of(bytes, size) : (tw_kept){0};
    const bool is_new = size > 0 && find(keeper, kept) == NULL;
    tw_region_cut(&keeper->entries, place + (is_new ? (uint32_t)room_for(size) : 0));
    if (is_new) {
        *entry = (Entry){{kept.hash[0], kept.hash[1]}, (uint32_t)size};
        tw_index_add(&keeper->index, kept.hash[0], place);
    }
    return kept;
}

tw_kept tw_keeper_keep(tw_keeper *keeper, const void *bytes, size_t size) {
    const tw_kept kept = size > 0 ? name_of(bytes, size) : (tw_kept){0};
    if (size == 0 || find(keeper, kept) != NULL) {
        return kept;
    }
    void *copy = tw_keeper_begin(keeper, size);
    return copy != NULL ? tw_keeper_end(keeper, memcpy(copy, bytes, size), size) : (tw_kept){0};
}

void tw_keeper_settle(tw_keeper *keeper) {
    if (keeper->settle_drafts != NULL) {
        keeper->settle_drafts(keeper);
    }
}

tw_kept tw_keep(tw_sim *sim, const void *bytes, size_t size) {
    return tw_keeper_keep(tw_sim_view_of(sim)->keeper, bytes, size);
}

tw_kept tw_keep_text(tw_sim *sim, const char *text) {
    return tw_keep(sim, text, text != NULL ? strlen(text) : 0);
}

static tw_bytes bytes_of(const Entry *entry) {
    return entry != NULL ? (tw_bytes){(const uint8_t *)(entry + 1), entry->size}
                         : (tw_bytes){(const uint8_t *)"", 0};
}

tw_bytes tw_kept_bytes(const tw_sim *sim, tw_kept kept) {
    return bytes_of(find(tw_sim_view_of(sim)->keeper, kept));
}

const char *tw_kept_text(const tw_sim *sim, tw_kept kept) {
    return (const char *)tw_kept_bytes(sim, kept).bytes;
}

/* A name may lie at any byte, since a game may have copied its struct into an array of them. */
static Entry *next_named(const tw_keeper *keeper, tw_bytes holder, size_t *at) {
    while (holder.size - *at >= sizeof(tw_kept)) {
        const uint8_t *start = holder.bytes + *at;
        const uint8_t *found = memchr(start, (uint8_t)mark, holder.size - *at - sizeof(tw_kept) + 1);
        if (found == NULL) {
            break;
        }
        *at += (size_t)(found - start) + 1;
        tw_kept kept;
        memcpy(&kept, found, sizeof kept);
        Entry *entry = find(keeper, kept);
        if (entry != NULL) {
            return entry;
        }
    }
    return NULL;
}

void tw_keeper_spare(tw_keeper *keeper, tw_bytes holder) {
    Entry *entry;
    for (size_t at = 0; (entry = next_named(keeper, holder, &at)) != NULL;) {
        entry->is_spared = true;
    }
}

bool tw_keeper_spare_cells(void *keeper, tw_bytes cells) {
    tw_keeper_spare(keeper, cells);
    for (size_t at = 0; at + sizeof(tw_kept) <= cells.size; at++) {
        const uint8_t *found = memchr(cells.bytes + at, (uint8_t)mark, cells.size - at - sizeof(tw_kept) + 1);
        if (found == NULL || memcmp(found, &mark, sizeof mark) == 0) {
            return found != NULL;
        }
        at = (size_t)(found - cells.bytes);
    }
    return false;
}

void tw_keeper_visit_named(tw_keeper *keeper, tw_bytes holder, void (*visit)(void *user, tw_bytes kept),
                           void *user) {
    tw_keeper_settle(keeper);
    tw_keeper_spare(keeper, holder);
    Entry *entry;
    for (size_t at = 0; (entry = next_named(keeper, holder, &at)) != NULL;) {
        if (entry->is_spared) {
            entry->is_spared = false;
            visit(user, bytes_of(entry));
        }
    }
}

static void index_all(tw_keeper *keeper) {
    tw_index_clear(&keeper->index);
    for (uint32_t at = 0; at < keeper->entries.size;) {
        const Entry *entry = tw_region_at(&keeper->entries, at);
        tw_index_add(&keeper->index, entry->hash[0], at);
        at += (uint32_t)room_for(entry->size);
    }
}

void tw_keeper_sweep(tw_keeper *keeper) {
    uint8_t *row = tw_region_join(&keeper->entries);
    size_t size = 0;
    for (size_t at = 0, room; at < keeper->entries.size; at += room) {
        Entry *entry = (Entry *)(void *)(row + at);
        room = room_for(entry->size);
        TW_ASSERT(room <= keeper->entries.size - at, "an entry runs past the last byte");
        if (entry->is_spared) {
            entry->is_spared = false;
            memmove(row + size, entry, room);
            size += room;
        }
    }
    tw_region_cut(&keeper->entries, (uint32_t)size);
    index_all(keeper);
}

bool tw_keeper_prepare_load(tw_keeper *keeper, tw_bytes entries) {
    size_t at = 0;
    size_t count = 0;
    for (Entry entry; at + sizeof entry <= entries.size; count++) {
        memcpy(&entry, entries.bytes + at, sizeof entry);
        if (entry.size > entries.size - at) {
            return false;
        }
        at += room_for(entry.size);
    }
    return at == entries.size && tw_index_reserve(&keeper->index, count) &&
           tw_region_reserve_all(&keeper->entries, (uint32_t)entries.size);
}

void tw_keeper_load(tw_keeper *keeper, tw_bytes entries) {
    tw_region_load(&keeper->entries, entries.bytes, (uint32_t)entries.size);
    index_all(keeper);
}
