/* The keys that a game can show: those in its source, and those of the parts of the engine that it uses. */
#ifndef TW_TOOLS_WORDS_WORDS_H
#define TW_TOOLS_WORDS_WORDS_H

#include "check/objects.h"
#include "formats/string_table.h"

typedef struct tw_word {
    tw_phrase_key key;      /* Each part has a terminator. */
    tw_place place;         /* Where it first is, if a scan found it. */
    const char *names;      /* Of the arguments that it is given, each with a space after it. */
    const char *count_name; /* NULL unless one is known to be a count. */
    bool is_engines;
    TW_GROWING(const char *) fonts; /* That it was seen drawn in. The built-in one is "". */
} tw_word;

/* The parts of the engine that not every game links. */
enum {
    TW_USES_MENUS = 1,
    TW_USES_BINDINGS = 2,
    TW_USES_PAUSE = 4,
    TW_USES_ONLINE = 8,
    TW_USES_LANGUAGE_LIST = 16,
    TW_USES_PROMPTS = 32
};

/* Start it with a heap. */
typedef struct tw_words {
    tw_heap *heap;
    TW_GROWING(tw_word) list;
    tw_index index;
    unsigned uses;
    const char *language; /* The game's; NULL if it names none. */
} tw_words;

/* Finds it if it is there. NULL for a key that has nothing to translate. It lasts until the next is added. */
tw_word *tw_words_add(tw_words *words, tw_phrase_key key);
void tw_word_add_argument(tw_words *words, tw_word *word, tw_chars name, bool is_count);
void tw_words_free(tw_words *words);

static inline bool tw_word_is_counted(const tw_word *word) {
    return word->key.plural.size > 0 || word->count_name != NULL;
}

/* Whether its key is a name such as "shop.title", which no player should see. */
bool tw_word_is_identifier(const tw_word *word);
/* Whether `language` can do without a translation of it, in a game whose keys are in `source`. */
bool tw_word_suits(const tw_word *word, const tw_language_tag *source, const tw_language_tag *language);
tw_language_tag tw_words_source(const tw_words *words);

/* Scans the sources under `folder`, but for its tests. `only`, unless NULL, lists how their paths may end, up
 * to a NULL. */
bool tw_words_of_game(tw_words *words, const char *folder, const char *const *only, tw_error *error);
/* Adds those of the engine, by its source, that `uses` calls for. Their places are from that folder. */
bool tw_words_of_engine(tw_words *words, const char *source, tw_error *error);

/* As C and PO both write it, between quotation marks. */
const char *tw_quoted(tw_heap *heap, tw_chars text);

#endif
