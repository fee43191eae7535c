/* The game's side of `tickwell check`, and the files that the two exchange. Only a check build's
 * description names the probe, so no other build links it.
 *
 *     game --probe NAME PROGRAM FLAG...
 *
 * reads NAME.task, plays as the flags say, and writes NAME.hashes as it goes, eight bytes for tick zero and
 * for each tick after it, and NAME.state when it stops. So that the size of NAME.hashes tells where a crash
 * or a hang was, it is always flushed, and has only half of a tick's hash while that tick is drawn.
 *
 * Every target is little-endian, and these structs are the same on all. */
#ifndef TW_PROBE_PROBE_H
#define TW_PROBE_PROBE_H

#include <tickwell/core.h>
#include <tickwell/internal/description.h>
#include <tickwell/internal/fields.h>

enum { TW_PROBE_NAME = 64, TW_PROBE_STRETCHES = 8, TW_PROBE_SHOWN_DIFFERENCES = 4 };

/* The exit status when it could not play, as opposed to whatever the game may exit with. */
enum { TW_PROBE_FAILED = 86 };

/* Whose machine it is, in a match; see match_machine.h. */
typedef enum tw_probe_machine {
    TW_NO_MACHINE,
    TW_MACHINE_OF_FIRST, /* Of player 0. */
    TW_MACHINE_OF_OTHERS,
    TW_MACHINE_OF_WATCHER
} tw_probe_machine;

typedef struct tw_probe_task {
    uint32_t leads;      /* It draws, notes bad values, and keeps states in NAME.TICK.state. */
    uint32_t inspects;   /* It draws, under memcheck. Unwritten bits in state make NAME.clear and NAME.set. */
    uint32_t compares;   /* With the hashes in its recording. */
    uint32_t first_tick; /* Unless zero, it starts from the state that the leader kept then. */
    uint32_t rewinds;    /* It runs each stretch of ticks once ahead of its time, and goes back. */
    uint32_t witnesses;  /* Unless zero, it is the witness that plays; see witness.h. */
    uint32_t makes_match;       /* It only records one; see random_match.h. */
    uint32_t machine;           /* A tw_probe_machine, which draws. */
    char leader[TW_PROBE_NAME]; /* Unless empty, it stops at the first hash that is not that run's. */
    /* With any of these it does not play, and only writes notes. */
    uint32_t describes_text;
    uint32_t inspects_layout;
    char differing[2][2 * TW_PROBE_NAME]; /* Two files of state, to compare. */
} tw_probe_task;

typedef enum tw_probe_stop {
    TW_PROBE_ENDED,
    TW_PROBE_DIVERGED,     /* From the leader. */
    TW_PROBE_OUTDATED,     /* It ended, but not as recorded, since the game has changed. */
    TW_PROBE_CONTRADICTED, /* It went other than recorded, though the game has not changed. */
    TW_PROBE_DRAW_CHANGED, /* The state before `draw` is in NAME.before. */
} tw_probe_stop;

/* The bytes of tw_sim_save follow it in the file. */
typedef struct tw_probe_state {
    uint32_t stop;
    uint32_t tick;
    uint32_t state_size;
    uint32_t has_library_heap; /* Its addresses mean nothing to another process. */
    uint32_t is_match;
    /* These come only with the layout's notes. The first two are as in a tw_evidence_head. */
    uint32_t title;
    uint64_t sources;
    uint32_t online_players; /* None unless the game goes online. */
    uint32_t unused;
    tw_error change; /* What has outdated the recording. */
} tw_probe_state;

typedef enum tw_probe_note_kind {
    TW_NOTE_GAME,         /* Only the place of TW_GAME. */
    TW_NOTE_LAYOUT_FAULT, /* The subject is a whole sentence, and the first text says what to do. */
    TW_NOTE_LAYOUT_DOUBT,
    TW_NOTE_DIFFERENCE, /* The texts are its two values. */
    TW_NOTE_NAN,
    TW_NOTE_NUMBER_IN_CHAR, /* The first text is the number. */
    /* In the next three the first text is a font: the game's, the subject's fallback, or what drew it. */
    TW_NOTE_LANGUAGE,
    TW_NOTE_FALLBACK,
    TW_NOTE_PHRASE, /* Without its arguments' values. A leader writes these in NAME.phrases. */
    TW_NOTE_SOURCE
} tw_probe_note_kind;

/* What the probe, which has the field table, says of a field. */
typedef struct tw_probe_note {
    tw_probe_note_kind kind;
    uint32_t tick;
    tw_source_line place;
    const char *subject;
    const char *texts[2];
} tw_probe_note;

/* In NAME.notes, each is this, and then its file, its subject and its texts, each with a terminator. */
typedef struct tw_probe_note_head {
    uint32_t kind, tick;
    int32_t line;
} tw_probe_note_head;

/* Whether a leader that plays `length` ticks keeps its state at this one: at both ends, between its
 * stretches, and after the first tick, when most faults show. */
static inline bool tw_probe_keeps(uint32_t tick, uint32_t length) {
    return tick <= 1 || tick == length || tick % (length / TW_PROBE_STRETCHES + 1) == 0;
}

/* Called before a game starts. Given --probe it plays, and ends the process; otherwise it does nothing. */
void tw_probe_take_over(const tw_program *description, const tw_game *game, int argc, char **argv);

#endif
