/* Who is in a room. */
#include "net/room.h"

#include <tickwell/memory.h>

/* A dropped member's seat goes to nobody else for this long, and then only if there is no other. */
static const uint64_t seat_keeping = 30 * TW_SECOND;
static const uint64_t farewell = 3 * TW_SECOND;
static const uint64_t pulse_interval = 2 * TW_SECOND;

void tw_peer_dismiss(tw_peer *peer, tw_reason reason, uint32_t number, uint64_t now) {
    tw_writer body;
    body.size = 0;
    tw_write_count(&body, reason);
    tw_write_count(&body, number);
    if (reason != TW_NO_REASON) {
        tw_link_say(&peer->link, TW_TELL_END, tw_written(&body));
    }
    if (peer->member != NULL) {
        peer->member->peer = NULL;
        peer->member->dropped_at = now;
    }
    peer->member = NULL;
    tw_link_send_log(&peer->link, NULL, 0);
    peer->is_dismissed = true;
    peer->closes_at = reason != TW_NO_REASON ? now + farewell : now;
}

void tw_room_note_change(tw_room *room) {
    for (int i = 0; i < room->member_count; i++) {
        room->members[i]->needs_roster = true;
    }
}

void tw_room_log(tw_room *room, tw_record_kind kind, const tw_member *member, tw_bytes body) {
    const uint32_t seats = member != NULL ? member->seats : 1;
    tw_kept_log_add(&room->log, (tw_record){kind, tw_first_seat(seats), body});
}

void tw_room_seat(tw_room *room, tw_member *member) {
    tw_writer body;
    body.size = 0;
    tw_write_number(&body, member->seats, 1);
    tw_write_bytes(&body, member->name.text, strlen(member->name.text));
    tw_room_log(room, TW_RECORD_SEATED, member, tw_written(&body));
    member->is_seated = true;
    member->input_through = 0;
}

static void unseat(tw_room *room, tw_member *member) {
    if (member->is_seated) {
        tw_room_log(room, TW_RECORD_LEFT, member, (tw_bytes){0});
    }
    member->is_seated = member->is_ready = false;
    memset(member->hashes, 0, sizeof member->hashes);
}

void tw_room_begin(tw_room *room) {
    for (int i = 0; i < room->member_count; i++) {
        if (room->members[i]->is_ready && room->members[i]->seats != 0) {
            tw_room_seat(room, room->members[i]);
        }
    }
    tw_room_log(room, TW_RECORD_BEGIN, NULL, (tw_bytes){0});
    room->is_begun = true;
    room->host = 0;
    tw_room_note_change(room);
}

tw_member *tw_room_find(const tw_room *room, const uint8_t token[TW_TOKEN_SIZE]) {
    for (int i = 0; i < room->member_count; i++) {
        /* In a time that does not tell how much of it was right. */
        int difference = 0;
        for (int byte = 0; byte < TW_TOKEN_SIZE; byte++) {
            difference |= room->members[i]->token[byte] ^ token[byte];
        }
        if (difference == 0 && !room->members[i]->has_left) {
            return room->members[i];
        }
    }
    return NULL;
}

void tw_room_expel(tw_room *room, tw_member *member, tw_reason reason, uint32_t number, uint64_t now) {
    if (member->peer != NULL) {
        tw_peer_dismiss(member->peer, reason, number, now);
    }
    unseat(room, member);
    member->has_left = true;
}

static void forget_those_who_left(tw_room *room) {
    int kept = 0;
    for (int i = 0; i < room->member_count; i++) {
        if (room->members[i]->has_left) {
            tw_free(room->members[i], sizeof(tw_member));
        } else {
            room->members[kept++] = room->members[i];
        }
    }
    if (kept < room->member_count) {
        room->member_count = kept;
        tw_room_note_change(room);
    }
}

/* The code would let them straight back in, so their address is barred too, unless it is also another's. */
void tw_room_remove_by_host(tw_room *room, uint32_t id, uint64_t now) {
    for (int i = 0; i < room->member_count && id != room->host; i++) {
        tw_member *member = room->members[i];
        if (member->id != id) {
            continue;
        }
        int sharers = 0;
        for (int other = 0; other < room->member_count; other++) {
            sharers += room->members[other]->origin == member->origin;
        }
        if (sharers == 1 && member->peer != NULL) {
            room->bans[room->ban_count++ % TW_MAX_BANS] = member->origin;
        }
        tw_room_expel(room, member, TW_REMOVED, 0, now);
    }
}

static uint32_t free_seats(const tw_room *room) {
    uint32_t seats = (1U << room->desc.capacity) - 1;
    for (int i = 0; i < room->member_count; i++) {
        seats &= room->members[i]->has_left ? ~0U : ~(uint32_t)room->members[i]->seats;
    }
    return seats;
}

static tw_reason make_room(tw_room *room, uint32_t wanted, uint32_t *number, uint64_t now) {
    uint32_t vacant = tw_count_seats(free_seats(room));
    uint32_t kept = 0;
    uint64_t wait = 0;
    for (int i = 0; i < room->member_count; i++) {
        const tw_member *member = room->members[i];
        const uint64_t away = now - member->dropped_at;
        if (member->peer == NULL && away >= seat_keeping) {
            vacant += tw_count_seats(member->seats);
        } else if (member->peer == NULL) {
            kept += tw_count_seats(member->seats);
            wait = seat_keeping - away > wait ? seat_keeping - away : wait;
        }
    }
    if (vacant < wanted) {
        *number = vacant + kept < wanted ? vacant : (uint32_t)(wait / TW_SECOND) + 1;
        return vacant + kept < wanted ? TW_ROOM_FULL : TW_SEAT_KEPT;
    }
    for (int i = 0; i < room->member_count && tw_count_seats(free_seats(room)) < wanted; i++) {
        tw_member *member = room->members[i];
        if (member->peer == NULL && now - member->dropped_at >= seat_keeping) {
            tw_room_expel(room, member, TW_NO_REASON, 0, now);
        }
    }
    return TW_NO_REASON;
}

static tw_reason reason_to_refuse(const tw_room *room, const tw_peer *peer, const tw_join_request *request) {
    int watchers = 0;
    for (int i = 0; i < room->member_count; i++) {
        watchers += room->members[i]->seats == 0;
    }
    for (uint32_t i = 0; i < room->ban_count && i < TW_MAX_BANS; i++) {
        if (room->bans[i] == peer->origin) {
            return TW_REMOVED;
        }
    }
    return request->resumes && request->seats > 0               ? TW_SEAT_GONE
           : room->is_locked                                    ? TW_ROOM_IS_LOCKED
           : request->seats == 0 && watchers == TW_MAX_WATCHERS ? TW_NO_ROOM_TO_WATCH
                                                                : TW_NO_REASON;
}

static tw_member *add_member(tw_room *room, tw_peer *peer, const tw_join_request *request, uint64_t now) {
    uint32_t number = 0;
    forget_those_who_left(room);
    tw_reason reason = reason_to_refuse(room, peer, request);
    reason = reason != TW_NO_REASON ? reason : make_room(room, request->seats, &number, now);
    forget_those_who_left(room);
    tw_member *member = reason == TW_NO_REASON ? tw_alloc(sizeof *member) : NULL;
    if (member == NULL) {
        room->counts->refusals++;
        tw_peer_dismiss(peer, reason != TW_NO_REASON ? reason : TW_RELAY_FULL, number, now);
        return NULL;
    }
    *member = (tw_member){++room->last_id, .name = request->name};
    memcpy(member->token, request->token, sizeof member->token);
    for (uint32_t vacant = free_seats(room); tw_count_seats(member->seats) < request->seats;
         vacant &= vacant - 1) {
        member->seats |= (uint8_t)(vacant & (0 - vacant));
    }
    TW_ASSERT(room->member_count < TW_MAX_MEMBERS, "each member has a seat, or is one of a few watchers");
    room->members[room->member_count++] = member;
    return member;
}

static void welcome(const tw_room *room, const tw_member *member) {
    tw_writer body;
    body.size = 0;
    tw_write_bytes(&body, room->code.text, TW_CODE_LENGTH);
    tw_write_bytes(&body, member->token, sizeof member->token);
    tw_write_count(&body, member->id);
    tw_write_number(&body, member->seats, 1);
    tw_write_count(&body, room->log.size);
    tw_link_say(&member->peer->link, TW_TELL_WELCOME, tw_written(&body));
}

/* Two windows of one player share the file that holds a token, so a new program takes over only from one that
 * has fallen silent. */
static bool takes_over(const tw_member *member, const tw_join_request *request, uint64_t now) {
    return request->resumes ||
           (request->seats == tw_count_seats(member->seats) &&
            (member->peer == NULL || now - member->peer->link.last_heard >= TW_SILENCE_WARNING));
}

void tw_room_join(tw_room *room, tw_peer *peer, tw_member *returning, const tw_join_request *request,
                  uint64_t now) {
    /* The rest of what the room starts with was lost with the maker's connection. */
    if (returning != NULL && returning->id == 1 && !room->is_made) {
        tw_room_expel(room, returning, TW_NO_REASON, 0, now);
        tw_peer_dismiss(peer, TW_NO_SUCH_ROOM, 0, now);
        return;
    }
    tw_member *member = returning != NULL && takes_over(returning, request, now)
                            ? returning
                            : add_member(room, peer, request, now);
    if (member == NULL) {
        return;
    }
    if (member->peer != NULL) {
        tw_peer_dismiss(member->peer, TW_SEAT_MOVED, 0, now);
    }
    if (!request->resumes) {
        unseat(room, member);
    }
    member->peer = peer;
    member->origin = peer->origin;
    member->is_ready = false;
    member->last_input_tick = member->input_through = 0;
    member->needs_pulse = true;
    peer->member = member;
    const uint32_t log_size = room->log.source.size;
    tw_link_send_log(&peer->link, &room->log.source,
                     request->log_size < log_size ? request->log_size : log_size);
    welcome(room, member);
    tw_room_note_change(room);
    room->counts->joins++;
}

static void follow_presence(tw_room *room, tw_member *member, uint64_t now) {
    const tw_link *link = member->peer != NULL ? &member->peer->link : NULL;
    if (link != NULL && link->has_heard_goodbye) {
        tw_room_expel(room, member, TW_NO_REASON, 0, now);
    } else if (link != NULL && (now - link->last_heard >= TW_SILENCE_LIMIT || link->outbox.failed)) {
        tw_peer_dismiss(member->peer, TW_NO_REASON, 0, now);
    }
    const tw_presence presence = member->peer == NULL                                        ? TW_DROPPED
                                 : now - member->peer->link.last_heard >= TW_SILENCE_WARNING ? TW_SILENT
                                 : member->is_ready                                          ? TW_PRESENT
                                                                                             : TW_JOINING;
    if (presence == TW_DROPPED && member->presence != TW_DROPPED && !member->has_left) {
        room->counts->drops++;
        unseat(room, member);
    }
    if (presence == TW_DROPPED && member->seats == 0 && now - member->dropped_at >= TW_ROOM_PATIENCE) {
        member->has_left = true;
    }
    if (presence != member->presence) {
        member->presence = presence;
        tw_room_note_change(room);
    }
}

/* The oldest player who is there, which is the maker whenever that is. */
static void choose_host(tw_room *room) {
    const tw_member *host = NULL;
    for (int i = 0; i < room->member_count && host == NULL; i++) {
        const tw_member *member = room->members[i];
        host = member->seats != 0 && (room->is_begun ? member->is_seated : member->is_ready) ? member : NULL;
    }
    if (room->host != (host != NULL ? host->id : 0)) {
        room->host = host != NULL ? host->id : 0;
        tw_room_note_change(room);
        if (host != NULL && room->is_begun) {
            tw_room_log(room, TW_RECORD_HOST, host, (tw_bytes){0});
        }
    }
}

static void tell_roster(const tw_room *room, tw_link *link) {
    tw_writer body;
    body.size = 0;
    tw_write_number(&body,
                    (room->is_locked ? TW_ROOM_LOCKED : 0U) | (room->is_begun ? TW_ROOM_BEGUN : 0U) |
                        (room->is_draining ? TW_ROOM_DRAINING : 0U),
                    1);
    tw_write_count(&body, room->host);
    for (int i = 0; i < room->member_count; i++) {
        const tw_member *member = room->members[i];
        tw_write_count(&body, member->id);
        tw_write_number(&body, member->seats, 1);
        tw_write_number(&body, member->presence, 1);
        tw_write_text(&body, member->name.text);
    }
    tw_link_say(link, TW_TELL_ROSTER, tw_written(&body));
}

static void tell_pulse(const tw_room *room, tw_link *link) {
    tw_writer body;
    body.size = 0;
    tw_write_number(&body, room->is_running, 1);
    tw_write_count(&body, room->open_tick);
    tw_write_number(&body, room->is_running ? tw_stamp_of(tw_room_due(room, room->open_tick)) : 0, 4);
    for (int i = 0; i < room->member_count; i++) {
        const tw_peer *peer = room->members[i]->peer;
        const bool is_known = peer != NULL && peer->link.timing.samples > 0;
        tw_write_count(&body, is_known ? (uint32_t)(peer->link.timing.round_trip / TW_MILLISECOND) + 1 : 0);
    }
    tw_link_say(link, TW_TELL_PULSE, tw_written(&body));
}

/* Only the latest of each matters, so none is queued behind much that a machine has not acknowledged. */
static void tell_news(const tw_room *room, tw_member *member) {
    tw_link *link = &member->peer->link;
    if ((!member->needs_roster && !member->needs_pulse) || link->outbox.size > TW_MAX_PACKET) {
        return;
    }
    if (member->needs_roster) {
        tell_roster(room, link);
    }
    tell_pulse(room, link);
    member->needs_roster = member->needs_pulse = false;
}

static uint32_t count_ready_players(const tw_room *room) {
    uint32_t count = 0;
    for (int i = 0; i < room->member_count; i++) {
        count += room->members[i]->is_ready ? tw_count_seats(room->members[i]->seats) : 0;
    }
    return count;
}

bool tw_room_follow_members(tw_room *room, uint64_t now) {
    for (int i = 0; i < room->member_count; i++) {
        follow_presence(room, room->members[i], now);
    }
    forget_those_who_left(room);
    if (!room->is_begun && room->desc.wait_for > 0 && count_ready_players(room) >= room->desc.wait_for) {
        tw_room_begin(room);
    }
    choose_host(room);
    const bool pulses = now - room->last_pulse >= pulse_interval;
    room->last_pulse = pulses ? now : room->last_pulse;
    for (int i = 0; i < room->member_count; i++) {
        tw_member *member = room->members[i];
        member->needs_pulse = member->needs_pulse || pulses;
        if (member->peer != NULL) {
            room->last_occupied = now;
            tell_news(room, member);
        }
    }
    const bool has_maker =
        room->member_count > 0 && room->members[0]->id == 1 && room->members[0]->peer != NULL;
    return room->member_count > 0 && (room->is_made || has_maker) && !room->log.has_failed &&
           now - room->last_occupied < (room->is_draining ? TW_SILENCE_LIMIT : TW_ROOM_PATIENCE);
}

void tw_room_close(tw_room *room, tw_reason reason, uint64_t now) {
    for (int i = 0; i < room->member_count; i++) {
        tw_room_expel(room, room->members[i], reason, 0, now);
    }
    forget_those_who_left(room);
    tw_kept_log_close(&room->log);
}
