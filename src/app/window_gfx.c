/* Drawing in a window with a tw_gfx. An empty simulation, which never ticks, gives it its assets. */
#include <tickwell/debug.h>
#include <tickwell/files.h>
#include <tickwell/memory.h>

#include "app/window.h"
#include "assets/store.h"
#include "render/render.h"
#include "sim/sim.h"

typedef struct painter {
    tw_window_painter base;
    tw_game game;
    tw_sim *sim;
    tw_gfx *gfx;
    const tw_draw_list *list; /* Once it is finished. */
    tw_renderer *renderer;
    uint32_t gl_losses; /* The window's, when the renderer was made. */
    uint32_t frame;     /* The one that `gfx` lists. */
} painter;

static painter *painter_of(const tw_window *window) {
    return (painter *)window->painter;
}

static void drop_renderer(painter *self) {
    if (self->renderer != NULL) {
        self->renderer->destroy(self->renderer);
        self->renderer = NULL;
    }
}

/* Another window takes the place of one whose GL is not good enough. */
static tw_renderer *create_renderer(tw_window *window, tw_error *error) {
    if (window->has_gl) {
        tw_renderer *renderer = tw_renderer_create_gl(window->backend, error);
        if (renderer != NULL || window->needs_gl) {
            return renderer;
        }
        tw_warn("drawing in software: %s", error->message);
        window->backend->close_window(window->backend);
        if (!tw_window_open_as(window, false, error)) {
            return NULL;
        }
    }
    return tw_renderer_create_soft(window->backend, 0, error);
}

static void draw(tw_window *window, tw_bitmap *capture) {
    painter *self = painter_of(window);
    tw_error error;
    if (self->renderer == NULL || self->gl_losses != window->gl_losses) {
        drop_renderer(self);
        self->gl_losses = window->gl_losses;
        self->renderer = create_renderer(window, &error);
    }
    /* A frame that drew nothing shows the last one again. */
    self->list = self->list != NULL ? self->list : tw_gfx_end(self->gfx);
    if (self->renderer == NULL || !self->renderer->draw(self->renderer, self->list, capture, &error)) {
        tw_window_fail(window, &error);
    }
}

static void present(tw_window *window) {
    tw_renderer *renderer = painter_of(window)->renderer;
    if (renderer != NULL) {
        renderer->present(renderer);
    }
}

static void destroy(tw_window *window) {
    painter *self = painter_of(window);
    drop_renderer(self);
    tw_gfx_destroy(self->gfx);
    tw_sim_destroy(self->sim);
    tw_free(self, sizeof *self);
    window->painter = NULL;
}

static void choose_language(const tw_window *window, tw_store *store) {
    const tw_window_driver *driver = window->driver;
    tw_backend *backend = window->backend;
    const bool follows_system = (driver == NULL || driver->follows_system) && backend->languages != NULL;
    tw_store_set_languages(store, driver != NULL ? driver->language : NULL,
                           follows_system ? backend->languages(backend) : NULL);
}

static bool create_painter(tw_window *window, tw_error *error) {
    const tw_window_config *config = &window->config;
    painter *self = tw_alloc(sizeof *self);
    if (self == NULL) {
        return tw_fail(error, "not enough memory to start drawing");
    }
    window->painter = &self->base;
    self->base = (tw_window_painter){draw, present, destroy};
    self->game = (tw_game){config->title,
                           config->width,
                           config->height,
                           config->pixel_perfect,
                           config->background,
                           .tick_rate = TW_WINDOW_FRAME_RATE,
                           .assets = config->assets,
                           .name = config->name,
                           .widens = config->widens};
    self->sim = tw_sim_create_with_assets(&self->game, 0, NULL, error);
    tw_sheet_source sheets = {0};
    if (self->sim != NULL) {
        sheets = tw_store_sheets(tw_sim_view_of(self->sim)->store);
        choose_language(window, tw_sim_view_of(self->sim)->store);
    } else {
        /* The caller still has this frame to draw, and needs something to draw it with. */
        tw_window_fail(window, error);
        self->sim = tw_sim_create(&self->game, 0, error);
    }
    self->gfx = self->sim != NULL ? tw_gfx_create(tw_game_of(self->sim), sheets, error) : NULL;
    if (self->gfx == NULL) {
        destroy(window);
    } else {
        tw_gfx_hear_wishes(self->gfx, &window->wishes);
    }
    return window->painter != NULL;
}

static void begin_drawing(tw_window *window, painter *self) {
    const double ticks = window->seconds * TW_WINDOW_FRAME_RATE;
    self->frame = window->frames;
    self->list = NULL;
    if (tw_sim_view_of(self->sim)->store != NULL) {
        tw_store_end_frame(tw_sim_view_of(self->sim)->store);
    }
    tw_gfx_set_window(self->gfx, tw_window_shape_now(window));
    if (self->gl_losses != window->gl_losses) {
        tw_gfx_blank_targets(self->gfx);
    }
    /* So that tw_time works. */
    tw_gfx_begin(self->gfx, self->sim, (uint32_t)ticks + 1, (float)(ticks - (uint32_t)ticks));
}

tw_gfx *tw_window_gfx(tw_window *window) {
    TW_ASSERT(window->config.kind == TW_WINDOW_GFX, "the window's kind is not TW_WINDOW_GFX");
    TW_ASSERT(window->in_frame, "call it after tw_window_next_frame has returned true");
    tw_error error;
    if (window->painter == NULL && !create_painter(window, &error)) {
        tw_window_fail(window, &error);
        return NULL;
    }
    painter *self = painter_of(window);
    if (self->frame != window->frames) {
        begin_drawing(window, self);
    }
    return self->gfx;
}
