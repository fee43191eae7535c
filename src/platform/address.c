#define _POSIX_C_SOURCE 200809L

#include "platform/address.h"

#include <stdio.h>

#include "base/text.h"
#include "platform/system_sockets.h"

bool tw_address_read(const char *text, size_t length, tw_address *address) {
    tw_address_text copy;
    if (length >= sizeof copy.text) {
        return false;
    }
    snprintf(copy.text, sizeof copy.text, "%.*s", (int)length, text);
    char *colon = strrchr(copy.text, ':');
    uint64_t port;
    if (colon == NULL || !tw_text_to_count(colon + 1, &port) || port > UINT16_MAX) {
        return false;
    }
    *address = tw_ipv4(0, 0, 0, 0, (uint16_t)port);
    *colon = '\0';
    if (copy.text[0] == '[' && colon[-1] == ']') {
        colon[-1] = '\0';
        return inet_pton(AF_INET6, copy.text + 1, address->ip) == 1;
    }
    return inet_pton(AF_INET, copy.text, address->ip + 12) == 1;
}

tw_address_text tw_address_write_ip(const tw_address *address) {
    tw_address_text ip = {""};
    const bool is_ipv4 = tw_address_is_ipv4(address);
    inet_ntop(is_ipv4 ? AF_INET : AF_INET6, address->ip + (is_ipv4 ? 12 : 0), ip.text, sizeof ip.text);
    return ip;
}

tw_address_text tw_address_write(const tw_address *address) {
    tw_address_text whole;
    snprintf(whole.text, sizeof whole.text, tw_address_is_ipv4(address) ? "%.46s:%d" : "[%.46s]:%d",
             tw_address_write_ip(address).text, address->port);
    return whole;
}
