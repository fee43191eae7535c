/* Whole matches in bad weather, each made from a seed. `test_net_seeded COUNT [FIRST]` plays that many. */
#include "support/support.h"

#include <stdlib.h>

#include "net/machines.h"
#include "net/tally_game.h"
#include "run/rollback.h"

static uint64_t first_seed, seed_count = 8;
static Party party;
static struct { uint64_t rollbacks, redials, drops, late_joins, makers_gone; } seen;

typedef enum Mishap { NO_MISHAP, CUT, CUT_UP, CUT_DOWN, FREEZE, MISHAP_COUNT } Mishap;

/* Times are in seconds since the room was made. */
typedef struct Plan {
    MachineDesc desc;
    Machine *machine;
    float joins, leaves, trouble_starts, trouble_ends;
    Mishap mishap;
} Plan;

static Plan make_plan(tw_random *random, int number, float length, int *free_seats) {
    static const int frame_rates[] = {60, 60, 60, 30, 75, 144};
    const int seats = tw_min_int(*free_seats, tw_random_int(random, number > 1 ? 0 : 1, 2));
    *free_seats -= seats;
    Plan plan = {{&tally_game, .seats = seats, .wait_for = 1, .name = number % 2 == 0 ? "Ann" : "Bo",
                  .has_monkey = true}};
    plan.desc.weather.delay = tw_random_int(random, 1, 120);
    plan.desc.weather.jitter = tw_random_int(random, 0, 40);
    plan.desc.weather.loss = tw_random_float(random, 0, 0.25f);
    plan.desc.weather.duplicates = tw_random_float(random, 0, 0.2f);
    plan.desc.frame_rate = frame_rates[tw_random_int(random, 0, TW_COUNT(frame_rates) - 1)];
    plan.desc.drift = tw_random_float(random, -0.002f, 0.002f);
    plan.joins = tw_random_chance(random, 0.5f) ? 0 : tw_random_float(random, 0, length / 3);
    plan.leaves = number == 0 && tw_random_chance(random, 0.3f) ? length * 0.8f : 1e9f;
    plan.mishap = (Mishap)tw_random_int(random, 0, MISHAP_COUNT - 1);
    plan.trouble_starts = tw_random_float(random, length / 5, length / 3);
    plan.trouble_ends = tw_random_float(random, plan.trouble_starts, length);
    return plan;
}

static void follow_plan(Plan *plans, int number, float time, uint64_t seed) {
    Plan *plan = &plans[number];
    Machine *machine = plan->machine;
    if (machine == NULL && time >= plan->joins) {
        plan->desc.code = plans[0].machine->visit.client.desc.code.text;
        plan->machine = party_add(&party, plan->desc);
        seen.late_joins += plan->joins > 0;
    }
    if (machine == NULL || !machine->is_on) {
        return;
    }
    if (tw_visit_has_ended(&machine->visit)) {
        fail_msg("seed %u, machine %d: %s", (unsigned)seed, number, machine->visit.client.words.message);
    }
    const bool is_troubled =
        machine->visit.client.visits > 0 && time >= plan->trouble_starts && time < plan->trouble_ends;
    const Mishap mishap = is_troubled ? plan->mishap : NO_MISHAP;
    machine->line.weather.is_cut_up = mishap == CUT || mishap == CUT_UP;
    machine->line.weather.is_cut_down = mishap == CUT || mishap == CUT_DOWN;
    machine->is_frozen = mishap == FREEZE;
    if (time >= plan->leaves && plans[1].machine != NULL && plans[1].machine->visit.client.visits > 0) {
        machine_switch_off(machine);
        seen.makers_gone++;
    }
}

/* Runs until that is so of every machine that is still there. */
static void await_all(const char *what, bool (*is_so)(Machine *machine), uint64_t seed) {
    const uint64_t began = party.network.now;
    for (Machine *machine = party.machines; machine < party.machines + party.count; machine++) {
        while (machine->is_on && !is_so(machine)) {
            if (party.network.now - began > 30 * TW_SECOND) {
                fail_msg("seed %u: machine %d never %s. %s", (unsigned)seed, (int)(machine - party.machines),
                         what, machine->visit.client.words.message);
            }
            party_step(&party);
        }
    }
}

static bool is_settled(Machine *machine) {
    const tw_visit *visit = &machine->visit;
    const bool sends_text = machine->session.local.seats.filter.frames_left_open[TW_CHANNEL_TEXT] > 0;
    return visit->pace.is_in_step && !tw_client_is_in_trouble(&visit->client, visit->client.last_polled) &&
           visit->client.link.outbox.size < 200 &&
           (machine->desc.seats == 0 || (visit->has_sat_down && sends_text));
}

static int count_signatures(const Machine *machine) {
    const Tally *tally = tw_state(sim_of(machine));
    int count = 0;
    for (int seat = 0; seat < SEATS; seat++) {
        const bool is_confirmed = tally->seats[seat].signed_at < machine->session.run.confirmed;
        count += is_confirmed ? tally->seats[seat].signatures : 0;
    }
    return count;
}

static int signers;

static bool has_all_signatures(Machine *machine) {
    return count_signatures(machine) >= signers;
}

static bool is_over(Machine *machine) {
    return tw_session_over(&machine->session);
}

/* Equal hashes alone would not show that a player can still play, so each must get one more input through. */
static void finish(uint64_t seed) {
    await_all("settles", is_settled, seed);
    signers = 0;
    for (Machine *machine = party.machines; machine < party.machines + party.count; machine++) {
        if (machine->is_on && machine->desc.seats > 0) {
            tw_mapper *mapper = &machine->session.local.mapper;
            tw_mapper_feed(mapper, &(tw_device_event){TW_DEVICE_FOCUS, .down = true});
            tw_mapper_feed(mapper, &(tw_device_event){TW_DEVICE_TEXT, .codepoint = SIGNATURE});
            signers++;
        }
    }
    await_all("sees every signature", has_all_signatures, seed);
    const uint64_t last_tick = tw_relay_count(party.network.relay).ticks + TW_MAX_PREDICTED_TICKS;
    for (int i = 0; i < party.count; i++) {
        party.machines[i].flags.ticks = (tw_flag_number){true, last_tick};
    }
    await_all("ends", is_over, seed);
    const Machine *last = &party.machines[party.count - 1];
    for (const Machine *machine = party.machines; machine <= last; machine++) {
        if (!machine->is_on) {
            continue;
        }
        if (tw_sim_hash(sim_of(machine)) != tw_sim_hash(sim_of(last)) ||
            count_signatures(machine) != signers) {
            fail_msg("seed %u: machine %d ends in a wrong state", (unsigned)seed,
                     (int)(machine - party.machines));
        }
        seen.rollbacks += machine->session.run.rollback->ticks_run_again > 0;
        seen.redials += machine->visit.client.visits > 1;
    }
    seen.drops += tw_relay_count(party.network.relay).drops;
}

static void play(uint64_t seed) {
    tw_random random = tw_random_seeded(seed);
    /* Some are long enough for a silence that gets a machine dropped. */
    const float length = seed % 8 == 0 ? 20 : 2;
    const int count = tw_random_int(&random, 2, 4);
    Plan plans[4] = {0};
    int free_seats = SEATS;
    for (int i = 0; i < count; i++) {
        plans[i] = make_plan(&random, i, length, &free_seats);
    }
    party_open(&party, seed);
    const Machine *maker = plans[0].machine = party_add(&party, plans[0].desc);
    while (maker->visit.client.phase == TW_CLIENT_CONNECTING) {
        party_step(&party);
    }
    const uint64_t made = party.network.now;
    for (float time = 0; time < length;) {
        time = (float)(party.network.now - made) / 1e9f;
        for (int i = 0; i < count; i++) {
            follow_plan(plans, i, time, seed);
        }
        party_run(&party, 0.02);
    }
    finish(seed);
    party_close(&party);
}

TEST(every_player_is_heard_and_every_machine_ends_on_one_hash) {
    const size_t memory = tw_memory_used().bytes;
    for (uint64_t seed = first_seed; seed < first_seed + seed_count; seed++) {
        play(seed);
    }
    assert_int_equal(tw_memory_used().bytes, memory);
    print_message(
        "%u machines rolled back, %u dialled again, %u were dropped and %u joined late; %u makers left\n",
        (unsigned)seen.rollbacks, (unsigned)seen.redials, (unsigned)seen.drops, (unsigned)seen.late_joins,
        (unsigned)seen.makers_gone);
    assert_true(seen.rollbacks >= seed_count / 2 && seen.late_joins >= seed_count / 4);
    assert_true(seen.redials >= seed_count / 20 && seen.drops >= seed_count / 50);
    assert_true(seen.makers_gone >= seed_count / 10);
}

int main(int argc, char **argv) {
    seed_count = argc > 1 ? strtoull(argv[1], NULL, 10) : seed_count;
    first_seed = argc > 2 ? strtoull(argv[2], NULL, 10) : 0;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_player_is_heard_and_every_machine_ends_on_one_hash)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
