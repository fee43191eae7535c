/* A relay's door for desktops, which is the other end of sealed.h. Until an address has returned a *cookie*,
 * which only someone at that address could have got, it costs no memory and is sent less than it sent. */
#ifndef TW_NET_DOOR_H
#define TW_NET_DOOR_H

#include "net/relay.h"
#include "net/sealed.h"

typedef struct tw_door tw_door;

/* Where a door's datagrams go. */
typedef struct tw_postbox {
    void (*send)(void *user, const tw_address *to, tw_bytes datagram);
    void *user;
} tw_postbox;

/* `peers` is the relay's limit. NULL if memory is short. */
tw_door *tw_door_create(tw_relay *relay, const tw_key *secret, uint32_t peers, tw_postbox postbox);
/* After its relay. */
void tw_door_destroy(tw_door *door);
/* False if the datagram was of no use. */
bool tw_door_receive(tw_door *door, const tw_address *from, tw_bytes datagram, uint64_t now);

/* Other doors may use its cookies, which are good for half a minute or more. */
void tw_door_make_cookie(const tw_door *door, const tw_address *address, uint64_t now,
                         uint8_t cookie[TW_COOKIE_SIZE]);
bool tw_door_takes_cookie(const tw_door *door, const tw_address *address, uint64_t now,
                          const uint8_t *cookie);

#endif
