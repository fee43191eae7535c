#include "sim/carry/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/hash.h"
#include "sim/carry/carrier.h"

enum { MAX_LINES = 256, MAX_LINE = 480 };

void tw_carry_report_free(tw_carry_report *report) {
    tw_buffer_free(&report->losses);
    tw_buffer_free(&report->changes);
    *report = (tw_carry_report){0};
}

/* From the end, so that a path that is too long keeps its last steps. */
void tw_trail_print(const tw_trail *trail, bool with_indices, char text[TW_MAX_TRAIL_TEXT]) {
    size_t start = TW_MAX_TRAIL_TEXT - 1;
    text[start] = '\0';
    for (; trail != NULL; trail = trail->outer) {
        char step[TW_MAX_TRAIL_TEXT - 8] = "[]";
        if (trail->name != NULL) {
            snprintf(step, sizeof step, "%s%.180s", trail->outer != NULL ? "." : "", trail->name);
        } else if (with_indices) {
            snprintf(step, sizeof step, "[%u]", trail->first + trail->item);
        }
        const size_t length = strlen(step);
        if (length + 3 > start) {
            start -= 3;
            memset(text + start, '.', 3);
            break;
        }
        start -= length;
        memcpy(text + start, step, length);
    }
    memmove(text, text + start, TW_MAX_TRAIL_TEXT - start);
}

uint64_t tw_trail_hash(const tw_trail *trail) {
    uint64_t hash = 0;
    for (; trail != NULL; trail = trail->outer) {
        hash = (hash ^ hash >> 31 ^ ((uintptr_t)trail->name + 1)) * UINT64_C(0x9E3779B97F4A7C15);
    }
    return hash;
}

/* Names may come from a file, and must not break a line or work a terminal. */
static void print_line(char line[MAX_LINE], const tw_trail *trail, bool with_indices, const char *format,
                       va_list arguments) {
    char path[TW_MAX_TRAIL_TEXT];
    tw_trail_print(trail, with_indices, path);
    const int length = snprintf(line, MAX_LINE, "%s: ", path[0] != '\0' ? path : "the state");
    vsnprintf(line + length, MAX_LINE - (size_t)length, format, arguments);
    for (char *at = line; *at != '\0'; at++) {
        *at = (char)((uint8_t)*at < ' ' || *at == '\x7f' ? '?' : *at);
    }
}

static void note(tw_carrier *carrier, bool is_loss, const tw_trail *trail, const char *format,
                 va_list arguments) {
    if (carrier->report == NULL || carrier->leniency > 0 || carrier->has_failed) {
        return;
    }
    tw_buffer *lines = is_loss ? &carrier->report->losses : &carrier->report->changes;
    int *count = is_loss ? &carrier->report->loss_count : &carrier->report->change_count;
    const uint64_t place = tw_trail_hash(trail);
    if (*count > MAX_LINES || tw_recall(carrier, TW_MEMO_NOTE, place, (uintptr_t)format) != NULL) {
        return;
    }
    tw_remember(carrier, TW_MEMO_NOTE, place, (uintptr_t)format, format);
    char line[MAX_LINE];
    print_line(line, trail, false, format, arguments);
    const uint64_t words = tw_hash(line, strlen(line), 0);
    if (tw_recall(carrier, TW_MEMO_LINE, words, 0) == NULL) {
        tw_remember(carrier, TW_MEMO_LINE, words, 0, format);
        if (!tw_buffer_print(lines, "%s\n", (*count)++ < MAX_LINES ? line : "and more")) {
            tw_carrier_lacks_memory(carrier);
        }
    }
}

void tw_note_loss(tw_carrier *carrier, const tw_trail *trail, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    note(carrier, true, trail, format, arguments);
    va_end(arguments);
}

void tw_note_change(tw_carrier *carrier, const tw_trail *trail, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    note(carrier, false, trail, format, arguments);
    va_end(arguments);
}

bool tw_refuse(tw_carrier *carrier, const tw_trail *trail, const char *format, ...) {
    if (carrier->leniency > 0 || carrier->has_failed) {
        return false;
    }
    char line[MAX_LINE];
    va_list arguments;
    va_start(arguments, format);
    print_line(line, trail, true, format, arguments);
    va_end(arguments);
    return tw_carrier_fail(carrier, "%s", line);
}
