"""Programs written for each release still pass their own checks, with the files that the release stored.

Usage, on a desktop: test_programs.py FOLDER_OF_BUILT_PROGRAMS

Each line of a release's runs.txt is a program and its flags. It runs in a copy of that folder, whose player/
holds the player's files. A picture that the run writes over must come out much as it was.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy
from PIL import Image

PROGRAMS = Path(sys.argv[1])
RELEASES = sorted(file.parent for file in Path(__file__).resolve().parent.glob("*/runs.txt"))
# Leaves room for a renderer to round an edge differently, but not to lose the smallest thing drawn.
MOST_CHANGED_PIXELS = 30


def changed_pixels(first, second):
    pictures = [numpy.asarray(Image.open(file).convert("RGB"), dtype=int) for file in (first, second)]
    return int((abs(pictures[0] - pictures[1]).max(axis=2) > 16).sum())


class Programs(unittest.TestCase):
    def check(self, release, name, *flags):
        with tempfile.TemporaryDirectory() as scratch:
            copy = shutil.copytree(release, Path(scratch) / "copy")
            pictures = [file.name for file in release.glob("*.png") if file.name in flags]
            for picture in pictures:
                (copy / picture).unlink()
            program = PROGRAMS / f"compat_{release.name.replace('.', '_')}_{name}"
            result = subprocess.run([program, *flags], cwd=copy, capture_output=True, text=True, timeout=120,
                                    env={**os.environ, "XDG_DATA_HOME": str(copy / "player")})
            self.assertEqual(result.returncode, 0, result.stderr)
            self.assertIn("passed", result.stdout, result.stderr)
            for picture in pictures:
                self.assertLessEqual(changed_pixels(release / picture, copy / picture), MOST_CHANGED_PIXELS)

    def test_every_run_passes(self):
        self.assertTrue(RELEASES)
        for release in RELEASES:
            for line in (release / "runs.txt").read_text(encoding="utf-8").splitlines():
                with self.subTest(f"{release.name}: {line}"):
                    self.check(release, *line.split())


unittest.main(argv=sys.argv[:1])
