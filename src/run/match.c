#include "run/match.h"

#include <string.h>

#include <tickwell/debug.h>

#include "base/hash.h"

void tw_match_close(tw_match *match) {
    for (int slot = 0; slot < TW_MATCH_WINDOW; slot++) {
        tw_frame_free(&match->finals[slot]);
        tw_frame_free(&match->guesses[slot].frame);
    }
    tw_frame_free(&match->predicted);
    memset(match, 0, sizeof *match);
}

bool tw_match_has_room(const tw_match *match) {
    return match->final_ticks - match->confirmed < TW_MATCH_WINDOW;
}

bool tw_match_add_final(tw_match *match, const tw_frame *frame, uint32_t guesses) {
    TW_ASSERT(tw_match_has_room(match), "there is no room for the frame of tick %u", match->final_ticks);
    tw_frame *final = &match->finals[match->final_ticks++ % TW_MATCH_WINDOW];
    const uint32_t open = match->guesses_made - match->guesses_settled;
    match->guesses_settled += guesses < open ? guesses : open;
    tw_frame_clear(final);
    return tw_frame_append(final, frame);
}

bool tw_match_can_guess(const tw_match *match) {
    return match->guesses_made - match->guesses_settled < TW_MATCH_WINDOW;
}

static bool append_changes(tw_frame *frame, const tw_frame *other) {
    return other->changes.size == 0 ||
           tw_buffer_append(&frame->changes, other->changes.bytes, other->changes.size);
}

bool tw_match_add_guess(tw_match *match, uint32_t tick, const tw_frame *frame) {
    TW_ASSERT(tw_match_can_guess(match), "there is no room for a guess at tick %u", tick);
    const uint32_t slot = match->guesses_made++ % TW_MATCH_WINDOW;
    match->guesses[slot].tick = tick;
    tw_frame_clear(&match->guesses[slot].frame);
    return append_changes(&match->guesses[slot].frame, frame);
}

void tw_match_forget_guesses(tw_match *match) {
    match->guesses_settled = match->guesses_made;
}

static const tw_frame *frame_of(tw_match *match, uint32_t tick) {
    TW_ASSERT(tick >= match->confirmed, "the frame of tick %u is gone", tick);
    if (tick < match->final_ticks) {
        return &match->finals[tick % TW_MATCH_WINDOW];
    }
    tw_frame_clear(&match->predicted);
    for (uint32_t guess = match->guesses_settled; guess != match->guesses_made; guess++) {
        const uint32_t sent_for = match->guesses[guess % TW_MATCH_WINDOW].tick;
        if (tick == (sent_for > match->final_ticks ? sent_for : match->final_ticks) &&
            !append_changes(&match->predicted, &match->guesses[guess % TW_MATCH_WINDOW].frame)) {
            return NULL;
        }
    }
    return &match->predicted;
}

/* Messages are never predicted, so their number is enough. */
static uint64_t hash_of(const tw_frame *frame) {
    uint64_t hash = frame->messages.size;
    const tw_change *change;
    for (size_t i = 0; (change = tw_frame_change(frame, i)) != NULL; i++) {
        const int32_t fields[] = {(int32_t)change->kind, change->player, change->code, change->x, change->y,
                                  change->earlier};
        hash = tw_hash(fields, sizeof fields, hash);
    }
    return hash;
}

static const tw_frame *read_frame(void *user, uint32_t tick) {
    tw_match *match = user;
    const tw_frame *frame = frame_of(match, tick);
    match->ticks_read = tick < match->ticks_read ? match->ticks_read : tick + 1;
    match->given[tick % TW_MATCH_WINDOW] = frame != NULL ? hash_of(frame) : 0;
    return frame;
}

static tw_source_review review_frames(void *user, uint32_t confirmed) {
    tw_match *match = user;
    match->confirmed = confirmed;
    for (uint32_t tick = confirmed; tick < match->ticks_read; tick++) {
        const tw_frame *frame = frame_of(match, tick);
        if (frame == NULL || hash_of(frame) != match->given[tick % TW_MATCH_WINDOW]) {
            return (tw_source_review){match->final_ticks, tick};
        }
    }
    return (tw_source_review){match->final_ticks, UINT32_MAX};
}

tw_source tw_match_source(tw_match *match) {
    return (tw_source){read_frame, NULL, review_frames, match};
}
