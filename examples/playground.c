/* A playground of rigid bodies: crates, a wrecking ball, a seesaw, a mill, a lift, a belt and a walker.
 * Controls: the mouse drags, its right button sets off a blast, the arrows or WASD walk and drop, space
 * jumps, E drops more things at the pointer, and enter starts anew. */
#include <tickwell/tickwell.h>

#define GROUND TW_RGB_INIT(0x39445f)
#define STEEL TW_RGB_INIT(0x9aa7c2)
#define WOOD TW_RGB_INIT(0xc98d4f)

enum {
    FLOOR = 220,
    WALK_SPEED = 220,
    JUMP_SPEED = 500,
    BLAST_RADIUS = 170,
    BLAST_SPEED = 900,
    MOST_DROPPED = 600
};

static const tw_emitter_desc SPARKS =
    TW_EMITTER_INIT("sparks", .count = 5, .life = {0.15f, 0.4f}, .speed = {40, 220}, .size = {2, 4},
                    .colors = TW_COLORS(TW_RGB_INIT(0xfff8c4), TW_RGB_INIT(0xf7902f)));
static const tw_emitter_desc BLAST =
    TW_EMITTER_INIT("blast", .count = 90, .life = {0.2f, 0.6f}, .speed = {80, 700}, .drag = 4, .size = {3, 9},
                    .colors = TW_COLORS(TW_RGB_INIT(0xfff8c4), TW_RGB_INIT(0xe8434b)));

typedef struct {
    tw_physics physics;
    tw_walker hero;
    tw_handle lift, hand;
    float facing;
    int32_t dropped;
    TW_PARTICLES(600) particles;
} State;

static tw_handle add(tw_sim *sim, tw_rigid_kind kind, const tw_part_desc *part) {
    return tw_rigid_add(sim, &((State *)tw_state(sim))->physics, kind, part)->handle;
}

static tw_collider box(float x, float y, float width, float height) {
    return tw_box(tw_v2(x, y), tw_v2(width, height));
}

static void add_scenery(tw_sim *sim, State *state) {
    static const tw_vec2 ground[] = {{-520, -900},      {-470, -900},      {-470, FLOOR}, {60, FLOOR},
                                     {120, FLOOR - 40}, {170, FLOOR - 40}, {230, FLOOR},  {470, FLOOR},
                                     {470, -900},       {520, -900},       {520, 320},    {-520, 320}};
    add(sim, TW_STATIC, &TW_PART(.points = ground, .count = TW_COUNT(ground), .color = GROUND));
    add(sim, TW_STATIC, &TW_PART(box(20, 110, 110, 8), .one_way = true, .color = TW_RGB_INIT(0x4c8f6b)));
    add(sim, TW_STATIC,
        &TW_PART(tw_capsule(tw_v2(190, -110), tw_v2(370, -110), 7), .belt_speed = -70, .color = STEEL));
    state->lift = add(sim, TW_KINEMATIC, &TW_PART(box(428, FLOOR + 6, 80, 12), .color = STEEL));
}

static void add_machines(tw_sim *sim, tw_physics *physics) {
    const tw_handle seesaw = add(sim, TW_DYNAMIC, &TW_PART(box(310, FLOOR - 26, 140, 8), .color = WOOD));
    tw_joint_add(sim, physics, &TW_JOINT(TW_HINGE, seesaw));

    tw_rigid *mill = tw_rigid_add(sim, physics, TW_DYNAMIC, &TW_PART(box(120, 10, 130, 9), .color = STEEL));
    tw_part_add(sim, physics, mill, &TW_PART(box(0, 0, 9, 130), .color = STEEL));
    tw_joint_add(sim, physics, &TW_JOINT(TW_HINGE, mill->handle, .motor_speed = -1.2f));

    tw_handle last = {0};
    tw_vec2 end = {-250, -200};
    for (int link = 0; link < 20; link++) {
        const tw_vec2 start = end;
        end = tw_vec2_add(start, tw_vec2_polar(-0.15f, 15));
        const tw_handle next =
            add(sim, TW_DYNAMIC, &TW_PART(tw_capsule(start, end, 3), .density = 4, .color = STEEL));
        tw_joint_add(sim, physics, &TW_JOINT(TW_HINGE, next, last, start));
        last = next;
    }
    const tw_handle ball = add(
        sim, TW_DYNAMIC, &TW_PART(tw_circle(tw_v2(end.x + 24, end.y), 26), .density = 4, .color = TW_RED));
    tw_joint_add(sim, physics, &TW_JOINT(TW_HINGE, ball, last, end));
}

static void drop(tw_sim *sim, State *state, tw_vec2 at) {
    const float size = tw_random_float(tw_rng(sim), 9, 15);
    tw_vec2 star[10];
    for (int i = 0; i < TW_COUNT(star); i++) {
        star[i] = tw_vec2_polar(TW_TAU * (float)i / TW_COUNT(star), i % 2 ? size * 0.7f : size * 1.5f);
    }
    const tw_part_desc things[] = {
        TW_PART(tw_circle(at, size), .bounce = 0.7f),
        TW_PART(.shape.position = at, .points = star, .count = TW_COUNT(star)),
        TW_PART(tw_capsule(tw_v2(at.x - size, at.y), tw_v2(at.x + size, at.y), size / 2)),
        TW_PART({at, {2 * size, 2 * size}, size / 3})};
    if (state->dropped < MOST_DROPPED) {
        add(sim, TW_DYNAMIC, &things[state->dropped++ % TW_COUNT(things)]);
    }
}

static void start(tw_sim *sim) {
    State *state = tw_state(sim);
    *state = (State){.facing = 1};
    add_scenery(sim, state);
    add_machines(sim, &state->physics);
    for (int row = 0; row < 8; row++) {
        for (int i = 0; i < 8 - row; i++) {
            const tw_collider crate =
                box(-420 + 28 * (float)i + 14 * (float)row, FLOOR - 13 - 26 * (float)row, 26, 26);
            add(sim, TW_DYNAMIC,
                &TW_PART(crate, .color = tw_color_lerp(TW_RGB(0xa8693a), TW_RGB(0xf0c070),
                                                       (float)((3 * i + row) % 5) / 4)));
        }
    }
    for (int i = 0; i < 12; i++) {
        const int row = i / 4;
        drop(sim, state, tw_v2(220 + 46 * (float)(i % 4), -145 - 45 * (float)row));
    }
    tw_walker_add(sim, &state->physics, &state->hero,
                  &TW_PART(box(0, FLOOR - 22, 26, 44), .color = TW_WHITE));
}

static void use_pointer(tw_sim *sim, State *state) {
    const tw_vec2 at = tw_screen_to_world(sim, &(tw_camera){0}, tw_pointer(sim));
    tw_hit hit;
    if (tw_key_pressed(sim, TW_MOUSE_LEFT) &&
        tw_physics_query(sim, &state->physics, &(tw_body){tw_circle(at, 4)}, 0, &hit, 1)) {
        tw_joint_remove(sim, &state->physics, tw_joint_get(sim, &state->physics, state->hand));
        state->hand =
            tw_joint_add(sim, &state->physics, &TW_JOINT(TW_MOUSE, hit.b_rigid, .anchor = at))->handle;
    }
    tw_joint *hand = tw_joint_get(sim, &state->physics, state->hand);
    if (hand != NULL && tw_key_down(sim, TW_MOUSE_LEFT)) {
        hand->target = at;
    } else {
        tw_joint_remove(sim, &state->physics, hand);
    }
    if (tw_key_pressed(sim, TW_MOUSE_RIGHT)) {
        tw_physics_explode(sim, &state->physics, at, BLAST_RADIUS, BLAST_SPEED, 0);
        tw_particles_burst(sim, &state->particles, &BLAST, &TW_PARTICLE_SOURCE(at));
    }
    if (tw_down(sim, 0, "more") && tw_tick(sim) % 5 == 0) {
        drop(sim, state, tw_vec2_add(at, tw_random_in_circle(tw_rng(sim), 20)));
    }
}

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    if (tw_pressed(sim, 0, "restart")) {
        start(sim);
    }
    use_pointer(sim, state);
    const float rise = tw_clamp(0.5f - 0.6f * tw_cos((float)tw_tick(sim) * tw_dt(sim) * 0.7f), 0, 1);
    tw_rigid_move_to(sim, tw_rigid_get(sim, &state->physics, state->lift),
                     tw_v2(428, tw_lerp(FLOOR + 6, -111, rise)), 0);

    const tw_vec2 stick = tw_stick(sim, 0);
    const bool jumps = state->hero.on_ground && tw_pressed(sim, 0, "jump");
    tw_walk(sim, &state->physics, &state->hero,
            &TW_WALK(WALK_SPEED * stick.x, jumps ? JUMP_SPEED : 0, .drops = stick.y > 0.5f));
    state->facing = stick.x != 0 ? tw_sign(stick.x) : state->facing;

    const tw_physics_events events = tw_physics_step(sim, &state->physics);
    for (int i = 0; i < events.count; i++) {
        const tw_physics_event *event = &events.items[i];
        if (event->kind == TW_TOUCH_HIT && event->speed > 450) {
            tw_particles_burst(sim, &state->particles, &SPARKS,
                               &TW_PARTICLE_SOURCE(event->hit.contact.point));
        }
    }
    tw_particles_update(sim, &state->particles);
}

static void draw(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    const tw_color post = TW_RGB(0x262e45);
    tw_draw_rect(gfx, (tw_rect){116, 10, 8, 180}, post);
    tw_draw_rect(gfx, (tw_rect){424, -117, 8, 340}, post);
    tw_draw_rect(gfx, (tw_rect){-254, -270, 8, 72}, post);
    tw_draw_polygon(gfx, (tw_vec2[]){{310, FLOOR - 30}, {328, FLOOR}, {292, FLOOR}}, 3, post);
    tw_draw_physics(gfx, &state->physics);
    for (int i = 0; i < 9; i++) {
        tw_draw_circle(gfx, tw_v2(370 - tw_wrap((float)(tw_time(gfx) * 70) + 20 * (float)i, 0, 180), -110),
                       2.5f, post);
    }
    const tw_vec2 head =
        tw_smooth(gfx, &tw_rigid_get(tw_sim_of(gfx), &state->physics, state->hero.body)->position);
    for (int eye = 0; eye < 2; eye++) {
        tw_draw_circle(gfx, tw_v2(head.x + state->facing * (8 * (float)eye - 1), head.y - 9), 2.5f, TW_BLACK);
    }
    tw_draw_particles(gfx, &state->particles, &SPARKS);
    tw_draw_particles(gfx, &state->particles, &BLAST);
    tw_draw_text(gfx,
                 &TW_TEXT({0, 238}, .align = TW_ALIGN_CENTER, .color = TW_LIGHT_GRAY, .accent = TW_YELLOW),
                 "*Drag* things   *Right click* blasts   *Arrows*, *Space* move   *E* adds   *Enter* resets");
}

static const tw_action actions[] = {{"jump", {TW_KEY_SPACE, TW_PAD_A}},
                                    {"more", {TW_KEY_E, TW_PAD_X}},
                                    {"restart", {TW_KEY_ENTER, TW_PAD_Y}}};

TW_GAME(State, .title = "Playground", .background = TW_RGB_INIT(0x171c2e), .start = start, .update = update,
        .draw = draw, .actions = TW_TABLE(actions))
