"""`tickwell check` on games with a library heap."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).parent


class Check(unittest.TestCase):
    def copy(self, source):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.game = Path(shutil.copytree(source, Path(folder.name, "game")))

    def edit(self, name, old, new):
        text = (self.game / name).read_text()
        self.assertIn(old, text)
        (self.game / name).write_text(text.replace(old, new))

    def check(self, status):
        result = subprocess.run([os.environ["TICKWELL_COMMAND"], "check", self.game, "--target", "none",
                                 "--runs", "1", "--ticks", "100"], capture_output=True, text=True)
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result.stdout

    def test_the_example_passes_until_its_script_uses_an_address(self):
        self.copy(HERE.parents[1] / "examples/lua")
        self.assertRegex(self.check(0), r"(?s)note: the library heap .* fresh process.*lua: no faults")
        address = 'tonumber(tostring({}):sub(-9), 16) / 4096 % 1000003'
        self.edit("lua.c", "luaopen_base, 1);", "luaopen_base, 1); luaopen_string(lua);")
        self.edit("assets/enemies.lua", "ring(5, angle,", f"ring(5, {address},")
        self.assertRegex(self.check(1), r"`shots\[0\]\.position\.x` differs between two runs")

    def test_a_library_that_keeps_its_own_allocator_is_caught_by_the_rewind(self):
        self.copy(HERE / "counter")
        self.edit("game.c", "lua_newstate(tw_library_resize, NULL)", "luaL_newstate()")
        self.edit("game.c", '"n = -1000"', '""')
        self.assertRegex(self.check(1), r"`n` differs once it is rewound, first at tick 1 of")


if __name__ == "__main__":
    unittest.main()
