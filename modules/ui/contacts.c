/* Chooses, among all the players' mice and fingers, the one that works an interface, and follows it. */
#include <tickwell/touch.h>

#include "turn.h"

/* A mouse or a finger in this tick. */
typedef struct Contact {
    int player, finger; /* The second is -1 for a mouse. */
    tw_vec2 at, motion;
    bool is_there, is_pressed, is_down, is_cancelled;
} Contact;

static Contact mouse_of(const tw_sim *sim, int player) {
    const tw_pointer_state now = tw_player_pointer(sim, player);
    const tw_key_state button = tw_player_key(sim, player, TW_MOUSE_LEFT);
    /* The fingers are followed themselves, and not through the pointer that the first one works. */
    if (tw_pointer_is_finger(sim, player)) {
        return (Contact){player, -1, now.at, .is_cancelled = true};
    }
    return (Contact){player,
                     -1,
                     now.at,
                     now.motion,
                     now.inside || button.pressed || button.down,
                     button.pressed,
                     button.down,
                     player == 0 && tw_focus_lost(sim)};
}

static Contact contact_of(int player, const tw_finger *finger) {
    return (Contact){player, finger->id,      finger->at,        finger->motion,
                     true,   finger->pressed, !finger->released, finger->cancelled};
}

static void move_to(tw_ui_turn *turn, const Contact *contact) {
    tw_ui_pointing *pointer = &turn->state->pointer;
    tw_ui_look_as(turn, contact->player);
    pointer->player = contact->player;
    pointer->finger = contact->finger;
    pointer->is_finger = contact->finger >= 0;
    pointer->at = contact->at;
    pointer->is_over = (contact->is_there && tw_ui_is_over(&turn->tree, contact->at)) ||
                       (pointer->grip != TW_GRIP_NONE && pointer->pressed != 0);
}

static void go_on(tw_ui_turn *turn, const Contact *contact, bool ends) {
    tw_ui_workings *state = turn->state;
    move_to(turn, contact);
    if (contact->is_cancelled) {
        state->pointer.grip = TW_GRIP_SPENT;
        state->carried = state->carried_kind = 0;
    }
    tw_ui_hover(turn, contact->is_there);
    tw_ui_hold(turn, contact->motion);
    if (ends) {
        tw_ui_release(turn);
    }
}

static void go_on_holding(tw_ui_turn *turn) {
    const tw_ui_pointing *pointer = &turn->state->pointer;
    const int player = pointer->player;
    Contact contact = pointer->is_finger ? (Contact){player, 0, pointer->at, .is_cancelled = true}
                                         : mouse_of(turn->sim, player);
    tw_finger finger;
    for (int i = 0; pointer->is_finger && tw_finger_at(turn->sim, player, i, &finger); i++) {
        contact = finger.id == pointer->finger && !finger.pressed ? contact_of(player, &finger) : contact;
    }
    go_on(turn, &contact, !contact.is_down || contact.is_pressed);
}

static void begin(tw_ui_turn *turn, const Contact *contact, tw_vec2 start) {
    Contact landing = *contact;
    landing.at = start;
    move_to(turn, &landing);
    tw_ui_press(turn);
    go_on(turn, contact, !contact->is_down);
}

/* A finger elsewhere is the game's, unless it ends typing or carrying. */
static bool take_press(tw_ui_turn *turn, int player) {
    const tw_ui_workings *state = turn->state;
    const Contact mouse = mouse_of(turn->sim, player);
    if (mouse.is_pressed) {
        begin(turn, &mouse, mouse.at);
        return true;
    }
    tw_finger finger;
    for (int i = 0; tw_finger_at(turn->sim, player, i, &finger); i++) {
        if (finger.pressed) {
            tw_ui_look_as(turn, player);
        }
        if (finger.pressed &&
            (tw_ui_is_over(&turn->tree, finger.start) || (state->editing.field | state->carried) != 0)) {
            const Contact contact = contact_of(player, &finger);
            begin(turn, &contact, finger.start);
            return true;
        }
    }
    return false;
}

static bool take_motion(tw_ui_turn *turn, int player) {
    const Contact mouse = mouse_of(turn->sim, player);
    const tw_vec2 wheel = tw_player_wheel(turn->sim, player);
    const bool has_turned = wheel.x != 0 || wheel.y != 0;
    if (mouse.motion.x == 0 && mouse.motion.y == 0 && !has_turned) {
        return false;
    }
    move_to(turn, &mouse);
    tw_ui_hover(turn, mouse.is_there);
    if (has_turned) {
        tw_ui_turn_wheel(turn, wheel);
    }
    return true;
}

/* One at a time: whoever holds something goes on, and a press comes before another's mere movement. */
void tw_ui_read_pointers(tw_ui_turn *turn) {
    tw_ui_pointing *pointer = &turn->state->pointer;
    const bool was_held = pointer->grip != TW_GRIP_NONE;
    if (was_held) {
        go_on_holding(turn);
    } else if (pointer->is_finger || !tw_player_pointer(turn->sim, pointer->player).inside) {
        pointer->is_over = pointer->is_on_focus = false;
    }
    if (pointer->speed != 0 && !was_held) {
        tw_ui_coast(turn);
    }
    bool is_taken = pointer->grip != TW_GRIP_NONE;
    for (int player = turn->first_player; !is_taken && player <= turn->last_player; player++) {
        is_taken = take_press(turn, player);
    }
    for (int player = turn->first_player; !is_taken && !was_held && player <= turn->last_player; player++) {
        is_taken = take_motion(turn, player);
    }
}
