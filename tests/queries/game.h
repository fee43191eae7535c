/* A game in which each thing happens at a known tick, on a known line. */
#ifndef TEST_QUERIES_GAME_H
#define TEST_QUERIES_GAME_H

#include <tickwell/tickwell.h>

typedef enum Mood { CALM, ANGRY, ASLEEP } Mood;

typedef struct Hero {
    int32_t health;
    Mood mood;
    tw_vec2 position;
} Hero;

typedef struct Enemy {
    int32_t health, awake;
} Enemy;

typedef struct Cell {
    int32_t heat, wet;
} Cell;

typedef struct Timer {
    int32_t count;
} Timer;

typedef struct State {
    uint64_t serial;
    TW_GRID(Cell) world;
    TW_GRID(Cell) spare;
    TW_VECTOR(int32_t) scores;
    TW_DICTIONARY(tw_string, int32_t) bag;
    Hero hero;
    TW_POOL(Enemy, 8) enemies;
    int32_t x, speed, blip, messages, divisor;
    float door, tenth;
    tw_offset level;
    char name[8];
    int32_t wide[3000];
} State;

/* The ticks whose states first show it. */
enum {
    HURT_TICK = 10,
    COPY_TICK = 12,
    ASSIGN_TICK = 14,
    SPAWN_TICK = 20,
    GROW_TICK = 22,
    HEAT_TICK = 24,
    TWEEN_TICK = 26,
    LOOP_TICK = 28,
    BLIP_TICK = 37, /* For that tick alone, and again each BLIP_PERIOD. */
    WOUND_TICK = 50,
    DEATH_TICK = 60,
    RELEASE_TICK = 70,
    BLIP_PERIOD = 500,
    LOOP_TURNS = 100
};

/* Where each of these was last run. */
typedef struct Lines {
    int start, hurt, first_hurt, second_hurt, copy, assign, take, arm, release, add, score, put, heat, reheat,
        fresh, loop, count, fill;
} Lines;

extern Lines game_lines;
extern int game_updates;

/* In the second, `x` moves ten times as fast. */
const tw_game *first_game(void);
const tw_game *faster_game(void);

#endif
