#include "generators.h"

#include <ctype.h>
#include <string.h>

/* How many pointers that were set from another are followed. */
enum { MAX_HOPS = 8 };

#define OF_THE_SIMULATION ".(tw_rng)"

static bool is_member(const tw_c_token *name) {
    return tw_token_is(name - 1, ".") || (tw_token_is(name - 1, ">") && tw_token_is(name - 2, "-"));
}

static const tw_c_token *first_mention(tw_token_span span, const tw_c_token *name) {
    while (span.first < span.end && (!tw_tokens_match(span.first, name) || is_member(span.first))) {
        span.first++;
    }
    return span.first < span.end ? span.first : NULL;
}

static int parameter_number(const tw_function *function, const tw_c_token *name) {
    int number = 1;
    for (tw_token_span rest = function->parameters; rest.first < rest.end; number++) {
        const tw_c_token *comma = tw_span_find(rest, ",");
        if (first_mention((tw_token_span){rest.first, comma}, name) != NULL) {
            return number;
        }
        rest.first = comma + 1;
    }
    return 0;
}

/* The declaration of a variable that is no pointer and lasts for one call, or NULL. */
static const tw_c_token *find_local_value(const tw_function *function, const tw_c_token *name) {
    const tw_c_token *first =
        first_mention((tw_token_span){function->parameters.first, function->body.end}, name);
    if (first == NULL || !(first[-1].word || tw_token_is(first - 1, ",")) ||
        tw_token_is_any(first - 1, "return else") ||
        (first < function->parameters.end && tw_token_is(first + 1, "["))) {
        return NULL;
    }
    const tw_c_token *start = first;
    while (start > function->body.first && !tw_token_is_any(start - 1, "; { }")) {
        start--;
    }
    return tw_span_find((tw_token_span){start, first}, "static extern") == first ? first : NULL;
}

/* What a variable is set to, if that happens only once. Otherwise the span is empty. */
static tw_token_span only_value(const tw_function *function, const tw_c_token *name) {
    tw_token_span value = {0};
    int count = 0;
    for (tw_token_span rest = function->body; (rest.first = first_mention(rest, name)) != NULL;
         rest.first++) {
        if (tw_token_is(rest.first + 1, "=") && !tw_token_is(rest.first + 2, "=")) {
            value = (tw_token_span){rest.first + 2,
                                    tw_span_find((tw_token_span){rest.first + 2, rest.end}, "; , )")};
            count++;
        }
    }
    return count == 1 ? value : (tw_token_span){0};
}

/* NULL unless it is all members and indices. An index that is no number could be any. */
static const char *read_path(tw_heap *heap, tw_token_span span, int *arrows) {
    const char *path = "";
    for (const tw_c_token *at = span.first; at < span.end; at = tw_token_skip(at)) {
        const bool numbered =
            tw_token_is(at, "[") && isdigit((unsigned char)at[1].text[0]) && tw_token_is(at + 2, "]");
        if (numbered || (at->word && is_member(at))) {
            path = tw_heap_print(heap, "%s.%.*s", path, (int)at[numbered].length, at[numbered].text);
        } else if (!tw_token_is_any(at, "[ . - >")) {
            return NULL;
        }
        *arrows += tw_token_is(at, ">");
    }
    return path;
}

static tw_token_span without_parentheses(tw_token_span span) {
    while (span.first < span.end && tw_token_is(span.first, "(") && tw_token_skip(span.first) == span.end) {
        span = tw_token_inside(span.first);
    }
    return span;
}

tw_generator tw_generator_of(tw_heap *heap, const tw_function *function, tw_token_span pointer) {
    const char *path = "";
    for (int hop = 0; hop < MAX_HOPS && pointer.first != pointer.end; hop++) {
        pointer = without_parentheses(pointer);
        if (tw_token_is(pointer.first, "tw_rng") && tw_token_skip(pointer.first + 1) == pointer.end) {
            return (tw_generator){.path = OF_THE_SIMULATION};
        }
        const bool is_address = tw_token_is(pointer.first, "&");
        pointer = without_parentheses((tw_token_span){pointer.first + is_address, pointer.end});
        const tw_c_token *root = pointer.first;
        int arrows = 0;
        const char *members =
            root->word ? read_path(heap, (tw_token_span){root + 1, pointer.end}, &arrows) : NULL;
        /* A pointer that is kept in a struct may point anywhere. */
        if (members == NULL || (!is_address && root + 1 != pointer.end)) {
            break;
        }
        path = tw_heap_print(heap, "%s%s", members, path);
        if (arrows > (int)tw_token_is(root + 1, "-")) {
            break;
        }
        const tw_c_token *local = arrows == 0 ? find_local_value(function, root) : NULL;
        const int parameter = local == NULL ? parameter_number(function, root) : 0;
        if (local != NULL || parameter != 0) {
            return (tw_generator){local, parameter, path};
        }
        pointer = only_value(function, root);
        if (is_address && path[0] == '\0' && pointer.first == NULL) {
            path = tw_heap_print(heap, ".%.*s", (int)root->length, root->text);
        }
    }
    return (tw_generator){.path = path};
}

tw_generator tw_generator_in_caller(tw_heap *heap, tw_generator generator, const tw_function *caller,
                                    tw_token_span arguments) {
    if (generator.parameter == 0) {
        return generator;
    }
    for (int number = 1; number < generator.parameter && arguments.first < arguments.end; number++) {
        arguments.first = tw_span_find(arguments, ",") + 1;
    }
    tw_generator holder = {.path = ""};
    if (arguments.first < arguments.end) {
        holder =
            tw_generator_of(heap, caller, (tw_token_span){arguments.first, tw_span_find(arguments, ",")});
    }
    holder.path = tw_heap_print(heap, "%s%s", holder.path, generator.path);
    return holder;
}

/* One may have been reached from further out than the other, so only the ends of their paths are compared. */
bool tw_generators_may_be_one(tw_generator a, tw_generator b) {
    if (a.local != b.local || (a.parameter != 0 && b.parameter != 0 && a.parameter != b.parameter)) {
        return false;
    }
    const size_t a_length = strlen(a.path), b_length = strlen(b.path);
    const size_t shared = a_length < b_length ? a_length : b_length;
    return strcmp(a.path + a_length - shared, b.path + b_length - shared) == 0;
}
