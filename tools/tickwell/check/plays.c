#include "plays.h"

#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "fields.h"

enum { STRETCHES_AFTER_RESTORE = 2 };

const char *tw_play_name(const tw_examination *exam, const tw_playthrough *play) {
    return play->random ? tw_heap_print(exam->setup.heap, "%s with seed %" PRIu64,
                                        play->is_match ? "the random match" : "random play", play->seed)
                        : tw_report_path(exam->report, play->recording);
}

const char *tw_machine_name(const tw_examination *exam, const tw_trial *trial) {
    return trial->task.machine == TW_MACHINE_OF_FIRST     ? "on player 0's machine"
           : trial->task.machine == TW_MACHINE_OF_WATCHER ? "on a watcher's machine"
           : exam->game.online_players == 2               ? "on player 1's machine"
                                                          : "on the machine of all but player 0";
}

static tw_trial recorder_of(const tw_examination *exam, const tw_playthrough *play) {
    tw_heap *heap = exam->setup.heap;
    return (tw_trial){exam->reference,
                      {.leads = !play->is_match, .makes_match = play->is_match},
                      {"--monkey", "--seed", tw_heap_print(heap, "%" PRIu64, play->seed), "--ticks",
                       tw_heap_print(heap, "%u", play->length), "--record", play->recording}};
}

/* A random match's hashes come from sessions that shared their statics, so only its input counts. */
static tw_trial leader_of(const tw_examination *exam, const tw_playthrough *play) {
    return play->random && !play->is_match ? recorder_of(exam, play)
                                           : (tw_trial){exam->reference,
                                                        {.leads = true, .compares = !play->is_match},
                                                        {"--replay", play->recording}};
}

tw_trial tw_play_follower(const tw_examination *exam, const tw_playthrough *play, const tw_check_build *build,
                          uint32_t last_tick) {
    tw_trial trial = {build, .flags = {"--replay", play->recording, "--ticks",
                                       tw_heap_print(exam->setup.heap, "%u", last_tick)}};
    snprintf(trial.task.leader, sizeof trial.task.leader, "%s", play->leader.name);
    return trial;
}

/* What a replay says of its recording is judged from the probe's own account. */
static void report_remarks(tw_examination *exam, const tw_playthrough *play) {
    for (int i = 0; i < play->leader.remarks.count; i++) {
        const char *remark = play->leader.remarks.items[i];
        const char *text = strchr(remark, ':') + 2;
        const bool warning = tw_text_starts(remark, TW_WARNING_MARK);
        if (strstr(text, play->recording) == NULL) {
            const char *cause = tw_heap_print(exam->setup.heap, "%s %s: %s", exam->setup.game,
                                              warning ? "gives a warning" : "misuses memory", text);
            tw_report_add(
                exam->report,
                (tw_finding){warning ? TW_NOTE : TW_FAULT, {0}, cause, .key = warning ? NULL : "guards"});
        }
    }
}

/* A recording that went otherwise is still good input, so it is led again without its hashes. */
static void judge_recording(tw_examination *exam, tw_playthrough *play) {
    tw_heap *heap = exam->setup.heap;
    const tw_probe_state *state = &play->leader.state;
    tw_finding finding = {TW_NOTE, {play->recording}};
    if (state->stop == TW_PROBE_OUTDATED) {
        finding.cause = tw_heap_print(heap, "it no longer plays as recorded, so only its input is used: %s",
                                      state->change.message);
        finding.fix = "record it again, if the change was meant";
        tw_report_add(exam->report, finding);
    } else if (state->stop == TW_PROBE_CONTRADICTED) {
        finding.severity = TW_FAULT;
        finding.cause = tw_heap_print(
            heap,
            "at tick %u the state is not the recorded one, though the game's source and data are the same",
            state->tick);
        finding.fix =
            "mend the other faults, or if there are none, check on the machine that recorded it; then "
            "record it again";
        tw_report_add(exam->report, finding);
        play->leader.task.compares = false;
        tw_trials_run(&exam->setup, &play->leader, 1, NULL);
    }
}

static bool judge_leader(tw_examination *exam, tw_playthrough *play) {
    if (play->leader.end == TW_TRIAL_STOPPED) {
        judge_recording(exam, play);
    }
    tw_report_bad_values(exam, play);
    report_remarks(exam, play);
    if (play->leader.end != TW_TRIAL_STOPPED) {
        tw_report_crash_or_hang(exam, play, &play->leader);
        return false;
    }
    if (play->leader.state.stop == TW_PROBE_DRAW_CHANGED) {
        tw_report_changing_draw(exam, play, &play->leader);
        return false;
    }
    play->length = play->leader.state.tick;
    return true;
}

/* Takes out of `plays` those that could not be recorded. */
static bool record_matches(tw_examination *exam, tw_playthrough *plays, int *count) {
    TW_GROWING(tw_trial) trials = {0};
    for (int i = 0; i < *count; i++) {
        if (plays[i].is_match) {
            *tw_grow(exam->setup.heap, &trials) = recorder_of(exam, &plays[i]);
        }
    }
    tw_trials_run(&exam->setup, trials.items, trials.count, "Making matches");
    const int all = *count;
    *count = 0;
    for (int i = 0, match = 0; i < all; i++) {
        const tw_trial *trial = plays[i].is_match ? &trials.items[match++] : NULL;
        if (trial != NULL && trial->end != TW_TRIAL_STOPPED) {
            tw_report_crash_or_hang(exam, &plays[i], trial);
        } else {
            plays[(*count)++] = plays[i];
        }
    }
    return *count == all;
}

bool tw_lead_plays(tw_examination *exam, tw_playthrough *plays, int *count) {
    tw_heap *heap = exam->setup.heap;
    const bool recorded = record_matches(exam, plays, count);
    tw_trial *trials = tw_heap_take(heap, (size_t)*count * sizeof *trials);
    for (int i = 0; i < *count; i++) {
        trials[i] = leader_of(exam, &plays[i]);
    }
    tw_trials_run(&exam->setup, trials, *count, tw_heap_print(heap, "Playing %s", exam->setup.game));
    const int all = *count;
    *count = 0;
    for (int i = 0; i < all; i++) {
        plays[i].leader = trials[i];
        if (judge_leader(exam, &plays[i])) {
            plays[(*count)++] = plays[i];
        }
    }
    return recorded && *count == all;
}

typedef struct Followers {
    TW_GROWING(tw_trial) trials;
    TW_GROWING(const tw_playthrough *) plays; /* For each trial. */
} Followers;

static tw_trial *add_follower(const tw_examination *exam, Followers *followers, const tw_playthrough *play,
                              const tw_check_build *build, uint32_t last_tick) {
    *tw_grow(exam->setup.heap, &followers->plays) = play; /* NOLINT(bugprone-sizeof-expression) */
    tw_trial *trial = tw_grow(exam->setup.heap, &followers->trials);
    *trial = tw_play_follower(exam, play, build, last_tick);
    return trial;
}

/* Of several that went wrong, the one that did so soonest is the easiest to debug. */
static bool run_followers(tw_examination *exam, Followers followers, const char *doing) {
    tw_trials_run(&exam->setup, followers.trials.items, followers.trials.count, doing);
    int soonest = -1;
    uint32_t soonest_tick = UINT32_MAX;
    for (int i = 0; i < followers.trials.count; i++) {
        const tw_trial *trial = &followers.trials.items[i];
        bool stopped = trial->end == TW_TRIAL_STOPPED;
        uint32_t tick = stopped ? trial->state.tick : trial->tick;
        if ((!stopped || trial->state.stop == TW_PROBE_DIVERGED ||
             trial->state.stop == TW_PROBE_DRAW_CHANGED) &&
            tick < soonest_tick) {
            soonest = i;
            soonest_tick = tick;
        }
    }
    if (soonest >= 0) {
        const tw_trial *trial = &followers.trials.items[soonest];
        (trial->end != TW_TRIAL_STOPPED ? tw_report_crash_or_hang
         : trial->state.stop == TW_PROBE_DRAW_CHANGED
             ? tw_report_changing_draw
             : tw_report_divergence)(exam, followers.plays.items[soonest], trial);
    }
    return soonest < 0;
}

bool tw_follow_plays(tw_examination *exam, const tw_check_build *build, const tw_playthrough *plays,
                     int count) {
    Followers followers = {0};
    for (const tw_playthrough *play = plays; play < plays + count; play++) {
        add_follower(exam, &followers, play, build, play->length);
    }
    return run_followers(exam, followers,
                         build == exam->reference
                             ? "Replaying"
                             : tw_heap_print(exam->setup.heap, "Comparing with %s", build->name));
}

static void note_library_heap(const tw_examination *exam) {
    tw_report_add(
        exam->report,
        (tw_finding){
            TW_NOTE, exam->game_place, "the library heap holds addresses, so two things were not tried",
            "no snapshot was restored in a fresh process; each tick was rewound and run again instead\n"
            "the heap's own bytes were not compared, but only what reaches state from them\n"});
}

bool tw_restore_plays(tw_examination *exam, const tw_playthrough *plays, int count) {
    Followers followers = {0};
    for (const tw_playthrough *play = plays; play < plays + count; play++) {
        if (play->leader.state.has_library_heap) {
            note_library_heap(exam);
            add_follower(exam, &followers, play, exam->reference, play->length)->task.rewinds = true;
            continue;
        }
        const uint32_t reach = STRETCHES_AFTER_RESTORE * (play->length / TW_PROBE_STRETCHES + 1);
        for (uint32_t tick = 1; tick < play->length; tick++) {
            if (tw_probe_keeps(tick, play->length)) {
                uint32_t last_tick = play->length - tick > reach ? tick + reach : play->length;
                add_follower(exam, &followers, play, exam->reference, last_tick)->task.first_tick = tick;
            }
        }
    }
    return run_followers(exam, followers, "Restoring snapshots");
}

bool tw_roll_back_plays(tw_examination *exam, const tw_playthrough *plays, int count) {
    Followers followers = {0};
    for (const tw_playthrough *play = plays; play < plays + count; play++) {
        for (uint32_t machine = TW_MACHINE_OF_FIRST;
             play->leader.state.is_match && machine <= TW_MACHINE_OF_WATCHER; machine++) {
            if (machine != TW_MACHINE_OF_OTHERS || exam->game.online_players > 1) {
                add_follower(exam, &followers, play, exam->reference, play->length)->task.machine = machine;
            }
        }
    }
    return run_followers(exam, followers, "Playing online");
}
