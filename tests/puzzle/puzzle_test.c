/* The example "puzzle", played through input files. */
#define TW_NO_MAIN
#include "support/support.h"

#include "local/mapper.h"
#include "local/script.h"

#include "puzzle.c" /* NOLINT(bugprone-suspicious-include): its rules are static. */

#define ENTER_FIRST_HOUSE "0 click 120 400"
#define UNDO "0 click 200 500"
#define REDO "0 click 320 500"
#define NEXT "0 click 450 500"
#define DRAG(from, to) "0 pointer " from "\n0 down mouse_left\n1 pointer " to "\n2 up mouse_left"

static tw_sim *running;
static tw_mapper mapper;

static int create(void **unused) {
    (void)unused;
    running = tw_sim_create(tw_this_game(), 0, NULL);
    tw_mapper_init(&mapper, running);
    return 0;
}

static int destroy(void **unused) {
    (void)unused;
    tw_sim_destroy(running);
    return 0;
}

static void play(const char *text) {
    tw_script script = {0};
    assert_true(tw_script_parse(&script, "input", (const uint8_t *)text, strlen(text), NULL));
    for (uint32_t tick = 0; !tw_script_ended(&script); tick++) {
        for (const tw_device_event *event; (event = tw_script_next(&script, tick)) != NULL;) {
            tw_mapper_feed(&mapper, event);
        }
        tw_mapper_flush(&mapper);
        tw_sim_step(running);
    }
    tw_script_free(&script);
}

static void assert_rooms(int ada, int bram, int cleo) {
    const State *state = tw_state(running);
    const int32_t expected[] = {ada, bram, cleo};
    assert_memory_equal(state->plans[state->now].rooms, expected, sizeof expected);
}

TEST(a_house_is_solved_after_an_undo_and_opens_the_next) {
    play("0 click 300 400");
    assert_true(tw_scene_is(running, "town"));
    play(ENTER_FIRST_HOUSE);
    play(DRAG("750 480", "750 380"));
    play(DRAG("684 480", "750 380"));
    assert_rooms(0, STREET, STREET);
    play(UNDO);
    assert_rooms(STREET, 0, STREET);
    play(REDO);
    assert_rooms(0, STREET, STREET);
    play(UNDO);
    play(DRAG("684 480", "750 170"));
    play(REDO);
    play(NEXT);
    assert_rooms(2, 0, STREET);
    assert_int_equal(tw_saved_int(running, "The Thin House", 0), 0);

    play(DRAG("816 480", "750 270"));
    assert_int_equal(tw_saved_int(running, "The Thin House", 0), 3);
    play("0 click 80 500\n1 click 300 400");
    assert_true(tw_scene_is(running, "house"));
    assert_int_equal(((const State *)tw_state(running))->house, 1);
}

TEST(a_full_history_forgets_its_oldest_moves) {
    play(ENTER_FIRST_HOUSE);
    play(DRAG("750 480", "750 170"));
    for (int i = 0; i < MAX_UNDO; i++) {
        play(DRAG("684 480", "750 380"));
        play(DRAG("750 380", "684 480"));
    }
    play("0 down u\n2000 up u");
    assert_rooms(0, 2, STREET);
    play("0 down r\n2000 up r");
    assert_rooms(STREET, 2, STREET);
}

/* It counts plans that leave a lodger in the street too. */
static int count_solutions(const House *house, Plan plan, int who) { /* NOLINT(misc-no-recursion) */
    if (who == house->lodgers) {
        return is_solved(house, &plan);
    }
    int count = 0;
    for (int room = STREET; room < house->floors * house->across; room++) {
        Plan next = plan;
        next.rooms[who] = room;
        count +=
            room == STREET || lodger_in(&plan, room) == NOBODY ? count_solutions(house, next, who + 1) : 0;
    }
    return count;
}

TEST(each_house_has_one_solution) {
    for (int i = 0; i < TW_COUNT(houses); i++) {
        const int count =
            count_solutions(&houses[i], (Plan){{STREET, STREET, STREET, STREET, STREET, STREET}}, 0);
        if (count != 1) {
            fail_msg("%s has %d solutions", houses[i].name, count);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_house_is_solved_after_an_undo_and_opens_the_next, create, destroy),
        cmocka_unit_test_setup_teardown(a_full_history_forgets_its_oldest_moves, create, destroy),
        cmocka_unit_test(each_house_has_one_solution),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
