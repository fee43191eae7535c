"""A whole game, examples/hello.c, when Linux lets it down."""

import os
import unittest

from desktop import DesktopTest, command_line, run, xdotool
from test_hello import find_circle, shows_circle_in_the_middle


class Game(DesktopTest):
    def test_it_runs_with_no_libgl_and_never_asks_for_libasound(self):
        game = self.start(**self.without_libraries("libGL.so.1", "libasound.so.2"))
        window = game.window()
        window.wait_to_show("the circle", shows_circle_in_the_middle)
        self.close(game, window)
        self.assertEqual(len(game.lines), 1, game.lines)
        self.assertRegex(game.lines[0], "software.*libGL")

    def keeps_its_recording(self, renderer, end):
        game = self.start("--renderer", renderer, "--record", "play.twr", "--hash")
        window = game.window()
        window.wait_to_show("the circle", shows_circle_in_the_middle)
        self.hold("a")
        window.wait_to_show("it to move",
                            lambda picture: (circle := find_circle(picture)) is not None and circle[0] < 470)
        end(game, window)
        self.assertEqual(game.end(), 0, game.lines)
        os.chdir(self.folder)
        self.assertIn(run(*command_line("--headless", "--replay", "play.twr", "--hash")), game.lines)

    def test_a_lost_connection_keeps_the_recording_with_gl(self):
        self.keeps_its_recording("gl", lambda game, window: xdotool("windowkill", window.number))

    def test_a_lost_connection_keeps_the_recording_in_software(self):
        self.keeps_its_recording("soft", lambda game, window: xdotool("windowkill", window.number))

    def test_a_signal_keeps_the_recording(self):
        self.keeps_its_recording("soft", lambda game, window: game.process.terminate())


if __name__ == "__main__":
    unittest.main()
