/* Between integers, floats, bools and enums. */
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "base/doubles.h"
#include "sim/carry/plan.h"

#define TWO_TO_THE_63 9223372036854775808.0

/* Any value of any of them. */
typedef struct Number {
    enum { WHOLE, HUGE_WHOLE /* From 2^63, with its bits in `whole`. */, REAL } kind;
    int64_t whole;
    double real;
} Number;

/* How a whole type is read and what it holds, worked out once for a span. */
typedef struct Range {
    uint64_t sign;
    int64_t low;
    uint64_t high;
} Range;

static Range range_of(const tw_type *type) {
    if (type->kind == TW_TYPE_FLOAT) {
        return (Range){0};
    }
    const uint64_t ones = UINT64_MAX;
    const uint64_t top = UINT64_C(1) << (8 * type->size - 1);
    if (type->kind == TW_TYPE_BOOL) {
        return (Range){0, 0, 1};
    }
    const bool has_sign =
        type->size == sizeof ones ? type->kind != TW_TYPE_UNSIGNED : tw_read_whole(type, &ones) < 0;
    return has_sign ? (Range){top, (int64_t)(0 - top), top - 1} : (Range){0, 0, top - 1 + top};
}

/* The usual sizes are spelled out, so that each is one move and not a call. */
static inline void copy_small(void *to, const void *from, uint32_t size) {
    if (size == 4) {
        memcpy(to, from, 4);
    } else if (size == 1) {
        memcpy(to, from, 1);
    } else if (size == 2) {
        memcpy(to, from, 2);
    } else {
        memcpy(to, from, size);
    }
}

static inline Number read_number(const tw_type *type, Range range, const uint8_t *bytes) {
    if (type->kind != TW_TYPE_FLOAT) {
        uint64_t bits = 0;
        copy_small(&bits, bytes, type->size);
        const int64_t whole = (int64_t)((bits ^ range.sign) - range.sign);
        return (Number){whole < 0 && range.sign == 0 ? HUGE_WHOLE : WHOLE, whole};
    }
    float single;
    double real;
    if (type->size == sizeof single) {
        memcpy(&single, bytes, sizeof single);
        return (Number){REAL, 0, single};
    }
    memcpy(&real, bytes, sizeof real);
    return (Number){REAL, 0, real};
}

/* These return whether it fitted. */

static inline bool make_whole(Number *number, Range range) {
    bool fits = true;
    if (number->kind == REAL) {
        const double real = number->real;
        *number = tw_is_nan(real)             ? (Number){WHOLE, 0}
                  : real >= 2 * TWO_TO_THE_63 ? (Number){HUGE_WHOLE, -1}
                  : real >= TWO_TO_THE_63
                      ? (Number){HUGE_WHOLE, (int64_t)(uint64_t)real}
                      : (Number){WHOLE, real < -TWO_TO_THE_63 ? INT64_MIN : (int64_t)real};
        fits = number->kind == WHOLE ? (double)number->whole == real : real < 2 * TWO_TO_THE_63;
    }
    const bool is_negative = number->kind == WHOLE && number->whole < 0;
    if (is_negative ? number->whole < range.low : (uint64_t)number->whole > range.high) {
        *number = (Number){WHOLE, is_negative ? range.low : (int64_t)range.high};
        return false;
    }
    return fits;
}

static bool make_real(Number *number, uint32_t size) {
    const Number old = *number;
    double real = old.kind == REAL    ? old.real
                  : old.kind == WHOLE ? (double)old.whole
                                      : (double)(uint64_t)old.whole;
    const bool overflows = size == sizeof(float) && tw_is_finite(real) && fabs(real) > FLT_MAX;
    real = overflows ? (real < 0 ? -FLT_MAX : FLT_MAX) : size == sizeof(float) ? (float)real : real;
    /* Targets differ in what they make of a NaN's other bits. */
    *number = (Number){REAL, 0, tw_is_nan(real) ? NAN : real};
    if (old.kind == REAL) {
        return !overflows;
    }
    Number back = *number;
    return make_whole(&back, (Range){0, INT64_MIN, UINT64_MAX}) && back.whole == old.whole &&
           back.kind == old.kind;
}

static inline void write_number(const tw_type *type, uint8_t *bytes, Number number) {
    if (number.kind != REAL) {
        copy_small(bytes, &number.whole, type->size);
    } else if (type->size == sizeof(float)) {
        memcpy(bytes, &(float){(float)number.real}, sizeof(float));
    } else {
        memcpy(bytes, &number.real, sizeof number.real);
    }
}

typedef struct Words {
    char text[32];
} Words;

static Words words_for(Number number) {
    Words words;
    if (number.kind == REAL) {
        snprintf(words.text, sizeof words.text, "%.9g", number.real);
    } else if (number.kind == WHOLE) {
        snprintf(words.text, sizeof words.text, "%" PRId64, number.whole);
    } else {
        snprintf(words.text, sizeof words.text, "%" PRIu64, (uint64_t)number.whole);
    }
    return words;
}

/* For a value that is not simply a constant which both enums have. */
static int64_t map_odd_value(tw_carrier *carrier, const tw_plan *plan, int64_t value, const tw_trail *trail) {
    const tw_enum_map *map = plan->enums;
    const tw_enum_pair *pair = tw_enum_find(map, value);
    if (pair != NULL) {
        const char *zero = tw_type_constant_name(map->to, 0);
        tw_note_loss(carrier, trail, "%.60s has gone, and became %s", pair->from->name,
                     zero != NULL ? zero : "0");
        return 0;
    }
    if (value == 0 || (!map->keeps_numbers && tw_enum_map_flags(carrier, map, &value, trail))) {
        return value;
    }
    const bool is_enum = plan->to->kind == TW_TYPE_ENUM;
    if (is_enum && !tw_enum_allows(map, value) &&
        !(carrier->is_trusted && plan->from->kind == TW_TYPE_ENUM)) {
        if (plan->from->kind == TW_TYPE_ENUM && carrier->leniency == 0 &&
            carrier->oddities++ < carrier->most_oddities) {
            return value;
        }
        if (plan->from->kind == TW_TYPE_ENUM && map->keeps_numbers) {
            tw_refuse(carrier, trail, "%" PRId64 " is none of the constants of %s", value,
                      tw_type_words(map->to));
        } else {
            tw_note_loss(carrier, trail, "%" PRId64 " is none of the constants of %s, and became 0", value,
                         tw_type_words(map->to));
        }
        return 0;
    }
    if (!map->keeps_numbers && value >= map->low && value <= map->high) {
        tw_note_loss(carrier, trail, "%" PRId64 " had no name in %s, and keeps its number", value,
                     tw_type_words(map->to));
    }
    return value;
}

static bool same_bytes_will_do(const tw_carrier *carrier, const tw_plan *plan) {
    return plan->is_in_place && (carrier->is_trusted || (plan->to_facts->traits & TW_HAS_RANGE) == 0);
}

static void count_oddities(tw_carrier *carrier, const tw_plan *plan, const tw_span *span) {
    const Range range = range_of(plan->from);
    for (uint32_t i = 0; plan->from->kind == TW_TYPE_ENUM && i < span->count; i++) {
        const Number number = read_number(plan->from, range, span->from + i * span->from_stride);
        carrier->oddities += number.whole != 0 && !tw_enum_allows(plan->enums, number.whole);
    }
}

void tw_convert_numbers(tw_carrier *carrier, const tw_plan *plan, const tw_span *span) {
    const tw_type *from = plan->from;
    const tw_type *to = plan->to;
    const tw_enum_map *map = plan->enums;
    if (map != NULL) {
        tw_enum_note_renames(carrier, map);
    }
    if (carrier->is_trusted && (carrier->visited & TW_HAS_RANGE) != 0 && map != NULL) {
        count_oddities(carrier, plan, span);
    }
    if (same_bytes_will_do(carrier, plan)) {
        for (uint32_t i = 0; !span->is_copied && i < span->count; i++) {
            copy_small(span->to + i * span->to_stride, span->from + i * span->from_stride, to->size);
        }
        return;
    }
    /* An enum's sign takes a look at each of its constants. */
    if (!tw_carrier_spend(carrier,
                          from->kind == TW_TYPE_ENUM && from->count > to->count + 64 ? from->count : 0)) {
        return;
    }
    const Range from_range = range_of(from);
    const Range to_range = range_of(to);
    bool has_told = false;
    for (uint32_t i = 0; i < span->count; i++) {
        const Number old = read_number(from, from_range, span->from + i * span->from_stride);
        Number number = old;
        bool fits = true;
        if (from->kind == TW_TYPE_BOOL && old.whole != 0 && old.whole != 1 && !carrier->is_trusted) {
            number.whole =
                tw_refuse(carrier, tw_span_item(span, i).trail, "%s is no bool", words_for(old).text);
        }
        if (map != NULL) {
            fits = make_whole(&number, (Range){0, INT64_MIN, INT64_MAX});
            const tw_enum_pair *pair = tw_enum_find(map, number.whole);
            number.whole = pair != NULL && pair->to != NULL
                               ? pair->to->value
                               : map_odd_value(carrier, plan, number.whole, tw_span_item(span, i).trail);
        }
        if (to->kind == TW_TYPE_FLOAT) {
            fits = make_real(&number, to->size);
        } else if (to->kind == TW_TYPE_BOOL) {
            const bool is_true = number.kind == REAL ? number.real != 0 : number.whole != 0;
            fits = make_whole(&number, to_range);
            number = (Number){WHOLE, is_true};
        } else if (to->kind != TW_TYPE_ENUM) {
            fits = make_whole(&number, to_range) && fits;
        }
        write_number(to, span->to + i * span->to_stride, number);
        if (!fits && !has_told) {
            has_told = true;
            tw_note_loss(carrier, span->trail, "%s does not fit in %s, and became %s", words_for(old).text,
                         tw_type_words(to), words_for(number).text);
        }
    }
}
