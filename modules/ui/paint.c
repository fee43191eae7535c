/* Draws an interface layer by layer, and then what floats over it. */
#include "paint.h"

#include <tickwell/touch.h>

#include "turn.h"

static void paint_node(tw_ui_painter *painter, const tw_ui_node *node, float opacity) {
    const tw_ui_workings *state = painter->tree.state;
    const tw_rect clip = painter->is_ghost ? painter->tree.nodes->clip : node->clip;
    if (node->child == NULL && !tw_rect_overlaps(node->area, clip)) {
        return;
    }
    opacity *= node->is.id == state->carried && state->carried != 0 && !painter->is_ghost ? 0.35f : 1;
    painter->node = node;
    painter->opacity = opacity * (tw_ui_has(node, TW_UI_DISABLED) ? 0.45f : 1);
    tw_ui_clip(painter, clip);
    tw_ui_paint_widget(painter);
    for (const tw_ui_node *child = node->child; child != NULL; child = child->sibling) {
        paint_node(painter, child, opacity);
    }
    if (node->most_scroll > 0) {
        const tw_ui_bar bar = tw_ui_scroll_bar(&painter->tree, node);
        const tw_theme_desc *theme = &painter->tree.theme;
        painter->opacity = opacity;
        tw_ui_clip(painter, clip);
        tw_ui_box(painter, bar.track, TW_UI_FILLED, tw_color_fade(theme->text, 0.15f));
        tw_ui_box(painter, bar.thumb, TW_UI_FILLED, tw_color_fade(theme->accent, 0.8f));
    }
}

/* A whole row would hide where it is going, so its first picture stands for it. */
static const tw_ui_node *likeness_of(const tw_ui_tree *tree, const tw_ui_node *carried) {
    const bool is_wide = carried->area.width > 3 * carried->area.height;
    for (const tw_ui_node *node = carried; is_wide && node < tree->end && tw_ui_is_inside(node, carried);
         node++) {
        if (node->is.kind == TW_UI_PICTURE) {
            return node;
        }
    }
    return carried;
}

/* It follows the pointer, or else hangs over the corner of the focus. */
static void paint_carried(tw_ui_painter *painter, const tw_ui_node *carried) {
    const tw_ui_pointing *pointer = &painter->tree.state->pointer;
    const tw_rect focus = painter->focus != NULL ? painter->focus->area : carried->area;
    const float lift = tw_round(painter->tree.theme.text_size * 0.6f);
    const tw_vec2 middle = pointer->led_last && (pointer->grip == TW_GRIP_CARRY || !pointer->is_finger)
                               ? tw_v2(pointer->at.x, pointer->at.y - (pointer->is_finger ? 2 * lift : 0))
                               : tw_vec2_add(tw_rect_center(focus), tw_v2(lift, -lift));
    const tw_vec2 shift = tw_vec2_sub(middle, tw_rect_center(carried->area));
    const tw_ui_node *focus_node = painter->focus;
    painter->shift = tw_v2(tw_round(shift.x), tw_round(shift.y));
    painter->is_ghost = true;
    painter->focus = NULL;
    paint_node(painter, carried, 0.9f);
    painter->focus = focus_node;
    painter->shift = tw_v2(0, 0);
}

static bool shows_tooltip(const tw_ui_painter *painter) {
    const tw_ui_workings *state = painter->tree.state;
    const tw_ui_pointing *pointer = &state->pointer;
    const tw_ui_node *focus = painter->focus;
    const bool is_held = pointer->is_finger && pointer->grip == TW_GRIP_PRESS;
    return focus != NULL && focus->texts.tooltip[0] != '\0' && state->editing.field == 0 &&
           tw_rect_overlaps(focus->area, focus->clip) && (!pointer->led_last || pointer->is_on_focus) &&
           (is_held ? pointer->held_ticks : state->focus_ticks) >=
               tw_ticks_in(painter->tree.sim, TW_UI_TOOLTIP_DELAY);
}

/* The stick and buttons on a touch screen give way to it. */
static void reserve_for_touch(const tw_ui_painter *painter) {
    const tw_ui_tree *tree = &painter->tree;
    const int player = tree->state->only_player;
    if (player != TW_ANY_PLAYER && !tw_is_local(painter->gfx, player)) {
        return;
    }
    if (!tree->state->is_pointer_only && painter->focus != NULL) {
        tw_reserve_for_touch(painter->gfx, NULL);
        return;
    }
    for (const tw_ui_node *node = tree->nodes; node < tree->end; node++) {
        if (tw_ui_can_focus(tree, node) && tw_rect_overlaps(node->area, node->clip)) {
            tw_reserve_for_touch(painter->gfx, &node->area);
        }
    }
}

static bool lay_out_here(tw_ui_tree *tree, const tw_gfx *gfx, const tw_ui_workings *state,
                         const tw_theme_desc *theme) {
    if (!tw_ui_is_sound(state) || !tw_ui_read(tree, tw_sim_of(gfx), state, theme)) {
        return false;
    }
    tw_ui_lay_out(tree, tw_language(gfx), tw_safe_area(gfx));
    return true;
}

bool tw_ui_paint(tw_ui_painter *painter, tw_gfx *gfx, const tw_ui_workings *state,
                 const tw_theme_desc *theme) {
    *painter = (tw_ui_painter){gfx};
    const tw_ui_tree *tree = &painter->tree;
    tw_set_screen(gfx);
    tw_set_clip(gfx, NULL);
    if (!lay_out_here(&painter->tree, gfx, state, theme)) {
        return false;
    }
    painter->clip = tree->nodes->clip;
    painter->focus = !state->is_pointer_only || state->pointer.is_on_focus ? tw_ui_focus_of(tree) : NULL;
    for (int layer = 0; layer <= tree->layer; layer++) {
        for (const tw_ui_node *node = tree->nodes->child; node != NULL; node = node->sibling) {
            if (node->layer == layer && node->is.kind == TW_UI_DIALOG) {
                tw_ui_clip(painter, tree->nodes->clip);
                tw_draw_rect(gfx, state->area.width > 0 ? state->area : tw_screen_area(gfx),
                             tree->theme.veil);
            }
            if (node->layer == layer) {
                paint_node(painter, node, 1);
            }
        }
    }
    tw_ui_clip(painter, tree->nodes->clip);
    const tw_ui_node *carried = tw_ui_find(tree, state->carried);
    if (carried != NULL) {
        paint_carried(painter, likeness_of(tree, carried));
    } else if (shows_tooltip(painter)) {
        painter->node = painter->focus;
        tw_ui_bubble(painter, painter->focus->area, tree->nodes->area, state->pointer.is_finger,
                     painter->focus->texts.tooltip, tree->theme.text);
    }
    tw_ui_clip(painter, tree->nodes->clip);
    reserve_for_touch(painter);
    return true;
}

void tw_draw_ui(tw_gfx *gfx, const tw_ui_state *state, const tw_theme_desc *theme) {
    tw_ui_painter painter;
    tw_ui_paint(&painter, gfx, &state->internal, theme);
}

static const tw_ui_node *find_named(tw_ui_tree *tree, const tw_gfx *gfx, const tw_ui_state *state,
                                    const tw_theme_desc *theme, const char *name) {
    return lay_out_here(tree, gfx, &state->internal, theme) ? tw_ui_find(tree, tw_ui_id_named(name)) : NULL;
}

tw_rect tw_ui_area(const tw_gfx *gfx, const tw_ui_state *state, const tw_theme_desc *theme,
                   const char *name) {
    tw_ui_tree tree;
    const tw_ui_node *node = find_named(&tree, gfx, state, theme, name);
    return node != NULL ? node->area : (tw_rect){0};
}

int tw_ui_areas_in(const tw_gfx *gfx, const tw_ui_state *state, const tw_theme_desc *theme, const char *name,
                   tw_rect *areas, int capacity) {
    tw_ui_tree tree;
    const tw_ui_node *group = find_named(&tree, gfx, state, theme, name);
    int count = 0;
    for (const tw_ui_node *node = group != NULL ? group->child : NULL; node != NULL && count < capacity;
         node = node->sibling) {
        areas[count++] = node->area;
    }
    return count;
}
