/* An Aseprite file as it is stored, between parsing and composing. Pixels stay packed, in the file's bytes.
 */
#ifndef TW_FORMATS_ASEPRITE_DOCUMENT_H
#define TW_FORMATS_ASEPRITE_DOCUMENT_H

#include "formats/aseprite.h"
#include "formats/reader.h"

#define TW_ASE_MAX_LAYERS 4096
#define TW_ASE_MAX_DEPTH 64
#define TW_ASE_NO_PARENT (-1)

/* The elements of a buffer that is used as an array. */
#define TW_ASE_ITEMS(type, buffer) ((type *)(void *)(buffer).bytes)
#define TW_ASE_COUNT(type, buffer) ((int)((buffer).size / sizeof(type)))

typedef enum tw_ase_blend {
    TW_ASE_NORMAL,
    TW_ASE_MULTIPLY,
    TW_ASE_SCREEN,
    TW_ASE_OVERLAY,
    TW_ASE_DARKEN,
    TW_ASE_LIGHTEN,
    TW_ASE_DODGE,
    TW_ASE_BURN,
    TW_ASE_HARD_LIGHT,
    TW_ASE_SOFT_LIGHT,
    TW_ASE_DIFFERENCE,
    TW_ASE_EXCLUSION,
    TW_ASE_HUE,
    TW_ASE_SATURATION,
    TW_ASE_COLOR,
    TW_ASE_LUMINOSITY,
    TW_ASE_ADDITION,
    TW_ASE_SUBTRACT,
    TW_ASE_DIVIDE,
} tw_ase_blend;

typedef struct tw_ase_layer {
    bool is_group, is_background;
    bool shown; /* Visible, in visible groups, and not a reference. */
    int parent, depth;
    int rank; /* Among its parent's children. */
    int child_count;
    tw_ase_blend blend;
    int opacity;
    int64_t tileset; /* An id, or -1. */
    int last_frame;  /* The latest with a cel here, plus one. */
} tw_ase_layer;

typedef struct tw_ase_image {
    int width, height; /* In pixels, or in tiles. */
    tw_reader data;
    bool packed;
    size_t tile_size; /* The bytes of one entry of a tile map; else zero. */
    uint32_t id_mask, x_flip, y_flip, diagonal_flip;
} tw_ase_image;

typedef struct tw_ase_cel {
    int layer, x, y, opacity, z;
    tw_ase_image image; /* A linked cel has a copy of its source's. */
} tw_ase_cel;

typedef struct tw_ase_tileset {
    uint32_t id, count;
    int width, height; /* Of a tile. */
    bool external, zero_is_empty;
    tw_reader data;
    tw_buffer pixels; /* Unpacked on first use. */
} tw_ase_tileset;

typedef struct tw_ase_palette {
    tw_color colors[256];
} tw_ase_palette;

typedef struct tw_ase_frame {
    int first_cel, cel_count;
    int palette;
} tw_ase_frame;

typedef struct tw_ase_document {
    size_t pixel_size; /* 1 for indexed, 2 for grey and 4 for RGBA. */
    int transparent_index;
    bool layers_have_opacity;
    bool isolates_groups; /* Each is composed alone, then blended as one layer. */
    tw_buffer layers, cels, tilesets, palettes, frames;
} tw_ase_document;

/* Fills both, apart from the sheet and where the frames are in it. Free both even if it fails. */
bool tw_ase_parse(tw_reader file, tw_ase_document *document, tw_aseprite *sprite, tw_error *error);
void tw_ase_document_free(tw_ase_document *document);
/* Whether composing those frames stays within the limit on work. */
bool tw_ase_check_work(const tw_ase_document *document, const tw_aseprite *sprite, int first, int count,
                       tw_error *error);

/* A product of two fractions of 255, rounded as Aseprite does it. `a` may be negative. */
static inline int tw_ase_scale(int a, int b) {
    int product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

tw_color tw_ase_blend_pixel(tw_ase_blend mode, tw_color under, tw_color over, int opacity);

#endif
