/* A game brings an older save up to date in its `start`. When the running game's `start` can't do that, since
 * it is past or sees only a part of the save, another run of the game does, as the next launch would have. */
#include <string.h>

#include "local/file_requests.h"
#include "local/local.h"
#include "sim/messages.h"

static bool short_of_memory(tw_error *error) {
    return tw_fail(error, "not enough memory to bring the save up to date");
}

static bool run_start(tw_local *local, const tw_game *game, tw_error *error) {
    const tw_profile *profile = &local->profile;
    tw_game_run *run = &local->migration;
    tw_run_close(run);
    if (!tw_run_open(run, game, (tw_run_desc){.seed = local->desc.seed}, error)) {
        return false;
    }
    tw_store_attach(tw_sim_view_of(local->sim)->store, tw_sim_edit_view(run->sim));
    const tw_bytes values = {profile->unmigrated.bytes, profile->unmigrated.size};
    return ((tw_profile_send_changed_options(profile, run->sim, &run->recorded) &&
             tw_send_save(&run->recorded, profile->unmigrated_version, values)) ||
            short_of_memory(error)) &&
           tw_run_start(run, &run->recorded, error);
}

/* A migration may also move a key into an option or a file. */
static void keep_what_start_wrote(tw_local *local, const tw_sim *sim) {
    tw_profile *profile = &local->profile;
    tw_effect effect;
    for (size_t at = 0; tw_effects_next(tw_sim_effects(sim), &at, &effect);) {
        if (effect.kind == TW_EFFECT_SAVE) {
            tw_profile_save(profile, tw_game_of(sim), &effect, TW_ALL_ROLES);
        } else if (effect.kind == TW_EFFECT_OPTION) {
            tw_profile_set_option(profile, tw_option_slot_named(tw_sim_option_slots(sim), effect.name),
                                  (const char *)effect.data.bytes);
        } else if (effect.kind == TW_EFFECT_WRITE_FILE &&
                   tw_has_user_files(local->desc.driver, tw_game_of(sim))) {
            tw_serve_file_write(sim, &effect, profile);
        }
    }
}

static bool save_is(tw_profile *profile, const tw_buffer *values) {
    const tw_bytes now = tw_values_packed(&profile->save);
    return now.size == values->size && (now.size == 0 || memcmp(now.bytes, values->bytes, now.size) == 0);
}

static tw_migration migrate(tw_local *local, const tw_game *game, tw_error *error) {
    tw_profile *profile = &local->profile;
    if (!run_start(local, game, error)) {
        return TW_MIGRATION_FAILED;
    }
    const tw_bytes values = tw_values_packed(&profile->save);
    tw_buffer before = {0};
    const bool was_dirty = profile->save_file.dirty;
    if (!tw_buffer_append(&before, values.bytes, values.size) ||
        !tw_values_load(&profile->save, (tw_bytes){profile->unmigrated.bytes, profile->unmigrated.size})) {
        tw_buffer_free(&before);
        short_of_memory(error);
        return TW_MIGRATION_FAILED;
    }
    profile->save_version = profile->unmigrated_version;
    keep_what_start_wrote(local, local->migration.sim);
    const bool changed = !save_is(profile, &before);
    profile->save_file.dirty = was_dirty || changed;
    tw_buffer_free(&before);
    return changed ? TW_MIGRATION_CHANGED_SAVE : TW_MIGRATION_CHANGED_NOTHING;
}

tw_migration tw_local_migrate_save(tw_local *local, const tw_game *game, tw_error *error) {
    tw_profile *profile = &local->profile;
    /* What is waiting is written under the version that saved it. */
    tw_profile_flush(profile, local->sim);
    if (!tw_profile_keep_unmigrated(profile, game)) {
        short_of_memory(error);
        return TW_MIGRATION_FAILED;
    }
    tw_migration result = TW_MIGRATION_CHANGED_NOTHING;
    if (profile->unmigrated.size > 0 && profile->unmigrated_version < game->save_version &&
        profile->save_version <= game->save_version) {
        result = migrate(local, game, error);
        tw_run_close(&local->migration);
    } else if (profile->unmigrated.size > 0 && save_is(profile, &profile->unmigrated)) {
        /* The version was raised and is lowered again, with nothing done in between. */
        profile->save_version = profile->unmigrated_version;
    }
    if (result != TW_MIGRATION_FAILED) {
        tw_profile_take_version(profile, game);
    }
    return result;
}
