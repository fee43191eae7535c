/* Fails each allocation and each file operation in turn, while a game starts, loads one of everything, saves
 * and ends. The run must come out the same or say what went wrong, and must leak and lose nothing. */
#define _POSIX_C_SOURCE 200809L
#include "support/support.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../assets/scratch.h"
#include "app/app.h"
#include "base/hash.h"
#include "faults.h"
#include "local/save_file.h"
#include "platform/file.h"

enum { TICKS = 3, SAVED_BEFORE = 7 };

typedef struct State {
    int32_t facts[7];
} State;

static void start(tw_sim *sim) {
    State *state = tw_state(sim);
    state->facts[0] = tw_map_named(sim, "objects.tmx", NULL).layer_count;
    state->facts[1] = (int32_t)tw_asset_bytes(sim, "in/a.txt").size;
    state->facts[2] = (int32_t)tw_id_of(tw_asset_list(sim, "in", 0));
    state->facts[3] = tw_to_int(tw_measure_text(sim, &TW_TEXT(.font = "boxes.ttf"), "AB").x);
    tw_play(sim, "tone.wav");
    tw_play_music(sim, &TW_SOUND("tone.ogg"));
    tw_read_user_file(sim, "notes.txt");
}

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    tw_bytes notes;
    if (tw_user_file_arrived(sim, "notes.txt", &notes)) {
        state->facts[4] = (int32_t)notes.size;
    }
    state->facts[5] += tw_pressed(sim, 0, "a");
    tw_dropped_file file;
    state->facts[6] += tw_dropped_file_at(sim, 0, &file) ? (int32_t)file.contents.size : 0;
    tw_save_int(sim, "later", 1);
}

static void draw(tw_gfx *gfx) {
    tw_map map = tw_map_named(tw_sim_of(gfx), "objects.tmx", NULL);
    tw_draw_map(gfx, &map, NULL);
    tw_draw_sprite(gfx, &TW_SPRITE(.sheet = tw_sheet_named(gfx, "hero.aseprite"), .position = {-20, -9}));
    tw_draw_text(gfx, &TW_TEXT(.position = {-20, 0}, .size = 16, .font = "boxes.ttf"), "AB");
    tw_draw_text(gfx, &TW_TEXT(.position = {0, -20}), "Hello");
}

static const tw_mount mounts[] = {{TEST_SOURCE_DIR "/tests/maps/fixtures"},
                                  {TEST_SOURCE_DIR "/tests/assets/fixtures"},
                                  {TEST_SOURCE_DIR "/tests/assets/fixtures/wrapped.zip"},
                                  {TEST_SOURCE_DIR "/tests/faults/sounds"}};
static const tw_asset assets[] = {{"hero.aseprite"}, {"tone.wav"}};
static const tw_game game = {"Faults",
                             64,
                             64,
                             .start = start,
                             .update = update,
                             .draw = draw,
                             .name = "faults",
                             .assets = TW_TABLE(assets),
                             .mounts = TW_TABLE(mounts),
                             .scratch_size = 1024,
                             .pixel_perfect = true,
                             .drops = TW_DROPS(),
                             .state_size = sizeof(State)};

static void write_text(const char *path, const char *text) {
    assert_true(tw_file_write(path, text, strlen(text), NULL));
}

static void lay_out_files(void) {
    tw_values values = {0};
    tw_values_set(&values, (tw_value){"before", TW_VALUE_INT, (const uint8_t *)&(int64_t){SAVED_BEFORE},
                                      sizeof(int64_t)});
    assert_true(
        tw_save_file_write("faults", 0, tw_values_packed(&values).bytes, (uint32_t)values.size, NULL));
    tw_values_free(&values);
    write_text("faults/options.xml", "<options><volume>0.5</volume></options>");
    write_text("faults/notes.txt", "Some notes");
    write_text("keys.txt", "1 down space\n1 drop 0 0 keys.txt\n");
    tw_os_remove("frame.png", NULL);
}

static uint64_t hash_of_file(const char *path) {
    tw_buffer file = {0};
    uint64_t hash = tw_file_read(path, SIZE_MAX, &file, NULL) ? tw_hash(file.bytes, file.size, 0) : 0;
    tw_buffer_free(&file);
    return hash;
}

static bool has_saved(const char *key) {
    tw_buffer save = {0};
    assert_true(tw_save_file_read("faults", 0, 1024, &save, NULL) && save.size > 4);
    tw_values values = {0};
    bool found = tw_values_load(&values, (tw_bytes){save.bytes + 4, save.size - 4}) &&
                 tw_values_find(&values, key).type != 0;
    tw_values_free(&values);
    tw_buffer_free(&save);
    return found;
}

static void count_name(void *user, const char *name) {
    (void)name;
    ++*(int *)user;
}

static int open_files(void) {
    int count = 0;
    assert_true(tw_os_list("/proc/self/fd", count_name, &count, NULL));
    return count;
}

typedef struct Result {
    uint64_t state, picture, sound, recording, saved;
} Result;

/* Says any error on the standard error, as a program would. */
static uint64_t play(const tw_flags *flags) {
    static tw_app app;
    tw_error error;
    tw_backend *backend = tw_backend_create_headless(&error);
    if (backend == NULL) {
        tw_warn("%s", error.message);
        return 0;
    }
    backend->paces_loop = true;
    bool opened = tw_app_open(&app, &game, flags, backend);
    /* So that no tick is waited for. */
    tw_pacer_start(&app.pacer, 1000000, tw_os_now());
    while (opened && tw_app_frame(&app)) {
    }
    uint64_t hash = opened ? tw_sim_hash(app.session.run.sim) : 0;
    if (!tw_app_close(&app)) {
        assert_true(strlen(app.error.message) > 10);
        tw_warn("%s", app.error.message);
    }
    backend->destroy(backend);
    return hash;
}

/* Returns the call that failed, and fills `said` with all but what every run says. */
static const char *try_once(const tw_flags *flags, fault_kind kind, long skipped, Result *result,
                            tw_buffer *said) {
    lay_out_files();
    int error_stream = dup(STDERR_FILENO);
    int file = open("said.txt", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    dup2(file, STDERR_FILENO);
    close(file);
    arm_fault(kind, skipped);
    uint64_t state = play(flags);
    const char *call = disarm_fault();
    dup2(error_stream, STDERR_FILENO);
    close(error_stream);
    *result = (Result){state, hash_of_file("frame.png"), hash_of_file("mix.wav"), hash_of_file("run.twr"),
                       has_saved("later")};
    tw_buffer_free(said);
    assert_true(tw_file_read("said.txt", SIZE_MAX, said, NULL));
    return call;
}

static void fail_each(const tw_flags *flags, fault_kind kind) {
    Result good;
    tw_buffer usual = {0};
    try_once(flags, kind, -1, &good, &usual);
    assert_true(good.state != 0 && good.picture != 0 && good.sound != 0);
    size_t bytes = tw_memory_used().bytes;
    int files = open_files();
    long skipped = 0;
    for (bool more = true; more; skipped++) {
        Result result;
        tw_buffer said = {0};
        const char *call = try_once(flags, kind, skipped, &result, &said);
        bool silent = strcmp((const char *)said.bytes, (const char *)usual.bytes) == 0;
        if (strstr((const char *)said.bytes, "is damaged") != NULL) {
            fail_msg("call %ld, to %s, failed, and a file got the blame: %s", skipped, call, said.bytes);
        }
        tw_buffer_free(&said);
        if (silent && memcmp(&result, &good, sizeof good) != 0) {
            fail_msg("call %ld, to %s, failed, and the run changed without a word", skipped, call);
        }
        if (tw_memory_used().bytes != bytes || open_files() != files || !has_saved("before")) {
            fail_msg("call %ld, to %s, failed, and something leaked or was lost", skipped, call);
        }
        more = call != NULL;
    }
    assert_true(skipped > 30);
    tw_buffer_free(&usual);
}

static const tw_flags playing = {.seed = {true, 1},
                                 .ticks = {true, TICKS},
                                 .renderer = TW_RENDERER_SOFT,
                                 .window = {60, 60},
                                 .input = "keys.txt",
                                 .record = "run.twr",
                                 .screenshot = "frame.png",
                                 .audio_out = "mix.wav"};
static const tw_flags replaying = {
    .renderer = TW_RENDERER_SOFT, .replay = "run.twr", .screenshot = "frame.png", .audio_out = "mix.wav"};

TEST(each_allocation_of_a_run_can_fail) {
    fail_each(&playing, FAULT_MEMORY);
}

TEST(each_file_operation_of_a_run_can_fail) {
    fail_each(&playing, FAULT_FILE);
}

TEST(each_allocation_and_file_operation_of_a_replay_can_fail) {
    lay_out_files();
    play(&playing);
    fail_each(&replaying, FAULT_MEMORY);
    fail_each(&replaying, FAULT_FILE);
}

int main(void) {
    /* In memory if it can be: some file systems wait for the disk whenever a file is replaced. */
    char here[TW_MAX_PATH] = "/dev/shm/tickwell-faults-XXXXXX";
    bool in_memory = mkdtemp(here) != NULL && chdir(here) == 0;
    if (getcwd(here, sizeof here) == NULL || setenv("XDG_DATA_HOME", here, 1) != 0) {
        return 1;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_allocation_of_a_run_can_fail),
        cmocka_unit_test(each_file_operation_of_a_run_can_fail),
        cmocka_unit_test(each_allocation_and_file_operation_of_a_replay_can_fail),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    if (in_memory) {
        remove_tree(here);
    }
    return failures;
}
