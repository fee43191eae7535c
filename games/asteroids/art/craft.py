"""The ships, the saucer and the power-ups. A ship points right."""
import numpy as np

from art.smooth import Canvas, Field, Point, bell, cover, rgb, step

CYAN = 0x35d8ff
STEEL = 0x596480
DARK = 0x2a3046
# For each player: the trim, the wings, the panels on them, and the canopy.
LIVERIES = ((0xff7a2a, 0xc4cee4, STEEL, 0x1173c8), (0x50fff0, 0x14d8cc, 0x10a8a8, 0x0c5c88),
            (0xff80d4, 0xff48b8, 0xc82c94, 0x6020a8), (0xf0ff50, 0xd8f030, 0xa0bc20, 0x187848))


def ship(trim: int, wings: int, panels: int, canopy: int) -> Canvas:
    c = Canvas(128, 128)
    c.plate(c.pair([(-14, 33), (30, 34), (30, 37), (-14, 39)]), 0x9aa6c0, 3)
    c.plate(c.pair([(22, 8), (-4, 30), (-30, 56), (-50, 58), (-36, 34), (-36, 8)]) - 1, wings, 5)
    c.plate(c.pair([(-16, 42), (-30, 56), (-50, 58), (-41, 42)]) - 1, trim, 4)
    c.plate(c.pair([(6, 15), (-12, 32), (-30, 32), (-30, 15)]), panels, 3, 0.2)
    c.plate(c.pair([(-53, 11), (-40, 12), (-40, 22), (-53, 23)]) - 1, DARK, 5)
    c.plate(c.pair([(-43, 13), (-14, 13), (-6, 17), (-14, 21), (-43, 21)]) - 3, 0x93a0bd, 7)
    c.plate(c.polygon([(59, 0), (36, 8), (4, 13), (-30, 11), (-42, 5), (-42, -5), (-30, -11), (4, -13),
                       (36, -8)]) - 1, 0xe6ecf8, 12)
    c.plate(c.polygon([(59, 0), (44, 5), (44, -5)]) - 1, trim, 5)
    c.plate(c.polygon([(-10, 3), (-38, 2), (-38, -2), (-10, -3)]) - 1, STEEL, 3)
    c.plate(c.ellipse(16, 0, 19, 7.5), canopy, 8, 0.9)
    c.shine(bell(c.x - 20, 10) * bell(c.y - 2, 3) * 0.6, rgb(CYAN))
    c.lamp(c.pair([(-55, 13), (-53, 13), (-53, 21), (-55, 21)]), CYAN)
    c.lamp(c.pair([(-33, 16), (-17, 16), (-17, 18), (-33, 18)]), CYAN, 2)
    return c


def spokes(c: Canvas, count: int) -> Field:
    """The distance from the nearest of `count` rays."""
    sector = 2 * np.pi / count
    return np.asarray(np.abs(c.angle / sector % 1 - 0.5) * sector * c.radius)


def saucer() -> list[Canvas]:
    """The hull keeps still under the sun, and its ring of lamps turns."""
    hull, ring = Canvas(128, 128), Canvas(128, 128)
    hull.plate(hull.radius - 58, 0x4b4468, 9)
    hull.plate(np.maximum(hull.radius - 45, 1 - spokes(hull, 8)), 0x9a93bd, 5)
    hull.plate(hull.radius - 28, DARK, 5)
    hull.plate(hull.radius - 21, 0x18c060, 21, 1)
    hull.shine(bell(np.hypot(hull.x + 3, hull.y - 6), 11) * 0.7, rgb(0x9dff70))
    ring.lamp(np.maximum(np.abs(ring.radius - 51) - 2.2, spokes(ring, 6) - 9), 0x58ff7a)
    return [hull, ring]


def power_up(colour: int, marks: list[list[Point]]) -> Canvas:
    c = Canvas(80, 80)
    case = c.polygon([(33 * np.sin(turn), 33 * np.cos(turn)) for turn in np.arange(6) * np.pi / 3]) - 2
    c.plate(case, 0xb8c2da, 4)
    c.paint(cover(case + 4), rgb(colour) * (0.3 + 0.65 * step(case, -20, -2))[..., None])
    c.lamp(np.abs(case + 5) - 0.7, colour, 2)
    for mark in marks:
        c.lamp(c.polygon(mark), colour)
        c.paint(cover(c.polygon(mark)), rgb(0xffffff))
    return c


def power_ups() -> list[Canvas]:
    rounds: list[list[Point]] = [
        [(x, -15), (x + 3.5, -8), (x + 3.5, 13), (x - 3.5, 13), (x - 3.5, -8)] for x in (-11, 0, 11)]
    shield: list[Point] = [(0, -17), (14, -12), (13, 3), (8, 12), (0, 18), (-8, 12), (-13, 3), (-14, -12)]
    bolt: list[Point] = [(6, -20), (3, -4), (13, -4), (-6, 20), (-3, 4), (-13, 4)]
    return [power_up(0xff3040, rounds), power_up(0xffc820, [shield]), power_up(0x2c8cff, [bolt])]


def pylon() -> Canvas:
    c = Canvas(64, 64)
    c.plate(np.maximum(c.radius - 29, spokes(c, 4) - 6), STEEL, 4)
    c.plate(c.radius - 19, 0x93a0bd, 7)
    c.plate(c.radius - 11, DARK, 3)
    c.lamp(c.radius - 6, CYAN, 4)
    return c


def pictures() -> dict[str, list[list[Canvas]]]:
    ships = [ship(*livery) for livery in LIVERIES]
    return {"ship": [ships], "saucer": [saucer()], "power_ups": [power_ups()], "pylon": [[pylon()]]}
