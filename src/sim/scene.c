#include <tickwell/internal/warnings.h>

#include "sim/private.h"

const tw_scene *tw_sim_find_scene(const tw_sim *sim, tw_id name) {
    int row = tw_names_find(&sim->scene_names, name);
    return row >= 0 ? &sim->game.scenes.rows[row] : NULL;
}

int tw_sim_scene_depth(const tw_sim *sim) {
    return sim->engine->scene_depth;
}

const tw_scene *tw_sim_scene(const tw_sim *sim, int level) {
    return level >= 0 && level < sim->engine->scene_depth
               ? tw_sim_find_scene(sim, sim->engine->scenes[level].name)
               : NULL;
}

/* One with no callbacks stands in for none. */
static const tw_scene *top_scene(const tw_sim *sim) {
    static const tw_scene none = {0};
    const tw_scene *scene = tw_sim_scene(sim, sim->engine->scene_depth - 1);
    return scene != NULL ? scene : &none;
}

static void call(tw_sim *sim, void (*callback)(tw_sim *)) {
    if (callback != NULL) {
        callback(sim);
    }
}

static void enter(tw_sim *sim, tw_id name) {
    tw_engine_state *engine = sim->engine;
    const tw_scene_entry entry = {.name = name, .arena_mark = engine->used, .annex_mark = sim->annex.size};
    const uint32_t size = tw_sim_find_scene(sim, name)->state_size;
    const bool in_block = engine->scene_depth < TW_SCENES_IN_BLOCK;
    if (!in_block && size > 0 && tw_annex_take(sim, size) == 0) {
        call(sim, top_scene(sim)->resume);
        return;
    }
    engine->scenes[engine->scene_depth++] = entry;
    tw_block_take(sim, in_block ? size : 0);
    TW_LOG_BEGIN("tick %u: enter \"%s\"", engine->tick, top_scene(sim)->name);
    call(sim, top_scene(sim)->enter);
    TW_LOG_END();
}

static void leave(tw_sim *sim) {
    tw_engine_state *engine = sim->engine;
    call(sim, top_scene(sim)->leave);
    tw_processes_leave(sim);
    tw_scene_entry *left = &engine->scenes[--engine->scene_depth];
    TW_SLOT_HOOK(before_release, sim, left);
    tw_block_release(sim, left);
    *left = (tw_scene_entry){0};
    tw_loops_leave(sim);
}

static void carry_out(tw_sim *sim, tw_scene_verb verb, tw_id name) {
    /* An earlier push may have found no room for its scene's state. */
    if (verb == TW_SCENE_POP && sim->engine->scene_depth == 1) {
        return;
    }
    if (verb == TW_SCENE_PUSH) {
        call(sim, top_scene(sim)->suspend);
    } else {
        do {
            leave(sim);
        } while (verb == TW_SCENE_RESET && sim->engine->scene_depth > 0);
    }
    if (verb == TW_SCENE_POP) {
        call(sim, top_scene(sim)->resume);
    } else {
        enter(sim, name);
    }
}

void tw_scenes_settle(tw_sim *sim) {
    tw_scene_requests *requests = &sim->requests;
    if (requests->count == 0) {
        return;
    }
    /* The callbacks may add to the count. */
    for (int i = 0; i < requests->count; i++) {
        TW_SLOT_HOOK(before_scene_change, sim, i);
        carry_out(sim, requests->items[i].verb, requests->items[i].name);
    }
    requests->count = 0;
    tw_history_snap_all(sim);
}

void tw_scenes_update(tw_sim *sim) {
    if (sim->engine->scene_depth > 0) {
        call(sim, top_scene(sim)->update);
        sim->engine->scenes[sim->engine->scene_depth - 1].ticks++;
    }
}

static bool request(tw_sim *sim, tw_scene_verb verb, const char *name, const char *caller) {
    tw_scene_requests *requests = &sim->requests;
    if (verb != TW_SCENE_POP && tw_names_require(&sim->scene_names, name, caller) < 0) {
        return false;
    }
    if (requests->count == TW_MAX_SCENE_REQUESTS) {
        TW_WARN_ONCE("%s was refused after %d changes of scene in one tick; do two scenes enter each other?",
                     caller, TW_MAX_SCENE_REQUESTS);
        return false;
    }
    int depth = requests->count > 0 ? requests->depth_after : sim->engine->scene_depth;
    depth = verb == TW_SCENE_RESET ? 1 : depth + (verb == TW_SCENE_PUSH) - (verb == TW_SCENE_POP);
    if (depth > TW_MAX_SCENE_DEPTH) {
        TW_WARN_ONCE("the scene \"%s\" was not pushed: the stack holds %d; should it be tw_scene_change?",
                     name, TW_MAX_SCENE_DEPTH);
    }
    if (depth < 1 || depth > TW_MAX_SCENE_DEPTH) {
        return false;
    }
    requests->items[requests->count].verb = verb;
    requests->items[requests->count++].name = tw_id_of(name);
    requests->depth_after = depth;
    return true;
}

bool tw_scene_change(tw_sim *sim, const char *name) {
    return request(sim, TW_SCENE_CHANGE, name, __func__);
}

bool tw_scene_push(tw_sim *sim, const char *name) {
    return request(sim, TW_SCENE_PUSH, name, __func__);
}

bool tw_scene_pop(tw_sim *sim) {
    return request(sim, TW_SCENE_POP, NULL, __func__);
}

bool tw_scene_reset(tw_sim *sim, const char *name) {
    return request(sim, TW_SCENE_RESET, name, __func__);
}

bool tw_scene_is(const tw_sim *sim, const char *name) {
    int depth = sim->engine->scene_depth;
    return tw_names_require(&sim->scene_names, name, __func__) >= 0 && depth > 0 &&
           sim->engine->scenes[depth - 1].name == tw_id_of(name);
}

tw_caller tw_sim_act_for(tw_sim *sim, int depth) {
    tw_caller before = sim->caller;
    sim->caller = (tw_caller){depth > 0 ? sim->engine->scene_depth - depth : 0, depth == 0};
    const int level = sim->engine->scene_depth - 1 - sim->caller.scenes_above;
    sim->view.ticks_elsewhere = level >= 0 ? sim->engine->tick - sim->engine->scenes[level].ticks : 0;
    sim->view.scene_is_covered = sim->caller.scenes_above > 0;
    return before;
}

void tw_sim_draw_for(tw_sim *sim, int level) {
    TW_ASSERT(level >= 0 && level < sim->engine->scene_depth, "no scene is at level %d", level);
    tw_sim_act_for(sim, level + 1);
}

static int current_level(const tw_sim *sim) {
    return sim->engine->scene_depth - 1 - sim->caller.scenes_above;
}

uint32_t tw_scene_ticks(const tw_sim *sim) {
    return current_level(sim) >= 0 ? sim->engine->scenes[current_level(sim)].ticks : 0;
}

const void *tw_scene_data(const tw_sim *sim) {
    const tw_scene *scene = tw_sim_scene(sim, current_level(sim));
    return scene != NULL ? scene->data : NULL;
}

/* It is the first thing that the scene took from the arena. */
void *tw_sim_scene_state(const tw_sim *sim, int level) {
    const tw_scene *scene = tw_sim_scene(sim, level);
    if (scene == NULL || scene->state_size == 0) {
        return NULL;
    }
    const tw_scene_entry *entry = &sim->engine->scenes[level];
    return level < TW_SCENES_IN_BLOCK ? sim->block + entry->arena_mark
                                      : tw_region_at(&sim->annex, entry->annex_mark);
}

void *tw_scene_state(tw_sim *sim) {
    return tw_sim_scene_state(sim, current_level(sim));
}
