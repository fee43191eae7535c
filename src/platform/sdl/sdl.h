/* The SDL3 back end, for systems that have no native one: macOS, and Wayland without X. This header joins its
 * parts, and is the only file that includes SDL. */
#ifndef TW_PLATFORM_SDL_SDL_H
#define TW_PLATFORM_SDL_SDL_H

#include <SDL3/SDL.h>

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
    SDL_Surface *staging; /* What the renderer draws on when the window's own pixels have another format. */

    tw_event_queue queue;
    tw_pad_numbers numbers;
    tw_sdl_pad *pads;   /* A list of all that are plugged in, whether or not they have joined. */
    SDL_Scancode taken; /* The key that toggled fullscreen, whose release is kept from the game too. */

    SDL_AudioStream *stream;
    tw_audio_callback *mix;
    void *mix_user;
} tw_sdl;

static inline tw_sdl *tw_sdl_of(tw_backend *backend) {
    return (tw_sdl *)backend;
}

/* Each fills its own members of the back end. */
void tw_sdl_add_window(tw_backend *backend);
void tw_sdl_add_input(tw_backend *backend);
void tw_sdl_add_audio(tw_backend *backend);

/* Ignores an event that is no pad's. */
void tw_sdl_handle_pad(tw_sdl *sdl, const SDL_Event *event);
void tw_sdl_close_pads(tw_sdl *sdl);
void tw_sdl_rumble(tw_backend *backend, int pad, float heavy, float light, float seconds);

#endif
