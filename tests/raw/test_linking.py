"""Each kind of program links only what it uses."""

import functools
import os
import re
import subprocess
import unittest
from pathlib import Path

CONSOLE = Path(os.environ["PLAY_PROGRAM"])
BUILD = CONSOLE.parents[1]
OBJECTS = (BUILD / "tests/engine_objects.txt").read_text(encoding="utf-8").splitlines()

WINDOW = r"platform/(linux|sdl|headless)/|platform/events|app/window"
# draw/smooth.c only reads state.
RENDERER = r"render/(gl|soft)/|draw/(?!smooth)"
AUDIO = r"audio/|app/(speaker|synth)"
SIMULATION = r"sim/"


@functools.cache
def functions_in(*files):
    listing = subprocess.run(["nm", "--defined-only", "--extern-only", *files], check=True,
                             capture_output=True, text=True).stdout
    return set(re.findall(r" T (\w+)", listing))


def linked(program, part):
    """The functions that a program has from the engine's files that match."""
    files = [path for path in OBJECTS if re.search(rf"tickwell\.dir/(\./|__/\w+/)?({part})", path)]
    assert files, f"no file matches {part}"
    return functions_in(*files) & functions_in(BUILD / program)


class Linking(unittest.TestCase):
    def test_a_game_has_every_part_so_these_tests_can_see_them(self):
        for part in (WINDOW, RENDERER, AUDIO, SIMULATION):
            self.assertTrue(linked("bin/hello", part), part)

    def test_a_console_program_has_no_window_renderer_or_audio(self):
        self.assertEqual(linked("bin/console", f"{WINDOW}|{RENDERER}|{AUDIO}|render/"), set())
        self.assertTrue(linked("bin/console", SIMULATION))

    def test_a_window_of_pixels_has_no_renderer_mixer_simulation_or_assets(self):
        unused = f"{RENDERER}|{AUDIO}|{SIMULATION}|assets/|formats/"
        self.assertEqual(linked("tests/bin/only_pixels", unused), set())

    def test_a_game_has_raw_pixels_and_samples_only_if_it_uses_them(self):
        for part in ("app/synth", "audio/fading_ring", "draw/pixels", "data/blit"):
            self.assertTrue(linked("bin/gradient", part), part)
            self.assertEqual(linked("bin/hello", f"{part}|app/window|app/runner"), set())

    def test_a_game_reads_dropped_files_and_checks_links_only_if_it_uses_them(self):
        for part in ("local/drops", "sim/drops", "sim/link", "data/link"):
            self.assertTrue(linked("bin/screen", part), part)
            self.assertEqual(linked("bin/hello", part), set())

    def test_the_controls_on_screen_bring_no_layout_of_text(self):
        self.assertTrue(linked("bin/hello", "app/touch_paint"))
        self.assertTrue(linked("bin/touch", "draw/text/"))
        self.assertEqual(linked("bin/hello", "draw/text/|app/touch_font"), set())

    def test_the_console_example_draws_the_way_through_its_maze_with_no_display(self):
        lines = subprocess.run([CONSOLE], check=True, capture_output=True, text=True, cwd="/",
                               env={}).stdout.splitlines()
        maze = (BUILD / "bin/console.assets/mazes/1.maze").read_text(encoding="utf-8").split()
        self.assertEqual([re.sub(r"[( ]", ".", line[::2]) for line in lines[:-1]], maze)
        way = {(x, y) for y, line in enumerate(lines[:-1]) for x, mark in enumerate(line[::2]) if mark == "("}
        ends = {(x, y) for x, y in way if len({(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)} & way) != 2}
        self.assertEqual(ends, {(0, 0), (14, 7)})
        self.assertEqual(lines[-1], f"The way out takes {len(way) - 1} steps.")


if __name__ == "__main__":
    unittest.main()
