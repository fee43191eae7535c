/* Prints findings as a compiler does, each once, and counts them. */
#ifndef TW_TOOLS_CHECK_REPORT_H
#define TW_TOOLS_CHECK_REPORT_H

#include "objects.h"
#include "platform/os.h"

/* An author accepts a finding with this, in a comment on its line or alone on the line before. */
#define TW_ACCEPTANCE "tickwell: allow"

typedef enum tw_severity { TW_NOTE, TW_FAULT } tw_severity;

typedef struct tw_finding {
    tw_severity severity;
    tw_place place;
    const char *cause;
    const char *details; /* Whole lines, or NULL. */
    const char *fix;     /* Or NULL. */
    const char *key;     /* What makes two findings in one place the same; the cause if NULL. */
    bool acceptable;     /* It is a rule broken, which an author may know to be harmless. */
} tw_finding;

typedef struct tw_report {
    tw_heap *heap;
    char here[TW_MAX_PATH]; /* The working folder. */
    TW_GROWING(const char *) told;
    int faults, accepted;
} tw_report;

void tw_report_open(tw_report *report, tw_heap *heap);
/* False if the author has accepted it. */
bool tw_report_add(tw_report *report, tw_finding finding);
/* A path as it is shown: from the working folder, if it is under that. */
const char *tw_report_path(const tw_report *report, const char *path);
/* "file:line". */
const char *tw_report_place(const tw_report *report, tw_place place);
/* "1 fault", "2 faults". */
const char *tw_count_of(tw_heap *heap, uint64_t count, const char *noun);

#endif
