#include "support/support.h"

#include <stdio.h>
#include <string.h>

#include "platform/file.h"
#include "platform/pad_mapping.h"

#define XBOX_GUID "030000005e0400008e02000014010000"

static const tw_pad_identity xbox = {3, 0x045E, 0x028E, 0x0114, "Microsoft X-Box 360 pad"};

static tw_pad_state map(const char *fields, tw_raw_pad raw) {
    tw_pad_mapping mapping = {0};
    assert_true(tw_pad_mapping_parse(fields, &mapping, NULL));
    return tw_pad_mapping_apply(&mapping, &raw);
}

/* The raw button that the chosen line gives its first field, or -1. */
static int chosen(const char *text, const tw_pad_identity *device, tw_error *error) {
    tw_pad_mapping mapping;
    tw_pad_match match = tw_pad_mapping_find(text, "db.txt", "Linux", device, &mapping, error);
    return match != TW_PAD_NO_MATCH ? mapping.bindings[0].index : -1;
}

TEST(buttons_come_from_buttons_hats_and_halves_of_axes) {
    tw_raw_pad raw = {.buttons[12] = true, .axes = {-0.9F, 0.3F}, .hats[1] = TW_HAT_UP | TW_HAT_RIGHT};
    tw_pad_state state =
        map("a:b12,b:b1,dpup:h1.1,dpdown:h1.4,dpleft:-a0,dpright:+a0,x:+a1,paddle1:b12", raw);
    assert_int_equal(state.buttons, TW_PAD_BIT(TW_PAD_A) | TW_PAD_BIT(TW_PAD_UP) | TW_PAD_BIT(TW_PAD_LEFT));
}

TEST(axes_can_be_inverted_split_or_made_of_buttons) {
    tw_raw_pad raw = {.buttons[3] = true, .axes = {0.5F, -0.25F, -0.5F}, .hats[0] = TW_HAT_LEFT};
    tw_pad_state state =
        map("leftx:a0,lefty:a0~,-rightx:h0.8,+rightx:h0.2,lefttrigger:-a1,righttrigger:a2", raw);
    const float expected[] = {0.5F, -0.5F, -1, 0, 0.25F, 0.25F};
    for (int axis = 0; axis < TW_COUNT(expected); axis++) {
        assert_near(state.axes[axis], expected[axis], 0);
    }
    assert_near(map("righttrigger:b3", raw).axes[TW_AXIS_RIGHT_TRIGGER], 1, 0);
    assert_near(map("righttrigger:+a1", raw).axes[TW_AXIS_RIGHT_TRIGGER], 0, 0);
}

TEST(the_last_line_for_this_version_and_platform_wins) {
    const char *text = "# " XBOX_GUID ",Comment,a:b9\n" XBOX_GUID ",First,a:b1,platform:Linux,\n" XBOX_GUID
                       ",Second,a:b2\n" XBOX_GUID ",Windows,a:b3,platform:Windows,\n"
                       "030000005e0400008e02000010010000,Older,a:b4,platform:Linux,\n"
                       "050000005e0400008e02000014010000,Bluetooth,a:b5,platform:Linux,\n" XBOX_GUID
                       ",Labels,a:b6,hint:SDL_GAMECONTROLLER_USE_BUTTON_LABELS:=1,";
    assert_int_equal(chosen(text, &xbox, NULL), 2);
    assert_int_equal(chosen(text, &(tw_pad_identity){3, 0x045E, 0x028E, 0x0999}, NULL), 4);
    assert_int_equal(chosen(text, &(tw_pad_identity){3, 0x045E, 0x028F, 0x0114}, NULL), -1);
}

TEST(case_spaces_line_ends_and_a_checksum_do_not_matter) {
    assert_int_equal(chosen("\r\n  0300ABCD5E0400008E02000014010000 , Pad: one , A : b7 , platform:Linux\r\n",
                            &xbox, NULL),
                     7);
}

TEST(a_device_with_no_vendor_is_known_by_its_name) {
    const char *text =
        "050000004e696d62757300000000000000,Too long,a:b1\n050000004e696d627573000000000000,Nimbus,a:b2";
    assert_int_equal(chosen(text, &(tw_pad_identity){5, .name = "Nimbus"}, NULL), 2);
    assert_int_equal(chosen(text, &(tw_pad_identity){5, .name = "Nimbus+"}, NULL), -1);
}

TEST(a_faulty_line_is_named_and_passed_over) {
    const char *faults[] = {"a:b",   "a:b256", "a:q1", "a:h0", "a:h4.1",        "a:a64",
                            "a:b1x", "a:-",    "a",    "",     "a:b99999999999"};
    for (int index = 0; index < TW_COUNT(faults); index++) {
        char text[200];
        tw_error error = {0};
        snprintf(text, sizeof text, XBOX_GUID ",Good,a:b5\n\n" XBOX_GUID ",Bad,%s", faults[index]);
        assert_int_equal(chosen(text, &xbox, &error), 5);
        assert_contains(error.message, "db.txt:3: ");
    }
}

TEST(every_line_of_the_community_database_parses) {
    tw_buffer text = {0};
    assert_true(tw_file_read(corpus_path("gamecontrollerdb/gamecontrollerdb.txt"), 1 << 24, &text, NULL));
    int lines = 0;
    for (const char *line = (const char *)text.bytes; (line = strchr(line, '\n')) != NULL;) {
        line++;
        if (*line == '#' || *line == '\n' || *line == '\0') {
            continue;
        }
        tw_error error;
        if (!tw_pad_mapping_parse(strchr(strchr(line, ',') + 1, ',') + 1, &(tw_pad_mapping){0}, &error)) {
            fail_msg("%.60s: %s", line, error.message);
        }
        lines++;
    }
    assert_true(lines > 2000);
    tw_pad_mapping mapping;
    assert_int_equal(tw_pad_mapping_find((const char *)text.bytes, "", "Linux", &xbox, &mapping, NULL),
                     TW_PAD_EXACT_MATCH);
    assert_int_equal(tw_pad_mapping_apply(&mapping, &(tw_raw_pad){.buttons[7] = true}).buttons,
                     TW_PAD_BIT(TW_PAD_START));
    tw_buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(buttons_come_from_buttons_hats_and_halves_of_axes),
        cmocka_unit_test(axes_can_be_inverted_split_or_made_of_buttons),
        cmocka_unit_test(the_last_line_for_this_version_and_platform_wins),
        cmocka_unit_test(case_spaces_line_ends_and_a_checksum_do_not_matter),
        cmocka_unit_test(a_device_with_no_vendor_is_known_by_its_name),
        cmocka_unit_test(a_faulty_line_is_named_and_passed_over),
        CORPUS_TEST(cmocka_unit_test(every_line_of_the_community_database_parses)),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
