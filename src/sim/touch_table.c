/* The game's table of controls on screen is checked at the start, since its author may never touch. */
#include <string.h>

#include "sim/private.h"

bool tw_touch_shows_in(const tw_touch_control *row, const char *scene) {
    const size_t wanted = strlen(scene);
    for (const char *name = row->scenes; *name != '\0';) {
        const size_t length = strcspn(name, "|");
        if (length == wanted && memcmp(name, scene, length) == 0) {
            return true;
        }
        name += length + (name[length] == '|');
    }
    return false;
}

static bool names_only_scenes(const tw_touch_control *row, tw_scene_table scenes) {
    int unknown = 1;
    for (const char *bar = strchr(row->scenes, '|'); bar != NULL; bar = strchr(bar + 1, '|')) {
        unknown++;
    }
    for (int i = 0; i < scenes.count; i++) {
        unknown -= tw_touch_shows_in(row, scenes.rows[i].name);
    }
    return unknown == 0;
}

bool tw_touch_table_check(const tw_sim *sim, tw_error *error) {
    const tw_touch_table table = sim->game.touch.controls;
    if (table.count > TW_MAX_TOUCH_CONTROLS) {
        return tw_fail(error, "the game's .touch has %d controls; the limit is %d", table.count,
                       TW_MAX_TOUCH_CONTROLS);
    }
    for (int i = 0; i < table.count; i++) {
        const tw_touch_control *row = &table.rows[i];
        const bool is_stick = row->kind == TW_TOUCH_STICK || row->kind == TW_TOUCH_AIM;
        if (row->action != NULL ? tw_actions_find(&sim->actions, tw_id_of(row->action)) < 0 : !is_stick) {
            return tw_fail(error, "row %d of the game's .touch is for \"%s\", which is no action", i,
                           row->action != NULL ? row->action : "");
        }
        if (row->scenes != NULL && !names_only_scenes(row, sim->game.scenes)) {
            return tw_fail(error,
                           "row %d of the game's .touch shows in \"%s\"; each must be a scene, named once", i,
                           row->scenes);
        }
    }
    return true;
}
