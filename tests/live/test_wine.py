"""The live host on Windows. Wine has no compiler, so this builds each library from outside."""

import os
import re
import shutil
import unittest
from pathlib import Path

from desktop import run
from editing import Author

HOST = Path(os.environ["PLAY_PROGRAM"])


class CrossBuilt(Author):
    def tell(self, kind, text=""):
        with open(Path(self.folder, "feed"), "a") as feed:
            feed.write(f"{kind} 0 {text}\n")

    def saved(self):
        run("cmake", "--build", self.game / "build")
        self.libraries.append(Path(self.folder, f"{len(self.libraries)}.dll"))
        self.tell("built", shutil.copy(self.game / "build/libblocks.dll", self.libraries[-1]))

    def test_edits_show_as_libraries_are_swapped_in_and_a_crash_waits_for_a_fix(self):
        run("cmake", "-G", "Ninja", "-S", self.game, "-B", self.game / "build", "-DCMAKE_BUILD_TYPE=Debug",
            "--toolchain", Path(__file__).parents[2] / "cmake/toolchains/windows.cmake",
            f"-Dtickwell_DIR={HOST.parents[1]}/lib/cmake/tickwell", f"-DTICKWELL_LIVE={HOST.parent}",
            f"-DCMAKE_CROSSCOMPILING_EMULATOR={os.environ['PLAY_LAUNCHER']}")
        self.libraries = []
        self.tell("assets", self.game / "assets")
        self.tell("logs", self.folder)
        self.saved()
        program = self.start("feed", "--renderer", "soft")
        window = program.window()
        self.edit_constant_struct_and_picture(program, window)
        address = re.search(r"at (0x\w+) in the game", self.crash_and_fix(program, window))[1]
        place = run("x86_64-w64-mingw32-addr2line", "-fe", self.libraries[-2], address)
        self.assertRegex(place, rf"step\n.*game\.c:{self.line_of('On a press')}\b")
        address = re.search(r"at (0x\w+) in the game", self.hang_and_fix(program, window))[1]
        self.assertIn("game.c", run("x86_64-w64-mingw32-addr2line", "-fe", self.libraries[-2], address))
        self.tell("quit")
        self.assertEqual(program.end(), 0, program.lines)


if __name__ == "__main__":
    unittest.main()
