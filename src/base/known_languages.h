/* What the engine knows of the common languages, so that no table has to say it. */
#ifndef TW_BASE_KNOWN_LANGUAGES_H
#define TW_BASE_KNOWN_LANGUAGES_H

#include "base/language_tag.h"

/* Languages that count whole numbers alike, by the name of one of them. */
typedef enum tw_plural_family {
    TW_PLURALS_OF_ARABIC,
    TW_PLURALS_OF_CHINESE,
    TW_PLURALS_OF_CZECH,
    TW_PLURALS_OF_ENGLISH,
    TW_PLURALS_OF_FILIPINO,
    TW_PLURALS_OF_FRENCH,
    TW_PLURALS_OF_HEBREW,
    TW_PLURALS_OF_HINDI,
    TW_PLURALS_OF_ICELANDIC,
    TW_PLURALS_OF_IRISH,
    TW_PLURALS_OF_LATVIAN,
    TW_PLURALS_OF_LITHUANIAN,
    TW_PLURALS_OF_POLISH,
    TW_PLURALS_OF_ROMANIAN,
    TW_PLURALS_OF_RUSSIAN,
    TW_PLURALS_OF_SERBIAN,
    TW_PLURALS_OF_SLOVENIAN,
    TW_PLURALS_OF_SPANISH,
    TW_PLURALS_OF_WELSH
} tw_plural_family;

typedef struct tw_known_language {
    const char *tag;
    const char *english_name, *own_name;
    tw_plural_family plurals;
} tw_known_language;

/* NULL after the last. */
const tw_known_language *tw_known_language_at(int index);
/* The nearest that is of the same language, or NULL. */
const tw_known_language *tw_known_language_for(const tw_language_tag *tag);

#endif
