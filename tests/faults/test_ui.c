/* Fails each allocation in turn while interfaces are listed and drawn. They must work afterwards. */
#include "support/support.h"

#include "app/session.h"
#include "assets/store.h"
#include "draw/gfx.h"
#include "faults.h"

typedef struct State {
    tw_ui_state ui;
    int32_t told;
} State;

static void update_local(tw_sim *local) {
    const tw_ui ui = tw_ui_begin(local, tw_state(local), NULL);
    if (tw_ui_button(ui, "Tell", NULL)) {
        tw_tell_game(local, 0, "told", NULL, 0);
    }
}

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    const tw_ui ui = tw_ui_begin(sim, &state->ui, NULL);
    tw_ui_scroll(ui, &TW_WIDGET("rows", .skin = {"made"}));
    for (int i = 0; i < 900; i++) {
        tw_ui_button(ui, "Row", NULL);
    }
    tw_ui_end(ui);
    state->told += tw_message_at(sim, 0) != NULL && tw_message_at(sim, 0)->name == tw_id_of("told");
}

static const tw_game game = {.update = update,
                             .local_ui = TW_LOCAL_UI(tw_ui_state, .update = update_local),
                             .state_size = sizeof(State)};

/* Returns how high the rows' panel is. */
static float play(tw_session *session, tw_gfx *gfx) {
    const State *state = tw_state(session->run.sim);
    for (int tick = 0; tick < 4; tick++) {
        tw_mapper_feed(&session->local.mapper,
                       &(tw_device_event){TW_DEVICE_BUTTON, TW_KEY_ENTER, .down = tick == 2});
        tw_session_tick(session, NULL);
        tw_gfx_begin(gfx, session->run.sim, 0, 1);
        tw_draw_ui(gfx, &state->ui, NULL);
    }
    return tw_ui_area(gfx, &state->ui, NULL, "rows").height;
}

TEST(each_allocation_of_an_interface_can_fail) {
    static const tw_flags flags = {.headless = true};
    long skipped = 0;
    for (bool failed = true; failed; skipped++) {
        tw_session session;
        assert_true(tw_session_open(&session, &game, &flags, NULL));
        const State *state = tw_state(session.run.sim);
        tw_gfx *gfx = tw_gfx_create(tw_game_of(session.run.sim), tw_store_sheets(session.store), NULL);
        tw_set_picture(session.run.sim, "made", &(tw_bitmap){(tw_color[9]){0}, 3, 3});
        arm_fault(FAULT_MEMORY, skipped);
        play(&session, gfx);
        failed = disarm_fault() != NULL;
        const int32_t before = state->told;
        assert_true(play(&session, gfx) == 540 && state->told == before + 1);
        tw_gfx_destroy(gfx);
        tw_session_close(&session);
        assert_int_equal(tw_memory_used().bytes, 0);
    }
    assert_true(skipped > 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_allocation_of_an_interface_can_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
