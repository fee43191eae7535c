/* The files that fixtures/ writes, and what each should decode to. */
#ifndef TEST_FORMATS_FIXTURE_H
#define TEST_FORMATS_FIXTURE_H

#include "support/support.h"

#include "formats/aseprite.h"
#include "formats/sound.h"

typedef struct fixture {
    const char *name;
    const char *detail; /* A good file's tolerance, or a part of a bad one's error. */
    tw_buffer file, expected;
} fixture;

/* A picture is a sprite with no frames. */
typedef struct decoded {
    tw_aseprite sprite;
    tw_pcm pcm;
    tw_error error;
} decoded;

tw_buffer read_fixture(const char *name);
/* `kind` is "picture", "sound" or "bad". Fails if there are none, or if a visit leaks. */
void each_fixture(const char *kind, void (*visit)(const fixture *file));

/* Decodes a copy of exactly `size` bytes, so that a sanitizer sees a read past them. It also checks that a
 * failure names the file and leaves nothing behind. */
bool decode_any(const char *name, const uint8_t *bytes, size_t size, decoded *result);
void decoded_free(decoded *result);
bool is_as_expected(const fixture *file, const decoded *result);

#endif
