/* From files to samples. The files hold cosines:
 *
 *     sox -D -r 22050 -c 1 -n -b 16 hum.wav synth 0.1 sine 110 0 25 vol 0.25
 *     sox -D -r 44100 -c 2 -n -b 24 tones.wav synth 6 sine 1000 0 25 sine 250.1666667 0 25 vol 0.5
 *     oggenc -q 6 tones.wav
 *
 * The phase on the right of tones.ogg repeats only when the file does, so it tells where a stream is. */
#include "measure.h"

#include <stdatomic.h>
#include <string.h>

#include "audio/audio.h"
#include "audio/limiter.h"
#include "platform/os.h"

#define RIGHT_HERTZ (1501 / 6.0)

enum { TICK = RATE / 60 };

static tw_store *store;
static tw_audio *audio;
static tw_audio_loop loops[TW_MAX_LOOPS];
static float heard[2 * 8 * RATE];
static size_t heard_frames;

static void restart(bool offline) {
    tw_audio_destroy(audio);
    audio = tw_audio_create(store, offline, NULL);
    memset(loops, 0, sizeof loops);
    heard_frames = 0;
}

static int set_up(void **state __attribute__((unused))) {
    static const tw_game game = {.title = "Audio"};
    store = tw_store_create(&game, TEST_SOURCE_DIR "/tests/audio/assets", NULL);
    restart(false);
    return 0;
}

static int tear_down(void **state __attribute__((unused))) {
    tw_audio_destroy(audio);
    audio = NULL;
    tw_store_destroy(store);
    return 0;
}

static tw_sound_desc plain(const char *path) {
    return TW_SOUND(path, .volume = 1, .pitch = 1);
}

/* The device goes on while the game does not. Returns the left channel. */
static Channel stall(size_t frames) {
    float *start = heard + 2 * heard_frames;
    heard_frames += frames;
    assert_true(heard_frames <= TW_COUNT(heard) / 2);
    tw_audio_render(audio, start, (int)frames);
    return (Channel){start, frames, 2};
}

static Channel run(int ticks) {
    Channel left = {heard + 2 * heard_frames, (size_t)ticks * TICK, 2};
    for (int tick = 0; tick < ticks; tick++) {
        tw_audio_update(audio, loops);
        stall(TICK);
    }
    return left;
}

/* Checks that a channel of tones.ogg was heard whole, from `seconds` into the file. */
static void assert_tones_at(Channel left, double seconds) {
    Tone right = fit_tone((Channel){left.samples + 1, left.frames, 2}, RIGHT_HERTZ);
    double expected = TURN * RIGHT_HERTZ * (seconds - (double)TW_LIMITER_DELAY / RATE);
    assert_near(right.amplitude, 0.5, 0.02);
    assert_near(remainder(right.phase - expected, TURN), 0, 0.01);
    assert_true(right.residue < -35);
}

/* The steepest that a 1 kHz tone of amplitude 0.5 gets, with some room for the codec's noise. */
static void assert_no_click(void) {
    assert_true(largest_step((Channel){heard, heard_frames, 2}) < 1.2 * 0.5 * TURN * 1000 / RATE);
}

TEST(music_streams_round_its_loop_and_allocates_nothing_meanwhile) {
    loops[0] = (tw_audio_loop){plain("tones.ogg"), TW_BUS_MUSIC};
    run(30);
    uint64_t allocations = tw_memory_used().allocations;
    assert_tones_at(run(7 * 60), 0.5);
    assert_int_equal(tw_memory_used().allocations, allocations);
    assert_no_click();
}

TEST(after_a_jump_in_time_music_goes_on_from_its_place) {
    loops[0] = (tw_audio_loop){plain("tones.ogg"), TW_BUS_MUSIC};
    loops[0].sound.fade = 1;
    run(10);
    const double places[] = {2.5, 5.95, 6, 601.24};
    for (int i = 0; i < TW_COUNT(places); i++) {
        tw_audio_reset(audio);
        loops[0].seconds = places[i];
        run(1);
        assert_tones_at(run(10), places[i] + 1 / 60.0);
    }
    assert_no_click();
}

TEST(a_loop_in_memory_also_resumes_at_its_place_and_part_way_through_its_fade) {
    loops[1] = (tw_audio_loop){plain("hum.wav"), .seconds = 50.03};
    loops[1].sound.fade = 100;
    run(1);
    Tone hum = fit_tone(run(6), 110);
    assert_near(hum.amplitude, 0.125, 0.001);
    assert_near(remainder(hum.phase - TURN * 110 * (50.03 + (TICK - TW_LIMITER_DELAY) / 48e3), TURN), 0,
                0.01);
}

TEST(music_survives_a_stall_of_a_second) {
    loops[0] = (tw_audio_loop){plain("tones.ogg"), TW_BUS_MUSIC};
    run(60);
    assert_tones_at(stall(RATE), 1);
    assert_tones_at(run(60), 2);
}

TEST(in_a_longer_stall_music_fades_out_and_comes_back) {
    const float pitches[] = {1, 0.9f};
    for (int i = 0; i < TW_COUNT(pitches); i++) {
        restart(false);
        loops[0] = (tw_audio_loop){plain("tones.ogg"), TW_BUS_MUSIC};
        loops[0].sound.pitch = pitches[i];
        run(10);
        stall((size_t)2 * RATE);
        assert_near(peak_of(stall(TICK)), 0, 0);
        run(1);
        assert_near(fit_tone(run(120), 1000.0 * pitches[i]).amplitude, 0.5, 0.02);
        assert_no_click();
    }
}

TEST(offline_a_stream_never_runs_dry) {
    restart(true);
    loops[0] = (tw_audio_loop){plain("tones.ogg"), TW_BUS_MUSIC};
    run(6);
    assert_tones_at(stall((size_t)4 * RATE), 0.1);
}

TEST(offline_the_same_calls_give_the_same_samples) {
    static float first[2 * 60 * TICK];
    for (int pass = 0; pass < 2; pass++) {
        memcpy(first, heard, sizeof first);
        restart(true);
        loops[0] = (tw_audio_loop){plain("tones.ogg"), TW_BUS_MUSIC};
        for (int tick = 0; tick < 60; tick++) {
            tw_audio_play(audio, &TW_SOUND("hum.wav", .volume = 2, .pitch = 1 + (float)tick / 50), 0);
            run(1);
        }
    }
    assert_true(peak_of((Channel){first, (size_t)60 * TICK, 2}) > 0.9);
    assert_memory_equal(first, heard, sizeof first);
}

TEST(a_new_track_fades_across_and_the_old_stream_is_freed) {
    loops[1] = (tw_audio_loop){plain("hum.wav")};
    loops[0] = (tw_audio_loop){plain("tones.ogg"), TW_BUS_MUSIC};
    run(1);
    loops[1].sound.path = NULL;
    run(5);
    size_t bytes = tw_memory_used().bytes;
    loops[0] = (tw_audio_loop){plain("hum.wav"), TW_BUS_MUSIC, .start_tick = 6};
    loops[0].sound.fade = 1;
    run(27);
    Channel middle = run(6);
    assert_near(fit_tone(middle, 1000).amplitude, 0.25, 0.01);
    assert_near(fit_tone(middle, 110).amplitude, 0.125, 0.01);
    run(30);
    assert_true(fit_tone(run(30), 110).residue < -80);
    assert_true(tw_memory_used().bytes < bytes);
    assert_no_click();
}

TEST(a_loop_follows_its_settings_and_its_bus) {
    loops[2] = (tw_audio_loop){plain("hum.wav"), TW_BUS_EFFECTS};
    run(2);
    loops[2].sound.volume = 2;
    loops[2].sound.pitch = 3;
    tw_audio_set_bus_volume(audio, TW_BUS_EFFECTS, 0.25f);
    tw_audio_set_bus_volume(audio, TW_BUS_MUSIC, 0);
    run(1);
    assert_near(fit_tone(run(10), 330).amplitude, 0.125, 1e-3);
}

TEST(a_long_file_played_once_streams_to_its_end) {
    restart(true); /* With a clock, a machine that is slow to open the file would drop the sound as stale. */
    tw_sound_desc sound = plain("tones.ogg");
    sound.pitch = 4;
    tw_audio_play(audio, &sound, 0);
    size_t bytes = tw_memory_used().bytes;
    run(80);
    assert_near(fit_tone(run(9), 4000).amplitude, 0.5, 0.02);
    run(2);
    assert_near(peak_of(run(2)), 0, 0);
    assert_true(tw_memory_used().bytes < bytes);
}

TEST(a_dozen_long_files_stream_at_once) {
    restart(true);
    tw_sound_desc sound = plain("tones.ogg");
    sound.volume = 0.05f;
    for (int i = 0; i < 12; i++) {
        tw_audio_play(audio, &sound, 0);
    }
    run(5);
    assert_near(fit_tone(run(9), 1000).amplitude, 12 * 0.05 * 0.5, 0.01);
}

TEST(a_missing_file_and_senseless_numbers_are_silent) {
    loops[0] = (tw_audio_loop){plain("absent.ogg"), TW_BUS_MUSIC};
    loops[1] = (tw_audio_loop){TW_SOUND("hum.wav", NAN, NAN, NAN, NAN), .seconds = NAN};
    tw_audio_play(audio, &TW_SOUND("absent.wav", .volume = 1, .pitch = 1), 0);
    tw_audio_play(audio, &TW_SOUND("hum.wav", -3, INFINITY, INFINITY, INFINITY), 0);
    assert_near(peak_of(run(3)), 0, 0);
}

TEST(with_no_device_memory_is_bounded_and_a_late_one_plays_what_state_says) {
    tw_sound_desc hum = plain("hum.wav");
    loops[0] = (tw_audio_loop){plain("tones.ogg"), TW_BUS_MUSIC};
    size_t bytes = 0;
    for (uint32_t tick = 0; tick < 3000; tick++) {
        bytes = tick == 1000 ? tw_memory_used().bytes : bytes;
        loops[0].start_tick = tick / 300;
        tw_audio_play(audio, &hum, 0);
        tw_audio_set_bus_volume(audio, TW_BUS_MUSIC, (float)(tick % 2));
        tw_audio_update(audio, loops);
    }
    assert_int_equal(tw_memory_used().bytes, bytes);
    tw_audio_set_bus_volume(audio, TW_BUS_MUSIC, 0.5f);
    run(90);
    Tone music = fit_tone(run(10), 1000);
    assert_near(music.amplitude, 0.25, 0.01);
    assert_true(music.residue < -35);
}

typedef struct {
    tw_semaphore *work;
    atomic_bool done;
    _Atomic(int) blocks;
    float peak;
} Device;

static void run_device(void *user) {
    Device *device = user;
    while (!atomic_load(&device->done)) {
        tw_semaphore_wait(device->work);
        float block[2 * TICK];
        tw_audio_render(audio, block, TICK);
        for (int i = 0; i < TW_COUNT(block); i++) {
            device->peak = fmaxf(device->peak, fabsf(block[i]));
        }
        /* Relaxed, so that only the mixer's own ordering hides a race from ThreadSanitizer. */
        atomic_fetch_add_explicit(&device->blocks, 1, memory_order_relaxed);
    }
}

TEST(commands_and_streams_cross_to_another_thread) {
    Device device = {tw_semaphore_create()};
    tw_thread *thread = tw_thread_start(run_device, &device);
    if (thread == NULL) {
        does_not_apply("this target has no threads");
    }
    for (int tick = 0; tick < 300; tick++) {
        tw_semaphore_post(device.work);
        loops[0] = (tw_audio_loop){plain("tones.ogg"), TW_BUS_MUSIC, (uint32_t)tick / 70, tick / 60.0};
        loops[0].sound.pitch = 2 + (float)(tick % 7);
        for (int i = 0; i < 20; i++) {
            tw_audio_play(audio, &TW_SOUND("hum.wav", .volume = 1, .pitch = 1, .priority = i % 3), 0);
        }
        if (tick % 110 == 0) {
            tw_audio_reset(audio);
        }
        tw_audio_update(audio, loops);
        while (atomic_load_explicit(&device.blocks, memory_order_relaxed) < tick - 4) {
            tw_os_sleep_until(tw_os_now() + 200000);
        }
    }
    atomic_store(&device.done, true);
    tw_semaphore_post(device.work);
    tw_thread_join(thread);
    tw_semaphore_destroy(device.work);
    assert_near(device.peak, 0.98, 0.001);
}

#define AUDIO_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        AUDIO_TEST(music_streams_round_its_loop_and_allocates_nothing_meanwhile),
        AUDIO_TEST(after_a_jump_in_time_music_goes_on_from_its_place),
        AUDIO_TEST(a_loop_in_memory_also_resumes_at_its_place_and_part_way_through_its_fade),
        AUDIO_TEST(music_survives_a_stall_of_a_second),
        AUDIO_TEST(in_a_longer_stall_music_fades_out_and_comes_back),
        AUDIO_TEST(offline_a_stream_never_runs_dry),
        AUDIO_TEST(offline_the_same_calls_give_the_same_samples),
        AUDIO_TEST(a_new_track_fades_across_and_the_old_stream_is_freed),
        AUDIO_TEST(a_loop_follows_its_settings_and_its_bus),
        AUDIO_TEST(a_long_file_played_once_streams_to_its_end),
        AUDIO_TEST(a_dozen_long_files_stream_at_once),
        AUDIO_TEST(a_missing_file_and_senseless_numbers_are_silent),
        AUDIO_TEST(with_no_device_memory_is_bounded_and_a_late_one_plays_what_state_says),
        AUDIO_TEST(commands_and_streams_cross_to_another_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
