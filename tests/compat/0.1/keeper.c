/* With no save, it writes the files in player/. With them, or from keeper.twr, it finds them whole. */
#include "expect.h"

typedef struct {
    int32_t shots, ticks_left, notes, letters;
    float wheel;
} State;

static const uint8_t LEVELS[] = {1, 0, 255};

static void write_files(tw_sim *sim) {
    EXPECT(tw_save_int(sim, "score", -5000000000) && tw_save_float(sim, "time", 1.25f));
    EXPECT(tw_save_text(sim, "name", "Zo\xc3\xab") && tw_save_bytes(sim, "levels", LEVELS, sizeof LEVELS));
    EXPECT(tw_save_int(sim, "gone", 1));
    tw_save_remove(sim, "gone");
    EXPECT(tw_set_option_bool(sim, "hints", true) && tw_set_option_int(sim, "lives", 7));
    EXPECT(tw_set_option_float(sim, "music_volume", 0.25f) && tw_set_option_text(sim, "motto", "<go> & see"));
    tw_set_action_bindings(sim, 0, "fire", &(tw_bindings){{TW_KEY_K, TW_PAD_Y}});
    tw_write_user_file(sim, "notes/first.txt", "hello", 5);
    tw_quit(sim);
}

static void check_files(const tw_sim *sim) {
    uint8_t levels[8];
    EXPECT(tw_saved_int(sim, "score", 0) == -5000000000 && tw_saved_float(sim, "time", 0) == 1.25f);
    EXPECT(reads(tw_saved_text(sim, "name", ""), "Zo\xc3\xab") && tw_saved_int(sim, "gone", 9) == 9);
    EXPECT(tw_saved_bytes(sim, "levels", levels, sizeof levels) == 3 && memcmp(levels, LEVELS, 3) == 0);
    EXPECT(tw_saved_version(sim) == 2 && tw_find_option(sim, "lives")->high == 9);
    EXPECT(tw_option_bool(sim, "hints") && tw_option_int(sim, "lives") == 7);
    EXPECT(tw_option_float(sim, "music_volume") == 0.25f &&
           reads(tw_option_text(sim, "motto"), "<go> & see"));
    EXPECT(tw_action_bindings(sim, 0, "fire").controls[1] == TW_PAD_Y);
    EXPECT(TW_MAX_SAVE_KEY >= 255 && TW_MAX_OPTION_TEXT >= 256 && TW_MAX_USER_FILE_SIZE >= 16U << 20);
}

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    if (tw_tick(sim) == 0 && tw_saved_int(sim, "score", 0) == 0) {
        write_files(sim);
        return;
    }
    if (tw_tick(sim) == 0) {
        tw_read_user_file(sim, "notes/first.txt");
    }
    tw_bytes note;
    state->notes += tw_user_file_arrived(sim, "notes/first.txt", &note) && note.size == 5;
    state->shots += tw_pressed(sim, 0, "fire");
    state->ticks_left += tw_stick(sim, 0).x == -1;
    state->letters += reads(tw_typed(sim), "\xc3\xbc");
    state->wheel += tw_wheel(sim).y;
    if (tw_tick(sim) == 12) {
        check_files(sim);
        EXPECT(state->notes == 1 && state->shots == 2 && state->ticks_left == 2 && state->letters == 1);
        EXPECT(state->wheel == -1 && is_at(tw_pointer(sim), 12.5, 34));
        puts("passed");
        tw_quit(sim);
    }
}

static const tw_option options[] = {
    {"hints", .kind = TW_OPTION_BOOL},
    {"lives", TW_OPTION_INT, "3", .low = 1, .high = 9},
    {.name = "motto"},
};
static const tw_action actions[] = {{"fire", .controls = {TW_KEY_F}}};

TW_GAME(State, .name = "keeper", .update = update, .save_version = 2, .options = TW_TABLE(options),
        .actions = TW_TABLE(actions))
