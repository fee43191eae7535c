/* What a frame's drawing has asked of this machine's input, and what it may know of it. */
#ifndef TW_DRAW_INPUT_WISHES_H
#define TW_DRAW_INPUT_WISHES_H

#include <string.h>

#include <tickwell/internal/warnings.h>
#include <tickwell/typing.h>

#include "base/buffer.h"
#include "draw/gfx.h"

enum { TW_MAX_RESERVED_AREAS = 16 };

typedef struct tw_input_wishes {
    /* The app sets these. */
    bool uses_touch;
    bool is_covered; /* What is being drawn lies under the lobby. */
    tw_buffer composition;
    int32_t composition_caret;

    /* Drawing sets these. */
    bool has_entry;
    tw_text_entry entry; /* Its selection is in the next. */
    tw_buffer selection;
    bool reserves_all;
    int reserved_count;
    tw_rect reserved[TW_MAX_RESERVED_AREAS];
} tw_input_wishes;

/* Inline, since a program with no tw_gfx calls it too. */
static inline void tw_wish_for_entry(tw_input_wishes *wishes, const tw_text_entry *entry) {
    wishes->has_entry = true;
    wishes->entry = *entry;
    tw_buffer_clear(&wishes->selection);
    if (entry->selection != NULL && entry->selection[0] != '\0' &&
        !tw_buffer_append(&wishes->selection, entry->selection, strlen(entry->selection))) {
        TW_WARN_ONCE("there is not enough memory to copy the selected text");
    }
}

/* Forgets what drawing has set, and gives `wishes` what is asked from now on. With NULL, nothing is heard. */
void tw_gfx_hear_wishes(tw_gfx *gfx, tw_input_wishes *wishes);

#endif
