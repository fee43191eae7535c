/* What a language lacks, and what its translations get wrong. */
#include "translations.h"

#include "base/text.h"

enum { LARGEST_TRIED_COUNT = 200, LISTED_UNMARKED = 20 };

typedef struct Subject {
    const tw_translations *translations;
    tw_heap *heap;
    const tw_language_tag *language;
    const tw_word *word;
    tw_rendering rendering;
    const char *names; /* Of the arguments that the source shows, each with a space after it. */
} Subject;

static const char *name_word(tw_heap *heap, const tw_word *word) {
    const char *key = tw_quoted(heap, word->key.singular);
    return word->key.context.size > 0
               ? tw_heap_print(heap, "%s in the context %s", key, tw_quoted(heap, word->key.context))
               : key;
}

static const char *add_names(tw_heap *heap, const char *names, tw_chars text) {
    for (tw_chars found; tw_phrase_take_name(&text, &found);) {
        const char *name = tw_heap_print(heap, "%.*s", (int)found.size, found.start);
        names = tw_is_among(name, names) ? names : tw_heap_print(heap, "%s%s ", names, name);
    }
    return names;
}

static const char *source_names(const Subject *subject) {
    const tw_rendering own =
        tw_rendering_of(subject->translations, subject->word, subject->translations->languages.items);
    const char *names = add_names(subject->heap, add_names(subject->heap, "", subject->word->key.singular),
                                  subject->word->key.plural);
    for (int form = 0; form <= TW_ANY_FORM && tw_word_is_identifier(subject->word); form++) {
        names = own.forms[form] != NULL ? add_names(subject->heap, names,
                                                    tw_table_chars(own.column->table, own.forms[form]->text))
                                        : names;
    }
    return names;
}

static void report(const Subject *subject, const tw_table_string *string, const char *fault,
                   const char *fix) {
    const char *cause = tw_heap_print(subject->heap, "the %s for %s %s", subject->language->text,
                                      name_word(subject->heap, subject->word), fault);
    /* A language that falls back on this one has the same fault. */
    tw_report_add(subject->translations->exam->report,
                  (tw_finding){TW_FAULT,
                               {subject->rendering.column->file, string->line},
                               cause,
                               .fix = fix,
                               .key = tw_heap_print(subject->heap, "%d %s", string->language, fault)});
}

/* As Arabic's forms for one and for two, which say the number in a word. */
static bool implies_count(const tw_column *column, const tw_word *word, const tw_table_string *string) {
    for (int64_t count = 3; count <= LARGEST_TRIED_COUNT; count++) {
        tw_chars text;
        const tw_chars own = tw_table_chars(column->table, string->text);
        if (tw_table_translate(column->table, column->language, &word->key, &count, &text) &&
            text.start >= own.start && text.start < own.start + own.size) {
            return false;
        }
    }
    return true;
}

static bool may_be_count(const tw_word *word, const char *name) {
    return word->count_name != NULL ? strcmp(name, word->count_name) == 0 : word->key.plural.size > 0;
}

static void check_string(const Subject *subject, const tw_table_string *string) {
    tw_heap *heap = subject->heap;
    const tw_column *column = subject->rendering.column;
    const tw_chars text = tw_table_chars(column->table, string->text);
    const char *names = add_names(heap, "", text);
    for (const char *rest = names; *rest != '\0'; rest += strcspn(rest, " ") + 1) {
        const char *name = tw_heap_print(heap, "%.*s", (int)strcspn(rest, " "), rest);

        if (!tw_is_among(name, subject->names) && !tw_is_among(name, subject->word->names)) {
            report(subject, string, tw_heap_print(heap, "has {%s}, which is none of its arguments", name),
                   "leave what is between braces as the source has it");
        }
    }
    for (const char *rest = subject->names; *rest != '\0'; rest += strcspn(rest, " ") + 1) {
        const char *name = tw_heap_print(heap, "%.*s", (int)strcspn(rest, " "), rest);
        if (!tw_is_among(name, names) &&
            !(may_be_count(subject->word, name) && implies_count(column, subject->word, string))) {
            report(subject, string, tw_heap_print(heap, "leaves out {%s}", name), NULL);
        }
    }
    if (strstr(tw_quoted(heap, text), "??") != NULL &&
        strstr(subject->word->key.singular.start, "??") == NULL && !tw_phrase_has_words(text)) {
        report(subject, string, "is only question marks",
               "a spreadsheet does that when it saves in a code page; save as \"CSV UTF-8\"");
    }
}

static void check_forms(const Subject *subject) {
    const tw_rendering *rendering = &subject->rendering;
    const tw_string_table *table = rendering->column->table;
    const int language = rendering->column->language;
    const int count = tw_table_language_at(table, language)->form_count;
    const tw_table_string *first = NULL;
    for (int form = TW_ANY_FORM; form >= 0; form--) {
        first = rendering->forms[form] != NULL ? rendering->forms[form] : first;
    }
    /* One text may do for every count where the source's does. */
    const bool needs_forms = first->form != TW_ANY_FORM || (subject->word->key.plural.size > 0 && count > 1);
    const char *lacked = "";
    for (int value = 0; needs_forms && value < count; value++) {
        const int form = tw_table_form_of(table, language, value);
        const bool is_had = rendering->forms[form] != NULL || (table->is_csv && form == TW_PLURAL_OTHER &&
                                                               rendering->forms[TW_ANY_FORM] != NULL);
        const char *name =
            table->is_csv ? tw_plural_category_names[form] : tw_heap_print(subject->heap, "msgstr[%d]", form);
        lacked = is_had ? lacked
                        : tw_heap_print(subject->heap, "%s%s%s", lacked, lacked[0] != '\0' ? ", " : "", name);
    }
    if (lacked[0] != '\0') {
        report(subject, first, tw_heap_print(subject->heap, "lacks plural forms: %s", lacked), NULL);
    }
}

typedef struct Missing {
    tw_buffer lines;
    int count, unmarked;
} Missing;

static void add_missing(const Subject *subject, Missing *missing) {
    const tw_word *word = subject->word;
    const char *name = name_word(subject->heap, word);
    missing->count++;
    if (word->is_engines) {
        tw_buffer_print(&missing->lines, "the engine: %s\n", name);
    } else if (word->place.file != NULL) {
        tw_buffer_print(&missing->lines, "%s: %s\n",
                        tw_report_place(subject->translations->exam->report, word->place), name);
    } else if (++missing->unmarked <= LISTED_UNMARKED) {
        tw_buffer_print(&missing->lines, "drawn in play: %s\n", name);
    }
}

static void report_missing(const Subject *subject, Missing *missing, tw_severity severity,
                           const char *whose) {
    const tw_translations *translations = subject->translations;
    const char *file = NULL;
    for (int i = 0; i < translations->columns.count; i++) {
        const tw_column *column = &translations->columns.items[i];
        const char *tag = tw_table_language_at(column->table, column->language)->tag.text;
        file = strcmp(tag, subject->language->text) == 0 ? column->file : file;
    }
    if (missing->unmarked > LISTED_UNMARKED) {
        tw_buffer_print(&missing->lines, "and %d more that were drawn in play\n",
                        missing->unmarked - LISTED_UNMARKED);
    }
    const char *lines = tw_heap_adopt(subject->heap, &missing->lines);
    if (missing->count > 0) {
        tw_report_add(
            translations->exam->report,
            (tw_finding){
                severity,
                {file},
                tw_heap_print(subject->heap, "%s lacks %s%s", subject->language->text,
                              tw_count_of(subject->heap, (uint64_t)missing->count, "string"), whose),
                lines,
                missing->unmarked > 0
                    ? "\"tickwell words\" adds their keys; for those drawn in play, first mark the key with "
                      "TW_TRANSLATABLE, or make the text with TW_PHRASE or tw_verbatim"
                    : "\"tickwell words\" adds their keys; translate them, and clear any fuzzy mark"});
    }
}

void tw_check_strings(tw_translations *translations, const tw_language_tag *language) {
    const tw_words *words = &translations->words;
    Subject subject = {translations, words->heap, language};
    Missing shown = {0}, rare = {0};
    for (int at = 0; at < words->list.count; at++) {
        subject.word = &words->list.items[at];
        subject.rendering = tw_rendering_of(translations, subject.word, language);
        if (subject.rendering.column == NULL) {
            if (!tw_word_suits(subject.word, translations->languages.items, language)) {
                add_missing(&subject,
                            subject.word->is_engines && subject.word->fonts.count == 0 ? &rare : &shown);
            }
            continue;
        }
        subject.names = source_names(&subject);
        for (int form = 0; form <= TW_ANY_FORM; form++) {
            if (subject.rendering.forms[form] != NULL) {
                check_string(&subject, subject.rendering.forms[form]);
            }
        }
        check_forms(&subject);
    }
    report_missing(&subject, &shown, TW_FAULT, "");
    report_missing(&subject, &rare, TW_NOTE, " of the engine's that no play came to");
}
