#include "stage.h"

#include "sim/sim.h"

static uint32_t find_sheet(void *user, const char *path) {
    (void)user;
    (void)path;
    return TW_FIRST_ASSET_SHEET;
}

static const tw_sheet_data *get_sheet(void *user, uint32_t index) {
    static tw_area frames[] = {{0, 0, 8, 4}, {8, 0, 8, 4}, {16, 0, 8, 4}, {24, 0, 8, 4}};
    static const tw_sheet_data sheet = {.frames = frames, .frame_count = TW_COUNT(frames), .revision = 1};
    (void)user;
    (void)index;
    return &sheet;
}

stage *stage_open(void (*update)(tw_sim *sim)) {
    stage *scene = tw_alloc(sizeof *scene);
    scene->game = (tw_game){.width = STAGE_WIDTH,
                            .height = STAGE_HEIGHT,
                            .tick_rate = 50,
                            .update = update,
                            .state_size = sizeof(stage_state)};
    scene->sim = tw_sim_create(&scene->game, 1, NULL);
    scene->gfx = tw_gfx_create(&scene->game, (tw_sheet_source){.find = find_sheet, .get = get_sheet}, NULL);
    assert_true(scene->sim != NULL && scene->gfx != NULL);
    assert_true(tw_sim_keep_history(scene->sim, NULL));
    scene->state = tw_state(scene->sim);
    return scene;
}

void stage_close(stage *scene) {
    tw_gfx_destroy(scene->gfx);
    tw_sim_destroy(scene->sim);
    tw_free(scene, sizeof *scene);
}

void stage_run(stage *scene, int ticks) {
    for (int i = 0; i < ticks; i++) {
        tw_sim_step(scene->sim);
    }
}

tw_gfx *stage_frame(stage *scene, float blend) {
    tw_gfx_begin(scene->gfx, scene->sim, tw_tick(scene->sim), blend);
    return scene->gfx;
}
