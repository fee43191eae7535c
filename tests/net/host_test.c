/* What a match takes from its maker and its host, and what becomes of that when they stall, drop or crash. */
#define _POSIX_C_SOURCE 200809L

#include "run/player_files.h"

#include "net/machines.h"

#define WORLD "data/game/world"

enum { JOB_RESULTS = 120 };

typedef struct State {
    int32_t lives, found, results, shots;
    float aim;
} State;

static void start(tw_sim *sim) {
    if (!tw_is_online(sim)) {
        tw_set_option_int(sim, "lives", 9);
    }
}

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    state->lives = tw_option_int(sim, "lives");
    if (tw_pressed(sim, TW_ANY_PLAYER, "read")) {
        tw_read_user_file(sim, "world");
    }
    tw_bytes world;
    if (tw_user_file_arrived(sim, "world", &world)) {
        state->found = world.bytes != NULL;
    }
    if (tw_pressed(sim, TW_ANY_PLAYER, "write")) {
        tw_write_user_file(sim, "world", "new", 3);
    }
    if (tw_pressed(sim, TW_ANY_PLAYER, "job")) {
        tw_run_job(sim, TW_NOW, "count", NULL, 0);
    }
    if (tw_pressed(sim, TW_ANY_PLAYER, "shoot")) {
        state->shots++;
        state->aim = tw_pointer(sim).x;
    }
}

static tw_status step_job(tw_job *job, void *count) {
    tw_job_send(job, count, sizeof(int));
    tw_job_rest(job);
    return ++*(int *)count < JOB_RESULTS ? TW_RUNNING : TW_SUCCEEDED;
}

static void receive_result(tw_sim *sim, void *data, const void *result, uint32_t size) {
    (void)data, (void)result, (void)size;
    ((State *)tw_state(sim))->results++;
}

static const tw_action actions[] = {
    {"read", {TW_KEY_R}}, {"write", {TW_KEY_T}}, {"job", {TW_KEY_J}}, {"shoot", {TW_KEY_K}}};
static const tw_job_kind jobs[] = {{"count", sizeof(int), .step = step_job, .receive = receive_result}};
static const tw_option options[] = {{"lives", TW_OPTION_INT, "3", .low = 1, .high = 9}};
static const tw_game game = {.name = "game",
                             .start = start,
                             .update = update,
                             .players = 2,
                             .actions = TW_TABLE(actions),
                             .options = TW_TABLE(options),
                             .jobs = TW_TABLE(jobs),
                             .room_keys = "lives|world",
                             .state_size = sizeof(State)};

static Party party;
static Machine *maker, *guest;

static const State *seen(void) {
    return tw_state(sim_of(guest));
}

static Machine *enter(MachineDesc desc, tw_driver driver) {
    desc.game = &game;
    desc.seats = 1;
    desc.weather.delay = 50;
    Machine *machine = party_add(&party, desc);
    machine->session.local.desc.driver = driver;
    party_run(&party, 2);
    return machine;
}

static int start_match(void **state) {
    assert_int_equal(keep_players_in_data(state), 0);
    put_text(WORLD, "ten hours");
    party_open(&party, 1);
    maker = enter((MachineDesc){.wait_for = 2}, TW_DRIVER_PLAYER);
    guest = enter((MachineDesc){.code = code_of(maker)}, TW_DRIVER_SCRIPT);
    return 0;
}

static int end_match(void **state) {
    party_close(&party);
    return scratch_end(state);
}

static void tap(Machine *machine, tw_control key, double seconds) {
    machine_feed(machine, key, true);
    machine_feed(machine, key, false);
    party_run(&party, seconds);
}

TEST(the_makers_options_and_files_are_the_rooms) {
    assert_int_equal(seen()->lives, 9);
    tap(guest, TW_KEY_R, 1);
    assert_true(seen()->found);
    tap(guest, TW_KEY_T, 1);
    assert_true(file_holds(WORLD, "new"));
}

TEST(a_file_that_was_missed_while_the_maker_was_away_is_not_overwritten) {
    maker->is_frozen = true;
    party_run(&party, 11);
    tap(guest, TW_KEY_R, 1);
    assert_false(seen()->found);
    tap(guest, TW_KEY_T, 1);
    maker->is_frozen = false;
    party_run(&party, 3);
    tap(maker, TW_KEY_T, 1);
    assert_true(tw_visit_is_host(&maker->visit));
    assert_true(file_holds(WORLD, "ten hours"));
    assert_true(maker->session.local.profile.losses.present[TW_LOSS_FILE_UNWRITTEN]);
}

TEST(a_maker_who_crashed_saves_again_but_not_on_the_relays_word_alone) {
    Machine *again = maker;
    for (int made_room = 0; made_room < 2; made_room++) {
        again->is_frozen = true;
        party_run(&party, 1);
        again = enter((MachineDesc){.code = code_of(maker),
                                    .token = maker->visit.client.desc.token,
                                    .made_room = made_room},
                      TW_DRIVER_PLAYER);
        tap(again, TW_KEY_T, 1);
        assert_true(file_holds(WORLD, made_room ? "new" : "ten hours"));
    }
}

TEST(a_host_that_stalls_does_not_start_its_jobs_again) {
    tap(guest, TW_KEY_J, 1.5);
    maker->is_frozen = true;
    party_run(&party, 0.8);
    maker->is_frozen = false;
    party_run(&party, 5);
    assert_int_equal(seen()->results, JOB_RESULTS);
}

TEST(a_pointer_that_is_seldom_read_stays_up_to_date) {
    tap(maker, TW_KEY_K, 3);
    tw_mapper_feed(&maker->session.local.mapper, &(tw_device_event){TW_DEVICE_POINTER, .x = 100, .y = 100});
    party_run(&party, 0.1);
    tap(maker, TW_KEY_K, 1);
    assert_true(seen()->shots == 2 && seen()->aim == 100);
}

TEST(input_goes_on_after_a_relay_has_stalled_and_its_pulse_is_lost) {
    party.network.is_stalled = true;
    party_run(&party, 2.5);
    party.network.is_stalled = false;
    guest->line.weather.is_cut_down = true;
    party_step(&party);
    guest->line.weather.is_cut_down = false;
    party_run(&party, 0.4);
    tap(guest, TW_KEY_K, 0.6);
    assert_int_equal(((const State *)tw_state(sim_of(maker)))->shots, 1);
}

TEST(a_few_bytes_cannot_stand_for_many_messages) {
    static const uint8_t body[4000];
    static tw_journal_repeats repeats;
    tw_frame frame = {0};
    tw_buffer bytes = {0};
    for (int i = 0; i < 1000; i++) {
        tw_frame_add_message(&frame, (tw_message){1, sizeof body, body});
    }
    tw_encode_frame(&(tw_journal_context){.repeats = &repeats}, &frame, &bytes);
    assert_in_range(bytes.size, sizeof body, 20000);
    const size_t before = tw_memory_used().bytes;
    tw_client_say_input(&guest->visit.client, guest->visit.next_input_tick++,
                        (tw_bytes){bytes.bytes, bytes.size});
    party_run(&party, 1);
    assert_in_range(tw_memory_used().bytes, 0, before + 1000000);
    tw_buffer_free(&bytes);
    tw_frame_free(&frame);
}

#define MATCH_TEST(name) cmocka_unit_test_setup_teardown(name, start_match, end_match)

int main(void) {
    const struct CMUnitTest tests[] = {
        MATCH_TEST(the_makers_options_and_files_are_the_rooms),
        MATCH_TEST(a_file_that_was_missed_while_the_maker_was_away_is_not_overwritten),
        MATCH_TEST(a_maker_who_crashed_saves_again_but_not_on_the_relays_word_alone),
        MATCH_TEST(a_host_that_stalls_does_not_start_its_jobs_again),
        MATCH_TEST(a_pointer_that_is_seldom_read_stays_up_to_date),
        MATCH_TEST(input_goes_on_after_a_relay_has_stalled_and_its_pulse_is_lost),
        MATCH_TEST(a_few_bytes_cannot_stand_for_many_messages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
