/* The command-line flags that every game has. */
#ifndef TW_APP_FLAGS_H
#define TW_APP_FLAGS_H

#include <stdio.h>

#include <tickwell/core.h>
#include <tickwell/internal/description.h>

#include "data/fit.h"
#include "local/driver.h"

typedef enum tw_renderer_choice { TW_RENDERER_ANY, TW_RENDERER_GL, TW_RENDERER_SOFT } tw_renderer_choice;

typedef struct tw_flag_number {
    bool given;
    uint64_t value;
} tw_flag_number;

/* Only src/online reads their values. */
typedef struct tw_room_flags {
    bool is_any_given;
    bool host, lan;
    const char *relay, *join, *watch, *net, *name;
    tw_flag_number wait_for, seats;
} tw_room_flags;

/* The strings point into the arguments. */
typedef struct tw_flags {
    bool help, headless, monkey, hash, print_options;
    tw_flag_number ticks, seed;
    tw_renderer_choice renderer;
    tw_window_shape window; /* Zeroed unless it is given. */
    const char *input, *record, *replay, *screenshot, *audio_out, *options, *language;
    /* The timeline's. */
    bool timeline, print_state;
    const char *gif, *trace;
    tw_flag_number gif_from;
    tw_room_flags room;
    /* From the program, not its arguments. */
    const struct tw_tools *tools;                                          /* May be NULL. */
    bool (*state_printer)(const tw_sim *sim, FILE *file, tw_error *error); /* If there is a timeline. */
    const tw_source_file *sources;                                         /* May be NULL. */
    const char *system_languages;                                          /* May be NULL. */
    bool records_unread; /* All input is recorded, for code that may yet come to read it. */
} tw_flags;

/* False for a wrong call. */
bool tw_flags_parse(tw_flags *flags, int argc, char **argv, tw_error *error);
/* That of the first argument, less its folder and extension. */
void tw_flags_program_name(char *name, size_t size, int argc, char **argv);
/* One line of the help. */
void tw_flags_print_one(FILE *file, const char *name);
/* Who plays the run. A replay has the recorded player's options and files, and a monkey's are random: neither
 * may take over the screen or touch the disk. */
tw_driver tw_flags_driver(const tw_flags *flags);
/* Whether that is the player. */
bool tw_flags_for_player(const tw_flags *flags);
/* A test must give the same result on every machine. */
bool tw_flags_follow_system(const tw_flags *flags);
/* A run that flags drive may have nobody to dismiss a message. */
bool tw_flags_attended(const tw_flags *flags);
void tw_flags_print_help(FILE *file, const char *program, const char *title, bool goes_online);

static inline bool tw_flags_enter_room(const tw_flags *flags) {
    return flags->room.host || flags->room.join != NULL || flags->room.watch != NULL;
}

#endif
