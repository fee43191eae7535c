"""Ships one game from an install, unpacks each zip somewhere else, and plays it. scripts/test-cross runs this
on a desktop of its own, with Wine, and then plays the web's zip in Chromium."""

import io
import os
import re
import shutil
import struct
import sys
import unittest
import zipfile

import numpy as np
from PIL import Image

from projects import ODD_NAME, ROOT, WORK, edit, install, run

sys.path.append(str(ROOT / "tests/play"))
import desktop  # noqa: E402

NAME = "zoes-big-game-home-100"
GAME = WORK / ODD_NAME
WINE = ROOT / "scripts/wine"
REPLAY = ("--headless", "--replay", WORK / "first.twr", "--hash")
ICON_COLOUR = (10, 200, 90)
HERO_COLOUR = (255, 227, 194)
SYSTEM_DLLS = {"advapi32", "gdi32", "imm32", "kernel32", "msvcrt", "ole32", "opengl32", "shell32", "user32",
               "winmm"}
TICKWELL = install() / "bin/tickwell"
said = {}


def unpack(zips, platform):
    folder = WORK / f"player's {zips} {platform}"
    run("unzip", WORK / zips / f"{NAME}-{platform}.zip", "-d", folder)
    return folder


def ship_without_zig():
    cache = WORK / "cache"
    (cache / "tickwell").mkdir(parents=True)
    (cache / "tickwell/sources").symlink_to(run(ROOT / "scripts/toolchain", "sources").splitlines()[-1])
    return run(TICKWELL, "ship", "--target=linux", "--out", WORK / "plain", cwd=GAME, XDG_CACHE_HOME=cache,
               CCACHE_DIR=run("ccache", "--get-config", "cache_dir").strip())


def setUpModule():
    global LINUX, PLAIN, WINDOWS, WEB
    run(TICKWELL, "new", GAME)
    edit(GAME / "CMakeLists.txt", f"project({NAME} C)", f"project({NAME} VERSION 2.5.1 LANGUAGES C)")
    Image.new("RGB", (30, 20), ICON_COLOUR).save(GAME / "icon.png")
    (GAME / "assets/.secret").write_text("not for players")
    (GAME / "assets/hero.PSD").write_text("not for players")
    (GAME / "assets/Größe 1.txt").write_text("for players")
    said["all"] = run(TICKWELL, "ship", GAME, "--out", "zips")
    said["plain"] = ship_without_zig()
    shutil.copy(GAME / "tests/first.twr", WORK)
    shutil.rmtree(GAME)
    LINUX, WINDOWS, WEB = (unpack("zips", platform) for platform in ("linux", "windows", "web"))
    PLAIN = unpack("plain", "linux")
    shutil.rmtree(ROOT / "build/web/shipped", ignore_errors=True)
    shutil.copytree(WEB, ROOT / "build/web/shipped")


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def noticed(folder):
    text = (folder / "LICENSES.txt").read_text(encoding="utf-8")
    sections = re.findall(r"\n\n-{80}\n(\w+)[^\n]*\n-{80}\n\n(.{300})", text, re.S)
    return {title for title, _ in sections}


def hero_x(picture):
    """Looks along the ground, below the sun."""
    strip = picture[int(picture.shape[0] * 0.8):]
    columns = np.nonzero(np.abs(strip - HERO_COLOUR).max(axis=2) < 12)[1]
    return columns.mean() / picture.shape[1] if len(columns) > 20 else 0


class Zips(unittest.TestCase):
    def test_each_holds_what_it_needs_and_no_more(self):
        self.assertEqual(names_in(LINUX), ["LICENSES.txt", "icon.png", NAME])
        self.assertEqual(names_in(WINDOWS), ["LICENSES.txt", f"{NAME}.exe"])
        self.assertEqual(names_in(WEB), ["LICENSES.txt", "icon.png", "index.html",
                                         *(f"{NAME}.{ending}" for ending in ("data", "js", "wasm"))])
        with zipfile.ZipFile(WINDOWS / f"{NAME}.exe") as assets:
            self.assertIsNone(assets.testzip())
            self.assertEqual(assets.read("assets/Größe 1.txt"), b"for players")
            self.assertEqual({"assets/.secret", "assets/hero.PSD"} & set(assets.namelist()), set())
        self.assertNotIn(b"not for players", (WEB / f"{NAME}.data").read_bytes())
        self.assertEqual(said["all"].count("  Left out hero.PSD, a working file\n"), 1)

    def test_linux_needs_only_the_glibc_that_was_printed(self):
        newest = {}
        for call, folder in (("all", LINUX), ("plain", PLAIN)):
            facts = run("readelf", "--dynamic", "--version-info", folder / NAME)
            for library in re.findall(r"NEEDED.*\[(.*)\]", facts):
                self.assertRegex(library, r"^(lib(c|m|dl|pthread|rt)\.so|ld-linux)")
            newest[call] = max(map(int, re.findall(r"GLIBC_2\.(\d+)", facts)))
            self.assertIn(f"It needs glibc 2.{newest[call]} or newer.\n", said[call])
        self.assertLessEqual(newest["all"], 31)
        self.assertIn("tickwell setup zig", said["plain"])

    def test_windows_needs_only_the_systems_libraries(self):
        headers = run("x86_64-w64-mingw32-objdump", "-p", WINDOWS / f"{NAME}.exe").lower()
        imports = set(re.findall(r"dll name: (\S+)\.dll", headers))
        self.assertIn("kernel32", imports)
        self.assertLessEqual(imports, SYSTEM_DLLS)

    def test_windows_has_the_name_version_and_icon_as_resources(self):
        run("x86_64-w64-mingw32-objcopy", "-O", "binary", "-j", ".rsrc", WINDOWS / f"{NAME}.exe", "resources")
        resources = (WORK / "resources").read_bytes()
        self.assertRegex(resources, re.escape("ProductName\0".encode("utf-16-le")) + b"\0*" +
                         re.escape(f"{ODD_NAME}\0".encode("utf-16-le")))
        self.assertIn(struct.pack("<IIHHHH", 0xFEEF04BD, 0x10000, 5, 2, 0, 1), resources)
        largest = Image.open(io.BytesIO(resources[resources.rindex(b"\x89PNG"):]))
        self.assertEqual((largest.size, largest.getpixel((128, 128)), largest.getpixel((128, 10))),
                         ((256, 256), (*ICON_COLOUR, 255), (0, 0, 0, 0)))

    def test_the_title_is_read_from_each_kind_of_program(self):
        for folder in (LINUX, PLAIN, WINDOWS, WEB):
            text = (folder / "LICENSES.txt").read_text(encoding="utf-8")
            self.assertEqual(text.partition(" is made with")[0], ODD_NAME)

    def test_the_notices_are_of_what_is_linked(self):
        always = {"Tickwell", "Expat", "libdeflate", "utf8proc", "xxHash", "MiniZip", "zlib"}
        self.assertEqual(noticed(LINUX), always)
        self.assertEqual(noticed(WINDOWS), always | {"MinGW"})
        self.assertEqual(noticed(WEB), always | {"Emscripten", "musl"})
        program = (LINUX / NAME).read_bytes()
        traces = {b"incorrect header check": True, b"ISO-8859-1": True, b"vorbis\0": False, b"psnames": False,
                  b"GIF89a": False}
        self.assertEqual({trace: trace in program for trace in traces}, traces)

    def test_each_replays_the_games_test_to_the_same_picture(self):
        renamed = shutil.copy(LINUX / NAME, WORK / "renamed")
        commands = [[renamed], [PLAIN / NAME], [WINE, WINDOWS / f"{NAME}.exe"]]
        results = {(run(*command, *REPLAY, "--screenshot", "shot.png"), (WORK / "shot.png").read_bytes())
                   for command in commands}
        self.assertEqual(len(results), 1, [output for output, _ in results])
        self.assertRegex(results.pop()[0], r"^tick 600 hash \w+\n$")


class Playing(desktop.DesktopTest):
    def play(self, program, launcher=""):
        os.environ.update(PLAY_PROGRAM=str(program), PLAY_LAUNCHER=str(launcher))
        game = self.start()
        window = game.window()
        window.wait_to_show("the hero in the middle", lambda picture: 0.45 < hero_x(picture) < 0.55)
        self.hold("Right")
        window.wait_to_show("the hero at the right", lambda picture: hero_x(picture) > 0.7)

        self.assertIn("Zoë's \"big\" <game>", desktop.xdotool("getwindowname", window.number))
        icon = desktop.run("xprop", "-id", window.number, "-notype", "32c", "_NET_WM_ICON")
        self.assertIn(str(int.from_bytes(bytes((255, *ICON_COLOUR)), "big")), icon)
        self.close(game, window)

    def test_linux(self):
        self.play(LINUX / NAME)

    def test_windows(self):
        self.play(WINDOWS / f"{NAME}.exe", WINE)


if __name__ == "__main__":
    unittest.main()
