#include "timeline/transplant.h"

#include <string.h>

tw_sim *tw_sim_prepare_successor(const tw_sim *old, const tw_game *game, uint64_t seed, tw_error *error) {
    tw_game named = *game;
    named.name = game->name != NULL ? game->name : old->game.name;
    named.internal.identity = old->game.internal.identity;
    tw_sim *sim = tw_sim_prepare(&named, seed, error);
    if (sim == NULL || (old->history.is_kept && !tw_sim_keep_history(sim, error))) {
        tw_sim_destroy(sim);
        return NULL;
    }
    tw_store_attach(old->view.store, &sim->view);
    sim->view.marks = old->view.marks;
    return sim;
}

static bool has_all(const tw_names *names, const tw_names *wanted) {
    for (int row = 0; row < wanted->count; row++) {
        if (tw_names_find(names, wanted->ids[row]) < 0) {
            return false;
        }
    }
    return true;
}

bool tw_sim_can_inherit(const tw_sim *heir, const tw_sim *old) {
    /* State has a bit for each action, by its number. */
    bool same = heir->game.state_size == old->game.state_size && heir->view.size >= old->view.size &&
                heir->game.tick_rate == old->game.tick_rate && heir->actions.count == old->actions.count &&
                memcmp(heir->actions.ids, old->actions.ids, sizeof old->actions.ids) == 0 &&
                has_all(&heir->scene_names, &old->scene_names) &&
                has_all(&heir->listener_names, &old->listener_names) &&
                has_all(&heir->process_names, &old->process_names) &&
                has_all(&heir->job_names, &old->job_names) && has_all(&heir->bot_names, &old->bot_names);
    for (int row = 0; same && row < old->game.scenes.count; row++) {
        same = tw_sim_find_scene(heir, old->scene_names.ids[row])->state_size ==
               old->game.scenes.rows[row].state_size;
    }
    return same;
}

void tw_session_transplant(tw_session *run, tw_sim *sim) {
    tw_jobs_close(&run->jobs);
    tw_store_preload(run->store, (tw_asset_table){0}, false);
    run->preloading = NULL;
    tw_sim *old = run->sim;
    run->sim = run->mapper.sim = sim;
    tw_store_hold(run->store, sim->game.assets);
    tw_store_drop(run->store, old->game.assets);
    /* The held scenes are rows of the old description. */
    tw_session_hold_assets(run);
    tw_profile_rebase(&run->profile, sim);
    tw_sim_destroy(old);
}

static void copy_entries(const tw_playback *playback, const tw_sim *sim, tw_journal_context *context,
                         tw_buffer *bytes) {
    tw_journal_reader reader = {playback->file.bytes, playback->file.size};
    tw_journal_header header;
    tw_entry entry;
    if (!tw_journal_read_header(&reader, &header, NULL)) {
        return;
    }
    while (tw_journal_read(&reader, &entry) && entry.kind != TW_ENTRY_END && entry.kind != TW_ENTRY_LIMIT) {
        if (entry.kind == TW_ENTRY_CHANGE && entry.change.kind == TW_CHANGE_ACTION) {
            entry.change.code = tw_actions_find(&sim->actions, header.actions[entry.change.code]);
        }
        if (entry.kind != TW_ENTRY_CHANGE || entry.change.code >= 0) {
            tw_journal_write(context, bytes, &entry);
        }
    }
}

bool tw_playback_transplant(tw_playback *playback, const tw_sim *sim, uint64_t seed,
                            tw_journal_context *end) {
    tw_journal_header header = tw_journal_header_of(sim, seed);
    tw_buffer bytes = {0};
    *end = (tw_journal_context){0};
    tw_journal_write_header(end, &bytes, &header);
    tw_journal_reader start = {.at = bytes.size, .context = *end};
    end->repeats = tw_alloc(sizeof *end->repeats);
    copy_entries(playback, sim, end, &bytes);
    tw_free(end->repeats, sizeof *end->repeats);
    end->repeats = NULL;
    if (bytes.failed) {
        tw_buffer_free(&bytes);
        return false;
    }
    tw_buffer_free(&playback->file);
    playback->file = bytes;
    playback->reader = start;
    for (int action = 0; action < TW_MAX_ACTIONS; action++) {
        playback->actions[action] = action < sim->actions.count ? action : -1;
    }
    return true;
}
