/* What a rewind, a crash and a live edit do to the options and the save of one who plays alone. */
#define _POSIX_C_SOURCE 200809L

#include "run/player_files.h"

#include "local/seating.h"
#include "timeline/rewinder.h"

#define FOLDER "data/game"

typedef struct State {
    int64_t loaded_gold;
    float volume;
    int32_t unused;
} State;

static tw_session session;
static tw_rewinder rewinder;
static const tw_flags flags = {.seed = {true, 1}};
static jmp_buf landing;
static bool crashes;

static void crash_if_asked(void) {
    if (crashes) {
        longjmp(landing, 1);
    }
}

/* Each number key saves the value 1 under its own name, and the rest do what their letters begin. */
static void update(tw_sim *sim) {
    for (tw_control key = TW_KEY_1; key <= TW_KEY_3; key++) {
        if (tw_key_pressed(sim, key)) {
            tw_save_int(sim, tw_control_name(key), 1);
        }
    }
    if (tw_key_pressed(sim, TW_KEY_R)) {
        tw_save_remove(sim, "1");
    }
    if (tw_key_pressed(sim, TW_KEY_M)) {
        tw_set_option_float(sim, "volume", 0);
    }
    if (tw_key_pressed(sim, TW_KEY_L)) {
        ((State *)tw_state(sim))->volume = tw_option_float(sim, "volume");
    }
    if (tw_key_pressed(sim, TW_KEY_G)) {
        tw_save_int(sim, "gold",
                    tw_saved_int(sim, "gold", 0) + (tw_game_of(sim)->save_version == 1 ? 1 : 100));
    }
    if (tw_key_pressed(sim, TW_KEY_B)) {
        tw_save_int(sim, "gold", 0);
        tw_write_user_file(sim, "receipt", "sword", 5);
        crash_if_asked();
        tw_save_int(sim, "sword", 1);
    }
}

/* The second version counts its gold in hundredths. */
static void migrate(tw_sim *sim) {
    if (tw_saved_version(sim) < 2) {
        tw_save_int(sim, "gold", tw_saved_int(sim, "gold", 0) * 100);
        tw_write_user_file(sim, "ledger", "moved", 5);
        tw_set_option_float(sim, "music_volume", 0.5f);
        crash_if_asked();
    }
    ((State *)tw_state(sim))->loaded_gold = tw_saved_int(sim, "gold", 0);
}

static const tw_game first = {
    .update = update, .name = "game", .save_version = 1, .state_size = sizeof(State)};
static const tw_game second = {
    .start = migrate, .update = update, .name = "game", .save_version = 2, .state_size = sizeof(State)};

static void open_game(const tw_game *game) {
    crashes = false;
    assert_true(tw_session_prepare(&session, game, &flags, NULL) &&
                tw_rewinder_start(&rewinder, &session, TW_SNAPSHOT_BUDGET, NULL));
}

static void close_game(void) {
    tw_rewinder_close(&rewinder);
    tw_session_close(&session);
}

static void tap(tw_control key) {
    /* A tick first, since what devices do is dropped while the run rests. */
    assert_true(tw_rewinder_tick(&rewinder, NULL));
    tw_mapper_feed(&session.local.mapper, &(tw_device_event){TW_DEVICE_BUTTON, key, .down = true});
    tw_mapper_feed(&session.local.mapper, &(tw_device_event){TW_DEVICE_BUTTON, key});
    assert_true(tw_rewinder_tick(&rewinder, NULL));
}

static void seek(uint32_t tick) {
    assert_true(tw_rewinder_seek(&rewinder, tick, TW_UNHURRIED, NULL));
}

static void take_over_at(uint32_t tick) {
    seek(tick);
    tw_rewinder_take_over(&rewinder);
}

static int64_t flushed(const char *key) {
    tw_profile_flush(&session.local.profile, session.run.sim);
    return on_disk(FOLDER, key);
}

static uint64_t hash_after_tapping(tw_control key) {
    open_game(&first);
    tap(key);
    const uint64_t hash = tw_sim_hash(session.run.sim);
    close_game();
    return hash;
}

TEST(options_and_the_save_reach_the_hash_only_through_a_game_that_reads_them) {
    const uint64_t plain = hash_after_tapping(TW_KEY_P);
    const uint64_t listening = hash_after_tapping(TW_KEY_L);
    assert_int_equal(hash_after_tapping(TW_KEY_M), plain);
    assert_int_equal(hash_after_tapping(TW_KEY_1), plain);
    put_text(FOLDER "/options.xml", "<options><volume>0.3</volume><bind action='a'>j</bind></options>");
    assert_int_equal(hash_after_tapping(TW_KEY_P), plain);
    assert_int_not_equal(hash_after_tapping(TW_KEY_L), listening);
}

TEST(a_rewind_erases_no_saved_key) {
    open_game(&first);
    tap(TW_KEY_1);
    take_over_at(0);
    assert_int_equal(tw_saved_int(session.run.sim, "1", 0), 0);
    tap(TW_KEY_2);
    close_game();
    assert_true(on_disk(FOLDER, "1") == 1 && on_disk(FOLDER, "2") == 1);
}

TEST(a_key_is_written_again_though_the_rewound_game_has_that_value_already) {
    open_game(&first);
    tap(TW_KEY_1);
    tap(TW_KEY_R);
    assert_int_equal(flushed("1"), NOT_SAVED);
    take_over_at(2);
    tap(TW_KEY_1);
    assert_int_equal(flushed("1"), 1);
    close_game();
}

TEST(watching_the_past_writes_nothing) {
    open_game(&first);
    tap(TW_KEY_1);
    tap(TW_KEY_R);
    seek(0);
    assert_true(tw_rewinder_tick(&rewinder, NULL) && tw_rewinder_tick(&rewinder, NULL));
    assert_true(tw_saved_int(session.run.sim, "1", 0) == 1 && flushed("1") == NOT_SAVED);
    close_game();
}

TEST(a_rewind_leaves_the_options_and_the_game_is_told_of_them_when_it_goes_on) {
    open_game(&first);
    tap(TW_KEY_L);
    tap(TW_KEY_M);
    take_over_at(2);
    assert_true(((State *)tw_state(session.run.sim))->volume == 1 &&
                tw_option_float(session.run.sim, "volume") == 0);
    tap(TW_KEY_L);
    assert_true(((State *)tw_state(session.run.sim))->volume == 0);
    close_game();
}

TEST(a_live_edit_that_narrows_an_option_gives_it_its_default_and_leaves_the_file) {
    static const tw_option wide[] = {{"lives", TW_OPTION_INT, "3", .low = 1, .high = 9}};
    static const tw_option narrow[] = {{"lives", TW_OPTION_INT, "3", .low = 1, .high = 5}};
    tw_game game = first;
    game.options = (tw_option_table)TW_TABLE(wide);
    put_text(FOLDER "/options.xml", "<options><lives>8</lives></options>");
    open_game(&game);
    game.options = (tw_option_table)TW_TABLE(narrow);
    assert_int_equal(tw_rewinder_swap(&rewinder, &game, NULL, NULL), TW_SWAP_KEPT);
    tap(TW_KEY_M);
    assert_int_equal(tw_option_int(session.run.sim, "lives"), 3);
    close_game();
    assert_true(file_holds(FOLDER "/options.xml", "<lives>8<") &&
                file_holds(FOLDER "/options.xml", "<volume>0<"));
}

TEST(an_options_file_in_an_encoding_that_can_not_be_read_is_left_untouched) {
    put_text(FOLDER "/options.xml",
             "<?xml version='1.0' encoding='ISO-8859-2'?><options><!-- \xB3 --></options>");
    hash_after_tapping(TW_KEY_M);
    assert_true(file_holds(FOLDER "/options.xml", "<options><!-- \xB3 --></options>"));
    assert_false(tw_os_stat(FOLDER "/options.xml.broken", &(tw_os_file_info){0}));
}

static void crash_in_a_purchase(void) {
    put_save(FOLDER, 1, (Saved[]){{"gold", 100}, {0}});
    open_game(&first);
    tap(TW_KEY_1);
    crashes = true;
    if (setjmp(landing) == 0) {
        tap(TW_KEY_B);
        fail_msg("it did not crash");
    }
    crashes = false;
}

static bool has_receipt(void) {
    return tw_os_stat(FOLDER "/receipt", &(tw_os_file_info){0});
}

TEST(a_crash_writes_none_of_its_tick) {
    crash_in_a_purchase();
    close_game();
    assert_true(on_disk(FOLDER, "1") == 1 && on_disk(FOLDER, "gold") == 100 &&
                on_disk(FOLDER, "sword") == NOT_SAVED);
    assert_false(has_receipt());
}

TEST(the_tick_that_crashed_writes_all_once_it_is_mended) {
    for (int by_seeking = 0; by_seeking < 2; by_seeking++) {
        remove_tree(FOLDER);
        crash_in_a_purchase();
        assert_int_equal(tw_rewinder_swap(&rewinder, &first, NULL, NULL), TW_SWAP_KEPT);
        seek(3 + by_seeking);
        assert_true(tw_rewinder_tick(&rewinder, NULL));
        assert_true(flushed("gold") == 0 && flushed("sword") == 1 && has_receipt());
        close_game();
    }
}

TEST(raising_the_version_in_a_live_edit_migrates_the_file_and_the_running_game) {
    put_save(FOLDER, 1, (Saved[]){{"gold", 5}, {0}});
    open_game(&first);
    tap(TW_KEY_G);
    assert_int_equal(tw_rewinder_swap(&rewinder, &second, NULL, NULL), TW_SWAP_RESTARTED);
    assert_true(flushed("gold") == 600 && flushed(NULL) == 2);
    seek(2);
    assert_int_equal(((State *)tw_state(session.run.sim))->loaded_gold, 500);
    tap(TW_KEY_G);
    assert_int_equal(flushed("gold"), 700);
    assert_int_equal(tw_rewinder_swap(&rewinder, &second, NULL, NULL), TW_SWAP_KEPT);
    close_game();
    assert_int_equal(on_disk(FOLDER, "gold"), 700);
    assert_true(file_holds(FOLDER "/ledger", "moved") &&
                file_holds(FOLDER "/options.xml", "<music_volume>0.5<"));
}

TEST(keys_that_only_an_abandoned_future_saved_are_migrated_too) {
    open_game(&first);
    tap(TW_KEY_G);
    take_over_at(0);
    assert_int_equal(tw_rewinder_swap(&rewinder, &second, NULL, NULL), TW_SWAP_RESTARTED);
    assert_true(flushed("gold") == 100 && flushed(NULL) == 2);
    close_game();
}

TEST(the_migration_may_be_written_an_edit_after_the_version_is_raised) {
    tw_game only_raised = first;
    only_raised.save_version = 2;
    for (int raised_live = 0; raised_live < 2; raised_live++) {
        remove_tree(FOLDER);
        put_save(FOLDER, 1, (Saved[]){{"gold", 5}, {0}});
        open_game(raised_live ? &first : &only_raised);
        assert_int_not_equal(tw_rewinder_swap(&rewinder, &only_raised, NULL, NULL), TW_SWAP_FAILED);
        assert_int_equal(tw_rewinder_swap(&rewinder, &second, NULL, NULL), TW_SWAP_RESTARTED);
        assert_int_equal(tw_rewinder_swap(&rewinder, &second, NULL, NULL), TW_SWAP_KEPT);
        tap(TW_KEY_G);
        assert_true(flushed("gold") == 600 && flushed(NULL) == 2);
        close_game();
    }
}

TEST(an_edit_that_is_refused_leaves_the_version_as_it_was) {
    for (uint32_t version = 0; version <= 2; version += 2) {
        tw_game wrong = first;
        wrong.save_version = version;
        wrong.players = 99;
        remove_tree(FOLDER);
        open_game(&first);
        assert_int_equal(tw_rewinder_swap(&rewinder, &wrong, NULL, NULL), TW_SWAP_FAILED);
        tap(TW_KEY_G);
        assert_true(flushed("gold") == 1 && flushed(NULL) == 1);
        close_game();
    }
}

TEST(a_first_start_that_crashed_saves_once_it_is_mended) {
    put_save(FOLDER, 1, (Saved[]){{"gold", 5}, {0}});
    crashes = true;
    assert_true(tw_session_prepare(&session, &second, &flags, NULL));
    if (setjmp(landing) == 0) {
        tw_rewinder_start(&rewinder, &session, TW_SNAPSHOT_BUDGET, NULL);
        fail_msg("it did not crash");
    }
    crashes = false;
    assert_true(flushed("gold") == 5 && flushed(NULL) == 1);
    assert_int_equal(tw_rewinder_swap(&rewinder, &second, NULL, NULL), TW_SWAP_RESTARTED);
    assert_true(flushed("gold") == 500 && flushed(NULL) == 2);
    close_game();
}

TEST(a_migration_that_crashes_leaves_the_save_for_the_next_edit) {
    put_save(FOLDER, 1, (Saved[]){{"gold", 5}, {0}});
    open_game(&first);
    crashes = true;
    if (setjmp(landing) == 0) {
        tw_rewinder_swap(&rewinder, &second, NULL, NULL);
        fail_msg("it did not crash");
    }
    crashes = false;
    tap(TW_KEY_G);
    assert_true(flushed("gold") == 6 && flushed(NULL) == 1);
    assert_int_equal(tw_rewinder_swap(&rewinder, &second, NULL, NULL), TW_SWAP_RESTARTED);
    assert_true(flushed("gold") == 600 && flushed(NULL) == 2);
    close_game();
}

TEST(lowering_the_version_in_a_live_edit_leaves_the_newer_save_alone_until_it_is_raised_again) {
    put_save(FOLDER, 2, (Saved[]){{"gold", 500}, {0}});
    open_game(&second);
    assert_int_equal(tw_rewinder_swap(&rewinder, &first, NULL, NULL), TW_SWAP_RESTARTED);
    tap(TW_KEY_1);
    assert_true(flushed("1") == NOT_SAVED && session.local.profile.losses.present[TW_LOSS_NEWER_SAVE]);
    assert_int_equal(tw_rewinder_swap(&rewinder, &second, NULL, NULL), TW_SWAP_RESTARTED);
    seek(2);
    tap(TW_KEY_G);
    assert_true(flushed("gold") == 600 && !session.local.profile.losses.present[TW_LOSS_NEWER_SAVE]);
    close_game();
}

TEST(a_machine_brings_its_whole_save_up_to_date_before_a_match) {
    put_save(FOLDER, 1, (Saved[]){{"gold", 5}, {0}});
    crashes = false;
    assert_true(tw_session_prepare(&session, &second, &flags, NULL) &&
                tw_local_take_seats(&session.local, tw_role_of_player(1), false, NULL));
    assert_true(flushed("gold") == 500 && flushed(NULL) == 2);
    tw_session_close(&session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PLAYER_TEST(options_and_the_save_reach_the_hash_only_through_a_game_that_reads_them),
        PLAYER_TEST(a_rewind_erases_no_saved_key),
        PLAYER_TEST(a_key_is_written_again_though_the_rewound_game_has_that_value_already),
        PLAYER_TEST(watching_the_past_writes_nothing),
        PLAYER_TEST(a_rewind_leaves_the_options_and_the_game_is_told_of_them_when_it_goes_on),
        PLAYER_TEST(a_live_edit_that_narrows_an_option_gives_it_its_default_and_leaves_the_file),
        PLAYER_TEST(an_options_file_in_an_encoding_that_can_not_be_read_is_left_untouched),
        PLAYER_TEST(a_crash_writes_none_of_its_tick),
        PLAYER_TEST(the_tick_that_crashed_writes_all_once_it_is_mended),
        PLAYER_TEST(raising_the_version_in_a_live_edit_migrates_the_file_and_the_running_game),
        PLAYER_TEST(keys_that_only_an_abandoned_future_saved_are_migrated_too),
        PLAYER_TEST(the_migration_may_be_written_an_edit_after_the_version_is_raised),
        PLAYER_TEST(an_edit_that_is_refused_leaves_the_version_as_it_was),
        PLAYER_TEST(a_first_start_that_crashed_saves_once_it_is_mended),
        PLAYER_TEST(a_migration_that_crashes_leaves_the_save_for_the_next_edit),
        PLAYER_TEST(lowering_the_version_in_a_live_edit_leaves_the_newer_save_alone_until_it_is_raised_again),
        PLAYER_TEST(a_machine_brings_its_whole_save_up_to_date_before_a_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
