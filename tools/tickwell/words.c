#include "words.h"

#include <stdarg.h>
#include <stdio.h>

void tw_words_add(tw_words *words, const char *format, ...) {
    char *word = words->text + words->used;
    size_t room = sizeof words->text - words->used;
    va_list values;
    va_start(values, format);
    size_t length = (size_t)vsnprintf(word, room, format, values);
    va_end(values);
    if (length >= room || words->count == TW_MAX_WORDS) {
        words->overflowed = true;
        return;
    }
    words->list[words->count++] = word;
    words->used += length + 1;
}

void tw_words_add_each(tw_words *words, const char *prefix, const char *const *list) {
    for (; list != NULL && *list != NULL; list++) {
        tw_words_add(words, "%s%s", prefix, *list);
    }
}

tw_child *tw_words_start(const tw_words *words, const tw_child_desc *desc, tw_error *error) {
    if (words->overflowed) {
        tw_fail(error, "%s: its command line is too long", words->list[0]);
        return NULL;
    }
    tw_child_desc whole = *desc;
    whole.arguments = words->list;
    return tw_child_start(&whole, error);
}
