/* SDL_mixer mixes only for a device, so it gets one that discards the sound and never waits. The time is
 * taken on its thread, between the hooks that it calls before and after mixing the channels. It has no pitch.
 */
#include "mix.h"

#include <SDL.h>
#include <SDL_mixer.h>

typedef struct Capture {
    Mix_Chunk *chunks[MIX_VOICES];
    double (*now)(void);
    SDL_sem *done;
    float *out;
    int frames;
    double start, seconds;
} Capture;

static void before_mixing(void *user, Uint8 *stream, int size) {
    (void)stream;
    (void)size;
    Capture *capture = user;
    for (int voice = 0; capture->frames == 0 && voice < MIX_VOICES; voice++) {
        Mix_PlayChannel(voice, capture->chunks[voice], 0);
    }
    capture->start = capture->now();
}

static void after_mixing(void *user, Uint8 *stream, int size) {
    Capture *capture = user;
    if (capture->start == 0 || capture->frames == MIX_FRAMES || size != MIX_BLOCK * 4) {
        return;
    }
    capture->seconds += capture->now() - capture->start;
    for (int i = 0; i < 2 * MIX_BLOCK; i++) {
        capture->out[2 * capture->frames + i] = (float)((const Sint16 *)(void *)stream)[i] / 32768;
    }
    capture->frames += MIX_BLOCK;
    if (capture->frames == MIX_FRAMES) {
        SDL_SemPost(capture->done);
    }
}

double peer_mix(const MixWork *work, float out[2 * MIX_FRAMES]) {
    static Sint16 samples[MIX_VOICES][2 * MIX_RATE];
    SDL_setenv("SDL_AUDIODRIVER", "disk", 1);
    SDL_setenv("SDL_DISKAUDIOFILE", "/dev/null", 1);
    SDL_setenv("SDL_DISKAUDIODELAY", "0", 1);
    SDL_LogSetPriority(SDL_LOG_CATEGORY_AUDIO, SDL_NUM_LOG_PRIORITIES);
    for (int voice = 0; voice < MIX_VOICES; voice++) {
        for (int i = 0; i < 2 * MIX_RATE; i++) {
            samples[voice][i] = (Sint16)(work->sounds[voice][i] * 32768);
        }
    }
    if (Mix_OpenAudioDevice(MIX_RATE, AUDIO_S16SYS, 2, MIX_BLOCK, NULL, 0) != 0) {
        return 0;
    }
    Capture capture = {.now = work->now, .done = SDL_CreateSemaphore(0), .out = out};
    Mix_AllocateChannels(MIX_VOICES);
    Mix_Volume(-1, (int)(MIX_MAX_VOLUME * MIX_VOLUME));
    for (int voice = 0; voice < MIX_VOICES; voice++) {
        capture.chunks[voice] = Mix_QuickLoad_RAW((Uint8 *)samples[voice], sizeof samples[voice]);
    }
    Mix_SetPostMix(after_mixing, &capture);
    Mix_HookMusic(before_mixing, &capture);
    bool finished = SDL_SemWaitTimeout(capture.done, 10000) == 0;
    Mix_HookMusic(NULL, NULL);
    Mix_SetPostMix(NULL, NULL);
    for (int voice = 0; voice < MIX_VOICES; voice++) {
        Mix_FreeChunk(capture.chunks[voice]);
    }
    Mix_CloseAudio();
    SDL_DestroySemaphore(capture.done);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    return finished ? capture.seconds : 0;
}
