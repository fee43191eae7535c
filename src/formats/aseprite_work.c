/* Linked cels and tiles let a small file ask for endless work, so that is added up before any of it is done.
 * The unit is a pixel unpacked or blended. */
#include "formats/aseprite_document.h"

#define MAX_WORK (1 << 30)
#define WORK_TO_START_UNPACKING 256

static int64_t work_to_unpack(int64_t pixels, tw_reader packed) {
    return pixels + (int64_t)(packed.size / 16) + WORK_TO_START_UNPACKING;
}

static int64_t overlap(int start, int length, int side) {
    const int from = start > 0 ? start : 0;
    const int to = start + length < side ? start + length : side;
    return to > from ? to - from : 0;
}

static int64_t work_of_cel(const tw_aseprite *sprite, const tw_ase_cel *cel) {
    const tw_ase_image *image = &cel->image;
    const int64_t blended = image->tile_size > 0 ? (int64_t)sprite->width * sprite->height
                                                 : overlap(cel->x, image->width, sprite->width) *
                                                       overlap(cel->y, image->height, sprite->height);
    return blended + (image->packed ? work_to_unpack((int64_t)image->width * image->height, image->data) : 0);
}

/* Each group is a canvas of its own, and a search of the frame's cels and groups. */
static int64_t work_of_frame(const tw_ase_document *document, const tw_aseprite *sprite, int index,
                             int groups) {
    const tw_ase_frame *frame = &TW_ASE_ITEMS(tw_ase_frame, document->frames)[index];
    if (frame->cel_count == 0) {
        return 0;
    }
    int64_t work = groups * ((int64_t)sprite->width * sprite->height + frame->cel_count + groups);
    for (int i = 0; i < frame->cel_count; i++) {
        const tw_ase_cel *cel = &TW_ASE_ITEMS(tw_ase_cel, document->cels)[frame->first_cel + i];
        work += TW_ASE_ITEMS(tw_ase_layer, document->layers)[cel->layer].shown ? work_of_cel(sprite, cel) : 0;
    }
    return work;
}

bool tw_ase_check_work(const tw_ase_document *document, const tw_aseprite *sprite, int first, int count,
                       tw_error *error) {
    int groups = 0;
    for (int i = 0; document->isolates_groups && i < TW_ASE_COUNT(tw_ase_layer, document->layers); i++) {
        const tw_ase_layer *layer = &TW_ASE_ITEMS(tw_ase_layer, document->layers)[i];
        groups += layer->is_group && layer->shown;
    }
    int64_t work = 0;
    for (int i = 0; work <= MAX_WORK && i < TW_ASE_COUNT(tw_ase_tileset, document->tilesets); i++) {
        const tw_ase_tileset *tileset = &TW_ASE_ITEMS(tw_ase_tileset, document->tilesets)[i];
        const int64_t pixels = (int64_t)tileset->count * tileset->width * tileset->height;
        work += tileset->external ? 0 : work_to_unpack(pixels, tileset->data);
    }
    for (int frame = first; work <= MAX_WORK && frame < first + count; frame++) {
        work += work_of_frame(document, sprite, frame, groups);
    }
    return work <= MAX_WORK ||
           tw_fail(error, "its layers add up to more than the limit of %d pixels", MAX_WORK);
}
