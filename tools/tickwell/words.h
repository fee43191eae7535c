/* A command line, put together a word at a time. */
#ifndef TW_TOOLS_WORDS_H
#define TW_TOOLS_WORDS_H

#include "platform/child.h"

#define TW_MAX_WORDS 64

/* The words of a command line, which end with NULL. Zeroed, there are none. */
typedef struct tw_words {
    const char *list[TW_MAX_WORDS + 1];
    int count;
    char text[16 * TW_MAX_PATH];
    size_t used;
    bool overflowed;
} tw_words;

void tw_words_add(tw_words *words, const char *format, ...) TW_PRINTF(2, 3);
/* `list` ends with NULL, or is NULL. */
void tw_words_add_each(tw_words *words, const char *prefix, const char *const *list);
/* tw_child_start, with these as the arguments. */
tw_child *tw_words_start(const tw_words *words, const tw_child_desc *desc, tw_error *error);

#endif
