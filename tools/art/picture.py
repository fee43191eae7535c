"""Pictures whose pixels are a ramp and a tone, and the sheets made of them."""
from __future__ import annotations

from pathlib import Path
from typing import Any, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image  # type: ignore[import]

from .palette import TONES, Ramp, colour_table

Field = NDArray[np.float64]
Mask = NDArray[np.bool_]


def shifted(values: NDArray[Any], right: int, down: int) -> NDArray[Any]:
    """The array moved by whole pixels, with zeros coming in."""
    margin = max(abs(right), abs(down))
    height, width = values.shape
    top, left = margin - down, margin - right
    return np.pad(values, margin)[top:top + height, left:left + width]


def grown(mask: Mask) -> Mask:
    """The mask and its four neighbours."""
    beside = shifted(mask, 1, 0) | shifted(mask, -1, 0)
    return np.asarray(mask | beside | shifted(mask, 0, 1) | shifted(mask, 0, -1))


class Picture:
    """`x` and `y` hold each pixel's place, measured from the middle of the picture."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.ramp = np.zeros((height, width), np.int64)
        self.tone = np.zeros((height, width), np.int64)
        self.x: Field
        self.y: Field
        self.x, self.y = np.meshgrid(np.arange(width) - (width - 1) / 2, np.arange(height) - (height - 1) / 2)

    @staticmethod
    def from_text(text: str, key: Mapping[str, Ramp]) -> Picture:
        """Rows of letters. `key` gives each ramp's six letters, dark to light; a dot is clear."""
        colours = {letter: (ramp, tone) for word, ramp in key.items() for tone, letter in enumerate(word)}
        colours.update({".": (Ramp.CLEAR, 0), "#": (Ramp.INK, 0)})
        rows = text.split()
        picture = Picture(len(rows[0]), len(rows))
        for y, row in enumerate(rows):
            if len(row) != picture.width:
                raise ValueError(f"row {row!r} is not {picture.width} letters wide like the first")
            for x, letter in enumerate(row):
                picture.ramp[y, x], picture.tone[y, x] = colours[letter]
        return picture

    @property
    def solid(self) -> Mask:
        return self.ramp > 0

    def paint(self, mask: Mask, ramp: Ramp, tone: ArrayLike) -> None:
        tones = np.clip(np.floor(np.asarray(tone) + 0.5), 0, TONES - 1)
        self.ramp[mask] = ramp
        self.tone[mask] = np.broadcast_to(tones, mask.shape)[mask]

    def shade(self, mask: Mask, steps: int) -> None:
        """Steps along each pixel's own ramp: negative is darker."""
        self.tone[mask] = np.clip(self.tone[mask] + steps, 0, TONES - 1)

    def stamp(self, other: Picture, left: int, top: int) -> None:
        """Lays `other`, which must fit, over this picture."""
        window = np.s_[top:top + other.height, left:left + other.width]
        self.ramp[window][other.solid] = other.ramp[other.solid]
        self.tone[window][other.solid] = other.tone[other.solid]

    def columns(self, order: Sequence[int]) -> Picture:
        """A picture of the given columns of this one, to flip or to foreshorten it."""
        result = Picture(len(order), self.height)
        result.ramp, result.tone = self.ramp[:, list(order)], self.tone[:, list(order)]
        return result

    def mirrored(self) -> Picture:
        """The whole of a picture of which this is the left half and the middle column."""
        return self.columns([*range(self.width), *range(self.width - 2, -1, -1)])

    def centred(self, width: int, height: int) -> Picture:
        result = Picture(width, height)
        result.stamp(self, (width - self.width) // 2, (height - self.height) // 2)
        return result

    def outlined(self, ramp: Ramp = Ramp.INK, tone: int = 0) -> Picture:
        result = self.centred(self.width, self.height)
        result.paint(grown(self.solid) & ~self.solid, ramp, tone)
        return result

    def save(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(colour_table()[self.ramp, self.tone]).save(path, optimize=True)


def sheet(frames: Sequence[Picture], columns: int = 0) -> Picture:
    """Equal frames in a grid, left to right and then down; one row unless `columns` is given."""
    columns = columns or len(frames)
    width, height = frames[0].width, frames[0].height
    result = Picture(width * columns, height * -(-len(frames) // columns))
    for index, frame in enumerate(frames):
        if (frame.width, frame.height) != (width, height):
            raise ValueError(f"frame {index} is not {width}x{height} like the first")
        result.stamp(frame, index % columns * width, index // columns * height)
    return result
