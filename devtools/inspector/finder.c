#include "inspector/finder.h"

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

static void split_words(tw_finder *finder, const char *query) {
    memset(finder->words, 0, sizeof finder->words);
    finder->word_count = 0;
    for (size_t length = 0; *query != '\0' && finder->word_count < TW_MAX_FINDER_WORDS; query++) {
        if (!is_in_word(*query)) {
            continue;
        }
        if (length + 1 < TW_MAX_FINDER_WORD) {
            finder->words[finder->word_count][length++] = (char)tolower((unsigned char)*query);
        }
        if (!is_in_word(query[1])) {
            finder->word_count++;
            length = 0;
        }
    }
}

const char *tw_finder_find_word(const tw_finder *finder, int word, const char *text) {
    const char *wanted = finder->words[word];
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

static uint32_t without_words_of(const tw_finder *finder, uint32_t missing, const char *name) {
    for (int word = 0; word < finder->word_count; word++) {
        if ((missing >> word & 1) != 0 && tw_finder_find_word(finder, word, name) != NULL) {
            missing &= ~(1U << word);
        }
    }
    return missing;
}

/* The words that no path inside a value of this type can have, whatever it holds. */
static uint32_t without_words_in(const tw_finder *finder, uint32_t missing, const tw_type *type, int depth) {
    if (type->form == TW_FORM_DICTIONARY || depth == DEEPEST_TYPE) {
        return 0;
    }
    for (uint32_t i = 0; type->members != NULL && i < type->count && missing != 0; i++) {
        missing = without_words_of(finder, missing, type->members[i].name);
        missing = without_words_in(finder, missing, type->members[i].type, depth + 1);
    }
    if (type->item == NULL || tw_type_is_whole(type)) {
        return missing;
    }
    for (int word = 0; word < finder->word_count; word++) {
        missing &= is_number(finder->words[word]) ? ~(1U << word) : ~0U;
    }
    for (uint32_t i = 0; type->key != NULL && type->key->constants != NULL && i < type->key->count; i++) {
        missing = without_words_of(finder, missing, type->key->constants[i].name);
    }
    return missing != 0 ? without_words_in(finder, missing, type->item, depth + 1) : 0;
}

/* Its type rules out most of a large state, such as a grid of numbers, without a look at it. */
static bool is_worth_entering(const tw_finder *finder, const tw_sim *sim, const tw_node *node,
                              uint32_t missing) {
    if (!tw_node_is_branch(node) || node->is_link || finder->depth == TW_MAX_FINDER_DEPTH) {
        return false;
    }
    return node->type == NULL || tw_node_span(sim, node) <= FEW_CHILDREN ||
           without_words_in(finder, missing, node->type, 0) == 0;
}

/* False once there is room for no more. */
static bool add_result(tw_finder *finder, const tw_buffer *path) {
    int *count = finder->is_refreshing ? &finder->fresh_count : &finder->count;
    tw_buffer *results = finder->is_refreshing ? &finder->fresh : &finder->results;
    return tw_buffer_append(results, tw_buffer_text(path), path->size + 1) && ++*count < TW_MAX_RESULTS;
}

static void begin(tw_finder *finder, const tw_sim *sim, const char *query) {
    split_words(finder, query);
    if (tw_path_respell(sim, query, &finder->exact)) {
        add_result(finder, &finder->exact);
    } else {
        tw_buffer_clear(&finder->exact);
    }
    tw_buffer_clear(&finder->path);
    finder->levels[0] = (tw_finder_level){.missing = (1U << finder->word_count) - 1};
    finder->depth = finder->word_count > 0;
}

void tw_finder_start(tw_finder *finder, const tw_sim *sim, const char *query) {
    finder->is_refreshing = false;
    tw_buffer_clear(&finder->results);
    finder->count = 0;
    begin(finder, sim, query);
}

void tw_finder_refresh(tw_finder *finder, const tw_sim *sim, const char *query) {
    finder->is_refreshing = true;
    tw_buffer_clear(&finder->fresh);
    finder->fresh_count = 0;
    begin(finder, sim, query);
}

/* Nodes don't outlast a frame, so the branches are found again. The search leaves any that has gone. */
static void find_branches(tw_finder *finder, const tw_sim *sim, tw_node *branches) {
    for (int level = finder->depth - 1; level > 0; level--) {
        char *end = (char *)finder->path.bytes + finder->levels[level].length;
        char next = *end;
        *end = '\0';
        bool exists = tw_node_find(sim, tw_buffer_text(&finder->path), &branches[level], NULL);
        *end = next;
        finder->depth = exists ? finder->depth : level;
    }
    branches[0] = tw_root_node(sim);
}

static void visit_next(tw_finder *finder, const tw_sim *sim, tw_node *branches) {
    tw_finder_level *level = &finder->levels[finder->depth - 1];
    tw_node *node = &branches[finder->depth];
    if (!tw_node_next(sim, node - 1, &level->cursor, node)) {
        finder->depth--;
        return;
    }
    uint32_t missing = without_words_of(finder, level->missing, node->name);
    if (missing != 0 && !is_worth_entering(finder, sim, node, missing)) {
        return;
    }
    tw_path_cut(&finder->path, level->length);
    tw_path_add_step(&finder->path, node);
    if (finder->path.size <= level->length) {
        finder->depth = 0; /* Memory is short. */
    } else if (missing != 0) {
        finder->levels[finder->depth++] = (tw_finder_level){0, finder->path.size, missing};
    } else if (strcmp(tw_buffer_text(&finder->path), tw_buffer_text(&finder->exact)) != 0) {
        finder->depth = add_result(finder, &finder->path) ? finder->depth : 0;
    }
}

bool tw_finder_step(tw_finder *finder, const tw_sim *sim, uint64_t deadline) {
    if (!tw_finder_is_running(finder)) {
        return false;
    }
    tw_node branches[TW_MAX_FINDER_DEPTH + 1];
    int count = finder->count;
    find_branches(finder, sim, branches);
    for (int visits = 1; finder->depth > 0; visits++) {
        visit_next(finder, sim, branches);
        if (visits % NODES_PER_LOOK_AT_CLOCK == 0 && tw_os_now() >= deadline) {
            break;
        }
    }
    if (finder->depth > 0 || !finder->is_refreshing) {
        return finder->count != count;
    }
    tw_buffer old = finder->results;
    finder->results = finder->fresh;
    finder->fresh = old;
    finder->count = finder->fresh_count;
    finder->is_refreshing = false;
    return true;
}

void tw_finder_free(tw_finder *finder) {
    tw_buffer_free(&finder->exact);
    tw_buffer_free(&finder->results);
    tw_buffer_free(&finder->path);
    tw_buffer_free(&finder->fresh);
}
