#include "platform/address_space.h"

#include "platform/windows/win32.h"

void *tw_address_space_reserve(size_t *size) {
    for (; *size >= TW_COMMIT_UNIT; *size /= 2) {
        void *start = VirtualAlloc(NULL, *size, MEM_RESERVE, PAGE_NOACCESS);
        if (start != NULL) {
            return start;
        }
    }
    return NULL;
}

bool tw_address_space_commit(void *start, size_t size) {
    return VirtualAlloc(start, size, MEM_COMMIT, PAGE_READWRITE) != NULL;
}

void tw_address_space_decommit(void *start, size_t size) {
    VirtualFree(start, size, MEM_DECOMMIT);
}
