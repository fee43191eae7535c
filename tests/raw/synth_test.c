/* A game's own samples, through a speaker whose device is this test. */
#include "audio/measure.h"

#include <stdatomic.h>
#include <string.h>

#include "app/speaker.h"
#include "audio/limiter.h"
#include "platform/os.h"
#include "support/effects.h"

enum { TICK = RATE / 60, FADE = 128, MOST = 2 * RATE };

#define LEVEL 0.5f

typedef struct {
    float level;
} State;

typedef struct {
    uint32_t frames;
} Count;

static struct {
    tw_game game;
    tw_sim *sim;
    tw_backend device;
    tw_speaker speaker;
    tw_audio_callback *mix;
    void *mix_user;
    uint32_t made; /* As the synth's own memory last had it. */
    size_t frames;
    float heard[2 * MOST];
} rig;

/* A constant is the worst case: any cut in it is a full step. */
static void fill(const tw_sample_block *block) {
    Count *count = block->memory;
    for (int i = 0; i < 2 * block->frames; i++) {
        block->samples[i] += ((const State *)block->state)->level;
    }
    count->frames += (uint32_t)block->frames;
    rig.made = count->frames;
}

static bool open_audio(tw_backend *backend, tw_audio_callback *callback, void *user, tw_error *error) {
    (void)backend;
    (void)error;
    rig.mix = callback;
    rig.mix_user = user;
    return true;
}

static void close_audio(tw_backend *backend) {
    (void)backend;
}

static void set_level(float level) {
    ((State *)tw_state(rig.sim))->level = level;
}

static void start(tw_synth synth, bool like_a_browser) {
    memset(&rig, 0, sizeof rig);
    rig.game = (tw_game){.synth = synth, .state_size = sizeof(State)};
    rig.device =
        (tw_backend){.paces_loop = like_a_browser, .open_audio = open_audio, .close_audio = close_audio};
    rig.sim = tw_sim_create(&rig.game, 1, NULL);
    assert_true(tw_speaker_open_device(&rig.speaker, NULL, &rig.device, NULL));
    set_level(LEVEL);
    tw_speaker_follow(&rig.speaker, rig.sim, sounds_of(rig.sim));
}

static void start_with(float latency) {
    start((tw_synth)TW_SYNTH(Count, fill, latency), false);
}

static void stop(void) {
    tw_speaker_close(&rig.speaker, NULL);
    tw_sim_destroy(rig.sim);
}

static void tick(void) {
    tw_sim_step(rig.sim);
    tw_speaker_follow(&rig.speaker, rig.sim, sounds_of(rig.sim));
}

static void listen_for(int frames) {
    assert_true(rig.frames + (size_t)frames <= MOST);
    rig.mix(rig.mix_user, rig.heard + 2 * rig.frames, frames);
    rig.frames += (size_t)frames;
}

static void play(int ticks, int frames_each) {
    for (int i = 0; i < ticks; i++) {
        listen_for(frames_each);
        tick();
    }
}

static float last_heard(void) {
    return rig.heard[2 * rig.frames - 1];
}

static int frames_at(float level) {
    int count = 0;
    for (size_t i = 0; i < rig.frames; i++) {
        count += rig.heard[2 * i] == level;
    }
    return count;
}

static void assert_no_click(void) {
    assert_true(largest_step((Channel){rig.heard, rig.frames, 2}) < 1.1 * LEVEL / FADE);
}

TEST(a_change_of_state_is_heard_after_the_chosen_latency) {
    const float asked[] = {0, 0.03f, 0.25f, 0.001f, 60};
    const int given[] = {RATE / 20, 1440, RATE / 4, TICK * 3 / 2, RATE};
    for (int i = 0; i < TW_COUNT(asked); i++) {
        start_with(asked[i]);
        play(3, TICK);
        set_level(0.25f);
        rig.frames = 0;
        play(65, TICK);
        assert_near(frames_at(LEVEL), given[i] + TW_LIMITER_DELAY, 1);
        stop();
    }
}

TEST(a_device_whose_clock_drifts_hears_no_gap_and_no_growing_delay) {
    for (int frames = TICK - 40; frames <= TICK + 40; frames += 80) {
        start_with(0.03f);
        play(100, frames);
        assert_int_equal(frames_at(LEVEL), 100 * frames - (FADE - 1) - TW_LIMITER_DELAY);
        assert_near(rig.made, 100 * frames + 1440, 1);
        stop();
    }
}

TEST(a_pause_fades_out_and_in_and_loses_no_sample) {
    for (int browser = 0; browser < 2; browser++) {
        start((tw_synth)TW_SYNTH(Count, fill), browser);
        play(5, TICK);
        listen_for(RATE / 2);
        assert_true(last_heard() == 0);
        const uint32_t made = rig.made;
        assert_near((double)rig.frames - frames_at(0), made, 1);
        play(3, TICK);
        assert_true(last_heard() == LEVEL && rig.made > made);
        assert_no_click();
        stop();
    }
}

TEST(no_length_of_stall_clicks) {
    start_with(0.025f);
    for (int stall = 1000; stall < 1400; stall += 13) {
        play(1, stall);
        play(2, TICK / 2);
    }
    assert_true(frames_at(0) > 500);
    assert_no_click();
    stop();
}

TEST(each_of_a_slow_frames_ticks_is_heard) {
    start_with(0);
    listen_for(2 * TICK);
    tick();
    set_level(0.25f);
    tick();
    set_level(LEVEL);
    play(6, TICK);
    assert_true(frames_at(0.25f) >= TICK / 2);
    stop();
}

TEST(a_jump_fades_across_and_starts_the_memory_afresh) {
    for (int browser = 0; browser < 2; browser++) {
        start((tw_synth)TW_SYNTH(Count, fill), browser);
        play(30, TICK);
        tw_speaker_jump(&rig.speaker, false);
        set_level(-LEVEL);
        tick();
        play(6, TICK);
        assert_true(last_heard() == -LEVEL && rig.made < 10 * TICK);
        tw_speaker_jump(&rig.speaker, true);
        play(8, TICK);
        assert_true(last_heard() == 0);
        assert_no_click();
        stop();
    }
}

TEST(a_browser_is_given_a_burst_at_once_with_no_delay_of_the_rings) {
    start((tw_synth)TW_SYNTH(Count, fill, 0.03f), true);
    listen_for(RATE / 10);
    assert_true(last_heard() == LEVEL);
    assert_int_equal(rig.made, RATE / 10 + FADE);
    stop();
}

TEST(it_follows_its_own_bus_and_the_master_smoothly) {
    start((tw_synth)TW_SYNTH(Count, fill, .bus = TW_BUS_MUSIC), false);
    play(2, TICK);
    const float full = last_heard();
    tw_set_bus_volume(rig.sim, TW_BUS_EFFECTS, 0);
    tw_set_bus_volume(rig.sim, TW_BUS_MUSIC, 0.5f);
    tw_set_bus_volume(rig.sim, TW_BUS_MASTER, 0.5f);
    play(2, TICK);
    assert_true(full > 0 && last_heard() == full / 4);
    assert_no_click();
    stop();
}

TEST(samples_that_are_no_numbers_do_not_jam_the_mixer) {
    start_with(0);
    const float levels[] = {NAN, INFINITY, -INFINITY};
    for (int i = 0; i < TW_COUNT(levels); i++) {
        set_level(levels[i]);
        play(2, TICK);
    }
    set_level(LEVEL);
    play(100, TICK);
    for (size_t i = 0; i < 2 * rig.frames; i++) {
        assert_true(fabsf(rig.heard[i]) <= 1);
    }
    assert_near(last_heard(), LEVEL, 0.05);
    stop();
}

TEST(steady_play_allocates_nothing_and_closing_frees_all) {
    const size_t bytes = tw_memory_used().bytes;
    start_with(0);
    const uint64_t allocations = tw_memory_used().allocations;
    play(20, TICK);
    assert_int_equal(tw_memory_used().allocations, allocations);
    stop();
    assert_int_equal(tw_memory_used().bytes, bytes);
}

enum { THREADED_TICKS = 90, BLOCKS_A_TICK = 4 };

/* Relaxed, so that only the speaker's own ordering hides a race from ThreadSanitizer. */
static atomic_int ticks_made, ticks_heard;

/* Neither side gets more than a tick ahead, however the threads are scheduled. */
static void keep_near(atomic_int *other, int tick) {
    while (atomic_load_explicit(other, memory_order_relaxed) < tick) {
        tw_os_sleep_until(tw_os_now() + 100000);
    }
}

static void listen_on_a_thread(void *user) {
    (void)user;
    for (int at = 0; at < THREADED_TICKS; at++) {
        keep_near(&ticks_made, at);
        for (int block = 0; block < BLOCKS_A_TICK; block++) {
            listen_for(TICK / BLOCKS_A_TICK);
        }
        atomic_fetch_add_explicit(&ticks_heard, 1, memory_order_relaxed);
    }
}

TEST(a_device_on_another_thread_hears_no_click) {
    start_with(0.03f);
    tw_thread *thread = tw_thread_start(listen_on_a_thread, NULL);
    if (thread == NULL) {
        stop();
        does_not_apply("this target has no threads");
    }
    for (int at = 0; at < THREADED_TICKS; at++) {
        keep_near(&ticks_heard, at);
        tick();
        atomic_fetch_add_explicit(&ticks_made, 1, memory_order_relaxed);
    }
    tw_thread_join(thread);
    assert_true(frames_at(LEVEL) > 1000);
    assert_no_click();
    stop();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_change_of_state_is_heard_after_the_chosen_latency),
        cmocka_unit_test(a_device_whose_clock_drifts_hears_no_gap_and_no_growing_delay),
        cmocka_unit_test(a_pause_fades_out_and_in_and_loses_no_sample),
        cmocka_unit_test(no_length_of_stall_clicks),
        cmocka_unit_test(each_of_a_slow_frames_ticks_is_heard),
        cmocka_unit_test(a_jump_fades_across_and_starts_the_memory_afresh),
        cmocka_unit_test(a_browser_is_given_a_burst_at_once_with_no_delay_of_the_rings),
        cmocka_unit_test(it_follows_its_own_bus_and_the_master_smoothly),
        cmocka_unit_test(samples_that_are_no_numbers_do_not_jam_the_mixer),
        cmocka_unit_test(steady_play_allocates_nothing_and_closing_frees_all),
        cmocka_unit_test(a_device_on_another_thread_hears_no_click),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
