/* One target's zip, from a release build of a project. */
#ifndef TW_TOOLS_PACKAGE_H
#define TW_TOOLS_PACKAGE_H

#include "net/relay_name.h"
#include "project.h"

/* Builds the game, writes NAME-PLATFORM.zip in `out`, and says so on the standard output. `remarks` is what
 * was said of the assets and the relays for an earlier target, which is not said again. */
bool tw_package_make(const tw_project *project, tw_target target, const char *platform, const char *out,
                     const tw_relay_list *relays, tw_buffer *remarks, tw_error *error);

#endif
