#include "probe/match_machine.h"

#include "local/seating.h"
#include "platform/file.h"
#include "probe/unlike_settings.h"
#include "run/rollback.h"

/* That of frames arriving, in each tick. */
static const float arrival_chance = 0.3f;

static void see_if_final(tw_match_machine *machine) {
    const uint32_t tick = machine->session->run.tick;
    if (tick == machine->states_seen && tick <= machine->final_ticks && !machine->has_stopped) {
        machine->states_seen++;
        machine->has_stopped = !machine->see_final_state(machine->user);
    }
}

/* A tick is run just once after its frame has arrived, so the recording is read in order. */
static const tw_frame *read_frame(void *user, uint32_t tick) {
    tw_match_machine *machine = user;
    see_if_final(machine);
    if (tick < machine->final_ticks) {
        return tw_playback_read(&machine->playback, &machine->frame, NULL, NULL) ? &machine->frame : NULL;
    }
    tw_frame_clear(&machine->frame);
    return &machine->frame;
}

/* Even a prediction that was right is called wrong, since running a tick twice is what shows a fault. */
static tw_source_review review(void *user, uint32_t confirmed) {
    const tw_match_machine *machine = user;
    return (tw_source_review){machine->final_ticks,
                              machine->final_ticks > confirmed ? confirmed : UINT32_MAX};
}

static tw_roles seats_of(tw_probe_machine which, int players) {
    const tw_roles all = (tw_roles)((1U << players) - 1), first = tw_role_of_player(0);
    return which == TW_MACHINE_OF_FIRST ? first : which == TW_MACHINE_OF_OTHERS ? all & ~first : 0;
}

bool tw_match_machine_open(tw_match_machine *machine, tw_probe_machine which, tw_session *session,
                           const tw_sim *model, tw_flags *flags, tw_error *error) {
    tw_buffer file = {0};
    if (!tw_file_read(flags->replay, INT32_MAX, &file, error) ||
        !tw_playback_open(&machine->playback, flags->replay, file, error)) {
        return false;
    }
    machine->length = (uint32_t)flags->ticks.value;
    machine->dice = tw_random_seeded(machine->playback.header.seed + which);
    flags->replay = NULL;
    flags->seed = (tw_flag_number){true, machine->playback.header.seed};
    machine->session = session;
    if (!tw_session_prepare(session, tw_game_of(model), flags, error)) {
        return false;
    }
    tw_game_run *run = &session->run;
    run->ignores_quit = true;
    tw_playback_bind(&machine->playback, run->sim);
    if (which != TW_MACHINE_OF_FIRST) {
        tw_scramble_options(&session->local, &machine->dice);
    }
    if (which != TW_MACHINE_OF_WATCHER) {
        tw_scramble_save(&session->local, model, &machine->dice);
    }
    if (!tw_local_take_seats(&session->local, seats_of(which, tw_game_of(model)->players),
                             which == TW_MACHINE_OF_FIRST, error)) {
        return false;
    }
    session->local.seats.first_tick = 0;
    if (!tw_sim_keep_history(run->sim, error) ||
        !tw_playback_read(&machine->playback, &machine->frame, NULL, error) ||
        !tw_session_start_with(session, &machine->frame, error) ||
        !tw_run_predict(run, (tw_source){read_frame, NULL, review, machine}, error)) {
        return false;
    }
    run->rollback->last_tick = machine->length;
    see_if_final(machine);
    return true;
}

void tw_match_machine_close(tw_match_machine *machine) {
    if (machine->session != NULL) {
        tw_local_put_slots_back(&machine->session->local);
    }
    tw_playback_close(&machine->playback);
    tw_frame_free(&machine->frame);
}

bool tw_match_machine_advance(tw_match_machine *machine, tw_error *error) {
    tw_session *session = machine->session;
    const uint32_t predicted = session->run.tick - machine->final_ticks;
    if (predicted > 0 &&
        (predicted == TW_MAX_PREDICTED_TICKS || tw_random_chance(&machine->dice, arrival_chance))) {
        machine->final_ticks += (uint32_t)tw_random_int(&machine->dice, 1, (int)predicted);
    }
    /* What it would have sent is in the recording already. */
    tw_frame_clear(tw_sim_inbox(session->run.sim));
    if (!tw_session_tick(session, error)) {
        return false;
    }
    see_if_final(machine);
    return true;
}
