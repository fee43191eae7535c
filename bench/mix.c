/* The rows `mix` and `mix-pitched`. The engine plays WAV files by path, through the calls that the app makes
 * for a game, and its time includes the queue and the limiter. */
#define _POSIX_C_SOURCE 200809L
#include "mix.h"

#include <dlfcn.h>
#include <math.h>
#include <stdlib.h>
#include <time.h>

#include <tickwell/tickwell.h>

#include "audio/audio.h"
#include "audio/limiter.h"
#include "bench.h"
#include "platform/os.h"

enum { ROUNDS = 20, PATH_SIZE = 64 };

/* How far apart two mixes may be, in decibels. SDL_mixer's rounding to 16 bits is near -60. */
#define TOLERANCE (-50)
/* From the seconds of a round to nanoseconds for each voice and frame. */
#define TO_NANOSECONDS_EACH (1e9 / (MIX_VOICES * MIX_FRAMES))

static double thread_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* Each channel is a tone of its own, quiet enough that no mixer clips. Pitches run from 0.5 to 2. */
static void make_work(MixWork *work, bool pitched) {
    work->now = thread_seconds;
    for (int voice = 0; voice < MIX_VOICES; voice++) {
        work->pitches[voice] = pitched ? 0.5f + 1.5f * (float)voice / MIX_VOICES : 1;
        for (int i = 0; i < 2 * MIX_RATE; i++) {
            double hertz = 110 + 37 * voice + 13 * (i % 2);
            work->sounds[voice][i] = (float)(0.1 * sin(6.283185307179586 * hertz * (i >> 1) / MIX_RATE));
        }
    }
}

static const char *sound_path(char path[PATH_SIZE], const char *folder, int voice) {
    snprintf(path, PATH_SIZE, "%s%s%d.wav", folder, folder[0] != '\0' ? "/" : "", voice);
    return path;
}

static bool write_sounds(const MixWork *work, const char *folder, tw_error *error) {
    uint8_t header[TW_WAV_HEADER_SIZE];
    tw_wav_header(&(tw_pcm){.frames = MIX_RATE, .channels = 2, .rate = MIX_RATE}, header);
    for (int voice = 0; voice < MIX_VOICES; voice++) {
        char path[PATH_SIZE];
        FILE *file = tw_os_open(sound_path(path, folder, voice), "wb", error);
        if (file == NULL) {
            return false;
        }
        size_t parts = fwrite(header, sizeof header, 1, file);
        parts += fwrite(work->sounds[voice], sizeof work->sounds[voice], 1, file);
        if (fclose(file) != 0 || parts != 2) {
            return tw_fail(error, "%s: can't write it", path);
        }
    }
    return true;
}

static void remove_sounds(const char *folder) {
    for (int voice = 0; voice < MIX_VOICES; voice++) {
        char path[PATH_SIZE];
        tw_os_remove(sound_path(path, folder, voice), NULL);
    }
    tw_os_remove(folder, NULL);
}

static double mix_with_tickwell(const MixWork *work, tw_store *store, float out[2 * MIX_FRAMES]) {
    tw_audio *audio = tw_audio_create(store, true, NULL);
    if (audio == NULL) {
        return 0;
    }
    for (int voice = 0; voice < MIX_VOICES; voice++) {
        char path[PATH_SIZE];
        tw_audio_play(audio,
                      &TW_SOUND(sound_path(path, "", voice), MIX_VOLUME, .pitch = work->pitches[voice]), 0);
    }
    double start = thread_seconds();
    for (size_t frame = 0; frame < MIX_FRAMES; frame += MIX_BLOCK) {
        tw_audio_render(audio, out + 2 * frame, MIX_BLOCK);
    }
    double seconds = thread_seconds() - start;
    tw_audio_destroy(audio);
    return seconds;
}

/* In decibels. The first block is left out, because the engine rounds off a sound's start. */
static double difference(const float *ours, const float *theirs) {
    double error = 0;
    double energy = 0;
    for (int i = 2 * MIX_BLOCK; i < 2 * (MIX_FRAMES - TW_LIMITER_DELAY); i++) {
        error += pow(ours[i + 2 * TW_LIMITER_DELAY] - theirs[i], 2);
        energy += pow(theirs[i], 2);
    }
    return 10 * log10(error / energy);
}

/* Keeps the least times so far in `ours` and `theirs`. */
static bool time_against(const MixWork *work, tw_store *store, const char *peer, double *ours, double *theirs,
                         tw_error *error) {
    static float our_mix[2 * MIX_FRAMES];
    static float their_mix[2 * MIX_FRAMES];
    char name[PATH_SIZE];
    snprintf(name, sizeof name, "bench_mix_%s.so", peer);
    void *module = dlopen(bench_beside(name), RTLD_NOW | RTLD_LOCAL);
    MixRound *mix = NULL;
    if (module == NULL || (*(void **)&mix = dlsym(module, "peer_mix")) == NULL) {
        return tw_fail(error, "%s", dlerror());
    }
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        /* A peer is handed its samples just before it is timed, so ours must not come from further away. */
        mix_with_tickwell(work, store, our_mix);
        *ours = fmin(*ours, mix_with_tickwell(work, store, our_mix));
        best = fmin(best, mix(work, their_mix));
        if (*ours == 0 || best == 0) {
            return tw_fail(error, "%s could not be started", best == 0 ? peer : "the mixer");
        }
        double apart = difference(our_mix, their_mix);
        if (!(apart < TOLERANCE)) {
            return tw_fail(error, "the mix of %s differs from ours by %.1f dB", peer, apart);
        }
    }
    fprintf(stderr, "  %s: %.2f ns\n", peer, best * TO_NANOSECONDS_EACH);
    *theirs = fmin(*theirs, best);
    return true;
}

static bool run_row(const char *row, bool pitched) {
    static const tw_game game = {.title = "Mix"};
    static MixWork work;
    if (!bench_wants(row)) {
        return true;
    }
    make_work(&work, pitched);
    char folder[] = "/tmp/tickwell-mix-XXXXXX";
    if (mkdtemp(folder) == NULL) {
        perror(folder);
        return false;
    }
    tw_error error;
    double ours = INFINITY;
    double theirs = INFINITY;
    tw_store *store = write_sounds(&work, folder, &error) ? tw_store_create(&game, folder, &error) : NULL;
    bool ok = store != NULL && time_against(&work, store, "sdl3", &ours, &theirs, &error) &&
              (pitched || time_against(&work, store, "sdl_mixer", &ours, &theirs, &error));
    if (ok) {
        bench_report(row, ours * TO_NANOSECONDS_EACH, theirs * TO_NANOSECONDS_EACH, "ns");
    } else {
        fprintf(stderr, "%s: %s\n", row, error.message);
    }
    tw_store_destroy(store);
    remove_sounds(folder);
    return ok;
}

bool bench_mixing(void) {
    bool ok = run_row("mix", false);
    return run_row("mix-pitched", true) && ok;
}
