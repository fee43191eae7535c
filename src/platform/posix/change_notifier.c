#define _GNU_SOURCE
#include "platform/change_notifier.h"

#include <unistd.h>

#include <tickwell/memory.h>

#ifdef __linux__
#include <sys/inotify.h>

#define EVENTS (IN_MODIFY | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE | IN_DELETE_SELF | IN_MOVE_SELF)
#define open_events() inotify_init1(IN_NONBLOCK | IN_CLOEXEC)
#define add_folder(events, folder) inotify_add_watch(events, folder, EVENTS)
#else
#define open_events() (-1)
#define add_folder(events, folder) ((void)(events), (void)(folder), -1)
#endif

struct tw_change_notifier {
    int events;
};

tw_change_notifier *tw_change_notifier_create(const char *root) {
    tw_change_notifier *notifier = tw_alloc(sizeof *notifier);
    if (notifier == NULL) {
        return NULL;
    }
    notifier->events = open_events();
    if (!tw_change_notifier_watch(notifier, root)) {
        tw_change_notifier_destroy(notifier);
        return NULL;
    }
    return notifier;
}

void tw_change_notifier_destroy(tw_change_notifier *notifier) {
    if (notifier != NULL && notifier->events >= 0) {
        close(notifier->events);
    }
    tw_free(notifier, sizeof *notifier);
}

bool tw_change_notifier_watch(tw_change_notifier *notifier, const char *folder) {
    return add_folder(notifier->events, folder) >= 0;
}

bool tw_change_notifier_poll(tw_change_notifier *notifier) {
    char events[4096];
    bool changed = false;
    while (read(notifier->events, events, sizeof events) > 0) {
        changed = true;
    }
    return changed;
}
