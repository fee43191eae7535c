/* The hash of state and of data files. */
#ifndef TW_BASE_HASH_H
#define TW_BASE_HASH_H

#include <tickwell/core.h>

/* XXH3, 64 bits. To hash several pieces, pass each result as the next seed. */
uint64_t tw_hash(const void *bytes, size_t size, uint64_t seed);

/* The same with a seed of zero, for bytes that come in pieces. The first gives NULL if memory is short. */
typedef struct tw_hash_stream tw_hash_stream;
tw_hash_stream *tw_hash_stream_create(void);
void tw_hash_stream_destroy(tw_hash_stream *stream);
void tw_hash_stream_begin(tw_hash_stream *stream);
/* Returns the hash of all the pieces so far. */
uint64_t tw_hash_stream_add(tw_hash_stream *stream, const void *bytes, size_t size);

#endif
