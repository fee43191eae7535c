/* Translations are tables in assets/languages/. A *phrase* is a text that has not been translated yet: the
 * key of a row, which is usually the English, and any arguments. It is the same on every machine, so it may
 * be kept in state, and each machine shows it in its own language:
 *
 *     tw_draw_phrase(gfx, &TW_TEXT(.position = at), "Game over");
 *     tw_menu_label(menu, TW_PHRASE(sim, "{count} coins", TW_COUNT_ARG("count", coins)));
 *
 * A language is named by its tag, such as "ja" or "pt-BR". */
#ifndef TICKWELL_LANGUAGE_H
#define TICKWELL_LANGUAGE_H

#include <tickwell/controls.h>
#include <tickwell/text.h>

TW_BEGIN_DECLS

typedef enum tw_argument_kind {
    TW_ARGUMENT_TEXT = 0,   /**< Shown as it is, such as a player's name. */
    TW_ARGUMENT_PHRASE = 1, /**< Translated too. */
    TW_ARGUMENT_NUMBER = 2,
    TW_ARGUMENT_COUNT = 3 /**< A number that also chooses the plural form. */
} tw_argument_kind;

/** What `{name}` stands for. */
typedef struct tw_argument {
    const char *name;
    tw_argument_kind kind;
    const char *text;
    int64_t number;
} tw_argument;

#define TW_TEXT_ARG(name, text) \
    { (name), TW_ARGUMENT_TEXT, (text), 0 }
#define TW_PHRASE_ARG(name, phrase) \
    { (name), TW_ARGUMENT_PHRASE, (phrase), 0 }
#define TW_NUMBER_ARG(name, number) \
    { (name), TW_ARGUMENT_NUMBER, NULL, (int64_t)(number) }
#define TW_COUNT_ARG(name, count) \
    { (name), TW_ARGUMENT_COUNT, NULL, (int64_t)(count) }

/* These three take string literals and give one, which `tickwell words` and `tickwell check` find wherever it
 * is. */

/** Marks a key that is not written in the call which shows it, such as one in a table of items. */
#define TW_TRANSLATABLE(key) "" key
/** A key with the source's own two forms: the first is for a count of 1. */
#define TW_PLURAL(singular, plural) singular "\037" plural
/** Tells apart keys that read alike: TW_IN_CONTEXT("of a door", "Open"). The key may be a TW_PLURAL. */
#define TW_IN_CONTEXT(context, key) context "\004" key

/* The texts that these return last until the callback does. */

/** A phrase with arguments. A key with none is a phrase as it stands. */
#define TW_PHRASE(sim, key, ...) \
    tw_phrase((sim), (key), TW_ARRAY_OF(tw_argument, __VA_ARGS__), TW_COUNT_OF(tw_argument, __VA_ARGS__))
const char *tw_phrase(const tw_sim *sim, const char *key, const tw_argument *arguments, int count);
/** A phrase that is never translated, and has no markup: for a name or a number. */
const char *tw_verbatim(const tw_sim *sim, const char *format, ...) TW_PRINTF(2, 3);
/** The phrase for a key or a button, such as "Left shift"; empty if it is no control. */
const char *tw_control_phrase(const tw_sim *sim, tw_control control);
/** The phrase for an action: "move_left" has the key "Move left". */
const char *tw_action_phrase(const tw_sim *sim, const char *action);
/** As plain text, in the game's language that is nearest to `language`. */
const char *tw_translate(const tw_sim *sim, const char *language, const char *phrase);

/** This machine's. */
const char *tw_language(const tw_gfx *gfx);
/** That of the machine where a player sits. It is recorded input, so `update` may use it. */
const char *tw_player_language(const tw_sim *sim, int player);
tw_direction tw_language_direction(const char *language);

/** The tags of the game's languages, the source's first; NULL after the last. */
const char *tw_language_at(const tw_sim *sim, int index);
/** What its speakers call it, as plain text. */
const char *tw_language_name(const tw_sim *sim, const char *language);

/** Draws it in this machine's language, and returns the size that it covers. */
tw_vec2 tw_draw_phrase(tw_gfx *gfx, const tw_text_desc *style, const char *phrase);
tw_vec2 tw_measure_phrase(const tw_sim *sim, const char *language, const tw_text_desc *style,
                          const char *phrase);

TW_END_DECLS

#endif
