"""Plays asteroids in a real window with the mouse and keys, listens to its engines, and replays the play."""

import os
import pathlib
import unittest

import numpy as np

from desktop import NO_MUSIC, RATE, DesktopTest, command_line, loudness, run, xdotool

# The hum of thrust.wav and the whine of boost.wav, in hertz.
HUM, WHINE = 73, 1175


def shows_a_menu(picture):
    """The row in focus is a bar of one colour."""
    return np.mean(np.abs(picture - (0x7f, 0xe4, 0xff)).max(axis=2) < 4) > 0.005


def share(sound, hertz):
    """The part of the sound's power that lies within 10 Hz."""
    power = np.abs(np.fft.rfft(sound[:, 0] * np.hanning(len(sound)))) ** 2
    return power[np.abs(np.fft.rfftfreq(len(sound), 1 / RATE) - hertz) < 10].sum() / (power.sum() + 1e-9)


def is_thrust(sound):
    return loudness(sound) > 0.02 and share(sound, HUM) > 0.1


def is_boost(sound):
    return loudness(sound) > 0.02 and share(sound, HUM) < 0.03 and share(sound, WHINE) > 0.015


class Asteroids(DesktopTest):
    def click(self, window, x, y):
        width, height = window.size()
        xdotool("mousemove", "--window", window.number, x * width // 1280, y * height // 720, "click", 1)

    def play_and_replay(self, renderer):
        microphone = self.listen()
        pathlib.Path(self.folder, "options.xml").write_text(NO_MUSIC)
        game = self.start("--renderer", renderer, "--seed", 7, "--options", "options.xml",
                          "--record", "play.twr", "--hash")
        window = game.window()
        window.wait_to_show("the menu", shows_a_menu)
        self.click(window, 190, 342)
        window.wait_to_show("play", lambda picture: not shows_a_menu(picture))
        microphone.wait_to_hear("silence", 0.3, lambda sound: loudness(sound) < 0.001)
        self.hold("w")
        microphone.wait_to_hear("thrust", 0.3, is_thrust)
        self.hold("Shift_L")
        microphone.wait_to_hear("boost", 0.3, is_boost)
        xdotool("keyup", "Shift_L", "key", "Escape")
        window.wait_to_show("the pause", shows_a_menu)
        microphone.wait_to_hear("the engines stop", 0.3, lambda sound: loudness(sound) < 0.001)
        self.close(game, window)
        self.assertRegex(game.lines[-1], r"^tick \d+ hash [0-9a-f]{16}$")
        recording = os.path.join(self.folder, "play.twr")
        self.assertEqual(run(*command_line("--headless", "--replay", recording, "--hash")), game.lines[-1])

    def test_with_gl(self):
        self.play_and_replay("gl")

    def test_it_runs_silent_with_no_sound_card_and_with_no_libasound(self):
        for lacking in (self.without_sound_card, lambda: self.without_libraries("libasound.so.2")):
            game = self.start("--renderer", "soft", **lacking())
            window = game.window()
            window.wait_to_show("the menu", shows_a_menu)
            self.close(game, window)
            self.assertRegex("\n".join(game.lines), "running silent: .+")

    def test_in_software(self):
        self.play_and_replay("soft")


if __name__ == "__main__":
    unittest.main()
