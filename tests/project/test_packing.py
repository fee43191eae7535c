"""Which assets go to players. The engine is an empty stand-in, and the web's pack needs no Emscripten."""

import json
import unittest

from projects import ROOT, WORK, run

ASSETS = ["hero.aseprite", "hero.ase", "cave.tmx", "art/ship.png", "psd.png", "boss.ai", "a[1].txt",
          "empty.txt", "game.tiled-project"]
WORKING = ["hero.psd", "art/Ship.PSD", "art/ship.xcf", "art/a[1].kra", "ship.blend", "ship.Blend1",
           "cave.tmx~", "#cave.tmx#", "cave.tmx.BAK", "cave.tmx.orig", "cave.swp", "theme.aup3",
           "~$story.docx", "ehthumbs.db", "ship.png:Zone.Identifier"]
UNSEEN = ["Thumbs.db", "art/THUMBS.DB", "Desktop.ini", ".cave.tmx.swp", "art/.DS_Store"]


class Packing(unittest.TestCase):
    def setUp(self):
        self.game = WORK / self._testMethodName / "game"
        self.assets = self.game / "assets"

    def put(self, files):
        for path, text in files.items():
            (self.game / path).parent.mkdir(parents=True, exist_ok=True)
            (self.game / path).write_text(text)

    def put_assets(self, *names):
        self.put({f"assets/{name}": "" if name == "empty.txt" else "art" for name in names})

    def pack(self, code="", options="", more=""):
        """Returns the paths in the pack, and keeps what was said."""
        self.put({"game.c": code, "build/game.js": "", "build/game.wasm": "", "CMakeLists.txt": f"""
            cmake_minimum_required(VERSION 3.21)
            project(game C)
            add_library(tickwell::tickwell INTERFACE IMPORTED)
            include([[{ROOT}/cmake/TickwellGame.cmake]])
            tickwell_add_game(game game.c {options})
            {more}"""})
        build = self.game / "build"
        run("cmake", "-S", self.game, "-B", build, "-DTICKWELL_BUNDLE=ON")
        self.said = run("cmake", "-DNAME=game", f"-DFOLDER={build}", f"-DPACKING={build}/game_packing.cmake",
                        f"-DTEMPLATE={ROOT}/src/platform/web/page.html",
                        "-P", ROOT / "cmake/WriteWebPage.cmake")
        index = json.loads((build / "game.data").read_text().partition("\n")[0])
        return sorted(path.removeprefix("game.assets/") for path, _ in index)

    def test_working_files_are_left_out_and_named(self):
        self.put_assets(*ASSETS, *WORKING, *UNSEEN, ".git/config", "levels.old/1.tmx")
        self.put({"assets/logo.ai": "%PDF-1.6", "assets/CREDITS.txt": "hero.psd\n",
                  "assets/story.txt": "It was drawn in hero.psd\n",
                  "assets/ship.mtl": "# File: 'ship.blend'\n"})
        code = '/* From "hero.psd". */ char quote = \'"\', *a = "%s", *b = "o.psd"; // "art/ship.xcf"\n'
        self.assertEqual(self.pack(code), sorted([*ASSETS, "CREDITS.txt", "story.txt", "ship.mtl"]))
        for name in [*WORKING, *UNSEEN, "logo.ai", ".git", "levels.old"]:
            self.assertIn(f"Left out {name},", self.said)

    def test_what_the_game_names_is_kept_whatever_its_extension(self):
        kept = {"art/title.psd": "game.c", "maps/1.kra": "game.c", "room07.xcf": "game.c",
                "Größe.bak": "names.h", "levels.old/1.tmx": "game.c", "rules.tmp": "lib/rules.c",
                "sky/night.ora": "level.ini", "raw/a.blend": "KEEP"}
        self.put_assets(*kept, "art/subtitle.psd", "hall.xcf", "day.ora", "b.blend", "levels.old/1.tmx~")
        self.put({"names.h": '#define SIZES "Größe.bak"\n', "lib/rules.c": 'const char *rules = "rules.tmp";',
                  "assets/level.ini": "[sky]\r\nfile = ../sky/night.ora\r\n"})
        code = 'char *a[] = {"\\"", "art/title.psd", ".KRA", "room%02d.xcf", "levels.old/1.tmx"};'
        more = "add_library(rules lib/rules.c)\ntarget_link_libraries(game PRIVATE rules)"
        self.assertEqual(self.pack(code, 'KEEP "raw/*"', more), sorted([*kept, "level.ini"]))
        for name, claimant in kept.items():
            self.assertIn(f"Kept {name.removesuffix('/1.tmx')}, which {claimant} names", self.said)

    def test_what_comes_through_a_link_from_outside_is_named(self):
        self.put_assets("own.png")
        self.put({"../shared/font.ttf": "font", "../shared/font.psd": "", "../key.txt": "key",
                  "art/near.png": "n"})
        for name, target in {"shared": "../../shared", "key.png": "../../key.txt", "loop": ".",
                             "near.png": "../art/near.png", "gone.png": "nowhere", "up": ".."}.items():
            (self.assets / name).symlink_to(target)
        self.assertEqual(self.pack(), ["key.png", "near.png", "own.png", "shared/font.ttf"])
        outside = [line.split("link: ")[1] for line in self.said.splitlines() if "From outside" in line]
        above = self.game.parent
        self.assertEqual(outside, [f"key.png is {above}/key.txt", f"shared is {above}/shared"])
        self.assertIn("Left out loop, a link to a folder that holds it", self.said)
        self.assertIn("Left out gone.png, a link to nothing", self.said)

    def test_an_assets_folder_that_is_a_link_is_named(self):
        self.put({"../shared/a.png": "a", "game.c": ""})
        self.assets.symlink_to("../shared")
        self.assertEqual(self.pack(), ["a.png"])
        self.assertEqual(self.said.count("From outside"), 1)


if __name__ == "__main__":
    unittest.main()
