#include "sim/names.h"

#include <tickwell/internal/warnings.h>
#include <tickwell/memory.h>

static const char *name_of_row(const void *rows, size_t row_size, int row) {
    return *(const char *const *)(const void *)((const char *)rows + (size_t)row * row_size);
}

bool tw_names_gather_rows(tw_names *names, const char *table, const void *rows, int count, size_t row_size,
                          tw_error *error) {
    *names = (tw_names){table, tw_alloc((size_t)count * sizeof(tw_id)), count};
    if (names->ids == NULL) {
        return tw_fail(error, "not enough memory for the game's .%s", table);
    }
    for (int row = 0; row < count; row++) {
        const char *name = name_of_row(rows, row_size, row);
        if (name == NULL) {
            return tw_fail(error, "row %d of the game's .%s has no name", row, table);
        }
        int twin = tw_names_find(names, tw_id_of(name));
        if (twin >= 0) {
            return tw_fail(error, "\"%s\" and \"%s\" in the game's .%s can't be told apart; rename one",
                           name_of_row(rows, row_size, twin), name, table);
        }
        names->ids[row] = tw_id_of(name);
    }
    return true;
}

void tw_names_free(tw_names *names) {
    tw_free(names->ids, (size_t)names->count * sizeof(tw_id));
}

int tw_names_find(const tw_names *names, tw_id name) {
    for (int row = 0; row < names->count; row++) {
        if (names->ids[row] == name) {
            return row;
        }
    }
    return -1;
}

int tw_names_require(const tw_names *names, const char *name, const char *caller) {
    int row = tw_names_find(names, tw_id_of(name));
    if (row < 0) {
        TW_MISUSE(caller, "the game's .%s has no \"%s\"", names->table, name != NULL ? name : "(null)");
    }
    return row;
}
