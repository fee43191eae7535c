"""The tone of examples/gradient.c, in a file and from the speakers."""

import os
import unittest

import numpy as np

from desktop import RATE, DesktopTest, command_line, run

AMPLITUDE = 0.2
# A sine's second difference is at most this at 660 Hz. A jump of phase, or a lost sample, is many times more.
SMOOTHEST = AMPLITUDE * (2 * np.pi * 660 / RATE) ** 2


def sharpest_bend(sound):
    return np.abs(np.diff(sound, 2)).max()


def pitch(sound):
    rising = np.flatnonzero((sound[:-1] < 0) & (sound[1:] >= 0))
    return RATE * (len(rising) - 1) / (rising[-1] - rising[0]) if len(rising) > 1 else 0


class Tone(DesktopTest):
    def mix(self, name):
        script, path = os.path.join(self.folder, "input.txt"), os.path.join(self.folder, name)
        with open(script, "w") as file:
            file.write("30 down w\n60 up w\n60 down s\n90 up s\n90 pad 0 lefty -0.6\n")
        run(*command_line("--headless", "--ticks", 120, "--input", script, "--audio-out", path))
        with open(path, "rb") as file:
            return file.read()

    def test_audio_out_follows_the_stick_without_a_click_and_is_the_same_every_time(self):
        wav = self.mix("first.wav")
        self.assertEqual(wav, self.mix("second.wav"))
        sound = np.frombuffer(wav[wav.index(b"data") + 8:], "<f4")[::2]
        self.assertEqual(len(sound), 2 * RATE)
        # Past the dead zone of 0.2, a push of 0.6 is half of the travel: half an octave.
        for half, hertz in zip(np.split(sound, 4), (330, 660, 165, 330 * 2 ** 0.5)):
            self.assertAlmostEqual(pitch(half[RATE // 4:]), hertz, delta=1.5)
            self.assertAlmostEqual(half[RATE // 4:].max(), AMPLITUDE, delta=0.001)
        self.assertLess(sharpest_bend(sound), 1.05 * SMOOTHEST)

    def test_the_speakers_follow_the_key(self):
        microphone = self.listen()
        game = self.start("--renderer", "soft")
        window = game.window()
        window.resize(160, 90)

        def sings(hertz):
            return lambda sound: abs(pitch(sound[:, 0]) - hertz) < 3 and \
                sharpest_bend(sound[:, 0]) < 3 * SMOOTHEST
        microphone.wait_to_hear("the low note", 0.05, sings(330))
        self.hold("w")
        microphone.wait_to_hear("the octave", 0.05, sings(660))
        self.close(game, window)


if __name__ == "__main__":
    unittest.main()
