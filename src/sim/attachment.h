/* Bytes that leave state for a file may name kept ones, as a large tw_tile_changes does. An attachment is a
 * copy of those, to be stored with their holder and kept again when it comes back. */
#ifndef TW_SIM_ATTACHMENT_H
#define TW_SIM_ATTACHMENT_H

#include "sim/private.h"

/* False, after an assertion, if it names a container, which has no attachment. */
bool tw_can_leave_state(const tw_sim *sim, tw_bytes holder, const char *name, const char *call);
/* It is empty if the holder names nothing, differs whenever the holder does, and lasts until the next call.
 * False if memory is short. */
bool tw_attachment_make(tw_sim *sim, tw_bytes holder, tw_bytes *attachment);
/* This changes nothing that state means, so `draw` may cause it. */
void tw_attachment_keep(const tw_sim *sim, tw_bytes attachment);
/* The size of the holder, in bytes that may end with its attachment. */
size_t tw_attachment_start(tw_bytes whole);

#endif
