/* A range of addresses that is set aside for good, and takes memory only as it is used. */
#ifndef TW_PLATFORM_ADDRESS_SPACE_H
#define TW_PLATFORM_ADDRESS_SPACE_H

#include <tickwell/core.h>

/* A multiple of every system's page size. */
enum { TW_COMMIT_UNIT = 1 << 16 };

/* Up to `*size` bytes at a multiple of 16, and says how many. NULL if there are none. */
void *tw_address_space_reserve(size_t *size);
/* Makes a part of it usable, in whole units from its start. False if memory is short. */
bool tw_address_space_commit(void *start, size_t size);
/* Gives back the memory of such a part. Committed again, it is zeroed, except on the web. */
void tw_address_space_decommit(void *start, size_t size);

#endif
