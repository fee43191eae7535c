/* Sound is an effect: `update` asks for it and learns nothing back. A sound that plays once is dropped by a
 * rewind. Music and loops are part of state, so after a rewind the right ones play, from the right place.
 *
 *     tw_play(sim, "shot.wav");
 *     tw_play_sound(sim, &TW_SOUND("boom.wav", .volume = 0.5f, .pan = -1));
 *     tw_play_music(sim, &TW_SOUND("stage.ogg", .fade = 1)); */
#ifndef TICKWELL_SOUND_H
#define TICKWELL_SOUND_H

#include <tickwell/desc.h>

TW_BEGIN_DECLS

#define TW_MAX_LOOPS 32       /**< With the music. */
#define TW_MAX_SOUND_PATH 512 /**< Bytes, with the terminator: more than any asset's has. */

typedef enum tw_bus { TW_BUS_EFFECTS = 0, TW_BUS_MUSIC = 1, TW_BUS_MASTER = 2 } tw_bus;

typedef struct tw_sound_desc {
    TW_DESC_MARK;
    const char *path;
    float volume TW_DEFAULT(1); /**< A factor. */
    float pan;                  /**< From -1, left, to 1. */
    float pitch TW_DEFAULT(1);  /**< A factor of speed, from 1/8 to 8. */
    float fade;                 /**< Seconds to fade in. Even with zero there is no click. */
    int32_t priority; /**< When every voice is busy, the lowest, then the oldest, is cut; never a loop. */
    int32_t instance; /**< Loops of one path play together if this differs, as for each player's engine. */
} tw_sound_desc;

#define TW_SOUND(...) TW_VALUE(tw_sound_desc, TW_SOUND_INIT(__VA_ARGS__))
#define TW_SOUND_INIT(...) TW_FIELDS((.volume = 1, .pitch = 1), __VA_ARGS__)

void tw_play(tw_sim *sim, const char *path);
void tw_play_sound(tw_sim *sim, const tw_sound_desc *sound);

/** Loops a track on the music bus, fading across from the one before. If it is on already it goes on, with
 * the new volume, pan and pitch. An Ogg file is streamed. */
void tw_play_music(tw_sim *sim, const tw_sound_desc *sound);
void tw_stop_music(tw_sim *sim, float fade);

/** Loops a sound on the effects bus until it is stopped. If it is on already it goes on, with the new
 * volume, pan and pitch, so this may be called every tick. False if TW_MAX_LOOPS are on. It is silent
 * while a `modal` scene, such as the pause menu, covers the one that last made this call. */
bool tw_play_loop(tw_sim *sim, const tw_sound_desc *sound);
/** Stops every instance. To quiet just one, play it at a volume of zero. */
void tw_stop_loop(tw_sim *sim, const char *path, float fade);

/** Scales a bus, for ducking under a pause menu, say. Each starts at 1. */
void tw_set_bus_volume(tw_sim *sim, tw_bus bus, float volume);
float tw_bus_volume(const tw_sim *sim, tw_bus bus);

TW_END_DECLS

#endif
