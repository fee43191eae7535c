"""Every picture and sound of the public test files converts to its published result."""
import csv
import hashlib
import os
import unittest
from pathlib import Path

import numpy as np

from command import InFolder, read_float_wav, read_picture, tickwell

CORPUS = Path(os.environ["TICKWELL_CORPUS"])


class Corpus(InFolder):
    def rows(self, table):
        with open(CORPUS / table, encoding="utf-8") as lines:
            rows = list(csv.DictReader(lines, delimiter="\t"))
        self.assertTrue(rows)
        return [((CORPUS / table).parent / row["file"], row) for row in rows]

    def assert_close(self, pixels, reference, tolerance):
        self.assertEqual(pixels.shape, reference.shape)
        self.assertLessEqual(np.abs(pixels.astype(int) - reference).max(), tolerance)

    def check_picture(self, path, row):
        pixels = read_picture(self.convert(path, "out.png"))
        self.assertEqual(pixels.shape, (int(row["height"]), int(row["width"]), 4))
        # Correct decoders differ on these, so the corpus gives a picture and a tolerance.
        if path.suffix == ".jpg" or path.name.startswith("rgb16"):
            self.assert_close(
                pixels, read_picture(path.with_suffix(".expected.png")), 3 if path.suffix == ".jpg" else 1
            )
        else:
            self.assertEqual(hashlib.sha256(pixels.tobytes()).hexdigest(), row["sha256_rgba8"])

    def test_pictures_have_the_published_pixels(self):
        for table in [f"{kind}/expected.tsv" for kind in ("png", "bmp", "tga", "jpeg")] + [
            "reports/expected-images.tsv"
        ]:
            for path, row in self.rows(table):
                if path.name != "testimgari.jpg":
                    with self.subTest(path.name):
                        self.check_picture(path, row)

    def test_arithmetic_jpeg_is_refused_by_name(self):
        result = tickwell("asset", "info", CORPUS / "jpeg/testimgari.jpg")
        self.assertEqual(result.returncode, 1)
        self.assertIn("testimgari.jpg: arithmetic-coded JPEG", result.stderr)

    def test_pictures_of_the_reports_match_pillow(self):
        paths = list((CORPUS / "reports").rglob("*.png"))
        self.assertTrue(paths)
        for path in paths:
            with self.subTest(path.name):
                self.assert_close(read_picture(self.convert(path, "out.png")), read_picture(path), 0)

    def test_sounds_have_the_published_shape_and_level(self):
        for kind in ("wav", "ogg", "reports"):
            for path, row in self.rows(f"{kind}/expected.tsv"):
                with self.subTest(path.name):
                    rate, samples = read_float_wav(self.convert(path, "out.wav"))
                    self.assertEqual(
                        (rate, samples.shape), (int(row["rate"]), (int(row["frames"]), int(row["channels"])))
                    )
                    self.assertAlmostEqual(
                        np.sqrt(np.mean(samples.astype(float) ** 2)), float(row["rms"]), delta=0.0001
                    )

    def test_aseprite_frames_are_exactly_the_editors(self):
        references = list((CORPUS / "aseprite").glob("*.expected.png"))
        self.assertTrue(references)
        for reference in references:
            with self.subTest(reference.name):
                name, frame = reference.name.removesuffix(".expected.png").split(".frame")
                out = self.convert(reference.with_name(f"{name}.aseprite"), "out.png", "--frame", frame)
                seen = [pixels * (pixels[..., 3:] > 0) for pixels in map(read_picture, (out, reference))]
                self.assert_close(*seen, 0)


if __name__ == "__main__":
    unittest.main()
