#include "platform/sdl/sdl.h"

#include <tickwell/math.h>
#include <tickwell/memory.h>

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

/* The link to that pad, or else the NULL that ends the list. */
static tw_sdl_pad **link_to(tw_sdl *sdl, SDL_JoystickID id) {
    tw_sdl_pad **link = &sdl->pads;
    while (*link != NULL && SDL_GetGamepadID((*link)->gamepad) != id) {
        link = &(*link)->next;
    }
    return link;
}

static void set_button(tw_sdl_pad *pad, int button, bool down) {
    if (button < TW_COUNT(buttons) && buttons[button] != TW_CONTROL_NONE) {
        uint32_t bit = TW_PAD_BIT(buttons[button]);
        pad->state.buttons = down ? pad->state.buttons | bit : pad->state.buttons & ~bit;
    }
}

static void set_axis(tw_sdl_pad *pad, int axis, Sint16 value) {
    if (axis < TW_COUNT(axes)) {
        pad->state.axes[axes[axis]] = (float)value / SDL_JOYSTICK_AXIS_MAX;
    }
}

static void report(tw_sdl *sdl, tw_sdl_pad *pad) {
    tw_pad_report(&pad->pad, &pad->state, &sdl->numbers, &sdl->queue);
}

static void plug_in(tw_sdl *sdl, SDL_JoystickID id) {
    SDL_Gamepad *gamepad = *link_to(sdl, id) == NULL ? SDL_OpenGamepad(id) : NULL;
    tw_sdl_pad *pad = gamepad != NULL ? tw_alloc(sizeof *pad) : NULL;
    if (pad == NULL) {
        SDL_CloseGamepad(gamepad);
        return;
    }
    pad->gamepad = gamepad;
    *link_to(sdl, id) = pad;

    /* SDL tells of what is held already as if it had just been pressed, so see that first. */
    SDL_UpdateGamepads();
    for (int button = 0; button < TW_COUNT(buttons); button++) {
        set_button(pad, button, SDL_GetGamepadButton(gamepad, (SDL_GamepadButton)button));
    }
    for (int axis = 0; axis < TW_COUNT(axes); axis++) {
        set_axis(pad, axis, SDL_GetGamepadAxis(gamepad, (SDL_GamepadAxis)axis));
    }
    report(sdl, pad);
}

static void pull_out(tw_sdl *sdl, tw_sdl_pad **link) {
    tw_sdl_pad *pad = *link;
    if (pad != NULL) {
        *link = pad->next;
        tw_pad_unplug(&pad->pad, &sdl->numbers, &sdl->queue);
        SDL_CloseGamepad(pad->gamepad);
        tw_free(pad, sizeof *pad);
    }
}

void tw_sdl_close_pads(tw_sdl *sdl) {
    while (sdl->pads != NULL) {
        pull_out(sdl, &sdl->pads);
    }
}

/* SDL lets go of everything just before it tells of a pad's going, which must not pass for a player's doing.
 */
static tw_sdl_pad *pad_at_work(tw_sdl *sdl, SDL_JoystickID id) {
    tw_sdl_pad *pad = *link_to(sdl, id);
    return pad != NULL && (pad->pad.joined || SDL_GamepadConnected(pad->gamepad)) ? pad : NULL;
}

static void press(tw_sdl *sdl, const SDL_GamepadButtonEvent *event) {
    tw_sdl_pad *pad = pad_at_work(sdl, event->which);
    if (pad != NULL) {
        set_button(pad, event->button, event->down);
        report(sdl, pad);
    }
}

static void tilt(tw_sdl *sdl, const SDL_GamepadAxisEvent *event) {
    tw_sdl_pad *pad = pad_at_work(sdl, event->which);
    if (pad != NULL) {
        set_axis(pad, event->axis, event->value);
        report(sdl, pad);
    }
}

void tw_sdl_handle_pad(tw_sdl *sdl, const SDL_Event *event) {
    switch (event->type) {
    case SDL_EVENT_GAMEPAD_ADDED:
        plug_in(sdl, event->gdevice.which);
        break;
    case SDL_EVENT_GAMEPAD_REMOVED:
        pull_out(sdl, link_to(sdl, event->gdevice.which));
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
    uint32_t milliseconds = (uint32_t)(tw_rumble_seconds(seconds, 60) * 1000);
    /* SDL takes a duration of zero to mean for ever. */
    bool on = milliseconds > 0;
    for (const tw_sdl_pad *open = tw_sdl_of(backend)->pads; open != NULL; open = open->next) {
        if (tw_pad_is(&open->pad, pad)) {
            SDL_RumbleGamepad(open->gamepad, on ? strength(heavy) : 0, on ? strength(light) : 0,
                              milliseconds);
        }
    }
}
