/* Turns the instructions of a write log into the writes that an author would count: one for each assignment,
 * or call into the engine or the C library, that left the field with another value. */
#include "queries/why.h"

#include <tickwell/memory.h>

#include "base/text.h"
#include "platform/watchpoint.h"
#include "queries/callers.h"
#include "queries/condition.h"
#include "sim/fields/node.h"

enum { MOST_TEXT = 1 << 26 };

typedef struct Answer {
    tw_why why;
    tw_region texts;
} Answer;

/* A logged write, with its callers. */
typedef struct Traced {
    const tw_logged_write *logged;
    tw_why_write write;
    int blamed_frame; /* In the trace: that of the game's line, or else that of the tick; or minus one. */
} Traced;

static bool is_whole_tick(const tw_why_call *call) {
    return strcmp(call->function, "tw_sim_tick") == 0 || strcmp(call->function, "tw_sim_start") == 0;
}

/* If there are too many calls, the engine's innermost give way, so that the game's line is always there. */
static Traced trace(const tw_callers *callers, const tw_logged_write *logged) {
    Traced traced = {logged, {.blamed = -1}, -1};
    tw_why_write *write = &traced.write;
    for (int frame = 0; frame < logged->depth && !logged->is_edit; frame++) {
        int count;
        const tw_why_call *calls = tw_callers_at(callers, logged->trace[frame], &count);
        for (int i = 0; i < count; i++) {
            if (is_whole_tick(&calls[i])) {
                traced.blamed_frame = write->blamed < 0 ? frame : traced.blamed_frame;
                write->calls[0] = write->call_count > 0 ? write->calls[0] : calls[i];
                write->call_count += write->call_count == 0;
                return traced;
            }
            if (callers->knows_game && write->blamed < 0 && write->call_count == TW_MAX_WHY_CALLS / 2) {
                memmove(write->calls, write->calls + 1, (size_t)--write->call_count * sizeof *calls);
            }
            if (write->blamed < 0 && calls[i].is_games) {
                write->blamed = write->call_count;
                traced.blamed_frame = frame;
            }
            if (write->call_count < TW_MAX_WHY_CALLS) {
                write->calls[write->call_count++] = calls[i];
            }
        }
    }
    return traced;
}

static bool have_same_callers(const tw_logged_write *a, int from_a, const tw_logged_write *b, int from_b) {
    for (; from_a < a->depth && from_b < b->depth; from_a++, from_b++) {
        if (a->trace[from_a] != b->trace[from_b]) {
            return false;
        }
    }
    return true;
}

static bool is_same_statement(const tw_callers *callers, const Traced *a, const Traced *b, bool has_parts) {
    if (a->logged->is_edit || b->logged->is_edit || a->logged->depth == 0 || b->logged->depth == 0) {
        return a->logged->is_edit && b->logged->is_edit;
    }
    if (a->write.blamed >= 0 && b->write.blamed >= 0) {
        const tw_why_call *first = &a->write.calls[a->write.blamed];
        const tw_why_call *second = &b->write.calls[b->write.blamed];
        const bool is_one_call = a->write.blamed > 0 && b->write.blamed > 0;
        return (has_parts || is_one_call) && first->line == second->line &&
               strcmp(first->file, second->file) == 0 &&
               have_same_callers(a->logged, a->blamed_frame + 1, b->logged, b->blamed_frame + 1);
    }
    if (a->write.blamed >= 0 || b->write.blamed >= 0) {
        return false;
    }
    if (a->blamed_frame >= 0 && b->blamed_frame >= 0 && callers->knows_game) {
        return have_same_callers(a->logged, a->blamed_frame, b->logged, b->blamed_frame);
    }
    return tw_callers_is_foreign(callers, a->logged->trace[0]) &&
           have_same_callers(a->logged, 1, b->logged, 1);
}

static const tw_logged_write *logged_at(const tw_write_log *log, uint32_t index) {
    return &log->writes[index % TW_LOGGED_WRITES];
}

/* The same instruction at the same address is the next turn of a loop. */
static bool repeats(const tw_write_log *log, uint32_t first, uint32_t index) {
    const tw_logged_write *write = logged_at(log, index);
    while (first < index && (logged_at(log, first)->trace[0] != write->trace[0] ||
                             logged_at(log, first)->address != write->address)) {
        first++;
    }
    return first < index;
}

static const char *summarise(tw_callers *callers, const Traced *traced) {
    const tw_why_write *write = &traced->write;
    if (traced->logged->is_edit) {
        return "an edit in the inspector";
    }
    if (write->call_count == 0) {
        return "a write that the watch could not see";
    }
    if (write->blamed >= 0) {
        const tw_why_call *line = &write->calls[write->blamed];
        const tw_why_call *callee = write->blamed > 0 ? line - 1 : NULL;
        const char *name = callee == NULL                            ? ""
                           : strchr(callee->function, '+') != NULL   ? "a library function"
                           : tw_text_starts(callee->function, "tw_") ? callee->function
                                                                     : "the engine";
        return tw_callers_keep(callers, "%s%s%s, at %s:%d", name, callee != NULL ? ", called by " : "",
                               line->function, tw_file_name_of(line->file), line->line);
    }
    for (int i = 0; callers->knows_game && i < write->call_count; i++) {
        if (strcmp(write->calls[i].function, "tw_timed_process_update") == 0) {
            return "the engine, for a tween";
        }
    }
    for (int i = 0; callers->knows_game && i < write->call_count; i++) {
        if (tw_text_starts(write->calls[i].function, "tw_")) {
            return tw_callers_keep(callers, "the engine, in %s", write->calls[i].function);
        }
    }
    return write->calls[0].function;
}

static void add_write(tw_why *why, tw_callers *callers, Traced *traced, const tw_logged_value *before) {
    if (why->write_count == TW_MAX_WHY_WRITES) {
        memmove(why->writes, why->writes + 1, (size_t)--why->write_count * sizeof *why->writes);
        why->left_out++;
    }
    traced->write.before = tw_callers_keep(callers, "%s", before->text);
    traced->write.after = tw_callers_keep(callers, "%s", traced->logged->after.text);
    traced->write.summary = summarise(callers, traced);
    why->writes[why->write_count++] = traced->write;
}

static void list_writes(tw_why *why, tw_callers *callers, const tw_write_log *log) {
    why->left_out = log->count > TW_LOGGED_WRITES ? log->count - TW_LOGGED_WRITES : 0;
    for (uint32_t next = why->left_out; next < log->count;) {
        const uint32_t first = next++;
        Traced last = trace(callers, logged_at(log, first));
        for (; next < log->count && !repeats(log, first, next); next++) {
            const Traced traced = trace(callers, logged_at(log, next));
            if (!is_same_statement(callers, &last, &traced, log->has_parts)) {
                break;
            }
            last = traced;
        }
        const tw_logged_value *before = &logged_at(log, first)->before;
        if (before->hash != last.logged->after.hash) {
            add_write(why, callers, &last, before);
        }
    }
}

static const char *note_for(const tw_rewinder *rewinder, const tw_callers *callers, uint32_t tick) {
    if (callers->lacks_tool) {
        return "With addr2line on PATH, this names the lines.";
    }
    if (!callers->knows_game) {
        return "With debug information (-g), this names the game's lines.";
    }
    return rewinder->reloaded && tick <= rewinder->settled && rewinder->settled > 0
               ? "This tick was played before a reload. These are the writes that the present code makes in "
                 "it."
               : "";
}

static bool explain(tw_rewinder *rewinder, const char *path, Answer *answer, tw_write_log *log,
                    tw_error *error) {
    const tw_sim *sim = rewinder->run->sim;
    const uint32_t tick = answer->why.tick;
    if (!tw_log_writes(rewinder, path, tick, log, error)) {
        return false;
    }
    if (!log->has_existed) {
        return tw_fail(error, "there is no %s at tick %u", path, tick);
    }
    tw_callers callers = {&answer->texts};
    tw_callers_find(&callers, log, tw_game_of(sim));
    if (!callers.failed) {
        list_writes(&answer->why, &callers, log);
    }
    answer->why.note = note_for(rewinder, &callers, tick);
    tw_callers_free(&callers);
    return !callers.failed || tw_fail(error, "not enough memory to say why");
}

bool tw_why_is_available(tw_error *error) {
    tw_error cause;
    return tw_watch_is_available(&cause) || tw_fail(error, "can't say why: %s", cause.message);
}

tw_why *tw_why_ask(tw_rewinder *rewinder, const char *path, uint32_t tick, tw_error *error) {
    if (!tw_why_is_available(error)) {
        return NULL;
    }
    if (strlen(path) >= TW_MAX_QUERY_TEXT) {
        tw_fail(error, "can't say why: the path has more than %d bytes", TW_MAX_QUERY_TEXT - 1);
        return NULL;
    }
    tw_node node;
    if (tw_node_find(rewinder->run->sim, path, &node, NULL) && node.type != NULL &&
        node.type->form == TW_FORM_GRID) {
        tw_fail(error, "can't say why for so much of a grid; ask about one cell");
        return NULL;
    }
    Answer *answer = tw_alloc(sizeof *answer);
    tw_write_log *log = tw_alloc(sizeof *log);
    bool answered = (answer != NULL && log != NULL) || tw_fail(error, "not enough memory to say why");
    if (answer != NULL && log != NULL) {
        answer->why.tick = tick;
        answer->texts.limit = MOST_TEXT;
        answered = explain(rewinder, path, answer, log, error);
    }
    tw_free(log, sizeof *log);
    if (!answered) {
        tw_why_destroy((tw_why *)answer);
    }
    return answered ? (tw_why *)answer : NULL;
}

void tw_why_destroy(tw_why *why) {
    Answer *answer = (Answer *)why;
    if (answer != NULL) {
        tw_region_free(&answer->texts);
        tw_free(answer, sizeof *answer);
    }
}
