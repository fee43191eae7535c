#include "local/loading.h"

#include <tickwell/draw.h>
#include <tickwell/files.h>

#include "sim/messages.h"

static tw_store *store_of(const tw_sim *sim) {
    return tw_sim_view_of(sim)->store;
}

static void hold_scenes(tw_loading *loading, const tw_sim *sim) {
    for (int level = 0; level < TW_MAX_SCENE_DEPTH; level++) {
        const tw_scene *scene = tw_sim_scene(sim, level);
        const tw_scene *before = loading->held[level];
        if (before == NULL && scene == NULL) {
            break;
        }
        /* The new one first, so that what both use stays loaded. */
        if (scene != before && scene != NULL) {
            tw_store_hold(store_of(sim), scene->assets);
        }
        if (scene != before && before != NULL) {
            tw_store_drop(store_of(sim), before->assets);
        }
        loading->held[level] = scene;
    }
}

void tw_loading_follow(tw_loading *loading, const tw_sim *sim, bool steady) {
    hold_scenes(loading, sim);
    const tw_scene *wanted = tw_sim_preload(sim);
    if (wanted != loading->preloading) {
        loading->preloading = wanted;
        tw_store_preload(store_of(sim), wanted != NULL ? wanted->assets : (tw_asset_table){0}, !steady);
        if (steady) {
            tw_store_finish_preload(store_of(sim));
        }
    }
}

void tw_loading_answer(const tw_loading *loading, tw_sim *sim, const tw_seats *seats) {
    const tw_scene *wanted = tw_sim_preload(sim);
    const tw_roles unanswered =
        tw_seats_roles(seats, TW_EVER_SINCE) & TW_ROLE_ANY_PLAYER & ~tw_sim_preloaded_by(sim);
    if (wanted == NULL || wanted != loading->preloading || unanswered == 0 ||
        tw_store_preload_progress(store_of(sim)) < 1) {
        return;
    }
    const tw_id scene = tw_id_of(wanted->name);
    tw_message message = {tw_id_of(TW_PRELOADED_MESSAGE), sizeof scene, &scene, TW_ANY_PLAYER};
    if (!seats->in_match) {
        tw_frame_add_message(tw_sim_inbox(sim), message);
    }
    for (message.player = 0; message.player < seats->count; message.player++) {
        tw_frame_add_message(tw_sim_inbox(sim), message);
    }
}

void tw_loading_change_sim(tw_loading *loading, const tw_sim *old, const tw_sim *sim, bool steady) {
    tw_store_preload(store_of(sim), (tw_asset_table){0}, false);
    loading->preloading = NULL;
    tw_store_hold(store_of(sim), tw_game_of(sim)->assets);
    tw_store_drop(store_of(sim), tw_game_of(old)->assets);
    tw_loading_follow(loading, sim, steady);
}

float tw_preload_progress(const tw_gfx *gfx) {
    const tw_sim *sim = tw_sim_of(gfx);
    if (sim == NULL || store_of(sim) == NULL || tw_sim_preload(sim) == NULL) {
        return 0;
    }
    return tw_store_preload_progress(store_of(sim));
}

tw_sim *tw_sim_create_with_assets(const tw_game *game, uint64_t seed, const char *folder, tw_error *error) {
    tw_sim *sim = tw_sim_prepare(game, seed, error);
    tw_store *store =
        sim != NULL ? tw_store_create_without_user_folder(tw_game_of(sim), folder, error) : NULL;
    if (store == NULL) {
        tw_sim_destroy(sim);
        return NULL;
    }
    tw_store_attach(store, tw_sim_edit_view(sim));
    tw_sim_start_standalone(sim, tw_store_destroy);
    return sim;
}
