#ifndef TW_PLATFORM_LINUX_OPEN_LINK_H
#define TW_PLATFORM_LINUX_OPEN_LINK_H

#include <tickwell/core.h>

/* Starts xdg-open, which is no child of ours and may outlive us. Fails only if it can't be started. */
bool tw_linux_open_link(const char *url, tw_error *error);

#endif
