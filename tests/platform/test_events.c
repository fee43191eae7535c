#include "support/support.h"

#include "base/log.h"
#include "platform/events.h"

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
        cmocka_unit_test(past_the_limit_of_waiting_events_there_is_one_warning),
        cmocka_unit_test(a_window_opens_at_a_multiple_of_the_canvas_that_fits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
