"""What lies behind the action. All of it is dim, so that nothing is mistaken for a ship or a bullet."""
import numpy as np

from art.noise import clouds, dither
from art.palette import Ramp
from art.picture import Field, Picture, sheet
from art.relief import LIGHT, glow
from art.shapes import limb

SKY_WIDTH, SKY_HEIGHT = 320, 360
PLANET_FRAME = 144


def nebula(ramp: Ramp, second: Ramp, seed: int) -> Picture:
    """Two gases, with banks of dust in front whose edges catch the light. It tiles from top to bottom."""
    picture = Picture(SKY_WIDTH, SKY_HEIGHT)
    u, v = picture.x / SKY_HEIGHT, picture.y / SKY_HEIGHT
    u, v = u + 0.07 * clouds(u, v, 3, 3, seed), v + 0.07 * clouds(u, v, 3, 3, seed + 1)
    grain = dither(picture)
    gas = 2.2 + 2.7 * clouds(u, v, 2, 5, seed + 2)
    dust = clouds(u, v, 3, 5, seed + 3) - 0.12
    rim = np.exp(-np.abs(dust) * 7) * (dust < 0)
    level = np.where(dust > 0, gas * (0.3 + 0.45 * np.exp(-np.abs(dust) * 6)), gas * (1 + 0.45 * rim))
    level = 5.2 * np.tanh(level / 4.8)
    other = clouds(u, v, 2, 3, seed + 4) + grain * 0.3 > 0.2
    picture.paint(~other, ramp, level + grain * 0.8)
    picture.paint(other, second, level + grain * 0.8)
    random = np.random.RandomState(seed)
    stars = random.uniform(size=dust.shape) < 0.004 * (dust < 0.1)
    picture.paint(stars, Ramp.STEEL, random.uniform(0.8, 2.8, dust.shape))
    return picture


def globe(picture: Picture, radius: float) -> tuple[Field, Field, Field]:
    """Longitude and latitude in turns, tilted, and the sunlight from 0 to 1."""
    x, y = picture.x / radius, picture.y / radius
    z = np.sqrt(np.clip(1 - x * x - y * y, 0, 1))
    light = np.clip(x * LIGHT[0] * 1.3 + y * LIGHT[1] + z * 0.5, 0, 1)
    across, down = x * 0.94 - y * 0.34, x * 0.34 + y * 0.94
    return np.arctan2(across, z) / np.pi / 2, np.arcsin(np.clip(down - 0.2 * z, -1, 1)) / np.pi / 2, light


def paint_world(picture: Picture, radius: float, ramp: Ramp, air: Ramp, level: Field) -> None:
    """The dim ramp runs on into the dark end of `air` where the sun is strongest."""
    away = np.hypot(picture.x, picture.y) - radius
    level = level + dither(picture) * 0.7
    picture.paint(away < 0, ramp, level)
    picture.paint((away < 0) & (level > 5.6), air, 2)
    sunward = -(picture.x + picture.y) / radius
    picture.paint((np.abs(away + 0.3) < 0.8) & (sunward > -0.2), ramp, 3.5 + sunward * 4)
    picture.paint((np.abs(away + 0.3) < 0.8) & (sunward > 0.6), air, 1.1 + sunward * 1.3)


def ringed_giant(ramp: Ramp, air: Ramp, seed: int) -> Picture:
    picture = Picture(PLANET_FRAME, PLANET_FRAME)
    u, v, light = globe(picture, 36)
    bands = clouds(u * 0.15, v + 0.012 * clouds(u, v, 12, 2, seed), 18, 2, seed)
    paint_world(picture, 36, ramp, air, 0.9 + light**0.7 * (4.4 + 2.6 * bands))
    across, down = picture.x * 0.94 - picture.y * 0.34, picture.x * 0.34 + picture.y * 0.94
    orbit = np.hypot(across, down * 3.6)
    rings = (orbit > 47) & (orbit < 71) & (np.abs(orbit - 62) > 1.6)
    seen = rings & ((down > 0) | (np.hypot(picture.x, picture.y) > 36))
    picture.paint(seen, ramp, 4 + np.sin(orbit * 0.7) - across / 50 + dither(picture) * 0.5)
    picture.shade(seen & (down < 0) & (across > 0) & (across + down * 1.2 < 38), -2)
    return picture


def rocky_world(ramp: Ramp, air: Ramp, radius: float, seed: int) -> Picture:
    picture = Picture(PLANET_FRAME, PLANET_FRAME)
    u, v, light = globe(picture, radius)
    land = clouds(u, v, 7, 4, seed)
    relief = land - clouds(u - 0.003, v - 0.003, 7, 4, seed)
    ground = np.where(land > 0, 5 + relief * 7, 3.3 + land * 1.5)
    weather = clouds(u * 0.5 + 0.02 * land, v, 14, 3, seed + 1) > 0.36
    paint_world(picture, radius, ramp, air, 0.7 + light**0.7 * np.where(weather, 6.4, ground))
    return picture


def rock(seed: int) -> Picture:
    picture = Picture(25, 25)
    u, v = picture.x / 25, picture.y / 25
    radius = 4.5 + seed * 1.7
    body = np.hypot(picture.x, picture.y * 1.15) < radius * (1 + 0.3 * clouds(u, v, 3, 1, seed))
    pits = clouds(u, v, 4, 2, seed + 9) - clouds(u - 0.04, v - 0.04, 4, 2, seed + 9)
    light = 0.3 - (picture.x + picture.y) / radius * 0.9 + pits * 1.3
    picture.paint(body, Ramp.NIGHT, 1)
    picture.paint(body & (light > 0.1), Ramp.STEEL, np.minimum(light - 0.3, 1))
    return picture


def star(step: int) -> Picture:
    picture = Picture(7, 7)
    rays = limb((0, 0), (step, 0), 0.4, 0.4).around(4)
    glow(picture, rays, Ramp.STEEL, 0)
    picture.paint(picture.solid, Ramp.STEEL, 3.4 + step * 0.6 - np.hypot(picture.x, picture.y) * 1.4)
    return picture


def pictures() -> dict[str, Picture]:
    planets = [ringed_giant(Ramp.NIGHT, Ramp.BLUE, 3), rocky_world(Ramp.DUSK, Ramp.VIOLET, 44, 4),
               ringed_giant(Ramp.RUST, Ramp.GOLD, 8), rocky_world(Ramp.MOSS, Ramp.GREEN, 56, 11)]
    skies = [nebula(Ramp.NIGHT, Ramp.DUSK, 10), nebula(Ramp.DUSK, Ramp.RUST, 20),
             nebula(Ramp.RUST, Ramp.DUSK, 30), nebula(Ramp.MOSS, Ramp.NIGHT, 40)]
    return {"nebulae": sheet(skies), "planets": sheet(planets), "star": sheet([star(i) for i in range(4)]),
            "rocks": sheet([rock(seed) for seed in range(4)])}
