#include "platform/language_list.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"

#define LOWER_CASE "abcdefghijklmnopqrstuvwxyz"
#define IN_A_TAG LOWER_CASE "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"

/* A locale names its script at its end, as in "sr_RS@latin", and a tag after the language. */
static const char *script_of(const char *name) {
    static const char *const scripts[][2] = {
        {"@latin", "-Latn"}, {"@cyrillic", "-Cyrl"}, {"@devanagari", "-Deva"}};
    const char *modifier = name + strcspn(name, "@:");
    for (int index = 0; index < TW_COUNT(scripts); index++) {
        if (tw_text_is_word(modifier, strcspn(modifier, ":"), scripts[index][0])) {
            return scripts[index][1];
        }
    }
    return "";
}

static bool has(const tw_language_list *list, const char *tag) {
    for (const char *at = list->tags; *at != '\0'; at += *at == ',') {
        const size_t length = strcspn(at, ",");
        if (tw_text_is_word(at, length, tag)) {
            return true;
        }
        at += length;
    }
    return false;
}

static void add_one(tw_language_list *list, const char *name) {
    const size_t language = strspn(name, LOWER_CASE);
    const size_t length = strspn(name, IN_A_TAG);
    char tag[48];
    if (language < 2 || language > 3 || language != strcspn(name, "-_.@:") || length > 35) {
        return;
    }
    snprintf(tag, sizeof tag, "%.*s%s%.*s", (int)language, name, script_of(name), (int)(length - language),
             name + language);
    for (char *bar = strchr(tag, '_'); bar != NULL; bar = strchr(bar, '_')) {
        *bar = '-';
    }
    size_t used = strlen(list->tags);
    if (!has(list, tag) && used + strlen(tag) + 2 <= sizeof list->tags) {
        if (used > 0) {
            list->tags[used++] = ',';
        }
        memcpy(list->tags + used, tag, strlen(tag) + 1);
    }
}

void tw_language_list_add(tw_language_list *list, const char *names) {
    for (; *names != '\0'; names += *names == ':') {
        add_one(list, names);
        names += strcspn(names, ":");
    }
}

static const char *variable_or(const char *name, const char *otherwise) {
    const char *value = getenv(name);
    return value != NULL && value[0] != '\0' ? value : otherwise;
}

void tw_language_list_add_environment(tw_language_list *list) {
    const char *locale = variable_or("LC_ALL", variable_or("LC_MESSAGES", variable_or("LANG", "")));
    /* As with gettext, LC_ALL=C asks for no translation at all. */
    if (strcmp(locale, "C") != 0 && strcmp(locale, "POSIX") != 0) {
        tw_language_list_add(list, variable_or("LANGUAGE", ""));
        tw_language_list_add(list, locale);
    }
}
