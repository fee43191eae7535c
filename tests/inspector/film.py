"""Makes docs/images/inspector.gif: in haul.c the ship's shield collapses though nothing hit it, and the
inspector traces that to its line. Every key and click is real, and the engine films its own window.

Usage: scripts/with-desktop /usr/bin/python3 tests/inspector/film.py build/debug/tests/bin/haul
"""

import os
import sys
import time
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
sys.path.append(str(CHECKOUT / "tests/play"))
from desktop import Program, xdotool  # noqa: E402

WIDTH, HEIGHT = 896, 504
TRACK_Y = HEIGHT - 60
BLAMED_LINE = (0x45, 0x39, 0x1c)


def press(key, seconds):
    xdotool("key", key)
    time.sleep(seconds)


def drag_back(window):
    start, end = WIDTH - 30, WIDTH * 2 // 5
    xdotool("mousemove", "--window", window.number, start, TRACK_Y, "mousedown", 1)
    for x in range(start, end, -22):
        xdotool("mousemove", "--window", window.number, x, TRACK_Y, "sleep", 0.03)
    xdotool("mouseup", 1, "sleep", 0.3, "mousemove", "--window", window.number, 0, 0)


def main():
    os.environ["PLAY_PROGRAM"] = os.path.abspath(sys.argv[1])
    folder = Path(os.environ["DESKTOP_DIR"])
    (folder / "options.xml").write_text(f"<options><width>{WIDTH}</width><height>{HEIGHT}</height></options>")
    flags = "--renderer soft --seed 1 --options options.xml --gif"
    program = Program([*flags.split(), CHECKOUT / "docs/images/inspector.gif"], folder, {})
    try:
        window = program.window()
        program.until("shield 100")
        xdotool("keydown", "Right")
        program.until("shield 14")
        xdotool("sleep", 0.2, "keyup", "Right", "sleep", 1.2)
        press("F1", 0.2)
        press("p", 0.5)
        drag_back(window)
        press("slash", 0.9)
        xdotool("type", "--delay", 300, "shi shie")
        press("Return", 0.6)
        press("c", 1.4)
        press("n", 1.8)
        press("y", 0)
        window.wait_to_show("the line", lambda picture: (picture == BLAMED_LINE).all(axis=2).sum() > 2000)
        time.sleep(5)
    finally:
        program.process.terminate()
    sys.exit(program.end())


if __name__ == "__main__":
    main()
