/* The table as it is gathered from all units. It holds C text for each size and offset, and outlives the
 * units. */
#ifndef TW_FIELDS_TABLE_H
#define TW_FIELDS_TABLE_H

#include "syntax.h"

typedef struct Row Row;

typedef struct Place {
    const char *file; /* As a string literal, or NULL. */
    int32_t line;
} Place;

typedef struct Field {
    const char *name, *offset;
    Row *row;
    Place place;
    uint64_t key; /* For what is known about its use, or zero if nothing may be inferred. */
    bool is_refined;
} Field;

/* Becomes a tw_type. */
struct Row {
    uint64_t id;
    const char *name;
    tw_type_kind kind;
    tw_type_form form;
    const char *size;
    const char *length; /* Of an array, or NULL if it is open. */
    Row *item, *key;
    Field *fields;
    const char *constants;
    uint32_t count; /* Of its fields or constants. */
    uint64_t source_hash;
    const char *varies;
    bool can_be_offset; /* It is a whole number of four bytes on every target. */
    Row *next;

    /* For the output. */
    Row *next_used;
    uint32_t number; /* From one; zero if no root reaches it. */
};

typedef struct Key {
    struct Key *next;
    uint64_t key;
} Key;

/* Where a root is an array of `one`, the types that it has instead if its size is that of one, or of no whole
 * number. */
typedef struct Choices {
    Row *one, *misfit;
} Choices;

typedef struct Root {
    struct Root *next;
    tw_root_role role;
    const char *name; /* As a string literal. */
    const char *function, *call;
    Place place;
    Row *row; /* NULL if it has no type. */
    Choices choices;
    bool
        is_read_whole; /* A loose one that is read as a game's or a scene's state, and so may be just that. */

    /* Of a site whose own call does not tell its type. */
    const char *size; /* NULL unless it is a constant. */
    Key *holders;     /* Where its result goes. */
} Root;

typedef struct Table {
    Arena arena;
    Unit *unit; /* That is being added. */
    uint64_t unit_count;
    bool has_places;
    int depth;

    Text declarations;
    Map declared;
    uint32_t declared_count;
    Map rows;
    Row *last_row;
    Map evidence;
    struct Copy *copies;
    Map pointees; /* By the key of an offset or a ref. */
    Map sites;    /* By the key of their calls. */
    Root *first_root, *last_root;
} Table;

/* Adds a preprocessed source. With `only`, which ends in NULL, the roots are just the types of those names.
 */
void add_unit(Table *table, const char *text, const char *const *only);
/* Appends the C source that defines `symbol`. Once, after the last unit. */
void write_table(Table *table, const char *symbol, Text *out);
void free_table(Table *table);

/* redeclare.c. The types must have a size, and the expressions be constant. */
/* Declares it unless that has been done, and returns the name that it has there. */
const char *declare_type(Table *table, Type *type);
const char *print_constant(Table *table, const Expr *expr);

/* rows.c */
Row *row_of(Table *table, Type *type);
/* The row with that id, which if there is none yet is made as a copy of `model`. */
Row *add_row(Table *table, uint64_t id, const Row *model);
/* With a NULL length it is open. */
Row *array_row(Table *table, Row *item, const char *length);
bool is_open(const Row *row);
/* A struct that ends in an open array, without that array. Any other as it is. */
Row *closed_row(Table *table, Row *row);
Place place_of(Table *table, const Token *token);

/* counting.c */
bool is_counting(const Type *type);
/* Whether an enum counts, and so plainly that each value has one name. */
bool names_values(Type *type);
/* Whether the constant stands for one of the things that its enum lists, and not for how many there are. */
bool is_listed(const Symbol *constant);
/* The enum that has as many things as an array of that length, or NULL. */
Type *enum_of_length(Expr *length);

/* evidence.c */
uint64_t member_key(Table *table, const Member *member);
/* Of a member or an item of one, or of a call. Zero for anything else. */
uint64_t key_of(Table *table, const Expr *expr);
/* Without its casts, and with a variable that has only ever one value replaced by that. */
Expr *settle(Expr *expr);
void weigh_note(Table *table, const Note *note);
void apply_evidence(Table *table);

/* sizes.c */
/* The type of a thing of that size, or NULL if the size does not tell. */
Row *row_of_size(Table *table, Expr *size);
/* Then no one pointer says what the bytes are. */
bool measures_several_types(Expr *size);
/* Gives a root the type of a run of `item`, by the root's size. */
void fill_with(Table *table, Root *root, Row *item);

/* roots.c */
void finish_roots(Table *table);

#endif
