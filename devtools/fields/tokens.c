#include "tokens.h"

#include <stdlib.h>
#include <string.h>

#include "directives.h"

enum { LOOK_AHEAD = 4, MAX_RAW_DELIMITER = 16 };

typedef struct Spelling {
    uint8_t code;
    const char *words;
} Spelling;

static const Spelling common_words[] = {
    {T_ARROW, "->"},
    {T_STEP, "++ --"},
    {T_SHIFT_LEFT, "<<"},
    {T_SHIFT_RIGHT, ">>"},
    {T_AT_MOST, "<="},
    {T_AT_LEAST, ">="},
    {T_EQUAL, "=="},
    {T_UNEQUAL, "!="},
    {T_AND, "&&"},
    {T_OR, "||"},
    {T_ADD_TO, "+= -="},
    {T_CHANGE_BY, "*= /= %= &= |= ^= <<= >>="},
    {T_ELLIPSIS, "..."},
    {T_SCOPE, "::"},
    {K_VOID, "void"},
    {K_BOOL, "_Bool"},
    {K_CHAR, "char"},
    {K_INT, "int __int8 __int16 __int32 __int64"},
    {K_LENGTH, "short long"},
    {K_SIGNED, "signed __signed __signed__"},
    {K_UNSIGNED, "unsigned"},
    {K_FLOAT, "float double"},
    {K_ODD_NUMBER, "__int128 __int128_t __uint128_t _Complex __complex__ __builtin_va_list __fp16"},
    {K_STRUCT, "struct"},
    {K_UNION, "union"},
    {K_ENUM, "enum"},
    {K_TYPEOF, "__typeof __typeof__ __decltype"},
    {K_AUTO, "auto __auto_type"},
    {K_ATOMIC, "_Atomic"},
    {K_TYPEDEF, "typedef"},
    {K_STATIC, "static"},
    {K_EXTERN, "extern"},
    {K_CONST, "const __const __const__"},
    {K_QUALIFIER,
     "volatile __volatile __volatile__ __restrict __restrict__ inline __inline __inline__ register "
     "__forceinline _Noreturn _Thread_local __thread _Nullable _Nonnull _Null_unspecified __cdecl "
     "__stdcall __fastcall __vectorcall __unaligned"},
    {K_ATTRIBUTE, "__attribute __attribute__"},
    {K_DECLSPEC, "__declspec"},
    {K_ALIGNAS, "_Alignas"},
    {K_EXTENSION, "__extension__"},
    {K_ASM, "__asm __asm__"},
    {K_SKIPPED, "_Static_assert goto break continue"},
    {K_SIZEOF, "sizeof"},
    {K_ALIGNOF, "_Alignof __alignof __alignof__"},
    {K_OFFSETOF, "__builtin_offsetof"},
    {K_GENERIC, "_Generic"},
    {K_IF, "if"},
    {K_ELSE, "else"},
    {K_LOOP, "for while"},
    {K_SWITCH, "switch"},
    {K_CASE, "case"},
    {K_PREFIX, "do"},
    {K_LABEL, "default"},
    {K_RETURN, "return"},
};

static const Spelling c_words[] = {{K_QUALIFIER, "restrict"}};

static const Spelling cpp_words[] = {
    {K_BOOL, "bool"},
    {K_WIDE_CHAR, "wchar_t char16_t char32_t"},
    {K_STRUCT, "class"},
    {K_TYPEOF, "decltype"},
    {K_CONSTEXPR, "constexpr"},
    {K_VIRTUAL, "virtual"},
    {K_QUALIFIER, "mutable explicit thread_local typename"},
    {K_ALIGNAS, "alignas"},
    {K_ASM, "asm"},
    {K_SKIPPED, "static_assert friend"},
    {K_ALIGNOF, "alignof"},
    {K_LOOP, "catch"},
    {K_PREFIX, "try"},
    {K_LABEL, "public protected private"},
    {K_NAMESPACE, "namespace"},
    {K_USING, "using"},
    {K_TEMPLATE, "template"},
    {K_OPERATOR, "operator"},
    {K_CAST, "static_cast reinterpret_cast const_cast dynamic_cast"},
    {K_TRUTH, "true false"},
    {K_EXCEPTIONS, "noexcept throw"},
};

static Word *find_word(Tokens *tokens, Arena *arena, const char *text, size_t length, uint8_t code) {
    const uint64_t hash = hash_bytes(text, length);
    Word *word = map_get(&tokens->words, hash);
    if (word == NULL) {
        word = NEW(arena, Word);
        *word = (Word){arena_copy(arena, text, length), hash, code};
        map_set(&tokens->words, hash, word);
    }
    return word;
}

const Word *intern(Tokens *tokens, Arena *arena, const char *text, size_t length) {
    return find_word(tokens, arena, text, length, T_NAME);
}

bool word_is(const Word *word, const char *text) {
    return word != NULL && strcmp(word->text, text) == 0;
}

static void add_spellings(Tokens *tokens, Arena *arena, const Spelling *spellings, size_t count) {
    for (size_t i = 0; i < count; i++) {
        for (const char *at = spellings[i].words; *at != '\0'; at += *at == ' ') {
            const size_t length = strcspn(at, " ");
            find_word(tokens, arena, at, length, spellings[i].code);
            at += length;
        }
    }
}

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

/* A backslash starts a universal character's name. */
static bool in_name(char letter) {
    return ((letter | 32) >= 'a' && (letter | 32) <= 'z') || is_digit(letter) || letter == '_' ||
           letter == '$' || letter == '\\' || (unsigned char)letter >= 0x80;
}

static const char *end_of_number(const char *at) {
    while (in_name(*at) || *at == '.' || (*at == '\'' && in_name(at[1])) ||
           ((*at == '+' || *at == '-') && strchr("eEpP", at[-1]) != NULL)) {
        at++;
    }
    return at;
}

static const char *end_of_quote(const char *start, uint8_t *code) {
    const char *at = start + 1;
    while (*at != *start && *at != '\n' && *at != '\0') {
        at += *at == '\\' && at[1] != '\0' && at[1] != '\n' ? 2 : 1;
    }
    *code = *at != *start ? T_STRAY : *start == '"' ? T_STRING : T_CHARACTER;
    return at + (*at == *start);
}

static const char *end_of_raw_string(const char *quote) {
    char ending[MAX_RAW_DELIMITER + 3] = ")";
    size_t length = 0;
    for (; length < MAX_RAW_DELIMITER && quote[length + 1] != '(' && quote[length + 1] != '\0'; length++) {
        ending[length + 1] = quote[length + 1];
    }
    ending[length + 1] = '"';
    const char *end = strstr(quote, ending);
    return end != NULL ? end + length + 2 : quote + strlen(quote);
}

static const char *end_of_name(const char *start, uint8_t *code) {
    const char *at = start;
    while (in_name(*at)) {
        at++;
    }
    *code = T_NAME;
    if ((*at != '"' && *at != '\'') || strspn(start, "LuU8R") != (size_t)(at - start)) {
        return at;
    }
    *code = T_STRING;
    return *at == '"' && at[-1] == 'R' ? end_of_raw_string(at) : end_of_quote(at, code);
}

static const char *end_of_token(const char *at, uint8_t *code) {
    if (is_digit(*at) || (*at == '.' && is_digit(at[1]))) {
        *code = T_NUMBER;
        return end_of_number(at);
    }
    if (in_name(*at)) {
        return end_of_name(at, code);
    }
    if (*at == '"' || *at == '\'') {
        return end_of_quote(at, code);
    }
    /* The longer ones are among the spellings, which have their codes. */
    *code = (uint8_t)*at;
    if (at[1] == *at && (*at == '.' ? at[2] == '.' : (*at == '<' || *at == '>') && at[2] == '=')) {
        return at + 3;
    }
    const bool is_pair = (at[1] == *at && strchr("+-<>&|:", *at) != NULL) || (*at == '-' && at[1] == '>') ||
                         (at[1] == '=' && strchr("+-*/%&|^<>=!", *at) != NULL);
    return at + 1 + is_pair;
}

static const char *end_of_comment(const char *start) {
    const char *end = start[1] == '*' ? strstr(start + 2, "*/") : strchr(start, '\n');
    return end == NULL ? start + strlen(start) : start[1] == '*' ? end + 2 : end;
}

/* Microsoft's preprocessor leaves `__pragma(...)` among the tokens. */
static const char *read_inline_pragma(Position *position, const char *at) {
    at += strspn(at, " \t");
    if (*at != '(') {
        return at;
    }
    read_pragma(position, at + 1);
    int depth = 0;
    do {
        depth += (*at == '(') - (*at == ')');
        at++;
    } while (depth > 0 && *at != '\n' && *at != '\0');
    return at;
}

static void add_token(Tokens *tokens, const Word *word, const Position *position) {
    if (tokens->count == tokens->capacity) {
        tokens->capacity = 2 * tokens->capacity + 4096;
        tokens->items = resize_memory(tokens->items, tokens->capacity * sizeof(Token));
    }
    tokens->items[tokens->count++] =
        (Token){word, position->file, position->line, 0, word->code, position->origin, position->packing};
}

static void match_brackets(Tokens *tokens) {
    Token *items = tokens->items;
    /* Until it is closed, each opening bracket's length holds one more than the index of the one around it.
     */
    uint32_t open = 0;
    for (uint32_t i = 0; i < tokens->count; i++) {
        const uint8_t code = items[i].code;
        if (code == '(' || code == '[' || code == '{') {
            items[i].length = open;
            open = i + 1;
        } else if (code != T_END && ends_group(&items[i])) {
            if (open == 0 || items[open - 1].code != (code == ')' ? '(' : code == ']' ? '[' : '{')) {
                items[i].code = T_STRAY;
                continue;
            }
            const uint32_t partner = open - 1;
            open = items[partner].length;
            items[partner].length = i - partner;
        }
    }
    while (open != 0) {
        Token *stray = &items[open - 1];
        open = stray->length;
        stray->length = 0;
        stray->code = T_STRAY;
    }
}

void tokenize(Tokens *tokens, Arena *arena, const char *text) {
    /* The engine's headers say this to C++ alone. */
    tokens->is_cpp = strstr(text, "\nextern \"C\" {") != NULL;
    add_spellings(tokens, arena, common_words, COUNT(common_words));
    add_spellings(tokens, arena, tokens->is_cpp ? cpp_words : c_words,
                  tokens->is_cpp ? COUNT(cpp_words) : COUNT(c_words));
    const Word *pragma = intern(tokens, arena, "__pragma", strlen("__pragma"));
    Position position = {.file = "\"\"", .line = 1};
    for (const char *at = text; *at != '\0';) {
        if ((unsigned char)*at <= ' ') {
            position.line += *at++ == '\n';
            continue;
        }
        if (*at == '#') {
            at = read_directive(&position, arena, at + 1);
            continue;
        }
        uint8_t code = T_END;
        const bool is_comment = at[0] == '/' && (at[1] == '*' || at[1] == '/');
        const char *end = is_comment ? end_of_comment(at) : end_of_token(at, &code);
        const Word *word = is_comment ? NULL : find_word(tokens, arena, at, (size_t)(end - at), code);
        if (word == pragma) {
            end = read_inline_pragma(&position, end);
        } else if (word != NULL) {
            add_token(tokens, word, &position);
        }
        for (; (is_comment || code == T_STRING) && at < end; at++) {
            position.line += *at == '\n';
        }
        at = end;
    }
    for (int i = 0; i < LOOK_AHEAD; i++) {
        add_token(tokens, find_word(tokens, arena, "", 0, T_END), &position);
    }
    map_free(&position.files);
    match_brackets(tokens);
}

void free_tokens(Tokens *tokens) {
    free(tokens->items);
    map_free(&tokens->words);
}
