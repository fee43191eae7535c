"""How a project gets and keeps the identity by which its players' saves are found."""

import tempfile
import unittest
from pathlib import Path

from projects import BUILD, ROOT, WORK, run

GIT = ("git", "-c", "user.name=Author", "-c", "user.email=author@example.com", "-c", "commit.gpgsign=false")
ASK = WORK / "ask.cmake"
ASK.write_text(f"""cmake_minimum_required(VERSION 3.21)
include([[{ROOT}/cmake/GameIdentity.cmake]])
_tickwell_identity_line(line ${{NAME}} "${{CMAKE_CURRENT_SOURCE_DIR}}/tickwell.id")
message("identity:${{line}}")
""")


def configure(folder, name="game", status=0):
    return run("cmake", f"-DNAME={name}", "-P", ASK, cwd=folder, status=status)


def identity(folder, name="game"):
    return configure(folder, name).rpartition("identity:")[2].strip()


def plain_project(*names):
    folder = Path(tempfile.mkdtemp(dir=WORK))
    (folder / "CMakeLists.txt").write_text("".join(f"tickwell_add_game({name} game.c)\n" for name in names))
    return folder


def commit(folder):
    run(*GIT, "add", "CMakeLists.txt", cwd=folder)
    run(*GIT, "commit", "--allow-empty", "-m", "Work", cwd=folder)


class Identity(unittest.TestCase):
    def test_new_games_of_one_name_differ(self):
        folders = [WORK / "first/game", WORK / "second/game", WORK / "Космос", WORK / "星の冒険"]
        for folder in folders:
            run(BUILD / "bin/tickwell", "new", folder)
        identities = {identity(folder) for folder in folders}
        self.assertEqual(len(identities), 4)
        for text in identities:
            self.assertRegex(text, "^game-[0-9a-f]{16} new$")

    def test_a_plain_project_gets_its_own_and_keeps_it_when_moved_or_renamed(self):
        project = plain_project("game")
        first = identity(project)
        self.assertRegex(first, "^game-[0-9a-f]{16}$")
        self.assertNotEqual(identity(plain_project("game")), first)
        moved = project.rename(WORK / "moved; far")
        self.assertEqual(identity(moved), first)
        (moved / "CMakeLists.txt").write_text("tickwell_add_game(cosmos game.c)\n")
        self.assertEqual(identity(moved, "cosmos"), first)

    def test_two_games_of_one_project_differ(self):
        project = plain_project("game", "editor")
        both = [identity(project, "game"), identity(project, "editor")]
        self.assertNotEqual(*both)
        self.assertEqual([identity(project, "game"), identity(project, "editor")], both)

    def test_clones_agree_even_if_the_file_was_never_committed(self):
        project = plain_project("game")
        run(*GIT, "init", project)
        commit(project)
        first = identity(project)
        commit(project)
        run(*GIT, "clone", project, "whole")
        self.assertEqual(identity(WORK / "whole"), first)
        run(*GIT, "clone", "--depth", 1, project.as_uri(), "shallow")
        self.assertIn("CMake Warning", configure(WORK / "shallow"))
        self.assertFalse((WORK / "shallow/tickwell.id").exists())

    def test_the_file_reads_as_an_editor_saves_it_and_damage_is_named(self):
        project = plain_project("game")
        (project / "tickwell.id").write_bytes(b"\xef\xbb\xbf# Note\r\n\r\n  game\tgame-12 \r\n")
        self.assertEqual(identity(project), "game-12")
        (project / "tickwell.id").write_bytes(b"# Note; kept\rgame game-13\r")
        self.assertEqual(identity(project), "game-13")
        (project / "tickwell.id").write_text("game ../other\n")
        self.assertIn("tickwell.id", configure(project, status=1))


if __name__ == "__main__":
    unittest.main()
