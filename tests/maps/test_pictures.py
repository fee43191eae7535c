"""`tickwell asset convert` draws maps as Tiled's own tmxrasterizer does."""
import os
import unittest
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

from command import InFolder, read_picture, tickwell

FIXTURES = Path(__file__).parent / "fixtures"

# How far a channel may be out, and the share of pixels that may be further. All other maps must be exact.
TOLERANCES = {
    "blended_tints": (3, 0),
    "blended_hexagons": (0, 0.01),
    "blended_objects": (0, 0.01),
    "isometric_grass_and_water": (3, 0),  # Its tiles have soft edges.
    "sandbox": (3, 0.00002),
}


def without_template_objects(path, difference):
    """The published pictures have a marker in place of each, since tmxrasterizer 1.8.2 reads no templates."""
    marker = 16
    for item in ElementTree.parse(path).iterfind(".//object[@template]"):
        template = ElementTree.parse(path.parent / item.get("template")).find("object")
        x, y, width, height = (
            round(float(item.get(key) or template.get(key))) for key in ("x", "y", "width", "height")
        )
        difference[slice(y - height - 1, y + marker), slice(x - marker, x + width + 1)] = 0
    return difference


class Comparison(InFolder):
    def check(self, path, expected, *options):
        with self.subTest(expected.name):
            ours, theirs = (
                pixels * (pixels[..., 3:] > 0)
                for pixels in map(read_picture, (self.convert(path, "out.png", *options), expected))
            )
            self.assertEqual(ours.shape, theirs.shape)
            difference = without_template_objects(path, np.maximum(ours, theirs) - np.minimum(ours, theirs))
            level, share = TOLERANCES.get(path.stem, (0, 0))
            self.assertLessEqual(np.count_nonzero(difference > level), share * ours.size)


class Pictures(Comparison):
    def test_fixtures_match(self):
        paths = sorted(FIXTURES.glob("*.tmx"))
        self.assertGreater(len(paths), 20)
        for path in paths:
            self.check(path, path.with_suffix(".expected.png"))

    def test_info_describes_a_map(self):
        result = tickwell("asset", "info", FIXTURES / "isometric.tmx")
        for line in "kind: map", "orientation: isometric", "columns: 5", "rows: 4", "width: 72", "objects: 8":
            self.assertIn(line, result.stdout.splitlines())

    def test_a_missing_picture_is_named_with_the_line_that_asks_for_it(self):
        path = self.folder / "lost.tmx"
        path.write_bytes((FIXTURES / "left-up.tmx").read_bytes())
        result = tickwell("asset", "convert", path, self.folder / "out.png")
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, r"lost\.tmx:5: picture .*sheet\.png")
        self.assertFalse((self.folder / "out.png").exists())

    def test_a_bad_time_is_a_wrong_call(self):
        result = tickwell(
            "asset", "convert", FIXTURES / "left-up.tmx", self.folder / "out.png", "--time", "soon"
        )
        self.assertEqual(result.returncode, 2)
        self.assertIn("milliseconds", result.stderr)


class Corpus(Comparison):
    def test_public_maps_match(self):
        paths = sorted(Path(os.environ["TICKWELL_CORPUS"]).rglob("*.tmx"))
        self.assertTrue(paths)
        for path in paths:
            plain = path.with_suffix(".noshapes.expected.png")
            self.check(path, plain if plain.exists() else path.with_suffix(".expected.png"))
            for later in path.parent.glob(f"{path.stem}.t*ms.expected.png"):
                self.check(path, later, "--time", later.suffixes[0][2:-2])


if __name__ == "__main__":
    unittest.main()
