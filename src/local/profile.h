/* The player's options and save, as this machine has them. They are read from their files once, change key by
 * key as confirmed effects arrive, and are written back. Going back in time changes neither.
 *
 * A file that can't be used gives a warning and a loss, and the game goes on. */
#ifndef TW_LOCAL_PROFILE_H
#define TW_LOCAL_PROFILE_H

#include <stdio.h>

#include "local/driver.h"
#include "local/losses.h"
#include "local/save_merge.h"
#include "platform/os.h"
#include "sim/sim.h"
#include "sim/slots/hooks.h"

typedef struct tw_profile_file {
    char path[TW_MAX_PATH + 16]; /* Empty if it is not to be written. */
    bool has_no_place;           /* That is for want of a user folder. */
    bool dirty;
    tw_error failure; /* Of the last write; empty if it worked. */
    uint64_t next_write;
} tw_profile_file;

typedef struct tw_profile {
    tw_values options;       /* Those that differ from their defaults. */
    tw_values filed_options; /* The same, when the file was last read or written. */
    tw_profile_file options_file;

    tw_values save;
    uint32_t save_version;     /* Of the game that its values are meant for. */
    bool found_save;           /* There was a file, though it may have had no keys. */
    tw_buffer first_save;      /* The values that the run began with. */
    tw_profile_file save_file; /* Its path is the folder. */
    tw_save_merger merger;
    tw_buffer incoming; /* Room for the keys of one effect. */

    /* The save as an older game left it, until the game builds on what became of it. An author may well raise
     * the version in one edit, and write the migration in the next. */
    tw_buffer unmigrated;
    uint32_t unmigrated_version;

    tw_shelf slots;
    tw_profile_file slot_files; /* Its path is their folder. */

    tw_buffer unwritten_files; /* The tw_id of each user file whose last write failed. */
    tw_losses losses;
} tw_profile;

struct tw_local;

/* The machine's half of slots; see sim/slots/hooks.h. */
typedef struct tw_slot_service {
    bool (*send_first_list)(struct tw_local *local, tw_frame *frame);
    void (*send_changed_list)(struct tw_local *local);
    void (*carry_out)(struct tw_local *local, const tw_effect *effect);
    bool (*write)(tw_profile *profile, const tw_sim *sim, tw_error *error);
    void (*close)(tw_shelf *slots);
} tw_slot_service;

/* NULL in a program that has no slots. */
extern const tw_slot_service *tw_linked_slot_service;

/* `options_path`, unless NULL, takes the place of the player's file. The profile must then stay where it is.
 * False only if memory is short. */
bool tw_profile_load(tw_profile *profile, const tw_sim *sim, tw_driver driver, const char *options_path,
                     tw_error *error);
/* Writes what is still waiting. */
void tw_profile_close(tw_profile *profile, const tw_sim *sim);

/* Adds the messages that give a simulation its copy, before `start`. False if memory is short. */
bool tw_profile_send(tw_profile *profile, const tw_sim *sim, bool room_keys_only, tw_frame *frame);
/* The same for each option in which that copy has since come to differ. */
bool tw_profile_send_changed_options(const tw_profile *profile, const tw_sim *sim, tw_frame *frame);

/* After a live edit: forgets the values that the options no longer allow. The file keeps them. */
void tw_profile_redeclare_options(tw_profile *profile, const tw_option_slots *slots);
/* The text must be clean. */
void tw_profile_set_option(tw_profile *profile, const tw_option_slot *slot, const char *text);
/* Takes all of the effect's keys that are for those roles, or none. */
void tw_profile_save(tw_profile *profile, const tw_game *game, const tw_effect *save, tw_roles roles);
void tw_profile_note_full_save(tw_profile *profile);
/* Before that game's `start` sees the save, if it is older. False if memory is short. */
bool tw_profile_keep_unmigrated(tw_profile *profile, const tw_game *game);
/* When the game writes anything. After its `start`, that makes the migration final. */
void tw_profile_build_on_migration(tw_profile *profile, const tw_game *game);
/* Once that game's `start` has seen the save. If the save is for a later game, nothing more is saved. */
void tw_profile_take_version(tw_profile *profile, const tw_game *game);
/* After a write of a user file, whose `failure` is NULL if it worked. */
void tw_profile_note_file(tw_profile *profile, const char *path, const tw_error *failure);

/* Writes what has changed, but each file at most once a second. */
void tw_profile_write_what_is_due(tw_profile *profile, const tw_sim *sim);
/* The same, at once. */
void tw_profile_flush(tw_profile *profile, const tw_sim *sim);
/* Why the save or a slot is still to be written, or NULL. */
const char *tw_profile_unwritten(const tw_profile *profile);
/* After another copy of the game has written over the save unseen: all that this run changed is due again. */
void tw_profile_save_again(tw_profile *profile);

/* For --print-options: every option as the file and the defaults give it, as a file to start from. */
bool tw_profile_print_options(const tw_game *game, tw_driver driver, const char *options_path, FILE *out,
                              tw_error *error);

#endif
