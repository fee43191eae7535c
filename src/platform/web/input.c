#include "platform/web/web.h"

#include <tickwell/debug.h>
#include <tickwell/memory.h>

#include "platform/entry.h"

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

static void read_pads(tw_web *web) {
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

static tw_device_event device_event_of(const tw_web_event *taken, const char *text) {
    tw_device_event event = {.kind = (tw_device_event_kind)taken->kind,
                             .x = taken->x,
                             .y = taken->y,
                             .down = taken->down != 0,
                             .cancelled = taken->cancelled != 0,
                             .by_finger = taken->by_finger != 0,
                             .text = text};
    if (event.kind == TW_DEVICE_BUTTON) {
        event.control = (tw_control)taken->code;
    } else if (event.kind == TW_DEVICE_TEXT) {
        event.codepoint = (uint32_t)taken->code;
    } else if (event.kind == TW_DEVICE_TOUCH) {
        event.finger = (int)taken->code;
    } else if (event.kind == TW_DEVICE_EDIT) {
        event.edit = (tw_edit_key)taken->code;
    }
    return event;
}

static void queue_event(tw_event_queue *queue, const tw_web_event *taken, const char *text) {
    if ((int)taken->kind == TW_WEB_KEYSTROKE) {
        const int held = (int)taken->modifiers;
        const tw_keystroke stroke = {.key = (tw_control)taken->code,
                                     .shift = (held & TW_WEB_SHIFT) != 0,
                                     .ctrl = (held & TW_WEB_CTRL) != 0,
                                     .alt = (held & TW_WEB_ALT) != 0,
                                     .super = (held & TW_WEB_SUPER) != 0,
                                     .apple = (held & TW_WEB_APPLE) != 0};
        /* The page sends it only while a field is open, and keeps the clipboard's keys for the browser. */
        tw_entry_press(&(tw_entry){.open = true}, stroke, queue);
    } else if ((int)taken->kind == TW_WEB_INSERTION) {
        tw_events_paste(queue, text);
    } else {
        tw_events_push(queue, device_event_of(taken, text));
    }
}

static void take_page_events(tw_web *web) {
    tw_web_event taken;
    for (int size = tw_js_peek_event(&taken); size >= 0; size = tw_js_peek_event(&taken)) {
        if (size == 0) {
            tw_js_take_event(NULL, 0);
            queue_event(&web->queue, &taken, NULL);
            continue;
        }
        char *text = tw_clipboard_takes((size_t)size - 1) ? tw_alloc((size_t)size) : NULL;
        tw_js_take_event(text, text != NULL ? size : 0);
        if (text != NULL) {
            queue_event(&web->queue, &taken, text);
            tw_free(text, (size_t)size);
        } else if (size - 1 <= TW_MAX_CLIPBOARD) {
            tw_warn("input was lost: there is not enough memory for its text");
        }
    }
}

void tw_web_gather_input(tw_web *web) {
    take_page_events(web);
    read_pads(web);
}

static bool poll_event(tw_backend *backend, tw_device_event *event) {
    return tw_events_take(&tw_web_of(backend)->queue, event);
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
