/* A *plan* says how a value of one type becomes one of another. It is made once for each pair of types, and
 * then run on any number of values. */
#ifndef TW_SIM_CARRY_PLAN_H
#define TW_SIM_CARRY_PLAN_H

#include "sim/carry/enums.h"
#include "sim/carry/types.h"

typedef enum tw_operation {
    TW_CARRY_NOTHING, /* The one can't become the other. */
    TW_CARRY_BYTES,
    TW_CARRY_NUMBER,
    TW_CARRY_POINTER,
    TW_CARRY_OFFSET,
    TW_CARRY_STRUCT,
    TW_CARRY_UNION,
    TW_CARRY_TEXT,  /* Between arrays of chars and strings. */
    TW_CARRY_ITEMS, /* Between arrays, lists, pools, particles, vectors and single values. */
    TW_CARRY_HANDLE /* A dictionary, a ref or a grid. */
} tw_operation;

typedef struct tw_plan tw_plan;

/* One member, which may lie in a nested struct on either side. */
typedef struct tw_member_plan {
    const tw_plan *plan;  /* NULL if it is on one side only, or its own members have plans in its stead. */
    const char *name;     /* Its new path, or else its old one. Empty for an anonymous union. */
    const char *old_name; /* If it was renamed or moved. */
    uint32_t from, to;    /* Its offsets. */
    bool is_added, is_gone;
    /* For a union: the enum beside it that says which member it holds, or NULL. */
    const struct tw_member_plan *tag;
} tw_member_plan;

struct tw_plan {
    const tw_type *from, *to;
    const tw_type_facts *from_facts, *to_facts;
    tw_operation operation;
    /* The old bytes mean the same as they lie. What containers hold does not count here. */
    bool is_in_place;
    bool is_alike;    /* That, with the same size and nothing to report. */
    bool has_orphans; /* A member of its own, or of a nested struct, has no namesake. */

    tw_member_plan *members; /* Of a struct; or one for each new member of a union, and then the gone. */
    uint32_t member_count;
    const tw_plan *item;      /* NULL where a vector is on either side; see tw_item_plan. */
    const tw_plan *header;    /* Of particles. */
    const tw_enum_map *enums; /* Of a number's constants, or of an array's indices; or NULL. */
};

/* NULL on failure. `trail` is only for the error. */
const tw_plan *tw_plan_for(tw_carrier *carrier, const tw_type *from, const tw_type *to,
                           const tw_trail *trail);
/* What a container holds is planned when it is needed, since it may be the type that holds the container. */
const tw_plan *tw_item_plan(tw_carrier *carrier, const tw_plan *plan, const tw_trail *trail);
/* Whether two types are alike, also in all that their containers hold. */
bool tw_types_are_alike(tw_carrier *carrier, const tw_type *from, const tw_type *to);
/* Whether the one is so like the other that a member of another name may be taken for a renamed one. */
bool tw_types_are_kin(tw_carrier *carrier, const tw_type *from, const tw_type *to);

/* Two anonymous members are namesakes if they hold a member of one name. */
bool tw_are_namesakes(tw_carrier *carrier, const tw_member *from, const tw_member *to);
/* An anonymous member goes by the first that it holds. */
const char *tw_name_to_show(const tw_member *member);

void tw_plan_struct(tw_carrier *carrier, tw_plan *plan, const tw_trail *trail);
void tw_plan_union(tw_carrier *carrier, tw_plan *plan, const tw_trail *trail);
/* Gives each union among a struct's members its tag, and puts the unions last. */
void tw_plan_tags(tw_carrier *carrier, tw_plan *plan);

/* Where what lay `*offset` bytes into the old value lies in the new. False if it is not there. That is the
 * largest thing that starts at that byte; or with `is_float`, a float, which must still be one. */
bool tw_plan_locate(tw_carrier *carrier, const tw_plan *plan, uint32_t *offset, bool is_float);

/* `count` values in a row, or one member of each. */
typedef struct tw_span {
    const uint8_t *from;
    uint8_t *to; /* Zeroed, unless it is copied. */
    size_t from_stride, to_stride;
    uint32_t count;
    bool is_copied; /* The old bytes are there already, and only need mending. */
    bool is_guess;  /* They are a union's, and may not be of this type at all. */
    const tw_trail *trail;
    tw_trail *counter; /* The step of the trail that counts them, or NULL. */
} tw_span;

/* Its `index`th value alone, which the trail then names. */
static inline tw_span tw_span_item(const tw_span *span, uint32_t index) {
    tw_span item = *span;
    item.from += index * span->from_stride;
    item.to += index * span->to_stride;
    item.count = 1;
    item.counter = NULL;
    if (span->counter != NULL) {
        span->counter->item = index;
    }
    return item;
}

void tw_convert(tw_carrier *carrier, const tw_plan *plan, tw_span span);
/* Items in a row, of which the first has the index `first` in the span's trail. */
void tw_convert_row(tw_carrier *carrier, const tw_plan *plan, tw_span span, uint32_t first);
/* Runs one member's plan, and reports on it. */
void tw_convert_member(tw_carrier *carrier, const tw_member_plan *member, tw_span span);

void tw_convert_numbers(tw_carrier *carrier, const tw_plan *plan, const tw_span *span);
/* These take one value. `member` is the one that a union is known to hold, or NULL. */
void tw_convert_items(tw_carrier *carrier, const tw_plan *plan, const tw_span *span);
void tw_convert_text(tw_carrier *carrier, const tw_plan *plan, const tw_span *span);
void tw_convert_union(tw_carrier *carrier, const tw_plan *plan, const tw_member_plan *member, tw_span span);
/* The union is `member` of the struct in `span`. */
void tw_convert_tagged(tw_carrier *carrier, const tw_member_plan *member, const tw_span *span);

/* What becomes of a value that names something outside itself. Each call takes one value. */
typedef struct tw_link_calls {
    void (*offset)(tw_carrier *carrier, const tw_span *span);
    /* The old value, the new one or both are a container or a grid. */
    void (*handle)(tw_carrier *carrier, const tw_plan *plan, const tw_span *span);
    /* Bytes that were copied, and may hold any of those. Afterwards they must pass tw_counts_hold as a
     * `checked`, unless that is NULL. */
    void (*bytes)(tw_carrier *carrier, const tw_span *span, uint32_t size, const tw_type *checked);
} tw_link_calls;

/* For `handle`: the same as the two above, with a container's contents given in place of its holder. */
typedef struct tw_contents {
    uint8_t *bytes;
    uint32_t count;
} tw_contents;

/* How many items or chars the new container needs. For an old value that is not one itself. */
uint32_t tw_count_contents(tw_carrier *carrier, const tw_plan *plan, const tw_span *span);
/* Either may be NULL, for the value in the span. */
void tw_convert_contents(tw_carrier *carrier, const tw_plan *plan, const tw_span *span,
                         const tw_contents *from, const tw_contents *to);
/* Into an array of chars. */
void tw_convert_chars(tw_carrier *carrier, const tw_span *span, uint32_t room, const uint8_t *text,
                      uint32_t size, bool must_end);

#endif
