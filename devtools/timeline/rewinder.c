#include "timeline/rewinder.h"

#include <string.h>

#include "data/debug_marks.h"
#include "platform/os.h"
#include "sim/snapshot.h"
#include "timeline/transplant.h"

enum { PIN_SETTLED, PIN_CHOSEN };

/* Ticks between snapshots while playing, and while racing ahead. */
enum { PLAYING_GAP = 4, RACING_GAP = 64 };
enum { TICKS_PER_LOOK_AT_CLOCK = 16, USUAL_RECORDING_BYTES = 1 << 20 };

/* A snapshot is one of these, then the state, then the last tick's requests for user files. */
typedef struct Head {
    size_t at;
    tw_journal_context context;
    tw_device_requests requests;
    uint64_t hash;
    size_t state_size;
} Head;

uint32_t tw_rewinder_length(const tw_rewinder *rewinder) {
    return rewinder->run->playback.length;
}

static bool short_of_memory(tw_error *error) {
    return tw_fail(error, "not enough memory for the timeline");
}

/* The recording grows, and may move as it does. */
static void refresh(const tw_rewinder *rewinder, tw_journal_reader *reader) {
    reader->bytes = rewinder->run->playback.file.bytes;
    reader->size = rewinder->run->playback.file.size;
    reader->status = TW_JOURNAL_OK;
}

static tw_cursor present(const tw_rewinder *rewinder) {
    return (tw_cursor){rewinder->run->sim, rewinder->run->playback.reader, rewinder->requests};
}

static void keep(tw_rewinder *rewinder, tw_cursor cursor) {
    tw_buffer *bytes = &rewinder->scratch;
    Head head = {cursor.reader.at, cursor.reader.context, cursor.requests, tw_sim_hash(cursor.sim)};
    tw_buffer_clear(bytes);
    if (!tw_buffer_append(bytes, &head, sizeof head) || !tw_sim_save(cursor.sim, bytes)) {
        return;
    }
    head.state_size = bytes->size - sizeof head;
    memcpy(bytes->bytes, &head, sizeof head);
    if (tw_buffer_append(bytes, cursor.sim->user_files.bytes, cursor.sim->user_files.size)) {
        tw_snapshots_put(&rewinder->snapshots, tw_tick(cursor.sim), bytes->bytes, bytes->size);
    }
}

static bool read_head(tw_rewinder *rewinder, const tw_snapshot *snapshot, Head *head) {
    bool read = snapshot != NULL && tw_snapshots_read(&rewinder->snapshots, snapshot, &rewinder->scratch);
    if (read) {
        memcpy(head, rewinder->scratch.bytes, sizeof *head);
    }
    return read;
}

static bool restore(tw_rewinder *rewinder, tw_cursor *cursor, const tw_snapshot *snapshot, tw_error *error) {
    Head head;
    if (!read_head(rewinder, snapshot, &head)) {
        return short_of_memory(error);
    }
    const uint8_t *state = rewinder->scratch.bytes + sizeof head;
    if (!tw_sim_restore(cursor->sim, state, head.state_size, error)) {
        return false;
    }
    /* The recording goes on from the input that it holds, which lacks what the game had not read. */
    tw_input_state_follow(&cursor->sim->engine->input, &head.context.input);
    tw_buffer_append(&cursor->sim->user_files, state + head.state_size,
                     rewinder->scratch.size - sizeof head - head.state_size);
    cursor->reader = (tw_journal_reader){.at = head.at, .context = head.context};
    cursor->requests = head.requests;
    return true;
}

static void note_requests(tw_device_requests *requests, const tw_sim *sim) {
    for (int i = 0; i < sim->effect_count; i++) {
        const tw_effect *effect = &sim->effects[i];
        if (effect->kind == TW_EFFECT_ASSIGN_DEVICE) {
            requests->players[effect->assign.device - TW_KEYBOARD] = (uint8_t)(effect->assign.player + 1);
        } else if (effect->kind == TW_EFFECT_CAPTURE) {
            requests->capturing = effect->capture;
        }
    }
}

static void clear_marks(const tw_sim *sim) {
    if (sim->view.marks != NULL) {
        sim->view.marks->count = 0;
    }
}

/* Moves past what arrived before `start` or a tick, and queues it for `sim` if there is one. */
static void read_input(const tw_rewinder *rewinder, tw_cursor *cursor, tw_sim *sim) {
    refresh(rewinder, &cursor->reader);
    tw_entry entry;
    while (tw_journal_read(&cursor->reader, &entry) && entry.kind != TW_ENTRY_TICK &&
           entry.kind != TW_ENTRY_START) {
        if (entry.kind == TW_ENTRY_MESSAGE && entry.message.name == tw_id_of(TW_CAPTURE_MESSAGE)) {
            cursor->requests.capturing = false;
        }
        if (sim != NULL && entry.kind == TW_ENTRY_MESSAGE) {
            tw_sim_queue_message(sim, entry.message);
        } else if (sim != NULL && entry.kind == TW_ENTRY_CHANGE) {
            tw_sim_queue_change(sim, entry.change);
        }
    }
}

static void arrive(tw_rewinder *rewinder, tw_cursor cursor) {
    rewinder->run->playback.reader = cursor.reader;
    refresh(rewinder, &rewinder->run->playback.reader);
    rewinder->requests = cursor.requests;
    rewinder->tick = tw_tick(cursor.sim);
    rewinder->torn = false;
}

/* After the run has started or ticked by itself from `cursor`. */
static void catch_up(tw_rewinder *rewinder, tw_cursor cursor) {
    read_input(rewinder, &cursor, NULL);
    note_requests(&cursor.requests, cursor.sim);
    arrive(rewinder, cursor);
}

static void settle(tw_rewinder *rewinder) {
    tw_snapshots_drop_after(&rewinder->snapshots, rewinder->tick);
    rewinder->settled = rewinder->snapshots.pins[PIN_SETTLED] = rewinder->tick;
    rewinder->scouting = false;
    keep(rewinder, present(rewinder));
}

/* Makes the recording name this game's actions, and the recorder go on from its end. */
static bool rewrite_recording(tw_rewinder *rewinder, tw_error *error) {
    tw_session *run = rewinder->run;
    tw_journal_context end;
    if (!tw_playback_transplant(&run->playback, run->sim, run->seed, &end) ||
        !tw_buffer_reserve(&run->playback.file, USUAL_RECORDING_BYTES)) {
        return short_of_memory(error);
    }
    refresh(rewinder, &run->playback.reader);
    tw_recorder_continue(&run->recorder, &run->playback.file, end);
    return true;
}

static bool open_snapshots(tw_rewinder *rewinder, tw_error *error) {
    size_t usual = sizeof(Head) + tw_sim_usual_snapshot_size(rewinder->run->sim);
    tw_snapshots_close(&rewinder->snapshots);
    return (tw_snapshots_open(&rewinder->snapshots, rewinder->budget, usual) &&
            tw_buffer_reserve(&rewinder->scratch, usual)) ||
           short_of_memory(error);
}

bool tw_rewinder_start(tw_rewinder *rewinder, tw_session *run, size_t budget, tw_error *error) {
    memset(rewinder, 0, sizeof *rewinder);
    rewinder->run = run;
    rewinder->budget = budget;
    rewinder->torn = true;
    if (!open_snapshots(rewinder, error) || !rewrite_recording(rewinder, error)) {
        return false;
    }
    tw_cursor cursor = present(rewinder);
    if (!tw_session_start(run, error)) {
        return false;
    }
    catch_up(rewinder, cursor);
    settle(rewinder);
    return true;
}

static void dismiss_scout(tw_rewinder *rewinder) {
    tw_sim_destroy(rewinder->scout.sim);
    rewinder->scout.sim = NULL;
}

void tw_rewinder_close(tw_rewinder *rewinder) {
    refresh(rewinder, &rewinder->run->playback.reader);
    dismiss_scout(rewinder);
    tw_snapshots_close(&rewinder->snapshots);
    tw_buffer_free(&rewinder->scratch);
}

/* Devices go on feeding the mapper, so that it knows what is held; what it queues is dropped. */
void tw_rewinder_rest(tw_rewinder *rewinder) {
    tw_session *run = rewinder->run;
    if (!run->replaying) {
        tw_profile_flush(&run->profile, run->sim);
    }
    run->replaying = run->steered = true;
    run->mapper.capturing = false;
    tw_sim_drop_queued(run->sim);
}

static void go_live(tw_rewinder *rewinder) {
    tw_session *run = rewinder->run;
    tw_sim_drop_queued(run->sim);
    run->replaying = false;
    tw_mapper_resume(&run->mapper);
    for (int device = 0; device < TW_COUNT(rewinder->requests.players); device++) {
        int player = rewinder->requests.players[device] - 1;
        tw_device_state *state = device == 0 ? &run->mapper.keyboard : &run->mapper.pads[device - 1];
        if (player >= 0 || state->assigned) {
            /* One that was assigned only later is its own player's again. */
            int usual = device == 0 ? 0 : device - 1;
            tw_mapper_assign(&run->mapper, device + TW_KEYBOARD, player >= 0 ? player : usual);
            state->assigned = player >= 0;
        }
    }
    run->mapper.capturing = rewinder->requests.capturing;
    tw_serve_loading(run->sim, run->flags, TW_SERVE_AGAIN, &run->preloading, &run->profile);
}

/* Takes a snapshot if one is due, and where there is one already, compares with it. */
static void keep_or_compare(tw_rewinder *rewinder) {
    const tw_snapshot *nearest = tw_snapshots_find(&rewinder->snapshots, rewinder->tick);
    Head head;
    if (nearest == NULL || rewinder->tick - nearest->tick >= PLAYING_GAP) {
        keep(rewinder, present(rewinder));
    } else if (nearest->tick == rewinder->tick && read_head(rewinder, nearest, &head) &&
               head.hash != tw_sim_hash(rewinder->run->sim)) {
        rewinder->unrepeatable = true;
        settle(rewinder);
    }
}

bool tw_rewinder_tick(tw_rewinder *rewinder, tw_error *error) {
    tw_session *run = rewinder->run;
    if (rewinder->tick < rewinder->settled) {
        settle(rewinder);
    }
    if (rewinder->tick < run->playback.length) {
        tw_sim_drop_queued(run->sim);
    } else {
        if (run->replaying) {
            go_live(rewinder);
        }
        run->playback.length++;
    }
    refresh(rewinder, &run->playback.reader);
    tw_cursor cursor = present(rewinder);
    rewinder->torn = true;
    clear_marks(run->sim);
    bool ran = tw_session_tick(run, error);
    rewinder->torn = false;
    if (!ran || run->playback.file.failed) {
        return ran && short_of_memory(error);
    }
    catch_up(rewinder, cursor);
    keep_or_compare(rewinder);
    return true;
}

/* Runs a recorded tick with nothing heard, written or compared. */
static void race(tw_rewinder *rewinder, tw_cursor *cursor) {
    read_input(rewinder, cursor, cursor->sim);
    clear_marks(cursor->sim);
    tw_sim_step(cursor->sim);
    note_requests(&cursor->requests, cursor->sim);
    uint32_t tick = tw_tick(cursor->sim);
    const tw_snapshots *snapshots = &rewinder->snapshots;
    uint32_t last = snapshots->items[snapshots->count - 1].tick;
    if (tick > last && (tick - last >= RACING_GAP || tick == tw_rewinder_length(rewinder))) {
        keep(rewinder, *cursor);
    }
}

static bool is_late(const tw_cursor *cursor, uint64_t deadline) {
    return deadline != TW_UNHURRIED && tw_tick(cursor->sim) % TICKS_PER_LOOK_AT_CLOCK == 0 &&
           tw_os_now() >= deadline;
}

static void race_run(tw_rewinder *rewinder, tw_cursor *cursor) {
    rewinder->torn = true;
    race(rewinder, cursor);
    arrive(rewinder, *cursor);
}

static bool travel(tw_rewinder *rewinder, uint32_t tick, bool afresh, uint64_t deadline, tw_error *error) {
    const tw_snapshot *nearest = tw_snapshots_find(&rewinder->snapshots, tick);
    tw_cursor cursor = present(rewinder);
    if (afresh || rewinder->torn || tick < rewinder->tick || nearest->tick > rewinder->tick) {
        if (!restore(rewinder, &cursor, nearest, error)) {
            return false;
        }
        arrive(rewinder, cursor);
    }
    for (bool late = false; rewinder->tick < tick && !late; late = is_late(&cursor, deadline)) {
        race_run(rewinder, &cursor);
    }
    return true;
}

/* Only running a tick makes its outlines. A snapshot of that tick still has the last word on its state. */
static bool travel_for_marks(tw_rewinder *rewinder, uint32_t tick, uint64_t deadline, tw_error *error) {
    if (!travel(rewinder, tick - 1, false, deadline, error)) {
        return false;
    }
    if (rewinder->tick != tick - 1) {
        return true;
    }
    bool has_snapshot = tw_snapshots_find(&rewinder->snapshots, tick)->tick == tick;
    tw_cursor cursor = present(rewinder);
    race_run(rewinder, &cursor);
    return travel(rewinder, tick, has_snapshot, deadline, error);
}

bool tw_rewinder_seek(tw_rewinder *rewinder, uint32_t tick, uint64_t deadline, tw_error *error) {
    tw_session *run = rewinder->run;
    tick = tick < run->playback.length ? tick : run->playback.length;
    tw_rewinder_rest(rewinder);
    if (rewinder->snapshots.count == 0) {
        return true;
    }
    tw_history_suspend(run->sim, true);
    clear_marks(run->sim);
    if (run->sim->view.marks != NULL && tick > 0 ? !travel_for_marks(rewinder, tick, deadline, error)
                                                 : !travel(rewinder, tick, false, deadline, error)) {
        return false;
    }
    tw_history_suspend(run->sim, false);
    run->sim->effect_count = 0;
    tw_session_hold_assets(run);
    return true;
}

void tw_rewinder_take_over(tw_rewinder *rewinder) {
    tw_session *run = rewinder->run;
    if (rewinder->tick == run->playback.length) {
        return;
    }
    /* State says which jobs are running, so those of this tick start afresh. */
    tw_jobs_close(&run->jobs);
    run->playback.length = rewinder->tick;
    run->playback.file.size = run->playback.reader.at;
    tw_recorder_continue(&run->recorder, &run->playback.file, run->playback.reader.context);
    if (rewinder->reloaded) {
        tw_recorder_reload(&run->recorder);
    }
    /* Notes of the data that was read may have gone with the rest. */
    tw_session_watch_data(run);
    dismiss_scout(rewinder);
    tw_snapshots_drop_after(&rewinder->snapshots, rewinder->tick);
    if (rewinder->tick < rewinder->settled) {
        settle(rewinder);
    }
}

void tw_rewinder_pin(tw_rewinder *rewinder) {
    rewinder->snapshots.pins[PIN_CHOSEN] = rewinder->tick;
    if (!rewinder->torn) {
        keep(rewinder, present(rewinder));
    }
}

uint32_t tw_rewinder_indexed(const tw_rewinder *rewinder) {
    const tw_snapshots *snapshots = &rewinder->snapshots;
    uint32_t last = snapshots->count > 0 ? snapshots->items[snapshots->count - 1].tick : 0;
    return tw_rewinder_length(rewinder) - last < RACING_GAP ? tw_rewinder_length(rewinder) : last;
}

void tw_rewinder_index(tw_rewinder *rewinder, uint64_t deadline) {
    tw_session *run = rewinder->run;
    tw_cursor *scout = &rewinder->scout;
    if (rewinder->scouting || rewinder->snapshots.count == 0 ||
        tw_rewinder_indexed(rewinder) == run->playback.length) {
        return;
    }
    if (scout->sim == NULL) {
        scout->sim = tw_sim_prepare(&run->sim->game, run->seed, NULL);
    }
    if (scout->sim == NULL ||
        !restore(rewinder, scout, tw_snapshots_find(&rewinder->snapshots, UINT32_MAX), NULL)) {
        return;
    }
    tw_store_attach(run->store, &scout->sim->view);
    rewinder->scouting = true;
    do {
        race(rewinder, scout);
    } while (tw_tick(scout->sim) < run->playback.length && !is_late(scout, deadline));
    keep(rewinder, *scout);
    rewinder->scouting = false;
}

static bool restart(tw_rewinder *rewinder, tw_error *error) {
    rewinder->tick = 0;
    rewinder->torn = true;
    rewinder->requests = (tw_device_requests){0};
    if (!open_snapshots(rewinder, error) || !rewrite_recording(rewinder, error)) {
        return false;
    }
    tw_recorder_reload(&rewinder->run->recorder);
    tw_session_watch_data(rewinder->run);
    tw_cursor cursor = present(rewinder);
    read_input(rewinder, &cursor, cursor.sim);
    tw_sim_start(cursor.sim);
    note_requests(&cursor.requests, cursor.sim);
    arrive(rewinder, cursor);
    return true;
}

tw_swap tw_rewinder_swap(tw_rewinder *rewinder, const tw_game *game, bool same_layout, tw_error *error) {
    tw_session *run = rewinder->run;
    tw_sim *next = tw_sim_prepare_successor(run->sim, game, run->seed, error);
    if (next == NULL) {
        return TW_SWAP_FAILED;
    }
    tw_rewinder_rest(rewinder);
    if (!rewinder->torn) {
        keep(rewinder, present(rewinder));
    }
    /* Of a torn state this is an earlier tick, from which the caller can seek with the new code. */
    const tw_snapshot *latest = tw_snapshots_find(&rewinder->snapshots, rewinder->tick);
    tw_cursor cursor = {next};
    bool kept = same_layout && tw_sim_can_inherit(next, run->sim) && latest != NULL &&
                restore(rewinder, &cursor, latest, NULL);
    dismiss_scout(rewinder);
    tw_session_transplant(run, next);
    rewinder->reloaded = true;
    run->playback.compares = false;
    if (kept) {
        tw_recorder_reload(&run->recorder);
        arrive(rewinder, cursor);
    } else if (!restart(rewinder, error)) {
        return TW_SWAP_FAILED;
    }
    settle(rewinder);
    tw_session_hold_assets(run);
    tw_profile_rebase(&run->profile, run->sim);
    return kept ? TW_SWAP_KEPT : TW_SWAP_RESTARTED;
}
