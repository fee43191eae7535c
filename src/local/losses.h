/* The ways in which the player's progress is not being kept. Whoever finds one sets it here, and notice.h
 * tells the player. None of it is state. */
#ifndef TW_LOCAL_LOSSES_H
#define TW_LOCAL_LOSSES_H

#include <stdio.h>
#include <string.h>

#include <tickwell/core.h>

/* The gravest is first. */
typedef enum tw_loss {
    TW_LOSS_NEWER_SAVE,
    TW_LOSS_UNREADABLE_SAVE,
    TW_LOSS_STORAGE_REFUSED,
    TW_LOSS_SAVE_UNWRITTEN,
    TW_LOSS_SAVE_FULL,
    TW_LOSS_FILE_UNWRITTEN,
    TW_LOSS_OPTIONS_UNWRITTEN,
    /* Those from here on happen once, and do not go on. */
    TW_LOSS_DAMAGED_SAVE,
    TW_LOSS_OTHER_COPY,
    TW_LOSS_FILE_UNREADABLE,
    TW_LOSS_OPTIONS_UNREADABLE,
    TW_LOSS_COUNT,
    TW_FIRST_PAST_LOSS = TW_LOSS_DAMAGED_SAVE
} tw_loss;

enum { TW_MAX_LOSS_CAUSE = 128 };

typedef struct tw_losses {
    bool present[TW_LOSS_COUNT];
    char causes[TW_LOSS_COUNT][TW_MAX_LOSS_CAUSE]; /* In the system's words, or empty. */
} tw_losses;

/* Of an error, which may be NULL, only the part after its last colon means anything to a player. */
static inline void tw_loss_set(tw_losses *losses, tw_loss loss, const tw_error *error) {
    const char *colon = error != NULL ? strrchr(error->message, ':') : NULL;
    losses->present[loss] = true;
    snprintf(losses->causes[loss], TW_MAX_LOSS_CAUSE, "%s",
             colon != NULL && colon[1] == ' ' ? colon + 2 : "");
}

#endif
