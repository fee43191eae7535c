#include "net/sealed.h"

#include <tickwell/memory.h>

enum { REMEMBERED_NUMBERS = 64 };

static const uint64_t between_hellos = 200 * TW_MILLISECOND;

bool tw_seal(tw_sealer *sealer, tw_writer *packet, tw_bytes plain) {
    if (sealer->sent == UINT32_MAX) {
        return false;
    }
    tw_write_number(packet, sealer->sent, 4);
    const tw_bytes head = tw_written(packet);
    tw_encrypt(&sealer->sending, sealer->sent++, head, plain,
               tw_write_room(packet, plain.size + TW_TAG_SIZE));
    return true;
}

size_t tw_unseal(tw_sealer *sealer, tw_bytes packet, size_t head_size, uint8_t plain[TW_MAX_DATAGRAM]) {
    tw_reader reader = tw_reader_of(packet);
    tw_read_bytes(&reader, head_size);
    const uint32_t number = tw_read_u32(&reader);
    const uint32_t age = sealer->expected - 1 - number;
    const bool is_newest = number >= sealer->expected;
    if (reader.size <= TW_TAG_SIZE || packet.size > TW_MAX_DATAGRAM || number == UINT32_MAX ||
        (!is_newest && (age >= REMEMBERED_NUMBERS || (sealer->opened >> age & 1) != 0)) ||
        !tw_decrypt(&sealer->receiving, number, (tw_bytes){packet.bytes, head_size + 4},
                    (tw_bytes){reader.bytes, reader.size}, plain)) {
        return 0;
    }
    if (is_newest) {
        const uint32_t ahead = number + 1 - sealer->expected;
        sealer->opened = ahead < REMEMBERED_NUMBERS ? sealer->opened << ahead : 0;
        sealer->expected = number + 1;
    }
    sealer->opened |= UINT64_C(1) << (is_newest ? 0 : age);
    return reader.size - TW_TAG_SIZE;
}

typedef struct SealedPipe {
    tw_pipe pipe;
    tw_pipe *datagrams;
    tw_noise noise;
    tw_key ephemeral;
    uint8_t cookie[TW_COOKIE_SIZE];
    uint8_t greeting[TW_NOISE_OVERHEAD];
    uint64_t next_hello;
    uint32_t id;
    tw_sealer sealer;
} SealedPipe;

static void send_as(SealedPipe *sealed, uint32_t kind, tw_bytes plain, uint64_t now) {
    tw_writer packet;
    packet.size = 0;
    tw_write_number(&packet, kind, 1);
    tw_write_number(&packet, sealed->id, 4);
    if (tw_seal(&sealed->sealer, &packet, plain)) {
        sealed->datagrams->send(sealed->datagrams, tw_written(&packet), now);
    }
}

static void send_packet(tw_pipe *pipe, tw_bytes packet, uint64_t now) {
    if (pipe->is_open) {
        send_as((SealedPipe *)pipe, TW_PACKET_DATA, packet, now);
    }
}

static void say_hello(SealedPipe *sealed, uint64_t now) {
    tw_writer packet;
    packet.size = 0;
    tw_write_number(&packet, TW_PACKET_HELLO, 1);
    tw_write_number(&packet, TW_PROTOCOL_VERSION, 1);
    tw_write_bytes(&packet, sealed->cookie, sizeof sealed->cookie);
    tw_write_bytes(&packet, sealed->greeting, sizeof sealed->greeting);
    sealed->datagrams->send(sealed->datagrams, tw_written(&packet), now);
    sealed->next_hello = now + between_hellos;
}

static void take_answer(SealedPipe *sealed, tw_reader packet) {
    const int kind = tw_read_u8(&packet);
    uint8_t id[4];
    if (kind == TW_PACKET_ACCEPT && packet.size == TW_NOISE_OVERHEAD + sizeof id &&
        tw_noise_read(&sealed->noise, &sealed->ephemeral, tw_read_rest(&packet), id)) {
        sealed->id = (uint32_t)tw_unpack(id, sizeof id, false);
        tw_noise_split(&sealed->noise, &sealed->sealer.sending, &sealed->sealer.receiving);
        tw_crypto_wipe(&sealed->ephemeral, sizeof sealed->ephemeral);
        sealed->pipe.is_open = true;
        return;
    }
    const uint8_t *quote = tw_read_bytes(&packet, TW_QUOTE_SIZE);
    if (quote == NULL || memcmp(quote, sealed->greeting, TW_QUOTE_SIZE) != 0) {
        return;
    }
    if (kind == TW_PACKET_RETRY && packet.size == TW_COOKIE_SIZE &&
        memcmp(packet.bytes, sealed->cookie, TW_COOKIE_SIZE) != 0) {
        tw_read_into(&packet, sealed->cookie, TW_COOKIE_SIZE);
        sealed->next_hello = 0;
    } else if (kind == TW_PACKET_REFUSAL) {
        const int reason = tw_read_u8(&packet);
        sealed->pipe.failure = reason > TW_NO_REASON && reason <= TW_TOO_MANY_FROM_ADDRESS ? (tw_reason)reason
                                                                                           : TW_MISUNDERSTOOD;
    }
}

static size_t receive_packet(tw_pipe *pipe, uint8_t bytes[TW_MAX_DATAGRAM], uint64_t now) {
    SealedPipe *sealed = (SealedPipe *)pipe;
    uint8_t packet[TW_MAX_DATAGRAM];
    for (size_t size; (size = sealed->datagrams->receive(sealed->datagrams, packet, now)) > 0;) {
        if (!pipe->is_open) {
            take_answer(sealed, (tw_reader){packet, size});
        } else if (packet[0] == TW_PACKET_MOVED && size == 1 + TW_COOKIE_SIZE) {
            send_as(sealed, TW_PACKET_PROOF, (tw_bytes){packet + 1, TW_COOKIE_SIZE}, now);
        } else if ((size = tw_unseal(&sealed->sealer, (tw_bytes){packet, size}, 1, bytes)) > 0) {
            return size;
        }
    }
    if (!pipe->is_open && pipe->failure == TW_NO_REASON && now >= sealed->next_hello) {
        say_hello(sealed, now);
    }
    return 0;
}

static void close_pipe(tw_pipe *pipe) {
    SealedPipe *sealed = (SealedPipe *)pipe;
    sealed->datagrams->close(sealed->datagrams);
    tw_crypto_wipe(sealed, sizeof *sealed);
    tw_free(sealed, sizeof *sealed);
}

tw_pipe *tw_pipe_seal(tw_pipe *datagrams, const uint8_t relay_key[TW_KEY_SIZE]) {
    SealedPipe *sealed = datagrams != NULL ? tw_alloc(sizeof *sealed) : NULL;
    if (sealed == NULL) {
        if (datagrams != NULL) {
            datagrams->close(datagrams);
        }
        return NULL;
    }
    tw_key key;
    memcpy(key.bytes, relay_key, sizeof key.bytes);
    *sealed =
        (SealedPipe){{send_packet, receive_packet, close_pipe}, datagrams, tw_noise_begin(TW_PROLOGUE, &key)};
    tw_crypto_random(&sealed->ephemeral, sizeof sealed->ephemeral);
    if (!tw_noise_write(&sealed->noise, &sealed->ephemeral, &key, (tw_bytes){0}, sealed->greeting)) {
        sealed->pipe.failure = TW_WRONG_KEY;
    }
    return &sealed->pipe;
}
