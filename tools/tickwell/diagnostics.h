/* Picks what the compiler, the linker and CMake said out of a build's output. */
#ifndef TW_TOOLS_DIAGNOSTICS_H
#define TW_TOOLS_DIAGNOSTICS_H

#include "base/buffer.h"

/* Appends those lines, without the build tool's progress and command lines. */
void tw_diagnostics_pick(const char *output, tw_buffer *picked);
/* Appends the part of them that is worth the room over a game: from the first error on, with paths from
 * `folder` and plain quotes. */
void tw_diagnostics_shorten(const char *picked, const char *folder, tw_buffer *shortened);

#endif
