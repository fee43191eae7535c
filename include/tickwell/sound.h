/* Sound is an effect: `update` asks for it and learns nothing back. A sound that plays once is dropped by a
 * rewind. Music and loops are part of state, so after a rewind the right ones play, from the right place.
 *
 *     tw_play(sim, "shot.wav");
 *     tw_play_sound(sim, &(tw_sound){"boom.wav", .volume = 0.5f, .pan = -1});
 *     tw_play_music(sim, &(tw_sound){"stage.ogg", .fade = 1}); */
#ifndef TICKWELL_SOUND_H
#define TICKWELL_SOUND_H

#include <tickwell/core.h>

TW_BEGIN_DECLS

#define TW_MAX_LOOPS 32       /**< With the music. */
#define TW_MAX_SOUND_PATH 512 /**< Bytes, with the terminator: more than any asset's has. */

/** For a description's `volume`, where zero means the default. */
#define TW_SILENT (-1.0f)

typedef enum tw_bus { TW_BUS_EFFECTS = 0, TW_BUS_MUSIC = 1, TW_BUS_MASTER = 2 } tw_bus;

typedef struct tw_sound {
    const char *path;
    float volume;     /**< A factor; zero means 1. */
    float pan;        /**< From -1, left, to 1. */
    float pitch;      /**< A factor of speed, from 1/8 to 8; zero means 1. */
    float fade;       /**< Seconds to fade in. Even with zero there is no click. */
    int32_t priority; /**< When every voice is busy, the lowest, then the oldest, is cut; never a loop. */
    int32_t instance; /**< Loops of one path play together if this differs, as for each player's engine. */
} tw_sound;

void tw_play(tw_sim *sim, const char *path);
void tw_play_sound(tw_sim *sim, const tw_sound *sound);

/** Loops a track on the music bus, fading across from the one before. If it is on already it goes on, with
 * the new volume, pan and pitch. An Ogg file is streamed. */
void tw_play_music(tw_sim *sim, const tw_sound *sound);
void tw_stop_music(tw_sim *sim, float fade);

/** Loops a sound on the effects bus until it is stopped. If it is on already it goes on, with the new
 * volume, pan and pitch, so this may be called every tick. False if TW_MAX_LOOPS are on. It is silent
 * while a `modal` scene, such as the pause menu, covers the one that last made this call. */
bool tw_play_loop(tw_sim *sim, const tw_sound *sound);
/** Stops every instance. To quiet just one, play it at TW_SILENT. */
void tw_stop_loop(tw_sim *sim, const char *path, float fade);

/** Scales a bus, for ducking under a pause menu, say. Each starts at 1, and here zero is silence. */
void tw_set_bus_volume(tw_sim *sim, tw_bus bus, float volume);
float tw_bus_volume(const tw_sim *sim, tw_bus bus);

TW_END_DECLS

#endif
