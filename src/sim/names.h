/* The ids of the rows of one of a game's tables. State refers to rows by these, so that a reload may move
 * or reorder them. */
#ifndef TW_SIM_NAMES_H
#define TW_SIM_NAMES_H

#include <tickwell/core.h>

typedef struct tw_names {
    const char *table; /* Its field in tw_game, for messages. */
    tw_id *ids;
    int count;
} tw_names;

/* For any table whose rows start with their name. Fails for a row with no name, or two with one. */
#define tw_names_gather(names, game, field, error)                                 \
    tw_names_gather_rows((names), #field, (game)->field.rows, (game)->field.count, \
                         sizeof *(game)->field.rows, (error))
bool tw_names_gather_rows(tw_names *names, const char *table, const void *rows, int count, size_t row_size,
                          tw_error *error);
void tw_names_free(tw_names *names);

/* The row, or minus one. */
int tw_names_find(const tw_names *names, tw_id name);
/* The same, after an assertion that names `caller` if there is none. */
int tw_names_require(const tw_names *names, const char *name, const char *caller);

#endif
