#include "first_test.h"

#include "paths.h"
#include "run/run.h"

enum { SEED = 1, TICKS = 600, TICKS_EACH_WAY = 60, TICKS_PER_JUMP = 25 };

/* Runs to and fro, and jumps. */
static const tw_frame *play(void *user, uint32_t tick) {
    tw_sim *sim = user;
    tw_frame *frame = tw_sim_inbox(sim);
    tw_frame_clear(frame);
    if (tick % TICKS_EACH_WAY == 0) {
        const int way = (tick / TICKS_EACH_WAY + 1) / 2 % 2 == 0 ? -1 : 1;
        tw_frame_add_change(frame, (tw_change){TW_CHANGE_AXES, .x = way * INT8_MAX});
    }
    if (tick % TICKS_PER_JUMP < 2) {
        tw_sim_send_action(sim, 0, "a", tick % TICKS_PER_JUMP == 0);
    }
    return frame;
}

bool tw_record_first_test(const char *folder, const char *title, tw_error *error) {
    tw_game game = *tw_this_game();
    game.title = title;
    char path[TW_MAX_PATH];
    tw_game_run run = {0};
    bool recorded =
        tw_path_join(path, folder, "tests", error) && tw_os_make_folder(path, error) &&
        tw_path_join(path, folder, TW_FIRST_TEST, error) &&
        tw_run_open(&run, &game, (tw_run_desc){.record = path, .seed = SEED, .records_unread = true}, error);
    run.source = (tw_source){play, .user = run.sim};
    recorded = recorded && tw_run_start(&run, &(tw_frame){0}, error);
    while (recorded && run.tick < TICKS) {
        recorded = tw_run_advance(&run, error);
    }
    recorded = recorded && tw_run_finish(&run, error);
    tw_run_close(&run);
    return recorded;
}
