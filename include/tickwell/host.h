/* For a program that owns `main` and its loop. It opens a window, reads raw events, and draws with a tw_gfx,
 * with pixels or with OpenGL. There is no state block, so no replay either.
 *
 *     tw_window *window = tw_window_open(&(tw_window_config){.title = "Mine"});
 *     while (tw_window_next_frame(window)) {
 *         tw_gfx *gfx = tw_window_gfx(window);
 *         tw_set_screen(gfx);
 *         tw_draw_circle(gfx, tw_window_pointer(window), 24, TW_WHITE);
 *     }
 *     return tw_window_close(window);
 *
 * Such a loop can also step a whole game: see tw_runner below. Build either with tickwell_add_window_program,
 * which lets it wait for frames in a browser. One window is open at a time, and all calls come from the
 * thread that opened it. */
#ifndef TICKWELL_HOST_H
#define TICKWELL_HOST_H

#include <tickwell/asset.h>
#include <tickwell/bitmap.h>
#include <tickwell/device.h>
#include <tickwell/math.h>
#include <tickwell/typing.h>

TW_BEGIN_DECLS

typedef struct tw_window tw_window;

typedef enum tw_window_kind {
    TW_WINDOW_GFX = 0,    /**< For tw_window_gfx, in OpenGL or else in software. */
    TW_WINDOW_PIXELS = 1, /**< For tw_window_put_pixels. */
    TW_WINDOW_GL = 2      /**< For your own OpenGL 3.3 core or WebGL 2, with a depth and a stencil buffer. */
} tw_window_kind;

typedef struct tw_window_config {
    const char *title;
    int width, height; /**< Of the canvas; 960 by 540 if zero. The window opens at a multiple of it. */
    tw_window_kind kind;
    bool pixel_perfect;  /**< Enlarges the canvas as a game's is. */
    tw_color background; /**< For a tw_gfx; black if zero. */
    bool fullscreen;
    bool hide_cursor;
    bool confirms_close;   /**< The loop goes on after TW_DEVICE_CLOSE, and leaving it is up to you. */
    const char *name;      /**< A tw_gfx finds its pictures and fonts in NAME.assets, beside the program. */
    tw_asset_table assets; /**< As in a game's description. */
    bool widens;           /**< A tw_gfx shows more than the canvas, in place of bars; see screen.h. */
    bool takes_drops;      /**< Gets TW_DEVICE_DROP. Read the file before the next frame. */
} tw_window_config;

/** If it fails, there are no frames and tw_window_close says why, so the result needs no test. What `config`
 * points to must last until then. */
tw_window *tw_window_open(const tw_window_config *config);
/** The same, with those of a game's flags that make sense here: --headless, --ticks (which counts frames),
 * --input, --renderer, --window, --screenshot and --help. The default `name` is then the program's. It is a
 * call of its own so that a program without it is smaller. */
tw_window *tw_window_open_with_flags(const tw_window_config *config, int argc, char **argv);
/** Returns the exit status: 0, or else 1 for a failure and 2 for wrong flags, which it tells the user of. */
int tw_window_close(tw_window *window);
/** Why it failed, or NULL if it has not. */
const char *tw_window_failure(const tw_window *window);

/** Shows what was drawn, waits for the display, and gathers events. False after a failure, and after the
 * frame that brought TW_DEVICE_CLOSE. */
bool tw_window_next_frame(tw_window *window);
/** Takes the next of this frame's events; false if there is none. Those that you leave are dropped. */
bool tw_window_poll(tw_window *window, tw_device_event *event);

/** Whether a key, a mouse button or a button of any pad is held. */
bool tw_window_down(const tw_window *window, tw_control control);
/** Whether it went down since the last frame. */
bool tw_window_pressed(const tw_window *window, tw_control control);
/** In canvas units from the top left. */
tw_vec2 tw_window_pointer(const tw_window *window);
/** From the window's pixels, as events have them, to canvas units. */
tw_vec2 tw_window_to_canvas(const tw_window *window, tw_vec2 pixel);
/** In pixels. */
tw_vec2 tw_window_size(const tw_window *window);
/** Seconds since the last frame, and at most a quarter of one. A run that flags drive always gets 1/60. */
float tw_window_dt(const tw_window *window);

void tw_window_set_fullscreen(tw_window *window, bool fullscreen);
/** The cursor stays until it is set again. */
void tw_window_set_cursor(tw_window *window, tw_cursor_shape shape);
/** Copies `area` of the bitmap, or with NULL all of it, and shows each pixel as large as a canvas unit.
 * `hot_spot` is the one that points, from the area's top left. tw_frame_blit gives a sheet's frame. */
void tw_window_set_cursor_picture(tw_window *window, const tw_bitmap *bitmap, const tw_area *area,
                                  tw_vec2 hot_spot);
/** Hides the cursor and keeps it in the window, whenever the system allows; TW_DEVICE_CAPTURE says when. */
void tw_window_capture_mouse(tw_window *window, bool captured);
/** How far the captured mouse moved for this frame, in canvas units. */
tw_vec2 tw_window_mouse_motion(const tw_window *window);
/** tw_show_text_entry for a program with no tw_gfx. While a field is open, there are TW_DEVICE_EDIT and
 * TW_DEVICE_COMPOSITION, and what is pasted comes as TW_DEVICE_TEXT. */
void tw_window_show_text_entry(tw_window *window, const tw_text_entry *entry);
void tw_window_copy_text(tw_window *window, const char *text);
/** By the rules of tw_open_link. Returns whether the system has taken it. */
bool tw_window_open_link(tw_window *window, const char *address);
/** Runs the heavy and the light motor of a pad, each from 0 to 1. */
void tw_window_rumble(tw_window *window, int pad, float heavy, float light, float seconds);
/** Valid until the next frame. */
tw_native_window tw_window_native(const tw_window *window);

/** This frame's drawing, which starts as a game's `draw` does. There is no state for tw_view and tw_smooth.
 * NULL if memory is short, which also fails the window. */
tw_gfx *tw_window_gfx(tw_window *window);
/** Fits a bitmap of any size to the window, with no smoothing unless a `pixel_perfect` one must be enlarged
 * by a fraction, for this frame. Its alpha is ignored. */
void tw_window_put_pixels(tw_window *window, const tw_bitmap *bitmap);

/** Finds a function such as "glClear". The context is current, and tw_window_next_frame swaps its buffers. */
tw_gl_function tw_window_gl_function(tw_window *window, const char *name);

/* A whole game, with its window, sound, flags and recording, as tw_run gives it, but a frame at a time:
 *
 *     tw_runner *runner = tw_runner_open(tw_this_game(), argc, argv);
 *     while (tw_runner_next_frame(runner)) {
 *         pump_other_library();
 *     }
 *     return tw_runner_close(runner); */
typedef struct tw_runner tw_runner;

/** If it fails, there are no frames, so the result needs no test. */
tw_runner *tw_runner_open(const tw_game *game, int argc, char **argv);
/** Runs the ticks that are due, draws, and waits for the display. False once the game is over. */
bool tw_runner_next_frame(tw_runner *runner);
/** Returns the exit status, as tw_run does. */
int tw_runner_close(tw_runner *runner);
/** To read, and for tw_sim_send_message, whose messages are recorded. Any other change breaks replay. It is
 * valid until the next frame, and NULL if the game did not start. */
tw_sim *tw_runner_sim(tw_runner *runner);
tw_native_window tw_runner_native(const tw_runner *runner);

TW_END_DECLS

#endif
