/* It keeps a struct in each place that state has, and prints them all. test_structs.py edits them. */
#include <stdio.h>

#include <tickwell/tickwell.h>

enum { VERSION = 1 };

typedef enum { RAT, BAT, OGRE } Kind;

typedef struct {
    int32_t first, second;
} Pair;

typedef struct {
    int32_t steps, kind;
    tw_offset pieces;
    tw_ref block;
    TW_VECTOR(Pair) vector;
    TW_GRID(Pair) grid;
    Pair heard;
} State;

static Pair pair(int32_t first) {
    return (Pair){.first = first, .second = first + 1};
}

static void enter(tw_sim *sim) {
    State *state = tw_state(sim);
    const Pair wave = pair(50), news = pair(60);
    Pair *pieces, *own = tw_scene_state(sim);
    *own = pair(70);
    state->kind = OGRE;
    state->pieces = tw_state_take(sim, 8 * sizeof *pieces);
    pieces = tw_state_at(sim, state->pieces);
    pieces[7] = pair(10);
    state->block = tw_ref_alloc(sim, sizeof(Pair));
    *(Pair *)tw_ref_at(sim, state->block) = pair(20);
    *tw_vector_add(sim, &state->vector) = pair(30);
    tw_grid_set(sim, &state->grid, -3, 99, pair(40));
    tw_run_process(sim, TW_NOW, "wave", &wave, sizeof wave);
    tw_post(sim, "news", &news);
}

/* It posts the payload again, so that one is always on its way. */
static bool hear(tw_sim *sim, const tw_event *event) {
    State *state = tw_state(sim);
    state->heard = *(const Pair *)event->payload;
    tw_post(sim, "news", &state->heard);
    return false;
}

static tw_status print_all(tw_sim *sim, void *data) {
    State *state = tw_state(sim);
    const Pair *pairs[] = {(Pair *)tw_state_at(sim, state->pieces) + 7,
                           tw_ref_at(sim, state->block),
                           tw_vector_at(sim, &state->vector, 0),
                           tw_grid_get(sim, &state->grid, -3, 99),
                           data,
                           &state->heard,
                           tw_scene_state(sim)};
    state->steps += VERSION;
    fprintf(stderr, "version %d tick %u steps %d: %s", VERSION, tw_tick(sim), state->steps,
            state->kind == OGRE ? "ogre" : "other");
    for (int i = 0; i < TW_COUNT(pairs); i++) {
        fprintf(stderr, " %d %d", (int)pairs[i]->first, (int)pairs[i]->second);
    }
    fputc('\n', stderr);
    return TW_RUNNING;
}

static const tw_scene scenes[] = {{"raid", .enter = enter, .state_size = sizeof(Pair)}};
static const tw_process_kind processes[] = {{"wave", .update = print_all}};
static const tw_listener listeners[] = {{"hear", "news", hear}};

TW_GAME(State, .width = 320, .height = 180, .scenes = TW_TABLE(scenes), .processes = TW_TABLE(processes),
        .listeners = TW_TABLE(listeners))
