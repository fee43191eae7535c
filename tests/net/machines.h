/* Whole games on a simulated network, each with a clock and a frame rate of its own. */
#ifndef TESTS_NET_MACHINES_H
#define TESTS_NET_MACHINES_H

#include "net/network.h"
#include "online/visit.h"

enum { MOST_MACHINES = 12 };

typedef struct MachineDesc {
    const tw_game *game;
    const char *code; /* With none it makes a room. */
    int seats, wait_for;
    const char *name;
    const uint8_t *token;
    bool made_room;
    Weather weather;
    int frame_rate;  /* Or 60. */
    double drift;    /* How much faster its clock is, as a fraction. */
    bool has_monkey; /* Otherwise only what the test feeds it is played. */
    uint32_t ticks;  /* It goes no further, unless this is zero. */
    const char *record;
    const tw_source_file *sources;
    const char *language; /* As by the flag. */
} MachineDesc;

typedef struct Machine {
    MachineDesc desc;
    Line line;
    tw_flags flags;
    tw_session session;
    tw_visit visit;
    bool is_on, is_frozen;
    uint64_t switched_on, clock_start, next_frame;
} Machine;

/* It is large, and must stay where it is. */
typedef struct Party {
    Network network;
    uint64_t seed;
    int count;
    Machine machines[MOST_MACHINES];
} Party;

void party_open(Party *party, uint64_t seed);
void party_close(Party *party);
/* Switches a machine on, which asks for its room at once. */
Machine *party_add(Party *party, MachineDesc desc);
/* One step of the network, and the frames that fall in it. */
void party_step(Party *party);
void party_run(Party *party, double seconds);

void machine_switch_off(Machine *machine);
/* A press or a release. */
void machine_feed(Machine *machine, tw_control control, bool is_down);

static inline const char *code_of(const Machine *machine) {
    return machine->visit.client.desc.code.text;
}

static inline tw_sim *sim_of(const Machine *machine) {
    return machine->session.run.sim;
}

#endif
