"""Compares with gettext's own tools, and with the plural rules of the ICU in node."""
import gettext
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

COUNTS = [*range(230), 1000, 1001, 1011, 1000000, 2000000, 1000001]
CATEGORIES = ["zero", "one", "two", "few", "many", "other"]


def run(*command, **options):
    return subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", check=True, **options).stdout


class References(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.tables = self.folder / "assets/languages"
        self.tables.mkdir(parents=True)

    def translate(self, language, phrases):
        lines = "".join(f"{count}\t{phrase}\n" for count, phrase in phrases)
        return run(os.environ["TICKWELL_TRANSLATE"], self.folder / "assets", language, input=lines).splitlines()

    def test_every_known_language_counts_as_cldr_says(self):
        tags = run(os.environ["TICKWELL_TRANSLATE"]).split()
        self.assertGreater(len(tags), 80)
        script = f"JSON.stringify({tags}.map(tag => new Intl.PluralRules(tag)).map(rules => {COUNTS}.map(n => rules.select(n))))"
        for tag, expected in zip(tags, json.loads(run("node", "-p", script))):
            rows = "".join(f"coin,{name},{name}\n" for name in CATEGORIES if name != "zero" or name in expected)
            (self.tables / "a.csv").write_text(f"key,plural,{tag}\n{rows}", encoding="utf-8")
            self.assertEqual(self.translate(tag, [(count, "coin") for count in COUNTS]), expected, tag)

    def test_a_merged_file_gives_what_gettext_makes_of_it(self):
        (self.folder / "CMakeLists.txt").touch()
        source = self.folder / "game.c"
        long_key = "A line so long that the tools must wrap it, with \"quotes\" and a \\ in it, " * 2
        keys = f'TW_PLURAL("coin", "coins"); TW_IN_CONTEXT("door", "Open"); TW_TRANSLATABLE({json.dumps(long_key)});'
        source.write_text(keys + 'TW_TRANSLATABLE("Start the game"); TW_TRANSLATABLE("Xyzzy");', encoding="utf-8")
        run(os.environ["TICKWELL_COMMAND"], "words", self.folder, *"--add ar.po --add pl.po --add sl.po".split())
        source.write_text(keys + 'TW_TRANSLATABLE("Start the games");', encoding="utf-8")
        run(os.environ["TICKWELL_COMMAND"], "words", self.folder, "--template", self.folder / "game.pot")
        for language in ("ar", "pl", "sl"):
            table = self.tables / f"{language}.po"
            head, body = table.read_text(encoding="utf-8").split("\n\n", 1)
            pieces = body.split(' ""\n')
            filled = "".join(f'{piece} "żółć {number} \\"{"word " * 30}\\""\n' for number, piece in enumerate(pieces[:-1]))
            table.write_text(f"{head}\n\n{filled}", encoding="utf-8")
            run("msgmerge", "--quiet", "--update", "--previous", "--backup=none", table, self.folder / "game.pot")
            self.assertRegex(table.read_text(encoding="utf-8"), r"(?s)#, fuzzy\n#\| msgid.*#~ msgid \"Xyzzy\"")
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
