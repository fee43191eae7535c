/* Which controls the touch pad has: those of the game's table, or else those that its reading calls for. */
#include <string.h>

#include "app/touch_pad.h"

enum { REMEMBERED_SECONDS = 10, DIRECTIONS = 4 };

/* The first of each is the stick's own. */
static const tw_control ways[2][DIRECTIONS][4] = {
    {{TW_PAD_STICK_UP, TW_PAD_UP, TW_KEY_UP, TW_KEY_W},
     {TW_PAD_STICK_DOWN, TW_PAD_DOWN, TW_KEY_DOWN, TW_KEY_S},
     {TW_PAD_STICK_LEFT, TW_PAD_LEFT, TW_KEY_LEFT, TW_KEY_A},
     {TW_PAD_STICK_RIGHT, TW_PAD_RIGHT, TW_KEY_RIGHT, TW_KEY_D}},
    {{TW_PAD_AIM_UP}, {TW_PAD_AIM_DOWN}, {TW_PAD_AIM_LEFT}, {TW_PAD_AIM_RIGHT}}};

/* None for an action that was not found. */
static uint64_t bit(int id) {
    return id >= 0 ? UINT64_C(1) << id : 0;
}

void tw_touch_pad_follow_tick(tw_touch_pad *pad, tw_sim *sim) {
    tw_touch_needs *needs = &pad->needs;
    const int depth = tw_sim_scene_depth(sim);
    const char *scene = depth > 0 ? tw_sim_scene(sim, depth - 1)->name : NULL;
    tw_sim_watch_uses(sim, &needs->read);
    if (scene != needs->scene || depth != needs->depth) {
        /* What shows stays until the new scene has had its tick, so that it does not blink between two
         * levels. */
        const bool was_hidden = pad->spots.count == 0;
        *needs = (tw_touch_needs){.lately = was_hidden ? 0 : needs->lately, .scene = scene, .depth = depth};
        return;
    }
    /* What a menu reads is of no use once it has gone. The game's own stay only until it can read them again.
     */
    const bool is_under_menu = pad->wishes.reserves_all;
    needs->lately &= is_under_menu ? needs->read : 0;
    for (int use = 0; use < TW_USE_COUNT; use++) {
        int32_t *left = &needs->ticks_left[use];
        if ((needs->read & bit(use)) != 0) {
            *left = is_under_menu ? 0 : REMEMBERED_SECONDS * tw_game_of(sim)->tick_rate;
        } else if (*left > 0 && tw_touch_pad_holder(pad, use) == NULL) {
            --*left;
        }
        needs->lately |= *left > 0 ? bit(use) : 0;
    }
    needs->read = 0;
}

typedef struct Chooser {
    tw_touch_pad *pad;
    const tw_actions *actions;
} Chooser;

static const tw_control *controls_of(Chooser chooser, int action) {
    return tw_usual_controls(chooser.actions, chooser.pad->player, action);
}

/* Which stick and direction a control stands for, as DIRECTIONS * stick + direction; or minus one. */
static int way_of(tw_control control) {
    for (int way = 0; way < 2 * DIRECTIONS && control != TW_CONTROL_NONE; way++) {
        for (int i = 0; i < TW_COUNT(ways[0][0]); i++) {
            if (ways[way / DIRECTIONS][way % DIRECTIONS][i] == control) {
                return way;
            }
        }
    }
    return -1;
}

/* What an action's button stands for: a pad's button if it has one. A direction is for a stick, and any
 * finger is the left mouse button. */
static tw_control button_control(Chooser chooser, int action) {
    const tw_control *controls = controls_of(chooser, action);
    tw_control chosen = TW_CONTROL_NONE;
    for (int i = 0; i < TW_MAX_BINDINGS && !tw_control_is_on_pad(chosen); i++) {
        const bool suits = controls[i] != TW_MOUSE_LEFT && way_of(controls[i]) < 0;
        chosen =
            suits && (chosen == TW_CONTROL_NONE || tw_control_is_on_pad(controls[i])) ? controls[i] : chosen;
    }
    return chosen;
}

/* "jump" on the up arrow and Space gets a button, and is not set off by a stick that strays upwards. */
static void find_direction_actions(Chooser chooser) {
    uint64_t(*held)[DIRECTIONS] = chooser.pad->direction_actions;
    memset(held, 0, sizeof chooser.pad->direction_actions);
    for (int action = 0; action < chooser.actions->count; action++) {
        const tw_control *controls = controls_of(chooser, action);
        const bool has_button = button_control(chooser, action) != TW_CONTROL_NONE;
        for (int i = 0; i < TW_MAX_BINDINGS; i++) {
            const int way = way_of(controls[i]);
            if (way >= 0 && (!has_button || controls[i] == ways[way / DIRECTIONS][way % DIRECTIONS][0])) {
                held[way / DIRECTIONS][way % DIRECTIONS] |= bit(action);
            }
        }
        if (action <= TW_ACTION_RIGHT) {
            held[0][action] |= bit(action);
        }
    }
}

static uint64_t held_with(Chooser chooser, int action) {
    const tw_control control = button_control(chooser, action);
    uint64_t holds = bit(action);
    for (int other = 0; other < chooser.actions->count && control != TW_CONTROL_NONE; other++) {
        holds |= tw_controls_include(controls_of(chooser, other), control) ? bit(other) : 0;
    }
    return holds;
}

static tw_touch_spot *add_spot(Chooser chooser, int id) {
    tw_touch_spots *spots = &chooser.pad->spots;
    const bool is_small = id == TW_ACTION_START || id == TW_ACTION_BACK || id == TW_TOUCH_LOBBY;
    spots->items[spots->count] =
        (tw_touch_spot){id < TW_MAX_ACTIONS ? held_with(chooser, id) : 0, id, -1, -1, .is_small = is_small};
    return &spots->items[spots->count++];
}

static void choose_from_table(Chooser chooser, const tw_sim *sim, tw_touch_table table) {
    const tw_scene *scene = tw_sim_scene(sim, tw_sim_scene_depth(sim) - 1);
    int rank = 0;
    for (int i = 0; i < table.count; i++) {
        const tw_touch_control *row = &table.rows[i];
        const int action = row->action != NULL ? tw_actions_find(chooser.actions, tw_id_of(row->action)) : -1;
        const int id = row->kind == TW_TOUCH_STICK ? TW_USE_STICK
                       : row->kind == TW_TOUCH_AIM ? TW_USE_AIM
                                                   : action;
        /* A match is not sent "back". */
        if ((row->scenes != NULL && (scene == NULL || !tw_touch_shows_in(row, scene->name))) ||
            (id == TW_ACTION_BACK && chooser.pad->is_in_match)) {
            continue;
        }
        tw_touch_spot *spot = add_spot(chooser, id);
        spot->holds = action >= 0 ? held_with(chooser, action) : 0;
        spot->row = i;
        spot->is_fixed = row->fixed;
        spot->is_small = spot->is_small && row->label == NULL;
        if (row->kind == TW_TOUCH_BUTTON && row->corner == TW_TOUCH_ANYWHERE && !spot->is_small) {
            spot->rank = rank++;
        }
    }
}

static uint64_t actions_of_table(Chooser chooser, tw_action_table table) {
    uint64_t own = 0;
    for (int i = 0; i < table.count; i++) {
        if (table.rows[i].player == 0 || table.rows[i].player == chooser.pad->player) {
            own |= bit(tw_actions_find(chooser.actions, tw_id_of(table.rows[i].name)));
        }
    }
    return own;
}

/* A button keeps its rank, and so its place, while others come and go. */
static void rank_buttons(tw_touch_needs *needs, tw_touch_spot *first, const tw_touch_spot *end) {
    uint8_t ranked[TW_MAX_TOUCH_CONTROLS] = {0};
    for (int pass = 0; pass < 2; pass++) {
        for (tw_touch_spot *spot = first; spot < end; spot++) {
            for (int rank = 0; rank < TW_MAX_TOUCH_CONTROLS && spot->rank < 0; rank++) {
                if (pass == 0 ? needs->ranked[rank] == spot->id + 1 : ranked[rank] == 0) {
                    ranked[rank] = (uint8_t)(spot->id + 1);
                    spot->rank = rank;
                }
            }
        }
    }
    memcpy(needs->ranked, ranked, sizeof ranked);
}

/* The game's own come first, since they have the better names, and of those the one on a pad's A. */
static void choose_buttons(Chooser chooser, uint64_t wanted, uint64_t own) {
    enum { MOST = TW_MAX_TOUCH_CONTROLS - 2 }; /* With room for "start" and "back". */
    tw_touch_spots *spots = &chooser.pad->spots;
    tw_touch_spot *first = spots->items + spots->count;
    for (int pass = 0; pass < 3; pass++) {
        for (int action = TW_ACTION_RIGHT + 1; action < chooser.actions->count && spots->count < MOST;
             action++) {
            const tw_control control = button_control(chooser, action);
            const bool is_bound = controls_of(chooser, action)[0] != TW_CONTROL_NONE;
            if ((wanted & bit(action)) != 0 && (control != TW_CONTROL_NONE || !is_bound) &&
                pass == ((own & bit(action)) == 0 ? 2 : control != TW_PAD_A)) {
                wanted &= ~add_spot(chooser, action)->holds;
            }
        }
    }
    rank_buttons(&chooser.pad->needs, first, spots->items + spots->count);
}

static void choose_from_reads(Chooser chooser, const tw_game *game) {
    const tw_touch_pad *pad = chooser.pad;
    const uint64_t own = actions_of_table(chooser, game->actions);
    const uint64_t wanted = own | pad->needs.lately;
    bool steers = false;
    for (int stick = 0; stick < 2; stick++) {
        const uint64_t *held = pad->direction_actions[stick];
        const uint64_t uses = bit(TW_USE_STICK + stick) | held[0] | held[1] | held[2] | held[3];
        steers = steers || (pad->needs.lately & uses) != 0;
        if ((wanted & uses) != 0) {
            add_spot(chooser, TW_USE_STICK + stick);
        }
    }
    choose_buttons(chooser, wanted & ~bit(TW_ACTION_START) & ~bit(TW_ACTION_BACK), own);
    /* In play both pause. Elsewhere one goes on and the other goes back. */
    const bool has_start = (wanted & bit(TW_ACTION_START)) != 0;
    if (has_start) {
        add_spot(chooser, TW_ACTION_START)->starts = !steers;
    }
    if ((wanted & bit(TW_ACTION_BACK)) != 0 && !(has_start && steers) && !pad->is_in_match) {
        add_spot(chooser, TW_ACTION_BACK);
    }
}

void tw_touch_pad_choose(tw_touch_pad *pad, const tw_sim *sim) {
    const Chooser chooser = {pad, tw_sim_actions(sim)};
    const tw_game *game = tw_game_of(sim);
    find_direction_actions(chooser);
    if (game->touch.controls.count > 0) {
        choose_from_table(chooser, sim, game->touch.controls);
    } else {
        choose_from_reads(chooser, game);
    }
    bool pauses = false;
    for (int i = 0; i < pad->spots.count; i++) {
        pauses = pauses || pad->spots.items[i].id == TW_ACTION_START;
    }
    /* A phone has neither F3 nor Escape. */
    if (pad->hints_lobby || (pad->is_in_match && !pauses)) {
        add_spot(chooser, TW_TOUCH_LOBBY);
    }
}
