/* How state holds bytes of any length. They never change, and a tw_kept names them by their hash, so it may
 * be copied, overwritten or zeroed like a number. Bytes that nothing in state names are collected when a
 * later tick begins. No part of the interface. */
#ifndef TICKWELL_INTERNAL_KEPT_H
#define TICKWELL_INTERNAL_KEPT_H

#include <tickwell/asset.h>

TW_BEGIN_DECLS

/* Zeroed, it names no bytes. */
typedef struct tw_kept {
    uint32_t mark; /* A constant, by which the collector finds it among bytes of unknown types. */
    uint32_t hash[2];
} tw_kept;

/* Keeps a copy, unless the same bytes are kept already. They may not hold a tw_kept themselves. If there is
 * no room it warns, and the result is zeroed. */
tw_kept tw_keep(tw_sim *sim, const void *bytes, size_t size);
tw_kept tw_keep_text(tw_sim *sim, const char *text);
/* Names the bytes of `kept` and then these, at a cost in proportion to these alone. It replaces `kept`, and
 * can't be read until the tick has ended. */
tw_kept tw_keep_more(tw_sim *sim, tw_kept kept, const void *bytes, size_t size);

/* Never NULL. They last until the next tick begins. */
tw_bytes tw_kept_bytes(const tw_sim *sim, tw_kept kept);
const char *tw_kept_text(const tw_sim *sim, tw_kept kept);

static inline bool tw_kept_is_empty(tw_kept kept) {
    return kept.mark == 0;
}

static inline bool tw_kept_same(tw_kept a, tw_kept b) {
    return a.mark == b.mark && a.hash[0] == b.hash[0] && a.hash[1] == b.hash[1];
}

TW_END_DECLS

#endif
