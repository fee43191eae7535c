#include "first_test.h"

#include "paths.h"
#include "run/recorder.h"

bool tw_record_first_test(const char *folder, const char *title, tw_error *error) {
    enum { SEED = 1, TICKS = 600, TICKS_EACH_WAY = 60, TICKS_PER_JUMP = 25 };
    tw_game game = *tw_this_game();
    game.title = title;
    char path[TW_MAX_PATH];
    tw_recorder recorder;
    tw_sim *sim = tw_sim_prepare(&game, SEED, error);
    if (sim == NULL || !tw_path_join(path, folder, "tests", error) || !tw_os_make_folder(path, error) ||
        !tw_path_join(path, folder, TW_FIRST_TEST, error) ||
        !tw_recorder_open(&recorder, path, sim, SEED, error)) {
        tw_sim_destroy(sim);
        return false;
    }
    tw_recorder_start(&recorder, sim);
    tw_sim_start(sim);
    for (int tick = 0; tick < TICKS; tick++) {
        if (tick % TICKS_EACH_WAY == 0) {
            const int way = (tick / TICKS_EACH_WAY + 1) / 2 % 2 == 0 ? -1 : 1;
            tw_sim_queue_change(sim, (tw_change){TW_CHANGE_AXES, .x = way * INT8_MAX});
        }
        if (tick % TICKS_PER_JUMP < 2) {
            tw_sim_send_action(sim, 0, "a", tick % TICKS_PER_JUMP == 0);
        }
        tw_recorder_tick(&recorder, sim);
        tw_sim_step(sim);
    }
    bool recorded = tw_recorder_close(&recorder, sim, error);
    tw_sim_destroy(sim);
    return recorded;
}
