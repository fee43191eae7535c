#include "menu_excerpt.h"
#include "menu_parts.h"

#define FILLED TW_AUTO

typedef struct Painter {
    tw_gfx *gfx;
    const tw_menu *menu;
    tw_menu_layout layout;
    tw_color ink;
    bool focused;
} Painter;

static void box(const Painter *painter, tw_rect area, float outline, tw_color color) {
    if (area.width > 0 && area.height > 0) {
        float radius = tw_min(painter->layout.style.radius, tw_min(area.width, area.height) / 2);
        tw_draw_shape(painter->gfx, &TW_SHAPE(tw_rect_center(area), tw_rect_size(area), radius,
                                              .outline = outline, .color = color));
    }
}

static float hairline(const Painter *painter) {
    return tw_max(tw_round(painter->layout.style.text_size / 14), 1);
}

static const char *text_of(const Painter *painter, tw_kept kept) {
    return tw_kept_text(tw_sim_of(painter->gfx), kept);
}

static tw_excerpt placed_in(const Painter *painter, tw_rect area, tw_align align, const char *text) {
    const tw_menu_style_desc *style = &painter->layout.style;
    tw_vec2 at = {area.x + tw_floor(area.width * (float)align / 2),
                  area.y + tw_floor((area.height - style->text_size) / 2)};
    return tw_excerpt_of(tw_sim_of(painter->gfx),
                         TW_TEXT(at, style->text_size, painter->ink, align, .font = style->font), text);
}

/* These two return the width that they took. */

static float write_in(const Painter *painter, tw_rect area, tw_align align, const char *text) {
    const tw_excerpt whole = placed_in(painter, area, align, text);
    return tw_excerpt_draw(painter->gfx, &whole);
}

/* A text that is too wide moves along while its row is in focus. */
static float write_within(const Painter *painter, tw_rect area, tw_align align, tw_kept text, float width) {
    const int32_t ticks = painter->focused ? painter->menu->internal.focus_ticks : 0;
    const tw_excerpt part = tw_excerpt_fit(placed_in(painter, area, align, text_of(painter, text)), width,
                                           (float)ticks * tw_dt(tw_sim_of(painter->gfx)));
    return tw_excerpt_draw(painter->gfx, &part);
}

static tw_rect inset(tw_rect area, float across, float down) {
    return (tw_rect){area.x + across, area.y + down, area.width - 2 * across, area.height - 2 * down};
}

/* Each kind of value returns the width that it took. */

static float draw_toggle(const Painter *painter, tw_rect area, bool on) {
    tw_rect track = inset(area, 0, tw_round(area.height * 0.2f));
    track.x += track.width - 2 * track.height;
    track.width = 2 * track.height;
    box(painter, track, hairline(painter), painter->ink);
    tw_rect knob = tw_rect_grow(track, -2 * hairline(painter));
    knob.width = on ? knob.width : knob.height;
    box(painter, knob, FILLED, tw_color_fade(painter->ink, on ? 1 : 0.35f));
    return track.width;
}

static float draw_slider(const Painter *painter, tw_rect area, const tw_menu_row *row) {
    tw_rect track = inset(area, 0, tw_round(area.height * 0.36f));
    box(painter, track, FILLED, tw_color_fade(painter->ink, 0.25f));
    track.width = tw_round(track.width * row->fill);
    box(painter, track, FILLED, painter->ink);
    const float before = area.width + tw_round(painter->layout.margin / 2);
    area.x -= before;
    return before + write_in(painter, area, TW_ALIGN_RIGHT, text_of(painter, row->value));
}

static float draw_list(const Painter *painter, tw_rect area, const tw_menu_row *row) {
    const float arrows =
        write_in(painter, area, TW_ALIGN_LEFT, "<") + write_in(painter, area, TW_ALIGN_RIGHT, ">");
    write_within(painter, area, TW_ALIGN_CENTER, row->value, area.width - arrows - 2 * hairline(painter));
    return area.width;
}

/* What is being typed shows its end. */
static float draw_value(const Painter *painter, tw_rect area, const tw_menu_row *row, float room) {
    if (painter->menu->internal.mode != TW_MENU_TYPING) {
        return write_within(painter, area, TW_ALIGN_RIGHT, row->value, room);
    }
    const tw_excerpt end =
        tw_excerpt_fit_end(placed_in(painter, area, TW_ALIGN_RIGHT, text_of(painter, row->value)), room);
    return tw_excerpt_draw(painter->gfx, &end);
}

static void set_focus(Painter *painter, tw_rect area, bool focused) {
    const tw_menu_style_desc *style = &painter->layout.style;
    if (focused) {
        box(painter, area, FILLED, style->accent);
    }
    painter->focused = focused;
    painter->ink = focused ? style->focused_text : style->text;
}

static void draw_row(Painter *painter, int place, const tw_menu_row *row, bool focused) {
    tw_rect area = tw_menu_row_area(&painter->layout, place);
    tw_rect value = tw_menu_value_area(&painter->layout, place);
    set_focus(painter, area, focused && row->kind != TW_ROW_LABEL);
    painter->ink = tw_color_fade(painter->ink, row->kind == TW_ROW_LABEL ? 0.5f : 1);
    const float gap = tw_round(painter->layout.margin / 2);
    const tw_rect line = inset(area, gap, 0);
    if (row->kind <= TW_ROW_BUTTON) {
        write_within(painter, line, TW_ALIGN_CENTER, row->label, area.width);
        return;
    }
    /* A value may have what its label leaves, or else its usual place. */
    const tw_excerpt label = placed_in(painter, line, TW_ALIGN_LEFT, text_of(painter, row->label));
    const float room = tw_max(line.width - tw_excerpt_width(&label) - gap, value.width);
    const float taken = row->kind == TW_ROW_TOGGLE   ? draw_toggle(painter, value, row->fill > 0)
                        : row->kind == TW_ROW_SLIDER ? draw_slider(painter, value, row)
                        : row->kind == TW_ROW_LIST   ? draw_list(painter, value, row)
                                                     : draw_value(painter, value, row, room);
    write_within(painter, line, TW_ALIGN_LEFT, row->label, line.width - taken - gap);
}

static void draw_keyboard(Painter *painter) {
    static const char *const wide_keys[] = {"Aa", "Space", "Delete", "Done"};
    const tw_menu *menu = painter->menu;
    draw_row(painter, 0, &menu->internal.rows[menu->focus - menu->internal.first_shown], false);
    tw_rect value = inset(tw_menu_value_area(&painter->layout, 0), 0, 2 * hairline(painter));
    if (tw_wrap((float)menu->internal.mode_ticks * tw_dt(tw_sim_of(painter->gfx)), 0, 1) < 0.6f) {
        tw_draw_rect(
            painter->gfx,
            (tw_rect){value.x + value.width + hairline(painter), value.y, hairline(painter), value.height},
            painter->layout.style.accent);
    }
    for (int key = 0; key < TW_OSK_KEYS; key++) {
        tw_rect area = tw_menu_key_area(&painter->layout, key);
        set_focus(painter, area, key == menu->internal.key);
        write_in(painter, area, TW_ALIGN_CENTER,
                 key < TW_OSK_LETTERS ? (char[2]){tw_menu_key_letter(menu, key)}
                                      : wide_keys[key - TW_OSK_LETTERS]);
    }
}

/* A mark that there are more rows above, for a `direction` of -1, or below. */
static void draw_more(const Painter *painter, float y, float direction) {
    float size = tw_round(painter->layout.margin / 2);
    float x = tw_rect_center(painter->layout.panel).x;
    y += direction * hairline(painter);
    tw_draw_polygon(painter->gfx, (tw_vec2[]){{x - size, y}, {x + size, y}, {x, y + direction * size}}, 3,
                    painter->layout.style.accent);
}

static void draw_rows(Painter *painter) {
    const tw_menu *menu = painter->menu;
    for (int place = 0;
         place < menu->internal.shown && menu->internal.first_shown + place < menu->internal.count; place++) {
        draw_row(painter, place, &menu->internal.rows[place],
                 menu->internal.first_shown + place == menu->focus);
    }
    if (menu->internal.first_shown > 0) {
        draw_more(painter, painter->layout.first_row.y, -1);
    }
    if (menu->internal.first_shown + menu->internal.shown < menu->internal.count) {
        draw_more(painter, tw_menu_row_area(&painter->layout, menu->internal.shown).y, 1);
    }
}

/* Below the panel, or above one with no title. With no room there, it is at the end of the canvas that is
 * away from the focus. */
static void draw_notice(const Painter *painter, tw_vec2 canvas) {
    const tw_menu_layout *layout = &painter->layout;
    const char *notice = text_of(painter, painter->menu->internal.notice);
    const float margin = tw_round(layout->margin / 2);
    tw_text_desc text =
        TW_TEXT(.size = layout->style.text_size, .color = layout->style.accent, .align = TW_ALIGN_CENTER,
                .wrap = canvas.x - 4 * margin, .font = layout->style.font);
    const tw_vec2 size = tw_measure_text(tw_sim_of(painter->gfx), &text, "%s", notice);
    tw_rect area = {0, layout->panel.y + layout->panel.height + margin, tw_ceil(size.x) + 4 * margin,
                    tw_ceil(size.y) + 2 * margin};
    area.x = tw_round(tw_clamp(tw_rect_center(layout->panel).x - area.width / 2, 0, canvas.x - area.width));
    if (tw_kept_is_empty(painter->menu->internal.title)) {
        area.y = layout->panel.y - margin - area.height;
    }
    if (area.y < 0 || area.y + area.height > canvas.y) {
        const int place = painter->menu->focus - painter->menu->internal.first_shown;
        area.y = tw_menu_row_area(layout, place + 1).y > canvas.y - area.height ? 0 : canvas.y - area.height;
    }
    tw_color ground = layout->style.panel;
    ground.a = 255;
    box(painter, area, FILLED, ground);
    box(painter, area, hairline(painter), layout->style.accent);
    text.position = tw_v2(area.x + tw_floor(area.width / 2), area.y + margin);
    tw_draw_text(painter->gfx, &text, "%s", notice);
}

void tw_draw_menu(tw_gfx *gfx, const tw_menu *menu, const tw_menu_style_desc *style) {
    Painter painter = {gfx, menu, tw_menu_lay_out(tw_sim_of(gfx), menu, style)};
    const tw_menu_layout *layout = &painter.layout;
    tw_vec2 canvas = tw_canvas_size(tw_sim_of(gfx));
    tw_set_screen(gfx);
    if (layout->style.veil.a > 0) {
        tw_draw_rect(gfx, (tw_rect){0, 0, canvas.x, canvas.y}, layout->style.veil);
    }
    if (menu->internal.count == 0 || layout->panel.width == 0 || layout->style.text_size == 0) {
        return;
    }
    box(&painter, layout->panel, FILLED, layout->style.panel);
    box(&painter, layout->panel, hairline(&painter), layout->style.border);
    painter.ink = layout->style.accent;
    write_within(&painter,
                 (tw_rect){layout->panel.x, layout->panel.y + layout->margin, layout->panel.width,
                           layout->style.text_size},
                 TW_ALIGN_CENTER, menu->internal.title, layout->first_row.width);
    if (menu->internal.mode == TW_MENU_TYPING) {
        draw_keyboard(&painter);
    } else {
        draw_rows(&painter);
    }
    if (menu->internal.notice_ticks > 0 && !tw_kept_is_empty(menu->internal.notice)) {
        draw_notice(&painter, canvas);
    }
}
