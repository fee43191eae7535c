/* The subcommands of `tickwell`. To add one, define a tw_command in a file of its own and list it in main.c.
 */
#ifndef TW_TOOLS_COMMAND_H
#define TW_TOOLS_COMMAND_H

#include <tickwell/core.h>

/* These are the program's exit statuses. */
typedef enum tw_outcome { TW_DONE = 0, TW_FAILED = 1, TW_WRONG_CALL = 2 } tw_outcome;

typedef struct tw_command {
    const char *name; /* One word, or a group's and its own. */
    const char *arguments;
    const char *summary;
    const char *details;
    /* Gets the arguments after its name. Unless it is done, it sets the error, which the caller prints. */
    tw_outcome (*run)(int count, char **arguments, tw_error *error);
} tw_command;

extern const tw_command tw_command_new;
extern const tw_command tw_command_run;
extern const tw_command tw_command_ship;
extern const tw_command tw_command_relay;
extern const tw_command tw_command_setup;
extern const tw_command tw_command_check;
extern const tw_command tw_command_words;
extern const tw_command tw_command_shrink;
extern const tw_command tw_command_upgrade;
extern const tw_command tw_command_asset_info;
extern const tw_command tw_command_asset_convert;

#endif
