/* Adds to a table the words that a game's tables lack. What a translator has written stays as it is. */
#ifndef TW_TOOLS_WORDS_WRITE_H
#define TW_TOOLS_WORDS_WRITE_H

#include "words.h"

typedef TW_GROWING(const tw_word *) tw_word_list;
typedef TW_GROWING(tw_language_tag) tw_tag_list;

typedef struct tw_table_edit {
    tw_heap *heap;
    const char *folder;           /* Places are written from here. */
    const char *name;             /* The file's. */
    const tw_buffer *file;        /* Empty for a new one. */
    const tw_string_table *table; /* What that holds. */
    tw_word_list words;           /* To add. */
    tw_tag_list languages;        /* To add. A new PO file has one, and a template none. */
} tw_table_edit;

/* "src/game.c:12". The engine's have no line, which would change with every edit. */
const char *tw_word_place(const tw_table_edit *edit, const tw_word *word);

/* Each fills `out` with the whole file. */
void tw_write_po(const tw_table_edit *edit, tw_buffer *out);
/* `all` says which of the keys that the file has already are counted. */
void tw_write_csv(const tw_table_edit *edit, const tw_words *all, tw_buffer *out);

/* Turns UTF-8 with line feeds into the encoding and the line ends of `model`. */
void tw_encode_like(const tw_buffer *model, const char *text, tw_buffer *out);

#endif
