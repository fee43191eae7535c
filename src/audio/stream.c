#include "audio/stream.h"

#include <math.h>

#include <tickwell/memory.h>

#include "formats/resample.h"
#include "platform/platform.h"

/* A power of two, so that the ring's counts may wrap. */
enum { RING_FRAMES = 1 << 16 };
/* The decoder is out of the cache at each call, so a little at every tick costs far more than this at once.
 */
enum { LEAST_FEED = 4096 };

struct tw_stream {
    tw_sound_stream *decoder;
    tw_resampler *resampler;
    tw_pcm shape;
    bool loops;
    tw_ring ring;
    float samples[2 * RING_FRAMES];
};

/* A loop is joined before its rate is converted, so the filter runs across the seam. */
static size_t decode(void *user, float *samples, size_t frames) {
    tw_stream *stream = user;
    size_t done = tw_sound_stream_read(stream->decoder, samples, frames);
    while (done < frames && stream->loops && tw_sound_stream_seek(stream->decoder, 0)) {
        float *rest = samples + done * (size_t)stream->shape.channels;
        size_t more = tw_sound_stream_read(stream->decoder, rest, frames - done);
        if (more == 0) {
            break;
        }
        done += more;
    }
    return done;
}

static bool prepare(tw_stream *stream, const tw_sound_data *sound, double seconds, tw_error *error) {
    tw_pcm *shape = &stream->shape;
    stream->decoder = tw_sound_stream_open(sound->path, sound->encoded, sound->encoded_size, shape, error);
    if (stream->decoder == NULL) {
        return false;
    }
    tw_error cause;
    stream->resampler = tw_resampler_create(shape, TW_AUDIO_RATE, decode, stream, &cause);
    if (stream->resampler == NULL) {
        return tw_fail(error, "%s: %s", sound->path, cause.message);
    }
    size_t first = shape->frames > 0 ? (size_t)fmod(round(seconds * shape->rate), (double)shape->frames) : 0;
    /* If damage hides that place, the start is better than silence. */
    if (first > 0 && !tw_sound_stream_seek(stream->decoder, first)) {
        tw_sound_stream_seek(stream->decoder, 0);
    }
    return true;
}

tw_stream *tw_stream_open(const tw_sound_data *sound, bool loops, double seconds, tw_error *error) {
    tw_stream *stream = tw_alloc(sizeof *stream);
    if (stream == NULL) {
        tw_fail(error, "%s: there is not enough memory to play it", sound->path);
        return NULL;
    }
    stream->loops = loops;
    if (!prepare(stream, sound, seconds, error)) {
        tw_stream_close(stream);
        return NULL;
    }
    tw_stream_feed(stream);
    return stream;
}

void tw_stream_close(tw_stream *stream) {
    tw_resampler_destroy(stream->resampler);
    if (stream->decoder != NULL) {
        tw_sound_stream_close(stream->decoder);
    }
    tw_free(stream, sizeof *stream);
}

tw_voice_source tw_stream_source(tw_stream *stream) {
    int channels = tw_resampler_channels(stream->resampler);
    return (tw_voice_source){stream->samples, RING_FRAMES, channels, .loops = true, .ring = &stream->ring};
}

void tw_stream_feed(tw_stream *stream) {
    tw_ring *ring = &stream->ring;
    size_t channels = (size_t)tw_resampler_channels(stream->resampler);
    uint32_t written = atomic_load_explicit(&ring->written, memory_order_relaxed);
    uint32_t limit = atomic_load_explicit(&ring->played, memory_order_acquire) - 1 + RING_FRAMES;
    if (limit - written < LEAST_FEED) {
        return;
    }
    while (written != limit && !atomic_load_explicit(&ring->ended, memory_order_relaxed)) {
        uint32_t at = written % RING_FRAMES;
        uint32_t wanted = limit - written < RING_FRAMES - at ? limit - written : RING_FRAMES - at;
        size_t got = tw_resampler_read(stream->resampler, stream->samples + at * channels, wanted);
        written += (uint32_t)got;
        atomic_store_explicit(&ring->written, written, memory_order_release);
        atomic_store_explicit(&ring->ended, got < wanted, memory_order_release);
    }
}
