/* What a shipped game is known by, and the files that carry that into its build. cmake/GameBundle.cmake links
 * them. */
#ifndef TW_TOOLS_BUNDLE_H
#define TW_TOOLS_BUNDLE_H

#include <tickwell/bitmap.h>

#include "compiled_game.h"
#include "net/relay_name.h"
#include "project.h"

typedef struct tw_branding {
    char title[256];
    bool title_given; /* As TITLE, to tickwell_add_game. */
    char version[64]; /* "" if the project has none. */
    tw_bitmap icon;
    tw_relay_list relays; /* Those of --relay. */
    tw_compiled_online online;
} tw_branding;

/* Of a configured build, whose title is its TITLE or else its name. Free it even after a failure. */
bool tw_branding_read(const tw_project *project, const tw_build *build, tw_branding *branding,
                      tw_error *error);
void tw_branding_free(tw_branding *branding);
/* Once it is built: takes what the compiled game has of TW_ONLINE, and its title unless one was given. */
bool tw_branding_read_compiled(const tw_build *build, tw_branding *branding, tw_error *error);
/* Writes the files in the build's bundle/. `holds_assets` promises an archive at the program's end. */
bool tw_bundle_write(const tw_build *build, const tw_branding *branding, bool holds_assets, tw_error *error);
/* Only those that hold the title, which are Windows's resources. */
bool tw_bundle_write_resources(const tw_build *build, const tw_branding *branding, tw_error *error);

#endif
