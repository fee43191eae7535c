/* The engine draws with a game's calls, between the ones that the app makes for each frame. */
#include "draw.h"

#include <stdio.h>
#include <string.h>

#include <tickwell/tickwell.h>

#include "render/render.h"

typedef struct Ours {
    tw_backend *backend;
    tw_renderer *renderer;
    tw_gfx *gfx;
    tw_sheet_data sheets[MAX_SHEETS];
    tw_area frames[MAX_SHEETS];
} Ours;

static const tw_sheet_data *get_sheet(void *user, uint32_t index) {
    return &((Ours *)user)->sheets[index - TW_FIRST_ASSET_SHEET];
}

static void close_ours(void *self) {
    Ours *ours = self;
    tw_gfx_destroy(ours->gfx);
    if (ours->renderer != NULL) {
        ours->renderer->destroy(ours->renderer);
    }
    if (ours->backend != NULL) {
        ours->backend->destroy(ours->backend);
    }
    tw_free(ours, sizeof *ours);
}

static bool start(Ours *ours, bool gl, int threads, tw_error *error) {
    const tw_game game = {.width = TARGET_WIDTH, .height = TARGET_HEIGHT, .background = TW_RGB(BACKGROUND)};
    const tw_window_desc window = {"Bench",      TARGET_WIDTH,  TARGET_HEIGHT,
                                   TARGET_WIDTH, TARGET_HEIGHT, .gl = gl};
    ours->backend = tw_backend_create_headless(error);
    if (ours->backend == NULL || !ours->backend->open_window(ours->backend, &window, error)) {
        return false;
    }
    ours->renderer = gl ? tw_renderer_create_gl(ours->backend, error)
                        : tw_renderer_create_soft(ours->backend, threads, error);
    ours->gfx = tw_gfx_create(&game, (tw_sheet_source){.user = ours, .get = get_sheet}, error);
    return ours->renderer != NULL && ours->gfx != NULL;
}

static void *open_ours(const Scene *scene, int threads) {
    Ours *ours = tw_alloc(sizeof *ours);
    if (ours == NULL) {
        return NULL;
    }
    for (int i = 0; i < scene->sheet_count; i++) {
        ours->frames[i] = (tw_area){0, 0, scene->sheets[i].width, scene->sheets[i].height};
        ours->sheets[i] = (tw_sheet_data){scene->sheets[i], &ours->frames[i], 1,
                                          scene->work.linear ? TW_FILTER_LINEAR : TW_FILTER_NEAREST, 1};
    }
    tw_error error;
    if (!start(ours, scene->work.gl, threads, &error)) {
        fprintf(stderr, "%s\n", error.message);
        close_ours(ours);
        return NULL;
    }
    return ours;
}

static void draw(tw_gfx *gfx, Scene scene) {
    tw_set_screen(gfx);
    if (scene.work.batched) {
        tw_draw_sprites(gfx,
                        &TW_SPRITES(.sprite = TW_SPRITE(.sheet = {TW_FIRST_ASSET_SHEET}),
                                    .count = scene.work.count, .positions = scene.middles,
                                    .angles = scene.angles, .scales = scene.scales, .tints = scene.tints));
        return;
    }
    const tw_flip flip = scene.work.flipped ? TW_FLIP_X : TW_FLIP_NONE;
    const tw_blend blend = scene.work.additive ? TW_BLEND_ADD : TW_BLEND_ALPHA;
    for (int i = 0, sheet = 0; i < scene.work.count;
         i++, sheet = sheet + 1 < scene.sheet_count ? sheet + 1 : 0) {
        tw_draw_sprite(gfx, &TW_SPRITE(.sheet = {TW_FIRST_ASSET_SHEET + (uint32_t)sheet},
                                       .position = scene.middles[i], .scale = scene.scales[i],
                                       .angle = scene.angles[i], .tint = scene.tints[i], .flip = flip,
                                       .blend = blend));
    }
}

static bool paint(void *self, const Scene *scene, tw_color *picture) {
    Ours *ours = self;
    tw_bitmap capture = {0};
    tw_gfx_begin(ours->gfx, NULL, 0, 1);
    draw(ours->gfx, *scene);
    if (!ours->renderer->draw(ours->renderer, tw_gfx_end(ours->gfx), picture != NULL ? &capture : NULL,
                              NULL)) {
        return false;
    }
    ours->renderer->present(ours->renderer);
    if (picture != NULL) {
        memcpy(picture, capture.pixels, sizeof *picture * TARGET_WIDTH * TARGET_HEIGHT);
        tw_bitmap_destroy(&capture);
    }
    return true;
}

static GlFunction *gl_function(void *self, const char *name) {
    tw_backend *backend = ((Ours *)self)->backend;
    return backend->gl_function(backend, name);
}

static unsigned draw_calls(void *self) {
    return ((Ours *)self)->renderer->draw_calls;
}

const Painter our_painter = {"Tickwell", true, open_ours, close_ours, paint, gl_function, draw_calls};
