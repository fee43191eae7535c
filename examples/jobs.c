/* A chain of processes with a job in it: count primes on another thread, then slide the answer in.
 * Controls: Space starts again, which cancels whatever was running. */
#include <tickwell/tickwell.h>

enum { LIMIT = 3000000, NUMBERS_PER_STEP = 2000 };

typedef struct {
    tw_process counting, sliding;
    uint32_t primes;
    float answer_y;
} State;

/* The job's own memory, which is not state. */
typedef struct {
    uint32_t next, primes;
} Count;

static bool is_prime(uint32_t number) {
    for (uint32_t divisor = 2; divisor * divisor <= number; divisor++) {
        if (number % divisor == 0) {
            return false;
        }
    }
    return number > 1;
}

static tw_status count_some(tw_job *job, void *memory) {
    Count *count = memory;
    for (int i = 0; i < NUMBERS_PER_STEP; i++) {
        count->primes += is_prime(count->next++);
    }
    tw_job_progress(job, (float)count->next / LIMIT);
    if (count->next < LIMIT) {
        return TW_RUNNING;
    }
    return tw_job_send(job, &count->primes, sizeof count->primes) ? TW_SUCCEEDED : TW_FAILED;
}

static void take_answer(tw_sim *sim, void *data, const void *result, uint32_t size) {
    (void)data;
    (void)size;
    ((State *)tw_state(sim))->primes = *(const uint32_t *)result;
}

static void start(tw_sim *sim) {
    State *state = tw_state(sim);
    tw_process_abort(sim, state->counting);
    tw_process_abort(sim, state->sliding);
    state->answer_y = -400;
    tw_snap(sim, &state->answer_y);
    state->counting = tw_run_job(sim, TW_NOW, "count primes", NULL, 0);
    state->sliding = tw_tween(sim, state->counting, &state->answer_y, -100, 1, TW_EASE_BOUNCE_OUT);
}

static void update(tw_sim *sim) {
    if (tw_pressed(sim, 0, "a")) {
        start(sim);
    }
}

static void draw(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    float progress = tw_process_progress(tw_sim_of(gfx), state->counting);
    tw_draw_rect(gfx, (tw_rect){-300, 0, 600, 24}, TW_GRAY);
    tw_draw_rect(gfx, (tw_rect){-300, 0, 600 * progress, 24}, TW_GREEN);
    tw_text_desc answer =
        TW_TEXT({0, tw_smooth_float(gfx, &state->answer_y)}, .size = 40, .align = TW_ALIGN_CENTER);
    tw_draw_text(gfx, &answer, "%u primes below %d", (unsigned)state->primes, LIMIT);
    tw_draw_text(gfx, &TW_TEXT({0, 60}, .align = TW_ALIGN_CENTER), "Space starts again");
}

static const tw_job_kind jobs[] = {
    {"count primes", sizeof(Count), .step = count_some, .receive = take_answer}};

TW_GAME(State, .title = "Jobs", .start = start, .update = update, .draw = draw, .jobs = TW_TABLE(jobs))
