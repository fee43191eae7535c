/* Keeps a store in step with files and code that change while the game runs. Call these between frames. */
#ifndef TW_ASSETS_RELOAD_H
#define TW_ASSETS_RELOAD_H

#include "assets/store.h"
#include "base/buffer.h"

/* Says that a file was saved, added or removed. */
void tw_store_outdate(tw_store *store, const char *path);

typedef struct tw_reloaded {
    int count;
    bool data;   /* Something that `update` may have read is different now. */
    bool sounds; /* What is playing goes on with the old samples. */
} tw_reloaded;

/* Looks at the mounts again, and loads what is outdated and in use. What can't be loaded, as when it is half
 * written, keeps its old copy and is tried again by the next call; `faults` gets a line for each. A file that
 * is gone keeps its old copy too, with a warning. */
tw_reloaded tw_store_reload(tw_store *store, tw_buffer *faults);

/* Takes in new code's loaders and asset tables. What the old loaders made is dropped, and an asset that is
 * listed differently is outdated, which sets `outdated`. What is held stays held. On failure nothing changes.
 */
bool tw_store_redescribe(tw_store *store, const tw_game *game, bool *outdated, tw_error *error);

/* For an assets folder that was not there at the start. */
bool tw_store_mount(tw_store *store, const char *folder, tw_error *error);

#endif
