#include "run/match.h"

#include <string.h>

#include <tickwell/debug.h>

#include "sim/messages.h"

void tw_match_open(tw_match *match, tw_roles players, int maker) {
    TW_ASSERT(players != 0 && players <= TW_ROLE_ANY_PLAYER, "a match needs players");
    memset(match, 0, sizeof *match);
    match->players = players;
    match->maker = maker;
    match->first_corrected = UINT32_MAX;
}

void tw_match_close(tw_match *match) {
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        for (int slot = 0; slot < TW_MATCH_WINDOW; slot++) {
            tw_frame_free(&match->frames[player][slot]);
        }
    }
    tw_frame_free(&match->joined);
}

static bool plays(const tw_match *match, int player) {
    return player >= 0 && player < TW_MAX_PLAYERS && (match->players & tw_role_of_player(player)) != 0;
}

bool tw_match_has_room(const tw_match *match, int player) {
    return plays(match, player) && match->received[player] - match->confirmed < TW_MATCH_WINDOW;
}

static bool take_part_of(tw_frame *own, int player, int maker, const tw_frame *frame) {
    bool taken = true;
    const tw_change *change;
    const tw_message *message;
    tw_frame_clear(own);
    for (size_t i = 0; taken && (change = tw_frame_change(frame, i)) != NULL; i++) {
        taken = change->player != player || tw_frame_add_change(own, *change);
    }
    for (size_t i = 0; taken && (message = tw_frame_message(frame, i)) != NULL; i++) {
        taken =
            message->player != player || !tw_may_send(message, maker) || tw_frame_add_message(own, *message);
    }
    return taken;
}

bool tw_match_add(tw_match *match, int player, const tw_frame *frame) {
    TW_ASSERT(tw_match_has_room(match, player), "there is no room for a frame of player %d", player);
    const uint32_t tick = match->received[player];
    tw_frame *own = &match->frames[player][tick % TW_MATCH_WINDOW];
    if (!take_part_of(own, player, match->maker, frame)) {
        return false;
    }
    match->received[player]++;
    /* The prediction was an empty frame. */
    if (tick < match->ticks_read && tick < match->first_corrected && !tw_frame_is_empty(own)) {
        match->first_corrected = tick;
    }
    return true;
}

static const tw_frame *read_joined(void *user, uint32_t tick) {
    tw_match *match = user;
    TW_ASSERT(tick >= match->confirmed, "the frames of tick %u are gone", tick);
    match->ticks_read = tick < match->ticks_read ? match->ticks_read : tick + 1;
    tw_frame_clear(&match->joined);
    /* State begins with player 0 connected, and would wait for them. */
    if (tick == 0 && !plays(match, 0) &&
        !tw_frame_add_change(&match->joined, (tw_change){TW_CHANGE_CONNECTED})) {
        return NULL;
    }
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        if (tick < match->received[player] &&
            !tw_frame_append(&match->joined, &match->frames[player][tick % TW_MATCH_WINDOW])) {
            return NULL;
        }
    }
    return &match->joined;
}

static tw_source_review review_frames(void *user, uint32_t confirmed) {
    tw_match *match = user;
    tw_source_review review = {UINT32_MAX, match->first_corrected};
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        if (plays(match, player) && match->received[player] < review.final_ticks) {
            review.final_ticks = match->received[player];
        }
    }
    match->first_corrected = UINT32_MAX;
    match->confirmed = confirmed;
    return review;
}

tw_source tw_match_source(tw_match *match) {
    return (tw_source){read_joined, NULL, review_frames, match};
}
