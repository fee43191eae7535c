/* The built-in processes: delays, tweens and sound fades. */
#include <string.h>

#include <tickwell/internal/warnings.h>

#include "sim/private.h"

static tw_process add(tw_sim *sim, tw_process after, tw_process_family family, float seconds,
                      const void *data, size_t size) {
    tw_process_state *process = tw_process_add(sim, after, family, data, size);
    if (process == NULL) {
        return 0;
    }
    process->length = tw_max_int(tw_ticks_in(sim, seconds), 1);
    return process->id;
}

tw_process tw_delay(tw_sim *sim, tw_process after, float seconds) {
    return add(sim, after, TW_PROCESS_DELAY, seconds, NULL, 0);
}

static tw_process add_tween(tw_sim *sim, tw_process after, const void *field, float seconds,
                            tw_tween_data tween) {
    const size_t size = tween.count * sizeof(float);
    const uintptr_t offset = (uintptr_t)field - (uintptr_t)sim->block;
    if (offset >= sim->view.game_offset && offset <= sim->engine->used - size) {
        tween.offset = (tw_offset)offset;
    } else if (tw_region_find(&sim->annex, field, size, &tween.offset)) {
        tween.offset += TW_ANNEX;
    } else {
        TW_MISUSE("tw_tween", "the field is not in state, or is in a container that grows, whose items move");
        return 0;
    }
    return add(sim, after, TW_PROCESS_TWEEN, seconds, &tween, sizeof tween);
}

tw_process tw_tween(tw_sim *sim, tw_process after, float *field, float to, float seconds, tw_easing easing) {
    return add_tween(sim, after, field, seconds, (tw_tween_data){.count = 1, .easing = easing, .to = {to}});
}

tw_process tw_tween_vec2(tw_sim *sim, tw_process after, tw_vec2 *field, tw_vec2 to, float seconds,
                         tw_easing easing) {
    return add_tween(sim, after, field, seconds,
                     (tw_tween_data){.count = 2, .easing = easing, .to = {to.x, to.y}});
}

tw_offset tw_tween_offset(const tw_process_state *process) {
    tw_tween_data tween;
    memcpy(&tween, process->data, sizeof tween);
    return process->family == TW_PROCESS_TWEEN ? tween.offset : 0;
}

tw_process tw_fade_sound(tw_sim *sim, tw_process after, const char *path, float volume, float seconds) {
    return add(sim, after, TW_PROCESS_FADE, seconds, &(tw_fade_data){tw_id_of(path), .to = tw_max(volume, 0)},
               sizeof(tw_fade_data));
}

/* At the end it is `to` exactly, which a blend need not be. */
static float between(float from, float to, float t) {
    return t != 1 ? tw_lerp(from, to, t) : to;
}

static void move_field(tw_sim *sim, tw_process_state *process) {
    tw_tween_data tween;
    memcpy(&tween, process->data, sizeof tween);
    uint8_t *field = tw_state_at(sim, tween.offset);
    if (process->ticks == 1) {
        memcpy(tween.from, field, tween.count * sizeof(float));
        memcpy(process->data, &tween, sizeof tween);
    }
    float t = tw_ease((tw_easing)tween.easing, process->progress);
    float now[2] = {between(tween.from[0], tween.to[0], t), between(tween.from[1], tween.to[1], t)};
    memcpy(field, now, tween.count * sizeof(float));
}

/* False if the sound is not on. */
static bool move_volume(tw_sim *sim, tw_process_state *process) {
    tw_fade_data fade;
    memcpy(&fade, process->data, sizeof fade);
    bool found = false;
    for (int slot = 0; slot < TW_MAX_LOOPS; slot++) {
        tw_loop_state *loop = &sim->engine->loops[slot];
        if (tw_kept_is_empty(loop->path) || tw_id_of(tw_kept_text(sim, loop->path)) != fade.path) {
            continue;
        }
        if (found) {
            /* There is room for only one instance's `from`, so the others go by what is left. */
            loop->volume = between(loop->volume, fade.to, 1 / (float)(process->length - process->ticks + 1));
        } else {
            fade.from = process->ticks == 1 ? loop->volume : fade.from;
            memcpy(process->data, &fade, sizeof fade);
            loop->volume = between(fade.from, fade.to, process->progress);
        }
        if (process->ticks == process->length && fade.to == 0) {
            *loop = (tw_loop_state){0};
        }
        found = true;
    }
    return found;
}

tw_status tw_timed_process_update(tw_sim *sim, tw_process_state *process) {
    process->progress = (float)++process->ticks / (float)process->length;
    if (process->family == TW_PROCESS_TWEEN) {
        move_field(sim, process);
    } else if (process->family == TW_PROCESS_FADE && !move_volume(sim, process)) {
        return TW_FAILED;
    }
    return process->ticks < process->length ? TW_RUNNING : TW_SUCCEEDED;
}
