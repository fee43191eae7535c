"""Rewinds a game in a real window with the pointer, takes over, and replays what is left."""

import os
import unittest

import numpy as np

from desktop import DesktopTest, command_line, run, xdotool

ACCENT = (0x58, 0xa6, 0xff)


def shows_the_bar(picture):
    return (np.abs(picture[-50:] - ACCENT).max(axis=2) < 4).sum() > 500


def ball_x(picture):
    """Of the white circle, above the bar."""
    return np.nonzero(picture[:-160].min(axis=2) > 250)[1].mean()


class Timeline(DesktopTest):
    def rewind_and_take_over(self, renderer):
        game = self.start("--record", "play.twr", "--hash", "--renderer", renderer)
        window = game.window()
        start = ball_x(window.wait_to_show("the ball", lambda picture: picture.max() > 250))
        self.hold("Right")
        window.wait_to_show("a move", lambda picture: ball_x(picture) > start + 30)
        xdotool("keyup", "Right", "key", "F1")
        window.wait_to_show("the bar", shows_the_bar)
        width, height = window.size()
        xdotool("mousemove", "--window", window.number, width // 2, height - 62, "mousedown", "1",
                "mousemove", "--window", window.number, 2, height - 200, "mouseup", "1",
                "mousemove", "--window", window.number, 2, height - 2)
        window.wait_to_show("the first tick", lambda picture: abs(ball_x(picture) - start) < 1)
        self.hold("Left")
        xdotool("key", "t")
        window.wait_to_show("a move the other way", lambda picture: ball_x(picture) < start - 10)
        xdotool("keyup", "Left")
        self.close(game, window)
        recording = os.path.join(self.folder, "play.twr")
        self.assertEqual(run(*command_line("--headless", "--replay", recording, "--hash")), game.lines[-1])

    def test_in_opengl(self):
        self.rewind_and_take_over("gl")

    def test_in_software(self):
        self.rewind_and_take_over("soft")


if __name__ == "__main__":
    unittest.main()
