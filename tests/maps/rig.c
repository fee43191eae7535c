#include "rig.h"

tw_sim *sim_with_map(const char *text) {
    put_text("data/m.tmx", text);
    tw_sim *sim = tw_sim_create_with_assets(&(tw_game){0}, 1, "data", NULL);
    assert_non_null(sim);
    return sim;
}
