"""counting_game.c goes on, and keeps its save, through what a desktop can do to it."""

import os
import re
import shutil
import signal
import subprocess
import time
import unittest
from pathlib import Path

from desktop import DesktopTest, Window, managed_windows, wait_for, xdotool

STOP_SECONDS = float(os.environ.get("PLAY_STOP_SECONDS", 1.5))


class Disruptions(DesktopTest):
    def begin(self, renderer="soft", **environment):
        game = self.start("--renderer", renderer, **environment)
        window = game.window()
        game.until(".*count 0.*")
        return game, window

    def count(self, game, number):
        """Presses space, and returns the tick that took the press."""
        xdotool("key", "space")
        return int(re.search(r"\d+$", game.until(f".*count {number} at tick.*")[-1])[0])

    def assert_saved(self, number):
        game = self.start("--renderer", "soft", "--ticks", 1)
        self.assertEqual(game.end(), 0)
        self.assertIn(f"count {number} at", "\n".join(game.lines))

    def test_a_window_of_one_pixel(self):
        for renderer in ["soft", "gl"]:
            self.setUp()
            game, window = self.begin(renderer)
            # Past the window manager, which keeps to the window's least size.
            subprocess.run(["xprop", "-id", str(window.number), "-remove", "WM_NORMAL_HINTS"], check=True)
            window.resize(1, 1)
            self.count(game, 1)
            window.resize(480, 270)
            window.wait_to_show("the circle", lambda picture: picture[135, 240].min() > 200)
            self.close(game, window)
            self.assert_saved(1)

    def test_a_stopped_game_goes_on_from_where_it_was(self):
        game, window = self.begin()
        started = time.monotonic()
        before = self.count(game, 1)
        game.process.send_signal(signal.SIGSTOP)
        time.sleep(STOP_SECONDS)
        game.process.send_signal(signal.SIGCONT)
        after = self.count(game, 2)
        self.assertLess(after - before, (time.monotonic() - started - STOP_SECONDS) * 60 + 15)
        self.close(game, window)
        self.assert_saved(2)

    def test_a_save_folder_that_cannot_be_written_gets_a_second_chance(self):
        game, window = self.begin()
        # In the way of root too, whom permissions don't stop.
        obstacle = Path(self.folder, "counting", "save.tws.new", "file")
        obstacle.mkdir(parents=True)
        self.count(game, 1)
        game.until(".*could not save.*")
        self.count(game, 2)
        window.ask_to_close()
        message = Window(wait_for("a message", lambda: managed_windows() - {window.number}).pop())
        obstacle.rmdir()
        obstacle.parent.rmdir()
        self.close(game, message)
        self.assert_saved(2)

    def test_the_window_says_when_progress_is_not_being_saved(self):
        def shows(color):
            return lambda picture: (picture[:100] == color).all(axis=2).sum() > 100

        for renderer in ["soft", "gl"]:
            self.setUp()
            game, window = self.begin(renderer)
            window.wait_to_show("the circle alone",
                                lambda picture: picture[270, 480].min() > 200 and picture[:100].max() == 0)
            obstacle = Path(self.folder, "counting", "save.tws.new", "file")
            obstacle.mkdir(parents=True)
            self.count(game, 1)
            window.wait_to_show("an amber warning", shows((0xFF, 0xC1, 0x4D)))
            shutil.rmtree(obstacle.parent)
            window.wait_to_show("the green all clear", shows((0x56, 0xD6, 0x8A)))
            self.close(game, window)

    def test_two_copies_keep_both_saves_and_both_recordings(self):
        first, first_window = self.begin()
        second, second_window = self.begin()
        self.count(second, 1)
        self.count(second, 2)
        self.close(second, second_window)
        first_window.activate()
        self.count(first, 1)
        self.close(first, first_window)
        folder = Path(self.folder, "counting")
        self.assertEqual(len(list(folder.glob("recordings/*.twr"))), 2)
        self.assert_saved(1)
        next(folder.glob("save.tws.other-*")).replace(folder / "save.tws")
        self.assert_saved(2)


if __name__ == "__main__":
    unittest.main()
