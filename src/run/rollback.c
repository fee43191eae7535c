#include "run/rollback.h"

#include <tickwell/debug.h>

#include "run/past.h"
#include "sim/snapshot.h"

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

static bool confirm_tick(tw_game_run *run) {
    tw_rollback *rollback = run->rollback;
    const tw_predicted_tick *tick = predicted(run, run->confirmed);
    if (tw_recorder_is_on(&run->recorder)) {
        const tw_frame *frame = run->source.read(run->source.user, run->confirmed);
        if (frame == NULL) {
            return false;
        }
        tw_recorder_tick(&run->recorder, frame, NULL, run->confirmed, rollback->confirmed_hash);
        tw_recorder_end_tick(&run->recorder);
    }
    run->confirmed++;
    rollback->confirmed_hash = tick->hash;
    tw_effect effect;
    for (size_t at = 0; tw_effects_next(&tick->effects, &at, &effect);) {
        if (!tw_effect_is_fleeting(&effect) && !(effect.kind == TW_EFFECT_QUIT && run->ignores_quit)) {
            rollback->has_quit = rollback->has_quit || effect.kind == TW_EFFECT_QUIT;
            run->outlet.carry_out(run->outlet.user, &effect);
        }
    }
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
    const bool has_room = run->tick < (uint64_t)review.final_ticks + TW_MAX_PREDICTED_TICKS;
    const uint32_t goal = run->tick + (has_room ? new_ticks : 0);
    /* Only the last of these ticks is drawn. */
    tw_history_skip(run->sim, review.first_corrected < run->tick);
    if (review.first_corrected < run->tick &&
        !tw_run_restore(run, tw_snapshots_find(run->snapshots, review.first_corrected), error)) {
        return false;
    }
    /* Now, so that the ticks to come reuse their chunks while those are in the cache. */
    tw_snapshots_drop_after(run->snapshots, run->tick);
    tw_fleeting_doubt(&rollback->fleeting, run->tick);
    while (run->tick < goal) {
        tw_history_skip(run->sim, run->tick + 1 < goal);
        if (!predict_tick(run)) {
            return short_of_memory(error);
        }
    }
    tw_fleeting_settle(&rollback->fleeting, run->outlet);
    while (run->confirmed < review.final_ticks && run->confirmed < run->tick && !rollback->has_quit) {
        if (!confirm_tick(run)) {
            return short_of_memory(error);
        }
    }
    tw_fleeting_forget(&rollback->fleeting, run->confirmed);
    tw_snapshots_drop_before(run->snapshots, run->confirmed);
    return true;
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
    *run->rollback = (tw_rollback){advance, destroy, .confirmed_hash = first->hash};
    return true;
}
