#include "app/sound_batch.h"

#include <string.h>

#include <tickwell/debug.h>

static int32_t priority_at(const tw_sound_batch *batch, int index) {
    return batch->places[batch->order[index]].settings.priority;
}

/* Cuts the oldest of the lowest priority, and returns its place; or -1 if the newcomer is lower still. */
static int make_room(tw_sound_batch *batch, int32_t priority) {
    int cut = 0;
    for (int other = 1; other < batch->count; other++) {
        cut = priority_at(batch, other) < priority_at(batch, cut) ? other : cut;
    }
    if (priority < priority_at(batch, cut)) {
        return -1;
    }
    const int place = batch->order[cut];
    memmove(&batch->order[cut], &batch->order[cut + 1], (size_t)(--batch->count - cut));
    return place;
}

void tw_sound_batch_add(tw_sound_batch *batch, const tw_effect *sound) {
    TW_ASSERT(strlen(sound->name) < TW_MAX_SOUND_PATH, "the simulation refuses a longer path");
    if (sound->sound.volume == 0) {
        return;
    }
    const int place = batch->count < TW_BATCH_SOUNDS ? batch->count : make_room(batch, sound->sound.priority);
    if (place < 0) {
        return;
    }
    tw_batched_sound *added = &batch->places[place];
    memcpy(added->path, sound->name, strlen(sound->name) + 1);
    added->settings = TW_SOUND(added->path, sound->sound.volume, sound->sound.pan, sound->sound.pitch,
                               sound->sound.fade, sound->sound.priority);
    added->tag = tw_effect_tag(sound);
    batch->order[batch->count++] = (uint8_t)place;
}
