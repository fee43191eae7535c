/* The layout of a game's state, worked out from its preprocessed source, which is the same on every system
 * and needs no debug information. It is text: a line of "NAME HASH" for each definition that state depends
 * on.
 *
 * State may hold a type that is named in a `sizeof`, as in TW_GAME, or in a statement that reaches into the
 * arena or a scene's state. It may hold the value of any enum that counts, as opposed to one that gives each
 * of its constants a number. What those definitions name belongs to the layout too, down to array lengths. */
#ifndef TW_LIVE_LAYOUT_H
#define TW_LIVE_LAYOUT_H

#include "base/buffer.h"

/* Adds the lines of one translation unit that are not there yet. False if memory is short. */
bool tw_layout_add(tw_buffer *layout, const char *preprocessed);

/* Whether state written under `before` means the same under `after`. A definition that is new can't be in
 * that state, so only one that has changed or gone counts; the error names it. */
bool tw_layout_keeps(const char *before, const char *after, tw_error *error);

#endif
