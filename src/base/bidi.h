/* Unicode's algorithm for text that runs both ways (UAX #9). It gives each character a *level*: even levels
 * run from left to right, odd ones from right to left, and a higher one is nested in a lower. */
#ifndef TW_BASE_BIDI_H
#define TW_BASE_BIDI_H

#include "base/characters.h"

enum { TW_BIDI_AUTO = -1 };

typedef struct tw_bidi_item {
    uint32_t code; /* Only brackets need it. */
    uint8_t kind;  /* A tw_bidi_class. */
    uint8_t level; /* The result. */
    /* The algorithm's own. */
    uint8_t type, embedding;
    int32_t partner, member;
} tw_bidi_item;

/* Sets the levels of one paragraph, and returns its own. `level` is 0, 1, or TW_BIDI_AUTO for that of its
 * first letter. */
int tw_bidi_resolve(tw_bidi_item *items, int32_t count, int level);

typedef struct tw_bidi_piece {
    int32_t index; /* The caller's. */
    uint8_t level;
} tw_bidi_piece;

/* Takes the pieces of one line in reading order, and leaves them in order from left to right. */
void tw_bidi_reorder(tw_bidi_piece *pieces, int32_t count);

static inline bool tw_bidi_is_isolate(int kind) {
    return kind >= TW_BIDI_LRI && kind <= TW_BIDI_FSI;
}

/* Whether it is a letter with a direction of its own. */
static inline bool tw_bidi_is_strong(int kind) {
    return kind <= TW_BIDI_AL;
}

/* Whether the algorithm passes over it, once it has had its effect. */
static inline bool tw_bidi_is_removed(int kind) {
    return kind == TW_BIDI_BN || (kind >= TW_BIDI_LRE && kind <= TW_BIDI_PDF);
}

#endif
