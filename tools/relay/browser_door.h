/* A relay's door for browsers, which speak WebRTC: STUN to find the way, DTLS to seal it, and SCTP inside
 * that. As at the door for desktops, an address costs no memory, and is sent no more than it sent, until it
 * has returned a cookie. A program has at most one. */
#ifndef TW_RELAY_BROWSER_DOOR_H
#define TW_RELAY_BROWSER_DOOR_H

#include "certificate.h"
#include "net/door.h"

typedef struct tw_browser_door tw_browser_door;

typedef struct tw_browser_counts {
    uint64_t browsers;
    uint64_t failed_handshakes; /* Since it started. */
} tw_browser_counts;

/* It uses the cookies of `desktops`. */
tw_browser_door *tw_browser_door_create(tw_relay *relay, const tw_door *desktops,
                                        const tw_certificate *certificate, tw_postbox postbox,
                                        tw_error *error);
/* After its relay. */
void tw_browser_door_destroy(tw_browser_door *door);
/* False if the datagram was of no use. */
bool tw_browser_door_receive(tw_browser_door *door, const tw_address *from, tw_bytes datagram, uint64_t now);
/* With each tw_relay_work. */
void tw_browser_door_work(tw_browser_door *door, uint64_t now);
tw_browser_counts tw_browser_door_count(const tw_browser_door *door);

#endif
