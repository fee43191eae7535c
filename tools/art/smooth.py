"""Smooth, full-colour pictures, painted from distance fields.

A shape is each pixel's distance from its outline, negative inside. That gives it a clean edge at any size,
and a height to light. Colours are from 0 to 1, and a canvas keeps them multiplied by their alpha.
"""
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image  # type: ignore[import]

Field = NDArray[np.float64]
Point = tuple[float, float]


def rgb(code: int) -> Field:
    return np.array([code >> 16, code >> 8 & 255, code & 255]) / 255


def ramp(tone: Field, *stops: tuple[float, int]) -> Field:
    """The colour of each tone, along (tone, 0xRRGGBB) stops."""
    places = [place for place, _ in stops]
    channels = np.array([rgb(code) for _, code in stops]).T
    return np.stack([np.interp(tone, places, channel) for channel in channels], axis=-1)


def step(value: Field, start: float, end: float) -> Field:
    """Rises smoothly from 0 at `start` to 1 at `end`, which may be the lesser."""
    t = np.clip((value - start) / (end - start), 0, 1)
    return np.asarray(t * t * (3 - 2 * t))


def bell(value: Field, width: float | Field) -> Field:
    return np.asarray(np.exp(-(value / width) ** 2))


def cover(shape: Field) -> Field:
    """How much of each pixel the shape covers."""
    return np.clip(0.5 - shape, 0, 1)


def blur(field: Field, radius: float) -> Field:
    """A Gaussian blur that wraps round the edges."""
    down, across = np.fft.fftfreq(field.shape[0], 1)[:, None], np.fft.rfftfreq(field.shape[1], 1)
    kernel = np.exp(-2 * (np.pi * radius) ** 2 * (down**2 + across**2))
    return np.clip(np.fft.irfft2(np.fft.rfft2(field) * kernel, field.shape), 0, None)


def facing(height: Field, light: tuple[float, float, float]) -> Field:
    """The cosine of the angle between a surface and the way to the light."""
    down, across = np.gradient(height)
    x, y, z = np.array(light) / np.linalg.norm(light)
    return np.asarray(np.clip((z - across * x - down * y) / np.sqrt(1 + across**2 + down**2), 0, 1))


class Canvas:
    """`x` and `y` are each pixel's place, from the middle."""

    def __init__(self, width: int, height: int) -> None:
        grid = np.meshgrid(np.arange(width) - (width - 1) / 2, np.arange(height) - (height - 1) / 2)
        self.x: Field = grid[0]
        self.y: Field = grid[1]
        self.radius: Field = np.hypot(self.x, self.y)
        self.angle: Field = np.arctan2(self.y, self.x)
        self.pixels: Field = np.zeros((height, width, 4))

    def ellipse(self, x: float, y: float, half_width: float, half_height: float) -> Field:
        reach = np.hypot((self.x - x) / half_width, (self.y - y) / half_height)
        return np.asarray((reach - 1) * min(half_width, half_height))

    def polygon(self, points: Sequence[Point]) -> Field:
        distance = np.full(self.x.shape, np.inf)
        inside = np.zeros(self.x.shape, dtype=bool)
        for (x0, y0), (x1, y1) in zip(points, [*points[1:], points[0]]):
            dx, dy, x, y = x1 - x0, y1 - y0, self.x - x0, self.y - y0
            along = np.clip((x * dx + y * dy) / (dx * dx + dy * dy), 0, 1)
            distance = np.minimum(distance, np.hypot(x - along * dx, y - along * dy))
            inside ^= ((y0 > self.y) != (y1 > self.y)) & ((x * dy < y * dx) == (dy > 0))
        return np.where(inside, -distance, distance)

    def pair(self, points: Sequence[Point]) -> Field:
        """A polygon and its mirror image across y = 0."""
        shape = self.polygon(points)
        return np.minimum(shape, shape[::-1])

    def paint(self, alpha: Field, colour: Field) -> None:
        opacity = np.clip(alpha, 0, 1)[..., None]
        self.pixels *= 1 - opacity
        self.pixels[..., :3] += np.clip(colour, 0, 1) * opacity
        self.pixels[..., 3:] += opacity

    def shine(self, strength: Field, colour: Field) -> None:
        """Adds light. Where it is too bright for its colour, it turns white."""
        light = np.clip(self.pixels[..., :3] + strength[..., None] * colour, 0, 1)
        self.pixels[..., :3] = light
        self.pixels[..., 3] = np.maximum(self.pixels[..., 3], light.max(axis=-1))

    def plate(self, shape: Field, colour: int, bevel: float, gloss: float = 0.5) -> None:
        """A piece of metal with a rounded edge, which shades what lies under it."""
        self.pixels[..., :3] *= 1 - 0.75 * blur(cover(shape - 1), 1.6)[..., None]
        height = bevel * 0.7 * (1 - (1 - np.clip(-shape / bevel, -0.3, 1)) ** 2)
        light = 0.2 + 0.95 * facing(height, (0.35, -0.6, 0.75))
        glint = gloss * facing(height, (0.2, -0.38, 0.9)) ** 60
        self.paint(cover(shape), rgb(colour) * light[..., None] + glint[..., None])

    def lamp(self, shape: Field, colour: int, halo: float = 3) -> None:
        self.paint(cover(shape), rgb(colour) * 0.6 + 0.3)
        self.shine(blur(cover(shape), halo) * 1.2, rgb(colour))

    def straight(self) -> Field:
        """The pixels as a file has them, with colour apart from alpha."""
        alpha = self.pixels[..., 3:]
        colour = np.where(alpha > 1 / 510, self.pixels[..., :3] / np.maximum(alpha, 1e-9), 0)
        return np.concatenate([colour, alpha], axis=-1)


def save(path: Path, rows: Sequence[Sequence[Canvas]]) -> None:
    """Writes a sheet of frames, in the smallest kind of PNG that holds it exactly."""
    sheet = np.vstack([np.hstack([frame.straight() for frame in row]) for row in rows])
    pixels = np.round(np.clip(sheet, 0, 1) * 255).astype(np.uint8)
    colours, indices = np.unique(pixels.view(np.uint32).ravel(), return_inverse=True)
    if len(colours) <= 256:
        image = Image.fromarray(indices.astype(np.uint8).reshape(pixels.shape[:2]), "P")
        image.putpalette(colours.tobytes(), "RGBA")
    else:
        image = Image.fromarray(pixels[..., :3] if pixels[..., 3].min() == 255 else pixels)
    path.parent.mkdir(parents=True, exist_ok=True)
    image.save(path, optimize=True)
