/* A world of sixteen million cells, in which only the chunks where something moves are updated. */
#ifndef SAND_WORLD_H
#define SAND_WORLD_H

#include <tickwell/tickwell.h>

enum { WORLD_WIDTH = 8192, WORLD_HEIGHT = 2048, SEA_LEVEL = 330 };
enum { COLUMNS = WORLD_WIDTH / TW_CHUNK_SIDE, ROWS = WORLD_HEIGHT / TW_CHUNK_SIDE };

/* Lighter ones come first. Cells outside the world were never written, so they read as EDGE. */
typedef enum { EDGE, AIR, FIRE, WATER, LAVA, SAND, LEAF, WOOD, SOIL, ROCK } Material;

typedef struct {
    uint8_t material;
    uint8_t shade;    /* Its lowest bit is also the way that it flows. */
    uint8_t energy;   /* How much further it will flow sideways, or burn. */
    uint8_t moved_at; /* The low bits of that tick, so that it moves only once in each. */
} Cell;

typedef struct {
    TW_GRID(Cell) cells;
    int16_t grounds[WORLD_WIDTH + 2]; /* Where the sky ends in each column. */
    bool awake[ROWS][COLUMNS];
    int32_t awake_count;
} World;

void make_terrain(tw_sim *sim, World *world);

/* Puts a new cell there, unless that is outside the world. */
void place(tw_sim *sim, World *world, int x, int y, Material material);
void update_world(tw_sim *sim, World *world);

#endif
