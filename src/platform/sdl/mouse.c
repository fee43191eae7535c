/* The mouse and its cursor, fingers, and dropped files. */
#include "platform/sdl/sdl.h"

#include <tickwell/debug.h>

static const tw_control mouse_buttons[] = {
    [SDL_BUTTON_LEFT] = TW_MOUSE_LEFT,   [SDL_BUTTON_MIDDLE] = TW_MOUSE_MIDDLE,
    [SDL_BUTTON_RIGHT] = TW_MOUSE_RIGHT, [SDL_BUTTON_X1] = TW_MOUSE_BACK,
    [SDL_BUTTON_X2] = TW_MOUSE_FORWARD,
};

static void set_cursor(tw_backend *backend, tw_cursor_shape shape) {
    static const SDL_SystemCursor kinds[] = {[TW_CURSOR_ARROW] = SDL_SYSTEM_CURSOR_DEFAULT,
                                             [TW_CURSOR_HAND] = SDL_SYSTEM_CURSOR_POINTER,
                                             [TW_CURSOR_TEXT] = SDL_SYSTEM_CURSOR_TEXT,
                                             [TW_CURSOR_CROSSHAIR] = SDL_SYSTEM_CURSOR_CROSSHAIR};
    if (shape == TW_CURSOR_HIDDEN) {
        SDL_HideCursor();
        return;
    }
    SDL_Cursor **cursor = &tw_sdl_of(backend)->cursors[shape];
    *cursor = *cursor != NULL ? *cursor : SDL_CreateSystemCursor(kinds[shape]);
    SDL_SetCursor(*cursor);
    SDL_ShowCursor();
}

static void set_cursor_picture(tw_backend *backend, const tw_bitmap *picture, int hot_x, int hot_y) {
    tw_sdl *sdl = tw_sdl_of(backend);
    SDL_Surface *borrowed = SDL_CreateSurfaceFrom(picture->width, picture->height, SDL_PIXELFORMAT_RGBA32,
                                                  picture->pixels, picture->width * (int)sizeof(tw_color));
    SDL_Surface *pixels = SDL_ConvertSurface(borrowed, SDL_PIXELFORMAT_ARGB8888);
    SDL_DestroySurface(borrowed);
    /* X wants that, and SDL hands it the pixels as they are. */
    if (pixels != NULL && SDL_strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0) {
        SDL_PremultiplySurfaceAlpha(pixels, false);
    }
    /* SDL takes the picture to be in points, so it gets one of that size, with ours for a dense screen. */
    const float scale = tw_sdl_pixels_per_point(sdl);
    SDL_Surface *points =
        pixels == NULL
            ? NULL
            : SDL_ScaleSurface(pixels, (int)SDL_ceilf((float)picture->width / scale),
                               (int)SDL_ceilf((float)picture->height / scale), SDL_SCALEMODE_NEAREST);
    SDL_Cursor *cursor = NULL;
    if (points != NULL && (scale == 1 || SDL_AddSurfaceAlternateImage(points, pixels))) {
        cursor = SDL_CreateColorCursor(points, tw_cursor_hot_spot((int)((float)hot_x / scale), points->w),
                                       tw_cursor_hot_spot((int)((float)hot_y / scale), points->h));
    }
    if (cursor != NULL) {
        SDL_SetCursor(cursor);
        SDL_ShowCursor();
    } else {
        tw_warn("the cursor is the system's arrow: %s", SDL_GetError());
        set_cursor(backend, TW_CURSOR_ARROW);
    }
    SDL_DestroySurface(points);
    SDL_DestroySurface(pixels);
    SDL_DestroyCursor(sdl->cursor_picture);
    sdl->cursor_picture = cursor;
}

/* SDL itself lets the mouse go with the focus, and takes it again. */
void tw_sdl_note_capture(tw_sdl *sdl) {
    const SDL_WindowFlags needed = SDL_WINDOW_MOUSE_RELATIVE_MODE | SDL_WINDOW_INPUT_FOCUS;
    if (sdl->captured != (sdl->window != NULL && (SDL_GetWindowFlags(sdl->window) & needed) == needed)) {
        sdl->captured = !sdl->captured;
        tw_events_push(&sdl->queue, (tw_device_event){.kind = TW_DEVICE_CAPTURE, .down = sdl->captured});
    }
}

static void capture_mouse(tw_backend *backend, bool wanted) {
    tw_sdl *sdl = tw_sdl_of(backend);
    if (sdl->window != NULL && !SDL_SetWindowRelativeMouseMode(sdl->window, wanted)) {
        tw_warn("the mouse can't be captured: %s", SDL_GetError());
    }
    tw_sdl_note_capture(sdl);
}

static void handle_motion(tw_sdl *sdl, const SDL_MouseMotionEvent *motion) {
    const float scale = tw_sdl_pixels_per_point(sdl);
    sdl->points_by_pen = motion->which == SDL_PEN_MOUSEID;
    tw_events_push(&sdl->queue, sdl->captured ? (tw_device_event){TW_DEVICE_MOTION, .x = motion->xrel * scale,
                                                                  .y = motion->yrel * scale}
                                              : (tw_device_event){TW_DEVICE_POINTER, .x = motion->x * scale,
                                                                  .y = motion->y * scale});
}

static void handle_click(tw_sdl *sdl, const SDL_MouseButtonEvent *click) {
    if (click->button < 1 || click->button >= TW_COUNT(mouse_buttons)) {
        return;
    }
    if (click->down) {
        tw_sdl_settle_composition(sdl, true);
    }
    tw_events_push(&sdl->queue,
                   (tw_device_event){TW_DEVICE_BUTTON, mouse_buttons[click->button], .down = click->down});
}

static void handle_finger(tw_sdl *sdl, const SDL_TouchFingerEvent *finger, tw_finger_change change) {
    int width = 0;
    int height = 0;
    /* A trackpad's fingers are nowhere on the screen. */
    if (SDL_GetTouchDeviceType(finger->touchID) > SDL_TOUCH_DEVICE_DIRECT ||
        finger->touchID == SDL_MOUSE_TOUCHID || finger->touchID == SDL_PEN_TOUCHID ||
        !SDL_GetWindowSizeInPixels(sdl->window, &width, &height)) {
        return;
    }
    if (change == TW_FINGER_LANDED) {
        tw_sdl_settle_composition(sdl, true);
    }
    const float x = finger->x * (float)width;
    const float y = finger->y * (float)height;
    tw_fingers_report(&sdl->fingers, finger->touchID << 48 ^ finger->fingerID, change, x, y, &sdl->queue);
    if (change == TW_FINGER_LIFTED) {
        tw_sdl_tap_entry(sdl, (int)x, (int)y);
    }
}

void tw_sdl_handle_mouse(tw_sdl *sdl, const SDL_Event *event) {
    switch (event->type) {
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        if (event->button.which != SDL_TOUCH_MOUSEID) {
            handle_click(sdl, &event->button);
        }
        break;
    case SDL_EVENT_MOUSE_MOTION:
        if (event->motion.which != SDL_TOUCH_MOUSEID) {
            handle_motion(sdl, &event->motion);
        }
        break;
    case SDL_EVENT_MOUSE_WHEEL:
        tw_events_push(&sdl->queue,
                       (tw_device_event){TW_DEVICE_WHEEL, .x = event->wheel.x, .y = -event->wheel.y});
        break;
    case SDL_EVENT_FINGER_DOWN:
        handle_finger(sdl, &event->tfinger, TW_FINGER_LANDED);
        break;
    case SDL_EVENT_FINGER_MOTION:
        handle_finger(sdl, &event->tfinger, TW_FINGER_MOVED);
        break;
    case SDL_EVENT_FINGER_UP:
        handle_finger(sdl, &event->tfinger, TW_FINGER_LIFTED);
        break;
    case SDL_EVENT_FINGER_CANCELED:
        handle_finger(sdl, &event->tfinger, TW_FINGER_CANCELLED);
        break;
    case SDL_EVENT_DROP_FILE:
        tw_events_push(&sdl->queue,
                       (tw_device_event){TW_DEVICE_DROP, .x = event->drop.x * tw_sdl_pixels_per_point(sdl),
                                         .y = event->drop.y * tw_sdl_pixels_per_point(sdl),
                                         .text = event->drop.data});
        break;
    default:
        break;
    }
}

void tw_sdl_add_mouse(tw_backend *backend) {
    backend->set_cursor = set_cursor;
    backend->set_cursor_picture = set_cursor_picture;
    backend->capture_mouse = capture_mouse;
}
