/* A parser for C and for the plainer part of C++. The compiler has the job of finding faults, so this one
 * reports none: where it is lost it sets `failed`, and goes on from the end of the brackets or the
 * declaration around. Only `leave` passes a closing bracket. */
#ifndef TW_FIELDS_PARSER_H
#define TW_FIELDS_PARSER_H

#include "syntax.h"

/* A member function's body, which is read when its class is complete. */
typedef struct Body {
    struct Body *next;
    const Token *open;
    const Word *name;
    Type *type;
    Scope *scope;
} Body;

typedef struct Parser {
    Unit *unit;
    Arena *arena;
    const Token *at;
    Scope *scope;
    bool is_cpp, failed;
    bool in_angles; /* A `>` ends the expression. */
    Note **last_note;
    EnumLink **last_enum;

    Type *record; /* Whose members are being read. */
    Member **last_member;
    Body *bodies;

    const Word *function;
    Type *result;
    Expr *switched;
} Parser;

/* A name, with any scopes before it and any template's arguments after it. */
typedef struct Path {
    Symbol *symbol;
    const Word *last;
    Scope *qualifier;
    const Token *arguments, *end;
    bool is_standard; /* It starts with `std::`. */
} Path;

typedef struct Specifiers {
    Type *type; /* NULL if there is none, as before a constructor. */
    Attribute *attributes;
    bool is_typedef, is_static, is_const, is_constexpr, is_auto;
    bool defines_type;
} Specifiers;

typedef struct Declarator {
    const Token *name;
    Scope *qualifier;
    Type *type;
    Attribute *attributes;
} Declarator;

/* cursor.c */
bool take(Parser *p, int code);
/* Passes one token, or brackets with all that is in them. */
void skip(Parser *p);
void skip_declaration(Parser *p);
/* Passes the opening bracket, and returns it. */
const Token *enter(Parser *p);
/* Goes on after its partner, and clears `failed`. False if some of what is between was not understood. */
bool leave(Parser *p, const Token *open);
/* False, with `failed` set, if things nest too deep. Otherwise call `ascend` afterwards. */
bool descend(Parser *p);
void ascend(Parser *p);
Span span_from(const Parser *p, const Token *first);
/* The token after the `>` that matches this `<`, or NULL. */
const Token *after_angles(const Token *open);
Path read_path(const Parser *p, const Token *at);
Note *add_note(Parser *p, Deed deed, Expr *subject, Expr *value);

/* attributes.c */
bool starts_attribute(const Token *token);
void parse_attributes(Parser *p, Attribute **attributes);
/* Takes those that make a vector or set a width out of the list, and applies them to the type. */
Type *apply_type_attributes(Parser *p, Type *type, Attribute **attributes);

/* specifiers.c */
bool starts_type(const Parser *p, const Token *at);
Specifiers parse_specifiers(Parser *p);
Type *parse_type_name(Parser *p);

/* records.c */
Type *parse_record(Parser *p, Specifiers *specifiers);
Type *parse_enum(Parser *p, Specifiers *specifiers);
void add_member(Parser *p, const Declarator *declarator, Expr *width);

/* declarators.c */
Declarator parse_declarator(Parser *p, const Specifiers *specifiers);
Type *parse_parameters(Parser *p, Type *result);

/* declarations.c */
/* Up to the end of the brackets that it is in. False if any was not understood. */
bool parse_declarations(Parser *p);
/* Stops before a `;`, or a `:` or a `)` that ends it. True if it ended with a body, and so needs no `;`. */
bool parse_declaration(Parser *p);

/* namespaces.c */
/* Reads a kind of declaration that only C++ has. False if there is none here. */
bool parse_cpp_declaration(Parser *p);

/* statements.c */
void parse_block(Parser *p);
void parse_body(Parser *p, const Body *body);

/* expressions.c and operands.c */
Expr *parse_expression(Parser *p);
Expr *parse_assignment(Parser *p);
/* For a constant that ends at one of `ends` or at a closing bracket. If it is lost, it passes it all. */
Expr *parse_constant(Parser *p, const char *ends);
Expr *parse_unary(Parser *p);
Expr *parse_operand(Parser *p);
Expr *parse_postfix(Parser *p, Expr *expr);
Expr *lost(Parser *p);
void note_store(Parser *p, Expr *target, Expr *value);
/* `place` is zero for a global variable or a function's result, and counts a function's parameters from one.
 */
uint64_t flow_of(const Word *name, uint64_t place);
void note_flow(Parser *p, uint64_t flow, const Type *type, Expr *value);
void note_bound(Expr *bound);
void note_conversion(Parser *p, Expr *value, Type *type);
/* Does nothing unless `subject` is a member, or an item of one. */
void note_use(Parser *p, Deed deed, Expr *subject, Expr *value);

/* initialisers.c */
/* Reads the braces that fill `target`. Returns its type, which for an array now has a length. */
Type *parse_list(Parser *p, Expr *target);
/* Does nothing unless `owner` is a tw_game or a tw_scene. */
void note_state_size(Parser *p, const Type *owner, Expr *size, Expr *name);
Expr *index_expr(Parser *p, Expr *array, Expr *index);

#endif
