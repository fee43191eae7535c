/* Puts a glyph, or its outline, on a page of the atlas. */
#include "assets/fonts.h"

static int alpha_at(const tw_glyph_image *image, int x, int y) {
    if (x < 0 || y < 0 || x >= image->width || y >= image->height) {
        return 0;
    }
    return image->colors != NULL ? image->colors[y * image->pitch + x].a
                                 : image->coverage[y * image->pitch + x];
}

static bool is_edge(const tw_glyph_image *image, int x, int y) {
    return (alpha_at(image, x - 1, y) & alpha_at(image, x + 1, y) & alpha_at(image, x, y - 1) &
            alpha_at(image, x, y + 1)) != 255;
}

/* Covers what is within `radius` of a pixel's ink, which ends the further out the more of it there is. */
static void stamp(tw_color *middle, int pitch, float ink, float radius, bool is_square) {
    const int reach = tw_to_int(tw_ceil(radius));
    for (int y = -reach; y <= reach; y++) {
        for (int x = -reach; x <= reach; x++) {
            tw_color *pixel = &middle[y * pitch + x];
            if (pixel->a == 255) {
                continue;
            }
            const float distance =
                is_square ? tw_max(tw_abs((float)x), tw_abs((float)y)) : tw_sqrt((float)(x * x + y * y));
            /* The faint fringe of a picture is not yet ink. */
            const float cover = tw_clamp(radius + ink - distance, 0, tw_min(4 * ink, 1));
            pixel->a = (uint8_t)tw_max_int(pixel->a, tw_to_int(cover * 255 + 0.5f));
        }
    }
}

void tw_paint_glyph(tw_bitmap *page, tw_area area, int margin, const tw_glyph_image *image,
                    const tw_glyph_look *look, bool is_square) {
    tw_color *corner = &page->pixels[(ptrdiff_t)(area.y + margin) * page->width + area.x + margin];
    const bool keeps_colors = image->colors != NULL && look->part == TW_GLYPH_ITSELF;
    tw_bitmap_fill(page, area, TW_RGBA(255, 255, 255, 0));
    for (int i = 0; i < image->width * image->height; i++) {
        const int x = i % image->width;
        const int y = i / image->width;
        const int alpha = alpha_at(image, x, y);
        tw_color *pixel = &corner[y * page->width + x];
        *pixel = keeps_colors ? image->colors[y * image->pitch + x]
                              : TW_RGBA(255, 255, 255, tw_max_int(alpha, pixel->a));
        if (look->outline > 0 && alpha > 0 && is_edge(image, x, y)) {
            stamp(pixel, page->width, (float)alpha / 255, look->outline, is_square);
        }
    }
    for (int i = 0; look->part == TW_GLYPH_OUTLINE && i < image->width * image->height; i++) {
        /* So much that the glyph, drawn over it, makes up the whole silhouette. */
        const int alpha = alpha_at(image, i % image->width, i / image->width);
        tw_color *pixel = &corner[i / image->width * page->width + i % image->width];
        pixel->a = (uint8_t)(alpha < 255 ? (pixel->a - alpha) * 255 / (255 - alpha) : 0);
    }
}
