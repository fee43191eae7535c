/* Sound files: bytes in, samples out. `name` is only for errors, which start with it. */
#ifndef TW_FORMATS_SOUND_H
#define TW_FORMATS_SOUND_H

#include "base/buffer.h"

#define TW_MAX_SOUND_CHANNELS 1024
#define TW_MAX_SOUND_RATE 4000000
/* Of a sound that is decoded whole, over all its channels. */
#define TW_MAX_SOUND_SAMPLES (1 << 28)

/* Interleaved and unclipped, with full scale at 1. Channels are in WAV's order. */
typedef struct tw_pcm {
    float *samples; /* From tw_alloc, of exactly frames * channels floats. */
    size_t frames;
    int channels;
    int rate;
} tw_pcm;

/* Picks among the linked formats by content. On failure `pcm` is left empty. */
bool tw_sound_decode(const char *name, const uint8_t *bytes, size_t size, tw_pcm *pcm, tw_error *error);
void tw_pcm_free(tw_pcm *pcm);

#define TW_WAV_HEADER_SIZE 58

/* The header of a float WAV file of `pcm`'s shape; little-endian samples follow it. */
void tw_wav_header(const tw_pcm *pcm, uint8_t header[TW_WAV_HEADER_SIZE]);

/* Decodes a compressed sound a piece at a time. */
typedef struct tw_sound_stream tw_sound_stream;

/* Whether the bytes are in a linked format that is worth streaming. */
bool tw_sound_streams(const uint8_t *bytes, size_t size);
/* `bytes` must outlive the stream. `shape` gets the frames, channels and rate, and no samples. */
tw_sound_stream *tw_sound_stream_open(const char *name, const uint8_t *bytes, size_t size, tw_pcm *shape,
                                      tw_error *error);
void tw_sound_stream_close(tw_sound_stream *stream);
/* Returns how many frames it wrote: fewer than asked only at the end, or at damage. */
size_t tw_sound_stream_read(tw_sound_stream *stream, float *samples, size_t frames);
bool tw_sound_stream_seek(tw_sound_stream *stream, size_t frame);

#endif
