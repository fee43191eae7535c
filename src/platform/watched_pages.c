#include "platform/watched_pages.h"

enum { MAX_STRETCHES = 256, MAX_OPEN_PAGES = 8 };

typedef struct Stretch {
    uintptr_t start, end;
} Stretch;

static struct {
    tw_watcher watcher;
    uintptr_t page_size;
    Stretch stretches[MAX_STRETCHES];
    int count;
    bool is_writing;
    uintptr_t address;
    uintptr_t open_pages[MAX_OPEN_PAGES];
    int open_count; /* It may be more than are listed. */
} watch;

void tw_watched_pages_begin(tw_watcher watcher) {
    watch.watcher = watcher;
    watch.page_size = tw_page_size();
    watch.is_writing = false;
}

static uintptr_t page_of(uintptr_t address) {
    return address & ~(watch.page_size - 1);
}

bool tw_watch_covers(const void *start, size_t size) {
    for (int i = 0; i < watch.count; i++) {
        if ((uintptr_t)start >= watch.stretches[i].start &&
            (uintptr_t)start + size <= watch.stretches[i].end) {
            return true;
        }
    }
    return size == 0;
}

static bool protect(Stretch stretch, bool writable) {
    return tw_pages_protect(stretch.start, stretch.end - stretch.start, writable);
}

bool tw_watch_add(const void *start, size_t size) {
    if (tw_watch_covers(start, size)) {
        return true;
    }
    const Stretch stretch = {page_of((uintptr_t)start),
                             page_of((uintptr_t)start + size - 1) + watch.page_size};
    if (watch.count == MAX_STRETCHES || !protect(stretch, false)) {
        return false;
    }
    watch.stretches[watch.count++] = stretch;
    return true;
}

void tw_watch_remove_all(void) {
    for (int i = 0; i < watch.count; i++) {
        protect(watch.stretches[i], true);
    }
    watch.count = watch.open_count = 0;
}

/* One instruction may reach into two pages, and the watcher may write too. */
bool tw_write_begin(uintptr_t address) {
    const bool is_new = !watch.is_writing;
    watch.is_writing = true;
    if (is_new) {
        watch.address = address;
        watch.watcher.before_write(watch.watcher.user);
    }
    if (watch.count > 0) {
        tw_pages_protect(page_of(address), watch.page_size, true);
        watch.open_pages[watch.open_count++ % MAX_OPEN_PAGES] = page_of(address);
    }
    return is_new;
}

bool tw_write_is_under_way(void) {
    return watch.is_writing;
}

bool tw_write_page_has(uintptr_t address) {
    return page_of(address) == page_of(watch.address);
}

void tw_write_end(void) {
    watch.watcher.after_write(watch.watcher.user, watch.address);
    for (int i = 0; watch.open_count > MAX_OPEN_PAGES && i < watch.count; i++) {
        protect(watch.stretches[i], false);
    }
    for (int i = 0; watch.open_count <= MAX_OPEN_PAGES && i < watch.open_count; i++) {
        tw_pages_protect(watch.open_pages[i], watch.page_size, false);
    }
    watch.open_count = 0;
    watch.is_writing = false;
}
