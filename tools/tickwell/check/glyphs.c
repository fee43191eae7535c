/* The characters of a language that the fonts which draw it lack, and markup that it has broken. */
#include <tickwell/internal/marked_text.h>

#include "base/text.h"
#include "translations.h"

enum { MOST_LISTED = 40 };

typedef struct Lack {
    const char *font;
    tw_buffer lines;
    tw_index characters;
} Lack;

typedef struct Search {
    const tw_translations *translations;
    tw_heap *heap;
    const tw_language_tag *language;
    Lack *lacks; /* For each of the translations' fonts. */
} Search;

/* With each name made an argument, which is empty unless it is a tag's value. */
static char *without_names(tw_heap *heap, tw_chars text) {
    tw_buffer marked = {0};
    const char *written = text.start;
    for (tw_chars name; tw_phrase_take_name(&text, &name); written = text.start) {
        const int before = (int)(name.start - 1 - written);
        tw_buffer_print(&marked, "%.*s%c%s%c", before, written, TW_ARGUMENT_START,
                        before > 0 && written[before - 1] == '=' ? "1" : "", TW_ARGUMENT_END);
    }
    tw_buffer_append(&marked, written, (size_t)(text.start + text.size - written));
    return tw_heap_adopt(heap, &marked);
}

static uint32_t first_missing(const Search *search, const char *font, bool has_markup, const char *text) {
    return tw_first_missing_character(search->translations->sim,
                                      &TW_TEXT(.font = font[0] != '\0' ? font : NULL, .markup = has_markup),
                                      text);
}

static bool blank_out(char *text, const char *character) {
    const char *found = strstr(text, character);
    for (char *at = text; (at = strstr(at, character)) != NULL;) {
        memset(at, ' ', strlen(character));
    }
    return found != NULL;
}

static void note_missing(Search *search, Lack *lack, bool has_markup, const char *text, tw_place place) {
    char *rest = memcpy(tw_heap_take(search->heap, strlen(text) + 1), text, strlen(text) + 1);
    for (uint32_t code; lack->characters.count <= MOST_LISTED &&
                        (code = first_missing(search, lack->font, has_markup, rest)) != 0;) {
        char character[5] = "";
        tw_utf8_encode(code, character);
        if (tw_index_next(&lack->characters, code, &(uint32_t){0}) == NULL &&
            tw_index_reserve(&lack->characters, lack->characters.count + 1)) {
            tw_index_add(&lack->characters, code, 0);
            if (lack->characters.count <= MOST_LISTED) {
                tw_buffer_print(&lack->lines, "%s: %s (U+%04X)\n",
                                tw_report_place(search->translations->exam->report, place), character,
                                (unsigned)code);
            }
        }
        if (!blank_out(rest, character)) {
            return;
        }
    }
}

/* One that no play drew may be meant for any of the fonts. */
static void check_text(Search *search, const tw_word *word, bool has_markup, const char *text,
                       tw_place place) {
    const tw_translations *translations = search->translations;
    int blamed = 0;
    for (int font = 0; font < translations->fonts.count; font++) {
        const char *path = translations->fonts.items[font];
        if (word->fonts.count == 0 && first_missing(search, path, has_markup, text) == 0) {
            return;
        }
        blamed = blamed == 0 && translations->font[0] == '\0' ? font : blamed;
        for (int i = 0; i < word->fonts.count; i++) {
            if (strcmp(word->fonts.items[i], path) == 0) {
                note_missing(search, &search->lacks[font], has_markup, text, place);
            }
        }
    }
    if (word->fonts.count == 0) {
        note_missing(search, &search->lacks[blamed], has_markup, text, place);
    }
}

static bool is_markup(const char *text) {
    return strchr(text, '[') != NULL && tw_check_markup(text, NULL);
}

static bool source_has_markup(const Search *search, const tw_word *word) {
    const tw_rendering own =
        tw_rendering_of(search->translations, word, search->translations->languages.items);
    bool has_markup = is_markup(without_names(search->heap, word->key.singular));
    for (int form = 0; form <= TW_ANY_FORM && !has_markup; form++) {
        has_markup =
            own.forms[form] != NULL &&
            is_markup(without_names(search->heap, tw_table_chars(own.column->table, own.forms[form]->text)));
    }
    return has_markup;
}

static void check_word(Search *search, const tw_word *word) {
    const tw_translations *translations = search->translations;
    const tw_rendering rendering = tw_rendering_of(translations, word, search->language);
    const bool has_markup = source_has_markup(search, word);
    if (rendering.column == NULL && search->language == translations->languages.items && !word->is_engines) {
        check_text(search, word, has_markup, without_names(search->heap, word->key.singular), word->place);
        check_text(search, word, has_markup, without_names(search->heap, word->key.plural), word->place);
    }
    for (int form = 0; form <= TW_ANY_FORM && rendering.column != NULL; form++) {
        const tw_table_string *string = rendering.forms[form];
        if (string == NULL) {
            continue;
        }
        const char *text = without_names(search->heap, tw_table_chars(rendering.column->table, string->text));
        const tw_place place = {rendering.column->file, string->line};
        tw_error why;
        if (has_markup && !tw_check_markup(text, &why)) {
            tw_report_add(translations->exam->report,
                          (tw_finding){TW_FAULT, place,
                                       tw_heap_print(search->heap, "the %s has broken markup: %s",
                                                     search->language->text, why.message),
                                       .key = tw_heap_print(search->heap, "%d markup", string->language)});
        }
        /* A browser draws its page's words in fonts of its own. */
        if (!word->is_engines || !tw_text_starts(word->place.file, "src/platform/")) {
            check_text(search, word, has_markup, text, place);
        }
    }
}

void tw_check_glyphs(tw_translations *translations, const tw_language_tag *language) {
    const tw_words *words = &translations->words;
    const int font_count = translations->fonts.count;
    Search search = {translations, words->heap, language,
                     tw_heap_take(words->heap, (size_t)font_count * sizeof(Lack))};
    for (int font = 0; font < font_count; font++) {
        search.lacks[font].font = translations->fonts.items[font];
    }
    for (int i = 0; i < words->list.count; i++) {
        check_word(&search, &words->list.items[i]);
    }
    /* The pause menu lists the languages by their own names. */
    if ((words->uses & TW_USES_LANGUAGE_LIST) != 0 && translations->languages.count > 1) {
        check_text(&search, &(tw_word){0}, false, tw_language_name(translations->sim, language->text),
                   (tw_place){"its name in the menu"});
    }
    for (Lack *lack = search.lacks; lack < search.lacks + font_count; lack++) {
        const uint32_t count = lack->characters.count;
        const char *lines = tw_heap_adopt(words->heap, &lack->lines);
        if (count > 0) {
            const char *cause = tw_heap_print(
                words->heap, "%s lacks %s%s of %s",
                lack->font[0] != '\0' && strcmp(lack->font, TW_BUILT_IN_FONT) != 0 ? lack->font
                                                                                   : "the built-in font",
                count > MOST_LISTED ? "more than " : "",
                tw_count_of(words->heap, count > MOST_LISTED ? MOST_LISTED : count, "character"),
                language->text);
            tw_report_add(translations->exam->report,
                          (tw_finding){TW_FAULT, translations->exam->game_place, cause, lines,
                                       "give it a `fallback` that has them, in the game's table of assets",
                                       .acceptable = true});
        }
        tw_index_free(&lack->characters);
    }
}
