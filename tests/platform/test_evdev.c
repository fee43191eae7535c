#define _DEFAULT_SOURCE
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "fake_evdev.h"
#include "pad_events.h"
#include "platform/file.h"
#include "platform/linux/evdev_pads.h"
#include "platform/os.h"

/* clang-format off */
#define HAT {ABS_HAT0X, -1, 1, 0}, {ABS_HAT0Y, -1, 1, 0}

/* As the drivers xpad, hid-playstation and hid-generic present them. */
static const fake_model xbox = {
    {BUS_USB, 0x045E, 0x028E, 0x0114},
    {BTN_A, BTN_B, BTN_X, BTN_Y, BTN_TL, BTN_TR, BTN_SELECT, BTN_START, BTN_MODE, BTN_THUMBL, BTN_THUMBR},
    {{ABS_X, -32768, 32767, 0}, {ABS_Y, -32768, 32767, 0}, {ABS_Z, 0, 255, 0}, {ABS_RX, -32768, 32767, 0},
     {ABS_RY, -32768, 32767, 0}, {ABS_RZ, 0, 255, 0}, HAT},
    .rumbles = true};
static const fake_model playstation = {
    {BUS_USB, 0x054C, 0x09CC, 0x8111},
    {BTN_SOUTH, BTN_EAST, BTN_NORTH, BTN_WEST, BTN_TL, BTN_TR, BTN_TL2, BTN_TR2, BTN_SELECT, BTN_START, BTN_MODE,
     BTN_THUMBL, BTN_THUMBR},
    {{ABS_X, 0, 255, 128}, {ABS_Y, 0, 255, 128}, {ABS_Z, 0, 255, 0}, {ABS_RX, 0, 255, 128}, {ABS_RY, 0, 255, 128},
     {ABS_RZ, 0, 255, 0}, HAT}};
static const fake_model retro = {
    {BUS_USB, 0x0079, 0x0011, 0x0110},
    {BTN_TRIGGER, BTN_THUMB, BTN_THUMB2, BTN_TOP, BTN_TOP2, BTN_PINKIE, BTN_BASE, BTN_BASE2, BTN_BASE3, BTN_BASE4},
    {{ABS_X, 0, 255, 128}, {ABS_Y, 0, 255, 128}}};
/* As hid-steam presents it: the first two hats are its trackpads, and the third its triggers. */
#define DECK_AXIS(code, minimum) {code, minimum, 32767, 0, 1638}
static const fake_model steam_deck = {
    {BUS_USB, 0x28DE, 0x1205, 0x0111},
    {BTN_A, BTN_B, BTN_X, BTN_Y, BTN_TL, BTN_TR, BTN_TL2, BTN_TR2, BTN_SELECT, BTN_START, BTN_MODE, BTN_THUMBL,
     BTN_THUMBR, BTN_DPAD_UP, BTN_DPAD_DOWN, BTN_DPAD_LEFT, BTN_DPAD_RIGHT, BTN_THUMB, BTN_THUMB2, BTN_BASE,
     BTN_TRIGGER_HAPPY1, BTN_TRIGGER_HAPPY2, BTN_TRIGGER_HAPPY3, BTN_TRIGGER_HAPPY4},
    {DECK_AXIS(ABS_X, -32767), DECK_AXIS(ABS_Y, -32767), DECK_AXIS(ABS_RX, -32767), DECK_AXIS(ABS_RY, -32767),
     DECK_AXIS(ABS_HAT0X, -32767), DECK_AXIS(ABS_HAT0Y, -32767), DECK_AXIS(ABS_HAT1X, -32767),
     DECK_AXIS(ABS_HAT1Y, -32767), DECK_AXIS(ABS_HAT2X, 0), DECK_AXIS(ABS_HAT2Y, 0)}};
static const fake_model led_controller = {
    {BUS_USB, 0x26CE, 0x01A2, 0x0110},
    {BTN_TRIGGER, BTN_THUMB, BTN_THUMB2},
    {{ABS_X, 0, 255, 0}, {ABS_Y, 0, 255, 220}}};
static const fake_model others[] = {
    {.buttons = {KEY_A, KEY_ENTER}},
    {.buttons = {BTN_LEFT, BTN_TRIGGER}},
    {.buttons = {BTN_LEFT, BTN_TOUCH}, .axes = {{ABS_X, 0, 1919, 0}, {ABS_Y, 0, 941, 0}}},
    {.buttons = {BTN_A, BTN_STYLUS}, .axes = {{ABS_X, 0, 1, 0}, {ABS_Y, 0, 1, 0}}},
    {.axes = {{ABS_X, -32768, 32767, 0}, {ABS_Y, -32768, 32767, 0}}}};
/* clang-format on */

static tw_evdev_pads *pads;
static char heard[8192];

/* The events since the last call. */
static const char *listen(void) {
    tw_event_queue queue = {0};
    tw_buffer text = {0};
    do {
        describe_pad_events(&queue, &text);
        tw_evdev_pads_pump(pads, &queue);
        tw_evdev_pads_pump(pads, &queue);
    } while (queue.count > 0);
    snprintf(heard, sizeof heard, "%s", text.size > 0 ? (const char *)text.bytes + 1 : "");
    tw_buffer_free(&text);
    return heard;
}

#define assert_heard(expected) assert_string_equal(listen(), (expected))

static void stop(void) {
    tw_evdev_pads_destroy(pads);
    pads = NULL;
    fake_unplug_all();
}

static void start(const char *database) {
    stop();
    unsetenv("SDL_GAMECONTROLLERCONFIG");
    unsetenv("SDL_GAMECONTROLLER_IGNORE_DEVICES");
    unsetenv("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT");
    pads = tw_evdev_pads_create(FAKE_FOLDER, "sysfs", database);
}

static void tap(fake_device *device, int code) {
    fake_report(device, EV_KEY, code, 1);
    fake_report(device, EV_KEY, code, 0);
}

/* Plugs it in, taps its first button, and returns the number that it got, or -1. */
static int join(int node, const fake_model *model, fake_device **device) {
    *device = fake_plug(node, model);
    assert_heard("");
    tap(*device, model->buttons[0]);
    return listen()[0] == '+' ? heard[1] - '0' : -1;
}

static fake_device *start_with(const fake_model *model, const char *database) {
    fake_device *device;
    start(database);
    assert_int_equal(join(0, model, &device), 0);
    return device;
}

/* Works every control once, and returns what was heard. */
static const char *work_everything(fake_device *device) {
    for (const int *code = device->model->buttons; *code != 0; code++) {
        tap(device, *code);
    }
    for (const fake_axis *axis = device->model->axes; axis->minimum != axis->maximum; axis++) {
        fake_report(device, EV_ABS, axis->code, axis->minimum);
        fake_report(device, EV_ABS, axis->code, axis->maximum);
        fake_report(device, EV_ABS, axis->code, axis->rest);
    }
    return listen();
}

TEST(only_gamepads_are_taken) {
    fake_device *device;
    start("none");
    for (int node = 0; node < TW_COUNT(others); node++) {
        assert_int_equal(join(node, &others[node], &device), -1);
    }
    assert_int_equal(join(9, &xbox, &device), 0);
}

TEST(led_controllers_leave_the_first_number_to_the_real_pad) {
    fake_device *device;
    start("none");
    for (int node = 0; node < 8; node++) {
        device = fake_plug(node, &led_controller);
        device->held[BTN_THUMB] = true;
        assert_heard("");
        fake_report(device, EV_ABS, ABS_Y, 255);
    }
    assert_int_equal(join(9, &xbox, &device), 0);
}

TEST(under_steam_only_the_virtual_pad_is_a_player) {
    const char *lists[][2] = {{"SDL_GAMECONTROLLER_IGNORE_DEVICES", "0x057e/0x2009,0x054c/0x09cc"},
                              {"SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0x045e/0x028e"}};
    for (int index = 0; index < TW_COUNT(lists); index++) {
        fake_device *device;
        start("none");
        setenv(lists[index][0], lists[index][1], 1);
        assert_int_equal(join(0, &playstation, &device), -1);
        assert_int_equal(join(1, &xbox, &device), 0);
    }
}

static void describe(int node, const char *keys) {
    char folder[64];
    char path[80];
    snprintf(folder, sizeof folder, "sysfs/event%d/device/capabilities", node);
    snprintf(path, sizeof path, "%s/key", folder);
    assert_true(tw_os_make_folder(folder, NULL));
    assert_true(tw_file_write(path, keys, strlen(keys), NULL));
}

/* Each would answer as a pad if it were opened. The texts are a mouse's, a keyboard's, none, and two pads'.
 */
TEST(a_device_that_sysfs_rules_out_is_not_opened) {
    if (sizeof(long) != 8) {
        does_not_apply("the texts are those of a 64-bit kernel");
    }
    const char *keys[] = {"1f0000 0 0 0 0\n", "402000000 3803078f800d001 feffffdfffefffff fffffffffffffffe\n",
                          "0\n", "7cdb000000000000 0 0 0 0\n", "f 0 0 0 0 0 0 3ff00000000 0 0 0 0\n"};
    for (int index = 0; index < TW_COUNT(keys); index++) {
        start("none");
        describe(15, keys[index]);
        assert_int_equal(join(15, &xbox, &(fake_device *){NULL}), index < 3 ? -1 : 0);
    }
}

TEST(axes_follow_their_real_ranges) {
    fake_device *small = start_with(&playstation, "none");
    fake_device *large;
    assert_int_equal(join(1, &xbox, &large), 1);
    fake_report(small, EV_ABS, ABS_Y, 64);
    fake_report(small, EV_ABS, ABS_RX, 255);
    fake_report(small, EV_ABS, ABS_Z, 64);
    fake_report(large, EV_ABS, ABS_X, 16384);
    fake_report(large, EV_ABS, ABS_RY, -99999);
    assert_heard("0:1=-0.50 0:2=1.00 0:4=0.25 1:0=0.50 1:3=-1.00");
}

TEST(a_hat_is_the_d_pad) {
    fake_device *pad = start_with(&xbox, "none");
    fake_send(pad, EV_ABS, ABS_HAT0X, 1);
    fake_report(pad, EV_ABS, ABS_HAT0Y, -1);
    fake_report(pad, EV_ABS, ABS_HAT0X, -1);
    assert_heard("0:up 0:right 0:left 0:!right");
}

TEST(with_no_database_known_pads_work_as_the_database_says) {
    const char *database = corpus_path("gamecontrollerdb/gamecontrollerdb.txt");
    const fake_model *models[] = {&xbox, &playstation, &steam_deck};
    for (int index = 0; index < TW_COUNT(models); index++) {
        char by_database[sizeof heard];
        snprintf(by_database, sizeof by_database, "%s", work_everything(start_with(models[index], database)));
        assert_contains(by_database, index != 1 ? "0:x 0:!x 0:y" : "0:y 0:!y 0:x");
        assert_string_equal(work_everything(start_with(models[index], "none")), by_database);
    }
}

TEST(the_steam_deck_s_left_button_is_x) {
    fake_device *deck = start_with(&steam_deck, "none");
    fake_report(deck, EV_KEY, BTN_X, 1);
    fake_report(deck, EV_KEY, BTN_Y, 1);
    assert_heard("0:x 0:y");
}

TEST(the_database_rearranges_an_odd_pad) {
    fake_device *pad = start_with(&retro, corpus_path("gamecontrollerdb/gamecontrollerdb.txt"));
    fake_report(pad, EV_KEY, BTN_TRIGGER, 1);
    fake_report(pad, EV_ABS, ABS_Y, 0);
    assert_heard("0:x 0:up");
}

TEST(the_variable_beats_a_database_saved_as_utf_16) {
    const char line[] = "03000000790000001100000010010000,Retro,y:b0,\r\n";
    uint8_t wide[2 * sizeof line] = {0xFF, 0xFE};
    for (size_t at = 0; line[at] != '\0'; at++) {
        wide[2 + 2 * at] = (uint8_t)line[at];
    }
    assert_true(tw_file_write("wide.txt", wide, sizeof wide, NULL));
    tap(start_with(&retro, "wide.txt"), BTN_TRIGGER);
    assert_heard("0:y 0:!y");
    setenv("SDL_GAMECONTROLLERCONFIG", "03000000790000001100000010010000,Retro,start:b0", 1);
    tap(fake_plug(1, &retro), BTN_TRIGGER);
    assert_heard("+1 1:start 1:!start");
}

TEST(pulling_a_pad_out_releases_what_it_held) {
    fake_device *pad = start_with(&xbox, "none");
    fake_report(pad, EV_KEY, BTN_A, 1);
    fake_report(pad, EV_ABS, ABS_X, 32767);
    assert_heard("0:a 0:0=1.00");
    fake_unplug(pad);
    assert_heard("0:!a 0:0=0.00 -0");
    assert_int_equal(join(0, &playstation, &pad), 0);
}

TEST(a_sixth_pad_waits_for_the_first_free_number) {
    start("none");
    fake_device *plugged[6];
    for (int index = 0; index < 6; index++) {
        assert_int_equal(join(12 - index, &xbox, &plugged[index]), index < 5 ? index : -1);
    }
    fake_unplug(plugged[2]);
    assert_heard("-2");
    tap(plugged[5], BTN_START);
    assert_heard("+2 2:start 2:!start");
}

TEST(a_pad_is_taken_once_it_is_granted) {
    start("none");
    fake_device *pad = fake_plug(3, &xbox);
    pad->forbidden = true;
    assert_heard("");
    pad->forbidden = false;
    chmod(pad->path, 0660);
    assert_heard("");
    fake_report(pad, EV_KEY, BTN_B, 1);
    assert_heard("+0 0:b");
    chmod(pad->path, 0600);
    assert_heard("");
}

TEST(after_dropped_events_the_state_is_read_afresh) {
    fake_device *pad = start_with(&xbox, "none");
    fake_report(pad, EV_KEY, BTN_A, 1);
    assert_heard("0:a");
    fake_send(pad, EV_SYN, SYN_DROPPED, 0);
    fake_report(pad, EV_KEY, BTN_B, 1);
    pad->held[BTN_A] = pad->held[BTN_B] = false;
    pad->values[ABS_Y] = -32768;
    assert_heard("0:!a 0:1=-1.00");
}

TEST(a_press_from_before_the_fresh_state_does_not_stick) {
    fake_device *pad = start_with(&xbox, "none");
    fake_report(pad, EV_SYN, SYN_DROPPED, 0);
    fake_report(pad, EV_KEY, BTN_A, 1);
    /* Asked for the keys, the kernel removes this release from its queue. */
    pad->held[BTN_A] = false;
    assert_heard("");
    tap(pad, BTN_B);
    assert_heard("0:b 0:!b");
}

/* As from the kernel, when a read finds the device gone before its node is removed. */
TEST(a_pad_whose_read_fails_is_unplugged_once) {
    fake_device *pad = start_with(&xbox, "none");
    fake_report(pad, EV_KEY, BTN_A, 1);
    assert_heard("0:a");
    pad->gone = true;
    assert_heard("0:!a -0");
    tw_evdev_pads_rumble(pads, 0, 1, 1, 1);
    assert_int_equal(pad->effects_made, 0);
    fake_unplug(pad);
    assert_heard("");
}

TEST(a_burst_longer_than_the_queue_loses_nothing) {
    fake_device *pad = start_with(&xbox, "none");
    for (int count = 0; count < 400; count++) {
        tap(pad, BTN_A);
    }
    assert_int_equal(strlen(listen()), 400 * strlen("0:a 0:!a ") - 1);
}

static int order_to(fake_device *device) {
    struct input_event order;
    if (read(device->descriptor, &order, sizeof order) != sizeof order) {
        return -1;
    }
    assert_int_equal(order.type, EV_FF);
    assert_int_equal(order.code, device->effect.id);
    return order.value;
}

TEST(rumble_reuses_one_effect_and_can_be_stopped) {
    fake_device *pad = start_with(&xbox, "none");
    fake_device *still;
    assert_int_equal(join(1, &retro, &still), 1);
    tw_evdev_pads_rumble(pads, 0, 1, 0.25F, 0.3F);
    assert_int_equal(order_to(pad), 1);
    assert_int_equal(pad->effect.u.rumble.strong_magnitude, 65535);
    assert_int_equal(pad->effect.u.rumble.weak_magnitude, 16384);
    assert_int_equal(pad->effect.replay.length, 300);
    tw_evdev_pads_rumble(pads, 0, -1, 7, 1e9F);
    assert_int_equal(order_to(pad), 1);
    assert_int_equal(pad->effect.u.rumble.strong_magnitude, 0);
    assert_int_equal(pad->effect.replay.length, 32767);
    assert_int_equal(pad->effects_made, 1);
    tw_evdev_pads_rumble(pads, 0, 1, 1, 0);
    assert_int_equal(order_to(pad), 0);
    for (int number = -1; number <= TW_MAX_PADS; number += number == -1 ? 2 : 1) {
        tw_evdev_pads_rumble(pads, number, 1, 1, 1);
    }
    assert_int_equal(order_to(pad), -1);
    assert_int_equal(order_to(still), -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_gamepads_are_taken),
        cmocka_unit_test(led_controllers_leave_the_first_number_to_the_real_pad),
        cmocka_unit_test(under_steam_only_the_virtual_pad_is_a_player),
        cmocka_unit_test(a_device_that_sysfs_rules_out_is_not_opened),
        cmocka_unit_test(axes_follow_their_real_ranges),
        cmocka_unit_test(a_hat_is_the_d_pad),
        CORPUS_TEST(cmocka_unit_test(with_no_database_known_pads_work_as_the_database_says)),
        cmocka_unit_test(the_steam_deck_s_left_button_is_x),
        CORPUS_TEST(cmocka_unit_test(the_database_rearranges_an_odd_pad)),
        cmocka_unit_test(the_variable_beats_a_database_saved_as_utf_16),
        cmocka_unit_test(pulling_a_pad_out_releases_what_it_held),
        cmocka_unit_test(a_sixth_pad_waits_for_the_first_free_number),
        cmocka_unit_test(a_pad_is_taken_once_it_is_granted),
        cmocka_unit_test(after_dropped_events_the_state_is_read_afresh),
        cmocka_unit_test(a_press_from_before_the_fresh_state_does_not_stick),
        cmocka_unit_test(a_pad_whose_read_fails_is_unplugged_once),
        cmocka_unit_test(a_burst_longer_than_the_queue_loses_nothing),
        cmocka_unit_test(rumble_reuses_one_effect_and_can_be_stopped),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    stop();
    return failures;
}
