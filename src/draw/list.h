/* The draw list: one frame, as 32-byte items in the order in which they cover each other. Items of one kind
 * that share a camera and a clip form a run. Any float in an item may be huge or not a number. */
#ifndef TW_DRAW_LIST_H
#define TW_DRAW_LIST_H

#include <tickwell/debug.h>
#include <tickwell/sprite.h>

#include "draw/gfx.h"

/* The list's own sheets. A plain rectangle is a sprite of the one white pixel. */
enum { TW_SHEET_WHITE = 1, TW_SHEET_FONT = 2, TW_SHEET_PIXELS = 3, TW_SHEET_TOOL = 4 };

/* A tile's flags, beside a sprite's. The first swaps the frame's x and y before it is scaled and flipped. The
 * second keeps its texels where they are in the world, though its edges still go to whole pixels. */
#define TW_QUEUED_TRANSPOSE 8U
#define TW_QUEUED_UNSNAPPED 16U

typedef struct tw_box_item {
    tw_vec2 middle;
    tw_vec2 half_size;
    float angle;
    tw_color color; /* Premultiplied; with no alpha, it adds. */
    float radius;   /* At most the smaller half size. */
    float rim;      /* How far in from the edge it is filled. */
} tw_box_item;

/* A polygon is cut into triangles round its middle, so that only the edge from `from` to `to`, which runs
 * clockwise, is an outer one and needs smoothing. */
typedef struct tw_wedge_item {
    tw_vec2 hub;
    tw_vec2 from;
    tw_vec2 to;
    tw_color color; /* Premultiplied. */
    uint32_t unused;
} tw_wedge_item;

/* From TW_ITEM_KINDS on, a kind is that of one of the list's modules. */
typedef enum tw_item_kind { TW_ITEM_SPRITE, TW_ITEM_BOX, TW_ITEM_WEDGE, TW_ITEM_KINDS } tw_item_kind;

typedef union tw_item {
    tw_queued_sprite sprite;
    tw_box_item box;
    tw_wedge_item wedge;
    size_t data_offset; /* A module's item: see draw/module_items.h. */
} tw_item;

_Static_assert(sizeof(tw_item) == 32 && sizeof(tw_queued_sprite) == 32, "the shaders read items as they are");

/* A point goes to `center + tw_turn(point - position, axis)`. Subtracting first keeps far worlds precise. */
typedef struct tw_transform {
    tw_vec2 position;
    tw_vec2 axis; /* Where a unit along x goes, so it holds both zoom and angle. */
    tw_vec2 center;
} tw_transform;

typedef struct tw_draw_run {
    int64_t depth; /* The pass, then the layer. */
    size_t first, count;
    tw_item_kind kind;
    tw_transform transform; /* From the world to the canvas. */
    tw_edges clip;          /* Inside what shows. */
    bool multiplies;
    uint32_t visit; /* Which of the frame's visits to a target it was drawn in, from 1. Zero is the canvas. */
    size_t shader;  /* Where the shader and its uniforms are in the list's data. Zero is none. */
} tw_draw_run;

typedef struct tw_used_sheet {
    uint32_t index;
    const tw_sheet_data *data;
} tw_used_sheet;

typedef struct tw_draw_module tw_draw_module;

enum { TW_MAX_MODULES = 8 };

typedef struct tw_joined_module {
    const tw_draw_module *module;
    void *state;
} tw_joined_module;

/* A module that keeps nothing still gets an address, which shows that it has been set up. */
static inline size_t tw_state_bytes(size_t state_size) {
    return state_size > 0 ? state_size : 1;
}

struct tw_draw_list {
    tw_vec2 canvas;
    tw_window_shape window;         /* What it was listed for. */
    tw_edges beyond, safely_beyond; /* As in a tw_fit. */
    tw_color background;
    bool pixel_perfect, widens;
    /* It goes over the frame just drawn, before that is presented. Its canvas is the window, and it has no
     * modules or targets. */
    bool is_overlay;
    bool failed; /* Memory ran short, so items are missing. */
    const tw_item *items;
    size_t item_count;
    const tw_draw_run *runs; /* Those on the canvas. */
    size_t run_count;
    const tw_draw_run *target_runs; /* The rest, with each visit's together. */
    size_t target_run_count;
    const tw_used_sheet *sheets; /* Each that an item names or that has just been loaded, once. */
    size_t sheet_count;
    uint8_t sheet_is_used[TW_MAX_SHEETS / 8 + 1]; /* The same, as a bit for each index. */
    tw_sheet_source source;

    /* A module may draw something new though the items and runs are the same. One that joins stays. */
    tw_joined_module modules[TW_MAX_MODULES];
    size_t module_count;
    const char *data;      /* What modules keep for the frame. */
    size_t shading_module; /* The one that the runs' shaders belong to. */
    size_t screen_shader;  /* Like a run's. */
};

static inline tw_fit tw_draw_list_fit(const tw_draw_list *list, tw_window_shape window) {
    return tw_fit_canvas((tw_canvas_rules){list->canvas, list->pixel_perfect, list->widens}, window);
}

bool tw_draw_list_uses(const tw_draw_list *list, uint32_t sheet);
/* Whether a renderer should keep its copy of a sheet: the list uses it, or it has not been evicted. */
bool tw_draw_list_keeps(const tw_draw_list *list, uint32_t sheet);
/* Whether a sheet is sampled with the linear filter. */
bool tw_draw_list_smooths(const tw_draw_list *list, const tw_sheet_data *sheet);

static inline int tw_wrap_frame(int32_t frame, int count) {
    if (frame >= 0 && frame < count) {
        return frame;
    }
    TW_ASSERT(count > 0, "a sheet has at least one frame");
    const int rest = frame % count;
    return rest < 0 ? rest + count : rest;
}

/* The scale with flips as signs. */
static inline tw_vec2 tw_signed_scale(tw_vec2 scale, unsigned flip) {
    return tw_v2(flip & TW_FLIP_X ? -scale.x : scale.x, flip & TW_FLIP_Y ? -scale.y : scale.y);
}

/* a * b / 255, to the nearest whole number. */
static inline uint32_t tw_byte_product(uint32_t a, uint32_t b) {
    return (a * b + 128) * 257 >> 16;
}

static inline tw_color tw_premultiply(tw_color color) {
    return TW_RGBA(tw_byte_product(color.r, color.a), tw_byte_product(color.g, color.a),
                   tw_byte_product(color.b, color.a), color.a);
}

#endif
