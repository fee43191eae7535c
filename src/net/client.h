/* A game's side of a room. It gets in, keeps the room's log and what the relay says of the rest, and after a
 * silence dials again and takes up its seat. It does not look inside the log. */
#ifndef TW_NET_CLIENT_H
#define TW_NET_CLIENT_H

#include "net/link.h"
#include "net/pipe.h"

typedef struct tw_client_desc {
    /* NULL, with the error set, if it can't even try. */
    tw_pipe *(*dial)(void *user, tw_error *error);
    void *user;
    int seats; /* None to watch. */
    tw_name name;

    /* To join. With no code it makes a room. */
    tw_room_code code;
    uint8_t token[TW_TOKEN_SIZE]; /* From an earlier visit, or zeroes. */

    /* To make one. */
    int tick_rate, capacity, wait_for;
    tw_bytes start; /* Copied. */
} tw_client_desc;

typedef enum tw_client_phase {
    TW_CLIENT_CONNECTING,
    TW_CLIENT_IN_ROOM,
    TW_CLIENT_RECONNECTING,
    TW_CLIENT_ENDED
} tw_client_phase;

typedef struct tw_roster_entry {
    uint32_t id;
    uint8_t seats;
    tw_presence presence;
    tw_name name;
    int ping; /* In milliseconds, or minus one. */
} tw_roster_entry;

typedef struct tw_roster {
    int flags;
    uint32_t host;
    int count;
    tw_roster_entry entries[TW_MAX_MEMBERS];
} tw_roster;

/* NULL if nobody has that id. */
const tw_roster_entry *tw_roster_find(const tw_roster *roster, uint32_t id);
/* Its own, or else one from its seat. */
tw_name tw_roster_name(const tw_roster_entry *entry);

/* It must stay where it is. */
typedef struct tw_client {
    tw_client_desc desc; /* With the room's code and the token, once it has them. */
    tw_client_phase phase;
    tw_reason reason; /* Why it has ended, and the number that goes with that. */
    uint32_t reason_number;
    tw_error words;

    tw_pipe *pipe;
    tw_link link;
    tw_inflow log;
    uint64_t dialled, last_in_room, last_polled;

    uint32_t visits; /* How often it has been welcomed. All that it had sent before the last may be lost. */
    uint32_t id;
    uint8_t seats;
    uint32_t log_at_welcome;
    bool is_ready;
    uint32_t last_input_tick;

    tw_roster roster;
    bool clock_runs;
    uint32_t clock_tick, clock_stamp; /* By the relay's clock, when that tick is due. */
    uint32_t desync_tick;             /* Unless zero, another machine has had one. The reader clears it. */
    tw_name desync_name;
    uint64_t packets_sent, bytes_sent, packets_received, bytes_received;
} tw_client;

void tw_client_open(tw_client *client, tw_client_desc desc, uint64_t now);
/* Leaves the room, with words of the caller's unless it has ended already. What it knows can still be read.
 */
void tw_client_end(tw_client *client, const char *words, uint64_t now);
void tw_client_close(tw_client *client, uint64_t now);

/* At the start and at the end of each frame. */
void tw_client_receive(tw_client *client, uint64_t now);
void tw_client_send(tw_client *client, uint64_t now);
bool tw_client_is_in_trouble(const tw_client *client, uint64_t now);

/* False while the room's clock stands, or is not known. Otherwise gives the tick, with its fraction, that
 * will be due when what is sent now arrives. */
bool tw_client_arrival_tick(const tw_client *client, int tick_rate, uint64_t now, double *tick);

/* These do nothing unless it is in the room. Input is for a later tick each time. */
void tw_client_say(tw_client *client, tw_game_message kind, tw_bytes body);
void tw_client_say_count(tw_client *client, tw_game_message kind, uint32_t count);
void tw_client_say_ready(tw_client *client);
void tw_client_say_input(tw_client *client, uint32_t tick, tw_bytes input);

#endif
