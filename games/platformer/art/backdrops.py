"""The parallax layers, as big as the view. Each repeats sideways."""
import numpy as np

from art.noise import clouds, dither
from art.palette import Ramp
from art.picture import Field, Picture, shifted

from looks import CLOUD, FAR, MIDDLE, NEAR, SKY

WIDTH, HEIGHT = 384, 200
X, Y = np.meshgrid(np.arange(WIDTH, dtype=float), np.arange(HEIGHT, dtype=float))


def _across(x: float) -> Field:
    """How far each pixel is to the right of `x`, the short way round."""
    return np.asarray((X - x + WIDTH / 2) % WIDTH - WIDTH / 2)


def _noise(cells: int, seed: int, down: float = 1, octaves: int = 2) -> Field:
    return clouds(X / WIDTH, Y / WIDTH * down + 0.13, cells, octaves, seed)


def sky(orb: tuple[int, int, int] | None, stars: int) -> Picture:
    picture = Picture(WIDTH, HEIGHT)
    tone = Y / 30 + dither(picture) * 0.45
    away = np.hypot(X - orb[0], Y - orb[1]) / orb[2] if orb else X + 9
    picture.paint(Y >= 0, SKY, tone + np.clip(2.4 - away, 0, 2))
    random = np.random.RandomState(4)
    for _ in range(stars):
        picture.paint((X == random.randint(WIDTH)) & (Y == random.randint(130)),
                      Ramp.STEEL, random.randint(2, 6))
    picture.paint(away < 1, Ramp.STEEL if stars else Ramp.GOLD, 5 - (_noise(30, 2) > 0.3) * (stars > 0))
    return picture


def _puff(picture: Picture, x: float, y: float, radius: float, ramp: Ramp, tone: float, rough: Field) -> None:
    across = _across(x)
    lit = 1 - np.hypot(across + radius * 0.3, Y - y + radius * 0.45) / radius
    picture.paint(np.hypot(across, Y - y) + rough * 2 < radius, ramp, tone + 2 * lit + rough * 0.7)


def cloud_banks(seed: int) -> Picture:
    picture = Picture(WIDTH, HEIGHT)
    random = np.random.RandomState(seed)
    calm = np.zeros(X.shape)
    for x, base, half in ((40, 58, 42), (170, 34, 26), (270, 78, 50)):
        bank = Picture(WIDTH, HEIGHT)
        for offset in random.permutation(np.linspace(-half, half, half // 4)):
            radius = 4 + (half - abs(offset)) * random.uniform(0.2, 0.36)
            _puff(bank, x + offset, base - radius * random.uniform(0.2, 0.9), radius, CLOUD, 4, calm)
        bank.shade(Y > base - 4 + 2 * _noise(24, seed), -1)
        bank.paint(Y > base, Ramp.CLEAR, 0)
        picture.stamp(bank, 0, 0)
    return picture


def aurora() -> Picture:
    picture = Picture(WIDTH, HEIGHT)
    above = 62 + 34 * _noise(3, 5, 0) - Y
    strength = np.where(above < 0, 1 + above / 4, 1 - above / (34 + 20 * _noise(40, 6, 0)))
    strength *= 0.75 + 0.5 * _noise(4, 9, 0)
    picture.paint(strength + dither(picture) * 0.5 > 0.28, CLOUD, strength * 4.5 - 0.8)
    return picture


def mountains(ramp: Ramp, top: int, seed: int, snow: int) -> Picture:
    picture = Picture(WIDTH, HEIGHT)
    random = np.random.RandomState(seed)
    crags, gullies = _noise(14, seed, 0, 3), _noise(22, seed + 1, 0.6, 3)
    for index, x in enumerate((60, 250, 150, 340, 10, 205)):
        summit = top + index * 8 + random.randint(8)
        across = _across(x + seed * 37)
        body = Y > summit + np.abs(across) * random.uniform(0.75, 1) + crags * 6
        lit = across + gullies * (3 + (Y - summit) * 0.45) < (Y - summit) * 0.15
        snowy = Y + gullies * 14 < top + snow
        haze = np.clip((Y - top - 55) / 40, 0, 1)
        tone = np.where(lit, 2 + 3 * snowy, 0.4 + 2.6 * snowy)
        picture.paint(body, ramp, tone * (1 - haze) + 2 * haze + dither(picture) * 0.6 * (haze > 0))
    return picture


def woods(ramp: Ramp, top: int, radius: int, seed: int) -> Picture:
    picture = Picture(WIDTH, HEIGHT)
    random = np.random.RandomState(seed)
    leaves, hills = _noise(64, seed, 1, 1), top + 26 * _noise(3, seed, 0)
    picture.paint(Y > hills + radius, ramp, 0)
    for row, tone in enumerate((2.6, 2, 1.4, 0.9, 0.5)):
        for x in random.permutation(np.arange(0, WIDTH, radius * 1.3)):
            y = hills[0, int(x)] + radius * (row * 1.2 + random.uniform(-0.5, 0.5))
            _puff(picture, x + row * 7, y, radius * random.uniform(0.8, 1.2), ramp, tone, leaves)
    return picture


def pines(ramp: Ramp, top: int, height: int, seed: int) -> Picture:
    picture = Picture(WIDTH, HEIGHT)
    random = np.random.RandomState(seed)
    rough, tier = _noise(96, seed, 1, 1), height / 6
    picture.paint(Y > top + height * 0.8, ramp, 0)
    for x in random.permutation(np.arange(0, WIDTH, height * 0.3)):
        down = Y - top - random.uniform(0, height * 0.55)
        across = _across(x + random.uniform(-4, 4))
        bough = (down - np.abs(across) * 0.3 + rough * 1.5) % tier / tier
        body = (np.abs(across) < down * (0.2 + 0.13 * bough)) & (down < height * 1.2)
        fade = np.clip(1.3 - down / height, 0, 1)
        picture.paint(body, ramp, np.where((bough > 0.45) & (across < 2 + rough * 4), 4.6, 1.6) * fade)
    return picture


def cavern(ramp: Ramp, gap: int, seed: int, crystals: int) -> Picture:
    picture = Picture(WIDTH, HEIGHT)
    random = np.random.RandomState(seed)
    rough = _noise(20, seed, 2.5)
    picture.paint(np.abs(Y - 105) > gap + 14 * _noise(8, seed, 0), ramp, 1 + rough * 0.7)
    for x in random.permutation(np.arange(0, WIDTH, 24)):
        across = _across(x + random.uniform(-9, 9))
        reach = np.clip(np.abs(Y - random.uniform(85, 125)) - random.uniform(-25, gap * 0.9), 0, None)
        half = reach * 0.1 + reach**2 * 0.0012 + rough * 1.6 * (reach > 6)
        picture.paint(np.abs(across) < half, ramp, 2 - 1.7 * across / np.maximum(half, 1) + rough)
    for _ in range(crystals):
        x, y = random.uniform(0, WIDTH), random.uniform(135, 165)
        for lean, length in ((-0.6, 13), (0.55, 16), (0, 24)):
            across = _across(x) - lean * (y - Y)
            body = (np.abs(across) < np.minimum(3.2, (Y - y + length) * 0.7)) & (Y < y)
            picture.paint(body, CLOUD, (y - Y) / length * 2.6 + (across < 0) * 1.4 - 0.4)
    return picture


def arches(ramp: Ramp, top: int, span: int, seed: int) -> Picture:
    picture = Picture(WIDTH, HEIGHT)
    across, spring = X % span - span / 2, top + span * 0.7
    opening = np.hypot(across, np.minimum(Y - spring, 0)) - span * 0.33
    broken = np.clip(clouds(X // 6 * 6 / WIDTH, X * 0 + 0.3, 5, 2, seed), 0, 1) * span * 2.2 // 4 * 4
    body = (opening > 0) & (Y > top + broken) | (Y > 176)
    joints = (Y % 6 == 0) | ((X + Y // 6 * 6) % 12 == 0)
    picture.paint(body, ramp, 2 - (joints & (_noise(16, seed) > 0)) + ((opening < 3) & (Y < spring)))
    picture.shade(body & ~(shifted(body, 0, 1) & np.roll(body, -2, axis=1)), 2)
    return picture


def layers() -> dict[str, dict[str, Picture]]:
    """Each look's layers, from the back."""
    return {
        "meadow": {"sky": sky(None, 0), "clouds": cloud_banks(1), "far": mountains(FAR, 44, 1, 34),
                   "middle": woods(MIDDLE, 112, 8, 2), "near": woods(NEAR, 142, 13, 7)},
        "cave": {"sky": sky(None, 0), "far": cavern(FAR, 52, 1, 0), "middle": cavern(MIDDLE, 70, 2, 6),
                 "near": cavern(NEAR, 100, 3, 0)},
        "ruins": {"sky": sky((214, 70, 22), 0), "clouds": cloud_banks(3), "far": mountains(FAR, 76, 2, 8),
                  "middle": arches(MIDDLE, 98, 48, 3), "near": woods(NEAR, 160, 14, 4)},
        "peak": {"sky": sky((318, 20, 10), 130), "clouds": aurora(), "far": mountains(FAR, 52, 3, 52),
                 "middle": pines(MIDDLE, 112, 34, 2), "near": pines(NEAR, 118, 66, 5)},
    }
