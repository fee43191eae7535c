/* One target's zip, from a release build of a project. */
#ifndef TW_TOOLS_PACKAGE_H
#define TW_TOOLS_PACKAGE_H

#include "project.h"

/* Builds the game, writes NAME-PLATFORM.zip in `out`, and says so on the standard output. `remarks` is what
 * was said of the assets for an earlier target, which is not said again. */
bool tw_package_make(const tw_project *project, tw_target target, const char *platform, const char *out,
                     tw_buffer *remarks, tw_error *error);

#endif
