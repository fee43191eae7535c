#ifndef TEST_FIELDS_OTHER_UNIT_H
#define TEST_FIELDS_OTHER_UNIT_H

#include <tickwell/tickwell.h>

typedef enum { CALM, ANGRY, AFRAID, MOOD_COUNT } Mood;

/* The test and the library both see this one. */
typedef struct {
    int32_t mood;    /* Only the library says what it holds. */
    int32_t secret;  /* The test keeps a Mood in it, and the library a number. */
    tw_offset trail; /* The test takes it, and the library reads it. */
} Shared;

void use_in_library(tw_sim *sim, Shared *shared);
size_t size_of_library_local(void);

#endif
