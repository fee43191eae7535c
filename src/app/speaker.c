#include "app/speaker.h"

#include <errno.h>
#include <string.h>

#include <tickwell/debug.h>

#include "formats/sound.h"
#include "platform/os.h"

enum { CHANNELS = 2, BLOCK_FRAMES = 512 };

/* A WAV file counts its bytes in 32 bits. */
static const uint64_t most_frames = (UINT32_MAX - TW_WAV_HEADER_SIZE) / (CHANNELS * sizeof(float));

static bool open_audio(tw_speaker *speaker, tw_store *store, bool offline, tw_error *error) {
    *speaker = (tw_speaker){.audio = tw_audio_create(store, offline, error), .bus_volumes = {1, 1, 1}};
    return speaker->audio != NULL;
}

static bool connect_device(tw_speaker *speaker, tw_backend *backend, tw_error *error) {
    if (!backend->open_audio(backend, tw_audio_render, speaker->audio, error)) {
        tw_speaker_close(speaker, NULL);
        return false;
    }
    speaker->device = backend;
    speaker->waiting_device = NULL;
    return true;
}

bool tw_speaker_open_device(tw_speaker *speaker, tw_store *store, tw_backend *backend, tw_error *error) {
    if (!open_audio(speaker, store, false, error)) {
        return false;
    }
    speaker->waiting_device = backend;
    /* A browser starts sound only from a gesture, so there the device must be waiting for one. */
    return !backend->paces_loop || connect_device(speaker, backend, error);
}

static void write_header(tw_speaker *speaker) {
    uint8_t header[TW_WAV_HEADER_SIZE];
    tw_wav_header(&(tw_pcm){NULL, (size_t)speaker->frames_written, CHANNELS, TW_AUDIO_RATE}, header);
    fwrite(header, 1, sizeof header, speaker->file);
}

bool tw_speaker_open_file(tw_speaker *speaker, tw_store *store, const char *path, tw_error *error) {
    if (open_audio(speaker, store, true, error)) {
        speaker->file = tw_os_open(path, "wb", error);
    }
    if (speaker->file == NULL) {
        tw_speaker_close(speaker, NULL);
        return false;
    }
    speaker->path = path;
    write_header(speaker);
    return true;
}

static bool finish_file(tw_speaker *speaker, tw_error *error) {
    if (fseek(speaker->file, 0, SEEK_SET) == 0) {
        write_header(speaker);
    }
    bool written = !ferror(speaker->file);
    if (fclose(speaker->file) != 0 || !written) {
        return tw_fail(error, "%s: can't write it: %s", speaker->path, strerror(errno));
    }
    return speaker->frames_written < most_frames ||
           tw_fail(error, "%s: a WAV file holds only the first three hours of the mix", speaker->path);
}

bool tw_speaker_close(tw_speaker *speaker, tw_error *error) {
    bool written = speaker->file == NULL || finish_file(speaker, error);
    if (speaker->device != NULL) {
        speaker->device->close_audio(speaker->device);
    }
    tw_audio_destroy(speaker->audio);
    *speaker = (tw_speaker){0};
    return written;
}

static void write_until(tw_speaker *speaker, uint64_t end) {
    end = end < most_frames ? end : most_frames;
    while (speaker->frames_written < end) {
        float samples[BLOCK_FRAMES * CHANNELS];
        uint64_t left = end - speaker->frames_written;
        size_t frames = left < BLOCK_FRAMES ? (size_t)left : BLOCK_FRAMES;
        tw_audio_render(speaker->audio, samples, (int)frames);
        fwrite(samples, CHANNELS * sizeof(float), frames, speaker->file);
        speaker->frames_written += frames;
    }
}

static void match_loops(tw_speaker *speaker, const tw_sim *sim) {
    tw_audio_loop loops[TW_MAX_LOOPS];
    for (int slot = 0; slot < TW_MAX_LOOPS; slot++) {
        tw_sim_loop loop = tw_sim_loop_at(sim, slot);
        /* The tick that started it has ended by now, but has yet to be heard. */
        const uint32_t ticks = tw_tick(sim) > loop.start_tick ? tw_tick(sim) - loop.start_tick - 1 : 0;
        loop.sound.path = speaker->without_loops ? NULL : loop.sound.path;
        loops[slot] = (tw_audio_loop){loop.sound, slot == 0 ? TW_BUS_MUSIC : TW_BUS_EFFECTS, loop.start_tick,
                                      ticks * tw_sim_view_of(sim)->tick_seconds};
    }
    tw_audio_update(speaker->audio, loops);
}

void tw_speaker_follow(tw_speaker *speaker, const tw_sim *sim, const tw_sound_batch *sounds) {
    const tw_game *game = tw_game_of(sim);
    tw_error why;
    if (speaker->waiting_device != NULL &&
        (game->synth.internal.play != NULL || !tw_store_is_empty(tw_sim_view_of(sim)->store)) &&
        !connect_device(speaker, speaker->waiting_device, &why)) {
        tw_warn("running silent: %s", why.message);
    }
    if (speaker->audio == NULL) {
        return;
    }
    static const char *const options[] = {
        [TW_BUS_EFFECTS] = "effects_volume", [TW_BUS_MUSIC] = "music_volume", [TW_BUS_MASTER] = "volume"};
    for (int bus = 0; bus < TW_BUS_COUNT; bus++) {
        float volume = tw_bus_volume(sim, (tw_bus)bus) * tw_option_float(sim, options[bus]);
        if (speaker->bus_volumes[bus] != volume) {
            speaker->bus_volumes[bus] = volume;
            tw_audio_set_bus_volume(speaker->audio, (tw_bus)bus, speaker->bus_volumes[bus]);
        }
    }
    for (int i = 0; i < sounds->count; i++) {
        const tw_batched_sound *sound = &sounds->places[sounds->order[i]];
        tw_audio_play(speaker->audio, &sound->settings, sound->tag);
    }
    match_loops(speaker, sim);
    if (game->synth.internal.play != NULL) {
        game->synth.internal.play(speaker, sim);
    }
    speaker->jumped = false;
    if (speaker->file != NULL) {
        write_until(speaker, speaker->ticks_followed++ * TW_AUDIO_RATE / (uint64_t)game->tick_rate);
    }
}

void tw_speaker_take_back(tw_speaker *speaker, const tw_effect *sound) {
    if (speaker->audio != NULL) {
        tw_audio_fade_out(speaker->audio, tw_effect_tag(sound));
    }
}

void tw_speaker_jump(tw_speaker *speaker, bool without_loops) {
    speaker->without_loops = without_loops;
    speaker->jumped = true;
    if (speaker->audio != NULL) {
        tw_audio_reset(speaker->audio);
    }
}
