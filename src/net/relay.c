#include "net/relay.h"

#include <tickwell/memory.h>

#include "base/hash.h"
#include "net/room.h"

/* Addresses share a table that never grows, at places that a stranger can't foresee. */
enum { TALLIES = 1 << 15 };
/* In each call of tw_relay_work, which holds a download to about 4 MB a second. */
enum { PACKETS_AT_ONCE = 8 };

static const tw_rate handshakes_of_address = {128, 4}, all_handshakes = {2000, 1000};
static const tw_rate wrong_codes = {10, 0.2};
static const tw_rate packets_of_peer = {1000, 1200};
static const uint64_t time_to_ask = 8 * TW_SECOND;

struct tw_relay {
    tw_relay_desc desc;
    uint64_t salt;
    bool is_draining;
    tw_buffer peers, rooms; /* Of pointers. */
    tw_log_archive archive;
    tw_relay_counts counts;
    tw_allowance handshakes;
    uint32_t tally_count;
    tw_address_tally *tallies;
};

static size_t count_of(const tw_buffer *pointers) {
    return pointers->size / sizeof(void *);
}

static tw_peer **peers_of(const tw_relay *relay) {
    return (tw_peer **)(void *)relay->peers.bytes;
}

static tw_room **rooms_of(const tw_relay *relay) {
    return (tw_room **)(void *)relay->rooms.bytes;
}

tw_relay *tw_relay_create(tw_relay_desc desc) {
    const uint32_t tally_count = desc.limits.peers < TALLIES / 8 ? 8 * desc.limits.peers : TALLIES;
    tw_relay *relay = tw_alloc(sizeof *relay);
    tw_address_tally *tallies = relay != NULL ? tw_alloc(tally_count * sizeof *tallies) : NULL;
    if (tallies == NULL) {
        tw_free(relay, sizeof *relay);
        return NULL;
    }
    *relay = (tw_relay){desc, .archive = {desc.archive, desc.limits.all_log_bytes},
                        .tally_count = tally_count, .tallies = tallies};
    desc.random(&relay->salt, sizeof relay->salt);
    return relay;
}

/* A household has a whole IPv6 network. */
static uint64_t origin_of(const tw_relay *relay, const tw_address *address) {
    return tw_hash(address->ip, tw_address_is_ipv4(address) ? 16 : 8, relay->salt);
}

tw_reason tw_relay_screen(tw_relay *relay, const tw_address *address, uint64_t now) {
    tw_address_tally *tally = &relay->tallies[origin_of(relay, address) % relay->tally_count];
    tw_reason reason = TW_NO_REASON;
    if (!tw_address_is_loopback(address) &&
        (tally->peers >= relay->desc.limits.peers_per_address ||
         !tw_allowance_spend(&tally->handshakes, handshakes_of_address, 1, now))) {
        reason = TW_TOO_MANY_FROM_ADDRESS;
    } else if (count_of(&relay->peers) >= relay->desc.limits.peers ||
               !tw_allowance_spend(&relay->handshakes, all_handshakes, 1, now)) {
        reason = TW_RELAY_FULL;
    }
    relay->counts.refusals += reason != TW_NO_REASON;
    return reason;
}

tw_peer *tw_relay_admit(tw_relay *relay, const tw_address *address, tw_peer_outlet outlet, uint64_t now) {
    tw_peer *peer = tw_alloc(sizeof *peer);
    if (peer == NULL || !tw_buffer_append(&relay->peers, &peer, sizeof(tw_peer *))) {
        tw_free(peer, sizeof *peer);
        return NULL;
    }
    const uint64_t origin = origin_of(relay, address);
    *peer = (tw_peer){.outlet = outlet,
                      .origin = origin,
                      .is_on_loopback = tw_address_is_loopback(address),
                      .tally = &relay->tallies[origin % relay->tally_count],
                      .closes_at = now + time_to_ask};
    tw_link_open(&peer->link, false, now);
    peer->tally->peers++;
    return peer;
}

static tw_room *find_room(const tw_relay *relay, const tw_room_code *code) {
    for (size_t i = 0; i < count_of(&relay->rooms); i++) {
        if (memcmp(rooms_of(relay)[i]->code.text, code->text, TW_CODE_LENGTH) == 0) {
            return rooms_of(relay)[i];
        }
    }
    return NULL;
}

static tw_room_code new_code(const tw_relay *relay) {
    static const char characters[] = TW_CODE_CHARACTERS;
    tw_room_code code = {{relay->desc.letter}};
    do {
        uint64_t bits;
        relay->desc.random(&bits, sizeof bits);
        for (int i = 1; i < TW_CODE_LENGTH; i++, bits /= sizeof characters - 1) {
            code.text[i] = characters[bits % (sizeof characters - 1)];
        }
    } while (find_room(relay, &code) != NULL);
    return code;
}

static tw_reason create(tw_relay *relay, tw_peer *peer, tw_reader *body, tw_join_request *request,
                        uint64_t now) {
    const tw_relay_limits *limits = &relay->desc.limits;
    tw_room_desc desc;
    desc.tick_rate = tw_read_count(body);
    desc.capacity = tw_read_u8(body);
    desc.wait_for = tw_read_u8(body);
    if (body->overrun || desc.tick_rate < 1 || desc.tick_rate > TW_MAX_ROOM_TICK_RATE || request->seats < 1 ||
        request->seats > desc.capacity || desc.capacity > TW_MAX_PLAYERS) {
        return TW_MISUNDERSTOOD;
    }
    if (relay->is_draining || count_of(&relay->rooms) >= limits->rooms ||
        relay->archive.bytes > limits->all_log_bytes / 4 * 3) {
        return relay->is_draining ? TW_RELAY_STOPPING : TW_RELAY_FULL;
    }
    if (!peer->is_on_loopback && peer->tally->rooms >= limits->rooms_per_address) {
        return TW_TOO_MANY_FROM_ADDRESS;
    }
    const tw_room_code code = new_code(relay);
    tw_room *room = tw_alloc(sizeof *room);
    if (room == NULL || !tw_buffer_append(&relay->rooms, &room, sizeof(tw_room *))) {
        tw_free(room, sizeof *room);
        return TW_RELAY_FULL;
    }
    *room = (tw_room){code, desc, &relay->counts, peer->tally, .last_occupied = now, .last_pulse = now};
    tw_kept_log_open(&room->log, &relay->archive, limits->log_bytes);
    room->tally->rooms++;
    relay->counts.rooms_made++;
    tw_room_join(room, peer, NULL, request, now);
    return TW_NO_REASON;
}

/* Past the limit a right code is refused like a wrong one, or guessing could go on. A token is no guess. */
static tw_reason join(tw_relay *relay, tw_peer *peer, tw_reader *body, tw_join_request *request,
                      uint64_t now) {
    tw_room_code code = {""};
    uint8_t token[TW_TOKEN_SIZE];
    tw_read_into(body, code.text, TW_CODE_LENGTH);
    tw_read_into(body, token, sizeof token);
    request->resumes = tw_read_u8(body) != 0;
    request->log_size = tw_read_count(body);
    if (body->overrun || request->seats > TW_MAX_PLAYERS) {
        return TW_MISUNDERSTOOD;
    }
    tw_room *room = find_room(relay, &code);
    tw_member *returning = room != NULL ? tw_room_find(room, token) : NULL;
    if (returning == NULL && !tw_allowance_has(&peer->tally->guesses, wrong_codes, 1, now)) {
        return TW_TOO_MANY_GUESSES;
    }
    if (room == NULL) {
        tw_allowance_spend(&peer->tally->guesses, wrong_codes, 1, now);
        relay->counts.wrong_codes++;
        return TW_NO_SUCH_ROOM;
    }
    tw_room_join(room, peer, returning, request, now);
    return TW_NO_REASON;
}

static void take_request(tw_relay *relay, tw_peer *peer, uint64_t now) {
    int kind;
    tw_reader body;
    if (!tw_link_peek(&peer->link, &kind, &body)) {
        return;
    }
    const uint32_t version = tw_read_count(&body);
    tw_join_request request = {tw_read_u8(&body)};
    request.name = tw_name_from(tw_read_counted(&body));
    relay->desc.random(request.token, sizeof request.token);
    const tw_reason reason = version != TW_PROTOCOL_VERSION ? TW_OTHER_PROTOCOL
                             : kind == TW_SAY_CREATE        ? create(relay, peer, &body, &request, now)
                             : kind == TW_SAY_JOIN          ? join(relay, peer, &body, &request, now)
                                                            : TW_MISUNDERSTOOD;
    tw_link_take(&peer->link);
    if (reason != TW_NO_REASON) {
        relay->counts.refusals++;
        tw_peer_dismiss(peer, reason, 0, now);
    }
}

void tw_relay_receive(tw_relay *relay, tw_peer *peer, tw_bytes packet, uint64_t now) {
    if (!tw_allowance_spend(&peer->packets, packets_of_peer, 1, now)) {
        relay->counts.throttled_packets++;
        return;
    }
    tw_link_receive(&peer->link, packet, now);
    if (peer->member == NULL && !peer->is_dismissed) {
        take_request(relay, peer, now);
    }
}

void tw_relay_lose(tw_peer *peer) {
    /* One that said goodbye has left, which its room is about to see. */
    if (!peer->link.has_heard_goodbye) {
        tw_peer_dismiss(peer, TW_NO_REASON, 0, peer->link.last_heard);
    }
}

static void close_room(tw_room *room, tw_reason reason, uint64_t now) {
    tw_room_close(room, reason, now);
    room->tally->rooms--;
    tw_free(room, sizeof *room);
}

static void close_peer(tw_peer *peer) {
    peer->outlet.close(peer->outlet.user);
    peer->tally->peers--;
    tw_link_close(&peer->link);
    tw_free(peer, sizeof *peer);
}

static void send_what_is_due(tw_peer *peer, uint64_t now) {
    tw_writer packet;
    for (int i = 0;
         i < PACKETS_AT_ONCE && peer->link.has_heard && tw_link_next_packet(&peer->link, now, &packet); i++) {
        if (peer->link.log_source == NULL || !((const tw_kept_log *)peer->link.log_source)->has_failed) {
            peer->outlet.send(peer->outlet.user, tw_written(&packet));
        }
    }
}

/* Before the archive is full, which would end whichever room wrote next. */
static void end_longest_log(tw_relay *relay) {
    tw_kept_log *longest = &rooms_of(relay)[0]->log;
    for (size_t i = 1; i < count_of(&relay->rooms); i++) {
        longest = rooms_of(relay)[i]->log.size > longest->size ? &rooms_of(relay)[i]->log : longest;
    }
    longest->has_failed = true;
}

void tw_relay_work(tw_relay *relay, uint64_t now) {
    if (relay->archive.bytes > relay->archive.limit / 8 * 7) {
        end_longest_log(relay);
    }
    size_t kept = 0;
    for (size_t i = 0; i < count_of(&relay->rooms); i++) {
        tw_room *room = rooms_of(relay)[i];
        tw_room_run(room, now);
        if (tw_room_follow_members(room, now)) {
            rooms_of(relay)[kept++] = room;
        } else {
            close_room(room, room->log.has_failed ? TW_LOG_FULL : TW_MAKER_LEFT, now);
        }
    }
    relay->rooms.size = kept * sizeof(tw_room *);
    kept = 0;
    for (size_t i = 0; i < count_of(&relay->peers); i++) {
        tw_peer *peer = peers_of(relay)[i];
        if (peer->member == NULL && (now >= peer->closes_at || peer->link.has_heard_goodbye)) {
            close_peer(peer);
        } else {
            send_what_is_due(peer, now);
            peers_of(relay)[kept++] = peer;
        }
    }
    relay->peers.size = kept * sizeof(tw_peer *);
}

void tw_relay_destroy(tw_relay *relay, uint64_t now) {
    if (relay == NULL) {
        return;
    }
    for (size_t i = 0; i < count_of(&relay->rooms); i++) {
        close_room(rooms_of(relay)[i], TW_RELAY_STOPPING, now);
    }
    for (size_t i = 0; i < count_of(&relay->peers); i++) {
        /* Nothing can be acknowledged now, so it is said as if several rounds had passed. */
        for (uint64_t round = 0; round < 4; round++) {
            send_what_is_due(peers_of(relay)[i], now + round * TW_SILENCE_LIMIT);
        }
        close_peer(peers_of(relay)[i]);
    }
    tw_buffer_free(&relay->archive.free_blocks);
    tw_buffer_free(&relay->peers);
    tw_buffer_free(&relay->rooms);
    tw_free(relay->tallies, relay->tally_count * sizeof *relay->tallies);
    tw_free(relay, sizeof *relay);
}

void tw_relay_drain(tw_relay *relay) {
    relay->is_draining = true;
    for (size_t i = 0; i < count_of(&relay->rooms); i++) {
        rooms_of(relay)[i]->is_draining = true;
        tw_room_note_change(rooms_of(relay)[i]);
    }
}

tw_relay_counts tw_relay_count(const tw_relay *relay) {
    tw_relay_counts counts = relay->counts;
    counts.peers = count_of(&relay->peers);
    counts.rooms = count_of(&relay->rooms);
    counts.log_bytes = relay->archive.bytes;
    for (size_t i = 0; i < counts.peers; i++) {
        const tw_member *member = peers_of(relay)[i]->member;
        counts.watchers += member != NULL && member->seats == 0;
        counts.players += member != NULL ? tw_count_seats(member->seats) : 0;
    }
    return counts;
}

tw_room_code tw_relay_first_code(const tw_relay *relay) {
    return count_of(&relay->rooms) > 0 ? rooms_of(relay)[0]->code : (tw_room_code){""};
}
