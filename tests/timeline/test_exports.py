"""Reads the GIFs and traces that the flags write, with other people's decoders."""

import json
import os
import subprocess
import sys
import tempfile
import unittest

import numpy as np
from PIL import Image, ImageSequence

PLATFORMER, ASTEROIDS, WITHOUT_TIMELINE = map(os.path.abspath, sys.argv[1:4])


def pixels(picture):
    return np.asarray(picture.convert("RGB")).astype(int)


class Exports(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = folder.name

    def path(self, name):
        return os.path.join(self.folder, name)

    def play(self, program, *flags, status=0):
        done = subprocess.run([program, "--headless", "--seed", "1", *flags], cwd=self.folder,
                              capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def film(self, program):
        """The last frame of a third of a second, and a screenshot of the same tick."""
        self.play(program, "--ticks", "121", "--gif-from", "101", "--gif", "a film é.gif",
                  "--screenshot", "last.png")
        with Image.open(self.path("a film é.gif")) as gif, Image.open(self.path("last.png")) as shot:
            self.assertEqual(gif.info["loop"], 0)
            frames = [(pixels(frame), frame.info["duration"]) for frame in ImageSequence.Iterator(gif)]
            self.assertAlmostEqual(sum(duration for _, duration in frames), 22 * 1000 / 60, delta=10)
            self.assertFalse(np.array_equal(frames[0][0], frames[-1][0]))
            return frames[-1][0], pixels(shot)

    def test_pixel_art_is_doubled_and_exact(self):
        last, shot = self.film(PLATFORMER)
        self.assertTrue(np.array_equal(last, shot.repeat(2, 0).repeat(2, 1)))

    def test_many_colours_are_closer_than_pillow_gets_them(self):
        last, shot = self.film(ASTEROIDS)
        shot = shot.reshape(360, 2, 640, 2, 3).sum(axis=(1, 3)) // 4
        self.assertGreater(len(np.unique(shot.reshape(-1, 3), axis=0)), 1000)
        theirs = pixels(Image.fromarray(shot.astype(np.uint8)).quantize(255, dither=Image.Dither.NONE))
        self.assertLess(np.mean((last - shot) ** 2), np.mean((theirs - shot) ** 2))

    def test_the_timeline_can_be_in_the_film(self):
        self.play(PLATFORMER, "--ticks", "2", "--timeline", "--gif", "film.gif")
        with Image.open(self.path("film.gif")) as gif:
            self.assertGreaterEqual(gif.width, 960)
            foot = pixels(gif)[-50:]
        self.assertGreater((np.abs(foot - (0x58, 0xa6, 0xff)).max(axis=2) < 8).sum(), 500)

    def test_a_trace_has_each_tick_and_changes_nothing(self):
        plain = self.play(PLATFORMER, "--monkey", "--ticks", "200", "--hash")
        traced = self.play(PLATFORMER, "--monkey", "--ticks", "200", "--hash", "--trace", "trace.json")
        self.assertEqual(plain.stdout, traced.stdout)
        with open(self.path("trace.json"), encoding="utf-8") as file:
            events = json.load(file)["traceEvents"]
        updates = [event for event in events if event["ph"] == "X" and event["name"] == "update"]
        self.assertEqual(len(updates), 200)
        for earlier, later in zip(updates, updates[1:]):
            self.assertLessEqual(earlier["ts"] + earlier["dur"], later["ts"] + 0.001)
        ticks = [event["args"]["number"] for event in events if event["name"] == "tick"]
        self.assertEqual(ticks, list(range(1, 201)))

    def test_what_can_not_be_done_is_an_error(self):
        for program, flags, status, cause in (
                (PLATFORMER, ["--gif", "no/film.gif"], 1, "no/film.gif"),
                (PLATFORMER, ["--gif", "film.gif", "--gif-from", "5"], 1, "ended before"),
                (WITHOUT_TIMELINE, ["--timeline"], 2, "TIMELINE ON")):
            self.assertIn(cause, self.play(program, "--ticks", "1", *flags, status=status).stderr)

    def test_a_game_without_the_timeline_carries_none_of_it(self):
        for program, has_it in ((PLATFORMER, True), (WITHOUT_TIMELINE, False)):
            with open(program, "rb") as file:
                contents = file.read()
            for word in (b"Take over", b"NETSCAPE", b"memory for the timeline"):
                self.assertEqual(word in contents, has_it, word)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
