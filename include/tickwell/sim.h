/* The simulation: what `update` works with. All that it remembers is its state, which starts
 * zeroed, and the same seed and input give the same state on every platform. docs/replay.md has the rules.
 *
 * Calls that take a `const tw_sim *` also work in `draw`, through tw_sim_of. */
#ifndef TICKWELL_SIM_H
#define TICKWELL_SIM_H

#include <tickwell/internal/sites.h>
#include <tickwell/random.h>

TW_BEGIN_DECLS

/** The struct named in TW_GAME. */
void *tw_state(tw_sim *sim);

/** How many ticks have ended: zero during the first update. */
uint32_t tw_tick(const tw_sim *sim);
/** Seconds per tick; it never changes. */
float tw_dt(const tw_sim *sim);
/** The whole number of ticks nearest to `seconds`. Counting ticks is exact; summing floats is not. */
int32_t tw_ticks_in(const tw_sim *sim, float seconds);
tw_vec2 tw_canvas_size(const tw_sim *sim);

/** The simulation's generator, seeded by --seed or else by the clock. */
tw_random *tw_rng(tw_sim *sim);

/** Keeps tw_smooth from blending a field or a whole struct across this tick: call it after a teleport. */
#define tw_snap(sim, field) tw_snap_bytes((sim), (field), sizeof(*(field)))
void tw_snap_bytes(tw_sim *sim, const void *start, size_t size);

/** A place in the state's arena. Unlike a pointer it may be kept in state. Zero is none. */
typedef uint32_t tw_offset;

/** Takes zeroed bytes from the arena, which grows without moving any. They are released when the scene that
 * is now on top leaves; what `start` takes is kept. None, with a warning, past 256 MiB beyond `arena_size`.
 */
tw_offset tw_state_take(tw_sim *sim, uint32_t size);
#define tw_state_take(...) tw_typed_take(TW_SITE(#__VA_ARGS__), __VA_ARGS__)
/** The bytes at `offset`, or NULL for none. */
void *tw_state_at(tw_sim *sim, tw_offset offset);

/** Zeroed bytes that last until this tick ends, and never move. NULL, with a warning, past 512 MiB a tick. */
void *tw_scratch(tw_sim *sim, size_t size);

/** Anything but input that reaches `update` is a message. It arrives between ticks, and is recorded. */
typedef struct tw_message {
    tw_id name;
    uint32_t size;
    const void *data; /**< Lasts until the tick ends. */
    int player;       /**< Whose machine sent it, in a match or by tw_tell_game; else TW_ANY_PLAYER. */
} tw_message;

/** The `index`th message that arrived for this tick, or NULL after the last. */
const tw_message *tw_message_at(const tw_sim *sim, int index);

/** Whether the player asked to close the window. Only a game with `confirms_close` outlives that tick. */
bool tw_close_requested(const tw_sim *sim);

/* An effect is a request to the machine that the game runs on. Nothing comes back from it, and a rewind does
 * not undo it. */

/** Ends the game after this tick. */
void tw_quit(tw_sim *sim);

/* A test or a console program can run simulations of its own, with no window. */

/** Runs the game's `start` and enters its first scene. `game` must outlive the result. NULL on failure. */
tw_sim *tw_sim_create(const tw_game *game, uint64_t seed, tw_error *error);
void tw_sim_destroy(tw_sim *sim);
/** Runs one tick, with the input and messages sent since the last. */
void tw_sim_step(tw_sim *sim);
/** Queues a copy of a message for the next tick. False if memory is short. */
bool tw_sim_send_message(tw_sim *sim, const char *name, const void *data, uint32_t size);
/** The hash of the state, as --hash prints it. Input, options and the save count only through what the game
 * has made of them. */
uint64_t tw_sim_hash(const tw_sim *sim);

TW_END_DECLS

#endif
