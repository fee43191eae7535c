#include "platform/sdl/sdl.h"

/* A scancode is a USB HID usage too, so only those that the engine has no name for need leaving out. */
static tw_control key_of(SDL_Scancode code) {
    if (code == SDL_SCANCODE_NONUSHASH) {
        return TW_KEY_BACKSLASH;
    }
    bool named = (code >= SDL_SCANCODE_A && code <= SDL_SCANCODE_APPLICATION) ||
                 (code >= SDL_SCANCODE_LCTRL && code <= SDL_SCANCODE_RGUI);
    return named ? (tw_control)code : TW_CONTROL_NONE;
}

static bool toggles_fullscreen(const SDL_KeyboardEvent *key) {
    bool enter = key->scancode == SDL_SCANCODE_RETURN || key->scancode == SDL_SCANCODE_KP_ENTER;
    return key->scancode == SDL_SCANCODE_F11 || (enter && (key->mod & SDL_KMOD_ALT) != 0);
}

static void push(tw_sdl *sdl, tw_device_event event) {
    tw_events_push(&sdl->queue, event);
}

/* Some systems report the keys that an input method uses, whose releases are then no news either. */
static void push_key(tw_sdl *sdl, tw_control key, bool down) {
    if (key != TW_CONTROL_NONE && sdl->held[key] != down && !(down && sdl->preedit.text.size > 0)) {
        sdl->held[key] = down;
        push(sdl, (tw_device_event){.kind = TW_DEVICE_BUTTON, .control = key, .down = down});
    }
}

static void handle_key(tw_sdl *sdl, const SDL_KeyboardEvent *key) {
    if (key->repeat) {
        return;
    }
    if (key->down && toggles_fullscreen(key)) {
        sdl->taken = key->scancode;
        sdl->backend.set_fullscreen(&sdl->backend, !sdl->backend.window_info(&sdl->backend).fullscreen);
    } else if (!key->down && key->scancode == sdl->taken) {
        sdl->taken = SDL_SCANCODE_UNKNOWN;
    } else {
        push_key(sdl, key_of(key->scancode), key->down);
    }
}

/* Wayland never says that a window is minimised, only that nothing of it can be seen. */
static void note_visibility(tw_sdl *sdl) {
    SDL_WindowFlags unseen = SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED | SDL_WINDOW_OCCLUDED;
    if (sdl->window != NULL && sdl->hidden != ((SDL_GetWindowFlags(sdl->window) & unseen) != 0)) {
        sdl->hidden = !sdl->hidden;
        push(sdl, (tw_device_event){.kind = TW_DEVICE_VISIBLE, .down = !sdl->hidden});
    }
}

static void handle_window(tw_sdl *sdl, const SDL_WindowEvent *event) {
    bool gained = event->type == SDL_EVENT_WINDOW_FOCUS_GAINED;
    if (gained || event->type == SDL_EVENT_WINDOW_FOCUS_LOST) {
        tw_sdl_settle_composition(sdl, true);
        push(sdl, (tw_device_event){.kind = TW_DEVICE_FOCUS, .down = gained});
        tw_sdl_note_capture(sdl);
    } else if (event->type == SDL_EVENT_WINDOW_MOUSE_LEAVE && !sdl->captured) {
        push(sdl, (tw_device_event){.kind = TW_DEVICE_POINTER_LEFT});
    } else if (event->type == SDL_EVENT_WINDOW_PIXEL_SIZE_CHANGED) {
        push(sdl,
             (tw_device_event){.kind = TW_DEVICE_RESIZE, .x = (float)event->data1, .y = (float)event->data2});
    } else {
        sdl->exposures += event->type == SDL_EVENT_WINDOW_EXPOSED;
        note_visibility(sdl);
    }
}

static void handle(tw_sdl *sdl, const SDL_Event *event) {
    switch (event->type) {
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        handle_key(sdl, &event->key);
        tw_sdl_handle_text(sdl, event);
        break;
    case SDL_EVENT_QUIT:
        push(sdl, (tw_device_event){.kind = TW_DEVICE_CLOSE});
        break;
    default:
        if (event->type >= SDL_EVENT_WINDOW_FIRST && event->type <= SDL_EVENT_WINDOW_LAST) {
            handle_window(sdl, &event->window);
        } else {
            tw_sdl_handle_mouse(sdl, event);
            tw_sdl_handle_text(sdl, event);
            tw_sdl_handle_pad(sdl, event);
        }
    }
}

static bool poll_event(tw_backend *backend, tw_device_event *event) {
    tw_sdl *sdl = tw_sdl_of(backend);
    SDL_Event next;
    while (sdl->queue.count == 0 && SDL_PollEvent(&next)) {
        handle(sdl, &next);
    }
    return tw_events_take(&sdl->queue, event);
}

void tw_sdl_add_input(tw_backend *backend) {
    backend->poll = poll_event;
}
