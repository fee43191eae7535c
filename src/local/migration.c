/* A game brings an older save up to date in its `start`. When the running game's `start` can't do that, since
 * it is past or sees only a part of the save, another run of the game does, as the next launch would have. */
#include "local/local.h"

typedef struct Migration {
    tw_profile *profile;
    const tw_game *game;
} Migration;

static void keep_only_saves(void *user, const tw_effect *effect) {
    const Migration *migration = user;
    if (effect->kind == TW_EFFECT_SAVE) {
        tw_profile_save(migration->profile, migration->game, effect->data);
    }
}

bool tw_local_migrate_save(tw_local *local, const tw_game *game, tw_error *error) {
    tw_profile *profile = &local->profile;
    if (profile->save_version >= game->save_version || profile->save.size == 0) {
        tw_profile_take_version(profile, game);
        return true;
    }
    /* It is `local`'s to close, also if the game's code crashes. */
    tw_game_run *run = &local->migration;
    tw_run_close(run);
    Migration migration = {profile, game};
    bool migrated = tw_run_open(run, game, (tw_run_desc){.seed = local->desc.seed}, error);
    if (migrated) {
        tw_store_attach(tw_sim_view_of(local->sim)->store, tw_sim_edit_view(run->sim));
        run->outlet = (tw_outlet){keep_only_saves, NULL, &migration};
        migrated = (tw_profile_send(profile, run->sim, false, &run->recorded) ||
                    tw_fail(error, "not enough memory for the save")) &&
                   tw_run_start(run, &run->recorded, error);
    }
    if (migrated) {
        tw_profile_take_version(profile, game);
    }
    tw_run_close(run);
    return migrated;
}
