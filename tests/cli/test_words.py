"""`tickwell words`: what it finds in source, and what it does to tables."""
import csv
import io
import unittest
from pathlib import Path

from command import InFolder, tickwell

ENGINE = Path(__file__).resolve().parents[2]
SOURCE = r'''
#include "names.h"
static const tw_action actions[] = {{"move_left", {TW_KEY_A}}, [1] = {.name = "jump"}};
static const tw_option options[] = {{"mode", .choices = "easy|hard", .label = "Difficulty"},
                                    {"x", .choices = "no1|no2"}};
static const tw_touch_control touch[] = {{"jump", .label = "Hop"}};
static const char *const items[] = {TW_TRANSLATABLE("Sword"), "no3", TW_IN_CONTEXT("of a door", "Open")};
static void draw(tw_gfx *gfx) {
    /* tw_draw_phrase(gfx, &style, "no4"); */
    tw_draw_text(gfx, &TW_TEXT(), "no5");
    tw_draw_phrase(gfx, &TW_TEXT(.position = {1, 2}, .font = "no6"), "Say \"caf\u00e9\",\n" "twice");
    tw_draw_phrase(gfx, &style, strcmp(name, "no7") == 0 ? "Won" : (lost ? "Lost" : TITLE));
    tw_draw_phrase(gfx, &style, tw_verbatim(sim, "no8 %d", 1));
    tw_menu_item(menu, TW_PHRASE(sim, TW_PLURAL("{n} coin", "{n} coins"), TW_COUNT_ARG("n", 1)), "Detail");
    tw_menu_label(menu, TW_PHRASE(sim, "{a}: {b}", TW_TEXT_ARG("a", "no9"), TW_PHRASE_ARG("b", "Inner")));
    tw_ui_tabs(ui, &tab, "Buy|Sell", &TW_WIDGET(.name = "no10", .tooltip = "Tip", .detail = "More"));
}
'''
KEYS = ["Move left", "Jump", "Difficulty", "easy", "hard", "Hop", "Sword", "Open", 'Say "café",\ntwice',
        "Won", "Lost", "The title", "Detail", "{n} coin", "Inner", "Buy", "Sell", "Tip", "More"]


class Words(InFolder):
    def setUp(self):
        super().setUp()
        self.tables = self.folder / "assets/languages"
        for name, text in {"CMakeLists.txt": "", "src/game.c": SOURCE,
                           "src/names.h": '#define TITLE "The " "title"',
                           "tests/a.c": 'TW_TRANSLATABLE("no11")'}.items():
            (self.folder / name).parent.mkdir(exist_ok=True)
            (self.folder / name).write_text(text, encoding="utf-8")

    def words(self, *arguments, status=0):
        result = tickwell("words", *arguments, cwd=self.folder)
        self.assertEqual(result.returncode, status, result.stderr)
        return result.stdout + result.stderr

    def put(self, name, contents):
        self.tables.mkdir(parents=True, exist_ok=True)
        (self.tables / name).write_bytes(contents)

    def rows(self, name="strings.csv", encoding="utf-8-sig", **options):
        return list(csv.DictReader(io.StringIO((self.tables / name).read_text(encoding=encoding)), **options))

    def test_the_engines_template_is_current(self):
        self.words(ENGINE, "--template", "made.pot")
        self.assertEqual((self.folder / "made.pot").read_text(encoding="utf-8"),
                         (ENGINE / "src/language/tickwell.pot").read_text(encoding="utf-8"),
                         "run: tickwell words --template src/language/tickwell.pot")

    def test_a_new_table_has_the_keys_of_the_source_and_no_other_text(self):
        self.words("--add", "ru", "--add", "ja")
        own = [row for row in self.rows() if row["comment"].startswith("src/")]
        self.assertEqual(list(dict.fromkeys(row["key"] for row in own)), KEYS)
        self.assertIn({"key": "Open", "context": "of a door", "plural": "", "ru": "", "ja": "",
                       "comment": "src/game.c:7"}, own)
        self.assertEqual([row["plural"] for row in own if row["key"] == "{n} coin"],
                         ["one", "few", "many", "other"])
        before = (self.tables / "strings.csv").read_bytes()
        self.assertTrue(before.startswith(b"\xef\xbb\xbf"))
        self.assertIn("The tables have all", self.words("--add", "ru"))
        self.assertEqual((self.tables / "strings.csv").read_bytes(), before)

    def test_the_engines_words_come_with_the_parts_that_a_game_uses(self):
        self.words()
        keys = {row["key"] for row in self.rows()}
        self.assertIn("Your save was damaged", keys)
        self.assertFalse({"That room is locked.", "Left shift"} & keys)
        (self.folder / "src/main.c").write_text("TW_GAME(State, .online = TW_ONLINE())", encoding="utf-8")
        self.words()
        self.assertLessEqual({"That room is locked.", "Left shift"}, {row["key"] for row in self.rows()})

    def test_a_spreadsheet_keeps_its_cells_and_the_way_it_was_saved(self):
        text = 'key\tplural\tde\tnotes\r\nSword\t\t"Schwert ""🗡""\r\nzwei"\tx\r\n'
        text += '{n} coin\tone\tMünze\r\n\tother\tMünzen\r\nOld\t\tAlt\r\n'
        self.put("mine.txt", text.encode("utf-16"))
        self.words("--add", "pl")
        rows = self.rows("mine.txt", "utf-16", delimiter="\t")
        self.assertEqual(rows[0], {"key": "Sword", "plural": "", "de": 'Schwert "🗡"\nzwei', "notes": "x",
                                   "context": "", "pl": ""})
        self.assertEqual([(row["key"], row["plural"], row["de"]) for row in rows[1:7]],
                         [("{n} coin", "one", "Münze"), ("", "other", "Münzen"), ("Old", "", "Alt"),
                          ("{n} coin", "few", ""), ("{n} coin", "many", ""), ("Move left", "", "")])
        self.assertNotRegex((self.tables / "mine.txt").read_bytes().decode("utf-16"), "[^\r]\n")
        self.put("mine.txt", b"")
        self.put("mine.csv", b"sep=;\nTitle\nkey;de\n")
        self.words()
        self.assertIn("sep=;\nTitle\nkey;de;context;plural\nMove left;;;\n",
                      (self.tables / "mine.csv").read_text(encoding="utf-8"))

    def test_a_translation_with_no_form_stands_for_the_form_other(self):
        self.put("strings.csv", "key,ja\n{n} coin,コイン{n}枚\n".encode())
        for arguments, forms in ((), [""]), (("--add", "de"), ["", "one"]):
            self.words(*arguments)
            self.assertEqual([row["plural"] for row in self.rows() if row["key"] == "{n} coin"], forms)

    def test_a_bar_in_a_plural_is_part_of_its_key(self):
        (self.folder / "src/game.c").write_text('TW_PLURAL("{n} life | go", "{n} lives")', encoding="utf-8")
        self.words()
        self.assertEqual({row["key"] for row in self.rows() if row["comment"].startswith("src/game.c")},
                         {"{n} life | go"})

    def test_a_po_file_is_left_alone_if_its_charset_would_garble_a_key(self):
        start = b'msgid ""\nmsgstr "Content-Type: text/plain; charset=ISO-8859-1"\n'
        start += b'msgid "Won"\nmsgstr "Gagn\xe9"\n'
        self.put("fr.po", start)
        self.assertRegex(self.words(status=1), "fr.po: .*café.*msgconv -t UTF-8")
        self.assertEqual((self.tables / "fr.po").read_bytes(), start)

    def test_a_po_file_only_grows_at_its_end(self):
        start = b'# Mine.\nmsgid ""\nmsgstr "Plural-Forms: nplurals=3; plural=n%3;"\n'
        start += b'#, fuzzy\nmsgid "Won"\nmsgstr "Sieg"'
        self.put("de.po", start)
        self.words()
        text = (self.tables / "de.po").read_bytes()
        self.assertTrue(text.startswith(start + b"\n"))
        self.assertEqual(text.count(b'"Won"'), 1)
        self.assertIn(b'msgid_plural "{n} coins"\nmsgstr[0] ""\nmsgstr[1] ""\nmsgstr[2] ""\n\n', text)
        self.assertEqual([path.name for path in self.tables.iterdir()], ["de.po"])

    def test_a_damaged_table_or_a_wrong_call_changes_nothing(self):
        self.put("a.csv", b"key,de\n")
        self.put("b.csv", b"key,de\nTea,T\xe9\n")
        self.assertIn("assets/languages/b.csv:2: the text is not UTF-8", self.words(status=1))
        self.assertIn("takes a language's tag", self.words("--add", "German", status=2))
        self.assertIn("ends in .pot", self.words("--template", "assets/languages/a.csv", status=2))
        self.assertEqual((self.tables / "a.csv").read_bytes(), b"key,de\n")


if __name__ == "__main__":
    unittest.main()
