#include "support/support.h"

#include <math.h>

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

TEST(a_press_that_does_not_fit_comes_with_the_next_report) {
    tw_event_queue queue = {0};
    tw_pad_slots slots = {0};
    const tw_pad_state pressed = {.buttons = TW_PAD_BIT(TW_PAD_START)};
    int pad = tw_pads_connect(&slots, &queue);
    for (uint32_t count = 1; tw_events_push(&queue, (tw_device_event){TW_DEVICE_TEXT, .codepoint = count});) {
        count++;
    }
    tw_pads_report(&slots, pad, &pressed, &queue);
    assert_int_equal(take(&queue).kind, TW_DEVICE_PAD);
    tw_pads_report(&slots, pad, &pressed, &queue);
    for (uint32_t count = 1; count < TW_EVENT_QUEUE_SIZE; count++) {
        assert_int_equal(take(&queue).codepoint, count);
    }
    assert_int_equal(take(&queue).control, TW_PAD_START);
}

TEST(axes_are_clamped_and_never_nan) {
    tw_event_queue queue = {0};
    tw_pad_slots slots = {0};
    int pad = tw_pads_connect(&slots, &queue);
    take(&queue);
    tw_pads_report(&slots, pad, &(tw_pad_state){.axes = {-3, NAN, 0, 0, -1, 9}}, &queue);
    assert_near(take(&queue).x, -1, 0);
    assert_near(take(&queue).x, 1, 0);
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
        cmocka_unit_test(a_press_that_does_not_fit_comes_with_the_next_report),
        cmocka_unit_test(axes_are_clamped_and_never_nan),
        cmocka_unit_test(a_window_opens_at_a_multiple_of_the_canvas_that_fits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
