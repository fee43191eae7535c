/* A file type of the game's own, a loading screen, and mods: a .maze file in mazes/ of any folder or zip
 * archive inside mods/, beside the program, becomes one more level.
 * Controls: the arrows or WASD take a step. */
#include <tickwell/tickwell.h>

enum { COLUMNS = 15, ROWS = 9, CELL = 52 };

typedef struct {
    bool walls[ROWS][COLUMNS];
} Maze;

typedef struct {
    int32_t level, x, y;
} State;

static void *load_maze(tw_bytes file, size_t *size, tw_error *error) {
    Maze maze = {0};
    int cells = 0;
    for (size_t i = 0; i < file.size && cells < ROWS * COLUMNS; i++) {
        if (file.bytes[i] == '#' || file.bytes[i] == '.') {
            maze.walls[cells / COLUMNS][cells % COLUMNS] = file.bytes[i] == '#';
            cells++;
        }
    }
    if (cells < ROWS * COLUMNS) {
        tw_fail(error, "a maze needs %d rows of %d cells", ROWS, COLUMNS);
        return NULL;
    }
    Maze *copy = tw_alloc(*size = sizeof maze);
    if (copy != NULL) {
        *copy = maze;
    }
    return copy;
}

static const Maze *maze_of(const tw_sim *sim, const State *state) {
    return tw_asset_data(sim, tw_asset_list(sim, "mazes", state->level));
}

static void update_loading(tw_sim *sim) {
    if (tw_preload(sim, "play")) {
        tw_scene_change(sim, "play");
    }
}

static void draw_loading(tw_gfx *gfx) {
    tw_draw_rect(gfx, (tw_rect){-200, -8, 400, 16}, TW_GRAY);
    tw_draw_rect(gfx, (tw_rect){-200, -8, 400 * tw_preload_progress(gfx), 16}, TW_GREEN);
}

static void update_play(tw_sim *sim) {
    State *state = tw_state(sim);
    const Maze *maze = maze_of(sim, state);
    int x = state->x + tw_pressed(sim, 0, "right") - tw_pressed(sim, 0, "left");
    int y = state->y + (x == state->x ? tw_pressed(sim, 0, "down") - tw_pressed(sim, 0, "up") : 0);
    if (maze == NULL || x == COLUMNS) {
        *state =
            (State){.level = tw_asset_list(sim, "mazes", state->level + 1) != NULL ? state->level + 1 : 0};
    } else if (x >= 0 && y >= 0 && y < ROWS && !maze->walls[y][x]) {
        *state = (State){state->level, x, y};
    }
}

static tw_vec2 middle_of(int x, int y) {
    return tw_v2((float)(2 * x + 1 - COLUMNS) * CELL / 2, (float)(2 * y + 1 - ROWS) * CELL / 2);
}

static void draw_play(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    const Maze *maze = maze_of(tw_sim_of(gfx), state);
    for (int cell = 0; maze != NULL && cell < ROWS * COLUMNS; cell++) {
        if (maze->walls[cell / COLUMNS][cell % COLUMNS]) {
            tw_draw_shape(gfx, &TW_SHAPE(middle_of(cell % COLUMNS, cell / COLUMNS), {CELL - 4, CELL - 4}, 8,
                                         .color = TW_BLUE));
        }
    }
    tw_draw_circle(gfx, middle_of(state->x, state->y), 18, TW_YELLOW);
    tw_draw_text(gfx, &TW_TEXT({0, 242}, .align = TW_ALIGN_CENTER), "Find the way out on the right");
}

static const tw_asset first_mazes[] = {{"mazes/1.maze"}, {"mazes/2.maze"}};
static const tw_scene scenes[] = {
    {"loading", .update = update_loading, .draw = draw_loading},
    {"play", .update = update_play, .draw = draw_play, .assets = TW_TABLE(first_mazes)},
};
static const tw_loader loaders[] = {{".maze", load_maze}};
static const tw_mount mounts[] = {{"mods", .each = true}};

TW_GAME(State, .title = "Mazes", .scenes = TW_TABLE(scenes), .loaders = TW_TABLE(loaders),
        .mounts = TW_TABLE(mounts))
