"""Plays examples/screen.c in a real window."""

import os
import unittest
from pathlib import Path

import numpy as np

from desktop import DesktopTest, cursor_pixels, wait_for, xdotool
from drag_source import DragSource

GROUND, CRATE = (0x1f, 0x3d, 0x3a), (0xf7, 0x90, 0x2f)


def opaque_cursor_pixels():
    return sum(pixel >> 24 & 255 == 255 for pixel in cursor_pixels())


def crate_middle(picture):
    """The x of the crate on the ground, or None."""
    columns = np.flatnonzero((picture[440] == CRATE).all(axis=1))
    return (columns[0] + columns[-1] + 1) / 2 if len(columns) else None


class Screen(DesktopTest):
    def open(self, *flags):
        """The canvas is three times its size, with 120 pixels at each side."""
        self.links = Path(self.folder, "links")
        self.links.touch()
        opener = Path(self.folder, "xdg-open")
        opener.write_text(f'#!/bin/sh\necho "$@" >>{self.links}\n', encoding="utf-8")
        opener.chmod(0o700)
        self.program = self.start("--window", "1200x540", *flags, PATH=f"{self.folder}:{os.environ['PATH']}")
        self.window = self.program.window()
        self.window.wait_to_show("ground at both edges", lambda seen: (seen[470, [0, -1]] == GROUND).all())

    def point(self, x, y):
        xdotool("mousemove", "--window", self.window.number, x, y)

    def test_the_cursor_grows_with_the_canvas_and_a_click_opens_the_link(self):
        self.open("--renderer", "soft")
        self.point(50, 300)
        wait_for("13 pixels at three times", lambda: opaque_cursor_pixels() == 13 * 9)
        self.point(600, 170)
        xdotool("click", 1)
        wait_for("the link", lambda: self.links.read_text(encoding="utf-8") == "https://example.com\n")
        self.window.resize(700, 360)
        self.point(50, 300)
        wait_for("13 pixels at twice", lambda: opaque_cursor_pixels() == 13 * 4)
        self.close(self.program, self.window)

    def test_a_file_lands_beside_the_canvas_and_the_captured_mouse_looks_round_until_a_pause(self):
        self.open("--record", "run.twr")
        file = Path(self.folder, "my notes.txt")
        file.write_text("Hello", encoding="utf-8")
        left, top, _, _ = self.window.area()
        source = DragSource(self.window.number)
        self.assertTrue(source.drop(["text/uri-list"], f"{file.as_uri()}\r\n".encode(), left + 60, top + 400))
        self.window.wait_to_show("a crate", lambda picture: crate_middle(picture) == 60)

        self.point(600, 300)
        xdotool("key", "c")
        wait_for("no cursor", lambda: opaque_cursor_pixels() == 0)
        for moved in (300, 600, 900):
            xdotool("mousemove_relative", "--", -300, 0)
            self.window.wait_to_show("the crate move", lambda seen, x=60 + moved: crate_middle(seen) == x)
        xdotool("key", "Escape")
        wait_for("the cursor back", lambda: opaque_cursor_pixels() > 0)
        self.close(self.program, self.window)

        file.unlink()
        replay = self.start("--headless", "--replay", "run.twr")
        self.assertEqual(replay.end(), 0, replay.lines)


if __name__ == "__main__":
    unittest.main()
