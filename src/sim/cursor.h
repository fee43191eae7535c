/* What state says of each player's cursor, for the machine that shows it. */
#ifndef TW_SIM_CURSOR_H
#define TW_SIM_CURSOR_H

#include <tickwell/cursor.h>

typedef struct tw_cursor_wish {
    tw_cursor_shape shape;
    tw_cursor_picture_desc
        picture;      /* Shown instead, unless its path is NULL. That lasts until the next tick. */
    bool is_captured; /* Never under a modal scene. */
} tw_cursor_wish;

tw_cursor_wish tw_cursor_wish_of(const tw_sim *sim, int player);

#endif
