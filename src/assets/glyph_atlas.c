/* Glyphs are drawn when they are first shown, at the size shown, onto pages that are sheets like any other.
 * Once there are enough pages, the one unused for longest is wiped to make room. */
#include <stdio.h>

#include <tickwell/debug.h>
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
/* Beyond this, a glyph and its outline are drawn smaller and then enlarged. */
#define THICKEST_OUTLINE 24

typedef struct glyph_key {
    uint64_t font;
    uint32_t glyph;
    float size; /* In pixels: of a bitmap font's unit, or else of an em. */
    float outline;
    uint16_t weight;
    uint8_t shift, part;
} glyph_key;

typedef struct kept_glyph {
    glyph_key key;
    struct kept_glyph *next;
    struct page *page;
    tw_vec2 middle;
    float scale; /* Zero if it is blank. */
    bool keeps_its_color;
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
    uint64_t faulty_fonts[16]; /* Those that have had their warning. */
    int faulty_count;
};

static bool is_same(const glyph_key *a, const glyph_key *b) {
    return a->glyph == b->glyph && a->font == b->font && a->size == b->size && a->outline == b->outline &&
           a->weight == b->weight && a->shift == b->shift && a->part == b->part;
}

static kept_glyph **link_of(tw_glyph_atlas *atlas, glyph_key key) {
    const uint32_t look = (uint32_t)(key.size * 64) * SHIFTS + key.shift + key.weight * 31U + key.part * 977U;
    uint32_t hash = ((uint32_t)key.font + key.glyph * 2654435761U + look * 40503U) * 2246822519U;
    kept_glyph **link = &atlas->buckets[(hash >> 16) % BUCKETS];
    while (*link != NULL && !is_same(&(*link)->key, &key)) {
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

static void report(tw_glyph_atlas *atlas, const tw_font *font, const tw_error *error) {
    int known = 0;
    while (known < atlas->faulty_count && atlas->faulty_fonts[known] != font->id) {
        known++;
    }
    if (known == atlas->faulty_count && known < TW_COUNT(atlas->faulty_fonts)) {
        atlas->faulty_fonts[atlas->faulty_count++] = font->id;
        tw_warn("%s: %s (what can't be drawn is left blank)", font->path, error->message);
    }
}

/* Returns how much smaller than asked it had to be drawn, or zero if there is nothing to show. */
static float draw(tw_glyph_atlas *atlas, tw_font *font, glyph_key key, tw_glyph_image *image) {
    tw_glyph_request request = {key.glyph, key.weight, font->is_bitmap ? key.size : key.size / font->em,
                                (float)key.shift / SHIFTS, LARGE_SIDE - 4 - 2 * THICKEST_OUTLINE};
    tw_error error = {""};
    for (int scale = 1; scale <= 8 && error.message[0] == '\0'; scale *= 2) {
        if (font->calls->draw(font, &request, image, &error)) {
            return image->width > 0 && image->height > 0 ? (float)scale : 0;
        }
        request.scale /= 2;
    }
    if (error.message[0] != '\0') {
        report(atlas, font, &error);
    }
    return 0;
}

static kept_glyph *keep(tw_store *store, tw_font *font, glyph_key key) {
    tw_glyph_image image = {0};
    const float scale = draw(store->atlas, font, key, &image);
    const tw_glyph_look look = {.part = key.part, .outline = scale > 0 ? key.outline / scale : 0};
    /* A clear border of one pixel lets the edges fade when the glyph is turned or enlarged. */
    const int margin = 1 + tw_to_int(tw_ceil(look.outline));
    tw_area area = {0, 0, scale > 0 ? image.width + 2 * margin : 0,
                    scale > 0 ? image.height + 2 * margin : 0};
    bool large = area.width > LARGEST_SMALL_GLYPH || area.height > LARGEST_SMALL_GLYPH;
    page *p = store->atlas->open[large];
    if (!take_room(p, &area)) {
        p = store->atlas->open[large] = empty_page(store, large ? LARGE_SIDE : SMALL_SIDE);
        if (!take_room(p, &area)) {
            return NULL;
        }
    }
    if (scale > 0) {
        tw_paint_glyph(&p->sheet->bitmap, area, margin, &image, &look, font->is_pixel);
        ((tw_area *)p->sheet->frames)[p->count] = area;
        tw_revise_sheet(store, p->sheet);
    }
    tw_vec2 middle = {(float)image.left + (float)image.width / 2, (float)image.top + (float)image.height / 2};
    p->glyphs[p->count] = (kept_glyph){key,   NULL,
                                       p,     tw_vec2_scale(middle, scale),
                                       scale, image.keeps_its_color && key.part == TW_GLYPH_ITSELF};
    return *link_of(store->atlas, key) = &p->glyphs[p->count++];
}

/* To seven significant bits, which no eye tells from exact, so that a slow zoom reuses its glyphs. */
static float rounded(float size) {
    float step = 1.0f / 4096;
    while (size >= 128 * step) {
        step *= 2;
    }
    return tw_floor(size / step + 0.5f) * step;
}

bool tw_glyph_atlas_sprite(void *user, tw_font *font, const tw_glyph_look *look, tw_glyph_sprite *sprite) {
    tw_store *store = user;
    store->atlas = store->atlas != NULL ? store->atlas : tw_alloc(sizeof(tw_glyph_atlas));
    if (store->atlas == NULL) {
        return false;
    }
    const float em = look->scale * font->em;
    const float outline = tw_clamp(look->outline, 0, em);
    const float enlarged = tw_max(em / tw_clamp(em, 1, LARGEST_EM), outline / THICKEST_OUTLINE);
    uint32_t step = em < LARGEST_SHIFTED_EM && enlarged == 1 ? 1 : SHIFTS;
    uint32_t place = (uint32_t)(tw_clamp(look->shift, 0, 1) * SHIFTS / (float)step + 0.5f) * step;
    const glyph_key key = {font->id,
                           look->index,
                           rounded((font->is_bitmap ? look->scale : em) / enlarged),
                           tw_floor(outline / enlarged * 8 + 0.5f) / 8,
                           (uint16_t)tw_clamp_int(look->weight, font->lightest, font->heaviest),
                           (uint8_t)(place % SHIFTS),
                           (uint8_t)look->part};
    const kept_glyph *kept = *link_of(store->atlas, key);
    kept = kept != NULL ? kept : keep(store, font, key);
    if (kept == NULL) {
        return false;
    }
    kept->page->used = store->frame;
    *sprite = (tw_glyph_sprite){kept->page->index, (int)(kept - kept->page->glyphs),
                                tw_vec2_scale(kept->middle, enlarged), kept->scale * enlarged,
                                kept->keeps_its_color};
    sprite->middle.x += place == SHIFTS ? 1.0f : 0.0f;
    return kept->scale > 0;
}

void tw_glyph_atlas_free(tw_store *store) {
    for (int i = 0; store->atlas != NULL && i < store->atlas->page_count; i++) {
        tw_free(store->atlas->pages[i], sizeof(page));
    }
    tw_free(store->atlas, sizeof(tw_glyph_atlas));
}
