/* Waiting for a scene's assets. Machines load at their own pace and each says when it is done, in a message,
 * so all of them see the wait end at the same tick. */
#include <string.h>

#include "sim/private.h"

static void want(tw_sim *sim, tw_id scene) {
    sim->engine->requests.preload = scene;
    sim->engine->received.preloaded_by = 0;
}

bool tw_preload(tw_sim *sim, const char *scene) {
    if (tw_names_require(&sim->scene_names, scene, __func__) < 0) {
        return true;
    }
    if (sim->engine->requests.preload != tw_id_of(scene)) {
        want(sim, tw_id_of(scene));
    }
    return sim->engine->received.preloaded_by == TW_ROLE_ANY_PLAYER;
}

const tw_scene *tw_sim_preload(const tw_sim *sim) {
    return sim->engine->requests.preload != 0 ? tw_sim_find_scene(sim, sim->engine->requests.preload) : NULL;
}

tw_roles tw_sim_preloaded_by(const tw_sim *sim) {
    return sim->engine->received.preloaded_by;
}

void tw_preload_receive(tw_sim *sim, const tw_message *message) {
    const tw_id wanted = sim->engine->requests.preload;
    if (wanted != 0 && message->size == sizeof wanted && memcmp(message->data, &wanted, sizeof wanted) == 0) {
        sim->engine->received.preloaded_by |= tw_role_of_player(message->player);
    }
}

void tw_preload_begin_tick(tw_sim *sim) {
    tw_received_state *received = &sim->engine->received;
    if (sim->engine->requests.preload == 0) {
        return;
    }
    bool is_done = received->preloaded_by != 0;
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        is_done = is_done && (!received->input.players[player].controller.connected ||
                              (received->preloaded_by & tw_role_of_player(player)) != 0);
    }
    /* With no run to answer, there is nothing to wait for. */
    if (is_done || sim->is_standalone) {
        received->preloaded_by = TW_ROLE_ANY_PLAYER;
    }
}

/* Once the scene is entered, it keeps its assets itself. */
void tw_preload_end_tick(tw_sim *sim) {
    const tw_engine_state *engine = sim->engine;
    const tw_scene_entry *top = &engine->scenes[tw_max_int(engine->scene_depth - 1, 0)];
    if (top->name == engine->requests.preload && top->ticks == 0) {
        want(sim, 0);
    }
}
