#include "render/soft/soft.h"

#include <stdatomic.h>
#include <string.h>

#include "base/cpu.h"
#include "platform/os.h"
#include "render/soft/show.h"
#include "render/soft/soft_part.h"
#include "render/stretch.h"

enum {
    MAX_THREADS = 16,
    USUAL_MAX_THREADS = 8,      /* More would only wait for memory. */
    PIXELS_PER_THREAD = 400000, /* Less work than this is done before another thread could wake. */
    CACHE_LINE_WORDS = 16,
    FIRST_SHEETS = TW_FIRST_ASSET_SHEET + 128
};

typedef struct soft_renderer soft_renderer;

typedef struct worker {
    soft_renderer *renderer;
    tw_thread *thread; /* NULL for the first worker, which is the caller. */
    tw_array band_words;
} worker;

struct soft_renderer {
    tw_renderer base;
    tw_backend *backend;
    const tw_kernels *kernels;
    tw_array sheets;
    bool has_frame;
    tw_array unstretched, stretch_scratch; /* For a stage that can't be shown a band at a time. */
    const tw_soft_module *modules[TW_MAX_MODULES];
    void *states[TW_MAX_MODULES];

    /* The frame in hand. Workers only read these, but for each band's own entries and rows. */
    tw_plan plan;
    tw_stage stage;
    tw_surface surface;
    uint32_t background;
    uint32_t *target; /* The stage's pixels, or NULL if it is shown on the surface. */
    ptrdiff_t target_stride;

    worker workers[MAX_THREADS];
    int worker_count;
    tw_semaphore *start, *done;
    atomic_int next_band;
    bool closing;
};

/* An odd number of cache lines, so that the rows of a sprite don't compete for the same places in the cache.
 */
static int band_stride(int width) {
    return ((width + TW_KERNEL_SLACK + CACHE_LINE_WORDS - 1) / CACHE_LINE_WORDS | 1) * CACHE_LINE_WORDS;
}

static void draw_band_of_target(const soft_renderer *renderer, const tw_band *band) {
    const int rest = renderer->stage.height - band->top;
    const int rows = rest < TW_BAND_ROWS ? rest : TW_BAND_ROWS;
    const size_t *ends = (const size_t *)renderer->plan.ends.items + band->top / TW_BAND_ROWS;
    if (ends[0] == (band->top > 0 ? ends[-1] : 0)) {
        return;
    }
    const ptrdiff_t width = band->width;
    const ptrdiff_t stride = renderer->target_stride;
    uint32_t *pixels = renderer->target + band->top * stride;
    for (int row = 0; row < rows; row++) {
        memcpy(band->pixels + row * band->stride, pixels + row * stride, (size_t)width * sizeof *pixels);
    }
    tw_band_draw(band, &renderer->plan, 0);
    for (int row = 0; row < rows; row++) {
        memcpy(pixels + row * stride, band->pixels + row * band->stride, (size_t)width * sizeof *pixels);
    }
}

static void draw_bands(const worker *self) {
    soft_renderer *renderer = self->renderer;
    uint32_t *words = self->band_words.items;
    words += -((uintptr_t)words / sizeof *words) % CACHE_LINE_WORDS;
    const ptrdiff_t stride = band_stride(renderer->stage.width);
    tw_band band = {renderer->kernels, words + stride, words, stride, renderer->stage.width};
    band.spare = band.pixels + TW_BAND_ROWS * stride;
    for (;;) {
        const int index = atomic_fetch_add_explicit(&renderer->next_band, 1, memory_order_relaxed);
        if (index >= renderer->plan.band_count) {
            return;
        }
        band.top = index * TW_BAND_ROWS;
        if (renderer->target != NULL) {
            draw_band_of_target(renderer, &band);
        } else {
            tw_band_draw(&band, &renderer->plan, renderer->background);
            tw_show_band(&band, &renderer->stage, &renderer->surface);
        }
    }
}

static void run_worker(void *user) {
    const worker *self = user;
    for (;;) {
        tw_semaphore_wait(self->renderer->start);
        if (self->renderer->closing) {
            return;
        }
        draw_bands(self);
        tw_semaphore_post(self->renderer->done);
    }
}

static void draw_stage(soft_renderer *renderer) {
    const tw_area box = renderer->stage.box;
    const uint64_t worth =
        (renderer->plan.pixel_count + (uint64_t)box.width * (uint64_t)box.height) / PIXELS_PER_THREAD;
    const int helpers = (worth < (uint64_t)renderer->worker_count ? (int)worth : renderer->worker_count) - 1;
    atomic_store_explicit(&renderer->next_band, 0, memory_order_relaxed);
    for (int i = 0; i < helpers; i++) {
        tw_semaphore_post(renderer->start);
    }
    if (renderer->target == NULL) {
        tw_show_bars(&renderer->stage, &renderer->surface);
    }
    draw_bands(&renderer->workers[0]);
    for (int i = 0; i < helpers; i++) {
        tw_semaphore_wait(renderer->done);
    }
}

bool tw_soft_pass_draw(const tw_soft_pass *pass, uint32_t *pixels) {
    soft_renderer *renderer = (soft_renderer *)pass->renderer;
    renderer->stage = pass->stage;
    renderer->target = pixels;
    renderer->target_stride = pass->list->is_overlay ? renderer->surface.stride : pass->stage.width;
    renderer->background = tw_pixel_of(pass->list->background);
    const size_t words = (size_t)band_stride(pass->stage.width) * (2 * TW_BAND_ROWS + 1) + CACHE_LINE_WORDS;
    for (int i = 0; i < renderer->worker_count; i++) {
        if (!tw_array_reserve(&renderer->workers[i].band_words, words, sizeof(uint32_t))) {
            return false;
        }
    }
    for (size_t i = 0; i < pass->list->module_count; i++) {
        if (renderer->modules[i]->begin_stage != NULL) {
            renderer->modules[i]->begin_stage(renderer->states[i], pass);
        }
    }
    if (!tw_plan_make(&renderer->plan, pass)) {
        return false;
    }
    draw_stage(renderer);
    return true;
}

/* All have their state before any begins, since one may draw the runs of another. */
static bool begin_modules(soft_renderer *renderer, const tw_soft_pass *pass) {
    const tw_draw_list *list = pass->list;
    for (size_t i = 0; i < list->module_count; i++) {
        if (renderer->modules[i] == NULL) {
            renderer->states[i] = tw_alloc(tw_state_bytes(list->modules[i].module->soft->state_size));
            if (renderer->states[i] == NULL) {
                return false;
            }
            renderer->modules[i] = list->modules[i].module->soft;
        }
    }
    for (size_t i = 0; i < list->module_count; i++) {
        const tw_soft_module *module = renderer->modules[i];
        if (module->begin_frame != NULL && !module->begin_frame(renderer->states[i], pass)) {
            return false;
        }
    }
    return true;
}

static bool draw_frame(soft_renderer *renderer, const tw_draw_list *list) {
    if (!tw_soft_sheets_update(&renderer->sheets, list)) {
        return false;
    }
    const tw_surface window = renderer->surface;
    const tw_stage stage = tw_stage_of(list, window.width, window.height);
    tw_soft_pass pass = {&renderer->base, list, stage, renderer->sheets.items, renderer->states};
    if (!begin_modules(renderer, &pass)) {
        return false;
    }
    const tw_area box = stage.box;
    const bool overhangs = box.width > window.width || box.height > window.height;
    if (!overhangs && !tw_stage_is_uneven(&stage)) {
        return tw_soft_pass_draw(&pass, list->is_overlay ? window.pixels : NULL);
    }
    if (!tw_array_reserve(&renderer->unstretched, (size_t)stage.width * (size_t)stage.height,
                          sizeof(uint32_t))) {
        return false;
    }
    const tw_surface whole = {renderer->unstretched.items, stage.width, stage.height, stage.width};
    pass.stage.box = (tw_area){0, 0, stage.width, stage.height};
    renderer->surface = whole;
    const bool is_drawn = tw_soft_pass_draw(&pass, NULL);
    renderer->surface = window;
    return is_drawn && tw_stretch_picture(&window, box, &whole, &renderer->stretch_scratch);
}

static bool draw(tw_renderer *base, const tw_draw_list *list, tw_bitmap *capture, tw_error *error) {
    soft_renderer *renderer = (soft_renderer *)base;
    const tw_surface *surface = &renderer->surface;
    if (!list->is_overlay && !renderer->backend->lock_pixels(renderer->backend, &renderer->surface, error)) {
        return false;
    }
    renderer->has_frame = true;
    if (surface->width > INT16_MAX || surface->height > INT16_MAX) {
        return tw_fail(error, "The window, at %dx%d pixels, is too large to draw in.", surface->width,
                       surface->height);
    }
    if (surface->width > 0 && surface->height > 0) {
        if (list->failed || !draw_frame(renderer, list)) {
            return tw_render_out_of_memory(error);
        }
    }
    return capture == NULL || tw_show_capture(surface, capture, error);
}

static void present(tw_renderer *base) {
    soft_renderer *renderer = (soft_renderer *)base;
    if (renderer->has_frame) {
        renderer->backend->present_pixels(renderer->backend);
        renderer->has_frame = false;
    }
}

static void destroy(tw_renderer *base) {
    soft_renderer *renderer = (soft_renderer *)base;
    renderer->closing = true;
    for (int i = 1; i < renderer->worker_count; i++) {
        tw_semaphore_post(renderer->start);
    }
    for (int i = renderer->worker_count - 1; i >= 0; i--) {
        if (i > 0) {
            tw_thread_join(renderer->workers[i].thread);
        }
        tw_array_free(&renderer->workers[i].band_words);
    }
    if (renderer->done != NULL) {
        tw_semaphore_destroy(renderer->done);
    }
    if (renderer->start != NULL) {
        tw_semaphore_destroy(renderer->start);
    }
    for (int i = TW_MAX_MODULES - 1; i >= 0; i--) {
        const tw_soft_module *module = renderer->modules[i];
        if (module != NULL) {
            if (module->release != NULL) {
                module->release(renderer->states[i]);
            }
            tw_free(renderer->states[i], tw_state_bytes(module->state_size));
        }
    }
    tw_array_free(&renderer->stretch_scratch);
    tw_array_free(&renderer->unstretched);
    tw_plan_free(&renderer->plan);
    tw_soft_sheets_free(&renderer->sheets);
    tw_free(renderer, sizeof *renderer);
}

/* Having fewer threads than were asked for, or none, is no failure. */
static void start_workers(soft_renderer *renderer, int threads) {
    renderer->workers[0].renderer = renderer;
    renderer->worker_count = 1;
    if (threads <= 0) {
        threads = tw_min_int(tw_os_core_count(), USUAL_MAX_THREADS);
    }
    if (threads > 1) {
        renderer->start = tw_semaphore_create();
        renderer->done = tw_semaphore_create();
    }
    while (renderer->start != NULL && renderer->done != NULL && renderer->worker_count < threads &&
           renderer->worker_count < MAX_THREADS) {
        worker *next = &renderer->workers[renderer->worker_count];
        next->renderer = renderer;
        next->thread = tw_thread_start(run_worker, next);
        if (next->thread == NULL) {
            return;
        }
        renderer->worker_count++;
    }
}

tw_renderer *tw_renderer_create_soft_with(tw_backend *backend, int threads, const tw_kernels *kernels,
                                          tw_error *error) {
    soft_renderer *renderer = tw_alloc(sizeof *renderer);
    if (renderer == NULL || !tw_array_reserve(&renderer->sheets, FIRST_SHEETS, sizeof(tw_soft_sheet))) {
        tw_free(renderer, sizeof *renderer);
        tw_render_out_of_memory(error);
        return NULL;
    }
    renderer->base = (tw_renderer){.destroy = destroy, .draw = draw, .present = present};
    renderer->backend = backend;
    renderer->kernels = kernels;
    start_workers(renderer, threads);
    return &renderer->base;
}

tw_renderer *tw_renderer_create_soft(tw_backend *backend, int threads, tw_error *error) {
#ifdef TW_CPU_VECTORS
    const tw_kernels *kernels = tw_avx2_kernels() != NULL ? tw_avx2_kernels() : tw_vector_kernels();
#else
    const tw_kernels *kernels = &tw_scalar_kernels;
#endif
    return tw_renderer_create_soft_with(backend, threads, kernels, error);
}
