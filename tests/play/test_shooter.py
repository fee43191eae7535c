"""Plays the shooter in a real window with real keys, listens to it, and replays the play headless.

TICKWELL_REPLAY_BUILDS may list the bin folders of other builds, which must reach the same hash.
"""

import os
import pathlib
import unittest
import wave

import numpy as np
from PIL import Image

from desktop import NO_MUSIC, RATE, DesktopTest, command_line, loudness, run, xdotool

ASSETS = pathlib.Path(__file__).resolve().parents[2] / "games/shooter/assets"
WIDTH, HEIGHT = 320, 180
PAUSED = 2  # Its frame in banners.png.


def frames_of(name, across=1, down=1):
    sheet = np.asarray(Image.open(ASSETS / "sprites" / name).convert("RGBA"), dtype=int)
    return [frame for row in np.split(sheet, down) for frame in np.split(row, across, axis=1)]


def canvas_in(picture):
    """The canvas, which must be at the largest whole scale, in the middle, with black around it; or None."""
    height, width = picture.shape[:2]
    scale = min(width // WIDTH, height // HEIGHT)
    left, top = (width - WIDTH * scale) // 2, (height - HEIGHT * scale) // 2
    box = np.s_[top:top + HEIGHT * scale, left:left + WIDTH * scale]
    canvas = picture[box][::scale, ::scale]
    expected = np.zeros_like(picture)
    expected[box] = canvas.repeat(scale, axis=0).repeat(scale, axis=1)
    return canvas if np.array_equal(picture, expected) else None


def find(frames, picture):
    """The canvas x of the middle of a frame that the window shows in its true colours, or None."""
    canvas = canvas_in(picture)
    for frame in frames if canvas is not None else []:
        height, width = frame.shape[:2]
        solid = np.argwhere((frame[..., 3] == 255) & (frame[..., :3].max(axis=2) > 100))
        samples = solid[::max(len(solid) // 25, 1)]
        padded = np.pad(canvas, ((height // 2, height), (width // 2, width), (0, 0))).astype(np.int16)
        planes = np.moveaxis(padded, 2, 0).copy()
        votes = sum(np.all([abs(planes[channel, y:y + HEIGHT, x:x + WIDTH] - frame[y, x, channel]) < 4
                            for channel in range(3)], axis=0) for y, x in samples)
        if votes.max() > 0.6 * len(samples):
            return votes.argmax() % WIDTH
    return None


def best_match(part, whole):
    """Where `whole` is most like `part`: the correlation there, and how loud `part` is beside it."""
    size = 1 << len(whole).bit_length()
    products = np.fft.irfft(np.fft.rfft(whole, size) * np.conj(np.fft.rfft(part, size)), size)
    running = np.concatenate(([0], np.cumsum(whole ** 2)))
    energies = running[len(part):] - running[:-len(part)] + 1e-3
    correlations = products[:len(energies)] / np.sqrt(energies * np.sum(part ** 2))
    at = correlations.argmax()
    return correlations[at], np.sqrt(np.sum(part ** 2) / energies[at])


def read_effect(name):
    with wave.open(str(ASSETS / "sounds" / name)) as file:
        samples = np.frombuffer(file.readframes(file.getnframes()), "<i2") / 32768
        return np.interp(np.arange(0, len(samples), file.getframerate() / RATE), range(len(samples)), samples)


def read_mix(path):
    return np.frombuffer(pathlib.Path(path).read_bytes().split(b"data", 1)[1][4:], "<f4").reshape(-1, 2)


class Shooter(DesktopTest):
    def expect(self, what, condition):
        return self.window.wait_to_show(what, condition)

    def fly(self):
        ship = frames_of("ship.png", across=5)
        self.expect("the ship in the middle", lambda picture: find(ship, picture) in (159, 160))
        self.hold("Right")
        self.hold("z")
        self.expect("the ship on the right", lambda picture: (find(ship, picture) or 0) > 240)
        xdotool("keyup", "Right", "keyup", "z")

    def pause(self):
        banner = [frames_of("banners.png", down=4)[PAUSED]]
        xdotool("key", "Escape")
        self.expect("the pause", lambda picture: find(banner, picture))
        self.window.resize(700, 500)
        return canvas_in(self.expect("the pause, letterboxed", lambda picture: find(banner, picture)))

    def assert_plays_the_mix(self, heard, mix):
        """A busy machine leaves gaps, so one piece of 50 ms that is the mix, at its own level, will do."""
        def is_in_the_mix(piece):
            matches = [best_match(piece[:, side], mix[:30 * RATE, side].astype(float)) for side in (0, 1)]
            return all(correlation > 0.995 and abs(gain - 1) < 0.02 for correlation, gain in matches)
        pieces = np.split(heard, range(RATE // 20, len(heard), RATE // 20))[:-1]
        self.assertTrue(any(is_in_the_mix(piece) for piece in pieces if loudness(piece) > 0.005))

    def play_and_replay(self, renderer):
        microphone = self.listen()
        game = self.start("--renderer", renderer, "--seed", 7, "--record", "play.twr", "--hash")
        self.window = game.window()
        self.expect("the title", lambda picture: find(frames_of("logo.png"), picture))
        microphone.wait_to_hear("music", 1, lambda sound: loudness(sound) > 0.02)
        xdotool("key", "Return")
        self.fly()
        last_canvas = self.pause()
        self.close(game, self.window)
        self.assertLess(np.abs(microphone.heard()).max(), 1)
        self.assertRegex(game.lines[-1], r"^tick \d{3,} hash [0-9a-f]{16}$")

        os.chdir(self.folder)
        replay = ["--headless", "--replay", "play.twr", "--hash"]
        result = run(*command_line(*replay, "--screenshot", "last.png", "--audio-out", "mix.wav"))
        self.assertEqual(result, game.lines[-1])
        for folder in os.environ.get("TICKWELL_REPLAY_BUILDS", "").split():
            self.assertEqual(run(os.path.join(folder, "shooter"), *replay), game.lines[-1], folder)
        difference = np.abs(np.asarray(Image.open("last.png").convert("RGB"), dtype=int) - last_canvas)
        self.assertLess(np.mean(difference > (4 if renderer == "gl" else 0)), 0.002)
        self.assert_plays_the_mix(microphone.heard(), read_mix("mix.wav"))

    def test_a_play_with_gl_replays_to_the_same_hash_picture_and_sound(self):
        self.play_and_replay("gl")

    def test_a_play_in_software_replays_to_the_same_hash_picture_and_sound(self):
        self.play_and_replay("soft")

    def test_its_shots_are_heard(self):
        shot = read_effect("shot.wav")[:RATE // 25]
        pathlib.Path(self.folder, "options.xml").write_text(NO_MUSIC)
        game = self.start("--renderer", "soft", "--seed", 7, "--options", "options.xml")
        self.window = game.window()
        self.expect("the title", lambda picture: find(frames_of("logo.png"), picture))
        xdotool("key", "Return")
        self.expect("the title to go", lambda picture: not find(frames_of("logo.png"), picture))
        self.hold("z")
        self.listen().wait_to_hear("a shot", 0.2, lambda sound: best_match(shot, sound[:, 0])[0] > 0.9)
        self.close(game, self.window)


if __name__ == "__main__":
    unittest.main()
