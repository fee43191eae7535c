#define _GNU_SOURCE
#include "platform/linux/evdev_pads.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <tickwell/debug.h>
#include <tickwell/memory.h>

#include "base/text.h"
#include "platform/file.h"
#include "platform/linux/evdev_device.h"
#include "platform/os.h"

#define MAPPINGS_VARIABLE "SDL_GAMECONTROLLERCONFIG"
#define MAX_DATABASE_BYTES (16U << 20)
#define EVENTS_PER_READ 16
/* Enough for a read in which every event ends a report, or for every pad to come or go. */
#define ROOM_NEEDED (EVENTS_PER_READ * TW_PAD_MAX_EVENTS)

typedef struct open_pad {
    char node[32];
    tw_evdev_device device;
    tw_pad_mapping mapping;
} open_pad;

struct tw_evdev_pads {
    const char *folder, *descriptions;
    char database[TW_MAX_PATH];
    int watch;
    bool must_scan;
    tw_pad_slots slots;
    open_pad open[TW_MAX_PADS];
};

static tw_pad_match search(const char *text, const char *source, const open_pad *pad,
                           tw_pad_mapping *mapping) {
    tw_error fault = {0};
    tw_pad_match match = tw_pad_mapping_find(text, source, "Linux", &pad->device.identity, mapping, &fault);
    if (fault.message[0] != '\0') {
        tw_warn("%s", fault.message);
    }
    return match;
}

/* Read for each pad that is plugged in, so that a player with none pays nothing. */
static tw_pad_match search_database(const char *path, const open_pad *pad, tw_pad_mapping *mapping) {
    tw_os_file_info info;
    if (!tw_os_stat(path, &info)) {
        return TW_PAD_NO_MATCH;
    }
    tw_buffer bytes = {0};
    tw_buffer text = {0};
    tw_error error;
    tw_pad_match match = TW_PAD_NO_MATCH;
    if (!tw_file_read(path, MAX_DATABASE_BYTES, &bytes, &error)) {
        tw_warn("%s", error.message);
    } else if (tw_text_normalize(bytes.bytes, bytes.size, &text) && text.size > 0) {
        match = search((const char *)text.bytes, path, pad, mapping);
    }
    tw_buffer_free(&bytes);
    tw_buffer_free(&text);
    return match;
}

static void choose_mapping(const tw_evdev_pads *pads, open_pad *pad) {
    const char *variable = getenv(MAPPINGS_VARIABLE);
    if (variable != NULL && search(variable, MAPPINGS_VARIABLE, pad, &pad->mapping) != TW_PAD_NO_MATCH) {
        return;
    }
    tw_pad_match match = search_database(pads->database, pad, &pad->mapping);
    /* Drivers change the version when they change the layout, so its own codes beat another version's line.
     */
    if (match == TW_PAD_NO_MATCH ||
        (match == TW_PAD_OTHER_VERSION && tw_evdev_has_standard_layout(&pad->device))) {
        tw_evdev_default_mapping(&pad->device, &pad->mapping);
    }
}

static void report(tw_evdev_pads *pads, int number, tw_event_queue *queue) {
    const open_pad *pad = &pads->open[number];
    tw_pad_state state = tw_pad_mapping_apply(&pad->mapping, &pad->device.raw);
    tw_pads_report(&pads->slots, number, &state, queue);
}

static int number_of(const tw_evdev_pads *pads, const char *node) {
    for (int number = 0; number < TW_MAX_PADS; number++) {
        if (pads->slots.taken[number] && strcmp(pads->open[number].node, node) == 0) {
            return number;
        }
    }
    return -1;
}

static void try_node(tw_evdev_pads *pads, const char *node, tw_event_queue *queue) {
    open_pad pad;
    char path[TW_MAX_PATH];
    if (strncmp(node, "event", 5) != 0 || number_of(pads, node) >= 0 ||
        snprintf(pad.node, sizeof pad.node, "%s", node) >= (int)sizeof pad.node) {
        return;
    }
    snprintf(path, sizeof path, "%s/%s/device/capabilities/key", pads->descriptions, pad.node);
    if (tw_evdev_lacks_pad_buttons(path)) {
        return;
    }
    snprintf(path, sizeof path, "%s/%s", pads->folder, pad.node);
    if (!tw_evdev_device_open(&pad.device, path)) {
        return;
    }
    int number = tw_pads_connect(&pads->slots, queue);
    if (number < 0) {
        tw_evdev_device_close(&pad.device);
        return;
    }
    TW_LOG("pad %d is \"%s\" at %s", number, pad.device.identity.name, path);
    choose_mapping(pads, &pad);
    pads->open[number] = pad;
    report(pads, number, queue);
}

static void unplug(tw_evdev_pads *pads, int number, tw_event_queue *queue) {
    /* If all numbers were taken, another pad may be waiting for this one. */
    pads->must_scan |= memchr(pads->slots.taken, false, sizeof pads->slots.taken) == NULL;
    tw_evdev_device_close(&pads->open[number].device);
    tw_pads_disconnect(&pads->slots, number, queue);
}

/* In the order of their numbers, so that the same pads are the same players on every run. */
static void scan(tw_evdev_pads *pads, tw_event_queue *queue) {
    struct dirent **entries = NULL;
    int count = scandir(pads->folder, &entries, NULL, versionsort);
    for (int index = 0; index < count; index++) {
        try_node(pads, entries[index]->d_name, queue);
        free(entries[index]);
    }
    free(entries);
}

/* A new node belongs to root until udev grants it to the player, which shows as a change of attributes. */
static void read_folder_changes(tw_evdev_pads *pads, tw_event_queue *queue) {
    _Alignas(struct inotify_event) char bytes[sizeof(struct inotify_event) + NAME_MAX + 1];
    ssize_t size = pads->watch >= 0 ? read(pads->watch, bytes, sizeof bytes) : 0;
    for (ssize_t at = 0; at < size;) {
        const struct inotify_event *change = (const struct inotify_event *)(const void *)(bytes + at);
        at += (ssize_t)(sizeof *change + change->len);
        if (change->len == 0) {
            pads->must_scan |= (change->mask & IN_Q_OVERFLOW) != 0;
        } else if ((change->mask & IN_DELETE) == 0) {
            try_node(pads, change->name, queue);
        } else if (number_of(pads, change->name) >= 0) {
            unplug(pads, number_of(pads, change->name), queue);
        }
    }
}

/* Every report is passed on, not just the last, so that a tap within one frame is not lost. */
static void read_pad(tw_evdev_pads *pads, int number, tw_event_queue *queue) {
    tw_evdev_device *device = &pads->open[number].device;
    while (tw_events_room(queue) >= ROOM_NEEDED) {
        struct input_event events[EVENTS_PER_READ];
        ssize_t size = read(device->descriptor, events, sizeof events);
        if (size <= 0) {
            if (size == 0 || (errno != EAGAIN && errno != EINTR)) {
                unplug(pads, number, queue);
            }
            return;
        }
        for (size_t index = 0; index < (size_t)size / sizeof events[0]; index++) {
            bool was_dropping = device->dropping;
            if (tw_evdev_device_apply(device, &events[index])) {
                report(pads, number, queue);
                /* The state was read afresh, and with that the kernel threw away the key events that it still
                 * held. The rest of this read is older, and may have a press whose release was among them. */
                if (was_dropping) {
                    break;
                }
            }
        }
    }
}

void tw_evdev_pads_pump(tw_evdev_pads *pads, tw_event_queue *queue) {
    for (int number = 0; number < TW_MAX_PADS; number++) {
        if (pads->slots.taken[number]) {
            read_pad(pads, number, queue);
        }
    }
    if (pads->must_scan && tw_events_room(queue) >= ROOM_NEEDED) {
        pads->must_scan = false;
        scan(pads, queue);
    }
    if (tw_events_room(queue) >= ROOM_NEEDED) {
        read_folder_changes(pads, queue);
    }
}

tw_evdev_pads *tw_evdev_pads_create(const char *folder, const char *descriptions, const char *database) {
    tw_evdev_pads *pads = tw_alloc(sizeof *pads);
    if (pads == NULL) {
        return NULL;
    }
    pads->folder = folder;
    pads->descriptions = descriptions;
    snprintf(pads->database, sizeof pads->database, "%s", database);
    pads->must_scan = true;
    pads->watch = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    inotify_add_watch(pads->watch, folder, IN_CREATE | IN_ATTRIB | IN_MOVED_TO | IN_DELETE);
    return pads;
}

void tw_evdev_pads_destroy(tw_evdev_pads *pads) {
    if (pads == NULL) {
        return;
    }
    for (int number = 0; number < TW_MAX_PADS; number++) {
        if (pads->slots.taken[number]) {
            tw_evdev_device_close(&pads->open[number].device);
        }
    }
    if (pads->watch >= 0) {
        close(pads->watch);
    }
    tw_free(pads, sizeof *pads);
}

void tw_evdev_pads_rumble(tw_evdev_pads *pads, int pad, float heavy, float light, float seconds) {
    if (pad >= 0 && pad < TW_MAX_PADS && pads->slots.taken[pad]) {
        tw_evdev_device_rumble(&pads->open[pad].device, heavy, light, seconds);
    }
}
