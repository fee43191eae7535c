/* Internet addresses, as numbers. Names are never looked up: a browser could not use them for this. */
#ifndef TW_PLATFORM_ADDRESS_H
#define TW_PLATFORM_ADDRESS_H

#include <string.h>

#include <tickwell/core.h>

typedef struct tw_address {
    uint8_t ip[16]; /* An IPv4 address is mapped: ten zeroes, 255, 255, and its own four bytes. */
    uint16_t port;
} tw_address;

typedef struct tw_address_text {
    char text[64];
} tw_address_text;

/* Reads "192.0.2.1:7777" or "[2001:db8::1]:7777" from the first `length` bytes. */
bool tw_address_read(const char *text, size_t length, tw_address *address);
tw_address_text tw_address_write(const tw_address *address);
/* With no port and no brackets. */
tw_address_text tw_address_write_ip(const tw_address *address);

static inline tw_address tw_ipv4(uint8_t a, uint8_t b, uint8_t c, uint8_t d, uint16_t port) {
    return (tw_address){{[10] = 255, 255, a, b, c, d}, port};
}

static inline bool tw_address_is_ipv4(const tw_address *address) {
    return memcmp(address->ip, (const uint8_t[12]){[10] = 255, 255}, 12) == 0;
}

static inline bool tw_address_is_loopback(const tw_address *address) {
    return tw_address_is_ipv4(address) ? address->ip[12] == 127
                                       : memcmp(address->ip, (const uint8_t[16]){[15] = 1}, 16) == 0;
}

/* 0.0.0.0 or ::, which stand for all of a machine's. */
static inline bool tw_address_is_any(const tw_address *address) {
    const size_t start = tw_address_is_ipv4(address) ? 12 : 0;
    return memcmp(address->ip + start, (const uint8_t[16]){0}, 16 - start) == 0;
}

static inline bool tw_address_equals(const tw_address *a, const tw_address *b) {
    return a->port == b->port && memcmp(a->ip, b->ip, sizeof a->ip) == 0;
}

#endif
