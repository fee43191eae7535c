"""The players' ships and the ordinary enemies. Enemies face down the screen."""
import math

from art.palette import Ramp
from art.picture import Picture, sheet
from art.relief import decal, dome, glow, lamp, plate, score
from art.shapes import box, disc, limb, oval, polygon, stroke, symmetric

KEY = {"012345": Ramp.STEEL, "abcdef": Ramp.BLUE, "ABCDEF": Ramp.RED, "uvwxyz": Ramp.GOLD}
# The second ship is warm where the first is cool: gold wings on a pale hull, and a blue canopy.
SECOND_KEY = {**KEY, "012345": Ramp.BONE, "abcdef": Ramp.GOLD, "uvwxyz": Ramp.BLUE}

SHIP = """
.........5
........45
........45
.......345
.......42y
.......4xz
......24xy
..f...c4wx
..4..cd4vw
..4..de452
.24.cde355
.35ddec34d
.4deec534d
4deec5524e
deec54423d
dc44323423
c32..14512
D....1231.
"""


BEETLE = """
....4
...34
...12
..134
..012
.BDEE
BDEFE
CDEED
C00DE
Cyz0D
B0xyC
.BCDD
.4.BC
.5...
..5..
"""


def player(bank: int, key: dict[str, Ramp]) -> Picture:
    """`bank` runs from -2 (hard left) to 2. The low wing shortens and darkens, and the high one shines."""
    level = Picture.from_text(SHIP, key).mirrored()
    hidden = {0: (), 1: (1, 4, 14), 2: (1, 3, 5, 7, 14, 17)}[abs(bank)]
    kept = [x for x in range(level.width) if (x if bank < 0 else level.width - 1 - x) not in hidden]
    level.shade(level.x * (bank or 1) > (0 if bank >= 0 else 1), -1)
    if abs(bank) == 2:
        level.shade(level.x * bank < -4, 1)
    picture = Picture(21, 21)
    picture.stamp(level.columns(kept), 10 - kept.index(9), 1)
    return picture.outlined()


def flame(step: int, ramp: Ramp) -> Picture:
    picture = Picture(11, 13)
    length = (1, 3.5, 2, 5)[step]
    glow(picture, limb((2, -5), (2, length), 1.7, 0.3).paired(), ramp, 2.2, 2)
    return picture


def drone(phase: float) -> Picture:
    """A red beetle that beats its wing cases."""
    picture = Picture(21, 17)
    wing = polygon((-1, 2), (-1, -3), (1, -7.5), (3.8, -4), (3.8, 0), (2, 2.5))
    dome(picture, wing.turned(0.55 + 0.35 * math.sin(phase)).moved(3, 0).paired(), Ramp.RED, 3.2, 2.5)
    body = Picture.from_text(BEETLE, KEY).mirrored()
    body.shade((body.x > 0) & (body.ramp != Ramp.GOLD), -1)
    picture.stamp(body, 6, 1)
    return picture.outlined()


def dart(phase: float) -> Picture:
    """A green fighter with forward-swept wings, which flies in formation."""
    picture = Picture(17, 19)
    flex = math.sin(phase)
    glow(picture, limb((0, -4), (0, -7 - flex), 1.6, 0.4), Ramp.FIRE, 2.6, 1.6)
    wing = polygon((1, -3), (5, -6), (7.3, -2), (6.4 + 0.8 * flex, 5), (4.5, 0), (1, 2))
    dome(picture, wing.paired(), Ramp.GREEN, 3.2, 2)
    dome(picture, symmetric((1, -4), (2.5, -2), (2.2, 3), (0, 8)), Ramp.STEEL, 3.6, 2.5)
    lamp(picture, oval(0, 1, 1.2, 2.2), Ramp.RED, 3, 1.5)
    return picture.outlined()


def spinner(phase: float) -> Picture:
    """Three violet blades about an eye."""
    picture = Picture(19, 19)
    blade = disc(2.6, -2.6, 4.9) - disc(5.4, -0.6, 3.6)
    dome(picture, blade.around(3).turned(-phase / 3), Ramp.VIOLET, 3.6, 2)
    dome(picture, disc(0, 0, 3.9), Ramp.STEEL, 3.6, 3)
    lamp(picture, disc(0, 0, 2.3), Ramp.GOLD, 2.6, 1.2)
    return picture.outlined()


def crab(phase: float) -> Picture:
    """A gunship with a gold shell and working pincers."""
    picture = Picture(31, 27)
    snap = math.sin(phase)
    for index, (x, y) in enumerate(((13, -4), (11, -9))):
        kick = math.sin(phase + index * 2)
        dome(picture, limb((5, -3), (x, y + kick), 1.8, 0.7).paired(), Ramp.STEEL, 3, 1.5)
    glow(picture, limb((3, -8), (3, -11 - snap), 1.6, 0.5).paired(), Ramp.FIRE, 2.6, 1.5)
    dome(picture, limb((6, -1), (10, 2), 2, 2).paired(), Ramp.STEEL, 2.4, 2)
    claw = oval(0, 4, 3.9, 6.3) - limb((0, 5), (-0.5, 11), 0.5, 1.6 + snap)
    dome(picture, claw.turned(0.12 + 0.1 * snap).moved(10.5, 1).paired(), Ramp.GOLD, 2.9, 3)
    dome(picture, box(-1.5, 0, 1.5, 8), Ramp.STEEL, 3, 1.6)
    dome(picture, symmetric((4, -9), (8.5, -5), (8, 0), (4, 4.5)), Ramp.GOLD, 2.9, 5)
    score(picture, stroke(0.45, (4, -8), (4, -6), (8, -4)).paired())
    dome(picture, symmetric((2, -9), (2, -5), (0, -2)), Ramp.RED, 3, 2)
    score(picture, symmetric((0, -1), (6, -3), (5, 1), (0, 3)), -4)
    glow(picture, polygon((1, 1), (5, -2), (4, 1)).paired(), Ramp.BLUE, 4.2 + 0.6 * snap)
    return picture.outlined()


def cruiser(phase: float) -> Picture:
    """A slow warship with two engine pods and a main gun."""
    picture = Picture(45, 43)
    pulse = math.sin(phase)
    jets = limb((15, -13), (15, -18 - pulse), 2.4, 0.6) | limb((3, -15), (3, -19 + pulse), 2, 0.6)
    glow(picture, jets.paired(), Ramp.FIRE, 2.2, 1.5)
    plate(picture, polygon((4, -11), (21, -6), (21, 2), (13, 4), (4, 9)).paired(), Ramp.STEEL, 2)
    score(picture, (box(8, -6, 10, -6) | box(8, -4, 10, -4) | box(8, -2, 10, -2)).paired(), -2)
    dome(picture, box(13.6, 4, 16.4, 14 + pulse).paired(), Ramp.STEEL, 3.3, 1.6)
    dome(picture, box(12.5, -14, 17.5, -8).paired(), Ramp.STEEL, 2.6, 3)
    pod = symmetric((2, -11), (4, -8), (4, 4), (2, 9)).moved(15, 0).paired()
    dome(picture, pod, Ramp.RED, 2.7, 4)
    decal(picture, box(11, 1, 19, 2).paired() & pod, Ramp.BONE)
    score(picture, box(11, -6, 19, -6).paired() & pod)
    dome(picture, box(1.6, 10, 4.4, 20).paired(), Ramp.STEEL, 3, 1.6)
    dome(picture, symmetric((5, -16), (8, -11), (6, -3), (8, 5), (5, 14), (0, 16)), Ramp.STEEL, 3, 4)
    plate(picture, symmetric((0, 7), (5, 4), (4, 10), (0, 14)), Ramp.RED, 3)
    dome(picture, symmetric((2, -15), (4, -11), (2, -7)), Ramp.RED, 2.8, 3)
    lamp(picture, box(-1, -10, 1, -10), Ramp.BLUE, 4.4)
    dome(picture, disc(0, -1, 5.4), Ramp.STEEL, 3, 2)
    lamp(picture, disc(0, -1, 3.3), Ramp.GREEN, 2.2 + 0.7 * pulse, 1)
    glow(picture, disc(20, -2, 0.6).paired(), Ramp.GREEN, 3.5 + 1.5 * pulse, 0)
    return picture.outlined()


def pictures() -> dict[str, Picture]:
    loop = [math.tau * step / 6 for step in range(6)]
    enemies = (drone, dart, spinner, crab, cruiser)
    result = {make.__name__: sheet([make(phase) for phase in loop]) for make in enemies}
    for prefix, key in (("", KEY), ("second_", SECOND_KEY)):
        result[f"{prefix}ship"] = sheet([player(bank, key) for bank in range(-2, 3)])
        result[f"{prefix}flame"] = sheet([flame(step, key["abcdef"]) for step in range(4)])
    return result
