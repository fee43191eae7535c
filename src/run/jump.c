/* Apart from past.c, since loading flat bytes links the code of grids. */
#include "run/past.h"

bool tw_run_jump_ahead(tw_game_run *run, tw_bytes state, tw_error *error) {
    bool jumped = tw_sim_load(run->sim, state.bytes, state.size, error);
    for (; jumped && run->tick < tw_sim_steps(run->sim); run->tick++) {
        jumped = tw_playback_read(&run->playback, &run->recorded, NULL, error);
    }
    return jumped;
}
