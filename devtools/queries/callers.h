/* Puts names and lines to the traces of a write log. */
#ifndef TW_QUERIES_CALLERS_H
#define TW_QUERIES_CALLERS_H

#include "base/region.h"
#include "queries/why.h"
#include "queries/write_log.h"

/* Zeroed but for `texts`, which must outlive all that it gives, it knows nothing. */
typedef struct tw_callers {
    tw_region *texts;
    tw_buffer places; /* Each address that is in a trace, in order. */
    tw_buffer calls;  /* Of tw_why_call. */
    bool lacks_tool;  /* addr2line could not be run. */
    bool knows_game;  /* It has debug information. */
    bool failed;      /* Memory was short. */
} tw_callers;

void tw_callers_find(tw_callers *callers, const tw_write_log *log, const tw_game *game);
/* The function that this address of a trace is in, and those that it was inlined into. There is at least one.
 */
const tw_why_call *tw_callers_at(const tw_callers *callers, const char *code, int *count);
/* Whether that address is in neither the game's file nor the engine's. */
bool tw_callers_is_foreign(const tw_callers *callers, const char *code);
void tw_callers_free(tw_callers *callers);

/* A copy that lasts, or an empty text if memory is short. */
const char *tw_callers_keep(tw_callers *callers, const char *format, ...) TW_PRINTF(2, 3);

#endif
