/* What a simulation has for language.h. None of it is state. */
#ifndef TW_DATA_PHRASES_H
#define TW_DATA_PHRASES_H

#include "base/buffer.h"
#include "base/region.h"

typedef struct tw_phrases {
    tw_region texts;      /* What the callbacks have been given. */
    tw_buffer translated; /* The phrase that is being translated. */
    const char *language; /* This machine's, once this frame has asked. */
    bool is_local;        /* The simulation is no part of a run, so no recording hears of what it reads. */
    /* Unless NULL, it is told of each phrase that is drawn. */
    void (*watch)(void *watcher, const char *phrase, const char *font);
    void *watcher;
} tw_phrases;

static inline bool tw_phrases_open(tw_phrases *phrases) {
    phrases->texts.limit = 64U << 20;
    return tw_region_reserve_all(&phrases->texts, 16384) && tw_buffer_reserve(&phrases->translated, 4096);
}

/* Before each tick, and each picture. */
static inline void tw_phrases_begin(tw_phrases *phrases) {
    tw_region_load(&phrases->texts, NULL, 0);
    phrases->language = NULL;
}

static inline void tw_phrases_close(tw_phrases *phrases) {
    tw_region_free(&phrases->texts);
    tw_buffer_free(&phrases->translated);
}

#endif
