#include "run/versions.h"

#include <string.h>

#include <tickwell/debug.h>

#include "run/recorded_edits.h"
#include "sim/carry/carry.h"

typedef struct Version {
    tw_game game;
    uint64_t types; /* Versions that share it differ at most in where their sites are. */
} Version;

static const Version *version_at(const tw_game_run *run, uint32_t number) {
    TW_ASSERT(number < run->versions->list.size / sizeof(Version), "there is no version %u", number);
    return (const Version *)(const void *)run->versions->list.bytes + number;
}

static bool add_version(tw_versions *versions, const tw_sim *sim) {
    const Version version = {*tw_game_of(sim), tw_fields_hash(tw_game_of(sim)->internal.fields)};
    return tw_buffer_append(&versions->list, &version, sizeof version);
}

/* Destroys `old`. NULL if it fails. */
static tw_sim *carry_on(const tw_game_run *run, tw_sim *old, const tw_game *game, tw_error *error) {
    tw_sim *sim = tw_sim_prepare(game, run->seed, error);
    if (sim != NULL && !tw_sim_carry(sim, old, NULL, error)) {
        tw_sim_destroy(sim);
        sim = NULL;
    }
    tw_sim_destroy(old);
    return sim;
}

/* It goes through each change of types in turn, as the present state did, since one edit may rename a field
 * and the next move it. NULL if it fails. */
static tw_sim *convert(tw_game_run *run, const tw_stored_snapshot *snapshot, uint32_t last, tw_error *error) {
    tw_sim *sim = tw_sim_prepare(&version_at(run, snapshot->version)->game, run->seed, error);
    if (sim != NULL && !tw_run_load_snapshot(run, snapshot, sim, error)) {
        tw_sim_destroy(sim);
        return NULL;
    }
    for (uint32_t number = snapshot->version + 1; sim != NULL && number <= last; number++) {
        if (number == last || version_at(run, number)->types != version_at(run, number - 1)->types) {
            sim = carry_on(run, sim, &version_at(run, number)->game, error);
        }
    }
    return sim;
}

/* Reads the recording from its start, for a tick whose place in it is not known. That is after its edits. */
static bool find_place(tw_game_run *run, uint32_t tick, tw_error *error) {
    tw_playback_rewind(&run->playback);
    bool read = true;
    for (uint64_t frames = 0; read && frames <= tick; frames++) {
        read = tw_playback_read(&run->playback, &run->recorded, NULL, error);
    }
    const tw_playback *playback = &run->playback;
    for (size_t edit = tw_recorded_edit_from(playback, tick);
         edit < tw_recorded_edit_from(playback, tick + 1); edit++) {
        if (playback->reader.at == tw_recorded_edit_at(playback, edit)->entry_at) {
            tw_journal_read(&run->playback.reader, &(tw_entry){0});
        }
    }
    return read;
}

static bool update_snapshot(tw_game_run *run, const tw_stored_snapshot *snapshot, const tw_sim *converted,
                            tw_error *error) {
    tw_journal_context place;
    tw_snapshots_read_note(run->snapshots, snapshot, &place, sizeof place);
    if (snapshot->version < run->versions->recorded_for) {
        if (!find_place(run, snapshot->tick, error)) {
            return false;
        }
        place = run->playback.reader.context;
    }
    const tw_stored_snapshot *updated = tw_run_put_snapshot(run, converted, &place);
    return updated != NULL ? tw_run_restore(run, updated, error)
                           : tw_fail(error, "not enough memory to keep the run's past");
}

/* One that can't be converted is dropped, and the one before it serves. The first always can be. */
static bool restore(tw_game_run *run, const tw_stored_snapshot *snapshot, tw_error *error) {
    while (snapshot->version != run->version) {
        tw_sim *converted = convert(run, snapshot, run->version, error);
        if (converted != NULL) {
            const bool restored = update_snapshot(run, snapshot, converted, error);
            tw_sim_destroy(converted);
            return restored;
        }
        const uint32_t tick = snapshot->tick;
        if (snapshot == run->snapshots->items) {
            return false;
        }
        tw_snapshots_drop(run->snapshots, snapshot);
        snapshot = tw_snapshots_find(run->snapshots, tick);
    }
    return tw_run_restore(run, snapshot, error);
}

static void destroy(tw_versions *versions) {
    tw_buffer_free(&versions->list);
    tw_free(versions, sizeof *versions);
}

static bool begin_version(tw_game_run *run, const tw_sim *next) {
    if (run->versions == NULL && (run->versions = tw_alloc(sizeof *run->versions)) != NULL) {
        *run->versions = (tw_versions){restore, destroy};
    }
    if (run->versions == NULL || (run->versions->list.size == 0 && !add_version(run->versions, run->sim))) {
        return false;
    }
    run->versions->list.size = (run->version + 1) * sizeof(Version);
    return add_version(run->versions, next);
}

static bool keeps_time(const tw_game *next, const tw_game *old, tw_error *error) {
    if (next->tick_rate != old->tick_rate) {
        return tw_fail(error, "the game's .tick_rate has changed");
    }
    return next->save_version == old->save_version || tw_fail(error, "the game's .save_version has changed");
}

/* Every seek ends there at the latest, so it must never be out of reach. */
static bool can_convert_first(tw_game_run *run, tw_error *error) {
    const uint32_t next = run->version + 1;
    const bool may_fail = version_at(run, next)->types != version_at(run, run->version)->types ||
                          version_at(run, next)->game.internal.fields == NULL;
    tw_sim *first = may_fail ? convert(run, run->snapshots->items, next, error) : NULL;
    const bool can = !may_fail || first != NULL;
    tw_sim_destroy(first);
    return can;
}

static bool has_same_actions(const tw_sim *a, const tw_sim *b) {
    return memcmp(tw_sim_actions(a)->ids, tw_sim_actions(b)->ids, sizeof tw_sim_actions(a)->ids) == 0;
}

/* A recording names an action by its number, so other actions take another recording. */
static bool record_for(tw_game_run *run, const tw_sim *next, tw_error *error) {
    tw_journal_context end;
    if (!tw_playback_rewrite(&run->playback, next, run->seed, &end)) {
        return tw_fail(error, "not enough memory to keep the recording");
    }
    tw_recorder_continue(&run->recorder, &run->playback.file, end);
    run->versions->recorded_for = run->version + 1;
    if (run->tick < run->playback.length) {
        return find_place(run, run->tick, error);
    }
    tw_playback_go_to(&run->playback, &end);
    return true;
}

static void mark_reload(tw_game_run *run) {
    run->playback.compares = false;
    tw_recorder_reload(&run->recorder);
}

bool tw_run_carry_to(tw_game_run *run, tw_sim *next, tw_carry_report *report, tw_error *error) {
    const tw_stored_snapshot *latest = tw_snapshots_find(run->snapshots, run->tick);
    if (latest == NULL) {
        return tw_fail(error, "`start` had not ended");
    }
    if (!keeps_time(tw_game_of(next), tw_game_of(run->sim), error) ||
        (run->torn && !tw_run_restore(run, latest, error))) {
        return false;
    }
    if (!begin_version(run, next)) {
        return tw_fail(error, "not enough memory to keep the run's past");
    }
    if (!tw_sim_carry(next, run->sim, report, error) || !can_convert_first(run, error) ||
        (!has_same_actions(next, run->sim) && !record_for(run, next, error))) {
        return false;
    }
    tw_sim_take_block(next, run->sim);
    run->sim = next;
    run->version++;
    run->pass = TW_PASS_SKIPPED;
    mark_reload(run);
    return true;
}

bool tw_run_start_again_with(tw_game_run *run, tw_sim *next, tw_error *error) {
    run->sim = next;
    run->tick = 0;
    run->torn = true;
    if (!tw_run_keep_past(run, run->snapshots->budget, error)) {
        return false;
    }
    mark_reload(run);
    return true;
}
