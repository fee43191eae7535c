#include <string.h>

#include <tickwell/debug.h>

#include "sim/sim.h"

enum { MUSIC_SLOT = 0 };

static bool usable(const char *path, const char *call) {
    bool fits = path != NULL && path[0] != '\0' && strlen(path) < TW_MAX_SOUND_PATH;
    if (!fits) {
        TW_DEBUG_ONLY(tw_assert_failed(call, "a sound needs a path of 1 to %d bytes", TW_MAX_SOUND_PATH - 1));
    }
    return fits;
}

static tw_sound with_defaults(tw_sound sound) {
    sound.volume = sound.volume != 0 ? tw_max(sound.volume, 0) : 1;
    sound.pan = tw_clamp(sound.pan, -1, 1);
    sound.pitch = sound.pitch != 0 ? tw_clamp(sound.pitch, 0.125f, 8) : 1;
    sound.fade = tw_max(sound.fade, 0);
    return sound;
}

void tw_play_sound(tw_sim *sim, const tw_sound *sound) {
    tw_effect *effect = usable(sound->path, __func__) ? tw_sim_add_effect(sim, TW_EFFECT_SOUND) : NULL;
    if (effect != NULL) {
        effect->sound.settings = with_defaults(*sound);
        effect->sound.settings.path = memcpy(effect->sound.path, sound->path, strlen(sound->path) + 1);
    }
}

void tw_play(tw_sim *sim, const char *path) {
    tw_play_sound(sim, &(tw_sound){path});
}

static void declare_loop(const tw_sim *sim, tw_loop_state *loop, const tw_sound *sound) {
    tw_sound settings = with_defaults(*sound);
    if (strcmp(loop->path, sound->path) != 0) {
        *loop = (tw_loop_state){.start_tick = sim->engine->tick, .fade = settings.fade};
        memcpy(loop->path, sound->path, strlen(sound->path));
    }
    loop->volume = settings.volume;
    loop->pan = settings.pan;
    loop->pitch = settings.pitch;
}

static void end_loop(tw_loop_state *loop, float fade) {
    if (loop->path[0] != '\0') {
        *loop = (tw_loop_state){.fade = tw_max(fade, 0)};
    }
}

/* An empty path finds a free slot. */
static tw_loop_state *find_loop(tw_sim *sim, const char *path, int32_t instance) {
    for (int slot = MUSIC_SLOT + 1; slot < TW_MAX_LOOPS; slot++) {
        if (strcmp(sim->engine->loops[slot].path, path) == 0 &&
            sim->engine->loops[slot].instance == instance) {
            return &sim->engine->loops[slot];
        }
    }
    return NULL;
}

void tw_play_music(tw_sim *sim, const tw_sound *sound) {
    if (usable(sound->path, __func__)) {
        declare_loop(sim, &sim->engine->loops[MUSIC_SLOT], sound);
    }
}

void tw_stop_music(tw_sim *sim, float fade) {
    end_loop(&sim->engine->loops[MUSIC_SLOT], fade);
}

bool tw_play_loop(tw_sim *sim, const tw_sound *sound) {
    if (!usable(sound->path, __func__)) {
        return false;
    }
    tw_loop_state *loop = find_loop(sim, sound->path, sound->instance);
    loop = loop != NULL ? loop : find_loop(sim, "", 0);
    if (loop != NULL) {
        declare_loop(sim, loop, sound);
        loop->instance = sound->instance;
        loop->scene_depth = sim->engine->scene_depth - sim->caller.scenes_above;
    }
    return loop != NULL;
}

void tw_stop_loop(tw_sim *sim, const char *path, float fade) {
    if (!usable(path, __func__)) {
        return;
    }
    for (int slot = MUSIC_SLOT + 1; slot < TW_MAX_LOOPS; slot++) {
        if (strcmp(sim->engine->loops[slot].path, path) == 0) {
            end_loop(&sim->engine->loops[slot], fade);
        }
    }
}

void tw_loops_leave(tw_sim *sim) {
    for (int slot = MUSIC_SLOT + 1; slot < TW_MAX_LOOPS; slot++) {
        tw_loop_state *loop = &sim->engine->loops[slot];
        loop->scene_depth = tw_min_int(loop->scene_depth, sim->engine->scene_depth);
    }
}

float tw_loop_heard_volume(const tw_sim *sim, int slot) {
    const tw_loop_state *loop = &sim->engine->loops[slot];
    bool covered = false;
    /* The lowest scene covers nothing. */
    for (int level = tw_max_int(loop->scene_depth, 1); level < sim->engine->scene_depth; level++) {
        const tw_scene *scene = tw_sim_scene(sim, level);
        covered = covered || (scene != NULL && scene->modal);
    }
    return covered && slot != MUSIC_SLOT ? 0 : loop->volume;
}

void tw_set_bus_volume(tw_sim *sim, tw_bus bus, float volume) {
    bool exists = (unsigned)bus < TW_BUS_COUNT;
    TW_ASSERT(exists, "there is no bus %d", (int)bus);
    if (exists) {
        sim->engine->bus_volumes[bus] = tw_max(volume, 0);
    }
}

float tw_bus_volume(const tw_sim *sim, tw_bus bus) {
    return (unsigned)bus < TW_BUS_COUNT ? sim->engine->bus_volumes[bus] : 0;
}
