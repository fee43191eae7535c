/* A game of state, scenes, events, processes and jobs, with a `main` of its own. */
#define TW_NO_MAIN
#include "expect.h"

typedef struct {
    int32_t value;
} Item;

typedef struct {
    TW_POOL(Item, 2) pool;
    TW_LIST(Item, 2) list;
    tw_sequence sequence;
    tw_process chain;
    tw_offset offset;
    int32_t heard, result, steps_begun;
    float level;
    tw_vec2 place;
    uint8_t story[12];
} State;

static void note(tw_sim *sim, char letter) {
    State *state = tw_state(sim);
    state->story[strlen((const char *)state->story)] = (uint8_t)letter;
}

static void containers(tw_sim *sim, State *state) {
    Item *item = tw_pool_take(sim, &state->pool);
    const tw_handle handle = tw_pool_handle(&state->pool, item);
    EXPECT(tw_pool_take(sim, &state->pool) != NULL && tw_pool_count(&state->pool) == 2);
    EXPECT(tw_pool_take(sim, &state->pool) == NULL && tw_pool_get(&state->pool, handle) == item);
    tw_pool_release(&state->pool, item);
    int visits = 0;
    TW_POOL_EACH (const Item, each, &state->pool) {
        visits++;
    }
    EXPECT(visits == 1 && tw_pool_get(&state->pool, handle) == NULL);
    tw_pool_clear(&state->pool);

    item = tw_list_add(&state->list);
    item->value = 1;
    item = tw_list_add(&state->list);
    item->value = 2;
    TW_LIST_EACH (Item, each, &state->list) {
        if (each->value == 1) {
            tw_list_remove(&state->list, each);
        }
    }
    EXPECT(tw_list_count(&state->list) == 1 && state->list.items[0].value == 2);
    tw_list_clear(&state->list);
    EXPECT(tw_list_count(&state->list) + tw_pool_count(&state->pool) == 0);
}

static bool hear(tw_sim *sim, const tw_event *event) {
    State *state = tw_state(sim);
    state->heard += tw_payload(event, Item)->value;
    return true;
}

static void events(tw_sim *sim, State *state) {
    EXPECT(!tw_trigger(sim, "item", &(Item){1000}));
    tw_listen(sim, "ear", true);
    EXPECT(tw_trigger(sim, "item", &(Item){1}) && tw_trigger_bytes(sim, "item", &(Item){2}, sizeof(Item)));
    EXPECT(tw_post(sim, "item", &(Item){10}) && tw_post_bytes(sim, "item", &(Item){20}, sizeof(Item)));
    EXPECT(state->heard == 3);
}

static tw_status add(tw_sim *sim, void *data) {
    State *state = tw_state(sim);
    state->result += ((const Item *)data)->value;
    return TW_SUCCEEDED;
}

static void prepare(const tw_sim *sim, const void *state, const void *data, void *memory) {
    (void)sim;
    (void)state;
    *(Item *)memory = *(const Item *)data;
}

static tw_status work(tw_job *job, void *memory) {
    tw_job_progress(job, 1);
    tw_job_rest(job);
    return !tw_job_cancelled(job) && tw_job_send(job, memory, sizeof(Item)) ? TW_SUCCEEDED : TW_FAILED;
}

static void receive(tw_sim *sim, void *data, const void *result, uint32_t size) {
    EXPECT(size == sizeof(Item) && memcmp(data, result, size) == 0);
    add(sim, data);
}

static void processes(tw_sim *sim, State *state) {
    tw_process link = tw_delay(sim, TW_NOW, 0.1f);
    tw_process_detach(sim, link);
    link = tw_tween(sim, link, &state->level, 4, 0.1f, TW_EASE_LINEAR);
    link = tw_tween_vec2(sim, link, &state->place, tw_v2(5, 6), 0.1f, TW_EASE_SINE_OUT);
    _Static_assert(sizeof(Item) <= TW_LEAST_PROCESS_DATA, "it fits");
    link = tw_run_process(sim, link, "add", &(Item){3}, sizeof(Item));
    state->chain = tw_run_job(sim, link, "echo", &(Item){40}, sizeof(Item));
    const tw_process dropped = tw_run_process(sim, TW_NOW, "add", &(Item){500}, sizeof(Item));
    tw_process_abort(sim, dropped);
    EXPECT(!tw_process_alive(sim, dropped) && tw_process_alive(sim, state->chain));
}

static void start(tw_sim *sim) {
    State *state = tw_state(sim);
    EXPECT(tw_game_of(sim)->width == 960 && is_at(tw_canvas_size(sim), 960, 540));
    EXPECT(near(tw_dt(sim), 0.02) && tw_ticks_in(sim, 2) == 100 && tw_rng(sim) != NULL);
    state->offset = tw_state_take(sim, sizeof(Item));
    ((Item *)tw_state_at(sim, state->offset))->value = 9;
    tw_sequence_loop(&state->sequence);
    tw_sequence_stop(&state->sequence);
    EXPECT(!tw_sequence_running(&state->sequence));
    tw_sequence_start(&state->sequence);
}

static void finish(tw_sim *sim, const State *state) {
    EXPECT(reads((const char *)state->story, "eserlee") && tw_scene_is(sim, "first"));
    EXPECT(state->heard == 33 && state->result == 43 && tw_process_progress(sim, state->chain) == 1);
    EXPECT(state->level == 4 && is_at(state->place, 5, 6));
    EXPECT(state->steps_begun == 1 && tw_sequence_complete(&state->sequence) && !tw_close_requested(sim));
    puts("passed");
    tw_quit(sim);
}

static void update(tw_sim *sim) {
    static const tw_step rows[] = {{1, 0, 0.2f}, {2, 0.1f, 0.1f}};
    State *state = tw_state(sim);
    tw_sequence_update(sim, &state->sequence, (tw_step_table)TW_TABLE(rows));
    state->steps_begun += tw_sequence_began(&state->sequence, 2);
    if (tw_tick(sim) == 0) {
        EXPECT(tw_scratch(sim, 100) != NULL && tw_scratch(sim, 2 << 20) != NULL && TW_MAX_SCENE_DEPTH >= 8);
        containers(sim, state);
        events(sim, state);
        processes(sim, state);
        EXPECT(!tw_scene_pop(sim) && tw_scene_push(sim, "second"));
    } else if (tw_tick(sim) == 4) {
        EXPECT(tw_sequence_step(&state->sequence) == 1 && near(tw_sequence_progress(&state->sequence), 0.5));
        EXPECT(tw_scene_ticks(sim) == 3 && reads(tw_scene_data(sim), "data") && tw_scene_state(sim) != NULL);
        EXPECT(tw_scene_pop(sim));
    } else if (tw_tick(sim) == 5) {
        EXPECT(tw_scene_change(sim, "second"));
    } else if (tw_tick(sim) == 6) {
        EXPECT(tw_scene_reset(sim, "first"));
    } else if (tw_tick(sim) == 100) {
        finish(sim, state);
    }
}

static void enter(tw_sim *sim) {
    note(sim, 'e');
}

static void leave(tw_sim *sim) {
    note(sim, 'l');
}

static void suspend(tw_sim *sim) {
    note(sim, 's');
}

static void resume(tw_sim *sim) {
    note(sim, 'r');
}

static void draw(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    EXPECT(((const Item *)tw_view_at(gfx, state->offset))->value == 9 && tw_scene_view(gfx) == NULL);
}

static const tw_scene scenes[] = {
    {"first", enter, NULL, leave, suspend, resume, .draw = draw},
    {"second", .enter = enter, .data = "data", .state_size = sizeof(Item)},
};
static const tw_listener listeners[] = {{"ear", "item", hear, .off = true}};
static const tw_process_kind kinds[] = {{"add", .update = add}};
static const tw_job_kind jobs[] = {{"echo", sizeof(Item), prepare, work, .receive = receive}};

TW_GAME(State, .tick_rate = 50, .start = start, .update = update, .scenes = TW_TABLE(scenes),
        .arena_size = 256, .listeners = TW_TABLE(listeners), .processes = TW_TABLE(kinds),
        .jobs = TW_TABLE(jobs))

int main(int argc, char **argv) {
    return tw_run(tw_this_game(), argc, argv);
}
