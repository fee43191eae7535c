/* What random_edits.py writes: for each random edit, one side of it in each of two files. */
#ifndef TEST_CARRY_RANDOM_EDITS_H
#define TEST_CARRY_RANDOM_EDITS_H

#include <string.h>

#include <tickwell/tickwell.h>

typedef struct Side {
    const char *type; /* NULL ends the table. */
    size_t size;
    void (*run)(tw_sim *sim); /* Fills the state, or checks it. */
} Side;

extern const Side before_edits[], after_edits[];

bool is_zero(const void *bytes, size_t size);
void check_survivor(bool holds, int line);

#define CHECK(condition) check_survivor(condition, __LINE__)

#endif
