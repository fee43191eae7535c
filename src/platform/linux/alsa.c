#define _GNU_SOURCE
#include "platform/linux/alsa.h"

#include <alsa/asoundlib.h>
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>

#include <tickwell/debug.h>
#include <tickwell/math.h>
#include <tickwell/memory.h>

#include "platform/os.h"
#include "platform/posix/library.h"

#define MILLISECOND UINT64_C(1000000)
#define BLOCK_FRAMES 240
#define BLOCK_TIME (1000 * MILLISECOND * BLOCK_FRAMES / TW_AUDIO_RATE)
#define FIRST_BUFFER_MS 20U
#define LARGEST_BUFFER_MS 80U
#define RESTING_BUFFER_MS 120U
#define RESTING_BLOCK_FRAMES (6 * BLOCK_FRAMES)
#define WAIT_MS 100
#define MOST_CATCH_UP (200 * MILLISECOND)
#define REOPEN_INTERVAL (500 * MILLISECOND)
/* A Bluetooth headset can take over a second to wake. */
#define LONGEST_STALL (3000 * MILLISECOND)
/* So many underruns, each soon after the last, mean that this machine can't keep so short a buffer filled. */
#define CHRONIC_UNDERRUNS 8
#define UNDERRUN_MEMORY (1000 * MILLISECOND)

/* clang-format off */
#define ALSA_FUNCTIONS(F)                                                                      \
    F(snd_lib_error_set_handler) F(snd_pcm_avail_update) F(snd_pcm_close) F(snd_pcm_get_params) \
    F(snd_pcm_open) F(snd_pcm_prepare) F(snd_pcm_set_params) F(snd_pcm_wait) F(snd_pcm_writei)  \
    F(snd_pcm_state) F(snd_strerror)
/* clang-format on */

typedef struct alsa_api {
    ALSA_FUNCTIONS(TW_LIBRARY_FIELD)
} alsa_api;

struct tw_alsa {
    alsa_api api;
    tw_audio_callback *callback;
    void *user;
    tw_thread *thread;
    atomic_bool stop, wants_rest;

    /* The rest belongs to the thread, once it runs. */
    snd_pcm_t *device; /* NULL while it is lost. */
    unsigned buffer_ms;
    bool is_resting, fades_in;
    int underruns;
    uint64_t last_underrun, last_progress, next_reopen, next_write;
    uint64_t mixed_until;
    float mix[RESTING_BLOCK_FRAMES * 2];
};

/* ALSA prints a page of complaints when there is no sound card; the caller gets one sentence. */
static void ignore_message(const char *file, int line, const char *function, int code, const char *format,
                           ...) {
    (void)file;
    (void)line;
    (void)function;
    (void)code;
    (void)format;
}

static void close_device(tw_alsa *alsa) {
    if (alsa->device != NULL) {
        alsa->api.snd_pcm_close(alsa->device);
        alsa->device = NULL;
    }
}

static unsigned buffer_ms_of(const tw_alsa *alsa) {
    return alsa->is_resting ? RESTING_BUFFER_MS : alsa->buffer_ms;
}

static bool open_device(tw_alsa *alsa, tw_error *error) {
    const alsa_api *api = &alsa->api;
    snd_pcm_t *device = NULL;
    int status = api->snd_pcm_open(&device, "default", SND_PCM_STREAM_PLAYBACK, SND_PCM_NONBLOCK);
    if (status < 0) {
        return tw_fail(error, "there is no sound device (ALSA: %s)", api->snd_strerror(status));
    }
    alsa->device = device;
    status = api->snd_pcm_set_params(device, SND_PCM_FORMAT_S16, SND_PCM_ACCESS_RW_INTERLEAVED, 2,
                                     TW_AUDIO_RATE, 1, buffer_ms_of(alsa) * 1000);
    if (status < 0) {
        close_device(alsa);
        return tw_fail(error, "the sound device can't play 48 kHz stereo (ALSA: %s)",
                       api->snd_strerror(status));
    }
    alsa->last_progress = tw_os_now();
    return true;
}

static void recover(tw_alsa *alsa, long status) {
    uint64_t now = tw_os_now();
    if (status == -EPIPE) {
        alsa->underruns = now - alsa->last_underrun < UNDERRUN_MEMORY ? alsa->underruns + 1 : 1;
        alsa->last_underrun = now;
    }
    if (alsa->underruns >= CHRONIC_UNDERRUNS && alsa->buffer_ms < LARGEST_BUFFER_MS) {
        alsa->underruns = 0;
        alsa->buffer_ms *= 2;
        TW_LOG("sound keeps running dry, so its buffer grows to %u ms", alsa->buffer_ms);
        close_device(alsa);
    } else if (status != -EINTR && (status != -EPIPE || alsa->api.snd_pcm_prepare(alsa->device) < 0)) {
        TW_LOG("the sound device was lost: %s", alsa->api.snd_strerror((int)status));
        close_device(alsa);
    }
}

/* Returns how many frames to write now, even a few: a device starts only when its buffer is full. The mix is
 * asked for only when there is room for it, since waiting with it in hand would add to the latency. */
static long wait_for_room(tw_alsa *alsa) {
    long room = alsa->api.snd_pcm_avail_update(alsa->device);
    long block = alsa->is_resting ? RESTING_BLOCK_FRAMES : BLOCK_FRAMES;
    bool running = alsa->api.snd_pcm_state(alsa->device) == SND_PCM_STATE_RUNNING;
    if (room >= 0 && room < (running ? block : 1)) {
        int status = alsa->api.snd_pcm_wait(alsa->device, WAIT_MS);
        room = status == 0 ? 0 : alsa->api.snd_pcm_avail_update(alsa->device);
        /* Through PulseAudio, an underrun during the wait looks like a failure until the room is asked for.
         */
        room = status < 0 && room >= 0 ? status : room;
    }
    if (room <= 0 && tw_os_now() - alsa->last_progress > LONGEST_STALL && room != -EPIPE) {
        room = -ETIMEDOUT;
    }
    if (room < 0) {
        recover(alsa, room);
    }
    return room < block ? room : block;
}

static void play(tw_alsa *alsa, int frames, bool fades_out) {
    int16_t samples[RESTING_BLOCK_FRAMES * 2];
    alsa->callback(alsa->user, alsa->mix, frames);
    for (int index = 0; index < frames * 2 && (alsa->fades_in || fades_out); index++) {
        const float part = (float)index / (float)(frames * 2);
        alsa->mix[index] *= (alsa->fades_in ? part : 1) * (fades_out ? 1 - part : 1);
    }
    alsa->fades_in = false;
    for (int index = 0; index < frames * 2; index++) {
        samples[index] = (int16_t)lrintf(tw_clamp(alsa->mix[index], -1, 1) * INT16_MAX);
    }
    long written = alsa->api.snd_pcm_writei(alsa->device, samples, (snd_pcm_uframes_t)frames);
    if (written < 0 && written != -EAGAIN) {
        recover(alsa, written);
    }
    alsa->last_progress = alsa->mixed_until = tw_os_now();
}

static uint64_t not_too_long_ago(uint64_t time) {
    uint64_t now = tw_os_now();
    return now > time + MOST_CATCH_UP ? now - MOST_CATCH_UP : time;
}

/* A null or file device takes all that it is given. No real one's clock is a hundredth fast. */
static void stay_near_real_time(tw_alsa *alsa, long frames) {
    alsa->next_write =
        not_too_long_ago(alsa->next_write) + BLOCK_TIME * (uint64_t)frames / BLOCK_FRAMES * 99 / 100;
    tw_os_sleep_until(alsa->next_write);
}

static void discard_what_is_due(tw_alsa *alsa) {
    alsa->mixed_until = not_too_long_ago(alsa->mixed_until);
    tw_os_sleep_until(alsa->mixed_until + BLOCK_TIME);
    for (uint64_t now = tw_os_now(); alsa->mixed_until + BLOCK_TIME <= now; alsa->mixed_until += BLOCK_TIME) {
        alsa->callback(alsa->user, alsa->mix, BLOCK_FRAMES);
    }
}

/* A buffer's size is fixed while it is open. What it holds is played out first, so nothing is lost. */
static void change_rest(tw_alsa *alsa) {
    tw_os_sleep_until(tw_os_now() + buffer_ms_of(alsa) * MILLISECOND);
    close_device(alsa);
    alsa->is_resting = !alsa->is_resting;
    alsa->fades_in = true;
    alsa->next_reopen = alsa->next_write = 0;
}

static void feed_device(void *user) {
    tw_alsa *alsa = user;
    pthread_setname_np(pthread_self(), "sound");
    /* Most players may not do this, and then the thread keeps its ordinary priority. */
    pthread_setschedparam(pthread_self(), SCHED_RR | SCHED_RESET_ON_FORK, &(struct sched_param){1});
    alsa->mixed_until = tw_os_now();
    while (!atomic_load(&alsa->stop)) {
        if (alsa->device == NULL && tw_os_now() >= alsa->next_reopen) {
            open_device(alsa, NULL);
            alsa->next_reopen = tw_os_now() + REOPEN_INTERVAL;
        }
        long room = alsa->device != NULL ? wait_for_room(alsa) : 0;
        if (room > 0 && atomic_load(&alsa->wants_rest) != alsa->is_resting) {
            play(alsa, (int)room, true);
            change_rest(alsa);
        } else if (room > 0) {
            play(alsa, (int)room, false);
            stay_near_real_time(alsa, room);
        } else {
            discard_what_is_due(alsa);
        }
    }
}

static bool start(tw_alsa *alsa, tw_error *error) {
    if (!TW_LIBRARY_LOAD("libasound.so.2", ALSA_FUNCTIONS, &alsa->api, error)) {
        return false;
    }
    alsa->api.snd_lib_error_set_handler(ignore_message);
    tw_error why;
    if (open_device(alsa, &why)) {
        snd_pcm_uframes_t buffer = 0;
        snd_pcm_uframes_t period = 0;
        alsa->api.snd_pcm_get_params(alsa->device, &buffer, &period);
        TW_LOG("ALSA has a buffer of %lu frames in periods of %lu", buffer, period);
    } else {
        tw_warn("running silent: %s; sound starts when there is a device", why.message);
    }
    alsa->thread = tw_thread_start(feed_device, alsa);
    return alsa->thread != NULL || tw_fail(error, "can't start a thread for sound");
}

tw_alsa *tw_alsa_open(tw_audio_callback *callback, void *user, tw_error *error) {
    tw_alsa *alsa = tw_alloc(sizeof *alsa);
    if (alsa == NULL) {
        tw_fail(error, "not enough memory for sound");
        return NULL;
    }
    alsa->callback = callback;
    alsa->user = user;
    alsa->buffer_ms = FIRST_BUFFER_MS;
    if (!start(alsa, error)) {
        tw_alsa_close(alsa);
        return NULL;
    }
    return alsa;
}

void tw_alsa_rest(tw_alsa *alsa, bool resting) {
    atomic_store(&alsa->wants_rest, resting);
}

void tw_alsa_close(tw_alsa *alsa) {
    if (alsa != NULL) {
        atomic_store(&alsa->stop, true);
        tw_thread_join(alsa->thread);
        close_device(alsa);
        tw_free(alsa, sizeof *alsa);
    }
}
