"""Shots, pick-ups and explosions. Pink belongs to enemy bullets alone, so that they always stand out."""
import math

import numpy as np

from art.explosion import explosion
from art.noise import dither
from art.palette import Ramp
from art.picture import Picture, sheet
from art.relief import glow, plate, score
from art.shapes import disc, limb, oval, polygon, ring, stroke, symmetric

# In the order of the game's PickupKind.
EMBLEMS = (
    (Ramp.BLUE, "...5... 5..5..5 5..5..5 .5.5.5. .5.5.5. ..555.. ..555.."),
    (Ramp.GOLD, "...5... ..555.. .55555. 5.555.5 ..555.. ..555.. ..5.5.."),
    (Ramp.GREEN, "..555.. .5...5. 5..5..5 5.555.5 5..5..5 .5...5. ..555.."),
    (Ramp.VIOLET, "...5... .5.5.5. ..555.. 5555555 ..555.. .5.5.5. ...5..."),
    (Ramp.RED, "....... .55.55. 5555555 5555555 .55555. ..555.. ...5..."),
)


def shots(flicker: int) -> list[Picture]:
    """The spread's bolt, the lance and the seeker, pointing up."""
    bolt, lance, seeker = (Picture(7, 15) for _ in range(3))
    glow(bolt, limb((0, -3), (0, 5 + flicker), 2.1, 0.3), Ramp.BLUE, 2.2 + 0.4 * flicker, 1.7)
    glow(lance, polygon((0, -7), (2.6, -3), (1, 7), (-1, 7), (-2.6, -3)), Ramp.GOLD, 2.4 + flicker / 2, 1.7)
    glow(seeker, limb((0, -2), (0, 6 + flicker), 1.9, 0.3), Ramp.GREEN, 2, 1.3)
    glow(seeker, disc(0, -3, 2.4), Ramp.GREEN, 3.5 + 0.4 * flicker, 1.5)
    return [bolt, lance, seeker]


def bullet(step: int) -> Picture:
    picture = Picture(9, 9)
    throb = (0, 0.5, 1, 0.5)[step]
    glow(picture, disc(0, 0, 3.3), Ramp.PINK, 1.5 + throb * 0.8, 1.5)
    return picture.outlined()


def pickup(ramp: Ramp, emblem: str, step: int) -> Picture:
    picture = Picture(15, 15)
    plate(picture, symmetric((4, -6), (6, -4), (6, 4), (4, 6)), Ramp.STEEL, 4)
    picture.paint(symmetric((3, -5), (5, -3), (5, 3), (3, 5)).mask(picture), ramp, 1.7 + picture.y / 5)
    picture.stamp(Picture.from_text(emblem, {"012345": ramp}), 4, 4)
    score(picture, stroke(1.2, (-9, 9), (9, -9)).moved(step * 6 - 9, 0), 2)
    return picture.outlined()


def impact(step: int) -> Picture:
    picture = Picture(13, 13)
    inner, outer = ((0, 3), (0, 5.5), (3, 6), (5, 6))[step]
    rays = limb((inner, 0), (outer, 0), 1.6 - 0.4 * step, 0.3).around(4).turned(math.pi / 4 * (step > 0))
    glow(picture, rays, Ramp.FIRE, 4.2 - 0.4 * step, 1)
    return picture


def shield(step: int) -> Picture:
    picture = Picture(29, 29)
    rim = np.hypot(picture.x, picture.y) / 13.5
    shimmer = np.cos(2 * np.arctan2(picture.y, picture.x) - step * math.tau / 4)
    picture.paint((rim < 1) & (rim**6 + dither(picture) > 0.6), Ramp.BLUE, 2)
    picture.paint(ring(13, 1).mask(picture), Ramp.BLUE, 3.6 + shimmer * 1.2)
    return picture


def halo_light() -> Picture:
    """A light to tint and add. It is small because enlarging it with a linear filter is what softens it."""
    picture = Picture(15, 15)
    level = 5 * np.clip(1 - np.hypot(picture.x, picture.y) / 7.5, 0, 1)**1.3 - 1
    picture.paint(level > -0.5, Ramp.STEEL, level)
    return picture


def muzzle(step: int) -> Picture:
    picture = Picture(11, 11)
    flare = oval(0, 0, 1.8, 5 - 2 * step) | limb((0, 3), (4 - step, 0), 1.3, 0.3).paired()
    glow(picture, flare, Ramp.BLUE, 3.8, 1.4)
    return picture


def pictures() -> dict[str, Picture]:
    return {
        "shots": sheet([shots(flicker)[kind] for kind in range(3) for flicker in range(2)], 2),
        "bullet": sheet([bullet(step) for step in range(4)]),
        "pickups": sheet([pickup(ramp, emblem, step) for ramp, emblem in EMBLEMS for step in range(6)], 6),
        "impact": sheet([impact(step) for step in range(4)]),
        "muzzle": sheet([muzzle(step) for step in range(2)]),
        "shield": sheet([shield(step) for step in range(4)]),
        "light": halo_light(),
        "blast_small": sheet(explosion(27, 12, 7, 1)),
        "blast_medium": sheet(explosion(45, 12, 12, 2)),
        "blast_large": sheet(explosion(73, 12, 22, 3)),
    }
