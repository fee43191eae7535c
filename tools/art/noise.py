"""Seeded noise that tiles, and ordered dithering."""
import numpy as np

from .picture import Field, Picture

_BAYER = (np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) + 0.5) / 16 - 0.5


def dither(picture: Picture) -> Field:
    """A pattern within half a tone of zero. Add it to a smooth tone; scale it down for firmer bands."""
    return np.asarray(_BAYER[np.arange(picture.height)[:, None] % 4, np.arange(picture.width) % 4])


def _gradient_noise(u: Field, v: Field, cells: int, seed: int) -> Field:
    # RandomState's stream is frozen across numpy versions, so the pictures can be made again exactly.
    angles = np.random.RandomState(seed).uniform(0, 2 * np.pi, (cells, cells))
    column, row = np.floor(u * cells).astype(int), np.floor(v * cells).astype(int)
    total = np.zeros(u.shape)
    for right, down in ((0, 0), (1, 0), (0, 1), (1, 1)):
        dx, dy = u * cells - column - right, v * cells - row - down
        angle = angles[(row + down) % cells, (column + right) % cells]
        weight = (1 - dx * dx * (3 - 2 * np.abs(dx))) * (1 - dy * dy * (3 - 2 * np.abs(dy)))
        total += weight * (np.cos(angle) * dx + np.sin(angle) * dy)
    return total


def clouds(u: Field, v: Field, cells: int, octaves: int, seed: int) -> Field:
    """Noise of about -1 to 1 that repeats when `u` or `v` grows by one, with `cells` features across."""
    total = np.zeros(u.shape)
    for octave in range(octaves):
        total += _gradient_noise(u, v, cells << octave, seed * 16 + octave) * 0.55**octave
    return total * 1.5
