/* What the probe tells of a game's text, for the check of its translations. */
#ifndef TW_PROBE_DRAWN_TEXT_H
#define TW_PROBE_DRAWN_TEXT_H

#include "base/values.h"
#include "probe/notes.h"

/* Its language and font, its fonts' fallbacks, and its sources. */
void tw_note_text_settings(const tw_game *game, const tw_source_file *sources, tw_buffer *notes);

/* Zeroed, none has been drawn. */
typedef struct tw_drawn_phrases {
    tw_buffer notes, outline;
    tw_index seen;
} tw_drawn_phrases;

/* From now on, notes each key that the simulation's `draw` shows, once for each font. */
void tw_watch_phrases(tw_drawn_phrases *drawn, const tw_sim *sim);
void tw_drawn_phrases_free(tw_drawn_phrases *drawn);

#endif
