/* Each face has a library of its own, so that it belongs to no thread. */
#include "formats/fonts/outlines.h"

#include <string.h>

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_MODULE_H
#include FT_MULTIPLE_MASTERS_H
#include FT_OUTLINE_H

#include <tickwell/memory.h>

#include "formats/fonts/pixel_grid.h"

#define MAX_AXES 16
/* Hints make small text sharper. In large text they would only show as jumps while it zooms. */
#define LARGEST_HINTED 48
/* FreeType takes and frees blocks for each glyph that it draws. They come in doubling sizes and are kept for
 * the next, so that a score which shows a new digit does not allocate. */
#define SMALLEST_SPARE 256
#define SPARE_SIZES 8

/* FreeType does not say how large a block is when it frees it. */
typedef union block_head {
    size_t size;
    union block_head *next; /* While it is spare. */
    long double alignment;
} block_head;

struct tw_outlines {
    struct FT_MemoryRec_ memory;
    block_head *spares[SPARE_SIZES];
    FT_Library library;
    FT_Face face;
    bool starved; /* FreeType may then blame the font, or go on without a part of itself. */
    FT_F26Dot6 size;
    FT_Fixed axes[MAX_AXES];
    FT_UInt axis_count;
    FT_Fixed *weight; /* Among the axes, or NULL. */
};

/* SPARE_SIZES for a block too large to keep. */
static int size_class(size_t size) {
    int index = 0;
    while (index < SPARE_SIZES && (size_t)SMALLEST_SPARE << index < size) {
        index++;
    }
    return index;
}

static void *allocate_block(FT_Memory memory, long size) {
    tw_outlines *face = memory->user;
    size_t needed = sizeof(block_head) + (size_t)size;
    int index = size_class(needed);
    block_head *head = index < SPARE_SIZES ? face->spares[index] : NULL;
    if (head != NULL) {
        face->spares[index] = head->next;
    }
    needed = index < SPARE_SIZES ? (size_t)SMALLEST_SPARE << index : needed;
    head = head != NULL ? head : tw_alloc(needed);
    if (head == NULL) {
        face->starved = true;
        return NULL;
    }
    head->size = needed;
    return head + 1;
}

static void free_block(FT_Memory memory, void *block) {
    if (block == NULL) {
        return;
    }
    tw_outlines *face = memory->user;
    block_head *head = (block_head *)block - 1;
    int index = size_class(head->size);
    if (index < SPARE_SIZES) {
        head->next = face->spares[index];
        face->spares[index] = head;
    } else {
        tw_free(head, head->size);
    }
}

static void *resize_block(FT_Memory memory, long old_size, long size, void *block) {
    void *resized = allocate_block(memory, size);
    if (resized != NULL && block != NULL) {
        memcpy(resized, block, (size_t)(old_size < size ? old_size : size));
        free_block(memory, block);
    }
    return resized;
}

static void free_spares(tw_outlines *face) {
    for (int index = 0; index < SPARE_SIZES; index++) {
        while (face->spares[index] != NULL) {
            block_head *head = face->spares[index];
            face->spares[index] = head->next;
            tw_free(head, (size_t)SMALLEST_SPARE << index);
        }
    }
}

void tw_outlines_close(tw_outlines *face) {
    if (face != NULL) {
        FT_Done_Library(face->library);
        free_spares(face);
        tw_free(face, sizeof *face);
    }
}

static void find_axes(tw_outlines *face) {
    FT_MM_Var *axes = NULL;
    if (!FT_HAS_MULTIPLE_MASTERS(face->face) || FT_Get_MM_Var(face->face, &axes) != 0) {
        return;
    }
    for (; face->axis_count < axes->num_axis && face->axis_count < MAX_AXES; face->axis_count++) {
        const FT_Var_Axis *axis = &axes->axis[face->axis_count];
        face->axes[face->axis_count] = axis->def;
        face->weight =
            axis->tag == FT_MAKE_TAG('w', 'g', 'h', 't') ? &face->axes[face->axis_count] : face->weight;
    }
    FT_Done_MM_Var(face->library, axes);
}

tw_outlines *tw_outlines_open(tw_font_face source, tw_error *error) {
    tw_outlines *face = tw_alloc(sizeof *face);
    FT_Error failure = FT_Err_Out_Of_Memory;
    if (face != NULL) {
        face->memory = (struct FT_MemoryRec_){face, allocate_block, free_block, resize_block};
        failure = FT_New_Library(&face->memory, &face->library);
    }
    if (failure == 0) {
        FT_Add_Default_Modules(face->library);
        failure = FT_New_Memory_Face(face->library, source.file.bytes, (FT_Long)source.file.size,
                                     source.index, &face->face);
    }
    if (failure == 0) {
        find_axes(face);
    }
    if (face == NULL || face->starved) {
        tw_fail(error, "not enough memory to draw it");
    } else if (failure != 0) {
        tw_fail(error, "the font is damaged (FreeType's error %d)", failure);
    } else {
        return face;
    }
    tw_outlines_close(face);
    return NULL;
}

static FT_Vector in_64ths(tw_vec2 pixels) {
    return (FT_Vector){tw_to_int(tw_round(tw_clamp(pixels.x, -1e6f, 1e6f) * 64)),
                       tw_to_int(tw_round(tw_clamp(pixels.y, -1e6f, 1e6f) * 64))};
}

/* From the file's units to 64ths of a pixel. Outlines that were rounded to whole units are put back on their
 * grid.
 */
static void fit_to_grid(FT_Outline *outline, float pixel, float scale) {
    if (outline->n_points == 0) {
        return;
    }
    const tw_vec2 first = {(float)outline->points[0].x / pixel, (float)outline->points[0].y / pixel};
    /* A whole font may lie half a pixel off, and must then go one way. */
    const tw_vec2 whole = {tw_floor(first.x + 0.6f), tw_floor(first.y + 0.6f)};
    bool is_on_grid = true;
    for (int pass = 0; pass < 2; pass++) {
        for (FT_Vector *point = outline->points; point < outline->points + outline->n_points; point++) {
            const tw_vec2 exact = {(float)point->x / pixel, (float)point->y / pixel};
            const tw_vec2 moved = tw_vec2_add(tw_vec2_sub(exact, first), whole);
            const tw_vec2 snapped = {tw_round(moved.x), tw_round(moved.y)};
            if (pass == 0) {
                is_on_grid &=
                    tw_max(tw_abs(snapped.x - moved.x), tw_abs(snapped.y - moved.y)) <= 2 * TW_GRID_TOLERANCE;
            } else {
                *point = in_64ths(tw_vec2_scale(is_on_grid ? snapped : exact, scale));
            }
        }
    }
}

static void transform(FT_Outline *outline, const tw_glyph_matrix *matrix) {
    for (int i = 0; i < outline->n_points; i++) {
        FT_Vector *point = &outline->points[i];
        *point = in_64ths(tw_glyph_matrix_apply(matrix, tw_v2((float)point->x, (float)point->y)));
    }
}

static bool load(tw_outlines *face, const tw_glyph_request *request, bool is_scaled) {
    if (face->weight != NULL && *face->weight != (FT_Fixed)request->weight << 16) {
        *face->weight = (FT_Fixed)request->weight << 16;
        FT_Set_Var_Design_Coordinates(face->face, face->axis_count, face->axes);
        face->size = 0;
    }
    const float em = request->scale * (float)face->face->units_per_EM;
    const FT_F26Dot6 size = is_scaled ? tw_to_int(em * 64 + 0.5f) : face->size;
    if (size != face->size && FT_Set_Char_Size(face->face, 0, size, 72, 72) != 0) {
        return false;
    }
    face->size = size;
    /* Light hints move points only up and down, so glyphs still match their unhinted advances. */
    const long hints = !is_scaled             ? FT_LOAD_NO_SCALE
                       : em <= LARGEST_HINTED ? FT_LOAD_TARGET_LIGHT
                                              : FT_LOAD_NO_HINTING;
    return FT_Load_Glyph(face->face, request->index, (FT_Int32)(hints | FT_LOAD_NO_BITMAP)) == 0 &&
           face->face->glyph->format == FT_GLYPH_FORMAT_OUTLINE;
}

bool tw_outlines_draw(tw_outlines *face, const tw_glyph_request *request, float pixel,
                      const tw_glyph_matrix *matrix, tw_glyph_image *image) {
    *image = (tw_glyph_image){0};
    if (!load(face, request, pixel == 0 && matrix == NULL)) {
        return true;
    }
    FT_GlyphSlot slot = face->face->glyph;
    if (matrix != NULL) {
        transform(&slot->outline, matrix);
    } else if (pixel > 0) {
        fit_to_grid(&slot->outline, pixel, request->scale);
    }
    FT_BBox box;
    FT_Outline_Translate(&slot->outline, (FT_Pos)(request->shift * 64), 0);
    FT_Outline_Get_CBox(&slot->outline, &box);
    if (box.xMax / 64 - box.xMin / 64 + 2 > request->limit ||
        box.yMax / 64 - box.yMin / 64 + 2 > request->limit) {
        return false;
    }
    if (FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) == 0) {
        const FT_Bitmap *bitmap = &slot->bitmap;
        *image = (tw_glyph_image){bitmap->buffer,    NULL,          (int)bitmap->width,
                                  (int)bitmap->rows, bitmap->pitch, slot->bitmap_left,
                                  -slot->bitmap_top};
    }
    return true;
}
