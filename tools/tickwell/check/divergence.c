/* Turns two runs' differing hashes into a field, its two values, and the likely causes. */
#include <string.h>

#include "fields.h"

static tw_state_file kept_at(const tw_examination *exam, const tw_playthrough *play, uint32_t tick) {
    return (tw_state_file){&play->leader, tw_heap_print(exam->setup.heap, "%u.state", tick)};
}

static tw_state_file last_of(const tw_trial *trial) {
    return (tw_state_file){trial, "state"};
}

/* The leader kept only hashes of most ticks, so it plays again up to this one. If the game is not repeatable
 * even so, both are compared at the next tick that it did keep, and `tick` moves there. */
static tw_differences find_differences(tw_examination *exam, const tw_playthrough *play,
                                       const tw_trial *follower, uint32_t *tick) {
    if (tw_probe_keeps(*tick, play->length)) {
        return tw_compare_states(exam, kept_at(exam, play, *tick), last_of(follower));
    }
    tw_trial again = tw_play_follower(exam, play, exam->reference, *tick);
    again.task.leads = true;
    tw_trials_run(&exam->setup, &again, 1, NULL);
    if (again.state.tick == *tick) {
        const tw_differences differences = tw_compare_states(exam, last_of(&again), last_of(follower));
        if (differences.count > 0) {
            return differences;
        }
    }
    while (!tw_probe_keeps(*tick, play->length)) {
        ++*tick;
    }
    again = tw_play_follower(exam, play, follower->build, *tick);
    again.task.leader[0] = '\0';
    tw_trials_run(&exam->setup, &again, 1, NULL);
    return tw_compare_states(exam, kept_at(exam, play, *tick), last_of(&again));
}

static const char *likely_causes(const tw_examination *exam, const tw_trial *follower) {
    if (follower->task.machine != TW_NO_MACHINE) {
        return "look for a static or a global: `update` may be reading what `draw` knows of this machine "
               "(its "
               "players, options, save or window), or what a tick that was rolled back has left";
    }
    if (follower->task.rewinds) {
        return "something that `update` remembers is outside state and the library heap; look for a static, "
               "a global, or a library that still calls malloc";
    }
    if (follower->build == exam->reference && follower->state.has_library_heap) {
        return "look for a library that goes by addresses, the clock or random numbers of its own, as Lua's "
               "`pairs` and `math.random` do, or for a variable that is read before it is set";
    }
    if (follower->task.first_tick != 0) {
        return "something that `update` remembers is outside state; look for a static, a global or allocated "
               "memory";
    }
    if (follower->build == exam->reference) {
        return "look for a variable that is read before it is set, padding, an address, the clock, or "
               "something that "
               "`draw` leaves for `update`";
    }
    switch (follower->build->target) {
    case TW_TARGET_GCC:
        return "look for undefined behaviour, such as a signed overflow, or for work done inside an "
               "assertion";
    case TW_TARGET_CLANG:
        return "look for two random calls or other side effects in one statement, arithmetic on plain char, "
               "or "
               "undefined behaviour";
    case TW_TARGET_ARM64:
        return "look for a cast of a float that is out of range (use tw_to_int), arithmetic on plain char, "
               "or NaN";
    case TW_TARGET_WEB:
        return "look for long or size_t, which have 32 bits there, a cast of a float that is out of range "
               "(use "
               "tw_to_int), a function of the C library, or two side effects in one statement";
    default:
        return "look for long, which has 32 bits there, or for a function of the C library";
    }
}

void tw_report_divergence(tw_examination *exam, const tw_playthrough *play, const tw_trial *follower) {
    tw_heap *heap = exam->setup.heap;
    const char *between = "between two runs of one build", *first = "in the first", *second = "in the second";
    if (follower->task.first_tick != 0) {
        between =
            tw_heap_print(heap, "once tick %u is restored in a fresh process", follower->task.first_tick);
        first = "when played through";
        second = "after the restore";
    } else if (follower->task.machine != TW_NO_MACHINE) {
        between = tw_heap_print(heap, "online, %s", tw_machine_name(exam, follower));
        first = "in the replay";
        second = "on that machine";
    } else if (follower->task.rewinds) {
        between = "once it is rewound";
        first = "when played through";
        second = "after the rewind";
    } else if (follower->build != exam->reference) {
        between = tw_heap_print(heap, "between %s and %s", exam->reference->name, follower->build->name);
        first = tw_heap_print(heap, "with %s", exam->reference->name);
        second = tw_heap_print(heap, "with %s", follower->build->name);
    }
    const uint32_t first_tick = follower->state.tick;
    uint32_t tick = first_tick;
    tw_differences differences = find_differences(exam, play, follower, &tick);
    tw_buffer details = {0};
    if (tick != first_tick && differences.count > 0) {
        tw_buffer_print(&details, "that tick can't be had again, so these are from tick %u:\n", tick);
    }
    tw_list_differences(&details, &differences, first, second);
    if (play->random) {
        tw_buffer_print(&details, "the input is in %s\n", tw_report_path(exam->report, play->recording));
    }
    tw_difference field =
        differences.count > 0 ? differences.first[0] : (tw_difference){"state", exam->game_place};
    tw_report_add(exam->report,
                  (tw_finding){TW_FAULT, field.place,
                               tw_heap_print(heap, "%s differs %s, first at tick %u of %s", field.path,
                                             between, first_tick, tw_play_name(exam, play)),
                               tw_heap_adopt(heap, &details), likely_causes(exam, follower)});
}

void tw_report_changing_draw(tw_examination *exam, const tw_playthrough *play, const tw_trial *trial) {
    tw_heap *heap = exam->setup.heap;
    const char *where =
        trial->task.machine != TW_NO_MACHINE ? tw_heap_print(heap, " %s", tw_machine_name(exam, trial)) : "";
    tw_differences differences = tw_compare_states(exam, (tw_state_file){trial, "before"}, last_of(trial));
    if (differences.count == 0) {
        differences.first[0] = (tw_difference){"state", exam->game_place};
    }
    tw_buffer details = {0};
    tw_list_differences(&details, &differences, "before", "after");
    tw_report_add(
        exam->report,
        (tw_finding){TW_FAULT, differences.first[0].place,
                     tw_heap_print(heap, "drawing changes %s%s, at tick %u of %s", differences.first[0].path,
                                   where, trial->state.tick, tw_play_name(exam, play)),
                     tw_heap_adopt(heap, &details),
                     "change it in `update`, since frames come at any rate and a headless run has none",
                     "draw"});
}
