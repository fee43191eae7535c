/* A simulation whose `update` is a test's own, and a tw_gfx whose draw list the test reads. */
#ifndef TEST_KIT_STAGE_H
#define TEST_KIT_STAGE_H

#include "support/support.h"

#include "draw/list.h"

enum { STAGE_WIDTH = 320, STAGE_HEIGHT = 180, STAGE_PARTICLES = 500 };

typedef struct stage_state {
    tw_rig rig;
    tw_vec2 hero, step;
    TW_PARTICLES(STAGE_PARTICLES) particles;
} stage_state;

typedef struct stage {
    tw_game game;
    tw_sim *sim;
    tw_gfx *gfx;
    stage_state *state;
} stage;

/* It ticks 50 times a second. Every sheet has four frames of 8 by 4 pixels. */
stage *stage_open(void (*update)(tw_sim *sim));
void stage_close(stage *scene);
void stage_run(stage *scene, int ticks);
/* Starts a frame, `blend` of the way from the tick before to the last. */
tw_gfx *stage_frame(stage *scene, float blend);

#define assert_at(actual, expected_x, expected_y, tolerance) \
    do {                                                     \
        const tw_vec2 checked = (actual);                    \
        assert_near(checked.x, (expected_x), (tolerance));   \
        assert_near(checked.y, (expected_y), (tolerance));   \
    } while (0)

#endif
