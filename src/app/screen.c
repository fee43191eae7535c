#include "app/screen.h"

#include <tickwell/debug.h>

#include "assets/store.h"
#include "formats/picture.h"
#include "local/local.h"
#include "platform/file.h"
#include "sim/library/heap.h"

static bool open_with(tw_screen *screen, tw_window_desc window, bool gl, tw_error *error) {
    tw_backend *backend = screen->backend;
    window.gl = gl;
    if (!backend->open_window(backend, &window, error)) {
        return false;
    }
    screen->renderer =
        gl ? tw_renderer_create_gl(backend, error) : tw_renderer_create_soft(backend, 0, error);
    if (screen->renderer == NULL) {
        backend->close_window(backend);
        return false;
    }
    TW_LOG("%s window, %s renderer", backend->name, gl ? "GL" : "software");
    return true;
}

bool tw_screen_open(tw_screen *screen, tw_backend *backend, tw_window_desc window, tw_renderer_choice choice,
                    const tw_game *game, tw_sheet_source sheets, tw_error *error) {
    *screen = (tw_screen){.backend = backend, .gfx = tw_gfx_create(game, sheets, error)};
    if (screen->gfx == NULL) {
        return false;
    }
    window.pixel_perfect = game->pixel_perfect;
    window.widens = game->widens;
    if (choice != TW_RENDERER_ANY) {
        return open_with(screen, window, choice == TW_RENDERER_GL, error);
    }
    tw_error why;
    if (open_with(screen, window, true, &why)) {
        return true;
    }
    tw_warn("drawing in software: %s", why.message);
    return open_with(screen, window, false, error);
}

static void drop_renderer(tw_screen *screen) {
    if (screen->renderer != NULL) {
        screen->renderer->destroy(screen->renderer);
        screen->renderer = NULL;
    }
}

void tw_screen_close(tw_screen *screen) {
    drop_renderer(screen);
    tw_painter_free(&screen->painter);
    tw_gfx_destroy(screen->gfx);
    *screen = (tw_screen){0};
}

bool tw_screen_follow_game(tw_screen *screen, const tw_sim *sim, tw_error *error) {
    if (screen->gfx == NULL) {
        return true;
    }
    tw_gfx *gfx = tw_gfx_create(tw_game_of(sim), tw_store_sheets(tw_sim_view_of(sim)->store), error);
    if (gfx != NULL) {
        tw_gfx_take_modules(gfx, screen->gfx);
        tw_gfx_destroy(screen->gfx);
        screen->gfx = gfx;
    }
    return gfx != NULL;
}

bool tw_screen_set_context(tw_screen *screen, bool present, tw_error *error) {
    drop_renderer(screen);
    tw_gfx_blank_targets(screen->gfx);
    screen->renderer = present ? tw_renderer_create_gl(screen->backend, error) : NULL;
    return !present || screen->renderer != NULL;
}

tw_window_shape tw_screen_shape(const tw_screen *screen) {
    return screen->backend != NULL ? tw_window_shape_of(screen->backend, screen->asked_shape)
                                   : screen->asked_shape;
}

tw_fit tw_screen_fit(const tw_screen *screen, const tw_game *game) {
    const tw_vec2 canvas = {(float)game->width, (float)game->height};
    return tw_fit_canvas((tw_canvas_rules){canvas, game->pixel_perfect, game->widens},
                         tw_screen_shape(screen));
}

static void draw_pass(tw_gfx *gfx, void (*draw)(tw_gfx *)) {
    if (draw != NULL) {
        draw(gfx);
        tw_gfx_next_pass(gfx);
    }
}

const tw_draw_list *tw_screen_draw_game(const tw_screen *screen, tw_sim *sim, float blend) {
    tw_gfx *gfx = screen->gfx;
    tw_touch_pad *pad = screen->touch_pad;
    tw_gfx_set_window(gfx, tw_screen_shape(screen));
    tw_gfx_hear_wishes(gfx, pad != NULL ? &pad->wishes : NULL);
    if (pad != NULL) {
        pad->wishes.is_covered = pad->shows_lobby;
    }

    int top = tw_sim_scene_depth(sim) - 1;
    int level = top;
    while (level > 0 && tw_sim_scene(sim, level)->overlay) {
        level--;
    }
    tw_library_begin_drawing(sim);
    tw_gfx_begin(gfx, sim, tw_tick(sim), blend);
    for (; level >= 0 && level <= top; level++) {
        tw_sim_draw_for(sim, level);
        draw_pass(gfx, tw_sim_scene(sim, level)->draw);
    }
    draw_pass(gfx, tw_game_of(sim)->draw);
    tw_library_end_drawing();
    /* It is of the present, so the timeline's past goes without it. */
    const tw_local *local = screen->local;
    if (local != NULL && local->ui.sim != NULL && local->sim == sim && !local->resting &&
        !local->ui.is_covered) {
        tw_gfx_change_sim(gfx, local->ui.sim, tw_tick(local->ui.sim));
        draw_pass(gfx, tw_game_of(local->ui.sim)->draw);
        tw_gfx_change_sim(gfx, sim, tw_tick(sim));
    }
    if (pad != NULL) {
        pad->wishes.is_covered = false;
    }
    if (screen->draw_lobby != NULL) {
        screen->draw_lobby(screen->online, gfx);
    }
    if (pad != NULL) {
        tw_touch_pad_arrange(pad, sim, tw_screen_fit(screen, tw_game_of(sim)), tw_screen_shape(screen));
    }
    return tw_gfx_end(gfx);
}

bool tw_screen_render_game(tw_screen *screen, const tw_draw_list *list, tw_bitmap *capture, tw_error *error) {
    tw_renderer *renderer = screen->renderer;
    const tw_window_shape window = tw_screen_shape(screen);
    const tw_draw_list *controls = tw_touch_pad_shows(screen->touch_pad)
                                       ? tw_touch_pad_paint(screen->touch_pad, screen->gfx,
                                                            tw_v2((float)window.width, (float)window.height))
                                       : NULL;
    return renderer->draw(renderer, list, controls == NULL ? capture : NULL, error) &&
           (controls == NULL || renderer->draw(renderer, controls, capture, error));
}

bool tw_screen_render(tw_screen *screen, const tw_draw_list *list, tw_bitmap *capture, tw_error *error) {
    tw_renderer *renderer = screen->renderer;
    const tw_window_info window = screen->backend->window_info(screen->backend);
    if (!tw_notice_shows(&screen->notice) ||
        !tw_painter_begin(&screen->painter, window.width, window.height, NULL)) {
        return tw_screen_render_game(screen, list, capture, error);
    }
    tw_notice_paint(&screen->notice, &screen->painter, screen->gfx);
    return tw_screen_render_game(screen, list, NULL, error) &&
           renderer->draw(renderer, tw_painter_end(&screen->painter), capture, error);
}

bool tw_screen_show(tw_screen *screen, tw_sim *sim, float blend, tw_error *error) {
    if (!tw_screen_render(screen, tw_screen_draw_game(screen, sim, blend), NULL, error)) {
        return false;
    }
    screen->renderer->present(screen->renderer);
    return true;
}

bool tw_screen_save(tw_screen *screen, tw_sim *sim, const char *path, tw_error *error) {
    if (screen->renderer == NULL) {
        return tw_fail(error, "%s: there is no picture while the graphics device is lost", path);
    }
    tw_bitmap frame = {0};
    tw_buffer png = {0};
    bool saved = tw_screen_render(screen, tw_screen_draw_game(screen, sim, 1), &frame, error) &&
                 tw_png_encode(&frame, &png, error) && tw_file_write(path, png.bytes, png.size, error);
    tw_buffer_free(&png);
    tw_bitmap_destroy(&frame);
    return saved;
}
