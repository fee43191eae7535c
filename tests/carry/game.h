/* A game that uses every part of state, in two versions. */
#ifndef TEST_CARRY_GAME_H
#define TEST_CARRY_GAME_H

#include "carry/rig.h"

typedef struct {
    int32_t count;
    float speed;
} Wave;
typedef struct {
    float speed;
    int32_t count;
    char large[100];
} NewWave;
typedef struct {
    int32_t depth;
    float heat;
} Cell;
typedef struct {
    double added;
    float heat;
    int32_t depth;
} NewCell;
typedef Cell Cells[10];
typedef NewCell NewCells[20];
typedef struct {
    Cells old;
    NewCells new;
} BothCells;
#define CELLS_TYPE(version) type_of(TYPE(BothCells), version)
typedef struct {
    int32_t timer;
    tw_offset own;
} Level;
typedef struct {
    tw_offset own;
    int32_t added, timer;
} NewLevel;
typedef enum { WALKING, FLYING, SWIMMING } Gait;
typedef struct {
    tw_vec2 at;
    Gait gait;
    bool is_angry;
    char name[7];
} Enemy;

#define COMMON_FIELDS             \
    tw_offset cells, third, heat; \
    tw_process chain;             \
    int32_t heard, spawned;       \
    TW_POOL(Enemy, 4) enemies;    \
    TW_LIST(Enemy, 2) waiting;    \
    TW_PARTICLES(2) smoke;        \
    tw_sequence sequence;         \
    tw_menu menu

typedef struct {
    tw_vec2 door;
    float fading;
    COMMON_FIELDS;
} State;
typedef struct {
    char added[40];
    COMMON_FIELDS;
    float fading;
    tw_vec2 door;
} NewState;

#define CELLS_SITE "tw_site:game.c:10:sim, 10 * sizeof(Cell)"
#define OWN_SITE "tw_site:game.c:20:sim, sizeof(Cell)"
#define WAVE_SITE "tw_site:game.c:30:sim, wait, \"spawn\", &wave, sizeof wave"
#define EVENT_SITE "tw_site:game.c:40:sim, \"wave\", &wave"

static bool is_new(const tw_sim *sim) {
    return tw_game_of(sim)->state_size == sizeof(NewState);
}

#define FIELD(sim, name) \
    (*(is_new(sim) ? &((NewState *)tw_state(sim))->name : &((State *)tw_state(sim))->name))

static int32_t count_in(const tw_sim *sim, const void *wave) {
    return is_new(sim) ? ((const NewWave *)wave)->count : ((const Wave *)wave)->count;
}

static tw_status spawn(tw_sim *sim, void *data) {
    FIELD(sim, spawned) = FIELD(sim, spawned) * 10 + count_in(sim, data);
    return TW_SUCCEEDED;
}

static bool hear(tw_sim *sim, const tw_event *event) {
    FIELD(sim, heard) += count_in(sim, event->payload);
    return false;
}

static void enter_level(tw_sim *sim) {
    if (!is_new(sim)) {
        Level *level = tw_scene_state(sim);
        *level = (Level){42, tw_typed_take(OWN_SITE, sim, sizeof(Cell))};
        ((Cell *)tw_state_at(sim, level->own))->depth = tw_sim_scene_depth(sim);
    }
}

static void think(const tw_sim *sim, const void *state, int player, tw_commands *commands) {
    (void)sim, (void)state, (void)player;
    *commands = (tw_commands){.stick = {1, 0}, .held = {"dash"}};
}

static const tw_scene scenes[] = {{"level", enter_level, .state_size = sizeof(Level)},
                                  {"cave", enter_level, .state_size = sizeof(Level)}};
static const tw_scene new_scenes[] = {{"cave", .state_size = sizeof(NewLevel)},
                                      {"level", .state_size = sizeof(NewLevel)}};
static const tw_process_kind kinds[] = {{"spawn", .update = spawn}};
static const tw_listener listeners[] = {{"ear", "wave", hear, .off = true}};
static const tw_bot bots[] = {{"runner", think}};
static const tw_action actions[] = {{"dash", {TW_KEY_X}}, {"duck", {TW_KEY_C}}};
static const tw_action new_actions[] = {{"wave", {TW_KEY_V}}, {"duck", {TW_KEY_C}}, {"dash", {TW_KEY_X}}};

static const tw_game description = {.scenes = TW_TABLE(scenes),
                                    .processes = TW_TABLE(kinds),
                                    .listeners = TW_TABLE(listeners),
                                    .bots = TW_TABLE(bots),
                                    .actions = TW_TABLE(actions),
                                    .players = 2,
                                    .arena_size = 96};

static inline void describe_old(Version *version) {
    describe(version, TYPE(State), description);
    add_root(version, TW_ROOT_SCENE, "", "", TYPE(Level));
    add_root(version, TW_ROOT_SITE, CELLS_SITE, "start", CELLS_TYPE(old));
    add_root(version, TW_ROOT_SITE, OWN_SITE, "enter", TYPE(Cell));
    add_root(version, TW_ROOT_SITE, WAVE_SITE, "start", TYPE(Wave));
    add_root(version, TW_ROOT_SITE, EVENT_SITE, "update", TYPE(Wave));
    add_root(version, TW_ROOT_ENUM, "Gait", "", root_type(TW_ROOT_ENUM, "Gait"));
}

#define NEW_CELLS_SITE "tw_site:game.c:15:sim, 20 * sizeof(NewCell)"

static inline void describe_new(Version *version) {
    describe(version, TYPE(NewState), description);
    version->game.scenes = (tw_scene_table)TW_TABLE(new_scenes);
    version->game.actions = (tw_action_table)TW_TABLE(new_actions);
    add_root(version, TW_ROOT_SCENE, "", "", TYPE(NewLevel));
    add_root(version, TW_ROOT_SITE, "tw_site:other.c:1:sim, \"wave\", &wave", "update", TYPE(NewWave));
    add_root(version, TW_ROOT_SITE, "tw_site:game.c:25:sim, sizeof(Cell)", "enter", TYPE(NewCell));
    add_root(version, TW_ROOT_SITE, NEW_CELLS_SITE, "start", CELLS_TYPE(new));
    add_root(version, TW_ROOT_SITE, "tw_site:game.c:35:sim, wait, \"spawn\", &wave, sizeof wave", "start",
             TYPE(NewWave));
}

/* Starts the old version, and leaves it two ticks into tweens that take ten, with `caves` scenes pushed. */
static inline State *play(int caves) {
    describe_old(&before);
    describe_new(&after);
    State *state = start();
    state->cells = tw_typed_take(CELLS_SITE, old, sizeof(Cells));
    state->third = state->cells + 2 * sizeof(Cell);
    state->heat = state->third + offsetof(Cell, heat);
    Cell *cells = tw_state_at(old, state->cells);
    cells[2] = (Cell){7, 1.5f};
    tw_set_bot(old, 1, "runner");
    tw_play_loop(old, &TW_SOUND("wind.ogg", .volume = 0.5f));
    for (int i = 0; i < caves; i++) {
        tw_scene_push(old, "cave");
    }
    tw_sim_step(old);
    const float seconds = 10 * tw_dt(old);
    state->chain = tw_tween_vec2(old, TW_NOW, &state->door, tw_v2(10, 20), seconds, TW_EASE_LINEAR);
    tw_tween(old, TW_NOW, &cells[9].heat, 100, seconds, TW_EASE_LINEAR);
    for (int count = 1; count <= 2; count++) {
        tw_typed_process(WAVE_SITE, old, state->chain, "spawn", &(Wave){count, 2.5f}, sizeof(Wave));
    }
    tw_play_music(old, &TW_SOUND("theme.ogg"));
    tw_fade_sound(old, TW_NOW, "theme.ogg", 0.5f, seconds);
    tw_set_bus_volume(old, TW_BUS_MUSIC, 0.25f);
    tw_set_cursor(old, TW_CURSOR_HIDDEN);
    tw_set_cursor_picture(old, 1, &TW_CURSOR_PICTURE(.path = "sight.png", .frame = 2, .hot_spot = {3, 4}));
    tw_capture_mouse(old, 1, true);
    tw_assign_device(old, TW_KEYBOARD, 1);
    tw_listen(old, "ear", true);
    tw_random_bits(tw_rng(old));
    for (int i = 0; i < 3; i++) {
        *(Enemy *)tw_pool_take(old, &state->enemies) = (Enemy){{1, 2}, FLYING, true, "Bat"};
    }
    tw_pool_release(&state->enemies, &state->enemies.items[1]);
    tw_list_add(&state->waiting);
    tw_sequence_loop(&state->sequence);
    tw_sim_send_action(old, 0, "dash", true);
    tw_sim_step(old);
    tw_sim_step(old);
    tw_menu_begin(old, &state->menu, NULL, "Shop");
    tw_menu_note(&state->menu, "Buy");
    tw_typed_post(EVENT_SITE, old, "wave", &(Wave){5, 1}, sizeof(Wave));
    return state;
}

static inline void step(tw_sim *sim, int ticks) {
    for (int i = 0; i < ticks; i++) {
        tw_sim_step(sim);
    }
}

#endif
