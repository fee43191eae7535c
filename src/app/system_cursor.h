/* Keeps the system's cursor as it is wanted, and tells the back end only of changes. */
#ifndef TW_APP_SYSTEM_CURSOR_H
#define TW_APP_SYSTEM_CURSOR_H

#include <tickwell/math.h>

#include "base/array.h"
#include "platform/platform.h"

/* The most pixels a side that systems show. */
enum { TW_LARGEST_CURSOR = 256 };

typedef struct tw_cursor_source {
    const tw_bitmap *bitmap; /* Straight alpha. */
    tw_area frame;
    tw_vec2 hot_spot;
    float scale; /* To the window's pixels. */
    bool is_smooth;
    uint64_t version; /* Differs whenever the bitmap does. */
} tw_cursor_source;

/* Zeroed, it is a free arrow. */
typedef struct tw_system_cursor {
    tw_cursor_shape shape;
    uint64_t picture; /* A hash of the source that is shown, or zero for the shape. */
    bool is_captured;
    tw_array pixels;
} tw_system_cursor;

void tw_system_cursor_set_shape(tw_system_cursor *cursor, tw_backend *backend, tw_cursor_shape shape);
/* If memory is short it shows an arrow. */
void tw_system_cursor_set_picture(tw_system_cursor *cursor, tw_backend *backend,
                                  const tw_cursor_source *source);
void tw_system_cursor_capture(tw_system_cursor *cursor, tw_backend *backend, bool is_captured);
void tw_system_cursor_free(tw_system_cursor *cursor);

#endif
