/* What a picture or sound format provides, and the helpers that decoders share. A decoder's error gives only
 * the cause, and on failure its caller frees whatever it has put in the result. */
#ifndef TW_FORMATS_DECODER_H
#define TW_FORMATS_DECODER_H

#include <tickwell/memory.h>

#include "formats/aseprite.h"
#include "formats/format.h"
#include "formats/reader.h"
#include "formats/sound.h"

typedef struct tw_picture_calls {
    bool (*decode)(tw_reader file, tw_bitmap *bitmap, tw_error *error);
    /* Only for a format with frames. `only` is as for tw_aseprite_decode. */
    bool (*decode_frames)(tw_reader file, int only, tw_aseprite *sprite, tw_error *error);
} tw_picture_calls;

typedef struct tw_sound_calls {
    bool (*decode)(tw_reader file, tw_pcm *pcm, tw_error *error);
    /* The rest is only for a format that is worth streaming. */
    tw_sound_stream *(*open)(tw_reader file, tw_pcm *shape, tw_error *error);
    void (*close)(tw_sound_stream *stream);
    size_t (*read)(tw_sound_stream *stream, float *samples, size_t frames);
    bool (*seek)(tw_sound_stream *stream, size_t frame);
} tw_sound_calls;

/* The first member of a format's own stream. */
struct tw_sound_stream {
    const tw_sound_calls *calls;
};

/* Whether a header's idea of a picture's size is within the limits. */
bool tw_check_sides(int64_t width, int64_t height, tw_error *error);
/* Reverses each row, the order of the rows, or both. */
void tw_bitmap_mirror(tw_bitmap *bitmap, bool across, bool down);

/* Sets the shape of `pcm` if it is within the limits. */
bool tw_pcm_shape(tw_pcm *pcm, uint64_t frames, int64_t channels, int64_t rate, tw_error *error);
/* Allocates the samples for its shape, if they are within the limit. */
bool tw_pcm_allocate(tw_pcm *pcm, tw_error *error);

#endif
