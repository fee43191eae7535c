/* Names what differs between two states. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "probe/notes.h"
#include "sim/fields/engine_fields.h"
#include "sim/snapshot.h"

enum { MOST_DEPTH = 64 };

typedef struct Comparison {
    const tw_sim *sims[2];
    tw_buffer *notes;
    int count;
    tw_buffer path, subject, values[2];
} Comparison;

static bool wants_more(const Comparison *comparison) {
    return comparison->count <= TW_PROBE_SHOWN_DIFFERENCES;
}

static void add(Comparison *comparison, tw_source_line place) {
    tw_add_note(comparison->notes, (tw_probe_note){TW_NOTE_DIFFERENCE,
                                                   .place = place,
                                                   tw_buffer_text(&comparison->subject),
                                                   {tw_buffer_text(&comparison->values[0]),
                                                    tw_buffer_text(&comparison->values[1])}});
    comparison->count++;
    tw_buffer_clear(&comparison->subject);
    tw_buffer_clear(&comparison->values[0]);
    tw_buffer_clear(&comparison->values[1]);
}

/* Bytes of no known type may be a float of everyday size, or a small integer. */
static void print_word(const uint8_t *bytes, size_t size, tw_buffer *text) {
    int32_t integer = 0;
    float real = 0;
    memcpy(&integer, bytes, size < sizeof integer ? size : sizeof integer);
    memcpy(&real, &integer, sizeof real);
    if (fabsf(real) > 1e-4f && fabsf(real) < 1e5f) {
        tw_buffer_print(text, "0x%08" PRIx32 " (%.9g as a float)", (uint32_t)integer, real);
    } else {
        tw_buffer_print(text, integer > -1000000 && integer < 1000000 ? "%" PRId32 : "0x%08" PRIx32, integer);
    }
}

static size_t first_difference(const uint8_t *a, const uint8_t *b, size_t from, size_t size) {
    while (from < size && a[from] == b[from]) {
        from++;
    }
    return from;
}

/* The word of `size` bytes that has the one at `at`. Returns where it ends. */
static size_t add_word(Comparison *comparison, const uint8_t *const bytes[2], size_t at, size_t size,
                       tw_source_line place) {
    const size_t word = at / 4 * 4;
    for (int side = 0; side < 2; side++) {
        print_word(bytes[side] + word, size - word, &comparison->values[side]);
    }
    add(comparison, place);
    return word + 4;
}

static const char *path_of(Comparison *comparison) {
    tw_buffer_print(&comparison->path, "%s", "");
    return comparison->path.size > 0 ? tw_buffer_text(&comparison->path) : "state";
}

/* False, with nothing added, if the two print alike. A NULL node is not there. */
static bool add_values(Comparison *comparison, const tw_node *a, const tw_node *b) {
    const tw_node *const nodes[] = {a, b};
    for (int side = 0; side < 2; side++) {
        if (nodes[side] != NULL) {
            tw_node_print(comparison->sims[side], nodes[side], &comparison->values[side]);
        }
        if (comparison->values[side].size == 0) {
            tw_buffer_print(&comparison->values[side], nodes[side] != NULL ? "there" : "not there");
        }
    }
    if (strcmp(tw_buffer_text(&comparison->values[0]), tw_buffer_text(&comparison->values[1])) == 0) {
        tw_buffer_clear(&comparison->values[0]);
        tw_buffer_clear(&comparison->values[1]);
        return false;
    }
    tw_buffer_print(&comparison->subject, "`%s`", path_of(comparison));
    add(comparison, (a != NULL ? a : b)->place);
    return true;
}

/* Whether what lies between its children is padding. */
static bool is_padded(const tw_node *node) {
    return node->type->members != NULL && node->type->form == TW_FORM_PLAIN;
}

/* For bytes that no child shows, such as padding, a free slot, or the bits of a NaN. */
static size_t add_hidden(Comparison *comparison, const tw_node *a, const tw_node *b, size_t at) {
    tw_buffer_print(&comparison->subject, "byte %zu of `%s`%s", at / 4 * 4, path_of(comparison),
                    is_padded(a) ? ", in its padding" : "");
    return add_word(comparison, (const uint8_t *const[]){a->bytes, b->bytes}, at, a->size, a->place);
}

static void compare(Comparison *comparison, const tw_node *a, const tw_node *b, int depth);

/* The second state may be another compiler's, whose sites this table does not know. */
static void compare_children(Comparison *comparison, const tw_node *a, const tw_node *b, uint64_t position,
                             int depth) {
    tw_node children[2];
    const bool has_a = tw_node_child(comparison->sims[0], a, position, &children[0]);
    const bool has_b = tw_node_child(comparison->sims[1], b, position, &children[1]);
    const size_t length = comparison->path.size;
    if ((!has_a && !has_b) || children[!has_a].is_link) {
        return;
    }
    /* A cell's path needs no chunk. */
    if (!has_a || !has_b || children[0].grid == NULL || children[0].group == 0) {
        tw_path_add_step(&comparison->path, &children[!has_a]);
    }
    if (has_a && has_b && children[0].size == children[1].size) {
        children[1].type = children[0].type;
        compare(comparison, &children[0], &children[1], depth + 1);
    } else {
        add_values(comparison, has_a ? &children[0] : NULL, has_b ? &children[1] : NULL);
    }
    comparison->path.size = length;
}

/* It goes from one differing byte to the next, since an array may have millions of items. */
static void compare_flat(Comparison *comparison, const tw_node *a, const tw_node *b, int depth) {
    for (size_t at = 0;
         wants_more(comparison) && (at = first_difference(a->bytes, b->bytes, at, a->size)) < a->size;) {
        tw_node child;
        if (tw_node_child_around(comparison->sims[0], a, a->bytes + at, &child)) {
            compare_children(comparison, a, b, child.position, depth);
            at = (size_t)(child.bytes - a->bytes) + child.size;
        } else {
            const bool may_show = a->type->kind != TW_TYPE_OPAQUE && !is_padded(a);
            at = may_show && add_values(comparison, a, b) ? a->size : add_hidden(comparison, a, b, at);
        }
    }
}

static void compare(Comparison *comparison, const tw_node *a, const tw_node *b, int depth) {
    if (a->group == 0 && !tw_type_holds_containers(a->type)) {
        compare_flat(comparison, a, b, depth);
        return;
    }
    if (depth > MOST_DEPTH || tw_node_hash(comparison->sims[0], a) == tw_node_hash(comparison->sims[1], b)) {
        return;
    }
    const int before = comparison->count;
    const uint64_t spans[] = {tw_node_span(comparison->sims[0], a), tw_node_span(comparison->sims[1], b)};
    if (a->group == 0 && spans[0] != spans[1] && add_values(comparison, a, b)) {
        return;
    }
    for (uint64_t position = 0; (position < spans[0] || position < spans[1]) && wants_more(comparison);
         position++) {
        compare_children(comparison, a, b, position, depth);
    }
    if (comparison->count == before && a->group == 0 && !add_values(comparison, a, b)) {
        const size_t at = first_difference(a->bytes, b->bytes, 0, a->size);
        if (at < a->size) {
            add_hidden(comparison, a, b, at);
        }
    }
}

static void print_value(const tw_sim *sim, tw_value value, tw_buffer *text) {
    static const tw_type letter = {"char", TW_TYPE_CHAR, .size = 1};
    const tw_type_kind kinds[] = {[TW_VALUE_INT] = TW_TYPE_SIGNED,
                                  [TW_VALUE_FLOAT] = TW_TYPE_FLOAT,
                                  [TW_VALUE_TEXT] = TW_TYPE_ARRAY,
                                  [TW_VALUE_BYTES] = TW_TYPE_OPAQUE};
    const tw_type type = {"", kinds[value.type], .size = value.size,
                          .item = value.type == TW_VALUE_TEXT ? &letter : NULL};
    tw_node_print(sim, &(tw_node){&type, value.bytes, value.size}, text);
}

/* False if the two have other keys. */
static bool compare_values(Comparison *comparison, const tw_bytes tables[2], const char *what) {
    size_t at[2] = {0, 0};
    tw_value values[2];
    while (tw_values_next(tables[0].bytes, tables[0].size, &at[0], &values[0])) {
        if (!tw_values_next(tables[1].bytes, tables[1].size, &at[1], &values[1]) ||
            strcmp(values[0].key, values[1].key) != 0) {
            return false;
        }
        if (values[0].size != values[1].size ||
            memcmp(values[0].bytes, values[1].bytes, values[0].size) != 0) {
            tw_buffer_print(&comparison->subject, "%s \"%s\"", what, values[0].key);
            print_value(comparison->sims[0], values[0], &comparison->values[0]);
            print_value(comparison->sims[1], values[1], &comparison->values[1]);
            add(comparison, (tw_source_line){0});
        }
    }
    return at[1] == tables[1].size;
}

static void compare_table(Comparison *comparison, int table, const char *name) {
    tw_bytes tables[2];
    for (int side = 0; side < 2; side++) {
        tw_bytes sections[TW_SECTION_COUNT];
        tw_sim_sections(comparison->sims[side], &(tw_table_directory){{0}}, sections);
        tables[side] = sections[TW_SECTION_TABLES + table];
    }
    if ((table == TW_TABLE_SAVE || table == TW_TABLE_OPTIONS) &&
        compare_values(comparison, tables, table == TW_TABLE_SAVE ? "the saved" : "the option")) {
        return;
    }
    const size_t size = tables[0].size < tables[1].size ? tables[0].size : tables[1].size;
    const size_t at = first_difference(tables[0].bytes, tables[1].bytes, 0, size);
    if (table == TW_TABLE_PROCESSES && at < size) {
        const tw_type *record = tw_engine_fields.roots[1].type;
        const size_t index = at / record->size;
        tw_buffer_print(&comparison->path, "@engine.processes[%zu]", index);
        compare(comparison, &(tw_node){record, tables[0].bytes + index * record->size, record->size},
                &(tw_node){record, tables[1].bytes + index * record->size, record->size}, 0);
        tw_buffer_clear(&comparison->path);
    } else if (at < size) {
        tw_buffer_print(&comparison->subject, "byte %zu of %s", at / 4 * 4, name);
        add_word(comparison, (const uint8_t *const[]){tables[0].bytes, tables[1].bytes}, at, size,
                 (tw_source_line){0});
    } else if (tables[0].size != tables[1].size) {
        tw_buffer_print(&comparison->subject, "the size of %s", name);
        tw_buffer_print(&comparison->values[0], "%zu bytes", tables[0].size);
        tw_buffer_print(&comparison->values[1], "%zu bytes", tables[1].size);
        add(comparison, (tw_source_line){0});
    }
}

void tw_note_differences(const tw_sim *first, const tw_sim *second, tw_buffer *notes) {
    static const char *const tables[TW_HASHED_TABLES] = {
        [TW_TABLE_EVENTS] = "the posted events", [TW_TABLE_SWITCHED] = "the list of switched listeners",
        [TW_TABLE_PROCESSES] = "the processes",  [TW_TABLE_PROCESS_DATA] = "the processes' data",
        [TW_TABLE_ANNEX] = "the arena",          [TW_TABLE_HEAP] = "the containers' heap"};
    Comparison comparison = {{first, second}, notes};
    const tw_node roots[] = {tw_root_node(first), tw_root_node(second)};
    /* The engine's own state is the root's last child. */
    const uint64_t engine = tw_node_span(first, &roots[0]) - 1;
    for (uint64_t position = 0; position < engine && wants_more(&comparison); position++) {
        compare_children(&comparison, &roots[0], &roots[1], position, 0);
    }
    compare_table(&comparison, TW_TABLE_OPTIONS, "the options");
    compare_table(&comparison, TW_TABLE_SAVE, "the save");
    compare_children(&comparison, &roots[0], &roots[1], engine, 0);
    /* What the tree does not show. */
    const size_t at = first_difference(roots[0].bytes, roots[1].bytes, 0, roots[0].size);
    if (comparison.count == 0 && at < roots[0].size) {
        add_hidden(&comparison, &roots[0], &roots[1], at);
    }
    for (int table = 0; table < TW_HASHED_TABLES && comparison.count == 0; table++) {
        compare_table(&comparison, table, tables[table]);
    }
    tw_buffer_free(&comparison.path);
    tw_buffer_free(&comparison.subject);
    tw_buffer_free(&comparison.values[0]);
    tw_buffer_free(&comparison.values[1]);
}
