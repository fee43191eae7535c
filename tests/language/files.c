/* Tables as people save them, and as they damage them. */
#include "language_test.h"

#include <stdio.h>

#include "base/text.h"
#include "formats/csv.h"
#include "formats/string_table.h"

static tw_string_table table;
static tw_error error;

static int free_table(void **unused) {
    (void)unused;
    tw_string_table_free(&table);
    return tw_memory_used().bytes != 0;
}

static bool parse_bytes(const char *name, const void *bytes, size_t size) {
    tw_string_table_free(&table);
    return tw_string_table_parse(&table, name, bytes, size, &error);
}

static void parse(const char *name, const char *text) {
    if (!parse_bytes(name, text, strlen(text))) {
        fail_msg("%s", error.message);
    }
}

/* "-" if there is none. */
static const char *look_up(int language, const char *phrase, const int64_t *count) {
    static char found[256];
    tw_chars rest = tw_chars_of(phrase);
    const tw_phrase_key key = tw_phrase_take_key(&rest);
    tw_chars text = tw_chars_of("-");
    tw_table_translate(&table, language, &key, count, &text);
    snprintf(found, sizeof found, "%.*s", (int)text.size, text.start);
    return found;
}

#define assert_says(language, key, expected) assert_string_equal(look_up(language, key, NULL), expected)
#define assert_counts(language, count, expected) \
    assert_string_equal(look_up(language, COINS, &(int64_t){count}), expected)
#define tag_at(index) tw_table_language_at(&table, index)->tag.text

TEST(a_spreadsheet_reads_alike_however_it_was_saved) {
    static const char *const files[] = {
        "key,de\nHello,\"Grüß, \"\"du\"\"\nda\"\nBye,Tschüs",
        "\xEF\xBB\xBFkey;de\r\nHello;\"Grüß, \"\"du\"\"\r\nda\"\r\nBye;Tschüs\r\n",
        "key\tde\rHello\t\"Grüß, \"\"du\"\"\rda\"\rBye\tTschüs\r",
        "sep=|\nkey|de\nHello|\"Grüß, \"\"du\"\"\nda\"\nBye|Tschüs\n",
        "\"Key\",\"DE\"\n\"Hello\",\"Grüß, \"\"du\"\"\nda\"\n\n,\n\"Bye\",\"Tschüs\",,\n",
        "Strings 2;;;\n;;;\nID;Key;Notes;German\n1;Hello;x;\"Grüß, \"\"du\"\"\nda\"\n2;Bye;;Tschüs\n",
        ",Deutsch,max\nHello,\"Grüß, \"\"du\"\"\nda\",9\nBye,Tschüs\n",
        ",,\n,Text,German(de),Comment (fr)\n,Hello,\"Grüß, \"\"du\"\"\nda\",x\n,Bye,Tschüs\n",
        "key, de, #fr\nHello, \"Grüß, \"\"du\"\"\nda\" , x\nBye\xC2\xA0, Tschüs \n",
    };
    for (int i = 0; i < TW_COUNT(files); i++) {
        parse("a.csv", files[i]);
        assert_string_equal(tag_at(0), "de");
        assert_null(tw_table_language_at(&table, 1));
        assert_says(0, "Hello", "Grüß, \"du\"\nda");
        assert_says(0, "Bye", "Tschüs");
    }
    static const char unicode_text[] = "\xFF\xFEk\0e\0y\0\t\0j\0a\0\r\0\n\0H\0i\0\t\0\x84\x30\x42\x30\r\0\n";
    assert_true(parse_bytes("a.txt", unicode_text, sizeof unicode_text));
    assert_says(0, "Hi", "やあ");
    parse("readme.txt", "Caf\xE9 \"notes\n");
    assert_null(tw_table_language_at(&table, 0));
}

TEST(a_heading_may_qualify_a_languages_name) {
    static const char *const tags[] = {"de", "zh-Hant", "zh-Hans", "pt-BR", "es-419", "fr-CA"};
    parse("a.csv", "Key,Id,German (DE),Chinese (Traditional),Chinese (simplified),"
                   "Portuguese (Brazil),Spanish (Latin America),French (Canada)(fr-CA),Length (Max)\n");
    for (int i = 0; i < TW_COUNT(tags); i++) {
        assert_string_equal(tag_at(i), tags[i]);
    }
    assert_null(tw_table_language_at(&table, TW_COUNT(tags)));
    parse("a.csv", "English (Source),de\nBye,Tschüs\n");
    assert_says(0, "Bye", "Tschüs");
}

TEST(keys_may_be_a_language_and_have_contexts_and_blanks) {
    parse("a.csv", "en,context,id\nOpen,door,Buka\nOpen,,Terbuka\nScore: ,,Skor: \nScore:,,Nilai:\n5\" "
                   "disk,,disk 5\"\nEmpty,, \n");
    assert_string_equal(tag_at(1), "id");
    assert_says(1, TW_IN_CONTEXT("door", "Open"), "Buka");
    assert_says(1, "Open", "Terbuka");
    assert_says(1, TW_IN_CONTEXT("shop", "Open"), "-");
    assert_says(1, "Score: ", "Skor: ");
    assert_says(1, "Score:", "Nilai:");
    assert_says(1, "5\" disk", "disk 5\"");
    assert_says(1, "Empty", "-");
}

TEST(a_spreadsheet_has_a_row_for_each_plural_category) {
    parse("a.csv",
          "key,plural,ru,ar,fr,ja\n{count} coin,zero,,z,aucune\n,One,o,o,o\n,two,,t\n,few,f,f\n,many,m,m,de\n"
          "{count} coins,,,,,plain\n {count} coin ,other,,x,x,x\n");
    static const struct {
        int64_t count;
        const char *texts[4];
    } rows[] = {
        {0, {"m", "z", "aucune", "x"}}, {1, {"o", "o", "o", "x"}},        {2, {"f", "t", "x", "x"}},
        {-3, {"f", "f", "x", "x"}},     {11, {"m", "m", "x", "x"}},       {21, {"o", "m", "x", "x"}},
        {102, {"f", "x", "x", "x"}},    {2000000, {"m", "x", "de", "x"}}, {INT64_MIN, {"m", "f", "x", "x"}}};
    for (int i = 0; i < TW_COUNT(rows) * 4; i++) {
        assert_counts(i % 4, rows[i / 4].count, rows[i / 4].texts[i % 4]);
    }
    assert_says(0, "{count} coin", "o");
}

#define PO_HEADER(fields) "msgid \"\"\nmsgstr \"" fields "\"\n"

TEST(a_po_file_has_its_own_rule_and_leaves_out_what_is_unsure) {
    parse("game.po",
          "#, fuzzy\n" PO_HEADER(
              "X-Source-Language: en\\nLanguage: pt_BR\\n\"\n\"Plural-Forms: nplurals=3; plural=n==7 ? 2 : "
              "\"\n\"n>0 && 6/n==2;\\n") "msgid \"{count} coin\" msgid_plural \"{count} coins\" msgstr[0] "
                                         "\"a\" msgstr[1] \"b\" msgstr[2] \"\"\n"
                                         "#, c-format, fuzzy\n#| msgid \"Old\"\nmsgid \"Unsure\"\nmsgstr "
                                         "\"Talvez\"\n\n"
                                         "#, fuzzy\n#~ msgid \"Gone\"\n#~ msgstr \"Foi\"\n\n"
                                         "# not fuzzy\nmsgctxt \"door\"\nmsgid \"\"\n\"Op\"\n\"en\"\nmsgstr "
                                         "\" \\\"\\303\\xA9\\\"\\t%s\\n\"\n"
                                         "msgid \"Later\"\nmsgstr \"\"");
    assert_string_equal(tag_at(0), "pt-BR");
    assert_counts(0, 0, "a");
    assert_counts(0, 3, "b");
    assert_counts(0, 7, "-");
    assert_string_equal(look_up(0, "{count} coins", &(int64_t){3}), "b");
    assert_says(0, TW_IN_CONTEXT("door", "Open"), " \"é\"\t%s\n");
    assert_says(0, "Unsure", "-");
    assert_says(0, "Gone", "-");
    assert_says(0, "Later", "-");
    parse("fr.po",
          PO_HEADER("Content-Type: text/plain; charset=ISO-8859-1\\n") "msgid \"Tea\"\nmsgstr \"Th\xE9\"\n");
    assert_says(0, "Tea", "Thé");
}

TEST(a_po_files_language_is_in_its_header_or_its_path) {
    static const char *const cases[][3] = {
        {"languages/zh_TW.po", "", "zh-TW"},     {"languages/pt_BR.po", "pt", "pt-BR"},
        {"languages/ui.po", "ja", "ja"},         {"languages/de/LC_MESSAGES/ui.po", "", "de"},
        {"languages/shop.ar.po", "", "ar"},      {"languages/tlh.po", "", "tlh"},
        {"de/assets/languages/a.po", "fr", "fr"}};
    for (int i = 0; i < TW_COUNT(cases); i++) {
        char text[100];
        snprintf(text, sizeof text, PO_HEADER("Language: %s\\n"), cases[i][1]);
        parse(cases[i][0], text);
        assert_string_equal(tag_at(0), cases[i][2]);
    }
}

TEST(a_damaged_table_is_refused_by_line_and_cause) {
    static const char *const cases[][2] = {
        {"", "a.csv:1: the file is empty"},
        {"Hello,Hallo\nBye,Tschau\n", "a.csv:1: no column is for a language"},
        {"key,de,French (Canada)\n", "a.csv:1: the heading \"French (Canada)\" does not say which"},
        {"PK\3\4", "a.csv:1: this is a workbook"},
        {"key,de\nA,B\nTea,T\xE9\n", "a.csv:3: the text is not UTF-8; save the file as UTF-8"},
        {"key,de\nA,\"1\n2\"\nB,\"x\nC,y\n",
         "a.csv:4: a cell starts with a quotation mark, and none ends it"},
        {"key,de\nA,\"x\" y\n", "a.csv:2: a cell goes on after"},
        {"key,de\nA,Ja, bitte\n", "a.csv:2: the row has more cells than the header"},
        {"key,de\nA,x\n,y\n", "a.csv:3: the row has a translation into de, and no key"},
        {"key,de\nA,x\nA,x\nA,y\n", "a.csv:4: this key has another translation into de on line 2"},
        {"key,de,German\n", "a.csv:1: two columns are for the language de"},
        {"key,plural,de\nA,2,x\n", "a.csv:2: the column \"plural\" may hold"},
        {"key,plural,Klingon (tlh)\nA,few,x\n",
         "a.csv:2: the engine does not know which counts are \"few\" in tlh"},
        {"# nothing\n", "de.po:1: the file has no entries"},
        {"msgid \"A\"\nmsgstr \"x\n", "de.po:2: a text has no closing"},
        {"msgid \"A\"\n\nmsgid \"B\"\n", "de.po:3: expected msgstr"},
        {"msgid \"A\"\nmsgstr \"a \"b\" c\"\n", "de.po:2: expected msgid; a quotation mark inside"},
        {"msgid \"A\"\nmsgstr “x”\n", "de.po:2: expected a text in straight quotation marks"},
        {"msgid \"A\"\nmsgstr \"\\0\"\n", "de.po:2: a backslash starts no known escape"},
        {"msgid \"A\"\nmsgstr \"\\351\"\n", "de.po:1: the escapes in a translation don't make UTF-8"},
        {"msgid \"A\"\nmsgid_plural \"B\"\nmsgstr[1] \"x\"\n", "de.po:3: after msgid_plural come"},
        {"msgid \"A\"\nmsgstr[0] \"x\"\n", "de.po:2: msgstr[0] needs a msgid_plural"},
        {PO_HEADER("Language: fr"), "de.po:1: the file's name says de, and its header's Language says fr"},
        {PO_HEADER("Content-Type: text/plain; charset=CP1251") "msgid \"A\" msgstr \"\xC0\"",
         "de.po:1: the header's charset is CP1251"},
        {PO_HEADER("Content-Type: text/plain; charset=UTF-8") "msgid \"A\" msgstr \"\xC0\"",
         "de.po:3: the text is not UTF-8"},
        {PO_HEADER("Plural-Forms: nplurals=2; plural=n%3;"),
         "de.po:1: for 2, the rule in Plural-Forms gives a form beyond"},
        {PO_HEADER("Plural-Forms: nplurals=2; plural=1/(n-9)>0;"),
         "de.po:1: the rule in Plural-Forms is malformed"},
        {PO_HEADER("Plural-Forms: nplurals=2; plural=(n;"), "de.po:1: the rule in Plural-Forms is malformed"},
        {PO_HEADER("Plural-Forms: nplurals=17; plural=0;"),
         "de.po:1: Plural-Forms needs nplurals from 1 to 16"},
        {PO_HEADER(""), "game.po:1: neither the header's Language nor the file's name"},
    };
    for (int i = 0; i < TW_COUNT(cases); i++) {
        char name[16];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(cases[i][1], ":"), cases[i][1]);
        assert_false(parse_bytes(name, cases[i][0], strlen(cases[i][0])));
        assert_contains(error.message, cases[i][1]);
    }
}

static bool parse_repeated(const char *name, const char *start, const char *piece, int count,
                           const char *end) {
    tw_buffer file = {0};
    tw_buffer_print(&file, "%s", start);
    for (int i = 0; i < count; i++) {
        tw_buffer_print(&file, piece, 'a' + i / 26 % 26, 'a' + i % 26);
    }
    tw_buffer_print(&file, "%s", end);
    const bool parsed = parse_bytes(name, file.bytes, file.size);
    tw_buffer_free(&file);
    return parsed;
}

TEST(a_table_is_read_up_to_each_limit_and_refused_past_it) {
    for (int past = 0; past < 2; past++) {
        assert_int_equal(parse_repeated("a.csv", "key,de\nA,", "0123456789abcdef", TW_MAX_TABLE_TEXT / 16,
                                        past ? "x" : ""),
                         !past);
        assert_int_equal(parse_repeated("a.csv", "key", ",de-%c%c", TW_MAX_TABLE_LANGUAGES + past, ""),
                         !past);
        assert_int_equal(parse_repeated("a.csv", "key,de\nA", ",", TW_MAX_CSV_COLUMNS - 1 + past, ""), !past);
    }
    assert_false(parse_repeated("de.po", "msgid \"\" msgstr \"nplurals=1; plural=", "(", 1000, "0\""));
    assert_contains(error.message, "malformed");
    /* Its size alone refuses it. */
    assert_false(parse_bytes("a.csv", "", (size_t)TW_MAX_TABLE_BYTES + 1));
    assert_contains(error.message, "a.csv: a table may have 64 MiB");
}

int test_files(void) {
#define WITH_TABLE(test) cmocka_unit_test_teardown(test, free_table)
    const struct CMUnitTest tests[] = {
        WITH_TABLE(a_spreadsheet_reads_alike_however_it_was_saved),
        WITH_TABLE(a_heading_may_qualify_a_languages_name),
        WITH_TABLE(keys_may_be_a_language_and_have_contexts_and_blanks),
        WITH_TABLE(a_spreadsheet_has_a_row_for_each_plural_category),
        WITH_TABLE(a_po_file_has_its_own_rule_and_leaves_out_what_is_unsure),
        WITH_TABLE(a_po_files_language_is_in_its_header_or_its_path),
        WITH_TABLE(a_damaged_table_is_refused_by_line_and_cause),
        WITH_TABLE(a_table_is_read_up_to_each_limit_and_refused_past_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
