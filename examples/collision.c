/* Balls bounce off each other and the walls. A ray runs from the middle to the pointer or a ball.
 * Controls: the mouse aims the ray. */
#include <tickwell/tickwell.h>

#define WALLS ((tw_rect){-480, -270, 960, 540})

enum { BALLS = 200 };

typedef struct {
    tw_vec2 position, velocity; /* The velocity is in units a tick. */
    float radius;
} Ball;

typedef struct {
    Ball balls[BALLS];
    tw_vec2 ray_end;
} State;

static void start(tw_sim *sim) {
    State *state = tw_state(sim);
    for (Ball *ball = state->balls; ball < state->balls + BALLS; ball++) {
        ball->position = tw_random_point(tw_rng(sim), WALLS);
        ball->velocity = tw_random_in_circle(tw_rng(sim), 3);
        ball->radius = tw_random_float(tw_rng(sim), 3, 14);
    }
}

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    tw_space *space = tw_space_create(sim, BALLS);
    for (int i = 0; i < BALLS; i++) {
        const Ball *ball = &state->balls[i];
        tw_space_add(space, &(tw_body){tw_circle(ball->position, ball->radius), ball->velocity, .id = i});
    }
    const tw_hits hits = tw_space_hits(space, 0, 0);
    for (int i = 0; i < hits.count; i++) {
        Ball *a = &state->balls[hits.items[i].a];
        Ball *b = &state->balls[hits.items[i].b];
        tw_bounce_apart(&a->velocity, a->radius, &b->velocity, b->radius, hits.items[i].contact.normal, 1);
    }
    for (Ball *ball = state->balls; ball < state->balls + BALLS; ball++) {
        ball->position = tw_vec2_add(ball->position, ball->velocity);
        tw_bounce_inside(WALLS, &ball->position, &ball->velocity, ball->radius, 1);
    }
    const tw_body ray = {.motion = tw_screen_to_world(sim, &(tw_camera){0}, tw_pointer(sim))};
    tw_hit first;
    state->ray_end = tw_space_query(space, &ray, 0, &first, 1) ? first.contact.point : ray.motion;
}

static void draw(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    for (const Ball *ball = state->balls; ball < state->balls + BALLS; ball++) {
        tw_draw_circle(gfx, tw_smooth(gfx, &ball->position), ball->radius, TW_CYAN);
    }
    tw_draw_line(gfx, tw_v2(0, 0), state->ray_end, 2, TW_RED);
}

TW_GAME(State, .title = "Collision", .start = start, .update = update, .draw = draw)
