/* Follows the lines that a preprocessor leaves in its output: where the text is from, and how structs are
 * packed. */
#ifndef TW_FIELDS_DIRECTIVES_H
#define TW_FIELDS_DIRECTIVES_H

#include "tokens.h"

enum { MAX_PUSHED_PACKINGS = 64 };

typedef struct Position {
    const char *file;
    int32_t line;
    uint8_t origin, packing;
    struct {
        uint64_t label;
        uint8_t packing;
    } pushed[MAX_PUSHED_PACKINGS];
    int pushed_count;
    Map files;
} Position;

/* Takes what follows a `#`, and returns the end of its line. */
const char *read_directive(Position *position, Arena *arena, const char *at);
/* Takes what follows `#pragma` or `__pragma(`. */
void read_pragma(Position *position, const char *at);

#endif
