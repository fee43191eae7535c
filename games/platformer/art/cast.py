"""The fox, the enemies and the things that move, as tagged Aseprite files. All face right."""
import math
from pathlib import Path

from art import aseprite_file
from art.palette import Ramp, colour_table
from art.picture import Picture
from art.relief import decal, dome, glow, plate, score
from art.shapes import Point, box, disc, limb, oval, polygon, stroke, union

KEY = {"012345": Ramp.BONE, "uvwxyz": Ramp.GOLD, "ABCDEF": Ramp.RED, "abcdef": Ramp.BLUE}

# A tag's frames, and the milliseconds of each.
Clips = dict[str, tuple[list[Picture], int]]

HEAD = """
.11......11....
.1v1....1v1....
.wEwv...wEw....
.wFExxxxxww....
.wxxxyyyxxxw...
.wxxyyxxxxxxw..
{}
5wwx55555xx555#
.4555555555554.
..444555533....
"""
EYES = {
    "open": "wwxxxx5#xxx5#.. wxxxxx##xxx##.. wwxxxx##xxx##x#",
    "shut": "wwxxxxxxxxxxw.. wxxxxxxxxxxxx.. wwxxx###xxx##x#",
    "sore": "wwxxx##xxxxx#.. wxxxxxx#xxx#x.. wwxxx##xxxxx#x#",
}


FROG = """
.......eee..ee....
......e555ed55d...
......e5##dd5#d...
....eed5##dd5#d...
...eefedddddddde..
..eeeddddddddddde.
.eddbdddbdddddddd.
.dbddddddbbbbbbb..
"""
SITTING = """
ddddbdddyzzzzzy...
ceeeccdcyzzzzy....
deedccdcyyyyc.....
cddccbdcxxxbc.....
bcccb.dc...cc.....
.xyyyx.yyx.xyx....
"""
LEAPING = """
.dddbdddyzzzzzydc.
.deeccddczzzzy.cyy
.edccyyddyyx......
.dcbxxx.cyy.......
ddc.cb............
dc.cb.............
yx.xx.............
y..x..............
"""


def fox(bob: int, feet: tuple[Point, Point], hand: Point, tail: float, wind: float,
        eyes: str = "open") -> Picture:
    """`feet` and `hand` are measured from the ground; `tail` is its angle above the horizontal."""
    picture = Picture(32, 32)
    ground = 13.5
    hip, neck = ground - 4 + bob, ground - 8.5 + bob
    brush = (limb((0, 0), (-6, -0.5), 1.2, 3.1) | limb((-6, -0.5), (-10.5, -2), 3.1, 0.7))
    dome(picture, brush.turned(tail).moved(-2, hip), Ramp.GOLD, 2.4, 2.2)
    picture.paint((brush & disc(-12, -2, 4.6)).turned(tail).moved(-2, hip).mask(picture), Ramp.BONE, 5)
    scarf = stroke(0.9, (-2, neck), (-5, neck - wind * 0.5), (-9, neck - wind))
    plate(picture, scarf, Ramp.BLUE, 3)
    for (x, y), tone, root in zip(feet, (1, 2), (1.5, -1)):
        picture.paint(limb((root, hip), (x, ground + y - 0.5), 1.4, 1).mask(picture), Ramp.GOLD, tone)
        picture.paint(oval(x + 0.7, ground + y + 0.4, 2, 1.1).mask(picture), Ramp.BONE, tone)
    dome(picture, oval(0, hip - 2, 3.9, 3.9), Ramp.GOLD, 2.6, 2.5)
    picture.paint(oval(2, hip - 1.2, 1.8, 2.4).mask(picture), Ramp.BONE, 4.6)
    plate(picture, limb((-3, neck), (3.5, neck + 0.4), 1.3, 1.3), Ramp.BLUE, 3)
    picture.stamp(Picture.from_text(HEAD.format(EYES[eyes]), KEY), 10, 8 + bob)
    paw = (hand[0], ground + hand[1] + bob)
    picture.paint(limb((-1, neck + 2.5), paw, 1, 1).mask(picture), Ramp.GOLD, 2)
    picture.paint(disc(*paw, 1.2).mask(picture), Ramp.BONE, 1)
    return picture.outlined(Ramp.RED)


def _stride(phase: float) -> Picture:
    def foot(angle: float) -> Point:
        return 4.5 * math.cos(angle), min(0, 3 * math.sin(angle))

    feet = (foot(phase + math.pi), foot(phase))
    return fox(-round(abs(math.cos(phase))), feet, (-3.5 * math.cos(phase), -4.5),
               0.2 + 0.2 * math.sin(2 * phase), 1.5 + 1.5 * math.cos(2 * phase))


def hero() -> Clips:
    stand = ((2.5, 0), (-2, 0))
    idle = [fox(index // 2 % 2, stand, (-2, -4), 0.55 + 0.15 * math.sin(index * math.pi / 2), -2,
                "shut" if index == 10 else "open") for index in range(12)]
    return {
        "idle": (idle, 160),
        "run": ([_stride(index * math.tau / 8) for index in range(8)], 55),
        "jump": ([fox(-1, ((4, -3), (-3, 0)), (-5, -5), -0.3, wind) for wind in (-3, -1.5)], 90),
        "fall": ([fox(-1, ((3.5, 0), (-3, -2)), (-5.5, -9), 0.8, wind) for wind in (5, 7)], 90),
        "hurt": ([fox(0, ((6, -3), (3, -1)), (-6, -8), tail, 4, "sore") for tail in (0.1, 0.4)], 80),
        "cheer": ([fox(bob, stand, (-6, -9 + bob), 0.6 + bob * 0.3, 2, "shut") for bob in (0, -1)], 180),
    }


def _eye(picture: Picture, x: float, y: float) -> None:
    picture.paint(box(x - 1, y - 1, x + 1, y + 1).mask(picture), Ramp.STEEL, 5)
    picture.paint(box(x, y, x + 1, y + 1).mask(picture), Ramp.INK, 0)


def beetle(phase: float) -> Picture:
    picture = Picture(24, 24)
    for leg in range(3):
        swing = 1.8 * math.sin(phase + leg * math.pi)
        hip = leg * 4 - 5
        picture.paint(stroke(0.9, (hip, 6), (hip + swing, 10.3)).mask(picture), Ramp.VIOLET, 2)
    lift = round(math.sin(2 * phase + 1) * 0.6)
    dome(picture, limb((7, 3), (9.5, -2 + lift), 1.6, 0.6), Ramp.BONE, 4, 1)
    dome(picture, disc(6, 4.5, 3.8), Ramp.VIOLET, 2.4, 3)
    dome(picture, (oval(-2.5, 5, 7.6, 8) & box(-12, -9, 12, 7)).moved(0, lift * 0.5), Ramp.RED, 2.7, 5)
    for x, y in ((-6, 3.5), (-1, 0.5), (0.5, 4.5)):
        score(picture, disc(x, y + lift * 0.5, 1.5), -2)
    _eye(picture, 7.5, 4.5)
    return picture.outlined()


def hedgehog(phase: float) -> Picture:
    picture = Picture(24, 24)
    for side in (-1, 1):
        plate(picture, oval(side * 3 + side * 1.5 * math.sin(phase), 9.8, 2, 1), Ramp.BONE, 3)
    for index in range(8):
        spine = limb((0, 0), (9.6, 0), 3, 0.2).turned(-0.75 - index * 0.36 + 0.07 * math.sin(phase))
        picture.paint(spine.moved(-1, 5).mask(picture), Ramp.STEEL,
                      ((picture.x + 1)**2 + (picture.y - 5)**2)**0.5 * 0.55 + 0.2 + index % 2 * 0.6)
    dome(picture, oval(-1, 5.5, 5.6, 3.8), Ramp.VIOLET, 2.2, 3)
    dome(picture, limb((4, 5.5), (9, 6.8), 3.3, 1), Ramp.BONE, 4, 2)
    picture.paint(disc(9.5, 6, 0.9).mask(picture), Ramp.RED, 2)
    picture.paint(box(5.5, 4.5, 5.6, 5.5).mask(picture), Ramp.INK, 0)
    return picture.outlined()


def frog(leaps: bool, throat: float) -> Picture:
    picture = Picture(24, 24)
    picture.stamp(Picture.from_text(FROG + (LEAPING if leaps else SITTING), KEY), 3, 6 if leaps else 9)
    if throat:
        dome(picture, oval(4.5, 6.5, 2 + throat, 1.4 + throat * 0.6), Ramp.GOLD, 4.4, 1.5)
    return picture.outlined()


def wasp(phase: float) -> Picture:
    picture = Picture(24, 24)
    plate(picture, oval(0, -4.5, 2.2, 4).turned(0.1 - 0.6 * math.sin(phase)).moved(1, 1), Ramp.BLUE, 4)
    picture.paint(limb((-6, 7), (-10, 9.5), 1.2, 0.3).mask(picture), Ramp.STEEL, 5)
    dome(picture, oval(0, 0, 5.8, 4.2).turned(-0.4).moved(-2.5, 5), Ramp.GOLD, 3.7, 3)
    for x in (-5, -1):
        decal(picture, limb((x - 1.5, 1), (x + 1.5, 10), 0.9, 0.9), Ramp.DUSK)
    dome(picture, disc(5, 3, 3.8), Ramp.GOLD, 3.2, 3)
    picture.paint(stroke(0.5, (5.5, -0.5), (7, -3.5), (9, -3.5)).mask(picture), Ramp.VIOLET, 2)
    plate(picture, oval(0, -5, 2.4, 4.6).turned(-0.7 - 0.6 * math.sin(phase)).moved(0, 1), Ramp.BLUE, 5)
    _eye(picture, 6.5, 2.5)
    return picture.outlined()


def spring(height: float) -> Picture:
    picture = Picture(24, 24)
    dome(picture, limb((0, 12), (0, 12 - height), 3, 2.2), Ramp.BONE, 4, 2)
    cap = oval(0, 0, 11.5 - height * 0.35, 6) & box(-12, -8, 12, 1.5)
    dome(picture, cap.moved(0, 11 - height), Ramp.PINK, 2.2, 4)
    spots = union(disc(-4.5, -1.5, 1.5), disc(0.5, -3.5, 1.6), disc(5, -1, 1.4))
    picture.paint(spots.moved(0, 11 - height).mask(picture) & picture.solid, Ramp.PINK, 5)
    return picture.outlined()


def _flame(picture: Picture, x: float, y: float, size: float, phase: float) -> None:
    tongues = []
    for side in (-1, 0, 1):
        sway = side * 0.6 + 0.3 * math.sin(phase + side * 2)
        reach = 2.3 - abs(side) * 0.8 + 0.35 * math.cos(phase + side * 2.6)
        tongues.append(limb((x + side * size * 0.35, y), (x + size * sway, y - size * reach),
                            size * 0.75, 0.3))
    glow(picture, union(*tongues), Ramp.FIRE, 1.9, 4 / size)


def lantern(phase: float | None) -> Picture:
    picture = Picture(32, 40)
    plate(picture, box(-7.5, -16, -5, 19) | box(-9, -16, 6, -14), Ramp.BONE, 2)
    plate(picture, box(-10, 16, -3, 20), Ramp.STEEL, 3)
    plate(picture, box(3.5, -14, 4.5, -10) | polygon((4, -13), (10, -8), (-2, -8)), Ramp.STEEL, 2)
    plate(picture, box(-1, -8, 9, 3), Ramp.STEEL, 2)
    if phase is None:
        picture.paint(box(0, -7, 8, 1).mask(picture), Ramp.STEEL, 0)
        score(picture, limb((1.5, -3), (4, -6), 0.5, 0.5), 2)
    else:
        picture.paint(box(0, -7, 8, 1).mask(picture), Ramp.GOLD, 2)
        _flame(picture, 4, -1.5, 2.4, phase)
    return picture.outlined()


def beacon(phase: float | None) -> Picture:
    picture = Picture(40, 64)
    if phase is not None:
        _flame(picture, 0, -4, 8, phase)
    for side in (-1, 1):
        plate(picture, limb((side * 7, 0), (-side * 4, -5), 1.5, 1.5), Ramp.BONE, 2 if phase is None else 0)
    dome(picture, box(-6, 6, 6, 28), Ramp.STEEL, 3, 5)
    for y in (13.5, 19.5):
        score(picture, box(-6, y, 6, y + 0.1))
    plate(picture, box(-10, 24, 10, 28), Ramp.STEEL, 3)
    plate(picture, box(-14, 28, 14, 32), Ramp.STEEL, 3)
    dome(picture, oval(0, -1, 13, 9) & box(-14, -1, 14, 9), Ramp.GOLD, 2.8, 5)
    plate(picture, box(-14, -2, 14, 1), Ramp.GOLD, 3.6)
    return picture.outlined()


def _write(path: Path, clips: Clips) -> None:
    frames: list[tuple[bytes, int]] = []
    tags = []
    for name, (pictures, milliseconds) in clips.items():
        tags.append(aseprite_file.Tag(name, len(frames), len(frames) + len(pictures) - 1))
        frames += [(colour_table()[picture.ramp, picture.tone].tobytes(), milliseconds)
                   for picture in pictures]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(aseprite_file.encode((pictures[0].width, pictures[0].height), frames, tags))


def cast() -> dict[str, Clips]:
    cycle = [index * math.tau / 6 for index in range(6)]
    return {
        "fox": hero(),
        "beetle": {"move": ([beetle(phase) for phase in cycle], 90)},
        "hedgehog": {"move": ([hedgehog(phase) for phase in cycle], 80)},
        "frog": {"sit": ([frog(False, throat) for throat in (0, 0.6, 1.3, 0.6)], 140),
                 "move": ([frog(True, 0)], 100)},
        "wasp": {"move": ([wasp(phase) for phase in cycle], 35)},
        "spring": {"rest": ([spring(6)], 100),
                   "bounce": ([spring(height) for height in (3, 12, 9, 5, 7)], 55)},
        "lantern": {"dark": ([lantern(None)], 100), "lit": ([lantern(phase) for phase in cycle], 90)},
        "beacon": {"dark": ([beacon(None)], 100), "lit": ([beacon(phase) for phase in cycle], 80)},
    }


def write(folder: Path) -> None:
    for name, clips in cast().items():
        _write(folder / f"{name}.aseprite", clips)
