/* Linked with each game, this replays a recording and draws its frames at 1920x1080 in software, on one
 * thread. It prints the seconds of the slowest frame and of the mean one, each with its draw list, the
 * slowest one's tick, and the seconds of copying that many pixels. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "app/screen.h"
#include "app/session.h"
#include "bench.h"

enum { WIDTH = 1920, HEIGHT = 1080, TICKS_APART = 20, USUAL_ROUNDS = 2, MOST_ROUNDS = 20 };

typedef struct Times {
    double slowest, total, copy;
    uint32_t slowest_tick;
    int frames;
} Times;

static bool open_screen(tw_screen *screen, tw_backend *backend, const tw_session *session, tw_error *error) {
    const tw_game *game = tw_game_of(session->run.sim);
    const tw_window_desc window = {"Bench", game->width, game->height, WIDTH, HEIGHT};
    if (!tw_screen_open(screen, backend, window, TW_RENDERER_SOFT, game, tw_store_sheets(session->store),
                        error)) {
        return false;
    }
    screen->renderer->destroy(screen->renderer);
    screen->renderer = tw_renderer_create_soft(backend, 1, error);
    return screen->renderer != NULL;
}

static bool time_frame(tw_screen *screen, tw_sim *sim, Times *times, tw_error *error) {
    static uint32_t copy[WIDTH * HEIGHT];
    double least = INFINITY;
    /* A frame that seems the slowest so far may only have been unlucky. */
    for (int round = 0; round < (least > times->slowest ? MOST_ROUNDS : USUAL_ROUNDS); round++) {
        const double start = bench_cpu_seconds();
        if (!tw_screen_show(screen, sim, 0.5f, error)) {
            return false;
        }
        least = fmin(least, bench_cpu_seconds() - start);
    }
    tw_surface frame;
    if (!screen->backend->lock_pixels(screen->backend, &frame, error)) {
        return false;
    }
    for (int round = 0; round < USUAL_ROUNDS; round++) {
        void *volatile to = copy;
        const double start = bench_cpu_seconds();
        memcpy(to, frame.pixels, sizeof copy);
        times->copy = fmin(times->copy, bench_cpu_seconds() - start);
    }
    if (least > times->slowest) {
        times->slowest = least;
        times->slowest_tick = tw_tick(sim);
    }
    times->total += least;
    times->frames++;
    return true;
}

int main(int argc, char **argv) {
    static tw_session session;
    tw_flags flags;
    tw_screen screen = {0};
    Times times = {.copy = INFINITY};
    tw_error error;
    tw_backend *backend = tw_backend_create_headless(&error);
    bool is_sound = backend != NULL && tw_flags_parse(&flags, argc, argv, &error) &&
                    tw_session_open(&session, tw_this_game(), &flags, &error) &&
                    open_screen(&screen, backend, &session, &error) &&
                    tw_sim_keep_history(session.run.sim, &error);
    while (is_sound && !tw_session_over(&session)) {
        is_sound =
            tw_session_tick(&session, &error) && (tw_tick(session.run.sim) % TICKS_APART != 0 ||
                                                  time_frame(&screen, session.run.sim, &times, &error));
        tw_store_end_frame(session.store);
    }
    if (!is_sound) {
        fprintf(stderr, "%s: %s\n", argv[0], error.message);
        return 1;
    }
    printf("%g %g %lu %g\n", times.slowest, times.total / times.frames, (unsigned long)times.slowest_tick,
           times.copy);
    tw_screen_close(&screen);
    tw_session_close(&session);
    backend->destroy(backend);
    return 0;
}
