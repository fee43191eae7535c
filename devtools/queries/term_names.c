/* Checks the names in a condition. A path is followed through types, and not through state, since an item
 * that is not there now may be at another tick. */
#include "queries/terms.h"

#include <ctype.h>
#include <stdarg.h>

#include "base/text.h"

bool tw_blame(tw_query_error *error, int at, int length, const char *format, ...) {
    if (error != NULL) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(error->error.message, sizeof error->error.message, format, arguments);
        va_end(arguments);
        error->at = at;
        error->length = length;
    }
    return false;
}

const char *tw_quoted_end(const char *quote) {
    const char *at = quote + 1;
    while (*at != '"' && *at != '\0') {
        at += *at == '\\' && at[1] != '\0' ? 2 : 1;
    }
    return *at == '"' ? at + 1 : NULL;
}

const char *tw_path_step_end(const char *step) {
    const char *at = step;
    if (*at == '[') {
        while (at != NULL && *at != ']' && *at != '\0') {
            at = *at == '"' ? tw_quoted_end(at) : at + 1;
        }
        return at != NULL && *at == ']' ? at + 1 : NULL;
    }
    if (*at == '*') {
        return at + 1;
    }
    at += *at == '@';
    while (isalnum((unsigned char)*at) || *at == '_' || (unsigned char)*at > 127) {
        at++;
    }
    return at > step ? at : NULL;
}

/* Gathers the name that is nearest to a wrong one. */
typedef struct Guess {
    const char *wrong;
    int length;
    int distance;
    char name[TW_MAX_NODE_NAME];
    const tw_type *type; /* Of a member that has that very name. */
} Guess;

/* In letters that are added, dropped or changed, whatever their case. */
static int distance_to(const Guess *guess, const char *name) {
    int row[TW_MAX_QUERY_TEXT + 1] = {0};
    for (int i = 1; i <= guess->length; i++) {
        row[i] = i;
    }
    for (; *name != '\0'; name++) {
        int diagonal = row[0]++;
        for (int i = 1; i <= guess->length; i++) {
            const int changed = diagonal + (tolower((uint8_t)*name) != tolower((uint8_t)guess->wrong[i - 1]));
            const int shifted = 1 + (row[i] < row[i - 1] ? row[i] : row[i - 1]);
            diagonal = row[i];
            row[i] = changed < shifted ? changed : shifted;
        }
    }
    return row[guess->length];
}

static void offer(Guess *guess, const char *name) {
    const int distance = distance_to(guess, name);
    if (distance < guess->distance) {
        guess->distance = distance;
        snprintf(guess->name, sizeof guess->name, "%s", name);
    }
}

static void offer_members(Guess *guess, const tw_type *type) {
    for (uint32_t i = 0; type->members != NULL && i < type->count; i++) {
        const tw_member *member = &type->members[i];
        if (member->name[0] == '\0') {
            offer_members(guess, member->type);
        } else if (tw_text_is_word(guess->wrong, (size_t)guess->length, member->name)) {
            guess->type = member->type;
        } else {
            offer(guess, member->name);
        }
    }
}

static const tw_constant *offer_constants(Guess *guess, const tw_field_table *fields) {
    for (uint32_t i = 0; fields != NULL && i < fields->type_count; i++) {
        const tw_type *type = &fields->types[i];
        for (uint32_t j = 0; type->constants != NULL && j < type->count; j++) {
            if (tw_text_is_word(guess->wrong, (size_t)guess->length, type->constants[j].name)) {
                return &type->constants[j];
            }
            offer(guess, type->constants[j].name);
        }
    }
    return NULL;
}

static Guess guess_for(const char *step, const char *end) {
    const int length = (int)(end - step);
    return (Guess){step, length, .distance = 2 + (length + 1) / 3};
}

static bool blame_name(const char *text, const tw_term *term, const Guess *guess, tw_query_error *error) {
    const int at = (int)(guess->wrong - text);
    const bool has_parent = at > term->at;
    const bool has_guess = guess->name[0] != '\0';
    return tw_blame(error, at, guess->length, "%.*s has no field %.*s%s%s%s",
                    has_parent ? at - term->at - 1 : TW_MAX_QUERY_TEXT,
                    has_parent ? text + term->at : "the state", guess->length, guess->wrong,
                    has_guess ? " (did you mean " : "", guess->name, has_guess ? "?)" : "");
}

static bool resolve_first_name(const char *text, const tw_sim *sim, tw_term *term, const char *end,
                               tw_query_error *error) {
    static const char *const groups[] = {"@scenes", "@arena", "@heap", "@processes", "@events", "@engine"};
    Guess guess = guess_for(text + term->at, end);
    for (int i = 0; i < TW_COUNT(groups); i++) {
        if (tw_text_is_word(guess.wrong, (size_t)guess.length, groups[i])) {
            return true;
        }
        offer(&guess, groups[i]);
    }
    offer_members(&guess, tw_game_node(sim).type);
    const tw_constant *constant =
        guess.length == term->length ? offer_constants(&guess, tw_game_of(sim)->internal.fields) : NULL;
    if (constant == NULL) {
        return blame_name(text, term, &guess, error);
    }
    term->kind = TW_TERM_NUMBER;
    term->value = (tw_operand){TW_OPERAND_NUMBER, (double)constant->value};
    return true;
}

static tw_operand_kind kind_of(const tw_type *type) {
    if (type == NULL) {
        return TW_OPERAND_UNKNOWN;
    }
    if (tw_node_is_text(&(tw_node){type})) {
        return TW_OPERAND_TEXT;
    }
    const bool has_count =
        type->form >= TW_FORM_VECTOR || (type->form >= TW_FORM_POOL && type->form <= TW_FORM_PARTICLES);
    return has_count || tw_type_is_whole(type) || type->kind == TW_TYPE_FLOAT ? TW_OPERAND_NUMBER
                                                                              : TW_OPERAND_OTHER;
}

static const tw_type *items_of(const tw_type *type) {
    if (type->form >= TW_FORM_POOL && type->form <= TW_FORM_PARTICLES) {
        return type->members[type->count - 1].type;
    }
    return (type->form >= TW_FORM_VECTOR || type->kind == TW_TYPE_ARRAY) && kind_of(type) != TW_OPERAND_TEXT
               ? type
               : NULL;
}

/* Leaves NULL where only state can tell. */
static bool follow_type(const char *text, const tw_term *term, const char *step, const char *end,
                        const tw_type **type, tw_query_error *error) {
    const int at = (int)(step - text);
    const tw_type *items = items_of(*type);
    if (*step == '[') {
        *type = items != NULL && !tw_text_starts(step, "[chunk ") ? items->item : NULL;
        uint64_t index = 0;
        char key[TW_MAX_QUERY_TEXT];
        snprintf(key, sizeof key, "%.*s", (int)(end - step) - 2, step + 1);
        if (items != NULL && items->kind == TW_TYPE_ARRAY && items->count > 0 &&
            tw_text_to_count(key, &index) && index >= items->count) {
            return tw_blame(error, at, (int)(end - step), "%.*s has room for only %u items", at - term->at,
                            text + term->at, (unsigned)items->count);
        }
        return items != NULL ||
               tw_blame(error, at, (int)(end - step), "%.*s has no items", at - term->at, text + term->at);
    }
    if (*step == '*' && ((*type)->form == TW_FORM_OFFSET || (*type)->form == TW_FORM_REF)) {
        *type = NULL;
        return true;
    }
    Guess guess = guess_for(step, end);
    if (items != NULL) {
        return tw_blame(error, at, guess.length, "%.*s holds items; for any of them, write %.*s[*].%.*s",
                        at - term->at - 1, text + term->at, at - term->at - 1, text + term->at, guess.length,
                        step);
    }
    offer_members(&guess, *type);
    *type = guess.type;
    return guess.type != NULL || blame_name(text, term, &guess, error);
}

/* What is under a group or a link may have another type at another tick, so no name there is wrong. */
bool tw_term_resolve(const char *text, const tw_sim *sim, tw_term *term, tw_query_error *error) {
    const char *start = text + term->at;
    const char *end = tw_path_step_end(start);
    char name[TW_MAX_QUERY_TEXT];
    snprintf(name, sizeof name, "%.*s", (int)(end - start), start);
    tw_node node;
    if (!tw_node_find(sim, name, &node, NULL)) {
        return resolve_first_name(text, sim, term, end, error);
    }
    const tw_type *type = node.type;
    while (type != NULL && end < start + term->length) {
        const char *step = end + (*end == '.');
        end = tw_path_step_end(step);
        if (!follow_type(text, term, step, end, &type, error)) {
            return false;
        }
    }
    term->value.kind = kind_of(type);
    return true;
}
