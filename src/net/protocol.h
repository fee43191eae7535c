/* What a game and a relay say to each other, and its limits. docs/protocol.md has each message's fields. */
#ifndef TW_NET_PROTOCOL_H
#define TW_NET_PROTOCOL_H

#include <tickwell/input.h>
#include <tickwell/online.h>

#include "base/phrase.h"
#include "net/wire.h"

enum { TW_PROTOCOL_VERSION = 1 };
enum { TW_CODE_LENGTH = 7, TW_TOKEN_SIZE = 16, TW_MAX_WATCHERS = 32 };
enum { TW_MAX_MEMBERS = TW_MAX_PLAYERS + TW_MAX_WATCHERS };
/* More than a piece goes as several. The others bound what a machine sends for one tick, and a whole match.
 */
enum { TW_MAX_PIECE = 1000, TW_MAX_SENT_FRAME = 4 << 20, TW_MAX_ROOM_LOG = 64 << 20 };
enum { TW_MAX_ROOM_TICK_RATE = 1000, TW_MAX_HASH_BATCH = 10 };
/* How long past its time a tick waits for a player whose input has been coming. */
enum { TW_GRACE_TICKS = 3 };

/* A machine's seats are a bit for each. */
static inline uint32_t tw_count_seats(uint32_t seats) {
    uint32_t count = 0;
    for (; seats != 0; seats &= seats - 1) {
        count++;
    }
    return count;
}

/* 32 if it has none. */
static inline int tw_first_seat(uint32_t seats) {
    return (int)tw_count_seats((seats & (0 - seats)) - 1);
}

/* After this much silence a machine is shown as in trouble, and after the second it is dropped. */
#define TW_SILENCE_WARNING (TW_SECOND / 2)
#define TW_SILENCE_LIMIT (10 * TW_SECOND)
/* How long a room outlasts the last who was in it, and so how long a game tries to get back. */
#define TW_ROOM_PATIENCE (60 * TW_SECOND)

typedef enum tw_game_message {
    TW_SAY_CREATE = 1,
    TW_SAY_JOIN,
    TW_SAY_START,
    TW_SAY_READY,
    TW_SAY_NAME,
    TW_SAY_INPUT,
    TW_SAY_PIECE,
    TW_SAY_NOTE,
    TW_SAY_HASHES,
    TW_SAY_BEGIN,
    TW_SAY_LOCK,
    TW_SAY_REMOVE
} tw_game_message;

typedef enum tw_relay_message {
    TW_TELL_WELCOME = 1,
    TW_TELL_END,
    TW_TELL_ROSTER,
    TW_TELL_PULSE,
    TW_TELL_DESYNC
} tw_relay_message;

/* The bits of a roster's first byte. */
enum { TW_ROOM_LOCKED = 1, TW_ROOM_BEGUN = 2, TW_ROOM_DRAINING = 4 };

typedef enum tw_presence { TW_JOINING, TW_PRESENT, TW_SILENT, TW_DROPPED } tw_presence;

/* Why a machine is not, or no longer, in a room. */
typedef enum tw_reason {
    TW_NO_REASON,
    TW_OTHER_PROTOCOL,
    TW_WRONG_KEY,
    TW_RELAY_FULL,
    TW_RELAY_STOPPING,
    TW_TOO_MANY_FROM_ADDRESS,
    TW_TOO_MANY_GUESSES,
    TW_NO_SUCH_ROOM,
    /* From here to TW_REMOVED, the room itself has refused. */
    TW_ROOM_IS_LOCKED,
    TW_ROOM_FULL, /* Its number is how many seats are free. */
    TW_SEAT_KEPT, /* Its number is the seconds until that seat is free. */
    TW_NO_ROOM_TO_WATCH,
    TW_SEAT_GONE,
    TW_SEAT_MOVED,
    TW_REMOVED,
    TW_MAKER_LEFT,
    TW_LOG_FULL,
    TW_DESYNC, /* Its number is the tick. */
    TW_MISUNDERSTOOD,
    /* A game finds these for itself. */
    TW_NO_ANSWER,
    TW_NOT_ON_THIS_NETWORK,
    TW_CONNECTION_LOST
} tw_reason;

/* Words for a player. */
/* `words` gets a phrase. */
void tw_reason_explain(tw_reason reason, uint32_t number, tw_error *words);

/* Its first character names the relay. */
typedef struct tw_room_code {
    char text[TW_CODE_LENGTH + 1];
} tw_room_code;

/* No vowels, so that no code is a word, and nothing that looks like another. */
#define TW_CODE_CHARACTERS "23456789BCDFGHJKMNPQRSTVWXZ"
#define TW_LAN_LETTER 'L'

/* Takes a code in either case and with any spaces or hyphens, or a link that ends in one. */
bool tw_room_code_read(const char *text, tw_room_code *code);

typedef struct tw_name {
    char text[TW_MAX_PLAYER_NAME];
} tw_name;

/* As much as fits of what is printable in it, so that a name can't break a line or turn another around. */
tw_name tw_name_from(tw_bytes bytes);

#endif
