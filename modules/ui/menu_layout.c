#include "menu_parts.h"

static tw_menu_style_desc with_sizes(const tw_menu_style_desc *given, tw_vec2 canvas) {
    tw_menu_style_desc style = given != NULL ? *given : TW_MENU_STYLE();
    TW_EXPECT_MADE_BY(&style, TW_MENU_STYLE);
    const float usual_size = TW_FONT_SIZE * tw_max(tw_floor(canvas.y / 270), 1);
    style.text_size = tw_max(style.text_size != TW_AUTO ? style.text_size : usual_size, 0);
    style.width = tw_clamp(style.width != TW_AUTO ? style.width : 20 * style.text_size, 0, canvas.x);
    return style;
}

tw_menu_layout tw_menu_lay_out(const tw_sim *sim, const tw_menu *menu, const tw_menu_style_desc *style) {
    tw_vec2 canvas = tw_canvas_size(sim);
    tw_menu_layout layout = {with_sizes(style, canvas)};
    float size = layout.style.text_size;
    float pitch = tw_max(tw_round(size * 1.4f), 1);
    float title = !tw_kept_is_empty(menu->internal.title) ? tw_round(size * 1.8f) : 0;
    layout.margin = tw_round(size * 0.8f);

    int most = tw_clamp_int(layout.style.rows, 1, TW_COUNT(menu->internal.rows));
    layout.shown = tw_to_int(tw_clamp((canvas.y - title - 2 * layout.margin) / pitch, 1, (float)most));
    int rows = tw_min_int(menu->internal.count, layout.shown);
    rows = menu->internal.mode == TW_MENU_TYPING ? 1 + TW_OSK_ROWS : rows;

    tw_vec2 extent = {tw_round(layout.style.width), title + (float)rows * pitch + 2 * layout.margin};
    tw_vec2 corner = tw_vec2_add(layout.style.position, tw_vec2_scale(tw_vec2_sub(canvas, extent), 0.5f));
    layout.panel = (tw_rect){tw_round(corner.x), tw_round(corner.y), extent.x, extent.y};
    layout.first_row = (tw_rect){layout.panel.x + layout.margin, layout.panel.y + layout.margin + title,
                                 extent.x - 2 * layout.margin, pitch};
    return layout;
}

tw_rect tw_menu_row_area(const tw_menu_layout *layout, int place) {
    tw_rect area = layout->first_row;
    area.y += (float)place * area.height;
    return area;
}

tw_rect tw_menu_value_area(const tw_menu_layout *layout, int place) {
    tw_rect area = tw_menu_row_area(layout, place);
    float width = tw_round(area.width * 0.42f);
    return (tw_rect){area.x + area.width - width - tw_round(layout->margin / 2), area.y, width, area.height};
}

/* The row that is being typed in stands above the keys. */
tw_rect tw_menu_key_area(const tw_menu_layout *layout, int key) {
    tw_rect row = tw_menu_row_area(layout, 1 + key / TW_OSK_COLUMNS);
    float width = row.width / (key < TW_OSK_LETTERS ? TW_OSK_COLUMNS : TW_OSK_KEYS - TW_OSK_LETTERS);
    float column = (float)(key % TW_OSK_COLUMNS);
    float left = tw_round(column * width);
    return (tw_rect){row.x + left, row.y, tw_round((column + 1) * width) - left, row.height};
}

char tw_menu_key_letter(const tw_menu *menu, int key) {
    return (menu->internal.capitals ? "1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ-_!?"
                                    : "1234567890abcdefghijklmnopqrstuvwxyz.,'@")[key];
}
