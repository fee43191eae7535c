/* How cells fall, flow and burn. */
#include "world.h"

enum { FLOW_ENERGY = 250, WATER_SPEED = 4, FLAME_ENERGY = 24, EMBER_ENERGY = 140 };

static Material material_at(const tw_sim *sim, const World *world, int x, int y) {
    return (Material)tw_grid_get(sim, &world->cells, x, y)->material;
}

/* A cell on a chunk's border may set its neighbour moving too. */
static void wake_around(World *world, int x, int y) {
    for (int corner = 0; corner < 4; corner++) {
        const int column = (x + (corner % 2 == 0 ? -1 : 1)) / TW_CHUNK_SIDE;
        const int row = (y + (corner < 2 ? -1 : 1)) / TW_CHUNK_SIDE;
        if (column < COLUMNS && row < ROWS) {
            world->awake[row][column] = true;
        }
    }
}

static void put(tw_sim *sim, World *world, int x, int y, Cell cell) {
    cell.moved_at = (uint8_t)tw_tick(sim);
    tw_grid_set(sim, &world->cells, x, y, cell);
    wake_around(world, x, y);
}

void place(tw_sim *sim, World *world, int x, int y, Material material) {
    if (material_at(sim, world, x, y) != EDGE) {
        const uint8_t shade = (uint8_t)tw_random_bits(tw_rng(sim));
        const uint8_t energy = (uint8_t)(material == FIRE ? FLAME_ENERGY - shade / 16 : FLOW_ENERGY);
        put(sim, world, x, y, (Cell){(uint8_t)material, shade, energy});
    }
}

/* Changes places with the cell that far away, if that is lighter. */
static bool push(tw_sim *sim, World *world, int x, int y, Cell cell, int dx, int dy) {
    const Cell other = *tw_grid_get(sim, &world->cells, x + dx, y + dy);
    if (other.material == EDGE || other.material >= cell.material) {
        return false;
    }
    put(sim, world, x, y, other);
    put(sim, world, x + dx, y + dy, cell);
    return true;
}

static int side_of(Cell cell) {
    return cell.shade % 2 == 0 ? -1 : 1;
}

static bool fall(tw_sim *sim, World *world, int x, int y, Cell cell) {
    cell.energy = FLOW_ENERGY;
    return push(sim, world, x, y, cell, 0, 1) || push(sim, world, x, y, cell, side_of(cell), 1) ||
           push(sim, world, x, y, cell, -side_of(cell), 1);
}

/* The top of a pool runs out of energy, which lets its chunk sleep. */
static void flow(tw_sim *sim, World *world, int x, int y, Cell cell, int speed) {
    if (material_at(sim, world, x, y - 1) == cell.material) {
        cell.energy = FLOW_ENERGY;
    }
    for (int turn = 0; turn < 2 && cell.energy > 0; turn++, cell.shade ^= 1) {
        int reach = 0;
        while (reach < speed && material_at(sim, world, x + (reach + 1) * side_of(cell), y) == AIR) {
            reach++;
        }
        if (reach > 0) {
            cell.energy--;
            push(sim, world, x, y, cell, reach * side_of(cell), 0);
            return;
        }
    }
}

/* Returns what it found there. */
static Material scorch(tw_sim *sim, World *world, int x, int y) {
    const Cell cell = *tw_grid_get(sim, &world->cells, x, y);
    if (cell.material == LEAF || cell.material == WOOD) {
        put(sim, world, x, y,
            (Cell){FIRE, cell.shade, cell.material == WOOD ? EMBER_ENERGY : EMBER_ENERGY / 3});
    }
    return (Material)cell.material;
}

/* An ember stays where it is and gives off flames, which rise. */
static void burn(tw_sim *sim, World *world, int x, int y, Cell cell) {
    const int dx = tw_random_int(tw_rng(sim), -1, 1);
    const int dy = tw_random_int(tw_rng(sim), -1, 1);
    const Material beside = tw_random_chance(tw_rng(sim), 0.7f) ? scorch(sim, world, x + dx, y + dy) : EDGE;
    if (beside == WATER || --cell.energy == 0) {
        place(sim, world, x, y, AIR);
    } else if (cell.energy > FLAME_ENERGY || !push(sim, world, x, y, cell, dx, -1)) {
        put(sim, world, x, y, cell);
        if (beside == AIR && dy < 0 && cell.energy > FLAME_ENERGY) {
            place(sim, world, x + dx, y + dy, FIRE);
        }
    }
}

static bool harden(tw_sim *sim, World *world, int x, int y) {
    static const int steps[4][2] = {{0, 1}, {-1, 0}, {1, 0}, {0, -1}};
    for (int i = 0; i < 4; i++) {
        if (scorch(sim, world, x + steps[i][0], y + steps[i][1]) == WATER) {
            place(sim, world, x + steps[i][0], y + steps[i][1], AIR);
            place(sim, world, x, y, ROCK);
            return true;
        }
    }
    return false;
}

static void update_cell(tw_sim *sim, World *world, int x, int y, Cell cell) {
    if (cell.moved_at == (uint8_t)tw_tick(sim)) {
        wake_around(world, x, y);
    } else if (cell.material == FIRE) {
        burn(sim, world, x, y, cell);
    } else if (cell.material == LAVA && harden(sim, world, x, y)) {
        return;
    } else if (!fall(sim, world, x, y, cell) && cell.material != SAND) {
        flow(sim, world, x, y, cell, cell.material == WATER ? WATER_SPEED : 1);
    }
}

/* From the bottom up, so that a column falls together; and from either side in turn, so that heaps are even.
 */
static void update_chunk(tw_sim *sim, World *world, int left, int top) {
    const Cell *cells = tw_grid_edit_chunk(sim, &world->cells, left, top);
    for (int y = TW_CHUNK_SIDE - 1; cells != NULL && y >= 0; y--) {
        for (int i = 0; i < TW_CHUNK_SIDE; i++) {
            const int x = tw_tick(sim) % 2 == 0 ? i : TW_CHUNK_SIDE - 1 - i;
            const Cell cell = cells[y * TW_CHUNK_SIDE + x];
            if (cell.material >= FIRE && cell.material <= SAND) {
                update_cell(sim, world, left + x, top + y, cell);
            }
        }
    }
}

void update_world(tw_sim *sim, World *world) {
    world->awake_count = 0;
    for (int row = ROWS - 1; row >= 0; row--) {
        for (int column = 0; column < COLUMNS; column++) {
            if (world->awake[row][column]) {
                world->awake[row][column] = false;
                world->awake_count++;
                update_chunk(sim, world, column * TW_CHUNK_SIDE, row * TW_CHUNK_SIDE);
            }
        }
    }
}
