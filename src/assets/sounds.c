/* Sounds in the store, ready for the mixer. */
#include <string.h>

#include <tickwell/debug.h>
#include <tickwell/memory.h>

#include "assets/cache.h"
#include "formats/resample.h"
#include "platform/platform.h"

/* A compressed sound that is longer than this is streamed. */
#define LONGEST_DECODED_SECONDS 5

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

void tw_store_release_sound(tw_store *store, const tw_sound_data *data) {
    (void)store;
    if (data != NULL) {
        tw_content *content = (tw_content *)(void *)((const uint8_t *)data - offsetof(sound, data));
        TW_ASSERT(content->takes > 0, "%s was not taken", data->path);
        content->takes--;
    }
}
