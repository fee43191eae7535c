/* A relay: rooms, and the machines in them. It knows nothing of any game, nor of sockets, sealing or the
 * clock. A *door* proves each machine's address, and then admits it as a *peer*. */
#ifndef TW_NET_RELAY_H
#define TW_NET_RELAY_H

#include <stdio.h>

#include "net/protocol.h"
#include "platform/address.h"

typedef struct tw_relay tw_relay;
typedef struct tw_peer tw_peer;

/* Those for an address do not hold on loopback, where a proxy or a test stands for many machines. */
typedef struct tw_relay_limits {
    uint32_t peers, rooms, peers_per_address, rooms_per_address;
    uint32_t log_bytes;
    uint64_t all_log_bytes;
} tw_relay_limits;

#define TW_USUAL_RELAY_LIMITS ((tw_relay_limits){4096, 2048, 64, 16, TW_MAX_ROOM_LOG, UINT64_C(4) << 30})

typedef struct tw_relay_desc {
    tw_relay_limits limits;
    char letter;   /* Starts its codes. */
    FILE *archive; /* For the logs, or NULL to keep them in memory. It stays the caller's. */
    void (*random)(void *bytes, size_t size);
} tw_relay_desc;

typedef struct tw_relay_counts {
    uint64_t peers, rooms, players, watchers, log_bytes;
    /* Since it started. */
    uint64_t rooms_made, joins, refusals, wrong_codes, drops, desyncs, ticks, late_inputs, throttled_packets;
} tw_relay_counts;

/* How a relay reaches one peer. `close` is the last call, and the peer is then gone. */
typedef struct tw_peer_outlet {
    void (*send)(void *user, tw_bytes packet);
    void (*close)(void *user);
    void *user;
} tw_peer_outlet;

/* NULL if memory is short. */
tw_relay *tw_relay_create(tw_relay_desc desc);
/* Tells everybody, and closes every peer. */
void tw_relay_destroy(tw_relay *relay, uint64_t now);

/* Before a door spends anything on a machine whose address it has proved: why not to, if there is a reason.
 */
tw_reason tw_relay_screen(tw_relay *relay, const tw_address *address, uint64_t now);
/* Just after that. NULL if memory is short. */
tw_peer *tw_relay_admit(tw_relay *relay, const tw_address *address, tw_peer_outlet outlet, uint64_t now);
void tw_relay_receive(tw_relay *relay, tw_peer *peer, tw_bytes packet, uint64_t now);
/* When its door can no longer reach it. It is closed by the next call below. */
void tw_relay_lose(tw_peer *peer);
/* Closes the ticks that are due, and sends what is. Call it every 2 ms or so while there are peers. */
void tw_relay_work(tw_relay *relay, uint64_t now);

/* From now on it makes no rooms, and those that it has are told. */
void tw_relay_drain(tw_relay *relay);
tw_relay_counts tw_relay_count(const tw_relay *relay);
/* Empty if it has no room. */
tw_room_code tw_relay_first_code(const tw_relay *relay);

#endif
