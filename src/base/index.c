#include "base/index.h"

#include <tickwell/debug.h>

/* Links count from one. There are as many buckets as there is room for entries, so the two share an array. */
typedef struct Entry {
    uint32_t hash, place;
    uint32_t next;            /* In its own bucket. */
    uint32_t first_of_bucket; /* Of the bucket that has this entry's number. */
} Entry;

static uint32_t buckets_for(size_t count) {
    uint32_t buckets = 8;
    while (buckets < count) {
        buckets *= 2;
    }
    return buckets;
}

/* Multiplying by the golden ratio spreads hashes that are only serial numbers. */
static uint32_t *bucket_of(const tw_index *index, uint32_t hash) {
    Entry *entries = index->entries.items;
    return &entries[(uint64_t)(hash * 0x9E3779B1U) * index->bucket_count >> 32].first_of_bucket;
}

static void link_entry(tw_index *index, uint32_t number) {
    Entry *entry = (Entry *)index->entries.items + number;
    uint32_t *bucket = bucket_of(index, entry->hash);
    entry->next = *bucket;
    *bucket = number + 1;
}

bool tw_index_reserve(tw_index *index, size_t count) {
    return count <= index->bucket_count ||
           (count <= INT32_MAX && tw_array_reserve(&index->entries, buckets_for(count), sizeof(Entry)));
}

void tw_index_add(tw_index *index, uint32_t hash, uint32_t place) {
    TW_ASSERT(buckets_for(index->count + 1) <= index->entries.bytes / sizeof(Entry), "no room was reserved");
    Entry *entries = index->entries.items;
    if (index->count == index->bucket_count) {
        index->bucket_count = buckets_for(index->count + 1);
        for (uint32_t i = 0; i < index->bucket_count; i++) {
            entries[i].first_of_bucket = 0;
        }
        for (uint32_t i = 0; i < index->count; i++) {
            link_entry(index, i);
        }
    }
    entries[index->count].hash = hash;
    entries[index->count].place = place;
    link_entry(index, index->count++);
}

uint32_t *tw_index_next(const tw_index *index, uint32_t hash, uint32_t *cursor) {
    if (index->count == 0) {
        return NULL;
    }
    Entry *entries = index->entries.items;
    uint32_t link = *cursor == 0 ? *bucket_of(index, hash) : entries[*cursor - 1].next;
    while (link != 0 && entries[link - 1].hash != hash) {
        link = entries[link - 1].next;
    }
    *cursor = link;
    return link != 0 ? &entries[link - 1].place : NULL;
}

void tw_index_clear(tw_index *index) {
    index->count = index->bucket_count = 0;
}

void tw_index_free(tw_index *index) {
    tw_array_free(&index->entries);
    tw_index_clear(index);
}
