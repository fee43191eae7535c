#include "net/machines.h"

#include <stdlib.h>

#include "local/seating.h"

static uint64_t clock_of(const Machine *machine) {
    const uint64_t elapsed = machine->line.network->now - machine->switched_on;
    return machine->clock_start + (uint64_t)((double)elapsed * (1 + machine->desc.drift));
}

void party_open(Party *party, uint64_t seed) {
    party->seed = seed;
    party->count = 0;
    network_open(&party->network, seed, TW_USUAL_RELAY_LIMITS, NULL);
}

static bool follow_new_run(void *user, tw_error *error) {
    Machine *machine = user;
    tw_game_run *run = &machine->session.run;
    machine->session.awaits_match = false;
    return machine->desc.record == NULL ||
           tw_recorder_open(&run->recorder, machine->desc.record, run->sim, run->seed, error);
}

Machine *party_add(Party *party, MachineDesc desc) {
    const uint64_t number = (uint64_t)party->count++;
    Machine *machine = &party->machines[number];
    machine->desc = desc;
    machine->line = (Line){&party->network, tw_ipv4(192, 0, 2, (uint8_t)(1 + number), 5000), desc.weather};
    machine->flags = (tw_flags){.headless = true,
                                .monkey = desc.has_monkey,
                                .ticks = {desc.ticks > 0, desc.ticks},
                                .seed = {true, party->seed * MOST_MACHINES + number},
                                .language = desc.language,
                                .sources = desc.sources};
    machine->is_on = true;
    machine->is_frozen = false;
    machine->switched_on = party->network.now;
    machine->next_frame = machine->clock_start = (1 + number * number) * 777 * TW_SECOND;
    tw_error error;
    if (!tw_session_open(&machine->session, desc.game, &machine->flags, &error)) {
        fprintf(stderr, "%s\n", error.message);
        abort();
    }
    machine->session.awaits_match = true;
    tw_visit_desc visit = {{network_dial, &machine->line, desc.seats, .wait_for = desc.wait_for},
                           party->seed,
                           {.after_new_run = follow_new_run, .user = machine},
                           desc.made_room};
    snprintf(visit.client.name.text, sizeof visit.client.name.text, "%s", desc.name != NULL ? desc.name : "");
    snprintf(visit.client.code.text, sizeof visit.client.code.text, "%s", desc.code != NULL ? desc.code : "");
    if (desc.token != NULL) {
        memcpy(visit.client.token, desc.token, sizeof visit.client.token);
    }
    tw_visit_open(&machine->visit, &machine->session, &visit, clock_of(machine));
    return machine;
}

void party_step(Party *party) {
    network_step(&party->network);
    for (Machine *machine = party->machines; machine < party->machines + party->count; machine++) {
        const uint64_t now = clock_of(machine);
        if (!machine->is_on || machine->is_frozen || now < machine->next_frame) {
            continue;
        }
        const uint64_t frame =
            TW_SECOND / (uint64_t)(machine->desc.frame_rate > 0 ? machine->desc.frame_rate : 60);
        const uint64_t due = now - (now - machine->next_frame) % frame;
        machine->next_frame = due + frame;
        while (tw_visit_frame(&machine->visit, due)) {
        }
    }
}

void party_run(Party *party, double seconds) {
    for (const uint64_t end = party->network.now + (uint64_t)(seconds * 1e9); party->network.now < end;) {
        party_step(party);
    }
}

void machine_switch_off(Machine *machine) {
    if (machine->is_on) {
        machine->is_on = false;
        tw_visit_close(&machine->visit, clock_of(machine));
        tw_session_finish(&machine->session, NULL);
        tw_local_put_slots_back(&machine->session.local);
        tw_session_close(&machine->session);
    }
}

void machine_feed(Machine *machine, tw_control control, bool is_down) {
    tw_mapper_feed(&machine->session.local.mapper,
                   &(tw_device_event){TW_DEVICE_BUTTON, control, .down = is_down});
}

void party_close(Party *party) {
    for (int i = 0; i < party->count; i++) {
        machine_switch_off(&party->machines[i]);
    }
    network_close(&party->network);
}
