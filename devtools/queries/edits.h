/* Changing a field by hand. An edit belongs to the tick that is showing: it is in state, in the picture and
 * in the recording's file at once, and whoever comes to that tick later finds it there. So nothing is ever
 * pending. The input that was recorded after it stays, and playing on shows what would have happened. */
#ifndef TW_QUERIES_EDITS_H
#define TW_QUERIES_EDITS_H

#include "timeline/rewinder.h"

/* Between ticks, paused or playing, but not during a seek. `value` is text such as tw_node_print gives. It
 * replaces this tick's earlier edit of that field, so a drag may call it on every frame. If it fails, nothing
 * has changed. */
bool tw_edit_field(tw_rewinder *rewinder, const char *path, const char *value, tw_error *error);

/* Its text lasts until the run next changes. */
typedef struct tw_listed_edit {
    uint32_t tick;
    const char *path, *value;
} tw_listed_edit;

/* The recording's edits, in the order of their ticks. */
size_t tw_edit_count(const tw_rewinder *rewinder);
tw_listed_edit tw_edit_at(const tw_rewinder *rewinder, size_t index);

#endif
