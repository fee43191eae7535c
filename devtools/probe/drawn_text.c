#include "probe/drawn_text.h"

#include "base/hash.h"
#include "language/texts.h"

/* A game that puts numbers into its keys would have no end of them. */
enum { MOST_NOTED = 1 << 16 };

static void note_fallbacks(tw_asset_table assets, tw_buffer *notes) {
    for (const tw_asset *row = assets.rows; row < assets.rows + assets.count; row++) {
        if (row->fallback != NULL) {
            tw_add_note(notes, (tw_probe_note){TW_NOTE_FALLBACK, .subject = row->path, {row->fallback}});
        }
    }
}

void tw_note_text_settings(const tw_game *game, const tw_source_file *sources, tw_buffer *notes) {
    const char *language = game->language != NULL ? game->language : "en";
    tw_add_note(notes, (tw_probe_note){TW_NOTE_LANGUAGE, .subject = language, {game->font}});
    note_fallbacks(game->assets, notes);
    for (int i = 0; i < game->scenes.count; i++) {
        note_fallbacks(game->scenes.rows[i].assets, notes);
    }
    for (; sources != NULL && sources->path != NULL; sources++) {
        tw_add_note(notes, (tw_probe_note){TW_NOTE_SOURCE, .subject = sources->path});
    }
}

static void note_phrase(tw_drawn_phrases *drawn, tw_chars phrase, const char *font, int depth) {
    tw_buffer *outline = &drawn->outline;
    tw_chars rest = phrase;
    tw_phrase_argument argument;
    tw_phrase_take_key(&rest);
    const tw_chars arguments = rest;
    tw_buffer_clear(outline);
    tw_buffer_append(outline, phrase.start, (size_t)(rest.start - phrase.start));
    /* Each argument up to its value, which starts two bytes before its name. */
    while (tw_phrase_take_argument(&rest, &argument)) {
        tw_buffer_append(outline, argument.name.start - 2, argument.name.size + 2);
        tw_buffer_print(outline, "%c%c", TW_PHRASE_VALUE, TW_PHRASE_CLOSE);
    }
    const uint64_t hash = tw_hash(outline->bytes, outline->size, tw_id_of(font));
    const uint32_t *known;
    uint32_t cursor = 0;
    while ((known = tw_index_next(&drawn->seen, (uint32_t)hash, &cursor)) != NULL && *known != hash >> 32) {
    }
    if (known == NULL && drawn->seen.count < MOST_NOTED &&
        tw_index_reserve(&drawn->seen, drawn->seen.count + 1)) {
        tw_index_add(&drawn->seen, (uint32_t)hash, (uint32_t)(hash >> 32));
        tw_add_note(&drawn->notes,
                    (tw_probe_note){TW_NOTE_PHRASE, .subject = tw_buffer_text(outline), {font}});
    }
    for (rest = arguments; depth < TW_MAX_PHRASE_DEPTH && tw_phrase_take_argument(&rest, &argument);) {
        if (argument.kind == TW_ARGUMENT_PHRASE) {
            note_phrase(drawn, argument.value, font, depth + 1);
        }
    }
}

static void see_phrase(void *drawn, const char *phrase, const char *font) {
    note_phrase(drawn, tw_chars_of(phrase), font != NULL ? font : "", 1);
}

void tw_watch_phrases(tw_drawn_phrases *drawn, const tw_sim *sim) {
    tw_phrases_of(sim)->watch = see_phrase;
    tw_phrases_of(sim)->watcher = drawn;
}

void tw_drawn_phrases_free(tw_drawn_phrases *drawn) {
    tw_buffer_free(&drawn->notes);
    tw_buffer_free(&drawn->outline);
    tw_index_free(&drawn->seen);
}
