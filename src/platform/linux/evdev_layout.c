/* The layout of the kernel's Documentation/input/gamepad.rst, and the common departures from it. */
#include "platform/linux/evdev_device.h"
#include "platform/pad_filter.h"

#define VENDOR_MICROSOFT 0x045E

typedef struct button_code {
    tw_control button;
    int code;
} button_code;

static const button_code gamepad_buttons[] = {
    {TW_PAD_A, BTN_SOUTH},
    {TW_PAD_B, BTN_EAST},
    {TW_PAD_LEFT_SHOULDER, BTN_TL},
    {TW_PAD_RIGHT_SHOULDER, BTN_TR},
    {TW_PAD_BACK, BTN_SELECT},
    {TW_PAD_START, BTN_START},
    {TW_PAD_GUIDE, BTN_MODE},
    {TW_PAD_LEFT_STICK, BTN_THUMBL},
    {TW_PAD_RIGHT_STICK, BTN_THUMBR},
    {TW_PAD_UP, BTN_DPAD_UP},
    {TW_PAD_DOWN, BTN_DPAD_DOWN},
    {TW_PAD_LEFT, BTN_DPAD_LEFT},
    {TW_PAD_RIGHT, BTN_DPAD_RIGHT},
};

/* A pad that calls itself a joystick only counts its buttons; most count them in this order. */
static const button_code joystick_buttons[] = {
    {TW_PAD_A, BTN_TRIGGER},          {TW_PAD_B, BTN_THUMB},
    {TW_PAD_X, BTN_THUMB2},           {TW_PAD_Y, BTN_TOP},
    {TW_PAD_LEFT_SHOULDER, BTN_TOP2}, {TW_PAD_RIGHT_SHOULDER, BTN_PINKIE},
    {TW_PAD_BACK, BTN_BASE3},         {TW_PAD_START, BTN_BASE4},
};

/* The d-pad of a wireless Xbox 360 pad, under older kernels. */
static const button_code hatless_buttons[] = {
    {TW_PAD_LEFT, BTN_TRIGGER_HAPPY1},
    {TW_PAD_RIGHT, BTN_TRIGGER_HAPPY2},
    {TW_PAD_UP, BTN_TRIGGER_HAPPY3},
    {TW_PAD_DOWN, BTN_TRIGGER_HAPPY4},
};

static bool has_button(const tw_evdev_device *device, int code) {
    return device->button_of[code] != TW_EVDEV_ABSENT;
}

static bool has_axis(const tw_evdev_device *device, int code) {
    return device->axis_of[code] != TW_EVDEV_ABSENT;
}

static bool add_binding(tw_pad_mapping *mapping, tw_pad_binding binding) {
    if (binding.index == TW_EVDEV_ABSENT || mapping->count == TW_MAX_PAD_BINDINGS) {
        return false;
    }
    mapping->bindings[mapping->count++] = binding;
    return true;
}

static void bind_buttons(const tw_evdev_device *device, tw_pad_mapping *mapping, const button_code *rows,
                         int count) {
    for (int row = 0; row < count; row++) {
        add_binding(mapping,
                    (tw_pad_binding){'b', device->button_of[rows[row].code], .button = rows[row].button});
    }
}

static bool bind_axis(const tw_evdev_device *device, tw_pad_mapping *mapping, tw_axis axis, int code) {
    return add_binding(mapping, (tw_pad_binding){'a', device->axis_of[code], .axis = axis});
}

/* BTN_X is another name for BTN_NORTH, yet Xbox pads, Valve's and those made for Android send it for their
 * left button, which is labelled X. */
static void bind_upper_face_buttons(const tw_evdev_device *device, tw_pad_mapping *mapping) {
    uint16_t vendor = device->identity.vendor;
    bool by_label = vendor == VENDOR_MICROSOFT || vendor == TW_VENDOR_VALVE || has_axis(device, ABS_GAS) ||
                    (has_axis(device, ABS_Z) && has_axis(device, ABS_RX) && !has_button(device, BTN_TL2));
    const button_code rows[] = {{TW_PAD_X, by_label ? BTN_X : BTN_WEST},
                                {TW_PAD_Y, by_label ? BTN_Y : BTN_NORTH}};
    bind_buttons(device, mapping, rows, TW_COUNT(rows));
}

static void bind_d_pad(const tw_evdev_device *device, tw_pad_mapping *mapping) {
    static const button_code masks[] = {{TW_PAD_UP, TW_HAT_UP},
                                        {TW_PAD_DOWN, TW_HAT_DOWN},
                                        {TW_PAD_LEFT, TW_HAT_LEFT},
                                        {TW_PAD_RIGHT, TW_HAT_RIGHT}};
    for (int row = 0; row < TW_COUNT(masks); row++) {
        add_binding(mapping, (tw_pad_binding){'h', device->hat_of[ABS_HAT0X], masks[row].code,
                                              .button = masks[row].button});
    }
    if (device->hat_of[ABS_HAT0X] == TW_EVDEV_ABSENT && device->identity.vendor == VENDOR_MICROSOFT) {
        bind_buttons(device, mapping, hatless_buttons, TW_COUNT(hatless_buttons));
    }
}

static void bind_sticks_and_triggers(const tw_evdev_device *device, tw_pad_mapping *mapping) {
    bind_axis(device, mapping, TW_AXIS_LEFT_X, ABS_X);
    bind_axis(device, mapping, TW_AXIS_LEFT_Y, ABS_Y);
    bool standard = has_axis(device, ABS_RX) && has_axis(device, ABS_RY);
    if (standard || (has_axis(device, ABS_Z) && has_axis(device, ABS_RZ))) {
        bind_axis(device, mapping, TW_AXIS_RIGHT_X, standard ? ABS_RX : ABS_Z);
        bind_axis(device, mapping, TW_AXIS_RIGHT_Y, standard ? ABS_RY : ABS_RZ);
    }
    static const struct {
        tw_axis axis;
        int z, pedal, hat, button;
    } triggers[] = {{TW_AXIS_LEFT_TRIGGER, ABS_Z, ABS_BRAKE, ABS_HAT2Y, BTN_TL2},
                    {TW_AXIS_RIGHT_TRIGGER, ABS_RZ, ABS_GAS, ABS_HAT2X, BTN_TR2}};
    for (int side = 0; side < TW_COUNT(triggers); side++) {
        tw_axis axis = triggers[side].axis;
        bool analog = (standard && bind_axis(device, mapping, axis, triggers[side].z)) ||
                      bind_axis(device, mapping, axis, triggers[side].pedal) ||
                      bind_axis(device, mapping, axis, triggers[side].hat);
        if (!analog) {
            add_binding(mapping,
                        (tw_pad_binding){'b', device->button_of[triggers[side].button], .axis = axis});
        }
    }
}

bool tw_evdev_has_standard_layout(const tw_evdev_device *device) {
    return has_button(device, BTN_SOUTH) && !has_button(device, BTN_C);
}

void tw_evdev_default_mapping(const tw_evdev_device *device, tw_pad_mapping *mapping) {
    mapping->count = 0;
    bind_buttons(device, mapping, gamepad_buttons, TW_COUNT(gamepad_buttons));
    if (!has_button(device, BTN_SOUTH)) {
        bind_buttons(device, mapping, joystick_buttons, TW_COUNT(joystick_buttons));
    }
    bind_upper_face_buttons(device, mapping);
    bind_d_pad(device, mapping);
    bind_sticks_and_triggers(device, mapping);
}
