/* Long work by CMake and the compilers, shown as a line that counts up, on standard error. */
#ifndef TW_TOOLS_PROGRESS_H
#define TW_TOOLS_PROGRESS_H

#include "platform/child.h"

/* Waits for a child whose output is captured, frees it, and returns whether it succeeded. The rest of its
 * output is shown only if it failed or warned. `doing` is as in "Building shooter for web". */
bool tw_progress_follow(tw_child *child, const char *doing);

#endif
