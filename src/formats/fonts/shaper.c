#include "formats/fonts/shaper.h"

#include <stdlib.h>

#include <hb-ot.h>

#include <tickwell/memory.h>

#if HB_VERSION_MAJOR != 6 || HB_VERSION_MINOR != 0 || HB_VERSION_MICRO != 0
#error \
    "Text must measure the same in every build, so HarfBuzz must be the release that Dependencies.cmake names"
#endif

enum { KEPT_WEIGHTS = 4, FEWEST_TRACED = 3, MAX_TRACED = 40 };

/* When memory is short, HarfBuzz goes on without a table, for good, and does not say so. Its blocks are not
 * tw_alloc's, since it keeps some until the program ends. */
static _Thread_local bool is_starved;

static void *noted(void *block, size_t size) {
    is_starved |= block == NULL && size > 0;
    return block;
}

void *tw_hb_malloc(size_t size) {
    return noted(malloc(size), size);
}

void *tw_hb_calloc(size_t count, size_t size) {
    return noted(calloc(count, size), count * size);
}

void *tw_hb_realloc(void *block, size_t size) {
    return noted(realloc(block, size), size);
}

void tw_hb_free(void *block) {
    free(block);
}

struct tw_shaper {
    tw_font_face source;
    bool is_spoilt; /* By a shortage of memory. */
    hb_face_t *face;
    hb_buffer_t *buffer;
    hb_font_t *fonts[KEPT_WEIGHTS]; /* Only the first, unless it is variable. */
    int weights[KEPT_WEIGHTS];
    int oldest;
    bool is_variable, has_pictures;
    hb_ot_var_axis_info_t axis;
    tw_font_table cmap;
};

const char *tw_shaper_version(void) {
    return hb_version_string();
}

static hb_bool_t roman_glyph(hb_font_t *font, void *shaper, hb_codepoint_t code, hb_codepoint_t *glyph,
                             void *user) {
    (void)font;
    (void)user;
    *glyph = tw_font_roman_glyph(((tw_shaper *)shaper)->cmap, code);
    return *glyph != 0;
}

/* HarfBuzz does not read Apple's old map of characters. */
static hb_font_t *with_roman_glyphs(tw_shaper *shaper, hb_font_t *parent) {
    hb_font_t *font = hb_font_create_sub_font(parent);
    hb_font_funcs_t *calls = hb_font_funcs_create();
    hb_font_funcs_set_nominal_glyph_func(calls, roman_glyph, NULL, NULL);
    hb_font_set_funcs(font, calls, shaper, NULL);
    hb_font_funcs_destroy(calls);
    hb_font_destroy(parent);
    return font;
}

static hb_font_t *font_of_weight(tw_shaper *shaper, int weight) {
    weight = shaper->is_variable ? weight : TW_REGULAR_WEIGHT;
    for (int i = 0; i < KEPT_WEIGHTS; i++) {
        if (shaper->weights[i] == weight) {
            return shaper->fonts[i];
        }
    }
    hb_font_t *font = hb_font_create(shaper->face);
    if (shaper->is_variable) {
        hb_font_set_variations(font, &(hb_variation_t){HB_OT_TAG_VAR_AXIS_WEIGHT, (float)weight}, 1);
    }
    if (tw_font_roman_glyph(shaper->cmap, 'A') != 0 || tw_font_roman_glyph(shaper->cmap, '0') != 0) {
        font = with_roman_glyphs(shaper, font);
    }
    hb_font_destroy(shaper->fonts[shaper->oldest]);
    shaper->fonts[shaper->oldest] = font;
    shaper->weights[shaper->oldest] = weight;
    shaper->oldest = (shaper->oldest + 1) % KEPT_WEIGHTS;
    return font;
}

static void stop(tw_shaper *shaper) {
    for (int i = 0; i < KEPT_WEIGHTS; i++) {
        hb_font_destroy(shaper->fonts[i]);
    }
    hb_buffer_destroy(shaper->buffer);
    hb_face_destroy(shaper->face);
    *shaper = (tw_shaper){shaper->source};
}

static void start(tw_shaper *shaper) {
    const tw_font_table bytes = shaper->source.file;
    is_starved = false;
    hb_blob_t *file =
        hb_blob_create((const char *)bytes.bytes, (unsigned)bytes.size, HB_MEMORY_MODE_READONLY, NULL, NULL);
    shaper->face = hb_face_create(file, (unsigned)shaper->source.index);
    hb_blob_destroy(file);
    shaper->buffer = hb_buffer_create();
    shaper->cmap = tw_font_find_table(shaper->source, "cmap");
    shaper->is_variable = hb_ot_var_find_axis_info(shaper->face, HB_OT_TAG_VAR_AXIS_WEIGHT, &shaper->axis);
    shaper->has_pictures = hb_ot_color_has_png(shaper->face);
    /* This loads the map of characters, so that asking it later can't fail. */
    hb_font_get_nominal_glyph(font_of_weight(shaper, TW_REGULAR_WEIGHT), 'A', &(hb_codepoint_t){0});
    shaper->is_spoilt = is_starved;
}

/* Ends a piece of work that began by clearing `is_starved`. If that can't be trusted, the next has a fresh
 * start. */
static bool had_enough(tw_shaper *shaper) {
    if (!is_starved && !shaper->is_spoilt) {
        return true;
    }
    stop(shaper);
    start(shaper);
    return false;
}

void tw_shaper_close(tw_shaper *shaper) {
    if (shaper != NULL) {
        stop(shaper);
        tw_free(shaper, sizeof *shaper);
    }
}

tw_shaper *tw_shaper_open(tw_font_face face, tw_font *font) {
    tw_shaper *shaper = tw_alloc(sizeof *shaper);
    if (shaper == NULL) {
        return NULL;
    }
    shaper->source = face;
    start(shaper);
    if (shaper->is_spoilt) {
        tw_shaper_close(shaper);
        return NULL;
    }
    if (shaper->is_variable) {
        font->lightest = tw_to_int(shaper->axis.min_value);
        font->heaviest = tw_to_int(shaper->axis.max_value);
    }
    font->has_color = shaper->has_pictures;
    return shaper;
}

void tw_shaper_describe(tw_shaper *shaper, tw_font_facts *facts) {
    const hb_language_t english = hb_language_from_string("en", -1);
    const hb_ot_name_id_t names[] = {HB_OT_NAME_ID_FULL_NAME, HB_OT_NAME_ID_FONT_FAMILY};
    for (int i = 0; i < TW_COUNT(names) && facts->name[0] == '\0'; i++) {
        hb_ot_name_get_utf8(shaper->face, names[i], english, &(unsigned){sizeof facts->name}, facts->name);
    }
    facts->glyphs = (int)hb_face_get_glyph_count(shaper->face);
}

static hb_codepoint_t glyph_of(tw_shaper *shaper, uint32_t code) {
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(shaper->fonts[0], code, &glyph) ? glyph : 0;
}

bool tw_shaper_has(tw_shaper *shaper, uint32_t code) {
    return glyph_of(shaper, code) != 0;
}

/* Japanese mixes three scripts in one word. */
static hb_script_t family_of(hb_script_t script) {
    return script == HB_SCRIPT_HIRAGANA || script == HB_SCRIPT_KATAKANA ? HB_SCRIPT_HAN : script;
}

/* Where the script that starts here ends. Digits, signs and marks go with the letters before them. */
static int32_t end_of_script(const tw_text_run *run, int32_t start, hb_script_t *script) {
    hb_unicode_funcs_t *unicode = hb_unicode_funcs_get_default();
    *script = HB_SCRIPT_COMMON;
    for (int32_t i = start; i < run->end; i++) {
        const hb_script_t own = hb_unicode_script(unicode, run->codes[i]);
        if (own == HB_SCRIPT_COMMON || own == HB_SCRIPT_INHERITED || own == HB_SCRIPT_UNKNOWN) {
            continue;
        }
        if (*script == HB_SCRIPT_COMMON) {
            *script = own;
        } else if (family_of(own) != family_of(*script) && run->clusters[i] == i) {
            return i;
        }
    }
    return run->end;
}

static bool shape_script(tw_shaper *shaper, const tw_text_run *run, int32_t start, int32_t end,
                         hb_script_t script) {
    static const char *const only_opentype[] = {"ot", NULL};
    static const hb_feature_t apart[] = {{HB_TAG('l', 'i', 'g', 'a'), 0, 0, HB_FEATURE_GLOBAL_END},
                                         {HB_TAG('c', 'l', 'i', 'g'), 0, 0, HB_FEATURE_GLOBAL_END}};
    hb_buffer_t *buffer = shaper->buffer;
    is_starved = false;
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_codepoints(buffer, run->codes, run->length, (unsigned)start, end - start);
    unsigned count;
    hb_glyph_info_t *characters = hb_buffer_get_glyph_infos(buffer, &count);
    for (unsigned i = 0; i < count; i++) {
        characters[i].cluster = (uint32_t)run->clusters[characters[i].cluster];
    }
    hb_buffer_set_direction(buffer, run->is_backward ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, script);
    hb_buffer_set_language(buffer, hb_language_from_string(run->language, -1));
    hb_font_t *font = font_of_weight(shaper, run->weight);
    if (!had_enough(shaper)) {
        return false;
    }
    /* A font whose rules run away is stopped, at the same point everywhere, and what it has made so far is
     * used. */
    hb_shape_full(font, buffer, apart, run->keeps_letters_apart ? TW_COUNT(apart) : 0, only_opentype);
    if (run->is_backward) {
        hb_buffer_reverse(buffer);
    }
    return had_enough(shaper);
}

bool tw_shaper_shape(tw_shaper *shaper, const tw_text_run *run, tw_buffer *glyphs) {
    for (int32_t start = run->start, end; start < run->end; start = end) {
        hb_script_t script;
        end = end_of_script(run, start, &script);
        if (!shape_script(shaper, run, start, end, script)) {
            return false;
        }
        unsigned count;
        const hb_glyph_info_t *shaped = hb_buffer_get_glyph_infos(shaper->buffer, &count);
        const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(shaper->buffer, NULL);
        for (unsigned i = 0; i < count; i++) {
            const tw_shaped_glyph glyph = {shaped[i].codepoint,
                                           tw_clamp_int((int32_t)shaped[i].cluster, start, end - 1),
                                           places[i].x_advance, places[i].x_offset, -places[i].y_offset};
            if (!tw_buffer_append(glyphs, &glyph, sizeof glyph)) {
                return false;
            }
        }
    }
    return true;
}

static void trace_move(hb_draw_funcs_t *calls, void *grid, hb_draw_state_t *state, float x, float y,
                       void *user) {
    (void)calls, (void)state, (void)user;
    tw_grid_add_point(grid, tw_v2(x, y), true);
}

static void trace_line(hb_draw_funcs_t *calls, void *grid, hb_draw_state_t *state, float x, float y,
                       void *user) {
    (void)calls, (void)state, (void)user;
    tw_grid_add_point(grid, tw_v2(x, y), false);
}

/* Some editors write a straight edge as a curve. HarfBuzz turns the other kind of curve into this one. */
static void trace_curve(hb_draw_funcs_t *calls, void *grid, hb_draw_state_t *state, float x1, float y1,
                        float x2, float y2, float x, float y, void *user) {
    (void)x1, (void)y1, (void)x2, (void)y2;
    trace_line(calls, grid, state, x, y, user);
}

bool tw_shaper_trace(tw_shaper *shaper, tw_pixel_grid *grid) {
    static const uint32_t letters[] = {'A', 'H', 'K', 'L', 'R', 'S', 'T',   'a',
                                       'e', 'g', 'k', 's', '2', '4', 0x3042};
    is_starved = false;
    hb_draw_funcs_t *calls = hb_draw_funcs_create();
    hb_draw_funcs_set_move_to_func(calls, trace_move, NULL, NULL);
    hb_draw_funcs_set_line_to_func(calls, trace_line, NULL, NULL);
    hb_draw_funcs_set_cubic_to_func(calls, trace_curve, NULL, NULL);
    /* A font for another script shows its first glyphs instead. */
    for (int i = 0, traced = 0; i < TW_COUNT(letters) || (traced < FEWEST_TRACED && i < MAX_TRACED); i++) {
        const hb_codepoint_t glyph = i < TW_COUNT(letters) ? glyph_of(shaper, letters[i])
                                                           : (hb_codepoint_t)(i - TW_COUNT(letters) + 1);
        if (glyph != 0 && !grid->has_slope) {
            tw_grid_start_glyph(grid);
            hb_font_get_glyph_shape(shaper->fonts[0], glyph, calls, grid);
            traced += i < TW_COUNT(letters);
        }
    }
    hb_draw_funcs_destroy(calls);
    return had_enough(shaper);
}

bool tw_shaper_picture(tw_shaper *shaper, uint32_t glyph, tw_bytes *png, tw_rect *box) {
    is_starved = false;
    hb_blob_t *blob = hb_ot_color_glyph_reference_png(shaper->fonts[0], glyph);
    unsigned size = 0;
    /* It is a part of the table, which the face keeps. */
    const uint8_t *bytes = (const uint8_t *)hb_blob_get_data(blob, &size);
    hb_blob_destroy(blob);
    hb_glyph_extents_t extents = {0};
    const bool has_box = size > 0 && hb_font_get_glyph_extents(shaper->fonts[0], glyph, &extents);
    *png = (tw_bytes){bytes, has_box ? size : 0};
    *box = (tw_rect){(float)extents.x_bearing, -(float)extents.y_bearing, (float)extents.width,
                     -(float)extents.height};
    return had_enough(shaper);
}
