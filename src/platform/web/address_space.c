/* WebAssembly can't reserve, and has 2 GiB in all. But a browser backs a page only once it is touched, so a
 * large block that nobody clears costs about the same. */
#include "platform/address_space.h"

#include <stdlib.h>

enum { MOST = 1 << 28 };

void *tw_address_space_reserve(size_t *size) {
    for (*size = *size < MOST ? *size : MOST; *size >= TW_COMMIT_UNIT; *size /= 2) {
        void *start = aligned_alloc(16, *size);
        if (start != NULL) {
            return start;
        }
    }
    return NULL;
}

bool tw_address_space_commit(void *start, size_t size) {
    (void)start;
    (void)size;
    return true;
}

void tw_address_space_decommit(void *start, size_t size) {
    (void)start;
    (void)size;
}
