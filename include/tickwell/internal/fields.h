/* The field table describes every type that a game keeps in state. The build writes it as C, from the game's
 * preprocessed source, and leaves each size and offset to the target's compiler. docs/fields.md says how. No
 * part of the interface. */
#ifndef TICKWELL_INTERNAL_FIELDS_H
#define TICKWELL_INTERNAL_FIELDS_H

#include <stddef.h>
#include <stdint.h>

/* Slots store the numbers of these two enums. */
typedef enum tw_type_kind {
    TW_TYPE_OPAQUE = 0, /* What the build could not read, or a run named "bit-fields". */
    TW_TYPE_BOOL = 1,
    TW_TYPE_CHAR = 2, /* Plain. An array of them is text. */
    TW_TYPE_SIGNED = 3,
    TW_TYPE_UNSIGNED = 4,
    TW_TYPE_FLOAT = 5,
    TW_TYPE_ENUM = 6,
    TW_TYPE_POINTER = 7,
    TW_TYPE_ARRAY = 8,
    TW_TYPE_STRUCT = 9,
    TW_TYPE_UNION = 10
} tw_type_kind;

/* The engine's own types whose bytes follow rules. Each still has the kind and members that C gives it. */
typedef enum tw_type_form {
    TW_FORM_PLAIN = 0,
    TW_FORM_OFFSET = 1,    /* tw_offset */
    TW_FORM_KEPT = 2,      /* tw_kept */
    TW_FORM_POOL = 3,      /* TW_POOL: a struct whose first member is a tw_slots. */
    TW_FORM_LIST = 4,      /* TW_LIST: a struct of `count`, `unused` and `items`. */
    TW_FORM_PARTICLES = 5, /* TW_PARTICLES: a struct whose first member is a tw_particle_set. */
    TW_FORM_REF = 6,       /* tw_ref */
    TW_FORM_STRING = 7,    /* tw_string */
    /* Each of these is a union of a head, and of pointers that are there only to carry a type. The table
     * gives it no members, and has those types as its `item` and `key`. */
    TW_FORM_VECTOR = 8,     /* TW_VECTOR: { tw_vector_head internal; Item *item; } */
    TW_FORM_DICTIONARY = 9, /* TW_DICTIONARY: { tw_dictionary_head internal; Key *key; Item *item; } */
    TW_FORM_GRID = 10       /* TW_GRID: { tw_grid_head internal; Item *item; } */
} tw_type_form;

typedef struct tw_type tw_type;

/* Only a build for `tickwell check` has these. Elsewhere `file` is NULL. */
typedef struct tw_source_line {
    const char *file;
    int32_t line;
} tw_source_line;

typedef struct tw_member {
    const char *name; /* Empty for an anonymous struct or union. A run of bit-fields has its first's. */
    const tw_type *type;
    uint32_t offset;
    tw_source_line place;
} tw_member;

typedef struct tw_constant {
    const char *name;
    int64_t value;
} tw_constant;

struct tw_type {
    const char *name; /* Its typedef or tag, or C's words for a number. Empty if it has none. */
    tw_type_kind kind;
    tw_type_form form;
    uint32_t size;
    /* Of its items, members or constants. An array with none is *open*: it fills the room that it is given,
     * and may only be a root's type or that type's last member. */
    uint32_t count;
    /* What an array or a container holds. For a whole number, the enum whose constants the code keeps in it,
     * or NULL. */
    const tw_type *item;
    /* A dictionary's keys. For an array, the enum whose constants the code indexes it with, or NULL. */
    const tw_type *key;
    const tw_member *members;
    const tw_constant *constants;
    uint64_t source_hash; /* Of an opaque type's definition and all that it names. */
    /* In a build for `tickwell check`, the name among its typedefs by which it differs between targets
     * or runs, such as "size_t", "long" or "tw_sheet". Otherwise NULL. */
    const char *varies;
};

typedef enum tw_root_role {
    TW_ROOT_GAME,  /* `name` is the struct's, as TW_GAME was given it. */
    TW_ROOT_SCENE, /* `name` is the scene's, or empty if the build could not tell which scene has it. */
    TW_ROOT_SITE,  /* `name` is a call's TW_SITE; see sites.h. */
    /* A type that state may hold in bytes whose own type is not known: the code takes its size somewhere
     * else, or reads state through a pointer to it. `name` is the type's. */
    TW_ROOT_LOOSE,
    /* An enum of the game's own that counts, as opposed to one that gives each constant a number. */
    TW_ROOT_ENUM
} tw_root_role;

/* A way into state. A site whose size is a constant has a type of that size. */
typedef struct tw_root {
    tw_root_role role;
    const char *name;
    const tw_type *type;
    const char *function; /* That a site is in; otherwise empty. */
    tw_source_line place;
    /* In a build for `tickwell check`; otherwise NULL. For a site, the function that it calls. For a loose
     * root, "tw_state_at" if the code reads state through a pointer to it. Otherwise empty. */
    const char *call;
} tw_root;

/* Types that are the same in several source files are in it once. A site that has no type is left out. */
typedef struct tw_field_table {
    const tw_type *types;
    const tw_root *roots;
    uint32_t type_count, root_count;
} tw_field_table;

#endif
