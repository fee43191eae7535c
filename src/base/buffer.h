/* Bytes that grow at the end. Zeroed, a buffer is empty. Once it has bytes, a zero that `size` does not
 * count follows them, so text can be read as a string. */
#ifndef TW_BASE_BUFFER_H
#define TW_BASE_BUFFER_H

#include <tickwell/core.h>

typedef struct tw_buffer {
    uint8_t *bytes;
    size_t size;
    size_t capacity;
    bool failed; /* Memory ran short at some time, so a writer can check once, at its end. */
} tw_buffer;

/* Makes room for `extra` more bytes. */
bool tw_buffer_reserve(tw_buffer *buffer, size_t extra);
bool tw_buffer_append(tw_buffer *buffer, const void *bytes, size_t size);
bool tw_buffer_print(tw_buffer *buffer, const char *format, ...) TW_PRINTF(2, 3);
/* Empties it, and keeps its memory. */
void tw_buffer_clear(tw_buffer *buffer);
void tw_buffer_free(tw_buffer *buffer);

/* Its bytes as a string, even if it has none. */
static inline const char *tw_buffer_text(const tw_buffer *buffer) {
    return buffer->size > 0 ? (const char *)buffer->bytes : "";
}

#endif
