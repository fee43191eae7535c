/* A small roguelite that uses all that state can hold. Define ENEMIES first. It trusts only what the engine
 * checks, so that it can also be played from a damaged slot. */
#ifndef TEST_SLOTS_ROGUE_H
#define TEST_SLOTS_ROGUE_H

#include <tickwell/tickwell.h>

enum { MAP_SIDE = 8 };

typedef enum { SLIME, BAT, GOLEM } Kind;

typedef struct {
    tw_vec2 position;
    tw_handle prey;
    Kind kind;
    uint32_t health;
} Enemy;

typedef struct {
    uint16_t wall, visits;
} Cell;

typedef struct {
    uint32_t value;
    tw_ref next;
} Link;

typedef struct {
    tw_string name;
    TW_VECTOR(uint32_t) kills;
    TW_DICTIONARY(tw_string, uint32_t) bag;
    tw_ref scrolls;
    bool is_cursed;
    uint8_t unused[3];
} Hero;

typedef struct {
    Hero hero;
    TW_POOL(Enemy, ENEMIES) enemies;
    TW_LIST(tw_vec2, 8) sparks;
    TW_GRID(uint8_t) scent;
    tw_offset map;
    tw_vec2 camera;
    uint32_t waves, loot;
} Rogue;

typedef struct {
    uint32_t turns;
} Floor;

typedef struct {
    uint32_t ticks_left, size;
} Wave;

typedef struct {
    uint32_t worth;
} Loot;

static void spawn(tw_sim *sim, Rogue *rogue) {
    Enemy *enemy = tw_pool_count(&rogue->enemies) < ENEMIES ? tw_pool_take(sim, &rogue->enemies) : NULL;
    if (enemy != NULL) {
        enemy->position.x = (float)tw_random_int(tw_rng(sim), -500, 500);
        enemy->kind = (Kind)tw_random_int(tw_rng(sim), SLIME, GOLEM);
        enemy->health = (uint32_t)tw_random_int(tw_rng(sim), 5, 400);
        enemy->prey = tw_pool_handle(&rogue->enemies, &rogue->enemies.items[0]);
    }
}

static tw_status update_wave(tw_sim *sim, void *data) {
    Wave *wave = data;
    Rogue *rogue = tw_state(sim);
    if (--wave->ticks_left > 0) {
        return TW_RUNNING;
    }
    for (uint32_t i = 0; i < wave->size % 512; i++) {
        spawn(sim, rogue);
    }
    rogue->waves++;
    return TW_SUCCEEDED;
}

static void take_loot(tw_sim *sim, Rogue *rogue, uint32_t worth) {
    char name[] = {(char)('a' + worth % 20), '\0'};
    uint32_t *count = tw_dictionary_put(sim, &rogue->hero.bag, name);
    if (count != NULL) {
        *count += worth;
    }
    if (worth % 3 == 0) {
        tw_dictionary_remove(sim, &rogue->hero.bag, "c");
    }
    const tw_ref scroll = tw_ref_alloc(sim, sizeof(Link));
    *(Link *)tw_ref_at(sim, scroll) = (Link){worth, rogue->hero.scrolls};
    rogue->hero.scrolls = worth % 8 != 0 ? scroll : (tw_ref){0};
    rogue->loot += worth;
}

static bool hear_loot(tw_sim *sim, const tw_event *event) {
    if (event->size == sizeof(Loot)) {
        take_loot(sim, tw_state(sim), ((const Loot *)event->payload)->worth);
    }
    return false;
}

static void enter_floor(tw_sim *sim) {
    Rogue *rogue = tw_state(sim);
    rogue->map = tw_state_take(sim, (size_t)MAP_SIDE * MAP_SIDE * sizeof(Cell));
    tw_string_set(sim, &rogue->hero.name, "Ada");
    for (int i = 0; i < ENEMIES; i++) {
        spawn(sim, rogue);
    }
}

static void move_enemies(tw_sim *sim, Rogue *rogue) {
    TW_POOL_EACH (Enemy, enemy, &rogue->enemies) {
        enemy->position.y += tw_pool_get(&rogue->enemies, enemy->prey) != NULL ? 1.5f : -0.25f;
        if (enemy->health-- == 0) {
            uint32_t *kill = tw_vector_add(sim, &rogue->hero.kills);
            if (kill != NULL) {
                *kill = (uint32_t)enemy->kind;
            }
            tw_pool_release(&rogue->enemies, enemy);
        }
    }
}

static void update_floor(tw_sim *sim) {
    Rogue *rogue = tw_state(sim);
    Floor *floor = tw_scene_state(sim);
    const uint32_t roll = tw_random_bits(tw_rng(sim));
    move_enemies(sim, rogue);
    tw_grid_set(sim, &rogue->scent, (int32_t)(roll % (ENEMIES / 4)) - ENEMIES / 8, 3, (uint8_t)(roll >> 8));
    tw_post(sim, "loot", &(Loot){roll >> 20});
    if (rogue->sparks.count == TW_COUNT(rogue->sparks.items)) {
        tw_list_clear(&rogue->sparks);
    }
    *(tw_vec2 *)tw_list_add(&rogue->sparks) = rogue->camera;
    if (floor->turns++ % 16 == 0) {
        const tw_process wait = tw_delay(sim, TW_NOW, 0.2f);
        const tw_process pan =
            tw_tween_vec2(sim, wait, &rogue->camera, tw_v2((float)(roll % 99), 4), 0.2f, TW_EASE_QUAD_OUT);
        tw_run_process(sim, pan, "wave", &(Wave){10, ENEMIES / 8}, sizeof(Wave));
        tw_string_append(sim, &rogue->hero.name, "!");
    }
}

static const tw_scene rogue_scenes[] = {
    {"floor", .enter = enter_floor, .update = update_floor, .state_size = sizeof(Floor)}};
static const tw_process_kind rogue_processes[] = {{"wave", .update = update_wave}};
static const tw_listener rogue_listeners[] = {{"looter", "loot", hear_loot}};

static const tw_game rogue_game = {.scenes = TW_TABLE(rogue_scenes),
                                   .processes = TW_TABLE(rogue_processes),
                                   .listeners = TW_TABLE(rogue_listeners),
                                   .scratch_size = 1024,
                                   .save_size = 1024,
                                   .state_size = sizeof(Rogue)};

#endif
