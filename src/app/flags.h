/* The command-line flags that every game has. */
#ifndef TW_APP_FLAGS_H
#define TW_APP_FLAGS_H

#include <stdio.h>

#include "local/flag_values.h"

/* False for a wrong call. */
bool tw_flags_parse(tw_flags *flags, int argc, char **argv, tw_error *error);
/* That of the first argument, less its folder and extension. */
void tw_flags_program_name(char *name, size_t size, int argc, char **argv);
/* One line of the help. */
void tw_flags_print_one(FILE *file, const char *name);
/* A run that flags drive may have nobody to dismiss a message. */
bool tw_flags_attended(const tw_flags *flags);
void tw_flags_print_help(FILE *file, const char *program, const char *title);

#endif
