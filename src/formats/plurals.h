/* Which form of a phrase goes with a count. A rule is an expression of `n`, as gettext's Plural-Forms has it.
 */
#ifndef TW_FORMATS_PLURALS_H
#define TW_FORMATS_PLURALS_H

#include "base/known_languages.h"

enum { TW_MAX_PLURAL_FORMS = 16, TW_MAX_PLURAL_RULE = 1024 };

/* CLDR's. */
typedef enum tw_plural_category {
    TW_PLURAL_ZERO,
    TW_PLURAL_ONE,
    TW_PLURAL_TWO,
    TW_PLURAL_FEW,
    TW_PLURAL_MANY,
    TW_PLURAL_OTHER,
    TW_PLURAL_CATEGORIES
} tw_plural_category;

extern const char *const tw_plural_category_names[TW_PLURAL_CATEGORIES];

/* A language's rule for whole numbers. */
typedef struct tw_plurals {
    const char *rule;
    int count;
    uint8_t categories[TW_PLURAL_CATEGORIES]; /* Of each value that the rule gives. */
    bool counts_millions;                     /* Whole millions are "many", which few games need. */
} tw_plurals;

/* English's, for a language that is not known. */
const tw_plurals *tw_plurals_of(const tw_language_tag *language);

/* False if the rule is malformed, or divides by zero. */
bool tw_plural_rule_apply(tw_chars rule, uint64_t n, uint64_t *form);

#endif
