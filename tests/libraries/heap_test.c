/* A game whose "library" is a queue of linked nodes, with a callback. */
#include "timeline/rig.h"

#include "platform/os.h"
#include "run/match.h"
#include "run/rollback.h"
#include "sim/library/heap.h"

typedef struct Node {
    struct Node *next;
    uint32_t value;
} Node;

typedef struct Queue {
    Node *first;
    int (*callback)(void);
    int ticks;
} Queue;

typedef struct State {
    uint32_t sum;
    int32_t ticks, called;
} State;

enum { LONGEST = 20 };

static int hooks_run, ticks_drawn;
/* Called once from the middle of the next update. */
static void (*interlude)(tw_sim *sim);

static int old_callback(void) {
    return 1;
}

static int new_callback(void) {
    return 2;
}

static Queue *queue_of(const tw_sim *sim) {
    return tw_library_root(sim, "queue");
}

static void start(tw_sim *sim) {
    Queue *queue = tw_library_calloc(1, sizeof *queue);
    queue->callback = old_callback;
    assert_true(tw_library_set_root(sim, "queue", queue));
}

static uint32_t push_and_sum(Queue *queue, uint32_t value) {
    Node *added = tw_library_malloc(sizeof *added + value % 200);
    *added = (Node){queue->first, value};
    queue->first = added;
    queue->ticks++;
    uint32_t sum = 0;
    int count = 0;
    for (Node *node = added; node != NULL; node = node->next) {
        sum = sum * 31 + node->value;
        if (++count == LONGEST) {
            tw_library_free(node->next);
            node->next = NULL;
        }
    }
    return sum;
}

static void update(tw_sim *sim) {
    Queue *queue = queue_of(sim);
    void (*once)(tw_sim *) = interlude;
    interlude = NULL;
    if (once != NULL) {
        once(sim);
    }
    const uint32_t sum = push_and_sum(queue, tw_random_bits(tw_rng(sim)) + tw_down(sim, 1, "a"));
    *(State *)tw_state(sim) = (State){sum, queue->ticks, queue->callback()};
}

static void meddling_draw(tw_gfx *gfx) {
    Queue *queue = queue_of(tw_sim_of(gfx));
    ticks_drawn = queue->ticks;
    push_and_sum(queue, 5);
    assert_non_null(tw_library_malloc(300000));
    assert_int_equal(queue_of(tw_sim_of(gfx))->ticks, ticks_drawn + 1);
}

static void register_anew(tw_sim *sim) {
    hooks_run++;
    queue_of(sim)->callback = new_callback;
}

static const tw_game game = {
    .start = start, .update = update, .draw = meddling_draw, .players = 2, .state_size = sizeof(State)};

static State state_of(tw_sim *sim) {
    return *(State *)tw_state(sim);
}

static void step(tw_sim *sim, int ticks) {
    for (int i = 0; i < ticks; i++) {
        tw_sim_step(sim);
    }
}

static uint32_t sum_alone(uint64_t seed, int ticks) {
    tw_sim *sim = tw_sim_create(&game, seed, NULL);
    step(sim, ticks);
    const uint32_t sum = state_of(sim).sum;
    tw_sim_destroy(sim);
    return sum;
}

TEST(simulations_take_turns_at_one_address) {
    const uint32_t sums[] = {sum_alone(1, 50), sum_alone(2, 100)};
    tw_sim *first = tw_sim_create(&game, 1, NULL), *second = tw_sim_create(&game, 2, NULL);
    for (int i = 1; i <= 50; i++) {
        step(first, 1);
        step(second, 2);
        assert_int_equal(queue_of(first)->ticks, i);
    }
    assert_true(state_of(first).sum == sums[0] && state_of(second).sum == sums[1]);
    assert_ptr_equal(queue_of(first), queue_of(second));
    tw_sim_destroy(second);
    assert_int_equal(queue_of(first)->ticks, 50);
    tw_sim_destroy(first);
}

static void play_another_game(tw_sim *sim) {
    (void)sim;
    sum_alone(9, 30);
}

TEST(a_simulation_that_runs_inside_a_tick_gives_the_address_back) {
    tw_sim *sim = tw_sim_create(&game, 1, NULL);
    step(sim, 10);
    interlude = play_another_game;
    step(sim, 5);
    assert_int_equal(state_of(sim).sum, sum_alone(1, 15));
    tw_sim_destroy(sim);
}

TEST(a_snapshot_takes_the_heap_to_another_simulation_and_an_heir_inherits_it) {
    tw_sim *first = tw_sim_create(&game, 1, NULL), *second = tw_sim_create(&game, 2, NULL);
    step(first, 30);
    tw_snapshot *snapshot = tw_snapshot_create(first);
    step(first, 7);
    step(second, 99);
    assert_true(tw_sim_restore(second, snapshot, NULL));
    step(second, 5);
    assert_int_equal(state_of(second).sum, sum_alone(1, 35));
    assert_true(tw_library_inherit(second, first));
    tw_sim_destroy(first);
    assert_int_equal(queue_of(second)->ticks, 37);
    tw_snapshot_destroy(snapshot);
    tw_sim_destroy(second);
}

static void take_a_megabyte(tw_sim *sim) {
    tw_library_set_root(sim, "large", tw_library_malloc(1 << 20));
}

TEST(the_heap_is_not_hashed_and_a_steady_tick_allocates_nothing) {
    tw_sim *first = tw_sim_create(&game, 1, NULL), *second = tw_sim_create(&game, 1, NULL);
    interlude = take_a_megabyte;
    step(first, 100);
    step(second, 100);
    assert_int_equal(tw_sim_hash(first), tw_sim_hash(second));
    assert_true(tw_library_used(first) > 1 << 20 && tw_library_used(second) < 1 << 13);
    const uint64_t allocations = tw_memory_used().allocations;
    step(second, 2000);
    assert_int_equal(tw_memory_used().allocations, allocations);
    assert_true(tw_library_used(second) < 1 << 13);
    tw_sim_destroy(first);
    tw_sim_destroy(second);
}

TEST(a_seek_rewinds_the_heap_and_what_draw_does_to_it_is_undone) {
    const int ticks[] = {200, 3, 117, 116, 199};
    open_app(&game, (tw_flags){.screenshot = "drawn.png"});
    play(200);
    for (int i = 0; i < TW_COUNT(ticks); i++) {
        seek(ticks[i] - 1);
        for (int picture = 0; picture < 2; picture++) {
            tw_screen_draw_game(&app.screen, tw_app_sim(&app), 1);
            assert_int_equal(ticks_drawn, ticks[i] - 1);
        }
        play(1);
        assert_int_equal(state_of(tw_app_sim(&app)).sum, sum_alone(7, ticks[i]));
        assert_true(tw_library_used(tw_app_sim(&app)) < 1 << 13);
    }
    close_app();
}

TEST(after_reload_runs_once_for_each_heap_that_older_code_left) {
    tw_game edited = game;
    edited.after_reload = register_anew;
    hooks_run = 0;
    open_app(&game, (tw_flags){0});
    play(100);
    assert_int_equal(tw_timeline_swap(&app, &edited, NULL, NULL), TW_SWAP_KEPT);
    tw_sim_after_reload(tw_app_sim(&app));
    play(10);
    assert_true(hooks_run == 1 && state_of(tw_app_sim(&app)).called == 2);
    seek(48);
    assert_int_equal(queue_of(tw_app_sim(&app))->callback(), 2);
    play(10);
    assert_int_equal(hooks_run, 2);
    seek(0);
    play(10);
    assert_true(hooks_run == 3 && state_of(tw_app_sim(&app)).called == 2);
    assert_int_equal(state_of(tw_app_sim(&app)).sum, sum_alone(7, 10));
    close_app();
}

/* The far player presses at tick 2, which is heard of either in time or six ticks late. */
static uint32_t play_match(bool late) {
    tw_game_run run;
    tw_match match = {0};
    tw_frame press = {0}, nothing = {0};
    assert_true(tw_run_open(&run, &game, (tw_run_desc){.seed = 1}, NULL) &&
                tw_run_start(&run, &nothing, NULL) && tw_run_predict(&run, tw_match_source(&match), NULL));
    const int code = tw_actions_find(tw_sim_actions(run.sim), tw_id_of("a"));
    tw_frame_add_change(&press, (tw_change){TW_CHANGE_ACTION, 1, code, 1});
    for (int tick = 0; tick < 8; tick++) {
        assert_true(late || tw_match_add_final(&match, tick == 2 ? &press : &nothing, 0));
        assert_true(tw_run_advance(&run, NULL));
    }
    for (int tick = 0; late && tick < 8; tick++) {
        assert_true(tw_match_add_final(&match, tick == 2 ? &press : &nothing, 0));
    }
    assert_true(tw_run_correct(&run, NULL));
    const uint32_t sum = state_of(run.sim).sum;
    tw_frame_free(&press);
    tw_run_close(&run);
    tw_match_close(&match);
    return sum;
}

TEST(a_rollback_rewinds_the_heap) {
    assert_int_equal(play_match(true), play_match(false));
    assert_int_not_equal(play_match(true), sum_alone(1, 8));
}

static void misuse_the_heap(tw_sim *sim) {
    (void)sim;
    void *block = tw_library_malloc(40);
    assert_warns_once(assert_null(tw_library_realloc(block, 1 << 30)), "the library heap holds at most");
    assert_null(tw_library_calloc(SIZE_MAX / 2 + 2, 2));
    tw_library_free(block);
    assert_misuse(tw_library_free(block), "freed already");
    assert_misuse(tw_library_free(&block), "another allocator");
}

static void create_elsewhere(void *refused) {
    static const tw_game asking = {.update = update, .state_size = sizeof(State)};
    tw_sim *sim = tw_sim_create(&asking, 1, NULL);
    tw_library_enter(sim);
    *(bool *)refused = tw_library_malloc(1) == NULL;
    tw_sim_destroy(sim);
}

static void use_another_thread(void) {
    bool refused = false;
    tw_thread_join(tw_thread_start(create_elsewhere, &refused));
    assert_true(refused);
}

TEST(mistakes_are_refused_and_leave_the_heap_whole) {
    assert_misuse(assert_null(tw_library_malloc(1)), "no simulation is ticking");
    tw_sim *sim = tw_sim_create(&game, 1, NULL);
    assert_misuse(assert_false(tw_library_set_root(sim, "queue", NULL)), "only a tick");
    interlude = misuse_the_heap;
    step(sim, 40);
    assert_int_equal(state_of(sim).sum, sum_alone(1, 40));
    tw_sim_destroy(sim);
}

static void do_nothing(void *unused) {
    (void)unused;
}

TEST(a_second_thread_is_refused) {
    tw_thread *thread = tw_thread_start(do_nothing, NULL);
    if (thread == NULL) {
        does_not_apply("there are no threads");
    }
    tw_thread_join(thread);
    sum_alone(1, 1);
    assert_misuse(use_another_thread(), "only the thread that used it first");
}

TEST(local_memory_outlasts_a_reload_and_starts_afresh_at_another_size) {
    int *first = tw_local_memory("panel", sizeof(int));
    *first = 5;
    assert_misuse(assert_null(tw_local_memory("panel", 400)), "both 4 and 400 bytes");
    tw_note_reload();
    assert_ptr_equal(tw_local_memory("panel", sizeof(int)), first);
    tw_note_reload();
    assert_warns_once(assert_int_equal(*(int *)tw_local_memory("panel", 400), 0), "from 4 to 400 bytes");
    assert_int_equal(*first, 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(simulations_take_turns_at_one_address),
        cmocka_unit_test(a_simulation_that_runs_inside_a_tick_gives_the_address_back),
        cmocka_unit_test(a_snapshot_takes_the_heap_to_another_simulation_and_an_heir_inherits_it),
        cmocka_unit_test(the_heap_is_not_hashed_and_a_steady_tick_allocates_nothing),
        cmocka_unit_test(a_seek_rewinds_the_heap_and_what_draw_does_to_it_is_undone),
        cmocka_unit_test(after_reload_runs_once_for_each_heap_that_older_code_left),
        cmocka_unit_test(a_rollback_rewinds_the_heap),
        cmocka_unit_test(mistakes_are_refused_and_leave_the_heap_whole),
        cmocka_unit_test(a_second_thread_is_refused),
        cmocka_unit_test(local_memory_outlasts_a_reload_and_starts_afresh_at_another_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
