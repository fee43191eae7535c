/* Raw pixels and blits, against pixman. */
#include <math.h>
#include <pixman.h>
#include <stdio.h>
#include <stdlib.h>

#include <tickwell/tickwell.h>

#include "bench.h"
#include "draw/list.h"
#include "render/render.h"

enum { WIDTH = 1280, HEIGHT = 720, PIXELS = WIDTH * HEIGHT, SIDE = 64, BLITS = 2000, ROUNDS = 20 };

static void fill_at_random(tw_color *pixels, int count, bool opaque) {
    tw_random random = tw_random_seeded(1);
    for (int i = 0; i < count; i++) {
        const uint32_t bits = tw_random_bits(&random);
        pixels[i] = TW_RGB(bits);
        pixels[i].a = opaque ? 255 : (uint8_t)(bits >> 24);
    }
}

static pixman_image_t *image_of(pixman_format_code_t format, void *pixels, int width, int height) {
    return pixman_image_create_bits(format, width, height, pixels, width * 4);
}

static bool report(const char *row, const double seconds[2], const void *ours, const void *peers,
                   int levels) {
    for (size_t i = 0; i < (size_t)PIXELS * 4; i++) {
        if (i % 4 != 3 && abs(((const uint8_t *)ours)[i] - ((const uint8_t *)peers)[i]) > levels) {
            fprintf(stderr, "%s: the pictures differ\n", row);
            return false;
        }
    }
    bench_report(row, seconds[0] * 1e3, seconds[1] * 1e3, "ms");
    return true;
}

static bool time_frames(tw_color *peer_pixels) {
    tw_backend *backend = tw_backend_create_headless(NULL);
    backend->open_window(backend, &(tw_window_desc){.width = WIDTH, .height = HEIGHT}, NULL);
    tw_renderer *renderer = tw_renderer_create_soft(backend, 1, NULL);
    tw_gfx *gfx = tw_gfx_create(&(tw_game){.width = WIDTH, .height = HEIGHT}, (tw_sheet_source){0}, NULL);
    tw_color *pixels = tw_draw_pixels(gfx).pixels;
    fill_at_random(pixels, PIXELS, true);
    pixman_image_t *from = image_of(PIXMAN_x8b8g8r8, pixels, WIDTH, HEIGHT);
    pixman_image_t *to = image_of(PIXMAN_x8r8g8b8, peer_pixels, WIDTH, HEIGHT);
    double least[2] = {INFINITY, INFINITY};
    for (int round = 0; round < ROUNDS; round++) {
        const double start = bench_cpu_seconds();
        tw_gfx_begin(gfx, NULL, 0, 1);
        tw_draw_pixels(gfx);
        renderer->draw(renderer, tw_gfx_end(gfx), NULL, NULL);
        const double middle = bench_cpu_seconds();
        pixman_image_composite32(PIXMAN_OP_SRC, from, NULL, to, 0, 0, 0, 0, 0, 0, WIDTH, HEIGHT);
        least[1] = fmin(least[1], bench_cpu_seconds() - middle);
        least[0] = fmin(least[0], middle - start);
    }
    tw_surface surface;
    const bool agreed = backend->lock_pixels(backend, &surface, NULL) &&
                        report("raw-frame", least, surface.pixels, peer_pixels, 0);
    pixman_image_unref(to);
    pixman_image_unref(from);
    tw_gfx_destroy(gfx);
    renderer->destroy(renderer);
    backend->destroy(backend);
    return agreed;
}

static bool time_blits(tw_color *pixels, tw_color *peer_pixels) {
    tw_color sprite[SIDE * SIDE];
    fill_at_random(sprite, SIDE * SIDE, false);
    /* pixman is given what it is fastest at: colours that are premultiplied already. */
    tw_color premultiplied[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        premultiplied[i] = tw_premultiply(sprite[i]);
    }
    pixman_image_t *colors = image_of(PIXMAN_a8b8g8r8, premultiplied, SIDE, SIDE);
    pixman_image_t *to = image_of(PIXMAN_x8b8g8r8, peer_pixels, WIDTH, HEIGHT);
    double least[2] = {INFINITY, INFINITY};
    for (int turn = 0; turn < 2 * ROUNDS; turn++) {
        const int side = turn % 2;
        fill_at_random(side == 0 ? pixels : peer_pixels, PIXELS, true);
        const double start = bench_cpu_seconds();
        for (int i = 0; i < BLITS; i++) {
            const int x = i * 331 % WIDTH - SIDE / 2;
            const int y = i * 97 % HEIGHT - SIDE / 2;
            if (side == 0) {
                tw_bitmap_blit(&(tw_bitmap){pixels, WIDTH, HEIGHT},
                               &TW_BLIT(&(tw_bitmap){sprite, SIDE, SIDE}, x, y, .mode = TW_BLIT_ALPHA));
            } else {
                pixman_image_composite32(PIXMAN_OP_OVER, colors, NULL, to, 0, 0, 0, 0, x, y, SIDE, SIDE);
            }
        }
        least[side] = fmin(least[side], bench_cpu_seconds() - start);
    }
    pixman_image_unref(to);
    pixman_image_unref(colors);
    return report("raw-blit", least, pixels, peer_pixels, 8);
}

bool bench_raw_pixels(void) {
    tw_bitmap two = {0};
    const bool is_sound = tw_bitmap_create(&two, WIDTH, 2 * HEIGHT, NULL) &&
                          (!bench_wants("raw-frame") || time_frames(two.pixels)) &&
                          (!bench_wants("raw-blit") || time_blits(two.pixels, two.pixels + PIXELS));
    tw_bitmap_destroy(&two);
    return is_sound;
}
