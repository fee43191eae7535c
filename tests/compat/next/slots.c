/* Loads the slots in player/, which tests/slots/earlier.c saved in a browser, and checks every value. Every
 * struct has changed since. */
#include "../0.1/expect.h"

#define RUN "Zo\xc3\xab's run"

typedef enum { DRAGON, GHOST, BAT, SLIME } Kind;

typedef struct {
    int32_t health;
    Kind kind;
    tw_vec2 position;
} Enemy;

typedef struct {
    tw_string motto;
    int32_t level;
    int32_t pennies[2]; /* It was `gold`, which is a hundred of them. */
    char name[32];
} Hero;

typedef struct {
    float light;
    int32_t gift, depth;
} Room;

typedef struct {
    int32_t reward, ticks_left, bonus;
} Quest;

typedef struct {
    int64_t width_differs;
    uint64_t seed;
    float door;
    tw_offset rooms;
    TW_GRID(uint16_t) fog;
    TW_DICTIONARY(tw_string, int64_t) bag;
    TW_VECTOR(int32_t) trail;
    tw_handle boss;
    TW_POOL(Enemy, 32) enemies;
    Hero hero, twin;
    uint32_t next_random;
    int32_t rewards;
} State;

typedef struct {
    int32_t torches, floor;
} Dungeon;

static tw_status update_quest(tw_sim *sim, void *data) {
    Quest *quest = data;
    if (--quest->ticks_left > 0) {
        return TW_RUNNING;
    }
    ((State *)tw_state(sim))->rewards += quest->reward + quest->bonus;
    return TW_SUCCEEDED;
}

static void upgrade_slot(tw_sim *sim, const tw_old_slot *slot) {
    Hero *hero = slot->value != NULL ? slot->value : &((State *)tw_state(sim))->hero;
    EXPECT(slot->save_version == 1 && reads(slot->name, slot->value != NULL ? "hero" : RUN));
    hero->pennies[0] = 100 * (int32_t)tw_slot_old_number(slot, slot->value != NULL ? "gold" : "hero.gold", 0);
    if (slot->value == NULL) {
        EXPECT(tw_slot_old_number(slot, "enemies[2].dropped", 0) == 77);
        EXPECT(tw_slot_old_number(slot, "hero.level", -1) == -1);
        EXPECT(reads(tw_slot_old_text(slot, "enemies[2].kind", ""), "DRAGON"));
    }
}

static void start(tw_sim *sim) {
    EXPECT(tw_slot_exists(sim, RUN) && !tw_slot_exists(sim, "HERO"));
    EXPECT(reads(tw_slot_name(sim, 0), RUN) && reads(tw_slot_name(sim, 1), "hero") && !tw_slot_name(sim, 2));
    EXPECT(TW_MAX_SLOT_NAME >= 255 && TW_MAX_SLOTS >= 4096);
    State *state = tw_state(sim);
    tw_slot_load(sim, RUN);
    tw_slot_load_struct(sim, "hero", &state->twin);
    tw_slot_load(sim, "nothing");
}

static void check_hero(const tw_sim *sim, const Hero *hero) {
    EXPECT(reads(hero->name, "Zo\xc3\xab") && hero->pennies[0] == 1200 && hero->level == 0);
    EXPECT(tw_string_equals(sim, hero->motto, "Onward"));
}

static void check_what_was_loaded(tw_sim *sim, State *state) {
    EXPECT(tw_slot_loaded(sim, "hero") && tw_slot_failed(sim, "nothing") && tw_slot_error(sim)[0] != '\0');
    EXPECT(tw_tick(sim) == 10 && tw_scene_ticks(sim) == 10);
    EXPECT(((const Dungeon *)tw_scene_state(sim))->floor == 7);
    EXPECT(state->seed == 0xFEDCBA9876543210 && state->width_differs == -5);
    EXPECT(tw_random_bits(tw_rng(sim)) == state->next_random);
    check_hero(sim, &state->hero);
    check_hero(sim, &state->twin);

    const Enemy *first = &state->enemies.items[0];
    const Enemy *boss = tw_pool_get(&state->enemies, state->boss);
    EXPECT(tw_pool_count(&state->enemies) == 2 && boss != NULL);
    EXPECT(first->kind == SLIME && first->health == -1 && is_at(first->position, 0, -2.5));
    EXPECT(boss->kind == DRAGON && boss->health == 199 && is_at(boss->position, 2, -2.5));

    EXPECT(tw_vector_count(sim, &state->trail) == 3);
    for (int i = 0; i < 3; i++) {
        EXPECT(*tw_vector_at(sim, &state->trail, i) == -i);
    }
    EXPECT(tw_dictionary_count(sim, &state->bag) == 1 && *tw_dictionary_get(sim, &state->bag, "arrow") == 30);
    EXPECT(*tw_grid_get(sim, &state->fog, -1000, 5) == 200 && *tw_grid_get(sim, &state->fog, -999, 5) == 0);
    const Room *room = (const Room *)tw_state_at(sim, state->rooms) + 3;
    EXPECT(room->depth == 9 && room->gift == 4 && room->light == 0);
    EXPECT(near(state->door, 10) && state->rewards == 0);
}

static void enter(tw_sim *sim) {
    ((State *)tw_state(sim))->rooms = tw_state_take(sim, 4 * sizeof(Room));
    tw_run_process(sim, TW_NOW, "quest", &(Quest){1, 1}, sizeof(Quest));
}

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    if (tw_slot_loaded(sim, RUN)) {
        check_what_was_loaded(sim, state);
    }
    EXPECT(tw_tick(sim) >= 10);
    if (tw_tick(sim) == 20) {
        EXPECT(state->door == 20 && state->rewards == 50);
        EXPECT(tw_slot_save(sim, "later") && tw_slot_save_struct(sim, "twin", &state->twin));
        EXPECT(tw_slot_remove(sim, "hero"));
    } else if (tw_tick(sim) == 21) {
        EXPECT(tw_slot_exists(sim, "later") && tw_slot_exists(sim, "twin") && !tw_slot_exists(sim, "hero"));
        puts("passed");
        tw_quit(sim);
    }
}

static const tw_scene scenes[] = {
    {"dungeon", .enter = enter, .update = update, .state_size = sizeof(Dungeon)}};
static const tw_process_kind processes[] = {{"quest", .update = update_quest}};

TW_GAME(State, .title = "Traveller II", .name = "traveller", .width = 64, .height = 36, .start = start,
        .save_version = 2, .upgrade_slot = upgrade_slot, .scenes = TW_TABLE(scenes),
        .processes = TW_TABLE(processes))
