#include <tickwell/bitmap.h>

#include <string.h>

#include <tickwell/debug.h>

#include "base/simd.h"

/* One axis of a blit. It is wide enough for any sum of the caller's numbers. */
typedef struct span {
    int64_t from, to, length;
} span;

static int64_t least(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static span clipped(span wanted, int source_length, int target_length) {
    const int64_t cut = -least(0, least(wanted.from, wanted.to));
    const int64_t end = least(wanted.length, least(source_length - wanted.from, target_length - wanted.to));
    return (span){wanted.from + cut, wanted.to + cut, end - cut};
}

/* To the nearest whole number. */
static uint32_t over_255(uint32_t product) {
    return (product + 128) * 257 >> 16;
}

static tw_color laid_over(tw_color top, tw_color under) {
    if (top.a == 255 || top.a == 0) {
        return top.a == 0 ? under : top;
    }
    const uint32_t rest = 255U - top.a;
    if (under.a == 255) {
        return TW_RGBA(over_255(top.r * (uint32_t)top.a + under.r * rest),
                       over_255(top.g * (uint32_t)top.a + under.g * rest),
                       over_255(top.b * (uint32_t)top.a + under.b * rest), 255);
    }
    const uint32_t upper = top.a * 255U;
    const uint32_t lower = under.a * rest;
    const uint32_t both = upper + lower;
    return TW_RGBA((top.r * upper + under.r * lower + both / 2) / both,
                   (top.g * upper + under.g * lower + both / 2) / both,
                   (top.b * upper + under.b * lower + both / 2) / both, over_255(both));
}

static tw_color added_to(tw_color top, tw_color under) {
    return TW_RGBA(least(under.r + over_255(top.r * (uint32_t)top.a), 255),
                   least(under.g + over_255(top.g * (uint32_t)top.a), 255),
                   least(under.b + over_255(top.b * (uint32_t)top.a), 255), under.a);
}

static void blend_each(tw_color *to, const tw_color *from, int64_t count, tw_blit_mode mode, bool backwards) {
    for (int64_t i = 0; i < count; i++) {
        const int64_t x = backwards ? count - 1 - i : i;
        to[x] = mode == TW_BLIT_ADD ? added_to(from[x], to[x]) : laid_over(from[x], to[x]);
    }
}

#ifdef TW_LANES
enum { GROUP = TW_LANES };

/* Of the two channels that are in the low bytes of each half of a pixel. */
TW_SIMD_INLINE tw_lanes weighed(tw_lanes top, tw_lanes top_weight, tw_lanes under, tw_lanes under_weight) {
    const tw_lanes low = tw_splat32(0x00FF00FF);
    return tw_div255_16(
        tw_add16(tw_mul16(tw_and(top, low), top_weight), tw_mul16(tw_and(under, low), under_weight)));
}

/* The same results as blend_each. False if the target is not opaque there, which takes a division. */
static bool blend_group(tw_color *to, const tw_color *from, tw_blit_mode mode) {
    const tw_lanes opaque = tw_splat32(0xFF000000U);
    const tw_lanes top = tw_load((const uint32_t *)(const void *)from);
    const tw_lanes under = tw_load((const uint32_t *)(const void *)to);
    const bool adds = mode == TW_BLIT_ADD;
    if (!adds && (to[0].a & to[1].a & to[2].a & to[3].a) != 255) {
        return false;
    }
    const tw_lanes alpha = tw_or(tw_right32(top, 24), tw_right32(tw_and(top, opaque), 8));
    const tw_lanes rest = adds ? tw_splat32(0) : tw_xor(alpha, tw_splat32(0x00FF00FF));
    const tw_lanes green = weighed(tw_right32(top, 8), alpha, tw_right32(under, 8), rest);
    const tw_lanes colors = tw_or(weighed(top, alpha, under, rest), tw_left32(green, 8));
    tw_store((uint32_t *)(void *)to,
             adds ? tw_saturated_add8(under, tw_and_not(colors, opaque)) : tw_or(colors, opaque));
    return true;
}
_Static_assert(GROUP == 4, "blend_group looks at four alphas");
#else
enum { GROUP = TW_MAX_BITMAP_SIDE };
#define blend_group(to, from, mode) false
#endif

static void blit_row(tw_color *to, const tw_color *from, int64_t width, tw_blit_mode mode, bool backwards) {
    if (mode == TW_BLIT_COPY) {
        memmove(to, from, (size_t)width * sizeof *to);
        return;
    }
    for (int64_t done = 0; done < width; done += GROUP) {
        const int64_t count = least(width - done, GROUP);
        const int64_t x = backwards ? width - done - count : done;
        if (count < GROUP || !blend_group(to + x, from + x, mode)) {
            blend_each(to + x, from + x, count, mode, backwards);
        }
    }
}

void tw_bitmap_blit(tw_bitmap *target, const tw_blit_desc *blit) {
    TW_ASSERT((unsigned)blit->mode <= TW_BLIT_ADD, "%d is no tw_blit_mode", (int)blit->mode);
    TW_EXPECT_MADE_BY(blit, TW_BLIT);
    const tw_bitmap *source = blit->source;
    if (source == NULL) {
        return;
    }
    const tw_area area = blit->area;
    const span across = clipped((span){area.x, blit->x, area.width}, source->width, target->width);
    const span down = clipped((span){area.y, blit->y, area.height}, source->height, target->height);
    if (across.length <= 0 || down.length <= 0) {
        return;
    }
    const tw_color *from = source->pixels + down.from * source->width + across.from;
    tw_color *to = target->pixels + down.to * target->width + across.to;
    /* As memmove does, so that no pixel is overwritten before it is read. */
    const bool backwards = source->width == target->width && (uintptr_t)to > (uintptr_t)from;
    for (int64_t i = 0; i < down.length; i++) {
        const int64_t row = backwards ? down.length - 1 - i : i;
        blit_row(to + row * target->width, from + row * source->width, across.length, blit->mode, backwards);
    }
}
