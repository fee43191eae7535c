#include "platform/sdl/sdl.h"

#include <tickwell/debug.h>
#include <tickwell/memory.h>

static void destroy(tw_backend *backend) {
    backend->close_audio(backend);
    backend->close_window(backend);
    tw_sdl_close_pads(tw_sdl_of(backend));
    tw_events_clear(&tw_sdl_of(backend)->queue);
    SDL_Quit();
    tw_free(backend, sizeof(tw_sdl));
}

static void show_error(tw_backend *backend, const char *title, const char *message) {
    if (!SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, title, message, tw_sdl_of(backend)->window)) {
        tw_warn("can't show an error box: %s", SDL_GetError());
    }
}

static bool start_video(tw_error *error) {
    if (!SDL_Init(SDL_INIT_VIDEO)) {
        return tw_fail(error, "can't open the display: %s; --headless needs none", SDL_GetError());
    }
    /* With no display SDL falls back to a driver that shows nothing, and the game would seem to hang. */
    const char *driver = SDL_GetCurrentVideoDriver();
    bool unseen = SDL_strcmp(driver, "offscreen") == 0 || SDL_strcmp(driver, "dummy") == 0;
    if (unseen && SDL_GetHint(SDL_HINT_VIDEO_DRIVER) == NULL) {
        return tw_fail(error, "can't open the display: SDL found none; --headless needs none");
    }
    return true;
}

tw_backend *tw_backend_create_native(tw_error *error) {
    /* SDL would drop a release that came while the window had no focus, and the button would stick. */
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    /* With XInput 2, a quick click comes twice under a window manager that grabs and replays it. */
    SDL_SetHint("SDL_VIDEO_X11_XINPUT2", "0");
    /* On macOS a held letter would open the menu of accents. SDL heeds this from 3.4 on. */
    SDL_SetHint("SDL_MAC_PRESS_AND_HOLD", "0");
    if (!start_video(error)) {
        SDL_Quit();
        return NULL;
    }
    if (!SDL_InitSubSystem(SDL_INIT_GAMEPAD)) {
        tw_warn("gamepads won't work: %s", SDL_GetError());
    }
    tw_sdl *sdl = tw_alloc(sizeof *sdl);
    if (sdl == NULL) {
        SDL_Quit();
        tw_fail(error, "not enough memory to start");
        return NULL;
    }
    sdl->backend = (tw_backend){.name = "sdl",
                                .destroy = destroy,
                                .run = tw_backend_run,
                                .rumble = tw_sdl_rumble,
                                .show_error = show_error};
    tw_sdl_add_window(&sdl->backend);
    tw_sdl_add_input(&sdl->backend);
    tw_sdl_add_audio(&sdl->backend);
    return &sdl->backend;
}
