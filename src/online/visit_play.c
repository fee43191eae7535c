/* One frame of a visit whose match has begun. */
#include "local/seating.h"
#include "online/visit.h"
#include "run/admission.h"
#include "run/rollback.h"
#include "sim/messages.h"
#include "sim/slots/slots.h"

/* With more closed ticks than this still to run, they are passed over in a hurry. */
enum { FAR_BEHIND = 24 };

static uint32_t last_tick_of(const tw_visit *visit) {
    const tw_flag_number ticks = visit->session->flags->ticks;
    const uint32_t asked = ticks.given ? (uint32_t)ticks.value : UINT32_MAX;
    const tw_edit_note *edit = (const tw_edit_note *)(const void *)visit->edits.bytes;
    return visit->edits.size > 0 && edit->tick < asked ? edit->tick : asked;
}

static void note_missed_files(tw_visit *visit, const tw_frame *frame) {
    tw_seats *seats = &visit->session->local.seats;
    const tw_message *message;
    for (size_t i = 0; (message = tw_frame_message(frame, i)) != NULL; i++) {
        tw_reader data = {message->data, message->size};
        tw_user_file_head file = {.found = true};
        tw_slot_answer slot = {.found = true};
        if (message->name == tw_id_of(TW_USER_FILE_MESSAGE)) {
            tw_read_into(&data, &file, sizeof file);
        } else if (message->name == tw_id_of(TW_SLOT_MESSAGE)) {
            tw_read_into(&data, &slot, sizeof slot);
            slot.name.text[sizeof slot.name.text - 1] = '\0';
        }
        if ((!file.found || !slot.found) && (visit->client.seats & tw_role_of_player(message->player)) == 0) {
            tw_seats_note_miss(seats, file.found ? tw_id_of(slot.name.text) : file.path);
        }
    }
}

static bool take_final_frames(tw_visit *visit, tw_error *error) {
    tw_seats *seats = &visit->session->local.seats;
    while (visit->match.final_ticks < visit->closed_ticks && tw_match_has_room(&visit->match)) {
        visit->own.inputs = 0;
        const tw_frame *frame =
            tw_log_next_frame(&visit->frames, tw_inflow_bytes(&visit->client.log), &visit->own);
        if (visit->own.is_seated && seats->first_tick == TW_EVER_SINCE) {
            seats->first_tick = visit->match.final_ticks;
        }
        if (frame == NULL || !tw_match_add_final(&visit->match, frame, visit->own.inputs)) {
            return tw_visit_short_of_memory(error);
        }
        note_missed_files(visit, frame);
    }
    return true;
}

static void follow_seats(tw_visit *visit) {
    tw_local *local = &visit->session->local;
    const bool sits_down = visit->own.is_seated && !visit->has_sat_down && !visit->is_behind;
    if (sits_down) {
        visit->has_sat_down = true;
        visit->sending = (tw_journal_context){0};
        visit->data.next_to_state = 0;
        tw_local_sit_down(local);
    } else if (!visit->has_sat_down) {
        tw_frame_clear(tw_sim_inbox(local->sim));
    }
    /* A host that has only stalled keeps its jobs. */
    const bool is_host = visit->has_sat_down && visit->frames.host == visit->own.seats &&
                         (local->seats.is_host || !visit->is_behind);
    if (is_host != local->seats.is_host || (is_host && sits_down)) {
        tw_local_set_host(local, is_host);
    }
}

static bool send_input(tw_visit *visit, tw_error *error) {
    tw_local *local = &visit->session->local;
    const uint32_t usual = visit->session->run.tick + (uint32_t)visit->pace.delay;
    /* A relay that has stalled sets its clock back, and the news of that may be late. */
    const uint32_t farthest = visit->closed_ticks + TW_MAX_PREDICTED_TICKS + (uint32_t)visit->pace.delay;
    const uint32_t open = visit->pace.first_open < farthest ? visit->pace.first_open : farthest;
    const uint32_t tick = usual > open ? usual : open;
    if (!visit->has_sat_down || visit->client.phase != TW_CLIENT_IN_ROOM || tick < visit->next_input_tick ||
        !tw_match_can_guess(&visit->match)) {
        return true;
    }
    visit->next_input_tick = tick + 1;
    const tw_frame *own = tw_local_gather(local, tick);
    if (own == NULL) {
        return tw_visit_short_of_memory(error);
    }
    tw_buffer_clear(&visit->sent);
    tw_encode_frame(&visit->sending, own, &visit->sent);
    if (visit->sent.size > TW_MAX_SENT_FRAME) {
        return TW_FAIL_PHRASE(
            error, "A file or a job's result is too large to send to the room: the limit is {size} MiB.",
            TW_NUMBER_ARG("size", TW_MAX_SENT_FRAME >> 20));
    }
    tw_frame_clear(&visit->admitted);
    if (visit->sent.failed ||
        (visit->sent.size > 0 && (!tw_admit(&visit->admitted, own, visit->own.seats, false) ||
                                  !tw_match_add_guess(&visit->match, tick, &visit->admitted)))) {
        return tw_visit_short_of_memory(error);
    }
    tw_client_say_input(&visit->client, tick, (tw_bytes){visit->sent.bytes, visit->sent.size});
    return true;
}

static void state_data(tw_visit *visit) {
    const tw_data_hash *data;
    while (visit->session->local.seats.is_host && (data = tw_data_next_to_state(&visit->data)) != NULL) {
        tw_writer note;
        note.size = 0;
        tw_write_number(&note, TW_NOTE_OF_DATA, 1);
        tw_write_number(&note, data->id, 4);
        tw_write_number(&note, data->hash, 8);
        tw_client_say(&visit->client, TW_SAY_NOTE, tw_written(&note));
    }
}

static void report_hashes(tw_visit *visit) {
    const tw_game_run *run = &visit->session->run;
    const uint32_t size = (uint32_t)tw_clamp_int(tw_game_of(run->sim)->tick_rate / 6, 1, TW_MAX_HASH_BATCH);
    for (; visit->next_hash_batch < run->confirmed / size; visit->next_hash_batch++) {
        const uint32_t first = visit->next_hash_batch * size + 1;
        if (visit->is_behind || run->confirmed - first >= TW_REMEMBERED_TICKS ||
            first < visit->first_compared_tick) {
            continue;
        }
        tw_writer body;
        body.size = 0;
        tw_write_count(&body, visit->next_hash_batch);
        for (uint32_t tick = first; tick < first + size; tick++) {
            tw_write_number(&body, run->rollback->hashes[tick % TW_REMEMBERED_TICKS], 2);
        }
        tw_client_say(&visit->client, TW_SAY_HASHES, tw_written(&body));
    }
}

static void call(const tw_visit *visit, void (*callback)(void *user)) {
    if (callback != NULL) {
        callback(visit->desc.calls.user);
    }
}

static bool has_stopped(const tw_game_run *run) {
    return run->tick >= run->rollback->last_tick || run->rollback->has_quit;
}

static bool run_due_ticks(tw_visit *visit, uint64_t now, tw_error *error) {
    tw_game_run *run = &visit->session->run;
    const bool was_in_step = visit->pace.is_in_step;
    uint32_t due =
        tw_pace_ticks(&visit->pace, &visit->client, tw_game_of(run->sim)->tick_rate, run->tick, now);
    /* The clock stops when the last player leaves, and a watcher is then still a few ticks short. */
    due += !visit->client.clock_runs && run->tick < visit->match.final_ticks;
    visit->counts.longest_delay = tw_max_int(visit->counts.longest_delay, visit->pace.delay);
    uint32_t done = 0;
    for (; done < due && !has_stopped(run) && run->tick < visit->match.final_ticks + TW_MAX_PREDICTED_TICKS;
         done++) {
        if (!send_input(visit, error) || !tw_session_tick(visit->session, error)) {
            return false;
        }
        call(visit, visit->desc.calls.after_tick);
    }
    if (done < due) {
        visit->counts.stalls += was_in_step && !has_stopped(run);
        visit->pace.is_in_step = false;
    }
    return done > 0 || tw_run_correct(run, error);
}

bool tw_visit_play(tw_visit *visit, uint64_t now, tw_error *error) {
    tw_game_run *run = &visit->session->run;
    run->rollback->last_tick = last_tick_of(visit);
    if (!take_final_frames(visit, error)) {
        return false;
    }
    const bool hurries = !has_stopped(run) && visit->closed_ticks > (uint64_t)run->tick + FAR_BEHIND;
    if (hurries) {
        visit->pace.is_in_step = false;
        if (!tw_run_hurry(run, error)) {
            return false;
        }
        tw_local_follow(&visit->session->local);
        call(visit, visit->desc.calls.after_hurry);
    }
    const bool has_log = visit->scanned >= visit->client.log_at_welcome;
    visit->is_behind = hurries || (!has_log && visit->client.clock_tick > (uint64_t)run->tick + FAR_BEHIND);
    if (has_log && !hurries) {
        tw_client_say_ready(&visit->client);
    }
    follow_seats(visit);
    if (!hurries && !run_due_ticks(visit, now, error)) {
        return false;
    }
    state_data(visit);
    report_hashes(visit);
    return true;
}
