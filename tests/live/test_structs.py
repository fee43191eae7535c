"""Structs are edited under `tickwell run`, wherever in state they are."""

import re
import shutil
import unittest
from pathlib import Path

from desktop import DesktopTest, xdotool
from editing import KEPT

VALUES = "ogre 10 11 20 21 30 31 40 41 50 51 60 61 70 71"
TICK = re.compile(r"version (\d+) tick (\d+) steps (\d+): (.*)")


class Structs(DesktopTest):
    def edit(self, version, *changes):
        text = self.source.read_text()
        for old, new in (f"VERSION = {version - 1}", f"VERSION = {version}"), *changes:
            self.assertIn(old, text)
            text = text.replace(old, new)
        self.source.with_name(".new").write_text(text)
        self.source.with_name(".new").replace(self.source)
        self.program.until(KEPT)
        return self.program.until(rf"version {version} .*")

    def ticks(self):
        return [(*map(int, found.groups()[:3]), found[4])
                for found in map(TICK.fullmatch, self.program.lines[:]) if found]

    def open(self, old="", new=""):
        game = Path(shutil.copytree(Path(__file__).with_name("raid"), Path(self.folder, "raid")))
        self.source = game / "game.c"
        self.source.write_text(self.source.read_text().replace(old, new))
        self.program = self.start("run", game, "--", "--renderer", "soft")
        self.addCleanup(self.program.end)
        self.addCleanup(self.program.process.terminate)
        return self.program.window()

    def test_every_value_is_kept_now_and_in_the_past(self):
        window = self.open()
        self.program.until("version 1 tick 20 .*")
        self.edit(2)
        self.edit(3, ("int32_t first, second;", "double second; int32_t added, first;"),
                  ("RAT, BAT, OGRE", "OGRE, RAT, BAT"))
        said = self.edit(4, ("first", "lead"), ("int32_t steps, kind;", "int32_t gold, kind, steps;"))
        self.assertIn("vector[].lead: was renamed from first", said)
        # The first snapshot can only get here by way of the last version, in which the rename was in place.
        self.edit(5, ("int32_t added, lead;", "int32_t lead, other, added;"))

        ticks = self.ticks()
        for (_, last_tick, last_steps, _), (version, tick, steps, _) in zip(ticks, ticks[1:]):
            self.assertEqual((tick, steps), (last_tick + 1, last_steps + version))
        xdotool("key", "F1", "Home", "p")
        self.program.until("version 5 tick 9 steps 50: .*")
        self.assertEqual({values for *_, values in self.ticks()}, {VALUES})
        self.close(self.program, window)

    def test_a_crash_that_play_gets_past_no_longer_waits_for_a_fix(self):
        once = 'static int tries; TW_ASSERT(tw_tick(sim) != 30 || tries++ > 0, "thirty");'
        window = self.open("state->steps += VERSION;", once)
        self.program.until(r"It is stopped at tick 30\.")
        xdotool("key", "F1", "p")
        self.program.until("version 1 tick 40 .*")
        self.close(self.program, window)


if __name__ == "__main__":
    unittest.main()
