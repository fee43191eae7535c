#include "measure.h"

#include <string.h>

#include "formats/resample.h"

static Channel left_of(const tw_pcm *pcm) {
    return (Channel){pcm->samples, pcm->frames, (size_t)pcm->channels};
}

static tw_pcm conformed_tone(double hertz, int rate, int channels, size_t frames) {
    tw_pcm pcm = make_tone(hertz, 0.5f, rate, channels, frames);
    assert_true(tw_pcm_conform(&pcm, RATE, NULL));
    assert_int_equal(pcm.rate, RATE);
    return pcm;
}

TEST(a_tone_keeps_its_level_and_phase_and_stays_clean_from_any_rate) {
    const int rates[] = {4000, 8000, 11025, 22050, 32000, 44100, 44101, 47999, 88200, 96000, 192000};
    for (int i = 0; i < TW_COUNT(rates); i++) {
        tw_pcm pcm = conformed_tone(1000, rates[i], 1 + i % 2, (size_t)rates[i]);
        assert_int_equal(pcm.frames, RATE);
        Tone tone = fit_tone(left_of(&pcm), 1000);
        print_message("%6d Hz: distortion and noise %.1f dB\n", rates[i], tone.residue);
        assert_near(tone.amplitude, 0.5, 1e-4);
        assert_near(tone.phase, 0, 1e-4);
        assert_true(tone.residue < -90);
        free_tone(&pcm);
    }
}

TEST(treble_passes_and_what_is_above_the_new_nyquist_frequency_does_not) {
    tw_pcm treble = conformed_tone(18000, 44100, 1, 4410);
    assert_near(fit_tone(left_of(&treble), 18000).amplitude, 0.5, 0.001);
    assert_true(fit_tone(left_of(&treble), 18000).residue < -85);
    tw_pcm beyond = conformed_tone(24500, 96000, 1, 9600);
    assert_true(peak_of(left_of(&beyond)) < 0.5 * 1e-4);
    free_tone(&treble);
    free_tone(&beyond);
}

TEST(a_loop_whose_length_does_not_convert_to_whole_frames_keeps_its_seam) {
    tw_pcm pcm = conformed_tone(44100.0 * 101 / 4460, 44100, 1, 4460);
    assert_int_equal(pcm.frames, 4854); /* 4854.42 */
    assert_true(fit_tone(left_of(&pcm), 48000.0 * 101 / 4854).residue < -90);
    free_tone(&pcm);
}

TEST(surround_channels_go_to_their_own_sides) {
    const float h = 0.7071f;
    const struct {
        int channels;
        float left[10], right[10];
    } layouts[] = {
        {3, {1, 0, h}, {0, 1, h}},
        {4, {1, 0, h, 0}, {0, 1, 0, h}},
        {6, {1, 0, h, 0, h, 0}, {0, 1, h, 0, 0, h}},
        {10, {1, 0, h, 0, h, 0, h, 0, h, 0}, {0, 1, h, 0, 0, h, 0, h, 0, h}},
    };
    for (int i = 0; i < TW_COUNT(layouts); i++) {
        size_t count = (size_t)layouts[i].channels;
        tw_pcm pcm = make_tone(0, 0, RATE, layouts[i].channels, count);
        for (size_t channel = 0; channel < count; channel++) {
            pcm.samples[channel * count + channel] = 1;
        }
        assert_true(tw_pcm_conform(&pcm, RATE, NULL));
        assert_int_equal(pcm.channels, 2);
        for (size_t channel = 0; channel < count; channel++) {
            assert_near(pcm.samples[2 * channel], layouts[i].left[channel], 1e-4);
            assert_near(pcm.samples[2 * channel + 1], layouts[i].right[channel], 1e-4);
        }
        free_tone(&pcm);
    }
}

TEST(sounds_shorter_than_the_filter_convert) {
    const int rates[] = {1, 8000, 44100, 384000, 40000000};
    for (int i = 0; i < TW_COUNT(rates); i++) {
        for (size_t frames = 1; frames < 4; frames++) {
            tw_pcm pcm = conformed_tone(0, rates[i], 2, frames);
            assert_near(pcm.samples[2 * pcm.frames - 1], 0.5, 1e-3);
            free_tone(&pcm);
        }
    }
    tw_pcm empty = {.channels = 6, .rate = 44100};
    assert_true(tw_pcm_conform(&empty, RATE, NULL));
    assert_int_equal(empty.frames, 0);
    assert_int_equal(empty.channels, 2);
}

TEST(an_impossible_sound_is_refused_and_left_as_it_was) {
    const struct {
        int rate;
        const char *cause;
    } cases[] = {{0, "0 Hz"}, {2000000000, "2000000000 Hz"}, {1, "too long"}};
    for (int i = 0; i < TW_COUNT(cases); i++) {
        tw_pcm pcm = make_tone(0, 1, RATE, 1, 10000);
        pcm.rate = cases[i].rate;
        tw_error error;
        assert_false(tw_pcm_conform(&pcm, RATE, &error));
        assert_contains(error.message, cases[i].cause);
        assert_int_equal(pcm.frames, 10000);
        free_tone(&pcm);
    }
}

static size_t read_rest(void *user, float *samples, size_t frames) {
    tw_pcm *rest = user;
    frames = frames < rest->frames ? frames : rest->frames;
    memcpy(samples, rest->samples, frames * sizeof(float));
    rest->samples += frames;
    rest->frames -= frames;
    return frames;
}

TEST(a_sound_read_in_pieces_has_the_right_length_and_no_joins) {
    static float out[RATE];
    const int rates[] = {22050, 44100, 48000, 96000};
    for (int i = 0; i < TW_COUNT(rates); i++) {
        tw_pcm pcm = make_tone(1000, 0.5f, rates[i], 1, (size_t)rates[i] / 2);
        tw_pcm rest = pcm;
        tw_resampler *resampler = tw_resampler_create(&pcm, RATE, read_rest, &rest, NULL);
        size_t frames = 0;
        for (size_t got = 1; got > 0; frames += got) {
            got = tw_resampler_read(resampler, out + frames, 1 + frames % 701);
        }
        assert_int_equal(frames, RATE / 2);
        Tone tone = fit_tone((Channel){out + 96, frames - 192, 1}, 1000);
        assert_near(tone.phase, 0, 1e-4);
        assert_true(tone.residue < -90);
        tw_resampler_destroy(resampler);
        free_tone(&pcm);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tone_keeps_its_level_and_phase_and_stays_clean_from_any_rate),
        cmocka_unit_test(treble_passes_and_what_is_above_the_new_nyquist_frequency_does_not),
        cmocka_unit_test(a_loop_whose_length_does_not_convert_to_whole_frames_keeps_its_seam),
        cmocka_unit_test(surround_channels_go_to_their_own_sides),
        cmocka_unit_test(sounds_shorter_than_the_filter_convert),
        cmocka_unit_test(an_impossible_sound_is_refused_and_left_as_it_was),
        cmocka_unit_test(a_sound_read_in_pieces_has_the_right_length_and_no_joins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
