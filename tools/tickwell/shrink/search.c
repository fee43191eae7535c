#include "search.h"

#include "platform/interrupt.h"
#include "platform/machine.h"

/* With fewer presses the crash may come later than it did, so a try is given longer. */
enum { LEAST_EXTRA_TICKS = 120, MOST_AT_ONCE = 64 };

typedef enum Aim { CUT_PARTS, CUT_PAUSES, SHORTEN_PAUSE } Aim;

/* A place in one sweep over the input. Each try cuts `width` parts from `at` on, or all the idle frames
 * before `width` steps, or `width` of the idle frames before one step. */
typedef struct Sweep {
    Aim aim;
    int at;
    uint32_t width;
} Sweep;

typedef struct Run {
    tw_shrink_search *search;
    tw_error *error;
    bool has_failed, has_gained;
    uint64_t shown_at;
} Run;

void tw_shrink_search_keep(tw_shrink_search *search, const tw_input_list *list, const tw_ending *ending) {
    const uint32_t ticks = ending->ticks < list->ticks ? ending->ticks : list->ticks;
    tw_heap heap = {0};
    search->best = tw_input_list_until(&heap, list, ticks + ending->drawing);
    search->best.ticks = ticks;
    tw_heap_free(&search->best_heap);
    search->best_heap = heap;
}

static void show_progress(Run *run, bool is_last) {
    const tw_shrink_search *search = run->search;
    const bool is_terminal = tw_os_is_terminal(stderr);
    const uint64_t now = tw_os_now(), second = 1000000000;
    if (is_last || now - run->shown_at > (is_terminal ? second / 10 : 5 * second)) {
        run->shown_at = now;
        fprintf(stderr, "%sShrinking... inputs: %d, ticks: %u, tries: %d%s", is_terminal ? "\r" : "",
                search->best.parts, search->best.ticks, search->tries,
                is_terminal && !is_last ? "      "
                : is_terminal           ? "      \n"
                                        : "\n");
    }
}

static bool should_stop(Run *run) {
    run->search->is_cut_short = tw_os_now() >= run->search->deadline || tw_os_interrupts() > 0;
    return run->has_failed || run->search->is_cut_short;
}

static bool is_over(const tw_input_list *best, Sweep sweep) {
    return sweep.width == 0 || sweep.at >= (sweep.aim == CUT_PARTS ? best->parts : best->count);
}

/* Two parts may undo each other, as a pause and its end do, wherever the first of them stands. */
static Sweep next_after_failure(Sweep sweep) {
    if (sweep.aim == SHORTEN_PAUSE) {
        sweep.width /= 2;
    } else {
        sweep.at += sweep.aim == CUT_PARTS && sweep.width == 2 ? 1 : (int)sweep.width;
    }
    return sweep;
}

/* False if it would cut nothing. */
static bool make_try(tw_heap *heap, const tw_input_list *best, Sweep sweep, tw_input_list *list) {
    if (sweep.aim == CUT_PARTS) {
        *list = tw_input_list_without_parts(heap, best, sweep.at, sweep.at + (int)sweep.width);
        list->ticks += LEAST_EXTRA_TICKS + list->ticks / 4;
        return true;
    }
    const int end = sweep.at + (sweep.aim == CUT_PAUSES ? (int)sweep.width : 1);
    bool is_idle = false;
    for (int step = sweep.at; step < end && step < best->count; step++) {
        is_idle = is_idle || tw_idle_frames_before(best, step) > 0;
    }
    if (is_idle) {
        *list = tw_input_list_sooner(heap, best, sweep.at, end,
                                     sweep.aim == CUT_PAUSES ? UINT32_MAX : sweep.width);
    }
    return is_idle;
}

/* Runs the next few tries, and returns the place to go on from. */
static Sweep run_batch(Run *run, Sweep sweep) {
    tw_shrink_search *search = run->search;
    tw_replayer *replayer = search->replayer;
    const int most = tw_min_int(tw_os_core_count(), MOST_AT_ONCE);
    Sweep places[MOST_AT_ONCE];
    tw_input_list lists[MOST_AT_ONCE];
    int count = 0;
    run->has_failed = !tw_replayer_clear(replayer, run->error);
    tw_trial *trials = tw_heap_take(replayer->setup.heap, (size_t)most * sizeof *trials);
    for (; !run->has_failed && count < most && !is_over(&search->best, sweep);
         sweep = next_after_failure(sweep)) {
        if (make_try(replayer->setup.heap, &search->best, sweep, &lists[count])) {
            const char *path =
                tw_replayer_write(replayer, &lists[count], search->game, NULL, count, run->error);
            run->has_failed = path == NULL;
            places[count] = sweep;
            trials[count++] = tw_replay_of(replayer, path, false);
        }
    }
    if (run->has_failed) {
        return sweep;
    }
    tw_trials_run(&replayer->setup, trials, count, NULL);
    search->tries += count;
    for (int i = 0; i < count; i++) {
        const tw_ending ending = tw_ending_of(replayer, &trials[i]);
        if (tw_ending_matches(&ending, search->crash)) {
            tw_shrink_search_keep(search, &lists[i], &ending);
            run->has_gained = true;
            /* What followed the parts that went now stands in their place. */
            return places[i].aim == CUT_PARTS ? places[i] : next_after_failure(places[i]);
        }
    }
    return sweep;
}

static void run_sweep(Run *run, Sweep sweep) {
    while (!is_over(&run->search->best, sweep) && !should_stop(run)) {
        sweep = run_batch(run, sweep);
        show_progress(run, false);
    }
}

/* The least power of two that covers the count. */
static uint32_t width_for(uint32_t count) {
    uint32_t width = 1;
    while (width < count && width < UINT32_C(1) << 30) {
        width *= 2;
    }
    return width;
}

static void cut_stretches(Run *run, Aim aim) {
    const tw_input_list *best = &run->search->best;
    for (uint32_t width = UINT32_MAX; width > 1;) {
        const uint32_t all = width_for((uint32_t)(aim == CUT_PARTS ? best->parts : best->count));
        width = width / 2 < all ? width / 2 : all;
        run_sweep(run, (Sweep){aim, 0, width});
    }
}

static void shorten_pauses(Run *run) {
    const tw_input_list *best = &run->search->best;
    for (int step = 0; step < best->count; step++) {
        run_sweep(run, (Sweep){SHORTEN_PAUSE, step, width_for(tw_idle_frames_before(best, step)) / 2});
    }
}

bool tw_shrink_search_run(tw_shrink_search *search, tw_error *error) {
    Run run = {search, error, .has_gained = true, .shown_at = tw_os_now()};
    while (run.has_gained && !should_stop(&run)) {
        run.has_gained = false;
        cut_stretches(&run, CUT_PARTS);
        cut_stretches(&run, CUT_PAUSES);
        shorten_pauses(&run);
    }
    show_progress(&run, true);
    return !run.has_failed;
}
