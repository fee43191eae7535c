/* Fills the world with hills, lakes, trees and caves. All of it is at rest, so it all starts asleep. */
#include "world.h"

/* Caves lie in bands of this height, and each band's are flooded to one level. */
enum { BAND = 256, FLOOD_DEPTH = 90, LAVA_FROM = 1024, TREE_SPACING = 70 };

static uint32_t scramble(uint32_t seed, int x, int y) {
    uint32_t bits = seed + (uint32_t)x * 0x9E3779B1U + (uint32_t)y * 0x85EBCA77U;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    return (bits ^ bits >> 13) * 0x297A2D39U >> 24;
}

static float ease(int at, int size) {
    const float t = (float)(at % size) / (float)size;
    return t * t * (3 - 2 * t);
}

/* From 0 to 1, in blobs of about that width and height. */
static float noise(uint32_t seed, int x, int y, int width, int height) {
    float rows[2];
    for (int i = 0; i < 2; i++) {
        rows[i] = tw_lerp((float)scramble(seed, x / width, y / height + i),
                          (float)scramble(seed, x / width + 1, y / height + i), ease(x, width));
    }
    return tw_lerp(rows[0], rows[1], ease(y, height)) / 255;
}

static int ground_at(uint32_t seed, int x) {
    return SEA_LEVEL - 130 + tw_to_int(190 * noise(seed, x, 0, 400, 1) + 36 * noise(seed + 1, x, 0, 90, 1));
}

/* Above 1 there is a cave, and well below it a vein of sand. They close at a band's floor and near the sky.
 */
static float hollowness(uint32_t seed, int x, int y, int ground) {
    const float blobs = 1.3f * noise(seed + 2, x, y, 110, 56) + 0.45f * noise(seed + 3, x, y, 29, 23);
    const int from_floor = (y + BAND / 2) % BAND - BAND / 2;
    const float room = tw_min((float)(y - ground - 30), tw_abs((float)from_floor) - 2);
    return tw_min(blobs, 0.8f + room / 80);
}

static Material material_for(int y, int ground, float hollow, uint32_t shade) {
    const int depth = y - ground;
    if (depth < 0) {
        return y < SEA_LEVEL ? AIR : WATER;
    }
    if (depth < 14 + (int)shade / 32) {
        return ground > SEA_LEVEL - 12 ? SAND : depth < 3 ? LEAF : SOIL;
    }
    if (hollow > 1) {
        return y % BAND < BAND - FLOOD_DEPTH ? AIR : y < LAVA_FROM ? WATER : LAVA;
    }
    return depth > 30 && hollow < 0.5f ? SAND : ROCK;
}

/* Noise is dear, so it is sampled at the corners of small squares and blended between them. */
enum { STEP = 8, SAMPLES = TW_CHUNK_SIDE / STEP + 1 };

static void fill_chunk(Cell *cells, uint32_t seed, int left, int top, const int16_t *grounds) {
    float samples[SAMPLES][SAMPLES];
    for (int i = 0; i < SAMPLES * SAMPLES; i++) {
        const int x = left + i % SAMPLES * STEP;
        samples[i / SAMPLES][i % SAMPLES] = hollowness(seed, x, top + i / SAMPLES * STEP, grounds[x]);
    }
    for (int y = 0; y < TW_CHUNK_SIDE; y++) {
        float row[SAMPLES];
        for (int i = 0; i < SAMPLES; i++) {
            row[i] = tw_lerp(samples[y / STEP][i], samples[y / STEP + 1][i], (float)(y % STEP) / STEP);
        }
        for (int x = 0; x < TW_CHUNK_SIDE; x++) {
            const float hollow =
                row[x / STEP] + (row[x / STEP + 1] - row[x / STEP]) * (float)(x % STEP) / STEP;
            uint32_t shade = scramble(seed, left + x, top + y);
            const Material material = material_for(top + y, grounds[left + x], hollow, shade);
            if (material == ROCK) {
                /* Lighter towards a cave. */
                shade = shade / 4 + (uint32_t)(190 * hollow * hollow * hollow * hollow);
            }
            cells[y * TW_CHUNK_SIDE + x] = (Cell){(uint8_t)material, (uint8_t)shade};
        }
    }
}

static void plant_tree(tw_sim *sim, World *world, uint32_t seed, int root_x, int root_y) {
    const int height = tw_random_int(tw_rng(sim), 34, 64);
    for (int up = 0; up < height; up++) {
        /* Each tier of branches narrows as it rises. */
        const int reach = up < height / 4 ? 0 : (height - up) / 4 + (height - up) % 8 / 2;
        for (int x = root_x - reach - 1; x <= root_x + reach; x++) {
            const bool is_trunk = x >= root_x - 1 && x <= root_x && up < height / 2;
            const uint32_t shade = scramble(seed, x, up) / 2 + (x < root_x ? 90 : 0);
            tw_grid_set(sim, &world->cells, x, root_y - up, (Cell){is_trunk ? WOOD : LEAF, (uint8_t)shade});
        }
    }
}

void make_terrain(tw_sim *sim, World *world) {
    const uint32_t seed = tw_random_bits(tw_rng(sim));
    int16_t *grounds = world->grounds;
    for (int x = 0; x <= WORLD_WIDTH; x++) {
        grounds[x] = (int16_t)ground_at(seed, x);
    }
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        const int left = i % COLUMNS * TW_CHUNK_SIDE;
        const int top = i / COLUMNS * TW_CHUNK_SIDE;
        Cell *cells = tw_grid_edit_chunk(sim, &world->cells, left, top);
        if (cells != NULL) {
            fill_chunk(cells, seed, left, top, grounds);
        }
    }
    for (int x = TREE_SPACING; x < WORLD_WIDTH - TREE_SPACING;
         x += tw_random_int(tw_rng(sim), 14, TREE_SPACING)) {
        if (grounds[x] < SEA_LEVEL - 14) {
            plant_tree(sim, world, seed, x, grounds[x] + 1);
        }
    }
}
