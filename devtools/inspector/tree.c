#include "inspector/tree.h"

#include <string.h>

#include <tickwell/math.h>

#include "base/hash.h"

#define NOWHERE UINT64_MAX

typedef struct Walk {
    tw_tree *tree;
    const tw_sim *sim;
    bool reveals; /* It opens what hides the selection. */
} Walk;

uint64_t tw_row_id(const char *path) {
    return tw_hash(path, strlen(path), 0);
}

/* Whether it is open, and where in the list it is or would go. */
static bool find_open(const tw_tree *tree, uint64_t id, size_t *index) {
    const uint64_t *ids = (const void *)tree->open.bytes;
    size_t count = tree->open.size / sizeof id;
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = (low + high) / 2;
        if (ids[middle] < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    *index = low;
    return low < count && ids[low] == id;
}

void tw_tree_set_open(tw_tree *tree, uint64_t id, bool open) {
    size_t index = 0;
    if (find_open(tree, id, &index) == open || !tw_buffer_reserve(&tree->open, sizeof id)) {
        return;
    }
    uint8_t *at = tree->open.bytes + index * sizeof id;
    size_t after = tree->open.size - index * sizeof id;
    if (open) {
        memmove(at + sizeof id, at, after);
        memcpy(at, &id, sizeof id);
        tree->open.size += sizeof id;
    } else {
        memmove(at, at + sizeof id, after - sizeof id);
        tree->open.size -= sizeof id;
    }
}

void tw_tree_select_path(tw_tree *tree, const char *path) {
    tw_path_set(&tree->selection, path);
    tree->selected = tw_row_id(path);
}

void tw_tree_select_row(tw_tree *tree, int index) {
    if (tw_tree_count(tree) > 0) {
        tree->cursor = tw_clamp_int(index, 0, tw_tree_count(tree) - 1);
        const tw_row *row = tw_tree_row(tree, tree->cursor);
        tw_path_set(&tree->selection, tw_row_path(tree, row));
        tree->selected = row->id;
    }
}

/* With the path that has been walked. Returns whether the row is open. */
static bool add_row(const Walk *walk, tw_row row, bool hides_selection) {
    tw_tree *tree = walk->tree;
    const char *path = tw_buffer_text(&tree->walked);
    const uint64_t range[] = {row.from, row.to};
    size_t index = 0;
    row.id = row.to > 0 ? tw_hash(range, sizeof range, tw_row_id(path)) : tw_row_id(path);
    row.path = tree->paths.size;
    if (hides_selection) {
        tw_tree_set_open(tree, row.id, true);
    }
    row.is_open = find_open(tree, row.id, &index);
    tree->cursor = row.id == tree->selected ? tw_tree_count(tree) : tree->cursor;
    return tw_buffer_append(&tree->paths, path, tree->walked.size + 1) &&
           tw_buffer_append(&tree->rows, &row, sizeof row) && row.is_open;
}

static bool holds_selection(const Walk *walk) {
    return walk->reveals &&
           tw_path_is_inside(tw_buffer_text(&walk->tree->selection), tw_buffer_text(&walk->tree->walked));
}

/* Of the child, of the node that has been walked to, in which the selection lies. */
static uint64_t position_of_selection(const Walk *walk) {
    tw_buffer *walked = &walk->tree->walked;
    const char *selection = tw_buffer_text(&walk->tree->selection);
    size_t length = walked->size;
    tw_node child;
    bool exists = holds_selection(walk) &&
                  tw_buffer_append(walked, selection + length, tw_end_of_step(selection, length) - length) &&
                  tw_node_find(walk->sim, tw_buffer_text(walked), &child, NULL);
    tw_path_cut(walked, length);
    return exists ? child.position : NOWHERE;
}

static void add_children(const Walk *walk, const tw_node *parent, int depth);

static void add_child(const Walk *walk, const tw_node *child, int depth) {
    size_t length = walk->tree->walked.size;
    tw_path_add_step(&walk->tree->walked, child);
    if (add_row(walk, (tw_row){.depth = depth}, holds_selection(walk)) && tw_node_is_branch(child)) {
        add_children(walk, child, depth + 1);
    }
    tw_path_cut(&walk->tree->walked, length);
}

/* A range with nothing in it is left out. */
static void add_positions(const Walk *walk, const tw_node *parent, uint64_t from, uint64_t to, int depth) {
    tw_node child;
    if (to - from <= TW_ROWS_IN_RANGE) {
        for (uint64_t position = from; position < to; position++) {
            if (tw_node_child(walk->sim, parent, position, &child)) {
                add_child(walk, &child, depth);
            }
        }
        return;
    }
    uint64_t step = TW_ROWS_IN_RANGE;
    while ((to - from - 1) / step >= TW_ROWS_IN_RANGE) {
        step *= TW_ROWS_IN_RANGE;
    }
    uint64_t wanted = position_of_selection(walk);
    for (uint64_t cursor = from;
         cursor < to && tw_node_next(walk->sim, parent, &cursor, &child) && child.position < to;) {
        tw_row range = {.from = child.position / step * step, .depth = depth};
        cursor = range.to = to - range.from < step ? to : range.from + step;
        if (add_row(walk, range, wanted >= range.from && wanted < range.to)) {
            add_positions(walk, parent, range.from, range.to, depth + 1);
        }
    }
}

/* A struct has no ranges, since its members are looked for by name. Nor has a large pool with few items. */
static bool is_listed_whole(const tw_sim *sim, const tw_node *parent) {
    double count = 0;
    if (parent->type == NULL || parent->type->kind == TW_TYPE_ARRAY || parent->type->form == TW_FORM_GRID) {
        return false;
    }
    return parent->type->form == TW_FORM_PLAIN ||
           (tw_node_number(sim, parent, &count) && count <= TW_ROWS_IN_RANGE);
}

static void add_children(const Walk *walk, const tw_node *parent, int depth) {
    if (depth > 0 && !is_listed_whole(walk->sim, parent)) {
        add_positions(walk, parent, 0, tw_node_span(walk->sim, parent), depth);
        return;
    }
    tw_node child;
    for (uint64_t cursor = 0; tw_node_next(walk->sim, parent, &cursor, &child);) {
        add_child(walk, &child, depth);
    }
}

static void begin_listing(tw_tree *tree) {
    tw_buffer_clear(&tree->rows);
    tw_buffer_clear(&tree->paths);
    tw_buffer_clear(&tree->walked);
}

static void end_listing(tw_tree *tree) {
    tree->cursor = tw_max_int(tw_min_int(tree->cursor, tw_tree_count(tree) - 1), 0);
    if (tree->selection.size == 0) {
        tw_tree_select_row(tree, 0);
    }
}

void tw_tree_list(tw_tree *tree, const tw_sim *sim) {
    const tw_node root = tw_root_node(sim);
    begin_listing(tree);
    add_children(&(Walk){tree, sim, true}, &root, 0);
    end_listing(tree);
}

void tw_tree_list_results(tw_tree *tree, const tw_sim *sim, const tw_buffer *results) {
    const Walk walk = {tree, sim, false};
    begin_listing(tree);
    for (size_t at = 0; at < results->size; at += strlen((const char *)results->bytes + at) + 1) {
        const char *path = (const char *)results->bytes + at;
        tw_node node;
        tw_path_set(&tree->walked, path);
        if (add_row(&walk, (tw_row){.is_result = true}, false) && tw_node_find(sim, path, &node, NULL) &&
            tw_node_is_branch(&node)) {
            add_children(&walk, &node, 1);
        }
    }
    end_listing(tree);
}

void tw_tree_free(tw_tree *tree) {
    tw_buffer_free(&tree->rows);
    tw_buffer_free(&tree->paths);
    tw_buffer_free(&tree->open);
    tw_buffer_free(&tree->selection);
    tw_buffer_free(&tree->walked);
}
