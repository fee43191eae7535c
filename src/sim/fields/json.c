/* All of state as JSON; docs/replay.md describes it. */
#include "sim/fields/node_parts.h"

#include <inttypes.h>
#include <string.h>

#include "sim/sim.h"

static void print_string(const char *text, tw_buffer *json) {
    tw_print_quoted((tw_bytes){(const uint8_t *)text, strlen(text)}, json);
}

/* What tw_node_print gives, in quotes unless JSON has such a value. */
static void print_scalar(const tw_sim *sim, const tw_node *node, tw_buffer *json) {
    const size_t start = json->size;
    tw_node_print(sim, node, json);
    const char *printed = tw_buffer_text(json) + (json->failed ? 0 : start);
    const char first = printed[printed[0] == '-'];
    const bool is_link = node->type->form != TW_FORM_PLAIN;
    if (json->failed || (!is_link && ((first >= '0' && first <= '9') || node->type->kind == TW_TYPE_BOOL))) {
        return;
    }
    tw_buffer word = {0};
    json->failed = !tw_buffer_print(&word, "%s", printed);
    json->size = start;
    if (is_link && strcmp(tw_buffer_text(&word), "none") == 0) {
        tw_buffer_print(json, "null");
    } else {
        print_string(tw_buffer_text(&word), json);
    }
    tw_buffer_free(&word);
}

static void print_hexadecimal(const tw_node *node, tw_buffer *json) {
    static const char digits[] = "0123456789abcdef";
    tw_buffer_print(json, "\"");
    for (uint32_t at = 0; at < node->size; at++) {
        tw_buffer_append(json, (char[]){digits[node->bytes[at] >> 4], digits[node->bytes[at] & 15]}, 2);
    }
    tw_buffer_print(json, "\"");
}

static void print_node(const tw_sim *sim, const tw_node *node, int depth, tw_buffer *json);

/* `[3]` and `["sword"]` give `"3"` and `"sword"`. A struct gives its own JSON, as a string. */
static void print_key(const tw_sim *sim, const tw_node *parent, const tw_node *child, tw_buffer *json) {
    tw_node whole_key;
    const size_t brackets = child->name[0] == '[';
    const tw_bytes key = {(const uint8_t *)child->name + brackets, strlen(child->name) - 2 * brackets};
    const bool has_key = parent->type != NULL && parent->type->form == TW_FORM_DICTIONARY &&
                         tw_dictionary_node_key(sim, parent, child->position, &whole_key);
    if (has_key && tw_node_is_text(&whole_key)) {
        tw_print_quoted(tw_node_text(sim, &whole_key), json);
    } else if (has_key && whole_key.type->form == TW_FORM_PLAIN && tw_node_is_branch(&whole_key)) {
        tw_buffer text = {0};
        print_node(sim, &whole_key, 0, &text);
        print_string(tw_buffer_text(&text), json);
        json->failed = json->failed || text.failed;
        tw_buffer_free(&text);
    } else {
        tw_print_quoted(key, json);
    }
    tw_buffer_print(json, ": ");
}

static bool is_sequence(const tw_node *node) {
    if (node->group != TW_GROUP_NONE || node->type == NULL) {
        return node->group == TW_GROUP_SCENES || node->group == TW_GROUP_ARENA ||
               node->group == TW_GROUP_EVENTS;
    }
    const tw_type_form form = node->type->form;
    return node->type->kind == TW_TYPE_ARRAY || form == TW_FORM_LIST || form == TW_FORM_PARTICLES ||
           form == TW_FORM_VECTOR;
}

static void print_children(const tw_sim *sim, const tw_node *node, int depth, tw_buffer *json) {
    const bool has_keys = !is_sequence(node);
    const bool has_labels =
        node->group == TW_GROUP_SCENES || node->group == TW_GROUP_PROCESSES || node->group == TW_GROUP_EVENTS;
    const char *separator = "";
    tw_buffer_print(json, has_keys ? "{" : "[");
    tw_node child;
    for (uint64_t cursor = 0; tw_node_next(sim, node, &cursor, &child); separator = ", ") {
        tw_buffer_print(json, "%s", separator);
        if (has_keys) {
            print_key(sim, node, &child, json);
        }
        if (has_labels) {
            tw_buffer_print(json, "{\"name\": ");
            print_string(child.label != NULL ? child.label : "", json);
            tw_buffer_print(json, ", \"state\": ");
        }
        print_node(sim, &child, depth + 1, json);
        tw_buffer_print(json, "%s", has_labels ? "}" : "");
    }
    tw_buffer_print(json, has_keys ? "}" : "]");
}

/* Its cells, with no word of their chunks. */
static void print_grid(const tw_sim *sim, const tw_node *grid, int depth, tw_buffer *json) {
    const char *separator = "";
    tw_buffer_print(json, "{");
    tw_node chunk, cell;
    for (uint64_t chunks = 0; tw_node_next(sim, grid, &chunks, &chunk);) {
        for (uint64_t cells = 0; tw_node_next(sim, &chunk, &cells, &cell); separator = ", ") {
            tw_buffer_print(json, "%s", separator);
            print_key(sim, &chunk, &cell, json);
            print_node(sim, &cell, depth + 1, json);
        }
    }
    tw_buffer_print(json, "}");
}

static void print_node(const tw_sim *sim, const tw_node *node, int depth, tw_buffer *json) {
    const tw_type *type = node->type;
    double number;
    if (depth > TW_MAX_NODE_DEPTH || (type != NULL && node->size == 0 && type->kind == TW_TYPE_OPAQUE)) {
        tw_buffer_print(json, "null");
    } else if (tw_node_is_text(node)) {
        tw_print_quoted(tw_node_text(sim, node), json);
    } else if (type != NULL && type->form == TW_FORM_GRID) {
        print_grid(sim, node, depth, json);
    } else if (type == NULL ||
               (tw_node_is_branch(node) && type->form != TW_FORM_OFFSET && type->form != TW_FORM_REF)) {
        print_children(sim, node, depth, json);
    } else if (type->form == TW_FORM_REF || tw_node_number(sim, node, &number)) {
        print_scalar(sim, node, json);
    } else {
        print_hexadecimal(node, json);
    }
}

void tw_state_to_json(const tw_sim *sim, tw_buffer *json) {
    static const char *const groups[] = {[TW_GROUP_SCENES] = "scenes",
                                         [TW_GROUP_ARENA] = "arena",
                                         [TW_GROUP_HEAP] = "heap",
                                         [TW_GROUP_PROCESSES] = "processes",
                                         [TW_GROUP_EVENTS] = "events"};
    tw_buffer_print(json,
                    "{\"tick\": %" PRIu32 ", \"hash\": \"%016" PRIx64 "\",\n \"state\": ", tw_sim_steps(sim),
                    tw_sim_hash(sim));
    const tw_node game = tw_game_node(sim);
    print_node(sim, &game, 0, json);
    for (int group = TW_GROUP_SCENES; group < TW_COUNT(groups); group++) {
        tw_buffer_print(json, ",\n \"%s\": ", groups[group]);
        print_node(sim, &(tw_node){.group = (uint8_t)group}, 0, json);
    }
    tw_buffer_print(json, "}\n");
}

bool tw_state_print_json(const tw_sim *sim, FILE *file, tw_error *error) {
    tw_buffer json = {0};
    tw_state_to_json(sim, &json);
    const bool printed = json.failed
                             ? tw_fail(error, "there is not enough memory to print the state")
                             : (fwrite(json.bytes, 1, json.size, file) == json.size && fflush(file) == 0) ||
                                   tw_fail(error, "the state can't be written out");
    tw_buffer_free(&json);
    return printed;
}
