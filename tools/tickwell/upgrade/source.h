/* A game's source file as tokens that can be edited. All that is not edited, comments and line ends included,
 * comes out byte for byte as it went in. */
#ifndef TW_UPGRADE_SOURCE_H
#define TW_UPGRADE_SOURCE_H

#include "common/c_tokens.h"

typedef struct tw_source {
    const char *path;
    tw_buffer text;
    tw_buffer tokens; /* Of tw_c_token. */
    tw_buffer edits;  /* One for each token. */
    tw_buffer added;  /* The edits' texts. */
    int count;        /* Real tokens are from 1 up to this. Any other index is an empty token. */
    int notes;
} tw_source;

/* Tokens from `first` up to `end`. */
typedef struct tw_token_span {
    int first, end;
} tw_token_span;

bool tw_source_read(tw_source *source, const char *path, tw_error *error);
void tw_source_free(tw_source *source);
/* Appends the edited text. */
void tw_source_write(const tw_source *source, tw_buffer *text);

tw_c_token tw_source_token(const tw_source *source, int index);
/* Whether the token is one of `choices`, which have spaces between them. */
bool tw_source_is(const tw_source *source, int index, const char *choices);
bool tw_source_is_name(const tw_source *source, int index);
/* The bracket that pairs with this one, in either direction, or an index past that end. */
int tw_source_partner(const tw_source *source, int index);
/* The comma, semicolon or closing bracket that ends the expression which starts here. */
int tw_source_end_of_expression(const tw_source *source, int first);
bool tw_source_same(const tw_source *source, int first, int second);
/* The `.` or the start of the `->` before a field's name; zero if there is neither. */
int tw_source_accessor_before(const tw_source *source, int name);

/* Takes out the tokens and the space between them, and puts the text in their place. */
void tw_source_replace(tw_source *source, tw_token_span span, const char *format, ...) TW_PRINTF(3, 4);
void tw_source_prefix(tw_source *source, int index, const char *format, ...) TW_PRINTF(3, 4);
bool tw_source_is_replaced(const tw_source *source, int index);
/* Tells the author of something there to look at. */
void tw_source_note(tw_source *source, int index, const char *format, ...) TW_PRINTF(3, 4);

static inline tw_token_span tw_span_of(int index) {
    return (tw_token_span){index, index + 1};
}

#endif
