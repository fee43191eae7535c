#include "support/support.h"

#include <stdatomic.h>

#include "app/session.h"
#include "platform/os.h"

typedef struct State {
    uint32_t limit;
    tw_process summing, ticker, afterwards;
    uint32_t sum, beats, aborted, saw_progress;
} State;

typedef struct Sum {
    uint32_t limit, next, sum;
} Sum;

static atomic_int steps_taken, releases;

static void prepare_sum(const tw_sim *sim, const void *state, const void *data, void *memory) {
    (void)sim;
    *(Sum *)memory = (Sum){((const State *)state)->limit, .sum = *(const uint32_t *)data};
}

static tw_status step_sum(tw_job *job, void *memory) {
    Sum *sum = memory;
    steps_taken++;
    sum->sum += ++sum->next;
    tw_job_progress(job, (float)sum->next / (float)sum->limit);
    if (sum->next % 25 == 0) {
        tw_job_rest(job);
    }
    if (sum->next < sum->limit) {
        return TW_RUNNING;
    }
    return tw_job_send(job, &sum->sum, sizeof sum->sum) ? TW_SUCCEEDED : TW_FAILED;
}

static void receive_sum(tw_sim *sim, void *data, const void *result, uint32_t size) {
    (void)data;
    assert_int_equal(size, sizeof(uint32_t));
    ((State *)tw_state(sim))->sum = *(const uint32_t *)result;
}

static tw_status step_ticker(tw_job *job, void *memory) {
    (void)memory;
    tw_job_send(job, NULL, 0);
    tw_job_rest(job);
    return TW_RUNNING;
}

static void receive_beat(tw_sim *sim, void *data, const void *result, uint32_t size) {
    (void)data;
    (void)result;
    (void)size;
    ((State *)tw_state(sim))->beats++;
}

static void end_ticker(tw_sim *sim, void *data, tw_status status) {
    (void)data;
    ((State *)tw_state(sim))->aborted = status == TW_ABORTED;
}

static void release(void *memory) {
    (void)memory;
    releases++;
}

static void start(tw_sim *sim) {
    State *state = tw_state(sim);
    state->limit = 100;
    state->summing = tw_run_job(sim, tw_delay(sim, TW_NOW, 0.05f), "sum", &(uint32_t){7}, sizeof(uint32_t));
    state->afterwards = tw_delay(sim, state->summing, 0.05f);
    state->ticker = tw_run_job(sim, TW_NOW, "ticker", NULL, 0);
}

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    float progress = tw_process_progress(sim, state->summing);
    state->saw_progress |= progress > 0 && progress < 1;
    if (state->beats >= 3) {
        tw_process_abort(sim, state->ticker);
    }
    if (state->aborted && !tw_process_alive(sim, state->afterwards)) {
        tw_quit(sim);
    }
}

static const tw_job_kind jobs[] = {
    {"sum", sizeof(Sum), prepare_sum, step_sum, release, receive_sum},
    {"ticker", .step = step_ticker, .release = release, .receive = receive_beat, .end = end_ticker},
};
static const tw_game game = {
    .start = start, .update = update, .jobs = TW_TABLE(jobs), .state_size = sizeof(State)};

static uint64_t play(tw_flags flags) {
    static tw_session session;
    steps_taken = releases = 0;
    assert_true(tw_session_open(&session, &game, &flags, NULL));
    while (!tw_session_over(&session) && tw_tick(session.run.sim) < 100000) {
        assert_true(tw_session_tick(&session, NULL));
        tw_os_sleep_until(tw_os_now() + 1000000);
    }
    assert_true(tw_session_finish(&session, NULL));
    const State *state = tw_state(session.run.sim);
    assert_true(state->sum == 5057 && state->saw_progress && state->aborted);
    uint64_t hash = tw_sim_hash(session.run.sim);
    tw_session_close(&session);
    return hash;
}

TEST(threaded_jobs_report_by_messages_and_a_replay_does_not_run_them) {
    /* The game has no name, so it has no user folder either. */
    uint64_t recorded = play((tw_flags){.record = "jobs.twr"});
    assert_true(steps_taken == 100 && releases == 2);
    assert_int_equal(play((tw_flags){.headless = true, .replay = "jobs.twr"}), recorded);
    assert_true(steps_taken == 0 && releases == 0);
}

TEST(headless_jobs_give_the_same_run_every_time) {
    tw_flags flags = {.headless = true, .seed = {true, 1}};
    uint64_t first = play(flags);
    assert_int_equal(play(flags), first);
}

TEST(thousands_of_jobs_each_run_once) {
    static const tw_game idle = {.jobs = TW_TABLE(jobs), .state_size = sizeof(State)};
    static tw_session session;
    const tw_flags flags = {.headless = true};
    steps_taken = releases = 0;
    assert_true(tw_session_open(&session, &idle, &flags, NULL));
    ((State *)tw_state(session.run.sim))->limit = 30;
    for (int i = 0; i < 3000; i++) {
        tw_run_job(session.run.sim, TW_NOW, "sum", (uint32_t[100]){7}, sizeof(uint32_t[100]));
    }
    for (int tick = 0; tick < 6; tick++) {
        assert_true(tw_session_tick(&session, NULL));
    }
    assert_true(steps_taken == 3000 * 30 && releases == 3000);
    assert_int_equal(((State *)tw_state(session.run.sim))->sum, 7 + 30 * 31 / 2);
    tw_session_close(&session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threaded_jobs_report_by_messages_and_a_replay_does_not_run_them),
        cmocka_unit_test(headless_jobs_give_the_same_run_every_time),
        cmocka_unit_test(thousands_of_jobs_each_run_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
