#include <tickwell/input.h>
#include <tickwell/internal/marked_text.h>
#include <tickwell/internal/warnings.h>
#include <tickwell/options.h>

#include "sim/actions.h"
#include "sim/sim.h"

tw_control tw_prompt_control(const tw_sim *sim, int player, const char *action) {
    const tw_actions *actions = tw_sim_actions(sim);
    if (tw_actions_find(actions, tw_id_of(action)) < 0) {
        TW_WARN_ONCE("the markup \"[button=%s]\" names no action of the game's", action);
        return TW_CONTROL_NONE;
    }
    for (int each = 0; player == TW_ANY_PLAYER && each < actions->players; each++) {
        player = (tw_sim_view_of(sim)->remote_players >> each & 1) == 0 ? each : player;
    }
    if (player == TW_ANY_PLAYER || player >= actions->players) {
        return TW_CONTROL_NONE;
    }
    const tw_bindings bindings = tw_action_bindings(sim, player, action);
    for (int i = 0; i < TW_MAX_BINDINGS; i++) {
        const tw_control control = bindings.controls[i];
        if (control != TW_CONTROL_NONE && (control >= TW_PAD_A) == tw_has_pad(sim, player)) {
            return control;
        }
    }
    return bindings.controls[0];
}
