/* The inspector's rows: the part of the state's tree that is open, as a list. A row holds a path and no node,
 * so it is safe to use after state has changed. A branch with many children has them in *ranges*, and those
 * in ranges again, so listing takes time by what is open and not by the size of state. */
#ifndef TW_INSPECTOR_TREE_H
#define TW_INSPECTOR_TREE_H

#include "inspector/paths.h"

enum { TW_ROWS_IN_RANGE = 100 };

typedef struct tw_row {
    uint64_t id;       /* The same at every tick, and for all code. */
    size_t path;       /* Where it starts in the tree's `paths`. A range has its branch's. */
    uint64_t from, to; /* A range's positions. Both are zero in any other row. */
    int depth;
    bool is_open;
    bool is_result; /* Of a search. */
} tw_row;

/* Zeroed, a tree has nothing open or selected. */
typedef struct tw_tree {
    tw_buffer rows, paths;
    tw_buffer open;      /* The ids of rows, in order. */
    tw_buffer selection; /* A path, which need not name anything at this tick. */
    uint64_t selected;   /* The id of its row. */
    int cursor;          /* The index of that row, or of where it last was. */
    tw_buffer walked;
} tw_tree;

/* Lists all of state, and opens whatever hides the selection. */
void tw_tree_list(tw_tree *tree, const tw_sim *sim);
/* Lists only these paths, each of which ends in a zero. */
void tw_tree_list_results(tw_tree *tree, const tw_sim *sim, const tw_buffer *results);
void tw_tree_free(tw_tree *tree);

/* These three show in the next listing. */
void tw_tree_set_open(tw_tree *tree, uint64_t id, bool open);
void tw_tree_select_path(tw_tree *tree, const char *path);
/* The nearest row, if there is none at `index`. */
void tw_tree_select_row(tw_tree *tree, int index);

/* The id of the row that has this path. */
uint64_t tw_row_id(const char *path);

static inline int tw_tree_count(const tw_tree *tree) {
    return (int)(tree->rows.size / sizeof(tw_row));
}

static inline const tw_row *tw_tree_row(const tw_tree *tree, int index) {
    return (const tw_row *)(const void *)tree->rows.bytes + index;
}

static inline const char *tw_row_path(const tw_tree *tree, const tw_row *row) {
    return (const char *)tree->paths.bytes + row->path;
}

/* NULL if the selection is not listed. */
static inline const tw_row *tw_tree_selected_row(const tw_tree *tree) {
    bool is_listed =
        tree->cursor < tw_tree_count(tree) && tw_tree_row(tree, tree->cursor)->id == tree->selected;
    return is_listed ? tw_tree_row(tree, tree->cursor) : NULL;
}

#endif
