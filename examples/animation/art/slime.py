"""Writes ../assets/slime.aseprite. Run it as `PYTHONPATH=tools python3 FILE`."""

import math
from pathlib import Path

from art import aseprite_file as ase

WIDTH, HEIGHT = 48, 32
CLEAR, RIM, EYE, TONGUE = (0, 0, 0, 0), (22, 68, 62, 255), (16, 24, 40, 255), (240, 104, 128, 255)
SHADES = [(44, 140, 96, 255), (76, 200, 96, 255), (150, 232, 120, 255), (236, 255, 214, 255)]


def pixel(x: int, y: int, squash: float, lift: int, tongue: int) -> tuple[int, int, int, int]:
    wide, tall = 10 * squash, 14 / squash
    above = HEIGHT - lift - y - 0.5
    across, up = (x + 0.5 - WIDTH / 2) / wide, above / tall
    if 29 <= x < 29 + tongue and 3 < above < 5:
        return TONGUE
    # A dome, with its foot rounded off.
    reach = math.hypot(across, (up - 0.3) / 0.7) if up > 0.3 else math.hypot(across, (0.3 - up) ** 2 / 0.13)
    if reach > 1 or up < 0:
        return CLEAR
    if reach > 0.88 or above < 1:
        return RIM
    if x in (24, 25, 29, 30) and abs(above - tall * 0.5) < 1.6:
        return EYE
    gleam = math.hypot(across + 0.35, (up - 0.68) * 1.3)
    return SHADES[sum(gleam < edge for edge in (0.13, 0.36, 0.9))]


def frame(milliseconds: int, squash: float, lift: int = 0, tongue: int = 0) -> tuple[bytes, int]:
    colors = (pixel(x, y, squash, lift, tongue) for y in range(HEIGHT) for x in range(WIDTH))
    return b"".join(map(bytes, colors)), milliseconds


def main() -> None:
    idle = [frame(320, 1), frame(140, 1.06), frame(320, 1.12)]
    hop = [frame(90, 1.25), frame(70, 0.85, 2), frame(110, 0.92, 7), frame(90, 1, 5), frame(60, 0.9, 1)]
    lick = [frame(120, 0.9), frame(50, 1.1, tongue=10), frame(160, 1.15, tongue=18), frame(60, 1, tongue=8)]
    tags = [ase.Tag("idle", 0, 2, ase.PING_PONG), ase.Tag("hop", 3, 7), ase.Tag("lick", 8, 11, repeats=1)]
    tip = ase.Slice("tongue", [(9, (33, 25, 7, 6)), (10, (33, 25, 15, 6)), (11, (0, 0, 0, 0))])
    target = Path(__file__).parent.parent / "assets" / "slime.aseprite"
    target.write_bytes(ase.encode((WIDTH, HEIGHT), idle + hop + lick, tags, [tip]))


if __name__ == "__main__":
    main()
