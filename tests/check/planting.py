"""Makes a new game, plants faults in its source, and reads what `tickwell check` says of them."""
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path


def tickwell(*arguments, command="TICKWELL_COMMAND", **options):
    return subprocess.run([os.environ[command], *map(str, arguments)], capture_output=True, encoding="utf-8",
                          timeout=1500, check=False, **options)


def insert_after(text, pattern, addition):
    changed, count = re.subn(pattern, lambda match: f"{match[0]}\n{addition}\n", text, count=1)
    assert count == 1, f"a new game no longer has {pattern}"
    return changed


def hide_valgrind(folder):
    """Returns an environment that has every other program."""
    folder.mkdir()
    programs = {path.name: path.absolute() for place in reversed(os.get_exec_path()) if os.path.isdir(place)
                for path in Path(place).iterdir()}
    for name in programs.keys() - {"valgrind"}:
        (folder / name).symlink_to(programs[name])
    return {**os.environ, "PATH": str(folder)}


class NewGame(unittest.TestCase):
    """One project serves all of a class's tests, so that CMake looks at each compiler once."""

    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.project = Path(folder.name).resolve() / "my gäme"
        made = tickwell("new", cls.project)
        assert made.returncode == 0, made.stderr
        cls.without_valgrind = hide_valgrind(cls.project.with_name("programs"))
        cls.source = cls.project / "src" / "game.c"
        cls.original = cls.source.read_text(encoding="utf-8")

    def plant(self, top="", fields="", update="", draw="", game=""):
        """`update` and `draw` go at the start of those functions, where `state` is known."""
        headers = "#include <math.h>\n#include <stdlib.h>\n#include <time.h>\n"
        text = insert_after(self.original, r"#include <tickwell/tickwell.h>", headers + top)
        text = insert_after(text, r";(?=\n} State;)", fields)
        text = insert_after(text, r"static void update\(tw_sim \*sim\) {\n.*tw_state\(sim\);", update)
        text = insert_after(text, r"static void draw\(tw_gfx \*gfx\) {\n.*tw_view\(gfx\);", draw)
        text = insert_after(text, r"TW_GAME\(State,", game)
        self.source.write_text(text, encoding="utf-8")

    def plant_with_scene(self, top, game="", **rest):
        """`top` defines the scene's `play` and its `Level`."""
        row = 'static const tw_scene scenes[] = {{"play", .update = play, .state_size = sizeof(Level)}};'
        self.plant(f"{top}\n{row}", game=f"{game} .scenes = TW_TABLE(scenes),", **rest)

    def check(self, *flags, target="none", status=1, **options):
        targets = ["--target", target] if target else []
        # Valgrind is most of a check's time, so one that is to fail goes without, unless it has an `env`.
        # Another target's compiler would be found at a new path, and have the whole engine to compile.
        if status != 0 and target == "none":
            options.setdefault("env", self.without_valgrind)
        result = tickwell("check", "--runs=1", "--ticks=400", *targets, *flags, cwd=self.project, **options)
        self.output = result.stdout
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        self.findings = re.findall(r"^(\S.*?): (error|note): (.*(?:\n    .*)*)", result.stdout, re.MULTILINE)
        return result

    def place_of(self, code):
        text = self.source.read_text(encoding="utf-8")
        lines = [number for number, line in enumerate(text.split("\n"), 1) if code in line]
        self.assertEqual(len(lines), 1, code)
        return f"src/game.c:{lines[0]}"

    def expect(self, code, *phrases, severity="error"):
        """Takes the finding that is at the line with `code` and has every phrase, and returns its text."""
        place = self.place_of(code) if code else None
        for finding in self.findings:
            where, kind, text = finding
            if place in (None, where) and kind == severity and all(phrase in text for phrase in phrases):
                self.findings.remove(finding)
                return text
        self.fail(f"no {severity} at {place} says {phrases}:\n{self.output}")

    def expect_no_other_fault(self):
        self.assertEqual([finding for finding in self.findings if finding[1] == "error"], [], self.output)
