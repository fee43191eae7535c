#include "translations.h"

#include <tickwell/files.h>

#include "assets/cache.h"
#include "fields.h"
#include "language/catalog.h"
#include "platform/machine.h"

static const char *kept(const tw_translations *translations, const char *text) {
    return tw_heap_print(translations->words.heap, "%s", text);
}

static void report_failure(const tw_translations *translations, const tw_error *error) {
    tw_report_add(translations->exam->report,
                  (tw_finding){TW_FAULT, {0}, kept(translations, error->message)});
}

void tw_translations_begin(tw_translations *translations, tw_examination *exam) {
    tw_heap *heap = exam->report->heap;
    *translations = (tw_translations){exam, {heap}, .font = ""};
    const char *program = tw_check_build_game(exam->reference, exam->setup.game)->program;
    const char *link = tw_heap_print(heap, "%.*s/%s.assets", (int)(strrchr(program, '/') - program), program,
                                     exam->setup.game);
    char assets[TW_MAX_PATH];
    if (!tw_path_exists(link, TW_LANGUAGES_FOLDER) || !tw_os_full_path(link, assets, NULL)) {
        return;
    }
    translations->assets = kept(translations, assets);
    tw_trial trial = {exam->reference, {.describes_text = true}};
    tw_trials_run(&exam->setup, &trial, 1, NULL);
    const tw_probe_notes notes = tw_read_notes(exam, &trial, "notes");
    TW_GROWING(const char *) sources = {0};
    const char *language = NULL;
    for (const tw_probe_note *note = notes.items; note < notes.items + notes.count; note++) {
        const char *subject = kept(translations, note->subject);
        if (note->kind == TW_NOTE_LANGUAGE) {
            language = subject;
            translations->font = kept(translations, note->texts[0]);
        } else if (note->kind == TW_NOTE_FALLBACK) {
            *tw_grow(heap, &translations->fallbacks) =
                (tw_asset){subject, .fallback = kept(translations, note->texts[0])};
        } else {
            *tw_grow(heap, &sources) = subject;
        }
    }
    *tw_grow(heap, &sources) = NULL;
    *tw_grow(heap, &translations->fonts) = translations->font;
    const tw_project *project = exam->setup.project;
    tw_error error;
    if (!tw_words_of_game(&translations->words, project->folder,
                          exam->reference->games.count > 1 ? sources.items : NULL, &error) ||
        !tw_words_of_engine(&translations->words, project->engine.source, &error)) {
        report_failure(translations, &error);
    }
    translations->words.language = language;
}

static bool is_listed(const char *const *texts, int count, const char *text) {
    while (count > 0 && strcmp(texts[count - 1], text) != 0) {
        count--;
    }
    return count > 0;
}

void tw_translations_note_play(tw_translations *translations, const tw_playthrough *play) {
    tw_heap *heap = translations->words.heap;
    const tw_probe_notes notes = translations->assets != NULL
                                     ? tw_read_notes(translations->exam, &play->leader, "phrases")
                                     : (tw_probe_notes){0};
    for (const tw_probe_note *note = notes.items; note < notes.items + notes.count; note++) {
        tw_chars phrase = tw_chars_of(note->subject);
        tw_word *word = tw_words_add(&translations->words, tw_phrase_take_key(&phrase));
        for (tw_phrase_argument argument; word != NULL && tw_phrase_take_argument(&phrase, &argument);) {
            tw_word_add_argument(&translations->words, word, argument.name,
                                 argument.kind == TW_ARGUMENT_COUNT);
        }
        if (word != NULL && !is_listed(word->fonts.items, word->fonts.count, note->texts[0])) {
            *tw_grow(heap, &word->fonts) = kept(translations, note->texts[0]);
        }
        if (!is_listed(translations->fonts.items, translations->fonts.count, note->texts[0])) {
            *tw_grow(heap, &translations->fonts) = kept(translations, note->texts[0]);
        }
    }
}

tw_rendering tw_rendering_of(const tw_translations *translations, const tw_word *word,
                             const tw_language_tag *language) {
    tw_rendering best = {0};
    int best_fit = 0;
    for (int i = 0; i < translations->columns.count; i++) {
        const tw_column *column = &translations->columns.items[i];
        const tw_language_tag *tag = &tw_table_language_at(column->table, column->language)->tag;
        const tw_table_key *key =
            tw_language_covers(tag, language) && tw_language_fit(language, tag) > best_fit
                ? tw_table_find_key(column->table, &word->key)
                : NULL;
        tw_rendering found = {0};
        for (int form = 0; key != NULL && form <= TW_ANY_FORM; form++) {
            found.forms[form] = tw_table_find_form(column->table, key->row, column->language, form);
            found.column = found.forms[form] != NULL ? column : found.column;
        }
        if (found.column != NULL) {
            best = found;
            best_fit = tw_language_fit(language, tag);
        }
    }
    return best;
}

/* The store would only warn of one that is damaged. */
static void report_damaged(const tw_translations *translations, const char *name, const char *file) {
    tw_buffer bytes = {0};
    tw_string_table table = {0};
    tw_error error;
    if (!tw_mounts_read(&translations->store->mounts, name, &bytes, &error) ||
        !tw_string_table_parse(&table, tw_report_path(translations->exam->report, file), bytes.bytes,
                               bytes.size, &error)) {
        report_failure(translations, &error);
    }
    tw_string_table_free(&table);
    tw_buffer_free(&bytes);
}

static void read_tables(tw_translations *translations) {
    tw_heap *heap = translations->words.heap;
    const char *name = "";
    for (size_t i = 0; name != NULL; i++) {
        const tw_string_table *table = tw_catalog_table_at(translations->store, i, &name);
        const char *file = name != NULL ? tw_heap_print(heap, "%s/%s", translations->assets, name) : NULL;
        if (table == NULL && name != NULL) {
            report_damaged(translations, name, file);
        }
        for (int language = 0; table != NULL && tw_table_language_at(table, language) != NULL; language++) {
            *tw_grow(heap, &translations->columns) = (tw_column){table, language, file};
        }
    }
    *tw_grow(heap, &translations->languages) = tw_words_source(&translations->words);
    const tw_language_tag *tag;
    for (int i = 0; (tag = tw_catalog_language_at(translations->store, i, false)) != NULL; i++) {
        *tw_grow(heap, &translations->languages) = *tag;
    }
}

void tw_translations_check(tw_translations *translations) {
    const tw_game game = {.assets = {translations->fallbacks.items, translations->fallbacks.count},
                          .font = translations->font[0] != '\0' ? translations->font : NULL,
                          .language = translations->words.language};
    tw_error error;
    if (translations->assets == NULL) {
        return;
    }
    translations->sim = tw_sim_create_with_assets(&game, 0, translations->assets, &error);
    if (translations->sim != NULL) {
        translations->store = tw_store_of(translations->sim);
        read_tables(translations);
    } else {
        report_failure(translations, &error);
    }
    for (int i = 0; i < translations->languages.count && translations->columns.count > 0; i++) {
        tw_check_strings(translations, &translations->languages.items[i]);
        tw_check_glyphs(translations, &translations->languages.items[i]);
    }
    tw_sim_destroy(translations->sim);
    tw_words_free(&translations->words);
}
