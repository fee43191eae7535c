/* Plays under Valgrind's memcheck, which knows of each bit whether it has been written. Comparing runs can't
 * tell that, since garbage is often the same every time. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "fields.h"

/* The first error in memcheck's log: what was done and where, and then where the memory came from. */
typedef struct MemcheckError {
    const char *deed, *source;
    tw_place deed_place, source_place;
    const char *deed_function, *source_function;
} MemcheckError;

/* A frame is "   at 0x10918F: update (/home/game.c:14)". Only the first in the game's own code is taken. */
static void read_frame(const tw_examination *exam, char *frame, tw_place *place, const char **function) {
    char *name = strstr(frame, ": ");
    char *file = name != NULL ? strstr(name, " (/") : NULL;
    char *line = file != NULL ? strrchr(file, ':') : NULL;
    if (line == NULL || place->file != NULL) {
        return;
    }
    *file = *line = '\0';
    if (strcmp(name, ": main") != 0 && tw_is_own_code(exam, file + 2)) {
        *place = (tw_place){file + 2, (int)strtol(line + 1, NULL, 10)};
        *function = name + 2;
    }
}

/* Each line starts with "==PID== ". A blank one ends an error, and more than one blank starts a frame or a
 * source. */
static MemcheckError read_complaint(const tw_examination *exam, const tw_trial *trial) {
    MemcheckError complaint = {0};
    tw_buffer log = {0};
    tw_append_memcheck_log(&exam->setup, trial, &log);
    char *first = strstr(tw_heap_adopt(exam->setup.heap, &log), TW_MEMCHECK_MARK "\n");
    for (char *line = first != NULL ? strtok(first + strlen(TW_MEMCHECK_MARK), "\n") : NULL; line != NULL;
         line = strtok(NULL, "\n")) {
        char *text = tw_text_trim(line + strcspn(line, " "));
        if (text[0] == '\0') {
            break;
        }
        if (tw_text_starts(text, "at 0x") || tw_text_starts(text, "by 0x")) {
            const bool of_source = complaint.source != NULL;
            read_frame(exam, text, of_source ? &complaint.source_place : &complaint.deed_place,
                       of_source ? &complaint.source_function : &complaint.deed_function);
        } else if (complaint.deed == NULL || tw_text_starts(complaint.deed, "Thread ")) {
            complaint.deed = text;
        } else {
            complaint.source = text;
            complaint.source_place = (tw_place){0};
        }
    }
    return complaint;
}

static const char *describe_source(const tw_examination *exam, const MemcheckError *complaint) {
    tw_heap *heap = exam->setup.heap;
    const char *source = complaint->source != NULL ? complaint->source : "";
    const char *kind =
        strstr(source, "stack allocation") != NULL ? "a local variable, its padding or an alloca"
        : strstr(source, "heap allocation") != NULL || strstr(source, "alloc'd") != NULL ? "an allocation"
                                                                                         : NULL;
    if (kind == NULL || complaint->source_place.file == NULL) {
        return source[0] != '\0' ? tw_heap_print(heap, "memcheck says: %s\n", source) : "";
    }
    return tw_heap_print(heap, "%s: the memory is from %s in `%s`\n",
                         tw_report_place(exam->report, complaint->source_place), kind,
                         complaint->source_function);
}

/* The probe wrote the state twice, with the unwritten bits clear and set. */
static tw_differences find_unwritten_fields(tw_examination *exam, const tw_trial *trial) {
    return tw_compare_states(exam, (tw_state_file){trial, "clear"}, (tw_state_file){trial, "set"});
}

static void report_complaint(tw_examination *exam, const tw_playthrough *play, const tw_trial *trial) {
    tw_heap *heap = exam->setup.heap;
    const MemcheckError complaint = read_complaint(exam, trial);
    const char *deed = complaint.deed != NULL ? complaint.deed : "";
    const char *who =
        tw_heap_print(heap, "`%s`", complaint.deed_function != NULL ? complaint.deed_function : "the engine");
    const char *when = tw_heap_print(heap, "%s tick %u of %s", trial->drawing ? "drawing" : "in", trial->tick,
                                     tw_play_name(exam, play));
    const tw_differences fields = find_unwritten_fields(exam, trial);
    tw_finding finding = {
        TW_FAULT, complaint.deed_place.file != NULL ? complaint.deed_place : complaint.source_place,
        .details = describe_source(exam, &complaint),
        .fix = "set it first, as with `= {0}` or tw_alloc, and give any padding a named field"};
    if (fields.count > 0) {
        finding.place = fields.first[0].place;
        finding.cause = tw_heap_print(heap, "%s takes its value from memory that was never written, %s",
                                      fields.first[0].path, when);
    } else if (strstr(deed, "ninitialised") != NULL) {
        finding.cause = tw_heap_print(heap, "%s uses memory that was never written, %s", who, when);
    } else {
        finding.cause = tw_heap_print(heap, "%s misuses memory, %s: %s", who, when, deed);
        finding.details = tw_heap_print(heap, "%s%s%s", complaint.source != NULL ? complaint.source : "",
                                        complaint.source != NULL ? "\n" : "",
                                        complaint.source_place.file != NULL ? finding.details : "");
        finding.fix = "look for an index that is out of range, or a pointer to what has been freed";
    }
    tw_report_add(exam->report, finding);
}

static tw_trial inspector_of(const tw_examination *exam, const tw_playthrough *play, uint32_t last_tick) {
    tw_trial trial = tw_play_follower(exam, play, exam->reference, last_tick);
    trial.task = (tw_probe_task){.inspects = true};
    return trial;
}

static void note_failure(tw_examination *exam, const char *why) {
    exam->partial = true;
    tw_report_add(
        exam->report,
        (tw_finding){
            TW_NOTE, {0}, "reads of memory that was never written show only if runs happen to differ", why});
}

bool tw_inspect_plays(tw_examination *exam, const tw_playthrough *plays, int count) {
    tw_error why;
    if (!tw_target_can_inspect(&exam->setup.project->engine, &why)) {
        note_failure(exam, why.message);
        return true;
    }
    tw_trial *trials = tw_heap_take(exam->setup.heap, (size_t)count * sizeof *trials);
    for (int i = 0; i < count; i++) {
        trials[i] = inspector_of(exam, &plays[i], plays[i].length);
    }
    tw_trials_run(&exam->setup, trials, count, "Watching memory");
    int soonest = -1;
    for (int i = 0; i < count; i++) {
        if (trials[i].end == TW_TRIAL_MISUSED_MEMORY &&
            (soonest < 0 || trials[i].tick < trials[soonest].tick)) {
            soonest = i;
        } else if (trials[i].end != TW_TRIAL_MISUSED_MEMORY && trials[i].end != TW_TRIAL_STOPPED) {
            /* The leader played this to its end, so it is Valgrind that can't. */
            note_failure(exam, tw_heap_print(exam->setup.heap, "valgrind could not run the game: %s\n%s",
                                             trials[i].status, trials[i].last_words));
        }
    }
    if (soonest >= 0) {
        /* Tracing where a value came from would double the time of a game that has no fault. */
        tw_trial again = inspector_of(exam, &plays[soonest], plays[soonest].length);
        again.traces = true;
        tw_trials_run(&exam->setup, &again, 1, NULL);
        report_complaint(exam, &plays[soonest],
                         again.end == TW_TRIAL_MISUSED_MEMORY ? &again : &trials[soonest]);
    }
    return soonest < 0;
}
