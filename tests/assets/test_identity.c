/* Which folder a game's files are in, what it inherits, and who can read it. */
#define _POSIX_C_SOURCE 200809L

#include "scratch.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "local/identity.h"
#include "local/save_file.h"
#include "platform/file.h"
#include "platform/os.h"
#include "run/recorder.h"

#define RELEASED TEST_SOURCE_DIR "/tests/compat/0.1/player/keeper/"

static const tw_program no_project = {""};

/* Does what a program called "game" does as it starts. */
static tw_identity start(tw_game game, tw_program project) {
    assert_int_equal(setenv("XDG_DATA_HOME", WORK_DIR "/data", 1), 0);
    tw_identity identity = tw_identity_of(&game, &project, "game");
    game.name = game.name != NULL ? game.name : "game";
    tw_identity_prepare_folder(&identity, &game);
    return identity;
}

static const char *path_in(tw_identity identity, const char *name) {
    static char path[TW_MAX_PATH];
    snprintf(path, sizeof path, "data/%s/%s", identity.text, name);
    return path;
}

static bool has(tw_identity identity, const char *name) {
    return access(path_in(identity, name), F_OK) == 0;
}

static unsigned mode_of(const char *path) {
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return status.st_mode & 0777;
}

static bool same_bytes(const char *first, const char *second) {
    tw_buffer one = {0};
    tw_buffer other = {0};
    const bool same = tw_file_read(first, SIZE_MAX, &one, NULL) &&
                      tw_file_read(second, SIZE_MAX, &other, NULL) && one.size == other.size &&
                      memcmp(one.bytes, other.bytes, one.size) == 0;
    tw_buffer_free(&one);
    tw_buffer_free(&other);
    return same;
}

/* Its save has version 2. */
static void put_folder_of_release(void) {
    umask(022);
    tw_buffer save = {0};
    assert_true(tw_file_read(RELEASED "save.tws", SIZE_MAX, &save, NULL));
    put_file("data/game/save.tws", save.bytes, save.size);
    tw_buffer_free(&save);
    put_text("data/game/options.xml", "<options/>");
    put_text("data/game/notes/first.txt", "hello");
    put_text("data/game/recordings/run-3.twr", "a password");
}

TEST(titles_in_any_script_get_folders_of_their_own) {
    const tw_identity first = start((tw_game){"Космос"}, no_project);
    assert_string_not_equal(first.text, start((tw_game){"星の冒険"}, no_project).text);
    assert_string_equal(first.text, start((tw_game){"Космос"}, no_project).text);
    assert_string_not_equal(start((tw_game){.internal.source_file = "pong.c"}, no_project).text,
                            start((tw_game){.internal.source_file = "snake.c"}, no_project).text);
}

TEST(a_project_s_identity_outlasts_its_title_and_name) {
    const tw_program project = {"game-1234"};
    assert_string_equal(start((tw_game){"Before"}, project).text, "game-1234");
    assert_string_equal(start((tw_game){"After", .name = "other"}, project).text, "game-1234");
}

TEST(a_game_with_no_project_keeps_its_files_when_it_is_retitled) {
    put_text(path_in(start((tw_game){"Before", .internal.source_file = "a.c"}, no_project), "map"), "mine");
    assert_true(has(start((tw_game){"After", .internal.source_file = "a.c"}, no_project), "map"));
    assert_false(has(start((tw_game){"Another", .internal.source_file = "b.c"}, no_project), "map"));
}

TEST(two_games_that_shared_a_folder_each_get_all_of_it_once) {
    put_folder_of_release();
    const tw_game game = {.save_version = 2};
    const tw_identity first = start(game, (tw_program){"game-1"});
    assert_true(same_bytes(path_in(first, "save.tws"), RELEASED "save.tws"));
    assert_true(tw_os_remove(path_in(first, "save.tws"), NULL));

    const tw_identity second = start(game, (tw_program){"game-2"});
    assert_true(same_bytes(path_in(second, "save.tws"), RELEASED "save.tws"));
    assert_true(same_bytes(path_in(second, "notes/first.txt"), RELEASED "notes/first.txt"));
    assert_true(has(second, "options.xml") && !has(second, "recordings/run-3.twr"));
    assert_false(has(start(game, (tw_program){"game-1"}), "save.tws"));
    assert_true(same_bytes("data/game/save.tws", RELEASED "save.tws"));
    assert_warned(0, "");
}

TEST(the_other_game_s_later_save_does_not_keep_this_one_from_saving) {
    put_folder_of_release();
    const tw_identity identity = start((tw_game){.save_version = 1}, (tw_program){"game-1"});
    assert_true(has(identity, "options.xml") && !has(identity, "save.tws"));
}

TEST(a_new_project_inherits_only_a_folder_in_which_its_title_has_played) {
    put_folder_of_release();
    tw_sim *sim = tw_sim_prepare(&(tw_game){"Космос"}, 1, NULL);
    tw_recorder recorder;
    assert_true(tw_recorder_open(&recorder, "data/game/recordings/run-4.twr", sim, 1, NULL) &&
                tw_recorder_close(&recorder, NULL, NULL));
    tw_sim_destroy(sim);
    assert_false(has(start((tw_game){"星の冒険"}, (tw_program){"game-1", true}), "options.xml"));
    assert_true(has(start((tw_game){"Космос"}, (tw_program){"game-2", true}), "options.xml"));
}

TEST(a_folder_that_cannot_be_copied_is_used_where_it_is) {
    put_folder_of_release();
    /* Too long for a name once the copy's ending is added. */
    char name[250] = "";
    memset(name, 'x', sizeof name - 1);
    assert_string_equal(start((tw_game){.save_version = 2}, (tw_program){name}).text, "game");
    assert_warned(1, "This run keeps its files in");
}

TEST(the_player_s_files_are_closed_to_other_users) {
    put_folder_of_release();
    put_text("data/elsewhere.txt", "not the game's");
    assert_int_equal(symlink("../elsewhere.txt", "data/game/link"), 0);
    const tw_identity identity = start((tw_game){.save_version = 2}, (tw_program){"game-1"});
    assert_true(tw_save_file_write("data/game-1", 2, NULL, 0, NULL));
    static const char *const files[] = {"data/game/save.tws", "data/game/recordings/run-3.twr",
                                        "data/game-1/save-copy.tws", "data/game-1/notes/first.txt"};
    for (int i = 0; i < TW_COUNT(files); i++) {
        assert_int_equal(mode_of(files[i]), 0600);
    }
    assert_int_equal(mode_of("data/game"), 0700);
    assert_int_equal(mode_of(path_in(identity, "")), 0700);
    assert_int_equal(mode_of("data/elsewhere.txt"), 0644);

    tw_recording_file recording;
    assert_true(tw_recording_file_open(&recording, "data/elsewhere.txt", NULL) &&
                tw_recording_file_close(&recording, NULL));
    assert_int_equal(mode_of("data/elsewhere.txt"), 0600);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(titles_in_any_script_get_folders_of_their_own),
        SCRATCH_TEST(a_project_s_identity_outlasts_its_title_and_name),
        SCRATCH_TEST(a_game_with_no_project_keeps_its_files_when_it_is_retitled),
        SCRATCH_TEST(two_games_that_shared_a_folder_each_get_all_of_it_once),
        SCRATCH_TEST(the_other_game_s_later_save_does_not_keep_this_one_from_saving),
        SCRATCH_TEST(a_new_project_inherits_only_a_folder_in_which_its_title_has_played),
        SCRATCH_TEST(a_folder_that_cannot_be_copied_is_used_where_it_is),
        SCRATCH_TEST(the_player_s_files_are_closed_to_other_users),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
