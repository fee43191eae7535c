/* Reports a crash or a hang, with the way to see it again. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "platform/file.h"
#include "plays.h"

enum { DEBUGGER_MILLISECONDS = 120000, MAX_RECORDING_BYTES = 1 << 28 };

/* A copy, since the next check records over the original. */
static const char *keep_recording(const tw_examination *exam, const tw_playthrough *play,
                                  const tw_trial *trial) {
    if (!play->random) {
        return play->recording;
    }
    const char *kept = tw_heap_print(exam->setup.heap, "%s/%s-%s%s-%" PRIu64 ".twr", exam->recordings_folder,
                                     exam->setup.game, play->is_match ? "match-" : "",
                                     trial->end == TW_TRIAL_HUNG ? "hang" : "crash", play->seed);
    tw_buffer bytes = {0};
    bool copied = tw_file_read(play->recording, MAX_RECORDING_BYTES, &bytes, NULL) &&
                  tw_file_write(kept, bytes.bytes, bytes.size, NULL);
    tw_buffer_free(&bytes);
    return copied ? kept : play->recording;
}

/* A headless run draws only for a screenshot. */
static void add_replay(const tw_examination *exam, const tw_trial *trial, const char *recording,
                       tw_command_line *arguments) {
    tw_command_line_add(
        arguments, "%s",
        tw_report_path(exam->report, tw_check_build_game(trial->build, exam->setup.game)->program));
    tw_command_line_add_each(
        arguments, "",
        (const char *const[]){"--headless", "--replay", tw_report_path(exam->report, recording), NULL});
    if (trial->drawing) {
        tw_command_line_add(arguments, "--ticks=%u", trial->tick);
        tw_command_line_add(arguments, "--screenshot=%s/last.png",
                            tw_report_path(exam->report, exam->recordings_folder));
    }
}

static const char *as_typed(tw_heap *heap, const tw_command_line *arguments) {
    tw_buffer line = {0};
    for (int i = 0; i < arguments->count; i++) {
        const char *word = arguments->list[i];
        bool plain = strpbrk(word, " \t\"'\\$&;|<>()[]{}*?#~`!") == NULL;
        tw_buffer_print(&line, "%s%s", i > 0 ? " " : "", plain ? "" : "'");
        for (; *word != '\0'; word++) {
            tw_buffer_print(&line, *word == '\'' ? "'\\%c'" : "%c", *word);
        }
        tw_buffer_print(&line, "%s", plain ? "" : "'");
    }
    return tw_heap_adopt(heap, &line);
}

bool tw_is_own_code(const tw_examination *exam, const char *file) {
    const tw_symbols *symbols = &exam->code.symbols;
    const char *shown = tw_report_path(exam->report, file);
    for (int i = 0; i < symbols->count && strstr(shown, "include/tickwell/") == NULL; i++) {
        const char *own = symbols->items[i].kind == TW_SYMBOL_FUNCTION ? symbols->items[i].place.file : NULL;
        if (own != NULL && strcmp(tw_report_path(exam->report, own), shown) == 0) {
            return true;
        }
    }
    return false;
}

/* The innermost frame in the game's own code, from lines such as "#2 ... in update (...) at /game.c:14". */
static tw_place own_frame(const tw_examination *exam, char *trace) {
    for (char *line = strtok(trace, "\n"); line != NULL; line = strtok(NULL, "\n")) {
        char *at = line[0] == '#' ? strstr(line, ") at ") : NULL;
        char *colon = at != NULL ? strrchr(at, ':') : NULL;
        if (colon == NULL) {
            continue;
        }
        *colon = '\0';
        const char *file = at + strlen(") at ");
        if (tw_is_own_code(exam, file)) {
            return (tw_place){tw_report_path(exam->report, file), (int)strtol(colon + 1, NULL, 10)};
        }
    }
    return (tw_place){0};
}

/* Replays the crash under gdb, where that is installed. */
static tw_place locate_crash(const tw_examination *exam, const tw_trial *trial, const char *recording) {
    tw_command_line arguments = {0};
    tw_command_line_add_each(
        &arguments, "",
        (const char *const[]){"gdb", "-batch", "-nx", "-iex", "set debuginfod enabled off", "-ex",
                              "set filename-display absolute", "-ex", "set print frame-arguments none", "-ex",
                              "run", "-ex", "backtrace 40", "--args", NULL});
    add_replay(exam, trial, recording, &arguments);
    tw_child *gdb = tw_command_line_start(&arguments, &(tw_child_desc){.capture = true, .group = true}, NULL);
    tw_buffer output = {0};
    if (gdb != NULL) {
        tw_child_wait(gdb, DEBUGGER_MILLISECONDS, &output, NULL);
    }
    tw_child_free(gdb);
    return own_frame(exam, tw_heap_adopt(exam->setup.heap, &output));
}

static const char *how_to_replay(const tw_examination *exam, const tw_trial *trial, const char *recording) {
    tw_heap *heap = exam->setup.heap;
    if (trial->task.machine != TW_NO_MACHINE) {
        return trial->drawing
                   ? "a replay, in which every player is local, draws this tick; look at what `draw` does "
                     "with tw_is_local, the options, the save and the window's size"
                   : "a replay runs this tick; look for a static or a global, or for what `update` "
                     "assumes of input, which stays as it was in a predicted tick";
    }
    if (trial->task.first_tick != 0 || trial->task.rewinds) {
        return "state must hold all that `update` needs; look for a pointer, a static or a global";
    }
    tw_command_line arguments = {0};
    tw_target_add_runner(&exam->setup.project->engine, trial->build->target, &arguments);
    bool debuggable = arguments.count == 0;
    if (debuggable) {
        tw_command_line_add_each(&arguments, "", (const char *const[]){"gdb", "-ex", "run", "--args", NULL});
    }
    add_replay(exam, trial, recording, &arguments);
    return tw_heap_print(
        heap, "%s: %s",
        debuggable && trial->end == TW_TRIAL_HUNG ? "replay it, and press Ctrl+C once it hangs" : "replay it",
        as_typed(heap, &arguments));
}

void tw_report_crash_or_hang(tw_examination *exam, const tw_playthrough *play, const tw_trial *trial) {
    tw_heap *heap = exam->setup.heap;
    bool reference = trial->build == exam->reference;
    const char *who = reference ? exam->setup.game
                                : tw_heap_print(heap, "%s's %s build", exam->setup.game, trial->build->name);
    if (trial->end == TW_TRIAL_FAILED) {
        tw_report_add(exam->report,
                      (tw_finding){TW_FAULT,
                                   {play->random ? NULL : play->recording},
                                   tw_heap_print(heap, "%s can't play%s", who, play->random ? "" : " it"),
                                   trial->last_words});
        return;
    }
    const char *recording = keep_recording(exam, play, trial);
    bool hung = trial->end == TW_TRIAL_HUNG, restored = trial->task.first_tick != 0;
    tw_place place =
        reference && !hung && !restored && !trial->task.rewinds && trial->task.machine == TW_NO_MACHINE
            ? locate_crash(exam, trial, recording)
            : (tw_place){0};
    const char *how = hung ? tw_heap_print(heap, "hung for %d s", exam->setup.patience)
                           : tw_heap_print(heap, "crashed with %s", trial->status);
    const char *cause = tw_heap_print(
        heap, "%s %s, %s tick %u of %s%s", who, how, trial->drawing ? "drawing" : "in", trial->tick,
        tw_play_name(exam, play),
        restored
            ? tw_heap_print(heap, ", once tick %u was restored in a fresh process", trial->task.first_tick)
        : trial->task.rewinds                  ? ", once it was rewound"
        : trial->task.machine != TW_NO_MACHINE ? tw_heap_print(heap, ", %s", tw_machine_name(exam, trial))
                                               : "");
    const char *last_words =
        tw_heap_print(heap, "%s%s", trial->last_words,
                      reference && trial->trapped ? "that is how this build stops at an index outside its "
                                                    "array, a signed overflow or too long a shift\n"
                                                  : "");
    const char *details = play->random ? tw_heap_print(heap, "%sthe recording is saved as %s\n", last_words,
                                                       tw_report_path(exam->report, recording))
                                       : last_words;
    tw_report_add(exam->report,
                  (tw_finding){TW_FAULT, place, cause, details, how_to_replay(exam, trial, recording),
                               tw_heap_print(heap, "%s %s", who, how)});
}
