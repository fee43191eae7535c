#include "run/snapshots.h"

#include <string.h>

#include <tickwell/memory.h>

enum { PAGE_BYTES = 248, NEVER_DROPPED = TW_SNAPSHOT_PINS + 3 };

/* Most of a game's pools are empty, so a page of zeroes is left out. Pages count from one. */
typedef struct tw_snapshot_page {
    uint32_t next;
    uint32_t at;
    uint8_t bytes[PAGE_BYTES];
} Page;

static Page *page_at(const tw_snapshots *snapshots, uint32_t number) {
    return &snapshots->pages[number - 1];
}

static uint64_t pages_needed(size_t size) {
    return NEVER_DROPPED * ((uint64_t)size / PAGE_BYTES + 1);
}

static bool hold_pages(tw_snapshots *snapshots, uint64_t count) {
    Page *pages =
        count * sizeof(Page) < SIZE_MAX / 2
            ? tw_resize(snapshots->pages, tw_snapshots_capacity(snapshots), (size_t)count * sizeof(Page))
            : NULL;
    if (pages != NULL) {
        snapshots->pages = pages;
        snapshots->page_count = (uint32_t)count;
    }
    return pages != NULL;
}

tw_snapshots *tw_snapshots_create(size_t budget, size_t usual) {
    tw_snapshots *snapshots = tw_alloc(sizeof *snapshots);
    const uint64_t pages =
        budget / sizeof(Page) > pages_needed(usual) ? budget / sizeof(Page) : pages_needed(usual);
    if (snapshots == NULL || !hold_pages(snapshots, pages) ||
        !tw_buffer_reserve(&snapshots->scratch, usual)) {
        tw_snapshots_destroy(snapshots);
        return NULL;
    }
    snapshots->budget = budget;
    return snapshots;
}

void tw_snapshots_destroy(tw_snapshots *snapshots) {
    if (snapshots != NULL) {
        tw_buffer_free(&snapshots->scratch);
        tw_free(snapshots->pages, tw_snapshots_capacity(snapshots));
        tw_free(snapshots, sizeof *snapshots);
    }
}

static void drop(tw_snapshots *snapshots, int index) {
    for (uint32_t number = snapshots->items[index].first_page; number != 0;) {
        Page *page = page_at(snapshots, number);
        uint32_t next = page->next;
        page->next = snapshots->first_free;
        snapshots->first_free = number;
        snapshots->pages_in_use--;
        number = next;
    }
    snapshots->count--;
    memmove(&snapshots->items[index], &snapshots->items[index + 1],
            (size_t)(snapshots->count - index) * sizeof(tw_stored_snapshot));
}

static bool is_pinned(const tw_snapshots *snapshots, uint32_t tick) {
    bool pinned = false;
    for (int pin = 0; pin < TW_SNAPSHOT_PINS; pin++) {
        pinned = pinned || snapshots->pins[pin] == tick;
    }
    return pinned;
}

/* A gap may grow with its distance from `focus`, up to a part of the run; beyond that all count alike. */
static bool drop_least_missed(tw_snapshots *snapshots, uint32_t focus) {
    const tw_stored_snapshot *items = snapshots->items;
    uint32_t reach = snapshots->count > 0 ? items[snapshots->count - 1].tick / 32 : 0;
    int least = -1;
    float least_loss = 0;
    for (int i = 1; i < snapshots->count - 1; i++) {
        uint32_t distance = items[i].tick > focus ? items[i].tick - focus : focus - items[i].tick;
        float loss = (float)(items[i + 1].tick - items[i - 1].tick) /
                     (float)((distance < reach ? distance : reach) + 1);
        if ((least < 0 || loss < least_loss) && !is_pinned(snapshots, items[i].tick)) {
            least = i;
            least_loss = loss;
        }
    }
    if (least >= 0) {
        drop(snapshots, least);
    }
    return least >= 0;
}

static size_t part_at(size_t at, size_t size) {
    return size - at < PAGE_BYTES ? size - at : PAGE_BYTES;
}

static bool is_blank(const uint8_t *bytes, size_t size) {
    static const uint8_t zeroes[PAGE_BYTES] = {0};
    return memcmp(bytes, zeroes, size) == 0;
}

static uint32_t take_page(tw_snapshots *snapshots) {
    uint32_t number = snapshots->first_free;
    if (number != 0) {
        snapshots->first_free = page_at(snapshots, number)->next;
    } else {
        number = ++snapshots->pages_touched;
    }
    snapshots->pages_in_use++;
    return number;
}

/* How many lie at or before `tick`. */
static int count_up_to(const tw_snapshots *snapshots, uint32_t tick) {
    int low = 0;
    for (int high = snapshots->count; low < high;) {
        int middle = (low + high) / 2;
        if (snapshots->items[middle].tick <= tick) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const tw_stored_snapshot *tw_snapshots_put(tw_snapshots *snapshots, uint32_t tick, uint64_t hash,
                                           const uint8_t *bytes, size_t size) {
    /* With some to spare, since a state that has grown tends to go on. */
    if (snapshots->page_count < pages_needed(size)) {
        hold_pages(snapshots, pages_needed(size) / 2 * 3);
    }
    const int latest = count_up_to(snapshots, tick) - 1;
    if (latest >= 0 && snapshots->items[latest].tick == tick) {
        drop(snapshots, latest);
    }
    while (snapshots->count == TW_MAX_SNAPSHOTS ||
           snapshots->page_count - snapshots->pages_in_use <= size / PAGE_BYTES) {
        const bool has_more = snapshots->budget == TW_KEEP_EVERY_SNAPSHOT
                                  ? snapshots->count < TW_MAX_SNAPSHOTS &&
                                        hold_pages(snapshots, 2 * (uint64_t)snapshots->page_count)
                                  : drop_least_missed(snapshots, tick);
        if (!has_more) {
            return NULL;
        }
    }
    tw_stored_snapshot snapshot = {hash, tick, (uint32_t)size};
    for (size_t at = 0; at < size; at += PAGE_BYTES) {
        if (!is_blank(bytes + at, part_at(at, size))) {
            uint32_t number = take_page(snapshots);
            Page *page = page_at(snapshots, number);
            page->next = snapshot.first_page;
            page->at = (uint32_t)at;
            memcpy(page->bytes, bytes + at, part_at(at, size));
            snapshot.first_page = number;
        }
    }
    int index = count_up_to(snapshots, tick);
    memmove(&snapshots->items[index + 1], &snapshots->items[index],
            (size_t)(snapshots->count++ - index) * sizeof snapshot);
    snapshots->items[index] = snapshot;
    return &snapshots->items[index];
}

const tw_stored_snapshot *tw_snapshots_find(const tw_snapshots *snapshots, uint32_t tick) {
    int count = count_up_to(snapshots, tick);
    return count > 0 ? &snapshots->items[count - 1] : NULL;
}

bool tw_snapshots_read(const tw_snapshots *snapshots, const tw_stored_snapshot *snapshot, tw_buffer *bytes) {
    tw_buffer_clear(bytes);
    if (!tw_buffer_reserve(bytes, snapshot->size)) {
        return false;
    }
    bytes->size = snapshot->size;
    memset(bytes->bytes, 0, bytes->size + 1);
    for (uint32_t number = snapshot->first_page; number != 0; number = page_at(snapshots, number)->next) {
        const Page *page = page_at(snapshots, number);
        memcpy(bytes->bytes + page->at, page->bytes, part_at(page->at, bytes->size));
    }
    return true;
}

void tw_snapshots_drop_after(tw_snapshots *snapshots, uint32_t tick) {
    while (snapshots->count > 0 && snapshots->items[snapshots->count - 1].tick > tick) {
        drop(snapshots, snapshots->count - 1);
    }
}

void tw_snapshots_drop_before(tw_snapshots *snapshots, uint32_t tick) {
    while (snapshots->count > 0 && snapshots->items[0].tick < tick) {
        drop(snapshots, 0);
    }
}

size_t tw_snapshots_bytes(const tw_snapshots *snapshots) {
    return snapshots->pages_in_use * sizeof(Page);
}

size_t tw_snapshots_capacity(const tw_snapshots *snapshots) {
    return snapshots->page_count * sizeof(Page);
}
