"""Programs that own their loop, in a real window."""

import os
import unittest

from desktop import DesktopTest, xdotool

PLATFORM = os.environ["PLAY_PLATFORM"]


def shows_red_then_green(picture):
    row = picture[len(picture) // 2]
    return tuple(row[len(row) // 2 - 4]) == (255, 0, 0) and tuple(row[len(row) // 2 + 4]) == (0, 255, 0)


class OwnLoop(DesktopTest):
    def open(self, means, **environment):
        self.program = self.start(means, **environment)
        self.window = self.program.window()
        native = {"linux": f"1 {self.window.number}", "windows": "2 0", "sdl": "4 0"}[PLATFORM]
        self.program.until(f"native {native} 1 -")
        self.window.wait_to_show("red and green", shows_red_then_green)

    def resize(self):
        self.window.resize(500, 400)
        self.program.until("resize 500 400 0")
        self.window.wait_to_show("red and green", shows_red_then_green)

    def quit(self, status):
        xdotool("key", "q")
        self.assertEqual(self.program.end(), status, self.program.lines)

    def test_pixels_are_shown_and_every_kind_of_event_arrives(self):
        self.open("pixels")
        self.resize()
        xdotool("mousemove", "--window", self.window.number, 120, 80, "click", 1, "click", 5)
        for line in ("pointer 120 80 0", "button mouse_left 1", "wheel 0 1 ."):
            self.program.until(line)
        xdotool("key", "a")
        for line in ("button a 1", "text 0 0 97"):
            self.program.until(line)
        xdotool("mousemove", "--window", self.window.number, 700, 600)
        self.program.until("left 0 0 0")
        self.window.ask_to_close()
        self.program.until("close 0 0 0")
        xdotool("key", "b")
        self.program.until("button b 1")
        self.close(self.program, self.window)

    def test_a_gfx_draws(self):
        self.open("gfx")
        self.resize()
        self.quit(3)

    def test_its_own_gl_draws_and_has_a_depth_buffer(self):
        self.open("gl")
        self.program.until("depth (24|32)")
        self.resize()
        self.quit(3)

    def test_it_steps_a_game(self):
        self.open("game")
        xdotool("key", "a")
        self.program.until("button a 1")
        self.quit(0)
        self.assertEqual(self.program.lines[-1], "after the loop")

    def test_a_gfx_does_without_gl_and_a_signal_ends_even_a_loop_that_confirms(self):
        self.open("gfx", MESA_GL_VERSION_OVERRIDE="2.1")
        self.program.process.terminate()
        self.assertEqual(self.program.end(), 0)
        self.assertRegex("\n".join(self.program.lines), "(?s)drawing in software.*close 0 0 0")


if PLATFORM != "linux":
    del OwnLoop.test_a_gfx_does_without_gl_and_a_signal_ends_even_a_loop_that_confirms

if __name__ == "__main__":
    unittest.main()
