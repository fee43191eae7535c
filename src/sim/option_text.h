/* Turns an option's value, as a person might write it, into the one spelling that state holds. */
#ifndef TW_SIM_OPTION_TEXT_H
#define TW_SIM_OPTION_TEXT_H

#include <tickwell/options.h>

/* The error says what was expected. */
bool tw_option_clean(const tw_option *row, const char *text, char clean[TW_MAX_OPTION_TEXT], tw_error *error);
/* The row's default. False if the row does not allow it. */
bool tw_option_initial(const tw_option *row, char clean[TW_MAX_OPTION_TEXT], tw_error *error);
/* To six decimals, whatever the locale. */
void tw_option_write_number(double number, char text[TW_MAX_OPTION_TEXT]);

/* Bindings are names of controls with commas between them. */
bool tw_bindings_read(const char *text, tw_bindings *bindings, tw_error *error);
void tw_bindings_write(const tw_bindings *bindings, char text[TW_MAX_OPTION_TEXT]);

#endif
