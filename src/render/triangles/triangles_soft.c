/* Each row's span comes from whole numbers, so it is exact: a pixel is in if its middle is, or if that lies
 * on a left edge. Colours and texels are planes over the stage. */
#include <math.h>
#include <string.h>

#include "render/soft/soft_part.h"
#include "render/triangles/triangles.h"

enum { FIRST_TRIANGLES = 2048 };

typedef struct triangle {
    int top, bottom; /* Its rows, within the clip. */
    bool ends_run;
    tw_corner corners[3]; /* From top to bottom. */
    const tw_batch_vertex *vertices[3];
    const tw_triangle_batch *batch;
    const tw_soft_frame *frame;
} triangle;

typedef struct soft_triangles {
    tw_array triangles;
    size_t count;
} soft_triangles;

/* A value over the stage: at the middle of the first pixel, and its steps. */
typedef struct plane {
    double start, across, down;
} plane;

typedef struct shading {
    plane u, v;        /* In texels. */
    plane channels[4]; /* In the order of a pixel's bytes. Not set if it has one colour. */
    uint32_t color;
    bool has_one_color;
    bool suits_kernel; /* It has one colour, and stays inside its frame. */
} shading;

static int64_t ceiling_of(int64_t dividend, int64_t divisor) {
    return dividend / divisor + (dividend % divisor > 0);
}

static int within(int64_t value, int low, int high) {
    return value < low ? low : value > high ? high : (int)value;
}

/* The first pixel whose middle is at or past a place. */
static int pixel_from(int32_t subpixels, int low, int high) {
    return within(ceiling_of(subpixels - TW_SUBPIXELS / 2, TW_SUBPIXELS), low, high);
}

/* The same, for where an edge crosses a height. */
static int crossing(tw_corner upper, tw_corner lower, int32_t y, int low, int high) {
    const int64_t height = lower.y - upper.y;
    const int64_t x = (upper.x - TW_SUBPIXELS / 2) * height + (int64_t)(y - upper.y) * (lower.x - upper.x);
    return within(ceiling_of(x, height * TW_SUBPIXELS), low, high);
}

static int64_t twice_area(const tw_corner *c) {
    return (int64_t)(c[1].x - c[0].x) * (c[2].y - c[0].y) - (int64_t)(c[1].y - c[0].y) * (c[2].x - c[0].x);
}

static plane plane_of(const tw_corner *c, double per_area, double first, double second, double third) {
    const double across =
        ((second - first) * (c[2].y - c[0].y) - (third - first) * (c[1].y - c[0].y)) * per_area;
    const double down =
        ((third - first) * (c[1].x - c[0].x) - (second - first) * (c[2].x - c[0].x)) * per_area;
    const double half = TW_SUBPIXELS * 0.5;
    return (plane){first + (half - c[0].x) * across + (half - c[0].y) * down, across * TW_SUBPIXELS,
                   down * TW_SUBPIXELS};
}

static double value_at(const plane *value, int x, int y) {
    return value->start + x * value->across + y * value->down;
}

static bool is_in_frame(tw_vec2 uv) {
    return uv.x >= 0 && uv.x <= 1 && uv.y >= 0 && uv.y <= 1;
}

static void set_up_shading(shading *paint, const triangle *shape) {
    const tw_batch_vertex *a = shape->vertices[0];
    const tw_batch_vertex *b = shape->vertices[1];
    const tw_batch_vertex *c = shape->vertices[2];
    const double per_area = 1 / (double)twice_area(shape->corners);
    const double width = shape->frame->width;
    const double height = shape->frame->height;
    paint->u = plane_of(shape->corners, per_area, a->uv.x * width, b->uv.x * width, c->uv.x * width);
    paint->v = plane_of(shape->corners, per_area, a->uv.y * height, b->uv.y * height, c->uv.y * height);
    const uint32_t colors[3] = {tw_pixel_of(a->color), tw_pixel_of(b->color), tw_pixel_of(c->color)};
    paint->color = colors[0];
    paint->has_one_color = colors[0] == colors[1] && colors[0] == colors[2];
    for (int i = 0; i < 4 && !paint->has_one_color; i++) {
        paint->channels[i] = plane_of(shape->corners, per_area, colors[0] >> 8 * i & 255,
                                      colors[1] >> 8 * i & 255, colors[2] >> 8 * i & 255);
    }
    /* At its edge, the linear filter reaches texels that wrap. */
    const bool wraps = shape->batch->wrap == TW_WRAP_REPEAT && shape->batch->is_linear;
    paint->suits_kernel =
        paint->has_one_color && !wraps && is_in_frame(a->uv) && is_in_frame(b->uv) && is_in_frame(c->uv);
}

/* In 65,536ths. */
static int64_t to_fixed(double value) {
    const double limit = 0x1p31; /* Only a sliver's steps reach it, and its spans are one pixel long. */
    return (int64_t)((value < -limit  ? -limit
                      : value > limit ? limit
                                      : value) *
                         0x1p16 +
                     (value < 0 ? -0.5 : 0.5));
}

static int wrapped(int64_t texel, int size, tw_wrap_mode wrap) {
    if ((uint64_t)texel < (uint64_t)size || wrap == TW_WRAP_CLAMP) {
        return within(texel, 0, size - 1);
    }
    const int period = wrap == TW_WRAP_MIRROR ? 2 * size : size;
    const int rest = tw_wrap_frame((int32_t)texel, period);
    return rest < size ? rest : period - 1 - rest;
}

static uint32_t mixed(uint32_t from, uint32_t to, uint32_t weight) {
    const uint32_t even = (from & 0x00ff00ff) * (256 - weight) + (to & 0x00ff00ff) * weight + 0x00800080;
    const uint32_t odd =
        (from >> 8 & 0x00ff00ff) * (256 - weight) + (to >> 8 & 0x00ff00ff) * weight + 0x00800080;
    return (even >> 8 & 0x00ff00ff) | (odd & 0xff00ff00);
}

static uint32_t sample_at(const triangle *shape, int64_t u, int64_t v) {
    const tw_soft_frame *frame = shape->frame;
    const tw_wrap_mode wrap = shape->batch->wrap;
    const int left = wrapped(u >> 16, frame->width, wrap);
    const uint32_t *upper = frame->texels + (ptrdiff_t)wrapped(v >> 16, frame->height, wrap) * frame->stride;
    if (!shape->batch->is_linear) {
        return upper[left];
    }
    const int right = wrapped((u >> 16) + 1, frame->width, wrap);
    const uint32_t *lower =
        frame->texels + (ptrdiff_t)wrapped((v >> 16) + 1, frame->height, wrap) * frame->stride;
    const uint32_t weight = (uint32_t)u >> 8 & 255;
    return mixed(mixed(upper[left], upper[right], weight), mixed(lower[left], lower[right], weight),
                 (uint32_t)v >> 8 & 255);
}

static uint32_t tinted(uint32_t texel, uint32_t tint) {
    uint32_t result = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        result |= tw_byte_product(texel >> shift & 255, tint >> shift & 255) << shift;
    }
    return result;
}

static void find_colors(uint32_t *colors, const shading *paint, int x, int y, int width) {
    for (int i = 0; i < width; i++) {
        colors[i] = paint->has_one_color ? paint->color : 0;
    }
    for (int channel = 0; channel < 4 && !paint->has_one_color; channel++) {
        const float start = (float)value_at(&paint->channels[channel], x, y) + 0.5f;
        const float step = (float)paint->channels[channel].across;
        for (int i = 0; i < width; i++) {
            colors[i] |= (uint32_t)(int)tw_clamp(start + (float)i * step, 0, 255) << 8 * channel;
        }
    }
}

/* `width` is at most TW_LONGEST_SPAN. */
static void draw_span(const tw_band *band, const triangle *shape, const shading *paint, int x, int y,
                      int width) {
    uint32_t *pixels = band->pixels + (y - band->top) * band->stride + x;
    /* The linear filter counts from texels' middles, and rounds its weights to 256ths. */
    const double bias = shape->batch->is_linear ? 0.5 / 256 - 0.5 : TW_TEXEL_TIE;
    const int64_t u = to_fixed(value_at(&paint->u, x, y) + bias);
    const int64_t v = to_fixed(value_at(&paint->v, x, y) + bias);
    const int64_t u_step = to_fixed(paint->u.across);
    const int64_t v_step = to_fixed(paint->v.across);
    if (paint->suits_kernel) {
        const tw_sampler sampler = {.texels = shape->frame->texels,
                                    .stride = shape->frame->stride,
                                    .width = shape->frame->width,
                                    .height = shape->frame->height,
                                    .u_step = (uint32_t)u_step,
                                    .v_step = (uint32_t)v_step,
                                    .linear = shape->batch->is_linear};
        band->kernels->sample(&(tw_span){pixels, width, (uint32_t)u, (uint32_t)v}, 1, &sampler,
                              (tw_paint){paint->color});
        return;
    }
    uint32_t colors[TW_LONGEST_SPAN + TW_KERNEL_SLACK];
    find_colors(colors, paint, x, y, width);
    memset(colors + width, 0, TW_KERNEL_SLACK * sizeof *colors);
    for (int i = 0; i < width && shape->batch->sheet != TW_SHEET_WHITE; i++) {
        const uint32_t texel = sample_at(shape, u + i * u_step, v + i * v_step);
        colors[i] = colors[i] == TW_PLAIN_TINT ? texel : tinted(texel, colors[i]);
    }
    band->kernels->blit(&(tw_pixel_block){pixels, band->stride, width, 1}, colors, 0, 0,
                        (tw_paint){TW_PLAIN_TINT});
}

static void draw_triangle(const tw_band *band, const triangle *shape, tw_area area) {
    const tw_corner *c = shape->corners;
    const bool bulges_right = twice_area(c) > 0;
    shading paint;
    set_up_shading(&paint, shape);
    const int bottom = within(shape->bottom, area.y, area.y + area.height);
    for (int row = within(shape->top, area.y, bottom); row < bottom; row++) {
        const int32_t y = row * TW_SUBPIXELS + TW_SUBPIXELS / 2;
        const int half = y < c[1].y ? 0 : 1;
        const int straight = crossing(c[0], c[2], y, area.x, area.x + area.width);
        const int bent = crossing(c[half], c[half + 1], y, area.x, area.x + area.width);
        const int right = bulges_right ? bent : straight;
        for (int x = bulges_right ? straight : bent; x < right; x += TW_LONGEST_SPAN) {
            draw_span(band, shape, &paint, x, row, right - x < TW_LONGEST_SPAN ? right - x : TW_LONGEST_SPAN);
        }
    }
}

static void draw(void *state, size_t ticket, const tw_band *band, tw_area area) {
    const triangle *shape = (const triangle *)((const soft_triangles *)state)->triangles.items + ticket;
    do {
        if (shape->top < area.y + area.height && shape->bottom > area.y) {
            draw_triangle(band, shape, area);
        }
    } while (!shape++->ends_run);
}

static bool place_corners(triangle *shape, const tw_transform *transform, const uint32_t *indices) {
    for (int i = 0; i < 3; i++) {
        const tw_batch_vertex *vertex = &shape->batch->vertices[indices[i]];
        tw_corner corner;
        if (!tw_place_corner(transform, vertex->position, &corner)) {
            return false;
        }
        int at = i;
        for (; at > 0 && shape->corners[at - 1].y > corner.y; at--) {
            shape->corners[at] = shape->corners[at - 1];
            shape->vertices[at] = shape->vertices[at - 1];
        }
        shape->corners[at] = corner;
        shape->vertices[at] = vertex;
    }
    return twice_area(shape->corners) != 0;
}

/* Sets its rows, and widens `bounds` to hold it. False if none of it is inside the clip. */
static bool find_rows(triangle *shape, tw_area clip, tw_edges *bounds) {
    int left = clip.x + clip.width;
    int right = clip.x;
    for (int i = 0; i < 3; i++) {
        const int x = pixel_from(shape->corners[i].x, clip.x, clip.x + clip.width);
        left = x < left ? x : left;
        right = x > right ? x : right;
    }
    shape->top = pixel_from(shape->corners[0].y, clip.y, clip.y + clip.height);
    shape->bottom = pixel_from(shape->corners[2].y, clip.y, clip.y + clip.height);
    if (left >= right || shape->top >= shape->bottom) {
        return false;
    }
    *bounds = (tw_edges){tw_min(bounds->left, (float)left), tw_min(bounds->top, (float)shape->top),
                         tw_max(bounds->right, (float)right), tw_max(bounds->bottom, (float)shape->bottom)};
    return true;
}

static bool plan(void *state, const tw_soft_pass *pass, const tw_draw_run *run, tw_area *area,
                 size_t *ticket) {
    soft_triangles *self = state;
    const tw_transform transform = tw_stage_transform(&pass->stage, run);
    tw_edges bounds = {INFINITY, INFINITY, 0, 0};
    *ticket = self->count;
    for (size_t i = 0; i < run->count; i++) {
        const tw_triangle_batch *batch = tw_module_data(pass->list, run, i);
        if (!tw_array_reserve(&self->triangles, self->count + batch->index_count / 3 + FIRST_TRIANGLES,
                              sizeof(triangle))) {
            return false;
        }
        const tw_soft_sheet *sheet = &pass->sheets[batch->sheet];
        const tw_soft_frame *frame = &sheet->frames[tw_wrap_frame(batch->frame, sheet->frame_count)];
        for (size_t first = 0; first < batch->index_count; first += 3) {
            triangle *shape = (triangle *)self->triangles.items + self->count;
            *shape = (triangle){.batch = batch, .frame = frame};
            self->count += place_corners(shape, &transform, tw_batch_indices(batch) + first) &&
                           find_rows(shape, *area, &bounds);
        }
    }
    *area = (tw_area){0};
    if (self->count > *ticket) {
        ((triangle *)self->triangles.items)[self->count - 1].ends_run = true;
        *area = (tw_area){(int)bounds.left, (int)bounds.top, (int)(bounds.right - bounds.left),
                          (int)(bounds.bottom - bounds.top)};
    }
    return true;
}

static void begin_stage(void *state, const tw_soft_pass *pass) {
    (void)pass;
    ((soft_triangles *)state)->count = 0;
}

static void release(void *state) {
    tw_array_free(&((soft_triangles *)state)->triangles);
}

const tw_soft_module tw_triangles_soft = {.state_size = sizeof(soft_triangles),
                                          .release = release,
                                          .begin_stage = begin_stage,
                                          .plan = plan,
                                          .draw = draw};
