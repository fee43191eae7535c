"""Wide, chamfered capitals and digits for logos and banners, at any size."""
from typing import Sequence

import numpy as np

from .palette import Ramp
from .picture import Mask, Picture, shifted
from .shapes import Shape, stroke, union

# Strokes on a grid from 0 to 8 each way: a point is two digits, and a comma lifts the pen.
_ROUND = "20 60 82 86 68 28 06 02 20"
_GLYPHS = {
    "A": "08 03 30 80 88, 05 85", "B": "00 60 72 64 86 68 08 00, 04 64", "C": "80 20 02 06 28 88",
    "D": "00 60 82 86 68 08 00", "E": "80 00 08 88, 04 64", "F": "80 00 08, 04 64",
    "G": "80 20 02 06 28 88 84 54", "H": "00 08, 80 88, 04 84", "I": "40 48, 10 70, 18 78",
    "J": "80 86 68 28 06", "K": "00 08, 80 44 88, 04 44", "L": "00 08 88", "M": "08 00 44 80 88",
    "N": "08 00 88 80", "O": _ROUND, "P": "08 00 70 81 84 75 05", "Q": _ROUND + ", 55 88",
    "R": "08 00 70 81 83 74 04, 44 88", "S": "80 10 01 03 14 74 85 87 78 08", "T": "00 80, 40 48",
    "U": "00 06 28 68 86 80", "V": "00 03 48 83 80", "W": "00 08 44 88 80", "X": "00 88, 80 08",
    "Y": "00 44 80, 44 48", "Z": "00 80 08 88", "0": _ROUND, "1": "21 40 48, 18 78",
    "2": "00 70 81 83 74 14 05 08 88", "3": "00 70 81 87 78 08, 34 84", "4": "00 05 85, 70 78",
    "5": "80 00 04 74 85 87 78 08", "6": "70 10 01 07 18 78 87 85 74 04", "7": "00 80 82 38",
    "8": "10 70 81 87 78 18 07 01 10, 04 84", "9": "18 78 87 81 70 10 01 03 14 84",
}


def words(text: str, width: float, height: float, weight: float, gap: float) -> Shape:
    """`text` centred on the origin. `width` and `height` run between the middles of a letter's strokes."""
    advance = width + weight + gap
    strokes = []
    for index, letter in enumerate(text):
        left = (index - (len(text) - 1) / 2) * advance - width / 2
        for line in _GLYPHS[letter].split(",") if letter != " " else ():
            points = [(left + int(at[0]) * width / 8, (int(at[1]) - 4) * height / 8) for at in line.split()]
            strokes.append(stroke(weight / 2, *points))
    return union(*strokes)


def emboss(picture: Picture, face: Mask, bands: Sequence[tuple[Ramp, int]], side: Ramp, depth: int) -> None:
    """Fills `face` with `bands` from top to bottom, lights its upper edges and extrudes it downwards."""
    for step in range(depth, 0, -1):
        picture.paint(shifted(face, 0, step), side, 1 if step < depth or depth == 1 else 0)
    rows = picture.y[face]
    band = np.floor((picture.y - rows.min()) * len(bands) / (rows.max() - rows.min() + 1))
    for index, (ramp, tone) in enumerate(bands):
        picture.paint(face & (band == index), ramp, tone)
    picture.shade(face & ~shifted(face, 0, 1), 2)
    picture.shade(face & ~shifted(face, -1, 0), -1)
