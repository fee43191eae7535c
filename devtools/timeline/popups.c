/* What lies over the rest of the overlay: the bar's menu, the hint, and the pointer. */
#include <stdarg.h>
#include <string.h>

#include "timeline/state.h"

enum { PADDING = 6, ITEM_HEIGHT = 24 };

static bool is_in_menu(const tw_overlay *overlay, int command) {
    return tw_overlay_commands[command].item != NULL && overlay->buttons[command].width == 0;
}

/* An item's key follows a tab, and stands at the right. */
static void paint_item(const tw_overlay *overlay, const char *item, tw_rect area) {
    const tw_painter *painter = &overlay->painter;
    int length = (int)strcspn(item, "\t");
    if (tw_rect_contains(area, overlay->pointer)) {
        tw_paint_box(painter, area, 5, TW_WELL);
    }
    area = tw_rect_grow(area, -tw_px(painter, PADDING));
    float y = tw_rect_center(area).y;
    tw_paint_text(painter, tw_v2(area.x, y), TW_ALIGN_LEFT, TW_INK, "%.*s", length, item);
    tw_paint_text(painter, tw_v2(area.x + area.width, y), TW_ALIGN_RIGHT, TW_DIM_INK, "%s",
                  item + length + 1);
}

void tw_paint_menu(tw_timeline *timeline) {
    tw_overlay *overlay = &timeline->overlay;
    const tw_painter *painter = &overlay->painter;
    overlay->menu = (tw_rect){0};
    if (!overlay->shown || !overlay->shows_menu) {
        return;
    }
    float padding = tw_px(painter, PADDING);
    tw_rect area = {0};
    float count = 0;
    for (int command = 0; command < TW_DO_COUNT; command++) {
        if (is_in_menu(overlay, command)) {
            area.width =
                tw_max(area.width, tw_text_width(painter, tw_overlay_commands[command].item) + 7 * padding);
            count++;
        }
    }
    float room = overlay->buttons[TW_DO_MORE].y - 3 * padding;
    float height = tw_min(tw_px(painter, ITEM_HEIGHT), tw_floor(room / count));
    area.height = count * height + 2 * padding;
    area.x = overlay->bar.x + overlay->bar.width - padding - area.width;
    area.y = overlay->buttons[TW_DO_MORE].y - padding - area.height;
    overlay->menu = area;
    tw_paint_panel(painter, area);
    tw_rect line = {area.x + padding, area.y + padding, area.width - 2 * padding, height};
    for (int command = 0; command < TW_DO_COUNT; command++) {
        if (is_in_menu(overlay, command)) {
            paint_item(overlay, tw_overlay_commands[command].item, line);
            overlay->buttons[command] = line;
            line.y += height;
        }
    }
}

void tw_overlay_hint(tw_overlay *overlay, tw_vec2 middle, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(overlay->hint, sizeof overlay->hint, format, arguments);
    va_end(arguments);
    overlay->hint_at = middle;
}

/* For a game that hides the system's, and for a GIF, which would not show it. */
static void paint_arrow(const tw_overlay *overlay) {
    const tw_painter *painter = &overlay->painter;
    for (int layer = 0; layer < 2; layer++) {
        tw_vec2 tip = tw_vec2_add(overlay->pointer, tw_v2(0, (float)(layer - 1) * tw_px(painter, 3)));
        tip.x -= (float)(1 - layer) * 1.5f * painter->scale;
        float size = tw_px(painter, layer == 0 ? 21 : 15);
        tw_vec2 points[] = {tip, {tip.x + size * 0.7f, tip.y + size * 0.7f}, {tip.x, tip.y + size}};
        tw_draw_polygon(painter->gfx, points, 3, layer == 0 ? TW_BLACK : TW_WHITE);
    }
}

void tw_paint_pointer(tw_timeline *timeline) {
    const tw_overlay *overlay = &timeline->overlay;
    if (!overlay->shown) {
        return;
    }
    if (overlay->hint[0] != '\0') {
        tw_paint_label(&overlay->painter, overlay->hint_at, TW_INK, overlay->hint);
    }
    bool needs_arrow = timeline->app->cursor.shape == TW_CURSOR_HIDDEN || timeline->app->flags.gif != NULL;
    if (needs_arrow && (overlay->pointer.x != 0 || overlay->pointer.y != 0)) {
        paint_arrow(overlay);
    }
}
