#include "net/door.h"

#include <tickwell/memory.h>

static const uint64_t cookie_period = 30 * TW_SECOND;

/* The low half of an id is its place in the table, and the rest is random. */
enum { PLACE_MASK = 0xFFFF };

typedef struct Connection {
    tw_door *door;
    uint32_t id;
    tw_address address;
    tw_sealer sealer;
    tw_peer *peer;
} Connection;

struct tw_door {
    tw_relay *relay;
    tw_postbox postbox;
    tw_key secret, cookie_key;
    tw_noise beginning;
    uint32_t capacity, next_place;
    Connection **connections;
};

tw_door *tw_door_create(tw_relay *relay, const tw_key *secret, uint32_t peers, tw_postbox postbox) {
    TW_ASSERT(peers > 0 && peers <= PLACE_MASK + 1, "a door can't have %u places", peers);
    tw_door *door = tw_alloc(sizeof *door);
    Connection **connections = door != NULL ? tw_alloc(peers * sizeof(Connection *)) : NULL;
    if (connections == NULL) {
        tw_free(door, sizeof *door);
        return NULL;
    }
    const tw_key key = tw_public_key(secret);
    *door = (tw_door){relay,
                      postbox,
                      *secret,
                      .beginning = tw_noise_begin(TW_PROLOGUE, &key),
                      .capacity = peers,
                      .connections = connections};
    tw_crypto_random(&door->cookie_key, sizeof door->cookie_key);
    return door;
}

void tw_door_destroy(tw_door *door) {
    if (door != NULL) {
        tw_free(door->connections, door->capacity * sizeof(Connection *));
        tw_crypto_wipe(door, sizeof *door);
        tw_free(door, sizeof *door);
    }
}

void tw_door_make_cookie(const tw_door *door, const tw_address *address, uint64_t now,
                         uint8_t cookie[TW_COOKIE_SIZE]) {
    const uint64_t occasion = now / cookie_period << 16 | address->port;
    const tw_key code = tw_authenticate(&door->cookie_key, (tw_bytes){address->ip, sizeof address->ip},
                                        (tw_bytes){(const uint8_t *)&occasion, sizeof occasion});
    memcpy(cookie, code.bytes, TW_COOKIE_SIZE);
}

bool tw_door_takes_cookie(const tw_door *door, const tw_address *address, uint64_t now,
                          const uint8_t *cookie) {
    bool takes = false;
    for (uint64_t age = 0; age < 2 && !takes; age++) {
        uint8_t right[TW_COOKIE_SIZE];
        tw_door_make_cookie(door, address, now - age * cookie_period, right);
        takes = tw_crypto_equal(cookie, right, sizeof right);
    }
    return takes;
}

static void send_sealed(void *user, tw_bytes plain) {
    Connection *connection = user;
    const tw_postbox postbox = connection->door->postbox;
    tw_writer packet;
    packet.size = 0;
    tw_write_number(&packet, TW_PACKET_DATA, 1);
    if (tw_seal(&connection->sealer, &packet, plain)) {
        postbox.send(postbox.user, &connection->address, tw_written(&packet));
    }
}

static void close_connection(void *user) {
    Connection *connection = user;
    connection->door->connections[connection->id & PLACE_MASK] = NULL;
    tw_crypto_wipe(connection, sizeof *connection);
    tw_free(connection, sizeof *connection);
}

/* The relay's limit has left a place free. NULL if memory is short. */
static Connection *add_connection(tw_door *door, const tw_address *from, uint64_t now) {
    while (door->connections[door->next_place] != NULL) {
        door->next_place = (door->next_place + 1) % door->capacity;
    }
    uint16_t salt;
    tw_crypto_random(&salt, sizeof salt);
    Connection *connection = tw_alloc(sizeof *connection);
    tw_peer *peer = connection == NULL
                        ? NULL
                        : tw_relay_admit(door->relay, from,
                                         (tw_peer_outlet){send_sealed, close_connection, connection}, now);
    if (peer == NULL) {
        tw_free(connection, sizeof *connection);
        return NULL;
    }
    *connection = (Connection){door, (uint32_t)salt << 16 | door->next_place, *from, .peer = peer};
    door->connections[door->next_place] = connection;
    return connection;
}

static tw_reason accept_hello(tw_door *door, const tw_address *from, tw_bytes greeting, tw_writer *answer,
                              uint64_t now) {
    tw_noise noise = door->beginning;
    const tw_reason reason = tw_relay_screen(door->relay, from, now);
    if (reason != TW_NO_REASON || !tw_noise_read(&noise, &door->secret, greeting, (uint8_t[1]){0})) {
        return reason != TW_NO_REASON ? reason : TW_WRONG_KEY;
    }
    Connection *connection = add_connection(door, from, now);
    if (connection == NULL) {
        return TW_RELAY_FULL;
    }
    tw_key ephemeral;
    tw_key theirs;
    tw_writer id;
    id.size = 0;
    tw_write_number(&id, connection->id, 4);
    tw_crypto_random(&ephemeral, sizeof ephemeral);
    memcpy(theirs.bytes, greeting.bytes, sizeof theirs.bytes);
    tw_write_number(answer, TW_PACKET_ACCEPT, 1);
    tw_noise_write(&noise, &ephemeral, &theirs, tw_written(&id),
                   tw_write_room(answer, TW_NOISE_OVERHEAD + id.size));
    tw_noise_split(&noise, &connection->sealer.receiving, &connection->sealer.sending);
    tw_crypto_wipe(&ephemeral, sizeof ephemeral);
    return TW_NO_REASON;
}

static void take_hello(tw_door *door, const tw_address *from, tw_reader *hello, uint64_t now) {
    const int version = tw_read_u8(hello);
    const uint8_t *cookie = tw_read_bytes(hello, TW_COOKIE_SIZE);
    const tw_bytes greeting = {hello->bytes, TW_NOISE_OVERHEAD};
    const bool is_proved = tw_door_takes_cookie(door, from, now, cookie);
    tw_writer answer;
    answer.size = 0;
    const tw_reason reason = version != TW_PROTOCOL_VERSION ? TW_OTHER_PROTOCOL
                             : is_proved                    ? accept_hello(door, from, greeting, &answer, now)
                                                            : TW_NO_REASON;
    if (answer.size == 0) {
        tw_write_number(&answer, reason != TW_NO_REASON ? TW_PACKET_REFUSAL : TW_PACKET_RETRY, 1);
        tw_write_bytes(&answer, greeting.bytes, TW_QUOTE_SIZE);
        if (reason != TW_NO_REASON) {
            tw_write_number(&answer, reason, 1);
        } else {
            tw_door_make_cookie(door, from, now, tw_write_room(&answer, TW_COOKIE_SIZE));
        }
    }
    door->postbox.send(door->postbox.user, from, tw_written(&answer));
}

/* A connection's packets count from any address, but ours go to a new one only once it has been proved. */
static bool take_sealed(tw_door *door, const tw_address *from, tw_bytes datagram, uint32_t id, uint64_t now) {
    Connection *connection = (id & PLACE_MASK) < door->capacity ? door->connections[id & PLACE_MASK] : NULL;
    uint8_t plain[TW_MAX_DATAGRAM];
    const size_t size =
        connection != NULL && connection->id == id ? tw_unseal(&connection->sealer, datagram, 5, plain) : 0;
    if (size == 0) {
        return false;
    }
    if (datagram.bytes[0] == TW_PACKET_PROOF) {
        const bool is_proved = size == TW_COOKIE_SIZE && tw_door_takes_cookie(door, from, now, plain);
        connection->address = is_proved ? *from : connection->address;
        return is_proved;
    }
    if (!tw_address_equals(from, &connection->address)) {
        uint8_t moved[1 + TW_COOKIE_SIZE] = {TW_PACKET_MOVED};
        tw_door_make_cookie(door, from, now, moved + 1);
        door->postbox.send(door->postbox.user, from, (tw_bytes){moved, sizeof moved});
    }
    tw_relay_receive(door->relay, connection->peer, (tw_bytes){plain, size}, now);
    return true;
}

bool tw_door_receive(tw_door *door, const tw_address *from, tw_bytes datagram, uint64_t now) {
    tw_reader reader = tw_reader_of(datagram);
    const int kind = tw_read_u8(&reader);
    if (kind == TW_PACKET_HELLO && datagram.size >= TW_HELLO_SIZE) {
        take_hello(door, from, &reader, now);
        return true;
    }
    return (kind == TW_PACKET_DATA || kind == TW_PACKET_PROOF) &&
           take_sealed(door, from, datagram, tw_read_u32(&reader), now);
}
