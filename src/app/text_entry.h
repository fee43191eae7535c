/* Passes an open text field between a frame's drawing and the back end. */
#ifndef TW_APP_TEXT_ENTRY_H
#define TW_APP_TEXT_ENTRY_H

#include "draw/input_wishes.h"
#include "platform/platform.h"

/* What the back end was last told. Zeroed, that is that no field is open. */
typedef struct tw_told_entry {
    bool is_open;
    uint64_t hash;
} tw_told_entry;

/* For TW_DEVICE_COMPOSITION. */
void tw_text_entry_compose(tw_input_wishes *wishes, const tw_device_event *event);
/* After a frame has been drawn, presented or not. Unless `is_played`, what it asked for is ignored. */
void tw_text_entry_follow(tw_told_entry *told, tw_backend *backend, tw_input_wishes *wishes,
                          const tw_fit *fit, bool is_played);

#endif
