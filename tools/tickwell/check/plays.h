/* The part of a check that runs the game. The reference build leads each play, and then it and the other
 * builds follow that play's recording, and must come to the same state in every tick. */
#ifndef TW_TOOLS_CHECK_PLAYS_H
#define TW_TOOLS_CHECK_PLAYS_H

#include "code.h"
#include "trials.h"

typedef struct tw_playthrough {
    const char *recording;
    bool random; /* If so, the leader makes the recording. */
    uint64_t seed;
    uint32_t length; /* In ticks; for a given recording, known once it has been led. */
    bool is_match;   /* A random one, which is recorded before it is led. */
    tw_trial leader;
} tw_playthrough;

typedef struct tw_examination {
    tw_trial_setup setup;
    tw_report *report;
    tw_code code;
    tw_place game_place; /* Of TW_GAME. */
    tw_probe_state game; /* What its probe says of it. */
    const tw_check_build *reference;
    const char *recordings_folder; /* For those of random play. */
    bool partial;                  /* Something was left out that the author did not leave out. */
} tw_examination;

/* Each reports what goes wrong, and returns whether nothing did. */

/* Afterwards `plays` holds only those that came to their end, and `count` how many. */
bool tw_lead_plays(tw_examination *exam, tw_playthrough *plays, int *count);
bool tw_inspect_plays(tw_examination *exam, const tw_playthrough *plays, int count);
bool tw_follow_plays(tw_examination *exam, const tw_check_build *build, const tw_playthrough *plays,
                     int count);
bool tw_restore_plays(tw_examination *exam, const tw_playthrough *plays, int count);
/* Those that are matches, on each kind of machine. */
bool tw_roll_back_plays(tw_examination *exam, const tw_playthrough *plays, int count);

/* What those share. */

/* The recording's path, or "random play with seed 3". */
const char *tw_play_name(const tw_examination *exam, const tw_playthrough *play);
/* "on a watcher's machine", for a trial that is one. */
const char *tw_machine_name(const tw_examination *exam, const tw_trial *trial);
/* The trial that replays it on `build` and compares with its leader, up to `last_tick`. */
tw_trial tw_play_follower(const tw_examination *exam, const tw_playthrough *play, const tw_check_build *build,
                          uint32_t last_tick);
/* Whether a source file has one of the game's functions. */
bool tw_is_own_code(const tw_examination *exam, const char *file);
/* For a trial that crashed, hung or could not play. */
void tw_report_crash_or_hang(tw_examination *exam, const tw_playthrough *play, const tw_trial *trial);
void tw_report_divergence(tw_examination *exam, const tw_playthrough *play, const tw_trial *follower);
void tw_report_changing_draw(tw_examination *exam, const tw_playthrough *play, const tw_trial *trial);

#endif
