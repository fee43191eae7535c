#include "formats/gif.h"

#include <string.h>

#include <gif_lib.h>

#include <tickwell/memory.h>

#include "formats/palette.h"

/* Where the delay lies in a graphic control extension. */
enum { DELAY_AT = 4, MAX_DELAY = 0xFFFF };

struct tw_gif {
    GifFileType *encoder;
    tw_buffer file;
    tw_bitmap previous; /* As it was given, so that what stands still is never coded again. */
    bool has_frame;
    size_t last_control; /* Where in the file the last frame starts. */
    int last_delay;
    tw_palette palette;
    GifPixelType row[TW_MAX_BITMAP_SIDE];
};

static int append(GifFileType *encoder, const GifByteType *bytes, int size) {
    tw_gif *gif = encoder->UserData;
    return tw_buffer_append(&gif->file, bytes, (size_t)size) ? size : 0;
}

static bool short_of_memory(tw_error *error) {
    return tw_fail(error, "not enough memory for the GIF");
}

static bool put_header(GifFileType *encoder, int width, int height) {
    static const uint8_t loop_for_ever[] = {1, 0, 0};
    EGifSetGifVersion(encoder, true);
    return EGifPutScreenDesc(encoder, width, height, 8, 0, NULL) == GIF_OK &&
           EGifPutExtensionLeader(encoder, APPLICATION_EXT_FUNC_CODE) == GIF_OK &&
           EGifPutExtensionBlock(encoder, 11, "NETSCAPE2.0") == GIF_OK &&
           EGifPutExtensionBlock(encoder, sizeof loop_for_ever, loop_for_ever) == GIF_OK &&
           EGifPutExtensionTrailer(encoder) == GIF_OK;
}

tw_gif *tw_gif_create(int width, int height, tw_error *error) {
    tw_gif *gif = tw_alloc(sizeof *gif);
    int cause;
    if (gif == NULL || (gif->encoder = EGifOpen(gif, append, &cause)) == NULL ||
        !put_header(gif->encoder, width, height)) {
        short_of_memory(error);
    } else if (tw_bitmap_create(&gif->previous, width, height, error)) {
        return gif;
    }
    tw_gif_finish(gif, NULL, NULL);
    return NULL;
}

static bool has_changed(const tw_gif *gif, const tw_bitmap *frame, size_t at) {
    return !gif->has_frame || !tw_same_rgb(frame->pixels[at], gif->previous.pixels[at]);
}

/* Counts their colours, and returns the area that holds them. */
static tw_area survey_changes(tw_gif *gif, const tw_bitmap *frame) {
    int left = frame->width;
    int right = 0;
    int top = frame->height;
    int bottom = 0;
    size_t at = 0;
    for (int y = 0; y < frame->height; y++) {
        for (int x = 0; x < frame->width; x++, at++) {
            if (has_changed(gif, frame, at)) {
                tw_palette_count(&gif->palette, frame->pixels[at]);
                left = x < left ? x : left;
                right = x >= right ? x + 1 : right;
                top = y < top ? y : top;
                bottom = y + 1;
            }
        }
    }
    return right > 0 ? (tw_area){left, top, right - left, bottom - top} : (tw_area){0};
}

static bool put_row(tw_gif *gif, const tw_bitmap *frame, size_t start, int width) {
    const tw_color *pixels = frame->pixels + start;
    const int clear = gif->palette.count;
    for (int x = 0; x < width; x++) {
        /* A run of one colour packs better unbroken, even where some of it has not changed. */
        if (x > 0 && gif->row[x - 1] != clear && tw_same_rgb(pixels[x], pixels[x - 1])) {
            gif->row[x] = gif->row[x - 1];
        } else {
            bool changed = has_changed(gif, frame, start + (size_t)x);
            gif->row[x] = (GifPixelType)(changed ? tw_palette_find(&gif->palette, pixels[x]) : clear);
        }
    }
    return EGifPutLine(gif->encoder, gif->row, width) == GIF_OK;
}

static bool put_frame(tw_gif *gif, const tw_bitmap *frame, tw_area area) {
    const tw_palette *palette = &gif->palette;
    GifColorType colors[TW_PALETTE_SIZE + 1] = {{0}};
    for (int i = 0; i < palette->count; i++) {
        colors[i] = (GifColorType){palette->colors[i].r, palette->colors[i].g, palette->colors[i].b};
    }
    int bits = GifBitSize(palette->count + 1);
    ColorMapObject map = {.ColorCount = 1 << bits, .BitsPerPixel = bits, .Colors = colors};
    GifByteType control[4];
    EGifGCBToExtension(
        &(GraphicsControlBlock){.DisposalMode = DISPOSE_DO_NOT, .TransparentColor = palette->count}, control);
    gif->last_control = gif->file.size;
    gif->last_delay = 0;
    bool put = EGifPutExtension(gif->encoder, GRAPHICS_EXT_FUNC_CODE, sizeof control, control) == GIF_OK &&
               EGifPutImageDesc(gif->encoder, area.x, area.y, area.width, area.height, false, &map) == GIF_OK;
    for (int y = area.y; put && y < area.y + area.height; y++) {
        put = put_row(gif, frame, (size_t)y * (size_t)frame->width + (size_t)area.x, area.width);
    }
    return put;
}

bool tw_gif_add(tw_gif *gif, const tw_bitmap *frame, int hundredths, tw_error *error) {
    tw_palette_clear(&gif->palette);
    tw_area changed = survey_changes(gif, frame);
    if (changed.width > 0) {
        tw_palette_choose(&gif->palette);
        if (!put_frame(gif, frame, changed)) {
            return short_of_memory(error);
        }
        memcpy(gif->previous.pixels, frame->pixels,
               (size_t)frame->width * (size_t)frame->height * sizeof(tw_color));
        gif->has_frame = true;
    }
    /* A frame like the last only makes that one stay longer. */
    gif->last_delay = hundredths < MAX_DELAY - gif->last_delay ? gif->last_delay + hundredths : MAX_DELAY;
    gif->file.bytes[gif->last_control + DELAY_AT] = (uint8_t)gif->last_delay;
    gif->file.bytes[gif->last_control + DELAY_AT + 1] = (uint8_t)(gif->last_delay >> 8);
    return true;
}

bool tw_gif_finish(tw_gif *gif, tw_buffer *file, tw_error *error) {
    if (gif == NULL) {
        return true;
    }
    int cause;
    bool whole = gif->encoder != NULL && EGifCloseFile(gif->encoder, &cause) == GIF_OK && !gif->file.failed;
    if (whole && file != NULL) {
        *file = gif->file;
    } else {
        tw_buffer_free(&gif->file);
    }
    tw_bitmap_destroy(&gif->previous);
    tw_free(gif, sizeof *gif);
    return whole || short_of_memory(error);
}
