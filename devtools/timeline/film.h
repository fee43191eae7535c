/* Turns captured frames into a GIF of about 30 a second. Zeroed, a film has none yet. */
#ifndef TW_TIMELINE_FILM_H
#define TW_TIMELINE_FILM_H

#include "draw/list.h"
#include "formats/gif.h"

typedef struct tw_film {
    tw_gif *gif;
    tw_bitmap held;     /* The last frame, which waits to learn how long it lasts. */
    int64_t held_since; /* In hundredths of a second. */
} tw_film;

/* Whether a frame at this time is far enough from the last. */
bool tw_film_wants(const tw_film *film, double seconds);
/* `window` is all of one. With the `list` that it shows, only the picture is kept, at a size that suits a
 * GIF. */
bool tw_film_add(tw_film *film, const tw_bitmap *window, const tw_draw_list *list, double seconds,
                 tw_error *error);
/* Gives the file's bytes unless `file` is NULL, and leaves the film zeroed. */
bool tw_film_finish(tw_film *film, tw_buffer *file, tw_error *error);

#endif
