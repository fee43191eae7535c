/* The gamepads in a folder of evdev devices, as they come and go. */
#ifndef TW_PLATFORM_LINUX_EVDEV_PADS_H
#define TW_PLATFORM_LINUX_EVDEV_PADS_H

#include "platform/pads.h"

typedef struct tw_evdev_pads tw_evdev_pads;

/* `descriptions` is sysfs's folder for the devices in `folder`; both names must last. `database` is a file of
 * mappings. None of the three need exist. NULL if memory is short. */
tw_evdev_pads *tw_evdev_pads_create(const char *folder, const char *descriptions, const char *database);
void tw_evdev_pads_destroy(tw_evdev_pads *pads);
/* Pushes what has happened, and leaves for the next call what the queue has no room for. */
void tw_evdev_pads_pump(tw_evdev_pads *pads, tw_event_queue *queue);
void tw_evdev_pads_rumble(tw_evdev_pads *pads, int pad, float heavy, float light, float seconds);

#endif
