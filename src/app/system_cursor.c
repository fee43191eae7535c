#include "app/system_cursor.h"

#include "base/hash.h"

void tw_system_cursor_set_shape(tw_system_cursor *cursor, tw_backend *backend, tw_cursor_shape shape) {
    if ((cursor->shape != shape || cursor->picture != 0) && backend->set_cursor != NULL) {
        backend->set_cursor(backend, shape);
    }
    cursor->shape = shape;
    cursor->picture = 0;
}

void tw_system_cursor_capture(tw_system_cursor *cursor, tw_backend *backend, bool is_captured) {
    if (cursor->is_captured != is_captured && backend->capture_mouse != NULL) {
        backend->capture_mouse(backend, is_captured);
    }
    cursor->is_captured = is_captured;
}

/* Pixel art is enlarged by a whole number, so that its pixels are all alike. */
static float scale_of(const tw_cursor_source *source) {
    const float most = TW_LARGEST_CURSOR / (float)tw_max_int(source->frame.width, source->frame.height);
    const float scale = tw_clamp(source->scale, most / TW_LARGEST_CURSOR, most);
    return source->is_smooth || scale < 1 ? scale : tw_min(tw_round(scale), tw_floor(most));
}

static tw_color texel_of(const tw_cursor_source *source, int x, int y) {
    return source->bitmap
        ->pixels[(ptrdiff_t)(source->frame.y + y) * source->bitmap->width + source->frame.x + x];
}

/* The texels within `reach` of a point, the nearer counting for more. Clear ones lend no colour. */
static tw_color blend_near(const tw_cursor_source *source, tw_vec2 at, float reach) {
    const int right = tw_min_int((int)(at.x + reach), source->frame.width - 1);
    const int bottom = tw_min_int((int)(at.y + reach), source->frame.height - 1);
    float sums[3] = {0};
    float alpha = 0;
    float weights = 0;
    for (int y = (int)tw_max(at.y - reach, 0); y <= bottom; y++) {
        for (int x = (int)tw_max(at.x - reach, 0); x <= right; x++) {
            const tw_color texel = texel_of(source, x, y);
            const float weight = tw_max(reach - tw_abs((float)x + 0.5f - at.x), 0) *
                                 tw_max(reach - tw_abs((float)y + 0.5f - at.y), 0);
            const float ink = weight * (float)texel.a;
            sums[0] += ink * (float)texel.r;
            sums[1] += ink * (float)texel.g;
            sums[2] += ink * (float)texel.b;
            alpha += ink;
            weights += weight;
        }
    }
    return alpha > 0 ? TW_RGBA(sums[0] / alpha + 0.5f, sums[1] / alpha + 0.5f, sums[2] / alpha + 0.5f,
                               alpha / weights + 0.5f)
                     : (tw_color){0};
}

static void paint(const tw_bitmap *picture, const tw_cursor_source *source, float scale) {
    tw_color *pixel = picture->pixels;
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            const tw_vec2 at = {((float)x + 0.5f) / scale, ((float)y + 0.5f) / scale};
            *pixel++ = source->is_smooth || scale < 1 ? blend_near(source, at, tw_max(1 / scale, 1))
                                                      : texel_of(source, (int)at.x, (int)at.y);
        }
    }
}

static int scaled_side(int side, float scale) {
    return tw_max_int((int)tw_round((float)side * scale), 1);
}

/* The middle of the pixel that points. */
static int scaled_spot(float spot, float scale, int side) {
    return (int)tw_clamp((spot + 0.5f) * scale, 0, (float)(side - 1));
}

void tw_system_cursor_set_picture(tw_system_cursor *cursor, tw_backend *backend,
                                  const tw_cursor_source *source) {
    const float scale = scale_of(source);
    const float look[] = {source->hot_spot.x, source->hot_spot.y, scale, source->is_smooth ? 1.0f : 0.0f};
    const uint64_t hash =
        tw_hash(look, sizeof look, tw_hash(&source->frame, sizeof source->frame, source->version)) | 1;
    if (hash == cursor->picture || backend->set_cursor_picture == NULL) {
        return;
    }
    tw_bitmap picture = {NULL, scaled_side(source->frame.width, scale),
                         scaled_side(source->frame.height, scale)};
    if (!tw_array_reserve(&cursor->pixels, (size_t)picture.width * (size_t)picture.height,
                          sizeof(tw_color))) {
        tw_system_cursor_set_shape(cursor, backend, TW_CURSOR_ARROW);
        return;
    }
    picture.pixels = cursor->pixels.items;
    paint(&picture, source, scale);
    backend->set_cursor_picture(backend, &picture, scaled_spot(source->hot_spot.x, scale, picture.width),
                                scaled_spot(source->hot_spot.y, scale, picture.height));
    cursor->shape = TW_CURSOR_ARROW;
    cursor->picture = hash;
}

void tw_system_cursor_free(tw_system_cursor *cursor) {
    tw_array_free(&cursor->pixels);
}
