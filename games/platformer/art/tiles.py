"""Tiles. A tile of ground is painted from the nine cells round it, so edges, corners and slopes all join."""
import math
from functools import cache

import numpy as np

from art.noise import clouds
from art.palette import Ramp
from art.picture import Field, Mask, Picture, grown, shifted
from art.relief import dome, glow, plate, score
from art.shapes import box, disc, limb, oval, polygon, stroke, symmetric

from looks import LIQUID, ROCK, TURF

SIZE = 16
# The height of the ground at a cell's left and right edges.
HEIGHTS = {" ": (0, 0), "#": (16, 16), "/": (0, 16), "\\": (16, 0),
           "a": (0, 8), "b": (8, 16), "c": (16, 8), "d": (8, 0)}


def _cell(letter: str) -> Mask:
    x, y = np.meshgrid(np.arange(SIZE) + 0.5, np.arange(SIZE) + 0.5)
    left, right = HEIGHTS[letter]
    return np.asarray(SIZE - y <= left + (right - left) * x / SIZE)


@cache
def _stones(masonry: bool) -> Field:
    """Tones of lit stones with dark joints, two tiles each way."""
    x, y = np.meshgrid(np.arange(32), np.arange(32))
    random = np.random.RandomState(5)
    if masonry:
        stone = y // 8 * 2 + (x + y // 8 * 6) % 32 // 16
    else:
        middles = [(column * 10.7 + row * 5 + random.uniform(-3, 3), row * 8 + random.uniform(-2.5, 2.5))
                   for row in range(4) for column in range(3)]
        stone = np.argmin([np.hypot((x - u + 16) % 32 - 16, ((y - v + 16) % 32 - 16) * 1.2)
                           for u, v in middles], 0)
    joint = (stone != np.roll(stone, -1, 0)) | (stone != np.roll(stone, -1, 1))
    lit, dark = np.roll(joint, 1, 0), np.roll(joint, -1, 0)
    return np.where(joint, -1.3, random.uniform(-0.3, 0.4, 12)[stone] + 0.9 * lit - 0.5 * dark)


@cache
def ground(around: str, column: int, row: int, masonry: bool) -> Picture:
    """`around` is three rows of three cells. `column` and `row`, 0 or 1, pick the part of the pattern."""
    solid = np.block([[_cell(letter) for letter in around[start:start + 3]] for start in (0, 3, 6)])
    air = ~solid
    solid &= ~((shifted(air, 1, 0) | shifted(air, -1, 0)) & (shifted(air, 0, 1) | shifted(air, 0, -1))
               & (set(around) <= set(" #")))
    depth, reached = np.zeros(solid.shape), ~solid
    for step in range(14):
        depth += ~reached
        reached = grown(reached) if step % 2 else grown(reached) | shifted(grown(reached), 0, 1)
    cover = np.sum([np.all([~shifted(~solid, 0, up) for up in range(step + 1)], 0) for step in range(12)], 0)
    picture = Picture(48, 48)
    x, y = (picture.x + 7.5 + column * SIZE).astype(int) % 32, (picture.y + 7.5 + row * SIZE).astype(int) % 32
    inside = depth / 14
    picture.paint(solid, ROCK, 3.5 - 2.1 * inside + _stones(masonry)[y, x] * (1 - 0.3 * inside))
    picture.paint(solid & (depth == 1), ROCK, 0)
    fringe = np.array([6, 7, 8, 7, 5, 5, 6, 8, 9, 8, 6, 5, 6, 7, 6, 5])[x % 16] - masonry * 2
    picture.shade(solid & (cover <= fringe + 2), -2)
    speckle = clouds(x / 32, y / 32, 8, 1, 3)
    picture.paint(solid & (cover <= fringe), TURF,
                  np.where(cover == fringe, 1.5, 4.9 - cover * 0.42 + speckle))
    picture.paint(solid & (cover <= fringe) & (depth == 1) & (cover > 2), TURF, 1)
    return piece(picture, 1, 1)


def piece(picture: Picture, column: int, row: int) -> Picture:
    tile = Picture(SIZE, SIZE)
    window = np.s_[row * SIZE:(row + 1) * SIZE, column * SIZE:(column + 1) * SIZE]
    tile.ramp, tile.tone = picture.ramp[window], picture.tone[window]
    return tile


def planks(width: int = 48) -> Picture:
    picture = Picture(width, SIZE)
    for x in (-width / 2 + 6, width / 2 - 6):
        plate(picture, box(x - 2, -4, x + 2, 2), Ramp.BONE, 2)
    plate(picture, box(-width / 2 + 1, -8, width / 2 - 1, -3), Ramp.GOLD, 2)
    picture.shade((picture.x % 8 == 7.5) & (picture.y < -2), -1)
    picture.paint((picture.x % 8 == 3.5) & (picture.y == -5.5), Ramp.GOLD, 4)
    return picture.outlined(Ramp.GOLD)


def crate() -> Picture:
    picture = Picture(SIZE, SIZE)
    plate(picture, box(-7, -7, 7, 7), Ramp.GOLD, 1.4)
    picture.shade(picture.x % 4 == 1.5, -1)
    plate(picture, limb((-5, 5), (5, -5), 1.4, 1.4), Ramp.GOLD, 2)
    plate(picture, box(-7, -7, 7, 7) - box(-4, -4, 4, 4), Ramp.GOLD, 2.4)
    picture.paint((np.abs(picture.x) == 5.5) & (np.abs(picture.y) == 5.5), Ramp.BONE, 5)
    return picture.outlined(Ramp.GOLD)


def casket(full: bool) -> Picture:
    picture = Picture(SIZE, SIZE)
    plate(picture, box(-7, -7, 7, 7), Ramp.BLUE if full else Ramp.STEEL, 2.4)
    plate(picture, symmetric((0, -5.5), (4.5, 0), (0, 5.5)),
          Ramp.GOLD if full else Ramp.STEEL, 4 if full else 1)
    return picture.outlined()


def spikes() -> Picture:
    picture = Picture(SIZE, SIZE)
    for x in (-4, 4):
        thorn = symmetric((0.4, -2), (3.3, 8)).moved(x, 0).mask(picture)
        picture.paint(thorn, Ramp.STEEL, np.where(picture.x < x, 5, 3))
        picture.paint(thorn & (picture.y < 1), Ramp.RED, np.where(picture.x < x, 4, 3))
    return picture.outlined()


def liquid(phase: float | None) -> Picture:
    picture = Picture(SIZE, SIZE)
    depth = picture.y + (20 if phase is None else 4 + 1.2 * np.sin(picture.x * math.tau / SIZE + phase))
    picture.paint(depth > 0, LIQUID, np.interp(depth, (0.8, 1.6, 6, 11), (5, 3.6, 2.6, 1.9)))
    ripples = clouds(picture.x / SIZE, picture.y / SIZE * 3, 2, 1, 4)
    picture.shade((depth > 6) & (ripples > 0.45), 1)
    return picture


def coin(turn: float) -> Picture:
    picture = Picture(SIZE, SIZE)
    half = 1.2 + 3.6 * abs(math.cos(turn))
    dome(picture, oval(0, 0, half, 5.4), Ramp.GOLD, 3.8, 1.6)
    if half > 2.5:
        score(picture, oval(0, 0, half - 1.8, 3.4))
        score(picture, box(-0.5, -2, -0.4, 2), 2)
    return picture.outlined(Ramp.GOLD)


def gem(shine: float) -> Picture:
    picture = Picture(SIZE, SIZE)
    body = symmetric((3.5, -5.5), (6.6, -1.5), (0, 6.6)).mask(picture)
    face = np.where(picture.y < -1, 2 + (picture.y + 6) * 0.3, (7.6 - picture.y) * 0.4)
    facet = np.clip(picture.x / face, -1, 1)
    picture.paint(body, Ramp.GREEN, 2.8 - np.trunc(facet) + (picture.y < -1))
    picture.shade(body & (np.abs(picture.x + picture.y - shine) < 1.6), 2)
    return picture.outlined(Ramp.GREEN)


def heart(ramp: Ramp = Ramp.RED, tone: float = 3) -> Picture:
    picture = Picture(SIZE, SIZE)
    plate(picture, (disc(2.7, -2, 3.2) | polygon((0, -1), (5.4, 0), (0, 6))).paired(), ramp, tone)
    score(picture, disc(-3, -2.5, 1.2), 2)
    return picture.outlined()


def tuft(seed: int, bloom: Ramp | None) -> Picture:
    picture = Picture(SIZE, SIZE)
    random = np.random.RandomState(seed)
    for x in random.permutation(np.arange(-6, 7, 2.4)):
        blade = limb((x, 8), (x + random.uniform(-2, 2), random.uniform(2, 6)), 1, 0.4)
        picture.paint(blade.mask(picture), TURF, random.randint(2, 5))
    for x, y in ((-3.5, -0.5), (3.5, 2.5)) if bloom else ():
        picture.paint(stroke(0.5, (x, y), (x, 8)).mask(picture), TURF, 2)
        picture.paint(disc(x, y, 1.6).mask(picture), bloom or TURF, 4)
        picture.paint(disc(x, y, 0.5).mask(picture), Ramp.GOLD, 5)
    return picture


def vine(seed: int) -> Picture:
    picture = Picture(SIZE, SIZE)
    random = np.random.RandomState(seed)
    for x in (-4.5, 0.5, 4.5):
        strand = limb((x, -8), (x + random.uniform(-1, 1), random.uniform(-3, 7)), 1.5, 0.4)
        picture.paint(strand.mask(picture), TURF, 1.6 + (picture.x < x) + picture.y / 8)
    return picture


def boulder() -> Picture:
    picture = Picture(SIZE, SIZE)
    dome(picture, oval(-1.5, 6, 5.5, 5.5), ROCK, 3, 3)
    dome(picture, oval(4, 7.5, 3, 3), ROCK, 3, 2)
    return picture.outlined(ROCK, 1)


def landmark(look: str) -> Picture:
    """What stands behind the path, three tiles wide and four high."""
    picture = Picture(48, 64)
    rough = clouds(picture.x / 48, picture.y / 48, 10, 1, 2)
    if look == "cave":
        for x, y, radius in ((-15, 14, 3.5), (16, 10, 4), (-7, -2, 5), (5, -12, 6), (-1, 18, 3.5)):
            shard = symmetric((0, 0), (radius, radius * 1.6), (radius * 0.7, 60)).turned(x / 45).moved(x, y)
            side = picture.x - x + (picture.y - y) * math.tan(x / 45)
            picture.paint(shard.mask(picture), Ramp.VIOLET,
                          3.6 - (picture.y - y) / 22 + (side < -1) - (side > 2))
        return picture.outlined(Ramp.VIOLET)
    dome(picture, limb((0, 34), (0, 0), 4.5, 2.5) | limb((0, 14), (9, 0), 2, 1.2), ROCK, 2.2, 3)
    if look == "peak":
        for y, half in ((20, 21), (9, 17), (-2, 13), (-13, 9)):
            tier = polygon((0, y - 18), (half, y), (0, y + 2), (-half, y)).mask(picture)
            picture.paint(tier, Ramp.GREEN, 0.8 + rough - picture.x / 25)
            picture.paint(tier & (picture.y + rough * 4 < y - 4), TURF, 2.8 - picture.x / 9)
        return picture.outlined(Ramp.GREEN)
    for x, y, radius in ((0, -19, 11), (-11, -11, 10), (12, -10, 10), (-13, -1, 8), (12, 0, 8), (0, -5, 10)):
        lit = 1 - np.hypot(picture.x - x + 3, picture.y - y + 5) / radius
        picture.paint(disc(x, y, radius).distance(picture.x, picture.y) + rough * 2 < 0, TURF,
                      np.maximum(1, 2 + 2 * lit + rough - y / 30))
    return picture.outlined(TURF)


def ferry() -> Picture:
    """The moving platform."""
    picture = Picture(48, SIZE)
    dome(picture, symmetric((20, -4), (14, 2), (5, 3), (0, 7)), Ramp.STEEL, 2.4, 3)
    plate(picture, box(-23, -7, 23, -3), Ramp.GOLD, 3.2)
    for x in (-11, 0, 11):
        glow(picture, disc(x, 0, 1.6 + (x == 0)), Ramp.BLUE, 3.6)
    return picture.outlined()
