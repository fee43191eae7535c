/* Sounds in the store, ready for the mixer. */
#include <math.h>

#include <tickwell/debug.h>
#include <tickwell/memory.h>

#include "assets/cache.h"
#include "formats/resample.h"
#include "platform/platform.h"

/* A compressed sound that is longer than this is streamed. */
#define LONGEST_DECODED_SECONDS 5
#define MAX_MADE_CHANNELS 8

typedef struct sound {
    tw_content content;
    tw_sound_data data;
    tw_buffer file; /* If it is streamed. */
} sound;

static bool conform(sound *s, tw_error *error) {
    tw_error cause;
    if (!tw_pcm_conform(&s->data.pcm, TW_AUDIO_RATE, &cause)) {
        return tw_fail(error, "%s: %s", s->data.path, cause.message);
    }
    s->content.bytes = s->data.pcm.frames * (size_t)s->data.pcm.channels * sizeof(float);
    return true;
}

static bool decode_sound(const tw_entry *entry, tw_buffer *file, tw_content *content, tw_error *error) {
    sound *s = (sound *)content;
    const char *path = s->data.path = entry->asset.path;
    if (tw_sound_streams(file->bytes, file->size)) {
        tw_pcm shape;
        tw_sound_stream *stream = tw_sound_stream_open(path, file->bytes, file->size, &shape, error);
        if (stream == NULL) {
            return false;
        }
        tw_sound_stream_close(stream);
        if (shape.frames > (size_t)shape.rate * LONGEST_DECODED_SECONDS) {
            s->file = *file;
            *file = (tw_buffer){0};
            s->data.encoded = s->file.bytes;
            content->bytes = s->data.encoded_size = s->file.size;
            return true;
        }
    }
    return tw_sound_decode(path, file->bytes, file->size, &s->data.pcm, error) && conform(s, error);
}

static void release_sound(tw_content *content) {
    tw_pcm_free(&((sound *)content)->data.pcm);
    tw_buffer_free(&((sound *)content)->file);
}

const tw_kind tw_sound_kind = {sizeof(sound), decode_sound, release_sound, "; it will be silent"};

const tw_sound_data *tw_store_take_sound(tw_store *store, const char *path) {
    sound *s = (sound *)tw_cache_use(store, tw_cache_entry(store, &tw_sound_kind, path));
    if (s == NULL) {
        return NULL;
    }
    s->content.takes++;
    return &s->data;
}

void tw_sound_data_release(const tw_sound_data *data) {
    if (data != NULL) {
        tw_content *content = (tw_content *)(void *)((const uint8_t *)data - offsetof(sound, data));
        TW_ASSERT(content->takes > 0, "%s was not taken", data->path);
        content->takes--;
    }
}

static bool copy_samples(sound *s, const tw_samples *from, tw_error *error) {
    tw_pcm pcm = {NULL, (size_t)from->frames, from->channels != 0 ? from->channels : 1,
                  from->rate != 0 ? from->rate : TW_AUDIO_RATE};
    if (from->samples == NULL || from->frames < 1 || pcm.channels < 1 || pcm.channels > MAX_MADE_CHANNELS ||
        pcm.rate < 1 || pcm.frames > TW_MAX_ASSET_SIZE / sizeof(float) / (size_t)pcm.channels) {
        return tw_fail(error, "%s: a sound needs samples, at most 1 GiB of them, in 1 to %d channels",
                       s->data.path, MAX_MADE_CHANNELS);
    }
    size_t count = pcm.frames * (size_t)pcm.channels;
    pcm.samples = tw_alloc(count * sizeof(float));
    if (pcm.samples == NULL) {
        return tw_fail(error, "%s: not enough memory", s->data.path);
    }
    /* One NaN would silence the whole mix. */
    for (size_t i = 0; i < count; i++) {
        pcm.samples[i] = isfinite(from->samples[i]) ? from->samples[i] : 0;
    }
    s->data.pcm = pcm;
    return conform(s, error);
}

void tw_set_sound(const tw_sim *sim, const char *path, const tw_samples *samples) {
    TW_ASSERT(path != NULL, "it needs a path");
    tw_store *store = tw_store_of(sim);
    tw_entry *entry = store != NULL ? tw_cache_entry(store, &tw_sound_kind, path) : NULL;
    if (entry == NULL) {
        return;
    }
    sound *s = samples != NULL ? (sound *)tw_content_create(&tw_sound_kind) : NULL;
    if (s != NULL) {
        tw_error error;
        s->data.path = entry->asset.path;
        if (!copy_samples(s, samples, &error)) {
            tw_content_free(&s->content);
            tw_cache_refuse(store, entry, &error);
            return;
        }
    }
    tw_cache_make(store, entry, (tw_content *)s);
}
