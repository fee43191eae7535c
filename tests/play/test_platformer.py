"""Plays the platformer in a real window, listens to it, and replays the play."""

import os
import unittest

import numpy as np

from desktop import DesktopTest, command_line, loudness, run, xdotool

PANEL, HEART = (0x1b, 0x1a, 0x35), (0xe8, 0x45, 0x45)


def share_of(picture, colour):
    return np.mean(np.abs(picture - colour).max(axis=2) < 4)


def shows_a_menu(picture):
    return share_of(picture, PANEL) > 0.03


def hearts_in(picture):
    """How much of the status bar is red."""
    return share_of(picture[:len(picture) // 14], HEART)


class Platformer(DesktopTest):
    def test_a_run_into_a_beetle_costs_a_heart_and_replays(self):
        microphone = self.listen()
        game = self.start("--record", "play.twr", "--hash")
        window = game.window()
        window.wait_to_show("the title", shows_a_menu)
        microphone.wait_to_hear("music", 0.3, lambda sound: loudness(sound) > 0.01)
        xdotool("key", "Return")
        window.wait_to_show("play", lambda picture: hearts_in(picture) > 0)
        all_hearts = hearts_in(window.picture())
        self.hold("Right")
        window.wait_to_show("a heart less", lambda picture: hearts_in(picture) < all_hearts * 0.8)
        xdotool("keyup", "Right", "key", "Escape")
        window.wait_to_show("the pause", shows_a_menu)
        self.close(game, window)
        self.assertRegex(game.lines[-1], r"^tick \d+ hash [0-9a-f]{16}$")
        recording = os.path.join(self.folder, "play.twr")
        self.assertEqual(run(*command_line("--headless", "--replay", recording, "--hash")), game.lines[-1])


if __name__ == "__main__":
    unittest.main()
