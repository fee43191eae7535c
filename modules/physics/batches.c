#include <string.h>

#include <tickwell/internal/integers.h>

#include "physics/solver.h"

static int32_t batches_of(const tw_coloring *coloring, int color) {
    return color < TW_COLORS ? (coloring->sizes[color] + TW_BATCH - 1) / TW_BATCH : coloring->sizes[color];
}

int32_t tw_color_constraints(const tw_solver *solver, tw_constraint *constraints, tw_coloring *coloring,
                             uint32_t *used) {
    if (coloring->count == 0) {
        return 0;
    }
    memset(used, 0, (size_t)solver->body_count * sizeof *used);
    const tw_quad *masses = solver->masses;
    for (tw_constraint *next = constraints, *end = next + coloring->count; next < end; next++) {
        const int32_t a = next->a, b = next->b;
        const uint32_t by_a = used[a], by_b = used[b], taken = by_a | by_b;
        const uint32_t bit = ~taken & (taken + 1);
        const bool a_moves = masses[a].z > 0, b_moves = masses[b].z > 0;
        const uint32_t color = bit != 0 ? (uint32_t)tw_lowest_bit(bit) : TW_COLORS;
        used[a] = a_moves ? by_a | bit : 0;
        used[b] = b_moves ? by_b | bit : 0;
        next->a_moves = a_moves;
        next->b_moves = b_moves;
        next->color = (uint16_t)color;
        coloring->sizes[color]++;
    }
    int32_t batches = 0;
    for (int color = 0; color <= TW_COLORS; color++) {
        batches += batches_of(coloring, color);
    }
    return batches;
}

void tw_fill_batches(const tw_constraint *constraints, const tw_coloring *coloring, void *batches,
                     size_t stride) {
    uint32_t places[TW_COLORS + 1];
    uint32_t count = 0;
    for (int color = 0; color <= TW_COLORS; color++) {
        const uint32_t first = count;
        places[color] = first * TW_BATCH;
        count += (uint32_t)batches_of(coloring, color);
        for (uint32_t partial = color < TW_COLORS && count > first ? count - 1 : first; partial < count;
             partial++) {
            memset((char *)batches + partial * stride, 0, offsetof(tw_batch, a_give));
        }
    }
    for (const tw_constraint *next = constraints, *end = next + coloring->count; next < end; next++) {
        const tw_constraint one = *next;
        const uint32_t place = places[one.color], lane = place % TW_BATCH;
        const uint32_t a = (uint32_t)one.a * sizeof(tw_quad), b = (uint32_t)one.b * sizeof(tw_quad);
        places[one.color] += one.color < TW_COLORS ? 1 : TW_BATCH;
        tw_batch *batch = (void *)((char *)batches + place / TW_BATCH * stride);
        batch->a[lane] = a;
        batch->b[lane] = b;
        batch->a_out[lane] = one.a_moves ? a + (uint32_t)sizeof(tw_quad) : 0;
        batch->b_out[lane] = one.b_moves ? b + (uint32_t)sizeof(tw_quad) : 0;
        batch->source[lane] = one.source;
    }
}
