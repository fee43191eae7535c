#include "platform/sdl/sdl.h"

#include <tickwell/debug.h>
#include <tickwell/memory.h>

static void quit(tw_sdl *sdl) {
    SDL_Quit();
    SDL_SetX11EventHook(NULL, NULL);
    tw_free(sdl, sizeof *sdl);
}

static void destroy(tw_backend *backend) {
    backend->close_audio(backend);
    backend->close_window(backend);
    tw_sdl_close_pads(tw_sdl_of(backend));
    tw_events_clear(&tw_sdl_of(backend)->queue);
    quit(tw_sdl_of(backend));
}

static void show_error(tw_backend *backend, const char *title, const char *message) {
    if (!SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, title, message, tw_sdl_of(backend)->window)) {
        tw_warn("can't show an error box: %s", SDL_GetError());
    }
}

static bool open_link(tw_backend *backend, const char *url, tw_error *error) {
    (void)backend;
    return SDL_OpenURL(url) || tw_fail(error, "can't open a link: %s", SDL_GetError());
}

static const char *languages(tw_backend *backend) {
    tw_language_list *list = &tw_sdl_of(backend)->languages;
    /* There SDL puts LANG before LANGUAGE, and does not read LC_ALL. */
    if (SDL_strcmp(SDL_GetPlatform(), "Linux") == 0) {
        tw_language_list_add_environment(list);
        return list->tags;
    }
    SDL_Locale **locales = SDL_GetPreferredLocales(NULL);
    for (int index = 0; locales != NULL && locales[index] != NULL; index++) {
        const char *country = locales[index]->country;
        char tag[48];
        SDL_snprintf(tag, sizeof tag, "%s%s%s", locales[index]->language, country != NULL ? "-" : "",
                     country != NULL ? country : "");
        tw_language_list_add(list, tag);
    }
    SDL_free((void *)locales);
    return list->tags;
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
    /* On macOS a held letter would open the menu of accents. SDL heeds this from 3.4 on. */
    SDL_SetHint("SDL_MAC_PRESS_AND_HOLD", "0");
    SDL_SetHint(SDL_HINT_IME_IMPLEMENTED_UI, "composition");
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    SDL_SetHint(SDL_HINT_MOUSE_TOUCH_EVENTS, "0");
    SDL_SetHint(SDL_HINT_PEN_TOUCH_EVENTS, "0");
    tw_sdl *sdl = tw_alloc(sizeof *sdl);
    if (sdl == NULL) {
        tw_fail(error, "not enough memory to start");
        return NULL;
    }
    tw_sdl_filter_x11_clicks(sdl);
    if (!start_video(error)) {
        quit(sdl);
        return NULL;
    }
    if (!SDL_InitSubSystem(SDL_INIT_GAMEPAD)) {
        tw_warn("gamepads won't work: %s", SDL_GetError());
    }
    sdl->backend = (tw_backend){.name = "sdl",
                                .destroy = destroy,
                                .open_link = open_link,
                                .languages = languages,
                                .run = tw_backend_run,
                                .rumble = tw_sdl_rumble,
                                .show_error = show_error};
    tw_sdl_add_window(&sdl->backend);
    tw_sdl_add_input(&sdl->backend);
    tw_sdl_add_mouse(&sdl->backend);
    tw_sdl_add_text(&sdl->backend);
    tw_sdl_add_audio(&sdl->backend);
    return &sdl->backend;
}
