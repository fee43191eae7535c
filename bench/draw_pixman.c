/* pixman as a peer. Its sheets are premultiplied, and its tints made, before the clock starts. */
#include "draw.h"

#include <math.h>
#include <stdlib.h>

#include <pixman.h>

typedef struct Peer {
    pixman_image_t *target;
    pixman_image_t *sheets[MAX_SHEETS];
    pixman_image_t *alphas[MAX_SHEETS];
    pixman_image_t *black;
    int count;
    pixman_image_t *tints[];
} Peer;

static pixman_color_t wide(tw_color color) {
    return (pixman_color_t){(uint16_t)(color.r * 257), (uint16_t)(color.g * 257), (uint16_t)(color.b * 257),
                            0xffff};
}

static pixman_image_t *image_of(const tw_bitmap *sheet) {
    pixman_image_t *image = pixman_image_create_bits(PIXMAN_a8r8g8b8, sheet->width, sheet->height, NULL, 0);
    uint32_t *words = pixman_image_get_data(image);
    for (int i = 0; i < sheet->width * sheet->height; i++) {
        const tw_color color = sheet->pixels[i];
        const uint32_t alpha = color.a;
        words[i] = alpha << 24 | (color.r * alpha + 127) / 255 << 16 | (color.g * alpha + 127) / 255 << 8 |
                   (color.b * alpha + 127) / 255;
    }
    return image;
}

static void *open_peer(const Scene *scene, int threads) {
    (void)threads;
    Peer *peer = calloc(1, sizeof *peer + (size_t)scene->work.count * sizeof(pixman_image_t *));
    if (peer == NULL) {
        return NULL;
    }
    peer->target = pixman_image_create_bits(PIXMAN_a8r8g8b8, TARGET_WIDTH, TARGET_HEIGHT, NULL, 0);
    for (int i = 0; i < scene->sheet_count; i++) {
        const int side = scene->sheets[i].width;
        peer->sheets[i] = image_of(&scene->sheets[i]);
        peer->alphas[i] = pixman_image_create_bits(PIXMAN_a8, side, side, NULL, 0);
        pixman_image_composite32(PIXMAN_OP_SRC, peer->sheets[i], NULL, peer->alphas[i], 0, 0, 0, 0, 0, 0,
                                 side, side);
        pixman_image_set_filter(peer->sheets[i],
                                scene->work.linear ? PIXMAN_FILTER_BILINEAR : PIXMAN_FILTER_NEAREST, NULL, 0);
        if (scene->work.flipped) {
            pixman_image_set_transform(peer->sheets[i],
                                       &(pixman_transform_t){{{-pixman_fixed_1, 0, side * pixman_fixed_1},
                                                              {0, pixman_fixed_1, 0},
                                                              {0, 0, pixman_fixed_1}}});
        }
        pixman_image_set_component_alpha(peer->sheets[i], scene->work.tinted);
    }
    peer->black = pixman_image_create_solid_fill(&(pixman_color_t){.alpha = 0xffff});
    for (; scene->work.tinted && peer->count < scene->work.count; peer->count++) {
        const pixman_color_t tint = wide(scene->tints[peer->count]);
        peer->tints[peer->count] = pixman_image_create_solid_fill(&tint);
    }
    return peer;
}

static void close_peer(void *self) {
    Peer *peer = self;
    for (int i = 0; i < peer->count; i++) {
        pixman_image_unref(peer->tints[i]);
    }
    for (int i = 0; i < MAX_SHEETS && peer->sheets[i] != NULL; i++) {
        pixman_image_unref(peer->alphas[i]);
        pixman_image_unref(peer->sheets[i]);
    }
    pixman_image_unref(peer->black);
    pixman_image_unref(peer->target);
    free(peer);
}

/* Makes the sheet read as turned about the middle of a square, and returns half of that square's side. */
static int turn(pixman_image_t *sheet, int half, float angle, float scale) {
    const double cosine = cosf(angle) / scale;
    const double sine = sinf(angle) / scale;
    const int reach = (int)ceil(half * (fabs(cosine) + fabs(sine)) * scale * scale);
    const struct pixman_f_transform exact = {{{cosine, sine, half - reach * (cosine + sine)},
                                              {-sine, cosine, half - reach * (cosine - sine)},
                                              {0, 0, 1}}};
    pixman_transform_t transform;
    pixman_transform_from_pixman_f_transform(&transform, &exact);
    pixman_image_set_transform(sheet, &transform);
    return reach;
}

static bool paint(void *self, const Scene *scene, tw_color *picture) {
    Peer *peer = self;
    uint32_t *words = pixman_image_get_data(peer->target);
    const pixman_op_t blending = scene->work.additive ? PIXMAN_OP_ADD
                                 : scene->work.opaque ? PIXMAN_OP_SRC
                                                      : PIXMAN_OP_OVER;
    pixman_fill(words, TARGET_WIDTH, 32, 0, 0, TARGET_WIDTH, TARGET_HEIGHT, BACKGROUND);
    for (int i = 0; i < scene->work.count; i++) {
        pixman_image_t *sheet = peer->sheets[i % scene->sheet_count];
        int half = scene->sheets[i % scene->sheet_count].width / 2;
        if (scene->work.turned || scene->work.scaled) {
            half = turn(sheet, half, scene->angles[i], scene->scales[i].x);
        }
        const int x = (int)scene->middles[i].x - half;
        const int y = (int)scene->middles[i].y - half;
        if (scene->work.tinted) {
            /* No one blending tints. Darkening and then adding does, and each has a vector path. */
            pixman_image_composite32(PIXMAN_OP_OVER, peer->black, peer->alphas[i % scene->sheet_count],
                                     peer->target, 0, 0, 0, 0, x, y, 2 * half, 2 * half);
            pixman_image_composite32(PIXMAN_OP_ADD, peer->tints[i], sheet, peer->target, 0, 0, 0, 0, x, y,
                                     2 * half, 2 * half);
        } else {
            pixman_image_composite32(blending, sheet, NULL, peer->target, 0, 0, 0, 0, x, y, 2 * half,
                                     2 * half);
        }
    }
    for (int i = 0; picture != NULL && i < TARGET_WIDTH * TARGET_HEIGHT; i++) {
        picture[i] = TW_RGB(words[i]);
    }
    return true;
}

const Painter peer_painter = {"pixman", false, open_peer, close_peer, paint};
