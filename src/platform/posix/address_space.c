#define _DEFAULT_SOURCE
#include "platform/address_space.h"

#include <sys/mman.h>

/* It makes do with less under a limit such as `ulimit -v`. */
void *tw_address_space_reserve(size_t *size) {
    for (; *size >= TW_COMMIT_UNIT; *size /= 2) {
        void *start = mmap(NULL, *size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (start != MAP_FAILED) {
            return start;
        }
    }
    return NULL;
}

bool tw_address_space_commit(void *start, size_t size) {
    return mprotect(start, size, PROT_READ | PROT_WRITE) == 0;
}

void tw_address_space_decommit(void *start, size_t size) {
    (void)mmap(start, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
}
