#include "platform/pad_filter.h"

#include <stdlib.h>

#include "base/log.h"
#include "base/text.h"
#include "platform/file.h"

#define STEAM_VIRTUAL_PAD 0x11FF
#define MAX_LIST_BYTES (1U << 20)

typedef enum listing { LIST_IS_EMPTY, NOT_LISTED, LISTED } listing;

/* As in SDL, anything may stand between the numbers of "0xAAAA/0xBBBB,0xCCCC/0xDDDD". */
static bool next_number(const char **text, unsigned long *number) {
    char *end = strstr(*text, "0x");
    if (end == NULL) {
        return false;
    }
    *number = strtoul(end, &end, 16);
    *text = end;
    return true;
}

static listing search_text(const char *text, uint16_t vendor, uint16_t product) {
    listing found = LIST_IS_EMPTY;
    unsigned long pair[2];
    while (found != LISTED && next_number(&text, &pair[0]) && next_number(&text, &pair[1])) {
        found = pair[0] == vendor && pair[1] == product ? LISTED : NOT_LISTED;
    }
    return found;
}

/* The list may be "@FILE". */
static listing search(const char *list, uint16_t vendor, uint16_t product) {
    if (list == NULL || list[0] != '@') {
        return search_text(list != NULL ? list : "", vendor, product);
    }
    tw_buffer bytes = {0};
    tw_buffer text = {0};
    tw_error error;
    if (!tw_file_read(list + 1, MAX_LIST_BYTES, &bytes, &error) ||
        !tw_text_decode(list + 1, bytes.bytes, bytes.size, &text, &error)) {
        TW_WARN_ONCE("a list of gamepads to ignore is not used: %s", error.message);
    }
    tw_buffer_free(&bytes);
    listing found = search_text(tw_buffer_text(&text), vendor, product);
    tw_buffer_free(&text);
    return found;
}

bool tw_steam_offers_pads(tw_read_variable *variable) {
    const char *value = variable("SDL_GAMECONTROLLER_ALLOW_STEAM_VIRTUAL_GAMEPAD");
    return value != NULL && value[0] != '\0' && value[0] != '0' && !tw_text_same(value, "false");
}

bool tw_pad_is_ignored(uint16_t vendor, uint16_t product, tw_read_variable *variable) {
    /* Steam's lists may rule out everything, and count on this. */
    if (vendor == TW_VENDOR_VALVE && product == STEAM_VIRTUAL_PAD && tw_steam_offers_pads(variable)) {
        return false;
    }
    listing allowed = search(variable("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT"), vendor, product);
    if (allowed != LIST_IS_EMPTY) {
        return allowed == NOT_LISTED;
    }
    return search(variable("SDL_GAMECONTROLLER_IGNORE_DEVICES"), vendor, product) == LISTED;
}
