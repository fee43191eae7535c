#define _GNU_SOURCE
#include "platform/folder_bell.h"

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

struct tw_folder_bell {
    int events;
};

tw_folder_bell *tw_folder_bell_create(const char *root) {
    tw_folder_bell *bell = tw_alloc(sizeof *bell);
    if (bell == NULL) {
        return NULL;
    }
    bell->events = open_events();
    if (!tw_folder_bell_cover(bell, root)) {
        tw_folder_bell_destroy(bell);
        return NULL;
    }
    return bell;
}

void tw_folder_bell_destroy(tw_folder_bell *bell) {
    if (bell != NULL && bell->events >= 0) {
        close(bell->events);
    }
    tw_free(bell, sizeof *bell);
}

bool tw_folder_bell_cover(tw_folder_bell *bell, const char *folder) {
    return add_folder(bell->events, folder) >= 0;
}

bool tw_folder_bell_rang(tw_folder_bell *bell) {
    char events[4096];
    bool rang = false;
    while (read(bell->events, events, sizeof events) > 0) {
        rang = true;
    }
    return rang;
}
