/* Two machines share a run that saves and loads. Each gets the other's frames late, and is rolled back. */
#define _POSIX_C_SOURCE 200809L

#include "run/player_files.h"

#include "local/slot_files.h"
#include "run/two_machines.h"
#include "sim/messages.h"

enum { TICKS = 200 };

typedef struct {
    uint32_t dice, mark;
} State;

/* What each machine has seen in any tick, predicted or not. They are told apart by their names. */
static struct { int slots_at_start, secrets_missed, camps, checkpoints; } seen[2];

static int player_at(const tw_sim *sim) {
    return strcmp(tw_game_of(sim)->name, "maker") == 0 ? MAKER : GUEST;
}

static void start(tw_sim *sim) {
    while (tw_slot_name(sim, seen[player_at(sim)].slots_at_start) != NULL) {
        seen[player_at(sim)].slots_at_start++;
    }
}

static void update_match(tw_sim *sim) {
    State *state = tw_state(sim);
    const int player = player_at(sim);
    const float motion = tw_player_pointer(sim, GUEST).motion.x;
    state->dice = state->dice * 31 + (uint32_t)motion + (uint32_t)tw_player_pointer(sim, MAKER).motion.x;
    assert_false(tw_slot_loaded(sim, "secret") && state->mark != 50);
    seen[player].secrets_missed += tw_slot_failed(sim, "secret");
    seen[player].camps += tw_slot_loaded(sim, "room/camp") && state->mark == MAKER;
    seen[player].checkpoints += tw_slot_loaded(sim, "secret");

    const uint32_t step = tw_sim_steps(sim);
    if (step == 5) {
        tw_slot_load(sim, "secret");
        tw_slot_load(sim, "room/camp");
    } else if (step == 50 || step == 150) {
        state->mark = step;
        tw_slot_save(sim, step == 50 ? "secret" : "room/later");
    } else if (step == 100) {
        tw_slot_load(sim, "secret");
    } else if (step == 160) {
        tw_slot_remove(sim, "secret");
    }
    /* The guest's pointer never rests, so only a prediction gets here. */
    if (motion == 0 && step > 1) {
        tw_slot_save(sim, "room/phantom");
    }
}

static void start_alone(tw_sim *sim) {
    ((State *)tw_state(sim))->mark = (uint32_t)player_at(sim);
    tw_slot_save(sim, "secret");
    tw_slot_save(sim, "room/camp");
}

typedef struct {
    tw_game game;
    tw_flags flags;
    tw_session session;
    tw_match match;
} Machine;

static Machine machines[2];
static tw_frame finals[TICKS];

static void sit(int player) {
    Machine *machine = &machines[player];
    machine->flags = (tw_flags){.seed = {true, 1}};
    machine->game = (tw_game){.start = start_alone,
                              .players = 2,
                              .name = player == MAKER ? "maker" : "guest",
                              .room_keys = "room/*",
                              .state_size = sizeof(State)};
    assert_true(tw_session_open(&machine->session, &machine->game, &machine->flags, NULL));
    tw_session_close(&machine->session);

    machine->game.start = start;
    machine->game.update = update_match;
    assert_true(tw_session_prepare(&machine->session, &machine->game, &machine->flags, NULL));
    take_seat(&machine->session, player);
}

/* Zero if there is no such file. */
static uint64_t stored(int player, const char *name) {
    tw_buffer file = {0};
    const char *folder = player == MAKER ? "data/maker/slots" : "data/guest/slots";
    const uint64_t hash = tw_file_read(tw_slot_path(folder, name, TW_SAFE_CURRENT).text, 1 << 20, &file, NULL)
                              ? tw_hash(file.bytes, file.size, 0)
                              : 0;
    tw_buffer_free(&file);
    return hash;
}

static void play_frame(uint32_t tick, tw_random *chance) {
    for (int player = 0; player < 2; player++) {
        Machine *machine = &machines[player];
        tw_mapper_feed(&machine->session.local.mapper,
                       &(tw_device_event){TW_DEVICE_POINTER, .x = (float)(tick + 1)});
        gather(&machine->session, &machine->match, player, tick, &finals[tick]);
    }
    for (int player = 0; player < 2; player++) {
        const uint32_t lag = (uint32_t)tw_random_int(chance, 0, TW_MAX_PREDICTED_TICKS - 1);
        deliver(&machines[player].match, finals, tick > lag ? tick - lag : 0);
        assert_true(tw_session_tick(&machines[player].session, NULL));
    }
}

TEST(a_match_reaches_only_the_makers_room_slots_and_both_keep_one_state) {
    sit(GUEST);
    sit(MAKER);
    const uint64_t before[] = {stored(GUEST, "secret"), stored(GUEST, "room/camp"), stored(MAKER, "secret")};
    const tw_frame *first = tw_local_first_frame(&machines[MAKER].session.local);
    for (int player = 0; player < 2; player++) {
        Machine *machine = &machines[player];
        start_match(&machine->session, first, tw_match_source(&machine->match));
    }
    tw_random chance = tw_random_seeded(3);
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        play_frame(tick, &chance);
    }
    uint64_t hashes[2];
    for (int player = 0; player < 2; player++) {
        tw_game_run *run = &machines[player].session.run;
        deliver(&machines[player].match, finals, TICKS);
        assert_true(tw_run_correct(run, NULL) && run->confirmed == TICKS && tw_tick(run->sim) < TICKS - 50);
        hashes[player] = tw_sim_hash(run->sim);
        assert_true(seen[player].slots_at_start == 1 && seen[player].secrets_missed > 0);
        assert_true(seen[player].camps > 0 && seen[player].checkpoints > 0);
        assert_true(tw_slot_exists(run->sim, "room/later") && !tw_slot_exists(run->sim, "room/phantom"));
    }
    assert_int_equal(hashes[GUEST], hashes[MAKER]);
    for (int player = 0; player < 2; player++) {
        leave_match(&machines[player].session, &machines[player].match);
    }
    for (int tick = 0; tick < TICKS; tick++) {
        tw_frame_free(&finals[tick]);
    }
    const uint64_t after[] = {stored(GUEST, "secret"), stored(GUEST, "room/camp"), stored(MAKER, "secret")};
    assert_memory_equal(before, after, sizeof before);
    assert_true(before[0] != 0 && stored(MAKER, "room/later") != 0);
    assert_true(stored(GUEST, "room/later") == 0 && stored(MAKER, "room/phantom") == 0);
}

TEST(only_the_host_may_send_a_slot_and_nobody_a_list) {
    assert_true(tw_may_send(&(tw_message){tw_id_of(TW_SLOT_MESSAGE), .player = MAKER}, true));
    assert_false(tw_may_send(&(tw_message){tw_id_of(TW_SLOT_MESSAGE), .player = GUEST}, false));
    assert_false(tw_may_send(&(tw_message){tw_id_of(TW_SLOT_LIST_MESSAGE), .player = MAKER}, true));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PLAYER_TEST(a_match_reaches_only_the_makers_room_slots_and_both_keep_one_state),
        PLAYER_TEST(only_the_host_may_send_a_slot_and_nobody_a_list),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
