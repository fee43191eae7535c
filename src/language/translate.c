#include "language/translate.h"

#include <stdlib.h>

#include <tickwell/internal/marked_text.h>
#include <tickwell/internal/warnings.h>

#include "base/unicode.h"
#include "language/language.h"
#include "language/texts.h"

enum { FIRST_ISOLATE = 0x2066, FIRST_STRONG_ISOLATE = 0x2068, POP_ISOLATE = 0x2069 };

typedef struct Translator {
    tw_tables tables;
    const tw_language_tag *language;
    bool marks;
    bool is_right_to_left; /* The whole. */
    tw_buffer *out;
    /* A translation may name an argument many times, at each depth, so what is read is limited too. */
    size_t bytes_left;
} Translator;

typedef struct Phrase {
    tw_translation words;
    tw_chars arguments;
} Phrase;

static int64_t number_in(tw_chars digits) {
    char text[24] = "";
    memcpy(text, digits.start, digits.size < sizeof text ? digits.size : 0);
    return strtoll(text, NULL, 10);
}

static Phrase look_up(const Translator *translator, tw_chars phrase) {
    const tw_tables *tables = &translator->tables;
    const tw_phrase_key key = tw_phrase_take_key(&phrase);
    int64_t number = 1;
    const int64_t *count = NULL;
    tw_phrase_argument argument;
    for (tw_chars rest = phrase; count == NULL && tw_phrase_take_argument(&rest, &argument);) {
        if (argument.kind == TW_ARGUMENT_COUNT) {
            number = number_in(argument.value);
            count = &number;
        }
    }
    const bool is_plural = key.plural.size > 0 && number != 1 && number != -1;
    Phrase found = {{is_plural ? key.plural : key.singular, &tables->source}, phrase};
    if (tables->calls == NULL ||
        tables->calls->find(tables->store, translator->language, &key, count, tables->notes, &found.words)) {
        return found;
    }
    if (!tw_phrase_has_words(found.words.text)) {
        found.words.language = translator->language; /* It is at home in any. */
    } else if (translator->language != &tables->source) {
        tables->calls->find(tables->store, &tables->source, &key, count, tables->notes, &found.words);
    }
    return found;
}

static bool spend(Translator *translator, size_t bytes) {
    if (bytes >= translator->bytes_left) {
        TW_WARN_ONCE("a phrase comes to more than %d MiB, and is cut short", TW_MAX_TRANSLATED >> 20);
    }
    translator->bytes_left -= bytes < translator->bytes_left ? bytes : translator->bytes_left;
    return translator->bytes_left > 0;
}

static void put_if(Translator *translator, bool is_wanted, uint32_t character) {
    char bytes[4];
    if (is_wanted) {
        tw_buffer_append(translator->out, bytes, (size_t)tw_utf8_encode(character, bytes));
    }
}

static void put_words(Translator *translator, tw_chars words) {
    for (size_t at = 0, end = 0; at < words.size; at = ++end) {
        while (end < words.size && !tw_is_phrase_mark(words.start[end])) {
            end++;
        }
        tw_buffer_append(translator->out, words.start + at, end - at);
    }
}

static size_t take_character(tw_chars text, size_t at, uint32_t *character) {
    const size_t length = tw_utf8_decode((const uint8_t *)text.start + at, text.size - at, character);
    *character = length > 0 ? *character : TW_REPLACEMENT_CHARACTER;
    return length > 0 ? length : 1;
}

/* Whether it has a character from the blocks that Unicode keeps for right-to-left scripts, or one that sets
 * a direction. */
static bool may_turn(tw_chars text) {
    static const uint32_t ranges[][2] = {{0x590, 0x8FF},    {0x200F, 0x200F}, {0x202A, 0x202E},
                                         {0xFB1D, 0xFDFF},  {0xFE70, 0xFEFF}, {0x10800, 0x10FFF},
                                         {0x1E800, 0x1EFFF}};
    for (size_t at = 0; at < text.size;) {
        uint32_t character;
        at += take_character(text, at, &character);
        for (int i = 0; i < TW_COUNT(ranges) && character >= ranges[i][0]; i++) {
            if (character <= ranges[i][1]) {
                return true;
            }
        }
    }
    return false;
}

/* Its own isolates are left out, since one of those could end the one round it, or outlast it. */
static void put_users_text(Translator *translator, tw_chars text, bool is_among_right_to_left) {
    size_t digits = 0;
    while (digits < text.size && text.start[digits] >= '0' && text.start[digits] <= '9') {
        digits++;
    }
    /* Digits alone need none, and may be a tag's value. */
    const bool isolates = digits < text.size && (is_among_right_to_left || may_turn(text));
    put_if(translator, translator->marks, TW_ARGUMENT_START);
    put_if(translator, isolates, FIRST_STRONG_ISOLATE);
    for (size_t at = 0, length; at < text.size; at += length) {
        uint32_t character;
        char bytes[4];
        length = take_character(text, at, &character);
        if (character < FIRST_ISOLATE || character > POP_ISOLATE) {
            put_words(translator, (tw_chars){bytes, (size_t)tw_utf8_encode(character, bytes)});
        }
    }
    put_if(translator, isolates, POP_ISOLATE);
    put_if(translator, translator->marks, TW_ARGUMENT_END);
}

static bool find_argument(tw_chars arguments, tw_chars name, tw_phrase_argument *argument) {
    for (int i = 0; i < TW_MAX_PHRASE_ARGUMENTS && tw_phrase_take_argument(&arguments, argument); i++) {
        if (tw_chars_same(argument->name, name)) {
            return true;
        }
    }
    return false;
}

static bool runs_right_to_left(const Phrase *phrase) {
    return phrase->words.language->is_right_to_left;
}

/* NOLINTNEXTLINE(misc-no-recursion): TW_MAX_PHRASE_DEPTH bounds it. */
static void put_phrase(Translator *translator, const Phrase *phrase, int depth) {
    tw_chars rest = phrase->words.text;
    const char *written = rest.start;
    if (!spend(translator, rest.size)) {
        return;
    }
    const bool turns = translator->is_right_to_left || runs_right_to_left(phrase);
    tw_phrase_argument argument;
    for (tw_chars name; tw_phrase_take_name(&rest, &name);) {
        /* Passing over the others costs far less than writing one does. */
        if (!spend(translator, phrase->arguments.size / 64) ||
            !find_argument(phrase->arguments, name, &argument)) {
            continue;
        }
        put_words(translator, (tw_chars){written, (size_t)(name.start - 1 - written)});
        written = rest.start;
        if (argument.kind != TW_ARGUMENT_PHRASE) {
            put_users_text(translator,
                           spend(translator, argument.value.size) ? argument.value : tw_chars_of(""), turns);
        } else if (depth < TW_MAX_PHRASE_DEPTH) {
            const Phrase inner = look_up(translator, argument.value);
            const bool isolates = runs_right_to_left(&inner) != runs_right_to_left(phrase);
            put_if(translator, isolates, FIRST_STRONG_ISOLATE);
            put_phrase(translator, &inner, depth + 1);
            put_if(translator, isolates, POP_ISOLATE);
        } else {
            TW_WARN_ONCE("phrases are nested more than %d deep; the innermost are left out",
                         TW_MAX_PHRASE_DEPTH);
        }
    }
    put_words(translator, (tw_chars){written, (size_t)(rest.start + rest.size - written)});
}

/* Begins a translation, which put_phrase ends. */
static Phrase begin(Translator *translator, const tw_sim *sim, const char *language, const char *phrase) {
    translator->tables = tw_tables_of(sim);
    translator->language = tw_choose_language(&translator->tables, language);
    translator->language = translator->language != NULL ? translator->language : &translator->tables.source;
    translator->bytes_left = TW_MAX_TRANSLATED;
    tw_buffer_clear(translator->out);
    return look_up(translator, tw_chars_of(phrase != NULL ? phrase : ""));
}

static const char *finish(Translator *translator, const Phrase *phrase) {
    put_phrase(translator, phrase, 1);
    if (translator->out->failed) {
        TW_WARN_ONCE("there is not enough memory to translate a phrase, so it is left empty");
    }
    return translator->out->failed ? "" : tw_buffer_text(translator->out);
}

const char *tw_translate(const tw_sim *sim, const char *language, const char *phrase) {
    Translator translator = {.out = &tw_phrases_of(sim)->translated};
    const Phrase found = begin(&translator, sim, language, phrase);
    const char *text = tw_lend_copy(sim, tw_chars_of(finish(&translator, &found)));
    return text != NULL ? text : "";
}

tw_error tw_phrase_to_text(const char *phrase) {
    tw_buffer text = {0};
    Translator translator = {.out = &text};
    const Phrase found = begin(&translator, NULL, NULL, phrase);
    tw_error words;
    tw_fail(&words, "%s", finish(&translator, &found));
    tw_buffer_free(&text);
    return words;
}

const char *tw_translate_for_style(const tw_sim *sim, const char *language, const char *phrase,
                                   tw_text_desc *style, tw_language_tag *tag) {
    Translator translator = {.marks = true, .out = &tw_phrases_of(sim)->translated};
    const Phrase found = begin(&translator, sim, language, phrase);
    *tag = *found.words.language;
    style->language = tag->text;
    /* The engine's own keys are English, whatever the game's are. */
    const bool is_english = runs_right_to_left(&found) && found.words.language == &translator.tables.source &&
                            tw_phrase_has_words(found.words.text) && !may_turn(found.words.text);
    if (style->direction == TW_DIRECTION_AUTO) {
        style->direction = runs_right_to_left(&found) && !is_english ? TW_RIGHT_TO_LEFT : TW_LEFT_TO_RIGHT;
    }
    translator.is_right_to_left = style->direction == TW_RIGHT_TO_LEFT;
    return finish(&translator, &found);
}
