#include "progress.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "platform/interrupt.h"

/* How the CMake package starts a line that names the work to come. */
#define ANNOUNCEMENT "-- Tickwell: "

typedef struct Progress {
    char doing[256];
    int shown; /* The last percentage, or -1. */
    bool terminal;
    bool line_open;
    tw_buffer rest;
} Progress;

/* Ninja writes "[3/40]" and Make "[  7%]". Returns -1 for any other line. */
static int percentage_in(const char *line) {
    char *end = NULL;
    long done = line[0] == '[' ? strtol(line + 1, &end, 10) : -1;
    if (done < 0 || end == line + 1) {
        return -1;
    }
    long total = *end == '/' ? strtol(end + 1, NULL, 10) : *end == '%' ? 100 : 0;
    return total >= done && total > 0 ? (int)((double)done * 100 / (double)total) : -1;
}

static void close_line(Progress *progress) {
    if (progress->line_open) {
        fputc('\n', stderr);
    }
    progress->line_open = false;
}

/* A log gets a line for each quarter. */
static void show(Progress *progress, int percentage) {
    if (progress->terminal) {
        fprintf(stderr, "\r%s... %3d%%", progress->doing, percentage);
        progress->line_open = true;
    } else if (progress->shown < 0) {
        fprintf(stderr, "%s...\n", progress->doing);
    } else if (percentage / 25 > progress->shown / 25 && percentage < 100) {
        fprintf(stderr, "  %d%%\n", percentage);
    }
    progress->shown = percentage;
}

static void read_line(Progress *progress, const char *line) {
    int percentage = percentage_in(line);
    if (tw_text_starts(line, ANNOUNCEMENT)) {
        close_line(progress);
        line += strlen(ANNOUNCEMENT);
        snprintf(progress->doing, sizeof progress->doing, "%.*s", (int)strcspn(line, "\r"), line);
        progress->shown = -1;
        show(progress, 0);
    } else if (percentage >= 0 && strstr(line, "Re-checking globbed") == NULL &&
               strstr(line, "Built target") == NULL) {
        show(progress, percentage);
    } else if (percentage < 0 && strncmp(line, "-- ", 3) != 0) {
        tw_buffer_print(&progress->rest, "%s\n", line);
    }
}

bool tw_progress_follow(tw_child *child, const char *doing) {
    Progress progress = {.shown = -1, .terminal = tw_os_is_terminal(stderr)};
    snprintf(progress.doing, sizeof progress.doing, "%s", doing);
    tw_buffer output = {0};
    tw_child_end end;
    size_t read = 0;
    for (bool ended = false; !ended;) {
        /* In a group of its own, it does not hear Ctrl+C. */
        if (tw_os_interrupts() > 0) {
            tw_child_stop(child, false);
        }
        ended = tw_child_wait(child, 100, &output, &end);
        if (ended && read < output.size && output.bytes[output.size - 1] != '\n') {
            tw_buffer_print(&output, "\n");
        }
        for (size_t at = read; at < output.size; at++) {
            if (output.bytes[at] == '\n') {
                output.bytes[at] = '\0';
                read_line(&progress, (const char *)output.bytes + read);
                read = at + 1;
            }
        }
    }
    close_line(&progress);
    const char *rest = tw_buffer_text(&progress.rest);
    if (end.status != 0 || strstr(rest, "warning") != NULL || strstr(rest, "Warning") != NULL) {
        fputs(rest, stderr);
    }
    tw_buffer_free(&output);
    tw_buffer_free(&progress.rest);
    tw_child_free(child);
    return end.status == 0;
}
