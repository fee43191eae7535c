"""`tickwell run --players`, as an author uses it."""

import os
import signal
import subprocess
import unittest
from pathlib import Path

from desktop import PATIENCE, Window, managed_windows, xdotool
from editing import BLACK, BLUE, GREEN, KEPT, NULL_WRITE, RED, Author

COMMAND = os.environ["PLAY_PROGRAM"]
# Player 1's presses count, and only the second window has that player. `update` reads a file in every tick.
STEP = 'tw_pressed(sim, 1, "a")'
READ = 'marks->sum += tw_asset_bytes(sim, "step.txt").bytes[0];'


class Players(Author):
    def run_to_end(self, *arguments):
        return subprocess.run([COMMAND, "run", *arguments], cwd=self.game, capture_output=True, text=True,
                              timeout=5 * PATIENCE)

    def go_online(self):
        (self.game / "assets/step.txt").write_text("a")
        self.edit("src/state.h", "first_tint;", "first_tint, sum;")
        self.edit("src/game.c", ".width = 640", '.title = "Blocks", .players = 2, .online = TW_ONLINE(), '
                  ".width = 640")
        self.edit("src/game.c", 'if (tw_pressed(sim, 0, "a"))', f"{READ} if ({STEP})")

    def find_windows(self, program):
        def new():
            return managed_windows() - program.other_windows
        program.wait_for("two windows", lambda: len(new()) == 2)
        by_title = {xdotool("getwindowname", number): Window(number) for number in new()}
        self.windows = [by_title[f"Player {player}: Blocks"] for player in (1, 2)]

    def both_show(self, *colors, notice=False):
        for window in self.windows:
            self.see(window, *colors, notice=notice)

    def both_say(self, program, pattern):
        lines = [program.until(rf"Player \d: {pattern}")[-1] for _ in self.windows]
        self.assertEqual(sorted(line[:8] for line in lines), ["Player 1", "Player 2"])

    def edit_code_and_assets(self, program):
        self.edit("src/state.h", "presses, first_tint", "spare, first_tint, presses")
        self.both_say(program, KEPT)
        self.edit("src/game.c", "TINT = 1", "TINT = 2")
        self.both_say(program, KEPT)
        self.paint(BLUE)
        self.both_say(program, "Reloaded block.png")
        # One window hears of it late, and must still read the new byte from the same tick on.
        late = int(xdotool("getwindowpid", self.windows[1].number))
        os.kill(late, signal.SIGSTOP)
        try:
            (self.game / "assets/step.txt").write_text("b")
            program.until("Player 1: Reloaded step.txt")
        finally:
            os.kill(late, signal.SIGCONT)
        program.until("Player 2: Reloaded step.txt")
        self.both_show(GREEN, RED, RED, BLUE)

    def crash_in_draw_and_in_update(self, program):
        blind = "if (tw_is_local(gfx, 0)) __builtin_trap();"
        self.edit("src/game.c", "/* In a frame. */", blind)
        program.until(r"The match goes on unseen from tick \d+\.")
        xdotool("key", "space")
        self.see(self.windows[0], BLACK, BLACK, BLACK, BLACK, notice=True)
        self.see(self.windows[1], GREEN, RED, GREEN, BLUE)

        self.edit("src/game.c", "/* On a press. */", NULL_WRITE)
        self.edit("src/game.c", blind, "")
        self.both_show(GREEN, RED, GREEN, BLUE)
        xdotool("key", "space")
        self.both_show(GREEN, RED, GREEN, BLUE, notice=True)
        self.edit("src/game.c", NULL_WRITE, "")
        # The new `start` has run, and then all three presses.
        self.both_show(GREEN, GREEN, BLUE, BLUE)

    def test_every_edit_reaches_both_windows_and_the_match_goes_on(self):
        self.go_online()
        program = self.start("run", self.game, "--players", 2, "--", "--renderer", "soft")
        self.addCleanup(program.end)
        self.addCleanup(program.process.terminate)
        self.find_windows(program)
        left, right = (window.area() for window in self.windows)
        self.assertLessEqual(left[0] + left[2], right[0])
        self.both_show(RED, RED, BLACK, RED)
        self.windows[1].activate()
        xdotool("key", "F1", "p", "Home", "F7", "space")
        program.until("To rewind this match afterwards: .*-player-2/recordings/.*")
        self.both_show(RED, RED, RED, RED)

        self.edit_code_and_assets(program)
        self.crash_in_draw_and_in_update(program)
        xdotool("key", "space")
        self.both_show(GREEN, GREEN, BLACK, BLUE)

        self.edit("src/game.c", ".width = 640", ".tick_rate = 50, .width = 640")
        program.until("The match can't take that edit, so all the players start again.")
        program.until("room .*")
        self.find_windows(program)
        self.both_show(GREEN, GREEN, BLACK, BLUE)
        program.process.send_signal(signal.SIGINT)
        self.assertEqual(program.end(), 0, program.lines)
        self.assertNotRegex("\n".join(program.lines), "(?i)desync|memory error")
        self.assertEqual(len(list(Path(self.folder).glob("*/tickwell.room"))), 2)

    def test_a_recorded_match_replays_and_opens_in_the_timeline(self):
        refused = self.run_to_end("--players", "2", "--", "--headless")
        self.assertEqual(refused.returncode, 1)
        self.assertIn("--players is for an online game, and blocks is not one", refused.stderr)
        self.go_online()
        self.assertIn("has seats for 2", self.run_to_end("--players=3", "--", "--headless").stderr)

        self.edit("src/game.c", STEP, "tw_player_joined(sim, 1)")
        self.edit("src/game.c", READ, "marks->sum = marks->sum * 3 + (tw_stick(sim, 1).x > 0);")
        recording = Path(self.folder, "match.twr")
        played = self.run_to_end("--players=2", "--net=delay=40,loss=5", "--", "--headless", "--ticks=90",
                                 "--hash", "--monkey", "--record", recording)
        self.assertEqual(played.returncode, 0, played.stderr)
        replayed = self.run_to_end("--", "--headless", "--hash", "--replay", recording).stdout.splitlines()
        self.assertRegex(replayed[0], "tick 90 hash")
        self.assertEqual(played.stdout.splitlines()[1:], replayed * 2)

        program = self.start("run", self.game, "--", "--renderer=soft", "--timeline", "--replay", recording)
        self.addCleanup(program.end)
        self.addCleanup(program.process.terminate)
        window = program.window()

        def presses(picture):
            return tuple(picture[len(picture) * 11 // 20, picture.shape[1] * 5 // 8])
        window.wait_to_show("the join", lambda picture: presses(picture) == RED)
        xdotool("key", "Home")
        window.wait_to_show("the start", lambda picture: presses(picture) == BLACK)
        xdotool("key", "End")
        window.wait_to_show("the end", lambda picture: presses(picture) == RED)
        self.close(program, window)

    def test_wrong_calls(self):
        for arguments, words in ((["--players"], "from 2 to 8"), (["--players=9"], "from 2 to 8"),
                                 (["--net", "delay=5"], "--net needs --players"),
                                 (["--players=2", "--net", "lag=5"], "--net takes delay=MS"),
                                 (["--players=2", "--", "--host"], "a room of its own"),
                                 (["--players=2", "--", "--timeline"], "can't go with the game's")):
            result = self.run_to_end(*arguments)
            self.assertEqual(result.returncode, 2, arguments)
            self.assertIn(words, result.stderr)


if __name__ == "__main__":
    unittest.main()
