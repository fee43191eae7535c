#include "sim/cursor.h"

#include <tickwell/internal/warnings.h>

#include "sim/private.h"

/* Their roles, or none after a warning. */
static tw_roles players_meant(int player, const char *caller) {
    return player == TW_ANY_PLAYER || tw_is_player(player, caller) ? tw_role_of_player(player) : 0;
}

static void set_look(tw_sim *sim, tw_roles players, tw_cursor_state look) {
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        tw_cursor_state *cursor = &sim->engine->requests.cursors[player];
        if ((players & tw_role_of_player(player)) != 0) {
            look.is_captured = cursor->is_captured;
            *cursor = look;
        }
    }
}

void tw_set_player_cursor(tw_sim *sim, int player, tw_cursor_shape shape) {
    const bool exists = (unsigned)shape <= TW_CURSOR_HIDDEN;
    TW_ASSERT(exists, "there is no cursor %d", (int)shape);
    if (exists) {
        set_look(sim, players_meant(player, __func__), (tw_cursor_state){.shape = (uint8_t)(shape + 1)});
    }
}

void tw_set_cursor(tw_sim *sim, tw_cursor_shape shape) {
    tw_set_player_cursor(sim, TW_ANY_PLAYER, shape);
}

void tw_set_cursor_picture(tw_sim *sim, int player, const tw_cursor_picture_desc *picture) {
    TW_EXPECT_MADE_BY(picture, TW_CURSOR_PICTURE);
    if (picture->path == NULL || picture->path[0] == '\0') {
        TW_MISUSE(__func__, "it needs a path; tw_set_cursor goes back to a shape");
        return;
    }
    /* Clamping also keeps what is not a number out of the hash. */
    const tw_vec2 hot_spot = {tw_clamp(picture->hot_spot.x, 0, TW_MAX_BITMAP_SIDE),
                              tw_clamp(picture->hot_spot.y, 0, TW_MAX_BITMAP_SIDE)};
    set_look(sim, players_meant(player, __func__),
             (tw_cursor_state){tw_keep_text(sim, picture->path), picture->frame, hot_spot,
                               tw_clamp(picture->scale, 0, TW_MAX_BITMAP_SIDE)});
}

void tw_capture_mouse(tw_sim *sim, int player, bool captured) {
    const tw_roles players = players_meant(player, __func__);
    for (int i = 0; i < TW_MAX_PLAYERS; i++) {
        if ((players & tw_role_of_player(i)) != 0) {
            sim->engine->requests.cursors[i].is_captured = captured;
        }
    }
}

bool tw_mouse_is_captured(const tw_sim *sim, int player) {
    return tw_is_player(player, __func__) && tw_sim_mouse_is_captured(sim, player);
}

static bool has_modal_scene(const tw_sim *sim) {
    bool has = false;
    for (int level = 0; level < tw_sim_scene_depth(sim); level++) {
        has = has || tw_sim_scene(sim, level)->modal;
    }
    return has;
}

tw_cursor_wish tw_cursor_wish_of(const tw_sim *sim, int player) {
    const tw_cursor_state *cursor = &sim->engine->requests.cursors[player];
    tw_cursor_wish wish = {.is_captured = cursor->is_captured != 0 && !has_modal_scene(sim)};
    if (tw_kept_is_empty(cursor->path)) {
        wish.shape = cursor->shape != 0      ? (tw_cursor_shape)(cursor->shape - 1)
                     : sim->game.hide_cursor ? TW_CURSOR_HIDDEN
                                             : TW_CURSOR_ARROW;
    } else if (cursor->scale == 0) {
        wish.shape = TW_CURSOR_HIDDEN;
    } else {
        wish.picture = TW_CURSOR_PICTURE(.path = tw_kept_text(sim, cursor->path), .frame = cursor->frame,
                                         .hot_spot = cursor->hot_spot, .scale = cursor->scale);
    }
    return wish;
}
