#include "report.h"

#include <inttypes.h>
#include <string.h>

#include "platform/file.h"
#include "platform/machine.h"

enum { MAX_SOURCE_BYTES = 1 << 26 };

void tw_report_open(tw_report *report, tw_heap *heap) {
    *report = (tw_report){heap};
    tw_os_full_path(".", report->here, NULL);
}

const char *tw_report_path(const tw_report *report, const char *path) {
    char full[TW_MAX_PATH];
    if (!tw_os_full_path(path, full, NULL)) {
        return path;
    }
    size_t length = strlen(report->here);
    bool under = length > 0 && strncmp(full, report->here, length) == 0 && full[length] == '/';
    return tw_heap_print(report->heap, "%s", under ? full + length + 1 : full);
}

const char *tw_report_place(const tw_report *report, tw_place place) {
    const char *path = place.file != NULL ? tw_report_path(report, place.file) : "tickwell";
    return place.line > 0 ? tw_heap_print(report->heap, "%s:%d", path, place.line) : path;
}

const char *tw_count_of(tw_heap *heap, uint64_t count, const char *noun) {
    return tw_heap_print(heap, "%" PRIu64 " %s%s", count, noun, count == 1 ? "" : "s");
}

static bool is_accepted(tw_place place) {
    tw_buffer source = {0};
    if (place.file == NULL || !tw_file_read(place.file, MAX_SOURCE_BYTES, &source, NULL)) {
        return false;
    }
    bool accepted = false;
    char *line = (char *)source.bytes;
    for (int number = 1; line != NULL && number <= place.line; number++) {
        char *end = strchr(line, '\n');
        if (end != NULL) {
            *end++ = '\0';
        }
        char first = line[strspn(line, " \t")];
        bool applies = number == place.line || (number == place.line - 1 && (first == '/' || first == '*'));
        accepted = accepted || (applies && strstr(line, TW_ACCEPTANCE) != NULL);
        line = end;
    }
    tw_buffer_free(&source);
    return accepted;
}

static bool is_new(tw_report *report, const char *place, const tw_finding *finding) {
    const char *key =
        tw_heap_print(report->heap, "%s %s", place, finding->key != NULL ? finding->key : finding->cause);
    for (int i = 0; i < report->told.count; i++) {
        if (strcmp(report->told.items[i], key) == 0) {
            return false;
        }
    }
    *tw_grow(report->heap, &report->told) = key;
    return true;
}

bool tw_report_add(tw_report *report, tw_finding finding) {
    bool accepted = finding.acceptable && is_accepted(finding.place);
    const char *place = tw_report_place(report, finding.place);
    if (!is_new(report, place, &finding)) {
        return !accepted;
    }
    if (accepted) {
        report->accepted++;
        return false;
    }
    report->faults += finding.severity == TW_FAULT;
    printf("%s: %s: %s\n", place, finding.severity == TW_FAULT ? "error" : "note", finding.cause);
    for (const char *line = finding.details; line != NULL && *line != '\0';) {
        int length = (int)strcspn(line, "\n");
        printf("    %.*s\n", length, line);
        line += length + (line[length] == '\n');
    }
    if (finding.fix != NULL) {
        printf("    fix: %s\n", finding.fix);
    }
    fflush(stdout);
    return true;
}
