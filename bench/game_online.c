/* Linked with each game, this plays a ten-minute match of monkeys over a simulated network, with a round trip
 * of 100 ms and 5% loss each way, and then joins it. Each row has its limit for a peer. */
#include <math.h>
#include <stdio.h>

#include "app/screen.h"
#include "bench.h"
#include "language/language.h"
#include "net/machines.h"
#include "net/sealed.h"
#include "run/rollback.h"

enum { SECONDS = 600, TICKS_BACK = 8, ROUNDS = 3, MOST_PLAYERS = 4 };
/* The simulated network has neither: the headers of IPv4 and UDP, and the round trips of the handshake. */
enum { HEADERS = 28, HANDSHAKE_MILLISECONDS = 200 };

static const Weather weather = {.delay = 50, .jitter = 5, .loss = 0.05f};
static tw_game online_game; /* The platformer is for one, and has no lobby of its own. */
static Party party;
static tw_source match_source;
static bool doubts;

/* Keeps the last ticks of the first machine open, so that they can be run again. */
static tw_source_review review_late(void *match, uint32_t confirmed) {
    tw_source_review review = match_source.review(match, confirmed);
    const uint32_t tick = party.machines[0].session.run.tick;
    const uint32_t open = tick > confirmed + TICKS_BACK ? tick - TICKS_BACK : confirmed;
    review.final_ticks = review.final_ticks < open ? review.final_ticks : open;
    review.first_corrected = doubts && open < review.first_corrected ? open : review.first_corrected;
    return review;
}

/* After a picture, since the fields that it smooths are followed through a rollback. */
static bool time_rollback(tw_screen *screen, tw_game_run *run, double *slowest, tw_error *error) {
    double least = INFINITY;
    if (!tw_screen_show(screen, run->sim, 0.5f, error)) {
        return false;
    }
    for (int round = 0; round < ROUNDS; round++) {
        const uint64_t before = run->rollback->ticks_run_again;
        const double start = bench_cpu_seconds();
        doubts = true;
        const bool has_run = tw_run_correct(run, error);
        doubts = false;
        least = fmin(least, bench_cpu_seconds() - start);
        if (!has_run || run->rollback->ticks_run_again - before != TICKS_BACK) {
            return has_run && tw_fail(error, "a rollback was not of %d ticks", TICKS_BACK);
        }
    }
    *slowest = fmax(*slowest, least);
    return true;
}

/* A monkey seldom moves the mouse, and a player who aims with it never stops. */
static void play_half_a_second(void) {
    for (int frame = 0; frame < 50; frame++) {
        for (int i = 0; i < party.count; i++) {
            const double angle = (double)party.network.now / 3e8 + i;
            const tw_device_event move = {TW_DEVICE_POINTER, .x = (float)(160 + 150 * cos(angle)),
                                          .y = (float)(90 + 80 * sin(angle))};
            tw_mapper_feed(&party.machines[i].session.local.mapper, &move);
        }
        party_run(&party, 0.01);
    }
}

static bool play(double *slowest_rollback, tw_error *error) {
    tw_session *session = &party.machines[0].session;
    const tw_game *game = tw_game_of(session->run.sim);
    const tw_window_desc window = {"Bench", game->width, game->height, 320, 180};
    tw_backend *backend = tw_backend_create_headless(error);
    tw_screen screen = {0};
    bool is_sound = backend != NULL && tw_sim_keep_history(session->run.sim, error) &&
                    tw_screen_open(&screen, backend, window, TW_RENDERER_SOFT, game,
                                   tw_store_sheets(session->store), error);
    match_source = session->run.source;
    session->run.source.review = review_late;
    for (int half = 0; is_sound && half < 2 * SECONDS; half++) {
        play_half_a_second();
        is_sound = time_rollback(&screen, &session->run, slowest_rollback, error);
        tw_store_end_frame(session->store);
    }
    tw_screen_close(&screen);
    if (backend != NULL) {
        backend->destroy(backend);
    }
    return is_sound;
}

/* The network's time and the processor's are added, though they overlap. The others' work is in it too. */
static double time_join(void) {
    const Machine *first = &party.machines[0];
    const Machine *late = party_add(&party, (MachineDesc){&online_game, code_of(first), .weather = weather});
    const uint64_t asked = party.network.now;
    const double start = bench_cpu_seconds();
    while (!late->visit.pace.is_in_step && !tw_visit_has_ended(&late->visit)) {
        party_step(&party);
    }
    const double seconds = bench_cpu_seconds() - start + (double)(party.network.now - asked) / 1e9;
    party_run(&party, 2);
    return seconds + HANDSHAKE_MILLISECONDS / 1e3;
}

static double kilobytes_a_second(uint64_t bytes, uint64_t packets) {
    return (double)(bytes + packets * (TW_SEALING + HEADERS)) / 1e3 / SECONDS;
}

static void report(const char *row, const char *game, double ours, double limit, const char *unit) {
    printf("online-%s-%s\t%.2f %s\t%.2f %s\t%.2f\n", row, game, ours, unit, limit, unit, limit / ours);
}

static void report_play(const char *game) {
    uint32_t stalls = 0;
    int delay = 0;
    double up = 0;
    double down = 0;
    for (const Machine *machine = party.machines; machine < party.machines + party.count; machine++) {
        const tw_client *client = &machine->visit.client;
        stalls += machine->visit.counts.stalls;
        delay = tw_max_int(delay, machine->visit.counts.longest_delay);
        up = fmax(up, kilobytes_a_second(client->bytes_sent, client->packets_sent));
        down = fmax(down, kilobytes_a_second(client->bytes_received, client->packets_received) /
                              (1 - weather.loss));
    }
    printf("online-stalls-%s\t%u\t0\t-\n", game, (unsigned)stalls);
    report("answer", game, delay + 1, 3, "ticks");
    report("up", game, up, 10, "KB/s");
    report("down", game, down, 10, "KB/s");
}

int main(int argc, char **argv) {
    tw_error error = {"usage: bench_online_GAME GAME"};
    const int players = tw_clamp_int(tw_this_game()->players, 1, MOST_PLAYERS);
    online_game = *tw_this_game();
    online_game.online = (tw_online)TW_ONLINE();
    party_open(&party, 1);
    for (int i = 0; i < players; i++) {
        party_add(&party, (MachineDesc){&online_game, i > 0 ? code_of(&party.machines[0]) : NULL, 1, players,
                                        .weather = weather, .drift = 1e-4 * i, .has_monkey = true});
        party_run(&party, 1);
    }
    double rollback = 0;
    bool is_sound = argc == 2 && party.machines[0].visit.is_playing && play(&rollback, &error);
    if (is_sound) {
        report_play(argv[1]);
        report("rollback", argv[1], rollback * 1e3, 1, "ms");
        report("join", argv[1], time_join(), 2, "s");
    }
    for (int i = 0; is_sound && i < party.count; i++) {
        const tw_visit *visit = &party.machines[i].visit;
        is_sound = !tw_visit_has_ended(visit) ||
                   tw_fail(&error, "%s", tw_phrase_to_text(visit->client.words.message).message);
    }
    party_close(&party);
    if (!is_sound) {
        fprintf(stderr, "%s: %s\n", argv[0], error.message);
    }
    return is_sound ? 0 : 1;
}
