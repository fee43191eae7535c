/* What a game's object files say of its code and types, as plain data. They must have debug information, and
 * a section for each function and variable. */
#ifndef TW_TOOLS_CHECK_OBJECTS_H
#define TW_TOOLS_CHECK_OBJECTS_H

#include "heap.h"

/* `file` is NULL if it is not known, and `line` zero for a whole file. */
typedef struct tw_place {
    const char *file;
    int line;
} tw_place;

typedef enum tw_type_kind {
    TW_TYPE_OTHER,
    TW_TYPE_SIGNED,
    TW_TYPE_UNSIGNED,
    TW_TYPE_BOOL,
    TW_TYPE_CHAR, /* Plain, whose sign depends on the target. */
    TW_TYPE_FLOAT,
    TW_TYPE_POINTER,
    TW_TYPE_ARRAY,
    TW_TYPE_STRUCT,
    TW_TYPE_UNION
} tw_type_kind;

typedef struct tw_type tw_type;

typedef struct tw_member {
    const char *name; /* NULL for an anonymous struct or union. */
    tw_place place;
    const tw_type *type;
    uint32_t offset;
    bool bit_field;
} tw_member;

struct tw_type {
    tw_type_kind kind;
    const char *name; /* Empty if it has none. */
    uint32_t size;
    const tw_type *element; /* What an array holds, a pointer points to, or a number's typedef stands for. */
    bool points_to_const;
    TW_GROWING(tw_member) members;
};

/* A function's parameter or local. */
typedef struct tw_variable {
    const char *name;
    tw_place place;
    const tw_type *type;
    bool parameter;
} tw_variable;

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
    const tw_type *type; /* A function's is that of its result. */
    TW_GROWING(tw_variable) variables;
    TW_GROWING(tw_reference) references;
} tw_symbol;

typedef TW_GROWING(tw_symbol) tw_symbols;

/* Adds a file's symbols, leaving its references to other files with no index. Fails if this build of the
 * command has no reader, with an error that says so. */
bool tw_object_read(tw_heap *heap, const char *path, tw_symbols *symbols, tw_error *error);

#endif
