/* Ticks of a large state, against one memcpy of it. Each tick adds to every number in four squares at seeded
 * places, which together are 1% of the world. It is recorded and smoothed, as in a window. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include <tickwell/tickwell.h>

#include "bench.h"
#include "run/match.h"
#include "run/rollback.h"

enum { ROUNDS = 20, TICKS = 8, COPIES = 4, CLUSTERS = 4, SMALL = 2048, LARGE = 4096 };

typedef struct Plain {
    uint32_t cells[SMALL * SMALL];
} Plain;

typedef struct World {
    TW_GRID(uint32_t) cells;
} World;

typedef struct Cluster {
    int x, y, side;
    uint32_t gain;
} Cluster;

/* Of the row that is running. */
static int side;

static uint32_t first_value(int x, int y) {
    return (uint32_t)(y * side + x) * 2654435761U | 1U;
}

static Cluster next_cluster(tw_random *random, bool is_pressed) {
    Cluster cluster = {.side = (side + 19) / 20, .gain = is_pressed ? 0x03030303 : 0x01010101};
    cluster.x = tw_random_int(random, 0, side - cluster.side);
    cluster.y = tw_random_int(random, 0, side - cluster.side);
    return cluster;
}

/* Four at a time, which -O2 makes one instruction, so that the game's own work hides less of the engine's. */
static void add_to_rows(uint32_t *first, int stride, int width, int height, uint32_t gain) {
    for (int y = 0; y < height; y++, first += stride) {
        uint32_t *cell = first;
        for (; cell + 4 <= first + width; cell += 4) {
            for (int i = 0; i < 4; i++) {
                cell[i] += gain;
            }
        }
        for (; cell < first + width; cell++) {
            *cell += gain;
        }
    }
}

static void fill_array(uint32_t *cells) {
    for (int i = 0; i < side * side; i++) {
        cells[i] = first_value(i % side, i / side);
    }
}

static void change_array(uint32_t *cells, tw_random *random, bool is_pressed) {
    for (int i = 0; i < CLUSTERS; i++) {
        const Cluster cluster = next_cluster(random, is_pressed);
        add_to_rows(&cells[cluster.y * side + cluster.x], side, cluster.side, cluster.side, cluster.gain);
    }
}

static void start_plain(tw_sim *sim) {
    fill_array(((Plain *)tw_state(sim))->cells);
}

static void update_plain(tw_sim *sim) {
    change_array(((Plain *)tw_state(sim))->cells, tw_rng(sim), false);
}

static void start_world(tw_sim *sim) {
    World *world = tw_state(sim);
    for (int i = 0; i < side * side; i++) {
        tw_grid_set(sim, &world->cells, i % side, i / side, first_value(i % side, i / side));
    }
}

static int end_in_chunk(int at, int end) {
    return tw_chunk_start(at) + TW_CHUNK_SIDE < end ? tw_chunk_start(at) + TW_CHUNK_SIDE : end;
}

static void update_world(tw_sim *sim) {
    World *world = tw_state(sim);
    for (int i = 0; i < CLUSTERS; i++) {
        const Cluster cluster = next_cluster(tw_rng(sim), tw_down(sim, 1, "a"));
        const int right = cluster.x + cluster.side;
        const int bottom = cluster.y + cluster.side;
        for (int y = cluster.y; y < bottom; y = end_in_chunk(y, bottom)) {
            for (int x = cluster.x; x < right; x = end_in_chunk(x, right)) {
                add_to_rows(tw_grid_edit(sim, &world->cells, x, y), TW_CHUNK_SIDE, end_in_chunk(x, right) - x,
                            end_in_chunk(y, bottom) - y, cluster.gain);
            }
        }
    }
}

static const tw_game plain_game = {.state_size = sizeof(Plain), .start = start_plain, .update = update_plain};
static const tw_game world_game = {
    .state_size = sizeof(World), .start = start_world, .update = update_world, .players = 2};

typedef struct Row {
    const char *name;
    const tw_game *game;
    int side;
    bool rolls_back;
} Row;

typedef struct Trial {
    tw_game_run run;
    tw_match match;
    tw_frame frame;
    uint32_t *model, *copy; /* The first has the same changes made to it. */
    tw_random random;
    tw_error error;
} Trial;

static const tw_frame *read_nothing(void *trial, uint32_t tick) {
    (void)tick;
    return &((Trial *)trial)->frame;
}

static void ignore(void *user, const tw_effect *effect) {
    (void)user, (void)effect;
}

static bool begin(Trial *trial, const Row *row, const char *recording) {
    tw_game_run *run = &trial->run;
    if (!tw_run_open(run, row->game, (tw_run_desc){.record = recording, .seed = 1}, &trial->error) ||
        !tw_sim_keep_history(run->sim, &trial->error) || !tw_run_start(run, &trial->frame, &trial->error)) {
        return false;
    }
    run->source = (tw_source){read_nothing, .user = trial};
    run->outlet = (tw_outlet){ignore, ignore};
    trial->random = *tw_rng(run->sim);
    fill_array(trial->model);
    return !row->rolls_back || tw_run_predict(run, tw_match_source(&trial->match), &trial->error);
}

static bool time_ticks(Trial *trial, double *seconds) {
    bool ran = true;
    *seconds = bench_cpu_seconds();
    for (int i = 0; ran && i < TICKS; i++) {
        ran = tw_run_advance(&trial->run, &trial->error);
    }
    *seconds = (bench_cpu_seconds() - *seconds) / TICKS;
    return ran;
}

/* The far player's frames come eight ticks late, and the first of them was not as predicted. */
static bool time_rollback(Trial *trial, bool is_pressed, double *seconds) {
    bool ran = true;
    for (int i = 0; ran && i < TICKS; i++) {
        ran = tw_run_advance(&trial->run, &trial->error);
    }
    const int action = tw_actions_find(tw_sim_actions(trial->run.sim), tw_id_of("a"));
    ran = ran && tw_frame_add_change(&trial->frame, (tw_change){TW_CHANGE_ACTION, 1, action, is_pressed});
    for (int i = 0; ran && i < TICKS; i++) {
        ran = tw_match_add_final(&trial->match, &trial->frame, 0);
        tw_frame_clear(&trial->frame);
    }
    *seconds = bench_cpu_seconds();
    ran = ran && tw_run_correct(&trial->run, &trial->error);
    *seconds = bench_cpu_seconds() - *seconds;
    return ran;
}

static double time_copy(const Trial *trial, size_t bytes) {
    /* Or the compiler would make one copy serve for all. */
    void *(*volatile copy)(void *, const void *, size_t) = memcpy;
    double least = INFINITY;
    for (int i = 0; i < COPIES; i++) {
        const double start = bench_cpu_seconds();
        copy(trial->copy, trial->model, bytes);
        least = fmin(least, bench_cpu_seconds() - start);
    }
    return least;
}

static bool matches_copy(const Trial *trial, const Row *row) {
    const void *state = tw_state(trial->run.sim);
    for (int i = 0; i < side * side; i++) {
        const uint32_t cell =
            row->game == &plain_game
                ? ((const Plain *)state)->cells[i]
                : *tw_grid_get(trial->run.sim, &((const World *)state)->cells, i % side, i / side);
        if (cell != trial->copy[i]) {
            return false;
        }
    }
    return true;
}

/* A run with no smoothing and no rollback must come to every hash that was recorded. */
static bool replays(const Row *row, const char *recording, tw_error *error) {
    static tw_game_run run;
    bool held = tw_run_open(&run, row->game, (tw_run_desc){.replay = recording}, error) &&
                tw_run_start(&run, NULL, error);
    while (held && run.tick < ROUNDS * TICKS) {
        held = tw_run_advance(&run, error);
    }
    held = held && (run.playback.length == run.tick || tw_fail(error, "the recording is too short")) &&
           tw_run_finish(&run, error);
    tw_run_close(&run);
    return held;
}

static bool run_row(const Row *row) {
    static Trial trial;
    const char *recording = bench_beside("bench_state.twr");
    side = row->side;
    const size_t bytes = (size_t)side * (size_t)side * sizeof(uint32_t);
    trial = (Trial){.model = tw_alloc(bytes), .copy = tw_alloc(bytes), .error = {"not enough memory"}};
    bool is_sound = trial.model != NULL && trial.copy != NULL && begin(&trial, row, recording);
    double ours = INFINITY;
    double peer = INFINITY;
    for (int round = 0; is_sound && round < ROUNDS; round++) {
        const bool is_pressed = row->rolls_back && round % 2 == 0;
        double seconds = 0;
        is_sound =
            row->rolls_back ? time_rollback(&trial, is_pressed, &seconds) : time_ticks(&trial, &seconds);
        ours = fmin(ours, seconds);
        for (int i = 0; i < TICKS; i++) {
            change_array(trial.model, &trial.random, is_pressed);
        }
        peer = fmin(peer, time_copy(&trial, bytes));
    }
    is_sound = is_sound &&
               (matches_copy(&trial, row) || tw_fail(&trial.error, "it differs from a plain array")) &&
               tw_run_finish(&trial.run, &trial.error);
    tw_run_close(&trial.run);
    is_sound = is_sound && replays(row, recording, &trial.error);
    remove(recording);
    tw_match_close(&trial.match);
    tw_frame_free(&trial.frame);
    tw_free(trial.model, bytes);
    tw_free(trial.copy, bytes);
    if (is_sound) {
        bench_report(row->name, ours * 1e3, peer * 1e3, "ms");
    } else {
        fprintf(stderr, "%s: %s\n", row->name, trial.error.message);
    }
    return is_sound;
}

bool bench_state(void) {
    static const Row rows[] = {{"state-plain", &plain_game, SMALL},
                               {"state-world", &world_game, LARGE},
                               {"rollback-world", &world_game, SMALL, true}};
    bool is_sound = true;
    for (int i = 0; i < TW_COUNT(rows); i++) {
        is_sound = (!bench_wants(rows[i].name) || run_row(&rows[i])) && is_sound;
    }
    return is_sound;
}
