#include "formats/sound.h"

static void put(uint8_t *at, uint64_t value, int size) {
    value = value < UINT32_MAX ? value : UINT32_MAX;
    for (int i = 0; i < size; i++) {
        at[i] = (uint8_t)(value >> 8 * i);
    }
}

void tw_wav_header(const tw_pcm *pcm, uint8_t header[TW_WAV_HEADER_SIZE]) {
    static const uint8_t layout[] =
        "RIFF....WAVEfmt \22\0\0\0\3\0............\40\0\0\0fact\4\0\0\0....data....";
    _Static_assert(sizeof layout == TW_WAV_HEADER_SIZE + 1, "the layout is the header");
    uint64_t frame_size = (uint64_t)pcm->channels * sizeof(float);
    for (int i = 0; i < TW_WAV_HEADER_SIZE; i++) {
        header[i] = layout[i];
    }
    put(header + 4, pcm->frames * frame_size + TW_WAV_HEADER_SIZE - 8, 4);
    put(header + 22, (uint64_t)pcm->channels, 2);
    put(header + 24, (uint64_t)pcm->rate, 4);
    put(header + 28, (uint64_t)pcm->rate * frame_size, 4);
    put(header + 32, frame_size, 2);
    put(header + 46, pcm->frames, 4);
    put(header + 54, pcm->frames * frame_size, 4);
}
