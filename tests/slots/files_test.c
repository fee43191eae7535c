/* Slots on a player's disk, in recordings, and along the timeline. */
#define _POSIX_C_SOURCE 200809L

#include "run/player_files.h"

#include "local/slot_files.h"
#include "sim/messages.h"
#include "timeline/rewinder.h"

#define FOLDER "data/game/slots"

typedef struct {
    int32_t gold, slots_at_start, loads, failures, results, last_result;
} State;

/* What the next tick does is a message, so that it replays. */
typedef struct {
    char verb;
    char name[TW_MAX_SLOT_NAME + 1];
    int32_t number;
} Order;

static void start(tw_sim *sim) {
    State *state = tw_state(sim);
    while (tw_slot_name(sim, state->slots_at_start) != NULL) {
        state->slots_at_start++;
    }
}

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    state->loads += tw_slot_loaded(sim, NULL);
    state->failures += tw_slot_failed(sim, NULL);
    const tw_message *message;
    for (int i = 0; (message = tw_message_at(sim, i)) != NULL; i++) {
        const Order *order = message->name == tw_id_of("order") ? message->data : &(Order){0};
        if (order->verb == 's') {
            state->gold = order->number;
            tw_slot_save(sim, order->name);
        } else if (order->verb == 'l') {
            state->gold = -1;
            tw_slot_load(sim, order->name);
        } else if (order->verb == 'r') {
            tw_slot_remove(sim, order->name);
        } else if (order->verb == 'j') {
            tw_run_job(sim, TW_NOW, "count", &order->number, sizeof order->number);
        }
    }
}

static void prepare_count(const tw_sim *sim, const void *state, const void *data, void *memory) {
    (void)sim, (void)state;
    memcpy(memory, data, sizeof(int32_t));
}

static tw_status step_count(tw_job *job, void *memory) {
    tw_job_send(job, memory, sizeof(int32_t));
    ++*(int32_t *)memory;
    tw_job_rest(job);
    return TW_RUNNING;
}

static void receive_count(tw_sim *sim, void *data, const void *result, uint32_t size) {
    (void)data;
    State *state = tw_state(sim);
    state->results++;
    memcpy(&state->last_result, result, size);
}

static const tw_job_kind jobs[] = {
    {"count", sizeof(int32_t), .prepare = prepare_count, .step = step_count, .receive = receive_count}};

static tw_game game;
static tw_flags flags;
static tw_session session;
static tw_rewinder rewinder;
static const State *state;

static void open_as(const char *name, uint32_t version, tw_flags given) {
    game = (tw_game){.title = name,
                     .start = start,
                     .update = update,
                     .name = name,
                     .save_version = version,
                     .jobs = TW_TABLE(jobs),
                     .state_size = sizeof(State)};
    flags = given;
    flags.seed = (tw_flag_number){true, 1};
    assert_true(tw_session_prepare(&session, &game, &flags, NULL) &&
                tw_rewinder_start(&rewinder, &session, TW_SNAPSHOT_BUDGET, NULL));
    state = tw_state(session.run.sim);
}

static void open_game(void) {
    open_as("game", 1, (tw_flags){0});
}

static void close_game(void) {
    tw_rewinder_close(&rewinder);
    tw_session_close(&session);
}

static void tick(void) {
    assert_true(tw_rewinder_tick(&rewinder, NULL));
}

static void give(char verb, const char *name, int32_t number) {
    Order order = {verb, .number = number};
    snprintf(order.name, sizeof order.name, "%s", name);
    /* What is sent while the run rests is dropped. */
    if (session.local.resting) {
        tick();
    }
    assert_true(tw_sim_send_message(session.run.sim, "order", &order, sizeof order));
    tick();
}

static void flush(void) {
    tw_profile_flush(&session.local.profile, session.run.sim);
}

static void save(const char *name, int32_t gold) {
    give('s', name, gold);
    flush();
}

/* Minus one if it failed. */
static int32_t gold_in(const char *name) {
    give('l', name, 0);
    tick();
    return state->gold;
}

static bool is_told(tw_loss loss) {
    return session.local.profile.losses.present[loss];
}

static const char *path_of(const char *name, tw_safe_copy copy) {
    static tw_safe_path path;
    path = tw_slot_path(FOLDER, name, copy);
    return path.text;
}

static bool exists(const char *path) {
    return tw_os_stat(path, &(tw_os_file_info){0});
}

static void count_name(void *count, const char *name) {
    (void)name;
    ++*(int *)count;
}

static int file_count(void) {
    int count = 0;
    tw_os_list(FOLDER, count_name, &count, NULL);
    return count;
}

static uint64_t hash_of(const char *path) {
    tw_buffer file = {0};
    assert_true(tw_file_read(path, 1 << 20, &file, NULL));
    const uint64_t hash = tw_hash(file.bytes, file.size, 0);
    tw_buffer_free(&file);
    return hash;
}

/* From the end, if `at` is negative. */
static void change_byte(const char *path, int at, uint8_t by, bool mends_checksum) {
    tw_buffer file = {0};
    assert_true(tw_file_read(path, 1 << 20, &file, NULL));
    file.bytes[at >= 0 ? (size_t)at : file.size - (size_t)-at] += by;
    if (mends_checksum) {
        tw_seal_close(file.bytes, file.size);
    }
    put_file(path, file.bytes, file.size);
    tw_buffer_free(&file);
}

TEST(any_name_is_a_file_of_its_own_that_the_next_run_finds_from_start) {
    const char *const names[] = {
        "Ada", "ada", "../../x", "CON", "a:b*?. ", "\xe5\x86\x92\xe9\x99\xba", "\xc3\xa9", "e\xcc\x81"};
    open_game();
    for (int i = 0; i < TW_COUNT(names); i++) {
        give('s', names[i], i);
        const char *file_name = path_of(names[i], TW_SAFE_CURRENT) + strlen(FOLDER "/");
        assert_int_equal(strspn(file_name, "abcdefghijklmnopqrstuvwxyz0123456789-."), strlen(file_name));
    }
    close_game();
    assert_int_equal(file_count(), 2 * TW_COUNT(names));
    open_game();
    assert_int_equal(state->slots_at_start, TW_COUNT(names));
    for (int i = 0; i < TW_COUNT(names); i++) {
        assert_int_equal(gold_in(names[i]), i);
    }
    close_game();
}

TEST(a_load_in_the_next_tick_gives_what_was_saved_though_the_disk_is_behind) {
    open_game();
    for (int gold = 1; gold < 5; gold++) {
        give('s', "a", gold);
        assert_int_equal(gold_in("a"), gold);
    }
    give('r', "a", 0);
    assert_int_equal(gold_in("a"), -1);
    close_game();
    assert_int_equal(file_count(), 0);
}

TEST(damage_is_survived_by_the_copy_and_then_by_the_slot_before) {
    open_game();
    save("a", 1);
    save("a", 2);
    change_byte(path_of("a", TW_SAFE_CURRENT), -9, 1, false);
    assert_true(gold_in("a") == 2 && !is_told(TW_LOSS_DAMAGED_SAVE));
    assert_warned(1, "It is kept as");
    assert_int_equal(hash_of(path_of("a", TW_SAFE_CURRENT)), hash_of(path_of("a", TW_SAFE_COPY)));
    close_game();

    /* The first would pass for a newer slot, and the second for another. */
    change_byte(path_of("a", TW_SAFE_CURRENT), offsetof(tw_seal, save_version), 1, false);
    change_byte(path_of("a", TW_SAFE_COPY), sizeof(tw_seal) + 1, 1, false);
    open_game();
    assert_true(state->slots_at_start == 1 && gold_in("a") == 1 && is_told(TW_LOSS_DAMAGED_SAVE));

    for (tw_safe_copy copy = TW_SAFE_CURRENT; copy < TW_SAFE_COPIES; copy++) {
        change_byte(path_of("a", copy), -20, 1, false);
    }
    assert_true(gold_in("a") == -1 && !tw_slot_exists(session.run.sim, "a"));
    assert_contains(tw_slot_error(session.run.sim), "it is damaged");
    assert_int_equal(file_count(), 6);
    close_game();
}

TEST(a_write_that_fails_is_told_and_tried_again) {
    put_text(FOLDER, "a file is in the folder's way");
    open_game();
    save("a", 3);
    assert_true(is_told(TW_LOSS_SAVE_UNWRITTEN) && tw_profile_unwritten(&session.local.profile) != NULL);
    assert_int_equal(gold_in("a"), 3);
    assert_true(tw_os_remove(FOLDER, NULL));
    flush();
    assert_true(!is_told(TW_LOSS_SAVE_UNWRITTEN) && exists(path_of("a", TW_SAFE_COPY)));
    close_game();
}

static void assert_is_left_alone(const char *name) {
    const uint64_t before = hash_of(path_of(name, TW_SAFE_CURRENT));
    open_game();
    assert_true(tw_slot_exists(session.run.sim, name) && gold_in(name) == -1);
    assert_contains(tw_slot_error(session.run.sim), "newer version");
    save(name, 9);
    give('r', name, 0);
    save("other", 9);
    assert_true(is_told(TW_LOSS_FILE_UNWRITTEN));
    close_game();
    assert_int_equal(hash_of(path_of(name, TW_SAFE_CURRENT)), before);
}

TEST(a_slot_from_a_newer_game_or_engine_is_refused_and_left_alone) {
    open_as("game", 2, (tw_flags){0});
    save("game", 1);
    close_game();
    assert_is_left_alone("game");

    open_game();
    save("engine", 1);
    close_game();
    change_byte(path_of("engine", TW_SAFE_CURRENT), offsetof(tw_seal, format), 1, true);
    assert_is_left_alone("engine");
}

TEST(so_is_one_that_another_copy_of_the_game_writes_meanwhile) {
    open_game();
    save("a", 1);
    change_byte(path_of("a", TW_SAFE_CURRENT), offsetof(tw_seal, save_version), 1, true);
    const uint64_t before = hash_of(path_of("a", TW_SAFE_CURRENT));
    save("a", 2);
    assert_true(is_told(TW_LOSS_FILE_UNWRITTEN) && gold_in("a") == 2);
    close_game();
    assert_int_equal(hash_of(path_of("a", TW_SAFE_CURRENT)), before);
}

TEST(a_slot_of_another_game_is_refused_by_name) {
    open_as("Moonfall", 1, (tw_flags){0});
    save("a", 1);
    close_game();
    assert_true(tw_os_rename("data/Moonfall", "data/game", NULL));
    open_game();
    assert_int_equal(gold_in("a"), -1);
    assert_contains(tw_slot_error(session.run.sim), "another game, \"Moonfall\"");
    close_game();
}

TEST(a_headless_run_or_a_monkey_has_only_its_own_slots_and_writes_none) {
    open_game();
    save("player's", 1);
    close_game();
    for (int monkey = 0; monkey <= 1; monkey++) {
        open_as("game", 1, (tw_flags){.headless = !monkey, .monkey = monkey});
        assert_true(state->slots_at_start == 0 && gold_in("player's") == -1);
        save("a", 2);
        assert_int_equal(gold_in("a"), 2);
        save("player's", 3);
        give('r', "player's", 0);
        close_game();
        assert_int_equal(file_count(), 2);
    }
}

TEST(a_run_that_loads_replays_without_the_file) {
    open_game();
    save("a", 7);
    close_game();
    open_as("game", 1, (tw_flags){.record = "data/run.twr"});
    save("b", 1);
    assert_int_equal(gold_in("a"), 7);
    const uint64_t hash = tw_sim_hash(session.run.sim);
    assert_true(tw_session_finish(&session, NULL));
    close_game();
    remove_tree("data/game");

    flags = (tw_flags){.replay = "data/run.twr"};
    assert_true(tw_session_open(&session, &game, &flags, NULL));
    while (!tw_session_over(&session)) {
        assert_true(tw_session_tick(&session, NULL));
    }
    assert_true(tw_session_finish(&session, NULL));
    assert_int_equal(tw_sim_hash(session.run.sim), hash);
    tw_session_close(&session);
    assert_false(exists(FOLDER));
}

static void seek(uint32_t goal) {
    assert_true(tw_rewinder_seek(&rewinder, goal, TW_UNHURRIED, NULL));
}

TEST(the_timeline_crosses_a_load_and_undoes_no_slot) {
    enum { TICKS = 200, SAVE = 20, LOAD = 130 };
    uint64_t hashes[TICKS + 1];
    open_game();
    for (uint32_t step = 0; step < TICKS; step++) {
        hashes[step] = tw_sim_hash(session.run.sim);
        give((char)(step == SAVE ? 's' : step == LOAD ? 'l' : ' '), "a", 7);
    }
    assert_int_equal(tw_tick(session.run.sim), TICKS - (LOAD - SAVE));
    for (int step = TICKS - 1; step >= 0; step--) {
        seek((uint32_t)step);
        assert_int_equal(tw_sim_hash(session.run.sim), hashes[step]);
    }

    /* Between the call and its answer, the machine is asked again. */
    seek(LOAD + 1);
    tw_rewinder_take_over(&rewinder);
    tick();
    assert_true(state->gold == 7 && state->loads == 1);

    seek(SAVE - 1);
    assert_false(tw_slot_exists(session.run.sim, "a"));
    tw_rewinder_take_over(&rewinder);
    tick();
    assert_true(tw_slot_exists(session.run.sim, "a") && gold_in("a") == 7);
    close_game();
}

TEST(a_load_starts_its_jobs_afresh_and_a_failed_one_leaves_them_running) {
    open_as("game", 1, (tw_flags){.headless = true});
    give('s', "before", 0);
    give('j', "", 100);
    tick();
    give('s', "a", 0);
    assert_true(state->results == 2 && state->last_result == 101);
    gold_in("nothing");
    tick();
    assert_int_equal(state->last_result, 100 + state->results - 1);

    /* This job gets the id that the slot's has. */
    gold_in("before");
    give('j', "", 500);
    gold_in("a");
    assert_true(state->results == 2 && state->last_result == 101);
    tick();
    assert_true(state->results == 3 && state->last_result == 100);
    close_game();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PLAYER_TEST(any_name_is_a_file_of_its_own_that_the_next_run_finds_from_start),
        PLAYER_TEST(a_load_in_the_next_tick_gives_what_was_saved_though_the_disk_is_behind),
        PLAYER_TEST(damage_is_survived_by_the_copy_and_then_by_the_slot_before),
        PLAYER_TEST(a_write_that_fails_is_told_and_tried_again),
        PLAYER_TEST(a_slot_from_a_newer_game_or_engine_is_refused_and_left_alone),
        PLAYER_TEST(so_is_one_that_another_copy_of_the_game_writes_meanwhile),
        PLAYER_TEST(a_slot_of_another_game_is_refused_by_name),
        PLAYER_TEST(a_headless_run_or_a_monkey_has_only_its_own_slots_and_writes_none),
        PLAYER_TEST(a_run_that_loads_replays_without_the_file),
        PLAYER_TEST(the_timeline_crosses_a_load_and_undoes_no_slot),
        PLAYER_TEST(a_load_starts_its_jobs_afresh_and_a_failed_one_leaves_them_running),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
