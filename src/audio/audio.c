#include "audio/audio.h"

#include <math.h>

#include <tickwell/internal/warnings.h>
#include <tickwell/math.h>
#include <tickwell/memory.h>

#include "audio/mixer.h"
#include "audio/stream.h"
#include "platform/os.h"
#include "platform/platform.h"

enum {
    NO_TICKET = -1,
    BUSES = TW_BUS_MASTER + 1,
    /* Of streams that play once there may be more than are heard, so that priority decides among them. */
    MAX_PASSING_STREAMS = 2 * TW_MIXER_VOICES,
    /* They leave room for every loop to fade across to another. */
    MAX_STREAMS = MAX_PASSING_STREAMS + 2 * TW_MAX_LOOPS,
    /* At the highest pitch, this much output takes half of a stream's ring. */
    OFFLINE_FRAMES = 4096
};

#define MAX_VOLUME 1000.0f
#define MAX_FADE_SECONDS 3600.0f
/* A loop is first seen up to a few ticks after it began. That is no reason to skip its first note. */
#define FRESH_SECONDS 0.1
#define TAKE_BACK_SECONDS 0.05f

/* What a ticket of the mixer keeps alive. */
typedef struct held_sound {
    const tw_sound_data *data; /* NULL if the ticket is free. */
    tw_stream *stream;
    uint64_t tag;
} held_sound;

/* What the mixer was last told of a loop's slot. */
typedef struct loop_slot {
    tw_id path; /* Zero if it is off. */
    uint32_t start_tick;
    int ticket; /* None if the sound could not be loaded, or has ended. */
    tw_voice_settings settings;
} loop_slot;

struct tw_audio {
    tw_store *store;
    tw_mixer *mixer;
    bool offline;
    held_sound held[TW_MIXER_TICKETS];
    int ticket_end; /* All from here on are free. */
    int streams;
    loop_slot loops[TW_MAX_LOOPS];
    /* What is wanted is kept until the queue has taken it. */
    float bus_wanted[BUSES], bus_sent[BUSES];
    bool reset_wanted;
};

static tw_voice_settings settings_of(const tw_sound_desc *sound) {
    return (tw_voice_settings){tw_clamp(sound->volume, 0, MAX_VOLUME), tw_clamp(sound->pan, -1, 1),
                               tw_clamp(sound->pitch, 0.125f, 8)};
}

static uint32_t frames_of(float seconds) {
    return (uint32_t)(tw_clamp(seconds, 0, MAX_FADE_SECONDS) * TW_AUDIO_RATE);
}

static void forget_loops(tw_audio *audio) {
    for (int i = 0; i < TW_MAX_LOOPS; i++) {
        audio->loops[i] = (loop_slot){.ticket = NO_TICKET};
    }
}

tw_audio *tw_audio_create(tw_store *store, bool offline, tw_error *error) {
    tw_audio *audio = tw_alloc(sizeof *audio);
    tw_mixer *mixer = audio != NULL ? tw_mixer_create() : NULL;
    if (mixer == NULL) {
        tw_free(audio, sizeof *audio);
        tw_fail(error, "there is not enough memory for the sound mixer");
        return NULL;
    }
    audio->store = store;
    audio->mixer = mixer;
    audio->offline = offline;
    for (int bus = 0; bus < BUSES; bus++) {
        audio->bus_wanted[bus] = audio->bus_sent[bus] = 1;
    }
    forget_loops(audio);
    return audio;
}

static void release(tw_audio *audio, int ticket) {
    held_sound *held = &audio->held[ticket];
    if (held->stream != NULL) {
        tw_stream_close(held->stream);
        audio->streams--;
    }
    tw_sound_data_release(held->data);
    *held = (held_sound){0};
    for (int i = 0; i < TW_MAX_LOOPS; i++) {
        audio->loops[i].ticket = audio->loops[i].ticket == ticket ? NO_TICKET : audio->loops[i].ticket;
    }
    while (audio->ticket_end > 0 && audio->held[audio->ticket_end - 1].data == NULL) {
        audio->ticket_end--;
    }
}

void tw_audio_destroy(tw_audio *audio) {
    if (audio == NULL) {
        return;
    }
    while (audio->ticket_end > 0) {
        release(audio, audio->ticket_end - 1);
    }
    tw_mixer_destroy(audio->mixer);
    tw_free(audio, sizeof *audio);
}

static void tell_time(tw_audio *audio) {
    if (!audio->offline) {
        tw_mixer_set_time(audio->mixer, (uint32_t)(tw_os_now() / 1000000));
    }
}

/* False if the queue is too full to have taken it all, in which case no sound may start. */
static bool catch_up(tw_audio *audio) {
    tell_time(audio);
    if (audio->reset_wanted && !tw_mixer_stop_all(audio->mixer)) {
        return false;
    }
    audio->reset_wanted = false;
    for (int bus = 0; bus < BUSES; bus++) {
        float volume = audio->bus_wanted[bus];
        if (volume != audio->bus_sent[bus] && !tw_mixer_set_bus(audio->mixer, (tw_bus)bus, volume)) {
            return false;
        }
        audio->bus_sent[bus] = volume;
    }
    return true;
}

typedef enum outcome { STARTED, NO_ROOM, UNPLAYABLE } outcome;

/* Fills in where `order` gets its samples, starting `seconds` into them. */
static outcome find_samples(tw_audio *audio, held_sound *held, double seconds, tw_mixer_sound *order) {
    const tw_pcm *pcm = &held->data->pcm;
    bool loops = order->kept;
    if (pcm->samples != NULL && pcm->frames > 0) {
        order->source = (tw_voice_source){pcm->samples, (uint32_t)pcm->frames, pcm->channels, loops};
        order->first_frame = (uint32_t)fmod(round(seconds * TW_AUDIO_RATE), (double)pcm->frames);
        return STARTED;
    }
    if (held->data->encoded == NULL) {
        return UNPLAYABLE;
    }
    if (audio->streams >= (loops ? MAX_STREAMS : MAX_PASSING_STREAMS)) {
        return NO_ROOM;
    }
    tw_error error;
    held->stream = tw_stream_open(held->data, loops, seconds, &error);
    if (held->stream == NULL) {
        tw_warn("%s", error.message);
        return UNPLAYABLE;
    }
    audio->streams++;
    order->source = tw_stream_source(held->stream);
    return STARTED;
}

/* Plays `sound` once, or as `loop` if that is not NULL. Sets `started` only if it did start. */
static outcome start(tw_audio *audio, const tw_sound_desc *sound, const tw_audio_loop *loop, int *started) {
    int ticket = 0;
    while (ticket < TW_MIXER_TICKETS && audio->held[ticket].data != NULL) {
        ticket++;
    }
    if (ticket == TW_MIXER_TICKETS || !tw_mixer_has_room(audio->mixer)) {
        return NO_ROOM;
    }
    held_sound *held = &audio->held[ticket];
    held->data = tw_store_take_sound(audio->store, sound->path);
    if (held->data == NULL) {
        return UNPLAYABLE;
    }
    audio->ticket_end = tw_max_int(audio->ticket_end, ticket + 1);

    tw_mixer_sound order = {
        .settings = settings_of(sound), .priority = sound->priority, .kept = loop != NULL};
    order.bus = loop != NULL && loop->bus == TW_BUS_MUSIC ? TW_BUS_MUSIC : TW_BUS_EFFECTS;
    double seconds = loop != NULL && loop->seconds > FRESH_SECONDS ? loop->seconds : 0;
    if (seconds < sound->fade) {
        order.fade_from = (float)seconds / sound->fade;
        order.fade_frames = frames_of(sound->fade - (float)seconds);
    }
    outcome result = find_samples(audio, held, seconds * order.settings.pitch, &order);
    if (result == STARTED) {
        /* Again, or a sound that was slow to load would be dropped as stale. */
        tell_time(audio);
        tw_mixer_play(audio->mixer, ticket, &order);
        *started = ticket;
    } else {
        release(audio, ticket);
    }
    return result;
}

void tw_audio_play(tw_audio *audio, const tw_sound_desc *sound, uint64_t tag) {
    int ticket = NO_TICKET;
    if (catch_up(audio) && start(audio, sound, NULL, &ticket) == STARTED) {
        audio->held[ticket].tag = tag;
    }
}

void tw_audio_fade_out(tw_audio *audio, uint64_t tag) {
    for (int ticket = 0; tag != 0 && ticket < audio->ticket_end; ticket++) {
        if (audio->held[ticket].tag == tag) {
            audio->held[ticket].tag = 0;
            tw_mixer_stop(audio->mixer, ticket, frames_of(TAKE_BACK_SECONDS));
            return;
        }
    }
}

void tw_audio_set_bus_volume(tw_audio *audio, tw_bus bus, float volume) {
    if ((unsigned)bus < BUSES) {
        audio->bus_wanted[bus] = tw_clamp(volume, 0, MAX_VOLUME);
        catch_up(audio);
    }
}

void tw_audio_set_feed(tw_audio *audio, tw_mixer_feed *feed) {
    tw_mixer_set_feed(audio->mixer, feed);
}

int tw_audio_voice_count(const tw_audio *audio) {
    int count = 0;
    for (int ticket = 0; ticket < audio->ticket_end; ticket++) {
        count += audio->held[ticket].data != NULL && !tw_mixer_finished(audio->mixer, ticket);
    }
    return count;
}

void tw_audio_reset(tw_audio *audio) {
    audio->reset_wanted = true;
    forget_loops(audio);
    catch_up(audio);
}

/* A step that finds no room leaves the slot as it was, so the next update takes it again. */
static void reconcile(tw_audio *audio, loop_slot *slot, const tw_audio_loop *loop) {
    const tw_sound_desc *sound = &loop->sound;
    tw_id path = sound->path != NULL && sound->path[0] != '\0' ? tw_id_of(sound->path) : 0;
    tw_voice_settings settings = settings_of(sound);
    if (path != slot->path || loop->start_tick != slot->start_tick) {
        if (slot->ticket != NO_TICKET && !tw_mixer_stop(audio->mixer, slot->ticket, frames_of(sound->fade))) {
            return;
        }
        *slot = (loop_slot){.ticket = NO_TICKET};
        int ticket = NO_TICKET;
        if (path != 0 && start(audio, sound, loop, &ticket) != NO_ROOM) {
            *slot = (loop_slot){path, loop->start_tick, ticket, settings};
        }
    } else if (slot->ticket != NO_TICKET) {
        bool same = settings.volume == slot->settings.volume && settings.pan == slot->settings.pan &&
                    settings.pitch == slot->settings.pitch;
        if (!same && tw_mixer_change(audio->mixer, slot->ticket, settings)) {
            slot->settings = settings;
        }
    }
}

static void feed_streams(tw_audio *audio) {
    for (int ticket = 0; audio->streams > 0 && ticket < audio->ticket_end; ticket++) {
        if (audio->held[ticket].stream != NULL) {
            tw_stream_feed(audio->held[ticket].stream);
        }
    }
}

void tw_audio_update(tw_audio *audio, const tw_audio_loop loops[TW_MAX_LOOPS]) {
    for (int ticket = 0; ticket < audio->ticket_end; ticket++) {
        if (audio->held[ticket].data != NULL && tw_mixer_finished(audio->mixer, ticket)) {
            release(audio, ticket);
        }
    }
    if (tw_mixer_was_crowded(audio->mixer)) {
        TW_WARN_ONCE("more than %d sounds were on at once, so the oldest of the lowest .priority are cut",
                     TW_MIXER_VOICES);
    }
    feed_streams(audio);
    if (catch_up(audio)) {
        for (int i = 0; i < TW_MAX_LOOPS; i++) {
            reconcile(audio, &audio->loops[i], &loops[i]);
        }
    }
}

void tw_audio_render(void *user, float *samples, int frames) {
    tw_audio *audio = user;
    while (frames > 0) {
        int count = tw_min_int(frames, OFFLINE_FRAMES);
        if (audio->offline) {
            feed_streams(audio);
        }
        tw_mixer_render(audio->mixer, samples, (size_t)count);
        samples += (ptrdiff_t)2 * count;
        frames -= count;
    }
}
