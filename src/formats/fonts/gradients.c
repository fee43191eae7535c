/* The colours of a colour glyph's paints. */
#include "formats/fonts/paints.h"

enum { LINEAR = 4, RADIAL = 6, REPEAT = 1, REFLECT = 2, MAX_STOPS = 256 };

/* The index that asks for the text's colour is beyond the palette, and is white. */
tw_tint tw_palette_tint(tw_font_table palette, uint32_t index, float alpha) {
    const size_t at = 4 * ((size_t)tw_table_u16(palette, 12) + index);
    const uint32_t bgra = index < tw_table_u16(palette, 2)
                              ? tw_table_u32(tw_table_from(palette, tw_table_u32(palette, 8)), at)
                              : ~0U;
    alpha = tw_clamp(alpha, 0, 1) * (float)(bgra & 255) / 255;
    return (tw_tint){{(float)(bgra >> 8 & 255) / 255 * alpha, (float)(bgra >> 16 & 255) / 255 * alpha,
                      (float)(bgra >> 24) / 255 * alpha, alpha}};
}

static tw_tint mix(tw_tint a, float of_a, tw_tint b, float of_b) {
    for (int i = 0; i < 4; i++) {
        a.v[i] = a.v[i] * of_a + b.v[i] * of_b;
    }
    return a;
}

typedef struct stop {
    float place;
    tw_tint tint;
} stop;

void tw_fill_read(tw_fill *fill, tw_font_table paint, tw_font_table palette) {
    fill->paint = paint;
    fill->format = tw_table_u8(paint, 0) & ~1;
    if (fill->format == TW_SOLID_FILL) {
        fill->ramp[0] = tw_palette_tint(palette, tw_table_u16(paint, 1), tw_table_fraction(paint, 3));
        return;
    }
    const tw_font_table line = tw_table_near(paint, 1);
    const size_t stop_size = tw_table_u8(paint, 0) % 2 != 0 ? 10 : 6;
    const int count = tw_clamp_int((int)tw_table_u16(line, 1), 1, MAX_STOPS);
    stop stops[MAX_STOPS];
    for (int i = 0; i < count; i++) {
        const size_t at = 3 + (size_t)i * stop_size;
        const stop read = {tw_table_fraction(line, at), tw_palette_tint(palette, tw_table_u16(line, at + 2),
                                                                        tw_table_fraction(line, at + 4))};
        int place = i;
        for (; place > 0 && stops[place - 1].place > read.place; place--) {
            stops[place] = stops[place - 1];
        }
        stops[place] = read;
    }
    fill->extend = tw_table_u8(line, 0);
    fill->first = stops[0].place;
    fill->last = stops[count - 1].place;
    for (int i = 0, next = 0; i < TW_COUNT(fill->ramp); i++) {
        const float place = tw_lerp(fill->first, fill->last, (float)i / (TW_COUNT(fill->ramp) - 1));
        while (next + 1 < count && i > 0 && stops[next].place <= place) {
            next++;
        }
        const stop *before = &stops[tw_max_int(next - 1, 0)];
        const float span = stops[next].place - before->place;
        const float part = span > 0 ? tw_clamp((place - before->place) / span, 0, 1) : 1;
        fill->ramp[i] = mix(before->tint, 1 - part, stops[next].tint, part);
    }
}

/* The circles grow and move from the first to the second. Of those that pass through the point, the last
 * counts. */
static bool place_among_circles(tw_font_table paint, tw_vec2 point, float *place) {
    const tw_vec2 from = tw_vec2_sub(point, tw_table_point(paint, 4));
    const tw_vec2 move = tw_vec2_sub(tw_table_point(paint, 10), tw_table_point(paint, 4));
    const float radius = (float)tw_table_u16(paint, 8);
    const float growth = (float)tw_table_u16(paint, 14) - radius;
    const float a = tw_vec2_dot(move, move) - growth * growth;
    const float b = tw_vec2_dot(from, move) + radius * growth;
    const float c = tw_vec2_dot(from, from) - radius * radius;
    const float root = tw_sqrt(tw_max(b * b - a * c, 0)) * tw_sign(a);
    *place = a != 0 ? (b + root) / a : b != 0 ? c / (2 * b) : 0;
    *place = a != 0 && radius + *place * growth < 0 ? (b - root) / a : *place;
    return b * b >= a * c && (a != 0 || b != 0) && radius + *place * growth >= 0;
}

static float ratio(float above, float below) {
    return below != 0 ? above / below : above * 1e6f;
}

tw_tint tw_fill_at(const tw_fill *fill, tw_vec2 point) {
    const tw_font_table paint = fill->paint;
    const tw_vec2 from = tw_vec2_sub(point, tw_table_point(paint, 4));
    float place = 0;
    if (fill->format == TW_SOLID_FILL) {
        return fill->ramp[0];
    }
    if (fill->format == LINEAR) {
        /* The third point says which way the bands lie. */
        const tw_vec2 band = tw_vec2_sub(tw_table_point(paint, 12), tw_table_point(paint, 4));
        place = ratio(tw_vec2_cross(from, band),
                      tw_vec2_cross(tw_vec2_sub(tw_table_point(paint, 8), tw_table_point(paint, 4)), band));
    } else if (fill->format != RADIAL) {
        const float half_turns = tw_wrap(tw_vec2_angle(from) / TW_PI, 0, 2) - 1;
        place = ratio(half_turns - tw_table_fraction(paint, 8),
                      tw_table_fraction(paint, 10) - tw_table_fraction(paint, 8));
    } else if (!place_among_circles(paint, point, &place)) {
        return (tw_tint){{0}};
    }
    place = ratio(place - fill->first, fill->last - fill->first);
    place = fill->extend == REPEAT    ? tw_wrap(place, 0, 1)
            : fill->extend == REFLECT ? tw_abs(tw_wrap(place, -1, 1))
                                      : place;
    return fill->ramp[tw_to_int(tw_clamp(place, 0, 1) * (TW_COUNT(fill->ramp) - 1) + 0.5f)];
}

/* Of colours that are not multiplied by alpha. The modes that emoji have no use for paint as usual. */
static float blend(float source, float backdrop, int mode) {
    enum { SCREEN = 13, SOFT_LIGHT = 20, MULTIPLY = 23 };
    const float lighter = source <= 0.5f ? backdrop * (1 - backdrop) : tw_sqrt(backdrop) - backdrop;
    return mode == SCREEN       ? source + backdrop - source * backdrop
           : mode == MULTIPLY   ? source * backdrop
           : mode == SOFT_LIGHT ? backdrop + (2 * source - 1) * lighter
                                : source;
}

tw_tint tw_composite(tw_tint source, tw_tint backdrop, int mode) {
    /* Porter and Duff's: how much of each is kept, as none, all, the other's alpha, or the rest of that. */
    static const uint8_t kept[][2] = {{0, 0}, {1, 0}, {0, 1}, {1, 3}, {3, 1}, {2, 0}, {0, 2},
                                      {3, 0}, {0, 3}, {2, 3}, {3, 2}, {3, 3}, {1, 1}};
    const float over = source.v[3];
    const float under = backdrop.v[3];
    const float of_source[] = {0, 1, under, 1 - under};
    const float of_backdrop[] = {0, 1, over, 1 - over};
    if (mode < TW_COUNT(kept)) {
        return mix(source, of_source[kept[mode][0]], backdrop, of_backdrop[kept[mode][1]]);
    }
    tw_tint both = {{0, 0, 0, 1}};
    for (int i = 0; i < 3 && over > 0 && under > 0; i++) {
        both.v[i] = blend(source.v[i] / over, backdrop.v[i] / under, mode);
    }
    return mix(mix(source, 1 - under, backdrop, 1 - over), 1, both, over * under);
}
