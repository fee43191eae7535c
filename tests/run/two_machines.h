/* For tests in which two sessions share a match with no network, and are handed its frames at will. */
#ifndef TESTS_RUN_TWO_MACHINES_H
#define TESTS_RUN_TWO_MACHINES_H

#include "app/session.h"
#include "local/seating.h"
#include "run/admission.h"
#include "run/match.h"
#include "run/rollback.h"

enum { GUEST = 0, MAKER = 1 };

static inline void take_seat(tw_session *session, int player) {
    assert_true(tw_local_take_seats(&session->local, tw_role_of_player(player), player == MAKER, NULL));
    session->local.seats.first_tick = 0;
    session->local.seats.is_host = player == MAKER;
}

static inline void start_match(tw_session *session, const tw_frame *makers, tw_source source) {
    tw_frame first = {0};
    assert_true(tw_admit_start(&first, makers, tw_game_of(session->run.sim)));
    tw_frame_add_change(&first, (tw_change){TW_CHANGE_CONNECTED, GUEST, .x = 1});
    tw_frame_add_change(&first, (tw_change){TW_CHANGE_CONNECTED, MAKER, .x = 1});
    assert_true(tw_session_start_with(session, &first, NULL) && tw_run_predict(&session->run, source, NULL));
    tw_local_sit_down(&session->local);
    tw_frame_free(&first);
}

/* Adds that player's input for a tick to its final frame, and to their own machine's guesses. */
static inline void gather(tw_session *session, tw_match *match, int player, uint32_t tick, tw_frame *final) {
    tw_frame own = {0};
    assert_true(
        tw_admit(&own, tw_local_gather(&session->local, tick), tw_role_of_player(player), player == MAKER));
    assert_true(tw_match_add_guess(match, tick, &own) && tw_frame_append(final, &own));
    tw_frame_free(&own);
}

static inline void deliver(tw_match *match, const tw_frame *finals, uint32_t end) {
    while (match->final_ticks < end) {
        assert_true(tw_match_add_final(match, &finals[match->final_ticks], 1));
    }
}

static inline void leave_match(tw_session *session, tw_match *match) {
    tw_local_leave_seats(&session->local);
    tw_session_close(session);
    tw_match_close(match);
}

#endif
