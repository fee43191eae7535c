/* A recording's input as a list, from which parts can be cut. Its *frames* are numbered from zero for
 * `start`, so frame N is that of the tick in which tw_tick gives N - 1. */
#ifndef TW_TOOLS_SHRINK_INPUT_H
#define TW_TOOLS_SHRINK_INPUT_H

#include "check/heap.h"
#include "run/journal.h"

/* A change or a message. */
typedef struct tw_input_step {
    const tw_entry *entry;
    uint32_t frame;
    /* What is cut as one: a press with its release, or any other step alone. They are numbered in the order
     * of their first steps. Minus one for what the game started with. */
    int32_t part;
} tw_input_step;

typedef struct tw_input_list {
    tw_input_step *steps;
    int count;
    int parts;
    uint32_t ticks;
} tw_input_list;

/* What a game says of itself; see probe/witness.h. */
typedef struct tw_game_account {
    tw_journal_header header;
    TW_GROWING(tw_entry) data;
    const char *actions[TW_MAX_ACTIONS];
} tw_game_account;

/* `file` must have been checked, and outlive the list. Actions are numbered as the game has them now, and
 * those that it has no longer are left out. */
tw_input_list tw_input_list_read(tw_heap *heap, tw_bytes file, const tw_game_account *game);
/* A whole recording. `hashes` has those of the state before each tick, or is NULL for one that will be played
 * unchecked. */
void tw_input_list_write(const tw_input_list *list, const tw_game_account *game, const uint64_t *hashes,
                         tw_buffer *file);

/* These three return a new list. */
tw_input_list tw_input_list_without_parts(tw_heap *heap, const tw_input_list *list, int first, int end);
/* Takes that many idle frames from before each of the steps from `first` up to `end`, or all that are there.
 */
tw_input_list tw_input_list_sooner(tw_heap *heap, const tw_input_list *list, int first, int end,
                                   uint32_t frames);
tw_input_list tw_input_list_until(tw_heap *heap, const tw_input_list *list, uint32_t last_frame);

/* How many frames with no step lie between this step and the one before it. */
uint32_t tw_idle_frames_before(const tw_input_list *list, int step);

#endif
