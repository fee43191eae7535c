/* Containers that grow, in state. Comets fly, split and burn out: they are a vector, and each holds a string
 * and a vector of its own. The tiles that they light are a dictionary. Nothing is ever freed by hand. Click
 * to add a comet. */
#include <tickwell/tickwell.h>

enum { TILE = 30, TAIL = 45, GLOW_TICKS = 100, FEWEST = 3, CROWD = 14 };

static const tw_rect SKY = {0, 0, 960, 540};
static const char *const FAMILIES[] = {"Vega", "Lyra", "Mira"};
static const tw_color COLORS[] = {TW_RGB_INIT(0x4cc9f0), TW_RGB_INIT(0xf72585), TW_RGB_INIT(0xffc857)};

typedef struct {
    tw_vec2 position;
    float heading, turn;
    int32_t family, ticks_left;
    tw_string name;
    TW_VECTOR(tw_vec2) tail;
} Comet;

typedef struct {
    int32_t x, y;
} Tile;

typedef struct {
    int32_t family, ticks_left;
} Glow;

typedef struct {
    TW_VECTOR(Comet) comets;
    TW_DICTIONARY(Tile, Glow) glows;
    int32_t launched;
} State;

static Comet *add_comet(tw_sim *sim, State *state, tw_vec2 position, int32_t family) {
    Comet *comet = tw_vector_add(sim, &state->comets);
    *comet = (Comet){position, tw_random_angle(tw_rng(sim)), .family = family};
    comet->ticks_left = tw_random_int(tw_rng(sim), 150, 400);
    return comet;
}

static void launch(tw_sim *sim, State *state, tw_vec2 position) {
    const int32_t family = state->launched++ % TW_COUNT(FAMILIES);
    tw_string_set(sim, &add_comet(sim, state, position, family)->name, FAMILIES[family]);
}

/* Adding moves no item, so `parent` stays good. */
static void split(tw_sim *sim, State *state, const Comet *parent) {
    Comet *child = add_comet(sim, state, parent->position, parent->family);
    child->heading = parent->heading + 1;
    child->name = parent->name;
    if (tw_string_length(sim, child->name) < 10) {
        tw_string_append_format(sim, &child->name, " %c", 'a' + tw_random_int(tw_rng(sim), 0, 25));
    }
}

static void fly(tw_sim *sim, Comet *comet) {
    const float home = tw_vec2_angle(tw_vec2_sub(tw_rect_center(SKY), comet->position));
    const bool is_straying = !tw_rect_contains(tw_rect_grow(SKY, -90), comet->position);
    comet->turn = tw_clamp(comet->turn + tw_random_float(tw_rng(sim), -0.01f, 0.01f), -0.03f, 0.03f);
    comet->heading += is_straying ? 0.07f * tw_sign(tw_angle_between(comet->heading, home)) : comet->turn;
    *tw_vector_add(sim, &comet->tail) = comet->position;
    comet->position = tw_vec2_add(comet->position, tw_vec2_polar(comet->heading, 3));
    while (tw_vector_count(sim, &comet->tail) > tw_min_int(TAIL, comet->ticks_left)) {
        tw_vector_remove(sim, &comet->tail, tw_vector_at(sim, &comet->tail, 0));
    }
}

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    if (tw_clicked(sim, TW_MOUSE_LEFT, SKY)) {
        launch(sim, state, tw_pointer(sim));
    } else if (tw_vector_count(sim, &state->comets) < FEWEST) {
        launch(sim, state, tw_random_point(tw_rng(sim), tw_rect_grow(SKY, -100)));
    }
    TW_VECTOR_EACH (Comet, comet, sim, &state->comets) {
        fly(sim, comet);
        const Tile tile = {tw_to_int(comet->position.x / TILE), tw_to_int(comet->position.y / TILE)};
        *tw_dictionary_put(sim, &state->glows, tile) = (Glow){comet->family, GLOW_TICKS};
        if (tw_vector_count(sim, &state->comets) < CROWD && tw_random_chance(tw_rng(sim), 0.012f)) {
            split(sim, state, comet);
        }
        if (--comet->ticks_left == 0) {
            tw_vector_swap_remove(sim, &state->comets, comet);
        }
    }
    TW_DICTIONARY_EACH (Glow, glow, sim, &state->glows) {
        if (--glow->ticks_left == 0) {
            tw_dictionary_remove(sim, &state->glows, tw_dictionary_key(sim, &state->glows, glow));
        }
    }
}

static void draw_comet(tw_gfx *gfx, const Comet *comet) {
    const tw_sim *sim = tw_sim_of(gfx);
    const tw_color color = COLORS[comet->family];
    const tw_vec2 head = tw_smooth(gfx, &comet->position);
    const int count = tw_vector_count(sim, &comet->tail);
    for (int i = 0; i < count; i++) {
        const float heat = (float)(i + 1) / (float)count;
        tw_draw_circle(gfx, *tw_vector_at(sim, &comet->tail, i), 1.5f + 4 * heat, tw_color_fade(color, heat));
    }
    tw_draw_circle(gfx, head, 13, tw_color_fade(color, 0.3f));
    tw_draw_circle(gfx, head, 6, TW_WHITE);
    tw_draw_text(gfx, &TW_TEXT(.position = {head.x, head.y - 36}, .align = TW_ALIGN_CENTER), "%s",
                 tw_string_text(sim, comet->name));
}

static void draw(tw_gfx *gfx) {
    const tw_sim *sim = tw_sim_of(gfx);
    const State *state = tw_view(gfx);
    tw_set_screen(gfx);
    TW_DICTIONARY_EACH (const Glow, glow, sim, &state->glows) {
        const Tile tile = tw_dictionary_key(sim, &state->glows, glow);
        const float strength = 0.3f * (float)glow->ticks_left / GLOW_TICKS;
        tw_draw_shape(gfx,
                      &TW_SHAPE(.position = {((float)tile.x + 0.5f) * TILE, ((float)tile.y + 0.5f) * TILE},
                                .size = {TILE - 3, TILE - 3}, .radius = 5,
                                .color = tw_color_fade(COLORS[glow->family], strength)));
    }
    TW_VECTOR_EACH (const Comet, comet, sim, &state->comets) {
        draw_comet(gfx, comet);
    }
    tw_draw_text(gfx, &TW_TEXT(.position = {16, 508}),
                 "%d comets and %d lit tiles, in %d KiB. Click for more.",
                 tw_vector_count(sim, &state->comets), tw_dictionary_count(sim, &state->glows),
                 (int)(tw_containers_size(sim) / 1024));
}

TW_GAME(State, .title = "Containers", .background = TW_RGB_INIT(0x0d0b1e), .update = update, .draw = draw)
