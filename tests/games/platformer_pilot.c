/* Finds a way through every level, with every gem and no harm, and prints it as an --input script.
 *
 *     platformer_pilot games/platformer/assets
 *
 * It searches copies of the real World, best first, and then plays what it found on the real game. It
 * fills the rest of ten minutes with careless play in each level, so that harm and falls are replayed too. */
#include "state.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOVE_TICKS = 6,
    DROP = 6,
    MOVES = 7,
    MAX_NODES = 120000,
    MAX_COLUMNS = 256,
    MAX_ROWS = 32,
    TABLE_SIZE = 1 << 22
};
enum { FAR = 10000, MENU_WAIT = 100, RUN_TICKS = 600 * SECOND, GOALS = GEMS_PER_LEVEL + 1 };

typedef struct {
    World *world; /* Cut short after its last changed tile, and freed once its moves are tried. */
    int parent, move;
    float cost;
} Node;

typedef struct {
    const tw_sim *sim;
    tw_cell goals[GOALS]; /* The gems from the left, then the beacon. */
    int distances[GOALS][MAX_COLUMNS][MAX_ROWS];
    int visits[GOALS][MAX_COLUMNS][MAX_ROWS][2];
    bool seen[TABLE_SIZE];
    Node nodes[MAX_NODES];
    int heap[MAX_NODES];
    int count, waiting;
} Search;

/* The moves are: stand, right and left; the same with the jump button held; and DROP. */
static int run_of(int move) {
    return (move + 1) % 3 - 1;
}

static bool jumps(int move) {
    return move >= 3;
}

static size_t used_size(const World *world) {
    return offsetof(World, changes.internal.cells) +
           (size_t)world->changes.count * sizeof world->changes.internal.cells[0];
}

static const char *class_at(const tw_map *map, const char *layer, int x, int y) {
    return tw_tile_info_of(map, tw_tile_at(map, tw_find_layer(map, layer), x, y))->class_name;
}

/* In cells, through whatever is not rock. */
static void measure_distances(const tw_map *map, tw_cell goal, int distances[MAX_COLUMNS][MAX_ROWS]) {
    static const tw_cell WAYS[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    static tw_cell queue[MAX_COLUMNS * MAX_ROWS];
    int count = 0;
    queue[count++] = goal;
    distances[goal.x][goal.y] = 1;
    for (int next = 0; next < count; next++) {
        for (int way = 0; way < TW_COUNT(WAYS); way++) {
            const tw_cell to = {queue[next].x + WAYS[way].x, queue[next].y + WAYS[way].y};
            if (to.x >= 0 && to.x < MAX_COLUMNS && to.y >= 0 && to.y < map->cells.height &&
                !distances[to.x][to.y] && strcmp(class_at(map, "ground", to.x, to.y), "solid") != 0) {
                distances[to.x][to.y] = distances[queue[next].x][queue[next].y] + 1;
                queue[count++] = to;
            }
        }
    }
}

static void find_goals(Search *search, const World *world) {
    const tw_map map = map_of(search->sim, world);
    int gems = 0;
    for (int x = 0; x < map.cells.width; x++) {
        for (int y = 0; y < map.cells.height && gems < GEMS_PER_LEVEL; y++) {
            if (strcmp(class_at(&map, "items", x, y), "gem") == 0) {
                search->goals[gems++] = (tw_cell){x, y};
            }
        }
    }
    TW_LIST_EACH (const Fixture, fixture, &world->fixtures) {
        if (fixture->kind == BEACON) {
            search->goals[GEMS_PER_LEVEL] = tw_cell_at(&map, tw_v2(fixture->foot.x, fixture->foot.y - 1));
        }
    }
    for (int goal = 0; goal < GOALS; goal++) {
        measure_distances(&map, search->goals[goal], search->distances[goal]);
    }
}

static bool is_new(Search *search, const World *world, int move) {
    const tw_mover *body = &world->fox.body;
    const int parts[] = {(int)body->position.x / 4,
                         (int)body->position.y / 4,
                         (int)body->velocity.x / 70,
                         (int)body->velocity.y / 70,
                         world->time / 24,
                         world->changes.count,
                         jumps(move)};
    uint32_t hash = 0;
    for (int index = 0; index < TW_COUNT(parts); index++) {
        hash = (hash + (uint32_t)parts[index]) * 2654435761U;
        hash ^= hash >> 15;
    }
    const bool was_seen = search->seen[hash % TABLE_SIZE];
    search->seen[hash % TABLE_SIZE] = true;
    return !was_seen;
}

/* A cell costs more each time it is reached, which drives the search out of dead ends. */
static float cost_of(Search *search, const World *world) {
    const tw_mover *body = &world->fox.body;
    const int x = (int)body->position.x / TILE;
    const int y = (int)tw_clamp(body->position.y / TILE, 0, MAX_ROWS - 1);
    const int gems = world->gems;
    const int visits = search->visits[gems][x][y][body->on_ground]++;
    return (float)(search->distances[gems][x][y] + (GEMS_PER_LEVEL - gems) * FAR) +
           (float)visits * (body->on_ground ? 0.1f : 0.25f) + (float)world->time / 30;
}

static void add_node(Search *search, const World *world, int parent, int move) {
    const Node node = {malloc(used_size(world)), parent, move, cost_of(search, world)};
    if (!node.world) {
        abort();
    }
    memcpy(node.world, world, used_size(world));
    int place = search->waiting++;
    for (; place > 0 && search->nodes[search->heap[(place - 1) / 2]].cost > node.cost;
         place = (place - 1) / 2) {
        search->heap[place] = search->heap[(place - 1) / 2];
    }
    search->heap[place] = search->count;
    search->nodes[search->count++] = node;
}

static int take_cheapest(Search *search) {
    int *heap = search->heap;
    const int cheapest = heap[0];
    const int last = heap[--search->waiting];
    int place = 0;
    for (int child = 1; child < search->waiting; child = 2 * place + 1) {
        child += child + 1 < search->waiting &&
                 search->nodes[heap[child + 1]].cost < search->nodes[heap[child]].cost;
        if (search->nodes[heap[child]].cost >= search->nodes[last].cost) {
            break;
        }
        heap[place] = heap[child];
        place = child;
    }
    heap[place] = last;
    return cheapest;
}

/* False if the move hurts, or reaches the beacon short of a gem. */
static bool try_move(const Search *search, const Node *from, int move, World *world) {
    memcpy(world, from->world, used_size(from->world));
    for (int tick = 0; tick < MOVE_TICKS && world->phase == PLAYING; tick++) {
        step_world(search->sim, world,
                   (Command){.run = (float)run_of(move),
                             .jump_pressed = tick == 0 && jumps(move) && !jumps(from->move),
                             .jump_held = jumps(move),
                             .down = move == DROP});
    }
    return world->fox.hearts == RULES.hearts && world->fox.mercy == 0 && world->gems <= GEMS_PER_LEVEL &&
           (world->phase != FINISHED || world->gems == GEMS_PER_LEVEL);
}

/* Returns the node that lights the beacon, or -1. */
static int search_level(Search *search, const World *start) {
    static World world;
    int gems = 0;
    float furthest = 0;
    find_goals(search, start);
    add_node(search, start, -1, 0);
    while (search->waiting > 0 && search->count + MOVES < MAX_NODES) {
        const int index = take_cheapest(search);
        Node *node = &search->nodes[index];
        if (node->world->phase == FINISHED) {
            return index;
        }
        if (node->world->gems >= gems) {
            gems = node->world->gems;
            furthest = tw_max(furthest, node->world->fox.body.position.x);
        }
        for (int move = 0; move < MOVES; move++) {
            if (try_move(search, node, move, &world) && is_new(search, &world, move)) {
                add_node(search, &world, index, move);
            }
        }
        free(node->world);
        node->world = NULL;
    }
    printf("# No way was found beyond %d gems and column %d\n", gems, (int)furthest / TILE);
    return -1;
}

static void set_key(tw_sim *sim, const char *action, const char *key, bool down) {
    if (down != tw_down(sim, 0, action)) {
        tw_sim_send_action(sim, 0, action, down);
        printf("%u %s %s\n", (unsigned)tw_tick(sim), down ? "down" : "up", key);
    }
}

static void play_move(tw_sim *sim, int move, int ticks) {
    set_key(sim, "left", "left", run_of(move) < 0);
    set_key(sim, "right", "right", run_of(move) > 0);
    set_key(sim, "down", "down", move == DROP);
    set_key(sim, "jump", "z", jumps(move));
    for (int tick = 0; tick < ticks; tick++) {
        tw_sim_step(sim);
    }
}

static void press_enter(tw_sim *sim, int wait) {
    play_move(sim, 0, wait);
    set_key(sim, "start", "enter", true);
    tw_sim_step(sim);
    set_key(sim, "start", "enter", false);
    tw_sim_step(sim);
}

static bool play_level(tw_sim *sim, Search *search) {
    const World *world = &((const State *)tw_state(sim))->world;
    memset(search, 0, sizeof *search);
    search->sim = sim;
    int moves = 0;
    for (int index = search_level(search, world); index > 0; index = search->nodes[index].parent) {
        search->heap[moves++] = search->nodes[index].move;
    }
    while (moves > 0) {
        play_move(sim, search->heap[--moves], MOVE_TICKS);
    }
    for (int index = 0; index < search->count; index++) {
        free(search->nodes[index].world);
    }
    printf("# tick %u: level %d %s, %d gems, %d coins\n", (unsigned)tw_tick(sim), (int)world->level + 1,
           world->phase == FINISHED ? "finished" : "NOT FINISHED", (int)world->gems, (int)world->coins);
    return world->phase == FINISHED;
}

static void choose_row(tw_sim *sim, int row) {
    for (int step = 0; step < row; step++) {
        play_move(sim, 0, MOVE_TICKS);
        set_key(sim, "down", "down", true);
        tw_sim_step(sim);
    }
    press_enter(sim, MOVE_TICKS);
}

/* From the title, and back to it by way of the pause menu. */
static void play_carelessly(tw_sim *sim, int level, uint32_t until) {
    static const int MOSTLY_RIGHT[] = {0, 1, 1, 1, 2, 3, 4, 4, 4, 5};
    const World *world = &((const State *)tw_state(sim))->world;
    tw_random random = tw_random_seeded((uint64_t)level);
    choose_row(sim, 1);
    choose_row(sim, level);
    while (tw_tick(sim) < until || !tw_scene_is(sim, "play") || world->phase == FINISHED) {
        const int move = MOSTLY_RIGHT[tw_random_int(&random, 0, TW_COUNT(MOSTLY_RIGHT) - 1)];
        play_move(sim, move, tw_random_int(&random, MOVE_TICKS, 5 * MOVE_TICKS));
    }
    printf("# tick %u: careless play in level %d, %d falls\n", (unsigned)tw_tick(sim), (int)world->level + 1,
           (int)world->falls);
    press_enter(sim, 0);
    choose_row(sim, 4);
}

int main(int argc, char **argv) {
    static Search search;
    tw_error error = {"usage: platformer_pilot ASSETS_FOLDER"};
    tw_sim *sim = argc == 2 ? tw_sim_create_with_assets(tw_this_game(), 1, argv[1], &error) : NULL;
    if (!sim) {
        (void)fprintf(stderr, "%s\n", error.message);
        return 2;
    }
    bool finished = true;
    printf("# Run with --seed 1 --ticks %d\n", RUN_TICKS);
    press_enter(sim, MENU_WAIT);
    for (int level = 0; level < LEVEL_COUNT && finished; level++) {
        finished = play_level(sim, &search);
        press_enter(sim, RULES.cheer_time + MENU_WAIT);
    }
    press_enter(sim, MENU_WAIT);
    for (int level = 0; level < LEVEL_COUNT && finished; level++) {
        const uint32_t share = (RUN_TICKS - 2 * MENU_WAIT - tw_tick(sim)) / (uint32_t)(LEVEL_COUNT - level);
        play_carelessly(sim, level, tw_tick(sim) + share);
    }
    tw_sim_destroy(sim);
    return finished ? 0 : 1;
}
