/* The same input between machines, on a simulated network. */
#include "support/support.h"

#include "net/machines.h"
#include "run/rollback.h"

int test_match(void);

typedef struct Seat {
    int32_t taps, long_presses, steps, misplaced;
    float dragged, area_width;
    uint32_t language;
} Seat;

typedef struct State {
    Seat seats[3];
} State;

enum { PASTE = 5000 };

static uint32_t pasted_character(int32_t index) {
    return 0x4E00 + (uint32_t)index;
}

static void update(tw_sim *sim) {
    for (int player = 0; player < 3; player++) {
        Seat *seat = &((State *)tw_state(sim))->seats[player];
        seat->taps += tw_tapped(sim, player, NULL);
        seat->long_presses += tw_long_pressed(sim, player, NULL);
        seat->dragged += tw_drag_of(sim, player).motion.x;
        tw_edit_step step;
        for (int i = 0; tw_edit_step_at(sim, player, i, &step); i++, seat->steps++) {
            seat->misplaced += seat->steps < PASTE ? step.character != pasted_character(seat->steps)
                                                   : step.key != TW_EDIT_ENTER;
        }
        /* Only at a press, as a menu does. */
        if (tw_pressed(sim, player, "a")) {
            seat->language = tw_sim_player_language(sim, player);
            seat->area_width = tw_player_safe_area(sim, player).width;
        }
    }
}

static const tw_game game = {.update = update, .players = 3, .state_size = sizeof(State)};
static Party party;

static Machine *enter(const char *language, float width) {
    Machine *machine =
        party_add(&party, (MachineDesc){&game, party.count > 0 ? code_of(&party.machines[0]) : NULL,
                                        .seats = 1, .wait_for = 2, .weather = {50, 3, 0.02f}});
    machine->session.local.script.language = tw_id_of(language);
    tw_mapper_set_safe_area(&machine->session.local.mapper, (tw_rect){0, 0, width, 540});
    party_run(&party, 1.5);
    return machine;
}

static void feed(Machine *machine, tw_device_event event, double seconds) {
    tw_mapper_feed(&machine->session.local.mapper, &event);
    if (seconds > 0) {
        party_run(&party, seconds);
    }
}

static void touch(Machine *machine, float x, bool down, double seconds) {
    feed(machine, (tw_device_event){TW_DEVICE_TOUCH, .down = down, .x = x, .y = 50}, seconds);
}

TEST(gestures_a_long_paste_and_the_language_reach_every_machine_and_a_late_one) {
    party_open(&party, 1);
    Machine *ann = enter("en", 960);
    Machine *bo = enter("ar", 900);
    machine_feed(bo, TW_KEY_Z, true);
    touch(bo, 10, true, 0);
    touch(bo, 10, false, 0.1);
    touch(bo, 10, true, 0.1);
    touch(bo, 200, true, 0.1);
    touch(bo, 310, false, 0.1);
    touch(ann, 10, true, 0.8);
    for (int32_t i = 0; i < PASTE; i++) {
        feed(bo, (tw_device_event){TW_DEVICE_TEXT, .codepoint = pasted_character(i)}, 0);
    }
    feed(bo, (tw_device_event){TW_DEVICE_EDIT, .edit = TW_EDIT_ENTER}, 2);
    machine_feed(enter("ja", 800), TW_KEY_Z, true);
    party_run(&party, 1);

    const State expected = {{{.long_presses = 1},
                             {.taps = 1, .steps = PASTE + 1, .dragged = 300, 900, tw_id_of("ar")},
                             {.area_width = 800, tw_id_of("ja")}}};
    for (int i = 0; i < party.count; i++) {
        assert_memory_equal(tw_state(sim_of(&party.machines[i])), &expected, sizeof expected);
    }
    assert_true(ann->session.run.rollback->ticks_run_again > 0);
    party_close(&party);
}

int test_match(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gestures_a_long_paste_and_the_language_reach_every_machine_and_a_late_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
