/* A flight round a level, in the software renderer and in our OpenGL one on the system's driver. With no
 * graphics card that is Mesa's llvmpipe, the rasteriser to beat. Times are of all the process's threads. */
#include <stdio.h>
#include <stdlib.h>

#include <tickwell/mesh.h>
#include <tickwell/tickwell.h>

#include "assets/cache.h"
#include "bench.h"
#include "render/render.h"

enum { WIDTH = 960, HEIGHT = 540, FRAMES = 60, ROUNDS = 3 };

#define MODELS SOURCE_FOLDER "/examples/model_viewer/assets"

/* The least seconds for a frame, or zero after a failure. Each round ends by reading a frame back, so that
 * the driver has finished. */
static double fly(tw_renderer *renderer, tw_gfx *gfx, const tw_sim *sim, tw_error *error) {
    const tw_model_info level = tw_model_named(sim, "level");
    double least = 0;
    for (int round = 0; round < ROUNDS; round++) {
        const double start = bench_cpu_seconds();
        for (int frame = 1; frame <= FRAMES; frame++) {
            const tw_vec3 facing = tw_vec3_facing(TW_TAU * (float)frame / FRAMES, 0.1f);
            tw_bitmap shot = {0};
            tw_gfx_begin(gfx, sim, 0, 1);
            tw_begin_3d(gfx, &TW_VIEW_3D(level.start, tw_vec3_add(level.start, facing), .nearest = 1));
            tw_draw_model(gfx, &TW_MODEL("level"));
            if (!renderer->draw(renderer, tw_gfx_end(gfx), frame == FRAMES ? &shot : NULL, error)) {
                return 0;
            }
            renderer->present(renderer);
            tw_bitmap_destroy(&shot);
        }
        const double seconds = (bench_cpu_seconds() - start) / FRAMES;
        least = round == 0 || seconds < least ? seconds : least;
    }
    return least;
}

static double time_renderer(const tw_sim *sim, bool gl, tw_error *error) {
    const tw_window_desc window = {.title = "", .width = WIDTH, .height = HEIGHT, .gl = gl};
    tw_backend *backend = tw_backend_create_headless(error);
    if (backend == NULL) {
        return 0;
    }
    tw_renderer *renderer = !backend->open_window(backend, &window, error) ? NULL
                            : gl ? tw_renderer_create_gl(backend, error)
                                 : tw_renderer_create_soft(backend, 1, error);
    tw_gfx *gfx =
        tw_gfx_create(&(tw_game){.width = WIDTH, .height = HEIGHT}, tw_store_sheets(tw_store_of(sim)), error);
    const double seconds = renderer != NULL && gfx != NULL ? fly(renderer, gfx, sim, error) : 0;
    tw_gfx_destroy(gfx);
    if (renderer != NULL) {
        renderer->destroy(renderer);
    }
    backend->destroy(backend);
    return seconds;
}

bool bench_meshes(void) {
    if (!bench_wants("level-soft")) {
        return true;
    }
    const char *named = getenv("BENCH_LEVEL");
    tw_error error;
    tw_sim *sim = tw_sim_create_with_assets(&(tw_game){0}, 1, MODELS, &error);
    const bool is_open =
        sim != NULL && tw_open_model(sim, "level", named != NULL ? named : MODELS "/court.bsp", &error);
    const double ours = is_open ? time_renderer(sim, false, &error) : 0;
    const double peer = ours > 0 ? time_renderer(sim, true, &error) : 0;
    if (peer > 0) {
        bench_report("level-soft", ours * 1e3, peer * 1e3, "ms");
    } else {
        fprintf(stderr, "level-soft: %s\n", error.message);
    }
    tw_sim_destroy(sim);
    return peer > 0;
}
