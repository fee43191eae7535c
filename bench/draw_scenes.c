#include "draw.h"

#include <stdlib.h>

#include <tickwell/random.h>

#define SOFT_EDGE 3.0f

/* Round, with clear corners, an opaque middle and a soft edge. Its colours show which way up it is. */
static tw_bitmap round_sprite(int side, int hue, bool opaque) {
    tw_bitmap bitmap;
    if (!tw_bitmap_create(&bitmap, side, side, NULL)) {
        abort();
    }
    const float radius = (float)side / 2;
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            const float out = tw_vec2_length(tw_v2((float)x + 0.5f - radius, (float)y + 0.5f - radius));
            bitmap.pixels[y * side + x] =
                TW_RGBA(40 + 215 * x / side, 40 + 215 * y / side, 220 - 25 * (hue % 8),
                        opaque ? 255 : 255 * tw_clamp((radius - out) / SOFT_EDGE, 0, 1));
        }
    }
    return bitmap;
}

static void *array_of(int count, size_t size) {
    void *items = calloc((size_t)count, size);
    if (items == NULL) {
        abort();
    }
    return items;
}

Scene scene_create(Workload work) {
    static const int sparse_sides[] = {8, 16, 24, 32, 48, 64, 96, 128};
    const int side = work.side > 0 ? work.side : 32;
    Scene scene = {.work = work,
                   .sheet_count = work.sparse       ? TW_COUNT(sparse_sides)
                                  : work.sheets > 0 ? work.sheets
                                                    : 1,
                   .middles = array_of(work.count, sizeof(tw_vec2)),
                   .scales = array_of(work.count, sizeof(tw_vec2)),
                   .angles = array_of(work.count, sizeof(float)),
                   .tints = array_of(work.count, sizeof(tw_color))};
    for (int i = 0; i < scene.sheet_count; i++) {
        scene.sheets[i] = round_sprite(work.sparse ? sparse_sides[i] : side, i, work.opaque);
    }
    const int inset = work.sparse ? -32 : side / 2;
    tw_random random = tw_random_seeded(1);
    for (int i = 0; i < work.count; i++) {
        scene.middles[i].x = (float)tw_random_int(&random, inset, TARGET_WIDTH - inset);
        scene.middles[i].y = (float)tw_random_int(&random, inset, TARGET_HEIGHT - inset);
        scene.angles[i] = work.turned ? tw_random_angle(&random) : 0;
        const float scale = work.turned || work.scaled ? tw_random_float(&random, 0.5f, 1.5f) : 1;
        scene.scales[i] = tw_v2(scale, scale);
        const uint32_t tint = work.tinted ? tw_random_bits(&random) | 0x404040 : 0xffffff;
        scene.tints[i] = TW_RGB(tint);
    }
    return scene;
}

void scene_destroy(Scene *scene) {
    for (int i = 0; i < scene->sheet_count; i++) {
        tw_bitmap_destroy(&scene->sheets[i]);
    }
    free(scene->tints);
    free(scene->angles);
    free(scene->scales);
    free(scene->middles);
}
