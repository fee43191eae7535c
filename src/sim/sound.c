#include <string.h>

#include <tickwell/internal/warnings.h>

#include "sim/private.h"

enum { MUSIC_SLOT = 0 };

static bool is_playable(const char *path, const char *call) {
    if (path == NULL || path[0] == '\0') {
        TW_MISUSE(call, "a sound needs a path");
        return false;
    }
    if (strlen(path) >= TW_MAX_SOUND_PATH) {
        TW_WARN_ONCE("%.60s...: not played, since a sound's path may have %d bytes", path,
                     TW_MAX_SOUND_PATH - 1);
        return false;
    }
    return true;
}

/* Empty if it can't be played. */
static tw_kept keep_path(tw_sim *sim, const char *path, const char *call) {
    return is_playable(path, call) ? tw_keep_text(sim, path) : (tw_kept){0};
}

static tw_sound_desc within_ranges(tw_sound_desc sound) {
    TW_EXPECT_MADE_BY(&sound, TW_SOUND);
    sound.volume = tw_max(sound.volume, 0);
    sound.pan = tw_clamp(sound.pan, -1, 1);
    sound.pitch = tw_clamp(sound.pitch, 0.125f, 8);
    sound.fade = tw_max(sound.fade, 0);
    return sound;
}

void tw_play_sound(tw_sim *sim, const tw_sound_desc *sound) {
    if (is_playable(sound->path, __func__)) {
        const tw_sound_desc within = within_ranges(*sound);
        tw_sim_add_effect(sim, (tw_effect){TW_EFFECT_SOUND, TW_ALL_ROLES, sound->path,
                                           .sound = {within.volume, within.pan, within.pitch, within.fade,
                                                     within.priority}});
    }
}

void tw_play(tw_sim *sim, const char *path) {
    tw_play_sound(sim, &TW_SOUND(path));
}

static void declare_loop(const tw_sim *sim, tw_loop_state *loop, tw_kept path, const tw_sound_desc *sound) {
    tw_sound_desc settings = within_ranges(*sound);
    if (!tw_kept_same(loop->path, path)) {
        *loop = (tw_loop_state){.path = path, .start_tick = sim->engine->tick, .fade = settings.fade};
    }
    loop->volume = settings.volume;
    loop->pan = settings.pan;
    loop->pitch = settings.pitch;
}

static void end_loop(tw_loop_state *loop, float fade) {
    if (!tw_kept_is_empty(loop->path)) {
        *loop = (tw_loop_state){.fade = tw_max(fade, 0)};
    }
}

/* An empty path finds a free slot. */
static tw_loop_state *find_loop(tw_sim *sim, tw_kept path, int32_t instance) {
    for (int slot = MUSIC_SLOT + 1; slot < TW_MAX_LOOPS; slot++) {
        if (tw_kept_same(sim->engine->loops[slot].path, path) &&
            sim->engine->loops[slot].instance == instance) {
            return &sim->engine->loops[slot];
        }
    }
    return NULL;
}

void tw_play_music(tw_sim *sim, const tw_sound_desc *sound) {
    const tw_kept path = keep_path(sim, sound->path, __func__);
    if (!tw_kept_is_empty(path)) {
        declare_loop(sim, &sim->engine->loops[MUSIC_SLOT], path, sound);
    }
}

void tw_stop_music(tw_sim *sim, float fade) {
    end_loop(&sim->engine->loops[MUSIC_SLOT], fade);
}

bool tw_play_loop(tw_sim *sim, const tw_sound_desc *sound) {
    const tw_kept path = keep_path(sim, sound->path, __func__);
    if (tw_kept_is_empty(path)) {
        return false;
    }
    tw_loop_state *loop = find_loop(sim, path, sound->instance);
    loop = loop != NULL ? loop : find_loop(sim, (tw_kept){0}, 0);
    if (loop == NULL) {
        TW_WARN_ONCE("%s: not played, since %d loops are on already", sound->path, TW_MAX_LOOPS - 1);
        return false;
    }
    declare_loop(sim, loop, path, sound);
    loop->instance = sound->instance;
    loop->scene_depth = sim->engine->scene_depth - sim->caller.scenes_above;
    return true;
}

void tw_stop_loop(tw_sim *sim, const char *path, float fade) {
    const tw_kept kept = keep_path(sim, path, __func__);
    for (int slot = MUSIC_SLOT + 1; slot < TW_MAX_LOOPS; slot++) {
        if (tw_kept_same(sim->engine->loops[slot].path, kept)) {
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

static float heard_volume(const tw_sim *sim, int slot) {
    const tw_loop_state *loop = &sim->engine->loops[slot];
    bool covered = false;
    /* The lowest scene covers nothing. */
    for (int level = tw_max_int(loop->scene_depth, 1); level < sim->engine->scene_depth; level++) {
        const tw_scene *scene = tw_sim_scene(sim, level);
        covered = covered || (scene != NULL && scene->modal);
    }
    return covered && slot != MUSIC_SLOT ? 0 : loop->volume;
}

tw_sim_loop tw_sim_loop_at(const tw_sim *sim, int slot) {
    TW_ASSERT(slot >= 0 && slot < TW_MAX_LOOPS, "there is no loop %d", slot);
    const tw_loop_state *loop = &sim->engine->loops[slot];
    const char *path = !tw_kept_is_empty(loop->path) ? tw_kept_text(sim, loop->path) : NULL;
    return (tw_sim_loop){TW_SOUND(path, heard_volume(sim, slot), loop->pan, loop->pitch, loop->fade),
                         loop->start_tick};
}

void tw_set_bus_volume(tw_sim *sim, tw_bus bus, float volume) {
    if ((unsigned)bus < TW_BUS_COUNT) {
        sim->engine->bus_volumes[bus] = tw_max(volume, 0);
    } else {
        TW_MISUSE(__func__, "there is no bus %d", (int)bus);
    }
}

float tw_bus_volume(const tw_sim *sim, tw_bus bus) {
    return (unsigned)bus < TW_BUS_COUNT ? sim->engine->bus_volumes[bus] : 0;
}
