#include <tickwell/pixels.h>

#include <string.h>

#include <tickwell/debug.h>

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

static void blit_row(tw_color *to, const tw_color *from, int64_t width, tw_blit_mode mode, bool backwards) {
    if (mode == TW_BLIT_COPY) {
        memmove(to, from, (size_t)width * sizeof *to);
        return;
    }
    const int step = backwards ? -1 : 1;
    for (int64_t x = backwards ? width - 1 : 0; x >= 0 && x < width; x += step) {
        to[x] = mode == TW_BLIT_ADD ? added_to(from[x], to[x]) : laid_over(from[x], to[x]);
    }
}

void tw_bitmap_blit(tw_bitmap *target, const tw_blit *blit) {
    TW_ASSERT((unsigned)blit->mode <= TW_BLIT_ADD, "%d is no tw_blit_mode", (int)blit->mode);
    const tw_bitmap *source = blit->source;
    if (source == NULL) {
        return;
    }
    tw_area area = blit->area;
    if ((area.x | area.y | area.width | area.height) == 0) {
        area = (tw_area){0, 0, source->width, source->height};
    }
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
