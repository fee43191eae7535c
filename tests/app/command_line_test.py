"""The engine's flags, tried on real programs.

Usage: command_line_test.py HELLO PADDED_GAME EDITED_HELLO BUILD_TYPE
"""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from PIL import Image

HELLO, PADDED, EDITED, BUILD_TYPE = sys.argv[1:5]


class Flags(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_game(self, flags, status=0, program=HELLO):
        environment = {**os.environ, "XDG_DATA_HOME": str(self.folder / "data"), "DISPLAY": ""}
        command = [program, *flags.split()]
        result = subprocess.run(
            command, cwd=self.folder, env=environment, capture_output=True, text=True, timeout=120
        )
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def circle_after(self, flags, program=HELLO):
        self.run_game(f"--headless --screenshot frame.png {flags}", program=program)
        left, top, right, bottom = Image.open(self.folder / "frame.png").convert("L").getbbox()
        return (left + right) / 2, (top + bottom) / 2

    def test_the_circle_starts_in_the_middle_and_follows_a_script(self):
        self.assertEqual(self.circle_after("--ticks 0"), (480, 270))
        (self.folder / "keys.txt").write_text("0 down d\n10 up d\n12 pad 0 lefty -1\n")
        self.assertEqual(self.circle_after("--ticks 20 --input keys.txt"), (490, 262))

    def test_a_replay_prints_the_recorded_hash_last(self):
        recorded = self.run_game("--headless --monkey --ticks 500 --record run.twr --hash").stdout
        self.assertRegex(recorded, r"tick 500 hash [0-9a-f]{16}\n$")
        self.assertEqual(self.run_game("--headless --replay=run.twr --hash").stdout, recorded)
        diverged = self.run_game("--headless --replay run.twr", 1, PADDED)
        self.assertRegex(diverged.stderr, r"run.twr: the replay diverged at tick \d")

    def test_a_run_that_is_never_drawn_records_what_only_draw_reads(self):
        (self.folder / "keys.txt").write_text("5 pointer 200 100\n")
        self.run_game("--headless --input keys.txt --ticks 10 --record run.twr", program=PADDED)
        self.assertEqual(self.circle_after("--replay run.twr", PADDED), (200, 100))

    def test_a_recording_from_other_code_names_the_file_and_plays_to_its_end(self):
        (self.folder / "keys.txt").write_text("20 down d\n")
        self.run_game("--headless --input keys.txt --ticks 300 --record run.twr")
        self.assertEqual(self.run_game("--headless --replay run.twr").stderr, "")
        result = self.run_game("--headless --replay run.twr --hash", 1, EDITED)
        self.assertRegex(result.stderr, r"diverged at tick 2\d: hello.c has changed since it was recorded")
        self.assertRegex(result.stdout, "^tick 300 hash")

    def test_the_mix_is_as_long_as_the_run(self):
        self.run_game("--headless --ticks 90 --audio-out mix.wav")
        self.assertAlmostEqual((self.folder / "mix.wav").stat().st_size, 1.5 * 48000 * 2 * 4, delta=100)

    def test_a_wrong_call_exits_2_and_says_why(self):
        for flags, cause in [
            ("--tick 5", '"--tick"'),
            ("--ticks", "needs a value"),
            ("--ticks -1", '"-1"'),
            ("--renderer vulkan", "gl or soft"),
            ("--replay a --seed 1", "its own seed"),
        ]:
            self.assertIn(cause, self.run_game(flags, 2).stderr)
        self.assertIn("--audio-out FILE.wav", self.run_game("--help").stdout)

    def test_a_file_that_cannot_be_used_exits_1_and_is_named(self):
        for flag in ["--input", "--replay", "--record", "--screenshot", "--audio-out"]:
            self.assertIn("no/file", self.run_game(f"--headless --ticks 1 {flag} no/file", 1).stderr)
        for flag in ["--record", "--screenshot", "--audio-out"]:
            self.assertIn("No space", self.run_game(f"--headless --ticks 9 {flag} /dev/full", 1).stderr)
        self.assertIn("--headless", self.run_game("", 1).stderr)

    def test_a_bad_option_names_its_line(self):
        (self.folder / "mine.xml").write_text("<options>\n<vsync>no</vsync>\n<volume>11</volume>\n</options>")
        result = self.run_game("--options mine.xml --print-options")
        self.assertIn('mine.xml:3: volume is "11": expected a number from 0 to 1', result.stderr)
        self.assertIn("<vsync>false</vsync>", result.stdout)
        self.assertIn("<volume>1</volume>", result.stdout)

    def test_only_a_debug_build_writes_logs_and_headless_writes_nothing_else(self):
        self.run_game("--headless --ticks 5")
        written = sorted(path.name for path in self.folder.iterdir())
        self.assertEqual(written, ["game.log", "memory.log"] if BUILD_TYPE == "Debug" else [])
        if written:
            log = (self.folder / "memory.log").read_text()
            self.assertRegex(log, r"peak \d+ bytes; \d+ allocations; 0 errors")

    def test_padding_in_state_is_named(self):
        result = self.run_game("--headless --ticks 1 --hash", 0, PADDED)
        self.assertIn('Loose has padding after "alive"', result.stderr)


unittest.main(argv=sys.argv[:1])
