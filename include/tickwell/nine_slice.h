/* A nine-slice frame is a picture that stretches to any size and keeps its corners:
 *
 *     tw_draw_nine_slice(gfx, &TW_NINE_SLICE(.skin = {"frame.png", .border = 6}, .area = box));
 *     tw_draw_nine_slice(gfx, &TW_NINE_SLICE(.skin = {"ui.aseprite", "panel"}, .area = box)); */
#ifndef TICKWELL_NINE_SLICE_H
#define TICKWELL_NINE_SLICE_H

#include <tickwell/draw.h>

TW_BEGIN_DECLS

/** Where such a picture is. With no `path` there is none. */
typedef struct tw_skin {
    const char *path;
    const char *slice; /**< Of an Aseprite file; NULL is the whole frame. */
    int frame;
    /** The pixels at each edge that don't stretch. Zero is as the slice has them, or else a third. */
    int border;
} tw_skin;

typedef struct tw_nine_slice_desc {
    TW_DESC_MARK;
    tw_skin skin;
    tw_rect area;
    float
        scale TW_DEFAULT(1); /**< Of the corners and the edges' thickness. They shrink to fit a small area. */
    tw_color tint TW_DEFAULT(TW_WHITE);
} tw_nine_slice_desc;

#define TW_NINE_SLICE(...) TW_VALUE(tw_nine_slice_desc, TW_NINE_SLICE_INIT(__VA_ARGS__))
#define TW_NINE_SLICE_INIT(...) TW_FIELDS((.scale = 1, .tint = TW_WHITE_INIT), __VA_ARGS__)

void tw_draw_nine_slice(tw_gfx *gfx, const tw_nine_slice_desc *desc);

TW_END_DECLS

#endif
