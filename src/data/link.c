#include "data/link.h"

#include <stdio.h>

#include "base/text.h"

/* In small letters; NULL if the address starts with none of them. */
static const char *scheme_of(const char *address) {
    static const char *const schemes[] = {"https://", "http://", "mailto:"};
    for (int i = 0; i < TW_COUNT(schemes); i++) {
        char start[sizeof "https://"];
        snprintf(start, strlen(schemes[i]) + 1, "%.8s", address);
        if (tw_text_same(start, schemes[i])) {
            return schemes[i];
        }
    }
    return NULL;
}

static bool is_hex(char letter) {
    return letter != '\0' && strchr("0123456789abcdefABCDEF", letter) != NULL;
}

/* By RFC 3986. An escape that is there already stays. */
static bool may_stand(const char *at) {
    const unsigned char byte = (unsigned char)*at;
    return byte == '%' ? is_hex(at[1]) && is_hex(at[2])
                       : byte > ' ' && byte < 0x7F && strchr("\"<>\\^`{|}", byte) == NULL;
}

bool tw_link_encode(const char *address, char url[TW_MAX_LINK], tw_error *error) {
    char shown[TW_SHOWN_TEXT];
    address = address != NULL ? address : "";
    const char *scheme = scheme_of(address);
    if (scheme == NULL) {
        return tw_fail(error, "\"%s\" is not opened: a link starts with https://, http:// or mailto:",
                       tw_utf8_shown(address, shown));
    }
    size_t length = strlen(scheme);
    if (scheme[length - 1] == '/' && strcspn(address + length, "/?#\\") == 0) {
        return tw_fail(error, "\"%s\" is not opened: it names no site", tw_utf8_shown(address, shown));
    }
    memcpy(url, scheme, length + 1);
    for (const char *at = address + length; *at != '\0'; at++) {
        length += (size_t)snprintf(url + length, TW_MAX_LINK - length, may_stand(at) ? "%c" : "%%%02X",
                                   (unsigned char)*at);
        if (length >= TW_MAX_LINK) {
            return tw_fail(error, "\"%s\" is not opened: a link has at most %d bytes",
                           tw_utf8_shown(address, shown), TW_MAX_LINK - 1);
        }
    }
    return true;
}
