#include "words.h"

#include <ctype.h>

#include "base/hash.h"

static tw_chars copy(tw_heap *heap, tw_chars text) {
    return (tw_chars){tw_heap_print(heap, "%.*s", (int)text.size, text.size > 0 ? text.start : ""),
                      text.size};
}

tw_word *tw_words_add(tw_words *words, tw_phrase_key key) {
    /* A letter alone is what is printed on a button. */
    if (key.singular.size < 2 || (!tw_phrase_has_words(key.singular) && !tw_phrase_has_words(key.plural))) {
        return NULL;
    }
    const uint32_t hash = (uint32_t)tw_hash(key.singular.start, key.singular.size, key.context.size);
    const uint32_t *place;
    for (uint32_t cursor = 0; (place = tw_index_next(&words->index, hash, &cursor)) != NULL;) {
        tw_word *word = &words->list.items[*place];
        if (tw_chars_same(word->key.singular, key.singular) &&
            tw_chars_same(word->key.context, key.context)) {
            word->key.plural = word->key.plural.size > 0 ? word->key.plural : copy(words->heap, key.plural);
            return word;
        }
    }
    if (tw_index_reserve(&words->index, (size_t)words->index.count + 1)) {
        tw_index_add(&words->index, hash, (uint32_t)words->list.count);
    }
    tw_word *word = tw_grow(words->heap, &words->list);
    *word = (tw_word){
        {copy(words->heap, key.context), copy(words->heap, key.singular), copy(words->heap, key.plural)},
        .names = ""};
    return word;
}

void tw_word_add_argument(tw_words *words, tw_word *word, tw_chars name, bool is_count) {
    const char *text = copy(words->heap, name).start;
    if (!tw_is_among(text, word->names)) {
        word->names = tw_heap_print(words->heap, "%s%s ", word->names, text);
    }
    word->count_name = is_count && word->count_name == NULL ? text : word->count_name;
}

void tw_words_free(tw_words *words) {
    tw_index_free(&words->index);
}

bool tw_word_is_identifier(const tw_word *word) {
    const char *key = word->key.singular.start;
    const char *joint = strpbrk(key, "._");
    return strpbrk(key, " \n{") == NULL && joint != NULL && joint > key && isalpha((unsigned char)joint[1]);
}

bool tw_word_suits(const tw_word *word, const tw_language_tag *source, const tw_language_tag *language) {
    static const tw_language_tag english = {"en", "en"};
    return tw_language_fit(language, word->is_engines ? &english : source) > 0 &&
           !tw_word_is_identifier(word);
}

tw_language_tag tw_words_source(const tw_words *words) {
    tw_language_tag tag;
    return words->language != NULL && tw_language_tag_parse(tw_chars_of(words->language), &tag)
               ? tag
               : (tw_language_tag){"en", "en"};
}

const char *tw_quoted(tw_heap *heap, tw_chars text) {
    static const char special[] = "\"\\\n\t";
    tw_buffer quoted = {0};
    tw_buffer_print(&quoted, "\"");
    for (const char *at = text.start; at < text.start + text.size; at++) {
        const char *escaped = strchr(special, *at);
        if (escaped != NULL) {
            tw_buffer_print(&quoted, "\\%c", "\"\\nt"[escaped - special]);
        } else if ((unsigned char)*at < ' ') {
            tw_buffer_print(&quoted, "\\%03o", (unsigned)*at);
        } else {
            tw_buffer_append(&quoted, at, 1);
        }
    }
    tw_buffer_print(&quoted, "\"");
    return tw_heap_adopt(heap, &quoted);
}
