#include <tickwell/memory.h>

#include "base/hash.h"
#include "base/xxh3.h"

struct tw_hash_stream {
    uint8_t room[sizeof(XXH3_state_t) + _Alignof(XXH3_state_t)];
};

/* It wants a stricter alignment than the heap's. */
static XXH3_state_t *state_of(tw_hash_stream *stream) {
    return (XXH3_state_t *)(void *)(stream->room + -(uintptr_t)stream->room % _Alignof(XXH3_state_t));
}

tw_hash_stream *tw_hash_stream_create(void) {
    return tw_alloc(sizeof(tw_hash_stream));
}

void tw_hash_stream_destroy(tw_hash_stream *stream) {
    tw_free(stream, sizeof *stream);
}

void tw_hash_stream_begin(tw_hash_stream *stream) {
    XXH3_64bits_reset(state_of(stream));
}

uint64_t tw_hash_stream_add(tw_hash_stream *stream, const void *bytes, size_t size) {
    XXH3_64bits_update(state_of(stream), bytes, size);
    return XXH3_64bits_digest(state_of(stream));
}
