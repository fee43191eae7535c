"""The engine's own games keep the rules, with not so much as a note."""
import shutil
import tempfile
import unittest
from pathlib import Path

from planting import tickwell

GAMES = Path(__file__).resolve().parents[2] / "games"


class Games(unittest.TestCase):
    # tests/cross/replays and the replays under clang compare their other builds.
    def test_each_game_passes(self):
        online, alone = ", 1 random run and 1 match", " and 1 random run"
        for name, plays in (("asteroids", online), ("platformer", alone), ("shooter", online)):
            with self.subTest(name), tempfile.TemporaryDirectory() as folder:
                copy = Path(folder, name)
                shutil.copytree(GAMES / name, copy, ignore=shutil.ignore_patterns("build"))
                result = tickwell("check", copy, "--target", "none", "--runs", 1, "--ticks", 600)
                self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
                self.assertRegex(result.stdout, rf"\A{name}: no faults in 1 recording{plays} .*\n\Z")


if __name__ == "__main__":
    unittest.main()
