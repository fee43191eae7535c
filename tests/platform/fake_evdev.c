#define _DEFAULT_SOURCE
#include "fake_evdev.h"

#include "support/support.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static fake_device devices[16];

fake_device *fake_plug(int node, const fake_model *model) {
    fake_device *device = &devices[node];
    *device = (fake_device){.model = model};
    for (const fake_axis *axis = model->axes; axis->minimum != axis->maximum; axis++) {
        device->values[axis->code] = axis->rest;
    }
    snprintf(device->path, sizeof device->path, FAKE_FOLDER "/event%d", node);
    assert_int_equal(mkfifo(device->path, 0600), 0);
    device->descriptor = open(device->path, O_RDWR | O_NONBLOCK);
    struct stat status;
    assert_int_equal(fstat(device->descriptor, &status), 0);
    device->inode = status.st_ino;
    return device;
}

void fake_unplug(fake_device *device) {
    close(device->descriptor);
    unlink(device->path);
    device->model = NULL;
}

void fake_unplug_all(void) {
    mkdir(FAKE_FOLDER, 0700);
    for (int node = 0; node < TW_COUNT(devices); node++) {
        if (devices[node].model != NULL) {
            fake_unplug(&devices[node]);
        }
        char left_by_a_crash[32];
        snprintf(left_by_a_crash, sizeof left_by_a_crash, FAKE_FOLDER "/event%d", node);
        unlink(left_by_a_crash);
    }
}

void fake_send(fake_device *device, int type, int code, int value) {
    if (type == EV_KEY) {
        device->held[code] = value != 0;
    } else if (type == EV_ABS) {
        device->values[code] = value;
    }
    struct input_event event = {.type = (uint16_t)type, .code = (uint16_t)code, .value = value};
    assert_int_equal(write(device->descriptor, &event, sizeof event), sizeof event);
}

void fake_report(fake_device *device, int type, int code, int value) {
    fake_send(device, type, code, value);
    fake_send(device, EV_SYN, SYN_REPORT, 0);
}

static void set_bit(void *bits, int code) {
    ((uint8_t *)bits)[code / 8] |= (uint8_t)(1 << code % 8);
}

static void answer(fake_device *device, unsigned long request, void *result) {
    const fake_model *model = device->model;
    unsigned size = _IOC_SIZE(request);
    for (const int *code = model->buttons; *code != 0; code++) {
        if (request == EVIOCGBIT(EV_KEY, size) || (request == EVIOCGKEY(size) && device->held[*code])) {
            set_bit(result, *code);
        }
    }
    for (const fake_axis *axis = model->axes; axis->minimum != axis->maximum; axis++) {
        if (request == EVIOCGBIT(EV_ABS, size)) {
            set_bit(result, axis->code);
        } else if (request == EVIOCGABS(axis->code)) {
            *(struct input_absinfo *)result = (struct input_absinfo){
                device->values[axis->code], axis->minimum, axis->maximum, .resolution = axis->resolution};
        }
    }
    if (request == EVIOCGBIT(EV_FF, size) && model->rumbles) {
        set_bit(result, FF_RUMBLE);
    } else if (request == EVIOCGID) {
        *(struct input_id *)result = model->id;
    } else if (request == EVIOCGNAME(size)) {
        snprintf(result, size, "Fake pad");
    } else if (request == EVIOCSFF) {
        struct ff_effect *effect = result;
        if (effect->id < 0) {
            effect->id = (int16_t)(5 + device->effects_made++);
        }
        device->effect = *effect;
    }
}

static fake_device *device_behind(int descriptor) {
    struct stat status;
    for (int node = 0; node < TW_COUNT(devices) && fstat(descriptor, &status) == 0; node++) {
        if (devices[node].model != NULL && devices[node].inode == status.st_ino) {
            return &devices[node];
        }
    }
    return NULL;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses the names. */
ssize_t __real_read(int descriptor, void *bytes, size_t size);

ssize_t __wrap_read(int descriptor, void *bytes, size_t size) {
    const fake_device *device = device_behind(descriptor);
    if (device != NULL && device->gone) {
        errno = ENODEV;
        return -1;
    }
    return __real_read(descriptor, bytes, size);
}

int __wrap_ioctl(int descriptor, unsigned long request, void *result) {
    fake_device *device = device_behind(descriptor);
    if (device == NULL || device->forbidden) {
        errno = ENODEV;
        return -1;
    }
    answer(device, request, result);
    return 0;
}
/* NOLINTEND(bugprone-reserved-identifier) */
