"""Writes the pictures in ../assets. Run it as `PYTHONPATH=tools python3 FILE`."""

from pathlib import Path

import numpy as np

from art.aseprite_file import Slice, encode
from art.palette import Ramp, colour_table
from art.picture import Mask, Picture, sheet, shifted

ASSETS = Path(__file__).parent.parent / "assets"
FRAME = 16


def lit(picture: Picture, mask: Mask, ramp: Ramp, tone: int = 3) -> None:
    """Fills a shape, with light from the top left."""
    picture.paint(mask, ramp, tone)
    picture.shade(mask & ~shifted(mask, 1, 1), 1)
    picture.shade(mask & ~shifted(mask, -1, -1), -1)


def oval(p: Picture, x: float, y: float, across: float, down: float) -> Mask:
    return np.asarray(np.hypot((p.x - x) / across, (p.y - y) / down) <= 1)


def box(p: Picture, x: float, y: float, across: float, down: float) -> Mask:
    return np.asarray((abs(p.x - x) <= across) & (abs(p.y - y) <= down))


def potion(ramp: Ramp, width: float, height: float) -> Picture:
    p = Picture(16, 16)
    body = oval(p, 0, 7 - height, width, height)
    lit(p, body | box(p, 0, -3, 1.5, 2), Ramp.STEEL, 4)
    lit(p, body & (p.y > 7.5 - 1.6 * height), ramp)
    lit(p, box(p, 0, -6, 1.5, 0.5), Ramp.BONE)
    p.paint(box(p, 2 - width, 6 - height, 0.6, 0.6), ramp, 5)
    return p


def sword() -> Picture:
    p = Picture(16, 16)
    along, across = (p.x - p.y) / 2, (p.x + p.y) / 2
    p.paint((abs(across) <= 0.5) & (along > -3) & (along <= 6.5), Ramp.STEEL, 4 - 2 * across)
    p.paint((abs(across) <= 0.5) & (along <= -3) & (along >= -6.5), Ramp.BONE, 2)
    lit(p, (abs(across) <= 2.5) & (abs(along + 2.75) <= 0.3), Ramp.GOLD, 4)
    return p


def shield() -> Picture:
    p = Picture(16, 16)
    lit(p, oval(p, 0, -2, 6, 9) & (p.y > -6), Ramp.STEEL)
    face = oval(p, 0, -2, 4.8, 7.5) & (p.y > -5)
    p.paint(face, Ramp.BLUE, 2 + (p.x < 0))
    p.paint(face & ((abs(p.x) < 1) | (abs(p.y + 2) < 1)), Ramp.GOLD, 4)
    return p


def helmet() -> Picture:
    p = Picture(16, 16)
    lit(p, oval(p, 0, -5, 2, 2), Ramp.RED)
    lit(p, oval(p, 0, 1, 5.8, 5) | box(p, 0, 4, 5.5, 2.5), Ramp.STEEL)
    p.paint(box(p, 0, 1.5, 3.5, 0) | box(p, 0, 4, 0.5, 2.5), Ramp.STEEL, 0)
    return p


def ring() -> Picture:
    p = Picture(16, 16)
    lit(p, oval(p, 0, 2, 5, 5) & ~oval(p, 0, 2, 3, 3), Ramp.GOLD, 4)
    lit(p, np.asarray(abs(p.x) + abs(p.y + 4) <= 3), Ramp.PINK)
    return p


def key() -> Picture:
    p = Picture(16, 16)
    bow = oval(p, -3.5, 0, 3.6, 3.6) & ~oval(p, -3.5, 0, 1.5, 1.5)
    lit(p, bow | box(p, 3, 0, 3.5, 0.5) | box(p, 6, 2, 0.5, 1.5) | box(p, 3, 1.5, 0.5, 1), Ramp.GOLD, 4)
    return p


def bread() -> Picture:
    p = Picture(16, 16)
    loaf = oval(p, 0, 1.5, 7, 5) & (p.y < 5)
    lit(p, loaf, Ramp.GOLD, 2)
    p.paint(loaf & ((p.x + p.y) % 4 == 0) & (abs(p.y + 0.5) < 2) & (abs(p.x) < 5), Ramp.BONE, 4)
    return p


def apple() -> Picture:
    p = Picture(16, 16)
    p.paint(box(p, -0.5, -4.5, 0, 1.5), Ramp.BONE, 2)
    lit(p, oval(p, -1.5, 1.5, 4, 5) | oval(p, 1.5, 1.5, 4, 5), Ramp.RED)
    lit(p, oval(p, 2, -5, 2.2, 1.1), Ramp.GREEN)
    p.paint(box(p, -2.5, 0, 0, 0.5), Ramp.RED, 5)
    return p


def cheese() -> Picture:
    p = Picture(16, 16)
    lit(p, box(p, 0, 0, 6.5, 5.5) & (p.y > -2 - p.x / 2), Ramp.GOLD, 4)
    p.paint(oval(p, 3, -1, 1, 1) | oval(p, -2, 3, 1, 1) | oval(p, 3, 3, 1, 1), Ramp.GOLD, 2)
    return p


def coin() -> Picture:
    p = Picture(16, 16)
    lit(p, oval(p, 0, 0, 5.2, 5.2), Ramp.GOLD, 4)
    p.paint(box(p, 0, 0, 0.5, 2.5), Ramp.GOLD, 2)
    return p


def keeper(blinks: bool) -> Picture:
    """An owl in a pointed hat."""
    p = Picture(32, 32)
    lit(p, oval(p, 0, 7, 11.5, 12) & (p.y < 15), Ramp.BONE, 2)
    p.paint(oval(p, 0, 15, 7, 6) & (p.y < 15), Ramp.BONE, 4 - ((p.x + 2 * p.y) % 4 < 1))
    for side in (-5, 5):
        p.paint(oval(p, side, 3, 5, 4.6), Ramp.BONE, 5)
        if blinks:
            p.paint(box(p, side, 3.5, 2.5, 0), Ramp.BONE, 0)
        else:
            p.paint(oval(p, side, 3, 3, 3), Ramp.GOLD, 3)
            p.paint(oval(p, side, 3, 1.8, 1.8), Ramp.INK, 0)
            p.paint(box(p, side - 0.5, 2.5, 0, 0), Ramp.BONE, 5)
    lit(p, np.asarray((abs(p.x) <= (10 - p.y) / 2.5) & (p.y > 5)), Ramp.GOLD)
    cone = np.asarray((abs(p.x - (p.y + 4) ** 2 / 30) <= (p.y + 16) / 1.7) & (p.y < -3) & (p.y > -15))
    lit(p, cone, Ramp.VIOLET, 2)
    p.paint(cone & (abs(p.y + 6) < 1), Ramp.GOLD, 4)
    lit(p, oval(p, 0, -3, 14.5, 2.1), Ramp.VIOLET, 2)
    return p


def frame(rim: Ramp, tones: list[int], inside: Ramp, tone: int, studs: bool) -> Picture:
    """`tones` are the rim's, from the outside in."""
    p = Picture(FRAME, FRAME)
    across, down = (FRAME - 1) / 2 - abs(p.x), (FRAME - 1) / 2 - abs(p.y)
    depth = np.minimum(np.minimum(across, down), across + down - 1)
    p.paint(depth >= 0, inside, tone)
    for step, rim_tone in enumerate(tones):
        p.paint(depth == step, rim, rim_tone)
    if studs:
        p.paint((across < 4) & (down < 4) & (depth > 0) & (depth < 3), Ramp.GOLD, 3)
    return p


def write_frames() -> None:
    frames = {"panel": frame(Ramp.BONE, [0, 2, 1], Ramp.RUST, 2, True),
              "button": frame(Ramp.RUST, [1, 5], Ramp.RUST, 4, False),
              "focused": frame(Ramp.GOLD, [4, 2], Ramp.RUST, 5, False),
              "well": frame(Ramp.RUST, [4, 0], Ramp.RUST, 1, False)}
    whole = sheet(list(frames.values()))
    slices = [Slice(name, [(0, (i * FRAME, 0, FRAME, FRAME))], (5, 5, 6, 6)) for i, name in enumerate(frames)]
    pixels = colour_table()[whole.ramp, whole.tone].tobytes()
    (ASSETS / "frames.aseprite").write_bytes(encode((whole.width, whole.height), [(pixels, 100)], [], slices))


def main() -> None:
    potions = [potion(Ramp.RED, 5, 5), potion(Ramp.BLUE, 5, 5), potion(Ramp.GREEN, 3.6, 5.4),
               potion(Ramp.GOLD, 6, 4.4), potion(Ramp.VIOLET, 3.6, 5.4), potion(Ramp.PINK, 6, 4.4)]
    others = [sword(), shield(), helmet(), ring(), key(), bread(), apple(), cheese(), coin()]
    sheet([icon.outlined() for icon in potions + others]).save(ASSETS / "icons.png")
    sheet([keeper(False).outlined(), keeper(True).outlined()]).save(ASSETS / "keeper.png")
    write_frames()


if __name__ == "__main__":
    main()
