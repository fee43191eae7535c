#include <tickwell/internal/warnings.h>
#include <tickwell/screen.h>

#include "data/link.h"
#include "sim/private.h"

bool tw_open_link(tw_sim *sim, int player, const char *address) {
    char url[TW_MAX_LINK];
    tw_error error;
    if (!tw_link_encode(address, url, &error)) {
        TW_WARN_ONCE("%s", error.message);
        return false;
    }
    return (player == TW_ANY_PLAYER || tw_is_player(player, __func__)) &&
           tw_sim_add_effect(sim, (tw_effect){TW_EFFECT_OPEN_LINK, tw_machine_of(sim, player), url});
}
