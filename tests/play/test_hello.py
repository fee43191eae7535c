"""The first program, examples/hello.c, in a real window."""

import unittest

import numpy as np

from desktop import SCREEN, DesktopTest, shows_text, wait_for, xdotool

CANVAS = (960, 540)
RADIUS = 24


def find_circle(picture):
    """Its centre and its radii, in pixels; None unless there is one white ellipse."""
    rows, columns = np.nonzero(picture.min(axis=2) > 127)
    if len(rows) == 0:
        return None
    radii = (np.ptp(columns) + 1) / 2, (np.ptp(rows) + 1) / 2
    if abs(len(rows) / (np.pi * radii[0] * radii[1]) - 1) > 0.08:
        return None
    return np.array([columns.mean() + 0.5, rows.mean() + 0.5, *radii])


def shows_circle_in_the_middle(picture):
    height, width = picture.shape[:2]
    radius = RADIUS * min(width / CANVAS[0], height / CANVAS[1])
    circle = find_circle(picture)
    return circle is not None and np.abs(circle - (width / 2, height / 2, radius, radius)).max() <= 1


class Hello(DesktopTest):
    def open(self, *arguments, **environment):
        self.game = self.start(*arguments, **environment)
        self.window = self.game.window()
        self.expect_circle_in_the_middle()

    def expect_circle_in_the_middle(self):
        self.window.wait_to_show("a circle in the middle", shows_circle_in_the_middle)

    def push(self, key, axis, sign):
        """Holds the key until the circle has gone 10 pixels that way, and no other."""
        def settled():
            circle = find_circle(self.window.picture())
            return circle is not None and np.array_equal(circle, find_circle(self.window.picture())) \
                and [circle]

        def moved(picture):
            circle = find_circle(picture)
            return circle is not None and (circle - start)[axis] * sign > 10
        start = wait_for("the circle to rest", settled)[0]
        self.hold(key)
        end = find_circle(self.window.wait_to_show("the circle to move", moved))
        xdotool("keyup", key)
        self.assertAlmostEqual(end[1 - axis], start[1 - axis], delta=1)

    def works(self, renderer):
        self.open("--renderer", renderer)
        for size in ((900, 300), (500, 700)):
            self.window.resize(*size)
            self.expect_circle_in_the_middle()
        for keys in ("F11", "alt+Return"):
            xdotool("key", keys)
            wait_for("fullscreen", lambda: self.window.area() == (0, 0, *SCREEN))
            self.expect_circle_in_the_middle()
            xdotool("key", keys)
            wait_for("the window again", lambda: self.window.size() == (500, 700))
            self.expect_circle_in_the_middle()
        self.push("d", 0, 1)
        self.push("Up", 1, -1)
        self.close(self.game, self.window)

    def test_the_circle_stays_round_and_centred_and_moves_with_gl(self):
        self.works("gl")

    def test_the_circle_stays_round_and_centred_and_moves_in_software(self):
        self.works("soft")

    def test_it_runs_with_no_gl_and_no_sound_card(self):
        self.open(MESA_GL_VERSION_OVERRIDE="2.1", **self.without_sound_card())
        self.push("s", 1, 1)
        self.close(self.game, self.window)
        self.assertRegex("\n".join(self.game.lines), "drawing in software")

    def test_a_fatal_error_is_shown_to_the_player(self):
        game = self.start("--record", "no folder/run")
        game.window().wait_to_show("dark text", shows_text)
        xdotool("key", "Return")
        self.assertEqual(game.end(), 1)
        self.assertIn("no folder/run", game.lines[-1])


if __name__ == "__main__":
    unittest.main()
