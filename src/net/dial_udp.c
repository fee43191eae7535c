/* dial.h on a desktop. */
#include <tickwell/memory.h>

#include "net/dial.h"
#include "net/lan.h"
#include "platform/socket.h"

static const uint64_t between_seeks = 250 * TW_MILLISECOND;
enum { SEEKS = 12 };

typedef struct UdpPipe {
    tw_pipe pipe;
    tw_socket socket;
    tw_address relay;
} UdpPipe;

static void send_datagram(tw_pipe *pipe, tw_bytes packet, uint64_t now) {
    (void)now;
    tw_socket_send(&((UdpPipe *)pipe)->socket, &((UdpPipe *)pipe)->relay, packet);
}

/* From any address, since a relay with several may answer from another, and all that it says is sealed. */
static size_t receive_datagram(tw_pipe *pipe, uint8_t bytes[TW_MAX_DATAGRAM], uint64_t now) {
    (void)now;
    return tw_socket_receive(&((UdpPipe *)pipe)->socket, &(tw_address){0}, bytes, TW_MAX_DATAGRAM);
}

static void close_socket(tw_pipe *pipe) {
    tw_socket_close(&((UdpPipe *)pipe)->socket);
    tw_free(pipe, sizeof(UdpPipe));
}

static UdpPipe *open_socket(tw_address relay, tw_error *error) {
    tw_address own = tw_address_is_ipv4(&relay) ? tw_ipv4(0, 0, 0, 0, 0) : (tw_address){0};
    own = tw_address_is_loopback(&relay) ? relay : own;
    own.port = 0;
    tw_socket socket;
    tw_error cause;
    if (!tw_crypto_start(error)) {
        return NULL;
    }
    if (!tw_socket_open(&socket, own, &cause)) {
        TW_FAIL_PHRASE(error, "This machine can't reach the network: {cause}.",
                       TW_TEXT_ARG("cause", cause.message));
        return NULL;
    }
    UdpPipe *udp = tw_alloc(sizeof *udp);
    if (udp == NULL) {
        tw_socket_close(&socket);
        return NULL;
    }
    *udp = (UdpPipe){{send_datagram, receive_datagram, close_socket, .is_open = true}, socket, relay};
    return udp;
}

tw_pipe *tw_dial(const tw_relay_name *relay, tw_error *error) {
    tw_fail(error, TW_TRANSLATABLE("There is not enough memory to go online."));
    return tw_pipe_seal((tw_pipe *)open_socket(relay->address, error), relay->key);
}

typedef struct LanPipe {
    tw_pipe pipe;
    tw_room_code code;
    uint8_t seek[TW_LAN_PACKET_SIZE];
    int seeks;
    uint64_t next_seek;
    UdpPipe *udp; /* Until it is found, and then the next. */
    tw_pipe *sealed;
} LanPipe;

static void seek(LanPipe *lan, uint64_t now) {
    uint8_t answer[TW_MAX_DATAGRAM];
    tw_address from;
    for (size_t size; (size = tw_socket_receive(&lan->udp->socket, &from, answer, sizeof answer)) > 0;) {
        const uint8_t *key = answer + 1;
        if (size == TW_LAN_PACKET_SIZE && answer[0] == TW_PACKET_FOUND &&
            tw_crypto_equal(key + TW_KEY_SIZE, tw_vouch_for_key(&lan->code, lan->seek + 1, key).bytes,
                            TW_TAG_SIZE)) {
            lan->udp->relay = from;
            lan->sealed = tw_pipe_seal(&lan->udp->pipe, key);
            lan->udp = NULL;
            return;
        }
    }
    if (now < lan->next_seek) {
        return;
    }
    lan->next_seek = now + between_seeks;
    lan->pipe.failure = lan->seeks++ < SEEKS ? TW_NO_REASON : TW_NOT_ON_THIS_NETWORK;
    for (int port = TW_FIRST_LAN_PORT; port < TW_FIRST_LAN_PORT + TW_LAN_PORTS; port++) {
        /* A machine with no network has no broadcast either, so it is asked first and by itself. */
        const tw_address to = lan->seeks % 2 == 1 ? tw_ipv4(127, 0, 0, 1, (uint16_t)port)
                                                  : tw_ipv4(255, 255, 255, 255, (uint16_t)port);
        tw_socket_send(&lan->udp->socket, &to, (tw_bytes){lan->seek, sizeof lan->seek});
    }
}

static void send_on_lan(tw_pipe *pipe, tw_bytes packet, uint64_t now) {
    tw_pipe *sealed = ((LanPipe *)pipe)->sealed;
    if (sealed != NULL) {
        sealed->send(sealed, packet, now);
    }
}

static size_t receive_on_lan(tw_pipe *pipe, uint8_t bytes[TW_MAX_DATAGRAM], uint64_t now) {
    LanPipe *lan = (LanPipe *)pipe;
    if (lan->udp != NULL) {
        seek(lan, now);
    }
    if (lan->sealed == NULL) {
        return 0;
    }
    const size_t size = lan->sealed->receive(lan->sealed, bytes, now);
    pipe->is_open = lan->sealed->is_open;
    pipe->failure = lan->sealed->failure;
    return size;
}

static void close_lan(tw_pipe *pipe) {
    LanPipe *lan = (LanPipe *)pipe;
    tw_pipe *inner = lan->udp != NULL ? &lan->udp->pipe : lan->sealed;
    if (inner != NULL) {
        inner->close(inner);
    }
    tw_free(lan, sizeof *lan);
}

tw_pipe *tw_dial_lan(const tw_room_code *code, tw_error *error) {
    tw_fail(error, TW_TRANSLATABLE("There is not enough memory to go online."));
    LanPipe *lan = tw_alloc(sizeof *lan);
    UdpPipe *udp = lan != NULL ? open_socket(tw_ipv4(0, 0, 0, 0, 0), error) : NULL;
    if (udp == NULL) {
        tw_free(lan, sizeof *lan);
        return NULL;
    }
    *lan = (LanPipe){{send_on_lan, receive_on_lan, close_lan}, *code, {TW_PACKET_SEEK}, .udp = udp};
    tw_socket_allow_broadcast(&udp->socket);
    tw_crypto_random(lan->seek + 1, TW_CHALLENGE_SIZE);
    return &lan->pipe;
}

bool tw_has_lan(void) {
    return true;
}
