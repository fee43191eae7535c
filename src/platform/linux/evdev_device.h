/* One gamepad of the kernel's evdev interface, read as a tw_raw_pad. Its buttons, axes and hats are numbered
 * as SDL numbers them, since that is what mappings refer to. */
#ifndef TW_PLATFORM_LINUX_EVDEV_DEVICE_H
#define TW_PLATFORM_LINUX_EVDEV_DEVICE_H

#include <linux/input.h>

#include "platform/pad_mapping.h"

#define TW_EVDEV_ABSENT (-1)

typedef struct tw_evdev_device {
    int descriptor;
    tw_pad_identity identity;
    /* The raw number for each code, or TW_EVDEV_ABSENT. Both codes of a hat have its number. */
    int16_t button_of[KEY_CNT], axis_of[ABS_CNT], hat_of[ABS_CNT];
    struct input_absinfo ranges[ABS_CNT];
    tw_raw_pad raw;
    bool dropping; /* The kernel's buffer overflowed, and the report being read is incomplete. */
    bool can_rumble;
    int16_t effect;
} tw_evdev_device;

/* Whether sysfs's `capabilities/key` rules a device out. Closing one can take the kernel a tenth of a second,
 * and a player in the group `input` may open dozens, so those are best left unopened. */
bool tw_evdev_lacks_pad_buttons(const char *key_file);
/* False if it can't be opened or is no gamepad. */
bool tw_evdev_device_open(tw_evdev_device *device, const char *path);
void tw_evdev_device_close(tw_evdev_device *device);
/* Returns true when the event completes a report, so that `raw` is whole. */
bool tw_evdev_device_apply(tw_evdev_device *device, const struct input_event *event);
void tw_evdev_device_rumble(tw_evdev_device *device, float heavy, float light, float seconds);

/* Whether a driver that knows the device named its buttons, and not the generic one that counts them off. */
bool tw_evdev_has_standard_layout(const tw_evdev_device *device);
/* The mapping that the device's own codes suggest. */
void tw_evdev_default_mapping(const tw_evdev_device *device, tw_pad_mapping *mapping);

#endif
