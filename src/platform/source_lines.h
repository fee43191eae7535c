/* From addresses of code to lines of source. It runs addr2line, which comes with the compiler. */
#ifndef TW_PLATFORM_SOURCE_LINES_H
#define TW_PLATFORM_SOURCE_LINES_H

#include <tickwell/core.h>

/* What is not known is empty, or zero. The texts last only for the call. */
typedef void (*tw_line_taker)(void *user, int index, const char *function, const char *file, int line);

/* The addresses are those that the debug information of the file `module` uses. For each in turn, `take` gets
 * the function that it is in, and then any that this was inlined into. False if addr2line can't be run. */
bool tw_source_lines_find(const char *module, const uint64_t *addresses, int count, tw_line_taker take,
                          void *user);

#endif
