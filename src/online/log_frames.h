/* Turns a room's log into frames, the same on every machine. What a machine sends is in the entries of a
 * recording, each coded against what it has sent since it was seated. */
#ifndef TW_ONLINE_LOG_FRAMES_H
#define TW_ONLINE_LOG_FRAMES_H

#include "net/record.h"
#include "run/journal.h"

/* Appends a frame as a machine sends it. A failure shows in the buffer's `failed`. */
void tw_encode_frame(tw_journal_context *context, const tw_frame *frame, tw_buffer *bytes);

typedef struct tw_logged_machine {
    tw_roles seats; /* None if no machine has this as its first. */
    tw_journal_reader reader;
    tw_buffer pieces;
    bool has_sent_too_much;                    /* The input that those are of is passed over. */
    uint32_t changes, messages, message_bytes; /* In the open tick. */
} tw_logged_machine;

/* Zeroed, it is at the log's start. */
typedef struct tw_log_frames {
    uint32_t at;
    tw_logged_machine machines[TW_MAX_PLAYERS];
    tw_roles host; /* Its seats. */
    tw_input_state input;
    tw_frame frame, sent;
} tw_log_frames;

/* Which records are this machine's own: those of its first seat, once it has been seated at `since` or later.
 */
typedef struct tw_own_records {
    tw_roles seats;
    uint32_t since;
    bool is_seated;
    uint32_t inputs; /* Counted up as they are read. */
} tw_own_records;

/* The frame of `start`, with what the maker `sent` for it; and then that of each tick. The record that ends
 * it must have arrived. It lasts until the next call, and is NULL if memory is short. */
const tw_frame *tw_log_first_frame(tw_log_frames *frames, tw_bytes log, tw_bytes sent, const tw_game *game,
                                   tw_own_records *own);
const tw_frame *tw_log_next_frame(tw_log_frames *frames, tw_bytes log, tw_own_records *own);
/* It is then as if zeroed. */
void tw_log_frames_free(tw_log_frames *frames);

#endif
