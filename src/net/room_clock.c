/* A room's clock, and what its members say. A tick closes at its time if all who are keeping up have sent
 * their input for it, and a little later without. Input that comes too late goes into the next, so a slow
 * machine holds up nobody. */
#include "net/room.h"

/* Lets everybody hear that the clock has started, and run `start`. */
static const uint64_t head_start = 400 * TW_MILLISECOND;
/* If the relay itself has stalled for longer, the clock is set back, and no ticks are made up. */
static const uint64_t longest_catch_up = 250 * TW_MILLISECOND;

uint64_t tw_room_due(const tw_room *room, uint32_t tick) {
    return room->epoch + (uint64_t)(tick - room->epoch_tick) * TW_SECOND / room->desc.tick_rate;
}

/* In bytes of the log. A host also sends the room's files and the results of jobs. Its allowance is the
 * room's, so that coming and going does not renew it. */
static bool may_log(tw_room *room, tw_member *member, size_t size, uint64_t now) {
    const double usual = 4096 + 48.0 * room->desc.tick_rate;
    const tw_rate hosts = {TW_MAX_SENT_FRAME + (1 << 20), 4 * usual};
    return member->id == room->host || !room->is_made
               ? tw_allowance_spend(&room->logged_by_hosts, hosts, (double)size, now)
               : tw_allowance_spend(&member->logged, (tw_rate){1 << 16, usual}, (double)size, now);
}

/* False if it must wait. */
static bool add_to_log(tw_room *room, tw_member *member, tw_record_kind kind, tw_bytes body, uint64_t now) {
    if (body.size > 0 && !may_log(room, member, body.size + 2, now)) {
        return false;
    }
    if (body.size > 0) {
        tw_room_log(room, kind, member, body);
    }
    return true;
}

/* Early input stays where it is, and with it all that was said later. */
static bool take_input(tw_room *room, tw_member *member, tw_reader *body, uint64_t now) {
    const uint32_t tick = member->last_input_tick + tw_read_count(body);
    const tw_bytes input = tw_read_rest(body);
    member->input_through = tick + 1;
    if (tick > room->open_tick || !add_to_log(room, member, TW_RECORD_INPUT, input, now)) {
        return false;
    }
    room->counts->late_inputs += tick < room->open_tick && input.size > 0;
    member->last_input_tick = tick;
    return true;
}

static void take_ready(tw_room *room, tw_member *member) {
    if (!room->is_made && member->id == 1) {
        room->is_made = true;
        tw_room_log(room, TW_RECORD_MADE, NULL, (tw_bytes){0});
    }
    if (room->is_made && !member->is_ready) {
        member->is_ready = true;
        if (room->is_begun && member->seats != 0) {
            tw_room_seat(room, member);
        }
    }
}

static void take_order(tw_room *room, int kind, tw_reader *body, uint64_t now) {
    if (kind == TW_SAY_BEGIN && !room->is_begun) {
        tw_room_begin(room);
    } else if (kind == TW_SAY_LOCK) {
        room->is_locked = tw_read_u8(body) != 0;
        tw_room_note_change(room);
    } else if (kind == TW_SAY_REMOVE) {
        tw_room_remove_by_host(room, tw_read_count(body), now);
    }
}

/* False if it must wait. What is not a member's to say, or no longer is, is ignored. */
static bool take_message(tw_room *room, tw_member *member, int kind, tw_reader *body, uint64_t now) {
    const bool plays = member->is_seated && member->is_ready;
    switch (kind) {
    case TW_SAY_INPUT:
        return !plays || take_input(room, member, body, now);
    case TW_SAY_PIECE:
    case TW_SAY_NOTE:
        return !plays || add_to_log(room, member, kind == TW_SAY_NOTE ? TW_RECORD_NOTE : TW_RECORD_PIECE,
                                    tw_read_rest(body), now);
    case TW_SAY_START:
        return room->is_made || member->id != 1 ||
               add_to_log(room, member, TW_RECORD_START, tw_read_rest(body), now);
    case TW_SAY_READY:
        take_ready(room, member);
        return true;
    case TW_SAY_HASHES:
        tw_room_take_hashes(room, member, body, now);
        return true;
    case TW_SAY_NAME:
        if (!room->is_begun) {
            member->name = tw_name_from(tw_read_rest(body));
            tw_room_note_change(room);
        }
        return true;
    default:
        if (member->id == room->host) {
            take_order(room, kind, body, now);
        }
        return true;
    }
}

static void take_messages(tw_room *room, uint64_t now) {
    for (int i = 0; i < room->member_count; i++) {
        tw_member *member = room->members[i];
        int kind;
        tw_reader body;
        while (member->peer != NULL && tw_link_peek(&member->peer->link, &kind, &body)) {
            if (body.size > TW_MAX_PIECE + 8) {
                tw_room_expel(room, member, TW_MISUNDERSTOOD, 0, now);
            } else if (take_message(room, member, kind, &body, now)) {
                tw_link_take(&member->peer->link);
            } else {
                break;
            }
        }
    }
}

static void set_clock(tw_room *room, bool is_running, uint64_t epoch) {
    room->is_running = is_running;
    room->epoch = epoch;
    room->epoch_tick = room->open_tick;
    for (int i = 0; i < room->member_count; i++) {
        room->members[i]->needs_pulse = true;
    }
}

static bool may_close_tick(const tw_room *room, uint64_t now) {
    if (!room->is_running || now < tw_room_due(room, room->open_tick)) {
        return false;
    }
    bool awaits = false;
    for (int i = 0; i < room->member_count; i++) {
        awaits =
            awaits || (room->members[i]->is_seated && room->members[i]->input_through == room->open_tick);
    }
    return !awaits || now >= tw_room_due(room, room->open_tick + TW_GRACE_TICKS);
}

void tw_room_run(tw_room *room, uint64_t now) {
    take_messages(room, now);
    bool has_players = false;
    for (int i = 0; i < room->member_count; i++) {
        has_players = has_players || room->members[i]->is_seated;
    }
    if (has_players != room->is_running) {
        set_clock(room, has_players, now + head_start);
    } else if (has_players && now > tw_room_due(room, room->open_tick + TW_GRACE_TICKS) + longest_catch_up) {
        set_clock(room, true, now);
    }
    while (may_close_tick(room, now)) {
        tw_room_log(room, TW_RECORD_TICK, NULL, (tw_bytes){0});
        room->open_tick++;
        room->counts->ticks++;
        take_messages(room, now);
    }
    tw_room_settle_dispute(room, now);
}
