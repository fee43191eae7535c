/* Every parser of ours behind one signature, for libFuzzer and for the seeded mutations. Each also uses what
 * it has read as the engine would, and frees it. */
#ifndef TEST_FUZZ_PARSERS_H
#define TEST_FUZZ_PARSERS_H

#include <tickwell/core.h>

#define PARSED_FILE "fuzz"

typedef struct parser {
    const char *name;
    /* Whether the bytes were accepted. If not, the error starts with PARSED_FILE. */
    bool (*parse)(const uint8_t *bytes, size_t size, tw_error *error);
} parser;

/* Ends with a NULL name. */
extern const parser parsers[];

#endif
