/* Falling sand, in a grid of 64 MiB. A tick costs only the chunks that are awake, so the whole world can be
 * recorded and rewound.
 * Controls: the left mouse button pours, and the right one digs. 1 to 6 choose what to pour, WASD moves, and
 * the wheel zooms out. F1 opens the timeline. */
#include "world.h"

enum { WIDTH = 480, HEIGHT = 270, MOST_ZOOM = 17, BRUSH_RADIUS = 7, CAMERA_SPEED = 5 };

typedef struct {
    World world;
    tw_vec2 camera; /* The cell in the middle of the canvas. */
    int32_t zoom;   /* Cells for each pixel. */
    int32_t brush;
} State;

static const struct {
    const char *name;
    Material material;
} brushes[] = {{"Sand", SAND}, {"Water", WATER}, {"Lava", LAVA},
               {"Fire", FIRE}, {"Wood", WOOD},   {"Rock", ROCK}};

/* The darkest and the lightest of each. Air's are those of a cave. */
static const tw_color colors[][2] = {
    [EDGE] = {TW_RGB_INIT(0x07070c), TW_RGB_INIT(0x07070c)},
    [AIR] = {TW_RGB_INIT(0x12111c), TW_RGB_INIT(0x12111c)},
    [FIRE] = {TW_RGB_INIT(0xc22a12), TW_RGB_INIT(0xffe86b)},
    [WATER] = {TW_RGB_INIT(0x1f62b8), TW_RGB_INIT(0x2c78cc)},
    [LAVA] = {TW_RGB_INIT(0xe8420e), TW_RGB_INIT(0xff9a24)},
    [SAND] = {TW_RGB_INIT(0xc79f58), TW_RGB_INIT(0xf0d592)},
    [LEAF] = {TW_RGB_INIT(0x17492f), TW_RGB_INIT(0x5fae4a)},
    [WOOD] = {TW_RGB_INIT(0x452a1a), TW_RGB_INIT(0x7d5230)},
    [SOIL] = {TW_RGB_INIT(0x4d3323), TW_RGB_INIT(0x6e4a30)},
    [ROCK] = {TW_RGB_INIT(0x2b2a3a), TW_RGB_INIT(0x77748a)},
};

static void start(tw_sim *sim) {
    State *state = tw_state(sim);
    make_terrain(sim, &state->world);
    state->camera = tw_v2(WORLD_WIDTH / 2.0f, SEA_LEVEL - 30);
    state->zoom = 1;
}

static void paint(tw_sim *sim, State *state, Material material) {
    const tw_vec2 pointer = tw_pointer(sim);
    const int middle_x = tw_to_int(state->camera.x + (pointer.x - WIDTH / 2.0f) * (float)state->zoom);
    const int middle_y = tw_to_int(state->camera.y + (pointer.y - HEIGHT / 2.0f) * (float)state->zoom);
    const int radius = BRUSH_RADIUS * state->zoom;
    const bool pours = material >= FIRE && material <= SAND;
    for (int y = -radius; y <= radius; y++) {
        for (int x = -radius; x <= radius; x++) {
            const bool is_free =
                tw_grid_get(sim, &state->world.cells, middle_x + x, middle_y + y)->material == AIR;
            if (x * x + y * y < radius * radius &&
                (!pours || (is_free && tw_random_chance(tw_rng(sim), 0.4f)))) {
                place(sim, &state->world, middle_x + x, middle_y + y, material);
            }
        }
    }
}

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    for (int i = 0; i < TW_COUNT(brushes); i++) {
        state->brush = tw_key_pressed(sim, (tw_control)(TW_KEY_1 + i)) ? i : state->brush;
    }
    state->zoom = tw_to_int(tw_clamp((float)state->zoom + tw_round(tw_wheel(sim).y), 1, MOST_ZOOM));
    const float speed = (float)(CAMERA_SPEED * state->zoom);
    state->camera.x = tw_clamp(state->camera.x + tw_stick(sim, 0).x * speed, 0, WORLD_WIDTH);
    state->camera.y = tw_clamp(state->camera.y + tw_stick(sim, 0).y * speed, 0, WORLD_HEIGHT);
    if (tw_pointer_inside(sim) && tw_key_down(sim, TW_MOUSE_RIGHT)) {
        paint(sim, state, AIR);
    } else if (tw_pointer_inside(sim) && tw_key_down(sim, TW_MOUSE_LEFT)) {
        paint(sim, state, brushes[state->brush].material);
    }
    update_world(sim, &state->world);
}

static void draw_world(tw_gfx *gfx, const State *state) {
    enum { SHADES = 16 };
    tw_color palette[TW_COUNT(colors)][SHADES];
    for (int i = 0; i < TW_COUNT(colors) * SHADES; i++) {
        const tw_color *ends = colors[i / SHADES];
        palette[i / SHADES][i % SHADES] = tw_color_lerp(ends[0], ends[1], (float)(i % SHADES) / (SHADES - 1));
    }
    const tw_sim *sim = tw_sim_of(gfx);
    const tw_bitmap screen = tw_draw_pixels(gfx);
    const tw_vec2 camera = tw_smooth(gfx, &state->camera);
    const int left = (tw_to_int(camera.x) / state->zoom - WIDTH / 2) * state->zoom;
    const int top = (tw_to_int(camera.y) / state->zoom - HEIGHT / 2) * state->zoom;
    for (int row = 0; row < screen.height; row++) {
        const int y = top + row * state->zoom;
        const tw_color sky =
            tw_color_lerp(TW_RGB(0x3a6cb8), TW_RGB(0xf5d2b0), tw_clamp((float)y / SEA_LEVEL, 0, 1));
        for (int column = 0; column < screen.width; column++) {
            const int x = left + column * state->zoom;
            const Cell cell = *tw_grid_get(sim, &state->world.cells, x, y);
            const bool is_sky = y < 0 || (cell.material == AIR && y < state->world.grounds[x]);
            const int shade = cell.material == FIRE && cell.energy < 32 ? cell.energy * 8 : cell.shade;
            screen.pixels[row * screen.width + column] =
                is_sky ? sky : palette[cell.material][shade / SHADES];
        }
    }
}

static void draw(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    const tw_sim *sim = tw_sim_of(gfx);
    draw_world(gfx, state);
    tw_set_screen(gfx);
    tw_draw_rect(gfx, (tw_rect){0, 0, WIDTH, 18}, tw_color_fade(TW_BLACK, 0.6f));
    for (int i = 0; i < TW_COUNT(brushes); i++) {
        const float x = 8 + 58 * (float)i;
        tw_draw_rect(gfx, (tw_rect){x, 5, 8, 8}, colors[brushes[i].material][1]);
        tw_draw_text(gfx, &TW_TEXT({x + 12, 4}, TW_FONT_SIZE, i == state->brush ? TW_WHITE : TW_GRAY),
                     "%d %s", i + 1, brushes[i].name);
    }
    tw_draw_text(gfx, &TW_TEXT({WIDTH - 8, 4}, TW_FONT_SIZE, TW_LIGHT_GRAY, TW_ALIGN_RIGHT), "%d of %d awake",
                 state->world.awake_count, tw_grid_chunk_count(sim, &state->world.cells));
    if (tw_pointer_inside(sim)) {
        tw_draw_shape(gfx, &TW_SHAPE(tw_pointer(sim), .radius = BRUSH_RADIUS, .outline = 1));
    }
}

TW_GAME(State, .title = "Sand", .width = WIDTH, .height = HEIGHT, .pixel_perfect = true, .start = start,
        .update = update, .draw = draw)
