#include "sim/actions.h"

#include <string.h>

static const tw_action standard[TW_STANDARD_ACTIONS] = {
    [TW_ACTION_UP] = {"up", {TW_KEY_W, TW_KEY_UP, TW_PAD_UP, TW_PAD_STICK_UP}},
    [TW_ACTION_DOWN] = {"down", {TW_KEY_S, TW_KEY_DOWN, TW_PAD_DOWN, TW_PAD_STICK_DOWN}},
    [TW_ACTION_LEFT] = {"left", {TW_KEY_A, TW_KEY_LEFT, TW_PAD_LEFT, TW_PAD_STICK_LEFT}},
    [TW_ACTION_RIGHT] = {"right", {TW_KEY_D, TW_KEY_RIGHT, TW_PAD_RIGHT, TW_PAD_STICK_RIGHT}},
    {"a", {TW_KEY_SPACE, TW_KEY_Z, TW_PAD_A}},
    {"b", {TW_KEY_X, TW_PAD_B}},
    {"x", {TW_KEY_C, TW_PAD_X}},
    {"y", {TW_KEY_V, TW_PAD_Y}},
    {"left_shoulder", {TW_KEY_Q, TW_PAD_LEFT_SHOULDER}},
    {"right_shoulder", {TW_KEY_E, TW_PAD_RIGHT_SHOULDER}},
    [TW_ACTION_START] = {"start", {TW_KEY_ENTER, TW_KEY_KP_ENTER, TW_PAD_START}},
    [TW_ACTION_BACK] = {"back", {TW_KEY_ESCAPE, TW_PAD_BACK}},
};

int tw_actions_find(const tw_actions *actions, tw_id name) {
    for (int action = 0; action < actions->count; action++) {
        if (actions->ids[action] == name) {
            return action;
        }
    }
    return -1;
}

static bool check_row(const tw_action *row, int index, tw_error *error) {
    if (row->name == NULL) {
        return tw_fail(error, "row %d of the game's .actions has no name", index);
    }
    if (row->player < 0 || row->player >= TW_MAX_PLAYERS) {
        return tw_fail(error, "the action \"%s\" is for player %d, but players are 0 to %d", row->name,
                       row->player, TW_MAX_PLAYERS - 1);
    }
    for (int i = 0; i < TW_MAX_BINDINGS; i++) {
        if (row->controls[i] != TW_CONTROL_NONE && tw_control_name(row->controls[i]) == NULL) {
            return tw_fail(error, "the action \"%s\" is bound to %d, which is no tw_control", row->name,
                           (int)row->controls[i]);
        }
    }
    return true;
}

static bool add_row(tw_actions *actions, const tw_action *row, tw_error *error) {
    int action = tw_actions_find(actions, tw_id_of(row->name));
    if (action < 0) {
        if (actions->count == TW_MAX_ACTIONS) {
            return tw_fail(error,
                           "the action \"%s\" is one too many: a game has at most %d, with the standard ones",
                           row->name, TW_MAX_ACTIONS);
        }
        actions->ids[actions->count] = tw_id_of(row->name);
        actions->rows[actions->count++] = row;
        return true;
    }
    const tw_action *before = actions->rows[action];
    bool replaceable = before->player != 0 || (action < TW_STANDARD_ACTIONS && before == &standard[action]);
    if (strcmp(before->name, row->name) != 0 || (row->player == 0 && !replaceable)) {
        return tw_fail(error, "the actions \"%s\" and \"%s\" can't be told apart; rename or merge them",
                       before->name, row->name);
    }
    actions->rows[action] = row->player == 0 ? row : before;
    return true;
}

bool tw_controls_include(const tw_control controls[TW_MAX_BINDINGS], tw_control control) {
    bool found = false;
    for (int i = 0; i < TW_MAX_BINDINGS; i++) {
        found = found || controls[i] == control;
    }
    return found;
}

/* Zero if no row gives it to another. */
static int owner_of_key(tw_action_table declared, tw_control key) {
    int owner = 0;
    for (int i = 0; i < declared.count && owner == 0; i++) {
        owner = tw_controls_include(declared.rows[i].controls, key) ? declared.rows[i].player : 0;
    }
    return owner;
}

/* False if there is no room. */
static bool append(tw_control controls[TW_MAX_BINDINGS], tw_control control) {
    for (int i = 0; i < TW_MAX_BINDINGS; i++) {
        if (control == TW_CONTROL_NONE || controls[i] == control) {
            return true;
        }
        if (controls[i] == TW_CONTROL_NONE) {
            controls[i] = control;
            return true;
        }
    }
    return false;
}

static bool gather_controls(tw_actions *actions, tw_action_table declared, int player, int action) {
    tw_control *controls = actions->controls[player][action];
    bool fits = true;
    bool has_own_pad = false;
    bool has_own_key = false;
    for (int row = 0; player != 0 && row < declared.count; row++) {
        const tw_action *own = &declared.rows[row];
        bool applies = own->player == player && tw_id_of(own->name) == actions->ids[action];
        for (int i = 0; applies && i < TW_MAX_BINDINGS; i++) {
            fits = fits && append(controls, own->controls[i]);
            has_own_pad = has_own_pad || tw_control_is_on_pad(own->controls[i]);
            has_own_key = has_own_key || tw_control_is_key(own->controls[i]);
        }
    }
    const tw_action *common = actions->rows[action];
    bool is_standard = action < TW_STANDARD_ACTIONS && common == &standard[action];
    for (int i = 0; common->player == 0 && i < TW_MAX_BINDINGS; i++) {
        tw_control control = common->controls[i];
        int owner = is_standard ? owner_of_key(declared, control) : 0;
        /* A direction follows its key, so that whoever drives with the arrows can work a menu with them. */
        bool keeps_key = owner == player && (player == 0 || (action <= TW_ACTION_RIGHT && !has_own_key));
        if (tw_control_is_on_pad(control) ? !has_own_pad : keeps_key) {
            fits = fits && append(controls, control);
        }
    }
    return fits;
}

bool tw_actions_gather(tw_actions *actions, tw_action_table declared, int players, tw_error *error) {
    for (int i = 0; i < TW_STANDARD_ACTIONS; i++) {
        add_row(actions, &standard[i], error);
    }
    for (int i = 0; i < declared.count; i++) {
        if (!check_row(&declared.rows[i], i, error) || !add_row(actions, &declared.rows[i], error)) {
            return false;
        }
        players = declared.rows[i].player < players ? players : declared.rows[i].player + 1;
    }
    actions->players = players;
    for (int player = 0; player < players; player++) {
        for (int action = 0; action < actions->count; action++) {
            if (!gather_controls(actions, declared, player, action)) {
                return tw_fail(error,
                               "the action \"%s\" has over %d controls for player %d, counting the pad's",
                               actions->rows[action]->name, TW_MAX_BINDINGS, player);
            }
        }
    }
    return true;
}
