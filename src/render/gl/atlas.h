/* The sheets in video memory. Small ones share a page, so that sprites from many of them make one draw call,
 * and a large one has a page to itself. A table, itself a texture, tells the vertex shader where each frame
 * is. */
#ifndef TW_RENDER_GL_ATLAS_H
#define TW_RENDER_GL_ATLAS_H

#include "base/array.h"
#include "draw/list.h"
#include "render/gl/api.h"

enum { TW_MAX_SHELVES = 128 };

typedef struct tw_gl_shelf {
    int top, height, filled;
} tw_gl_shelf;

/* Sheets stand side by side on shelves. The texture goes when the last of them does. */
typedef struct tw_gl_page {
    unsigned texture;
    int width, height;
    int sheet_count; /* Zero if the page is not in use. */
    int shelf_count;
    tw_gl_shelf shelves[TW_MAX_SHELVES];
} tw_gl_page;

typedef struct tw_gl_sheet {
    uint32_t revision; /* Zero if it is not held. */
    size_t page;
    tw_area place;
    tw_array frames; /* Of tw_area: their places on the page. */
    int frame_count;
    bool linear;
} tw_gl_sheet;

/* Zeroed, it is empty. */
typedef struct tw_gl_atlas {
    tw_array pages;  /* Of tw_gl_page. */
    tw_array sheets; /* Of tw_gl_sheet, by index. */
    tw_array table;
    unsigned table_texture;
    bool table_is_stale;
    tw_color staging[TW_MAX_BITMAP_SIDE];
} tw_gl_atlas;

/* Uploads what the list needs, drops what was evicted, and binds the table. */
bool tw_gl_atlas_update(tw_gl_atlas *atlas, const tw_gl *gl, const tw_draw_list *list, tw_error *error);
void tw_gl_atlas_free(tw_gl_atlas *atlas, const tw_gl *gl);

static inline unsigned tw_gl_atlas_texture(const tw_gl_atlas *atlas, uint32_t sheet) {
    return ((const tw_gl_page *)atlas->pages.items)[((const tw_gl_sheet *)atlas->sheets.items)[sheet].page]
        .texture;
}

/* Where a frame is in that texture, in texels. They are premultiplied, and the first row is the top one. */
static inline tw_area tw_gl_atlas_frame(const tw_gl_atlas *atlas, uint32_t sheet, int frame) {
    const tw_gl_sheet *held = (const tw_gl_sheet *)atlas->sheets.items + sheet;
    return ((const tw_area *)held->frames.items)[tw_wrap_frame(frame, held->frame_count)];
}

#endif
