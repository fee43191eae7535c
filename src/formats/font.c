/* Fonts, through FreeType. Each face has a library of its own, so that one can be opened on any thread. */
#include "formats/font.h"

#include <string.h>

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_ADVANCES_H
#include FT_MODULE_H
#include FT_OUTLINE_H

#include <tickwell/memory.h>

#include "formats/font_tables.h"
#include "formats/format.h"

/* Windows keeps the characters of a symbol font at this distance from their usual places. */
#define SYMBOL_OFFSET 0xF000
#define REMEMBERED_PAIRS 2048
/* Hints make small text sharper. In large text they would only show as jumps while it zooms. */
#define LARGEST_HINTED 48
/* FreeType takes and frees blocks for each glyph that it draws. They come in doubling sizes and are kept for
 * the next, so that a score which shows a new digit does not allocate. */
#define SMALLEST_SPARE 256
#define SPARE_SIZES 8

typedef struct remembered_pair {
    uint32_t glyphs; /* Zero is none. */
    int32_t kerning;
} remembered_pair;

/* FreeType does not say how large a block is when it frees it. */
typedef union block_head {
    size_t size;
    union block_head *next; /* While it is spare. */
    long double alignment;
} block_head;

struct tw_face {
    struct FT_MemoryRec_ memory;
    block_head *spares[SPARE_SIZES];
    FT_Library library;
    FT_Face face;
    bool symbols;
    bool starved; /* FreeType may then blame the font, or go on without a part of itself. */
    FT_F26Dot6 size;
    tw_buffer pair_tables;
    remembered_pair pairs[REMEMBERED_PAIRS];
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
    tw_face *face = memory->user;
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
    tw_face *face = memory->user;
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

static void free_spares(tw_face *face) {
    for (int index = 0; index < SPARE_SIZES; index++) {
        while (face->spares[index] != NULL) {
            block_head *head = face->spares[index];
            face->spares[index] = head->next;
            tw_free(head, (size_t)SMALLEST_SPARE << index);
        }
    }
}

static void close_face(tw_face *face) {
    if (face != NULL) {
        FT_Done_Library(face->library);
        free_spares(face);
        tw_buffer_free(&face->pair_tables);
        tw_free(face, sizeof *face);
    }
}

static bool start_freetype(tw_face *face, const uint8_t *bytes, size_t size, tw_error *error) {
    face->memory = (struct FT_MemoryRec_){face, allocate_block, free_block, resize_block};
    if (FT_New_Library(&face->memory, &face->library) != 0) {
        return tw_fail(error, "not enough memory to open it");
    }
    FT_Add_Default_Modules(face->library);
    FT_Error failure = FT_New_Memory_Face(face->library, bytes, (FT_Long)size, 0, &face->face);
    if (face->starved) {
        return tw_fail(error, "not enough memory to open it");
    }
    if (failure != 0) {
        return tw_fail(error, "the font is damaged (FreeType's error %d)", failure);
    }
    if (!FT_IS_SCALABLE(face->face)) {
        return tw_fail(error, "the font has only bitmaps; it needs outlines");
    }
    if (face->face->charmap == NULL) {
        face->symbols = FT_Select_Charmap(face->face, FT_ENCODING_MS_SYMBOL) == 0;
        if (!face->symbols && FT_Select_Charmap(face->face, FT_ENCODING_APPLE_ROMAN) != 0) {
            return tw_fail(error, "the font has no map of Unicode characters");
        }
    }
    return true;
}

static tw_face *open_face(const uint8_t *bytes, size_t size, tw_face_metrics *metrics, tw_error *error) {
    tw_font_table file = {bytes, size};
    if (!tw_font_inspect(file, metrics, error)) {
        return NULL;
    }
    tw_face *face = tw_alloc(sizeof *face);
    if (face != NULL) {
        tw_gpos_gather(tw_font_find_table(file, "GPOS"), &face->pair_tables);
    }
    if (face == NULL || face->pair_tables.failed) {
        tw_fail(error, "not enough memory to open it");
    } else if (start_freetype(face, bytes, size, error)) {
        return face;
    }
    close_face(face);
    return NULL;
}

static uint32_t glyph_of(tw_face *face, uint32_t character) {
    /* Apple's old encoding agrees with Unicode only in ASCII. */
    if (face->face->charmap->encoding == FT_ENCODING_APPLE_ROMAN && character > 127) {
        return 0;
    }
    uint32_t glyph = FT_Get_Char_Index(face->face, character);
    return glyph == 0 && face->symbols && character < 256
               ? FT_Get_Char_Index(face->face, character + SYMBOL_OFFSET)
               : glyph;
}

static int advance_of(tw_face *face, uint32_t glyph) {
    FT_Fixed advance = 0;
    return FT_Get_Advance(face->face, glyph, FT_LOAD_NO_SCALE, &advance) == 0 ? (int)advance : 0;
}

static int kerning_of(tw_face *face, uint32_t left, uint32_t right) {
    uint32_t glyphs = left << 16 | right;
    remembered_pair *pair = &face->pairs[(left * 97 + right) % REMEMBERED_PAIRS];
    if (pair->glyphs != glyphs) {
        FT_Vector old_style = {0};
        if (face->pair_tables.size == 0) {
            FT_Get_Kerning(face->face, left, right, FT_KERNING_UNSCALED, &old_style);
        }
        *pair = (remembered_pair){glyphs,
                                  (int32_t)old_style.x + tw_gpos_kerning(&face->pair_tables, left, right)};
    }
    return glyphs != 0 ? pair->kerning : 0;
}

static bool draw_glyph(tw_face *face, uint32_t glyph, float pixels_per_em, float shift, int limit,
                       tw_glyph_image *image) {
    FT_F26Dot6 size = (FT_F26Dot6)(pixels_per_em * 64);
    if (size != face->size && FT_Set_Char_Size(face->face, 0, size, 72, 72) != 0) {
        return false;
    }
    face->size = size;
    /* Light hints move points only up and down, so glyphs still match their unhinted advances. */
    long hints = pixels_per_em <= LARGEST_HINTED ? FT_LOAD_TARGET_LIGHT : FT_LOAD_NO_HINTING;
    FT_GlyphSlot slot = face->face->glyph;
    if (FT_Load_Glyph(face->face, glyph, (FT_Int32)(hints | FT_LOAD_NO_BITMAP)) != 0 ||
        slot->format != FT_GLYPH_FORMAT_OUTLINE) {
        return false;
    }
    FT_BBox box;
    FT_Outline_Translate(&slot->outline, (FT_Pos)(shift * 64), 0);
    FT_Outline_Get_CBox(&slot->outline, &box);
    if (box.xMax / 64 - box.xMin / 64 + 2 > limit || box.yMax / 64 - box.yMin / 64 + 2 > limit ||
        FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) != 0) {
        return false;
    }
    const FT_Bitmap *bitmap = &slot->bitmap;
    *image = (tw_glyph_image){bitmap->buffer, (int)bitmap->width, (int)bitmap->rows,
                              bitmap->pitch,  slot->bitmap_left,  -slot->bitmap_top};
    return true;
}

static const tw_font_format calls = {open_face, close_face, glyph_of, advance_of, kerning_of, draw_glyph};
const tw_format tw_format_font = {"font", &calls};
