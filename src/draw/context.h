/* What a tw_gfx holds, for the files that fill the draw list. */
#ifndef TW_DRAW_CONTEXT_H
#define TW_DRAW_CONTEXT_H

#include "base/array.h"
#include "data/text_slot.h"
#include "draw/font.h"
#include "draw/list.h"

struct tw_gfx {
    /* `next` is the end of the items, of whatever kind. Unless a run of sprites is open `end` equals it,
     * which sends tw_draw_sprite down its slow path. */
    tw_sprite_queue queue;
    tw_draw_list list;
    tw_array items, sorted_items, runs, sheets;
    tw_array data;
    size_t data_size;
    tw_array declared; /* The sheets in the game's and its scenes' tables. */
    size_t declared_count;
    bool has_finished_a_frame;
    bool run_is_open; /* The last run has the present camera, layer and clip. */

    const tw_sim *sim;
    uint32_t tick;
    float blend;
    float density;      /* Pixels drawn for each unit of the canvas. */
    tw_vec2 stage_size; /* The canvas's pixels; zero until they are known. */

    int32_t pass, layer;
    tw_transform transform;
    tw_edges viewport, clip;
    uint32_t visit; /* These two go into each run. */
    size_t shader;
    void (*renew_shader)(tw_gfx *gfx); /* Takes up the uniforms that were set while it was put aside. */

    const tw_sheet_data *target_sheets; /* From TW_FIRST_TARGET_SHEET on. */
    uint32_t target_count;
    uint32_t target_losses; /* Counts the calls of tw_gfx_blank_targets. */

    tw_color white_pixel;
    tw_area white_frame;
    tw_sheet_data white;
    tw_font_sheet font;
    tw_text_slot text; /* For drawing with no simulation. */
    tw_area pixels_frame;
    tw_sheet_data pixels;            /* Zeroed until tw_draw_pixels is first called. */
    const tw_sheet_data *tool_sheet; /* The timeline's lettering, or NULL. */
    struct tw_input_wishes *wishes;  /* May be NULL. */
};

bool tw_draw_list_create(tw_gfx *gfx);
void tw_draw_list_destroy(tw_gfx *gfx);
/* Has the renderer prepare each of these pictures once it is in memory, and not in mid-play when first drawn.
 */
bool tw_draw_list_declare(tw_gfx *gfx, tw_asset_table assets);
void tw_draw_list_clear(tw_gfx *gfx);
/* Ends the run, because the camera, layer or clip has changed. */
void tw_draw_list_break(tw_gfx *gfx);
/* Adds `count` items for the caller to fill. NULL if memory is short. */
tw_item *tw_draw_list_append(tw_gfx *gfx, tw_item_kind kind, size_t count);
/* NULL for none, and for an index that names no sheet. */
const tw_sheet_data *tw_draw_list_find_sheet(tw_gfx *gfx, tw_sheet sheet);
/* Has the renderer hold the sheet for this frame. False if there is no such sheet. */
bool tw_draw_list_use_sheet(tw_gfx *gfx, tw_sheet sheet);
/* Puts the items in the order of their layers. */
void tw_draw_list_finish(tw_gfx *gfx);

#endif
