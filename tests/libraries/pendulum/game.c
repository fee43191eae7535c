/* Chipmunk swings a ball. Each tick prints where it is. */
#include <stdio.h>

#include <chipmunk/chipmunk.h>
#include <tickwell/tickwell.h>

enum { VERSION = 1 };

typedef struct {
    tw_vec2 ball;
} State;

static void start(tw_sim *sim) {
    cpSpace *space = cpSpaceNew();
    cpSpaceSetGravity(space, cpv(0, 300));
    cpBody *ball = cpSpaceAddBody(space, cpBodyNew(1, INFINITY));
    cpBodySetPosition(ball, cpv(100, -50));
    cpConstraint *rod = cpPinJointNew(cpSpaceGetStaticBody(space), ball, cpv(0, -50), cpvzero);
    tw_library_set_root(sim, "space", space);
    tw_library_set_root(sim, "ball", ball);
    tw_library_set_root(sim, "rod", cpSpaceAddConstraint(space, rod));
}

static void update(tw_sim *sim) {
    cpSpaceStep(tw_library_root(sim, "space"), tw_dt(sim));
    const cpVect at = cpBodyGetPosition(tw_library_root(sim, "ball"));
    ((State *)tw_state(sim))->ball = tw_v2((float)at.x, (float)at.y);
    /* Chipmunk tells a joint's kind by the address of one of its statics. */
    const double length = cpPinJointGetDist(tw_library_root(sim, "rod"));
    printf("tick %u: %.9f,%.9f,%g version %d\n", tw_tick(sim), at.x, at.y, length, VERSION);
    fflush(stdout);
}

static void draw(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    tw_draw_line(gfx, tw_v2(0, -50), state->ball, 2, TW_GRAY);
    tw_draw_circle(gfx, state->ball, 15, TW_WHITE);
}

TW_GAME(State, .width = 320, .height = 180, .start = start, .update = update, .draw = draw)
