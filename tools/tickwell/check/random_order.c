#include "random_order.h"

#include <string.h>

#include "base/text.h"
#include "generators.h"

/* A call that takes random numbers, itself or through others. */
typedef struct Draw {
    tw_generator generator;
    const tw_c_token *call;
} Draw;

/* One for each generator. */
typedef TW_GROWING(Draw) Draws;

typedef struct Summary {
    bool begun;
    Draws draws;
} Summary;

typedef struct Walk {
    tw_heap *heap;
    const tw_functions *functions;
    Summary *summaries; /* For each function. */
    const tw_function *function;
    const tw_code *code;
    tw_report *report; /* NULL while a callee is being summed up. */
} Walk;

typedef enum Order { FIXED, OPEN } Order;

static bool only_draws_pictures(const Walk *walk) {
    const tw_symbols *symbols = &walk->code->symbols;
    bool pictures = tw_span_find(walk->function->parameters, "tw_gfx") != walk->function->parameters.end;
    for (int i = 0; i < symbols->count; i++) {
        if (symbols->items[i].name != NULL && strcmp(symbols->items[i].name, walk->function->name) == 0) {
            if (walk->code->routes[i].side == TW_SIDE_SIMULATION) {
                return false;
            }
            pictures = pictures || walk->code->routes[i].side == TW_SIDE_DRAW;
        }
    }
    return pictures;
}

static void report_pair(const Walk *walk, const tw_c_token *first, const tw_c_token *second) {
    const bool pictures = only_draws_pictures(walk);
    const char *cause = tw_heap_print(
        walk->heap,
        "`%s` draws two random numbers in one statement, in an order that each compiler chooses%s",
        walk->function->name, pictures ? "; only the picture may vary" : "");
    const char *calls = tw_heap_print(walk->heap, "the calls are %.*s and %.*s\n", (int)first->length,
                                      first->text, (int)second->length, second->text);
    tw_report_add(walk->report,
                  (tw_finding){pictures ? TW_NOTE : TW_FAULT,
                               tw_token_place(walk->heap, walk->function->unit, first), cause, calls,
                               "give each call a statement of its own, or use tw_random_point",
                               .acceptable = true});
}

static void add_draw(const Walk *walk, Draws *draws, Draw draw) {
    for (int i = 0; i < draws->count; i++) {
        const tw_generator known = draws->items[i].generator;
        if (known.local == draw.generator.local && known.parameter == draw.generator.parameter &&
            strcmp(known.path, draw.generator.path) == 0) {
            return;
        }
    }
    *tw_grow(walk->heap, draws) = draw;
}

static void join(const Walk *walk, Draws *draws, Draws more, Order order) {
    for (int i = 0; i < draws->count && order == OPEN && walk->report != NULL; i++) {
        for (int j = 0; j < more.count; j++) {
            if (tw_generators_may_be_one(draws->items[i].generator, more.items[j].generator)) {
                report_pair(walk, draws->items[i].call, more.items[j].call);
            }
        }
    }
    for (int i = 0; i < more.count; i++) {
        add_draw(walk, draws, more.items[i]);
    }
}

/* Tokens are single characters, so an operator such as && is two that touch. */
static bool is_doubled(const tw_c_token *token, const char *operators) {
    return tw_token_is_any(token, operators) && token->text[1] == token->text[0];
}

static bool assigns(const tw_c_token *token) {
    const char *text = token->text;
    const bool compares = text[1] == '=' || text[-1] == '=' || text[-1] == '!' ||
                          ((text[-1] == '<' || text[-1] == '>') && text[-2] != text[-1]);
    return tw_token_is(token, "=") && !compares;
}

/* Whether a parenthesis holds a call's arguments, and not an expression, perhaps after a cast. */
static bool opens_arguments(const tw_c_token *parenthesis) {
    const tw_c_token *at = parenthesis - 1;
    if (!tw_token_is(at, ")")) {
        return at->word || tw_token_is(at, "]");
    }
    for (at--; at->word || tw_token_is(at, "*"); at--) {
    }
    return !tw_token_is(at, "(") || !at[1].word;
}

/* Expressions hold expressions, and functions call functions. NOLINTBEGIN(misc-no-recursion) */

static Draws walk_block(const Walk *walk, tw_token_span span);
static Draws walk_list(const Walk *walk, tw_token_span span, Order order);

/* A function that is still being summed up, as it calls itself, has no draws yet. */
static Draws summary_of(const Walk *walk, int index) {
    Summary *summary = &walk->summaries[index];
    if (!summary->begun) {
        summary->begun = true;
        const Walk callee = {walk->heap, walk->functions, walk->summaries, &walk->functions->items[index]};
        summary->draws = walk_block(&callee, callee.function->body);
    }
    return summary->draws;
}

/* A call's arguments all come before the call itself. */
static Draws walk_call(const Walk *walk, const tw_c_token *name, tw_token_span arguments) {
    Draws own = {0};
    const bool is_field =
        tw_token_is_any(name - 1, ". >") && (name[-1].text[0] == '.' || name[-1].text[-1] == '-');
    const int callee = is_field && !walk->function->unit->is_cpp
                           ? -1
                           : tw_functions_find(walk->functions, walk->function->unit, name);
    if (callee >= 0) {
        const Draws draws = summary_of(walk, callee);
        for (int i = 0; i < draws.count; i++) {
            const tw_generator generator = draws.items[i].generator;
            if (generator.local == NULL) {
                add_draw(
                    walk, &own,
                    (Draw){tw_generator_in_caller(walk->heap, generator, walk->function, arguments), name});
            }
        }
    } else if (tw_text_starts(name->text, "tw_random_") && !tw_token_is(name, "tw_random_seeded")) {
        const tw_generator first_argument = {.parameter = 1, .path = ""};
        add_draw(walk, &own,
                 (Draw){tw_generator_in_caller(walk->heap, first_argument, walk->function, arguments), name});
    }
    join(walk, &own, walk_list(walk, arguments, OPEN), FIXED);
    return own;
}

static Draws walk_brackets(const Walk *walk, const tw_c_token *bracket) {
    const tw_c_token *before = bracket - 1;
    const tw_token_span inside = tw_token_inside(bracket);
    if (tw_token_is(bracket, "{")) {
        /* C++ fixes the order of initialisers, and C does not. */
        return walk->function->unit->is_cpp || tw_token_is(before, "(") ? walk_block(walk, inside)
                                                                        : walk_list(walk, inside, OPEN);
    }
    if (tw_token_is_any(before, "sizeof typeof __typeof __typeof__ decltype __builtin_constant_p")) {
        return (Draws){0};
    }
    if (tw_token_is(bracket, "[") || !opens_arguments(bracket) ||
        tw_token_is_any(before, "return __extension__ _Generic __builtin_choose_expr")) {
        return walk_list(walk, inside, FIXED);
    }
    return walk_call(walk, before, inside);
}

/* Of the operators here, only && and || put one side before the other, and they bind least. */
static Draws walk_operators(const Walk *walk, tw_token_span span) {
    Draws draws = {0}, operands = {0};
    for (const tw_c_token *at = span.first; at < span.end; at = tw_token_skip(at)) {
        if (is_doubled(at, walk->function->unit->is_cpp ? "& | <" : "& |")) {
            join(walk, &draws, operands, FIXED);
            operands = (Draws){0};
        } else if (tw_token_opens(at)) {
            join(walk, &operands, walk_brackets(walk, at), OPEN);
        }
    }
    join(walk, &draws, operands, FIXED);
    return draws;
}

/* An expression with no comma. */
static Draws walk_assignment(const Walk *walk, tw_token_span span) {
    const tw_c_token *at = span.first;
    while (at < span.end && !tw_token_is_any(at, "? :") && !assigns(at)) {
        at = tw_token_skip(at);
    }
    Draws draws = walk_operators(walk, (tw_token_span){span.first, at});
    if (at < span.end && assigns(at) && !walk->function->unit->is_cpp) {
        /* In `a ? b[i()] = 1 : j()`, the assignment ends at the colon. */
        const tw_c_token *end = at;
        for (int open = 0; end < span.end && open >= 0; end += open >= 0 && end < span.end) {
            end = tw_span_find((tw_token_span){end, span.end}, "? :");
            open += tw_token_is(end, "?") - tw_token_is(end, ":");
        }
        join(walk, &draws, walk_assignment(walk, (tw_token_span){at + 1, end}), OPEN);
        at = end;
    }
    if (at < span.end) {
        join(walk, &draws, walk_assignment(walk, (tw_token_span){at + 1, span.end}), FIXED);
    }
    return draws;
}

static Draws walk_list(const Walk *walk, tw_token_span span, Order order) {
    Draws draws = {0};
    while (span.first < span.end) {
        const tw_c_token *comma = tw_span_find(span, ",");
        join(walk, &draws, walk_assignment(walk, (tw_token_span){span.first, comma}), order);
        span.first = comma + 1;
    }
    return draws;
}

static Draws walk_block(const Walk *walk, tw_token_span span) {
    Draws draws = {0};
    for (const tw_c_token *at = span.first; at < span.end;) {
        if (tw_token_is_any(at, "if while for switch catch") && tw_token_is(at + 1, "(")) {
            join(walk, &draws, walk_block(walk, tw_token_inside(at + 1)), FIXED);
            at = tw_token_skip(at + 1);
        } else if (tw_token_is(at, "{")) {
            join(walk, &draws, walk_block(walk, tw_token_inside(at)), FIXED);
            at = tw_token_skip(at);
        } else if (tw_token_is_any(at, "else do try")) {
            at++;
        } else if (tw_token_is(at, "case") ||
                   (at->word && tw_token_is(at + 1, ":") && !is_doubled(at + 1, ":"))) {
            at = tw_span_find((tw_token_span){at, span.end}, ":") + 1;
        } else {
            const tw_c_token *end = tw_span_find((tw_token_span){at, span.end}, ";");
            join(walk, &draws, walk_list(walk, (tw_token_span){at, end}, FIXED), FIXED);
            at = end + 1;
        }
    }
    return draws;
}

/* NOLINTEND(misc-no-recursion) */

void tw_random_order_check(const tw_functions *functions, const tw_code *code, tw_report *report) {
    tw_heap *heap = report->heap;
    Walk walk = {heap, functions, tw_heap_take(heap, (size_t)functions->count * sizeof(Summary)),
                 .code = code, .report = report};
    for (int i = 0; i < functions->count; i++) {
        walk.function = &functions->items[i];
        walk_block(&walk, walk.function->body);
    }
}
