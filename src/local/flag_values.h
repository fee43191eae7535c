/* What the command line asks of this run. app/flags.h parses it. */
#ifndef TW_LOCAL_FLAG_VALUES_H
#define TW_LOCAL_FLAG_VALUES_H

#include <tickwell/core.h>
#include <tickwell/internal/description.h>

typedef enum tw_renderer_choice { TW_RENDERER_ANY, TW_RENDERER_GL, TW_RENDERER_SOFT } tw_renderer_choice;

typedef struct tw_flag_number {
    bool given;
    uint64_t value;
} tw_flag_number;

/* The strings point into the arguments. */
typedef struct tw_flags {
    bool help, headless, monkey, hash, print_options;
    tw_flag_number ticks, seed;
    tw_renderer_choice renderer;
    const char *input, *record, *replay, *screenshot, *audio_out, *options;
    /* The timeline's. */
    bool timeline;
    const char *gif, *trace;
    tw_flag_number gif_from;
    /* From the program, not its arguments. */
    const struct tw_tools *tools;  /* May be NULL. */
    const tw_source_file *sources; /* May be NULL. */
    bool records_unread;           /* All input is recorded, for code that may yet come to read it. */
} tw_flags;

/* Whether the run is the player's own. A replay has the recorded player's options and files, and a monkey's
 * are random: neither may take over the screen or touch the disk. */
static inline bool tw_flags_for_player(const tw_flags *flags) {
    return !flags->headless && !flags->monkey && flags->replay == NULL;
}

#endif
