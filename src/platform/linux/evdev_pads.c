#define _DEFAULT_SOURCE
#include "platform/linux/evdev_pads.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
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
#include "platform/pad_filter.h"

#define MAPPINGS_VARIABLE "SDL_GAMECONTROLLERCONFIG"
#define MAX_DATABASE_BYTES (16U << 20)
#define EVENTS_PER_READ 12
/* Enough for a read in which every event ends a report. */
#define ROOM_NEEDED (EVENTS_PER_READ * TW_PAD_MAX_EVENTS)

typedef struct open_pad {
    char node[32];
    tw_evdev_device device;
    tw_pad_mapping mapping;
    tw_pad pad;
    struct open_pad *next;
} open_pad;

struct tw_evdev_pads {
    const char *folder, *descriptions;
    char database[TW_MAX_PATH];
    int watch;
    bool must_scan;
    tw_pad_numbers numbers;
    open_pad *first; /* Of all that may be pads, whether or not they have joined. */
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
    if (!tw_file_read(path, MAX_DATABASE_BYTES, &bytes, &error) ||
        !tw_text_decode(path, bytes.bytes, bytes.size, &text, &error)) {
        tw_warn("%s", error.message);
    } else if (text.size > 0) {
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

static void report(tw_evdev_pads *pads, open_pad *pad, tw_event_queue *queue) {
    tw_pad_state state = tw_pad_mapping_apply(&pad->mapping, &pad->device.raw);
    tw_pad_report(&pad->pad, &state, &pads->numbers, queue);
}

/* The link to that node's pad, or else the NULL that ends the list. */
static open_pad **link_to(tw_evdev_pads *pads, const char *node) {
    open_pad **link = &pads->first;
    while (*link != NULL && strcmp((*link)->node, node) != 0) {
        link = &(*link)->next;
    }
    return link;
}

static const char *read_variable(const char *name) {
    return getenv(name);
}

static void try_node(tw_evdev_pads *pads, const char *node, tw_event_queue *queue) {
    open_pad pad = {0};
    char path[TW_MAX_PATH];
    if (strncmp(node, "event", 5) != 0 || *link_to(pads, node) != NULL ||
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
    const tw_pad_identity *identity = &pad.device.identity;
    bool ignored = tw_pad_is_ignored(identity->vendor, identity->product, read_variable);
    TW_LOG("%s is \"%s\"%s", path, identity->name, ignored ? ", which SDL's variables say to ignore" : "");
    open_pad *kept = ignored ? NULL : tw_alloc(sizeof *kept);
    if (kept == NULL) {
        tw_evdev_device_close(&pad.device);
        return;
    }
    *kept = pad;
    *link_to(pads, node) = kept;
    choose_mapping(pads, kept);
    report(pads, kept, queue);
}

static void close_pad(open_pad **link) {
    open_pad *pad = *link;
    *link = pad->next;
    tw_evdev_device_close(&pad->device);
    tw_free(pad, sizeof *pad);
}

static void unplug(tw_evdev_pads *pads, open_pad **link, tw_event_queue *queue) {
    tw_pad_unplug(&(*link)->pad, &pads->numbers, queue);
    close_pad(link);
}

static void scan(tw_evdev_pads *pads, tw_event_queue *queue) {
    struct dirent **entries = NULL;
    int count = scandir(pads->folder, &entries, NULL, NULL);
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
        } else if (*link_to(pads, change->name) != NULL) {
            unplug(pads, link_to(pads, change->name), queue);
        }
    }
}

/* Every report is passed on, not just the last, so that a tap within one frame is not lost. False if the pad
 * has gone. */
static bool read_pad(tw_evdev_pads *pads, open_pad *pad, tw_event_queue *queue) {
    tw_evdev_device *device = &pad->device;
    while (tw_events_room(queue) >= ROOM_NEEDED) {
        struct input_event events[EVENTS_PER_READ];
        ssize_t size = read(device->descriptor, events, sizeof events);
        if (size <= 0) {
            return size < 0 && (errno == EAGAIN || errno == EINTR);
        }
        for (size_t index = 0; index < (size_t)size / sizeof events[0]; index++) {
            bool was_dropping = device->dropping;
            if (tw_evdev_device_apply(device, &events[index])) {
                report(pads, pad, queue);
                /* The state was read afresh, and with that the kernel threw away the key events that it still
                 * held. The rest of this read is older, and may have a press whose release was among them. */
                if (was_dropping) {
                    break;
                }
            }
        }
    }
    return true;
}

void tw_evdev_pads_pump(tw_evdev_pads *pads, tw_event_queue *queue) {
    for (open_pad **link = &pads->first; *link != NULL;) {
        if (read_pad(pads, *link, queue)) {
            link = &(*link)->next;
        } else {
            unplug(pads, link, queue);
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
    while (pads->first != NULL) {
        close_pad(&pads->first);
    }
    if (pads->watch >= 0) {
        close(pads->watch);
    }
    tw_free(pads, sizeof *pads);
}

void tw_evdev_pads_rumble(tw_evdev_pads *pads, int pad, float heavy, float light, float seconds) {
    for (open_pad *open = pads->first; open != NULL; open = open->next) {
        if (tw_pad_is(&open->pad, pad)) {
            tw_evdev_device_rumble(&open->device, heavy, light, seconds);
        }
    }
}
