/* SDL3 mixes a device's streams by reading each and adding it in, which is done here with no device. Only
 * that is timed: the sounds are queued beforehand. */
#include "mix.h"

#include <SDL3/SDL.h>

double peer_mix(const MixWork *work, float out[2 * MIX_FRAMES]) {
    const SDL_AudioSpec spec = {SDL_AUDIO_F32, 2, MIX_RATE};
    SDL_AudioStream *streams[MIX_VOICES];
    for (int voice = 0; voice < MIX_VOICES; voice++) {
        streams[voice] = SDL_CreateAudioStream(&spec, &spec);
        SDL_SetAudioStreamFrequencyRatio(streams[voice], work->pitches[voice]);
        SDL_PutAudioStreamData(streams[voice], work->sounds[voice], sizeof work->sounds[voice]);
    }
    double start = work->now();
    for (size_t frame = 0; frame < MIX_FRAMES; frame += MIX_BLOCK) {
        float block[2 * MIX_BLOCK];
        SDL_memset(out + 2 * frame, 0, sizeof block);
        for (int voice = 0; voice < MIX_VOICES; voice++) {
            SDL_GetAudioStreamData(streams[voice], block, sizeof block);
            SDL_MixAudio((Uint8 *)(out + 2 * frame), (const Uint8 *)block, SDL_AUDIO_F32, sizeof block,
                         MIX_VOLUME);
        }
    }
    double seconds = work->now() - start;
    for (int voice = 0; voice < MIX_VOICES; voice++) {
        SDL_DestroyAudioStream(streams[voice]);
    }
    return seconds;
}
