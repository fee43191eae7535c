/* One room of a relay. It owns the clock and the log, and decides who is in, so machines never have to agree
 * among themselves. */
#ifndef TW_NET_ROOM_H
#define TW_NET_ROOM_H

#include "net/allowance.h"
#include "net/kept_log.h"
#include "net/relay.h"

enum { TW_KEPT_HASH_BATCHES = 12, TW_MAX_BANS = 16 };

typedef struct tw_room tw_room;
typedef struct tw_member tw_member;

/* What a relay has seen of one address, or of several that share its place in a table. */
typedef struct tw_address_tally {
    uint32_t peers, rooms;
    tw_allowance handshakes, guesses;
} tw_address_tally;

/* A connection. A member outlasts it, and may get another. */
struct tw_peer {
    tw_link link;
    tw_peer_outlet outlet;
    uint64_t origin; /* A hash of its address, less the part that a household can change at will. */
    bool is_on_loopback;
    tw_address_tally *tally;
    tw_allowance packets;
    tw_member *member;
    bool is_dismissed;
    uint64_t closes_at; /* Unless it is a member. */
};

typedef struct tw_hash_batch {
    uint32_t number, size;
    uint8_t bytes[2 * TW_MAX_HASH_BATCH];
} tw_hash_batch;

struct tw_member {
    uint32_t id; /* They count up, so the least is the oldest. */
    uint8_t token[TW_TOKEN_SIZE];
    tw_name name;
    uint8_t seats; /* A bit for each, and none for a watcher. */
    tw_peer *peer; /* NULL once it is dropped. */
    uint64_t origin, dropped_at;
    tw_presence presence;
    bool is_ready, is_seated, has_left;
    bool needs_roster, needs_pulse;

    uint32_t last_input_tick; /* Each input's tick counts from the last's. */
    uint32_t input_through;   /* Its input has come for all ticks before this. */
    tw_allowance logged;
    tw_hash_batch hashes[TW_KEPT_HASH_BATCHES];
};

typedef struct tw_room_desc {
    uint32_t tick_rate, capacity;
    uint32_t wait_for; /* It begins when so many players are ready, or if zero when the host says. */
} tw_room_desc;

struct tw_room {
    tw_room_code code;
    tw_room_desc desc;
    tw_relay_counts *counts;
    tw_address_tally *tally; /* Its maker's. */
    tw_kept_log log;
    tw_allowance logged_by_hosts;

    tw_member *members[TW_MAX_MEMBERS]; /* Oldest first. */
    int member_count;
    uint32_t last_id;
    uint32_t host; /* An id, or zero. */
    uint64_t bans[TW_MAX_BANS];
    uint32_t ban_count;
    bool is_made, is_begun, is_locked, is_draining;
    uint64_t last_occupied, last_pulse;

    bool is_running;
    uint32_t open_tick;
    uint32_t epoch_tick; /* Which is due at `epoch`. */
    uint64_t epoch;

    bool is_disputed;
    uint32_t disputed_batch;
    uint64_t dispute_ends;
};

typedef struct tw_join_request {
    uint32_t seats; /* How many. */
    tw_name name;
    uint8_t token[TW_TOKEN_SIZE]; /* For a new member. */
    bool resumes;                 /* It is the same program that had the seat, and has `log_size` bytes. */
    uint32_t log_size;
} tw_join_request;

/* Tells a peer why, and soon closes it. */
void tw_peer_dismiss(tw_peer *peer, tw_reason reason, uint32_t number, uint64_t now);

/* NULL if nobody has that token. */
tw_member *tw_room_find(const tw_room *room, const uint8_t token[TW_TOKEN_SIZE]);
/* Welcomes the peer, as `returning` if that is not NULL, or else dismisses it. */
void tw_room_join(tw_room *room, tw_peer *peer, tw_member *returning, const tw_join_request *request,
                  uint64_t now);
/* Takes a member out for good, and tells its peer why. */
void tw_room_expel(tw_room *room, tw_member *member, tw_reason reason, uint32_t number, uint64_t now);
void tw_room_remove_by_host(tw_room *room, uint32_t id, uint64_t now);
/* Follows who has come, gone or fallen silent, and tells the members. False when the room is over. */
bool tw_room_follow_members(tw_room *room, uint64_t now);
void tw_room_note_change(tw_room *room);
/* Expels everybody, and frees what it holds. */
void tw_room_close(tw_room *room, tw_reason reason, uint64_t now);
void tw_room_log(tw_room *room, tw_record_kind kind, const tw_member *member, tw_bytes body);
void tw_room_seat(tw_room *room, tw_member *member);
void tw_room_begin(tw_room *room);

/* In room_clock.c: takes what members have said, and closes the ticks that are due. */
void tw_room_run(tw_room *room, uint64_t now);
uint64_t tw_room_due(const tw_room *room, uint32_t tick);

/* In hash_vote.c. */
void tw_room_take_hashes(tw_room *room, tw_member *member, tw_reader *body, uint64_t now);
void tw_room_settle_dispute(tw_room *room, uint64_t now);

#endif
