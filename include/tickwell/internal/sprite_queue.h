/* The body of tw_draw_sprite, so that it can be inlined. No part of the interface. */
#ifndef TICKWELL_INTERNAL_SPRITE_QUEUE_H
#define TICKWELL_INTERNAL_SPRITE_QUEUE_H

#include <tickwell/sprite.h>

TW_BEGIN_DECLS

#define TW_QUEUED_ADD 4U
#define TW_QUEUE_SHEETS 256U

/* The frame's wrap and the sine are left to the renderer, where a GPU does them for nothing. */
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

static inline void tw_sprite_queue_fill(tw_queued_sprite *queued, const tw_sprite_desc *sprite) {
    const float flash = sprite->flash;
    TW_EXPECT_MADE_BY(sprite, TW_SPRITE);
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
static inline void tw_draw_sprite(tw_gfx *gfx, const tw_sprite_desc *sprite) {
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
