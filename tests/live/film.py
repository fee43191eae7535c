"""Makes docs/images/live.gif: under `tickwell run`, the platformer's fox misses a jump, the timeline is
dragged back, a number is changed and saved, and the same input makes it. The engine films its own window.

Usage: scripts/with-desktop /usr/bin/python3 tests/live/film.py build/release/bin/tickwell
"""

import os
import shutil
import sys
import time
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
sys.path.append(str(CHECKOUT / "tests/play"))
from desktop import Program, xdotool  # noqa: E402

WIDTH, HEIGHT = 768, 432
TRACK_Y = HEIGHT - 62
INPUT = "150 down right\n194 down z\n240 up z\n"


def replace(path, old, new):
    text = path.read_text()
    assert old in text, f"{path} no longer has {old}"
    path.write_text(text.replace(old, new))


def drag_back(window):
    start, end = WIDTH - 30, WIDTH * 11 // 20
    xdotool("mousemove", "--window", window.number, start, TRACK_Y, "mousedown", 1)
    for x in range(start, end, -10):
        xdotool("mousemove", "--window", window.number, x, TRACK_Y, "sleep", 0.03)
    xdotool("mouseup", 1, "mousemove", "--window", window.number, 0, 0)


def main():
    os.environ["PLAY_PROGRAM"] = os.path.abspath(sys.argv[1])
    game = shutil.copytree(CHECKOUT / "games/platformer", Path(os.environ["DESKTOP_DIR"], "platformer"),
                           ignore=shutil.ignore_patterns("build"))
    added = Path(__file__).with_name("film_set.c").read_text()
    replace(game / "src/main.c", "TW_GAME(State,", added + "TW_GAME(State, .update=direct, .draw=caption,")
    (game / "input.txt").write_text(INPUT)
    (game / "options.xml").write_text(f"<options><width>{WIDTH}</width><height>{HEIGHT}</height></options>")

    flags = "--renderer soft --seed 1 --options options.xml --input input.txt --timeline --gif-from 130 --gif"
    program = Program(["run", "--", *flags.split(), CHECKOUT / "docs/images/live.gif"], game, {})
    try:
        window = program.window()
        program.until("missed")
        xdotool("key", "p", "sleep", 0.6)
        drag_back(window)
        time.sleep(0.3)
        replace(game / "src/rules.c", ".jump_speed = 325", ".jump_speed = 400")
        program.until("made it")
        xdotool("key", "p", "sleep", 1)
    finally:
        program.process.terminate()
    sys.exit(program.end())


if __name__ == "__main__":
    main()
