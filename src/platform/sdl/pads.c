#include "platform/sdl/sdl.h"

#include <tickwell/math.h>

static const tw_control buttons[SDL_GAMEPAD_BUTTON_COUNT] = {
    [SDL_GAMEPAD_BUTTON_SOUTH] = TW_PAD_A,
    [SDL_GAMEPAD_BUTTON_EAST] = TW_PAD_B,
    [SDL_GAMEPAD_BUTTON_WEST] = TW_PAD_X,
    [SDL_GAMEPAD_BUTTON_NORTH] = TW_PAD_Y,
    [SDL_GAMEPAD_BUTTON_BACK] = TW_PAD_BACK,
    [SDL_GAMEPAD_BUTTON_GUIDE] = TW_PAD_GUIDE,
    [SDL_GAMEPAD_BUTTON_START] = TW_PAD_START,
    [SDL_GAMEPAD_BUTTON_LEFT_STICK] = TW_PAD_LEFT_STICK,
    [SDL_GAMEPAD_BUTTON_RIGHT_STICK] = TW_PAD_RIGHT_STICK,
    [SDL_GAMEPAD_BUTTON_LEFT_SHOULDER] = TW_PAD_LEFT_SHOULDER,
    [SDL_GAMEPAD_BUTTON_RIGHT_SHOULDER] = TW_PAD_RIGHT_SHOULDER,
    [SDL_GAMEPAD_BUTTON_DPAD_UP] = TW_PAD_UP,
    [SDL_GAMEPAD_BUTTON_DPAD_DOWN] = TW_PAD_DOWN,
    [SDL_GAMEPAD_BUTTON_DPAD_LEFT] = TW_PAD_LEFT,
    [SDL_GAMEPAD_BUTTON_DPAD_RIGHT] = TW_PAD_RIGHT,
};

static const tw_axis axes[SDL_GAMEPAD_AXIS_COUNT] = {
    [SDL_GAMEPAD_AXIS_LEFTX] = TW_AXIS_LEFT_X,
    [SDL_GAMEPAD_AXIS_LEFTY] = TW_AXIS_LEFT_Y,
    [SDL_GAMEPAD_AXIS_RIGHTX] = TW_AXIS_RIGHT_X,
    [SDL_GAMEPAD_AXIS_RIGHTY] = TW_AXIS_RIGHT_Y,
    [SDL_GAMEPAD_AXIS_LEFT_TRIGGER] = TW_AXIS_LEFT_TRIGGER,
    [SDL_GAMEPAD_AXIS_RIGHT_TRIGGER] = TW_AXIS_RIGHT_TRIGGER,
};

static int number_of(const tw_sdl *sdl, SDL_JoystickID id) {
    for (int pad = 0; pad < TW_MAX_PADS; pad++) {
        if (sdl->pads[pad] != NULL && SDL_GetGamepadID(sdl->pads[pad]) == id) {
            return pad;
        }
    }
    return -1;
}

static void plug_in(tw_sdl *sdl, SDL_JoystickID id) {
    SDL_Gamepad *gamepad = number_of(sdl, id) < 0 ? SDL_OpenGamepad(id) : NULL;
    if (gamepad == NULL) {
        return;
    }
    int pad = tw_pads_connect(&sdl->slots, &sdl->queue);
    if (pad >= 0) {
        sdl->pads[pad] = gamepad;
    } else {
        SDL_CloseGamepad(gamepad);
    }
}

static void pull_out(tw_sdl *sdl, SDL_JoystickID id) {
    int pad = number_of(sdl, id);
    if (pad < 0) {
        return;
    }
    SDL_CloseGamepad(sdl->pads[pad]);
    sdl->pads[pad] = NULL;
    tw_pads_disconnect(&sdl->slots, pad, &sdl->queue);

    /* A pad that came while every number was taken gets this one. */
    int count = 0;
    SDL_JoystickID *ids = SDL_GetGamepads(&count);
    for (int i = 0; i < count; i++) {
        plug_in(sdl, ids[i]);
    }
    SDL_free(ids);
}

static void press(tw_sdl *sdl, const SDL_GamepadButtonEvent *event) {
    int pad = number_of(sdl, event->which);
    if (pad >= 0 && event->button < TW_COUNT(buttons) && buttons[event->button] != TW_CONTROL_NONE) {
        tw_pad_state state = sdl->slots.reported[pad];
        uint32_t bit = TW_PAD_BIT(buttons[event->button]);
        state.buttons = event->down ? state.buttons | bit : state.buttons & ~bit;
        tw_pads_report(&sdl->slots, pad, &state, &sdl->queue);
    }
}

static void tilt(tw_sdl *sdl, const SDL_GamepadAxisEvent *event) {
    int pad = number_of(sdl, event->which);
    if (pad >= 0 && event->axis < TW_COUNT(axes)) {
        tw_pad_state state = sdl->slots.reported[pad];
        state.axes[axes[event->axis]] = (float)event->value / SDL_JOYSTICK_AXIS_MAX;
        tw_pads_report(&sdl->slots, pad, &state, &sdl->queue);
    }
}

void tw_sdl_handle_pad(tw_sdl *sdl, const SDL_Event *event) {
    switch (event->type) {
    case SDL_EVENT_GAMEPAD_ADDED:
        plug_in(sdl, event->gdevice.which);
        break;
    case SDL_EVENT_GAMEPAD_REMOVED:
        pull_out(sdl, event->gdevice.which);
        break;
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP:
        press(sdl, &event->gbutton);
        break;
    case SDL_EVENT_GAMEPAD_AXIS_MOTION:
        tilt(sdl, &event->gaxis);
        break;
    default:
        break;
    }
}

static uint16_t strength(float part) {
    return (uint16_t)(tw_clamp(part, 0, 1) * UINT16_MAX);
}

void tw_sdl_rumble(tw_backend *backend, int pad, float heavy, float light, float seconds) {
    tw_sdl *sdl = tw_sdl_of(backend);
    if (pad < 0 || pad >= TW_MAX_PADS || sdl->pads[pad] == NULL) {
        return;
    }
    uint32_t milliseconds = (uint32_t)(tw_clamp(seconds, 0, 60) * 1000);
    /* SDL takes a duration of zero to mean for ever. */
    bool on = milliseconds > 0;
    SDL_RumbleGamepad(sdl->pads[pad], on ? strength(heavy) : 0, on ? strength(light) : 0, milliseconds);
}
