"""The `tickwell` command, as a script would use it."""
import os
import resource
import shutil
import signal
import unittest
from pathlib import Path

from command import InFolder, read_float_wav, read_picture, tickwell

FIXTURES = Path(os.environ["TICKWELL_FIXTURES"])
ANIMATION = FIXTURES / "animation.aseprite"


class Calls(InFolder):
    def test_help_and_version_succeed(self):
        for call, text in [
            ("--help", "asset convert IN OUT [--frame N]"),
            ("asset --help", "asset info FILE"),
            ("asset convert --help", "counted from 0"),
            ("--version", "tickwell 0."),
        ]:
            result = tickwell(*call.split())
            self.assertEqual((result.returncode, result.stderr), (0, ""))
            self.assertIn(text, result.stdout)

    def test_a_wrong_call_exits_2_and_says_what_is_wrong(self):
        for call, text in [
            ("", "Usage"),
            ("asset", "Usage"),
            ("paint", '"paint"'),
            ("asset paint", '"paint"'),
            ("asset info", "missing"),
            ("asset info a b", '"b"'),
            ("asset info a --frame 1", '"--frame"'),
            ("asset convert a", "to write is missing"),
            ("asset convert a b --frame", "--frame needs"),
            ("asset convert a b --frame -1", '"-1"'),
            ("asset convert a b --frame=1x", '"1x"'),
        ]:
            with self.subTest(call):
                result = tickwell(*call.split())
                self.assertEqual((result.returncode, result.stdout), (2, ""))
                self.assertIn(text, result.stderr)

    def test_an_output_named_for_another_format_is_a_wrong_call(self):
        result = tickwell("asset", "convert", ANIMATION, self.folder / "out.JPG")
        self.assertEqual((result.returncode, list(self.folder.iterdir())), (2, []))
        self.assertIn("only be written as .png", result.stderr)


class Info(InFolder):
    def lines(self, path):
        result = tickwell("asset", "info", path)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout.splitlines()

    def test_a_picture_is_known_by_its_contents_whatever_its_name(self):
        path = shutil.copy(FIXTURES / "rle4.bmp", self.folder / "карта é.png")
        self.assertEqual(
            self.lines(path), ["kind: picture", "format: bmp", "width: 5", "height: 3", "frames: 1"]
        )

    def test_a_sound_has_its_shape_and_level(self):
        self.assertEqual(
            self.lines(FIXTURES / "RIFX_float32.wav"),
            [
                "kind: sound",
                "format: wav",
                "rate: 8000",
                "channels: 2",
                "frames: 2",
                "seconds: 0.000",
                "peak: 3.500000",
                "rms: 2.019437",
            ],
        )

    def test_an_animation_has_its_times_tags_and_slices(self):
        lines = self.lines(ANIMATION)
        for line in [
            "width: 2",
            "frames: 5",
            "durations: 100 40 70 65535 1",
            "tag: été, frames 1 to 4, ping-pong, 3 times",
            "slice: panel, from frame 1, 9x8 at 0 0, centre 7x4 at 1 2, pivot -5 6",
        ]:
            self.assertIn(line, lines)


class Convert(InFolder):
    def test_a_picture_keeps_its_straight_alpha(self):
        pixels = read_picture(self.convert(FIXTURES / "raw32.tga", "out.png"))
        self.assertEqual(pixels.tobytes(), (FIXTURES / "raw32.tga.expected").read_bytes()[12:])

    def test_a_sound_is_not_clipped(self):
        rate, samples = read_float_wav(self.convert(FIXTURES / "RIFX_float64.wav", "out.wav"))
        self.assertEqual((rate, samples.shape, samples[0].tolist()), (8000, (2, 2), [0.25, -3.5]))

    def test_frame_picks_a_frame_and_the_first_is_the_default(self):
        self.assertEqual(
            read_picture(self.convert(ANIMATION, "out.png")).tolist(), [[[255, 0, 0, 255], [0] * 4]]
        )
        self.assertEqual(
            read_picture(self.convert(ANIMATION, "out.png", "--frame", 4)).tolist(),
            [[[0] * 4, [0, 255, 0, 255]]],
        )

    def assert_fails_and_keeps(self, source, cause, *options, **process):
        out = self.folder / "out"
        out.write_bytes(b"precious")
        result = tickwell("asset", "convert", source, out, *options, **process)
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn(cause, result.stderr)
        self.assertEqual((list(self.folder.iterdir()), out.read_bytes()), ([out], b"precious"))

    def test_bad_input_exits_1_and_leaves_the_output_alone(self):
        self.assert_fails_and_keeps(FIXTURES / "lost_end.ogg", "lost_end.ogg: the file is truncated")
        self.assert_fails_and_keeps(FIXTURES / "absent.png", "absent.png: can't open")
        self.assert_fails_and_keeps(FIXTURES, "folder")
        self.assert_fails_and_keeps(ANIMATION, "there is no frame 5", "--frame", 5)
        self.assert_fails_and_keeps(FIXTURES / "raw32.tga", "there is no frame 1", "--frame", 1)

    def test_a_write_that_runs_out_of_room_leaves_the_output_alone(self):
        def limit_files():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

        self.assert_fails_and_keeps(FIXTURES / "long.ogg", "out: can't write it", preexec_fn=limit_files)

    def test_an_output_in_a_missing_folder_is_named(self):
        result = tickwell("asset", "convert", ANIMATION, self.folder / "absent/out.png")
        self.assertEqual(result.returncode, 1)
        self.assertIn("absent/out.png: can't write it: No such file", result.stderr)


if __name__ == "__main__":
    unittest.main()
