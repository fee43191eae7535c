#define _POSIX_C_SOURCE 200809L
#include "platform/linux/evdev_device.h"

#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define WORD_BITS (8 * (int)sizeof(unsigned long))

/* Large enough for any kind of code. */
typedef struct code_set {
    unsigned long words[KEY_CNT / WORD_BITS];
} code_set;

static bool has(const code_set *set, int code) {
    return (set->words[code / WORD_BITS] >> (code % WORD_BITS) & 1) != 0;
}

static code_set ask(const tw_evdev_device *device, unsigned long request) {
    code_set set = {0};
    ioctl(device->descriptor, request, set.words);
    return set;
}

static bool has_pad_buttons(const code_set *keys) {
    bool buttons = false;
    for (int code = BTN_JOYSTICK; code < BTN_DIGI; code++) {
        buttons |= has(keys, code);
    }
    return buttons;
}

/* The file has the set's words in hexadecimal, from the highest that is not zero down to the first. */
bool tw_evdev_lacks_pad_buttons(const char *key_file) {
    int descriptor = open(key_file, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return false;
    }
    char text[4 * sizeof(code_set)] = "";
    bool known = read(descriptor, text, sizeof text - 1) > 0;
    close(descriptor);
    code_set keys = {0};
    for (char *at = text; at != NULL; at = strchr(at + 1, ' ')) {
        memmove(keys.words + 1, keys.words, sizeof keys - sizeof keys.words[0]);
        keys.words[0] = strtoul(at, NULL, 16);
    }
    return known && !has_pad_buttons(&keys);
}

/* Buttons alone are not enough: a mouse with very many runs into a joystick's codes, and a tablet has some.
 */
static bool is_gamepad(const code_set *keys, const code_set *axes) {
    bool directions =
        (has(axes, ABS_X) && has(axes, ABS_Y)) || has(axes, ABS_HAT0X) || has(keys, BTN_DPAD_UP);
    return has_pad_buttons(keys) && directions && !has(keys, BTN_STYLUS) && !has(keys, BTN_TOOL_PEN);
}

static void number_buttons(tw_evdev_device *device, const code_set *keys) {
    int16_t count = 0;
    for (int step = 0; step < KEY_CNT; step++) {
        int code = (BTN_JOYSTICK + step) % KEY_CNT;
        device->button_of[code] = TW_EVDEV_ABSENT;
        if (has(keys, code) && count < TW_RAW_BUTTONS) {
            device->button_of[code] = count++;
        }
    }
}

/* Some pads put analog triggers on a hat's codes. */
static bool is_digital(const struct input_absinfo *range) {
    return (range->minimum == -1 && range->maximum == 1) ||
           (range->fuzz == 0 && range->flat == 0 && range->resolution == 0);
}

static void number_axes(tw_evdev_device *device, const code_set *axes) {
    for (int code = 0; code < ABS_CNT; code++) {
        device->axis_of[code] = device->hat_of[code] = TW_EVDEV_ABSENT;
        if (has(axes, code)) {
            ioctl(device->descriptor, EVIOCGABS((unsigned)code), &device->ranges[code]);
        }
    }
    int16_t count = 0;
    for (int code = ABS_HAT0X; code <= ABS_HAT3X; code += 2) {
        if ((has(axes, code) || has(axes, code + 1)) && is_digital(&device->ranges[code]) &&
            is_digital(&device->ranges[code + 1])) {
            device->hat_of[code] = device->hat_of[code + 1] = count++;
        }
    }
    count = 0;
    for (int code = 0; code < ABS_CNT; code++) {
        if (has(axes, code) && device->hat_of[code] == TW_EVDEV_ABSENT) {
            device->axis_of[code] = count++;
        }
    }
}

/* Each side is scaled alone, so that both ends and the resting value, 128 of 0 to 255, come out exact. */
static float normalize(const struct input_absinfo *range, int32_t value) {
    double low = range->minimum;
    double high = range->maximum;
    double middle = high - low > 1 ? ceil((low + high) / 2) : (low + high) / 2;
    double side = value < middle ? middle - low : high - middle;
    return side > 0 ? (float)fmin(fmax((value - middle) / side, -1), 1) : 0;
}

static void set_axis(tw_evdev_device *device, int code, int32_t value) {
    float position = normalize(&device->ranges[code], value);
    if (device->axis_of[code] != TW_EVDEV_ABSENT) {
        device->raw.axes[device->axis_of[code]] = position;
    } else if (device->hat_of[code] != TW_EVDEV_ABSENT) {
        bool vertical = (code - ABS_HAT0X) % 2 == 1;
        int less = vertical ? TW_HAT_UP : TW_HAT_LEFT;
        int more = vertical ? TW_HAT_DOWN : TW_HAT_RIGHT;
        uint8_t *hat = &device->raw.hats[device->hat_of[code]];
        *hat =
            (uint8_t)((*hat & ~(less | more)) | (position < -0.5F ? less : 0) | (position > 0.5F ? more : 0));
    }
}

static void set_button(tw_evdev_device *device, int code, bool down) {
    if (device->button_of[code] != TW_EVDEV_ABSENT) {
        device->raw.buttons[device->button_of[code]] = down;
    }
}

static void read_whole_state(tw_evdev_device *device) {
    code_set held = ask(device, EVIOCGKEY(sizeof held));
    for (int code = 0; code < KEY_CNT; code++) {
        set_button(device, code, has(&held, code));
    }
    for (int code = 0; code < ABS_CNT; code++) {
        struct input_absinfo now = {0};
        bool present = device->axis_of[code] != TW_EVDEV_ABSENT || device->hat_of[code] != TW_EVDEV_ABSENT;
        if (present && ioctl(device->descriptor, EVIOCGABS((unsigned)code), &now) == 0) {
            set_axis(device, code, now.value);
        }
    }
}

static void read_identity(tw_evdev_device *device) {
    struct input_id id = {0};
    ioctl(device->descriptor, EVIOCGID, &id);
    device->identity = (tw_pad_identity){id.bustype, id.vendor, id.product, id.version};
    ioctl(device->descriptor, EVIOCGNAME(sizeof device->identity.name - 1), device->identity.name);
}

bool tw_evdev_device_open(tw_evdev_device *device, const char *path) {
    *device = (tw_evdev_device){.descriptor = open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC), .effect = -1};
    bool writable = device->descriptor >= 0;
    if (!writable) {
        device->descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    }
    if (device->descriptor < 0) {
        return false;
    }
    code_set keys = ask(device, EVIOCGBIT(EV_KEY, sizeof keys));
    code_set axes = ask(device, EVIOCGBIT(EV_ABS, sizeof axes));
    if (!is_gamepad(&keys, &axes)) {
        tw_evdev_device_close(device);
        return false;
    }
    code_set effects = ask(device, EVIOCGBIT(EV_FF, sizeof effects));
    device->can_rumble = writable && has(&effects, FF_RUMBLE);
    read_identity(device);
    number_buttons(device, &keys);
    number_axes(device, &axes);
    read_whole_state(device);
    return true;
}

/* The kernel stops and erases the effects of a descriptor that closes. */
void tw_evdev_device_close(tw_evdev_device *device) {
    close(device->descriptor);
    device->descriptor = -1;
}

bool tw_evdev_device_apply(tw_evdev_device *device, const struct input_event *event) {
    if (event->type == EV_SYN && event->code == SYN_REPORT) {
        if (device->dropping) {
            read_whole_state(device);
        }
        device->dropping = false;
        return true;
    }
    if (event->type == EV_SYN && event->code == SYN_DROPPED) {
        device->dropping = true;
    } else if (event->type == EV_KEY && event->code < KEY_CNT) {
        set_button(device, event->code, event->value != 0);
    } else if (event->type == EV_ABS && event->code < ABS_CNT) {
        set_axis(device, event->code, event->value);
    }
    return false;
}

static uint16_t scale(float value, float factor, float limit) {
    return (uint16_t)lroundf(fminf(fmaxf(value * factor, 0), limit));
}

void tw_evdev_device_rumble(tw_evdev_device *device, float heavy, float light, float seconds) {
    if (!device->can_rumble) {
        return;
    }
    struct ff_effect effect = {.type = FF_RUMBLE, .id = device->effect};
    effect.u.rumble.strong_magnitude = scale(heavy, UINT16_MAX, UINT16_MAX);
    effect.u.rumble.weak_magnitude = scale(light, UINT16_MAX, UINT16_MAX);
    effect.replay.length = scale(tw_rumble_seconds(seconds, INT16_MAX / 1000.0F), 1000, INT16_MAX);
    /* To the kernel a length of zero means for ever, so that is a stop. */
    bool play = effect.replay.length > 0;
    if (play && ioctl(device->descriptor, EVIOCSFF, &effect) == 0) {
        device->effect = effect.id;
    }
    if (device->effect >= 0) {
        struct input_event order = {.type = EV_FF, .code = (uint16_t)device->effect, .value = play};
        /* A pad that has gone is noticed by the next read. */
        (void)!write(device->descriptor, &order, sizeof order);
    }
}
