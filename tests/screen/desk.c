#include "screen/desk.h"

#include <stdio.h>
#include <string.h>

struct desk desk;

static tw_backend headless;

static bool open_window(tw_backend *backend, const tw_window_desc *desc, tw_error *error) {
    desk.opened = *desc;
    return headless.open_window(backend, desc, error);
}

static tw_window_info window_info(tw_backend *backend) {
    return desk.window.width != 0 ? desk.window : headless.window_info(backend);
}

static bool poll_event(tw_backend *backend, tw_device_event *event) {
    (void)backend;
    return tw_events_take(&desk.events, event);
}

static void present(tw_backend *backend) {
    (void)backend;
    desk.frames_shown++;
}

static void set_cursor(tw_backend *backend, tw_cursor_shape shape) {
    (void)backend;
    desk.shape = shape;
    desk.has_picture = false;
}

static void set_cursor_picture(tw_backend *backend, const tw_bitmap *picture, int hot_x, int hot_y) {
    (void)backend;
    desk.has_picture = true;
    desk.pictures++;
    desk.picture_side = picture->width;
    desk.hot_x = hot_x;
    desk.hot_y = hot_y;
    memcpy(desk.picture, picture->pixels,
           tw_min_int(picture->width * picture->height, TW_COUNT(desk.picture)) * sizeof(tw_color));
}

static void capture_mouse(tw_backend *backend, bool wanted) {
    (void)backend;
    desk.is_captured = wanted;
}

static void set_text_entry(tw_backend *backend, const tw_window_entry *entry) {
    (void)backend;
    desk.has_entry = entry != NULL;
    if (entry != NULL) {
        desk.caret = entry->caret;
        snprintf(desk.selection, sizeof desk.selection, "%s", entry->selection);
    }
}

static void copy_text(tw_backend *backend, const char *text) {
    (void)backend;
    snprintf(desk.copied, sizeof desk.copied, "%s", text);
}

static bool open_link(tw_backend *backend, const char *url, tw_error *error) {
    (void)backend;
    (void)error;
    desk.links++;
    snprintf(desk.link, sizeof desk.link, "%s", url);
    return true;
}

static void destroy(tw_backend *backend) {
    tw_events_clear(&desk.events);
    headless.destroy(backend);
}

tw_backend *open_desk(void) {
    tw_backend *backend = tw_backend_create_headless(NULL);
    memset(&desk, 0, sizeof desk);
    headless = *backend;
    backend->destroy = destroy;
    backend->open_window = open_window;
    backend->window_info = window_info;
    backend->poll = poll_event;
    backend->present_pixels = present;
    backend->set_cursor = set_cursor;
    backend->set_cursor_picture = set_cursor_picture;
    backend->capture_mouse = capture_mouse;
    backend->set_text_entry = set_text_entry;
    backend->copy_text = copy_text;
    backend->open_link = open_link;
    return backend;
}

void give(tw_device_event event) {
    tw_events_push(&desk.events, event);
}

void press(tw_control control) {
    give((tw_device_event){TW_DEVICE_BUTTON, control, .down = true});
    give((tw_device_event){TW_DEVICE_BUTTON, control});
}

int main(void) {
    return run_drop_tests() + run_game_tests() + run_host_tests();
}
