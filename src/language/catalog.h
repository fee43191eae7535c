/* The catalog is all of a game's tables. It is reached through the format "translations", so that a game
 * without tables links none of it. */
#ifndef TW_LANGUAGE_CATALOG_H
#define TW_LANGUAGE_CATALOG_H

#include "assets/store.h"
#include "formats/string_table.h"

typedef struct tw_translation {
    tw_chars text;
    const tw_language_tag *language; /* Of the table that has it. */
} tw_translation;

/* With `notes`, a recording is told of what these have read. What they give lasts until the frame ends. */
typedef struct tw_catalog_calls {
    /* In order of their tags, without the source's; NULL after the last. */
    const tw_language_tag *(*language_at)(tw_store *store, int index, bool notes);
    /* Looks in that language, and then in those that cover it. `count` is NULL for a phrase that has none. */
    bool (*find)(tw_store *store, const tw_language_tag *language, const tw_phrase_key *key,
                 const int64_t *count, bool notes, tw_translation *found);
    /* For what every game shows, which must not link the drawing of text into one that has no tables. */
    bool (*can_draw)(const tw_sim *sim, const char *language, const char *phrase);
    tw_vec2 (*draw)(tw_gfx *gfx, const tw_text_desc *style, const char *phrase);
    tw_vec2 (*measure)(const tw_sim *sim, const char *language, const tw_text_desc *style,
                       const char *phrase);
} tw_catalog_calls;

/* For tools. */
const tw_language_tag *tw_catalog_language_at(tw_store *store, int index, bool notes);
/* Those that prevail come first. NULL for a file that can't be read, and after the last, where
 * `path` is NULL too. */
const tw_string_table *tw_catalog_table_at(tw_store *store, size_t index, const char **path);

/* A simulation's way to its tables. */
typedef struct tw_tables {
    const tw_catalog_calls *calls; /* NULL if there are none. */
    tw_store *store;
    bool notes;
    tw_language_tag source;
} tw_tables;

/* `sim` may be NULL. */
tw_tables tw_tables_of(const tw_sim *sim);
/* The game's language that best suits the first of these tags that any suits, or NULL. Commas are between
 * them. */
const tw_language_tag *tw_choose_language(const tw_tables *tables, const char *wanted);

#endif
