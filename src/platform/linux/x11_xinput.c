/* Fingers, and the motion of a captured mouse, which X tells only through XInput 2. */
#include "platform/linux/x11.h"

void tw_x11_load_xinput(tw_x11 *x11) {
    int opcode = 0;
    int major = 2;
    int minor = 2;
    const bool usable =
        x11->lib.XQueryExtension(x11->display, "XInputExtension", &opcode, &(int){0}, &(int){0}) &&
        TW_LIBRARY_LOAD("libXi.so.6", TW_XINPUT_FUNCTIONS, &x11->input, NULL) &&
        x11->input.XIQueryVersion(x11->display, &major, &minor) == Success && (major > 2 || minor >= 2);
    x11->input_opcode = usable ? opcode : 0;
}

static void select_events(tw_x11 *x11, Window id, uint32_t mask) {
    unsigned char bytes[] = {(uint8_t)mask, (uint8_t)(mask >> 8), (uint8_t)(mask >> 16)};
    if (x11->input_opcode != 0) {
        x11->input.XISelectEvents(x11->display, id, &(XIEventMask){XIAllMasterDevices, sizeof bytes, bytes},
                                  1);
    }
}

/* The server then imitates no mouse for this window. */
void tw_x11_listen_to_touches(tw_x11 *x11) {
    select_events(x11, x11->window.id, XI_TouchBeginMask | XI_TouchUpdateMask | XI_TouchEndMask);
}

/* Raw motion does not stop at the window's edge, as the pointer does. */
void tw_x11_listen_to_motion(tw_x11 *x11, bool listen) {
    select_events(x11, x11->root, listen ? XI_RawMotionMask : 0);
}

static void handle_touch(tw_x11 *x11, const XIDeviceEvent *touch) {
    const tw_finger_change change = touch->evtype == XI_TouchBegin ? TW_FINGER_LANDED
                                    : touch->evtype == XI_TouchEnd ? TW_FINGER_LIFTED
                                                                   : TW_FINGER_MOVED;
    if (touch->event != x11->window.id) {
        return;
    }
    if (change == TW_FINGER_LANDED) {
        tw_x11_settle_composition(x11, true);
    }
    tw_fingers_report(&x11->window.fingers, (uint64_t)touch->sourceid << 32 | (uint32_t)touch->detail, change,
                      (float)touch->event_x, (float)touch->event_y, &x11->queue);
}

static void learn_device(tw_x11 *x11, int id) {
    tw_x11_capture *capture = &x11->window.capture;
    const int sides[] = {DisplayWidth(x11->display, x11->screen), DisplayHeight(x11->display, x11->screen)};
    *capture = (tw_x11_capture){capture->wanted, capture->held, capture->x, capture->y, id};
    XIDeviceInfo *device = x11->input.XIQueryDevice(x11->display, id, &(int){0});
    if (device == NULL) {
        return;
    }
    for (int index = 0; index < device->num_classes; index++) {
        const XIValuatorClassInfo *axis = (const void *)device->classes[index];
        if (axis->type == XIValuatorClass && axis->number < 2 && axis->mode == XIModeAbsolute) {
            capture->axes[axis->number].absolute = true;
            capture->axes[axis->number].scale =
                axis->max > axis->min ? sides[axis->number] / (axis->max - axis->min) : 1;
        }
    }
    x11->input.XIFreeDeviceInfo(device);
}

static void handle_motion(tw_x11 *x11, const XIRawEvent *motion) {
    tw_x11_capture *capture = &x11->window.capture;
    if (!capture->held || motion->valuators.mask_len == 0) {
        return;
    }
    if (motion->sourceid != capture->device) {
        learn_device(x11, motion->sourceid);
    }
    float moved[2] = {0};
    const double *next = motion->valuators.values;
    for (int axis = 0; axis < 2; axis++) {
        if (!XIMaskIsSet(motion->valuators.mask, axis)) {
            continue;
        }
        const double value = *next++;
        if (!capture->axes[axis].absolute) {
            moved[axis] = (float)value;
        } else if (capture->axes[axis].known) {
            moved[axis] = (float)((value - capture->axes[axis].last) * capture->axes[axis].scale);
        }
        capture->axes[axis].last = value;
        capture->axes[axis].known = true;
    }
    if (moved[0] != 0 || moved[1] != 0) {
        tw_events_push(&x11->queue, (tw_device_event){TW_DEVICE_MOTION, .x = moved[0], .y = moved[1]});
    }
}

void tw_x11_handle_xinput(tw_x11 *x11, XGenericEventCookie *cookie) {
    if (cookie->extension != x11->input_opcode || !x11->lib.XGetEventData(x11->display, cookie)) {
        return;
    }
    if (cookie->evtype == XI_RawMotion) {
        handle_motion(x11, cookie->data);
    } else if (cookie->evtype >= XI_TouchBegin && cookie->evtype <= XI_TouchEnd) {
        handle_touch(x11, cookie->data);
    }
    x11->lib.XFreeEventData(x11->display, cookie);
}
