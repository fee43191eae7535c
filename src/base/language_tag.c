#include "base/language_tag.h"

#include "base/text.h"

#define LETTERS "abcdefghijklmnopqrstuvwxyz"
#define DIGITS "0123456789"

bool tw_is_among(const char *word, const char *words) {
    const size_t length = strlen(word);
    for (const char *at = words; length > 0 && (at = strstr(at, word)) != NULL; at++) {
        if ((at == words || at[-1] == ' ') && at[length] == ' ') {
            return true;
        }
    }
    return false;
}

static void capitalise(char *part, size_t count) {
    for (size_t i = 0; i < count; i++) {
        part[i] = (char)(part[i] >= 'a' ? part[i] - 'a' + 'A' : part[i]);
    }
}

/* `part` is in lower case. */
static bool take_part(tw_language_tag *tag, const char *part, size_t length) {
    if (tw_text_is_word(part, length, "latin") || tw_text_is_word(part, length, "cyrillic")) {
        memcpy(tag->script, part[0] == 'l' ? "Latn" : "Cyrl", 4);
    } else if (tw_text_is_word(part, length, "euro")) {
        return true;
    } else if (length == 4 && strspn(part, LETTERS) == 4 && tag->script[0] == '\0') {
        capitalise(memcpy(tag->script, part, 4), 1);
    } else if (strspn(part, length == 2 ? LETTERS : DIGITS) == length && (length == 2 || length == 3) &&
               tag->region[0] == '\0') {
        capitalise(memcpy(tag->region, part, length), length);
    } else if (length >= 5 && length < sizeof tag->variant && strspn(part, LETTERS DIGITS) == length &&
               tag->variant[0] == '\0') {
        memcpy(tag->variant, part, length);
    } else {
        return false;
    }
    return true;
}

static void renew_code(char language[4]) {
    static const char renamed[][2][4] = {
        {"iw", "he"}, {"in", "id"}, {"ji", "yi"}, {"no", "nb"}, {"tl", "fil"}};
    for (int i = 0; i < TW_COUNT(renamed); i++) {
        if (strcmp(language, renamed[i][0]) == 0) {
            memcpy(language, renamed[i][1], 4);
        }
    }
}

static const char *usual_script(const tw_language_tag *tag) {
    if (strcmp(tag->language, "zh") == 0) {
        return tw_is_among(tag->region, "TW HK MO ") ? "Hant" : "Hans";
    }
    if (strcmp(tag->language, "pa") == 0) {
        return strcmp(tag->region, "PK") == 0 ? "Arab" : "Guru";
    }
    return tw_is_among(tag->language, "sr kk mn tg ")   ? "Cyrl"
           : tw_is_among(tag->language, "az bs uz ku ") ? "Latn"
                                                        : "";
}

static void spell(tw_language_tag *tag) {
    const char *const parts[] = {tag->language, tag->script, tag->region, tag->variant};
    char *end = tag->text;
    for (int i = 0; i < TW_COUNT(parts); i++) {
        if (i > 0 && parts[i][0] != '\0') {
            *end++ = '-';
        }
        memmove(end, parts[i], strlen(parts[i]));
        end += strlen(parts[i]);
    }
}

bool tw_language_tag_parse(tw_chars text, tw_language_tag *tag) {
    char lower[48] = "";
    *tag = (tw_language_tag){""};
    for (size_t i = 0; i < text.size && text.size < sizeof lower; i++) {
        lower[i] =
            (char)(text.start[i] >= 'A' && text.start[i] <= 'Z' ? text.start[i] - 'A' + 'a' : text.start[i]);
    }
    size_t length = strspn(lower, LETTERS);
    if (length < 2 || length > 3) {
        return false;
    }
    renew_code(memcpy(tag->language, lower, length));
    for (const char *at = lower + length; *at != '\0'; at += length) {
        const char mark = *at++;
        length = strcspn(at, mark == '.' ? "@" : "-_.@");
        if (mark == '-' && length == 1 && at[1] == '-') {
            break; /* An extension, such as "-u-nu-latn". */
        }
        if (mark != '.' && (strchr("-_@", mark) == NULL || !take_part(tag, at, length))) {
            return false;
        }
    }
    spell(tag);
    if (tag->script[0] == '\0') {
        const char *usual = usual_script(tag);
        memcpy(tag->script, usual, strlen(usual) + 1);
    }
    tag->is_right_to_left =
        tag->script[0] != '\0'
            ? tw_is_among(tag->script, "Arab Hebr Thaa Syrc Nkoo Adlm Rohg ")
            : tw_is_among(tag->language, "ar arz ary ckb dv fa he ks nqo ps sd syr ug ur yi ");
    return true;
}

static bool is_read_alike(const tw_language_tag *a, const tw_language_tag *b) {
    return strcmp(a->language, b->language) == 0 &&
           (a->script[0] == '\0' || b->script[0] == '\0' || strcmp(a->script, b->script) == 0);
}

/* Another region's usage that is nearer to this one's than the language's usual one is. */
static bool is_parent_region(const char *region, const tw_language_tag *tag) {
    if (tag->region[0] == '\0') {
        return false;
    }
    return strcmp(tag->language, "es") == 0 ? strcmp(region, "419") == 0 && strcmp(tag->region, "ES") != 0
           : strcmp(tag->language, "pt") == 0
               ? strcmp(region, "PT") == 0 && strcmp(tag->region, "BR") != 0
               : strcmp(tag->language, "en") == 0 && strcmp(region, "GB") == 0 &&
                     tw_is_among(tag->region, "AU NZ IE IN ZA SG ");
}

int tw_language_fit(const tw_language_tag *wanted, const tw_language_tag *offered) {
    if (!is_read_alike(wanted, offered)) {
        return 0;
    }
    const int region = strcmp(wanted->region, offered->region) == 0 ? 4
                       : is_parent_region(offered->region, wanted)  ? 3
                       : offered->region[0] == '\0'                 ? 2
                                                                    : 1;
    const int variant = strcmp(wanted->variant, offered->variant) == 0 ? 1 : 0;
    return 8 * region + 4 * variant + 2 * (strcmp(wanted->script, offered->script) == 0) +
           (strcmp(wanted->text, offered->text) == 0);
}

bool tw_language_covers(const tw_language_tag *wide, const tw_language_tag *narrow) {
    return is_read_alike(wide, narrow) &&
           (wide->region[0] == '\0' || strcmp(wide->region, narrow->region) == 0 ||
            is_parent_region(wide->region, narrow)) &&
           (wide->variant[0] == '\0' || strcmp(wide->variant, narrow->variant) == 0);
}

tw_direction tw_language_direction(const char *language) {
    tw_language_tag tag;
    const bool is_right_to_left =
        language != NULL && tw_language_tag_parse(tw_chars_of(language), &tag) && tag.is_right_to_left;
    return is_right_to_left ? TW_RIGHT_TO_LEFT : TW_LEFT_TO_RIGHT;
}
