#include "local/beside.h"

#include "assets/store.h"
#include "data/phrases.h"

tw_game tw_game_beside(const tw_game *game) {
    return (tw_game){.width = game->width,
                     .height = game->height,
                     .pixel_perfect = game->pixel_perfect,
                     .tick_rate = game->tick_rate,
                     .actions = game->actions,
                     .scratch_size = 1 << 12,
                     .dead_zone = game->dead_zone,
                     .players = game->players,
                     .options = game->options,
                     .font = game->font,
                     .language = game->language,
                     .widens = game->widens};
}

tw_sim *tw_local_open_beside(tw_local *local, const tw_game *own, tw_error *error) {
    tw_sim *sim = tw_sim_prepare(own, 0, error);
    if (sim != NULL) {
        tw_store_attach(tw_sim_view_of(local->sim)->store, tw_sim_edit_view(sim));
        tw_sim_edit_view(sim)->phrases->is_local = true;
        tw_sim_show_local_values(sim, (tw_local_values){&local->profile.options, &local->profile.save});
        tw_sim_start(sim, &(tw_frame){0});
    }
    return sim;
}
