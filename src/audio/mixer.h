/* The mixer. One thread gives it commands and another may render; they share a lock-free queue and a flag for
 * each sound, so rendering never waits, allocates or calls the system. A command that returns false found the
 * queue full, as it is when nothing renders, and did nothing.
 *
 * The caller names each sound with a ticket of its own choosing. From a play until tw_mixer_finished says so,
 * the ticket is in use and the sound's samples must stay. */
#ifndef TW_AUDIO_MIXER_H
#define TW_AUDIO_MIXER_H

#include <tickwell/sound.h>

#include "audio/voice.h"

enum { TW_MIXER_VOICES = 64, TW_MIXER_TICKETS = 512 };

typedef struct tw_mixer tw_mixer;

typedef struct tw_mixer_sound {
    tw_voice_source source;
    tw_voice_settings settings; /* Volume from 0, pan from -1 to 1, and pitch from 1/8 to 8. */
    tw_bus bus;
    uint32_t first_frame;
    uint32_t fade_frames; /* To full level, from `fade_from`. */
    float fade_from;
    int32_t priority;
    bool kept; /* Never stolen, nor dropped for being late. */
} tw_mixer_sound;

/* A source of samples besides the voices. Its own struct starts with one of these. */
typedef struct tw_mixer_feed {
    /* On the thread that renders: adds to `samples`. `buses` has the volume of each tw_bus. */
    void (*mix)(struct tw_mixer_feed *feed, float *samples, size_t frames, const float *buses);
    void (*destroy)(struct tw_mixer_feed *feed);
} tw_mixer_feed;

tw_mixer *tw_mixer_create(void);
void tw_mixer_destroy(tw_mixer *mixer);

/* At most once. The mixer destroys it in the end. */
void tw_mixer_set_feed(tw_mixer *mixer, tw_mixer_feed *feed);

/* Whether the next command will be taken. */
bool tw_mixer_has_room(const tw_mixer *mixer);
bool tw_mixer_play(tw_mixer *mixer, int ticket, const tw_mixer_sound *sound);
bool tw_mixer_change(tw_mixer *mixer, int ticket, tw_voice_settings settings);
bool tw_mixer_stop(tw_mixer *mixer, int ticket, uint32_t fade_frames);
bool tw_mixer_stop_all(tw_mixer *mixer);
bool tw_mixer_set_bus(tw_mixer *mixer, tw_bus bus, float volume);
bool tw_mixer_finished(const tw_mixer *mixer, int ticket);
/* Whether a sound has ever found every voice busy. */
bool tw_mixer_was_crowded(const tw_mixer *mixer);
/* Given the time, the mixer drops a sound that waited over half a second for rendering to begin. Otherwise a
 * device that starts late, as a browser's does, would play all that it had missed at once. */
void tw_mixer_set_time(tw_mixer *mixer, uint32_t milliseconds);

/* Writes interleaved stereo, which is TW_LIMITER_DELAY frames late. */
void tw_mixer_render(tw_mixer *mixer, float *samples, size_t frames);

#endif
