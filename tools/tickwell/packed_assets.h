/* The assets that go to players. cmake/ChooseAssets.cmake picks them, since a plain build for the web must
 * pick the same without this command. */
#ifndef TW_TOOLS_PACKED_ASSETS_H
#define TW_TOOLS_PACKED_ASSETS_H

#include "assets/mounts.h"
#include "project.h"
#include "zip_writer.h"

/* Zeroed, there are none. */
typedef struct tw_packed_assets {
    tw_mounts folder;
    tw_buffer paths;   /* Of files and folders, each with its terminator. */
    tw_buffer remarks; /* Whole lines, on what is left out and what comes from outside the project. */
} tw_packed_assets;

/* For a configured build. Fails if the game could not read one of them. */
bool tw_packed_assets_choose(tw_packed_assets *assets, const tw_project *project, const tw_build *build,
                             tw_error *error);
/* The path after `path`, or the first for NULL. NULL after the last. */
const char *tw_packed_assets_next(const tw_packed_assets *assets, const char *path);
/* Adds them all, and finishes the archive. */
bool tw_packed_assets_write(const tw_packed_assets *assets, tw_zip_writer *zip, tw_error *error);
void tw_packed_assets_free(tw_packed_assets *assets);

#endif
