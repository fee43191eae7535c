/* In the place of assimp.c, where the build found no Assimp. */
#include "mesh/import.h"

bool tw_import_with_assimp(tw_import *import, const tw_buffer *file) {
    (void)file;
    return tw_fail(import->error,
                   "reading it needs Assimp, and this program was built without it. On a desktop, install "
                   "Assimp with its headers (libassimp-dev on Debian) and build again; cross builds and the "
                   "web read only MD3 and BSP");
}
