#include "sim/grid/tree.h"

#include <string.h>

#include <tickwell/debug.h>

#include "base/cpu.h"
#include "base/hash.h"

uint64_t tw_new_stamp(void) {
    static _Atomic uint64_t last;
    return atomic_fetch_add_explicit(&last, 1, memory_order_relaxed) + 1;
}

static bool is_branch(const tw_grid_node *node) {
    return node->shift != 0;
}

static tw_grid_node **children_of(tw_grid_node *branch) {
    return (tw_grid_node **)tw_grid_contents(branch);
}

static uint32_t child_index(uint32_t shift, uint32_t x, uint32_t y) {
    return tw_grid_index(x >> shift, y >> shift, TW_BRANCH_SHIFT);
}

static tw_grid_node **link_towards(tw_grid_node *branch, uint32_t x, uint32_t y) {
    return &children_of(branch)[child_index(branch->shift, x, y)];
}

/* The bits that the coordinates of all its cells have in common. */
static uint32_t common_bits(uint32_t shift) {
    return (uint32_t)(UINT64_MAX << (shift != 0 ? shift + TW_BRANCH_SHIFT : TW_CHUNK_SHIFT));
}

static uint32_t bits_that_differ(const tw_grid_node *node, uint32_t x, uint32_t y) {
    return ((x ^ node->x) | (y ^ node->y)) & common_bits(node->shift);
}

static bool covers(const tw_grid_node *node, uint32_t x, uint32_t y) {
    return bits_that_differ(node, x, y) == 0;
}

/* Of the branch that would part a node from a cell outside it. */
static uint32_t shift_of_fork(const tw_grid_node *node, uint32_t x, uint32_t y) {
    uint32_t shift = TW_CHUNK_SHIFT;
    while ((bits_that_differ(node, x, y) & common_bits(shift)) != 0) {
        shift += TW_BRANCH_SHIFT;
    }
    return shift;
}

/* An atomic operation waits for the one before, so their cache misses would not overlap. */
static void prefetch_children(tw_grid_node *node) {
    for (int i = 0; is_branch(node) && i < TW_BRANCH_CHILDREN; i++) {
        tw_prefetch(children_of(node)[i], 0);
    }
}

tw_grid_node *tw_tree_retain(tw_grid_node *root) {
    if (root != NULL) {
        atomic_fetch_add_explicit(&tw_header_of(root)->references, 1, memory_order_relaxed);
    }
    return root;
}

void tw_tree_release(tw_grid_node *root) {
    if (root == NULL ||
        atomic_fetch_sub_explicit(&tw_header_of(root)->references, 1, memory_order_acq_rel) > 1) {
        return;
    }
    prefetch_children(root);
    for (int i = 0; is_branch(root) && i < TW_BRANCH_CHILDREN; i++) {
        tw_tree_release(children_of(root)[i]);
    }
    tw_grid_node_give_back(root);
}

/* A tree skips the levels at which it does not fork, so only the chunk can say whether it is the right one.
 */
tw_grid_node *tw_tree_find(tw_grid_node *root, uint32_t x, uint32_t y) {
    while (root != NULL && is_branch(root)) {
        root = *link_towards(root, x, y);
    }
    return tw_chunk_has(root, x, y) ? root : NULL;
}

static tw_grid_node *make(uint32_t shift, uint32_t cell_size, uint32_t x, uint32_t y, uint64_t stamp) {
    tw_grid_node *node = tw_grid_node_take(cell_size);
    if (node != NULL) {
        *node = (tw_grid_node){x & common_bits(shift), y & common_bits(shift), shift, cell_size, stamp};
        tw_header_of(node)->chunk_count = !is_branch(node);
        memset(tw_grid_contents(node), 0, tw_contents_size(cell_size));
    }
    return node;
}

static tw_grid_node *open_node(tw_grid_node **link, uint64_t stamp) {
    tw_grid_node *node = *link;
    tw_node_header *header = tw_header_of(node);
    if (node->stamp == stamp) {
        return node;
    }
    if (atomic_load_explicit(&header->references, memory_order_acquire) == 1) {
        node->stamp = stamp;
        header->hash = 0;
        atomic_store_explicit(&header->clean_of, 0, memory_order_relaxed);
        return node;
    }
    prefetch_children(node);
    tw_grid_node *copy = tw_grid_node_take(node->cell_size);
    if (copy == NULL) {
        return NULL;
    }
    *copy = *node;
    copy->stamp = stamp;
    tw_header_of(copy)->chunk_count = header->chunk_count;
    memcpy(tw_grid_contents(copy), tw_grid_contents(node), tw_contents_size(node->cell_size));
    for (int i = 0; is_branch(copy) && i < TW_BRANCH_CHILDREN; i++) {
        tw_tree_retain(children_of(copy)[i]);
    }
    tw_tree_release(node);
    return *link = copy;
}

/* Those branches must be open. */
static void count_above(tw_grid_node *root, uint32_t x, uint32_t y, int change) {
    for (tw_grid_node *node = root; is_branch(node); node = *link_towards(node, x, y)) {
        tw_header_of(node)->chunk_count += (uint32_t)change;
    }
}

tw_grid_node *tw_tree_open(tw_grid_node **root, uint32_t cell_size, uint32_t x, uint32_t y, uint64_t stamp) {
    tw_grid_node **link = root;
    while (*link != NULL && covers(*link, x, y)) {
        tw_grid_node *node = open_node(link, stamp);
        if (node == NULL || !is_branch(node)) {
            return node;
        }
        link = link_towards(node, x, y);
    }
    tw_grid_node *chunk = make(0, cell_size, x, y, stamp);
    if (chunk == NULL) {
        return NULL;
    }
    tw_grid_node *other = *link;
    if (other != NULL) {
        tw_grid_node *fork = make(shift_of_fork(other, x, y), 0, x, y, stamp);
        if (fork == NULL) {
            tw_tree_release(chunk);
            return NULL;
        }
        tw_header_of(fork)->chunk_count = tw_header_of(other)->chunk_count;
        *link_towards(fork, other->x, other->y) = other;
        *link = fork;
        link = link_towards(fork, x, y);
    }
    *link = chunk;
    count_above(*root, x, y, 1);
    return chunk;
}

static void remove_if_no_fork(tw_grid_node **link) {
    tw_grid_node *branch = *link;
    tw_grid_node *only = NULL;
    for (int i = 0; i < TW_BRANCH_CHILDREN; i++) {
        tw_grid_node *child = children_of(branch)[i];
        if (child != NULL && only != NULL) {
            return;
        }
        only = child != NULL ? child : only;
    }
    *link = tw_tree_retain(only);
    tw_tree_release(branch);
}

bool tw_tree_remove(tw_grid_node **root, uint32_t x, uint32_t y, uint64_t stamp) {
    if (tw_tree_find(*root, x, y) == NULL) {
        return true;
    }
    tw_grid_node **parent = NULL;
    tw_grid_node **link = root;
    while (is_branch(*link)) {
        if (open_node(link, stamp) == NULL) {
            return false;
        }
        parent = link;
        link = link_towards(*parent, x, y);
    }
    count_above(*root, x, y, -1);
    tw_tree_release(*link);
    *link = NULL;
    if (parent != NULL) {
        remove_if_no_fork(parent);
    }
    return true;
}

static tw_grid_node *first_from_child(tw_grid_node *branch, uint32_t index) {
    for (; index < TW_BRANCH_CHILDREN; index++) {
        if (children_of(branch)[index] != NULL) {
            return tw_tree_first(children_of(branch)[index]);
        }
    }
    return NULL;
}

tw_grid_node *tw_tree_first(tw_grid_node *root) {
    return root != NULL && is_branch(root) ? first_from_child(root, 0) : root;
}

tw_grid_node *tw_tree_next(tw_grid_node *root, uint32_t x, uint32_t y) {
    if (root != NULL && !covers(root, x, y)) {
        const uint32_t shift = shift_of_fork(root, x, y);
        return child_index(shift, root->x, root->y) > child_index(shift, x, y) ? tw_tree_first(root) : NULL;
    }
    if (root == NULL || !is_branch(root)) {
        return NULL;
    }
    tw_grid_node *next = tw_tree_next(*link_towards(root, x, y), x, y);
    return next != NULL ? next : first_from_child(root, child_index(root->shift, x, y) + 1);
}

tw_grid_node *tw_tree_nth(tw_grid_node *root, uint32_t n) {
    TW_ASSERT(n < tw_header_of(root)->chunk_count, "there is no such chunk");
    while (is_branch(root)) {
        tw_grid_node **child = children_of(root);
        for (; *child == NULL || n >= tw_header_of(*child)->chunk_count; child++) {
            n -= *child != NULL ? tw_header_of(*child)->chunk_count : 0;
        }
        root = *child;
    }
    return root;
}

static uint64_t hash_chunk(tw_grid_node *chunk) {
    const uint64_t parts[] = {tw_hash(tw_grid_contents(chunk), tw_contents_size(chunk->cell_size), 0),
                              (uint64_t)chunk->y << 32 | chunk->x};
    const uint64_t hash = tw_hash(parts, sizeof parts, 0);
    return hash != 0 ? hash : 1;
}

uint64_t tw_tree_hash(tw_grid_node *root, uint64_t open_from) {
    if (root == NULL || tw_header_of(root)->hash != 0) {
        return root != NULL ? tw_header_of(root)->hash : 0;
    }
    uint64_t hash = is_branch(root) ? 0 : hash_chunk(root);
    for (int i = 0; is_branch(root) && i < TW_BRANCH_CHILDREN; i++) {
        hash += tw_tree_hash(children_of(root)[i], open_from);
    }
    if (root->stamp < open_from) {
        tw_header_of(root)->hash = hash;
    }
    return hash;
}

bool tw_tree_visit(tw_grid_node *root, uint64_t open_from, tw_name_kind kind, tw_cell_visitor *visit,
                   void *user) {
    const unsigned bit = 1U << kind;
    if (root == NULL ||
        (atomic_load_explicit(&tw_header_of(root)->clean_of, memory_order_relaxed) & bit) != 0) {
        return false;
    }
    bool has_marks = !is_branch(root) &&
                     visit(user, (tw_bytes){tw_grid_contents(root), tw_contents_size(root->cell_size)});
    for (int i = 0; is_branch(root) && i < TW_BRANCH_CHILDREN; i++) {
        has_marks = tw_tree_visit(children_of(root)[i], open_from, kind, visit, user) || has_marks;
    }
    if (!has_marks && root->stamp < open_from) {
        atomic_fetch_or_explicit(&tw_header_of(root)->clean_of, bit, memory_order_relaxed);
    }
    return has_marks;
}

size_t tw_tree_bytes_only_in(tw_grid_node *root, tw_grid_node *other) {
    while (root != NULL && root != other && other != NULL && other->shift > root->shift &&
           covers(other, root->x, root->y)) {
        other = *link_towards(other, root->x, root->y);
    }
    if (root == NULL || root == other) {
        return 0;
    }
    const bool are_twins = other != NULL && other->shift == root->shift;
    size_t bytes = TW_GRID_NODE_SIZE + tw_contents_size(root->cell_size);
    for (int i = 0; is_branch(root) && i < TW_BRANCH_CHILDREN; i++) {
        bytes += tw_tree_bytes_only_in(children_of(root)[i], are_twins ? children_of(other)[i] : other);
    }
    return bytes;
}
