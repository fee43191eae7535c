"""A game links only the formats that it uses."""
import os
import subprocess
import unittest
from pathlib import Path

from command import InFolder

FIXTURES = Path(os.environ["TICKWELL_FIXTURES"])
CMAKE = os.environ["TICKWELL_CMAKE"]

# Stands in for the engine: it defines each format as its name, and prints the table that the build made.
PROJECT = """cmake_minimum_required(VERSION 3.21)
project(game C)
add_library(tickwell::tickwell INTERFACE IMPORTED)
include_directories("{module.parent.parent}/include")
include("{module}")
get_property(formats GLOBAL PROPERTY TICKWELL_FORMATS)
list(TRANSFORM formats REPLACE ".+" "const char tw_format_\\\\0[] = \\"\\\\0\\"@end@")
list(JOIN formats "" source)
string(ASCII 59 end)
file(CONFIGURE OUTPUT formats.c CONTENT "${{source}} void tw_draw_fitted_label(void) {{}}")
tickwell_add_game(game main.c ${{PROJECT_BINARY_DIR}}/formats.c ${{OPTIONS}})
"""
MAIN = """#include <stdio.h>
#include <tickwell/internal/description.h>
int main(void) {
    for (int i = 0; tw_this_executable.formats[i]; i++) puts((const char *)tw_this_executable.formats[i]);
}
"""


def run(*command):
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


class RealGames(unittest.TestCase):
    def test_a_format_that_is_not_linked_says_how_to_link_it(self):
        result = run(
            os.environ["TICKWELL_PNG_ONLY"], FIXTURES / "type6_depth8.png", FIXTURES / "channels1.ogg"
        )
        self.assertEqual(result.returncode, 1)
        self.assertRegex(
            result.stdout, r'^7x5\n.*channels1.ogg: .* without the format "ogg".*assets/.*FORMATS'
        )

    def test_hello_needs_no_library_of_a_format(self):
        self.assertIn("libvorbisfile", run("readelf", "--dynamic", os.environ["TICKWELL_COMMAND"]).stdout)
        for program in ("TICKWELL_HELLO", "TICKWELL_PNG_ONLY"):
            needed = run("readelf", "--dynamic", os.environ[program]).stdout
            self.assertIn("libc.so", needed)
            self.assertNotRegex(needed, r"libvorbis|libogg|libjpeg|libz\.|libzstd|libminizip|libfreetype")

    def test_a_game_with_no_tables_has_no_parser_for_them(self):
        parsers = r" (tw_csv_open|tw_po_next|tw_plural_rule_apply|tw_format_translations)\b"
        self.assertRegex(run("nm", os.environ["TICKWELL_COMMAND"]).stdout, parsers)
        self.assertNotRegex(run("nm", os.environ["TICKWELL_HELLO"]).stdout, parsers)

    def test_a_game_with_no_font_file_has_no_shaper(self):
        shaper = r" (hb_shape_full|FT_New_Library)\b"
        self.assertRegex(run("nm", os.environ["TICKWELL_COMMAND"]).stdout, shaper)
        self.assertNotRegex(run("nm", os.environ["TICKWELL_HELLO"]).stdout, shaper)

    def test_a_game_that_is_not_online_has_no_networking(self):
        networking = r" (socket|sendto|recvfrom|inet_pton|sodium_init|tw_client_open|tw_lobby_create)\b"
        self.assertRegex(run("nm", os.environ["TICKWELL_COMMAND"]).stdout, networking)
        self.assertNotIn("libsodium", run("readelf", "--dynamic", os.environ["TICKWELL_HELLO"]).stdout)
        # A sanitizer brings its own stand-ins for the system's functions, which are weak.
        self.assertNotRegex(run("nm", os.environ["TICKWELL_HELLO"]).stdout, " [TU]" + networking)


class Picking(InFolder):
    def configure(self, options=""):
        module = Path(__file__).resolve().parents[2] / "cmake/TickwellGame.cmake"
        (self.folder / "CMakeLists.txt").write_text(PROJECT.format(module=module), encoding="utf-8")
        (self.folder / "main.c").write_text(MAIN, encoding="utf-8")
        return run(CMAKE, "-GNinja", "-S", self.folder, "-B", self.folder / "build", f"-DOPTIONS={options}")

    def add(self, name, contents=b""):
        path = self.folder / "assets" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents)

    def built_formats(self):
        result = run(CMAKE, "--build", self.folder / "build")
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return set(run(self.folder / "build/game").stdout.split())

    def test_the_formats_follow_the_assets_from_build_to_build(self):
        self.assertEqual(self.configure().stderr, "")
        self.assertEqual(self.built_formats(), set())
        self.add("niveau é/Hero [old].PNG")
        self.add("notes.txt", b"BM is how this text starts")
        self.assertEqual(self.built_formats(), {"png", "zip"})
        self.assertTrue((self.folder / "build/game.assets/notes.txt").exists())
        self.add("misnamed.png", b"\xff\xd8\xff\xe0")
        self.add("a, b.ogg")
        self.assertEqual(self.built_formats(), {"png", "jpeg", "ogg", "zip"})
        self.add("jump.dat", b"RIFF\0\0\0\0WAVEfmt ")
        self.add("cave", b'<?xml version="1.0" encoding="UTF-8"?>\n<map version="1.10">')
        self.assertEqual(self.built_formats(), {"png", "jpeg", "ogg", "wav", "tmx", "zip"})
        self.add("levels/languages/items.csv")
        self.assertNotIn("translations", self.built_formats())
        self.add("languages/de/Game.PO")
        self.assertIn("translations", self.built_formats())
        self.add("small.txt", b'info face="Small" size=8')
        self.assertEqual(self.built_formats() & {"bmfont", "font"}, {"bmfont"})
        self.add("pack.zip")
        self.assertLessEqual({"png", "jpeg", "tga", "bmp", "aseprite", "wav", "ogg"}, self.built_formats())

    def test_formats_overrides_the_assets_and_refuses_an_unknown_name(self):
        self.add("hero.png")
        self.assertEqual(self.configure("FORMATS;wav;TGA").stderr, "")
        self.assertEqual(self.built_formats(), {"wav", "tga"})
        result = self.configure("FORMATS;gif")
        self.assertNotEqual(result.returncode, 0)
        self.assertIn('there is no format "gif"', result.stderr)


if __name__ == "__main__":
    unittest.main()
