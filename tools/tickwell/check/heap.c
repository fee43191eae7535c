#include "heap.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <tickwell/memory.h>

typedef struct tw_heap_piece {
    struct tw_heap_piece *older;
    size_t size;
    max_align_t bytes[];
} Piece;

static _Noreturn void run_out(void) {
    fputs("tickwell: not enough memory\n", stderr);
    exit(1);
}

void *tw_heap_take(tw_heap *heap, size_t size) {
    Piece *piece = size < SIZE_MAX / 2 ? tw_alloc(sizeof *piece + size) : NULL;
    if (piece == NULL) {
        run_out();
    }
    piece->older = heap->newest;
    piece->size = sizeof *piece + size;
    heap->newest = piece;
    return piece->bytes;
}

const char *tw_heap_print(tw_heap *heap, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = tw_heap_take(heap, size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void *tw_heap_adopt(tw_heap *heap, tw_buffer *buffer) {
    if (buffer->failed) {
        run_out();
    }
    void *copy = tw_heap_take(heap, buffer->size + 1);
    if (buffer->size > 0) {
        memcpy(copy, buffer->bytes, buffer->size);
    }
    tw_buffer_free(buffer);
    return copy;
}

/* The capacity is the count, rounded up to a power of two. */
void *tw_heap_make_room(tw_heap *heap, void *items, int count, size_t size) {
    if ((count & (count - 1)) != 0) {
        return items;
    }
    void *larger = tw_heap_take(heap, (count > 0 ? 2 * (size_t)count : 1) * size);
    return count > 0 ? memcpy(larger, items, (size_t)count * size) : larger;
}

void tw_heap_free(tw_heap *heap) {
    while (heap->newest != NULL) {
        Piece *piece = heap->newest;
        heap->newest = piece->older;
        tw_free(piece, piece->size);
    }
}
