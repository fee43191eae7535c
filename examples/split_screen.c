/* A race for two, each with a camera, a display and controls of their own.
 * Controls: one drives with WASD and the other with the arrows, or each with a pad: the stick, and the
 * triggers or A and B. Escape or Start pauses.
 * TW_ONLINE, in the last line, is all that it takes to race from two machines: F3 opens the lobby. */
#include <tickwell/tickwell.h>

enum { CARS = 2, LAPS = 3, NODES = 200, TREES = 500, SECOND = 60, COUNTDOWN = 3 * SECOND, RATE = 12000 };

/* Widths are from the middle of the road. Drags are the part of the speed lost in a second. */
static const struct {
    float road, barrier, car, engine, brakes, steering, drag, grass_drag, grip;
} tuning = {.road = 74,
            .barrier = 132,
            .car = 16,
            .engine = 560,
            .brakes = 380,
            .steering = 2.6f,
            .drag = 0.95f,
            .grass_drag = 3,
            .grip = 5};

static const char *const names[CARS] = {"Orange", "Blue"};
static const tw_color paints[CARS] = {TW_RGB_INIT(0xff8a2b), TW_RGB_INIT(0x3fb4ff)};
static const tw_emitter_desc smoke =
    TW_EMITTER_INIT("smoke", .life = {0.3f, 0.6f}, .speed = {5, 30}, .radius = 8, .size = {8, 14},
                    .growth = 1.5f, .colors = TW_COLORS({255, 255, 255, 90}), .fades = true);

typedef struct {
    tw_vec2 position, velocity;
    float heading;
    int32_t node; /* The nearest, counting on through the laps. */
    tw_rig rig;
} Car;

typedef struct {
    tw_vec2 track[NODES];
    Car cars[CARS];
    int32_t clock; /* Ticks since the start, so negative in the countdown. */
    TW_PARTICLES(200) particles;
} State;

static tw_vec2 node_at(const State *state, int node) {
    return state->track[(node % NODES + NODES) % NODES];
}

static float road_heading(const State *state, int node) {
    return tw_vec2_angle(tw_vec2_sub(node_at(state, node + 1), node_at(state, node)));
}

static tw_vec2 ahead_of(tw_vec2 position, float heading, float forward, float right) {
    return tw_vec2_add(position, tw_vec2_rotate(tw_v2(forward, right), heading));
}

static int leader(const State *state) {
    const Car *cars = state->cars;
    const tw_vec2 apart = tw_vec2_sub(cars[1].position, cars[0].position);
    const bool noses_ahead = tw_vec2_dot(apart, tw_vec2_polar(road_heading(state, cars[0].node), 1)) > 0;
    return cars[0].node == cars[1].node ? noses_ahead : cars[1].node > cars[0].node;
}

/* A buzz with this many samples to a wave, which dies away by `decay` each second. */
static void make_sound(tw_sim *sim, const char *name, int wave, float decay) {
    float *samples = tw_scratch(sim, RATE * sizeof *samples);
    for (int i = 0; i < RATE; i++) {
        const float phase = TW_TAU * (float)(i % wave) / (float)wave;
        samples[i] = 0.2f * tw_sin(phase + 2 * tw_sin(phase)) * tw_exp(-decay * (float)i / RATE);
    }
    tw_set_sound(sim, name, &(tw_samples){samples, RATE, .rate = RATE});
}

static void start(tw_sim *sim) {
    State *state = tw_state(sim);
    for (int node = 0; node < NODES; node++) {
        const float angle = TW_TAU * (float)node / NODES;
        state->track[node] = tw_vec2_polar(angle, 900 + 190 * tw_sin(2 * angle) +
                                                      170 * tw_sin(3 * angle + 4) + 70 * tw_sin(5 * angle));
    }
    make_sound(sim, "engine", 200, 0);
    make_sound(sim, "beep", 24, 7);
    make_sound(sim, "thud", 150, 14);
}

static void line_up(tw_sim *sim) {
    State *state = tw_state(sim);
    state->clock = -COUNTDOWN - 1;
    tw_particles_clear(&state->particles);
    for (int player = 0; player < CARS; player++) {
        Car *car = &state->cars[player];
        const float heading = road_heading(state, -2);
        *car = (Car){.position = ahead_of(node_at(state, -2), heading, 0, player == 0 ? -32 : 32),
                     .heading = heading,
                     .node = -2};
        car->rig = (tw_rig){.camera = {.angle = heading + TW_PI / 2,
                                       .viewport = tw_split_viewport(sim, player, &(tw_split){.gap = 6})},
                            .lag = 0.1f};
        tw_rig_jump(sim, &car->rig, car->position);
    }
}

static float pan_of(int player) {
    return player == 0 ? -0.6f : 0.6f;
}

static void knock(tw_sim *sim, int player, Car *car, tw_vec2 velocity_before) {
    const float force = tw_min(tw_vec2_distance(car->velocity, velocity_before) / 300, 1);
    if (force > 0.2f) {
        tw_shake_raise(&car->rig.shake, force);
        tw_rumble(sim, player, force, force, 0.15f);
        tw_play_sound(sim, &TW_SOUND("thud", .volume = 2 * force, .pan = pan_of(player)));
    }
}

static void drive(tw_sim *sim, State *state, int player) {
    Car *car = &state->cars[player];
    const float dt = tw_dt(sim);
    const bool on_grass = tw_vec2_distance(car->position, node_at(state, car->node)) > tuning.road;
    const float steering = tw_amount(sim, player, "right") - tw_amount(sim, player, "left");
    const float push = tw_amount(sim, player, "accelerate") * tuning.engine -
                       tw_amount(sim, player, "brake") * tuning.brakes;

    tw_vec2 own = tw_vec2_rotate(car->velocity, -car->heading); /* x is forward, and y is a skid. */
    own.x += (push - own.x * (on_grass ? tuning.grass_drag : tuning.drag)) * dt;
    own.y -= own.y * tuning.grip * dt;
    car->velocity = tw_vec2_rotate(own, car->heading);
    car->heading += steering * tuning.steering * tw_clamp(own.x / 120, -1, 1) * dt;
    car->position = tw_vec2_add(car->position, tw_vec2_scale(car->velocity, dt));
    if (tw_abs(own.y) > 90 || (on_grass && own.x > 60)) {
        tw_particles_stream(sim, &state->particles, &smoke,
                            &TW_PARTICLE_SOURCE(ahead_of(car->position, car->heading, -16, 0),
                                                .tint = on_grass ? TW_RGB(0xc9a86a) : TW_WHITE));
    }
}

static void keep_on_track(const State *state, Car *car) {
    for (int step = -1; step <= 1; step += 2) {
        while (tw_vec2_distance(car->position, node_at(state, car->node + step)) <
               tw_vec2_distance(car->position, node_at(state, car->node))) {
            car->node += step;
        }
    }
    const tw_vec2 middle = node_at(state, car->node);
    const tw_vec2 out = tw_vec2_sub(car->position, middle);
    if (tw_vec2_length(out) > tuning.barrier - tuning.car) {
        car->position = tw_vec2_add(middle, tw_vec2_limit(out, tuning.barrier - tuning.car));
        car->velocity = tw_bounce(car->velocity, tw_vec2_scale(tw_vec2_normalize(out), -1), 0.4f);
    }
}

static void bump(Car *a, Car *b) {
    tw_contact contact;
    if (tw_overlaps(tw_circle(a->position, tuning.car), tw_circle(b->position, tuning.car), &contact)) {
        a->position = tw_vec2_add(a->position, tw_vec2_scale(contact.normal, contact.depth / 2));
        b->position = tw_vec2_sub(b->position, tw_vec2_scale(contact.normal, contact.depth / 2));
        tw_bounce_apart(&a->velocity, 1, &b->velocity, 1, contact.normal, 0.6f);
    }
}

static void follow(tw_sim *sim, int player, Car *car) {
    const float speed = tw_vec2_length(car->velocity);
    tw_camera *camera = &car->rig.camera;
    camera->angle += 4 * tw_dt(sim) * tw_angle_between(camera->angle, car->heading + TW_PI / 2);
    tw_set_zoom(camera, 1 - speed / 2000);
    tw_rig_follow(sim, &car->rig, ahead_of(car->position, camera->angle - TW_PI / 2, 60 + speed / 4, 0));
    tw_play_loop(sim, &TW_SOUND("engine", .instance = player, .volume = 0.4f, .pan = pan_of(player),
                                .pitch = 1 + speed / 250));
}

static void update_race(tw_sim *sim) {
    State *state = tw_state(sim);
    Car *cars = state->cars;
    if (++state->clock <= 0 && state->clock % SECOND == 0) {
        tw_play_sound(sim, &TW_SOUND("beep", .pitch = state->clock == 0 ? 2 : 1));
    }
    tw_particles_update(sim, &state->particles);
    for (int player = 0; player < CARS && state->clock >= 0; player++) {
        drive(sim, state, player);
    }
    const tw_vec2 before[CARS] = {cars[0].velocity, cars[1].velocity};
    bump(&cars[0], &cars[1]);
    for (int player = 0; player < CARS; player++) {
        keep_on_track(state, &cars[player]);
        knock(sim, player, &cars[player], before[player]);
        follow(sim, player, &cars[player]);
    }
    if (cars[leader(state)].node >= LAPS * NODES) {
        tw_play_sound(sim, &TW_SOUND("beep", .pitch = 1.5f));
        tw_scene_push(sim, "result");
    } else {
        tw_pause_when_asked(sim, "pause");
    }
}

static void update_result(tw_sim *sim) {
    if (tw_pressed(sim, TW_ANY_PLAYER, "start")) {
        tw_scene_reset(sim, "race");
    }
}

/* The whole track as a ribbon, in stripes of two colours. */
static void draw_ribbon(tw_gfx *gfx, const State *state, float radius, tw_color even, tw_color odd) {
    for (int node = 0; node < NODES; node += 2) {
        const tw_vec2 ends[] = {node_at(state, node), node_at(state, node + 2)};
        if (tw_is_visible(gfx, ends[0], 2 * radius)) {
            tw_draw_path(gfx, &TW_PATH(ends, 2, 2 * radius, node % 4 == 0 ? even : odd));
        }
    }
}

static void draw_track(tw_gfx *gfx, const State *state) {
    tw_draw_rect(gfx, tw_visible_area(gfx), TW_RGB(0x2c6b3f));
    tw_random scenery = tw_random_seeded(1);
    for (int tree = 0; tree < TREES; tree++) {
        const int node = tw_random_int(&scenery, 0, NODES - 1);
        const float side = tw_random_float(&scenery, 180, 380) * (tree % 2 == 0 ? 1.0f : -1.0f);
        const tw_vec2 at = ahead_of(node_at(state, node), road_heading(state, node), 0, side);
        const float radius = tw_random_float(&scenery, 16, 30);
        tw_draw_circle(gfx, tw_v2(at.x + 6, at.y + 6), radius, TW_RGBA(0, 20, 10, 70));
        tw_draw_circle(gfx, at, radius, TW_RGB(0x378a4a));
        tw_draw_circle(gfx, tw_v2(at.x - 4, at.y - 4), radius * 0.6f, TW_RGB(0x4ba356));
    }
    draw_ribbon(gfx, state, tuning.barrier + 7, TW_RGB(0xdfe3ea), TW_RGB(0xdfe3ea));
    draw_ribbon(gfx, state, tuning.barrier, TW_RGB(0x62b356), TW_RGB(0x5aa950));
    draw_ribbon(gfx, state, tuning.road + 9, TW_WHITE, TW_RED);
    draw_ribbon(gfx, state, tuning.road, TW_RGB(0x3b3f4c), TW_RGB(0x3b3f4c));
    for (int node = 2; node < NODES - 2; node += 3) {
        tw_draw_line(gfx, node_at(state, node), node_at(state, node + 1), 3, TW_GRAY);
    }
    const float heading = road_heading(state, 0);
    for (int square = 0; square < 12; square++) {
        const tw_vec2 at =
            ahead_of(node_at(state, 0), heading, (float)(square % 2) * 12, (float)square * 12 - 66);
        tw_draw_shape(gfx, &TW_SHAPE(at, {12, 12}, .angle = heading));
    }
}

static void draw_car(tw_gfx *gfx, const Car *car, tw_color paint) {
    const tw_vec2 at = tw_smooth(gfx, &car->position);
    const float heading = tw_smooth_angle(gfx, &car->heading);
    const tw_color dark = TW_RGB(0x14161f);
    const tw_shape_desc parts[] = {TW_SHAPE({12, 0}, {9, 27}, 2, .color = dark),
                                   TW_SHAPE({-12, 0}, {10, 29}, 2, .color = dark),
                                   TW_SHAPE({0, 0}, {42, 21}, 8, .color = paint),
                                   TW_SHAPE({0, 0}, {40, 4}),
                                   TW_SHAPE({0, 0}, {19, 16}, 5, .color = dark),
                                   TW_SHAPE({-2, 0}, {10, 14}, 3, .color = paint),
                                   TW_SHAPE({-20, 0}, {5, 25}, 1)};
    for (int i = 0; i < TW_COUNT(parts); i++) {
        tw_shape_desc part = parts[i];
        part.position = ahead_of(at, heading, part.position.x, 0);
        part.angle = heading;
        tw_draw_shape(gfx, &part);
    }
}

static void draw_display(tw_gfx *gfx, const State *state, int player) {
    const Car *car = &state->cars[player];
    const tw_rect view = car->rig.camera.viewport;
    const tw_color shade = TW_RGBA(12, 14, 24, 200);
    const int lap = 1 + tw_clamp_int(car->node / NODES, 0, LAPS - 1);
    tw_set_panel(gfx, view, tw_v2(0, 0));
    tw_draw_rect(gfx, (tw_rect){0, 0, view.width, 44}, shade);
    tw_draw_rect(
        gfx, (tw_rect){0, 44, view.width * tw_vec2_length(car->velocity) * tuning.drag / tuning.engine, 4},
        paints[player]);
    tw_draw_text(gfx, &TW_TEXT({14, 13}, .color = paints[player]), "%s  %s", names[player],
                 state->clock < 0          ? ""
                 : leader(state) == player ? "1st"
                                           : "2nd");
    tw_draw_text(gfx, &TW_TEXT({view.width - 14, 13}, .align = TW_ALIGN_RIGHT), "Lap %d/%d", lap, LAPS);

    const tw_vec2 map = {view.width - 66, view.height - 66};
    tw_draw_shape(gfx, &TW_SHAPE(map, {112, 112}, 12, .color = shade));
    tw_vec2 outline[NODES];
    for (int node = 0; node < NODES; node++) {
        outline[node] = tw_vec2_add(map, tw_vec2_scale(state->track[node], 0.04f));
    }
    tw_draw_path(gfx, &TW_PATH(outline, NODES, .thickness = 4, .color = TW_GRAY, .closed = true));
    for (int each = 0; each < CARS; each++) {
        tw_draw_circle(gfx, tw_vec2_add(map, tw_vec2_scale(state->cars[each].position, 0.04f)),
                       each == player ? 5 : 3, paints[each]);
    }
    if (state->clock < 0) {
        char controls[64];
        tw_describe_bindings(tw_sim_of(gfx), player, "accelerate", controls, sizeof controls);
        tw_draw_shape(gfx, &TW_SHAPE({view.width / 2, 150}, {300, 130}, 12, .color = shade));
        tw_draw_text(gfx, &TW_TEXT({view.width / 2, 98}, 80, paints[player], TW_ALIGN_CENTER), "%d",
                     (int)(SECOND - 1 - state->clock) / SECOND);
        tw_draw_text(gfx, &TW_TEXT({view.width / 2, 182}, .align = TW_ALIGN_CENTER), "Go with %s", controls);
    }
}

static void draw_race(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    for (int player = 0; player < CARS; player++) {
        tw_set_rig(gfx, &state->cars[player].rig);
        draw_track(gfx, state);
        tw_draw_particles(gfx, &state->particles, &smoke);
        for (int each = 0; each < CARS; each++) {
            draw_car(gfx, &state->cars[each], paints[each]);
        }
        draw_display(gfx, state, player);
    }
}

static void draw_result(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    const int winner = leader(state);
    tw_draw_shape(gfx, &TW_SHAPE({0, 0}, {560, 190}, 16, .color = TW_RGBA(12, 14, 24, 235)));
    tw_draw_text(gfx, &TW_TEXT({0, -66}, 60, paints[winner], TW_ALIGN_CENTER), "%s wins!", names[winner]);
    tw_draw_text(gfx, &TW_TEXT({0, 16}, .align = TW_ALIGN_CENTER),
                 "%.2f seconds\n\nEnter or Start races again", (double)state->clock / SECOND);
}

static const tw_pause_menu pause_menu = {.restart = "race", .actions = "accelerate|brake|left|right"};

static const tw_scene scenes[] = {
    {"race", .enter = line_up, .update = update_race, .draw = draw_race},
    {"result", .update = update_result, .draw = draw_result, .overlay = true, .modal = true},
    TW_PAUSE_SCENE("pause", &pause_menu),
};

static const tw_action actions[] = {
    {"accelerate", {TW_KEY_W, TW_PAD_A, TW_PAD_RIGHT_TRIGGER}},
    {"brake", {TW_KEY_S, TW_PAD_B, TW_PAD_LEFT_TRIGGER}},
    {"accelerate", {TW_KEY_UP}, .player = 1},
    {"brake", {TW_KEY_DOWN}, .player = 1},
    {"left", {TW_KEY_LEFT}, .player = 1},
    {"right", {TW_KEY_RIGHT}, .player = 1},
};

TW_GAME(State, .title = "Split screen", .players = CARS, .start = start, .scenes = TW_TABLE(scenes),
        .actions = TW_TABLE(actions), .online = TW_ONLINE())
