/* When a game's sound device is opened. */
#include "support/support.h"

#include "app/speaker.h"
#include "platform/os.h"

static int openings;

static bool open_audio(tw_backend *backend, tw_audio_callback *callback, void *user, tw_error *error) {
    (void)backend, (void)callback, (void)user, (void)error;
    openings++;
    return true;
}

static void close_audio(tw_backend *backend) {
    (void)backend;
}

static void make_a_sound(tw_sim *sim) {
    static const float samples[2] = {0};
    tw_set_sound(sim, "made", &(tw_samples){samples, TW_COUNT(samples)});
}

/* How often it has been opened by the end of `start`. */
static int openings_for(const char *assets, void (*start)(tw_sim *sim), bool in_a_browser) {
    static const tw_sound_batch no_sounds = {0};
    tw_backend backend = {.paces_loop = in_a_browser, .open_audio = open_audio, .close_audio = close_audio};
    const tw_game game = {.start = start};
    tw_sim *sim = tw_sim_create_with_assets(&game, 1, assets, NULL);
    tw_speaker speaker;
    openings = 0;
    assert_true(tw_speaker_open_device(&speaker, tw_sim_view_of(sim)->store, &backend, NULL));
    tw_speaker_follow(&speaker, sim, &no_sounds);
    tw_speaker_close(&speaker, NULL);
    tw_sim_destroy(sim);
    return openings;
}

TEST(it_opens_before_the_first_sound_of_any_game_that_could_make_one) {
    assert_true(tw_os_make_folder("empty", NULL));
    assert_int_equal(openings_for(TEST_SOURCE_DIR "/tests/audio/assets", NULL, false), 1);
    assert_int_equal(openings_for("empty", make_a_sound, false), 1);
    assert_int_equal(openings_for("empty", NULL, true), 1);
    assert_int_equal(openings_for("empty", NULL, false), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_opens_before_the_first_sound_of_any_game_that_could_make_one)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
