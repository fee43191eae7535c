"""Titles and the names of files stay plain text in what CMake generates. The engine here is an empty
stand-in, so that nothing large is compiled."""

import json
import shutil
import unittest
from pathlib import Path

from projects import ROOT, WORK, run

PLAIN = ["<b>&%d é 日本.png", "it's $(x) $y `z` @NAME@.png", "a[1] (2)/#3, b=c!.png", "-E.png"]
MISREAD = ['a"b.png', "a;b.png", "a\\b.png", "${x}.png", "$ENV{x}.png", "$<x>.png", "a[b.png", "a]b.png",
           'a"b/c.png']
TITLE = "Zoë's \"a\" <b> & $(x) ${x} $<1:x>; 100% \\ @NAME@"


def make_project(name: str, call: str, assets: list[str]) -> Path:
    """It also delivers its assets as a game for Windows does."""
    folder = WORK / name
    shutil.rmtree(folder, ignore_errors=True)
    for asset in [*assets, "z.wav", "zz.ogg"]:
        (folder / "assets [1]" / asset).parent.mkdir(parents=True, exist_ok=True)
        (folder / "assets [1]" / asset).write_text(asset)
    (folder / "game.c").write_text("const char tw_format_png, tw_format_wav, tw_format_ogg, tw_format_zip;\n"
                                   "int main(void) { return 0; }\n")
    (folder / "CMakeLists.txt").write_text(f"""cmake_minimum_required(VERSION 3.21)
        project(game C)
        add_library(tickwell::tickwell INTERFACE IMPORTED)
        include_directories([[{ROOT}/include]])
        include([[{ROOT}/cmake/TickwellGame.cmake]])
        {call}(game game.c ASSETS "assets [1]" TIMELINE OFF TITLE [[{TITLE}]])
        set(name game)
        set(assets "${{PROJECT_SOURCE_DIR}}/assets [1]")
        include([[{ROOT}/cmake/GameWindows.cmake]])""")
    return folder


class Names(unittest.TestCase):
    def test_odd_assets_are_linked_and_copied_and_leave_the_build_settled(self) -> None:
        for generator in ("Ninja", "Unix Makefiles"):
            with self.subTest(generator):
                game = make_project("plain", "tickwell_add_game", PLAIN)
                run("cmake", "-S", game, "-B", game / "build", "-G", generator)
                run("cmake", "--build", game / "build")
                self.assertIn("&tw_format_png, &tw_format_wav, &tw_format_ogg, ",
                              (game / "build/game_description.c").read_text())
                self.assertFalse((game / "build/game.assets").is_symlink())
                self.assertEqual([(game / "build/game.assets" / name).read_text() for name in PLAIN], PLAIN)
                self.assertNotRegex(run("cmake", "--build", game / "build"), "mismatch|Linking|Warning")

    def test_a_name_that_cmake_would_misread_is_refused(self) -> None:
        script = WORK / "list.cmake"
        script.write_text(f"""cmake_minimum_required(VERSION 3.21)
            include([[{ROOT}/cmake/TickwellFormats.cmake]])
            tickwell_pick_formats(formats [=[{WORK}/misread/assets [1]]=])""")
        for name in MISREAD:
            with self.subTest(name):
                make_project("misread", "", ["a.png", name])
                said = run("cmake", "-P", script, status=1)
                self.assertIn(f"/assets [1]/{name}: CMake would misread", said)

    def test_the_webs_pack_has_each_name_as_it_is(self) -> None:
        game = make_project("web", "tickwell_add_game", PLAIN)
        run("cmake", "-S", game, "-B", game / "build", "-DTICKWELL_BUNDLE=ON")
        for ending in ("js", "wasm"):
            (game / f"game.{ending}").touch()
        run("cmake", "-DNAME=game", f"-DFOLDER={game}", f"-DPACKING={game}/build/game_packing.cmake",
            f"-DTEMPLATE={ROOT}/src/platform/web/page.html", "-P", ROOT / "cmake/WriteWebPage.cmake")
        index, _, contents = (game / "game.data").read_text().partition("\n")
        names = sorted([*PLAIN, "z.wav", "zz.ogg"], key=lambda name: name.split("/"))
        self.assertEqual(json.loads(index), [[f"game.assets/{name}", len(name.encode())] for name in names])
        self.assertEqual(contents, "".join(names))

    def test_a_title_reaches_tickwell_ship_as_it_is(self) -> None:
        game = make_project("title", "tickwell_add_window_program", [])
        run("cmake", "-S", game, "-B", game / "build", "-DTICKWELL_DESCRIBE=ON", "-DTICKWELL_BUNDLE=ON")
        self.assertIn(f"\ntitle={TITLE}\n", (game / "build/tickwell-game.txt").read_text())


if __name__ == "__main__":
    unittest.main()
