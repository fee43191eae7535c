/* The SDL3 back end, for systems that have no native one: macOS, and Wayland without X. This header joins its
 * parts, and is the only file that includes SDL. */
#ifndef TW_PLATFORM_SDL_SDL_H
#define TW_PLATFORM_SDL_SDL_H

#include <SDL3/SDL.h>

#include "platform/entry.h"
#include "platform/fingers.h"
#include "platform/language_list.h"
#include "platform/pads.h"

typedef struct tw_sdl_pad {
    SDL_Gamepad *gamepad;
    tw_pad_state state;
    tw_pad pad;
    struct tw_sdl_pad *next;
} tw_sdl_pad;

typedef struct tw_sdl {
    tw_backend backend;

    SDL_Window *window;
    SDL_GLContext gl;
    bool vsync;
    bool hidden; /* As last told to the app. */
    uint32_t exposures;
    SDL_Cursor *cursors[TW_CURSOR_HIDDEN]; /* Made when first wanted; SDL_Quit frees them. */
    SDL_Cursor *cursor_picture;
    SDL_Surface *staging; /* What the renderer draws on when the window's own pixels have another format. */

    tw_event_queue queue;
    tw_pad_numbers numbers;
    tw_sdl_pad *pads;   /* A list of all that are plugged in, whether or not they have joined. */
    SDL_Scancode taken; /* The key that toggled fullscreen, whose release is kept from the game too. */
    bool held[TW_KEY_RIGHT_SUPER + 1];
    tw_fingers fingers;
    bool points_by_pen;
    bool captured; /* As last told to the app. */

    tw_entry entry;
    tw_preedit preedit;
    tw_id settled;   /* The text of a composition that we have ended, which the method may yet commit. */
    bool has_method; /* The player has an input method, as their languages or their typing have shown. */
    tw_language_list languages;

    SDL_AudioStream *stream;
    tw_audio_callback *mix;
    void *mix_user;
} tw_sdl;

static inline tw_sdl *tw_sdl_of(tw_backend *backend) {
    return (tw_sdl *)backend;
}

/* macOS and Wayland measure a window in points, each of which may be several pixels. */
static inline float tw_sdl_pixels_per_point(const tw_sdl *sdl) {
    return sdl->window != NULL ? SDL_GetWindowPixelDensity(sdl->window) : 1;
}

/* Each fills its own members of the back end. */
void tw_sdl_add_window(tw_backend *backend);
void tw_sdl_add_input(tw_backend *backend);
void tw_sdl_add_mouse(tw_backend *backend);
void tw_sdl_add_text(tw_backend *backend);
void tw_sdl_add_audio(tw_backend *backend);

/* Each ignores an event that is not its own. The first also takes fingers and dropped files. */
void tw_sdl_handle_mouse(tw_sdl *sdl, const SDL_Event *event);
void tw_sdl_handle_text(tw_sdl *sdl, const SDL_Event *event);
/* Tells the app if the mouse has been captured or let go. */
void tw_sdl_note_capture(tw_sdl *sdl);
/* Turns it on or off, as the entry now requires. */
void tw_sdl_restart_text_input(tw_sdl *sdl);
/* Ends any composition, and with `commit` types it. */
void tw_sdl_settle_composition(tw_sdl *sdl, bool commit);
/* For a finger that has lifted there, in pixels: brings back a keyboard that the player has put away. */
void tw_sdl_tap_entry(tw_sdl *sdl, int x, int y);

/* Call it before SDL starts. */
void tw_sdl_filter_x11_clicks(tw_sdl *sdl);

/* Ignores an event that is no pad's. */
void tw_sdl_handle_pad(tw_sdl *sdl, const SDL_Event *event);
void tw_sdl_close_pads(tw_sdl *sdl);
void tw_sdl_rumble(tw_backend *backend, int pad, float heavy, float light, float seconds);

#endif
