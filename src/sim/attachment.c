/* An attachment is each of the kept things after its size in four bytes, and then a Seal. */
#include "sim/attachment.h"

#include <string.h>

#include <tickwell/internal/warnings.h>

#include "base/hash.h"

typedef struct Seal {
    uint64_t holder_hash;
    uint32_t holder_size;
    char mark[4];
} Seal;

static Seal seal_of(tw_bytes holder) {
    return (Seal){tw_hash(holder.bytes, holder.size, 0), (uint32_t)holder.size, {'\x89', 'T', 'W', 'K'}};
}

static void add_kept(void *buffer, tw_bytes kept) {
    tw_buffer_append(buffer, &(uint32_t){(uint32_t)kept.size}, sizeof(uint32_t));
    tw_buffer_append(buffer, kept.bytes, kept.size);
}

bool tw_can_leave_state(const tw_sim *sim, tw_bytes holder, const char *name, const char *call) {
    if (sim->heap.size == 0 || tw_linked_heap == NULL || !tw_linked_heap->is_named_in(sim, holder)) {
        return true;
    }
    TW_MISUSE(call,
              "\"%s\" holds a container or a tw_string, whose contents are not in those bytes; save it to a "
              "slot, as tickwell/slot.h shows",
              name);
    return false;
}

bool tw_attachment_make(tw_sim *sim, tw_bytes holder, tw_bytes *attachment) {
    tw_buffer *buffer = &sim->attachment;
    tw_buffer_clear(buffer);
    tw_keeper_visit_named(&sim->keeper, holder, add_kept, buffer);
    if (buffer->size > 0) {
        const Seal seal = seal_of(holder);
        tw_buffer_append(buffer, &seal, sizeof seal);
    }
    *attachment = (tw_bytes){buffer->bytes, buffer->size};
    return !buffer->failed;
}

void tw_attachment_keep(const tw_sim *sim, tw_bytes attachment) {
    const size_t end = attachment.size > sizeof(Seal) ? attachment.size - sizeof(Seal) : 0;
    uint32_t size;
    for (size_t at = 0; end - at >= sizeof size; at += size) {
        memcpy(&size, attachment.bytes + at, sizeof size);
        at += sizeof size;
        size = size < end - at ? size : (uint32_t)(end - at);
        tw_keep((tw_sim *)sim, attachment.bytes + at, size);
    }
}

size_t tw_attachment_start(tw_bytes whole) {
    Seal found;
    if (whole.size < sizeof found) {
        return whole.size;
    }
    memcpy(&found, whole.bytes + whole.size - sizeof found, sizeof found);
    if (found.holder_size >= whole.size - sizeof found) {
        return whole.size;
    }
    const Seal expected = seal_of((tw_bytes){whole.bytes, found.holder_size});
    return memcmp(&found, &expected, sizeof found) == 0 ? found.holder_size : whole.size;
}
