#include "platform/web/web.h"

_Static_assert(TW_DEVICE_BUTTON == 0 && TW_DEVICE_POINTER == 2 && TW_DEVICE_WHEEL == 3 &&
                   TW_DEVICE_TEXT == 4 && TW_DEVICE_FOCUS == 6 && TW_DEVICE_VISIBLE == 7 &&
                   TW_DEVICE_RESIZE == 8 && TW_DEVICE_GL == 9 && TW_DEVICE_CLOSE == 10 &&
                   TW_DEVICE_POINTER_LEFT == 11,
               "js/events.js repeats these numbers");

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

static bool take_page_event(tw_device_event *event) {
    float fields[4];
    if (!tw_js_take_event(fields)) {
        return false;
    }
    *event = (tw_device_event){.kind = (tw_device_event_kind)fields[0]};
    if (event->kind == TW_DEVICE_TEXT) {
        event->codepoint = (uint32_t)fields[1];
    } else if (event->kind == TW_DEVICE_POINTER || event->kind == TW_DEVICE_WHEEL ||
               event->kind == TW_DEVICE_RESIZE) {
        event->x = fields[2];
        event->y = fields[3];
    } else {
        event->control = (tw_control)fields[1];
        event->down = fields[2] != 0;
    }
    return true;
}

static bool poll_event(tw_backend *backend, tw_device_event *event) {
    return take_page_event(event) || tw_events_take(&tw_web_of(backend)->queue, event);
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
