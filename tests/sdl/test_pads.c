/* The SDL3 back end's gamepads, through SDL's virtual joysticks and with no display. */
#include "support/support.h"

#include "platform/sdl/sdl.h"

typedef struct motors {
    int heavy, light;
} motors;

static bool note_rumble(void *user, Uint16 heavy, Uint16 light) {
    *(motors *)user = (motors){heavy, light};
    return true;
}

static SDL_Joystick *plug_in(motors *rumble) {
    SDL_VirtualJoystickDesc desc;
    SDL_INIT_INTERFACE(&desc);
    desc.type = SDL_JOYSTICK_TYPE_GAMEPAD;
    desc.naxes = SDL_GAMEPAD_AXIS_COUNT;
    desc.nbuttons = SDL_GAMEPAD_BUTTON_COUNT;
    desc.userdata = rumble;
    desc.Rumble = rumble != NULL ? note_rumble : NULL;
    SDL_Joystick *joystick = SDL_OpenJoystick(SDL_AttachVirtualJoystick(&desc));
    assert_non_null(joystick);
    return joystick;
}

static void pull_out(SDL_Joystick *joystick) {
    assert_true(SDL_DetachVirtualJoystick(SDL_GetJoystickID(joystick)));
    SDL_CloseJoystick(joystick);
}

/* SDL ends each round of polling with a false, so an event may be in the second round. */
static bool take(tw_backend *backend, tw_device_event *event) {
    for (int round = 0; round < 2; round++) {
        if (backend->poll(backend, event)) {
            return true;
        }
    }
    return false;
}

static tw_device_event expect(tw_backend *backend, tw_device_event_kind kind, int pad, bool down) {
    tw_device_event event;
    assert_true(take(backend, &event));
    assert_int_equal(event.kind, kind);
    assert_int_equal(event.pad, pad);
    assert_int_equal(event.down, down);
    return event;
}

static void expect_nothing(tw_backend *backend) {
    tw_device_event event;
    assert_false(take(backend, &event));
}

static SDL_Joystick *join(tw_backend *backend, int number, motors *rumble) {
    SDL_Joystick *pad = plug_in(rumble);
    expect_nothing(backend);
    SDL_SetJoystickVirtualButton(pad, SDL_GAMEPAD_BUTTON_START, true);
    expect(backend, TW_DEVICE_PAD, number, true);
    expect(backend, TW_DEVICE_BUTTON, number, true);
    SDL_SetJoystickVirtualButton(pad, SDL_GAMEPAD_BUTTON_START, false);
    expect(backend, TW_DEVICE_BUTTON, number, false);
    return pad;
}

static int start(void **state) {
    SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "offscreen");
    /* No real pad has this id, so any that is plugged into this machine stays out of the test. */
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000");
    *state = tw_backend_create_native(NULL);
    return *state == NULL;
}

static int stop(void **state) {
    tw_backend *backend = *state;
    backend->destroy(backend);
    return 0;
}

static void buttons_are_named_by_position(void **state) {
    /* In the order of SDL_GamepadButton. */
    static const char *const names[] = {"pad_a",
                                        "pad_b",
                                        "pad_x",
                                        "pad_y",
                                        "pad_back",
                                        "pad_guide",
                                        "pad_start",
                                        "pad_left_stick",
                                        "pad_right_stick",
                                        "pad_left_shoulder",
                                        "pad_right_shoulder",
                                        "pad_up",
                                        "pad_down",
                                        "pad_left",
                                        "pad_right"};
    SDL_Joystick *pad = join(*state, 0, NULL);
    for (int button = 0; button < TW_COUNT(names); button++) {
        SDL_SetJoystickVirtualButton(pad, button, true);
        assert_string_equal(tw_control_name(expect(*state, TW_DEVICE_BUTTON, 0, true).control),
                            names[button]);
    }
    SDL_SetJoystickVirtualButton(pad, SDL_GAMEPAD_BUTTON_RIGHT_PADDLE1, true);
    expect_nothing(*state);
    SDL_SetJoystickVirtualButton(pad, SDL_GAMEPAD_BUTTON_EAST, false);
    assert_int_equal(expect(*state, TW_DEVICE_BUTTON, 0, false).control, TW_PAD_B);
}

static void sticks_reach_one_each_way_and_triggers_start_at_zero(void **state) {
    static const struct {
        SDL_GamepadAxis from;
        Sint16 raw;
        tw_axis axis;
        float value;
    } moves[] = {
        {SDL_GAMEPAD_AXIS_LEFTX, -32768, TW_AXIS_LEFT_X, -1},
        {SDL_GAMEPAD_AXIS_LEFTY, 32767, TW_AXIS_LEFT_Y, 1},
        {SDL_GAMEPAD_AXIS_RIGHTX, 8192, TW_AXIS_RIGHT_X, 0.25F},
        {SDL_GAMEPAD_AXIS_RIGHTY, -16384, TW_AXIS_RIGHT_Y, -0.5F},
        {SDL_GAMEPAD_AXIS_LEFT_TRIGGER, 0, TW_AXIS_LEFT_TRIGGER, 0.5F},
        {SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, 32767, TW_AXIS_RIGHT_TRIGGER, 1},
        {SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, -32768, TW_AXIS_RIGHT_TRIGGER, 0},
    };
    SDL_Joystick *pad = join(*state, 0, NULL);
    for (int i = 0; i < TW_COUNT(moves); i++) {
        SDL_SetJoystickVirtualAxis(pad, (int)moves[i].from, moves[i].raw);
        tw_device_event event = expect(*state, TW_DEVICE_AXIS, 0, false);
        assert_int_equal(event.axis, moves[i].axis);
        assert_near(event.x, moves[i].value, 0.001);
    }
}

static void a_pulled_pad_lets_go_and_its_number_is_used_again(void **state) {
    SDL_Joystick *first = join(*state, 0, NULL);
    SDL_Joystick *second = join(*state, 1, NULL);
    SDL_SetJoystickVirtualButton(first, SDL_GAMEPAD_BUTTON_SOUTH, true);
    expect(*state, TW_DEVICE_BUTTON, 0, true);
    pull_out(first);
    expect(*state, TW_DEVICE_BUTTON, 0, false);
    expect(*state, TW_DEVICE_PAD, 0, false);
    SDL_SetJoystickVirtualButton(second, SDL_GAMEPAD_BUTTON_SOUTH, true);
    expect(*state, TW_DEVICE_BUTTON, 1, true);
    join(*state, 0, NULL);
}

static void a_device_with_a_stuck_button_and_a_leaning_stick_takes_no_number(void **state) {
    SDL_Joystick *keyboard = plug_in(NULL);
    SDL_SetJoystickVirtualButton(keyboard, SDL_GAMEPAD_BUTTON_EAST, true);
    SDL_SetJoystickVirtualAxis(keyboard, SDL_GAMEPAD_AXIS_LEFTX, -32768);
    join(*state, 0, NULL);
    pull_out(keyboard);
    expect_nothing(*state);
}

static void a_pad_too_many_waits_for_a_free_number(void **state) {
    SDL_Joystick *pads[TW_MAX_PADS];
    for (int pad = 0; pad < TW_MAX_PADS; pad++) {
        pads[pad] = join(*state, pad, NULL);
    }
    SDL_Joystick *extra = plug_in(NULL);
    expect_nothing(*state);
    SDL_SetJoystickVirtualButton(extra, SDL_GAMEPAD_BUTTON_BACK, true);
    expect_nothing(*state);
    pull_out(pads[2]);
    expect(*state, TW_DEVICE_PAD, 2, false);
    SDL_SetJoystickVirtualButton(extra, SDL_GAMEPAD_BUTTON_START, true);
    expect(*state, TW_DEVICE_PAD, 2, true);
    expect(*state, TW_DEVICE_BUTTON, 2, true);
}

static void rumble_reaches_one_pad_and_no_time_stops_it(void **state) {
    static motors first;
    static motors second;
    tw_backend *backend = *state;
    join(backend, 0, &first);
    join(backend, 1, &second);
    backend->rumble(backend, 1, 2, 0.25F, 30);
    assert_int_equal(first.heavy + first.light, 0);
    assert_int_equal(second.heavy, 0xFFFF);
    assert_in_range(second.light, 0x3FFF, 0x4000);
    backend->rumble(backend, 1, 1, 1, 0);
    assert_int_equal(second.heavy + second.light, 0);
}

static void sdl_keeps_the_screen_on_by_itself(void **state) {
    (void)state;
    assert_false(SDL_ScreenSaverEnabled());
}

#define PAD_TEST(name) cmocka_unit_test_setup_teardown(name, start, stop)

int main(void) {
    const struct CMUnitTest tests[] = {
        PAD_TEST(buttons_are_named_by_position),
        PAD_TEST(sticks_reach_one_each_way_and_triggers_start_at_zero),
        PAD_TEST(a_pulled_pad_lets_go_and_its_number_is_used_again),
        PAD_TEST(a_device_with_a_stuck_button_and_a_leaning_stick_takes_no_number),
        PAD_TEST(a_pad_too_many_waits_for_a_free_number),
        PAD_TEST(rumble_reaches_one_pad_and_no_time_stops_it),
        PAD_TEST(sdl_keeps_the_screen_on_by_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
