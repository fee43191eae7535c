/* The part of a check that looks at a game's translations. Its words come from a scan of the source, and from
 * what its plays drew, which also tells in which fonts. */
#ifndef TW_TOOLS_CHECK_TRANSLATIONS_H
#define TW_TOOLS_CHECK_TRANSLATIONS_H

#include "assets/store.h"
#include "plays.h"
#include "words/words.h"

/* One language of one table. */
typedef struct tw_column {
    const tw_string_table *table;
    int language;
    const char *file;
} tw_column;

typedef struct tw_translations {
    tw_examination *exam;
    tw_words words;
    const char *assets; /* NULL for a game that has no tables. */
    const char *font;   /* The game's, or "". */
    TW_GROWING(tw_asset) fallbacks;
    TW_GROWING(const char *) fonts; /* All that words were drawn in, and the game's. */

    /* While they are checked. */
    tw_sim *sim; /* It has the game's assets and fonts, and never ticks. */
    tw_store *store;
    TW_GROWING(tw_column) columns;
    TW_GROWING(tw_language_tag) languages; /* The source's is first. */
} tw_translations;

/* Before the plays, after each batch of them has been led, and after the last. */
void tw_translations_begin(tw_translations *translations, tw_examination *exam);
void tw_translations_note_play(tw_translations *translations, const tw_playthrough *play);
void tw_translations_check(tw_translations *translations);

/* What those share. */

/* A word's strings in one language. */
typedef struct tw_rendering {
    const tw_column *column; /* NULL if it has none. */
    const tw_table_string *forms[TW_ANY_FORM + 1];
} tw_rendering;

/* As the game finds it, but without falling back to the source. */
tw_rendering tw_rendering_of(const tw_translations *translations, const tw_word *word,
                             const tw_language_tag *language);
void tw_check_strings(tw_translations *translations, const tw_language_tag *language);
void tw_check_glyphs(tw_translations *translations, const tw_language_tag *language);

#endif
