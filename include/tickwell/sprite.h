/* Sprites are frames of a sheet, which is a picture in assets/; asset.h says how it is cut into frames.
 *
 *     tw_sheet ship = tw_sheet_named(gfx, "ship.png");
 *     tw_draw_sprite(gfx, &TW_SPRITE(.sheet = ship, .position = at, .angle = heading)); */
#ifndef TICKWELL_SPRITE_H
#define TICKWELL_SPRITE_H

#include <tickwell/draw.h>

TW_BEGIN_DECLS

/** Valid as long as the game runs, but not for state. Zero is none, and draws nothing. */
typedef struct tw_sheet {
    uint32_t index;
} tw_sheet;

/** Looks the path up, so call it outside a loop over many sprites. */
tw_sheet tw_sheet_named(tw_gfx *gfx, const char *path);
int tw_sheet_frames(tw_gfx *gfx, tw_sheet sheet);
/** In pixels. */
tw_vec2 tw_frame_size(tw_gfx *gfx, tw_sheet sheet, int frame);

typedef enum tw_flip { TW_FLIP_NONE = 0, TW_FLIP_X = 1, TW_FLIP_Y = 2, TW_FLIP_BOTH = 3 } tw_flip;

typedef struct tw_sprite_desc {
    TW_DESC_MARK;
    tw_sheet sheet;
    int frame;        /**< Wraps round, so a counter animates. */
    tw_vec2 position; /**< Where the origin goes. */
    tw_vec2 origin; /**< The point to place, turn, scale and flip about, in pixels from the frame's middle. */
    tw_vec2 scale TW_DEFAULT({1, 1});
    float angle;
    tw_flip flip;
    tw_color tint TW_DEFAULT(TW_WHITE); /**< Multiplies the pixels. */
    float flash;                        /**< From 0 to 1: how far the pixels are turned white. */
    tw_blend blend;
} tw_sprite_desc;

#define TW_SPRITE(...) TW_VALUE(tw_sprite_desc, TW_SPRITE_INIT(__VA_ARGS__))
#define TW_SPRITE_INIT(...) TW_FIELDS((.scale = {1, 1}, .tint = TW_WHITE_INIT), __VA_ARGS__)

/** Costs a few nanoseconds; a little more with an `origin`. */
static inline void tw_draw_sprite(tw_gfx *gfx, const tw_sprite_desc *sprite);

/** Many sprites from arrays of `count` items. A NULL array leaves that field as it is in `sprite`:
 * `&TW_SPRITES(.sprite.sheet = stars, .count = 500, .positions = places)`. */
typedef struct tw_sprites_desc {
    TW_DESC_MARK;
    tw_sprite_desc sprite;
    int count;
    const tw_vec2 *positions;
    const float *angles;
    const tw_vec2 *scales;
    const tw_color *tints;
    const int32_t *frames;
} tw_sprites_desc;

#define TW_SPRITES(...) TW_VALUE(tw_sprites_desc, TW_SPRITES_INIT(__VA_ARGS__))
#define TW_SPRITES_INIT(...) TW_FIELDS((.sprite = TW_SPRITE_INIT()), __VA_ARGS__)

void tw_draw_sprites(tw_gfx *gfx, const tw_sprites_desc *sprites);

TW_END_DECLS

#include <tickwell/internal/sprite_queue.h>

#endif
