"""Shapes as signed distances, which lets them be turned, mirrored and bevelled before they become pixels."""
from __future__ import annotations

import math
from dataclasses import dataclass
from functools import reduce
from typing import Callable

import numpy as np

from .picture import Field, Mask, Picture

Point = tuple[float, float]


@dataclass(frozen=True)
class Shape:
    """`distance` is in pixels, and negative inside. `|` joins, `&` intersects and `-` cuts away."""

    distance: Callable[[Field, Field], Field]

    def __or__(self, other: Shape) -> Shape:
        return Shape(lambda x, y: np.minimum(self.distance(x, y), other.distance(x, y)))

    def __and__(self, other: Shape) -> Shape:
        return Shape(lambda x, y: np.maximum(self.distance(x, y), other.distance(x, y)))

    def __sub__(self, other: Shape) -> Shape:
        return Shape(lambda x, y: np.maximum(self.distance(x, y), -other.distance(x, y)))

    def moved(self, right: float, down: float) -> Shape:
        return Shape(lambda x, y: self.distance(x - right, y - down))

    def turned(self, angle: float) -> Shape:
        """Clockwise about the origin, in radians."""
        cos, sin = math.cos(angle), math.sin(angle)
        return Shape(lambda x, y: self.distance(x * cos + y * sin, y * cos - x * sin))

    def leaning(self, slope: float) -> Shape:
        return Shape(lambda x, y: self.distance(x + y * slope, y))

    def paired(self) -> Shape:
        """The right half of the shape, and its mirror image."""
        return Shape(lambda x, y: self.distance(np.abs(x), y))

    def around(self, count: int) -> Shape:
        """Evenly spaced copies about the origin."""
        return union(*(self.turned(math.tau * index / count) for index in range(count)))

    def mask(self, picture: Picture) -> Mask:
        # The margin keeps a pixel whose centre lies exactly on the edge.
        return self.distance(picture.x, picture.y) <= 0.01


def union(*shapes: Shape) -> Shape:
    return reduce(Shape.__or__, shapes)


def disc(x: float, y: float, radius: float) -> Shape:
    return Shape(lambda px, py: np.hypot(px - x, py - y) - radius)


def ring(radius: float, width: float) -> Shape:
    return disc(0, 0, radius + width / 2) - disc(0, 0, radius - width / 2)


def oval(x: float, y: float, half_width: float, half_height: float) -> Shape:
    scale = min(half_width, half_height)
    unit = disc(0, 0, 1).distance
    return Shape(lambda px, py: unit((px - x) / half_width, (py - y) / half_height) * scale)


def limb(start: Point, end: Point, start_radius: float, end_radius: float) -> Shape:
    """A line with round ends, which may taper."""
    run, rise = end[0] - start[0], end[1] - start[1]

    def distance(x: Field, y: Field) -> Field:
        x, y = x - start[0], y - start[1]
        along = np.clip((x * run + y * rise) / max(run * run + rise * rise, 1e-9), 0, 1)
        radius = start_radius + (end_radius - start_radius) * along
        return np.asarray(np.hypot(x - run * along, y - rise * along) - radius)

    return Shape(distance)


def stroke(radius: float, *points: Point) -> Shape:
    return union(*(limb(start, end, radius, radius) for start, end in zip(points, points[1:])))


def polygon(*corners: Point) -> Shape:
    edges = list(zip(corners, corners[1:] + corners[:1]))
    border = stroke(0, *corners, corners[0])

    def distance(x: Field, y: Field) -> Field:
        inside = np.zeros(x.shape, bool)
        for (x0, y0), (x1, y1) in edges:
            if y0 != y1:
                inside ^= ((y0 > y) != (y1 > y)) & (x < x0 + (y - y0) * (x1 - x0) / (y1 - y0))
        return np.where(inside, -1, 1) * border.distance(x, y)

    return Shape(distance)


def symmetric(*right_half: Point) -> Shape:
    """A polygon from its corners at and right of the middle, top to bottom."""
    return polygon(*right_half, *((-x, y) for x, y in reversed(right_half) if x))


def box(left: float, top: float, right: float, bottom: float) -> Shape:
    return polygon((left, top), (right, top), (right, bottom), (left, bottom))
