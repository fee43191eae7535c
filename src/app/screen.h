/* Makes a simulation seen: the window, its renderer, and the calls to the game's `draw`. */
#ifndef TW_APP_SCREEN_H
#define TW_APP_SCREEN_H

#include "app/notice.h"
#include "app/online_hooks.h"
#include "app/touch_pad.h"
#include "app/window_shape.h"
#include "render/render.h"
#include "sim/sim.h"

typedef struct tw_screen {
    tw_backend *backend;
    tw_window_shape asked_shape; /* By --window. */
    tw_gfx *gfx;
    tw_renderer *renderer; /* NULL while the GL context is lost. */
    /* Unless NULL, draws over the game, on its canvas. */
    void (*draw_lobby)(tw_online_side *online, tw_gfx *gfx);
    tw_online_side *online;
    const struct tw_local *local; /* Unless NULL, its interface is drawn over the game. */
    tw_touch_pad *touch_pad;      /* Unless NULL, hears what drawing asks of input. */
    tw_notice notice;
    tw_painter painter; /* For the notice, unless the timeline paints that. */
} tw_screen;

/* With any renderer allowed, software takes over where GL can't be had. The back end closes the window. */
bool tw_screen_open(tw_screen *screen, tw_backend *backend, tw_window_desc window, tw_renderer_choice choice,
                    const tw_game *game, tw_sheet_source sheets, tw_error *error);
void tw_screen_close(tw_screen *screen);

/* After the game's description has changed. */
bool tw_screen_follow_game(tw_screen *screen, const tw_sim *sim, tw_error *error);
/* For TW_DEVICE_GL. */
bool tw_screen_set_context(tw_screen *screen, bool present, tw_error *error);
/* The window's, or if none is open the one that was asked for. */
tw_window_shape tw_screen_shape(const tw_screen *screen);
/* Where the canvas lies in that. tw_fit_to_canvas and tw_fit_to_pixels convert by it. */
tw_fit tw_screen_fit(const tw_screen *screen, const tw_game *game);

/* Runs the game's `draw`. The list lasts until the next call. */
const tw_draw_list *tw_screen_draw_game(const tw_screen *screen, tw_sim *sim, float blend);
/* Renders such a list, with the touch pad over it. `capture` is as for the renderer. */
bool tw_screen_render_game(tw_screen *screen, const tw_draw_list *list, tw_bitmap *capture, tw_error *error);
/* The same, with the notice over that. */
bool tw_screen_render(tw_screen *screen, const tw_draw_list *list, tw_bitmap *capture, tw_error *error);
/* Both of those, and then presents the frame. */
bool tw_screen_show(tw_screen *screen, tw_sim *sim, float blend, tw_error *error);
/* Writes the state as it stands as a PNG. */
bool tw_screen_save(tw_screen *screen, tw_sim *sim, const char *path, tw_error *error);

#endif
