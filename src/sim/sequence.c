#include <tickwell/sequence.h>

#include <tickwell/internal/warnings.h>
#include <tickwell/sim.h>

enum { STOPPED, PLAYING, LOOPING, COMPLETE };

void tw_sequence_start(tw_sequence *sequence) {
    *sequence = (tw_sequence){.internal.phase = PLAYING};
}

void tw_sequence_loop(tw_sequence *sequence) {
    *sequence = (tw_sequence){.internal.phase = LOOPING};
}

void tw_sequence_stop(tw_sequence *sequence) {
    *sequence = (tw_sequence){.internal.phase = STOPPED};
}

void tw_sequence_update(const tw_sim *sim, tw_sequence *sequence, tw_step_table steps) {
    if (!tw_sequence_running(sequence)) {
        return;
    }
    if (sequence->internal.step_ticks > 0 &&
        sequence->internal.step_ticks >= sequence->internal.step_length) {
        *sequence = (tw_sequence){{.row = sequence->internal.row + 1, .phase = sequence->internal.phase}};
    }
    if (sequence->internal.row >= steps.count) {
        *sequence = (tw_sequence){
            .internal.phase = sequence->internal.phase == LOOPING && steps.count > 0 ? LOOPING : COMPLETE};
        if (sequence->internal.phase == COMPLETE) {
            return;
        }
    }
    const tw_step *step = &steps.rows[sequence->internal.row];
    if (step->id == 0) {
        TW_MISUSE(__func__, "step %d has the id zero, which means that no step is on",
                  sequence->internal.row);
    }
    if (sequence->internal.step_ticks == 0 && sequence->internal.elapsed < tw_ticks_in(sim, step->delay)) {
        sequence->internal.elapsed++;
        return;
    }
    sequence->internal.step = step->id;
    sequence->internal.step_length = tw_max_int(tw_ticks_in(sim, step->duration), 1);
    sequence->internal.step_ticks++;
}

int32_t tw_sequence_step(const tw_sequence *sequence) {
    return sequence->internal.step;
}

bool tw_sequence_began(const tw_sequence *sequence, int32_t id) {
    return sequence->internal.step == id && sequence->internal.step_ticks == 1;
}

float tw_sequence_progress(const tw_sequence *sequence) {
    return sequence->internal.step_ticks > 0
               ? (float)sequence->internal.step_ticks / (float)sequence->internal.step_length
               : 0;
}

bool tw_sequence_running(const tw_sequence *sequence) {
    return sequence->internal.phase == PLAYING || sequence->internal.phase == LOOPING;
}

bool tw_sequence_complete(const tw_sequence *sequence) {
    return sequence->internal.phase == COMPLETE;
}
