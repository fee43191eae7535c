/* What a game's object files say of its code, as plain data. They must have debug information, and
 * a section for each function and variable. */
#ifndef TW_TOOLS_CHECK_OBJECTS_H
#define TW_TOOLS_CHECK_OBJECTS_H

#include "heap.h"

/* `file` is NULL if it is not known, and `line` zero for a whole file. */
typedef struct tw_place {
    const char *file;
    int line;
} tw_place;

/* As much of a declared type as tells what a callback is for. */
typedef struct tw_declared_type {
    const char *name;    /* Its own, or if it is a pointer that of what it points to. Empty if it has none. */
    bool holds_pointers; /* It is one, or an array of them. */
    bool points_to_const;
} tw_declared_type;

/* A call, or a use of an address. */
typedef struct tw_reference {
    const char *name; /* Of a symbol from another file. */
    int symbol;       /* Its index, or minus one if it is not the game's. */
    tw_place place;
} tw_reference;

typedef enum tw_symbol_kind { TW_SYMBOL_FUNCTION, TW_SYMBOL_CONSTANT, TW_SYMBOL_WRITABLE } tw_symbol_kind;

typedef struct tw_symbol {
    tw_symbol_kind kind;
    const char *name;      /* As in the source; NULL for what the compiler made up. */
    const char *link_name; /* NULL unless other files can use it. */
    const char *owner;     /* The function that declares this static, or NULL. */
    tw_place place;
    tw_declared_type type; /* A function's is that of its result. */
    TW_GROWING(tw_declared_type) parameters;
    TW_GROWING(tw_reference) references;
} tw_symbol;

typedef TW_GROWING(tw_symbol) tw_symbols;

/* Adds a file's symbols, leaving its references to other files with no index. Fails if this build of the
 * command has no reader, with an error that says so. */
bool tw_object_read(tw_heap *heap, const char *path, tw_symbols *symbols, tw_error *error);

#endif
