/* The player's own files: their options and their save. They go into a simulation as messages before it
 * starts, and what it changes is written back. A file that can't be used gives a warning and a loss, and the
 * game goes on. Zeroed, a profile reads and writes nothing. */
#ifndef TW_LOCAL_PROFILE_H
#define TW_LOCAL_PROFILE_H

#include "local/flag_values.h"
#include "local/losses.h"
#include "local/save_merge.h"
#include "platform/os.h"
#include "sim/sim.h"

typedef struct tw_profile_file {
    char path[TW_MAX_PATH + 16]; /* Empty if it is not to be written. */
    bool has_no_place;           /* That is for want of a user folder. */
    bool dirty;
    tw_error failure; /* Of the last write; empty if it worked. */
    uint64_t next_write;
} tw_profile_file;

typedef struct tw_profile {
    tw_profile_file options;
    tw_profile_file save; /* Its path is the folder. */
    tw_save_merger merger;
    tw_buffer first_save;      /* The values that the run began with. */
    tw_buffer option_texts;    /* What each option was when the file was last read or written. */
    tw_buffer unwritten_files; /* The tw_id of each user file whose last write failed. */
    tw_losses losses;
} tw_profile;

/* Between tw_sim_prepare and tw_sim_start. The flags say which files, if any, are used. The profile must then
 * stay where it is. */
void tw_profile_load(tw_profile *profile, tw_sim *sim, const tw_flags *flags);
/* After `start` and after each tick. Writes what has changed, but each file at most once a second. */
void tw_profile_follow(tw_profile *profile, const tw_sim *sim);
/* After the game's options have been declared anew: takes their present values for the file's. */
void tw_profile_rebase(tw_profile *profile, const tw_sim *sim);
/* After another copy of the game has written over the save unseen: all that this run changed is due again. */
void tw_profile_save_again(tw_profile *profile);
/* After a write of a user file, whose `failure` is NULL if it worked. */
void tw_profile_note_file(tw_profile *profile, const char *path, const tw_error *failure);
/* Both write what is still waiting. */
void tw_profile_flush(tw_profile *profile, const tw_sim *sim);
void tw_profile_close(tw_profile *profile, const tw_sim *sim);

/* For --print-options: every option as the file and the defaults give it, as a file to start from. */
bool tw_profile_print_options(const tw_game *game, const tw_flags *flags, FILE *out, tw_error *error);

#endif
