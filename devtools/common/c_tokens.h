/* Splits C into tokens. */
#ifndef TW_COMMON_C_TOKENS_H
#define TW_COMMON_C_TOKENS_H

#include "base/buffer.h"

typedef struct tw_c_token {
    const char *text;
    uint32_t length;
    uint32_t packing; /* A hash of the `#pragma pack` lines in force. */
    bool word; /* An identifier, a keyword or a number. Other tokens are one character, or a literal. */
    bool own;  /* It is from neither a system header nor one of the engine's. */
} tw_c_token;

/* For the output of a preprocessor. Appends a tw_c_token for each, which points into `text`. An empty one
 * comes first, and another last. */
void tw_c_tokenize(const char *text, tw_buffer *tokens);
/* The same for source as it was written. Comments are left out, and directives are tokens like any others. */
void tw_c_tokenize_source(const char *text, tw_buffer *tokens);

#endif
