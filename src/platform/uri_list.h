/* The list of addresses in which X11 programs hand over dragged files: text/uri-list, of RFC 2483. */
#ifndef TW_PLATFORM_URI_LIST_H
#define TW_PLATFORM_URI_LIST_H

#include "platform/os.h"

/* Moves `list` past blank lines and comments, and returns whether an address follows. */
bool tw_uri_list_has_more(const char **list);
/* Takes that address. Fails unless it names a file on this machine, whose name is `host`. */
bool tw_uri_list_take(const char **list, const char *host, char path[TW_MAX_PATH], tw_error *error);

#endif
