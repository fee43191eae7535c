#include <tickwell/sequence.h>

#include <tickwell/debug.h>
#include <tickwell/sim.h>

enum { STOPPED, PLAYING, LOOPING, COMPLETE };

void tw_sequence_start(tw_sequence *sequence) {
    *sequence = (tw_sequence){.phase = PLAYING};
}

void tw_sequence_loop(tw_sequence *sequence) {
    *sequence = (tw_sequence){.phase = LOOPING};
}

void tw_sequence_stop(tw_sequence *sequence) {
    *sequence = (tw_sequence){.phase = STOPPED};
}

void tw_sequence_update(const tw_sim *sim, tw_sequence *sequence, tw_steps steps) {
    if (!tw_sequence_running(sequence)) {
        return;
    }
    if (sequence->step_ticks > 0 && sequence->step_ticks >= sequence->step_length) {
        *sequence = (tw_sequence){.row = sequence->row + 1, .phase = sequence->phase};
    }
    if (sequence->row >= steps.count) {
        *sequence =
            (tw_sequence){.phase = sequence->phase == LOOPING && steps.count > 0 ? LOOPING : COMPLETE};
        if (sequence->phase == COMPLETE) {
            return;
        }
    }
    const tw_step *step = &steps.rows[sequence->row];
    TW_ASSERT(step->id != 0, "step %d has the id zero, which means that no step is on", sequence->row);
    if (sequence->step_ticks == 0 && sequence->elapsed < tw_ticks_in(sim, step->delay)) {
        sequence->elapsed++;
        return;
    }
    int32_t length = tw_ticks_in(sim, step->duration);
    sequence->step = step->id;
    sequence->step_length = length > 1 ? length : 1;
    sequence->step_ticks++;
}

int32_t tw_sequence_step(const tw_sequence *sequence) {
    return sequence->step;
}

bool tw_sequence_began(const tw_sequence *sequence, int32_t id) {
    return sequence->step == id && sequence->step_ticks == 1;
}

float tw_sequence_progress(const tw_sequence *sequence) {
    return sequence->step_ticks > 0 ? (float)sequence->step_ticks / (float)sequence->step_length : 0;
}

bool tw_sequence_running(const tw_sequence *sequence) {
    return sequence->phase == PLAYING || sequence->phase == LOOPING;
}

bool tw_sequence_complete(const tw_sequence *sequence) {
    return sequence->phase == COMPLETE;
}
