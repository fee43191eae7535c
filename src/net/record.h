/* A room's *log* is all that has happened in it, as records. The relay writes it, and every machine runs the
 * same one from its start. The relay does not know what is inside input, and names a machine by its first
 * seat. */
#ifndef TW_NET_RECORD_H
#define TW_NET_RECORD_H

#include "net/wire.h"

typedef enum tw_record_kind {
    TW_RECORD_TICK,   /* The open tick is closed, with all since the last. */
    TW_RECORD_START,  /* A piece of what the maker starts the match with. */
    TW_RECORD_MADE,   /* There are no more of those. */
    TW_RECORD_BEGIN,  /* Run `start`, with those who are seated. */
    TW_RECORD_SEATED, /* A bit for each of its seats, and its name. Its input is at rest. */
    TW_RECORD_LEFT,
    TW_RECORD_HOST,
    TW_RECORD_INPUT,
    TW_RECORD_PIECE, /* The front of its next input. */
    TW_RECORD_NOTE   /* For the other machines, and not for the game. */
} tw_record_kind;

typedef struct tw_record {
    tw_record_kind kind;
    int seat;
    tw_bytes body;
} tw_record;

void tw_record_write(tw_writer *writer, tw_record record);
/* Reads the one at `*at`, and moves past it. False if it has not arrived whole. Its kind may be unknown. */
bool tw_record_read(tw_bytes log, uint32_t *at, tw_record *record);

#endif
