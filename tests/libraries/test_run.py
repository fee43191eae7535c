"""Lua and Chipmunk under `tickwell run`."""

import re
import shutil
import unittest
from pathlib import Path

from desktop import DesktopTest, xdotool

HERE = Path(__file__).parent
KEPT = r"Reloaded in \d+ ms, with the state kept"
TICK = re.compile(r"tick (\d+): (\S+) version (\d+)")


class Libraries(DesktopTest):
    def run_copy(self, source):
        self.game = Path(shutil.copytree(source, Path(self.folder, "game")))
        self.program = self.start("run", self.game, "--", "--renderer", "soft")
        self.addCleanup(self.program.end)
        self.addCleanup(self.program.process.terminate)
        return self.program.window()

    def edit(self, old, new, name="game.c"):
        text = (self.game / name).read_text()
        self.assertIn(old, text)
        (self.game / ".new").write_text(text.replace(old, new))
        (self.game / ".new").replace(self.game / name)

    def reload_and_rewind(self):
        """Returns what each tick printed, which must be the same each time that it ran."""
        self.program.until("tick 20: .*")
        self.edit("VERSION = 1", "VERSION = 2")
        self.program.until(KEPT)
        self.program.until(r"tick \d+: \S+ version 2")
        xdotool("key", "F1", "Home", "p")
        # Only a tick that is played again can be both so early and of the new code.
        self.program.until(r"tick 15: \S+ version 2")
        xdotool("key", "F1")
        seen = {}
        for match in filter(None, map(TICK.fullmatch, self.program.lines[:])):
            self.assertEqual(seen.setdefault(int(match[1]), match[2]), match[2], match[0])
        return seen

    def test_lua_reloads_and_rewinds_and_a_loop_inside_it_is_stopped(self):
        window = self.run_copy(HERE / "counter")
        for tick, count in self.reload_and_rewind().items():
            self.assertEqual(int(count), tick + 1)
        self.edit("/* In a tick. */", '(void)luaL_dostring(lua, "while true do end");')
        self.program.until("before reload 2 of version 2")
        self.assertIn("  in update, at game.c:44", self.program.until(r"It is stopped at tick \d+\."))
        self.edit("while true do end", "")
        self.program.until(KEPT)
        self.program.until(r"tick \d+: .*")
        self.close(self.program, window)

    def test_chipmunk_reloads_and_rewinds(self):
        window = self.run_copy(HERE / "pendulum")
        seen = self.reload_and_rewind()
        self.assertNotEqual(seen[1], seen[15])
        self.close(self.program, window)

    def test_the_example_reports_a_script_s_errors_and_plays_on(self):
        window = self.run_copy(HERE.parents[1] / "examples/lua")
        self.edit("ring(5,", "ring(5,,", "assets/enemies.lua")
        self.program.until(r"warning: enemies\.lua:\d+: unexpected symbol near ','")
        self.edit("ring(5,,", "rang(5,", "assets/enemies.lua")
        self.program.until(r"warning: enemies\.lua:\d+: attempt to call a nil value \(global 'rang'\)")
        self.close(self.program, window)


if __name__ == "__main__":
    unittest.main()
