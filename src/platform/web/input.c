#include "platform/web/web.h"

#include <math.h>
#include <string.h>

_Static_assert(TW_DEVICE_BUTTON == 0 && TW_DEVICE_POINTER == 2 && TW_DEVICE_WHEEL == 3 &&
                   TW_DEVICE_TEXT == 4 && TW_DEVICE_FOCUS == 6 && TW_DEVICE_VISIBLE == 7 &&
                   TW_DEVICE_RESIZE == 8 && TW_DEVICE_GL == 9 && TW_DEVICE_CLOSE == 10 &&
                   TW_DEVICE_POINTER_LEFT == 11 && TW_DEVICE_TOUCH == 12 && TW_DEVICE_EDIT == 13 &&
                   TW_DEVICE_COMPOSITION == 14 && TW_DEVICE_MOTION == 15 && TW_DEVICE_CAPTURE == 16 &&
                   TW_DEVICE_DROP == 17,
               "js/events.js repeats these numbers");
_Static_assert(TW_MAX_FINGERS == 10, "js/fingers.js repeats this number");

enum { LEFT_TRIGGER = 6, RIGHT_TRIGGER = 7 };

/* In the order of the standard layout, where the triggers are buttons with a value. */
static const tw_control buttons[TW_WEB_PAD_BUTTONS] = {
    TW_PAD_A,        TW_PAD_B,        TW_PAD_X,    TW_PAD_Y,     TW_PAD_LEFT_SHOULDER, TW_PAD_RIGHT_SHOULDER,
    TW_CONTROL_NONE, TW_CONTROL_NONE, TW_PAD_BACK, TW_PAD_START, TW_PAD_LEFT_STICK,    TW_PAD_RIGHT_STICK,
    TW_PAD_UP,       TW_PAD_DOWN,     TW_PAD_LEFT, TW_PAD_RIGHT, TW_PAD_GUIDE};

static bool read_pad(int index, tw_pad_state *state) {
    float values[TW_WEB_PAD_BUTTONS + TW_WEB_PAD_AXES];
    if (!tw_js_read_pad(index, values)) {
        return false;
    }
    *state = (tw_pad_state){0};
    for (int i = 0; i < TW_WEB_PAD_BUTTONS; i++) {
        if (buttons[i] != TW_CONTROL_NONE && values[i] > 0.5F) {
            state->buttons |= TW_PAD_BIT(buttons[i]);
        }
    }
    for (int i = 0; i < TW_WEB_PAD_AXES; i++) {
        state->axes[TW_AXIS_LEFT_X + i] = values[TW_WEB_PAD_BUTTONS + i];
    }
    state->axes[TW_AXIS_LEFT_TRIGGER] = values[LEFT_TRIGGER];
    state->axes[TW_AXIS_RIGHT_TRIGGER] = values[RIGHT_TRIGGER];
    return true;
}

void tw_web_read_pads(tw_web *web) {
    int waiting = web->queue.count;
    for (int index = 0; index < TW_WEB_BROWSER_PADS; index++) {
        tw_pad_state state;
        if (read_pad(index, &state)) {
            tw_pad_report(&web->pads[index], &state, &web->numbers, &web->queue);
        } else {
            tw_pad_unplug(&web->pads[index], &web->numbers, &web->queue);
        }
    }
    if (web->queue.count > waiting) {
        tw_js_keep_screen_on(TW_PAD_AWAKE_SECONDS);
    }
}

static bool take_page_event(tw_web *web, tw_device_event *event) {
    tw_web_event taken;
    if (!tw_js_take_event(&taken, web->event_text, sizeof web->event_text)) {
        return false;
    }
    *event = (tw_device_event){.kind = (tw_device_event_kind)taken.kind,
                               .x = taken.x,
                               .y = taken.y,
                               .down = taken.down != 0,
                               .cancelled = taken.cancelled != 0,
                               .by_finger = taken.by_finger != 0,
                               .selects = taken.selects != 0};
    if (event->kind == TW_DEVICE_BUTTON) {
        event->control = (tw_control)taken.code;
    } else if (event->kind == TW_DEVICE_TEXT) {
        event->codepoint = (uint32_t)taken.code;
    } else if (event->kind == TW_DEVICE_TOUCH) {
        event->finger = (int)taken.code;
    } else if (event->kind == TW_DEVICE_EDIT) {
        event->edit = (tw_edit_key)taken.code;
    } else if (event->kind == TW_DEVICE_COMPOSITION) {
        event->text = web->event_text;
        /* A very long text was cut short. */
        event->x = fminf(event->x, (float)strlen(event->text));
    } else if (event->kind == TW_DEVICE_DROP) {
        event->text = web->event_text;
    }
    return true;
}

static bool poll_event(tw_backend *backend, tw_device_event *event) {
    tw_web *web = tw_web_of(backend);
    return take_page_event(web, event) || tw_events_take(&web->queue, event);
}

static void rumble(tw_backend *backend, int pad, float heavy, float light, float seconds) {
    const tw_web *web = tw_web_of(backend);
    for (int index = 0; index < TW_WEB_BROWSER_PADS; index++) {
        if (tw_pad_is(&web->pads[index], pad)) {
            /* A browser refuses a longer effect. */
            tw_js_rumble(index, heavy, light, tw_rumble_seconds(seconds, 5));
        }
    }
}

void tw_web_add_input(tw_backend *backend) {
    backend->poll = poll_event;
    backend->rumble = rumble;
}
