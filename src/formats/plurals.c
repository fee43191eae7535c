#include "formats/plurals.h"

const char *const tw_plural_category_names[TW_PLURAL_CATEGORIES] = {"zero", "one",  "two",
                                                                    "few",  "many", "other"};

enum { ZERO, ONE, TWO, FEW, MANY, OTHER };

#define ENDS_IN_1 "n%10==1 && n%100!=11"
#define ENDS_IN_2_TO_4 "n%10>=2 && n%10<=4 && (n%100<12 || n%100>14)"

static const tw_plurals families[] = {
    [TW_PLURALS_OF_ARABIC] =
        {"n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5",
         6,
         {ZERO, ONE, TWO, FEW, MANY, OTHER}},
    [TW_PLURALS_OF_CHINESE] = {"0", 1, {OTHER}},
    [TW_PLURALS_OF_CZECH] = {"n==1 ? 0 : n>=2 && n<=4 ? 1 : 2", 3, {ONE, FEW, OTHER}},
    [TW_PLURALS_OF_ENGLISH] = {"n!=1", 2, {ONE, OTHER}},
    [TW_PLURALS_OF_FILIPINO] = {"n%10==4 || n%10==6 || n%10==9", 2, {ONE, OTHER}},
    [TW_PLURALS_OF_FRENCH] = {"n>1", 2, {ONE, OTHER}, true},
    [TW_PLURALS_OF_HEBREW] = {"n==1 ? 0 : n==2 ? 1 : 2", 3, {ONE, TWO, OTHER}},
    [TW_PLURALS_OF_HINDI] = {"n>1", 2, {ONE, OTHER}},
    [TW_PLURALS_OF_ICELANDIC] = {ENDS_IN_1 " ? 0 : 1", 2, {ONE, OTHER}},
    [TW_PLURALS_OF_IRISH] = {"n==1 ? 0 : n==2 ? 1 : n>=3 && n<=6 ? 2 : n>=7 && n<=10 ? 3 : 4",
                             5,
                             {ONE, TWO, FEW, MANY, OTHER}},
    [TW_PLURALS_OF_LATVIAN] = {"n%10==0 || (n%100>=11 && n%100<=19) ? 0 : n%10==1 ? 1 : 2",
                               3,
                               {ZERO, ONE, OTHER}},
    [TW_PLURALS_OF_LITHUANIAN] = {"n%10==0 || (n%100>=11 && n%100<=19) ? 2 : n%10==1 ? 0 : 1",
                                  3,
                                  {ONE, FEW, OTHER}},
    [TW_PLURALS_OF_POLISH] = {"n==1 ? 0 : " ENDS_IN_2_TO_4 " ? 1 : 2", 3, {ONE, FEW, MANY}},
    [TW_PLURALS_OF_ROMANIAN] = {"n==1 ? 0 : n==0 || (n%100>=1 && n%100<=19) ? 1 : 2", 3, {ONE, FEW, OTHER}},
    [TW_PLURALS_OF_RUSSIAN] = {ENDS_IN_1 " ? 0 : " ENDS_IN_2_TO_4 " ? 1 : 2", 3, {ONE, FEW, MANY}},
    [TW_PLURALS_OF_SERBIAN] = {ENDS_IN_1 " ? 0 : " ENDS_IN_2_TO_4 " ? 1 : 2", 3, {ONE, FEW, OTHER}},
    [TW_PLURALS_OF_SLOVENIAN] = {"n%100==1 ? 0 : n%100==2 ? 1 : n%100==3 || n%100==4 ? 2 : 3",
                                 4,
                                 {ONE, TWO, FEW, OTHER}},
    [TW_PLURALS_OF_SPANISH] = {"n!=1", 2, {ONE, OTHER}, true},
    [TW_PLURALS_OF_WELSH] = {"n<=3 ? n : n==6 ? 4 : 5", 6, {ZERO, ONE, TWO, FEW, MANY, OTHER}},
};

const tw_plurals *tw_plurals_of(const tw_language_tag *language) {
    const tw_known_language *known = tw_known_language_for(language);
    return &families[known != NULL ? known->plurals : TW_PLURALS_OF_ENGLISH];
}

enum { DEEPEST = 64 };

/* The rule is read as it is applied. A branch that is not taken is read too, but may divide by zero. */
typedef struct Reader {
    tw_chars rest;
    uint64_t n;
    int depth;
    bool failed;
} Reader;

static char peek(Reader *reader) {
    while (reader->rest.size > 0 && (reader->rest.start[0] == ' ' || reader->rest.start[0] == '\t')) {
        reader->rest = (tw_chars){reader->rest.start + 1, reader->rest.size - 1};
    }
    return (char)(reader->rest.size > 0 && !reader->failed ? reader->rest.start[0] : '\0');
}

static bool take(Reader *reader, const char *token) {
    const size_t size = strlen(token);
    if (peek(reader) != token[0] || reader->rest.size < size ||
        memcmp(reader->rest.start, token, size) != 0) {
        return false;
    }
    reader->rest = (tw_chars){reader->rest.start + size, reader->rest.size - size};
    return true;
}

static void expect(Reader *reader, const char *token) {
    reader->failed = !take(reader, token) || reader->failed;
}

static uint64_t read_choice(Reader *reader, bool counts);

/* NOLINTNEXTLINE(misc-no-recursion): DEEPEST bounds it. */
static uint64_t read_operand(Reader *reader, bool counts) {
    int negations = 0;
    while (take(reader, "!")) {
        negations++;
    }
    uint64_t value = 0;
    if (take(reader, "(")) {
        value = read_choice(reader, counts);
        expect(reader, ")");
    } else if (peek(reader) >= '0' && peek(reader) <= '9') {
        for (tw_chars *rest = &reader->rest; rest->size > 0 && *rest->start >= '0' && *rest->start <= '9';
             rest->size--) {
            value = value * 10 + (uint64_t)(*rest->start++ - '0');
        }
    } else {
        expect(reader, "n");
        value = reader->n;
    }
    return negations == 0 ? value : (value != 0) == (negations % 2 == 0);
}

static const struct {
    char token[3];
    char code;
    int binding;
} operators[] = {{"||", '|', 1}, {"&&", '&', 2}, {"==", '=', 3}, {"!=", '!', 3}, {"<=", 'l', 4},
                 {">=", 'g', 4}, {"<", '<', 4},  {">", '>', 4},  {"+", '+', 5},  {"-", '-', 5},
                 {"*", '*', 6},  {"/", '/', 6},  {"%", '%', 6}};

static uint64_t operate(char code, uint64_t a, uint64_t b) {
    switch (code) {
    case '|':
        return a != 0 || b != 0;
    case '&':
        return a != 0 && b != 0;
    case '=':
        return a == b;
    case '!':
        return a != b;
    case 'l':
        return a <= b;
    case 'g':
        return a >= b;
    case '<':
        return a < b;
    case '>':
        return a > b;
    case '+':
        return a + b;
    case '-':
        return a - b;
    case '*':
        return a * b;
    default:
        return b == 0 ? 0 : code == '/' ? a / b : a % b;
    }
}

/* Takes the operators that bind more tightly than `binding`. */
/* NOLINTNEXTLINE(misc-no-recursion): DEEPEST bounds it. */
static uint64_t read_operations(Reader *reader, int binding, bool counts) {
    uint64_t left = read_operand(reader, counts);
    for (int i = 0; i < TW_COUNT(operators); i++) {
        if (operators[i].binding > binding && take(reader, operators[i].token)) {
            const char code = operators[i].code;
            const bool is_decided = code == (left != 0 ? '|' : '&');
            const uint64_t right = read_operations(reader, operators[i].binding, counts && !is_decided);
            reader->failed = reader->failed || (counts && right == 0 && (code == '/' || code == '%'));
            left = operate(code, left, right);
            i = -1;
        }
    }
    return left;
}

/* NOLINTNEXTLINE(misc-no-recursion): DEEPEST bounds it. */
static uint64_t read_choice(Reader *reader, bool counts) {
    reader->failed = ++reader->depth > DEEPEST || reader->failed;
    uint64_t value = read_operations(reader, 0, counts);
    if (take(reader, "?")) {
        const uint64_t first = read_choice(reader, counts && value != 0);
        expect(reader, ":");
        const uint64_t second = read_choice(reader, counts && value == 0);
        value = value != 0 ? first : second;
    }
    reader->depth--;
    return value;
}

bool tw_plural_rule_apply(tw_chars rule, uint64_t n, uint64_t *form) {
    Reader reader = {rule, n};
    *form = read_choice(&reader, true);
    return peek(&reader) == '\0' && !reader.failed;
}
