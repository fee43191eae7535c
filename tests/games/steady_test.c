/* Built once for each game. It plays the game's long run as the host would, with sound and a recording. */
#include "support/support.h"

#include "host/host.h"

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

static void play(tw_host *host, int ticks, int ticks_per_picture) {
    for (int i = 0; i < ticks; i++) {
        assert_true(tw_game_run_tick(&host->run, NULL));
        tw_speaker_follow(&host->tape, host->run.sim);
        if (i % ticks_per_picture == 0) {
            assert_true(tw_screen_show(&host->screen, host->run.sim, 0.5f, NULL));
        }
        tw_store_end_frame(host->run.store);
    }
}

TEST(a_steady_frame_allocates_nothing) {
    static tw_host host;
    tw_game game = *tw_this_game();
    game.name = "../../bin/" GAME_NAME;
    tw_flags flags = {.headless = true,
                      .seed = {true, GAME_SEED},
                      .input = TEST_SOURCE_DIR "/tests/games/" GAME_NAME "_long_run.txt",
                      .record = "run.twr",
                      .screenshot = "last.png",
                      .audio_out = "mix.wav"};
    tw_backend *backend = tw_backend_create_headless(NULL);
    uint64_t at_the_start = allocations();
    assert_true(tw_host_open(&host, &game, &flags, backend) && tw_sim_keep_history(host.run.sim, NULL));
    play(&host, 600, 30);
    uint64_t before = allocations();
    assert_true(before > at_the_start);
    play(&host, 600, 30);
    assert_int_equal(allocations(), before);
    assert_true(tw_host_close(&host));
    backend->destroy(backend);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_steady_frame_allocates_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
