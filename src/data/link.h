/* The addresses that a game may open. */
#ifndef TW_DATA_LINK_H
#define TW_DATA_LINK_H

#include <tickwell/core.h>

/* With its terminator. Windows takes little more. */
enum { TW_MAX_LINK = 2048 };

/* Writes `address` with what a URL can't hold escaped, so that no program which is handed it can take a part
 * for anything else. Fails unless it is an http, https or mailto address. */
bool tw_link_encode(const char *address, char url[TW_MAX_LINK], tw_error *error);

#endif
