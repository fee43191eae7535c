/* The first version of a game, which saves two slots. ../compat/next/slots.c is the second, and checks every
 * value in them. The slots that are stored beside that one were saved by this, in a browser. */
#include <stdio.h>

#include <tickwell/tickwell.h>

typedef enum { SLIME, BAT, DRAGON } Kind;

typedef struct {
    tw_vec2 position;
    Kind kind;
    int16_t health, dropped;
} Enemy;

typedef struct {
    char name[12];
    int32_t gold;
    tw_string motto;
} Hero;

typedef struct {
    int32_t depth, gift;
} Room;

typedef struct {
    int32_t ticks_left, reward;
} Quest;

typedef struct {
    uint64_t seed;
    long width_differs;
    Hero hero;
    TW_POOL(Enemy, 8) enemies;
    tw_handle boss;
    TW_VECTOR(int16_t) trail;
    TW_DICTIONARY(tw_string, int32_t) bag;
    TW_GRID(uint8_t) fog;
    tw_offset rooms;
    float door;
    int32_t rewards;
    uint32_t next_random;
} State;

typedef struct {
    int32_t floor;
} Dungeon;

static tw_status update_quest(tw_sim *sim, void *data) {
    Quest *quest = data;
    if (--quest->ticks_left > 0) {
        return TW_RUNNING;
    }
    ((State *)tw_state(sim))->rewards += quest->reward;
    return TW_SUCCEEDED;
}

static void enter(tw_sim *sim) {
    State *state = tw_state(sim);
    Dungeon *dungeon = tw_scene_state(sim);
    dungeon->floor = 7;
    state->seed = 0xFEDCBA9876543210;
    state->width_differs = -5;
    state->hero = (Hero){"Zo\xc3\xab", 12};
    tw_string_set(sim, &state->hero.motto, "Onward");
    for (int i = 0; i < 3; i++) {
        Enemy *enemy = tw_pool_take(sim, &state->enemies);
        *enemy = (Enemy){{(float)i, -2.5f}, (Kind)i, (int16_t)(100 * i - 1), 77};
        state->boss = tw_pool_handle(&state->enemies, enemy);
        *tw_vector_add(sim, &state->trail) = (int16_t)-i;
    }
    tw_pool_release(&state->enemies, &state->enemies.items[1]);
    *tw_dictionary_put(sim, &state->bag, "arrow") = 30;
    tw_grid_set(sim, &state->fog, -1000, 5, 200);
    state->rooms = tw_state_take(sim, 4 * sizeof(Room));
    ((Room *)tw_state_at(sim, state->rooms))[3] = (Room){9, 4};
    tw_tween(sim, TW_NOW, &state->door, 20, 20 / 60.0f, TW_EASE_LINEAR);
    tw_run_process(sim, TW_NOW, "quest", &(Quest){15, 50}, sizeof(Quest));
}

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    if (tw_tick(sim) == 9) {
        tw_random ahead = *tw_rng(sim);
        state->next_random = tw_random_bits(&ahead);
        tw_slot_save(sim, "Zo\xc3\xab's run");
        tw_slot_save_struct(sim, "hero", &state->hero);
    } else if (tw_tick(sim) == 10) {
        printf("saved: %s\n", tw_slot_error(sim)[0] == '\0' ? "both" : tw_slot_error(sim));
    }
}

static const tw_scene scenes[] = {
    {"dungeon", .enter = enter, .update = update, .state_size = sizeof(Dungeon)}};
static const tw_process_kind processes[] = {{"quest", .update = update_quest}};

TW_GAME(State, .title = "Traveller", .width = 64, .height = 36, .save_version = 1, .scenes = TW_TABLE(scenes),
        .processes = TW_TABLE(processes))
