"""`tickwell asset info` of fonts."""
import unittest
from pathlib import Path

from command import InFolder, tickwell
from PIL import Image

FONTS = Path(__file__).resolve().parents[1] / "text/fixtures"


class Fonts(InFolder):
    def assert_says(self, path, *lines):
        result = tickwell("asset", "info", path)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        self.assertLessEqual({"kind: font", *lines}, set(result.stdout.splitlines()))

    def test_each_kind_is_described(self):
        self.assert_says(FONTS / "faces.ttc", "faces: 2", "face #1: Boxes", "pixel font: no")
        self.assert_says(FONTS / "variable.ttf", "weight: 100 to 900", "colour glyphs: no")
        self.assert_says(FONTS / "pixels.ttf", "pixel font: yes", "own size: 12")
        self.assert_says(FONTS / "colors.ttf", "colour glyphs: yes")

    def test_a_bmfont_needs_its_pages(self):
        font = self.folder / "a.fnt"
        font.write_text('common lineHeight=9 base=7\npage id=0 file="a.png"\n'
                        "char id=65 x=0 y=0 width=2 height=2 xoffset=0 yoffset=0 xadvance=3\n")
        result = tickwell("asset", "info", font)
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertRegex(result.stderr, r"a\.fnt: .*a\.png: ")
        Image.new("RGBA", (2, 2), (255, 255, 255, 128)).save(self.folder / "a.png")
        self.assert_says(font, "format: BMFont, text", "pages: 1", "pixel font: no", "own size: 9")


if __name__ == "__main__":
    unittest.main()
