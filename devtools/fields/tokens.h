/* Splits a preprocessor's output, C or C++, into tokens. */
#ifndef TW_FIELDS_TOKENS_H
#define TW_FIELDS_TOKENS_H

#include "support.h"

/* A token of one character has that as its code. Keywords that mean the same here share one. */
enum {
    T_END = 0,
    T_NAME = 128,
    T_NUMBER,
    T_STRING,
    T_CHARACTER,
    T_STRAY, /* A bracket with no partner. */
    T_ARROW,
    T_STEP, /* ++ and -- */
    T_SHIFT_LEFT,
    T_SHIFT_RIGHT,
    T_AT_MOST,
    T_AT_LEAST,
    T_EQUAL,
    T_UNEQUAL,
    T_AND,
    T_OR,
    T_ADD_TO,    /* += and -= */
    T_CHANGE_BY, /* The other compound assignments. */
    T_ELLIPSIS,
    T_SCOPE,

    /* These start a declaration. */
    K_VOID,
    K_BOOL,
    K_CHAR,
    K_INT,
    K_LENGTH, /* short and long */
    K_SIGNED,
    K_UNSIGNED,
    K_FLOAT,
    K_WIDE_CHAR,
    K_ODD_NUMBER, /* __int128, _Complex and the like */
    K_STRUCT,
    K_UNION,
    K_ENUM,
    K_TYPEOF,
    K_AUTO,
    K_ATOMIC,
    K_TYPEDEF,
    K_STATIC,
    K_EXTERN,
    K_CONST,
    K_CONSTEXPR,
    K_VIRTUAL,
    K_QUALIFIER, /* Any that has no bearing on layout. */
    K_ATTRIBUTE,
    K_DECLSPEC,
    K_ALIGNAS,

    K_EXTENSION,
    K_ASM,
    K_SKIPPED, /* It starts a declaration or a statement that says nothing of state. */
    K_SIZEOF,
    K_ALIGNOF,
    K_OFFSETOF,
    K_GENERIC,
    K_IF,
    K_ELSE,
    K_LOOP, /* for, while and catch */
    K_SWITCH,
    K_CASE,
    K_PREFIX, /* do and try */
    K_LABEL,  /* default, public and the like */
    K_RETURN,
    K_NAMESPACE,
    K_USING,
    K_TEMPLATE,
    K_OPERATOR,
    K_CAST,
    K_TRUTH,
    K_EXCEPTIONS
};

typedef enum Origin { ORIGIN_OWN, ORIGIN_ENGINE, ORIGIN_SYSTEM } Origin;

enum { UNKNOWN_PACKING = 255 };

/* Tokens with the same text share one. */
typedef struct Word {
    const char *text;
    uint64_t hash;
    uint8_t code;
} Word;

typedef struct Token {
    const Word *word;
    const char *file; /* As a string literal. */
    int32_t line;
    uint32_t length; /* Of an opening bracket: how many tokens on its partner is. */
    uint8_t code, origin;
    uint8_t packing; /* By `#pragma pack`, or zero. */
} Token;

/* Brackets always nest, and a few T_END follow the last token, so that one can look ahead. */
typedef struct Tokens {
    Token *items;
    size_t count, capacity;
    Map words;
    bool is_cpp;
} Tokens;

void tokenize(Tokens *tokens, Arena *arena, const char *text);
void free_tokens(Tokens *tokens);
const Word *intern(Tokens *tokens, Arena *arena, const char *text, size_t length);
/* False for NULL. */
bool word_is(const Word *word, const char *text);

/* The token after this one, or after its partner. */
static inline const Token *after(const Token *token) {
    return token + token->length + 1;
}

static inline bool ends_group(const Token *token) {
    return token->code == T_END || token->code == ')' || token->code == ']' || token->code == '}';
}

#endif
