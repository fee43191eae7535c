#include "turn.h"

#include <string.h>

#include <tickwell/internal/warnings.h>
#include <tickwell/local_ui.h>
#include <tickwell/sound.h>

#include "listing.h"

void tw_ui_keep_scroll(tw_ui_workings *state, tw_id scroller, float offset) {
    int place = 0;
    while (place < TW_UI_SCROLLS - 1 && state->scrolled[place].id != scroller) {
        place++;
    }
    if (offset > 0 || state->scrolled[place].id == scroller) {
        memmove(&state->scrolled[1], &state->scrolled[0], (size_t)place * sizeof state->scrolled[0]);
        state->scrolled[0] = (tw_ui_scrolled){scroller, offset};
    }
}

void tw_ui_look_as(tw_ui_turn *turn, int player) {
    tw_ui_tree *tree = &turn->tree;
    turn->state->player = player;
    if (tree->language != NULL) {
        return;
    }
    tw_ui_lay_out(tree, tw_player_language(turn->sim, player), tw_player_safe_area(turn->sim, player));
    for (const tw_ui_node *node = tree->nodes; node < tree->end; node++) {
        if (node->most_scroll > 0) {
            tw_ui_keep_scroll(turn->state, node->is.id, tw_ui_as_stored(node, node->scroll));
        }
    }
}

void tw_ui_set_focus(tw_ui_turn *turn, const tw_ui_node *node, bool reveals) {
    tw_ui_workings *state = turn->state;
    const tw_id id = node != NULL ? node->is.id : 0;
    if (id != state->focus) {
        state->focus_ticks = 0;
        state->reveals_focus = false;
    }
    state->focus = id;
    state->focus_group = node != NULL ? node->parent->is.id : 0;
    state->focus_order = node != NULL ? (int32_t)(node - turn->tree.nodes) : 0;
    state->reveals_focus = state->reveals_focus || reveals;
    state->pointer.speed = reveals ? 0 : state->pointer.speed;
}

void tw_ui_scroll_to(tw_ui_turn *turn, const tw_ui_node *scroller, float offset) {
    tw_ui_keep_scroll(turn->state, scroller->is.id,
                      tw_ui_as_stored(scroller, tw_clamp(offset, 0, scroller->most_scroll)));
    turn->state->reveals_focus = false;
    turn->state->focus_ticks = 0;
    turn->state->pointer.speed = 0;
}

void tw_ui_pick_up(tw_ui_turn *turn, const tw_ui_node *node) {
    turn->state->carried = node->is.id;
    turn->state->carried_kind = node->is.drags_as;
}

void tw_ui_put_down(tw_ui_turn *turn, const tw_ui_node *target) {
    tw_ui_workings *state = turn->state;
    const tw_ui_node *source = tw_ui_find(&turn->tree, state->carried);
    const bool is_taken = source != NULL && target != NULL && tw_ui_takes_drop(&turn->tree, target);
    if (is_taken) {
        state->asked.dropped_on = target->is.id;
        state->asked.kind = source->is.drags_as;
        state->asked.payload = source->is.payload;
    }
    state->carried = state->carried_kind = 0;
    tw_ui_set_focus(turn, is_taken && tw_ui_can_focus(&turn->tree, target) ? target : source, false);
}

void tw_ui_choose(tw_ui_turn *turn, const tw_ui_node *node) {
    if (turn->state->carried != 0) {
        tw_ui_put_down(turn, node);
    } else if (tw_ui_has(node, TW_UI_DISABLED)) {
        return;
    } else if (node->is.kind == TW_UI_FIELD) {
        tw_ui_open_field(turn->state, node->is.id);
    } else if (tw_ui_is_control(node->is.kind)) {
        turn->state->asked.chosen = node->is.id;
    } else if (node->is.drags_as != 0) {
        tw_ui_pick_up(turn, node);
    }
}

/* Drops what the state says of widgets that are gone. */
static void follow_tree(tw_ui_turn *turn) {
    tw_ui_workings *state = turn->state;
    const tw_ui_tree *tree = &turn->tree;
    const tw_ui_node *carried = tw_ui_find(tree, state->carried);
    if (carried == NULL || carried->layer != tree->layer || carried->is.drags_as == 0) {
        state->carried = state->carried_kind = 0;
    }
    const tw_ui_node *field = tw_ui_find(tree, state->editing.field);
    /* The game may open one that it has yet to list. */
    const bool is_awaited = state->editing.is_opening && state->editing.ticks <= 1;
    if (!is_awaited && (field == NULL || field->is.kind != TW_UI_FIELD || tw_ui_has(field, TW_UI_DISABLED) ||
                        (field->layer != tree->layer && tw_ui_top(tree)->is.kind != TW_UI_KEYBOARD))) {
        tw_ui_close_field(state);
    }
    const tw_ui_node *preferred = tw_ui_preferred_focus(tree);
    const tw_ui_node *focus = tw_ui_focus_of(tree);
    for (int layer = state->layer; layer < tree->layer; layer++) {
        state->focus_below[layer] = layer == state->layer ? state->focus : 0;
    }
    if (state->layer != tree->layer && state->pointer.grip != TW_GRIP_NONE) {
        state->pointer.grip = TW_GRIP_SPENT;
    }
    tw_ui_set_focus(turn, focus,
                    state->layer <= tree->layer && focus != NULL && focus->is.id != state->focus);
    state->preferred = preferred != NULL ? preferred->is.id : 0;
    state->title = tw_ui_title_of(tree);
    state->layer = tree->layer;
}

static void play(tw_sim *sim, const char *sound) {
    if (sound != NULL) {
        tw_play(sim, sound);
    }
}

static void take_input(tw_ui_turn *turn) {
    tw_ui_workings *state = turn->state;
    const tw_ui_workings before = *state;
    tw_ui_read_pointers(turn);
    if (!state->is_pointer_only || state->editing.field != 0) {
        tw_ui_read_keys(turn);
    }
    const tw_ui_node *field = state->editing.has_moved ? tw_ui_find(&turn->tree, state->editing.field) : NULL;
    if (field != NULL) {
        tw_ui_look_as(turn, state->editing.player);
        const char *text = field->texts.value;
        state->editing.shift =
            tw_ui_view_field(&turn->tree, field, text, tw_ui_sound_offset(text, state->editing.caret)).shift;
        state->editing.has_moved = false;
    }
    const tw_ui_asked *asked = &state->asked;
    if ((asked->chosen | asked->picked | asked->dropped_on) != 0 || asked->back != 0 ||
        state->editing.is_opening) {
        state->focus_ticks = 0;
        play(turn->sim, turn->tree.theme.choose_sound);
    } else if (state->focus != before.focus || asked->stepped != 0 || state->carried != before.carried) {
        play(turn->sim, turn->tree.theme.move_sound);
    }
}

static void count(int32_t *ticks) {
    *ticks += *ticks < TW_UI_MANY;
}

tw_ui tw_ui_begin(tw_sim *sim, tw_ui_state *state, const tw_ui_desc *desc) {
    static const tw_ui_desc usual = TW_UI_INIT();
    tw_ui_workings *own = &state->internal;
    desc = desc != NULL ? desc : &usual;
    TW_EXPECT_MADE_BY(desc, TW_UI);
    tw_ui_make_sound(own);
    const bool is_for_one = desc->player >= 0 && desc->player < TW_MAX_PLAYERS;
    if (!is_for_one && desc->player != TW_ANY_PLAYER) {
        TW_MISUSE(__func__, "there is no player %d", desc->player);
    }
    own->only_player = is_for_one ? desc->player : TW_ANY_PLAYER;
    own->player = is_for_one ? desc->player : own->player;
    own->is_pointer_only = desc->pointer_only;
    own->area = desc->area.width > 0 ? desc->area : (tw_rect){0};
    tw_ui_make_sound(own);
    own->asked = (tw_ui_asked){0};
    count(&own->focus_ticks);
    count(&own->editing.ticks);
    count(&own->pointer.ticks_since_click);
    count(&own->pointer.held_ticks);
    count(&own->held_ticks);

    /* Alone, a spare pad works a menu too. */
    tw_ui_turn turn = {sim, own, .first_player = is_for_one ? desc->player : 0,
                       .last_player = is_for_one ? desc->player : TW_MAX_PLAYERS - 1};
    const bool has_widgets = tw_ui_read(&turn.tree, sim, own, desc->theme);
    own->text_size = turn.tree.theme.text_size;
    if (has_widgets) {
        follow_tree(&turn);
    }
    own->edited = own->editing;
    own->takes_input = has_widgets && !desc->frozen && own->listed_at + 1 == tw_tick(sim);
    if (own->takes_input) {
        take_input(&turn);
    } else {
        own->carried = own->carried_kind = 0;
        own->pointer.grip = TW_GRIP_NONE;
        own->pointer.is_over = false;
        own->held_ticks = 0;
    }
    const tw_ui_pointing *pointer = &own->pointer;
    if (!desc->pointer_only || (own->editing.field | own->edited.field) != 0) {
        tw_withhold_input(sim, own->only_player, TW_WITHHOLD_ALL);
    } else if (pointer->is_over && (!pointer->is_finger || pointer->held_ticks == 0)) {
        tw_withhold_input(sim, pointer->player, TW_WITHHOLD_CLICKS);
    }
    const tw_ui listing = {sim, state};
    tw_ui_start_listing(listing);
    return listing;
}
