/* Sprites are frames of a sheet, which is a picture in assets/; asset.h says how it is cut into frames.
 *
 *     tw_sheet ship = tw_sheet_named(gfx, "ship.png");
 *     tw_draw_sprite(gfx, &(tw_sprite){.sheet = ship, .position = at, .angle = heading}); */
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

typedef struct tw_sprite {
    tw_sheet sheet;
    int frame;        /**< Wraps round, so a counter animates. */
    tw_vec2 position; /**< Where the origin goes. */
    tw_vec2 origin; /**< The point to place, turn, scale and flip about, in pixels from the frame's middle. */
    tw_vec2 scale;  /**< {0, 0} means {1, 1}. */
    float angle;
    tw_flip flip;
    tw_color tint; /**< Multiplies the pixels; zero is white. */
    float flash;   /**< From 0 to 1: how far the pixels are turned white. */
    tw_blend blend;
} tw_sprite;

/** Costs a few nanoseconds; a little more with an `origin`. */
static inline void tw_draw_sprite(tw_gfx *gfx, const tw_sprite *sprite);

/** Many sprites from arrays of `count` items. A NULL array leaves that field as it is in `sprite`. */
typedef struct tw_sprites {
    tw_sprite sprite;
    int count;
    const tw_vec2 *positions;
    const float *angles;
    const tw_vec2 *scales;
    const tw_color *tints;
    const int32_t *frames;
} tw_sprites;

void tw_draw_sprites(tw_gfx *gfx, const tw_sprites *sprites);

/* The rest is here only so that tw_draw_sprite can be inlined. It is no part of the interface. */

#define TW_QUEUED_ADD 4U
#define TW_QUEUE_SHEETS 256U

/* Defaults, the frame's wrap and the sine are left to the renderer, where a GPU does them for nothing. */
typedef struct tw_queued_sprite {
    tw_vec2 middle;
    tw_vec2 scale;
    float angle;
    tw_color tint;
    int32_t frame;
    uint16_t sheet;
    uint8_t flash;
    uint8_t flags; /* A tw_flip, and TW_QUEUED_ADD. */
} tw_queued_sprite;

/* A tw_gfx starts with one of these. */
typedef struct tw_sprite_queue {
    tw_queued_sprite *next, *end;
    uint32_t ready[TW_QUEUE_SHEETS]; /* Sheets known to be loaded for this frame, by their low bits. */
} tw_sprite_queue;

bool tw_sprite_queue_prepare(tw_gfx *gfx, tw_sheet sheet);
void tw_sprite_queue_multiply(tw_gfx *gfx, size_t last_items);
tw_vec2 tw_sprite_queue_offset(tw_vec2 origin, tw_vec2 scale, float angle, tw_flip flip);

static inline void tw_sprite_queue_fill(tw_queued_sprite *queued, const tw_sprite *sprite) {
    const float flash = sprite->flash;
    queued->middle = sprite->position;
    queued->scale = sprite->scale;
    queued->angle = sprite->angle;
    queued->tint = sprite->tint;
    queued->frame = sprite->frame;
    queued->sheet = (uint16_t)sprite->sheet.index;
    queued->flash = (uint8_t)(flash > 0 ? tw_min(flash, 1) * 255 + 0.5f : 0);
    queued->flags =
        (uint8_t)(((unsigned)sprite->flip & 3U) | (sprite->blend == TW_BLEND_ADD ? TW_QUEUED_ADD : 0));
}

/* No call here takes `sprite` itself, so the compiler need not build it in memory. */
static inline void tw_draw_sprite(tw_gfx *gfx, const tw_sprite *sprite) {
    tw_sprite_queue *queue = (tw_sprite_queue *)(void *)gfx;
    const tw_sheet sheet = sprite->sheet;
    if ((queue->next == queue->end || queue->ready[sheet.index % TW_QUEUE_SHEETS] != sheet.index) &&
        !tw_sprite_queue_prepare(gfx, sheet)) {
        return;
    }
    tw_queued_sprite *queued = queue->next++;
    tw_sprite_queue_fill(queued, sprite);
    if (sprite->origin.x != 0 || sprite->origin.y != 0) {
        queued->middle = tw_vec2_sub(sprite->position, tw_sprite_queue_offset(sprite->origin, sprite->scale,
                                                                              sprite->angle, sprite->flip));
    }
    if (sprite->blend == TW_BLEND_MULTIPLY) {
        tw_sprite_queue_multiply(gfx, 1);
    }
}

TW_END_DECLS

#endif
