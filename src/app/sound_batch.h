/* The sounds that one tick starts. Of a flood, it keeps only what the mixer would not cut at once, and one
 * more so that the mixer tells of it. */
#ifndef TW_APP_SOUND_BATCH_H
#define TW_APP_SOUND_BATCH_H

#include <tickwell/sound.h>

#include "audio/mixer.h"
#include "sim/effect.h"

enum { TW_BATCH_SOUNDS = TW_MIXER_VOICES + 1 };

typedef struct tw_batched_sound {
    tw_sound_desc settings;
    uint64_t tag;
    char path[TW_MAX_SOUND_PATH];
} tw_batched_sound;

/* With a count of zero it is empty. */
typedef struct tw_sound_batch {
    int count;
    uint8_t order[TW_BATCH_SOUNDS]; /* Their places, as they were asked for. */
    tw_batched_sound places[TW_BATCH_SOUNDS];
} tw_sound_batch;

void tw_sound_batch_add(tw_sound_batch *batch, const tw_effect *sound);

#endif
