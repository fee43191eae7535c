/* A game: phrases, and a table that translates them. */
#include "../0.1/expect.h"

#define COINS TW_PLURAL("{count} coin", "{count} coins")

static bool says(const tw_sim *sim, const char *language, const char *phrase, const char *expected) {
    return strcmp(tw_translate(sim, language, phrase), expected) == 0;
}

static void update(tw_sim *sim) {
    const char *language = tw_player_language(sim, 0);
    const tw_argument count = TW_COUNT_ARG("count", 2);
    const char *phrase =
        TW_PHRASE(sim, "{name} has {what} in {year}", TW_TEXT_ARG("name", "Open"),
                  TW_PHRASE_ARG("what", tw_phrase(sim, COINS, &count, 1)), TW_NUMBER_ARG("year", 1999));
    EXPECT(says(sim, language, phrase, "1999 hat Open 2 Münzen"));
    EXPECT(says(sim, "en", phrase, "Open has 2 coins in 1999"));
    EXPECT(says(sim, language, TW_IN_CONTEXT("of a door", "Open"), "Öffnen"));
    EXPECT(says(sim, language, TW_TRANSLATABLE("Open"), "Offen"));
    EXPECT(says(sim, language, tw_verbatim(sim, "%s", "Open"), "Open"));
    EXPECT(says(sim, language, tw_action_phrase(sim, "open"), "Offen"));
    EXPECT(says(sim, language, tw_control_phrase(sim, TW_KEY_SPACE), "Leertaste"));
    EXPECT(strcmp(tw_language_name(sim, tw_language_at(sim, 1)), "Deutsch") == 0);
}

static void draw(tw_gfx *gfx) {
    const tw_sim *sim = tw_sim_of(gfx);
    EXPECT(strcmp(tw_language(gfx), "de") == 0 && tw_language_direction("ar") == TW_RIGHT_TO_LEFT);
    EXPECT(tw_draw_phrase(gfx, &TW_TEXT(), "Open").x == tw_measure_text(sim, &TW_TEXT(), "Offen").x);
    EXPECT(tw_measure_phrase(sim, "en", &TW_TEXT(), "Open").x == tw_measure_text(sim, &TW_TEXT(), "Open").x);
    puts("passed");
}

TW_GAME(int, .width = 100, .height = 50, .language = "en", .update = update, .draw = draw)
