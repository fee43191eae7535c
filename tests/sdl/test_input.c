/* What no desktop of the tests can make SDL report, pushed into its queue instead. */
#include "platform/heard.h"

#include <SDL3/SDL.h>

#define NI "\xE3\x81\xAB"
#define HO "\xE3\x81\xBB"

static tw_backend *backend;
static SDL_Window *window;

static int open_window(void **state) {
    (void)state;
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "dummy", SDL_HINT_OVERRIDE);
    SDL_setenv_unsafe("LC_ALL", "C", 1);
    backend = tw_backend_create_native(NULL);
    assert_true(backend->open_window(backend, &(tw_window_desc){"Input", 100, 50, 400, 200}, NULL));
    window = backend->native_window(backend).handle;
    while (backend->poll(backend, &(tw_device_event){0})) {
    }
    return 0;
}

static int close_window(void **state) {
    (void)state;
    backend->destroy(backend);
    return 0;
}

static void push(SDL_Event event) {
    assert_true(SDL_PushEvent(&event));
}

static void compose(const char *text, int caret) {
    push((SDL_Event){.edit = {SDL_EVENT_TEXT_EDITING, .text = text, .start = caret}});
}

static void tap(SDL_Scancode position, SDL_Keycode key) {
    push((SDL_Event){.key = {SDL_EVENT_KEY_DOWN, .scancode = position, .key = key, .down = true}});
    push((SDL_Event){.key = {SDL_EVENT_KEY_UP, .scancode = position, .key = key}});
}

TEST(a_cancelled_finger_is_reported_and_an_imitated_mouse_is_not) {
    push((SDL_Event){.button = {SDL_EVENT_MOUSE_BUTTON_DOWN, .which = SDL_TOUCH_MOUSEID, .button = 1}});
    push((SDL_Event){.tfinger = {SDL_EVENT_FINGER_DOWN, .touchID = 1, .fingerID = 9, .x = 0.25F, .y = 0.5F}});
    push((SDL_Event){.tfinger = {SDL_EVENT_FINGER_CANCELED, .touchID = 1, .fingerID = 9}});
    assert_polled(backend, "touch 0 down 100 100|finger pointer 100 100|finger down 256|"
                           "touch 0 cancelled 100 100|finger cancelled 256");
}

TEST(a_composition_has_its_caret_in_bytes_keeps_its_keys_and_ends_with_the_entry) {
    backend->set_text_entry(backend, &(tw_window_entry){{20, 100, 200, 24}, {60, 102, 2, 20}, ""});
    SDL_Rect line;
    int caret = 0;
    assert_true(SDL_GetTextInputArea(window, &line, &caret));
    assert_int_equal(line.x + caret, 60);
    assert_int_equal(line.y + line.h, 122);
    compose(NI HO, 1);
    tap(SDL_SCANCODE_RETURN, SDLK_RETURN);
    assert_polled(backend, "[" NI "^" HO "]");
    backend->set_text_entry(backend, NULL);
    push((SDL_Event){.text = {SDL_EVENT_TEXT_INPUT, .text = NI HO}});
    assert_polled(backend, "[^]");
}

TEST(a_method_that_shows_itself_outside_an_entry_is_turned_off_and_keys_still_type) {
    compose("^", 1);
    assert_polled(backend, "");
    assert_true(SDL_TextInputActive(window));
    compose(NI, 1);
    tap(SDL_SCANCODE_W, SDLK_W);
    assert_polled(backend, "down 26|w|up 26");
    assert_false(SDL_TextInputActive(window));
}

#define WINDOW_TEST(name) cmocka_unit_test_setup_teardown(name, open_window, close_window)

int main(void) {
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(a_cancelled_finger_is_reported_and_an_imitated_mouse_is_not),
        WINDOW_TEST(a_composition_has_its_caret_in_bytes_keeps_its_keys_and_ends_with_the_entry),
        WINDOW_TEST(a_method_that_shows_itself_outside_an_entry_is_turned_off_and_keys_still_type),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
