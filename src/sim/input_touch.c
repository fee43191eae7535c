/* Reading a player's fingers, and the gestures that they make. */
#include <tickwell/touch.h>

#include "sim/private.h"

static const float long_press_seconds = 0.5f;
/* How far a finger may slip and still stand, as a part of the canvas's longer side. */
static const float slip = 0.02f;

static tw_finger describe(const tw_sim *sim, int id, const tw_finger_input *input, tw_finger_news news) {
    const float leeway = tw_max(sim->view.canvas.x, sim->view.canvas.y) * slip * TW_POINTER_STEPS;
    tw_finger finger = {id,
                        tw_pointer_place(input->x, input->y),
                        tw_pointer_place(input->start_x, input->start_y),
                        tw_pointer_place(news.moved_x, news.moved_y),
                        input->ticks,
                        .pressed = news.landed,
                        .dragging = (float)input->reach > leeway};
    finger.began_drag = finger.dragging && (float)(input->reach - news.reached) <= leeway;
    return finger;
}

static int32_t long_press_ticks(const tw_sim *sim) {
    return tw_max_int(tw_ticks_in(sim, long_press_seconds), 2);
}

bool tw_finger_at(const tw_sim *sim, int player, int index, tw_finger *finger) {
    tw_sim_note_read(sim, TW_CHANNEL_FINGERS);
    if (!tw_is_player(player, __func__) || index < 0) {
        return false;
    }
    const tw_tick_fingers *news = &sim->inputs[player].fingers;
    if (index < news->lifted_count) {
        const tw_lifted_finger *lifted = &news->lifted[index];
        *finger = describe(sim, lifted->id, &lifted->finger, lifted->news);
        finger->released = true;
        finger->cancelled = lifted->cancelled;
        finger->tapped = !finger->cancelled && !finger->dragging && finger->ticks < long_press_ticks(sim);
        return true;
    }
    index -= news->lifted_count;
    const tw_player_input *input = &tw_sim_input(sim)->players[player];
    for (int id = 0; id < TW_MAX_FINGERS; id++) {
        if (tw_finger_is_down(input, id) && index-- == 0) {
            *finger = describe(sim, id, &input->fingers[id], news->down[id]);
            /* The finger that anchors a pinch stands still too. */
            finger->long_pressed = news->have_aged && finger->ticks == long_press_ticks(sim) &&
                                   !finger->dragging && input->fingers_down == 1U << id;
            return true;
        }
    }
    return false;
}

static bool find_press(const tw_sim *sim, int player, bool is_long, tw_vec2 *at) {
    tw_finger finger;
    for (int i = 0; tw_finger_at(sim, player, i, &finger); i++) {
        if (is_long ? finger.long_pressed : finger.tapped) {
            if (at != NULL) {
                *at = finger.start;
            }
            return true;
        }
    }
    return false;
}

bool tw_tapped(const tw_sim *sim, int player, tw_vec2 *at) {
    return find_press(sim, player, false, at);
}

bool tw_long_pressed(const tw_sim *sim, int player, tw_vec2 *at) {
    return find_press(sim, player, true, at);
}

/* Returns how many there are, of which it gives the first two. */
static int fingers_of(const tw_sim *sim, int player, tw_finger two[2]) {
    int count = 0;
    tw_finger finger;
    for (int i = 0; tw_finger_at(sim, player, i, &finger); i++) {
        if (count < 2) {
            two[count] = finger;
        }
        count++;
    }
    return count;
}

tw_finger_drag tw_drag_of(const tw_sim *sim, int player) {
    tw_finger two[2];
    if (fingers_of(sim, player, two) != 1 || !two[0].dragging) {
        return (tw_finger_drag){0};
    }
    const tw_finger *finger = &two[0];
    /* What is dragged catches up with the slip, and so stays under the finger. */
    return (tw_finger_drag){true, finger->released, finger->start, finger->at,
                            finger->began_drag ? tw_vec2_sub(finger->at, finger->start) : finger->motion};
}

tw_pinch tw_pinch_of(const tw_sim *sim, int player) {
    tw_finger two[2];
    tw_pinch pinch = {.scale = 1};
    /* Two quick touches of one finger are no pair. */
    if (fingers_of(sim, player, two) < 2 || two[0].id == two[1].id) {
        return pinch;
    }
    const tw_vec2 span = tw_vec2_sub(two[1].at, two[0].at);
    const tw_vec2 before = tw_vec2_sub(span, tw_vec2_sub(two[1].motion, two[0].motion));
    pinch.active = true;
    pinch.center = tw_vec2_lerp(two[0].at, two[1].at, 0.5f);
    pinch.motion = tw_vec2_lerp(two[0].motion, two[1].motion, 0.5f);
    if (tw_vec2_length(span) >= 1 && tw_vec2_length(before) >= 1) {
        pinch.scale = tw_vec2_length(span) / tw_vec2_length(before);
        pinch.turn = tw_vec2_angle(tw_v2(tw_vec2_dot(before, span), tw_vec2_cross(before, span)));
    }
    return pinch;
}
