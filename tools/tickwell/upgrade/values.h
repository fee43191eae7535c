/* What a file's tokens tell of a value, with no compiler to ask. */
#ifndef TW_UPGRADE_VALUES_H
#define TW_UPGRADE_VALUES_H

#include "source.h"

/* Whether it is a number, a vector or a colour written as zeroes. */
bool tw_source_is_zero(const tw_source *source, tw_token_span span);
/* Whether it is, or has a branch that is, or is a name that the file gives a zero or leaves to a caller. */
bool tw_source_may_be_zero(const tw_source *source, tw_token_span value);
/* Whether it is compared with a zero, or is a condition by itself. */
bool tw_source_is_tested_for_zero(const tw_source *source, tw_token_span value);
/* Tells the author what a zero in that field stood for. */
void tw_source_note_zero(tw_source *source, int at, const char *field, const char *usual);
/* Whether it is one number, and not a vector or a colour. False if that is unknown. */
bool tw_source_is_number(const tw_source *source, int first);

/* The last word of the type if this name is being declared, and otherwise zero. */
int tw_source_declared_type(const tw_source *source, int name);
/* The same for the nearest earlier declaration of the variable that is named here. */
int tw_source_type_of(const tw_source *source, int name);

#endif
