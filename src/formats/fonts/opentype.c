/* TrueType and OpenType fonts. */
#include <tickwell/memory.h>

#include "formats/fonts/paints.h"
#include "formats/fonts/scaling.h"
#include "formats/fonts/shaper.h"
#include "formats/format.h"
#include "formats/picture.h"

typedef struct opentype {
    tw_font font;
    tw_font_face face;
    tw_shaper *shaper;
    tw_outlines *outlines; /* From the first glyph that is drawn. */
    bool has_no_outlines;
    float pixel; /* Of a pixel font, in the file's units. Its tw_font is then in pixels. */
    tw_color_tables colors;
    tw_buffer pixels;
} opentype;

static bool has(const tw_font *font, uint32_t code) {
    return tw_shaper_has(((const opentype *)font)->shaper, code);
}

static int32_t in_pixels(const opentype *self, int32_t units) {
    return tw_to_int(tw_round((float)units / self->pixel));
}

static bool shape(tw_font *font, const tw_text_run *run, tw_buffer *glyphs) {
    const opentype *self = (opentype *)font;
    size_t at = glyphs->size;
    const bool is_shaped = tw_shaper_shape(self->shaper, run, glyphs);
    for (; self->pixel > 0 && at < glyphs->size; at += sizeof(tw_shaped_glyph)) {
        tw_shaped_glyph *glyph = (tw_shaped_glyph *)(void *)(glyphs->bytes + at);
        glyph->advance = in_pixels(self, glyph->advance);
        glyph->x = in_pixels(self, glyph->x);
        glyph->y = in_pixels(self, glyph->y);
    }
    return is_shaped;
}

static bool draw_picture(opentype *self, const tw_glyph_request *request, tw_bytes png, tw_rect box,
                         tw_glyph_image *image, tw_error *error) {
    tw_bitmap picture;
    if (!tw_picture_decode("a colour glyph", png.bytes, png.size, &picture, error)) {
        return false;
    }
    const float scale = request->scale;
    box = (tw_rect){box.x * scale + request->shift, box.y * scale, box.width * scale, box.height * scale};
    const bool is_drawn = tw_scale_glyph(&picture, (tw_area){0, 0, picture.width, picture.height}, box, false,
                                         request->limit, &self->pixels, image, error);
    tw_bitmap_destroy(&picture);
    image->keeps_its_color = true;
    return is_drawn;
}

static bool draw(tw_font *font, const tw_glyph_request *request, tw_glyph_image *image, tw_error *error) {
    opentype *self = (opentype *)font;
    tw_rect box;
    tw_bytes png = {0};
    if (font->has_color && !tw_shaper_picture(self->shaper, request->index, &png, &box)) {
        return tw_fail(error, "not enough memory to draw it");
    }
    if (png.size > 0) {
        return draw_picture(self, request, png, box, image, error);
    }
    if (self->has_no_outlines) {
        *image = (tw_glyph_image){0};
        return true;
    }
    self->outlines = self->outlines != NULL ? self->outlines : tw_outlines_open(self->face, error);
    if (self->outlines == NULL) {
        return false;
    }
    if (tw_has_paints(&self->colors, request->index)) {
        return tw_draw_paints(&self->colors, self->outlines, request, &self->pixels, image, error);
    }
    return tw_outlines_draw(self->outlines, request, self->pixel, NULL, image) &&
           (image->width > 0 || font->has_color || tw_font_find_table(self->face, "SVG ").size == 0 ||
            tw_fail(error, "it has glyphs in SVG, which is not supported; use its COLR or CBDT edition"));
}

static void close_font(tw_font *font) {
    opentype *self = (opentype *)font;
    tw_shaper_close(self->shaper);
    tw_outlines_close(self->outlines);
    tw_buffer_free(&self->pixels);
    tw_free(self, sizeof *self);
}

/* A pixel font's line becomes a whole number of its pixels, so that some whole size is crisp. */
static bool find_pixels(opentype *self) {
    tw_font *font = &self->font;
    tw_pixel_grid grid = {font->em};
    if (!tw_shaper_trace(self->shaper, &grid)) {
        return false;
    }
    self->pixel = tw_grid_pixel(&grid);
    if (self->pixel > 0) {
        font->is_bitmap = font->is_pixel = true;
        font->em /= self->pixel;
        font->ascent = in_pixels(self, font->ascent);
        font->line_height = tw_max_int(in_pixels(self, font->line_height), 1);
    }
    return true;
}

static tw_font *open_font(const tw_font_file *file, int index, tw_error *error) {
    static const tw_font_calls calls = {has, shape, draw, close_font};
    const tw_font_face face = {{file->bytes, file->size}, index};
    tw_font font = {&calls, .bytes = sizeof(opentype), .path = file->path};
    if (!tw_font_inspect(face, &font, error)) {
        tw_fail_in(file->path, error);
        return NULL;
    }
    opentype *self = tw_alloc(sizeof *self);
    if (self != NULL) {
        *self = (opentype){font, face, .has_no_outlines = !tw_font_has_outlines(face),
                           .colors = {tw_font_find_table(face, "COLR"), tw_font_find_table(face, "CPAL")}};
        self->shaper = tw_shaper_open(face, &self->font);
        self->font.has_color |= self->colors.paints.size > 0;
        if (self->shaper != NULL && (self->font.has_color || find_pixels(self))) {
            return &self->font;
        }
        close_font(&self->font);
    }
    tw_fail(error, "%s: not enough memory to open it", file->path);
    return NULL;
}

static tw_font_facts describe(tw_font *font) {
    const opentype *self = (opentype *)font;
    tw_font_facts facts = {tw_font_find_table(self->face, "glyf").size > 0 ? "TrueType" : "OpenType",
                           .faces = tw_font_face_count(self->face.file)};
    tw_shaper_describe(self->shaper, &facts);
    return facts;
}

static const tw_font_format calls = {open_font, describe};
const tw_format tw_format_font = {"font", &calls};
