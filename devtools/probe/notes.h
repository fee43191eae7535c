/* Writes what the probe has to say of fields, as the tw_probe_notes of probe.h. */
#ifndef TW_PROBE_NOTES_H
#define TW_PROBE_NOTES_H

#include "probe/probe.h"
#include "sim/fields/node.h"

/* A text that is NULL is written as an empty one. */
void tw_add_note(tw_buffer *notes, tw_probe_note note);

/* What may not be in state, as far as its types tell. The first note is the place of the game's struct. */
void tw_note_layout(const tw_game *game, tw_buffer *notes);

/* The first few fields that differ, the game's own first, since the engine's mostly differ because they do.
 */
void tw_note_differences(const tw_sim *first, const tw_sim *second, tw_buffer *notes);

/* Each float that holds NaN, and each lone char that holds anything but text, outside a union. `seen` starts
 * empty, and keeps a line of source from being noted twice. */
void tw_note_bad_values(const tw_sim *sim, tw_buffer *seen, tw_buffer *notes);

#endif
