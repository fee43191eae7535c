/* Says which lines of source changed a field in one tick. A scout runs that tick again with a watch on the
 * field's memory. To explain the value at tick T, first find its last change with search.h, backwards from
 * T + 1. */
#ifndef TW_QUERIES_WHY_H
#define TW_QUERIES_WHY_H

#include "timeline/rewinder.h"

enum { TW_MAX_WHY_WRITES = 64, TW_MAX_WHY_CALLS = 16 };

/* No text here is NULL. What is not known is empty, or zero. */
typedef struct tw_why_call {
    const char *function, *file;
    int line;
    const char *source; /* That line of the file, trimmed. */
    bool is_games;      /* As opposed to the engine's or the system's. */
} tw_why_call;

typedef struct tw_why_write {
    const char *before, *after; /* As tw_node_print gives them, or "nothing" while there is no such field. */
    /* Who did it, in a line: "hurt, at game.c:41", "tw_move, called by walk, at game.c:12", "the engine, in
     * tw_processes_update" or "an edit in the inspector". */
    const char *summary;
    tw_why_call calls[TW_MAX_WHY_CALLS]; /* The innermost first, with those that were inlined. */
    int call_count;
    int blamed; /* The first of them that is the game's, or minus one. */
} tw_why_write;

typedef struct tw_why {
    uint32_t tick;
    tw_why_write writes[TW_MAX_WHY_WRITES]; /* In order. If there were more, these are the last. */
    int write_count;
    uint32_t left_out;
    const char *note; /* What the reader should know, as that addr2line is missing; or empty. */
} tw_why;

/* The error says why not. */
bool tw_why_is_available(tw_error *error);
/* Of the tick that led to `tick`, or for zero of `start`. It returns when it is done. NULL if it fails. */
tw_why *tw_why_ask(tw_rewinder *rewinder, const char *path, uint32_t tick, tw_error *error);
void tw_why_destroy(tw_why *why);

/* The last part of a call's `file`. */
const char *tw_file_name_of(const char *path);

#endif
