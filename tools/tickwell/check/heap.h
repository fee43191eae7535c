/* Memory that lasts as long as one check, and is freed all at once. Running out of it ends the command. */
#ifndef TW_TOOLS_CHECK_HEAP_H
#define TW_TOOLS_CHECK_HEAP_H

#include "base/buffer.h"

/* Zeroed, it is empty. */
typedef struct tw_heap {
    struct tw_heap_piece *newest;
} tw_heap;

/* Zeroed. */
void *tw_heap_take(tw_heap *heap, size_t size);
const char *tw_heap_print(tw_heap *heap, const char *format, ...) TW_PRINTF(2, 3);
/* A copy of the buffer's bytes, with a zero after them. Frees the buffer. */
void *tw_heap_adopt(tw_heap *heap, tw_buffer *buffer);
void tw_heap_free(tw_heap *heap);

/* An array that grows in a heap. Zeroed, it is empty. */
#define TW_GROWING(Item) \
    struct {             \
        Item *items;     \
        int count;       \
    }

/* A zeroed item at the end of a TW_GROWING. Earlier ones may move. */
#define tw_grow(heap, array)                                                                             \
    ((array)->items = tw_heap_make_room((heap), (array)->items, (array)->count, sizeof *(array)->items), \
     &(array)->items[(array)->count++])

void *tw_heap_make_room(tw_heap *heap, void *items, int count, size_t size);

#endif
