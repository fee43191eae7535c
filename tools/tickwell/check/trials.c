#include "trials.h"

#include <string.h>

#include "base/text.h"
#include "platform/file.h"
#include "platform/machine.h"

/* In milliseconds. Wine may have to make its prefix before a game can start. */
enum { LOOK = 5, LONGEST_COUNTED_LOOK = 100, PATIENCE_AT_START = 300000 };
enum { KEPT_OUTPUT = 4096, LAST_LINES = 3, KEPT_REMARKS = 20 };
/* How many times slower a tick may be under memcheck, and the exit status after its first error. */
enum { MEMCHECK_SLOWDOWN = 100, MEMCHECK_STATUS = 87 };

typedef struct Lane {
    tw_trial *trial;
    tw_child *child;
    const char *hashes;
    tw_buffer output;
    size_t output_read;
    bool started;
    uint64_t hash_bytes;
    uint64_t idle; /* Nanoseconds. */
} Lane;

const char *tw_trial_file(const tw_trial_setup *setup, const tw_trial *trial, const char *ending) {
    return tw_heap_print(setup->heap, "%s/%s.%s", setup->folder, trial->name, ending);
}

void tw_append_memcheck_log(const tw_trial_setup *setup, const tw_trial *trial, tw_buffer *text) {
    enum { MAX_LOG = 1 << 24 };
    tw_buffer log = {0};
    if (tw_file_read(tw_trial_file(setup, trial, "memcheck"), MAX_LOG, &log, NULL)) {
        tw_buffer_print(text, "%s\n", tw_buffer_text(&log));
    }
    tw_buffer_free(&log);
}

/* Only the header, since a state may be large, and its bytes are seldom wanted. */
static bool read_header(const tw_trial_setup *setup, tw_trial *trial) {
    FILE *file = tw_os_open(tw_trial_file(setup, trial, "state"), "rb", NULL);
    if (file == NULL) {
        return false;
    }
    bool read = fread(&trial->state, sizeof trial->state, 1, file) == 1;
    fclose(file);
    return read;
}

static void remove_file(void *user, const char *name) {
    char path[TW_MAX_PATH];
    if (tw_path_join(path, ((const tw_trial_setup *)user)->folder, name, NULL)) {
        tw_os_remove(path, NULL);
    }
}

bool tw_trial_setup_clear(const tw_trial_setup *setup, tw_error *error) {
    return tw_os_make_folder(setup->folder, error) &&
           tw_os_list(setup->folder, remove_file, (void *)setup, error);
}

static bool write_task(const tw_trial_setup *setup, const tw_trial *trial, tw_error *error) {
    return tw_file_write(tw_trial_file(setup, trial, "task"), &trial->task, sizeof trial->task, error);
}

static void add_memcheck(const tw_trial *trial, tw_command_line *arguments) {
    static const char *const always[] = {"valgrind",
                                         "--command-line-only=yes",
                                         "--quiet",
                                         "--vgdb=no",
                                         "--leak-check=no",
                                         "--exit-on-first-error=yes",
                                         "--fullpath-after=",
                                         "--num-callers=50",
                                         "--max-stackframe=8000000",
                                         NULL};
    tw_command_line_add_each(arguments, "", always);
    tw_command_line_add(arguments, "--error-markers=%s", TW_MEMCHECK_MARK);
    tw_command_line_add(arguments, "--error-exitcode=%d", MEMCHECK_STATUS);
    tw_command_line_add(arguments, "--log-file=%s.memcheck", trial->name);
    tw_command_line_add(arguments, "--track-origins=%s", trial->traces ? "yes" : "no");
}

static tw_child *start_game(const tw_trial_setup *setup, const tw_trial *trial, tw_error *error) {
    tw_command_line arguments = {0};
    if (trial->task.inspects) {
        add_memcheck(trial, &arguments);
    }
    tw_target_add_runner(&setup->project->engine, trial->build->target, &arguments);
    tw_command_line_add_each(&arguments, "",
                             (const char *const[]){tw_check_build_game(trial->build, setup->game)->program,
                                                   "--probe", trial->name, setup->game, "--headless", NULL});
    tw_command_line_add_each(&arguments, "", trial->flags);
    return tw_command_line_start(
        &arguments, &(tw_child_desc){.folder = setup->folder, .capture = true, .group = true}, error);
}

/* Leaves the lane empty if the trial can't start. */
static void start(tw_trial_setup *setup, Lane *lane, tw_trial *trial) {
    trial->name = tw_heap_print(setup->heap, "%d", ++setup->trials_begun);
    tw_error error;
    *lane = (Lane){trial, write_task(setup, trial, &error) ? start_game(setup, trial, &error) : NULL,
                   tw_trial_file(setup, trial, "hashes")};
    if (lane->child == NULL) {
        trial->end = TW_TRIAL_FAILED;
        trial->status = "";
        trial->last_words = tw_heap_print(setup->heap, "%s\n", error.message);
    }
}

static const char *last_lines(tw_heap *heap, const tw_buffer *output) {
    const char *lines[LAST_LINES] = {"", "", ""};
    for (const char *line = tw_buffer_text(output); *line != '\0';) {
        int length = (int)strcspn(line, "\r\n");
        if (length > 0 && !tw_text_starts(line, TW_WARNING_MARK)) {
            memmove(lines, lines + 1, sizeof lines - sizeof lines[0]);
            lines[LAST_LINES - 1] = tw_heap_print(heap, "%.*s\n", length, line);
        }
        line += length + (line[length] != '\0');
    }
    return tw_heap_print(heap, "%s%s%s", lines[0], lines[1], lines[2]);
}

/* `end` is NULL for a hang. */
static void finish(tw_trial_setup *setup, Lane *lane, const tw_child_end *end) {
    tw_trial *trial = lane->trial;
    trial->tick = trial->task.first_tick + (uint32_t)(lane->hash_bytes / sizeof(uint64_t));
    trial->drawing = lane->hash_bytes % sizeof(uint64_t) != 0;
    trial->status = tw_heap_print(setup->heap, "%s", end != NULL ? end->text : "");
    trial->trapped = end != NULL && end->trapped;
    trial->end = end == NULL ? TW_TRIAL_HUNG : TW_TRIAL_CRASHED;
    if (trial->task.inspects && end != NULL && end->status == MEMCHECK_STATUS) {
        trial->end = TW_TRIAL_MISUSED_MEMORY;
    } else if (!lane->started || (end != NULL && end->status == TW_PROBE_FAILED)) {
        trial->end = TW_TRIAL_FAILED;
    } else if (end != NULL && end->signal == 0 && read_header(setup, trial)) {
        trial->end = TW_TRIAL_STOPPED;
    }
    if (trial->task.inspects) {
        tw_append_memcheck_log(setup, trial, &lane->output);
    } else if (!lane->started && (end == NULL || end->status != TW_PROBE_FAILED)) {
        tw_buffer_print(&lane->output,
                        "\nit never came to tw_run, or its `main` did not pass on its arguments\n");
    }
    trial->last_words = trial->end != TW_TRIAL_STOPPED ? last_lines(setup->heap, &lane->output) : "";
    tw_child_free(lane->child);
    tw_buffer_free(&lane->output);
    *lane = (Lane){0};
}

static void gather_remarks(tw_trial_setup *setup, Lane *lane) {
    const char *text = tw_buffer_text(&lane->output);
    for (const char *line = text + lane->output_read, *end; (end = strchr(line, '\n')) != NULL;
         line = end + 1) {
        const bool room = lane->trial->remarks.count < KEPT_REMARKS;
        if ((room && tw_text_starts(line, TW_WARNING_MARK)) ||
            (lane->trial->remarks.count < 2 * KEPT_REMARKS && tw_text_starts(line, "memory error: "))) {
            *tw_grow(setup->heap, &lane->trial->remarks) =
                tw_heap_print(setup->heap, "%.*s", (int)strcspn(line, "\r\n"), line);
        }
        lane->output_read = (size_t)(end + 1 - text);
    }
}

static void keep_only_the_end(Lane *lane) {
    tw_buffer *output = &lane->output;
    if (output->size > 2 * (size_t)KEPT_OUTPUT) {
        const size_t dropped = output->size - KEPT_OUTPUT;
        memmove(output->bytes, output->bytes + dropped, KEPT_OUTPUT + 1);
        lane->output_read = lane->output_read > dropped ? lane->output_read - dropped : 0;
        output->size = KEPT_OUTPUT;
    }
}

static void look(tw_trial_setup *setup, Lane *lane, uint64_t elapsed) {
    tw_child_end end;
    tw_os_file_info hashes;
    bool ended = tw_child_wait(lane->child, LOOK, &lane->output, &end);
    gather_remarks(setup, lane);
    keep_only_the_end(lane);
    lane->idle += elapsed;
    if (tw_os_stat(lane->hashes, &hashes) && (!lane->started || hashes.size != lane->hash_bytes)) {
        lane->started = true;
        lane->hash_bytes = hashes.size;
        lane->idle = 0;
    }
    const uint64_t patience =
        (uint64_t)setup->patience * 1000 * (lane->trial->task.inspects ? MEMCHECK_SLOWDOWN : 1);
    if (ended || lane->idle / 1000000 > (lane->started ? patience : PATIENCE_AT_START)) {
        finish(setup, lane, ended ? &end : NULL);
    }
}

static void show_progress(const char *doing, int done, int count) {
    if (doing != NULL && tw_os_is_terminal(stderr)) {
        fprintf(stderr, "\r%s... %3d%%%s", doing, 100 * done / count, done == count ? "\n" : "");
    } else if (doing != NULL && done == 0) {
        fprintf(stderr, "%s...\n", doing);
    }
}

void tw_trials_run(tw_trial_setup *setup, tw_trial *trials, int count, const char *doing) {
    const int lane_count = tw_os_core_count();
    Lane *lanes = tw_heap_take(setup->heap, (size_t)lane_count * sizeof *lanes);
    uint64_t before = tw_os_now();
    if (count > 0) {
        show_progress(doing, 0, count);
    }
    for (int next = 0, done = 0; done < count;) {
        /* Time in which this process was held up too, as by Ctrl+Z or a busy machine, is not the game's. */
        const uint64_t now = tw_os_now(), longest = (uint64_t)LONGEST_COUNTED_LOOK * 1000000;
        const uint64_t elapsed = now - before < longest ? now - before : longest;
        before = now;
        for (Lane *lane = lanes; lane < lanes + lane_count; lane++) {
            if (lane->child != NULL) {
                look(setup, lane, elapsed);
            } else if (next < count) {
                start(setup, lane, &trials[next++]);
            } else {
                continue;
            }
            if (lane->child == NULL) {
                show_progress(doing, ++done, count);
            }
        }
    }
}
