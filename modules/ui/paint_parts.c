/* The boxes, lines of text and pictures that widgets are made of. */
#include <tickwell/game.h>
#include <tickwell/sprite.h>

#include "paint.h"

/* A line that is too long rests at each end, and moves so many lines' heights a second between them. */
static const float seconds_at_each_end = 1.5f;
static const float marquee_speed = 4;

static tw_rect shifted(const tw_ui_painter *painter, tw_rect area) {
    return (tw_rect){area.x + painter->shift.x, area.y + painter->shift.y, area.width, area.height};
}

void tw_ui_clip(tw_ui_painter *painter, tw_rect clip) {
    const tw_rect now = painter->clip;
    if (clip.x != now.x || clip.y != now.y || clip.width != now.width || clip.height != now.height) {
        const tw_rect area = shifted(painter, clip);
        painter->clip = clip;
        tw_set_clip(painter->gfx, clip.width < TW_UI_FAR ? &area : NULL);
    }
}

void tw_ui_box(const tw_ui_painter *painter, tw_rect area, float outline, tw_color color) {
    area = shifted(painter, area);
    if (area.width > 0 && area.height > 0 && color.a > 0) {
        const float radius = tw_min(painter->tree.theme.radius, tw_min(area.width, area.height) / 2);
        tw_draw_shape(painter->gfx,
                      &TW_SHAPE(tw_rect_center(area), tw_rect_size(area), radius, .outline = outline,
                                .color = tw_color_fade(color, painter->opacity)));
    }
}

void tw_ui_surface(const tw_ui_painter *painter, tw_rect area, tw_skin skin, tw_color color,
                   bool has_border) {
    if (skin.path != NULL) {
        tw_draw_nine_slice(painter->gfx,
                           &TW_NINE_SLICE(skin, shifted(painter, area), painter->tree.theme.skin_scale,
                                          tw_color_fade(TW_WHITE, painter->opacity)));
        return;
    }
    tw_ui_box(painter, area, TW_UI_FILLED, color);
    if (has_border) {
        tw_ui_box(painter, area, painter->tree.hairline, painter->tree.theme.border);
    }
}

static float marquee_shift(const tw_ui_painter *painter, float excess, float size) {
    const float speed = marquee_speed * size;
    const float seconds = (float)painter->tree.state->focus_ticks * tw_dt(painter->tree.sim);
    const float moving = tw_wrap(seconds, 0, 2 * seconds_at_each_end + excess / speed) - seconds_at_each_end;
    return tw_round(tw_clamp(moving * speed, 0, excess));
}

float tw_ui_write(tw_ui_painter *painter, tw_rect area, tw_place place, const char *phrase) {
    const tw_ui_node *node = painter->node;
    const float width = tw_ui_text_width(&painter->tree, node, phrase);
    if (width == 0 || area.width <= 0) {
        return 0;
    }
    tw_text_desc style = tw_ui_text_style(&painter->tree, node);
    const tw_rect clip = painter->clip;
    const float excess = tw_max(width - area.width, 0);
    const float moved = excess > 0 && node == painter->focus ? marquee_shift(painter, excess, style.size) : 0;
    const bool is_left = (place == TW_PLACE_END && moved == 0) == node->mirrored;
    style.align = place == TW_PLACE_CENTER && moved == 0 ? TW_ALIGN_CENTER
                  : is_left                              ? TW_ALIGN_LEFT
                                                         : TW_ALIGN_RIGHT;
    style.position =
        tw_vec2_add(painter->shift,
                    tw_v2(area.x + tw_floor(area.width * (float)style.align / 2) + (is_left ? -moved : moved),
                          area.y + tw_floor((area.height - style.size) / 2)));
    style.color = tw_color_fade(painter->ink, painter->opacity);
    style.cut = excess > 0 && moved == 0 ? area.width : TW_AUTO;
    tw_ui_clip(painter, moved > 0 ? tw_ui_overlap(clip, area) : clip);
    tw_draw_phrase(painter->gfx, &style, phrase);
    tw_ui_clip(painter, clip);
    return width - excess;
}

void tw_ui_picture_in(const tw_ui_painter *painter, tw_rect area, tw_color tint) {
    const tw_ui_node *node = painter->node;
    if (node->texts.picture[0] == '\0') {
        return;
    }
    const tw_sheet sheet = tw_sheet_named(painter->gfx, node->texts.picture);
    const tw_vec2 size = tw_frame_size(painter->gfx, sheet, node->is.frame);
    float scale = tw_min(area.width / tw_max(size.x, 1), area.height / tw_max(size.y, 1));
    /* Uneven pixels would show in a small picture that is enlarged. */
    scale = scale > 1 && tw_game_of(painter->tree.sim)->pixel_perfect ? tw_floor(scale) : scale;
    area = shifted(painter, area);
    const tw_vec2 extent = tw_vec2_scale(size, scale);
    const tw_vec2 corner = {area.x + tw_floor((area.width - extent.x) / 2),
                            area.y + tw_floor((area.height - extent.y) / 2)};
    tw_draw_sprite(painter->gfx,
                   &TW_SPRITE(sheet, node->is.frame, tw_vec2_add(corner, tw_vec2_scale(extent, 0.5f)),
                              .scale = {scale, scale}, .tint = tw_color_fade(tint, painter->opacity)));
}

void tw_ui_bubble(tw_ui_painter *painter, tw_rect near, tw_rect screen, bool prefers_above,
                  const char *phrase, tw_color color) {
    const tw_ui_tree *tree = &painter->tree;
    const float margin = tw_round(tree->theme.text_size * 0.4f);
    tw_text_desc style = TW_TEXT(.size = tree->theme.text_size, .color = color, .align = TW_ALIGN_CENTER,
                                 .wrap = tw_min(screen.width - 4 * margin,
                                                tw_max(near.width * 1.5f, 16 * tree->theme.text_size)),
                                 .font = tree->theme.font, .markup = tw_ui_has(painter->node, TW_UI_MARKUP));
    const tw_vec2 size = tw_measure_phrase(tree->sim, tree->language, &style, phrase);
    tw_rect area = {0, 0, tw_ceil(size.x) + 4 * margin, tw_ceil(size.y) + 2 * margin};
    const float above = near.y - margin - area.height;
    const float below = near.y + near.height + margin;
    const float lowest = screen.y + screen.height - area.height;
    area.x = tw_round(
        tw_clamp(tw_rect_center(near).x - area.width / 2, screen.x, screen.x + screen.width - area.width));
    area.y = above >= screen.y && (prefers_above || below > lowest) ? above : below;
    /* With no room at either side, it is at the end of the screen that is away from the focus. */
    if (area.y > lowest) {
        area.y = painter->focus != NULL && painter->focus->area.y + painter->focus->area.height > lowest
                     ? screen.y
                     : lowest;
    }
    tw_color ground = tree->theme.panel;
    ground.a = 255;
    painter->opacity = 1;
    tw_ui_box(painter, area, TW_UI_FILLED, ground);
    tw_ui_box(painter, area, tree->hairline, tree->theme.accent);
    style.position = tw_v2(area.x + tw_floor(area.width / 2), area.y + margin);
    tw_draw_phrase(painter->gfx, &style, phrase);
}
