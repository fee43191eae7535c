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

/* After a model, each line ">>>NAME" starts a file that lies beside it. */
bool parse_md3(const uint8_t *bytes, size_t size, tw_error *error);
bool parse_bsp(const uint8_t *bytes, size_t size, tw_error *error);
bool parse_font(const uint8_t *bytes, size_t size, tw_error *error);
bool parse_bmfont(const uint8_t *bytes, size_t size, tw_error *error);
bool parse_text(const uint8_t *bytes, size_t size, tw_error *error);
bool parse_shader(const uint8_t *bytes, size_t size, tw_error *error);
bool parse_csv(const uint8_t *bytes, size_t size, tw_error *error);
bool parse_po(const uint8_t *bytes, size_t size, tw_error *error);
bool parse_zip(const uint8_t *bytes, size_t size, tw_error *error);
/* A slot's file, whose checksum is not looked at, or its contents alone, not compressed. */
bool parse_slot(const uint8_t *bytes, size_t size, tw_error *error);
/* Packets, which are never refused aloud: what a player sends, what a relay does, and sealed datagrams. */
bool parse_from_player(const uint8_t *bytes, size_t size, tw_error *error);
bool parse_from_relay(const uint8_t *bytes, size_t size, tw_error *error);
bool parse_sealed(const uint8_t *bytes, size_t size, tw_error *error);
/* The relay's own: a browser's first two packets, and a request for metrics. */
bool parse_stun(const uint8_t *bytes, size_t size, tw_error *error);
bool parse_client_hello(const uint8_t *bytes, size_t size, tw_error *error);
bool parse_scrape_request(const uint8_t *bytes, size_t size, tw_error *error);

#endif
