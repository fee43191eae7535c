#include "render/soft/band.h"

#include <string.h>

#include <tickwell/debug.h>

#include "base/cpu.h"
#include "render/soft/soft_part.h"

/* A band's marks lie far apart, and in a large scene they are out of the cache by the time it is drawn. */
enum { MARKS_AHEAD = 12 };

static inline void prefetch_mark(const tw_mark *mark) {
    tw_prefetch(mark, 0);
    tw_prefetch(mark, sizeof *mark - 1);
}

static bool has_opaque_paint(const tw_mark *mark) {
    return mark->color >> 24 == 255 && !mark->multiplies;
}

static uint32_t hide_blit(const tw_band *band, const tw_mark *mark, uint32_t rows) {
    const tw_soft_frame *frame = mark->frame;
    const unsigned row = (unsigned)(frame->top + band->top - mark->blit.y + TW_BAND_ROWS);
    const ptrdiff_t word = (ptrdiff_t)(row / TW_BAND_ROWS) * frame->stride + (mark->left - mark->blit.x);
    const tw_stencil stencil = {frame->ink + word, has_opaque_paint(mark) ? frame->solid + word : NULL,
                                frame->stride, (int)(row % TW_BAND_ROWS)};
    return band->kernels->hide_stencil(band->hidden + mark->left, mark->right - mark->left, rows, &stencil);
}

static uint32_t rows_above(int row) {
    return (uint32_t)(((uint64_t)1 << row) - 1);
}

/* Whatever its angle, a frame is opaque in a disc round its middle. Boxes inside that stand in for it. */
static void hide_under_disc(const tw_band *band, const tw_mark *mark, uint32_t rows) {
    static const tw_vec2 corners[] = {{0.92f, 0.38f}, {0.70f, 0.70f}, {0.38f, 0.92f}};
    const tw_vec2 middle = tw_vec2_lerp(mark->quad.corners[0], mark->quad.corners[2], 0.5f);
    const float y = middle.y - (float)band->top;
    for (int i = 0; i < TW_COUNT(corners); i++) {
        const tw_vec2 half = tw_vec2_scale(corners[i], mark->quad.solid_radius);
        const int left = tw_pixel_after(middle.x - half.x, mark->left, mark->right);
        const int right = tw_pixel_after(middle.x + half.x, mark->left, mark->right);
        const uint32_t solid = rows & rows_above(tw_pixel_after(y + half.y, 0, TW_BAND_ROWS)) &
                               ~rows_above(tw_pixel_after(y - half.y, 0, TW_BAND_ROWS));
        if (solid != 0) {
            band->kernels->hide_box(band->hidden + left, right - left, 0, solid);
        }
    }
}

static uint32_t hide(const tw_band *band, const tw_mark *mark, uint32_t rows) {
    if (mark->kind == TW_MARK_BLIT) {
        return hide_blit(band, mark, rows);
    }
    const bool is_solid =
        (mark->kind == TW_MARK_FILL || mark->kind == TW_MARK_UPRIGHT || mark->kind == TW_MARK_RULED) &&
        mark->frame->opaque && has_opaque_paint(mark);
    rows = band->kernels->hide_box(band->hidden + mark->left, mark->right - mark->left, rows,
                                   is_solid ? rows : 0);
    if (rows != 0 && mark->kind == TW_MARK_TURNED && has_opaque_paint(mark) && mark->quad.solid_radius > 2) {
        hide_under_disc(band, mark, rows);
    }
    return rows;
}

static void draw_module_mark(const tw_band *band, const tw_mark *mark, uint32_t rows) {
    TW_ASSERT(rows != 0, "a mark with no rows is never listed");
    const int first = tw_lowest_bit(rows);
    int end = TW_BAND_ROWS;
    while ((rows >> (end - 1)) == 0) {
        end--;
    }
    const tw_area area = {mark->left, band->top + first, mark->right - mark->left, end - first};
    mark->module.module->draw(mark->module.state, mark->module.ticket, band, area);
}

static void draw_mark(const tw_band *band, const tw_mark *mark, uint32_t rows) {
    TW_ASSERT(0 <= mark->left && mark->left < mark->right && mark->right <= band->width,
              "the kernels do no clipping, so the plan must have");
    const tw_pixel_block block = {band->pixels + mark->left, band->stride, mark->right - mark->left, rows};
    const tw_soft_frame *frame = mark->frame;
    switch ((tw_mark_kind)mark->kind) {
    case TW_MARK_FILL:
        band->kernels->fill(&block, mark->color);
        break;
    case TW_MARK_BLIT:
        band->kernels->blit(&block, frame->texels,
                            (ptrdiff_t)(band->top - mark->blit.y) * frame->stride +
                                (mark->left - mark->blit.x),
                            frame->stride, tw_paint_of(mark));
        break;
    case TW_MARK_UPRIGHT:
    case TW_MARK_TURNED:
        tw_band_draw_quad(band, mark, rows);
        break;
    case TW_MARK_RULED:
        tw_band_draw_ruled(band, mark, rows);
        break;
    case TW_MARK_BOX:
    case TW_MARK_WEDGE:
        tw_band_draw_shape(band, mark, rows);
        break;
    case TW_MARK_MODULE:
        draw_module_mark(band, mark, rows);
        break;
    }
}

static inline uint32_t multiplied(uint32_t pixel, uint32_t by, uint32_t gap, int shift) {
    const uint32_t product = tw_byte_product(pixel >> shift & 255, (by >> shift & 255) + gap);
    return (product < 255 ? product : 255) << shift;
}

/* The mark is drawn by itself first. Light that was added to a target has more colour than alpha, and so
 * brightens, as it does in GL. */
static void multiply_mark(const tw_band *band, const tw_mark *mark, uint32_t rows) {
    tw_band alone = *band;
    alone.pixels = band->spare;
    const int width = mark->right - mark->left;
    for (uint32_t rest = rows; rest != 0; rest &= rest - 1) {
        memset(band->spare + tw_lowest_bit(rest) * band->stride + mark->left, 0,
               (size_t)width * sizeof *band->spare);
    }
    draw_mark(&alone, mark, rows);
    for (; rows != 0; rows &= rows - 1) {
        const ptrdiff_t start = tw_lowest_bit(rows) * band->stride + mark->left;
        uint32_t *restrict pixels = band->pixels + start;
        const uint32_t *restrict by = band->spare + start;
        for (int x = 0; x < width; x++) {
            const uint32_t gap = 255 - (by[x] >> 24);
            pixels[x] = (pixels[x] & 0xff000000) | multiplied(pixels[x], by[x], gap, 16) |
                        multiplied(pixels[x], by[x], gap, 8) | multiplied(pixels[x], by[x], gap, 0);
        }
    }
}

void tw_band_draw(const tw_band *band, const tw_plan *plan, uint32_t background) {
    const size_t *ends = plan->ends.items;
    const tw_mark *marks = plan->marks.items;
    const int index = band->top / TW_BAND_ROWS;
    TW_ASSERT(band->top % TW_BAND_ROWS == 0 && index < plan->band_count, "the plan has no such band");
    tw_band_entry *first = (tw_band_entry *)plan->entries.items + (index > 0 ? ends[index - 1] : 0);
    tw_band_entry *end = (tw_band_entry *)plan->entries.items + ends[index];
    tw_pixel_block whole = {band->pixels, band->stride, band->width, ~0U};
    if (band->kernels->hide_box != NULL) {
        /* From front to back, and what can be seen gathers at the end. */
        memset(band->hidden, 0, (size_t)band->width * sizeof *band->hidden);
        tw_band_entry *seen = end;
        for (const tw_band_entry *entry = end; entry > first;) {
            entry--;
            if (entry - first >= MARKS_AHEAD) {
                prefetch_mark(&marks[entry[-MARKS_AHEAD].mark]);
            }
            const uint32_t rows = hide(band, &marks[entry->mark], entry->rows);
            seen[-1] = (tw_band_entry){entry->mark, rows};
            seen -= rows != 0;
        }
        first = seen;
        whole.rows = band->kernels->hide_box(band->hidden, band->width, ~0U, 0);
    }
    band->kernels->fill(&whole, background);
    for (const tw_band_entry *entry = first; entry < end; entry++) {
        if (end - entry > MARKS_AHEAD) {
            prefetch_mark(&marks[entry[MARKS_AHEAD].mark]);
        }
        const tw_mark *mark = &marks[entry->mark];
        if (mark->multiplies) {
            multiply_mark(band, mark, entry->rows);
        } else {
            draw_mark(band, mark, entry->rows);
        }
    }
}
