#include "support/support.h"

#include "base/log.h"
#include "platform/heard.h"

static tw_device_event take(tw_event_queue *queue) {
    tw_device_event event;
    assert_true(tw_events_take(queue, &event));
    return event;
}

TEST(a_click_keeps_the_place_where_it_happened) {
    tw_event_queue queue = {0};
    tw_events_push(&queue, (tw_device_event){TW_DEVICE_POINTER, .x = 1});
    tw_events_push(&queue, (tw_device_event){TW_DEVICE_POINTER, .x = 2});
    tw_events_push(&queue, (tw_device_event){TW_DEVICE_BUTTON, TW_MOUSE_LEFT});
    tw_events_push(&queue, (tw_device_event){TW_DEVICE_POINTER, .x = 3});
    assert_near(take(&queue).x, 2, 0);
    assert_int_equal(take(&queue).control, TW_MOUSE_LEFT);
    assert_near(take(&queue).x, 3, 0);
    assert_false(tw_events_take(&queue, &(tw_device_event){0}));
}

static void type(tw_event_queue *queue, uint32_t from, uint32_t to) {
    for (uint32_t codepoint = from; codepoint < to; codepoint++) {
        tw_events_push(queue, (tw_device_event){TW_DEVICE_TEXT, .codepoint = codepoint});
    }
}

static void assert_typed(tw_event_queue *queue, uint32_t from, uint32_t to) {
    for (uint32_t codepoint = from; codepoint < to; codepoint++) {
        assert_int_equal(take(queue).codepoint, codepoint);
    }
}

TEST(a_long_stall_loses_no_event_and_keeps_their_order) {
    tw_event_queue queue = {0};
    const size_t bytes = tw_memory_used().bytes;
    type(&queue, 0, 2000);
    assert_typed(&queue, 0, 700);
    type(&queue, 2000, 3000);
    tw_events_push(&queue, (tw_device_event){TW_DEVICE_POINTER, .x = 1});
    tw_events_push(&queue, (tw_device_event){TW_DEVICE_POINTER, .x = 2});
    assert_typed(&queue, 700, 3000);
    assert_near(take(&queue).x, 2, 0);
    assert_int_equal(queue.count, 0);
    assert_int_equal(tw_memory_used().bytes, bytes);
}

TEST(motion_adds_up_and_a_finger_does_not_replace_the_mouse) {
    tw_event_queue queue = {0};
    tw_events_push(&queue, (tw_device_event){TW_DEVICE_MOTION, .x = 1, .y = 5});
    tw_events_push(&queue, (tw_device_event){TW_DEVICE_MOTION, .x = 2, .y = -1});
    tw_events_push(&queue, (tw_device_event){TW_DEVICE_POINTER});
    tw_events_push(&queue, (tw_device_event){TW_DEVICE_POINTER, .by_finger = true});
    assert_heard(&queue, "motion 3 4|pointer 0 0|finger pointer 0 0");
}

TEST(text_is_copied_and_lasts_until_the_next_event_is_taken) {
    tw_event_queue queue = {0};
    const size_t bytes = tw_memory_used().bytes;
    char name[] = "first";
    tw_events_push(&queue, (tw_device_event){TW_DEVICE_DROP, .text = name});
    name[0] = 'x';
    const char *taken = take(&queue).text;
    for (int count = 0; count < 1000; count++) {
        tw_events_push(&queue, (tw_device_event){TW_DEVICE_DROP, .text = name});
    }
    assert_string_equal(taken, "first");
    tw_events_clear(&queue);
    assert_int_equal(tw_memory_used().bytes, bytes);
}

TEST(a_paste_has_the_line_ends_of_any_system_and_no_control_characters) {
    tw_event_queue queue = {0};
    tw_events_paste(&queue, "\xEF\xBB\xBF"
                            "a\r\nb\rc\n\n\t\x1B\xC3\xA9\xFF\x07");
    tw_events_paste(&queue, "\x07");
    tw_events_paste(&queue, "z");
    assert_heard(&queue, "a|edit 14|b|edit 14|c|edit 14|edit 14| |\xC3\xA9|\xEF\xBF\xBD|z");
}

TEST(the_longest_paste_arrives_whole_and_a_longer_one_is_refused) {
    static char text[TW_MAX_CLIPBOARD + 2];
    tw_event_queue queue = {0};
    memset(text, 'a', TW_MAX_CLIPBOARD + 1);
    expect_warning();
    tw_events_paste(&queue, text);
    check_warning("more than 1048576 bytes", __FILE__, __LINE__);
    tw_events_paste(&queue, text + 1);
    int count = 0;
    for (tw_device_event event; tw_events_take(&queue, &event) && event.codepoint == 'a';) {
        count++;
    }
    assert_int_equal(count, 1048576);
    tw_events_clear(&queue);
}

static int warnings;

static void count_warning(const char *message) {
    assert_contains(message, "input is being lost");
    warnings++;
}

TEST(past_the_limit_of_waiting_events_there_is_one_warning) {
    tw_event_queue queue = {0};
    tw_log_forward_warnings(count_warning);
    type(&queue, 0, 65536);
    assert_int_equal(warnings, 0);
    type(&queue, 0, 10);
    assert_int_equal(warnings, 1);
    assert_typed(&queue, 0, 65536);
    assert_int_equal(queue.count, 0);
}

TEST(a_window_opens_at_a_multiple_of_the_canvas_that_fits) {
    assert_int_equal(tw_window_first_size(&(tw_window_desc){.width = 320, .height = 180}, 1920, 1080).width,
                     1280);
    assert_int_equal(tw_window_first_size(&(tw_window_desc){.width = 320, .height = 180}, 1080, 1920).height,
                     360);
    assert_int_equal(tw_window_first_size(&(tw_window_desc){.width = 1280, .height = 720}, 1366, 768).width,
                     1280);
    tw_window_info shrunk = tw_window_first_size(&(tw_window_desc){.width = 4000, .height = 2000}, 1280, 800);
    assert_in_range(shrunk.width, 960, 1279);
    assert_near(shrunk.height, shrunk.width / 2.0, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_click_keeps_the_place_where_it_happened),
        cmocka_unit_test(a_long_stall_loses_no_event_and_keeps_their_order),
        cmocka_unit_test(motion_adds_up_and_a_finger_does_not_replace_the_mouse),
        cmocka_unit_test(text_is_copied_and_lasts_until_the_next_event_is_taken),
        cmocka_unit_test(a_paste_has_the_line_ends_of_any_system_and_no_control_characters),
        cmocka_unit_test(the_longest_paste_arrives_whole_and_a_longer_one_is_refused),
        cmocka_unit_test(past_the_limit_of_waiting_events_there_is_one_warning),
        cmocka_unit_test(a_window_opens_at_a_multiple_of_the_canvas_that_fits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
