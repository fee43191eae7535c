/* Wine has no pads to offer, so XInput's functions are fakes. Masks and ranges are from XINPUT_GAMEPAD's
 * documentation. */
#include "support/support.h"

#include <string.h>

#include "platform/windows/pads.h"

#define MILLISECOND UINT64_C(1000000)

static struct {
    bool plugged[XUSER_MAX_COUNT];
    XINPUT_GAMEPAD gamepads[XUSER_MAX_COUNT];
    XINPUT_VIBRATION motors[XUSER_MAX_COUNT];
    int empty_reads, motor_writes;
    tw_semaphore *stuck, *freed; /* If set, a read of the last slot hangs between them. */
} fake;

static tw_xinput xinput;
static uint64_t now;

static DWORD WINAPI get_state(DWORD slot, XINPUT_STATE *state) {
    if (fake.stuck != NULL && slot == XUSER_MAX_COUNT - 1) {
        tw_semaphore_post(fake.stuck);
        tw_semaphore_wait(fake.freed);
        tw_semaphore_post(fake.freed);
    }
    fake.empty_reads += !fake.plugged[slot];
    state->Gamepad = fake.gamepads[slot];
    return fake.plugged[slot] ? ERROR_SUCCESS : ERROR_DEVICE_NOT_CONNECTED;
}

static DWORD WINAPI set_state(DWORD slot, XINPUT_VIBRATION *motors) {
    fake.motors[slot] = *motors;
    fake.motor_writes++;
    return ERROR_SUCCESS;
}

/* Each slot's pad is its own product. */
static DWORD WINAPI identify(DWORD one, DWORD slot, DWORD flags, tw_xinput_identity *identity) {
    (void)one, (void)flags;
    *identity = (tw_xinput_identity){.vendor = 0x045E, .product = (WORD)slot};
    return ERROR_SUCCESS;
}

static void start_with_pad_in(int slot) {
    memset(&fake, 0, sizeof fake);
    xinput = (tw_xinput){.get_state = get_state, .set_state = set_state, .identify = identify};
    now = 1;
    fake.plugged[slot] = true;
}

/* Does what the pads' thread does, on a clock of our own. */
static void run_for(int milliseconds) {
    for (uint64_t end = now + (uint64_t)milliseconds * MILLISECOND; now < end;) {
        now += tw_xinput_update(&xinput, now) * MILLISECOND;
    }
}

static tw_device_event next(tw_device_event_kind kind, int pad) {
    tw_device_event event;
    assert_true(tw_xinput_take(&xinput, &event));
    assert_int_equal(event.kind, kind);
    assert_int_equal(event.pad, pad);
    return event;
}

static void assert_no_event(void) {
    tw_device_event event;
    assert_false(tw_xinput_take(&xinput, &event));
}

static void tap(int slot) {
    for (int down = 0; down < 3; down++) {
        fake.gamepads[slot].wButtons = down == 1 ? XINPUT_GAMEPAD_A : 0;
        run_for(1);
    }
}

static void assert_joins(int slot, int number) {
    tap(slot);
    assert_true(next(TW_DEVICE_PAD, number).down);
    assert_true(next(TW_DEVICE_BUTTON, number).down);
    assert_false(next(TW_DEVICE_BUTTON, number).down);
}

TEST(a_keyboard_that_shows_a_pad_takes_no_number) {
    start_with_pad_in(0);
    fake.gamepads[0] = (XINPUT_GAMEPAD){.wButtons = XINPUT_GAMEPAD_B, .sThumbLX = -32768};
    fake.plugged[1] = true;
    assert_joins(1, 0);
    assert_no_event();
}

TEST(a_pad_that_sdl_s_variable_lists_is_ignored) {
    SetEnvironmentVariableA("SDL_GAMECONTROLLER_IGNORE_DEVICES", "0x045e/0x0000");
    start_with_pad_in(0);
    fake.plugged[1] = true;
    tap(0);
    SetEnvironmentVariableA("SDL_GAMECONTROLLER_IGNORE_DEVICES", NULL);
    assert_no_event();
    assert_joins(1, 0);
}

TEST(each_button_is_named_for_its_position) {
    const tw_control by_bit[16] = {TW_PAD_UP,
                                   TW_PAD_DOWN,
                                   TW_PAD_LEFT,
                                   TW_PAD_RIGHT,
                                   TW_PAD_START,
                                   TW_PAD_BACK,
                                   TW_PAD_LEFT_STICK,
                                   TW_PAD_RIGHT_STICK,
                                   TW_PAD_LEFT_SHOULDER,
                                   TW_PAD_RIGHT_SHOULDER,
                                   TW_CONTROL_NONE,
                                   TW_CONTROL_NONE,
                                   TW_PAD_A,
                                   TW_PAD_B,
                                   TW_PAD_X,
                                   TW_PAD_Y};
    start_with_pad_in(0);
    assert_joins(0, 0);
    for (int bit = 0; bit < 16; bit++) {
        for (int down = 1; down >= 0; down--) {
            fake.gamepads[0].wButtons = (WORD)(down << bit);
            run_for(1);
            if (by_bit[bit] != TW_CONTROL_NONE) {
                tw_device_event event = next(TW_DEVICE_BUTTON, 0);
                assert_int_equal(event.control, by_bit[bit]);
                assert_int_equal(event.down, down);
            }
            assert_no_event();
        }
    }
}

TEST(sticks_reach_one_with_down_positive_and_triggers_start_at_zero) {
    const float expected[TW_PAD_AXIS_COUNT] = {-1, -1, 0.5F, 1, 1, 0.2F};
    start_with_pad_in(0);
    run_for(1);
    fake.gamepads[0] = (XINPUT_GAMEPAD){.sThumbLX = -32768,
                                        .sThumbLY = 32767,
                                        .sThumbRX = 16384,
                                        .sThumbRY = -32768,
                                        .bLeftTrigger = 255,
                                        .bRightTrigger = 51};
    run_for(1);
    next(TW_DEVICE_PAD, 0);
    for (int axis = 0; axis < TW_PAD_AXIS_COUNT; axis++) {
        tw_device_event event = next(TW_DEVICE_AXIS, 0);
        assert_int_equal(event.axis, axis);
        assert_near(event.x, expected[axis], 2e-5);
    }
}

TEST(a_pad_in_any_slot_is_found_within_a_second_and_takes_the_lowest_number) {
    for (int slot = 0; slot < 3; slot++) {
        start_with_pad_in(3);
        assert_joins(3, 0);
        fake.plugged[slot] = true;
        run_for(1020);
        assert_joins(slot, 1);
    }
}

TEST(a_pulled_pad_lets_go_of_its_buttons_and_its_number) {
    start_with_pad_in(1);
    run_for(1);
    fake.gamepads[1].wButtons = 0x1000;
    run_for(1);
    next(TW_DEVICE_PAD, 0);
    assert_true(next(TW_DEVICE_BUTTON, 0).down);
    fake.plugged[1] = false;
    fake.plugged[2] = true;
    run_for(1300);
    assert_false(next(TW_DEVICE_BUTTON, 0).down);
    assert_false(next(TW_DEVICE_PAD, 0).down);
    assert_joins(2, 0);
}

TEST(a_pad_pulled_while_the_game_is_stalled_is_still_reported) {
    start_with_pad_in(0);
    assert_joins(0, 0);
    for (int x = 1; x < 2 * TW_EVENT_QUEUE_SIZE; x++) {
        fake.gamepads[0].sThumbLX = (SHORT)x;
        run_for(1);
    }
    fake.plugged[0] = false;
    run_for(100);
    tw_device_event event;
    while (tw_xinput_take(&xinput, &event)) {
    }
    run_for(1);
    assert_near(next(TW_DEVICE_AXIS, 0).x, 0, 0);
    assert_false(next(TW_DEVICE_PAD, 0).down);
}

TEST(empty_slots_are_asked_at_most_four_times_a_second_in_all) {
    start_with_pad_in(0);
    run_for(1);
    fake.empty_reads = 0;
    run_for(10000);
    assert_in_range(fake.empty_reads, 20, 40);
}

TEST(the_game_goes_on_while_xinput_hangs_on_an_empty_slot) {
    start_with_pad_in(0);
    tap(0);
    xinput.next_search = 0;
    fake.stuck = tw_semaphore_create();
    fake.freed = tw_semaphore_create();
    tw_xinput_start(&xinput);
    tw_semaphore_wait(fake.stuck);
    assert_true(next(TW_DEVICE_PAD, 0).down);
    tw_xinput_rumble(&xinput, 0, 1, 1, UINT64_MAX);
    tw_semaphore_post(fake.freed);
    tw_xinput_close(&xinput);
    tw_semaphore_destroy(fake.stuck);
    tw_semaphore_destroy(fake.freed);
}

TEST(rumble_drives_that_pads_motors_until_its_time_is_up) {
    start_with_pad_in(2);
    assert_joins(2, 0);
    tw_xinput_rumble(&xinput, 1, 1, 1, UINT64_MAX);
    tw_xinput_rumble(&xinput, 0, 2, 0.5F, now + 200 * MILLISECOND);
    run_for(190);
    assert_int_equal(fake.motors[2].wLeftMotorSpeed, 65535);
    assert_int_equal(fake.motors[2].wRightMotorSpeed, 32767);
    run_for(20);
    assert_int_equal(fake.motors[2].wLeftMotorSpeed + fake.motors[2].wRightMotorSpeed, 0);
    assert_int_equal(fake.motor_writes, 2);
}

TEST(closing_stops_the_motors) {
    start_with_pad_in(0);
    assert_joins(0, 0);
    tw_xinput_rumble(&xinput, 0, 1, 0, UINT64_MAX);
    run_for(1);
    assert_int_equal(fake.motors[0].wLeftMotorSpeed, 65535);
    tw_xinput_close(&xinput);
    assert_int_equal(fake.motors[0].wLeftMotorSpeed, 0);
}

TEST(the_systems_own_xinput_loads) {
    xinput = (tw_xinput){0};
    assert_true(tw_xinput_load(&xinput));
    tw_xinput_close(&xinput);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_keyboard_that_shows_a_pad_takes_no_number),
        cmocka_unit_test(a_pad_that_sdl_s_variable_lists_is_ignored),
        cmocka_unit_test(each_button_is_named_for_its_position),
        cmocka_unit_test(sticks_reach_one_with_down_positive_and_triggers_start_at_zero),
        cmocka_unit_test(a_pad_in_any_slot_is_found_within_a_second_and_takes_the_lowest_number),
        cmocka_unit_test(a_pulled_pad_lets_go_of_its_buttons_and_its_number),
        cmocka_unit_test(a_pad_pulled_while_the_game_is_stalled_is_still_reported),
        cmocka_unit_test(empty_slots_are_asked_at_most_four_times_a_second_in_all),
        cmocka_unit_test(the_game_goes_on_while_xinput_hangs_on_an_empty_slot),
        cmocka_unit_test(rumble_drives_that_pads_motors_until_its_time_is_up),
        cmocka_unit_test(closing_stops_the_motors),
        cmocka_unit_test(the_systems_own_xinput_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
