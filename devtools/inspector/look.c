#include "inspector/look.h"

#include "base/text.h"

int tw_count_letters(const char *text) {
    int count = 0;
    while (tw_utf8_next(&text) != 0) {
        count++;
    }
    return count;
}

static const char *skip_letters(const char *text, int count) {
    for (int i = 0; i < count; i++) {
        tw_utf8_next(&text);
    }
    return text;
}

int tw_columns_in(const tw_painter *painter, float width) {
    return (int)tw_max(width / painter->letter, 0);
}

tw_rect tw_take_top(tw_rect *area, float height) {
    height = tw_clamp(height, 0, tw_max(area->height, 0));
    area->y += height;
    area->height -= height;
    return (tw_rect){area->x, area->y - height, area->width, height};
}

tw_rect tw_take_bottom(tw_rect *area, float height) {
    height = tw_clamp(height, 0, tw_max(area->height, 0));
    area->height -= height;
    return (tw_rect){area->x, area->y + area->height, area->width, height};
}

static float paint_letters(const tw_painter *painter, tw_vec2 at, tw_color color, const char *text,
                           int count) {
    return tw_paint_text(painter, at, TW_ALIGN_LEFT, color, "%.*s", (int)(skip_letters(text, count) - text),
                         text);
}

/* In the room of one letter. */
static void paint_ellipsis(const tw_painter *painter, tw_vec2 at, tw_color color) {
    float dot = tw_px(painter, 1.4f);
    for (int i = 0; i < 3; i++) {
        tw_draw_rect(painter->gfx,
                     (tw_rect){at.x + (float)i * tw_px(painter, 3), tw_round(at.y) + tw_px(painter, 5) - dot,
                               dot, dot},
                     color);
    }
}

float tw_paint_fitted(const tw_painter *painter, tw_rect area, tw_elision elision, tw_color color,
                      const char *text) {
    int columns = tw_columns_in(painter, area.width);
    int count = tw_count_letters(text);
    tw_vec2 at = {area.x, tw_rect_center(area).y};
    if (count <= columns || columns == 0) {
        return paint_letters(painter, at, color, text, columns);
    }
    if (elision == TW_ELIDE_START) {
        paint_ellipsis(painter, at, color);
        at.x += painter->letter;
        paint_letters(painter, at, color, skip_letters(text, count - columns + 1), columns - 1);
    } else {
        at.x += paint_letters(painter, at, color, text, columns - 1);
        paint_ellipsis(painter, at, color);
    }
    return (float)columns * painter->letter;
}

int tw_wrap_line(const char **text, int columns) {
    const char *start = *text;
    const char *end = skip_letters(start, tw_max_int(columns, 1));
    const char *space = end;
    while (space > start && *space != ' ') {
        space--;
    }
    /* Not in the line's own indent. */
    end = *end != '\0' && space > start + strspn(start, " ") ? space : end;
    *text = end + strspn(end, " ");
    return (int)(end - start);
}

float tw_wrapped_height(const tw_painter *painter, float width, const char *text) {
    int lines = 0;
    for (; *text != '\0'; lines++) {
        tw_wrap_line(&text, tw_columns_in(painter, width));
    }
    return (float)lines * painter->line;
}

void tw_paint_wrapped(const tw_painter *painter, tw_rect area, tw_color color, const char *text) {
    while (*text != '\0' && area.height >= painter->line) {
        const char *line = text;
        int length = tw_wrap_line(&text, tw_columns_in(painter, area.width));
        float y = tw_rect_center(tw_take_top(&area, painter->line)).y;
        tw_paint_text(painter, tw_v2(area.x, y), TW_ALIGN_LEFT, color, "%.*s", length, line);
    }
}

float tw_paint_text_box(const tw_painter *painter, tw_rect area, float indent, const tw_text_box *box,
                        tw_color rim) {
    bool is_active = rim.a != 0;
    tw_paint_box(painter, area, 5, is_active ? rim : TW_RULE);
    tw_paint_box(painter, tw_rect_grow(area, -tw_px(painter, 1)), 4, TW_HOLLOW);
    tw_rect inner = {area.x + indent,
                     tw_round(tw_rect_center(area).y - painter->line / 2) + tw_px(painter, 1),
                     area.width - indent - tw_px(painter, 4), painter->line - 2 * tw_px(painter, 1)};
    if (!is_active) {
        tw_paint_fitted(painter, inner, TW_ELIDE_END, TW_INK, box->text);
        return inner.x;
    }
    int columns = tw_columns_in(painter, inner.width);
    int caret = tw_count_letters(box->text) - tw_count_letters(box->text + box->caret);
    int first = tw_max_int(caret - columns, 0);
    if (box->is_selected) {
        inner.width = (float)tw_min_int(tw_count_letters(box->text), columns) * painter->letter;
        tw_draw_rect(painter->gfx, inner, TW_RGB(0x2b5490));
    }
    paint_letters(painter, tw_v2(inner.x, tw_rect_center(inner).y), TW_INK, skip_letters(box->text, first),
                  columns);
    tw_draw_rect(painter->gfx,
                 (tw_rect){inner.x + (float)(caret - first) * painter->letter, inner.y, tw_px(painter, 1),
                           inner.height},
                 TW_INK);
    return inner.x - (float)first * painter->letter;
}

void tw_paint_cross(const tw_painter *painter, tw_vec2 middle, tw_color color) {
    float arm = 3.5f * painter->scale;
    for (int side = -1; side <= 1; side += 2) {
        tw_vec2 end = {arm, (float)side * arm};
        tw_draw_line(painter->gfx, tw_vec2_sub(middle, end), tw_vec2_add(middle, end), 1.4f * painter->scale,
                     color);
    }
}

void tw_paint_change_mark(const tw_painter *painter, float x, tw_rect line, float glow) {
    if (glow > 0) {
        float inset = tw_px(painter, 4);
        tw_draw_rect(painter->gfx, (tw_rect){x, line.y + inset, tw_px(painter, 3), line.height - 2 * inset},
                     tw_color_fade(TW_AMBER, glow));
    }
}

void tw_paint_scroll_bar(const tw_painter *painter, tw_rect area, int first, int shown, int count) {
    if (shown < count) {
        float width = tw_px(painter, 4);
        float height =
            tw_min(tw_max(area.height * (float)shown / (float)count, tw_px(painter, 16)), area.height);
        float y = area.y + tw_round((area.height - height) * (float)first / (float)(count - shown));
        tw_paint_box(painter, (tw_rect){area.x + area.width - width, y, width, tw_round(height)}, 2,
                     TW_RGB(0x4a5470));
    }
}

const tw_type *tw_enum_of_node(const tw_node *node) {
    return node->type != NULL && tw_type_is_whole(node->type) ? tw_type_enum(node->type) : NULL;
}

tw_color tw_color_of_node(const tw_node *node) {
    const tw_type *type = node->type;
    if (type == NULL) {
        return TW_DIM_INK;
    }
    if (tw_enum_of_node(node) != NULL) {
        return TW_ENUM_INK;
    }
    if (type->form == TW_FORM_STRING ||
        (type->kind == TW_TYPE_ARRAY && type->item != NULL && type->item->kind == TW_TYPE_CHAR)) {
        return TW_RGB(0xffa98c);
    }
    if (type->kind == TW_TYPE_BOOL) {
        return node->bytes[0] != 0 ? TW_GOOD : TW_RGB(0xd98a9c);
    }
    return type->kind == TW_TYPE_FLOAT ? TW_RGB(0x6fe0d6)
           : tw_type_is_whole(type)    ? TW_RGB(0x8cc4ff)
                                       : TW_DIM_INK;
}
