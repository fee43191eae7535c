"""Cratered rocks. Each is lit from six sides, and the game blends two of them, so that the sun stays where it
is while the rock spins."""
import numpy as np

from art.noise import clouds
from art.smooth import Canvas, Field, bell, blur, cover, facing, ramp, step

SHAPES = 5
LIGHTS = 6
# The part of half a frame that the game takes for the rock's radius.
BODY = 0.84


def outline(canvas: Canvas, size: int, random: np.random.RandomState) -> Field:
    """The radius in each pixel's direction: a blunt polygon, with lumps."""
    sides = random.randint(6, 10)
    turns = (np.arange(sides) + random.uniform(-0.33, 0.33, sides)) * 2 * np.pi / sides
    nearness = [np.maximum(np.cos(canvas.angle - turn), 0) / random.uniform(0.8, 1.05) for turn in turns]
    reach = np.sum(np.power(nearness, 14), axis=0) ** (-1 / 14)
    for lumps in range(5, 22):
        reach += np.cos(lumps * canvas.angle + random.uniform(0, 7)) * 0.13 / lumps**1.3
    return np.asarray(reach * min(BODY / reach.mean(), 0.96 / reach.max()) * size / 2)


def surface(size: int, seed: int, craters: int) -> tuple[Field, Field, Field]:
    """Coverage, height in pixels, and how pale the stone is."""
    canvas = Canvas(size, size)
    random = np.random.RandomState(seed)
    reach = outline(canvas, size, random)
    u, v = canvas.x / size, canvas.y / size
    out = np.minimum(canvas.radius / reach, 1.02)
    dome = blur(np.sqrt(1.06 - out**2), size / 160)
    height = 0.33 * dome + 0.03 * clouds(u, v, 3, 2, seed) - 0.028 * np.abs(clouds(u, v, 5, 2, seed + 1))
    height += 0.0035 * clouds(u, v, 14, 3 if size > 100 else 1, seed + 2)
    pale = 1 + 0.2 * clouds(u, v, 4, 4, seed + 3)
    # Seen on a ball, craters near the edge are foreshortened.
    ball = np.stack([out * np.cos(canvas.angle), out * np.sin(canvas.angle), dome], axis=-1)
    for index in range(craters):
        turn, away = random.uniform(0, 2 * np.pi), np.sqrt(random.uniform(0.02, 0.85))
        middle = np.array([away * np.cos(turn), away * np.sin(turn), np.sqrt(1.06 - away**2)])
        width = 0.36 / (1 + index) ** 0.55
        distance = np.linalg.norm(ball - middle, axis=-1) / width
        height += width * (0.028 * bell(distance - 1.03, 0.2) - 0.12 * step(distance, 1.02, 0.35))
        pale *= 1 - 0.2 * step(distance, 1, 0.6) + 0.1 * bell(distance - 1.1, 0.25)
    return cover(canvas.radius - reach), height * size, pale


def lit(size: int, seed: int, craters: int) -> list[Canvas]:
    alpha, height, pale = surface(size, seed, craters)
    frames = []
    for light in range(LIGHTS):
        x, y = np.cos(light * 2 * np.pi / LIGHTS), np.sin(light * 2 * np.pi / LIGHTS)
        sun, sky = facing(height, (x, y, 0.62)), facing(height, (-x, -y, 0.1))
        tone = pale * (0.05 + 0.86 * sun**1.25 + 0.2 * sky**2)
        # So few tones and alphas fit a palette, which makes the file a third of the size.
        colour = ramp(np.round(tone * 40) / 40, (0, 0x0a0c18), (0.2, 0x2c3350), (0.42, 0x645c68),
                      (0.7, 0xb39c88), (1, 0xf6e4c6))
        frame = Canvas(size, size)
        frame.paint(np.round(alpha * 5) / 5, colour)
        frames.append(frame)
    return frames


def pictures() -> dict[str, list[list[Canvas]]]:
    return {"rocks": [lit(208, 3 + 7 * shape, 22) for shape in range(SHAPES)],
            "pebbles": [lit(88, 50 + 7 * shape, 7) for shape in range(SHAPES)]}
