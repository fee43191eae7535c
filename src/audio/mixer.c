#include "audio/mixer.h"

#include <string.h>

#include <tickwell/memory.h>

#include "audio/limiter.h"

enum {
    QUEUE_SIZE = 1024,           /* A power of two, so that the counts may wrap. */
    SEATS = 2 * TW_MIXER_VOICES, /* A stolen voice fades out beside the one that took its place. */
    BLOCK = 512,
    LATE_MILLISECONDS = 500
};

typedef enum command_kind { PLAY, CHANGE, STOP, STOP_ALL, SET_BUS } command_kind;

typedef struct command {
    command_kind kind;
    int ticket;
    uint32_t time;
    tw_mixer_sound sound; /* The fields that the kind needs. */
} command;

typedef struct seat {
    tw_voice voice;
    int ticket;
    tw_bus bus;
    int32_t priority;
    bool kept;
} seat;

struct tw_mixer {
    /* Written by the thread that commands. */
    _Atomic(uint32_t) sent, time;
    command queue[QUEUE_SIZE];
    _Atomic(tw_mixer_feed *) feed;

    atomic_bool in_use[TW_MIXER_TICKETS];

    /* Written by the thread that renders. */
    _Atomic(uint32_t) taken;
    atomic_bool was_crowded;
    seat seats[SEATS]; /* Oldest first. */
    int seat_count;
    float buses[TW_BUS_MASTER + 1];
    tw_limiter limiter;
    tw_mix_path path;
};

tw_mixer *tw_mixer_create(void) {
    tw_mixer *mixer = tw_alloc(sizeof *mixer);
    if (mixer != NULL) {
        for (int bus = 0; bus < TW_COUNT(mixer->buses); bus++) {
            mixer->buses[bus] = 1;
        }
        tw_limiter_init(&mixer->limiter);
        mixer->path = tw_mix_best_path();
    }
    return mixer;
}

void tw_mixer_destroy(tw_mixer *mixer) {
    tw_mixer_feed *feed = mixer != NULL ? atomic_load(&mixer->feed) : NULL;
    if (feed != NULL) {
        feed->destroy(feed);
    }
    tw_free(mixer, sizeof *mixer);
}

void tw_mixer_set_feed(tw_mixer *mixer, tw_mixer_feed *feed) {
    atomic_store_explicit(&mixer->feed, feed, memory_order_release);
}

bool tw_mixer_has_room(const tw_mixer *mixer) {
    uint32_t sent = atomic_load_explicit(&mixer->sent, memory_order_relaxed);
    return sent - atomic_load_explicit(&mixer->taken, memory_order_acquire) < QUEUE_SIZE;
}

static bool enqueue(tw_mixer *mixer, command_kind kind, int ticket, const tw_mixer_sound *sound) {
    if (!tw_mixer_has_room(mixer)) {
        return false;
    }
    uint32_t sent = atomic_load_explicit(&mixer->sent, memory_order_relaxed);
    if (kind == PLAY) {
        atomic_store_explicit(&mixer->in_use[ticket], true, memory_order_relaxed);
    }
    uint32_t time = atomic_load_explicit(&mixer->time, memory_order_relaxed);
    mixer->queue[sent % QUEUE_SIZE] = (command){kind, ticket, time, *sound};
    atomic_store_explicit(&mixer->sent, sent + 1, memory_order_release);
    return true;
}

bool tw_mixer_play(tw_mixer *mixer, int ticket, const tw_mixer_sound *sound) {
    return enqueue(mixer, PLAY, ticket, sound);
}

bool tw_mixer_change(tw_mixer *mixer, int ticket, tw_voice_settings settings) {
    return enqueue(mixer, CHANGE, ticket, &(tw_mixer_sound){.settings = settings});
}

bool tw_mixer_stop(tw_mixer *mixer, int ticket, uint32_t fade_frames) {
    return enqueue(mixer, STOP, ticket, &(tw_mixer_sound){.fade_frames = fade_frames});
}

bool tw_mixer_stop_all(tw_mixer *mixer) {
    return enqueue(mixer, STOP_ALL, 0, &(tw_mixer_sound){.fade_frames = 0});
}

bool tw_mixer_set_bus(tw_mixer *mixer, tw_bus bus, float volume) {
    return enqueue(mixer, SET_BUS, 0, &(tw_mixer_sound){.settings.volume = volume, .bus = bus});
}

bool tw_mixer_finished(const tw_mixer *mixer, int ticket) {
    return !atomic_load_explicit(&mixer->in_use[ticket], memory_order_acquire);
}

bool tw_mixer_was_crowded(const tw_mixer *mixer) {
    return atomic_load_explicit(&mixer->was_crowded, memory_order_relaxed);
}

void tw_mixer_set_time(tw_mixer *mixer, uint32_t milliseconds) {
    atomic_store_explicit(&mixer->time, milliseconds, memory_order_relaxed);
}

/* The rest runs on the thread that renders. */

static void return_ticket(tw_mixer *mixer, int ticket) {
    atomic_store_explicit(&mixer->in_use[ticket], false, memory_order_release);
}

static void vacate(tw_mixer *mixer, seat *place) {
    return_ticket(mixer, place->ticket);
    mixer->seat_count--;
    memmove(place, place + 1, (size_t)(mixer->seats + mixer->seat_count - place) * sizeof *place);
}

static void apply_settings(const tw_mixer *mixer, seat *place, tw_voice_settings settings) {
    tw_voice_set(&place->voice, settings, mixer->buses[place->bus] * mixer->buses[TW_BUS_MASTER]);
}

static bool is_leaving(const seat *place) {
    return place->voice.stopping && place->voice.fade.frames <= TW_VOICE_QUICK_FADE;
}

/* With every voice busy, cuts the oldest of the lowest priority, unless that is above `sound`'s. */
static bool free_a_voice(tw_mixer *mixer, const tw_mixer_sound *sound) {
    seat *victim = NULL;
    int busy = 0;
    for (seat *place = mixer->seats; place < mixer->seats + mixer->seat_count; place++) {
        if (!is_leaving(place)) {
            busy++;
            victim = !place->kept && (victim == NULL || place->priority < victim->priority) ? place : victim;
        }
    }
    if (busy < TW_MIXER_VOICES) {
        return true;
    }
    atomic_store_explicit(&mixer->was_crowded, true, memory_order_relaxed);
    if (victim == NULL || (!sound->kept && victim->priority > sound->priority)) {
        return false;
    }
    tw_voice_stop(&victim->voice, 0);
    return true;
}

/* Fewer than half of the seats are busy, so there are voices leaving: the one nearest to silence goes now. */
static void free_a_seat(tw_mixer *mixer) {
    seat *nearest = NULL;
    for (seat *place = mixer->seats; place < mixer->seats + mixer->seat_count; place++) {
        if (is_leaving(place) && (nearest == NULL || place->voice.fade.frames < nearest->voice.fade.frames)) {
            nearest = place;
        }
    }
    if (nearest != NULL) {
        vacate(mixer, nearest);
    }
}

static void start(tw_mixer *mixer, const command *order) {
    const tw_mixer_sound *sound = &order->sound;
    uint32_t waited = atomic_load_explicit(&mixer->time, memory_order_relaxed) - order->time;
    if ((waited > LATE_MILLISECONDS && !sound->kept) || !free_a_voice(mixer, sound)) {
        return_ticket(mixer, order->ticket);
        return;
    }
    if (mixer->seat_count == SEATS) {
        free_a_seat(mixer);
    }
    seat *place = &mixer->seats[mixer->seat_count++];
    *place =
        (seat){.ticket = order->ticket, .bus = sound->bus, .priority = sound->priority, .kept = sound->kept};
    place->voice.source = sound->source;
    place->voice.position = (uint64_t)sound->first_frame << 32;
    place->voice.fade = (tw_ramp){sound->fade_frames > 0 ? sound->fade_from : 1, 1, sound->fade_frames};
    apply_settings(mixer, place, sound->settings);
}

static void obey(tw_mixer *mixer, const command *order) {
    if (order->kind == PLAY) {
        start(mixer, order);
        return;
    }
    if (order->kind == SET_BUS) {
        mixer->buses[order->sound.bus] = order->sound.settings.volume;
    }
    for (seat *place = mixer->seats; place < mixer->seats + mixer->seat_count; place++) {
        bool named = place->ticket == order->ticket;
        if (order->kind == SET_BUS) {
            apply_settings(mixer, place, place->voice.settings);
        } else if (order->kind == CHANGE && named) {
            apply_settings(mixer, place, order->sound.settings);
        } else if (order->kind == STOP_ALL || (order->kind == STOP && named)) {
            tw_voice_stop(&place->voice, order->sound.fade_frames);
        }
    }
}

static void obey_queue(tw_mixer *mixer) {
    uint32_t sent = atomic_load_explicit(&mixer->sent, memory_order_acquire);
    for (uint32_t next = atomic_load_explicit(&mixer->taken, memory_order_relaxed); next != sent; next++) {
        obey(mixer, &mixer->queue[next % QUEUE_SIZE]);
    }
    atomic_store_explicit(&mixer->taken, sent, memory_order_release);
}

static void render_block(tw_mixer *mixer, float *samples, size_t frames) {
    memset(samples, 0, frames * 2 * sizeof(float));
    tw_mix_group group = {mixer->path};
    for (int i = 0; i < mixer->seat_count;) {
        if (tw_voice_mix(&mixer->seats[i].voice, &group, samples, frames)) {
            i++;
        } else {
            tw_mix_group_flush(&group); /* Before its samples may be freed. */
            vacate(mixer, &mixer->seats[i]);
        }
    }
    tw_mix_group_flush(&group);
    tw_mixer_feed *feed = atomic_load_explicit(&mixer->feed, memory_order_acquire);
    if (feed != NULL) {
        feed->mix(feed, samples, frames, mixer->buses);
    }
    tw_limiter_process(&mixer->limiter, samples, frames);
}

void tw_mixer_render(tw_mixer *mixer, float *samples, size_t frames) {
    obey_queue(mixer);
    for (size_t done = 0; done < frames; done += BLOCK) {
        render_block(mixer, samples + 2 * done, frames - done < BLOCK ? frames - done : BLOCK);
    }
}
