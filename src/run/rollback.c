#include "run/rollback.h"

#include <tickwell/debug.h>

#include "run/past.h"
#include "sim/corrections.h"
#include "sim/snapshot.h"

enum { EVIDENCE_BYTES = 64 << 20 };

static bool short_of_memory(tw_error *error) {
    return tw_fail(error, "not enough memory to predict the game");
}

static tw_predicted_tick *predicted(const tw_game_run *run, uint32_t tick) {
    TW_ASSERT(tick >= run->confirmed && tick - run->confirmed < (uint32_t)TW_COUNT(run->rollback->ticks),
              "tick %u is outside the ring, which starts at %u", tick, run->confirmed);
    return &run->rollback->ticks[tick % TW_COUNT(run->rollback->ticks)];
}

static bool predict_tick(tw_game_run *run) {
    tw_predicted_tick *tick = predicted(run, run->tick);
    const tw_frame *frame = run->source.read(run->source.user, run->tick);
    if (frame == NULL) {
        return false;
    }
    tw_run_step(run, frame, TW_PASS_PREDICTED);
    const tw_buffer *effects = &tw_sim_effects(run->sim)->bytes;
    const tw_stored_snapshot *snapshot = tw_run_take_snapshot(run);
    tw_buffer_clear(&tick->effects.bytes);
    tick->hash = snapshot != NULL ? snapshot->hash : 0;
    return snapshot != NULL && tw_buffer_append(&tick->effects.bytes, effects->bytes, effects->size) &&
           tw_fleeting_note(&run->rollback->fleeting, &tick->effects);
}

static bool record_next(tw_game_run *run) {
    if (!tw_recorder_is_on(&run->recorder)) {
        return true;
    }
    const tw_frame *frame = run->source.read(run->source.user, run->confirmed);
    if (frame != NULL) {
        tw_recorder_tick(&run->recorder, frame, NULL, run->confirmed, tw_run_confirmed_hash(run));
        tw_recorder_end_tick(&run->recorder);
    }
    return frame != NULL;
}

static void confirm_next(tw_game_run *run, const tw_effects *effects, uint64_t hash) {
    tw_rollback *rollback = run->rollback;
    rollback->hashes[++run->confirmed % TW_REMEMBERED_TICKS] = hash;
    tw_effect effect;
    for (size_t at = 0; tw_effects_next(effects, &at, &effect);) {
        if (!tw_effect_is_fleeting(&effect) && !(effect.kind == TW_EFFECT_QUIT && run->ignores_quit)) {
            rollback->has_quit = rollback->has_quit || effect.kind == TW_EFFECT_QUIT;
            run->outlet.carry_out(run->outlet.user, &effect);
        }
    }
}

static uint32_t least(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static void drop_old_snapshots(tw_game_run *run) {
    const bool keeps = tw_snapshots_bytes(run->snapshots) < EVIDENCE_BYTES;
    const uint32_t kept = keeps ? least(run->rollback->evidence_ticks, run->confirmed) : 0;
    tw_snapshots_drop_before(run->snapshots, run->confirmed - kept);
}

/* Goes back to `from`, unless the run has yet to get there, and then on to `goal`. */
static bool run_to(tw_game_run *run, uint32_t from, uint32_t goal, tw_error *error) {
    const uint32_t present = run->tick;
    const bool goes_back = from < present;
    /* Only the last of these ticks is drawn. */
    tw_history_skip(run->sim, from < present && from < goal);
    if (goes_back) {
        run->rollback->ticks_run_again += least(present, goal) - from;
        tw_corrections_doubt(run->sim);
        if (!tw_run_restore(run, tw_snapshots_find(run->snapshots, from), error)) {
            return false;
        }
    }
    /* Now, so that the ticks to come reuse their chunks while those are in the cache. */
    tw_snapshots_drop_after(run->snapshots, run->tick);
    tw_fleeting_doubt(&run->rollback->fleeting, run->tick);
    while (run->tick < goal) {
        tw_history_skip(run->sim, run->tick + 1 < goal);
        if (!predict_tick(run)) {
            return short_of_memory(error);
        }
        if (run->tick == present) {
            tw_corrections_settle(run->sim, from);
        }
    }
    tw_fleeting_settle(&run->rollback->fleeting, run->outlet);
    return true;
}

static bool catch_up(tw_game_run *run, uint32_t new_ticks, tw_error *error) {
    tw_rollback *rollback = run->rollback;
    if (rollback->has_quit) {
        return true;
    }
    const tw_source_review review = run->source.review(run->source.user, run->confirmed);
    TW_ASSERT(review.first_corrected >= run->confirmed && review.final_ticks >= run->confirmed,
              "a source can't change a frame that it called final");
    TW_ASSERT(rollback->last_tick >= run->confirmed, "a run can't stop before what it has confirmed");
    const bool has_room = run->tick < (uint64_t)review.final_ticks + TW_MAX_PREDICTED_TICKS;
    const uint32_t goal = least(run->tick + (has_room ? new_ticks : 0), rollback->last_tick);
    if (!run_to(run, least(review.first_corrected, goal), goal, error)) {
        return false;
    }
    while (run->confirmed < least(review.final_ticks, run->tick) && !rollback->has_quit) {
        const tw_predicted_tick *tick = predicted(run, run->confirmed);
        if (!record_next(run)) {
            return short_of_memory(error);
        }
        confirm_next(run, &tick->effects, tick->hash);
    }
    tw_fleeting_forget(&rollback->fleeting, run->confirmed);
    drop_old_snapshots(run);
    return true;
}

bool tw_run_hurry(tw_game_run *run, tw_error *error) {
    tw_rollback *rollback = run->rollback;
    if (!catch_up(run, 0, error)) {
        return false;
    }
    const uint32_t goal =
        least(run->source.review(run->source.user, run->confirmed).final_ticks, rollback->last_tick);
    if (run->tick >= goal || rollback->has_quit) {
        return true;
    }
    tw_history_skip(run->sim, true);
    while (run->tick < goal && !rollback->has_quit) {
        const tw_frame *frame = record_next(run) ? run->source.read(run->source.user, run->tick) : NULL;
        if (frame == NULL) {
            return short_of_memory(error);
        }
        tw_run_step(run, frame, TW_PASS_PREDICTED);
        confirm_next(run, tw_sim_effects(run->sim), tw_sim_hash(run->sim));
    }
    tw_history_suspend(run->sim, false);
    run->source.review(run->source.user, run->confirmed);
    const bool has_snapshot = tw_run_take_snapshot(run) != NULL;
    tw_snapshots_drop_before(run->snapshots, run->confirmed);
    return has_snapshot || short_of_memory(error);
}

static bool advance(tw_game_run *run, tw_error *error) {
    return catch_up(run, 1, error);
}

bool tw_run_correct(tw_game_run *run, tw_error *error) {
    return catch_up(run, 0, error);
}

static void destroy(tw_rollback *rollback) {
    for (int i = 0; i < TW_COUNT(rollback->ticks); i++) {
        tw_buffer_free(&rollback->ticks[i].effects.bytes);
    }
    tw_fleeting_free(&rollback->fleeting);
    tw_free(rollback, sizeof *rollback);
}

bool tw_run_predict(tw_game_run *run, tw_source source, tw_error *error) {
    TW_ASSERT(source.review != NULL, "this source does not predict");
    TW_ASSERT(run->snapshots == NULL && run->playback.length == 0, "a run with a past can't also predict");
    TW_ASSERT(!run->torn && run->tick == run->confirmed, "prediction starts from a confirmed tick");
    run->source = source;
    /* A tick is recorded long after it read its input, so it is each machine that leaves out what is unread.
     */
    run->recorder.selective = false;
    tw_sim_watch_reads(run->sim, NULL);
    run->snapshots = tw_snapshots_create(TW_KEEP_EVERY_SNAPSHOT, tw_sim_usual_snapshot_size(run->sim));
    const tw_stored_snapshot *first = run->snapshots != NULL ? tw_run_take_snapshot(run) : NULL;
    run->rollback = first != NULL ? tw_alloc(sizeof *run->rollback) : NULL;
    if (run->rollback == NULL) {
        return short_of_memory(error);
    }
    *run->rollback = (tw_rollback){advance, destroy, .last_tick = UINT32_MAX};
    run->rollback->hashes[run->confirmed % TW_REMEMBERED_TICKS] = first->hash;
    tw_corrections_start(run->sim);
    return true;
}
