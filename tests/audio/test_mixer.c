#include "measure.h"

#include <string.h>

#include "audio/limiter.h"
#include "audio/mixer.h"

/* The mixer under test, and all that it has rendered. */
static tw_mixer *mixer;
static float heard[2 * 3 * RATE];
static size_t heard_frames;
static tw_pcm sounds[4];
static int sound_count;

static int set_up(void **state __attribute__((unused))) {
    mixer = tw_mixer_create();
    heard_frames = 0;
    return 0;
}

static int tear_down(void **state __attribute__((unused))) {
    tw_mixer_destroy(mixer);
    while (sound_count > 0) {
        free_tone(&sounds[--sound_count]);
    }
    return 0;
}

static tw_mixer_sound tone(double hertz, float amplitude, int channels, uint32_t frames) {
    sounds[sound_count] = make_tone(hertz, amplitude, RATE, channels, frames);
    return (tw_mixer_sound){{sounds[sound_count++].samples, frames, channels, .loops = true}, {1, 0, 1}};
}

/* A constant, so that the output is the gain itself. */
static tw_mixer_sound level(float amplitude) {
    return tone(0, amplitude, 1, 1000);
}

/* Renders in blocks of an awkward size, and returns the left channel of the result. */
static Channel render(size_t frames) {
    float *start = heard + 2 * heard_frames;
    heard_frames += frames;
    assert_true(heard_frames <= TW_COUNT(heard) / 2);
    for (size_t done = 0; done < frames; done += 251) {
        tw_mixer_render(mixer, start + 2 * done, frames - done < 251 ? frames - done : 251);
    }
    return (Channel){start, frames, 2};
}

static Channel all_heard(void) {
    return (Channel){heard, heard_frames, 2};
}

/* The left and right samples once every ramp has ended. */
static const float *settled(void) {
    render(1000);
    return heard + 2 * (heard_frames - 1);
}

TEST(a_sound_at_full_volume_passes_unchanged_and_then_ends) {
    tw_mixer_sound sound = tone(997, 0.9f, 2, 2000);
    sound.source.loops = false;
    tw_mixer_play(mixer, 7, &sound);
    render(1900);
    assert_false(tw_mixer_finished(mixer, 7));
    render(100 + TW_LIMITER_DELAY);
    assert_true(tw_mixer_finished(mixer, 7));
    const size_t edge = 56;
    assert_memory_equal(heard + 2 * (TW_LIMITER_DELAY + edge), sound.source.samples + 2 * edge,
                        2 * (2000 - 2 * edge) * sizeof(float));
    assert_true(peak_of(render(100)) == 0);
}

TEST(mono_pans_at_constant_power) {
    tw_mixer_sound sound = level(0.5f);
    tw_mixer_play(mixer, 0, &sound);
    for (int step = -2; step <= 2; step++) {
        tw_mixer_change(mixer, 0, (tw_voice_settings){0.5f, (float)step / 2, 1});
        const float *out = settled();
        assert_near(out[0] * out[0] + out[1] * out[1], 2 * 0.25 * 0.25, 1e-6);
        assert_int_equal((out[1] > out[0]) - (out[1] < out[0]), (step > 0) - (step < 0));
        assert_int_equal(out[0] * out[1] == 0, step == -2 || step == 2);
    }
}

TEST(stereo_pans_by_losing_its_far_side) {
    tw_mixer_sound sound = tone(0, 0.5f, 2, 100);
    sound.settings.pan = 1;
    tw_mixer_play(mixer, 0, &sound);
    const float *out = settled();
    assert_near(out[0], 0, 0);
    assert_near(out[1], 0.5, 0);
}

TEST(each_bus_scales_its_own_sounds_and_the_master_all) {
    tw_mixer_sound effect = level(0.1f);
    tw_mixer_sound music = level(0.4f);
    music.bus = TW_BUS_MUSIC;
    tw_mixer_play(mixer, 0, &effect);
    tw_mixer_play(mixer, 1, &music);
    assert_near(*settled(), 0.5, 1e-6);
    tw_mixer_set_bus(mixer, TW_BUS_MUSIC, 0.5f);
    assert_near(*settled(), 0.3, 1e-6);
    tw_mixer_set_bus(mixer, TW_BUS_EFFECTS, 0);
    assert_near(*settled(), 0.2, 1e-6);
    tw_mixer_set_bus(mixer, TW_BUS_MASTER, 0.25f);
    assert_near(*settled(), 0.05, 1e-6);
}

/* A tick at a seam would show as residue: each of these goes round its loop dozens of times. */
TEST(pitch_scales_the_frequency_and_a_loop_has_no_seam) {
    const float pitches[] = {1, 0.125f, 0.5f, 0.77f, 1.0594631f, 2, 3.3f, 8};
    for (int channels = 1; channels <= 2; channels++) {
        tw_mixer_sound sound = tone(1000, 0.5f, channels, channels == 1 ? 48 : 240);
        for (int i = 0; i < TW_COUNT(pitches); i++) {
            sound.settings.pitch = pitches[i];
            heard_frames = 0;
            tw_mixer_stop_all(mixer);
            tw_mixer_play(mixer, i, &sound);
            settled();
            Tone found = fit_tone(render(RATE / 2), 1000.0 * pitches[i]);
            assert_near(found.amplitude, 0.5, 1e-4);
            assert_true(found.residue < -85);
        }
        tw_mixer_stop_all(mixer);
        settled();
    }
}

TEST(sounds_of_a_few_frames_play_at_any_pitch) {
    const float pitches[] = {0.125f, 1, 1.5f, 8};
    for (uint32_t frames = 1; frames <= 4; frames++) {
        tw_mixer_sound sound = tone(0, 0.5f, 1 + (int)frames % 2, frames);
        for (int i = 0; i < 2 * TW_COUNT(pitches); i++) {
            sound.settings.pitch = pitches[i / 2];
            sound.source.loops = i % 2 == 0;
            tw_mixer_play(mixer, 0, &sound);
            assert_near(*settled(), sound.source.loops ? 0.5 : 0, 1e-6);
            assert_int_equal(tw_mixer_finished(mixer, 0), !sound.source.loops);
            tw_mixer_stop(mixer, 0, 0);
            settled();
        }
    }
}

TEST(a_sound_that_starts_and_ends_abruptly_is_rounded_off) {
    tw_mixer_sound sound = level(0.9f);
    sound.source.loops = false;
    for (int i = 0; i < 3; i++) {
        sound.settings.pitch = 1 + 0.7f * (float)i;
        tw_mixer_play(mixer, 0, &sound);
        assert_near(peak_of(render(1200)), 0.9, 1e-6);
    }
    assert_true(largest_step(all_heard()) < 0.9 / 45);
}

TEST(changes_and_stops_glide) {
    tw_mixer_sound sound = level(0.6f);
    tw_mixer_play(mixer, 0, &sound);
    settled();
    heard_frames = 0;
    tw_mixer_change(mixer, 0, (tw_voice_settings){0.1f, 0, 1});
    render(300);
    tw_mixer_change(mixer, 0, (tw_voice_settings){1, -1, 2});
    settled();
    tw_mixer_set_bus(mixer, TW_BUS_MASTER, 0);
    settled();
    tw_mixer_set_bus(mixer, TW_BUS_MASTER, 1);
    settled();
    tw_mixer_stop(mixer, 0, 0);
    assert_near(*settled(), 0, 0);
    assert_true(tw_mixer_finished(mixer, 0));
    assert_true(largest_step(all_heard()) < 0.85 / 230);
}

TEST(fades_take_the_time_asked_for) {
    tw_mixer_sound sound = level(0.8f);
    sound.fade_frames = 20000;
    tw_mixer_play(mixer, 0, &sound);
    render(30000);
    tw_mixer_stop(mixer, 0, 10000);
    render(11000);
    const double expected[][2] = {{5000, 0.2},  {15000, 0.6},  {20000, 0.8},
                                  {32500, 0.6}, {39000, 0.08}, {40000, 0}};
    for (int i = 0; i < TW_COUNT(expected); i++) {
        assert_near(heard[2 * ((size_t)expected[i][0] + TW_LIMITER_DELAY)], expected[i][1], 1e-4);
    }
}

TEST(the_limiter_holds_a_loud_bass_note_under_the_ceiling_without_distorting_it_and_lets_go) {
    tw_mixer_sound quiet = level(0.25f);
    tw_mixer_sound loud = tone(50, 0.9f, 2, 960);
    for (int i = 0; i < 20; i++) {
        tw_mixer_play(mixer, i, &loud);
    }
    render(4800);
    Tone found = fit_tone(render(RATE / 2), 50);
    assert_near(found.amplitude, 0.98, 0.001);
    assert_true(found.residue < -80);
    tw_mixer_stop_all(mixer);
    tw_mixer_play(mixer, 20, &quiet);
    render((size_t)2 * RATE);
    assert_near(*settled(), 0.25, 0);
    assert_true(peak_of(all_heard()) < 0.9801);
}

TEST(no_spike_or_nan_gets_past_the_limiter) {
    tw_mixer_sound sound = tone(440, 0.5f, 1, RATE);
    const float spikes[] = {1.1f, -30, NAN, 4, INFINITY, -1000};
    for (size_t i = 0; i < 60; i++) {
        sounds[0].samples[100 + i * 97] = spikes[i % 6];
    }
    sound.source.loops = false;
    tw_mixer_play(mixer, 0, &sound);
    assert_true(peak_of(render(RATE * 9 / 10)) < 0.981);
    assert_near(peak_of(render(1000)), 0.5, 0.01);
}

static void play_at_priority(int ticket, tw_mixer_sound sound, int priority) {
    sound.priority = priority;
    assert_true(tw_mixer_play(mixer, ticket, &sound));
}

static void assert_finished_of(int tickets, int count) {
    for (int ticket = 0; ticket < tickets; ticket++) {
        count -= tw_mixer_finished(mixer, ticket);
    }
    assert_int_equal(count, 0);
}

TEST(the_oldest_of_the_lowest_priority_is_stolen_without_a_click_but_never_a_kept_one) {
    tw_mixer_sound sound = level(0.01f);
    tw_mixer_sound kept = sound;
    kept.kept = true;
    play_at_priority(0, kept, -5);
    for (int ticket = 1; ticket < 64; ticket++) {
        play_at_priority(ticket, sound, ticket == 20 || ticket == 30 ? 1 : 2);
    }
    assert_near(*settled(), 0.64, 1e-5);

    play_at_priority(64, sound, 0);
    assert_near(*settled(), 0.64, 1e-5);
    assert_true(tw_mixer_finished(mixer, 64));
    assert_finished_of(64, 0);

    heard_frames = 0;
    sound.settings.volume = 0;
    play_at_priority(64, sound, 1);
    assert_near(*settled(), 0.63, 1e-5);
    assert_true(largest_step(all_heard()) < 0.01 / 200);
    assert_true(tw_mixer_finished(mixer, 20));
    assert_finished_of(65, 1);
}

TEST(the_most_important_of_a_burst_play_wherever_they_come_in_it) {
    tw_mixer_sound minor = level(0);
    tw_mixer_sound major = level(0.01f);
    for (int ticket = 0; ticket < TW_MIXER_TICKETS; ticket++) {
        play_at_priority(ticket, ticket % 8 == 7 ? major : minor, ticket % 8);
    }
    assert_near(*settled(), 0.64, 1e-5);
    assert_finished_of(TW_MIXER_TICKETS, TW_MIXER_TICKETS - 64);
}

TEST(a_device_that_starts_late_plays_the_loops_but_not_the_sounds_it_missed) {
    tw_mixer_sound missed = level(0.1f);
    tw_mixer_sound loop = level(0.2f);
    tw_mixer_sound recent = level(0.4f);
    loop.kept = true;
    tw_mixer_play(mixer, 0, &missed);
    tw_mixer_play(mixer, 1, &loop);
    tw_mixer_set_time(mixer, 3000);
    tw_mixer_play(mixer, 2, &recent);
    tw_mixer_set_time(mixer, 3100);
    assert_near(*settled(), 0.6, 1e-6);
    assert_true(tw_mixer_finished(mixer, 0));
}

TEST(every_vector_path_gives_the_scalar_samples) {
    enum { FRAMES = 203 };
    if (tw_mix_best_path() == TW_MIX_SCALAR) {
        does_not_apply("this target has no vector path");
    }
    const float *samples = tone(7919, 1, 1, 4000).source.samples;
    const uint64_t steps[] = {TW_MIX_UNIT, TW_MIX_UNIT / 8, 0x10F38F92DU, 0x7FFFFFFFFU};
    for (int i = 0; i < 4 * TW_COUNT(steps); i++) {
        uint64_t position = 3 * TW_MIX_UNIT + (i & 2 ? 0xC0FFEE11U : 0);
        tw_mix_run run = {samples, 1 + (i & 1), position, steps[i / 4], {0.3f, 0.9f}, {1e-3f, -2e-3f}};
        float expected[2 * FRAMES];
        memcpy(expected, samples, sizeof expected);
        tw_mix_add(TW_MIX_SCALAR, expected, &run, FRAMES);
        for (tw_mix_path path = TW_MIX_VECTOR; path <= tw_mix_best_path(); path++) {
            memcpy(heard, samples, sizeof expected);
            tw_mix_add(path, heard, &run, FRAMES);
            assert_memory_equal(heard, expected, sizeof expected);
        }
    }
}

TEST(a_group_gives_the_samples_of_its_runs_one_after_another) {
    enum { FRAMES = 203 };
    /* Mono, stereo, pitched, and shorter: full groups of both kinds, and each way to break one. */
    static const char kinds[] = "mmmmsssssmssspsss-ssss";
    const float *samples = tone(7919, 1, 1, 4000).source.samples;
    for (tw_mix_path path = TW_MIX_SCALAR; path <= tw_mix_best_path(); path++) {
        float expected[2 * FRAMES] = {0};
        memset(heard, 0, sizeof expected);
        tw_mix_group group = {path};
        for (int i = 0; kinds[i] != '\0'; i++) {
            const size_t frames = kinds[i] == '-' ? FRAMES / 2 : FRAMES;
            const tw_mix_run run = {samples,
                                    kinds[i] == 'm' ? 1 : 2,
                                    (uint64_t)(3 + 7 * i) * TW_MIX_UNIT,
                                    kinds[i] == 'p' ? TW_MIX_UNIT / 3 : TW_MIX_UNIT,
                                    {0.3f, 0.1f * (float)i},
                                    {1e-4f * (float)i, -2e-3f}};
            tw_mix_add(TW_MIX_SCALAR, expected, &run, frames);
            tw_mix_group_add(&group, heard, &run, frames);
        }
        tw_mix_group_flush(&group);
        assert_memory_equal(heard, expected, sizeof expected);
    }
}

#define MIXER_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        MIXER_TEST(a_sound_at_full_volume_passes_unchanged_and_then_ends),
        MIXER_TEST(mono_pans_at_constant_power),
        MIXER_TEST(stereo_pans_by_losing_its_far_side),
        MIXER_TEST(each_bus_scales_its_own_sounds_and_the_master_all),
        MIXER_TEST(pitch_scales_the_frequency_and_a_loop_has_no_seam),
        MIXER_TEST(sounds_of_a_few_frames_play_at_any_pitch),
        MIXER_TEST(a_sound_that_starts_and_ends_abruptly_is_rounded_off),
        MIXER_TEST(changes_and_stops_glide),
        MIXER_TEST(fades_take_the_time_asked_for),
        MIXER_TEST(the_limiter_holds_a_loud_bass_note_under_the_ceiling_without_distorting_it_and_lets_go),
        MIXER_TEST(no_spike_or_nan_gets_past_the_limiter),
        MIXER_TEST(the_oldest_of_the_lowest_priority_is_stolen_without_a_click_but_never_a_kept_one),
        MIXER_TEST(the_most_important_of_a_burst_play_wherever_they_come_in_it),
        MIXER_TEST(a_device_that_starts_late_plays_the_loops_but_not_the_sounds_it_missed),
        MIXER_TEST(every_vector_path_gives_the_scalar_samples),
        MIXER_TEST(a_group_gives_the_samples_of_its_runs_one_after_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
