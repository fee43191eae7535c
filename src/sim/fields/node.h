/* State as a tree, for tools. A *node* is one value in it, and a *path* names one as C would:
 *
 *     hero.position.x          in the game's struct
 *     enemies[3].health        an item of an array, a pool, a list or a vector
 *     prices["sword"]          an item of a dictionary
 *     world[-4,17].heat        a cell of a grid
 *     @scenes[0].timer         a scene's own state, from the bottom of the stack
 *     @arena[1][5].depth       a piece of the arena, oldest first
 *     @heap[7].next            a block that a tw_ref names
 *     @processes[12].count     a process's data, by its id
 *     @events[0].damage        the payload of a posted event
 *     @engine.random
 *
 * A tw_offset or a tw_ref that names something has that as its one child, `*`, as in `level.*[5].depth`.
 * Types come from the table in the game's description. A node lasts until state next changes. */
#ifndef TW_SIM_FIELDS_NODE_H
#define TW_SIM_FIELDS_NODE_H

#include <stdio.h>

#include "base/buffer.h"
#include "sim/fields/table.h"

enum { TW_MAX_NODE_NAME = 96 };

typedef struct tw_node {
    const tw_type *type;  /* NULL for @scenes and its kin. Bytes of no known type are opaque. */
    const uint8_t *bytes; /* In state. */
    uint32_t size;
    uint64_t position; /* In its parent. */
    uint8_t group;     /* Unless zero, it only gathers others, as the root and a grid's chunk do. */
    /* The engine relies on its value, as on a pool's count or an offset, so no tool may set it. */
    bool is_protected;
    bool is_link;      /* It is a `*`, and so is also somewhere else in the tree. */
    const char *label; /* The name of a scene, of a process's kind or of an event's type; otherwise NULL. */
    /* Inside a grid: its TW_GRID in state, and the cell's coordinates. Elsewhere `grid` is NULL. */
    const uint8_t *grid;
    int32_t x, y;
    tw_source_line place;        /* Of the game's own member that holds it. */
    char name[TW_MAX_NODE_NAME]; /* Its step of a path: `health`, `[3]` or `@scenes`. */
} tw_node;

/* Its children are the fields of the game's struct, and then the groups that have anything. */
tw_node tw_root_node(const tw_sim *sim);
/* A node's children lie at *positions* from zero up to its span. For an array, a pool, a list or a vector,
 * a position is an index. Some are empty: a free slot, a cell of zeroes in a grid's chunk, a member named
 * `unused`. Text has none. */
uint64_t tw_node_span(const tw_sim *sim, const tw_node *parent);
/* False if that position is empty. */
bool tw_node_child(const tw_sim *sim, const tw_node *parent, uint64_t position, tw_node *child);
/* Walks the children, from a `cursor` of zero or any other position. */
bool tw_node_next(const tw_sim *sim, const tw_node *parent, uint64_t *cursor, tw_node *child);
/* The child whose bytes include that one. */
bool tw_node_child_around(const tw_sim *sim, const tw_node *parent, const uint8_t *address, tw_node *child);
/* Whether it is the kind of thing that has children, even if it has none now. */
bool tw_node_is_branch(const tw_node *node);
/* Takes time by the length of the path, and not by the size of state. The error says which step failed. */
bool tw_node_find(const tw_sim *sim, const char *path, tw_node *node, tw_error *error);
/* Appends a child's step to its parent's path. */
void tw_path_add_step(tw_buffer *path, const tw_node *child);
/* The path of the smallest node that holds that byte of state, which it replaces `path` with. */
bool tw_node_at_address(const tw_sim *sim, const void *address, tw_node *node, tw_buffer *path);

/* Appends one short line: `3`, `0.25`, `JUMPING`, `"Ada"`, `{1.5, 2}` or `12 of 64`. A float has the fewest
 * digits that read back as the same float. */
void tw_node_print(const tw_sim *sim, const tw_node *node, tw_buffer *text);
/* False unless it is a number, a bool or an enum. A container gives how many items it has. */
bool tw_node_number(const tw_sim *sim, const tw_node *node, double *number);
/* It changes whenever the node's value does, also in what a container holds. */
uint64_t tw_node_hash(const tw_sim *sim, const tw_node *node);
/* Whether the type is, or has inside it, a container whose contents lie elsewhere. */
bool tw_type_holds_containers(const tw_type *type);
/* Whether tw_node_parse takes it: a number, a bool, an enum or an array of chars that is not protected. */
bool tw_node_is_editable(const tw_node *node);
/* Makes the node's `size` bytes from text such as tw_node_print gives. The error says what would do. */
bool tw_node_parse(const tw_node *node, const char *text, uint8_t *bytes, tw_error *error);

/* Appends all of state as one JSON object. */
void tw_state_to_json(const tw_sim *sim, tw_buffer *json);
bool tw_state_print_json(const tw_sim *sim, FILE *file, tw_error *error);

#endif
