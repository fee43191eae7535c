/* What every back end's pads share: when a device becomes a pad, and which are ignored. */
#include "support/support.h"

#include <math.h>
#include <string.h>

#include "base/log.h"
#include "pad_events.h"
#include "platform/file.h"
#include "platform/pad_filter.h"
#include "platform/pads.h"

#define A TW_PAD_BIT(TW_PAD_A)
#define B TW_PAD_BIT(TW_PAD_B)

static struct {
    tw_event_queue queue;
    tw_pad_numbers numbers;
    tw_pad devices[2 * TW_MAX_PADS];
    const char *ignored, *except, *steam;
    int warnings;
    char warning[512];
} rig;

static void note_warning(const char *message) {
    rig.warnings++;
    snprintf(rig.warning, sizeof rig.warning, "%s", message);
}

static int reset(void **state) {
    (void)state;
    memset(&rig, 0, sizeof rig);
    tw_log_forward_warnings(note_warning);
    return 0;
}

static const char *heard(void) {
    static char words[256];
    tw_buffer text = {0};
    describe_pad_events(&rig.queue, &text);
    snprintf(words, sizeof words, "%s", tw_buffer_text(&text) + (text.size > 0));
    tw_buffer_free(&text);
    return words;
}

static const char *report(int device, tw_pad_state state) {
    tw_pad_report(&rig.devices[device], &state, &rig.numbers, &rig.queue);
    return heard();
}

static const char *unplug(int device) {
    tw_pad_unplug(&rig.devices[device], &rig.numbers, &rig.queue);
    return heard();
}

static const char *plug_and_press(int device) {
    assert_string_equal(report(device, (tw_pad_state){0}), "");
    return report(device, (tw_pad_state){A});
}

TEST(pads_are_numbered_in_the_order_of_their_first_presses_which_count) {
    report(0, (tw_pad_state){0});
    assert_string_equal(plug_and_press(1), "+0 0:a");
    assert_string_equal(report(0, (tw_pad_state){B}), "+1 1:b");
}

TEST(a_push_of_a_stick_or_a_trigger_is_a_press_and_drift_is_not) {
    report(0, (tw_pad_state){.axes = {0.3F}});
    assert_string_equal(report(0, (tw_pad_state){.axes = {0.4F, -0.2F}}), "");
    assert_string_equal(report(0, (tw_pad_state){.axes = {0, -0.75F}}), "+0 0:1=-0.75");
    report(1, (tw_pad_state){0});
    assert_string_equal(report(1, (tw_pad_state){.axes[TW_AXIS_RIGHT_TRIGGER] = 1}), "+1 1:5=1.00");
}

TEST(devices_with_stuck_buttons_and_axes_off_centre_take_no_number) {
    for (int device = 1; device <= TW_MAX_PADS; device++) {
        assert_string_equal(report(device, (tw_pad_state){B, {-1, 0.49F, 1, 0, 0.5F, 1}}), "");
        assert_string_equal(report(device, (tw_pad_state){B, {1, 0.51F, 0, 0, 0.6F, 1}}), "");
    }
    assert_string_equal(plug_and_press(0), "+0 0:a");
    assert_string_equal(unplug(1), "");
    assert_int_equal(rig.warnings, 0);
}

TEST(what_is_stuck_stays_out_of_play_until_it_comes_free) {
    report(0, (tw_pad_state){B, {-1}});
    assert_string_equal(report(0, (tw_pad_state){A | B, {-1}}), "+0 0:a");
    assert_string_equal(report(0, (tw_pad_state){A}), "");
    assert_string_equal(report(0, (tw_pad_state){A | B, {-1}}), "0:b 0:0=-1.00");
}

TEST(the_press_that_revealed_a_pad_counts_when_it_is_let_go) {
    assert_string_equal(report(0, (tw_pad_state){A}), "");
    assert_string_equal(report(0, (tw_pad_state){0}), "+0 0:a 0:!a");
}

TEST(a_sixth_pad_is_warned_of_once_and_joins_when_a_number_is_free) {
    for (int device = 0; device < TW_MAX_PADS; device++) {
        plug_and_press(device);
    }
    assert_string_equal(plug_and_press(TW_MAX_PADS), "");
    assert_string_equal(plug_and_press(TW_MAX_PADS), "");
    assert_int_equal(rig.warnings, 1);
    assert_contains(rig.warning, "a gamepad is ignored");
    assert_string_equal(unplug(2), "2:!a -2");
    assert_string_equal(plug_and_press(TW_MAX_PADS), "+2 2:a");
}

TEST(axes_are_clamped_and_never_nan) {
    plug_and_press(0);
    assert_string_equal(report(0, (tw_pad_state){A, {-3, NAN, 0, 0, -1, 9}}), "0:0=-1.00 0:5=1.00");
}

TEST(a_rumble_that_is_cut_short_is_warned_of) {
    assert_true(tw_rumble_seconds(5, 5) == 5 && tw_rumble_seconds(-1, 5) == 0 &&
                tw_rumble_seconds(NAN, 5) == 0);
    assert_int_equal(rig.warnings, 0);
    assert_true(tw_rumble_seconds(6, 5) == 5);
    assert_contains(rig.warning, "cut to 5 seconds");
}

static const char *variable(const char *name) {
    if (strcmp(name, "SDL_GAMECONTROLLER_IGNORE_DEVICES") == 0) {
        return rig.ignored;
    }
    return strcmp(name, "SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT") == 0 ? rig.except : rig.steam;
}

TEST(listed_devices_are_ignored) {
    assert_false(tw_pad_is_ignored(0x054C, 0x09CC, variable));
    rig.ignored = "0x045e/0x028e, 0x54C/0x09CC,0x1234";
    assert_true(tw_pad_is_ignored(0x045E, 0x028E, variable) && tw_pad_is_ignored(0x054C, 0x09CC, variable));
    assert_false(tw_pad_is_ignored(0x045E, 0x09CC, variable) || tw_pad_is_ignored(0x028E, 0x054C, variable));
    assert_false(tw_pad_is_ignored(0x1234, 0, variable));
}

TEST(a_list_of_exceptions_alone_decides_unless_it_is_empty) {
    rig.ignored = rig.except = "0x045e/0x028e";
    assert_true(!tw_pad_is_ignored(0x045E, 0x028E, variable) && tw_pad_is_ignored(1, 2, variable));
    rig.except = "";
    assert_true(tw_pad_is_ignored(0x045E, 0x028E, variable) && !tw_pad_is_ignored(1, 2, variable));
}

TEST(steam_s_virtual_pad_passes_any_list_if_steam_says_so) {
    rig.except = "0xffff/0xffff";
    rig.steam = "0";
    assert_true(tw_pad_is_ignored(0x28DE, 0x11FF, variable));
    rig.steam = "1";
    assert_true(!tw_pad_is_ignored(0x28DE, 0x11FF, variable) && tw_pad_is_ignored(0x28DE, 0x1205, variable));
}

TEST(a_list_may_be_a_file_and_a_missing_one_is_named) {
    const char list[] = "\xEF\xBB\xBF"
                        "0x0001/0x0002\r\n0x0003/0x0004\r\n";
    assert_true(tw_file_write("a list.txt", list, strlen(list), NULL));
    rig.ignored = "@a list.txt";
    assert_true(tw_pad_is_ignored(3, 4, variable) && !tw_pad_is_ignored(2, 3, variable));
    rig.ignored = "@no list.txt";
    assert_false(tw_pad_is_ignored(3, 4, variable));
    assert_contains(rig.warning, "no list.txt");
}

#define PAD_TEST(name) cmocka_unit_test_setup(name, reset)

int main(void) {
    const struct CMUnitTest tests[] = {
        PAD_TEST(pads_are_numbered_in_the_order_of_their_first_presses_which_count),
        PAD_TEST(a_push_of_a_stick_or_a_trigger_is_a_press_and_drift_is_not),
        PAD_TEST(devices_with_stuck_buttons_and_axes_off_centre_take_no_number),
        PAD_TEST(what_is_stuck_stays_out_of_play_until_it_comes_free),
        PAD_TEST(the_press_that_revealed_a_pad_counts_when_it_is_let_go),
        PAD_TEST(a_sixth_pad_is_warned_of_once_and_joins_when_a_number_is_free),
        PAD_TEST(axes_are_clamped_and_never_nan),
        PAD_TEST(a_rumble_that_is_cut_short_is_warned_of),
        PAD_TEST(listed_devices_are_ignored),
        PAD_TEST(a_list_of_exceptions_alone_decides_unless_it_is_empty),
        PAD_TEST(steam_s_virtual_pad_passes_any_list_if_steam_says_so),
        PAD_TEST(a_list_may_be_a_file_and_a_missing_one_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
