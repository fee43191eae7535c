/* What drawing an interface's widgets shares. */
#ifndef TW_UI_PAINT_H
#define TW_UI_PAINT_H

#include "layout.h"

typedef struct tw_ui_painter {
    tw_gfx *gfx;
    tw_ui_tree tree;
    const tw_ui_node *focus; /* NULL if none shows. */
    tw_vec2 shift;           /* Of what is being dragged, which is drawn a second time. */
    bool is_ghost;
    tw_rect clip;

    /* Of the widget that is being drawn. */
    const tw_ui_node *node;
    tw_color ink;
    float opacity;
    bool is_lit; /* It is filled with the accent. */
} tw_ui_painter;

#define TW_UI_FILLED TW_AUTO

/* In paint_parts.c. All take areas as they were laid out. */
void tw_ui_clip(tw_ui_painter *painter, tw_rect clip);
void tw_ui_box(const tw_ui_painter *painter, tw_rect area, float outline, tw_color color);
/* The skin if it has a path, and otherwise a box. */
void tw_ui_surface(const tw_ui_painter *painter, tw_rect area, tw_skin skin, tw_color color, bool has_border);
/* One line, cut to fit, or moving along while its widget is in focus. Returns the width that it took. */
float tw_ui_write(tw_ui_painter *painter, tw_rect area, tw_place place, const char *phrase);
void tw_ui_picture_in(const tw_ui_painter *painter, tw_rect area, tw_color tint);
/* A text in a frame of its own, below `near` or else above it, and within `screen`. */
void tw_ui_bubble(tw_ui_painter *painter, tw_rect near, tw_rect screen, bool prefers_above,
                  const char *phrase, tw_color color);

/* In paint_widget.c and paint_field.c. */
void tw_ui_paint_widget(tw_ui_painter *painter);
void tw_ui_paint_field(tw_ui_painter *painter);

/* In paint.c: tw_draw_ui, for a caller that has more to add. False if it has no widgets. */
bool tw_ui_paint(tw_ui_painter *painter, tw_gfx *gfx, const tw_ui_workings *state,
                 const tw_theme_desc *theme);

static inline tw_rect tw_ui_inset(tw_rect area, float across, float down) {
    return (tw_rect){area.x + across, area.y + down, area.width - 2 * across, area.height - 2 * down};
}

#endif
