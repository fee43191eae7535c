#include "formats/sound.h"

#include "formats/decoder.h"

static size_t byte_count(const tw_pcm *pcm) {
    return pcm->frames * (size_t)pcm->channels * sizeof(float);
}

bool tw_pcm_shape(tw_pcm *pcm, uint64_t frames, int64_t channels, int64_t rate, tw_error *error) {
    if (channels < 1 || channels > TW_MAX_SOUND_CHANNELS) {
        return tw_fail(error, "the sound has %lld channels; it must have from 1 to %d", (long long)channels,
                       TW_MAX_SOUND_CHANNELS);
    }
    if (rate < 1 || rate > TW_MAX_SOUND_RATE) {
        return tw_fail(error, "the sample rate is %lld Hz; it must be from 1 to %d", (long long)rate,
                       TW_MAX_SOUND_RATE);
    }
    if (frames > INT32_MAX) {
        return tw_fail(error, "the sound has %llu frames; the limit is %d", (unsigned long long)frames,
                       INT32_MAX);
    }
    *pcm = (tw_pcm){.frames = (size_t)frames, .channels = (int)channels, .rate = (int)rate};
    return true;
}

bool tw_pcm_allocate(tw_pcm *pcm, tw_error *error) {
    unsigned long long samples = (unsigned long long)pcm->frames * (unsigned)pcm->channels;
    if (samples > TW_MAX_SOUND_SAMPLES) {
        return tw_fail(error, "the sound has %llu samples; the limit is %d", samples, TW_MAX_SOUND_SAMPLES);
    }
    pcm->samples = tw_alloc(byte_count(pcm));
    return pcm->samples != NULL || tw_fail(error, "not enough memory for %llu samples", samples);
}

void tw_pcm_free(tw_pcm *pcm) {
    tw_free(pcm->samples, byte_count(pcm));
    *pcm = (tw_pcm){0};
}

/* Also moves `file` to where the format's bytes start. */
static const tw_sound_calls *find_calls(const char *name, tw_reader *file, tw_error *error) {
    tw_file_type type = tw_file_identify(file->bytes, file->size);
    const tw_sound_calls *calls = tw_format_for(type, TW_FILE_SOUND, name, file->size, error);
    if (calls != NULL) {
        tw_read_bytes(file, type.start);
    }
    return calls;
}

bool tw_sound_decode(const char *name, const uint8_t *bytes, size_t size, tw_pcm *pcm, tw_error *error) {
    *pcm = (tw_pcm){0};
    tw_reader file = {bytes, size};
    const tw_sound_calls *calls = find_calls(name, &file, error);
    if (calls == NULL) {
        return false;
    }
    if (!calls->decode(file, pcm, error)) {
        tw_pcm_free(pcm);
        return tw_fail_in(name, error);
    }
    return true;
}

bool tw_sound_streams(const uint8_t *bytes, size_t size) {
    const tw_sound_calls *calls = find_calls("", &(tw_reader){bytes, size}, NULL);
    return calls != NULL && calls->open != NULL;
}

tw_sound_stream *tw_sound_stream_open(const char *name, const uint8_t *bytes, size_t size, tw_pcm *shape,
                                      tw_error *error) {
    *shape = (tw_pcm){0};
    tw_reader file = {bytes, size};
    const tw_sound_calls *calls = find_calls(name, &file, error);
    if (calls == NULL) {
        return NULL;
    }
    if (calls->open == NULL) {
        tw_fail(error, "%s: only Ogg Vorbis can be streamed", name);
        return NULL;
    }
    tw_sound_stream *stream = calls->open(file, shape, error);
    if (stream == NULL) {
        tw_fail_in(name, error);
        return NULL;
    }
    stream->calls = calls;
    return stream;
}

void tw_sound_stream_close(tw_sound_stream *stream) {
    if (stream != NULL) {
        stream->calls->close(stream);
    }
}

size_t tw_sound_stream_read(tw_sound_stream *stream, float *samples, size_t frames) {
    return stream->calls->read(stream, samples, frames);
}

bool tw_sound_stream_seek(tw_sound_stream *stream, size_t frame) {
    return stream->calls->seek(stream, frame);
}
