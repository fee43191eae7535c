#include <tickwell/debug.h>

#include "draw/context.h"
#include "draw/turn.h"

tw_sheet tw_sheet_named(tw_gfx *gfx, const char *path) {
    const tw_sheet_source *source = &gfx->list.source;
    TW_ASSERT(path != NULL, "the path is NULL");
    return (tw_sheet){path != NULL && source->find != NULL ? source->find(source->user, path) : 0};
}

int tw_sheet_frames(tw_gfx *gfx, tw_sheet sheet) {
    const tw_sheet_data *data = tw_draw_list_find_sheet(gfx, sheet);
    return data != NULL ? data->frame_count : 0;
}

tw_vec2 tw_frame_size(tw_gfx *gfx, tw_sheet sheet, int frame) {
    const tw_sheet_data *data = tw_draw_list_find_sheet(gfx, sheet);
    if (data == NULL) {
        return tw_v2(0, 0);
    }
    const tw_area area = data->frames[tw_wrap_frame(frame, data->frame_count)];
    return tw_v2((float)area.width, (float)area.height);
}

tw_vec2 tw_sprite_queue_offset(tw_vec2 origin, tw_vec2 scale, float angle, tw_flip flip) {
    scale = tw_signed_scale(scale, (unsigned)flip);
    return tw_turn(tw_v2(origin.x * scale.x, origin.y * scale.y), tw_axis_at(angle));
}

static void copy_arrays(tw_item *items, const tw_sprites_desc *sprites) {
    /* Copies, which the compiler can keep in registers while it writes the items. */
    const tw_sprites_desc from = *sprites;
    tw_queued_sprite shared;
    tw_sprite_queue_fill(&shared, &from.sprite);
    for (int i = 0; i < from.count; i++) {
        tw_queued_sprite *queued = &items[i].sprite;
        queued->middle = from.positions != NULL ? from.positions[i] : shared.middle;
        queued->scale = from.scales != NULL ? from.scales[i] : shared.scale;
        queued->angle = from.angles != NULL ? from.angles[i] : shared.angle;
        queued->tint = from.tints != NULL ? from.tints[i] : shared.tint;
        queued->frame = from.frames != NULL ? from.frames[i] : shared.frame;
        queued->sheet = shared.sheet;
        queued->flash = shared.flash;
        queued->flags = shared.flags;
    }
}

void tw_draw_sprites(tw_gfx *gfx, const tw_sprites_desc *sprites) {
    const tw_sprite_desc *sprite = &sprites->sprite;
    TW_EXPECT_MADE_BY(sprites, TW_SPRITES);
    TW_ASSERT(sprites->count >= 0, "the count is %d", sprites->count);
    if (sprites->count <= 0 || !tw_sprite_queue_prepare(gfx, sprite->sheet)) {
        return;
    }
    tw_item *items = tw_draw_list_append(gfx, TW_ITEM_SPRITE, (size_t)sprites->count);
    if (items == NULL) {
        return;
    }
    copy_arrays(items, sprites);
    if (sprite->origin.x != 0 || sprite->origin.y != 0) {
        for (int i = 0; i < sprites->count; i++) {
            tw_queued_sprite *queued = &items[i].sprite;
            queued->middle = tw_vec2_sub(queued->middle, tw_sprite_queue_offset(sprite->origin, queued->scale,
                                                                                queued->angle, sprite->flip));
        }
    }
    if (sprite->blend == TW_BLEND_MULTIPLY) {
        tw_sprite_queue_multiply(gfx, (size_t)sprites->count);
    }
}
