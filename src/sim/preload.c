#include "sim/preload.h"

#include <string.h>

#include <tickwell/debug.h>

#define PRELOADED "tickwell.preloaded"

bool tw_preload(tw_sim *sim, const char *scene) {
    tw_id name = tw_id_of(scene);
    if (tw_names_require(&sim->scene_names, scene, __func__) < 0) {
        return true;
    }
    if (sim->engine->preload != name) {
        sim->engine->preload = name;
        sim->engine->preloaded = false;
    }
    return sim->engine->preloaded;
}

const tw_scene *tw_sim_preload(const tw_sim *sim) {
    return tw_sim_find_scene(sim, sim->engine->preload);
}

bool tw_sim_send_preloaded(tw_sim *sim) {
    return tw_sim_send_message(sim, PRELOADED, &sim->engine->preload, sizeof(tw_id));
}

void tw_sim_preload_begin_tick(tw_sim *sim) {
    tw_engine_state *engine = sim->engine;
    /* With no host to answer, there is nothing to wait for. */
    if (engine->preload != 0 && (sim->view.store == NULL || sim->destroy_store != NULL)) {
        engine->preloaded = true;
    }
    const tw_message *message;
    for (int i = 0; engine->preload != 0 && (message = tw_message_at(sim, i)) != NULL; i++) {
        engine->preloaded |= message->name == tw_id_of(PRELOADED) && message->size == sizeof(tw_id) &&
                             memcmp(message->data, &engine->preload, sizeof(tw_id)) == 0;
    }
}

/* Once the scene is entered, it keeps its assets itself. */
void tw_sim_preload_end_tick(tw_sim *sim) {
    tw_engine_state *engine = sim->engine;
    const tw_scene_entry *top = &engine->scenes[tw_max_int(engine->scene_depth - 1, 0)];
    if (top->name == engine->preload && top->ticks == 0) {
        engine->preload = 0;
        engine->preloaded = false;
    }
}
