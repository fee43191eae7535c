#include "platform/uri_list.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/text.h"

#define LINE_ENDS "\r\n"

bool tw_uri_list_has_more(const char **list) {
    for (*list += strspn(*list, LINE_ENDS); **list == '#'; *list += strspn(*list, LINE_ENDS)) {
        *list += strcspn(*list, LINE_ENDS);
    }
    return **list != '\0';
}

/* NULL unless the address is "file:/PATH", or "file://HOST/PATH" with no host or ours. */
static const char *local_path(const char *address, const char *host) {
    if (!tw_text_starts(address, "file:/")) {
        return NULL;
    }
    if (!tw_text_starts(address, "file://")) {
        return address + strlen("file:");
    }
    const char *named = address + strlen("file://");
    const size_t length = strcspn(named, "/" LINE_ENDS);
    const bool ours =
        length == 0 || tw_text_is_word(named, length, "localhost") || tw_text_is_word(named, length, host);
    return ours && named[length] == '/' ? named + length : NULL;
}

/* Returns what is wrong, or NULL. A percent sign with no digits stays, as some programs encode nothing. */
static const char *decode(const char *at, const char *end, char path[TW_MAX_PATH]) {
    for (size_t length = 0; length < TW_MAX_PATH; length++) {
        if (at == end) {
            path[length] = '\0';
            return NULL;
        }
        path[length] = *at++;
        if (path[length] == '%' && isxdigit((unsigned char)at[0]) && isxdigit((unsigned char)at[1])) {
            path[length] = (char)strtol((char[]){at[0], at[1], '\0'}, NULL, 16);
            at += 2;
        }
        if (path[length] == '\0') {
            return "no file can have that name";
        }
    }
    return "the path is too long";
}

bool tw_uri_list_take(const char **list, const char *host, char path[TW_MAX_PATH], tw_error *error) {
    const char *address = *list;
    const size_t length = strcspn(address, LINE_ENDS);
    *list += length;
    const char *encoded = local_path(address, host);
    const char *fault = encoded != NULL ? decode(encoded, *list, path) : "it is not a file on this machine";
    if (fault == NULL) {
        return true;
    }
    char start[TW_SHOWN_TEXT] = "";
    char shown[TW_SHOWN_TEXT];
    memcpy(start, address, length < sizeof start ? length : sizeof start - 1);
    return tw_fail(error, "%s: %s", tw_utf8_shown(start, shown), fault);
}
