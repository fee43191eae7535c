/* Two machines in one process share a run, though all that is local to them differs. The guest gets every
 * frame in time, so it shows what is right. The maker gets the guest's late, and is rolled back on every
 * frame. */
#define _POSIX_C_SOURCE 200809L

#include "run/player_files.h"

#include "run/two_machines.h"

enum { TICKS = 600, SEED = 9, GUEST_LOADS_AT = 40, MAKER_LOADS_AT = 7, JOB_TICK = 100 };

typedef struct State {
    uint32_t dice;
    int32_t entered_at, level, lives, best, unfocused_ticks, job_results, rules, diaries;
    float volume, throttle;
} State;

/* What the game writes, so that a file tells which tick wrote it, and in which state. */
static int64_t stamp(uint32_t tick, uint32_t dice) {
    return (int64_t)tick << 32 | dice;
}

static void start(tw_sim *sim) {
    State *state = tw_state(sim);
    state->level = (int32_t)tw_saved_int(sim, "level", 0);
    state->best = (int32_t)tw_saved_int(sim, "secret best", 0);
    state->lives = tw_option_int(sim, "lives");
}

static void take_input(tw_sim *sim, State *state, int player) {
    const tw_pointer_state pointer = tw_player_pointer(sim, player);
    state->dice = state->dice * 31 + (uint32_t)pointer.at.x + tw_id_of(tw_player_typed(sim, player)) +
                  tw_player_key(sim, player, TW_KEY_K).down + tw_random_bits(tw_rng(sim));
    if (tw_pressed(sim, player, "a")) {
        /* The pitch differs each time that a prediction was wrong. */
        tw_play_sound(
            sim, &TW_SOUND(player == GUEST ? "guest" : "maker", .pitch = 1 + (float)(state->dice % 64) / 64));
    }
}

static void update_loading(tw_sim *sim) {
    take_input(sim, tw_state(sim), GUEST);
    if (tw_preload(sim, "play")) {
        ((State *)tw_state(sim))->entered_at = (int32_t)tw_tick(sim);
        tw_scene_change(sim, "play");
        tw_read_user_file(sim, "room/rules");
        tw_read_user_file(sim, "diary");
    }
}

static void update_play(tw_sim *sim) {
    State *state = tw_state(sim);
    take_input(sim, state, GUEST);
    take_input(sim, state, MAKER);
    state->volume += tw_option_float(sim, "volume");
    state->throttle = tw_amount(sim, MAKER, "b");
    state->unfocused_ticks += !tw_focused(sim) + tw_focus_lost(sim);
    tw_bytes contents;
    state->rules += tw_user_file_arrived(sim, "room/rules", &contents) ? (int32_t)contents.size : 0;
    state->diaries += tw_user_file_arrived(sim, "diary", &contents) ? 1 + (int32_t)contents.size : 0;

    const int64_t now = stamp(tw_tick(sim), state->dice);
    tw_save_int(sim, "level", now);
    tw_save_int(sim, "secret best", now);
    tw_save_int(sim, "prize", now);
    tw_save_for_player(sim, GUEST, "prize");
    tw_save_int(sim, "consolation", now);
    tw_save_for_player(sim, MAKER, "consolation");
    tw_write_user_file(sim, "room/log", &now, sizeof now);
    tw_write_user_file(sim, "diary", &now, sizeof now);
    tw_set_option_float(sim, "music_volume", 0);
    if (tw_tick(sim) == JOB_TICK) {
        tw_run_job(sim, TW_NOW, "count", NULL, 0);
    }
    /* The guest's pointer never rests, so only a prediction gets here. */
    if (tw_player_pointer(sim, GUEST).motion.x == 0) {
        tw_play(sim, "phantom");
        tw_save_int(sim, "room/phantom", 1);
        tw_write_user_file(sim, "room/phantom", "", 0);
        tw_set_option_int(sim, "lives", 1);
        tw_run_job(sim, TW_NOW, "count", NULL, 0);
        tw_quit(sim);
    }
}

static int jobs_run;

static void prepare_job(const tw_sim *sim, const void *state, const void *data, void *memory) {
    (void)state, (void)data, (void)memory;
    assert_true(tw_option_float(sim, "volume") == 1 && tw_saved_int(sim, "secret", 0) == 0);
    jobs_run++;
}

static tw_status step_job(tw_job *job, void *memory) {
    (void)memory;
    tw_job_send(job, "x", 1);
    return TW_SUCCEEDED;
}

static void receive_job(tw_sim *sim, void *data, const void *result, uint32_t size) {
    (void)data, (void)result;
    ((State *)tw_state(sim))->job_results += (int32_t)size;
}

static const tw_asset assets[] = {{"a.png"}};
static const tw_scene scenes[] = {{"loading", .update = update_loading},
                                  {"play", .update = update_play, .assets = TW_TABLE(assets)}};
static const tw_option options[] = {{"lives", TW_OPTION_INT, "3", .low = 1, .high = 9}};
static const tw_job_kind jobs[] = {
    {"count", .prepare = prepare_job, .step = step_job, .receive = receive_job}};
static const tw_mount mounts[] = {{WORK_DIR "/data/assets"}};

static tw_game game_named(const char *name) {
    return (tw_game){.start = start,
                     .scenes = TW_TABLE(scenes),
                     .players = 2,
                     .name = name,
                     .mounts = TW_TABLE(mounts),
                     .options = TW_TABLE(options),
                     .jobs = TW_TABLE(jobs),
                     .room_keys = "level|lives|room/*",
                     .state_size = sizeof(State)};
}

typedef struct Heard {
    int played, taken_back;
} Heard;

typedef struct Machine {
    tw_game game;
    tw_flags flags;
    tw_session session;
    tw_match match;
    Heard guest_shots, maker_shots, phantoms;
    struct {
        uint64_t identity;
        Heard *heard;
    } voices[TICKS * (TW_MAX_PREDICTED_TICKS + 2)];
    int voice_count;
} Machine;

static Machine guest, maker;
static tw_frame finals[TICKS];
static uint64_t hashes[TICKS + 1];
static uint32_t dice[TICKS];
static tw_random chance;
static int rollbacks, guest_presses, maker_presses;

static uint64_t identity_of(const tw_effect *effect) {
    return (uint64_t)effect->tick << 32 | effect->id;
}

static void hear(void *user, const tw_effect *effect) {
    Machine *machine = user;
    Heard *heard = strcmp(effect->name, "guest") == 0   ? &machine->guest_shots
                   : strcmp(effect->name, "maker") == 0 ? &machine->maker_shots
                                                        : &machine->phantoms;
    heard->played++;
    assert_in_range(machine->voice_count, 0, TW_COUNT(machine->voices) - 1);
    machine->voices[machine->voice_count].identity = identity_of(effect);
    machine->voices[machine->voice_count++].heard = heard;
}

static void take_back(void *user, const tw_effect *effect) {
    Machine *machine = user;
    for (int i = 0; i < machine->voice_count; i++) {
        if (machine->voices[i].identity == identity_of(effect) && machine->voices[i].heard != NULL) {
            machine->voices[i].heard->taken_back++;
            machine->voices[i].heard = NULL;
            return;
        }
    }
    fail_msg("a sound of tick %u was taken back, but was not playing", effect->tick);
}

/* Also when the prediction was right, or nothing has arrived. */
static tw_source_review review_with_doubts(void *match, uint32_t confirmed) {
    tw_source_review review = tw_match_source(match).review(match, confirmed);
    const uint32_t tick = maker.session.run.tick;
    if (confirmed < tick) {
        const uint32_t doubted = (uint32_t)tw_random_int(&chance, (int)confirmed, (int)tick - 1);
        review.first_corrected = doubted < review.first_corrected ? doubted : review.first_corrected;
        rollbacks++;
    }
    return review;
}

static void sit(Machine *machine, const char *name, int player) {
    memset(machine, 0, sizeof *machine);
    machine->game = game_named(name);
    machine->flags = (tw_flags){.seed = {true, SEED}, .record = player == MAKER ? "maker.twr" : "guest.twr"};
    assert_true(tw_session_prepare(&machine->session, &machine->game, &machine->flags, NULL));
    machine->session.senses = (tw_outlet){hear, take_back, machine};
    take_seat(&machine->session, player);
}

static void begin_match(void) {
    put_picture("data/assets/a.png", 4, 4, TW_RED);
    put_save("data/maker", 0, (Saved[]){{"level", 4}, {"secret best", 900}, {"secret", 1}, {0}});
    put_save("data/guest", 0, (Saved[]){{"level", 1}, {"secret best", 55}, {0}});
    put_text("data/maker/room/rules", "12345");
    put_text("data/maker/diary", "dear diary");
    put_text("data/maker/options.xml",
             "<options><lives>7</lives><volume>0.25</volume>"
             "<bind action='a'>j</bind><bind action='b'>pad_right_trigger</bind></options>");
    put_text("data/guest/options.xml", "<options><lives>2</lives><volume>0.5</volume></options>");
    chance = tw_random_seeded(SEED);
    rollbacks = guest_presses = maker_presses = jobs_run = 0;
    sit(&guest, "guest", GUEST);
    sit(&maker, "maker", MAKER);
    const tw_frame *first = tw_local_first_frame(&maker.session.local);
    tw_source doubtful = tw_match_source(&maker.match);
    doubtful.review = review_with_doubts;
    start_match(&guest.session, first, tw_match_source(&guest.match));
    start_match(&maker.session, first, doubtful);
    hashes[0] = tw_sim_hash(guest.session.run.sim);
}

static void feed(Machine *machine, tw_device_event event) {
    tw_mapper_feed(&machine->session.local.mapper, &event);
}

/* Returns whether it fired, which it does only once the level is surely being played. */
static bool use_devices(Machine *machine, uint32_t tick, tw_control fire) {
    feed(machine, (tw_device_event){TW_DEVICE_POINTER, .x = (float)(tick + 1), .y = 5});
    feed(machine, (tw_device_event){TW_DEVICE_TEXT, .codepoint = (uint32_t)tw_random_int(&chance, 'a', 'z')});
    feed(machine,
         (tw_device_event){TW_DEVICE_FOCUS, .down = tw_random_chance(&chance, 0.7f) || tick == TICKS - 1});
    feed(machine, (tw_device_event){TW_DEVICE_BUTTON, TW_KEY_K, .down = tw_random_chance(&chance, 0.5f)});
    const bool fires = tick > 2 * GUEST_LOADS_AT && tw_random_chance(&chance, 0.3f);
    feed(machine, (tw_device_event){TW_DEVICE_BUTTON, fire, .down = fires});
    feed(machine, (tw_device_event){TW_DEVICE_BUTTON, fire});
    return fires;
}

static void assert_is_from_a_confirmed_tick(int64_t written) {
    const uint32_t tick = (uint32_t)(written >> 32);
    assert_int_equal(tick + 1, maker.session.run.confirmed);
    assert_int_equal(written, stamp(tick, dice[tick]));
}

static void check_maker(void) {
    const tw_game_run *run = &maker.session.run;
    assert_int_equal(tw_run_confirmed_hash(run), hashes[run->confirmed]);
    assert_false(tw_session_over(&maker.session));
    tw_profile_flush(&maker.session.local.profile, run->sim);
    assert_int_equal(on_disk("data/maker", "room/phantom"), NOT_SAVED);
    assert_false(tw_os_stat("data/maker/room/phantom", &(tw_os_file_info){0}));
    tw_buffer log = {0};
    if (tw_file_read("data/maker/room/log", sizeof(int64_t), &log, NULL)) {
        assert_is_from_a_confirmed_tick(*(const int64_t *)log.bytes);
        assert_is_from_a_confirmed_tick(on_disk("data/maker", "level"));
        assert_is_from_a_confirmed_tick(on_disk("data/maker", "consolation"));
    } else {
        assert_int_equal(on_disk("data/maker", "level"), 4);
    }
    tw_buffer_free(&log);
}

static void play_frame(uint32_t tick) {
    if (tick == GUEST_LOADS_AT || tick == MAKER_LOADS_AT) {
        tw_store_finish_preload(tick == GUEST_LOADS_AT ? guest.session.store : maker.session.store);
    }
    guest_presses += use_devices(&guest, tick, TW_KEY_SPACE);
    maker_presses += use_devices(&maker, tick, TW_KEY_J);
    feed(&maker, (tw_device_event){TW_DEVICE_AXIS, .axis = TW_AXIS_RIGHT_TRIGGER, .x = 0.24f});
    gather(&guest.session, &guest.match, GUEST, tick, &finals[tick]);
    gather(&maker.session, &maker.match, MAKER, tick, &finals[tick]);
    deliver(&guest.match, finals, tick + 1);
    const uint32_t lag = (uint32_t)tw_random_int(&chance, 0, TW_MAX_PREDICTED_TICKS - 1);
    deliver(&maker.match, finals, tick > lag ? tick - lag : 0);

    assert_true(tw_session_tick(&guest.session, NULL) && tw_session_tick(&maker.session, NULL));
    assert_true(guest.session.run.confirmed == tick + 1 && maker.session.run.tick == tick + 1);
    hashes[tick + 1] = tw_sim_hash(guest.session.run.sim);
    dice[tick] = ((State *)tw_state(guest.session.run.sim))->dice;
    check_maker();
}

/* The job's thread runs at its own pace, and the match is no measure of that. */
static void let_the_job_finish(void) {
    const uint64_t deadline = tw_os_now() + UINT64_C(60000000000);
    while (maker.session.local.jobs.all.size > 0) {
        assert_true(tw_os_now() < deadline);
        tw_jobs_serve(&maker.session.local.jobs, maker.session.run.sim, false);
    }
}

static State play_match(void) {
    begin_match();
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        if (tick == TICKS / 2) {
            let_the_job_finish();
        }
        play_frame(tick);
    }
    deliver(&maker.match, finals, TICKS);
    assert_true(tw_run_correct(&maker.session.run, NULL));
    check_maker();
    assert_int_equal(maker.session.run.confirmed, TICKS);
    assert_int_equal(tw_sim_hash(maker.session.run.sim), hashes[TICKS]);
    return *(State *)tw_state(maker.session.run.sim);
}

static void end_match(void) {
    for (Machine *machine = &guest; machine != NULL; machine = machine == &guest ? &maker : NULL) {
        assert_true(tw_session_finish(&machine->session, NULL));
        leave_match(&machine->session, &machine->match);
    }
    for (int tick = 0; tick < TICKS; tick++) {
        tw_frame_free(&finals[tick]);
    }
}

static void assert_sees_only_the_room(State state) {
    assert_true(state.level == 4 && state.lives == 7 && state.rules == 5);
    assert_true(state.best == 0 && state.diaries == 1 && state.unfocused_ticks == 0);
    assert_true(state.volume == (float)(TICKS - state.entered_at - 1));
    assert_false(file_holds("guest.twr", "secret") || file_holds("guest.twr", "dear diary") ||
                 file_holds("guest.twr", "volume"));
}

static void assert_each_sound_was_heard_once(void) {
    assert_true(guest_presses > 100 && maker_presses > 100);
    for (Machine *machine = &guest; machine != NULL; machine = machine == &guest ? &maker : NULL) {
        assert_true(machine->guest_shots.played == guest_presses && machine->guest_shots.taken_back == 0);
        assert_true(machine->maker_shots.played == maker_presses && machine->maker_shots.taken_back == 0);
        assert_int_equal(machine->phantoms.played, machine->phantoms.taken_back);
    }
    assert_true(guest.phantoms.played == 0 && maker.phantoms.played > 0);
}

static void assert_each_keeps_their_own_files(void) {
    const int64_t last = stamp(TICKS - 1, dice[TICKS - 1]);
    assert_true(on_disk("data/maker", "level") == last && on_disk("data/guest", "level") == 1);
    assert_true(on_disk("data/maker", "secret best") == 900 && on_disk("data/guest", "secret best") == 55);
    assert_true(on_disk("data/maker", "prize") == NOT_SAVED && on_disk("data/guest", "prize") == last);
    assert_true(file_holds("data/maker/diary", "dear diary") &&
                file_holds("data/maker/options.xml", "<lives>7<"));
    assert_false(file_holds("data/maker/options.xml", "music") ||
                 file_holds("data/guest/options.xml", "music"));
    assert_false(tw_os_stat("data/guest/room", &(tw_os_file_info){0}) ||
                 tw_os_stat("data/guest/diary", &(tw_os_file_info){0}));
}

static void assert_replays_alone(const char *path) {
    static tw_session session;
    const tw_game game = game_named("watcher");
    const tw_flags flags = {.headless = true, .replay = path};
    assert_true(tw_session_open(&session, &game, &flags, NULL) && session.run.playback.compares);
    while (!tw_session_over(&session)) {
        assert_true(tw_session_tick(&session, NULL));
    }
    assert_true(tw_session_finish(&session, NULL));
    assert_int_equal(tw_sim_hash(session.run.sim), hashes[TICKS]);
    tw_session_close(&session);
}

TEST(unlike_machines_keep_one_hash_while_one_is_rolled_back_on_every_frame) {
    const State state = play_match();
    assert_int_equal(rollbacks, TICKS);
    assert_int_equal(state.entered_at, GUEST_LOADS_AT);
    assert_true(jobs_run == 1 && state.job_results == 1);
    /* The maker's own binding, and the trigger's travel beyond its dead zone. */
    assert_near(state.throttle, (0.24 - 0.05) / 0.95, 0.005);
    assert_each_sound_was_heard_once();
    end_match();
    assert_sees_only_the_room(state);
    assert_each_keeps_their_own_files();
    assert_replays_alone("guest.twr");
    assert_replays_alone("maker.twr");
}

TEST(between_ticks_a_player_sees_their_own_values_and_the_room_s) {
    begin_match();
    const tw_sim *sim = guest.session.run.sim;
    assert_true(tw_option_float(sim, "volume") == 0.5f && tw_saved_int(sim, "secret best", 0) == 55);
    assert_true(tw_option_int(sim, "lives") == 7 && tw_saved_int(sim, "level", 0) == 4);
    end_match();
}

static int count_changes(const tw_frame *frame, tw_change_kind kind) {
    int count = 0;
    for (size_t i = 0; tw_frame_change(frame, i) != NULL; i++) {
        count += tw_frame_change(frame, i)->kind == kind;
    }
    return count;
}

static const tw_frame *type_and_gather(void) {
    feed(&guest, (tw_device_event){TW_DEVICE_TEXT, .codepoint = 'p'});
    return tw_local_gather(&guest.session.local, 0);
}

TEST(only_the_keys_and_text_that_the_game_is_reading_are_sent) {
    begin_match();
    const tw_sim *sim = guest.session.run.sim;
    feed(&guest, (tw_device_event){TW_DEVICE_BUTTON, TW_KEY_P, .down = true});
    feed(&guest, (tw_device_event){TW_DEVICE_BUTTON, TW_KEY_SPACE, .down = true});
    feed(&guest, (tw_device_event){TW_DEVICE_POINTER, .x = 9, .y = 9});
    const tw_frame *frame = type_and_gather();
    assert_int_equal(count_changes(frame, TW_CHANGE_ACTION), 1);
    assert_int_equal(count_changes(frame, TW_CHANGE_KEY) + count_changes(frame, TW_CHANGE_TEXT) +
                         count_changes(frame, TW_CHANGE_POINTER),
                     0);

    assert_false(tw_key_down(sim, TW_KEY_P) || tw_typed(sim)[0] != '\0');
    frame = type_and_gather();
    assert_true(count_changes(frame, TW_CHANGE_KEY) == 1 && count_changes(frame, TW_CHANGE_POINTER) == 0);
    assert_true(tw_frame_change(frame, 0)->code == TW_KEY_P && tw_frame_change(frame, 0)->earlier);
    for (int tick = 1; tick < 60; tick++) {
        assert_int_equal(count_changes(type_and_gather(), TW_CHANGE_TEXT), 1);
    }
    assert_true(tw_frame_is_empty(type_and_gather()));
    end_match();
}

TEST(a_watcher_keeps_nothing_of_the_match) {
    begin_match();
    assert_true(tw_local_take_seats(&guest.session.local, 0, false, NULL));
    assert_int_equal(tw_seats_roles(&guest.session.local.seats, TW_EVER_SINCE), TW_ROLE_PRESENT);
    assert_true(tw_frame_is_empty(type_and_gather()));
    end_match();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PLAYER_TEST(unlike_machines_keep_one_hash_while_one_is_rolled_back_on_every_frame),
        PLAYER_TEST(between_ticks_a_player_sees_their_own_values_and_the_room_s),
        PLAYER_TEST(only_the_keys_and_text_that_the_game_is_reading_are_sent),
        PLAYER_TEST(a_watcher_keeps_nothing_of_the_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
