#include "formats/fonts/bmfont.h"

#include <stdlib.h>
#include <string.h>

#include <tickwell/memory.h>

#include "formats/fonts/scaling.h"
#include "formats/format.h"
#include "formats/picture.h"

enum { MISSING_CODE = -1, BLUE = 1, GREEN = 2, RED = 4 };

/* A glyph's index is its place among the glyphs, which are in order of code. The first stands for the
 * missing. */
typedef struct bmfont {
    tw_font font;
    tw_bmfont_file file;
    tw_bitmap pages[TW_BMFONT_MAX_PAGES];
    tw_buffer pixels, channel;
} bmfont;

static tw_bmfont_glyph *glyphs_of(const bmfont *self) {
    return (tw_bmfont_glyph *)(void *)self->file.glyphs.bytes;
}

static size_t glyph_count(const bmfont *self) {
    return self->file.glyphs.size / sizeof(tw_bmfont_glyph);
}

static int compare_codes(const void *a, const void *b) {
    const int32_t first = *(const int32_t *)a;
    const int32_t second = *(const int32_t *)b;
    return (first > second) - (first < second);
}

static int compare_pairs(const void *a, const void *b) {
    const int order = compare_codes(a, b);
    return order != 0
               ? order
               : compare_codes(&((const tw_bmfont_pair *)a)->right, &((const tw_bmfont_pair *)b)->right);
}

static uint32_t index_of(const tw_font *font, uint32_t code) {
    const bmfont *self = (const bmfont *)font;
    const tw_bmfont_glyph *found =
        bsearch(&code, glyphs_of(self), glyph_count(self), sizeof *found, compare_codes);
    return found != NULL ? (uint32_t)(found - glyphs_of(self)) : 0;
}

static int advance_of(const tw_font *font, uint32_t index) {
    return glyphs_of((const bmfont *)font)[index].advance;
}

static int kerning_of(const tw_font *font, uint32_t left, uint32_t right) {
    const tw_buffer *pairs = &((const bmfont *)font)->file.pairs;
    const tw_bmfont_pair wanted = {(int32_t)left, (int32_t)right};
    const tw_bmfont_pair *found =
        pairs->size > 0
            ? bsearch(&wanted, pairs->bytes, pairs->size / sizeof wanted, sizeof wanted, compare_pairs)
            : NULL;
    return found != NULL ? found->amount : 0;
}

static bool has(const tw_font *font, uint32_t code) {
    return index_of(font, code) != 0;
}

static bool shape(tw_font *font, const tw_text_run *run, tw_buffer *glyphs) {
    static const tw_plain_glyphs plain = {index_of, advance_of, kerning_of};
    return tw_shape_plainly(font, &plain, run, glyphs);
}

/* Of a packed font: makes a picture of the glyph's own channel. */
static bool unpack(bmfont *self, const tw_bmfont_glyph *glyph, tw_bitmap *picture, tw_error *error) {
    const tw_bitmap page = *picture;
    const tw_area area = glyph->area;
    if (!tw_glyph_canvas(&self->channel, area, &(tw_glyph_image){0}, error)) {
        return false;
    }
    *picture = (tw_bitmap){(tw_color *)(void *)self->channel.bytes, area.width, area.height};
    for (int i = 0; i < area.width * area.height; i++) {
        const tw_color c = page.pixels[(area.y + i / area.width) * page.width + area.x + i % area.width];
        const int channel = glyph->channel;
        picture->pixels[i] = TW_RGBA(255, 255, 255,
                                     channel == BLUE    ? c.b
                                     : channel == GREEN ? c.g
                                     : channel == RED   ? c.r
                                                        : c.a);
    }
    return true;
}

static bool draw(tw_font *font, const tw_glyph_request *request, tw_glyph_image *image, tw_error *error) {
    bmfont *self = (bmfont *)font;
    const tw_bmfont_glyph *glyph = &glyphs_of(self)[request->index < glyph_count(self) ? request->index : 0];
    tw_bitmap picture = self->pages[glyph->page];
    tw_area part = glyph->area;
    if (self->file.is_packed && glyph->channel != TW_BMFONT_ALL_CHANNELS) {
        if (!unpack(self, glyph, &picture, error)) {
            return false;
        }
        part.x = part.y = 0;
    }
    const float scale = request->scale;
    const tw_rect box = {(float)glyph->x * scale, (float)(glyph->y - font->ascent) * scale,
                         (float)part.width * scale, (float)part.height * scale};
    return tw_scale_glyph(&picture, part, box, font->is_pixel, request->limit, &self->pixels, image, error);
}

static void close_font(tw_font *font) {
    bmfont *self = (bmfont *)font;
    for (int i = 0; i < TW_BMFONT_MAX_PAGES; i++) {
        tw_bitmap_destroy(&self->pages[i]);
    }
    tw_buffer *const buffers[] = {&self->file.names, &self->file.glyphs, &self->file.pairs, &self->pixels,
                                  &self->channel};
    for (int i = 0; i < TW_COUNT(buffers); i++) {
        tw_buffer_free(buffers[i]);
    }
    tw_free(self, sizeof *self);
}

/* A page of eight bits has no alpha, and its glyphs are white on black. A font is a pixel font if none of its
 * pages has a soft edge. */
static void look_at_page(bmfont *self, tw_bitmap *page) {
    const size_t count = (size_t)page->width * (size_t)page->height;
    bool is_gray = !self->file.is_packed;
    for (const tw_color *c = page->pixels; is_gray && c < page->pixels + count; c++) {
        is_gray = c->a == 255 && c->r == c->g && c->g == c->b;
    }
    for (tw_color *c = page->pixels; c < page->pixels + count; c++) {
        *c = is_gray ? TW_RGBA(255, 255, 255, c->r) : *c;
        self->font.is_pixel &=
            c->a % 255 == 0 && (!self->file.is_packed || c->r % 255 + c->g % 255 + c->b % 255 == 0);
    }
    self->font.bytes += count * sizeof(tw_color);
}

static bool load_page(bmfont *self, const tw_font_file *file, int id, tw_error *error) {
    const char *name = (const char *)self->file.names.bytes + self->file.pages[id] - 1;
    tw_buffer contents = {0};
    const bool is_loaded = file->read(file->user, name, &contents, error) &&
                           tw_picture_decode(name, contents.bytes, contents.size, &self->pages[id], error);
    tw_buffer_free(&contents);
    if (!is_loaded) {
        return false;
    }
    look_at_page(self, &self->pages[id]);
    return self->font.bytes / sizeof(tw_color) <= TW_BMFONT_MAX_PIXELS ||
           tw_fail(error, "its pages have more than the limit of %d pixels", TW_BMFONT_MAX_PIXELS);
}

static bool load_glyph(bmfont *self, const tw_font_file *file, tw_bmfont_glyph *glyph, tw_error *error) {
    const tw_area area = glyph->area;
    glyph->code = tw_max_int(glyph->code, MISSING_CODE);
    if (area.width == 0 || area.height == 0) {
        *glyph = (tw_bmfont_glyph){glyph->code, .advance = glyph->advance};
        return true;
    }
    if (glyph->page < 0 || glyph->page >= TW_BMFONT_MAX_PAGES || self->file.pages[glyph->page] == 0) {
        return tw_fail(error, "character %d is on page %d, which it does not list", (int)glyph->code,
                       (int)glyph->page);
    }
    const tw_bitmap *page = &self->pages[glyph->page];
    if (page->pixels == NULL && !load_page(self, file, glyph->page, error)) {
        return false;
    }
    /* Padding that hangs over the edge does no harm, and a space needs no pixels. */
    const int left = tw_clamp_int(area.x, 0, page->width);
    const int top = tw_clamp_int(area.y, 0, page->height);
    glyph->area = (tw_area){left, top, tw_clamp_int(area.x + area.width, left, page->width) - left,
                            tw_clamp_int(area.y + area.height, top, page->height) - top};
    glyph->x += left - area.x;
    glyph->y += top - area.y;
    return (glyph->area.width > 0 && glyph->area.height > 0) || glyph->code <= ' ' ||
           tw_fail(error, "character %d lies outside page %d, which has %dx%d pixels", (int)glyph->code,
                   (int)glyph->page, page->width, page->height);
}

typedef struct ordering {
    int (*compare)(const void *, const void *);
} ordering;

static int compare_by(const void *a, const void *b, void *order) {
    return ((ordering *)order)->compare(a, b);
}

/* Of two that are the same, it keeps the later. */
static void put_in_order(tw_buffer *items, size_t size, ordering order) {
    tw_sort(items->bytes, items->size / size, size, compare_by, &order);
    size_t kept = 0;
    for (size_t at = 0; at < items->size; at += size) {
        if (at + size == items->size || order.compare(items->bytes + at, items->bytes + at + size) != 0) {
            memmove(items->bytes + kept, items->bytes + at, size);
            kept += size;
        }
    }
    items->size = kept;
}

/* Many fonts leave out the space, and most have no glyph for what they lack, which then shows as a question
 * mark. */
static void add_stand_ins(bmfont *self) {
    const tw_bmfont_glyph space = {' ', .advance = tw_max_int(self->file.line_height / 3, 1)};
    tw_bmfont_glyph missing = space;
    bool has_space = false;
    for (const tw_bmfont_glyph *glyph = glyphs_of(self); glyph < glyphs_of(self) + glyph_count(self);
         glyph++) {
        has_space |= glyph->code == ' ';
        missing = glyph->code == MISSING_CODE || (glyph->code == '?' && missing.code != MISSING_CODE)
                      ? *glyph
                      : missing;
    }
    missing.code = MISSING_CODE;
    tw_buffer_append(&self->file.glyphs, &missing, sizeof missing);
    tw_buffer_append(&self->file.glyphs, &space, has_space ? 0 : sizeof space);
}

/* The error gives the cause. */
static bool prepare(bmfont *self, const tw_font_file *file, tw_error *error) {
    tw_bmfont_file *read = &self->file;
    const bool has_all = !read->names.failed && !read->glyphs.failed && !read->pairs.failed;
    if (has_all && (read->line_height <= 0 || glyph_count(self) == 0)) {
        return tw_fail(error, "not a BMFont file in the text, XML or binary form: it has no %s",
                       read->line_height <= 0 ? "lineHeight" : "characters");
    }
    for (size_t i = 0; has_all && i < glyph_count(self); i++) {
        if (!load_glyph(self, file, &glyphs_of(self)[i], error)) {
            return false;
        }
    }
    add_stand_ins(self);
    if (!has_all || read->glyphs.failed) {
        return tw_fail(error, "not enough memory to open it");
    }
    put_in_order(&read->glyphs, sizeof(tw_bmfont_glyph), (ordering){compare_codes});
    put_in_order(&read->pairs, sizeof(tw_bmfont_pair), (ordering){compare_pairs});
    self->font.em = (float)(read->size != 0 ? abs(read->size) : read->line_height);
    self->font.ascent = read->base;
    self->font.line_height = read->line_height;
    self->font.bytes += read->glyphs.size + read->pairs.size;
    return true;
}

static tw_font *open_font(const tw_font_file *file, int face, tw_error *error) {
    static const tw_font_calls calls = {has, shape, draw, close_font};
    bmfont *self = face == 0 ? tw_alloc(sizeof *self) : NULL;
    if (self == NULL) {
        tw_fail(error, "%s: %s", file->path,
                face == 0 ? "not enough memory to open it" : "it has only the face #0");
        return NULL;
    }
    self->font = (tw_font){&calls,
                           .lightest = TW_REGULAR_WEIGHT,
                           .heaviest = TW_REGULAR_WEIGHT,
                           .is_bitmap = true,
                           .is_pixel = true,
                           .bytes = sizeof *self,
                           .path = file->path};
    if (tw_bmfont_read(file, &self->file, error) &&
        (prepare(self, file, error) || tw_fail_in(file->path, error))) {
        return &self->font;
    }
    close_font(&self->font);
    return NULL;
}

static tw_font_facts describe(tw_font *font) {
    const bmfont *self = (bmfont *)font;
    tw_font_facts facts = {self->file.format, .faces = 1, .glyphs = (int)glyph_count(self) - 1};
    memcpy(facts.name, self->file.name, sizeof facts.name);
    for (int i = 0; i < TW_BMFONT_MAX_PAGES; i++) {
        facts.pages += self->pages[i].pixels != NULL;
    }
    return facts;
}

static const tw_font_format calls = {open_font, describe};
const tw_format tw_format_bmfont = {"bmfont", &calls};
