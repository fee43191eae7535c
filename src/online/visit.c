/* Getting into a room's match, and out of it. */
#include "online/visit.h"

#include "local/seating.h"
#include "run/rollback.h"

/* Enough to hold the state of a desync's first tick by the time that the relay has named it. */
enum { EVIDENCE_TICKS = 72 };

static void note_data(void *visit, const char *key, uint64_t hash) {
    tw_data_note_own(&((tw_visit *)visit)->data, key, hash);
}

static bool describe_start(tw_session *session, uint64_t seed, tw_buffer *start, tw_error *error) {
    const tw_frame *frame = tw_local_room_frame(&session->local, error);
    if (frame == NULL) {
        return false;
    }
    tw_version_write(start, session->run.sim, session->flags->sources);
    tw_buffer_append(start, &seed, sizeof seed);
    tw_encode_frame(&(tw_journal_context){0}, frame, start);
    if (start->size > TW_MAX_SENT_FRAME) {
        return TW_FAIL_PHRASE(error,
                              "The saved keys that a room starts with are over its limit of {size} MiB.",
                              TW_NUMBER_ARG("size", TW_MAX_SENT_FRAME >> 20));
    }
    return !start->failed || tw_visit_short_of_memory(error);
}

void tw_visit_open(tw_visit *visit, tw_session *session, const tw_visit_desc *desc, uint64_t now) {
    *visit = (tw_visit){session, *desc, .is_maker = desc->client.code.text[0] == '\0', .scanned_host = -1};
    tw_client_desc client = desc->client;
    client.tick_rate = tw_game_of(session->run.sim)->tick_rate;
    client.capacity = tw_game_of(session->run.sim)->players;
    tw_buffer start = {0};
    tw_error error;
    if (visit->is_maker && !describe_start(session, desc->seed, &start, &error)) {
        tw_client_end(&visit->client, error.message, now);
    } else {
        client.start = (tw_bytes){start.bytes, start.size};
        tw_client_open(&visit->client, client, now);
    }
    tw_buffer_free(&start);
}

/* What was only predicted is dropped, so that the state is the one that the others have too. */
static void stop_run(tw_game_run *run) {
    if (run->rollback != NULL && !run->torn) {
        run->rollback->last_tick = run->confirmed;
        run->rollback->has_quit = false;
        tw_run_correct(run, NULL);
    }
    if (run->rollback != NULL) {
        run->rollback->has_quit = true;
    }
    run->source = (tw_source){0};
}

void tw_visit_close(tw_visit *visit, uint64_t now) {
    if (visit->is_playing) {
        stop_run(&visit->session->run);
        tw_jobs_close(&visit->session->local.jobs);
    }
    visit->session->data_watcher = (tw_data_watcher){0};
    tw_client_close(&visit->client, now);
    tw_match_close(&visit->match);
    tw_log_frames_free(&visit->frames);
    tw_data_versions_free(&visit->data);
    tw_frame_free(&visit->admitted);
    tw_buffer_free(&visit->sent);
    tw_buffer_free(&visit->edits);
    tw_buffer_free(&visit->start);
}

static bool check_start(tw_visit *visit, tw_error *error) {
    tw_reader reader = {visit->start.bytes, visit->start.size};
    const tw_session *session = visit->session;
    visit->is_checked = visit->start.failed
                            ? tw_visit_short_of_memory(error)
                            : tw_version_matches(&reader, session->run.sim, session->flags->sources, error);
    visit->seed = tw_read_number(&reader, sizeof visit->seed);
    visit->start_frame = visit->start.size - reader.size;
    return visit->is_checked;
}

static void take_note(tw_visit *visit, const tw_record *record) {
    tw_reader body = tw_reader_of(record->body);
    const int kind = tw_read_u8(&body);
    if (kind == TW_NOTE_OF_EDIT && visit->desc.follows_edits) {
        const tw_edit_note note = {visit->closed_ticks, visit->scanned - (uint32_t)body.size,
                                   (uint32_t)body.size};
        tw_buffer_append(&visit->edits, &note, sizeof note);
    }
    const uint32_t id = tw_read_u32(&body);
    const uint64_t hash = tw_read_number(&body, 8);
    if (kind == TW_NOTE_OF_DATA && record->seat == visit->scanned_host && !body.overrun) {
        tw_data_note_stated(&visit->data, id, hash);
    }
}

/* Ahead of the frames, which are made only as the run needs them. */
static bool scan_log(tw_visit *visit, tw_error *error) {
    tw_record record;
    while (tw_record_read(tw_inflow_bytes(&visit->client.log), &visit->scanned, &record)) {
        if (record.kind == TW_RECORD_TICK) {
            visit->closed_ticks += visit->is_begun;
        } else if (record.kind == TW_RECORD_START && !visit->is_checked && record.body.size > 0) {
            tw_buffer_append(&visit->start, record.body.bytes, record.body.size);
        } else if (record.kind == TW_RECORD_MADE && !visit->is_checked && !check_start(visit, error)) {
            return false;
        } else if (record.kind == TW_RECORD_BEGIN) {
            visit->is_begun = true;
        } else if (record.kind == TW_RECORD_HOST) {
            visit->scanned_host = record.seat;
        } else if (record.kind == TW_RECORD_NOTE) {
            take_note(visit, &record);
        }
    }
    return true;
}

static bool start_match(tw_visit *visit, const tw_game *game, tw_error *error) {
    tw_session *session = visit->session;
    const tw_visit_calls *calls = &visit->desc.calls;
    if (calls->before_new_run != NULL) {
        calls->before_new_run(calls->user);
    }
    tw_local_leave_seats(&session->local);
    if (!tw_session_renew(session, game, visit->seed, error)) {
        return false;
    }
    visit->is_playing = true;
    session->data_watcher = (tw_data_watcher){note_data, visit};
    if (!tw_local_take_seats(&session->local, visit->client.seats, visit->is_maker, error) ||
        (calls->after_new_run != NULL && !calls->after_new_run(calls->user, error))) {
        return false;
    }
    const tw_bytes sent = {visit->start.bytes + visit->start_frame, visit->start.size - visit->start_frame};
    const tw_frame *frame = tw_log_first_frame(&visit->frames, tw_inflow_bytes(&visit->client.log), sent,
                                               tw_game_of(session->run.sim), &visit->own);
    session->local.seats.first_tick = visit->own.is_seated ? 0 : TW_EVER_SINCE;
    if (frame == NULL) {
        return tw_visit_short_of_memory(error);
    }
    tw_session_note_sources(session);
    if (!tw_session_start_with(session, frame, error) ||
        !tw_run_predict(&session->run, tw_match_source(&visit->match), error)) {
        return false;
    }
    session->run.rollback->evidence_ticks = EVIDENCE_TICKS;
    return true;
}

/* The seats are kept, and so is what has been sent for them. */
bool tw_visit_run_again(tw_visit *visit, const tw_game *game, tw_error *error) {
    tw_local *local = &visit->session->local;
    const tw_input_filter filter = local->seats.filter;
    const tw_input_state queued = local->mapper.queued;
    visit->own.is_seated = false;
    visit->pace.is_in_step = false;
    tw_log_frames_free(&visit->frames);
    tw_match_close(&visit->match);
    const bool started = start_match(visit, game, error);
    local->seats.filter = filter;
    tw_mapper_resume_from(&local->mapper, &queued);
    return started;
}

/* After a new welcome, nothing that was sent before counts until the relay has seated this machine again. */
static void follow_welcome(tw_visit *visit) {
    const tw_client *client = &visit->client;
    if (visit->visits != client->visits) {
        visit->visits = client->visits;
        visit->is_maker = visit->is_maker || (visit->desc.made_room && client->id == 1);
        visit->own = (tw_own_records){client->seats, client->log_at_welcome};
        visit->has_sat_down = false;
        tw_match_forget_guesses(&visit->match);
    }
}

static bool follow_room(tw_visit *visit, uint64_t now, tw_error *error) {
    /* The log may overtake the welcome, which says which seats are ours. */
    if (visit->client.visits == 0) {
        return true;
    }
    follow_welcome(visit);
    if (!scan_log(visit, error)) {
        return false;
    }
    if (visit->is_checked && !visit->is_begun && visit->scanned >= visit->client.log_at_welcome) {
        tw_client_say_ready(&visit->client);
    }
    if (!visit->is_checked || !visit->is_begun) {
        return true;
    }
    if (!visit->is_playing && !start_match(visit, tw_game_of(visit->session->run.sim), error)) {
        return false;
    }
    /* After a crash under `tickwell run` it stays in the room, and waits for the fix. */
    if (!visit->session->run.torn && visit->session->run.rollback != NULL &&
        !tw_visit_play(visit, now, error)) {
        return false;
    }
    const char *difference = visit->data.difference.message;
    return difference[0] == '\0' || visit->desc.follows_edits || tw_fail(error, "%s", difference);
}

bool tw_visit_frame(tw_visit *visit, uint64_t now) {
    const uint32_t confirmed = visit->session->run.confirmed;
    tw_error error;
    tw_client_receive(&visit->client, now);
    /* A file that differs is a better reason than the desync that it has caused. */
    if (visit->client.reason == TW_DESYNC && visit->data.difference.message[0] != '\0') {
        visit->client.words = visit->data.difference;
    }
    if (!tw_visit_has_ended(visit) && !follow_room(visit, now, &error)) {
        tw_client_end(&visit->client, error.message, now);
    }
    tw_client_send(&visit->client, now);
    return visit->is_behind && !tw_visit_has_ended(visit) && visit->session->run.confirmed != confirmed;
}

float tw_visit_progress(const tw_visit *visit) {
    const uint32_t known =
        visit->client.clock_tick > visit->closed_ticks ? visit->client.clock_tick : visit->closed_ticks;
    return visit->is_playing && known > 0 ? (float)visit->session->run.confirmed / (float)known : 0;
}
