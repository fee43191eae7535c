/* Built once for each game. It plays as the app would, with pictures, sound and a recording. */
#include "support/support.h"

#include <stdlib.h>

#include "app/app.h"

/* The engine's own count would miss what a library takes, so glibc's allocator is counted too. A sanitizer
 * has its own. */
#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SANITIZED
#endif
#endif
#if defined(__GLIBC__) && !defined(SANITIZED)
static _Atomic uint64_t system_allocations;

/* NOLINTBEGIN(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name) */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);

void *malloc(size_t size) {
    system_allocations++;
    return __libc_malloc(size);
}

void *calloc(size_t count, size_t size) {
    system_allocations++;
    return __libc_calloc(count, size);
}

void *realloc(void *block, size_t size) {
    system_allocations++;
    return __libc_realloc(block, size);
}
/* NOLINTEND(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name) */
#else
static const uint64_t system_allocations = 0;
#endif

static uint64_t allocations(void) {
    return tw_memory_used().allocations + system_allocations;
}

static tw_app app;
static tw_backend *backend;

static void play(int ticks, int ticks_per_picture) {
    for (int i = 0; i < ticks; i++) {
        assert_true(tw_session_tick(&app.session, NULL));
        tw_app_follow_tick(&app);
        if (i % ticks_per_picture == 0) {
            assert_true(tw_screen_show(&app.screen, app.session.run.sim, 0.5f, NULL));
        }
        tw_store_end_frame(app.session.store);
    }
}

/* With no `input`, the monkey plays. */
static void open_game(const char *input) {
    static tw_game game;
    static tw_flags flags;
    game = *tw_this_game();
    game.name = "../../bin/" GAME_NAME;
    flags = (tw_flags){.headless = true,
                       .seed = {true, GAME_SEED},
                       .input = input,
                       .monkey = input == NULL,
                       .record = "run.twr",
                       .screenshot = "last.png",
                       .audio_out = "mix.wav"};
    backend = tw_backend_create_headless(NULL);
    assert_true(tw_app_open(&app, &game, &flags, backend) && tw_sim_keep_history(app.session.run.sim, NULL));
}

static void close_game(void) {
    assert_true(tw_app_close(&app));
    backend->destroy(backend);
}

TEST(a_steady_frame_allocates_nothing) {
    uint64_t at_the_start = allocations();
    open_game(TEST_SOURCE_DIR "/tests/games/" GAME_NAME "_long_run.txt");
    play(600, 30);
    uint64_t before = allocations();
    assert_true(before > at_the_start);
    play(600, 30);
    assert_int_equal(allocations(), before);
    close_game();
}

static void play_minutes(long minutes) {
    for (long i = 0; i < minutes * 6; i++) {
        play(600, 300);
        /* A WAV file could not hold it all. */
        rewind(app.wav_output.file);
        app.wav_output.frames_written = app.wav_output.ticks_followed = 0;
    }
}

/* SOAK_MINUTES is how much play to simulate. A sound or a scene that is first reached late is no leak, so the
 * second half may add a quarter. */
TEST(memory_stays_flat_under_the_monkey) {
    const char *asked = getenv("SOAK_MINUTES");
    const long half = asked != NULL ? strtol(asked, NULL, 10) / 2 : 1;
    const size_t at_the_start = tw_memory_used().bytes;
    open_game(NULL);
    play_minutes(half);
    const size_t halfway = tw_memory_used().bytes;
    play_minutes(half);
    const size_t at_the_end = tw_memory_used().bytes;
    print_message("%lu bytes after %ld minutes, and %lu after %ld\n", (unsigned long)halfway, half,
                  (unsigned long)at_the_end, 2 * half);
    assert_true(at_the_end <= halfway + halfway / 4);
    close_game();
    assert_int_equal(tw_memory_used().bytes, at_the_start);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_steady_frame_allocates_nothing),
                                       cmocka_unit_test(memory_stays_flat_under_the_monkey)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
