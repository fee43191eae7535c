/* Each way of losing progress is found, and is shown to the player. */
#define _POSIX_C_SOURCE 200809L

#include "scratch.h"

#include <stdlib.h>
#include <string.h>

#include "app/notice.h"
#include "app/session.h"
#include "local/save_file.h"

static const uint64_t frame_time = 100000000;

static tw_session session;
static const tw_flags flags = {0};
static void (*errand)(tw_sim *sim);

static void update(tw_sim *sim) {
    errand(sim);
}

static void open_game(void) {
    assert_int_equal(setenv("XDG_DATA_HOME", WORK_DIR "/data", 1), 0);
    assert_true(tw_session_open(&session, &(tw_game){.name = "game", .update = update}, &flags, NULL));
}

/* Runs a tick, and gives the one loss that there then is, or TW_LOSS_COUNT. */
static tw_loss loss_after(void (*task)(tw_sim *sim)) {
    errand = task;
    assert_true(tw_session_tick(&session, NULL));
    tw_profile_flush(&session.local.profile, session.run.sim);
    tw_loss found = TW_LOSS_COUNT;
    for (tw_loss loss = 0; loss < TW_LOSS_COUNT; loss++) {
        assert_false(session.local.profile.losses.present[loss] && found != TW_LOSS_COUNT);
        found = session.local.profile.losses.present[loss] ? loss : found;
    }
    return found;
}

static void assert_loses(void (*task)(tw_sim *sim), tw_loss loss) {
    open_game();
    assert_int_equal(loss_after(task), loss);
    tw_session_close(&session);
    remove_tree("data/game");
}

static void rest(tw_sim *sim) {
    (void)sim;
}

static void save(tw_sim *sim) {
    tw_save_int(sim, "tick", tw_tick(sim));
}

static void overfill_save(tw_sim *sim) {
    const uint32_t size = tw_save_limit(tw_game_of(sim));
    void *bytes = tw_alloc(size);
    assert_false(tw_save_bytes(sim, "all", bytes, size));
    tw_free(bytes, size);
}

static void set_option(tw_sim *sim) {
    tw_set_option_float(sim, "volume", 0.5f);
}

static void write_map(tw_sim *sim) {
    tw_write_user_file(sim, "map", "x", 1);
}

static void write_huge_map(tw_sim *sim) {
    tw_write_user_file(sim, "map", "x", TW_MAX_USER_FILE_SIZE + 1);
}

static void write_notes(tw_sim *sim) {
    tw_write_user_file(sim, "notes", "x", 1);
}

static void read_map(tw_sim *sim) {
    tw_read_user_file(sim, "map");
}

TEST(a_save_that_cannot_be_used_is_a_loss) {
    assert_loses(save, TW_LOSS_COUNT);
    assert_true(tw_save_file_write("data/game", 1, NULL, 0, NULL));
    assert_loses(rest, TW_LOSS_NEWER_SAVE);
    put_text("data/game/save.tws/a folder", "");
    assert_loses(rest, TW_LOSS_UNREADABLE_SAVE);
    assert_loses(overfill_save, TW_LOSS_SAVE_FULL);
}

TEST(damage_is_a_loss_only_if_the_copy_cannot_mend_it) {
    assert_true(tw_save_file_write("data/game", 0, NULL, 0, NULL));
    put_text("data/game/save.tws", "x");
    assert_loses(rest, TW_LOSS_COUNT);
    put_text("data/game/save.tws", "x");
    assert_loses(rest, TW_LOSS_DAMAGED_SAVE);
}

TEST(a_write_that_fails_is_a_loss_until_it_works) {
    put_text("data/game/save.tws.new/in the way", "");
    open_game();
    assert_int_equal(loss_after(save), TW_LOSS_SAVE_UNWRITTEN);
    remove_tree("data/game/save.tws.new");
    assert_int_equal(loss_after(rest), TW_LOSS_COUNT);

    assert_int_equal(loss_after(write_huge_map), TW_LOSS_FILE_UNWRITTEN);
    assert_int_equal(loss_after(write_notes), TW_LOSS_FILE_UNWRITTEN);
    assert_int_equal(loss_after(write_map), TW_LOSS_COUNT);
    tw_session_close(&session);
}

TEST(options_and_user_files_are_not_lost_in_silence) {
    put_text("data/game/options.xml.new/in the way", "");
    assert_loses(set_option, TW_LOSS_OPTIONS_UNWRITTEN);
    put_text("data/game/options.xml", "<options>");
    assert_loses(rest, TW_LOSS_OPTIONS_UNREADABLE);
    put_text("data/game/map/a folder", "");
    assert_loses(write_map, TW_LOSS_FILE_UNWRITTEN);
    put_text("data/game/map/a folder", "");
    assert_loses(read_map, TW_LOSS_FILE_UNREADABLE);
    assert_loses(read_map, TW_LOSS_COUNT);
}

TEST(a_user_folder_whose_path_is_too_long_is_a_loss_once_the_game_saves) {
    char home[TW_MAX_PATH] = "/";
    memset(home + 1, 'x', sizeof home - 2);
    assert_int_equal(setenv("XDG_DATA_HOME", home, 1), 0);
    assert_true(tw_session_open(&session, &(tw_game){.name = "game", .update = update}, &flags, NULL));
    assert_int_equal(loss_after(rest), TW_LOSS_COUNT);
    assert_int_equal(loss_after(save), TW_LOSS_SAVE_UNWRITTEN);
    tw_session_close(&session);
}

static void show_for(tw_notice *notice, const tw_losses *losses, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        tw_notice_follow(notice, losses, notice->last_frame + frame_time);
    }
}

TEST(each_loss_gets_its_panel_and_a_lasting_one_leaves_a_badge) {
    tw_notice notice = {0};
    tw_losses losses = {0};
    show_for(&notice, &losses, 10);
    assert_false(tw_notice_shows(&notice));

    tw_loss_set(&losses, TW_LOSS_DAMAGED_SAVE, NULL);
    show_for(&notice, &losses, 1);
    tw_loss_set(&losses, TW_LOSS_SAVE_UNWRITTEN, &(tw_error){"save.tws: can't write it: No space left"});
    assert_string_equal(tw_notice_untold(&notice, &losses)->headline, "Your progress is not being saved");
    show_for(&notice, &losses, 1);
    assert_null(tw_notice_untold(&notice, &losses));
    assert_string_equal(notice.panel->headline, "Your progress is not being saved");
    assert_string_equal(notice.cause, "No space left");
    /* A minute in which the window was hidden. */
    tw_notice_follow(&notice, &losses, notice.last_frame + 600 * frame_time);
    assert_string_equal(notice.panel->headline, "Your progress is not being saved");
    show_for(&notice, &losses, 130);
    assert_string_equal(notice.panel->headline, "Your save was damaged");
    show_for(&notice, &losses, 1000);
    assert_null(notice.panel);
    assert_string_equal(notice.badge, "Not saving");

    losses.present[TW_LOSS_SAVE_UNWRITTEN] = false;
    show_for(&notice, &losses, 1);
    assert_string_equal(notice.panel->headline, "Saving works again");
    show_for(&notice, &losses, 40);
    assert_false(tw_notice_shows(&notice));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_save_that_cannot_be_used_is_a_loss),
        SCRATCH_TEST(damage_is_a_loss_only_if_the_copy_cannot_mend_it),
        SCRATCH_TEST(a_write_that_fails_is_a_loss_until_it_works),
        SCRATCH_TEST(options_and_user_files_are_not_lost_in_silence),
        SCRATCH_TEST(a_user_folder_whose_path_is_too_long_is_a_loss_once_the_game_saves),
        cmocka_unit_test(each_loss_gets_its_panel_and_a_lasting_one_leaves_a_badge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
