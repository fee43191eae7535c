/* A relay and the lines to it, in one process and in simulated time. A seed decides every loss and delay. */
#ifndef TESTS_NET_NETWORK_H
#define TESTS_NET_NETWORK_H

#include <tickwell/random.h>

#include "net/pipe.h"
#include "net/relay.h"

#define NETWORK_STEP (2 * TW_MILLISECOND)

typedef struct Network {
    tw_relay *relay;
    uint64_t now;
    bool is_stalled; /* Time passes, but the relay does nothing. */
    struct Wire *wires;
} Network;

/* Each way. Jitter reorders packets. */
typedef struct Weather {
    int delay, jitter; /* In milliseconds. */
    float loss, duplicates;
    bool is_cut_up, is_cut_down;
} Weather;

/* One machine's way to the relay, for all the connections that it makes. It must outlive the network. */
typedef struct Line {
    Network *network;
    tw_address address;
    Weather weather;
} Line;

/* There is one at a time. `archive` may be NULL. */
void network_open(Network *network, uint64_t seed, tw_relay_limits limits, FILE *archive);
/* After every pipe. */
void network_close(Network *network);
/* The relay takes what has arrived, and works. */
void network_step(Network *network);
/* For a client's `dial`, whose `user` is a line. */
tw_pipe *network_dial(void *line, tw_error *error);

#endif
