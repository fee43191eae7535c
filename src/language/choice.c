/* Which languages a game has, and which of them a machine or a player reads. */
#include <tickwell/internal/warnings.h>

#include "assets/cache.h"
#include "base/known_languages.h"
#include "formats/format.h"
#include "language/catalog.h"
#include "language/language.h"
#include "language/texts.h"
#include "sim/sim.h"

/* As when a mod brings the first one. */
static void warn_of_unread_tables(const tw_mounts *mounts) {
    const tw_mounted_file *files = NULL;
    for (int i = tw_mounts_list(mounts, TW_LANGUAGES_FOLDER, &files) - 1; i >= 0; i--) {
        const char *path = tw_mounts_text(mounts, files[i].shown);
        tw_error why;
        if ((tw_name_ends(path, ".csv") || tw_name_ends(path, ".po")) &&
            tw_format_require("translations", path, &why) == NULL) {
            tw_warn("%s", why.message);
            return;
        }
    }
}

tw_tables tw_tables_of(const tw_sim *sim) {
    tw_tables tables = {.store = sim != NULL ? tw_store_of(sim) : NULL};
    const char *source = tables.store != NULL ? tables.store->languages.source
                         : sim != NULL        ? tw_game_of(sim)->language
                                              : NULL;
    if (source == NULL || !tw_language_tag_parse(tw_chars_of(source), &tables.source)) {
        tables.source = (tw_language_tag){"en", "en"};
    }
    if (tables.store != NULL && tables.store->languages.has_folder) {
        tables.calls = tw_format_require("translations", TW_LANGUAGES_FOLDER, NULL);
        tables.notes = tw_sim_is_ticking(sim) && !tw_phrases_of(sim)->is_local;
        if (tables.calls == NULL) {
            TW_ONCE(warn_of_unread_tables(&tables.store->mounts));
        }
    }
    return tables;
}

static const tw_language_tag *language_at(const tw_tables *tables, int index) {
    return index == 0 ? &tables->source
           : index > 0 && tables->calls != NULL
               ? tables->calls->language_at(tables->store, index - 1, tables->notes)
               : NULL;
}

const tw_language_tag *tw_choose_language(const tw_tables *tables, const char *wanted) {
    const tw_language_tag *best = NULL;
    while (wanted != NULL && *wanted != '\0' && best == NULL) {
        const tw_chars item = {wanted, strcspn(wanted, ", ")};
        wanted += item.size + (wanted[item.size] != '\0');
        tw_language_tag tag;
        const tw_language_tag *offered;
        const bool is_tag = tw_language_tag_parse(item, &tag);
        for (int i = 0, best_fit = 0; is_tag && (offered = language_at(tables, i)) != NULL; i++) {
            if (tw_language_fit(&tag, offered) > best_fit) {
                best_fit = tw_language_fit(&tag, offered);
                best = offered;
            }
        }
    }
    return best;
}

static const char *lend_tag(const tw_sim *sim, const tw_language_tag *tag) {
    const char *text = tw_lend_copy(sim, tw_chars_of(tag->text));
    return text != NULL ? text : "en";
}

static const tw_language_tag *choose_for_machine(const tw_sim *sim, const tw_tables *tables) {
    if (tables->calls == NULL) {
        return &tables->source;
    }
    const tw_store_languages *wishes = &tables->store->languages;
    const tw_language_tag *chosen = tw_choose_language(tables, wishes->forced);
    if (chosen == NULL && wishes->forced != NULL) {
        TW_WARN_ONCE("--language %s: this game has no table for it in " TW_LANGUAGES_FOLDER "/",
                     wishes->forced);
        return &tables->source;
    }
    if (chosen == NULL && tw_option_slot_named(tw_sim_option_slots(sim), "language") != NULL) {
        chosen = tw_choose_language(tables, tw_option_text(sim, "language"));
    }
    chosen = chosen != NULL ? chosen : tw_choose_language(tables, wishes->system);
    return chosen != NULL ? chosen : &tables->source;
}

const char *tw_machine_language(const tw_sim *sim) {
    const tw_tables tables = tw_tables_of(sim);
    return lend_tag(sim, choose_for_machine(sim, &tables));
}

uint32_t tw_machine_language_id(const tw_sim *sim) {
    const tw_tables tables = tw_tables_of(sim);
    const tw_language_tag *chosen = choose_for_machine(sim, &tables);
    return chosen != &tables.source ? tw_id_of(chosen->text) : 0;
}

const char *tw_language(const tw_gfx *gfx) {
    tw_phrases *phrases = tw_phrases_of(tw_sim_of(gfx));
    if (phrases->language == NULL) {
        phrases->language = tw_machine_language(tw_sim_of(gfx));
    }
    return phrases->language;
}

const char *tw_player_language(const tw_sim *sim, int player) {
    const tw_tables tables = tw_tables_of(sim);
    const uint32_t id = tw_sim_player_language(sim, player);
    const tw_language_tag *tag;
    for (int i = 1; id != 0 && (tag = language_at(&tables, i)) != NULL; i++) {
        if (tw_id_of(tag->text) == id) {
            return lend_tag(sim, tag);
        }
    }
    return lend_tag(sim, &tables.source);
}

const char *tw_language_at(const tw_sim *sim, int index) {
    const tw_tables tables = tw_tables_of(sim);
    const tw_language_tag *tag = language_at(&tables, index);
    return tag != NULL ? lend_tag(sim, tag) : NULL;
}

const char *tw_language_name(const tw_sim *sim, const char *language) {
    const tw_tables tables = tw_tables_of(sim);
    tw_language_tag tag;
    if (language == NULL || !tw_language_tag_parse(tw_chars_of(language), &tag)) {
        return language != NULL ? language : "";
    }
    const tw_phrase_key key = {tw_chars_of(""), tw_chars_of(TW_LANGUAGE_NAME_KEY)};
    const tw_known_language *known = tw_known_language_for(&tag);
    tw_translation found = {tw_chars_of(known != NULL ? known->own_name : tag.text)};
    tw_language_tag named = tag;
    if (tables.calls != NULL && tables.calls->find(tables.store, &tag, &key, NULL, tables.notes, &found)) {
        named = *found.language;
    } else if (known != NULL) {
        tw_language_tag_parse(tw_chars_of(known->tag), &named);
    }
    /* What the name leaves out tells it from its neighbours. */
    const char *detail = strcmp(tag.variant, named.variant) != 0 ? tag.variant
                         : strcmp(tag.region, named.region) != 0 ? tag.region
                         : strcmp(tag.script, named.script) != 0 ? tag.script
                                                                 : "";
    tw_buffer *name = &tw_phrases_of(sim)->translated;
    tw_buffer_clear(name);
    tw_buffer_append(name, found.text.start, found.text.size);
    if (detail[0] != '\0') {
        tw_buffer_print(name, " (%s)", detail);
    }
    const char *text = tw_lend_copy(sim, tw_chars_of(tw_buffer_text(name)));
    return text != NULL ? text : language;
}
