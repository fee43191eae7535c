/* What fingers do to the touch pad. */
#include "app/touch_pad.h"

#include "base/hash.h"
#include "sim/analog.h"

/* Of a stick's radius: how far its knob goes, and how far off a thumb finds it when the picture is the
 * game's. */
static const float travel = 0.7f;
static const float near_stick = 1.5f;
/* How much further a thumb may drift on a button that it holds. */
static const float drift = 1.5f;
/* In CSS pixels: the controls shrink for a window whose shorter side is less. */
static const float least_side = 340;

void tw_touch_pad_close(tw_touch_pad *pad) {
    tw_painter_free(&pad->painter);
    tw_buffer_free(&pad->wishes.composition);
    tw_buffer_free(&pad->wishes.selection);
    *pad = (tw_touch_pad){0};
}

static bool is_on_control(const tw_touch_finger *finger) {
    return finger->role == TW_FINGER_ON_STICK || finger->role == TW_FINGER_ON_BUTTONS;
}

void tw_touch_pad_release(tw_touch_pad *pad) {
    for (tw_touch_finger *finger = pad->fingers; finger < pad->fingers + TW_MAX_FINGERS; finger++) {
        if (is_on_control(finger)) {
            finger->role = TW_FINGER_IS_SPENT;
            pad->has_changed = true;
        }
    }
}

const tw_touch_finger *tw_touch_pad_holder(const tw_touch_pad *pad, int id) {
    for (const tw_touch_finger *finger = pad->fingers; finger < pad->fingers + TW_MAX_FINGERS; finger++) {
        if (is_on_control(finger) && finger->spot == id) {
            return finger;
        }
    }
    return NULL;
}

static const tw_touch_spot *spot_of(const tw_touch_pad *pad, int id) {
    for (int i = 0; i < pad->spots.count; i++) {
        if (pad->spots.items[i].id == id) {
            return &pad->spots.items[i];
        }
    }
    return NULL;
}

void tw_touch_pad_arrange(tw_touch_pad *pad, const tw_sim *sim, tw_fit fit, tw_window_shape window) {
    const tw_touch_spots before = pad->spots;
    const tw_touch_controls *touch = &tw_game_of(sim)->touch;
    const tw_vec2 size = {(float)window.width, (float)window.height};
    pad->sim = sim;
    pad->is_unseen = false;
    pad->fit = fit;
    pad->safe =
        (tw_rect){window.unsafe.left, window.unsafe.top, size.x - window.unsafe.left - window.unsafe.right,
                  size.y - window.unsafe.top - window.unsafe.bottom};
    pad->unit = tw_min(window.density > 0 ? window.density : 1, tw_min(size.x, size.y) / least_side);
    pad->spots.count = 0;
    if (touch->off || !pad->is_played || pad->shows_lobby || pad->wishes.reserves_all ||
        !pad->wishes.uses_touch || !(pad->safe.width > 0 && pad->safe.height > 0)) {
        tw_touch_pad_release(pad);
    } else {
        tw_touch_pad_choose(pad, sim);
        tw_touch_pad_place(pad, touch->controls);
    }
    const size_t size_of_spots = (size_t)before.count * sizeof *before.items;
    pad->has_changed = pad->has_changed || before.count != pad->spots.count ||
                       tw_hash(before.items, size_of_spots, 0) != tw_hash(pad->spots.items, size_of_spots, 0);
}

/* The one whose edge is nearest, of those in reach. */
static const tw_touch_spot *button_at(const tw_touch_pad *pad, tw_vec2 at, bool slides) {
    const tw_touch_spot *nearest = NULL;
    float least = 0;
    for (const tw_touch_spot *spot = pad->spots.items; spot < pad->spots.items + pad->spots.count; spot++) {
        const float distance = tw_vec2_distance(spot->at, at);
        if (!tw_touch_is_stick(spot->id) && !(slides && spot->is_small) && distance <= spot->reach &&
            (nearest == NULL || distance - spot->radius < least)) {
            nearest = spot;
            least = distance - spot->radius;
        }
    }
    return nearest;
}

static bool is_over(tw_area area, tw_vec2 at) {
    return tw_rect_contains(tw_touch_rect_of(area), at);
}

static bool reads_pointer(const tw_touch_pad *pad) {
    return (pad->needs.lately >> TW_USE_POINTER & 1) != 0;
}

/* A stick has its side of the window, but leaves the picture to a game that reads the pointer. */
static bool reaches_stick(const tw_touch_pad *pad, const tw_touch_spot *stick, tw_vec2 at) {
    const float distance = tw_vec2_distance(stick->at, at);
    const float middle = tw_rect_center(pad->safe).x;
    if (stick->reach > 0) {
        return distance <= stick->reach;
    }
    return distance <= stick->radius * near_stick ||
           ((at.x < middle) == (stick->at.x < middle) && !(reads_pointer(pad) && is_over(pad->fit.box, at)));
}

static void land(const tw_touch_pad *pad, tw_touch_finger *finger) {
    *finger = (tw_touch_finger){TW_FINGER_IS_GAMES, TW_NO_SPOT, finger->at, finger->at};
    for (int i = 0; i < pad->wishes.reserved_count; i++) {
        if (is_over(tw_fit_area_to_pixels(&pad->fit, pad->wishes.reserved[i]), finger->at)) {
            return;
        }
    }
    const tw_touch_spot *found = button_at(pad, finger->at, false);
    const bool is_button = found != NULL;
    for (int id = TW_USE_STICK; id <= TW_USE_AIM && !is_button; id++) {
        const tw_touch_spot *stick = spot_of(pad, id);
        if (stick != NULL && tw_touch_pad_holder(pad, id) == NULL && reaches_stick(pad, stick, finger->at) &&
            (found == NULL ||
             tw_vec2_distance(stick->at, finger->at) < tw_vec2_distance(found->at, finger->at))) {
            found = stick;
        }
    }
    /* What nobody has seen yet is taken only where that can do no harm. */
    if (found != NULL && !(pad->is_unseen && (is_button || reads_pointer(pad)))) {
        finger->role = is_button ? TW_FINGER_ON_BUTTONS : TW_FINGER_ON_STICK;
        finger->spot = found->id;
        finger->origin = found->is_fixed ? found->at : finger->at;
    }
}

tw_vec2 tw_touch_push(const tw_touch_spot *stick, const tw_touch_finger *finger) {
    return tw_vec2_limit(
        tw_vec2_scale(tw_vec2_sub(finger->at, finger->origin), 1 / tw_max(stick->radius * travel, 1)), 1);
}

static void push_stick(const tw_touch_spot *stick, tw_touch_finger *finger) {
    const tw_vec2 push = tw_touch_push(stick, finger);
    /* It follows a thumb that overshoots, so turning back takes no longer. */
    if (!stick->is_fixed) {
        finger->origin = tw_vec2_sub(finger->at, tw_vec2_scale(push, stick->radius * travel));
    }
    finger->is_at_rim = tw_vec2_length(push) >= (finger->is_at_rim ? 0.85f : 0.97f);
    const float amounts[] = {-push.y, push.y, -push.x, push.x};
    for (int i = 0; i < TW_COUNT(amounts); i++) {
        tw_bit_set(&finger->directions, i,
                   amounts[i] >= (tw_bit_at(&finger->directions, i) ? TW_RELEASE_AT : TW_PRESS_AT));
    }
}

static void slide(const tw_touch_pad *pad, const tw_touch_spot *held, tw_touch_finger *finger) {
    const bool stays = held != NULL && tw_vec2_distance(held->at, finger->at) <= held->reach * drift;
    const tw_touch_spot *next = stays && held->is_small ? NULL : button_at(pad, finger->at, true);
    finger->spot = next != NULL ? next->id : stays ? held->id : TW_NO_SPOT;
}

tw_finger_role tw_touch_pad_take(tw_touch_pad *pad, const tw_device_event *event) {
    tw_touch_finger *finger = &pad->fingers[event->finger];
    const bool is_down = event->down && !event->cancelled;
    finger->at = tw_v2(event->x, event->y);
    if (finger->role == TW_FINGER_IS_UP && is_down) {
        land(pad, finger);
    }
    const tw_touch_spot *held = spot_of(pad, finger->spot);
    if (finger->role == TW_FINGER_ON_STICK && held != NULL) {
        push_stick(held, finger);
    } else if (finger->role == TW_FINGER_ON_BUTTONS) {
        slide(pad, held, finger);
    }
    const tw_finger_role role = finger->role;
    pad->has_changed = pad->has_changed || is_on_control(finger);
    finger->role = is_down ? role : TW_FINGER_IS_UP;
    return role;
}

tw_thumbs tw_touch_pad_thumbs(const tw_touch_pad *pad) {
    tw_thumbs thumbs = {0};
    for (const tw_touch_spot *spot = pad->spots.items; spot < pad->spots.items + pad->spots.count; spot++) {
        const tw_touch_finger *finger = tw_touch_pad_holder(pad, spot->id);
        if (finger == NULL) {
            continue;
        }
        if (!tw_touch_is_stick(spot->id)) {
            thumbs.actions |= spot->holds;
        } else {
            const int stick = spot->id - TW_USE_STICK;
            thumbs.sticks[stick] = tw_touch_push(spot, finger);
            thumbs.actions |= finger->is_at_rim ? spot->holds : 0;
            for (int i = 0; i < TW_COUNT(pad->direction_actions[0]); i++) {
                thumbs.actions |= tw_bit_at(&finger->directions, i) ? pad->direction_actions[stick][i] : 0;
            }
        }
    }
    return thumbs;
}
