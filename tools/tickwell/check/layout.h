/* The types that make up a game's state, found in its code, and the names of their bytes. */
#ifndef TW_TOOLS_CHECK_LAYOUT_H
#define TW_TOOLS_CHECK_LAYOUT_H

#include "code.h"
#include "probe/probe.h"

/* A type that the game keeps in the arena, and where it says so. */
typedef struct tw_piece {
    const tw_type *type;
    tw_place place;
    bool of_scene;
} tw_piece;

/* A type is NULL if it is not known. */
typedef struct tw_layout {
    const tw_type *game, *engine, *process;
    tw_place game_place; /* Of TW_GAME. */
    TW_GROWING(tw_piece) pieces;
    bool untyped_scenes, untyped_pieces; /* Some use of them gives no type away. */
} tw_layout;

void tw_layout_find(tw_layout *layout, tw_heap *heap, const tw_code *code);
/* The one piece that a scene's own state of this size can be, or NULL. */
const tw_piece *tw_layout_scene(const tw_layout *layout, uint32_t size);
/* The type of all that tw_state_take gives, if there is only one. */
const tw_piece *tw_layout_only_piece(const tw_layout *layout);

/* A number, a pointer, an array of chars, or with no type one byte of padding. */
typedef struct tw_field {
    const char *path;
    tw_place place;
    const tw_type *type;
    uint32_t offset; /* In the root. */
} tw_field;

/* These make the field that is a member or an item of another. The engine's own structs keep the place of the
 * game's field that holds them, since that is the one that an author can change. */
tw_field tw_field_member(tw_heap *heap, tw_field outer, const tw_member *member);
tw_field tw_field_item(tw_heap *heap, tw_field array, uint32_t index);
bool tw_is_engines(const tw_type *type);
/* Where to start: the game's struct, whose paths need no name before them, or a piece. */
tw_field tw_game_field(const tw_layout *layout);
tw_field tw_piece_field(const tw_piece *piece);

/* The field of `root` that holds the byte at `offset`. */
tw_field tw_field_at(tw_heap *heap, tw_field root, uint32_t offset);

typedef TW_GROWING(tw_probe_watch) tw_watches;

/* Every float and lone char outside a union, in the game's struct and in its scenes'. */
tw_watches tw_layout_watches(const tw_layout *layout, tw_heap *heap);

/* Reports pointers, padding and the like. False if one of them makes it pointless to compare runs. */
bool tw_layout_check(const tw_layout *layout, tw_report *report);

#endif
