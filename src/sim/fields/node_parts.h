/* What the files behind node.h share. */
#ifndef TW_SIM_FIELDS_NODE_PARTS_H
#define TW_SIM_FIELDS_NODE_PARTS_H

#include <tickwell/sim.h>

#include "sim/fields/node.h"

/* Up to the engine's, in the order in which they follow the game's fields. */
typedef enum tw_node_group {
    TW_GROUP_NONE,
    TW_GROUP_SCENES,
    TW_GROUP_ARENA,
    TW_GROUP_HEAP,
    TW_GROUP_PROCESSES,
    TW_GROUP_EVENTS,
    TW_GROUP_ENGINE,
    TW_GROUP_ROOT,
    TW_GROUP_CHUNK
} tw_node_group;

/* Containers may hold each other to any depth, and a copied one may even hold itself. */
enum { TW_MAX_NODE_DEPTH = 64 };

/* Bytes inside `parent`, with no name yet. They are opaque if the type is NULL or does not fit them. */
tw_node tw_node_within(const tw_node *parent, const tw_type *type, const void *bytes, uint32_t size);
void tw_node_name(tw_node *node, const char *format, ...) TW_PRINTF(2, 3);
/* The items of an array, a pool, a list or particles. False for any other node. */
bool tw_node_items(const tw_node *node, tw_node *array);
bool tw_node_is_text(const tw_node *node);
/* Of a node that is text. */
tw_bytes tw_node_text(const tw_sim *sim, const tw_node *node);

/* The root and the groups; groups.c. */
uint64_t tw_group_span(const tw_sim *sim, const tw_node *group);
bool tw_group_child(const tw_sim *sim, const tw_node *group, uint64_t position, tw_node *child);
/* The game's struct alone. */
tw_node tw_game_node(const tw_sim *sim);
/* What an offset names, and unless `path` is NULL where that is in the tree. False for none. */
bool tw_offset_target(const tw_sim *sim, tw_offset offset, tw_node *target, tw_buffer *path);

/* Vectors, dictionaries, strings and refs; container_nodes.c. */
uint64_t tw_container_node_span(const tw_sim *sim, const tw_node *container);
uint64_t tw_container_node_count(const tw_sim *sim, const tw_node *container);
bool tw_container_node_child(const tw_sim *sim, const tw_node *container, uint64_t position, tw_node *child);
/* `key` is what stands between a path's brackets. */
bool tw_dictionary_node_find(const tw_sim *sim, const tw_node *dictionary, const char *key, tw_node *child);
bool tw_dictionary_node_key(const tw_sim *sim, const tw_node *dictionary, uint64_t row, tw_node *key);
/* Of its block, or zero. */
uint32_t tw_ref_node_id(const tw_sim *sim, const tw_node *ref);
tw_bytes tw_string_node_text(const tw_sim *sim, const tw_node *string);
/* Of its contents' own bytes. */
uint64_t tw_container_node_hash(const tw_sim *sim, const tw_node *container);
/* The blocks that tw_refs name, as children of @heap. */
uint64_t tw_heap_node_span(const tw_sim *sim);
uint64_t tw_heap_node_position(const tw_sim *sim, uint32_t id);
bool tw_heap_node_child(const tw_sim *sim, const tw_node *group, uint64_t position, tw_node *child);

/* Grids and their chunks; grid_nodes.c. */
uint64_t tw_grid_node_count(const tw_sim *sim, const tw_node *grid);
uint64_t tw_grid_node_hash(const tw_sim *sim, const tw_node *grid);
bool tw_grid_node_child(const tw_sim *sim, const tw_node *grid, uint64_t position, tw_node *chunk);
bool tw_chunk_node_child(const tw_node *chunk, uint64_t position, tw_node *cell);
/* In a grid or in a chunk. Every cell is there, also one that was never written. */
bool tw_grid_node_find(const tw_sim *sim, const tw_node *parent, const char *key, tw_node *child);

/* In double quotes, as JSON has it. Bytes that are not UTF-8 are replaced. */
void tw_print_quoted(tw_bytes text, tw_buffer *quoted);
/* Reads that back. Text with no quotes is taken as it is. */
bool tw_read_quoted(const char *quoted, tw_buffer *text);

#endif
