#include "language/texts.h"

#include <stdarg.h>
#include <stdio.h>

#include <tickwell/internal/warnings.h>

/* Zeroed, with room for a terminator. */
static char *lend(const tw_sim *sim, size_t length) {
    tw_region *texts = &tw_phrases_of(sim)->texts;
    char *text = tw_region_take(texts, length + 1);
    if (text == NULL) {
        TW_WARN_ONCE(
            "there is no room for a phrase, so it is left empty: a tick or a frame may make %u MiB of them",
            texts->limit >> 20);
    }
    return text;
}

char *tw_lend_copy(const tw_sim *sim, tw_chars text) {
    char *copy = lend(sim, text.size);
    return copy != NULL ? memcpy(copy, text.start, text.size) : NULL;
}

const char *tw_phrase(const tw_sim *sim, const char *key, const tw_argument *arguments, int count) {
    if (count < 0 || count > TW_MAX_PHRASE_ARGUMENTS) {
        TW_MISUSE(__func__, "a phrase may have up to %d arguments, not %d", TW_MAX_PHRASE_ARGUMENTS, count);
        count = count < 0 ? 0 : TW_MAX_PHRASE_ARGUMENTS;
    }
    const size_t length = tw_phrase_write(NULL, 0, key, arguments, count);
    char *phrase = lend(sim, length);
    if (phrase != NULL) {
        tw_phrase_write(phrase, length + 1, key, arguments, count);
    }
    return phrase != NULL ? phrase : "";
}

const char *tw_verbatim(const tw_sim *sim, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = length > 0 ? lend(sim, (size_t)length) : NULL;
    if (text == NULL) {
        return "";
    }
    va_start(arguments, format);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    va_end(arguments);
    return TW_PHRASE(sim, "{_}", TW_TEXT_ARG("_", text));
}
