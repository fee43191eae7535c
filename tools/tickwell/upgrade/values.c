#include "values.h"

#include <string.h>

/* The digits on one side of a point, with any suffix. */
static bool is_zero_digits(const tw_source *source, int at) {
    const tw_c_token token = tw_source_token(source, at);
    if (token.length > 2 && token.text[0] == '0' && strchr("xX", token.text[1]) != NULL) {
        return 2 + strspn(token.text + 2, "0uUlL") >= token.length;
    }
    return token.word && (token.text[0] == '0' || tw_source_is(source, at - 1, ".")) &&
           strspn(token.text, "0fFuUlL") >= token.length;
}

bool tw_source_is_zero(const tw_source *source, tw_token_span span) {
    for (int at = span.first; at < span.end; at++) {
        if (!is_zero_digits(source, at) &&
            !tw_source_is(
                source, at,
                ". , ( ) { } float double int tw_v2 tw_v3 TW_RGBA tw_vec2 tw_vec3 tw_color tw_range "
                "tw_rect tw_area")) {
            return false;
        }
    }
    return span.first < span.end;
}

static bool has_zero_branch(const tw_source *source, tw_token_span value) {
    for (int at = value.first; at < value.end; at++) {
        int end = at + 1;
        while (tw_source_is(source, at, "? :") && end < value.end && !tw_source_is(source, end, "? :")) {
            end++;
        }
        if (tw_source_is_zero(source, (tw_token_span){at + 1, end})) {
            return true;
        }
    }
    return false;
}

int tw_source_declared_type(const tw_source *source, int name) {
    int type = name - 1;
    while (tw_source_is(source, type, "* & const")) {
        type--;
    }
    const bool is_type = tw_source_is(source, type, "}") ||
                         (tw_source_is_name(source, type) &&
                          !tw_source_is(source, type, "return else do case goto sizeof define"));
    return is_type && tw_source_is_name(source, name) && tw_source_is(source, name + 1, ", ; = ) [ {") ? type
                                                                                                       : 0;
}

/* The mention of the same variable before this one, or zero. */
static int mention_before(const tw_source *source, int name) {
    int at = name - 1;
    while (at > 0 && (!tw_source_same(source, at, name) || tw_source_accessor_before(source, at) != 0)) {
        at--;
    }
    return at;
}

int tw_source_type_of(const tw_source *source, int name) {
    while (name > 0 && tw_source_declared_type(source, name) == 0) {
        name = mention_before(source, name);
    }
    return tw_source_declared_type(source, name);
}

bool tw_source_is_number(const tw_source *source, int first) {
    for (int at = tw_source_end_of_expression(source, first); at > first; at--) {
        if (tw_source_is(source, at, "?")) {
            return false;
        }
    }
    if (!tw_source_is_name(source, first)) {
        return !tw_source_is(source, first, "{ ( *");
    }
    return tw_source_is(source, tw_source_type_of(source, first), "float double int int32_t");
}

static bool is_macro_parameter(const tw_source *source, int name) {
    while (tw_source_is(source, name - 1, ",") && tw_source_is_name(source, name - 2)) {
        name -= 2;
    }
    return tw_source_is(source, name - 1, "(") && tw_source_is(source, name - 3, "define");
}

static tw_token_span rest_of_line(const tw_source *source, int first) {
    const char *start = tw_source_token(source, first).text;
    const char *end = start + strcspn(start, "\r\n");
    tw_token_span span = {first, first};
    while (span.end < source->count && tw_source_token(source, span.end).text < end) {
        span.end++;
    }
    return span;
}

/* Goes back through what the name is given, as far as where it is declared. */
static bool name_may_be_zero(const tw_source *source, int name) {
    for (int at = mention_before(source, name); at > 0; at = mention_before(source, at)) {
        if (tw_source_is(source, at - 1, "define")) {
            return tw_source_is_zero(source, rest_of_line(source, at + 1));
        }
        const bool is_set = tw_source_is(source, at + 1, "=") && !tw_source_is(source, at + 2, "=");
        const tw_token_span given = {at + 2, is_set ? tw_source_end_of_expression(source, at + 2) : at + 2};
        if (is_macro_parameter(source, at) || tw_source_is_zero(source, given) ||
            has_zero_branch(source, given)) {
            return true;
        }
        if (tw_source_declared_type(source, at) != 0) {
            return tw_source_is(source, at + 1, ", )");
        }
    }
    return false;
}

bool tw_source_may_be_zero(const tw_source *source, tw_token_span value) {
    while (tw_source_is(source, value.first, "(") &&
           tw_source_partner(source, value.first) == value.end - 1) {
        value = (tw_token_span){value.first + 1, value.end - 1};
    }
    const bool is_a_name = value.end == value.first + 1 && tw_source_is_name(source, value.first) &&
                           strncmp(tw_source_token(source, value.first).text, "TW_", 3) != 0;
    return tw_source_is_zero(source, value) || has_zero_branch(source, value) ||
           (is_a_name && name_may_be_zero(source, value.first));
}

bool tw_source_is_tested_for_zero(const tw_source *source, tw_token_span value) {
    const int other = value.end + 1 + tw_source_is(source, value.end + 1, "=");
    int end = other;
    while (end < source->count && !tw_source_is(source, end, "& | ? , ; )")) {
        end++;
    }
    const bool is_compared = tw_source_is(source, value.end, "< >") ||
                             (tw_source_is(source, value.end, "= !") && other > value.end + 1);
    return (is_compared && tw_source_is_zero(source, (tw_token_span){other, end})) ||
           tw_source_is(source, value.first - 1, "!") ||
           (tw_source_is(source, value.end, "?") && tw_source_is(source, value.first - 1, "= ( , return")) ||
           (tw_source_is(source, value.first - 2, "if") && tw_source_is(source, value.end, ")"));
}

void tw_source_note_zero(tw_source *source, int at, const char *field, const char *usual) {
    tw_source_note(source, at, "where a zero `%s` stands for the default, that is now %s", field, usual);
}
