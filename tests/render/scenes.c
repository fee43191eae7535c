#include "scenes.h"

#include <math.h>

enum { SHEETS = 6, FRAMES = 3 };

typedef struct dice {
    tw_random random;
    bool is_wild;
    tw_vec2 canvas;
} dice;

static bool chance(dice *with, float probability) {
    return tw_random_chance(&with->random, probability);
}

static int whole(dice *with, int low, int high) {
    return tw_random_int(&with->random, low, high);
}

/* Often a multiple of a half, where rounding is at its hardest. */
static float number(dice *with, float low, float high) {
    static const float wild[] = {NAN,   INFINITY, -INFINITY, 3e38f,  -1e20f, 5e6f,
                                 -4e6f, 70000,    1e-4f,     1e-30f, 0};
    if (with->is_wild && chance(with, 0.04f)) {
        return wild[whole(with, 0, TW_COUNT(wild) - 1)];
    }
    const float value = tw_random_float(&with->random, low, high);
    return chance(with, 0.5f) ? tw_round(value * 2) / 2 : value;
}

static tw_vec2 pair(dice *with, float low, tw_vec2 high) {
    const float x = number(with, low, high.x);
    return tw_v2(x, number(with, low, high.y));
}

static tw_vec2 place(dice *with) {
    return pair(with, -10, tw_vec2_add(with->canvas, tw_v2(10, 10)));
}

static tw_color color(dice *with, float opaque_share) {
    const uint32_t bits = tw_random_bits(&with->random);
    return TW_RGBA(bits, bits >> 8, bits >> 16, chance(with, opaque_share) ? 255 : bits >> 24);
}

/* The frames are an opaque disc with a ragged rim, an opaque square, and noise. */
static void add_sheet(studio *room, dice *with, tw_filter filter) {
    const int width = whole(with, 1, 40);
    const int height = whole(with, 2, 70);
    tw_sheet_data *data = studio_sheet(room, studio_add_sheet(room, width, height, FRAMES, filter));
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width * FRAMES; x++) {
            const float out = tw_vec2_length(
                tw_v2((float)(2 * x - width) / (float)width, (float)(2 * y - height) / (float)height));
            if (x >= width || out < 0.9f) {
                data->bitmap.pixels[y * width * FRAMES + x] =
                    color(with, out < 0.7f || x / width == 1 ? 1 : 0.3f);
            }
        }
    }
    tw_area *last = &room->frames[room->sheet_count - 1][FRAMES - 1];
    last->y = whole(with, 0, height - 1);
    last->height -= last->y;
}

static void draw_sprite(tw_gfx *gfx, dice *with) {
    tw_sprite_desc sprite = TW_SPRITE(.sheet = {TW_FIRST_ASSET_SHEET + (uint32_t)whole(with, 0, SHEETS - 1)});
    sprite.frame = whole(with, -5, 5);
    sprite.position = place(with);
    sprite.origin = chance(with, 0.2f) ? pair(with, -9, tw_v2(9, 9)) : tw_v2(0, 0);
    sprite.scale = chance(with, 0.4f) ? pair(with, -2, tw_v2(3, 3)) : tw_v2(0, 0);
    sprite.angle = chance(with, 0.3f) ? number(with, -7, 7) : 0;
    sprite.flip = chance(with, 0.2f) ? (tw_flip)whole(with, 0, 3) : TW_FLIP_NONE;
    sprite.tint = chance(with, 0.4f) ? color(with, 0.5f) : TW_WHITE;
    sprite.flash = chance(with, 0.2f) ? number(with, 0, 1) : 0;
    sprite.blend = chance(with, 0.2f) ? TW_BLEND_ADD : TW_BLEND_ALPHA;
    tw_draw_sprite(gfx, &sprite);
}

static void draw_shape(tw_gfx *gfx, dice *with) {
    tw_shape_desc shape = TW_SHAPE(.position = place(with));
    shape.size = chance(with, 0.7f) ? pair(with, 0, tw_v2(70, 70)) : tw_v2(0, 0);
    shape.radius = chance(with, 0.6f) ? number(with, 0, 30) : 0;
    shape.angle = chance(with, 0.4f) ? number(with, -7, 7) : 0;
    shape.outline = chance(with, 0.3f) ? number(with, 0, 6) : 0;
    shape.color = color(with, 0.5f);
    shape.blend = chance(with, 0.2f) ? TW_BLEND_ADD : TW_BLEND_ALPHA;
    tw_draw_shape(gfx, &shape);
}

static void set_view(tw_gfx *gfx, dice *with) {
    tw_camera camera = {.position = place(with)};
    tw_set_zoom(&camera, number(with, 0.5f, 2));
    camera.angle = chance(with, 0.4f) ? number(with, -3, 3) : 0;
    const tw_vec2 middle = place(with);
    const tw_rect clip = tw_rect_around(middle, pair(with, 0, with->canvas));
    tw_set_clip(gfx, chance(with, 0.3f) ? &clip : NULL);
    tw_set_layer(gfx, whole(with, -2, 2));
    tw_set_camera(gfx, &camera);
    if (chance(with, 0.6f)) {
        tw_set_screen(gfx);
    }
}

static void draw_something(tw_gfx *gfx, dice *with) {
    tw_vec2 points[3];
    for (int i = 0; i < 3; i++) {
        points[i] = place(with);
    }
    const tw_color ink = color(with, 0.5f);
    const int kind = whole(with, 0, 29);
    if (kind == 0) {
        set_view(gfx, with);
    } else if (kind == 1) {
        tw_draw_polygon(gfx, points, 3, ink);
    } else if (kind == 2) {
        tw_draw_line(gfx, points[0], points[1], number(with, 0, 4), ink);
    } else if (kind == 3) {
        tw_draw_text(gfx, &TW_TEXT(.position = points[0], .size = number(with, 5, 30), .color = ink),
                     "Quiz 42");
    } else if (kind < 9) {
        draw_shape(gfx, with);
    } else {
        draw_sprite(gfx, with);
    }
}

studio_desc scene_desc(uint64_t seed) {
    dice with = {tw_random_seeded(seed)};
    studio_desc desc = {.pixel_perfect = seed % 2 == 0, .background = color(&with, 1)};
    desc.width = whole(&with, 100, 300);
    desc.height = whole(&with, 70, 150);
    if (seed % 4 >= 2) {
        desc.window_width = whole(&with, 150, 500);
        desc.window_height = whole(&with, 100, 300);
    }
    return desc;
}

tw_bitmap scene_picture(studio_desc desc, uint64_t seed, int count, bool is_wild) {
    dice with = {tw_random_seeded(seed), is_wild, {(float)desc.width, (float)desc.height}};
    studio *room = studio_open(desc);
    for (int i = 0; i < SHEETS; i++) {
        add_sheet(room, &with, (tw_filter)(i % 3));
    }
    for (int i = 0; i < count; i++) {
        draw_something(room->gfx, &with);
    }
    studio_shoot(room);
    const tw_bitmap picture = room->picture;
    room->picture = (tw_bitmap){0};
    studio_close(room);
    return picture;
}
