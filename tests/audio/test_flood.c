/* More sounds in one tick than there are voices. */
#include "measure.h"

#include "app/speaker.h"
#include "sim/sim.h"
#include "support/effects.h"

enum { FLOOD = 2000, FRAMES = RATE / 10 };

static tw_sim *sim;
static tw_speaker speaker;

static void add_tone(const char *name, double hertz) {
    tw_pcm tone = make_tone(hertz, 0.5f, RATE, 1, RATE);
    tw_set_sound(sim, name, &(tw_samples){tone.samples, RATE});
    free_tone(&tone);
}

static int set_up(void **state __attribute__((unused))) {
    static const tw_game game = {0};
    sim = tw_sim_create_with_assets(&game, 1, TEST_SOURCE_DIR "/tests/audio/assets", NULL);
    speaker = (tw_speaker){.audio = tw_audio_create(tw_sim_view_of(sim)->store, true, NULL)};
    add_tone("alarm", 1000);
    add_tone("shot", 3000);
    return 0;
}

static int tear_down(void **state __attribute__((unused))) {
    tw_audio_destroy(speaker.audio);
    tw_sim_destroy(sim);
    return 0;
}

static double loudness_of_alarm(void) {
    static float heard[2 * FRAMES];
    for (int tick = 0; tick < 3; tick++) {
        tw_speaker_follow(&speaker, sim, sounds_of(sim));
        tw_audio_render(speaker.audio, heard, FRAMES);
        tw_sim_step(sim);
    }
    return fit_tone((Channel){heard, FRAMES, 2}, 1000).amplitude;
}

static void shoot(float volume) {
    for (int i = 0; i < FLOOD; i++) {
        tw_play_sound(sim, &TW_SOUND("shot", .volume = volume));
    }
}

TEST(priority_decides_wherever_in_a_flood_a_sound_comes) {
    expect_warning();
    shoot(0.001f);
    tw_play_sound(sim, &TW_SOUND("alarm", .priority = 1));
    shoot(0.001f);
    assert_near(loudness_of_alarm(), 0.5, 0.01);
    check_warning("more than 64 sounds", __FILE__, __LINE__);
}

TEST(silent_sounds_take_no_voice) {
    expect_warning();
    tw_play(sim, "alarm");
    shoot(0);
    assert_near(loudness_of_alarm(), 0.5, 0.01);
    check_warning(NULL, __FILE__, __LINE__);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(priority_decides_wherever_in_a_flood_a_sound_comes, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(silent_sounds_take_no_voice, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
