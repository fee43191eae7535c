#include <tickwell/animation.h>
#include <tickwell/internal/nine_parts.h>
#include <tickwell/nine_slice.h>

/* In pixels from the frame's corner, and within `limit`. */
static tw_area area_within(tw_rect rect, tw_vec2 frame_size, tw_area limit) {
    const int32_t x = tw_to_int(tw_round(rect.x + frame_size.x / 2));
    const int32_t y = tw_to_int(tw_round(rect.y + frame_size.y / 2));
    const int32_t left = tw_clamp_int(x, limit.x, limit.x + limit.width);
    const int32_t top = tw_clamp_int(y, limit.y, limit.y + limit.height);
    return (tw_area){left, top,
                     tw_clamp_int(tw_to_int((float)x + rect.width), left, limit.x + limit.width) - left,
                     tw_clamp_int(tw_to_int((float)y + rect.height), top, limit.y + limit.height) - top};
}

/* A pixel is left in the middle to stretch. */
static tw_area inside_border(tw_area bounds, int border) {
    const int across = border > 0 ? tw_min_int(border, (bounds.width - 1) / 2) : bounds.width / 3;
    const int down = border > 0 ? tw_min_int(border, (bounds.height - 1) / 2) : bounds.height / 3;
    return (tw_area){bounds.x + across, bounds.y + down, bounds.width - 2 * across, bounds.height - 2 * down};
}

void tw_draw_nine_slice(tw_gfx *gfx, const tw_nine_slice_desc *desc) {
    TW_EXPECT_MADE_BY(desc, TW_NINE_SLICE);
    const tw_skin *skin = &desc->skin;
    const tw_rect area = desc->area;
    const tw_sheet whole = skin->path != NULL ? tw_sheet_named(gfx, skin->path) : (tw_sheet){0};
    const int frames = tw_sheet_frames(gfx, whole);
    if (frames == 0 || !(area.width > 0 && area.height > 0 && desc->scale >= 0)) {
        return;
    }
    const int frame = (skin->frame % frames + frames) % frames;
    const tw_vec2 size = tw_frame_size(gfx, whole, frame);
    tw_area bounds = {0, 0, tw_to_int(size.x), tw_to_int(size.y)};
    tw_area center = bounds;
    tw_slice slice;
    if (skin->slice != NULL && tw_find_slice(tw_sim_of(gfx), skin->path, skin->slice, frame, &slice)) {
        bounds = area_within(slice.bounds, size, bounds);
        center = area_within(slice.center, size, bounds);
    }
    if (bounds.width == 0 || bounds.height == 0) {
        return;
    }
    if (skin->border > 0 || center.width * center.height == 0 ||
        (center.width == bounds.width && center.height == bounds.height)) {
        center = inside_border(bounds, skin->border);
    }
    const tw_sheet parts = tw_nine_parts(tw_sim_of(gfx), whole, frame, bounds, center);
    const float widths[] = {(float)(center.x - bounds.x), (float)center.width,
                            (float)(bounds.x + bounds.width - center.x - center.width)};
    const float heights[] = {(float)(center.y - bounds.y), (float)center.height,
                             (float)(bounds.y + bounds.height - center.y - center.height)};
    const float scale = tw_min(desc->scale, tw_min(area.width / tw_max(widths[0] + widths[2], 1),
                                                   area.height / tw_max(heights[0] + heights[2], 1)));
    const float xs[] = {area.x, area.x + widths[0] * scale, area.x + area.width - widths[2] * scale,
                        area.x + area.width};
    const float ys[] = {area.y, area.y + heights[0] * scale, area.y + area.height - heights[2] * scale,
                        area.y + area.height};
    for (int i = 0; i < 9; i++) {
        const int column = i % 3;
        const int row = i / 3;
        const tw_rect piece = {xs[column], ys[row], xs[column + 1] - xs[column], ys[row + 1] - ys[row]};
        if (widths[column] > 0 && heights[row] > 0 && piece.width > 0 && piece.height > 0) {
            tw_draw_sprite(gfx,
                           &TW_SPRITE(parts, i, tw_rect_center(piece), .tint = desc->tint,
                                      .scale = {piece.width / widths[column], piece.height / heights[row]}));
        }
    }
}
