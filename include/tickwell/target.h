/* A render target is a picture that the game draws with the usual calls, and then uses as a sheet: for a
 * light map, a minimap, a mirror, or the input of a shader.
 *
 *     tw_begin_target(gfx, &TW_TARGET(.width = 64, .height = 64, .background = TW_BLACK));
 *     tw_draw_circle(gfx, tw_v2(0, 0), 20, TW_GREEN);
 *     tw_sheet radar = tw_end_target(gfx);
 *     tw_draw_sprite(gfx, &TW_SPRITE(.sheet = radar, .position = corner));
 *
 * There is nothing to create, free or keep in state. Targets may be nested. A frame's targets are drawn in
 * the order in which they end, and all before the canvas. */
#ifndef TICKWELL_TARGET_H
#define TICKWELL_TARGET_H

#include <tickwell/asset.h>
#include <tickwell/sprite.h>

TW_BEGIN_DECLS

/** The most that one frame may use. */
#define TW_MAX_TARGETS 128

typedef struct tw_target_desc {
    TW_DESC_MARK;
    /** In units, which are a pixel each. Left out, it is the canvas's size, with as many pixels as the canvas
     * has. A target with no pixels holds nothing, and its sheet is none. */
    int width TW_DEFAULT(TW_AUTO), height TW_DEFAULT(TW_AUTO);
    tw_color background;            /**< What it is cleared to. */
    tw_filter filter;               /**< For when it is drawn. */
    float resolution TW_DEFAULT(1); /**< Multiplies its pixels, but not its units. */
    /** Without a name, each target is a new picture that lasts for the frame. With one, it is the same
     * picture each time, and lasts. */
    const char *name;
    bool keeps; /**< Draws over what it holds, and clears it only if it is blank. It needs a name. */
} tw_target_desc;

#define TW_TARGET(...) TW_VALUE(tw_target_desc, TW_TARGET_INIT(__VA_ARGS__))
#define TW_TARGET_INIT(...) TW_FIELDS((.width = TW_AUTO, .height = TW_AUTO, .resolution = 1), __VA_ARGS__)

/** Sends what follows to the target. The camera, layer, clip and shader start afresh, as for a canvas of the
 * target's size. */
void tw_begin_target(tw_gfx *gfx, const tw_target_desc *target);
/** Goes back to what was being drawn on, with its camera, layer, clip and shader. The sheet has one frame,
 * and is good until `draw` has finished the frame. */
tw_sheet tw_end_target(tw_gfx *gfx);

/** Whether the target now being drawn on started from its background. One that `keeps` does so the first
 * time, and again when its pixels are lost: after a change of size, a rewind or a lost graphics device. */
bool tw_target_is_blank(const tw_gfx *gfx);
/** What a named target holds, or none if it is blank. Drawn on that target itself, the sheet shows what the
 * target held when it began. */
tw_sheet tw_target_named(tw_gfx *gfx, const char *name);

/** Stretches a sprite over all that shows, or over the target being drawn on, whatever the camera. Its
 * position, origin, scale and angle are not used. */
void tw_cover_canvas(tw_gfx *gfx, const tw_sprite_desc *sprite);

TW_END_DECLS

#endif
