/* A relay on a thread of a game, or of `tickwell run`, so that its clock does not wait for a frame. */
#include <stdatomic.h>

#include <tickwell/memory.h>

#include "net/dial.h"
#include "net/door.h"
#include "net/lan.h"
#include "platform/os.h"
#include "platform/socket.h"

enum { PEERS = 2 * TW_MAX_MEMBERS, DATAGRAMS_AT_ONCE = 256 };

struct tw_own_relay {
    tw_socket socket;
    tw_key key;
    bool is_for_lan;
    tw_relay *relay;
    tw_door *door;
    tw_thread *thread;
    tw_room_code code;
    atomic_bool has_code, stops;
    atomic_int players;
};

static void post(void *own, const tw_address *to, tw_bytes datagram) {
    tw_socket_send(&((tw_own_relay *)own)->socket, to, datagram);
}

static void answer_seeker(tw_own_relay *own, const tw_address *from, const uint8_t *challenge) {
    uint8_t answer[TW_LAN_PACKET_SIZE] = {TW_PACKET_FOUND};
    memcpy(answer + 1, own->key.bytes, TW_KEY_SIZE);
    memcpy(answer + 1 + TW_KEY_SIZE, tw_vouch_for_key(&own->code, challenge, own->key.bytes).bytes,
           TW_TAG_SIZE);
    post(own, from, (tw_bytes){answer, sizeof answer});
}

/* The others are given a moment to fetch the last ticks. */
static bool goes_on(tw_own_relay *own, uint64_t now, uint64_t *last_wanted) {
    *last_wanted = atomic_load(&own->stops) ? *last_wanted : now;
    return *last_wanted == now ||
           (now - *last_wanted < TW_SECOND / 2 && tw_relay_count(own->relay).rooms > 0);
}

static void serve(void *user) {
    tw_own_relay *own = user;
    uint64_t last_wanted = tw_os_now();
    for (uint64_t now = last_wanted; goes_on(own, now, &last_wanted);) {
        tw_socket_wait(&own->socket, 2);
        now = tw_os_now();
        uint8_t bytes[TW_MAX_DATAGRAM];
        tw_address from;
        size_t size;
        for (int i = 0; i < DATAGRAMS_AT_ONCE &&
                        (size = tw_socket_receive(&own->socket, &from, bytes, sizeof bytes)) > 0;
             i++) {
            if (bytes[0] != TW_PACKET_SEEK) {
                tw_door_receive(own->door, &from, (tw_bytes){bytes, size}, now);
            } else if (size == TW_LAN_PACKET_SIZE && own->is_for_lan && atomic_load(&own->has_code)) {
                answer_seeker(own, &from, bytes + 1);
            }
        }
        tw_relay_work(own->relay, now);
        if (!atomic_load(&own->has_code) && tw_relay_first_code(own->relay).text[0] != '\0') {
            own->code = tw_relay_first_code(own->relay);
            atomic_store(&own->has_code, true);
        }
        atomic_store(&own->players, (int)tw_relay_count(own->relay).players);
    }
}

static bool open_socket(tw_socket *socket, bool is_for_lan, tw_error *error) {
    tw_error cause;
    bool opened = !is_for_lan && tw_socket_open(socket, tw_ipv4(127, 0, 0, 1, 0), &cause);
    for (int port = TW_FIRST_LAN_PORT; is_for_lan && !opened && port < TW_FIRST_LAN_PORT + TW_LAN_PORTS;
         port++) {
        opened = tw_socket_open(socket, tw_ipv4(0, 0, 0, 0, (uint16_t)port), &cause);
    }
    return opened || TW_FAIL_PHRASE(error, "This machine can't hold a room: {cause}.",
                                    TW_TEXT_ARG("cause", cause.message));
}

tw_own_relay *tw_own_relay_start(bool is_for_lan, tw_relay_name *name, tw_error *error) {
    tw_socket socket;
    if (!tw_crypto_start(error) || !open_socket(&socket, is_for_lan, error)) {
        return NULL;
    }
    tw_fail(error, TW_TRANSLATABLE("There is not enough memory to hold a room."));
    tw_own_relay *own = tw_alloc(sizeof *own);
    if (own == NULL) {
        tw_socket_close(&socket);
        return NULL;
    }
    tw_key secret;
    tw_crypto_random(&secret, sizeof secret);
    own->socket = socket;
    own->key = tw_public_key(&secret);
    own->is_for_lan = is_for_lan;
    const tw_relay_limits limits = {PEERS, 1, PEERS / 4, 1, TW_MAX_ROOM_LOG, UINT64_C(2) * TW_MAX_ROOM_LOG};
    own->relay = tw_relay_create(
        (tw_relay_desc){limits, (char)(is_for_lan ? TW_LAN_LETTER : tw_relay_letter(own->key.bytes)), NULL,
                        tw_crypto_random});
    own->door =
        own->relay != NULL ? tw_door_create(own->relay, &secret, PEERS, (tw_postbox){post, own}) : NULL;
    tw_crypto_wipe(&secret, sizeof secret);
    *name = (tw_relay_name){tw_ipv4(127, 0, 0, 1, socket.address.port)};
    memcpy(name->key, own->key.bytes, sizeof name->key);
    own->thread = own->door != NULL ? tw_thread_start(serve, own) : NULL;
    if (own->thread == NULL) {
        tw_own_relay_stop(own);
        return NULL;
    }
    return own;
}

void tw_own_relay_stop(tw_own_relay *own) {
    if (own == NULL) {
        return;
    }
    atomic_store(&own->stops, true);
    if (own->thread != NULL) {
        tw_thread_join(own->thread);
    }
    tw_relay_destroy(own->relay, tw_os_now());
    tw_door_destroy(own->door);
    tw_socket_close(&own->socket);
    tw_free(own, sizeof *own);
}

tw_room_code tw_own_relay_code(const tw_own_relay *own) {
    return atomic_load(&own->has_code) ? own->code : (tw_room_code){""};
}

int tw_own_relay_players(const tw_own_relay *own) {
    return atomic_load(&own->players);
}
