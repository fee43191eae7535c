#include "net/network.h"

#include <stdlib.h>

typedef struct Packet {
    struct Packet *next;
    uint64_t due;
    size_t size;
    uint8_t bytes[];
} Packet;

typedef struct Wire {
    tw_pipe pipe;
    struct Wire *next;
    Line *line;
    Packet *up, *down; /* Earliest first. */
    tw_peer *peer;
    bool was_admitted, is_hung_up;
} Wire;

static tw_random chance;

static void fill_by_chance(void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        ((uint8_t *)bytes)[i] = (uint8_t)tw_random_bits(&chance);
    }
}

static void put(Packet **queue, const Line *line, tw_bytes bytes) {
    const Weather *weather = &line->weather;
    int copies =
        tw_random_chance(&chance, weather->loss) ? 0 : 1 + tw_random_chance(&chance, weather->duplicates);
    for (; copies > 0; copies--) {
        const int delay = weather->delay + tw_random_int(&chance, -weather->jitter, weather->jitter);
        Packet *packet = malloc(sizeof *packet + bytes.size);
        if (packet == NULL || bytes.size > TW_MAX_PACKET) {
            abort();
        }
        packet->due = line->network->now + (uint64_t)tw_max_int(delay, 0) * TW_MILLISECOND;
        packet->size = bytes.size;
        memcpy(packet->bytes, bytes.bytes, bytes.size);
        Packet **place = queue;
        while (*place != NULL && (*place)->due <= packet->due) {
            place = &(*place)->next;
        }
        packet->next = *place;
        *place = packet;
    }
}

/* Returns the size of the next that is due, or zero. */
static size_t take(Packet **queue, uint64_t now, uint8_t bytes[TW_MAX_DATAGRAM]) {
    Packet *packet = *queue;
    if (packet == NULL || packet->due > now) {
        return 0;
    }
    const size_t size = packet->size;
    memcpy(bytes, packet->bytes, size);
    *queue = packet->next;
    free(packet);
    return size;
}

static void send_up(tw_pipe *pipe, tw_bytes packet, uint64_t now) {
    (void)now;
    Wire *wire = (Wire *)pipe;
    if (!wire->line->weather.is_cut_up) {
        put(&wire->up, wire->line, packet);
    }
}

static void send_down(void *user, tw_bytes packet) {
    Wire *wire = user;
    if (!wire->line->weather.is_cut_down && !wire->is_hung_up) {
        put(&wire->down, wire->line, packet);
    }
}

static size_t receive_down(tw_pipe *pipe, uint8_t bytes[TW_MAX_DATAGRAM], uint64_t now) {
    (void)now;
    Wire *wire = (Wire *)pipe;
    return take(&wire->down, wire->line->network->now, bytes);
}

static void hang_up(tw_pipe *pipe) {
    ((Wire *)pipe)->is_hung_up = true;
}

static void forget_peer(void *wire) {
    ((Wire *)wire)->peer = NULL;
}

tw_pipe *network_dial(void *line, tw_error *error) {
    (void)error;
    Network *network = ((Line *)line)->network;
    Wire *wire = malloc(sizeof *wire);
    if (wire == NULL) {
        abort();
    }
    *wire = (Wire){{send_up, receive_down, hang_up, .is_open = true}, network->wires, line};
    network->wires = wire;
    return &wire->pipe;
}

void network_open(Network *network, uint64_t seed, tw_relay_limits limits, FILE *archive) {
    chance = tw_random_seeded(seed);
    /* Stamps wrap every 71 minutes, so some seeds start just before that. */
    const uint64_t now = (UINT64_C(1000) << 32) - (seed % 16) * TW_SECOND;
    *network = (Network){tw_relay_create((tw_relay_desc){limits, 'B', archive, fill_by_chance}), now};
}

static void deliver(Network *network, Wire *wire) {
    uint8_t bytes[TW_MAX_DATAGRAM];
    for (size_t size; (size = take(&wire->up, network->now, bytes)) > 0;) {
        const tw_address *from = &wire->line->address;
        if (!wire->was_admitted) {
            wire->was_admitted = true;
            wire->pipe.failure = tw_relay_screen(network->relay, from, network->now);
            if (wire->pipe.failure == TW_NO_REASON) {
                const tw_peer_outlet outlet = {send_down, forget_peer, wire};
                wire->peer = tw_relay_admit(network->relay, from, outlet, network->now);
            }
        }
        if (wire->peer != NULL) {
            tw_relay_receive(network->relay, wire->peer, (tw_bytes){bytes, size}, network->now);
        }
    }
}

static void free_wire(Wire **place) {
    Wire *wire = *place;
    uint8_t bytes[TW_MAX_DATAGRAM];
    while (take(&wire->up, UINT64_MAX, bytes) + take(&wire->down, UINT64_MAX, bytes) > 0) {
    }
    *place = wire->next;
    free(wire);
}

void network_step(Network *network) {
    network->now += NETWORK_STEP;
    if (network->is_stalled) {
        return;
    }
    for (Wire **place = &network->wires; *place != NULL;) {
        deliver(network, *place);
        if ((*place)->is_hung_up && (*place)->up == NULL && (*place)->peer == NULL) {
            free_wire(place);
        } else {
            place = &(*place)->next;
        }
    }
    tw_relay_work(network->relay, network->now);
}

void network_close(Network *network) {
    tw_relay_destroy(network->relay, network->now);
    while (network->wires != NULL) {
        free_wire(&network->wires);
    }
}
