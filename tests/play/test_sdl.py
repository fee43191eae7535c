"""What only the SDL3 back end does, through tests/platform/probe.c: Wayland, and two pixels to a point."""

import os
import subprocess
import unittest

from desktop import Window, managed_windows, wait_for, xdotool
from test_window import A, MOUSE_LEFT, ProbeTest, of_kind, shows_quarters, tap, typed


class Wayland(ProbeTest):
    def start_compositor(self):
        """Weston, in a window of the desktop. It is 320 by 200 points, which its one client fills."""
        others = managed_windows()
        socket = os.path.join(os.environ["XDG_RUNTIME_DIR"], os.path.basename(self.folder) + ".wayland")
        weston = subprocess.Popen(
            ["weston", "--no-config", "--backend=x11-backend.so", "--shell=kiosk-shell.so", "--use-pixman",
             "--width=320", "--height=200", "--scale=2", "--socket=" + os.path.basename(socket)],
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.addCleanup(wait_for, "its window to go", lambda: managed_windows() <= others)
        self.addCleanup(weston.wait)
        self.addCleanup(weston.kill)
        self.window = Window(wait_for("Weston's window", lambda: managed_windows() - others).pop())
        wait_for("Weston's socket", lambda: os.path.exists(socket))
        self.window.activate()
        return socket

    def works_in_device_pixels(self, *arguments):
        socket = self.start_compositor()
        self.probe = self.start("hide-cursor", *arguments, DISPLAY="", WAYLAND_DISPLAY=socket)
        self.probe.until(r"window 640 400 \w+ \d+")
        self.window.wait_to_show("four colours", shows_quarters)
        x, y = self.window.area()[:2]
        # Weston follows the pointer by differences, from a start that can be off, so a distance is measured.
        xdotool("mousemove", x + 90, y + 90, "mousemove", x + 100, y + 100)
        _, start_x, start_y = of_kind(self.events(), "pointer")[-1].split()
        xdotool("mousemove", x + 500, y + 300, "click", 1)
        lines = self.probe.until(f"up {MOUSE_LEFT} 0")
        xdotool("key", "a")
        lines += self.events()
        self.assertEqual(of_kind(lines, "pointer")[-1], f"pointer {int(start_x) + 400} {int(start_y) + 200}")
        self.assertEqual(of_kind(lines, "down", "up"), tap(MOUSE_LEFT) + tap(A))
        self.assertEqual(typed(lines), "a")

    def test_software_works_in_device_pixels(self):
        self.works_in_device_pixels()

    def test_gl_works_in_device_pixels(self):
        self.works_in_device_pixels("gl")


class NoDisplay(ProbeTest):
    def test_it_fails_where_sdl_would_draw_to_nothing(self):
        probe = self.start(DISPLAY="")
        probe.until("failed: can't open the display.*--headless.*")
        self.assertEqual(probe.end(), 1)


if __name__ == "__main__":
    unittest.main()
