#include "app/cursor.h"

#include "app/app.h"
#include "draw/context.h"
#include "sim/cursor.h"

/* A machine that only watches has no player, and a plain arrow. */
static tw_cursor_wish wish_here(const tw_app *app) {
    const tw_local *local = &app->session.local;
    const tw_roles role =
        tw_seat_role(&local->seats, tw_seated_as(&local->mapper, local->mapper.keyboard.player));
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        if (role == tw_role_of_player(player) && !app->online_frame.shows_lobby && !app->session.run.torn) {
            return tw_cursor_wish_of(tw_app_sim(app), player);
        }
    }
    return (tw_cursor_wish){TW_CURSOR_ARROW};
}

/* False if it has no sheet. */
static bool show_picture(tw_app *app, const tw_cursor_picture_desc *picture) {
    tw_gfx *gfx = app->screen.gfx;
    const tw_sheet sheet = tw_sheet_named(gfx, picture->path);
    const tw_sheet_data *data = tw_draw_list_find_sheet(gfx, sheet);
    if (data == NULL || data->bitmap.pixels == NULL) {
        return false;
    }
    const tw_fit fit = tw_screen_fit(&app->screen, tw_app_game(app));
    const tw_cursor_source source = {&data->bitmap,
                                     data->frames[tw_wrap_frame(picture->frame, data->frame_count)],
                                     picture->hot_spot,
                                     picture->scale * fit.inner.width / fit.canvas.x,
                                     tw_draw_list_smooths(&gfx->list, data),
                                     (uint64_t)sheet.index << 32 | data->revision};
    tw_system_cursor_set_picture(&app->cursor, app->backend, &source);
    return true;
}

void tw_app_follow_cursor(tw_app *app) {
    const tw_cursor_wish wish = wish_here(app);
    if (wish.picture.path == NULL || !show_picture(app, &wish.picture)) {
        tw_system_cursor_set_shape(&app->cursor, app->backend, wish.shape);
    }
    /* One who watches a replay or a monkey keeps their mouse. */
    const bool is_played =
        !app->flags.monkey && (app->flags.replay == NULL || app->session.run.pass == TW_PASS_LIVE);
    tw_system_cursor_capture(&app->cursor, app->backend,
                             wish.is_captured && is_played && !app->tools_need_mouse);
}
