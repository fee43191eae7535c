#include "net/client.h"

#include <stdio.h>

/* A browser's handshake alone may take two seconds. */
static const uint64_t time_to_connect = 8 * TW_SECOND;
static const uint64_t silence_before_redial = 3 * TW_SECOND;
static const uint64_t between_dials = TW_SECOND;

enum { PACKETS_AT_ONCE = 8, GOODBYES = 3, LEAST_SAMPLES = 3 };

static void hang_up(tw_client *client) {
    if (client->pipe != NULL) {
        client->pipe->close(client->pipe);
    }
    client->pipe = NULL;
}

void tw_client_end(tw_client *client, const char *words, uint64_t now) {
    for (int i = 0; i < GOODBYES && client->pipe != NULL && client->pipe->is_open; i++) {
        client->pipe->send(client->pipe, tw_link_goodbye(), now);
    }
    hang_up(client);
    if (client->phase != TW_CLIENT_ENDED) {
        client->phase = TW_CLIENT_ENDED;
        tw_fail(&client->words, "%s", words);
    }
}

static void end_for(tw_client *client, tw_reason reason, uint32_t number, uint64_t now) {
    tw_error words;
    client->reason = reason == TW_NO_SUCH_ROOM && client->visits > 0 ? TW_CONNECTION_LOST : reason;
    client->reason_number = number;
    tw_reason_explain(client->reason, number, &words);
    tw_client_end(client, words.message, now);
}

/* All but the last piece, which it returns. */
static tw_bytes say_pieces(tw_client *client, tw_game_message kind, tw_bytes bytes) {
    for (; bytes.size > TW_MAX_PIECE;
         bytes = (tw_bytes){bytes.bytes + TW_MAX_PIECE, bytes.size - TW_MAX_PIECE}) {
        tw_link_say(&client->link, (int)kind, (tw_bytes){bytes.bytes, TW_MAX_PIECE});
    }
    return bytes;
}

static void ask(tw_client *client) {
    const tw_client_desc *desc = &client->desc;
    tw_writer body;
    body.size = 0;
    tw_write_count(&body, TW_PROTOCOL_VERSION);
    tw_write_number(&body, (uint32_t)desc->seats, 1);
    tw_write_text(&body, desc->name.text);
    if (desc->code.text[0] != '\0') {
        tw_write_bytes(&body, desc->code.text, TW_CODE_LENGTH);
        tw_write_bytes(&body, desc->token, sizeof desc->token);
        tw_write_number(&body, client->visits > 0, 1);
        tw_write_count(&body, client->log.receipt.whole);
        tw_link_say(&client->link, TW_SAY_JOIN, tw_written(&body));
        return;
    }
    tw_write_count(&body, (uint32_t)desc->tick_rate);
    tw_write_number(&body, (uint32_t)desc->capacity, 1);
    tw_write_number(&body, (uint32_t)desc->wait_for, 1);
    tw_link_say(&client->link, TW_SAY_CREATE, tw_written(&body));
    tw_link_say(&client->link, TW_SAY_START, say_pieces(client, TW_SAY_START, desc->start));
    tw_link_say(&client->link, TW_SAY_READY, (tw_bytes){0});
    client->is_ready = true;
}

static bool dial(tw_client *client, uint64_t now, tw_error *error) {
    hang_up(client);
    tw_link_close(&client->link);
    tw_link_open(&client->link, true, now);
    client->link.log_in = &client->log;
    /* The new connection will not know of these. */
    client->log.receipt.island_count = 0;
    client->dialled = now;
    client->is_ready = client->clock_runs = false;
    client->last_input_tick = 0;
    ask(client);
    client->pipe = client->desc.dial(client->desc.user, error);
    return client->pipe != NULL;
}

void tw_client_open(tw_client *client, tw_client_desc desc, uint64_t now) {
    *client = (tw_client){desc, .log.limit = TW_MAX_ROOM_LOG, .last_polled = now};
    tw_error error;
    if (!dial(client, now, &error)) {
        tw_client_end(client, error.message, now);
    }
    client->desc.start = (tw_bytes){0};
}

void tw_client_close(tw_client *client, uint64_t now) {
    tw_client_end(client, "", now);
    tw_link_close(&client->link);
    tw_buffer_free(&client->log.bytes);
}

static bool take_welcome(tw_client *client, tw_reader *body) {
    tw_room_code code = {""};
    tw_read_into(body, code.text, TW_CODE_LENGTH);
    tw_read_into(body, client->desc.token, sizeof client->desc.token);
    client->id = tw_read_count(body);
    const uint8_t seats = tw_read_u8(body);
    client->log_at_welcome = tw_read_count(body);
    const bool is_sound = !body->overrun && client->phase != TW_CLIENT_IN_ROOM &&
                          (client->visits == 0 || seats == client->seats) &&
                          tw_room_code_read(code.text, &client->desc.code);
    client->seats = seats;
    client->phase = TW_CLIENT_IN_ROOM;
    client->visits++;
    return is_sound;
}

static void take_roster(tw_roster *roster, tw_reader *body) {
    roster->flags = tw_read_u8(body);
    roster->host = tw_read_count(body);
    for (roster->count = 0; body->size > 0 && roster->count < TW_MAX_MEMBERS; roster->count++) {
        tw_roster_entry *entry = &roster->entries[roster->count];
        entry->id = tw_read_count(body);
        entry->seats = tw_read_u8(body);
        entry->presence = (tw_presence)(tw_read_u8(body) & 3);
        entry->name = tw_name_from(tw_read_counted(body));
        entry->ping = -1;
    }
}

static void take_pulse(tw_client *client, tw_reader *body) {
    client->clock_runs = tw_read_u8(body) != 0;
    client->clock_tick = tw_read_count(body);
    client->clock_stamp = tw_read_u32(body);
    for (int i = 0; i < client->roster.count; i++) {
        client->roster.entries[i].ping = (int)(tw_read_count(body) & 0xFFFF) - 1;
    }
}

static void take_desync(tw_client *client, tw_reader *body) {
    client->desync_tick = tw_read_count(body);
    const tw_roster_entry *entry = tw_roster_find(&client->roster, tw_read_count(body));
    client->desync_name = entry != NULL ? tw_roster_name(entry) : (tw_name){"another player"};
}

static void take_messages(tw_client *client, uint64_t now) {
    int kind;
    tw_reader body;
    while (client->phase != TW_CLIENT_ENDED && tw_link_peek(&client->link, &kind, &body)) {
        if (kind == TW_TELL_WELCOME && !take_welcome(client, &body)) {
            end_for(client, TW_MISUNDERSTOOD, 0, now);
        } else if (kind == TW_TELL_END) {
            const uint32_t reason = tw_read_count(&body);
            end_for(client, reason < TW_NO_ANSWER ? (tw_reason)reason : TW_MISUNDERSTOOD,
                    tw_read_count(&body), now);
        } else if (kind == TW_TELL_ROSTER) {
            take_roster(&client->roster, &body);
        } else if (kind == TW_TELL_PULSE) {
            take_pulse(client, &body);
        } else if (kind == TW_TELL_DESYNC) {
            take_desync(client, &body);
        }
        tw_link_take(&client->link);
    }
}

static void follow_connection(tw_client *client, bool has_slept, uint64_t now) {
    const tw_reason failure = client->pipe != NULL ? client->pipe->failure : TW_NO_ANSWER;
    const bool has_timed_out = now - client->link.last_heard >= time_to_connect;
    if (client->phase == TW_CLIENT_CONNECTING && (failure != TW_NO_REASON || has_timed_out)) {
        end_for(client, failure != TW_NO_REASON ? failure : TW_NO_ANSWER, 0, now);
    } else if (client->phase == TW_CLIENT_IN_ROOM) {
        client->last_in_room = now;
        if (has_slept || failure != TW_NO_REASON || now - client->link.last_heard >= silence_before_redial) {
            client->phase = TW_CLIENT_RECONNECTING;
            dial(client, now, NULL);
        }
    } else if (client->phase == TW_CLIENT_RECONNECTING) {
        if (now - client->last_in_room >= TW_ROOM_PATIENCE) {
            end_for(client, TW_CONNECTION_LOST, 0, now);
        } else if (has_timed_out || (failure != TW_NO_REASON && now - client->dialled >= between_dials)) {
            dial(client, now, NULL);
        }
    }
}

void tw_client_receive(tw_client *client, uint64_t now) {
    /* The packets that waited through a long stall would hide that the relay has given up on us. */
    const bool has_slept = now - client->last_polled >= TW_SILENCE_LIMIT - TW_SECOND;
    client->last_polled = now;
    uint8_t bytes[TW_MAX_DATAGRAM];
    for (size_t size; client->pipe != NULL && (size = client->pipe->receive(client->pipe, bytes, now)) > 0;) {
        client->packets_received++;
        client->bytes_received += size;
        tw_link_receive(&client->link, (tw_bytes){bytes, size}, now);
    }
    take_messages(client, now);
    if (client->link.outbox.failed || client->log.bytes.failed) {
        tw_client_end(client, TW_TRANSLATABLE("There is not enough memory to stay in the room."), now);
    }
    follow_connection(client, has_slept, now);
}

void tw_client_send(tw_client *client, uint64_t now) {
    tw_writer packet;
    for (int i = 0; i < PACKETS_AT_ONCE && client->pipe != NULL && client->pipe->is_open &&
                    tw_link_next_packet(&client->link, now, &packet);
         i++) {
        client->packets_sent++;
        client->bytes_sent += packet.size;
        client->pipe->send(client->pipe, tw_written(&packet), now);
    }
}

bool tw_client_is_in_trouble(const tw_client *client, uint64_t now) {
    return client->phase == TW_CLIENT_RECONNECTING ||
           (client->phase == TW_CLIENT_IN_ROOM && now - client->link.last_heard >= TW_SILENCE_WARNING);
}

bool tw_client_arrival_tick(const tw_client *client, int tick_rate, uint64_t now, double *tick) {
    const int32_t since_due = (int32_t)(tw_stamp_of(now) + client->link.timing.offset - client->clock_stamp);
    *tick = client->clock_tick + (double)since_due * tick_rate / 1e6;
    return client->clock_runs && client->link.timing.samples >= LEAST_SAMPLES;
}

void tw_client_say(tw_client *client, tw_game_message kind, tw_bytes body) {
    if (client->phase == TW_CLIENT_IN_ROOM) {
        tw_link_say(&client->link, (int)kind, body);
    }
}

void tw_client_say_count(tw_client *client, tw_game_message kind, uint32_t count) {
    tw_writer body;
    body.size = 0;
    tw_write_count(&body, count);
    tw_client_say(client, kind, tw_written(&body));
}

void tw_client_say_ready(tw_client *client) {
    if (client->phase == TW_CLIENT_IN_ROOM && !client->is_ready) {
        client->is_ready = true;
        tw_client_say(client, TW_SAY_READY, (tw_bytes){0});
    }
}

void tw_client_say_input(tw_client *client, uint32_t tick, tw_bytes input) {
    if (client->phase != TW_CLIENT_IN_ROOM) {
        return;
    }
    const tw_bytes last = say_pieces(client, TW_SAY_PIECE, input);
    tw_writer body;
    body.size = 0;
    tw_write_count(&body, tick - client->last_input_tick);
    tw_write_bytes(&body, last.bytes, last.size);
    tw_link_say(&client->link, TW_SAY_INPUT, tw_written(&body));
    client->last_input_tick = tick;
}

const tw_roster_entry *tw_roster_find(const tw_roster *roster, uint32_t id) {
    for (int i = 0; i < roster->count; i++) {
        if (roster->entries[i].id == id) {
            return &roster->entries[i];
        }
    }
    return NULL;
}

tw_name tw_roster_name(const tw_roster_entry *entry) {
    tw_name name = entry->name;
    if (name.text[0] == '\0') {
        snprintf(name.text, sizeof name.text, entry->seats != 0 ? "Player %d" : "A watcher",
                 tw_first_seat(entry->seats) + 1);
    }
    return name;
}
