"""Compares with gettext's own tools, and with the plural rules of the ICU in node."""
import gettext
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

COUNTS = [*range(230), 1000, 1001, 1011, 1000000, 2000000, 1000001]
COMMAND = os.environ["TICKWELL_COMMAND"]
TRANSLATE = os.environ["TICKWELL_TRANSLATE"]
CATEGORIES = ["zero", "one", "two", "few", "many", "other"]


def run(*command, **options):
    return subprocess.check_output(list(map(str, command)), encoding="utf-8", **options)


class References(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.tables = self.folder / "assets/languages"
        self.tables.mkdir(parents=True)

    def translate(self, language, phrases):
        lines = "".join(f"{count}\t{phrase}\n" for count, phrase in phrases)
        return run(TRANSLATE, self.folder / "assets", language, input=lines).splitlines()

    def test_every_known_language_counts_as_cldr_says(self):
        tags = run(TRANSLATE).split()
        self.assertGreater(len(tags), 80)
        rules = f"{tags}.map(tag => new Intl.PluralRules(tag))"
        script = f"JSON.stringify({rules}.map(rules => {COUNTS}.map(n => rules.select(n))))"
        for tag, expected in zip(tags, json.loads(run("node", "-p", script))):
            rows = "".join(f"coin,{n},{n}\n" for n in CATEGORIES if n != "zero" or n in expected)
            (self.tables / "a.csv").write_text(f"key,plural,{tag}\n{rows}", encoding="utf-8")
            self.assertEqual(self.translate(tag, [(count, "coin") for count in COUNTS]), expected, tag)

    def test_a_merged_file_gives_what_gettext_makes_of_it(self):
        (self.folder / "CMakeLists.txt").touch()
        source = self.folder / "game.c"
        long_key = "A line so long that the tools must wrap it, with \"quotes\" and a \\ in it, " * 2
        keys = 'TW_PLURAL("coin", "coins"); TW_IN_CONTEXT("door", "Open");'
        keys += f"TW_TRANSLATABLE({json.dumps(long_key)});"
        source.write_text(keys + 'TW_TRANSLATABLE("Start the game"); TW_TRANSLATABLE("Xyzzy");',
                          encoding="utf-8")
        run(COMMAND, "words", self.folder, *"--add ar.po --add pl.po --add sl.po".split())
        source.write_text(keys + 'TW_TRANSLATABLE("Start the games");', encoding="utf-8")
        run(COMMAND, "words", self.folder, "--template", self.folder / "game.pot")
        for language in ("ar", "pl", "sl"):
            table = self.tables / f"{language}.po"
            head, body = table.read_text(encoding="utf-8").split("\n\n", 1)
            pieces = body.split(' ""\n')
            filled = "".join(f'{piece} "żółć {number} \\"{"word " * 30}\\""\n'
                             for number, piece in enumerate(pieces[:-1]))
            table.write_text(f"{head}\n\n{filled}", encoding="utf-8")
            run("msgmerge", "-q", "-U", "--previous", "--backup=none", table, self.folder / "game.pot")
            self.assertRegex(table.read_text(encoding="utf-8"),
                             r"(?s)#, fuzzy\n#\| msgid.*#~ msgid \"Xyzzy\"")
            run("msgfmt", "--check", "-o", self.folder / "game.mo", table)
            with open(self.folder / "game.mo", "rb") as compiled:
                reference = gettext.GNUTranslations(compiled)
            self.assertEqual(self.translate(language, [(count, "coin\x1fcoins") for count in COUNTS]),
                             [reference.ngettext("coin", "coins", count) for count in COUNTS])
            plain = [long_key, "Open", "Start the games", "Xyzzy"]
            self.assertEqual(self.translate(language, [(1, key) for key in ["door\x04Open", *plain]]),
                             [reference.pgettext("door", "Open"), *map(reference.gettext, plain)])
            self.assertIn("żółć", reference.gettext(long_key))


if __name__ == "__main__":
    unittest.main()
