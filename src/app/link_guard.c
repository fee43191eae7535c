#include "app/link_guard.h"

#include <tickwell/internal/warnings.h>

/* A double click opens one. */
static const uint64_t rest_time = 1000000000;

bool tw_link_guard_open(tw_link_guard *guard, tw_backend *backend, const char *url, uint64_t now) {
    if (backend->open_link == NULL) {
        return false;
    }
    const bool may_open = guard->has_press && now >= guard->not_until;
    guard->has_press = false;
    if (!may_open) {
        TW_WARN_ONCE("%.200s is not opened: each link needs a press of its own, a second after the last",
                     url);
        return false;
    }
    guard->not_until = now + rest_time;
    tw_error error;
    const bool is_open = backend->open_link(backend, url, &error);
    if (!is_open) {
        tw_warn("%s", error.message);
    }
    return is_open;
}
