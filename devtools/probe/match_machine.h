/* One machine of a match that was recorded. It has seats and settings of its own, and gets the recording's
 * frames late, so that it predicts each tick, and then goes back and runs it again. Each has a process to
 * itself, as it would online, since that is what keeps its statics apart from the others'. */
#ifndef TW_PROBE_MATCH_MACHINE_H
#define TW_PROBE_MATCH_MACHINE_H

#include "app/session.h"
#include "probe/probe.h"

/* It must stay where it is. */
typedef struct tw_match_machine {
    /* Its user sets these. It is called once for each tick from zero, when the state is that tick's final
     * one. False ends the run. */
    bool (*see_final_state)(void *user);
    void *user;

    tw_session *session;
    tw_playback playback;
    tw_frame frame;
    tw_random dice;
    uint32_t length, final_ticks, states_seen;
    bool has_stopped;
} tw_match_machine;

/* In place of tw_session_open, with flags that name the recording, and which it changes. `model` has the
 * keys that the game saves. Close it before the session, even if this fails. */
bool tw_match_machine_open(tw_match_machine *machine, tw_probe_machine which, tw_session *session,
                           const tw_sim *model, tw_flags *flags, tw_error *error);
void tw_match_machine_close(tw_match_machine *machine);
/* Runs one more tick, and any that it has to again. */
bool tw_match_machine_advance(tw_match_machine *machine, tw_error *error);

static inline bool tw_match_machine_is_done(const tw_match_machine *machine) {
    return machine->has_stopped || machine->states_seen > machine->length;
}

#endif
