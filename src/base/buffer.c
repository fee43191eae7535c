#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <tickwell/debug.h>
#include <tickwell/memory.h>

bool tw_buffer_reserve(tw_buffer *buffer, size_t extra) {
    TW_ASSERT(buffer->size < buffer->capacity || buffer->size == 0,
              "the buffer has no room for its closing zero");
    if (extra < buffer->capacity - buffer->size) {
        return true;
    }
    uint8_t *bytes = NULL;
    size_t capacity = buffer->size + extra + 1;
    if (extra < SIZE_MAX / 2 - buffer->size) {
        capacity = capacity > buffer->capacity * 2 ? capacity : buffer->capacity * 2;
        bytes = tw_resize(buffer->bytes, buffer->capacity, capacity);
    }
    if (bytes == NULL) {
        buffer->failed = true;
        return false;
    }
    buffer->bytes = bytes;
    buffer->capacity = capacity;
    return true;
}

bool tw_buffer_append(tw_buffer *buffer, const void *bytes, size_t size) {
    if (!tw_buffer_reserve(buffer, size)) {
        return false;
    }
    if (size > 0) {
        memcpy(buffer->bytes + buffer->size, bytes, size);
    }
    buffer->size += size;
    buffer->bytes[buffer->size] = 0;
    return true;
}

bool tw_buffer_print(tw_buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0 || !tw_buffer_reserve(buffer, (size_t)length)) {
        return false;
    }
    va_start(arguments, format);
    vsnprintf((char *)buffer->bytes + buffer->size, (size_t)length + 1, format, arguments);
    va_end(arguments);
    buffer->size += (size_t)length;
    return true;
}

void tw_buffer_clear(tw_buffer *buffer) {
    buffer->size = 0;
    buffer->failed = false;
    if (buffer->bytes != NULL) {
        buffer->bytes[0] = 0;
    }
}

void tw_buffer_free(tw_buffer *buffer) {
    tw_free(buffer->bytes, buffer->capacity);
    *buffer = (tw_buffer){0};
}
