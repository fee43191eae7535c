/* Tags such as "pt-BR" and "zh-Hant", and which may stand in for which. */
#ifndef TW_BASE_LANGUAGE_TAG_H
#define TW_BASE_LANGUAGE_TAG_H

#include "base/phrase.h"

typedef struct tw_language_tag {
    char text[24]; /* All of it, in its usual spelling. */
    char language[4];
    char script[5]; /* Also one that goes without saying, for a language that has several. */
    char region[4];
    char variant[9];
    bool is_right_to_left;
} tw_language_tag;

/* Also takes any letter case, old codes, and the names of locales: "pt_BR.UTF-8", "sr@latin". */
bool tw_language_tag_parse(tw_chars text, tw_language_tag *tag);

/* How well text in `offered` suits a reader of `wanted`. More is better, and zero is not at all. */
int tw_language_fit(const tw_language_tag *wanted, const tw_language_tag *offered);
/* Whether `wide` is `narrow` or leaves out some of it, so that it can supply what `narrow` lacks. */
bool tw_language_covers(const tw_language_tag *wide, const tw_language_tag *narrow);

/* `words` has a space after each. */
bool tw_is_among(const char *word, const char *words);

#endif
