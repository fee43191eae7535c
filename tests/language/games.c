/* Games that have tables: which language they show, and what recordings and matches make of that. */
#include "language_test.h"

#include <stdio.h>

#include "../assets/scratch.h"
#include "assets/reload.h"
#include "language/language.h"
#include "language/translate.h"
#include "net/machines.h"
#include "run/rollback.h"

#define TABLE "data/languages/strings.csv"

typedef struct State {
    tw_id greetings[2];
    int32_t presses;
} State;

static bool reads_tables;

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    for (int player = 0; player < 2 && reads_tables; player++) {
        state->greetings[player] = tw_id_of(tw_translate(sim, tw_player_language(sim, player), "Hello"));
    }
    state->presses += tw_pressed(sim, TW_ANY_PLAYER, "a");
}

static const tw_mount mounts[] = {{WORK_DIR "/data"}, {WORK_DIR "/data/mods", .each = true}};
static const tw_game game = {
    .update = update, .players = 2, .mounts = TW_TABLE(mounts), .state_size = sizeof(State)};

static tw_flags flags;
static tw_session session;

static int start(void **state) {
    const int failed = scratch_start(state);
    reads_tables = true;
    put_text(TABLE, "key,pt,pt-BR,zh-Hans,zh-Hant,ar,es,es-419,en\n"
                    "Hello,Olá,Oi,你好,您好,أهلا,Hola,Buenas\n"
                    "Bye,Adeus,,再见,,,Adiós\n"
                    "Hello {name},,,,,أهلا {name}\n"
                    "shop.title,,,,,,,,The shop\n");
    put_text("data/languages/ja.po", "msgid \"Hello\"\nmsgstr \"やあ\"\n");
    put_text("data/languages/~$strings.csv", "\xFF");
    return failed;
}

static tw_sim *open_session(tw_flags given) {
    tw_error error;
    flags = given;
    if (!tw_session_open(&session, &game, &flags, &error)) {
        fail_msg("%s", error.message);
    }
    return session.run.sim;
}

static bool play(int ticks) {
    bool played = true;
    for (int tick = 0; tick < ticks && played; tick++) {
        played = tw_session_tick(&session, NULL);
    }
    return played;
}

static void close_session(void) {
    tw_session_finish(&session, NULL);
    tw_session_close(&session);
}

TEST(a_language_falls_back_to_a_wider_one_and_then_to_the_source) {
    static const char *const cases[][3] = {
        {"pt-BR", "Oi", "Adeus"},     {"pt_PT", "Olá", "Adeus"},  {"zh-TW", "您好", "Bye"},
        {"zh-HK", "您好", "Bye"},     {"zh-CN", "你好", "再见"},  {"zh", "你好", "再见"},
        {"es-MX", "Buenas", "Adiós"}, {"es-ES", "Hola", "Adiós"}, {"ja-JP", "やあ", "Bye"},
        {"de", "Hello", "Bye"},       {NULL, "Hello", "Bye"}};
    const tw_sim *sim = open_session((tw_flags){.headless = true});
    for (int i = 0; i < TW_COUNT(cases); i++) {
        assert_string_equal(tw_translate(sim, cases[i][0], "Hello"), cases[i][1]);
        assert_string_equal(tw_translate(sim, cases[i][0], "Bye"), cases[i][2]);
        assert_string_equal(tw_translate(sim, cases[i][0], "shop.title"), "The shop");
    }
    static const char *const listed[] = {"en", "ar",    "es",      "es-419", "ja",
                                         "pt", "pt-BR", "zh-Hans", "zh-Hant"};
    for (int i = 0; i < TW_COUNT(listed); i++) {
        assert_string_equal(tw_language_at(sim, i), listed[i]);
    }
    assert_null(tw_language_at(sim, TW_COUNT(listed)));
    assert_string_equal(
        tw_translate(sim, "ja",
                     TW_PHRASE(sim, "{a} {b}", TW_TEXT_ARG("a", "Hello"), TW_PHRASE_ARG("b", "Hello"))),
        "Hello やあ");
    close_session();
    assert_warned(0, "");
}

TEST(a_style_takes_the_language_in_which_the_phrase_was_found) {
    const tw_sim *sim = open_session((tw_flags){.headless = true});
    const struct {
        const char *phrase, *text, *language;
        tw_direction direction;
    } cases[] = {{TW_PHRASE(sim, "Hello {name}", TW_TEXT_ARG("name", "Al")), "أهلا \1" ISOLATED("Al") "\2",
                  "ar", TW_RIGHT_TO_LEFT},
                 {"Bye", "Bye", "en", TW_LEFT_TO_RIGHT},
                 {TW_PHRASE(sim, "{a} {b}", TW_PHRASE_ARG("a", "Hello"), TW_PHRASE_ARG("b", "Bye")),
                  "أهلا " ISOLATED("Bye"), "ar", TW_RIGHT_TO_LEFT}};
    for (int i = 0; i < TW_COUNT(cases); i++) {
        tw_text_desc style = TW_TEXT();
        tw_language_tag tag;
        assert_string_equal(tw_translate_for_style(sim, "ar", cases[i].phrase, &style, &tag), cases[i].text);
        assert_string_equal(style.language, cases[i].language);
        assert_int_equal(style.direction, cases[i].direction);
    }
    close_session();
}

TEST(the_flag_prevails_over_the_option_and_that_over_the_system) {
    static const char *const cases[][4] = {{NULL, "auto", "de-DE,pt-BR,ja", "pt-BR"},
                                           {NULL, "", "en-GB,ja", "en"},
                                           {NULL, "ja", "ar", "ja"},
                                           {NULL, "de", "ar", "ar"},
                                           {"zh-TW", "ja", "ar", "zh-Hant"},
                                           {NULL, "auto", NULL, "en"}};
    const tw_sim *sim = open_session((tw_flags){.headless = true, .system_languages = "ja"});
    assert_string_equal(tw_machine_language(sim), "en");
    for (int i = 0; i < TW_COUNT(cases); i++) {
        tw_store_set_languages(session.store, cases[i][0], cases[i][2]);
        tw_local_set_option(&session.local, "language", cases[i][1]);
        assert_string_equal(tw_machine_language(sim), cases[i][3]);
        assert_true(play(1));
        assert_string_equal(tw_player_language(sim, 1), cases[i][3]);
    }
    tw_store_set_languages(session.store, "de", "ja");
    assert_warns_once(assert_string_equal(tw_machine_language(sim), "en"),
                      "--language de: this game has no table");
    close_session();
    assert_true(tw_flags_follow_system(&(tw_flags){0}));
    assert_false(tw_flags_follow_system(&(tw_flags){.input = "keys.txt"}));
}

static tw_reloaded save(const char *name, const char *text, tw_buffer *faults) {
    char path[100];
    snprintf(path, sizeof path, "data/%s", name);
    put_text(path, text);
    tw_buffer_clear(faults);
    tw_store_outdate(session.store, name);
    return tw_store_reload(session.store, faults);
}

TEST(a_saved_table_is_reloaded_and_a_broken_one_keeps_the_last) {
    const tw_sim *sim = open_session((tw_flags){.headless = true, .language = "ja"});
    tw_buffer faults = {0};
    assert_false(save("languages/ja.po", "msgid \"Hello\"\nmsgstr \"どうも\"\n", &faults).data);
    assert_string_equal(tw_translate(sim, "ja", "Hello"), "どうも");
    assert_true(play(1));
    save("languages/ja.po", "msgid \"Hello\"\nmsgstr \"こん", &faults);
    assert_contains(tw_buffer_text(&faults), "languages/ja.po:2: a text has no closing");
    assert_string_equal(tw_translate(sim, "ja", "Hello"), "どうも");
    assert_true(save("languages/ja.po", "msgid \"Hello\"\nmsgstr \"こんにちは\"\n", &faults).data);
    assert_string_equal(tw_translate(sim, "ja", "Hello"), "こんにちは");
    save("languages/more.csv", "key,de\nHello,\"Hallo", &faults);
    assert_warned(1, "languages/more.csv:2: a cell starts");
    assert_true(save("languages/more.csv", "key,de\nHello,Hallo", &faults).data);
    assert_string_equal(tw_translate(sim, "de", "Hello"), "Hallo");
    tw_buffer_free(&faults);
    close_session();
}

TEST(a_mod_adds_a_language_and_prevails_over_the_game) {
    put_text("data/mods/fan/languages/a.csv",
             "key,Toki Pona (tok),es\nLanguage name,toki pona\nHello,toki,Saludos\n");
    const tw_sim *sim = open_session((tw_flags){.headless = true});
    assert_string_equal(tw_translate(sim, "tok", "Hello"), "toki");
    assert_string_equal(tw_language_name(sim, "tok"), "toki pona");
    assert_string_equal(tw_translate(sim, "es", "Hello"), "Saludos");
    assert_string_equal(tw_translate(sim, "es", "Bye"), "Adiós");
    close_session();
}

/* Returns what the replay found to have changed. */
static tw_error replay_after_edit(const char *path, const char *text) {
    const tw_sim *sim =
        open_session((tw_flags){.headless = true, .record = "data/run.twr", .language = "ja"});
    assert_true(play(5));
    assert_string_equal(tw_translate(sim, "pt", "Bye"), "Adeus");
    const uint64_t hash = tw_sim_hash(sim);
    close_session();
    put_text(path, text);
    sim = open_session((tw_flags){.headless = true, .replay = "data/run.twr", .language = "ar"});
    assert_true(play(5));
    assert_string_equal(tw_machine_language(sim), "ar");
    assert_int_equal(tw_sim_hash(sim), hash);
    assert_int_equal(((const State *)tw_state(session.run.sim))->greetings[0],
                     reads_tables ? tw_id_of("やあ") : 0);
    const tw_error difference = session.run.playback.difference;
    close_session();
    return difference;
}

TEST(a_recording_replays_in_another_language_and_knows_only_the_tables_that_update_read) {
    static const char edited[] = "# Edited.\nmsgid \"Hello\"\nmsgstr \"やあ\"\n";
    assert_string_equal(replay_after_edit("data/notes.txt", "").message, "");
    assert_contains(replay_after_edit("data/languages/ja.po", edited).message, "languages/ja.po");
    assert_contains(replay_after_edit("data/languages/de.po", edited).message, "the list of languages");
    assert_string_equal(replay_after_edit("data/languages/de.po", edited + 10).message, "");
    reads_tables = false;
    assert_string_equal(replay_after_edit("data/languages/ja.po", edited + 10).message, "");
}

TEST(players_of_different_languages_stay_in_step) {
    static Party party;
    const Weather far = {50, 5, 0.05f, 0.02f};
    party_open(&party, 1);
    Machine *ann =
        party_add(&party, (MachineDesc){&game, .seats = 1, .wait_for = 2, .weather = far, .language = "ja"});
    party_run(&party, 1);
    Machine *bo = party_add(&party, (MachineDesc){&game, code_of(ann), .seats = 1, .weather = far});
    party_run(&party, 1.5);
    tw_local_set_option(&bo->session.local, "language", "ar");
    machine_feed(bo, TW_KEY_Z, true);
    party_run(&party, 1);
    assert_string_equal(tw_machine_language(sim_of(ann)), "ja");
    assert_string_equal(tw_machine_language(sim_of(bo)), "ar");
    const uint32_t tick =
        (uint32_t)tw_min_int((int)ann->session.run.confirmed, (int)bo->session.run.confirmed);
    for (const Machine *machine = ann; machine <= bo; machine++) {
        const State expected = {{tw_id_of("やあ"), tw_id_of("أهلا")}, 1};
        assert_string_equal(machine->visit.client.words.message, "");
        assert_memory_equal(tw_state(sim_of(machine)), &expected, sizeof expected);
        assert_int_equal(machine->session.run.rollback->hashes[tick % TW_REMEMBERED_TICKS],
                         ann->session.run.rollback->hashes[tick % TW_REMEMBERED_TICKS]);
    }
    put_text("data/languages/ja.po", "msgid \"Hello\"\nmsgstr \"どうも\"\n");
    const Machine *late = party_add(&party, (MachineDesc){&game, code_of(ann), .weather = far});
    party_run(&party, 1.5);
    assert_contains(tw_phrase_to_text(late->visit.client.words.message).message,
                    "file languages/ja.po differs.");
    party_close(&party);
}

int test_games(void) {
#define WITH_TABLES(test) cmocka_unit_test_setup_teardown(test, start, scratch_end)
    const struct CMUnitTest tests[] = {
        WITH_TABLES(a_language_falls_back_to_a_wider_one_and_then_to_the_source),
        WITH_TABLES(a_style_takes_the_language_in_which_the_phrase_was_found),
        WITH_TABLES(the_flag_prevails_over_the_option_and_that_over_the_system),
        WITH_TABLES(a_saved_table_is_reloaded_and_a_broken_one_keeps_the_last),
        WITH_TABLES(a_mod_adds_a_language_and_prevails_over_the_game),
        WITH_TABLES(a_recording_replays_in_another_language_and_knows_only_the_tables_that_update_read),
        WITH_TABLES(players_of_different_languages_stay_in_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
