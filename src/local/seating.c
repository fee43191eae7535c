#include "local/seating.h"

#include "sim/analog.h"
#include "sim/messages.h"
#include "sim/option_text.h"

typedef struct Sieve {
    tw_seats *seats;
    tw_frame *frame;
} Sieve;

/* Whether the window has the focus, and which devices there are, is this machine's own business. */
static void sift_change(void *user, const tw_change *change) {
    const Sieve *sieve = user;
    sieve->seats->wants_to_leave = sieve->seats->wants_to_leave || change->kind == TW_CHANGE_CLOSE;
    if (change->player < sieve->seats->count &&
        (tw_channel_of(change) != TW_CHANNEL_WINDOW || change->kind == TW_CHANGE_PAD)) {
        tw_frame_add_change(sieve->frame, *change);
    }
}

/* Of the typing in one frame. A longer paste would pass the limit of what a machine may send. */
enum { MOST_SENT_TYPING = 256 };

static bool is_typing(const tw_change *change) {
    return change->kind == TW_CHANGE_TEXT || change->kind == TW_CHANGE_EDIT;
}

static bool sift(tw_seats *seats, tw_sim *sim, tw_frame *frame) {
    tw_frame *own = tw_sim_inbox(sim);
    Sieve sieve = {seats, frame};
    tw_input_filter_begin(&seats->filter, sim, sift_change, &sieve);
    tw_change *changes = (tw_change *)(void *)own->changes.bytes;
    size_t typing = 0;
    size_t left = 0;
    for (size_t i = 0; i < own->changes.size / sizeof *changes; i++) {
        if (is_typing(&changes[i]) && typing++ >= MOST_SENT_TYPING) {
            changes[left++] = changes[i];
        } else {
            tw_input_filter_pass(&seats->filter, &changes[i], sift_change, &sieve);
        }
    }
    own->changes.size = left * sizeof *changes;
    seats->held_back = left;
    bool added = !frame->changes.failed;
    for (size_t i = 0; added && seats->count > 0 && tw_frame_message(own, i) != NULL; i++) {
        added = tw_frame_add_message(frame, *tw_frame_message(own, i));
    }
    tw_buffer_clear(&own->messages);
    tw_buffer_clear(&own->message_bytes);
    return added;
}

/* The game's own assignments are for one machine. With a pad too few, the first player has the keyboard. */
static void share_devices(tw_mapper *mapper, int seats) {
    int pads = 0;
    for (int device = TW_KEYBOARD; device < TW_MAX_PADS; device++) {
        tw_mapper_assign(mapper, device, -1);
        pads += device >= 0 && mapper->pads[device].connected;
    }
    for (int pad = 0; pads < seats && !mapper->has_keys[1] && pad + 1 < seats && pad < TW_MAX_PADS; pad++) {
        tw_mapper_assign(mapper, pad, pad + 1);
    }
    mapper->seats = seats;
}

bool tw_local_take_seats(tw_local *local, tw_roles players, bool is_maker, tw_error *error) {
    tw_local_leave_seats(local);
    /* The match's `start` sees only the room's keys, so it can't bring the rest up to date. */
    if (tw_local_migrate_save(local, tw_game_of(local->sim), error) == TW_MIGRATION_FAILED) {
        return false;
    }
    tw_seats *seats = &local->seats;
    *seats = (tw_seats){true, .first_tick = TW_EVER_SINCE, .is_maker = is_maker, .sift = sift,
                        .own_slots = local->profile.slots};
    local->profile.slots = (tw_shelf){0};
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        if ((players & tw_role_of_player(player)) != 0) {
            seats->players[seats->count++] = player;
        }
    }
    local->resting = local->mapper.capturing = false;
    tw_local_show_values(local);
    tw_mapper_rebind(&local->mapper);
    share_devices(&local->mapper, seats->count);
    return true;
}

void tw_local_sit_down(tw_local *local) {
    tw_input_filter *filter = &local->seats.filter;
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        filter->actual.players[player] = (tw_player_input){.crossing = TW_CROSSED_OUT};
    }
    filter->passed = filter->actual;
    tw_frame_clear(tw_sim_inbox(local->sim));
    local->seats.held_back = 0;
    tw_mapper_resume_from(&local->mapper, &filter->actual);
    tw_local_send_bindings(local);
}

void tw_local_set_host(tw_local *local, bool is_host) {
    local->seats.is_host = is_host;
    tw_jobs_cancel_all(&local->jobs);
    tw_local_serve_requests(local);
}

static bool differ_in_axes(tw_bindings own, tw_bindings shared) {
    bool differ = false;
    for (int i = 0; i < TW_COUNT(tw_axis_buttons); i++) {
        const tw_control control = tw_axis_buttons[i].control;
        differ = differ ||
                 tw_controls_include(own.controls, control) != tw_controls_include(shared.controls, control);
    }
    return differ;
}

void tw_local_send_bindings(tw_local *local) {
    tw_sim *sim = local->sim;
    for (int seat = 0; seat < local->seats.count; seat++) {
        const int player = local->seats.players[seat];
        for (int action = 0; action < tw_sim_actions(sim)->count; action++) {
            const tw_bindings own = tw_sim_own_bindings(sim, seat, action);
            if (differ_in_axes(own, tw_sim_shared_bindings(sim, player, action))) {
                char text[TW_MAX_OPTION_TEXT];
                tw_bindings_write(&own, text);
                tw_send_option(tw_sim_inbox(sim), seat,
                               tw_option_slot_of_action(tw_sim_option_slots(sim), player, action)->name,
                               text);
            }
        }
    }
}

void tw_local_put_slots_back(tw_local *local) {
    if (!local->seats.in_match) {
        return;
    }
    tw_profile_flush(&local->profile, local->sim);
    if (tw_linked_slot_service != NULL) {
        tw_linked_slot_service->close(&local->profile.slots);
    }
    local->profile.slots = local->seats.own_slots;
    local->seats.own_slots = (tw_shelf){0};
}

void tw_local_leave_seats(tw_local *local) {
    if (local->seats.in_match) {
        tw_local_put_slots_back(local);
        tw_sim_watch_reads(local->sim, NULL);
        local->seats = (tw_seats){0};
        share_devices(&local->mapper, 0);
    }
}

const tw_frame *tw_local_room_frame(tw_local *local, tw_error *error) {
    if (tw_local_migrate_save(local, tw_game_of(local->sim), error) == TW_MIGRATION_FAILED) {
        return NULL;
    }
    const tw_seats seats = local->seats;
    const tw_shelf slots = local->profile.slots;
    local->seats = (tw_seats){true, .is_maker = true, .own_slots = slots};
    local->profile.slots = (tw_shelf){0};
    const tw_frame *frame = tw_local_first_frame(local);
    tw_local_put_slots_back(local);
    local->seats = seats;
    if (frame == NULL) {
        tw_fail(error, "not enough memory for the options and the save");
    }
    return frame;
}
