/* Time travel for one session, with no window or sound. The run keeps its past; this decides when it takes
 * snapshots, and how it gets from one tick to another. At the recording's end the run is live, and takes its
 * input from the devices; before it, from the recording.
 *
 * New code does not rewrite the past: snapshots before a reload stay, and show what was played. Playing on
 * from one of them is what outdates those after it. */
#ifndef TW_TIMELINE_REWINDER_H
#define TW_TIMELINE_REWINDER_H

#include "app/session.h"
#include "run/past.h"
#include "sim/carry/report.h"

#define TW_SNAPSHOT_BUDGET ((size_t)64 << 20)
/* A deadline that never comes. */
#define TW_UNHURRIED UINT64_MAX

enum { TW_REMEMBERED_REVISIONS = 16 };

typedef struct tw_rewinder {
    tw_session *session;
    tw_game_run *run; /* The session's. */
    uint32_t settled; /* From here on, the snapshots are of one run of the present code. */
    bool reloaded;
    bool unrepeatable; /* The same input has led to another state, so the game breaks a rule of replay. */
    tw_game_run scout; /* Runs ahead to take snapshots. If it crashes, that ends until there is new code. */
    tw_sim *successor; /* Of a swap that is under way, or that did not end. */

    /* For those who keep what they learn of the past. */
    uint32_t swaps, revisions;
    uint32_t revised_ticks[TW_REMEMBERED_REVISIONS];
    void (*before_tick)(void *user); /* Unless NULL, it sees the state that each played tick starts from. */
    void *user;
} tw_rewinder;

/* In place of tw_session_start, for one that is zeroed or closed. It must be closed, before the session, even
 * if this fails. */
bool tw_rewinder_start(tw_rewinder *rewinder, tw_session *session, size_t budget, tw_error *error);
void tw_rewinder_close(tw_rewinder *rewinder);

/* In ticks. */
uint32_t tw_rewinder_length(const tw_rewinder *rewinder);
/* Runs a tick: the recording's next, or at its end a live one. */
bool tw_rewinder_tick(tw_rewinder *rewinder, tw_error *error);
/* On each frame in which a paused run takes no tick. */
void tw_rewinder_rest(tw_rewinder *rewinder);
/* Goes towards `tick`, or the end if that is sooner, until tw_os_now passes `deadline`. Nothing is heard.
 * It also mends a torn state, unless `start` itself crashed. */
bool tw_rewinder_seek(tw_rewinder *rewinder, uint32_t tick, uint64_t deadline, tw_error *error);
/* Ends the recording at the present tick, in memory and in its file. A file being replayed is left alone. */
void tw_rewinder_take_over(tw_rewinder *rewinder);
/* Keeps the present state exactly, whatever code comes later, until the next call. For a loop's start. */
void tw_rewinder_pin(tw_rewinder *rewinder);

/* After the present state has been changed by hand, which outdates all that follows it. */
void tw_rewinder_revise(tw_rewinder *rewinder);
/* The earliest tick that may have changed, or gone, since there were `*seen` revisions; or UINT32_MAX. It
 * brings `seen` up to date. */
uint32_t tw_rewinder_revised_since(const tw_rewinder *rewinder, uint32_t *seen);

/* Up to which tick a seek is quick. */
uint32_t tw_rewinder_indexed(const tw_rewinder *rewinder);
/* Takes that further until `deadline`, and leaves the run where it is. */
void tw_rewinder_index(tw_rewinder *rewinder, uint64_t deadline);

/* One that has not started, with the present one's assets, smoothing and outlines. */
tw_sim *tw_rewinder_prepare_sim(const tw_rewinder *rewinder, const tw_game *game, uint64_t seed,
                                tw_error *error);

typedef enum tw_swap {
    TW_SWAP_FAILED, /* The description is wrong, or memory is short. The old one is still in use. */
    TW_SWAP_KEPT,
    TW_SWAP_RESTARTED /* The run is at tick zero, with the recorded input ahead of it. */
} tw_swap;

/* Puts new code in the place of the old, whose description must still be readable. `report` may be NULL.
 * After a restart, the error says why state could not be kept. */
tw_swap tw_rewinder_swap(tw_rewinder *rewinder, const tw_game *game, tw_carry_report *report,
                         tw_error *error);

#endif
