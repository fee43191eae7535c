"""What the commands say and write before any compiler runs."""

import re
import shlex
import shutil
import unittest

from projects import BUILD, ODD_NAME, WORK, run

TICKWELL = BUILD / "bin/tickwell"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class New(unittest.TestCase):
    def test_the_name_is_safe_for_cmake(self):
        names = {"My Game": "my-game", "test": "test-game", "日本": "game", "Café_2": "cafe_2",
                 ODD_NAME: "zoes-big-game-home-100", "$(x) ${y} <b>": "x-y-b", "x" * 200: "x" * 48}
        for folder, name in names.items():
            with self.subTest(folder):
                run(TICKWELL, "new", f"names/{folder}/")
                lists = (WORK / "names" / folder / "CMakeLists.txt").read_text()
                self.assertIn(f"tickwell_add_game({name} src/game.c)", lists)

    def test_the_commands_that_it_suggests_can_be_pasted(self):
        said = run(TICKWELL, "new", ODD_NAME)
        self.assertEqual([shlex.split(line) for line in re.findall(r"tickwell (?:run|ship) .*", said)],
                         [["tickwell", "run", ODD_NAME], ["tickwell", "ship", ODD_NAME]])

    def test_nothing_is_overwritten(self):
        for number, taken in enumerate(("CMakeLists.txt", "src/game.c", "tests/first.twr", "assets")):
            folder = WORK / f"taken{number}"
            (folder / taken).parent.mkdir(parents=True)
            (folder / taken).write_text("mine")
            self.assertIn(taken, run(TICKWELL, "new", folder, status=1))
            self.assertEqual(contents(folder), {folder / taken: b"mine"})

    def test_a_fresh_repository_keeps_its_files(self):
        folder = WORK / "cloned"
        folder.mkdir()
        (folder / ".gitignore").write_text("mine")
        run(TICKWELL, "new", ".", cwd=folder)
        self.assertEqual((folder / ".gitignore").read_text(), "mine")
        self.assertIn('.title = "cloned"', (folder / "src/game.c").read_text())

    def test_a_file_in_the_way_is_named(self):
        (WORK / "file").touch()
        self.assertIn("file: can't make the folder", run(TICKWELL, "new", "file/game", status=1))

    def test_a_command_moved_away_from_its_engine_says_so(self):
        self.assertIn("the engine is not in", run(shutil.copy(TICKWELL, WORK), "new", "orphan", status=1))
        self.assertFalse((WORK / "orphan").exists())


class Ship(unittest.TestCase):
    def test_wrong_calls(self):
        for call in ("new", "new a b", "new --force", "ship --target mac", "ship --out", "ship a b",
                     "ship --fast", "setup", "setup gcc"):
            with self.subTest(call):
                self.assertIn("Usage: tickwell", run(TICKWELL, *call.split(), status=2))

    def test_what_is_no_project_is_named(self):
        (WORK / "empty").mkdir()
        self.assertIn("nowhere: there is no such folder", run(TICKWELL, "ship", "nowhere", status=1))
        self.assertIn("empty: there is no CMakeLists.txt", run(TICKWELL, "ship", "empty", status=1))

    def test_a_missing_tool_comes_with_how_to_get_it(self):
        run(TICKWELL, "new", "bare")
        (WORK / "path").mkdir()
        (WORK / "path/cmake").symlink_to(shutil.which("cmake"))
        for target, advice in (("web", "tickwell setup emscripten"), ("windows", "apt install g++-mingw")):
            self.assertIn(advice, run(TICKWELL, "ship", "bare", "--target", target, status=1,
                                      PATH=WORK / "path", XDG_CACHE_HOME=WORK / "cache"))


if __name__ == "__main__":
    unittest.main()
