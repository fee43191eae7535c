/* A car on springs crosses hills and a bridge of planks, which a boulder can break.
 * Controls: right and left drive and lean, space brakes, B drops a boulder ahead, and enter starts anew. */
#include <tickwell/tickwell.h>

enum { STEP = 20, POINTS = 260, GORGE = 44, PLANKS = 22, PLANK_LENGTH = 20, WHEEL_RADIUS = 17, DEPTH = 330 };
enum { FAR_BANK = GORGE + PLANKS * PLANK_LENGTH / STEP, FINISH = (POINTS - 30) * STEP, FLAG_ID = 1 };

static const float WHEEL_SPIN = 34, ENGINE_TORQUE = 3.6e7f, LEAN_TORQUE = 3e6f, ROPE_STRENGTH = 3e8f;

typedef struct {
    tw_physics physics;
    tw_vec2 ground[POINTS];
    tw_handle car, wheels[2], axles[2];
    tw_rig rig;
    int32_t ticks;
    bool has_finished;
    uint8_t unused[3];
} State;

/* Hills that die down toward the start, the banks and the finish, and walls at both ends. */
static float height_at(int point) {
    if (point > GORGE && point < FAR_BANK) {
        return DEPTH - 60 * tw_abs((float)(2 * point - GORGE - FAR_BANK)) / (FAR_BANK - GORGE);
    }
    const int from_flat = point <= GORGE ? tw_min_int(point - 14, GORGE - 4 - point)
                                         : tw_min_int(point - FAR_BANK - 4, FINISH / STEP - 2 - point);
    const float hills = tw_noise_1d(&TW_NOISE(.seed = 3, .size = 22, .octaves = 2, .roughness = 0.3f), point);
    return point == 0 || point == POINTS - 1 ? -900 : 170 * hills * tw_clamp((float)from_flat / 22, 0, 1);
}

static void add_bridge(tw_sim *sim, State *state, tw_handle ground) {
    tw_handle last = ground;
    tw_vec2 end = {GORGE * STEP, 4};
    for (int i = 1; i <= PLANKS; i++) {
        const tw_vec2 start = end;
        const float along = (float)i / PLANKS;
        end = tw_v2(start.x + PLANK_LENGTH, 4 + 110 * along * (1 - along));
        const tw_part_desc wood = TW_PART(tw_capsule(start, end, 4), .density = 3, .friction = 1);
        const tw_handle plank = tw_rigid_add(sim, &state->physics, TW_DYNAMIC, &wood)->handle;
        tw_joint_add(sim, &state->physics,
                     &TW_JOINT(TW_HINGE, plank, last, start, .breaking_force = ROPE_STRENGTH));
        last = plank;
    }
    tw_joint_add(sim, &state->physics,
                 &TW_JOINT(TW_HINGE, last, ground, end, .breaking_force = ROPE_STRENGTH));
}

static void add_car(tw_sim *sim, State *state, tw_vec2 at) {
    static const tw_vec2 outline[] = {{-54, 10}, {-56, -8}, {-36, -12}, {-24, -30},
                                      {10, -30}, {26, -12}, {54, -6},   {56, 10}};
    const tw_part_desc shell =
        TW_PART({at, .radius = 2}, outline, TW_COUNT(outline), .density = 0.6f, .color = TW_RED);
    state->car = tw_rigid_add(sim, &state->physics, TW_DYNAMIC, &shell)->handle;
    for (int i = 0; i < 2; i++) {
        const tw_collider tyre = tw_circle(tw_v2(at.x + (i == 0 ? -35.0f : 36.0f), at.y + 20), WHEEL_RADIUS);
        state->wheels[i] =
            tw_rigid_add(sim, &state->physics, TW_DYNAMIC, &TW_PART(tyre, .friction = 1.6f))->handle;
        const tw_joint_desc axle =
            TW_JOINT(TW_WHEEL, state->wheels[i], state->car, .low = -10, .high = 6, .spring_hertz = 4);
        state->axles[i] = tw_joint_add(sim, &state->physics, &axle)->handle;
    }
}

static void start(tw_sim *sim) {
    State *state = tw_state(sim);
    *state = (State){.rig = {.lag = 0.15f, .bounds = {STEP, 0, (POINTS - 3) * STEP, 0}}};
    for (int i = 0; i < POINTS; i++) {
        state->ground[i] = tw_v2((float)(i * STEP), height_at(i));
    }
    tw_rigid *ground =
        tw_rigid_add(sim, &state->physics, TW_STATIC,
                     &TW_PART(.points = state->ground, .count = POINTS, .outline = TW_CHAIN, .friction = 1));
    tw_part_add(sim, &state->physics, ground,
                &TW_PART(tw_box(tw_v2(FINISH, 0), tw_v2(4, 2000)), .is_sensor = true, .id = FLAG_ID));
    add_bridge(sim, state, ground->handle);
    add_car(sim, state, tw_v2(170, -45));
    for (int i = 0; i < 15; i++) {
        const int row = i / 3;
        const tw_vec2 at = {FINISH + 140 + 23 * (float)(i % 3), -11 - 22 * (float)row};
        tw_rigid_add(sim, &state->physics, TW_DYNAMIC,
                     &TW_PART(tw_box(at, tw_v2(22, 22)), .density = 0.05f, .friction = 0.15f));
    }
    tw_rig_jump(sim, &state->rig, tw_v2(330, -90));
}

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    if (tw_pressed(sim, 0, "restart")) {
        start(sim);
    }
    const float throttle = tw_stick(sim, 0).x;
    const bool brakes = tw_down(sim, 0, "brake");
    for (int i = 0; i < 2; i++) {
        tw_joint *axle = tw_joint_get(sim, &state->physics, state->axles[i]);
        axle->motor_speed = brakes ? 0 : throttle * WHEEL_SPIN;
        axle->motor_force = ENGINE_TORQUE * (brakes ? 1 : throttle != 0 ? 0.5f : 0.03f);
    }
    tw_rigid *car = tw_rigid_get(sim, &state->physics, state->car);
    car->torque = -throttle * LEAN_TORQUE;
    if (tw_pressed(sim, 0, "boulder")) {
        const tw_collider boulder = tw_circle(tw_v2(car->position.x + 300, -600), 40);
        tw_rigid_add(sim, &state->physics, TW_DYNAMIC, &TW_PART(boulder, .density = 4));
    }

    const tw_physics_events events = tw_physics_step(sim, &state->physics);
    for (int i = 0; i < events.count; i++) {
        tw_hit hit = events.items[i].hit;
        state->has_finished |= tw_hit_involves(&hit, state->car) && hit.b == FLAG_ID;
    }
    state->ticks += !state->has_finished && (state->ticks > 0 || throttle != 0);
    car = tw_rigid_get(sim, &state->physics, state->car);
    tw_rig_follow(sim, &state->rig, tw_v2(car->position.x + 160, car->position.y / 2 - 60));
}

/* Fills from a line of points down. Triangles that share an edge leave no seam. */
static void draw_land(tw_gfx *gfx, const tw_vec2 *points, int count, tw_color top, tw_color bottom) {
    for (int i = 0; i + 1 < count; i++) {
        const tw_vertex_desc corners[] = {TW_VERTEX(points[i], .color = top),
                                          TW_VERTEX(points[i + 1], .color = top),
                                          TW_VERTEX({points[i + 1].x, 520}, .color = bottom),
                                          TW_VERTEX({points[i].x, 520}, .color = bottom)};
        tw_draw_triangles(gfx, &(tw_triangles){corners, 4, (uint32_t[]){0, 1, 2, 0, 2, 3}, 6});
    }
}

static void draw_far_hills(tw_gfx *gfx, int layer, tw_color color) {
    const tw_rect seen = tw_visible_area(gfx);
    const float pace = 0.15f + 0.2f * (float)layer;
    tw_vec2 ridge[50];
    for (int i = 0; i < TW_COUNT(ridge); i++) {
        const float x = STEP * (float)i - tw_wrap(seen.x * pace, 0, STEP);
        const float height = tw_noise_1d(&TW_NOISE((uint32_t)layer, 260, 3), x + seen.x * pace);
        ridge[i] = tw_v2(seen.x + x, seen.y * (1 - pace) + 130 + 10 * (float)layer + 130 * height);
    }
    draw_land(gfx, ridge, TW_COUNT(ridge), color, TW_RGB(0xcfe6e6));
    tw_draw_path(gfx, &TW_PATH(ridge, TW_COUNT(ridge), 2, color));
}

static void draw_car(tw_gfx *gfx, const State *state) {
    const tw_rigid *car = tw_rigid_get(tw_sim_of(gfx), &state->physics, state->car);
    const tw_vec2 at = tw_smooth(gfx, &car->position);
    const float angle = tw_smooth_angle(gfx, &car->angle);
    static const tw_vec2 window[] = {{-29, -13}, {-21, -26}, {8, -26}, {19, -13}};
    tw_draw_rigid(gfx, &state->physics, car, TW_AUTO_COLOR);
    tw_draw_collider(gfx, tw_turned(tw_polygon(at, window, TW_COUNT(window)), angle), TW_RGB(0xd8f0ff));
    tw_draw_circle(gfx, tw_vec2_add(at, tw_vec2_rotate(tw_v2(52, -1), angle)), 3.5f, TW_YELLOW);
    for (int i = 0; i < 2; i++) {
        const tw_rigid *wheel = tw_rigid_get(tw_sim_of(gfx), &state->physics, state->wheels[i]);
        const tw_vec2 hub = tw_smooth(gfx, &wheel->position);
        tw_draw_circle(gfx, hub, WHEEL_RADIUS, TW_RGB(0x23262f));
        tw_draw_circle(gfx, hub, 9, TW_LIGHT_GRAY);
        tw_draw_shape(gfx,
                      &TW_SHAPE(hub, {16, 4}, 2, tw_smooth_angle(gfx, &wheel->angle), .color = TW_DARK_GRAY));
    }
}

static void draw(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    tw_set_rig(gfx, &state->rig);
    draw_far_hills(gfx, 0, TW_RGB(0xa3c4dc));
    draw_far_hills(gfx, 1, TW_RGB(0x7fb0b5));
    const float flag = state->ground[FINISH / STEP].y;
    tw_draw_line(gfx, tw_v2(FINISH, flag), tw_v2(FINISH, flag - 130), 4, TW_WHITE);
    tw_draw_polygon(gfx, (tw_vec2[]){{FINISH, flag - 130}, {FINISH + 60, flag - 110}, {FINISH, flag - 90}}, 3,
                    TW_ORANGE);
    draw_land(gfx, state->ground, POINTS, TW_RGB(0x8d6542), TW_RGB(0x3f2c26));

    tw_draw_path(gfx, &TW_PATH(state->ground + 1, GORGE, 7, TW_RGB(0x5aa84a)));
    tw_draw_path(gfx, &TW_PATH(state->ground + FAR_BANK, POINTS - FAR_BANK - 1, 7, TW_RGB(0x5aa84a)));
    TW_RIGID_EACH(const tw_rigid, rigid, tw_sim_of(gfx), &state->physics) {
        const tw_color wood = rigid->handle.slot % 2 ? TW_RGB(0xc98d4f) : TW_RGB(0xa8693a);
        if (rigid->kind == TW_DYNAMIC) {
            tw_draw_rigid(gfx, &state->physics, rigid, rigid->mass > 10000 ? TW_GRAY : wood);
        }
    }
    draw_car(gfx, state);
    tw_set_screen(gfx);
    tw_draw_text(gfx, &TW_TEXT({20, 16}, 30, TW_RGB(0x23355a)), "%.1f s%s",
                 (float)state->ticks * tw_dt(tw_sim_of(gfx)), state->has_finished ? "  Finished!" : "");
    tw_draw_text(gfx, &TW_TEXT({480, 508}, .align = TW_ALIGN_CENTER, .accent = TW_YELLOW),
                 "*Right* and *Left* drive   *Space* brakes   *B* drops a boulder   *Enter* starts anew");
}

static const tw_action actions[] = {{"brake", {TW_KEY_SPACE, TW_PAD_A}},
                                    {"boulder", {TW_KEY_B, TW_PAD_B}},
                                    {"restart", {TW_KEY_ENTER, TW_PAD_Y}}};

TW_GAME(State, .title = "Car", .background = TW_RGB_INIT(0xcfe8f7), .start = start, .update = update,
        .draw = draw, .actions = TW_TABLE(actions))
