#include "inspector/filter.h"

#include <ctype.h>
#include <string.h>

#include "platform/os.h"

enum { NODES_PER_LOOK_AT_CLOCK = 256, FEW_CHILDREN = 64, DEEPEST_TYPE = 12 };

static bool is_in_word(char letter) {
    return isalnum((unsigned char)letter) || letter == '_' || (unsigned char)letter >= 0x80;
}

static bool is_number(const char *word) {
    return word[strspn(word, "0123456789")] == '\0';
}

static void split_words(tw_filter *filter, const char *query) {
    memset(filter->words, 0, sizeof filter->words);
    filter->word_count = 0;
    for (size_t length = 0; *query != '\0' && filter->word_count < TW_MAX_FILTER_WORDS; query++) {
        if (!is_in_word(*query)) {
            continue;
        }
        if (length + 1 < TW_MAX_FILTER_WORD) {
            filter->words[filter->word_count][length++] = (char)tolower((unsigned char)*query);
        }
        if (!is_in_word(query[1])) {
            filter->word_count++;
            length = 0;
        }
    }
}

const char *tw_filter_find_word(const tw_filter *filter, int word, const char *text) {
    const char *wanted = filter->words[word];
    for (const char *at = text; *at != '\0'; at++) {
        size_t same = 0;
        while (wanted[same] != '\0' && wanted[same] == (char)tolower((unsigned char)at[same])) {
            same++;
        }
        if (wanted[same] != '\0') {
            continue;
        }
        bool is_in_number = isdigit((unsigned char)at[same]) || (at > text && isdigit((unsigned char)at[-1]));
        if (!is_in_number || !is_number(wanted)) {
            return at;
        }
    }
    return NULL;
}

static uint32_t without_words_of(const tw_filter *filter, uint32_t missing, const char *name) {
    for (int word = 0; word < filter->word_count; word++) {
        if ((missing >> word & 1) != 0 && tw_filter_find_word(filter, word, name) != NULL) {
            missing &= ~(1U << word);
        }
    }
    return missing;
}

/* The words that no path inside a value of this type can have, whatever it holds. */
static uint32_t without_words_in(const tw_filter *filter, uint32_t missing, const tw_type *type, int depth) {
    if (type->form == TW_FORM_DICTIONARY || depth == DEEPEST_TYPE) {
        return 0;
    }
    for (uint32_t i = 0; type->members != NULL && i < type->count && missing != 0; i++) {
        missing = without_words_of(filter, missing, type->members[i].name);
        missing = without_words_in(filter, missing, type->members[i].type, depth + 1);
    }
    if (type->item == NULL || tw_type_is_whole(type)) {
        return missing;
    }
    for (int word = 0; word < filter->word_count; word++) {
        missing &= is_number(filter->words[word]) ? ~(1U << word) : ~0U;
    }
    for (uint32_t i = 0; type->key != NULL && type->key->constants != NULL && i < type->key->count; i++) {
        missing = without_words_of(filter, missing, type->key->constants[i].name);
    }
    return missing != 0 ? without_words_in(filter, missing, type->item, depth + 1) : 0;
}

/* Its type rules out most of a large state, such as a grid of numbers, without a look at it. */
static bool is_worth_entering(const tw_filter *filter, const tw_sim *sim, const tw_node *node,
                              uint32_t missing) {
    if (!tw_node_is_branch(node) || node->is_link || filter->depth == TW_MAX_FILTER_DEPTH) {
        return false;
    }
    return node->type == NULL || tw_node_span(sim, node) <= FEW_CHILDREN ||
           without_words_in(filter, missing, node->type, 0) == 0;
}

/* False once there is room for no more. */
static bool add_result(tw_filter *filter, const tw_buffer *path) {
    int *count = filter->is_refreshing ? &filter->fresh_count : &filter->count;
    tw_buffer *results = filter->is_refreshing ? &filter->fresh : &filter->results;
    return tw_buffer_append(results, tw_buffer_text(path), path->size + 1) && ++*count < TW_MAX_RESULTS;
}

static void begin(tw_filter *filter, const tw_sim *sim, const char *query) {
    split_words(filter, query);
    if (tw_path_respell(sim, query, &filter->exact)) {
        add_result(filter, &filter->exact);
    } else {
        tw_buffer_clear(&filter->exact);
    }
    tw_buffer_clear(&filter->path);
    filter->levels[0] = (tw_filter_level){.missing = (1U << filter->word_count) - 1};
    filter->depth = filter->word_count > 0;
}

void tw_filter_start(tw_filter *filter, const tw_sim *sim, const char *query) {
    filter->is_refreshing = false;
    tw_buffer_clear(&filter->results);
    filter->count = 0;
    begin(filter, sim, query);
}

void tw_filter_refresh(tw_filter *filter, const tw_sim *sim, const char *query) {
    filter->is_refreshing = true;
    tw_buffer_clear(&filter->fresh);
    filter->fresh_count = 0;
    begin(filter, sim, query);
}

/* Nodes don't outlast a frame, so the branches are found again. The search leaves any that has gone. */
static void find_branches(tw_filter *filter, const tw_sim *sim, tw_node *branches) {
    for (int level = filter->depth - 1; level > 0; level--) {
        char *end = (char *)filter->path.bytes + filter->levels[level].length;
        char next = *end;
        *end = '\0';
        bool exists = tw_node_find(sim, tw_buffer_text(&filter->path), &branches[level], NULL);
        *end = next;
        filter->depth = exists ? filter->depth : level;
    }
    branches[0] = tw_root_node(sim);
}

static void visit_next(tw_filter *filter, const tw_sim *sim, tw_node *branches) {
    tw_filter_level *level = &filter->levels[filter->depth - 1];
    tw_node *node = &branches[filter->depth];
    if (!tw_node_next(sim, node - 1, &level->cursor, node)) {
        filter->depth--;
        return;
    }
    uint32_t missing = without_words_of(filter, level->missing, node->name);
    if (missing != 0 && !is_worth_entering(filter, sim, node, missing)) {
        return;
    }
    tw_path_cut(&filter->path, level->length);
    tw_path_add_step(&filter->path, node);
    if (filter->path.size <= level->length) {
        filter->depth = 0; /* Memory is short. */
    } else if (missing != 0) {
        filter->levels[filter->depth++] = (tw_filter_level){0, filter->path.size, missing};
    } else if (strcmp(tw_buffer_text(&filter->path), tw_buffer_text(&filter->exact)) != 0) {
        filter->depth = add_result(filter, &filter->path) ? filter->depth : 0;
    }
}

bool tw_filter_step(tw_filter *filter, const tw_sim *sim, uint64_t deadline) {
    if (!tw_filter_is_running(filter)) {
        return false;
    }
    tw_node branches[TW_MAX_FILTER_DEPTH + 1];
    int count = filter->count;
    find_branches(filter, sim, branches);
    for (int visits = 1; filter->depth > 0; visits++) {
        visit_next(filter, sim, branches);
        if (visits % NODES_PER_LOOK_AT_CLOCK == 0 && tw_os_now() >= deadline) {
            break;
        }
    }
    if (filter->depth > 0 || !filter->is_refreshing) {
        return filter->count != count;
    }
    tw_buffer old = filter->results;
    filter->results = filter->fresh;
    filter->fresh = old;
    filter->count = filter->fresh_count;
    filter->is_refreshing = false;
    return true;
}

void tw_filter_free(tw_filter *filter) {
    tw_buffer_free(&filter->exact);
    tw_buffer_free(&filter->results);
    tw_buffer_free(&filter->path);
    tw_buffer_free(&filter->fresh);
}
