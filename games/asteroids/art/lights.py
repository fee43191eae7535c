"""What is drawn additively: flames, shots, the shield, the walls, and the parts of an explosion."""
import numpy as np

from art.noise import clouds
from art.smooth import Canvas, Field, bell, ramp, rgb, step

WHITE = rgb(0xffffff)


def flame(length: int, frame: int, boost: bool) -> Canvas:
    """It leaves the right edge. A boost is long and blue, with shock diamonds."""
    c = Canvas(length, 48)
    along = (length / 2 - c.x) / length
    ripple = clouds(along * 0.5 - frame / 4, c.y / 70, 5, 2, 9)
    width = (10 if boost else 9) * step(along, -0.12, 0.14) * (1.05 - along) ** 0.7
    heat = bell(c.y + ripple * along * 6, width) * step(along + ripple * 0.14, 1, 0) * step(along, 0, 0.04)
    heat *= step(along, 1, 0.85)
    if boost:
        heat *= 0.86 + 0.3 * np.cos(along * 36 + frame * 0.5) * bell(c.y, 4)
        colour = ramp(heat, (0, 0), (0.2, 0x341a9c), (0.5, 0x2478ff), (0.75, 0x6fe0ff), (1, 0xffffff))
    else:
        colour = ramp(heat, (0, 0), (0.2, 0x8c1c08), (0.5, 0xff7a1c), (0.75, 0xffd060), (1, 0xffffff))
    c.shine(np.ones(heat.shape), colour)
    return c


def bolt(colour: int, tail: float) -> Canvas:
    c = Canvas(96, 40)
    length = np.where(c.x < 22, tail, 8)
    edge = step(np.abs(c.x), 48, 38) * step(np.abs(c.y), 20, 12)
    c.shine(bell(c.x - 22, length * 1.4) * bell(c.y, 9) * edge * 0.9, rgb(colour))
    c.shine(bell(c.x - 22, length) * bell(c.y, 3.6) * 1.3 * edge, WHITE)
    return c


def honeycomb(x: Field, y: Field) -> Field:
    """0 in the middle of a cell, which is one wide, and 0.5 on its edge."""
    def within(u: Field, v: Field) -> Field:
        across, down = np.abs(u % 1 - 0.5), np.abs(v % 3**0.5 - 3**0.5 / 2)
        return np.asarray(np.maximum(across, across / 2 + down * 3**0.5 / 2))

    return np.asarray(np.minimum(within(x, y), within(x + 0.5, y + 3**0.5 / 2)))


def shield() -> Canvas:
    """Brightest on the right, which the game turns toward the blow."""
    c = Canvas(160, 160)
    out = c.radius / 68
    bulge = np.arcsin(np.minimum(out, 1)) / out / 68 * 3.6
    cells = step(honeycomb(c.x * bulge, c.y * bulge), 0.41, 0.5)
    skin = step(out, 1.01, 0.98) * (0.05 + 0.5 * out**5 + 0.4 * cells * out**2)
    side = 0.55 + 0.75 * bell(c.angle, 1.1) * np.minimum(out, 1)
    c.shine((skin + 0.5 * bell(out - 1, 0.07)) * side, rgb(0xffc84a))
    c.shine(bell(out - 0.99, 0.02) * 0.6 * side, WHITE)
    return c


def wall() -> Canvas:
    """Repeats from left to right. Its beam runs along the middle, and its mesh fades away above."""
    c = Canvas(240, 160)
    mesh = 0.1 + 0.42 * step(honeycomb(c.x / 30, c.y / 30), 0.43, 0.5)
    c.shine(mesh * step(c.y, -80, 10) * step(c.y, 1, -1) + 0.45 * bell(c.y, 15), rgb(0x2090ff))
    c.shine(bell(c.y, 2.2), rgb(0xb0f0ff))
    return c


def particles() -> list[Canvas]:
    """A glow, a spark, a puff of fire, a flare and a shard, all white for the game to tint."""
    glow, spark, puff, flare, shard = (Canvas(64, 64) for _ in range(5))
    x, y, radius = glow.x, glow.y, glow.radius
    edge = step(radius, 32, 18)
    glow.shine((0.6 * bell(radius, 15) + 0.4 * bell(radius, 6)) * edge, WHITE)
    spark.shine(bell(x, 19) * (bell(y, 2.4) + 0.3 * bell(y, 7)) * edge, WHITE)
    puff.shine(np.maximum(bell(radius, 18) * (0.7 + 0.75 * clouds(x / 64, y / 64, 5, 3, 4)), 0) * edge, WHITE)
    rays = bell(x, 1.1) * np.exp(-np.abs(y) / 11) + bell(y, 1.1) * np.exp(-np.abs(x) / 11)
    flare.shine((rays + bell(radius, 4) + 0.25 * bell(radius, 11)) * edge, WHITE)
    shard.plate(shard.polygon([(-22, -8), (-4, -20), (20, -10), (24, 8), (-8, 19)]), 0xe0e0e0, 16, 0)
    return [glow, spark, puff, flare, shard]


def shock_wave() -> Canvas:
    c = Canvas(192, 192)
    front = c.radius - 88
    c.shine(bell(front, np.where(front < 0, 15, 2.5)) * 0.45 + bell(front, 2) * 0.5, WHITE)
    return c


def pictures() -> dict[str, list[list[Canvas]]]:
    shots = [bolt(colour, 26) for colour in (0x30c0ff, 0x20f0b0, 0xff40b8, 0xe8e020)]
    return {"thrust": [[flame(96, frame, False)] for frame in range(4)],
            "boost": [[flame(208, frame, True)] for frame in range(4)],
            "shots": [[*shots, bolt(0x40ff50, 13)]], "shield": [[shield()]], "wall": [[wall()]],
            "particles": [particles()], "shock_wave": [[shock_wave()]]}
