/* The web back end. C keeps what the engine calls, and the scripts in js/ keep the page; js/bridge.js
 * implements the tw_js_ functions, and calls the tw_web_ ones that are marked to be kept. */
#ifndef TW_PLATFORM_WEB_WEB_H
#define TW_PLATFORM_WEB_WEB_H

#include <emscripten/emscripten.h>
#include <emscripten/html5_webgl.h>

#include "platform/pads.h"

enum {
    TW_WEB_BROWSER_PADS = 16,
    TW_WEB_PAD_BUTTONS = 17, /* Of the Gamepad specification's standard layout. */
    TW_WEB_PAD_AXES = 4,
    TW_WEB_AUDIO_FRAMES = 256
};

typedef struct tw_web {
    tw_backend backend;
    tw_loop_callbacks loop;

    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE gl;
    tw_surface surface;

    char languages[256];

    tw_event_queue queue;
    tw_pad_numbers numbers;
    tw_pad pads[TW_WEB_BROWSER_PADS]; /* By the browser's index. */

    tw_audio_callback *mix;
    void *mix_user;
    float samples[2 * TW_WEB_AUDIO_FRAMES];
} tw_web;

/* The scripts write these two as arrays of floats. */
typedef struct tw_web_canvas {
    float width, height, fullscreen, density;
    float left, top, right, bottom; /* The unsafe edges. */
} tw_web_canvas;

typedef struct tw_web_event {
    float kind, code, x, y;
    float down, cancelled, by_finger, modifiers;
} tw_web_event;

/* Two more kinds, for an open text field: a key that may edit, and text that was typed or pasted. */
enum { TW_WEB_KEYSTROKE = -1, TW_WEB_INSERTION = -2 };
enum { TW_WEB_SHIFT = 1, TW_WEB_CTRL = 2, TW_WEB_ALT = 4, TW_WEB_SUPER = 8, TW_WEB_APPLE = 16 };

static inline tw_web *tw_web_of(tw_backend *backend) {
    return (tw_web *)backend;
}

/* Each fills its own members of the back end. */
void tw_web_add_window(tw_backend *backend);
void tw_web_add_input(tw_backend *backend);
void tw_web_add_entry(tw_backend *backend);

void tw_web_translate_page(tw_backend *backend, const tw_translator *translator);

/* Before each frame: queues the page's events, and reads the pads, for which a browser has none. */
void tw_web_gather_input(tw_web *web);

/* Runs a frame. Returns -1 to go on, or else the exit status, and then `web` may be gone. */
EMSCRIPTEN_KEEPALIVE int tw_web_frame(tw_web *web);
/* Returns the next TW_WEB_AUDIO_FRAMES of sound. */
EMSCRIPTEN_KEEPALIVE float *tw_web_mix(tw_web *web);
/* Writes out what the C library still holds, so that a recording reaches the frame that crashed. */
EMSCRIPTEN_KEEPALIVE void tw_web_flush(void);

/* False under node. */
bool tw_js_has_page(void);
void tw_js_run(tw_web *web, const char *recording_path);
/* In place of that, for a program that owns its loop. It needs Asyncify. */
void tw_js_wait_for_frame(const char *recording_path);
void tw_js_offer_file(const char *name, const uint8_t *bytes, size_t size);
void tw_js_show_error(const char *title, const char *message);
/* As many whole tags as fit. */
void tw_js_languages(char *tags, int size);
void tw_js_set_words(const char *key, const char *words);
void tw_js_show_words(const char *language, bool right_to_left);

/* With a width of zero the canvas follows the page. */
void tw_js_open_canvas(const char *title, int width, int height, bool gl, bool hide_cursor);
/* Tells the page what the picture needs, so that its buttons take only room that is to spare. */
void tw_js_describe_picture(int width, int height, bool pixel_perfect, bool widens);
void tw_js_close_canvas(void);
void tw_js_canvas_info(tw_web_canvas *canvas);
void tw_js_set_fullscreen(bool fullscreen);
void tw_js_set_cursor(tw_cursor_shape shape);
void tw_js_set_cursor_picture(const tw_color *pixels, int width, int height, int hot_x, int hot_y);
void tw_js_capture_mouse(bool wanted);
void tw_js_put_pixels(const uint32_t *rgba, int width, int height);
void tw_js_set_provoking_vertex(unsigned convention);

void tw_js_refuse_drops(bool refuses);
void tw_js_set_entry(const tw_area *field, const tw_area *caret, const char *selection,
                     tw_keyboard_kind keyboard);
void tw_js_close_entry(void);
void tw_js_copy_text(const char *text);
/* False if it is no address. */
bool tw_js_open_link(const char *url);

/* Describes the page's next event, and returns the size of its text with the zero: 0 if it has none, and -1
 * if there is no event. */
int tw_js_peek_event(tw_web_event *event);
/* Removes that event. `text` may be NULL, with a `size` of 0. */
void tw_js_take_event(char *text, int size);
/* The buttons, then the axes. False if the browser has no pad at `index`. */
bool tw_js_read_pad(int index, float values[TW_WEB_PAD_BUTTONS + TW_WEB_PAD_AXES]);
void tw_js_rumble(int index, float heavy, float light, float seconds);
void tw_js_keep_screen_on(int seconds);

bool tw_js_open_audio(tw_web *web, int rate, int block_frames);
void tw_js_close_audio(void);

/* Each fails if the path does not fit. */
bool tw_js_program_folder(char *path, int size);
bool tw_js_user_folders(char *path, int size);
bool tw_js_storage_failure(char *cause, int size);
bool tw_js_save_was_overtaken(void);
void tw_js_sleep(double milliseconds);

#endif
