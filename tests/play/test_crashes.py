"""The recordings that a game makes unasked, tried on crashing_game.c."""

import signal
import subprocess
import unittest
from pathlib import Path

from PIL import Image

from desktop import PATIENCE, DesktopTest, command_line, xdotool


class Crashes(DesktopTest):
    def setUp(self):
        super().setUp()
        self.recordings = Path(self.folder, "crashing", "recordings")

    def play(self, presses):
        game = self.start("--renderer", "soft")
        window = game.window()
        for count in range(presses):
            window.wait_to_show("the circle to grow",
                                lambda picture: picture[270, 480 + 24 * count + 12].min() > 200)
            xdotool("key", "space")
        return game, window

    def replay(self, *flags):
        return subprocess.run(command_line("--replay", self.recordings / "run-1.twr", *flags),
                              cwd=self.folder, capture_output=True, text=True, timeout=PATIENCE)

    def test_a_crash_in_update_happens_again_at_the_same_tick(self):
        game, _ = self.play(3)
        self.assertEqual(game.end(), -signal.SIGABRT)
        last_words = next(line for line in game.lines if "update crashes at tick" in line)
        again = self.replay("--headless")
        self.assertEqual(again.returncode, -signal.SIGABRT)
        self.assertIn(last_words, again.stderr)

    def test_a_crash_in_draw_happens_again_in_a_window(self):
        game, _ = self.play(0)
        xdotool("key", "Return")
        self.assertEqual(game.end(), -signal.SIGABRT)
        again = self.replay("--renderer", "soft")
        self.assertEqual(again.returncode, -signal.SIGABRT)
        self.assertIn("draw crashes", again.stderr)

    def test_a_killed_game_replays_to_what_it_last_showed(self):
        game, window = self.play(2)
        window.wait_to_show("the largest circle", lambda picture: picture[270, 480 + 60].min() > 200)
        shown = window.picture()
        game.kill()
        again = self.replay("--headless", "--screenshot", "last.png")
        self.assertEqual(again.returncode, 0, again.stderr)
        self.assertIn("no end mark", again.stderr)
        self.assertEqual(Image.open(Path(self.folder, "last.png")).convert("RGB").tobytes(),
                         shown.astype("uint8").tobytes())

    def test_only_the_last_runs_and_renamed_ones_are_kept(self):
        self.recordings.mkdir(parents=True)
        for name in [*(f"run-{number}.twr" for number in range(2, 12)), "run-1 boss bug.twr"]:
            (self.recordings / name).touch()
        self.assertEqual(self.start("--renderer", "soft", "--ticks", 2).end(), 0)
        for flags in [["--headless"], ["--monkey"], ["--record", "mine.twr"]]:
            self.assertEqual(self.start("--renderer", "soft", "--ticks", 2, *flags).end(), 0)
        self.assertEqual({path.name for path in self.recordings.iterdir()},
                         {*(f"run-{number}.twr" for number in range(5, 13)), "run-1 boss bug.twr"})
        helped = self.start("--help")
        helped.end()
        self.assertIn(str(self.recordings), "\n".join(helped.lines))

    def test_a_game_that_cannot_record_says_so_and_plays(self):
        self.recordings.parent.mkdir()
        self.recordings.touch()
        game = self.start("--renderer", "soft", "--ticks", 2)
        self.assertEqual(game.end(), 0)
        self.assertRegex("\n".join(game.lines), "not recorded.*recordings")


if __name__ == "__main__":
    unittest.main()
