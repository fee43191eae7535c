/* How the touch pad looks. Each control is dark glass with a light rim, so that it shows on any picture. */
#include <tickwell/internal/description.h>
#include <tickwell/internal/warnings.h>
#include <tickwell/language.h>

#include "app/touch_pad.h"
#include "base/text.h"
#include "draw/context.h"

#define GLASS TW_RGBA(10, 12, 20, 140)
#define USUAL_COLOR TW_RGB(0xe9edf5)

/* Labels are only ever made smaller than the lettering is painted. */
static const float lettering_scale = 1.5f;
/* Of a radius. */
static const float knob_size = 0.44f;
static const float label_width = 1.55f;
static const float resting_opacity = 0.8f;

typedef struct Brush {
    tw_touch_pad *pad;
    tw_gfx *gfx;
    const tw_touch_control *row;
    tw_color color;
} Brush;

static void paint_ring(Brush brush, tw_vec2 at, tw_vec2 half_size, float thickness, tw_color color) {
    tw_draw_shape(brush.gfx, &TW_SHAPE(at, tw_vec2_scale(half_size, 2), tw_min(half_size.x, half_size.y),
                                       .outline = thickness * brush.pad->unit, .color = color));
}

static void paint_disc(Brush brush, tw_vec2 at, float radius, float tint, float rim) {
    tw_draw_circle(brush.gfx, at, radius, GLASS);
    tw_draw_circle(brush.gfx, at, radius, tw_color_fade(brush.color, tint));
    paint_ring(brush, at, tw_v2(radius, radius), 2, tw_color_fade(brush.color, rim));
}

/* `way` is of length 1, and the tip lies that way. */
static void paint_triangle(Brush brush, tw_vec2 at, tw_vec2 way, float size, tw_color color) {
    const tw_vec2 along = tw_vec2_scale(way, size);
    const tw_vec2 across = {-along.y * 0.95f, along.x * 0.95f};
    const tw_vec2 base = tw_vec2_sub(at, tw_vec2_scale(along, 0.6f));
    const tw_vec2 points[] = {tw_vec2_add(at, along), tw_vec2_add(base, across), tw_vec2_sub(base, across)};
    tw_draw_polygon(brush.gfx, points, TW_COUNT(points), color);
}

static bool paint_picture(Brush brush, tw_vec2 at, float radius, bool is_held) {
    if (brush.row->picture == NULL) {
        return false;
    }
    const tw_sheet sheet = tw_sheet_named(brush.gfx, brush.row->picture);
    const tw_vec2 size = tw_frame_size(brush.gfx, sheet, brush.row->frame);
    const float scale = 2 * radius / tw_max(tw_max(size.x, size.y), 1);
    tw_draw_sprite(brush.gfx, &TW_SPRITE(sheet, brush.row->frame, at, .scale = {scale, scale},
                                         .tint = tw_color_fade(TW_WHITE, is_held ? 1 : resting_opacity),
                                         .flash = is_held ? 0.25f : 0));
    return true;
}

static void paint_stick(Brush brush, const tw_touch_spot *stick, const tw_touch_finger *finger) {
    static const tw_vec2 ways[] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};
    const float radius = stick->radius;
    const tw_vec2 at = finger != NULL ? tw_touch_kept_inside(brush.pad, finger->origin, radius) : stick->at;
    paint_disc(brush, at, radius, 0.05f,
               finger == NULL                           ? 0.4f
               : finger->is_at_rim && stick->holds != 0 ? 1
                                                        : 0.6f);
    for (int i = 0; i < TW_COUNT(ways); i++) {
        const bool is_held = finger != NULL && tw_bit_at(&finger->directions, i);
        paint_triangle(brush, tw_vec2_add(at, tw_vec2_scale(ways[i], radius * 0.76f)), ways[i],
                       radius * 0.08f, tw_color_fade(brush.color, is_held ? 1 : 0.5f));
    }
    const tw_vec2 push = finger != NULL ? tw_touch_push(stick, finger) : (tw_vec2){0};
    const tw_vec2 knob = tw_vec2_add(at, tw_vec2_scale(push, radius * (1 - knob_size)));
    if (!paint_picture(brush, knob, radius * knob_size, finger != NULL)) {
        paint_disc(brush, knob, radius * knob_size, finger != NULL ? 0.75f : 0.3f, 0.85f);
        if (stick->id == TW_USE_AIM) {
            paint_ring(brush, knob, tw_v2(radius * 0.16f, radius * 0.16f), 2, brush.color);
        }
    }
}

static void paint_sign(Brush brush, const tw_touch_spot *spot, tw_color ink) {
    const float size = spot->radius * 0.4f;
    if (spot->id == TW_TOUCH_LOBBY) {
        const float globe = spot->radius * 0.55f;
        paint_ring(brush, spot->at, tw_v2(globe, globe), 1.5f, ink);
        paint_ring(brush, spot->at, tw_v2(globe * 0.45f, globe), 1.5f, ink);
        paint_ring(brush, spot->at, tw_v2(globe, 0.75f * brush.pad->unit), 1.5f, ink);
    } else if (spot->id == TW_ACTION_BACK || spot->starts) {
        paint_triangle(brush, spot->at, tw_v2(spot->starts ? 1 : -1, 0), size * 1.1f, ink);
    } else {
        for (int side = -1; side <= 1; side += 2) {
            tw_draw_shape(brush.gfx, &TW_SHAPE({spot->at.x + (float)side * size * 0.5f, spot->at.y},
                                               {size * 0.55f, size * 2}, size * 0.15f, .color = ink));
        }
    }
}

/* A long one breaks at the space that is nearest its middle. */
static void paint_in_lettering(Brush brush, const tw_touch_spot *spot, const char *text, tw_color ink) {
    enum { SHORT = 6 };
    const tw_painter *painter = &brush.pad->painter;
    const int letters = (int)(tw_text_width(painter, text) / painter->letter);
    const char *space = NULL;
    int longest = letters;
    int before = 0;
    for (const char *at = text; *at != '\0' && letters > SHORT; tw_utf8_next(&at), before++) {
        const int wider = tw_max_int(before, letters - before - 1);
        if (*at == ' ' && wider < longest) {
            space = at;
            longest = wider;
        }
    }
    const float zoom =
        tw_min(letters == 1 ? 1 : 0.8f, spot->radius * label_width / ((float)longest * painter->letter));
    const tw_vec2 to_middle = tw_vec2_sub(tw_vec2_scale(painter->window, 0.5f), spot->at);
    const float half_line = space != NULL ? painter->line * 0.45f : 0;
    tw_set_camera(brush.gfx, &(tw_camera){tw_vec2_scale(to_middle, 1 / zoom), TW_ZOOM(zoom)});
    tw_paint_text(painter, tw_v2(0, -half_line), TW_ALIGN_CENTER, ink, "%.*s",
                  space != NULL ? (int)(space - text) : -1, text);
    if (space != NULL) {
        tw_paint_text(painter, tw_v2(0, half_line), TW_ALIGN_CENTER, ink, "%s", space + 1);
    }
    tw_set_screen(brush.gfx);
}

static bool is_in_lettering(const char *text) {
    while (*text >= TW_FIRST_LETTER && *text - TW_FIRST_LETTER < TW_LETTER_COUNT) {
        text++;
    }
    return *text == '\0';
}

static void paint_label(Brush brush, const tw_touch_spot *spot, tw_color ink) {
    const tw_sim *sim = brush.pad->sim;
    const tw_game *game = tw_game_of(sim);
    const char *font = game->touch.font != NULL ? game->touch.font : game->font;
    const char *phrase = brush.row->label != NULL
                             ? brush.row->label
                             : tw_action_phrase(sim, tw_sim_actions(sim)->rows[spot->id]->name);
    const char *text = tw_translate(sim, tw_language(brush.gfx), phrase);
    if (tw_this_executable.draw_label == NULL || (game->touch.font == NULL && is_in_lettering(text))) {
        paint_in_lettering(brush, spot, text, ink);
        return;
    }
    tw_this_executable.draw_label(brush.gfx,
                                  &TW_TEXT(spot->at, .size = tw_round(spot->radius * 0.55f), .font = font,
                                           .color = ink, .align = TW_ALIGN_CENTER, .valign = TW_VALIGN_MIDDLE,
                                           .wrap = spot->radius * label_width,
                                           .language = tw_language(brush.gfx)),
                                  text);
}

static void paint_button(Brush brush, const tw_touch_spot *button, bool is_held) {
    if (paint_picture(brush, button->at, button->radius, is_held)) {
        return;
    }
    paint_disc(brush, button->at, button->radius, is_held ? 0.8f : 0.12f, is_held ? 1 : 0.7f);
    const tw_color ink = is_held ? TW_RGB(0x0a0c14) : tw_color_lerp(brush.color, TW_WHITE, 0.5f);
    if (button->is_small) {
        paint_sign(brush, button, ink);
    } else {
        paint_label(brush, button, ink);
    }
}

static tw_color color_or(tw_color color, tw_color otherwise) {
    return color.a != 0 ? color : otherwise;
}

const tw_draw_list *tw_touch_pad_paint(tw_touch_pad *pad, const tw_gfx *game_gfx, tw_vec2 window) {
    static const tw_touch_control plain = {0};
    const tw_touch_controls *touch = &tw_game_of(pad->sim)->touch;
    tw_painter *painter = &pad->painter;
    if (!tw_painter_begin_scaled(painter, window, tw_clamp(pad->unit, 0.5f, 4) * lettering_scale, NULL)) {
        TW_WARN_ONCE("there is not enough memory to draw the controls on screen");
        return NULL;
    }
    painter->lettering.sheet.filter = TW_FILTER_LINEAR;
    painter->gfx->list.source = game_gfx->list.source;
    tw_gfx_change_sim(painter->gfx, pad->sim, tw_tick(pad->sim));
    for (const tw_touch_spot *spot = pad->spots.items; spot < pad->spots.items + pad->spots.count; spot++) {
        const tw_touch_control *row = spot->row >= 0 ? &touch->controls.rows[spot->row] : &plain;
        const Brush brush = {pad, painter->gfx, row,
                             color_or(row->color, color_or(touch->color, USUAL_COLOR))};
        const tw_touch_finger *finger = tw_touch_pad_holder(pad, spot->id);
        if (tw_touch_is_stick(spot->id)) {
            paint_stick(brush, spot, finger);
        } else {
            paint_button(brush, spot, finger != NULL);
        }
    }
    return tw_painter_end(painter);
}
