"""Builds a sprite from overlapping parts, back to front, all lit from the top left."""
import numpy as np

from .palette import Ramp
from .picture import Field, Picture, grown, shifted
from .shapes import Shape

LIGHT = (-0.48, -0.62, 0.62)


def _lighting(picture: Picture, shape: Shape, bevel: float) -> Field:
    """How much more light each pixel catches than a flat one, for an edge rounded over `bevel` pixels."""
    x, y = picture.x, picture.y
    slope = np.clip(1 + shape.distance(x, y) / bevel, 0, 0.95)
    out_x = (shape.distance(x + 0.5, y) - shape.distance(x - 0.5, y)) * slope
    out_y = (shape.distance(x, y + 0.5) - shape.distance(x, y - 0.5)) * slope
    out_z = np.sqrt(np.clip(1 - out_x**2 - out_y**2, 0, 1))
    return np.asarray(out_x * LIGHT[0] + out_y * LIGHT[1] + (out_z - 1) * LIGHT[2])


def _cast_shadow(picture: Picture, shape: Shape) -> None:
    mask = shape.mask(picture)
    picture.shade(grown(mask) & ~mask, -1)
    picture.shade((shifted(mask, 0, 1) | shifted(mask, 1, 1) | shifted(mask, 1, 2)) & ~mask, -1)


def dome(picture: Picture, shape: Shape, ramp: Ramp, tone: float, bevel: float) -> None:
    """A rounded, glossy part. A `bevel` of half its width makes a ball or a pipe."""
    _cast_shadow(picture, shape)
    light = _lighting(picture, shape, bevel)
    picture.paint(shape.mask(picture), ramp, tone + np.where(light > 0, 4.6, 2.1) * light)


def plate(picture: Picture, shape: Shape, ramp: Ramp, tone: float) -> None:
    """A flat part with a bright upper edge and a dark lower one."""
    _cast_shadow(picture, shape)
    mask = shape.mask(picture)
    lit = ~shifted(mask, 0, 1) | ~shifted(mask, 1, 0)
    dark = ~shifted(mask, 0, -1) | ~shifted(mask, -1, 0)
    picture.paint(mask, ramp, tone + lit.astype(int) - dark.astype(int))


def glow(picture: Picture, shape: Shape, ramp: Ramp, tone: float, rise: float = 1) -> None:
    """A light: `tone` at its edge, and `rise` tones brighter for each pixel inwards."""
    picture.paint(shape.mask(picture), ramp, tone - shape.distance(picture.x, picture.y) * rise)


def lamp(picture: Picture, shape: Shape, ramp: Ramp, tone: float, rise: float = 1) -> None:
    """A light set in a dark socket."""
    picture.shade(grown(shape.mask(picture)), -3)
    glow(picture, shape, ramp, tone, rise)


def score(picture: Picture, shape: Shape, steps: int = -1) -> None:
    """A panel line or, with positive `steps`, a shine."""
    picture.shade(shape.mask(picture), steps)


def decal(picture: Picture, shape: Shape, ramp: Ramp) -> None:
    """Paint that keeps the shading beneath it."""
    picture.ramp[shape.mask(picture) & picture.solid] = ramp
