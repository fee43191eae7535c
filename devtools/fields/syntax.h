/* What the parser makes of one source file, a *unit*: its types, and *notes* of what its code does with them.
 */
#ifndef TW_FIELDS_SYNTAX_H
#define TW_FIELDS_SYNTAX_H

#include <tickwell/internal/fields.h>

#include "tokens.h"

/* What nests deeper than this is not read, so that no input can exhaust the stack. */
enum { MAX_DEPTH = 200 };

typedef struct Type Type;
typedef struct Expr Expr;
typedef struct Symbol Symbol;

typedef struct Scope {
    struct Scope *parent;
    struct Opening *openings; /* Namespaces and base classes whose names are seen here. */
    Type *record;             /* Whose members it has. */
    uint64_t id;
    uint64_t search; /* The last that came through it. */
    bool is_block;
} Scope;

/* Some source, with the scope in which its names are found. */
typedef struct Span {
    const Token *first, *end;
    Scope *scope;
} Span;

/* Only those that bear on layout are kept. */
typedef struct Attribute {
    struct Attribute *next;
    const char *name;
    Expr *argument;
    const Word *mode;
} Attribute;

/* Also a function's parameter. */
typedef struct Member {
    struct Member *next;
    const Word *name;
    const Token *token;
    Type *type, *owner;
    Expr *width; /* Of a bit-field. */
    Attribute *attributes;
    uint32_t index;
} Member;

typedef enum Shape {
    SHAPE_UNKNOWN,
    SHAPE_VOID,
    SHAPE_NUMBER,
    SHAPE_POINTER,
    SHAPE_FUNCTION,
    SHAPE_ARRAY,
    SHAPE_RECORD,
    SHAPE_ENUM,
    SHAPE_ALIAS,
    SHAPE_WRAPPED /* An atomic or a vector. */
} Shape;

struct Type {
    Shape shape;
    tw_type_kind kind; /* Of a number or a record. */
    const Word *name;
    const Word *use; /* If it has no name, that of the first thing that is declared with it. */
    Type *base;      /* What it points to, holds, returns or stands for. */
    Type *bare;      /* Itself, with no typedef. */
    Expr *length;    /* Of an array, or NULL. */
    Member *members;
    Member *holder; /* The anonymous member whose type it is. */
    Symbol *constants;
    Scope *scope;
    Attribute *attributes;
    Span span;
    uint32_t count; /* Of its members or constants. */
    uint16_t depth;
    uint8_t origin, packing;
    bool is_sized; /* It can be declared again in C, with the same layout. Ask has_size, which sees typedefs.
                    */
    bool is_defined, is_reference;
    bool has_containers;

    /* For those who read the unit. */
    uint64_t hash, identity, visit;
    int8_t names_values; /* Zero until it is known. */
};

typedef enum Role { ROLE_VALUE, ROLE_TYPE, ROLE_CONSTANT, ROLE_MEMBER, ROLE_NAMESPACE, ROLE_TEMPLATE } Role;

struct Symbol {
    Role role;
    const Word *name;
    Type *type;
    Member *member;
    Scope *scope; /* Of a namespace. */
    Symbol *next; /* Of the same enum. */
    Expr *value;  /* A constant's, or the last that a variable was given. */
    Span span;
    uint32_t writes;
    /* Names what it holds, or what it returns, in every unit. Zero unless it is the game's own. */
    uint64_t flow;
    bool is_const, is_local, is_parameter;
    bool is_bound;    /* It is the length of an array, or the end of a range. */
    bool is_numbered; /* The source gives this constant its value. */
    uint64_t hash;
};

typedef enum Form {
    EXPR_UNKNOWN,
    EXPR_LITERAL,
    EXPR_STRING,
    EXPR_NAME,
    EXPR_MEMBER,
    EXPR_INDEX,
    EXPR_CALL,
    EXPR_UNARY,
    EXPR_BINARY,
    EXPR_CHOICE,
    EXPR_CHANGE, /* ++, += and the like */
    EXPR_CAST,
    EXPR_SIZEOF,
    EXPR_ALIGNOF,
    EXPR_OFFSETOF,
    EXPR_LIST_LENGTH /* Of an initialiser. `right` is the chain of its indexes, and `value` how many follow
                        each. */
} Form;

struct Expr {
    Form form;
    const Word *word; /* A literal as C spells it, or an operator. */
    Type *type;       /* Never NULL. */
    Type *operand;    /* Of sizeof or alignof. */
    Expr *left, *right;
    Expr *condition;
    Symbol *symbol;
    Member *member;
    int64_t value;
    uint32_t weight; /* How many parts it has, with those of the constants that it names. */
    uint16_t depth;
    bool is_constant; /* It can be written again in C. */
    bool is_known;    /* It has that value on every target. */
    bool is_unsigned;
    bool is_claimed; /* A sizeof whose type is accounted for. */
};

typedef enum Deed {
    NOTE_STORE, /* `value` is put in `subject`. */
    NOTE_FLOW, /* `value` is put in the variable, parameter or result that `flow` names. NULL is an amount. */
    NOTE_CASE, /* A switch on `subject` has that case. */
    NOTE_EQUALS,  /* == or != */
    NOTE_ORDERS,  /* < and the like */
    NOTE_STEP,    /* `subject` goes up or down by one. */
    NOTE_COMPUTE, /* It is treated as bits, or as an amount. */
    NOTE_INDEX,   /* `subject` is an array. */
    NOTE_CONVERT, /* `value`, a void pointer, becomes a `type`. */
    NOTE_SIZEOF,
    NOTE_SITE, /* `subject` is the call, `value` its last argument, and `extra` the one before. */
    NOTE_GAME, /* `value` is its state_size, and `extra` its name or NULL. */
    NOTE_SCENE
} Deed;

typedef struct Note {
    struct Note *next;
    Deed deed;
    Expr *subject, *value, *extra;
    Type *type;
    uint64_t flow;
    const Word *function;
    const Token *token;
} Note;

typedef struct EnumLink {
    struct EnumLink *next;
    Type *type;
} EnumLink;

typedef struct Unit {
    Arena arena;
    Tokens tokens;
    Map symbols;
    Scope *file_scope;
    Note *notes;
    EnumLink *enums; /* The game's own. */
    Type *unknown;
    uint64_t serial; /* Gives scopes, searches and visits their numbers. */
    int depth;
} Unit;

/* It can't fail: what it does not understand has an unknown type. */
void parse_unit(Unit *unit, const char *text);
void free_unit(Unit *unit);

/* scopes.c */
Scope *new_scope(Unit *unit, Scope *parent);
void open_scope(Unit *unit, Scope *scope, Scope *opened);
void bind(Unit *unit, Scope *scope, const Word *name, Symbol *symbol);
Symbol *declare(Unit *unit, Scope *scope, Role role, const Word *name, Type *type);
void declare_tag(Unit *unit, Scope *scope, const Word *name, Type *type);
Symbol *find_own(const Unit *unit, const Scope *scope, const Word *name, bool is_tag);
/* In that scope and those that it has opened. It may be NULL. */
Symbol *find_inside(Unit *unit, Scope *scope, const Word *name, bool is_tag);
Symbol *look_up(Unit *unit, Scope *scope, const Word *name, bool is_tag);
/* What `symbol::` looks into, or NULL. */
Scope *scope_of(const Symbol *symbol);

/* types.c */
Type *new_type(Unit *unit, Shape shape, Type *base);
Type *number_type(Unit *unit, const char *spelling, tw_type_kind kind);
Type *unknown_type(Unit *unit, Span span);
Type *array_type(Unit *unit, Type *item, Expr *length);
Type *alias_type(Unit *unit, const Word *name, Type *base, Attribute *attributes);
bool has_size(const Type *type);
bool are_readable(const Attribute *attributes);
/* Keeps `*depth` above that of what a type is made from. */
void deepen(uint16_t *depth, const Type *type, const Expr *expr, const Attribute *attributes);
/* What a pointer or an array leads to, or NULL. */
Type *pointee(const Type *type);
bool is_whole(const Type *type);
bool is_flexible(const Type *type);
tw_type_form form_of(const Type *type);
bool is_container(tw_type_form form);

/* constants.c, which makes each expression and works out whether it is a constant */
Expr *new_expr(Unit *unit, Form form, Type *type);
Expr *whole_literal(Unit *unit, int64_t value);
Expr *read_literal(Unit *unit, const Token *token);
Expr *name_expr(Unit *unit, Symbol *symbol);
Expr *unary_expr(Unit *unit, const Word *sign, Expr *operand);
Expr *binary_expr(Unit *unit, const Word *sign, Expr *left, Expr *right);
Expr *arithmetic(Unit *unit, const char *sign, Expr *left, Expr *right);
Expr *choice_expr(Unit *unit, Expr *condition, Expr *left, Expr *right);
Expr *cast_expr(Unit *unit, Type *type, Expr *operand);
Expr *measure_expr(Unit *unit, Form form, Type *operand);
Expr *without_casts(Expr *expr);
/* The flow of the variable that it is or is an item of, or of the function that it calls; or zero. */
uint64_t flow_in(const Expr *expr);

/* hashes.c */
/* Equal for types that are declared alike. It does not follow pointers. */
uint64_t hash_type(Unit *unit, Type *type);
uint64_t hash_expr(Unit *unit, const Expr *expr);
uint64_t hash_member(Unit *unit, const Member *member);
/* The same, but with what containers hold. */
uint64_t identify(Unit *unit, Type *type);

#endif
