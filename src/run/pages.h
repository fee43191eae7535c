/* Where snapshots keep plain bytes, in one allocation of *cells*. A page is stored once however many hold it,
 * and is found by its hash. It takes a cell for each of its sixteen pieces that is not all zeroes, since most
 * of a game's pools are empty. A *list* is a row of pages. Cells count from one, and zero is an empty list.
 */
#ifndef TW_RUN_PAGES_H
#define TW_RUN_PAGES_H

#include <tickwell/asset.h>

#include "base/array.h"

/* Zeroed, it has no room. */
typedef struct tw_pages {
    tw_array cells, buckets;
    uint32_t cell_count, cells_in_use;
    uint32_t cells_touched; /* The rest have never been written, so the system need not provide them. */
    uint32_t first_free;
} tw_pages;

typedef struct tw_page_list {
    uint32_t first, last;
} tw_page_list;

/* The most memory that adding those bytes to a list can take. */
uint64_t tw_pages_room_for(size_t size);
/* Grows to about `bytes`. False, with no change, if memory is short. */
bool tw_pages_reserve(tw_pages *pages, uint64_t bytes);
void tw_pages_free(tw_pages *pages);
size_t tw_pages_in_use(const tw_pages *pages);
size_t tw_pages_capacity(const tw_pages *pages);

/* There must be room. `hashes` is NULL, or has the hash of each page, or zero where that is not known. */
void tw_pages_append(tw_pages *pages, tw_page_list *list, tw_bytes bytes, const uint64_t *hashes);
/* Its first `size` bytes, which must end with a page. */
void tw_pages_read(const tw_pages *pages, tw_page_list list, uint8_t *bytes, size_t size);
void tw_pages_release(tw_pages *pages, tw_page_list list);

#endif
