/* A game's code as a graph of who uses what, and the rules that can be read from it. */
#ifndef TW_TOOLS_CHECK_CODE_H
#define TW_TOOLS_CHECK_CODE_H

#include "report.h"

/* Which side of the game can reach a symbol. What both can is the simulation's. */
typedef enum tw_side { TW_SIDE_NEITHER, TW_SIDE_SIMULATION, TW_SIDE_DRAW } tw_side;

/* How a symbol is reached. */
typedef struct tw_route {
    tw_side side;
    const tw_symbol *user; /* NULL for a callback. */
    tw_place place;
} tw_route;

typedef struct tw_code {
    tw_symbols symbols;
    tw_route *routes; /* For each symbol. */
} tw_code;

bool tw_code_read(tw_code *code, tw_heap *heap, const char *const *objects, int count, tw_error *error);

bool tw_code_calls(const tw_code *code, const char *name);

/* Reports writable globals and statics, and banned calls. */
void tw_code_check(const tw_code *code, tw_report *report);

#endif
