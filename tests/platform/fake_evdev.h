/* Stands in for the kernel where there is no uinput: a device is a FIFO of input_event records, and the
 * linker sends ioctl and read here. */
#ifndef TEST_FAKE_EVDEV_H
#define TEST_FAKE_EVDEV_H

#include <linux/input.h>
#include <stdbool.h>
#include <sys/types.h>

#define FAKE_FOLDER "input"

typedef struct fake_axis {
    int code, minimum, maximum, rest, resolution;
} fake_axis;

typedef struct fake_model {
    struct input_id id;
    int buttons[28];    /* Ended by zero. */
    fake_axis axes[12]; /* Ended by one with no range. */
    bool rumbles;
} fake_model;

typedef struct fake_device {
    const fake_model *model;
    char path[32];
    int descriptor;
    ino_t inode;
    bool forbidden; /* As before udev has granted it: it answers nothing. */
    bool gone;      /* Pulled out, but its node is still there: a read fails. */
    bool held[KEY_CNT];
    int values[ABS_CNT];
    struct ff_effect effect;
    int effects_made;
} fake_device;

fake_device *fake_plug(int node, const fake_model *model);
void fake_unplug(fake_device *device);
void fake_unplug_all(void);
/* One event, with no report after it. */
void fake_send(fake_device *device, int type, int code, int value);
void fake_report(fake_device *device, int type, int code, int value);

#endif
