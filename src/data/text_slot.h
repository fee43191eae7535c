/* Where text keeps its layouts between calls. The first text fills it, so a game with none links none of
 * that. */
#ifndef TW_DATA_TEXT_SLOT_H
#define TW_DATA_TEXT_SLOT_H

#include <stddef.h>

typedef struct tw_text_slot {
    struct tw_typesetter *typesetter;
    void (*destroy)(struct tw_typesetter *typesetter);
} tw_text_slot;

static inline void tw_text_slot_free(tw_text_slot *slot) {
    if (slot->typesetter != NULL) {
        slot->destroy(slot->typesetter);
    }
}

#endif
