/* Dropped files, alone, in a replay and in a match. */
#include "screen/desk.h"

#include <stdio.h>
#include <string.h>

#include "app/app.h"
#include "local/drops.h"
#include "platform/file.h"
#include "run/two_machines.h"
#include "sim/drops.h"

enum { MOST_FILES = 8 };

typedef struct State {
    int32_t count;
    struct {
        char name[32], text[128]; /* The contents, or else the error. */
        tw_vec2 position;
        int32_t player, problem, size;
    } files[MOST_FILES];
} State;

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    tw_dropped_file file;
    for (int i = 0; tw_dropped_file_at(sim, i, &file); i++, state->count++) {
        __typeof__(state->files[0]) *kept = &state->files[state->count % MOST_FILES];
        assert_true((file.error == NULL) == (file.contents.bytes != NULL));
        snprintf(kept->name, sizeof kept->name, "%s", file.name);
        snprintf(kept->text, sizeof kept->text, "%s",
                 file.error != NULL ? file.error : (const char *)file.contents.bytes);
        kept->position = file.position;
        kept->player = file.player;
        kept->problem = (int32_t)file.problem;
        kept->size = (int32_t)file.contents.size;
    }
}

static const tw_game TAKER = {
    "Drops", 40, 20, .players = 2, .update = update, .drops = TW_DROPS(), .state_size = sizeof(State)};

static bool holds(const void *bytes, size_t size, const char *text) {
    bool found = false;
    for (size_t at = 0; at + strlen(text) <= size && !found; at++) {
        found = memcmp((const char *)bytes + at, text, strlen(text)) == 0;
    }
    return found;
}

static bool is_recorded(const char *text) {
    tw_buffer file = {0};
    assert_true(tw_file_read("data/run.twr", 1 << 20, &file, NULL));
    const bool found = holds(file.bytes, file.size, text);
    tw_buffer_free(&file);
    return found;
}

/* Its state at the end. Unless it is headless, it is one tick with that event. */
static State play(const tw_game *game, tw_flags flags, const tw_device_event *event) {
    static tw_app app;
    flags.renderer = TW_RENDERER_SOFT;
    flags.window = (tw_window_shape){80, 60};
    assert_true(tw_app_open(&app, game, &flags, open_desk()));
    if (event != NULL) {
        give(*event);
    }
    while (tw_app_frame(&app) && flags.headless) {
    }
    assert_true(flags.headless || tw_session_tick(&app.session, NULL));
    const State state = *(const State *)tw_state(tw_app_sim(&app));
    assert_true(tw_app_close(&app));
    app.backend->destroy(app.backend);
    return state;
}

static const tw_device_event NOTE = {TW_DEVICE_DROP, .x = 30, .y = 20, .text = "data/private folder/né.txt"};

TEST(a_file_reaches_update_and_a_replay_needs_neither_it_nor_its_path) {
    put_text(NOTE.text, "some words");
    const State state = play(&TAKER, (tw_flags){.record = "data/run.twr"}, &NOTE);
    assert_false(desk.opened.refuses_drops);
    assert_true(state.count == 1 && state.files[0].position.x == 15 && state.files[0].position.y == 5);
    assert_string_equal(state.files[0].name, "né.txt");
    assert_string_equal(state.files[0].text, "some words");
    assert_true(is_recorded("some words") && !is_recorded("private"));
    remove_tree("data/private folder");
    const State replayed = play(&TAKER, (tw_flags){.headless = true, .replay = "data/run.twr"}, NULL);
    assert_memory_equal(&replayed, &state, sizeof state);
}

TEST(a_game_that_has_not_asked_records_no_file) {
    put_text(NOTE.text, "some words");
    play(&(tw_game){.state_size = sizeof(State)}, (tw_flags){.record = "data/run.twr"}, &NOTE);
    assert_false(is_recorded("some words") || is_recorded(".txt"));
}

static void put_zeroes(const char *path, long size) {
    FILE *file = fopen(path, "wb");
    assert_true(fseek(file, size - 1, SEEK_SET) == 0 && fputc(0, file) == 0 && fclose(file) == 0);
}

TEST(what_cant_be_taken_comes_with_its_name_and_the_cause) {
    put_text("data/private folder/sub/empty", "");
    put_zeroes("data/private folder/large", TW_MAX_DROPPED_SIZE + 1);
    put_text("data/script.txt",
             "1 drop 0 0 data/private folder/sub/\n1 drop 0 0 \"data/private folder/gone\"\n"
             "1 drop 0 0 data/private folder/large\n2 drop 3 4 data/private folder/sub/empty\n");
    const State state = play(
        &TAKER, (tw_flags){.headless = true, .input = "data/script.txt", .record = "data/run.twr"}, NULL);
    const tw_drop_problem problems[] = {TW_DROP_FOLDER, TW_DROP_UNREADABLE, TW_DROP_TOO_LARGE, TW_DROP_FINE};
    const char *const texts[] = {"sub: it is a folder",
                                 "gone: ", "large: it is larger than the limit of 16 MiB", ""};
    assert_int_equal(state.count, 4);
    for (int i = 0; i < 4; i++) {
        assert_int_equal(state.files[i].problem, problems[i]);
        assert_contains(state.files[i].text, texts[i]);
    }
    assert_true(state.files[3].position.y == 4 && state.files[3].size == 0);
    assert_false(is_recorded("private"));
}

/* The maker drops these. Returns the guest's state, and whether the name or the words of NOTE left the maker.
 */
static State drop_in_match(const tw_game *game, const char *const *paths, int count, bool *has_leaked) {
    static tw_session sessions[2];
    tw_match matches[2] = {{0}};
    const tw_flags flags = {.headless = true, .seed = {true, 1}};
    tw_frame final = {0};
    for (int i = 0; i < 2; i++) {
        assert_true(tw_session_prepare(&sessions[i], game, &flags, NULL));
        take_seat(&sessions[i], i);
        start_match(&sessions[i], &final, tw_match_source(&matches[i]));
    }
    for (int i = 0; i < count; i++) {
        tw_local_feed(&sessions[MAKER].local, &(tw_device_event){TW_DEVICE_DROP, .x = 7, .text = paths[i]});
    }
    assert_true(tw_admit(&final, tw_local_gather(&sessions[MAKER].local, 0), tw_role_of_player(MAKER), true));
    *has_leaked = holds(final.message_bytes.bytes, final.message_bytes.size, "some words") ||
                  holds(final.message_bytes.bytes, final.message_bytes.size, "né.txt");
    tw_sim_tick(sessions[GUEST].run.sim, &final);
    const State state = *(const State *)tw_state(sessions[GUEST].run.sim);
    tw_frame_free(&final);
    for (int i = 0; i < 2; i++) {
        leave_match(&sessions[i], &matches[i]);
    }
    return state;
}

TEST(in_a_match_a_file_stays_on_its_machine_unless_the_game_shares_it) {
    put_text(NOTE.text, "some words");
    put_zeroes("data/half", TW_MAX_SHARED_DROP_SIZE / 2);
    bool has_leaked;
    State state = drop_in_match(&TAKER, &NOTE.text, 1, &has_leaked);
    assert_true(!has_leaked && state.count == 1 && state.files[0].problem == TW_DROP_NOT_SHARED);
    assert_true(state.files[0].position.x == 0 && state.files[0].player == MAKER);

    tw_game sharer = TAKER;
    sharer.drops.shares_online = true;
    state = drop_in_match(&sharer, (const char *[]){NOTE.text, "data/half", "data/half"}, 3, &has_leaked);
    assert_true(has_leaked && state.count == 3 && state.files[0].player == MAKER);
    assert_string_equal(state.files[0].text, "some words");
    assert_int_equal(state.files[1].size, TW_MAX_SHARED_DROP_SIZE / 2);
    assert_contains(state.files[2].text, "half: with the other files, it is larger than the limit of 32 KiB");
}

TEST(a_damaged_message_is_no_file) {
    tw_sim *sim = tw_sim_create(&TAKER, 1, NULL);
    const struct {
        tw_drop_head head;
        char rest[8];
    } messages[] = {{{0}, "../a\0b"},  {{0}, "a\\b\0c"},      {{0}, "\xff\0b"},
                    {{0}, "unending"}, {{.problem = 9}, "a"}, {{0}, "a\0fine"}};
    for (int i = 0; i < TW_COUNT(messages); i++) {
        tw_frame_add_message(tw_sim_inbox(sim),
                             (tw_message){tw_id_of(TW_DROP_MESSAGE), sizeof messages[i], &messages[i]});
        tw_frame_add_message(tw_sim_inbox(sim), (tw_message){tw_id_of(TW_DROP_MESSAGE), 2 * i, &messages[i]});
    }
    tw_sim_step(sim);
    const State *state = tw_state(sim);
    assert_int_equal(state->count, 1);
    assert_string_equal(state->files[0].text, "fine");
    tw_sim_destroy(sim);
}

int run_drop_tests(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_file_reaches_update_and_a_replay_needs_neither_it_nor_its_path),
        SCRATCH_TEST(a_game_that_has_not_asked_records_no_file),
        SCRATCH_TEST(what_cant_be_taken_comes_with_its_name_and_the_cause),
        SCRATCH_TEST(in_a_match_a_file_stays_on_its_machine_unless_the_game_shares_it),
        SCRATCH_TEST(a_damaged_message_is_no_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
