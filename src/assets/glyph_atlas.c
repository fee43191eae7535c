/* Glyphs are drawn when they are first shown, at the size shown, onto pages that are sheets like any other.
 * Once there are enough pages, the one unused for longest is wiped to make room. */
#include <stdio.h>
#include <string.h>

#include <tickwell/memory.h>

#include "assets/fonts.h"

#define BUCKETS 4096
#define GLYPHS_PER_PAGE 2048
/* Of each side. A frame that needs more gets them, up to the limit for both sides together. */
#define USUAL_PAGES 4
#define MAX_PAGES 64
/* A renderer copies a whole page for each change, so ordinary text goes on small ones. */
#define SMALL_SIDE 512
#define LARGE_SIDE 1024
#define LARGEST_SMALL_GLYPH 96
#define LARGEST_EM 512
/* Below this size, a glyph is kept at several places within a pixel, to keep the spacing even. */
#define LARGEST_SHIFTED_EM 64
#define SHIFTS 4

typedef struct glyph_key {
    uint64_t font; /* The hash of its file, which outlasts an eviction and not a reload. */
    uint32_t glyph;
    uint32_t look; /* The size in 64ths of a pixel, times SHIFTS, plus the shift. */
} glyph_key;

typedef struct kept_glyph {
    glyph_key key;
    struct kept_glyph *next;
    struct page *page;
    tw_vec2 middle;
    float scale; /* Zero if it is blank. */
} kept_glyph;

/* Glyphs fill it in rows, left to right. */
typedef struct page {
    tw_sheet_data *sheet;
    uint32_t index;
    uint64_t used; /* The frame. */
    int x, y, row_height;
    int count;
    kept_glyph glyphs[GLYPHS_PER_PAGE];
} page;

struct tw_glyph_atlas {
    page *pages[MAX_PAGES];
    int page_count;
    page *open[2]; /* Small, and large. */
    kept_glyph *buckets[BUCKETS];
};

static kept_glyph **link_of(tw_glyph_atlas *atlas, glyph_key key) {
    uint32_t hash = ((uint32_t)key.font + key.glyph * 2654435761U + key.look * 40503U) * 2246822519U;
    kept_glyph **link = &atlas->buckets[(hash >> 16) % BUCKETS];
    while (*link != NULL && memcmp(&(*link)->key, &key, sizeof key) != 0) {
        link = &(*link)->next;
    }
    return link;
}

static page *add_page(tw_store *store, int side) {
    tw_glyph_atlas *atlas = store->atlas;
    page *p = atlas->page_count < MAX_PAGES ? tw_alloc(sizeof *p) : NULL;
    if (p == NULL) {
        return NULL;
    }
    /* No file can have this name, since it is absolute. */
    char name[32];
    snprintf(name, sizeof name, "/glyphs %d", atlas->page_count);
    p->sheet = tw_make_sheet(store, name, side, GLYPHS_PER_PAGE, &p->index);
    if (p->sheet == NULL) {
        tw_free(p, sizeof *p);
        return NULL;
    }
    return atlas->pages[atlas->page_count++] = p;
}

static page *empty_page(tw_store *store, int side) {
    tw_glyph_atlas *atlas = store->atlas;
    page *oldest = NULL;
    int count = 0;
    for (int i = 0; i < atlas->page_count; i++) {
        page *p = atlas->pages[i];
        if (p->sheet->bitmap.width == side) {
            count++;
            oldest = oldest == NULL || p->used < oldest->used ? p : oldest;
        }
    }
    /* What the last frame showed, this one may still be about to. */
    if (count < USUAL_PAGES || oldest == NULL || oldest->used + 1 >= store->frame) {
        return add_page(store, side);
    }
    while (oldest->count > 0) {
        const kept_glyph *glyph = &oldest->glyphs[--oldest->count];
        *link_of(atlas, glyph->key) = glyph->next;
    }
    oldest->x = oldest->y = oldest->row_height = 0;
    return oldest;
}

static bool take_room(page *p, tw_area *area) {
    if (p == NULL || p->count == GLYPHS_PER_PAGE) {
        return false;
    }
    if (p->x + area->width > p->sheet->bitmap.width) {
        p->y += p->row_height;
        p->x = p->row_height = 0;
    }
    if (p->y + area->height > p->sheet->bitmap.height) {
        return false;
    }
    area->x = p->x;
    area->y = p->y;
    p->x += area->width;
    p->row_height = tw_max_int(area->height, p->row_height);
    return true;
}

/* A clear border of one pixel lets the edges fade when the glyph is turned or enlarged. */
static void paint(tw_bitmap *bitmap, tw_area area, const tw_glyph_image *image) {
    tw_bitmap_fill(bitmap, area, TW_RGBA(255, 255, 255, 0));
    for (int y = 0; y < image->height; y++) {
        tw_color *row = bitmap->pixels + (ptrdiff_t)(area.y + 1 + y) * bitmap->width + area.x + 1;
        for (int x = 0; x < image->width; x++) {
            row[x].a = image->coverage[y * image->pitch + x];
        }
    }
}

/* Returns how much smaller than asked it had to be drawn, or zero if there is nothing to show. */
static float draw(tw_font_glyph glyph, glyph_key key, tw_glyph_image *image) {
    uint32_t size = key.look / SHIFTS;
    float shift = (float)(key.look % SHIFTS) / SHIFTS;
    for (int scale = 1; scale <= 8; scale *= 2) {
        if (glyph.typeface->format->draw(glyph.typeface->face, glyph.index, (float)size / 64 / (float)scale,
                                         shift, LARGE_SIDE - 4, image)) {
            return image->width > 0 && image->height > 0 ? (float)scale : 0;
        }
    }
    return 0;
}

static kept_glyph *keep(tw_store *store, tw_font_glyph glyph, glyph_key key) {
    tw_glyph_image image = {0};
    float scale = draw(glyph, key, &image);
    tw_area area = {0, 0, scale > 0 ? image.width + 2 : 0, scale > 0 ? image.height + 2 : 0};
    bool large = area.width > LARGEST_SMALL_GLYPH || area.height > LARGEST_SMALL_GLYPH;
    page *p = store->atlas->open[large];
    if (!take_room(p, &area)) {
        p = store->atlas->open[large] = empty_page(store, large ? LARGE_SIDE : SMALL_SIDE);
        if (!take_room(p, &area)) {
            return NULL;
        }
    }
    if (scale > 0) {
        paint(&p->sheet->bitmap, area, &image);
        ((tw_area *)p->sheet->frames)[p->count] = area;
        tw_revise_sheet(store, p->sheet);
    }
    tw_vec2 middle = {(float)image.left + (float)image.width / 2, (float)image.top + (float)image.height / 2};
    p->glyphs[p->count] = (kept_glyph){key, NULL, p, tw_vec2_scale(middle, scale), scale};
    return *link_of(store->atlas, key) = &p->glyphs[p->count++];
}

/* To seven significant bits, which no eye tells from exact, so that a slow zoom reuses its glyphs. */
static uint32_t rounded_size(float pixels_per_em) {
    uint32_t size = (uint32_t)(tw_clamp(pixels_per_em, 1, LARGEST_EM) * 64 + 0.5f);
    uint32_t step = 1;
    while (size / step >= 128) {
        step *= 2;
    }
    return (size + step / 2) / step * step;
}

bool tw_glyph_atlas_sprite(void *user, tw_font_glyph glyph, float pixels_per_em, float shift,
                           tw_glyph_sprite *sprite) {
    tw_store *store = user;
    store->atlas = store->atlas != NULL ? store->atlas : tw_alloc(sizeof(tw_glyph_atlas));
    if (store->atlas == NULL) {
        return false;
    }
    uint32_t step = pixels_per_em < LARGEST_SHIFTED_EM ? 1 : SHIFTS;
    uint32_t place = (uint32_t)(tw_clamp(shift, 0, 1) * SHIFTS / (float)step + 0.5f) * step;
    glyph_key key = {glyph.typeface->content.hash, glyph.index,
                     rounded_size(pixels_per_em) * SHIFTS + place % SHIFTS};
    const kept_glyph *kept = *link_of(store->atlas, key);
    kept = kept != NULL ? kept : keep(store, glyph, key);
    if (kept == NULL) {
        return false;
    }
    kept->page->used = store->frame;
    float enlarged = pixels_per_em / tw_clamp(pixels_per_em, 1, LARGEST_EM);
    *sprite = (tw_glyph_sprite){kept->page->index, (int)(kept - kept->page->glyphs),
                                tw_vec2_scale(kept->middle, enlarged), kept->scale * enlarged};
    sprite->middle.x += place == SHIFTS ? 1.0f : 0.0f;
    return kept->scale > 0;
}

void tw_glyph_atlas_free(tw_store *store) {
    for (int i = 0; store->atlas != NULL && i < store->atlas->page_count; i++) {
        tw_free(store->atlas->pages[i], sizeof(page));
    }
    tw_free(store->atlas, sizeof(tw_glyph_atlas));
}
