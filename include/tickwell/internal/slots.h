/* What the macros of pool.h expand to. A slot's generation is odd while it is taken, and even lengths keep
 * 8-byte items free of padding. No part of the interface. */
#ifndef TICKWELL_INTERNAL_SLOTS_H
#define TICKWELL_INTERNAL_SLOTS_H

#include <tickwell/core.h>

TW_BEGIN_DECLS

typedef struct tw_slots {
    int32_t count;
    int32_t end;        /* No slot from here on is taken. */
    int32_t first_free; /* Every slot before this one is taken. */
    int32_t next_free;  /* So is every slot between that one and this. */
} tw_slots;

struct tw_handle;

void *tw_slots_spawn(tw_sim *sim, tw_slots *slots, int capacity, void *items, size_t item_size,
                     const char *name);
void tw_slots_release(tw_slots *slots, ptrdiff_t slot);
void tw_slots_clear(tw_slots *slots);
struct tw_handle tw_slots_handle(const tw_slots *slots, ptrdiff_t slot);
bool tw_slots_alive(const tw_slots *slots, struct tw_handle handle);
void *tw_packed_add(int32_t *count, int capacity, void *items, size_t item_size, const char *name);
void tw_packed_remove(int32_t *count, ptrdiff_t index, void *items, size_t item_size);

TW_END_DECLS

#endif
