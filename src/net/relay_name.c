#include "net/relay_name.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"
#include "net/protocol.h"

static void read_hexadecimal(const char *text, uint8_t bytes[TW_KEY_SIZE]) {
    for (size_t i = 0; i < TW_KEY_SIZE; i++) {
        bytes[i] = (uint8_t)strtoul((const char[]){text[2 * i], text[2 * i + 1], '\0'}, NULL, 16);
    }
}

static bool read_name(const char *text, tw_relay_name *name, tw_error *error) {
    /* The whole of the line that the relay printed will do. */
    text += tw_text_starts(text, "relay ") ? strlen("relay ") : 0;
    const size_t length = strcspn(text, "/");
    if (text[length] != '/') {
        return tw_fail(error, "\"%.60s\" has no key; a relay is named ADDRESS:PORT/KEY, as it prints", text);
    }
    if (!tw_address_read(text, length, &name->address) || name->address.port == 0) {
        return tw_fail(error, "\"%.*s\" is not an address and a port in numbers, such as 192.0.2.1:7777",
                       tw_min_int((int)length, 60), text);
    }
    const char *key = text + length + 1;
    if (strlen(key) != 4 * (size_t)TW_KEY_SIZE || strspn(key, "0123456789abcdefABCDEF") != strlen(key)) {
        return tw_fail(error,
                       "the key of the relay %.*s is cut short or mistyped: it has %d hexadecimal digits",
                       (int)length, text, 4 * TW_KEY_SIZE);
    }
    read_hexadecimal(key, name->key);
    read_hexadecimal(key + 2 * (size_t)TW_KEY_SIZE, name->fingerprint);
    return true;
}

bool tw_relay_list_read(tw_relay_list *list, const char *text, tw_error *error) {
    while (*text != '\0') {
        const size_t length = strcspn(text, "|");
        char one[2 * sizeof(tw_relay_name_text)];
        snprintf(one, sizeof one, "%.*s", (int)(length < sizeof one ? length : sizeof one), text);
        if (list->count == TW_MAX_RELAYS) {
            return tw_fail(error, "a game can know at most %d relays", TW_MAX_RELAYS);
        }
        if (!read_name(tw_text_trim(one), &list->names[list->count], error)) {
            return false;
        }
        list->count++;
        text += length + (text[length] == '|');
    }
    return true;
}

tw_relay_name_text tw_relay_name_write(const tw_relay_name *name) {
    tw_relay_name_text whole;
    char *end =
        whole.text + snprintf(whole.text, sizeof whole.text, "%s/", tw_address_write(&name->address).text);
    for (int i = 0; i < 2 * TW_KEY_SIZE; i++) {
        end += snprintf(end, 3, "%02x", i < TW_KEY_SIZE ? name->key[i] : name->fingerprint[i - TW_KEY_SIZE]);
    }
    return whole;
}

char tw_relay_letter(const uint8_t key[TW_KEY_SIZE]) {
    static const char characters[] = TW_CODE_CHARACTERS;
    return characters[(size_t)(key[0] | key[1] << 8) % (sizeof characters - 1)];
}
