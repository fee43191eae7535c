/* What a shipped game is known by, and the files that carry that into its build. cmake/GameBundle.cmake links
 * them. */
#ifndef TW_TOOLS_BUNDLE_H
#define TW_TOOLS_BUNDLE_H

#include <tickwell/bitmap.h>

#include "project.h"

typedef struct tw_branding {
    char title[256];
    char version[64]; /* "" if the project has none. */
    tw_bitmap icon;
} tw_branding;

/* Of a configured build. The icon must be destroyed, even after a failure. */
bool tw_branding_read(const tw_project *project, const tw_build *build, tw_branding *branding,
                      tw_error *error);
/* Writes the sources in the build's bundle/. `holds_assets` promises an archive at the program's end. */
bool tw_bundle_write(const tw_build *build, const tw_branding *branding, bool holds_assets, tw_error *error);

#endif
