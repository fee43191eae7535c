#include "platform/sdl/sdl.h"

enum { BLOCK_FRAMES = 512, FRAME_BYTES = 2 * sizeof(float) };

static void feed(void *user, SDL_AudioStream *stream, int bytes_needed, int bytes_asked) {
    (void)bytes_asked;
    tw_sdl *sdl = user;
    float samples[2 * BLOCK_FRAMES];
    for (int left = (bytes_needed + FRAME_BYTES - 1) / FRAME_BYTES; left > 0; left -= BLOCK_FRAMES) {
        int frames = left < BLOCK_FRAMES ? left : BLOCK_FRAMES;
        sdl->mix(sdl->mix_user, samples, frames);
        SDL_PutAudioStreamData(stream, samples, frames * FRAME_BYTES);
    }
}

static void close_audio(tw_backend *backend) {
    tw_sdl *sdl = tw_sdl_of(backend);
    if (sdl->stream != NULL) {
        SDL_DestroyAudioStream(sdl->stream);
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        sdl->stream = NULL;
    }
}

static bool open_audio(tw_backend *backend, tw_audio_callback *callback, void *user, tw_error *error) {
    tw_sdl *sdl = tw_sdl_of(backend);
    if (!SDL_InitSubSystem(SDL_INIT_AUDIO)) {
        return tw_fail(error, "can't open the sound device: %s", SDL_GetError());
    }
    sdl->mix = callback;
    sdl->mix_user = user;
    /* A stream on the default device follows it when headphones are plugged in. */
    SDL_AudioSpec format = {.format = SDL_AUDIO_F32, .channels = 2, .freq = TW_AUDIO_RATE};
    sdl->stream = SDL_OpenAudioDeviceStream(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &format, feed, sdl);
    if (sdl->stream == NULL) {
        tw_fail(error, "can't open the sound device: %s", SDL_GetError());
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        return false;
    }
    SDL_ResumeAudioStreamDevice(sdl->stream);
    return true;
}

void tw_sdl_add_audio(tw_backend *backend) {
    backend->open_audio = open_audio;
    backend->close_audio = close_audio;
}
