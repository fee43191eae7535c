#include "game_library.h"

#include <string.h>

#include "watchdog.h"

bool tw_game_library_load(tw_game_library *library, const char *path, tw_error *error) {
    if (!tw_watchdog_load(&library->code, path, error)) {
        return false;
    }
    const tw_library_entry *entry = tw_shared_library_find(&library->code, "tw_live_entry");
    if (entry == NULL || strcmp(entry->version, TW_VERSION) != 0) {
        return tw_fail(error, "%s: it is not a game that was built for Tickwell " TW_VERSION, path);
    }
    library->game = *entry->game();
    library->game.name = library->game.name != NULL ? library->game.name : entry->name;
    library->game.internal.fields = entry->description->fields;
    library->description = entry->description;
    return true;
}
