#include "run/pages.h"

#include <string.h>

#include <tickwell/debug.h>

#include "base/hash.h"
#include "sim/snapshot.h"

enum { PIECE_SIZE = TW_PAGE_SIZE / 16, PAGES_PER_CELL = PIECE_SIZE / sizeof(uint32_t), CELLS_PER_BUCKET = 8 };

typedef struct Cell {
    uint32_t next;   /* Of the same page or list, or the next free one. */
    uint16_t size;   /* A page's bytes, or how many pages this part of a list has. */
    uint16_t pieces; /* A bit for each that a page stores. This and the next three are in its first cell. */
    uint32_t references;
    uint32_t next_in_bucket;
    uint64_t hash;
    union {
        uint8_t bytes[PIECE_SIZE];
        uint32_t pages[PAGES_PER_CELL];
    };
} Cell;

static Cell *cell_at(const tw_pages *pages, uint32_t number) {
    TW_ASSERT(number > 0 && number <= pages->cells_touched, "there is no cell %u", number);
    return (Cell *)pages->cells.items + (number - 1);
}

static uint32_t *bucket_of(const tw_array *buckets, uint64_t hash) {
    return (uint32_t *)buckets->items + ((hash >> 32) * (buckets->bytes / sizeof(uint32_t)) >> 32);
}

uint64_t tw_pages_room_for(size_t size) {
    const uint64_t pieces = size / PIECE_SIZE + 1;
    return (pieces + size / TW_PAGE_SIZE / PAGES_PER_CELL + 1) * sizeof(Cell);
}

bool tw_pages_reserve(tw_pages *pages, uint64_t bytes) {
    const uint64_t count = bytes / sizeof(Cell) + 1;
    tw_array buckets = {0};
    if (count <= pages->cell_count) {
        return true;
    }
    Cell *cells = bytes < SIZE_MAX / 2 && count < UINT32_MAX &&
                          tw_array_reserve(&buckets, (size_t)count / CELLS_PER_BUCKET + 1, sizeof(uint32_t))
                      ? tw_alloc((size_t)count * sizeof(Cell))
                      : NULL;
    if (cells == NULL) {
        tw_array_free(&buckets);
        return false;
    }
    if (pages->cells_touched > 0) {
        memcpy(cells, pages->cells.items, pages->cells_touched * sizeof(Cell));
    }
    tw_pages_free(pages);
    pages->cells = (tw_array){cells, (size_t)count * sizeof(Cell)};
    pages->buckets = buckets;
    pages->cell_count = (uint32_t)count;
    for (uint32_t number = 1; number <= pages->cells_touched; number++) {
        Cell *page = cell_at(pages, number);
        if (page->references > 0) {
            page->next_in_bucket = *bucket_of(&buckets, page->hash);
            *bucket_of(&buckets, page->hash) = number;
        }
    }
    return true;
}

void tw_pages_free(tw_pages *pages) {
    tw_array_free(&pages->buckets);
    tw_array_free(&pages->cells);
}

size_t tw_pages_in_use(const tw_pages *pages) {
    return pages->cells_in_use * sizeof(Cell);
}

size_t tw_pages_capacity(const tw_pages *pages) {
    return pages->cells.bytes;
}

static uint32_t take_cell(tw_pages *pages) {
    TW_ASSERT(pages->cells_in_use < pages->cell_count, "no room was made");
    const uint32_t number = pages->first_free != 0 ? pages->first_free : ++pages->cells_touched;
    Cell *cell = cell_at(pages, number);
    pages->first_free = pages->first_free != 0 ? cell->next : 0;
    pages->cells_in_use++;
    memset(cell, 0, offsetof(Cell, bytes));
    return number;
}

static void free_chain(tw_pages *pages, uint32_t number) {
    while (number != 0) {
        Cell *cell = cell_at(pages, number);
        const uint32_t next = cell->next;
        cell->next = pages->first_free;
        pages->first_free = number;
        pages->cells_in_use--;
        number = next;
    }
}

static size_t least_of(size_t a, size_t b) {
    return a < b ? a : b;
}

static uint32_t store_page(tw_pages *pages, tw_bytes bytes) {
    static const uint8_t zeroes[PIECE_SIZE] = {0};
    const uint32_t number = take_cell(pages);
    Cell *page = cell_at(pages, number);
    Cell *last = page;
    for (size_t at = 0; at < bytes.size; at += PIECE_SIZE) {
        const size_t size = least_of(PIECE_SIZE, bytes.size - at);
        if (memcmp(bytes.bytes + at, zeroes, size) == 0) {
            continue;
        }
        if (page->pieces != 0) {
            last->next = take_cell(pages);
            last = cell_at(pages, last->next);
        }
        memcpy(last->bytes, bytes.bytes + at, size);
        page->pieces |= (uint16_t)(1U << (at / PIECE_SIZE));
    }
    page->size = (uint16_t)bytes.size;
    return number;
}

static uint32_t hold_page(tw_pages *pages, tw_bytes bytes, uint64_t hash) {
    uint32_t *bucket = bucket_of(&pages->buckets, hash);
    uint32_t number = *bucket;
    while (number != 0 &&
           (cell_at(pages, number)->hash != hash || cell_at(pages, number)->size != bytes.size)) {
        number = cell_at(pages, number)->next_in_bucket;
    }
    if (number == 0) {
        number = store_page(pages, bytes);
        cell_at(pages, number)->hash = hash;
        cell_at(pages, number)->next_in_bucket = *bucket;
        *bucket = number;
    }
    cell_at(pages, number)->references++;
    return number;
}

void tw_pages_append(tw_pages *pages, tw_page_list *list, tw_bytes bytes, const uint64_t *hashes) {
    for (size_t at = 0; at < bytes.size; at += TW_PAGE_SIZE) {
        if (list->last == 0 || cell_at(pages, list->last)->size == PAGES_PER_CELL) {
            const uint32_t number = take_cell(pages);
            *(list->last != 0 ? &cell_at(pages, list->last)->next : &list->first) = number;
            list->last = number;
        }
        const tw_bytes page = {bytes.bytes + at, least_of(TW_PAGE_SIZE, bytes.size - at)};
        const uint64_t known = hashes != NULL ? hashes[at / TW_PAGE_SIZE] : 0;
        Cell *last = cell_at(pages, list->last);
        last->pages[last->size++] =
            hold_page(pages, page, known != 0 ? known : tw_hash(page.bytes, page.size, 0));
    }
}

static size_t read_page(const tw_pages *pages, uint32_t number, uint8_t *bytes) {
    const Cell *page = cell_at(pages, number);
    for (size_t at = 0; at < page->size; at += PIECE_SIZE) {
        const size_t size = least_of(PIECE_SIZE, page->size - at);
        if ((page->pieces >> (at / PIECE_SIZE) & 1) != 0) {
            memcpy(bytes + at, cell_at(pages, number)->bytes, size);
            number = cell_at(pages, number)->next;
        } else {
            memset(bytes + at, 0, size);
        }
    }
    return page->size;
}

void tw_pages_read(const tw_pages *pages, tw_page_list list, uint8_t *bytes, size_t size) {
    size_t at = 0;
    for (uint32_t number = list.first; at < size; number = cell_at(pages, number)->next) {
        const Cell *part = cell_at(pages, number);
        for (int i = 0; i < part->size && at < size; i++) {
            TW_ASSERT(cell_at(pages, part->pages[i])->size <= size - at, "the read ends within a page");
            at += read_page(pages, part->pages[i], bytes + at);
        }
    }
}

static void release_page(tw_pages *pages, uint32_t number) {
    Cell *page = cell_at(pages, number);
    if (--page->references == 0) {
        uint32_t *link = bucket_of(&pages->buckets, page->hash);
        while (*link != number) {
            link = &cell_at(pages, *link)->next_in_bucket;
        }
        *link = page->next_in_bucket;
        free_chain(pages, number);
    }
}

void tw_pages_release(tw_pages *pages, tw_page_list list) {
    for (uint32_t number = list.first; number != 0; number = cell_at(pages, number)->next) {
        const Cell *part = cell_at(pages, number);
        for (int i = 0; i < part->size; i++) {
            release_page(pages, part->pages[i]);
        }
    }
    free_chain(pages, list.first);
}
