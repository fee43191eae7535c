/* The bytes of a recording: a header, then entries. docs/recordings.md describes them. recorder.h writes a
 * run with these, and playback.h plays one. */
#ifndef TW_RUN_JOURNAL_H
#define TW_RUN_JOURNAL_H

#include "base/buffer.h"
#include "sim/sim.h"

#define TW_JOURNAL_VERSION 2

enum { TW_JOURNAL_TITLE = 128, TW_JOURNAL_LONGEST_CHANGE = 20 };

typedef struct tw_journal_header {
    uint32_t state_version;
    uint64_t seed;
    uint32_t tick_rate;
    uint32_t state_size;
    char title[TW_JOURNAL_TITLE];
    int action_count;
    tw_id actions[TW_MAX_ACTIONS];
} tw_journal_header;

typedef enum tw_entry_kind {
    TW_ENTRY_CHANGE,
    TW_ENTRY_MESSAGE,
    TW_ENTRY_DATA, /* `message.name` is the id of a file that `update` reads, and `hash` that of its bytes. */
    TW_ENTRY_START, /* Run `start`, with the messages so far. */
    TW_ENTRY_TICK,  /* Run a tick. `hash` is the low four bits of the state's, before it. */
    TW_ENTRY_CHECK, /* `hash` is the low half of the state's. It also vouches for all the bytes before it. */
    TW_ENTRY_END,
    TW_ENTRY_LIMIT, /* The run went on, but the file could grow no more. */
    TW_ENTRY_RELOAD /* The game's code changed during the run, so no one version of it gives the hashes. */
} tw_entry_kind;

typedef struct tw_entry {
    tw_entry_kind kind;
    tw_change change;
    tw_message message;
    uint64_t hash;
    bool is_outdated; /* An earlier tick has been edited since the state had that hash. */
} tw_entry;

/* One axis of a stick or a trigger. */
typedef struct tw_journal_axis {
    int16_t value, step; /* Where it last was, and how far it had moved to get there. */
} tw_journal_axis;

/* Where the data of some earlier messages stands, by its hash, so that it need not be written again. */
typedef struct tw_journal_repeats {
    struct {
        uint64_t hash;
        uint32_t at, size;
    } slots[4096];
} tw_journal_repeats;

/* What each entry is coded against. Zeroed at the start of a file. */
typedef struct tw_journal_context {
    size_t size; /* Of all that came before. */
    uint32_t checksum;
    tw_input_state input;        /* As the changes so far leave it. */
    tw_journal_repeats *repeats; /* A writer's, if it has any. */
    tw_journal_axis axes[TW_MAX_PLAYERS][TW_AXIS_COUNT];
} tw_journal_context;

tw_journal_header tw_journal_header_of(const tw_sim *sim, uint64_t seed);

/* A failure shows in the buffer's `failed`. */
void tw_journal_write_header(tw_journal_context *context, tw_buffer *bytes, const tw_journal_header *header);
void tw_journal_write(tw_journal_context *context, tw_buffer *bytes, const tw_entry *entry);
/* Bytes that can end a recording after any entry: TW_ENTRY_END, and TW_ENTRY_LIMIT followed by that. */
tw_bytes tw_journal_end_mark(void);
tw_bytes tw_journal_limit_mark(void);

typedef enum tw_journal_status {
    TW_JOURNAL_OK,
    TW_JOURNAL_CUT, /* The bytes ran out, between entries or inside one. */
    TW_JOURNAL_DAMAGED
} tw_journal_status;

typedef struct tw_journal_reader {
    const uint8_t *bytes;
    size_t size;
    size_t at;
    tw_journal_status status;
    tw_journal_context context;
} tw_journal_reader;

/* The error gives the cause alone. */
bool tw_journal_read_header(tw_journal_reader *reader, tw_journal_header *header, tw_error *error);
/* False, with the reason in `status`, if there is no whole entry. A change is within its kind's ranges. */
bool tw_journal_read(tw_journal_reader *reader, tw_entry *entry);

#endif
