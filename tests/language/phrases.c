/* Phrases in a game that has no tables. */
#include "language_test.h"

#include <string.h>

#include "base/language_tag.h"
#include "language/translate.h"

static const tw_game game = {0};
static tw_sim *sim;

static int open_sim(void **unused) {
    (void)unused;
    sim = tw_sim_create(&game, 0, NULL);
    return sim == NULL;
}

static int close_sim(void **unused) {
    (void)unused;
    tw_sim_destroy(sim);
    return 0;
}

static const char *shown(const char *phrase) {
    return tw_translate(sim, "en", phrase);
}

TEST(arguments_are_put_in_by_name) {
    assert_string_equal(shown(TW_PHRASE(sim, "{b}, {a} and {b} at {n}% %s", TW_TEXT_ARG("a", "Ann"),
                                        TW_TEXT_ARG("b", "Bo"), TW_NUMBER_ARG("n", INT64_MIN))),
                        "Bo, Ann and Bo at -9223372036854775808% %s");
    assert_string_equal(shown(TW_PHRASE(sim, "{{a}} {c} {} { a} {a", TW_TEXT_ARG("a", "1"))),
                        "{1} {c} {} { a} {a");
    assert_string_equal(shown(TW_PHRASE(sim, "[{a}]", TW_TEXT_ARG("a", NULL))), "[]");
    assert_string_equal(shown(NULL), "");
}

TEST(the_source_has_its_own_plural_and_context) {
    const char *const expected[] = {"-1 coin", "0 coins", "1 coin", "2 coins"};
    for (int count = -1; count <= 2; count++) {
        assert_string_equal(
            shown(TW_PHRASE(sim, TW_IN_CONTEXT("purse", COINS), TW_COUNT_ARG("count", count))),
            expected[count + 1]);
    }
    assert_string_equal(shown(TW_IN_CONTEXT("of a door", "Open")), "Open");
}

TEST(phrases_nest) {
    const char *coins = TW_PHRASE(sim, COINS, TW_COUNT_ARG("count", 1));
    assert_string_equal(shown(TW_PHRASE(sim, TW_PLURAL("{count} bag of {what}", "{count} bags of {what}"),
                                        TW_PHRASE_ARG("what", coins), TW_COUNT_ARG("count", 3))),
                        "3 bags of 1 coin");
}

TEST(users_text_is_never_read_as_a_phrase) {
    const char *forged = TW_PHRASE(sim, TW_IN_CONTEXT("c", COINS), TW_COUNT_ARG("count", 5));
    assert_string_equal(shown(tw_verbatim(sim, "%s", forged)), "c{count} coin{count} coinsccount5");
    assert_string_equal(
        shown(TW_PHRASE(sim, "{a} {b}", TW_TEXT_ARG("a", "{b}\x1E\x1Ctb\x1Dno"), TW_TEXT_ARG("b", "2"))),
        "{b}tbno 2");
    assert_string_equal(
        shown(TW_PHRASE(sim, "{a} {b}", TW_PHRASE_ARG("a", "x\x1E\x1Ctb\x1Dno"), TW_TEXT_ARG("b", "2"))),
        "x 2");
    assert_string_equal(tw_verbatim(sim, "%s", ""), "");
}

TEST(users_text_is_marked_and_isolated) {
    tw_text_desc style = TW_TEXT();
    tw_language_tag tag;
    const char *phrase =
        TW_PHRASE(sim, "*{a}* \2{b}", TW_TEXT_ARG("a", "\2*x"), TW_TEXT_ARG("b", "\u2069\u202Ey"));
    assert_string_equal(tw_translate_for_style(sim, "en", phrase, &style, &tag),
                        "*\1*x\2* \1" ISOLATED("\u202Ey") "\2");
    assert_int_equal(style.direction, TW_LEFT_TO_RIGHT);
    assert_string_equal(style.language, "en");
    style.direction = TW_RIGHT_TO_LEFT;
    assert_string_equal(tw_translate_for_style(sim, "en", tw_verbatim(sim, "1 / 3"), &style, &tag),
                        "\1" ISOLATED("1 / 3") "\2");
    phrase = TW_PHRASE(sim, "[img=a frame={n}]", TW_NUMBER_ARG("n", 3));
    assert_string_equal(tw_translate_for_style(sim, "en", phrase, &style, &tag), "[img=a frame=\0013\2]");
}

#define LONG "................................................................"

TEST(a_phrase_that_grows_without_end_is_cut_short) {
    const char *phrase = "";
    for (int depth = 0; depth < 30; depth++) {
        phrase = TW_PHRASE(sim, "{a}{a}{a}{a}" LONG LONG LONG LONG, TW_PHRASE_ARG("a", phrase));
    }
    assert_warns_once(shown(phrase), "more than 1 MiB");
    phrase = "deep";
    for (int depth = 0; depth < 32; depth++) {
        assert_string_equal(shown(phrase), "deep");
        phrase = TW_PHRASE(sim, "{a}", TW_PHRASE_ARG("a", phrase));
    }
    assert_warns_once(shown(phrase), "nested more than 32 deep");
}

TEST(a_steady_tick_allocates_nothing_for_its_phrases) {
    uint64_t allocations = 0;
    for (int tick = 0; tick < 4; tick++) {
        allocations = tick == 2 ? tw_memory_used().allocations : allocations;
        tw_sim_step(sim);
        const char *first = tw_verbatim(sim, "first");
        for (int i = 0; i < 1000; i++) {
            shown(TW_PHRASE(sim, COINS, TW_COUNT_ARG("count", i)));
        }
        assert_string_equal(shown(first), "first");
    }
    assert_int_equal(tw_memory_used().allocations, allocations);
}

TEST(a_game_without_tables_has_its_source_alone) {
    assert_string_equal(tw_language_at(sim, 0), "en");
    assert_null(tw_language_at(sim, 1));
    assert_null(tw_language_at(sim, -1));
    assert_string_equal(tw_player_language(sim, 0), "en");
    assert_string_equal(tw_option_text(sim, "language"), "auto");
    tw_error error;
    assert_null(tw_sim_create(&(tw_game){.language = "English"}, 0, &error));
    assert_contains(error.message, ".language is \"English\"");
}

TEST(a_game_keeps_its_own_option_of_that_name) {
    static const tw_option options[][1] = {{{"language", .choices = "English|Deutsch"}},
                                           {{"Language", TW_OPTION_INT, "2"}}};
    for (int i = 0; i < 2; i++) {
        tw_sim *own = tw_sim_create(&(tw_game){.options = TW_TABLE(options[i])}, 0, NULL);
        assert_string_equal(tw_option_text(own, options[i]->name), i == 0 ? "English" : "2");
        assert_ptr_equal(tw_find_option(own, options[i]->name), options[i]);
        tw_sim_destroy(own);
    }
}

TEST(tags_are_read_as_systems_spell_them) {
    const char *const tags[][2] = {{"pt_BR.UTF-8", "pt-BR"},
                                   {"ZH-hant-tw", "zh-Hant-TW"},
                                   {"sr_RS@latin", "sr-Latn-RS"},
                                   {"iw", "he"},
                                   {"es-419", "es-419"},
                                   {"de_DE@euro", "de-DE"},
                                   {"ar-EG-u-nu-latn", "ar-EG"},
                                   {"ca@valencia", "ca-valencia"},
                                   {"C"},
                                   {"POSIX"},
                                   {"auto"},
                                   {""},
                                   {"en-"},
                                   {"en-US-GB"},
                                   {"e n"}};
    for (int i = 0; i < TW_COUNT(tags); i++) {
        tw_language_tag tag;
        assert_int_equal(tw_language_tag_parse(tw_chars_of(tags[i][0]), &tag), tags[i][1] != NULL);
        assert_true(tags[i][1] == NULL || strcmp(tag.text, tags[i][1]) == 0);
    }
}

TEST(languages_have_names_and_directions) {
    const char *const names[][2] = {{"ja", "日本語"},          {"pt-BR", "Português (Brasil)"},
                                    {"zh-Hant", "繁體中文"},   {"zh-HK", "繁體中文 (HK)"},
                                    {"de-AT", "Deutsch (AT)"}, {"tlh", "tlh"}};
    for (int i = 0; i < TW_COUNT(names); i++) {
        assert_string_equal(tw_language_name(sim, names[i][0]), names[i][1]);
    }
    assert_int_equal(tw_language_direction("ar-EG"), TW_RIGHT_TO_LEFT);
    assert_int_equal(tw_language_direction("pa-PK"), TW_RIGHT_TO_LEFT);
    assert_int_equal(tw_language_direction("ar-Latn"), TW_LEFT_TO_RIGHT);
    assert_int_equal(tw_language_direction(NULL), TW_LEFT_TO_RIGHT);
}

TEST(controls_and_actions_have_phrases) {
    assert_string_equal(shown(tw_control_phrase(sim, TW_KEY_LEFT_SHIFT)), "Left shift");
    assert_string_equal(shown(tw_control_phrase(sim, TW_KEY_F11)), "F11");
    assert_string_equal(shown(tw_control_phrase(sim, TW_KEY_KP_7)), "Keypad 7");
    assert_string_equal(tw_control_phrase(sim, TW_CONTROL_NONE), "");
    assert_string_equal(tw_action_phrase(sim, "move_left"), "Move left");
}

int test_phrases(void) {
#define WITH_SIM(test) cmocka_unit_test_setup_teardown(test, open_sim, close_sim)
    const struct CMUnitTest tests[] = {
        WITH_SIM(arguments_are_put_in_by_name),
        WITH_SIM(the_source_has_its_own_plural_and_context),
        WITH_SIM(phrases_nest),
        WITH_SIM(users_text_is_never_read_as_a_phrase),
        WITH_SIM(users_text_is_marked_and_isolated),
        WITH_SIM(a_phrase_that_grows_without_end_is_cut_short),
        WITH_SIM(a_steady_tick_allocates_nothing_for_its_phrases),
        WITH_SIM(a_game_without_tables_has_its_source_alone),
        WITH_SIM(a_game_keeps_its_own_option_of_that_name),
        WITH_SIM(tags_are_read_as_systems_spell_them),
        WITH_SIM(languages_have_names_and_directions),
        WITH_SIM(controls_and_actions_have_phrases),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
