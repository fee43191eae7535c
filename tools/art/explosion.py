"""Explosions: a flash, then a cluster of shaded fireballs that cool to smoke and break up."""
import math

import numpy as np

from .noise import clouds
from .palette import Ramp
from .picture import Picture
from .relief import glow
from .shapes import disc, limb


def _flash(size: int, reach: float) -> Picture:
    picture = Picture(size, size)
    rays = limb((0, 0), (size * 0.47 * reach, 0), size * 0.09, 0.3).around(4)
    glow(picture, rays | disc(0, 0, size * 0.24 * reach), Ramp.FIRE, 3.4, 1.2)
    return picture


def _fireballs(size: int, age: float, count: int, seed: int) -> Picture:
    picture = Picture(size, size)
    random = np.random.RandomState(seed)
    ragged = clouds(picture.x / size, picture.y / size, max(4, size // 7), 2, seed)
    spread = 1 - (1 - age)**2.5
    for index in range(count):
        outer = 1 - index / count
        angle = index * 2.4 + random.uniform(-0.4, 0.4)
        away = size * math.sqrt(outer) * (0.15 + 0.2 * spread)
        burnt = age * random.uniform(0.85, 1.15) * (0.85 + 0.3 * outer)
        radius = size * random.uniform(0.12, 0.16) * (1.45 - 0.5 * outer) * (0.8 + 0.3 * spread)
        radius *= min(1, 2.1 - 1.65 * burnt)
        x, y = picture.x - away * math.cos(angle), picture.y - away * math.sin(angle)
        ball = np.hypot(x, y) + ragged * radius * 0.2 < radius
        # A hole opens on the side that faces the blast, and leaves a curl of smoke.
        hole = np.hypot(x + math.cos(angle) * radius * 0.6, y + math.sin(angle) * radius * 0.6)
        ball &= hole > radius * (burnt - 0.5) * 3.2
        lit = 1 - np.hypot(x + radius * 0.25, y + radius * 0.35) / max(radius, 1)
        heat = 4.8 - 8.6 * burnt - 0.7 * outer + 2.9 * lit + ragged * 0.6
        picture.paint(ball, Ramp.BONE, 0.8 + 1.8 * lit)
        picture.paint(ball & (heat > 0.1), Ramp.FIRE, heat)
    return picture


def explosion(size: int, frames: int, balls: int, seed: int) -> list[Picture]:
    ages = np.linspace(0, 0.98, frames - 2)
    return [_flash(size, 0.7), _flash(size, 1), *(_fireballs(size, age, balls, seed) for age in ages)]
