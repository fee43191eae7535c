/* The half of watchpoint.h that is the same on every system, for the other half. */
#ifndef TW_PLATFORM_WATCHED_PAGES_H
#define TW_PLATFORM_WATCHED_PAGES_H

#include "platform/watchpoint.h"

/* Each system provides these two. */
size_t tw_page_size(void);
bool tw_pages_protect(uintptr_t start, size_t size, bool writable);

void tw_watched_pages_begin(tw_watcher watcher);
/* For a fault on a watched page, which it makes writable. True if it begins a write, whose instruction the
 * caller must then step over. */
bool tw_write_begin(uintptr_t address);
bool tw_write_is_under_way(void);
/* Whether that is in the page on which the write began. */
bool tw_write_page_has(uintptr_t address);
/* Tells the watcher, and protects the pages again. */
void tw_write_end(void);

#endif
