"""Writes Foxfire's pictures: PYTHONPATH=tools /usr/bin/python3 games/platformer/art/pictures.py"""
from pathlib import Path

import numpy as np

from art.lettering import emboss, words
from art.palette import Ramp
from art.picture import Picture, sheet
from art.relief import dome
from art.shapes import disc, limb

import backdrops
import cast
import looks
import tiles

ASSETS = Path(__file__).resolve().parents[1] / "assets"


def logo() -> Picture:
    picture = Picture(260, 64)
    brush = limb((-104, 21), (70, 23), 0.5, 3) | limb((70, 23), (106, 15), 3, 8)
    brush |= limb((106, 15), (122, -12), 8, 0.5)
    dome(picture, brush, Ramp.GOLD, 2.6, 5)
    tip = brush.mask(picture) & (picture.y + 2 * np.abs(picture.x % 6 - 3) < 9)
    picture.paint(tip & disc(120, -5, 24).mask(picture), Ramp.BONE, 5 - (picture.x + picture.y * 0.5 > 117))
    face = words("FOXFIRE", 18, 27, 8, 3).leaning(0.12).moved(-7, -7).mask(picture)
    bands = [(Ramp.GOLD, tone) for tone in (5, 4, 4, 4, 3, 3)] + [(Ramp.FIRE, 2), (Ramp.FIRE, 2)]
    emboss(picture, face, bands, Ramp.RED, 5)
    return picture.outlined(Ramp.RED).outlined(Ramp.BONE, 5).outlined()


def icons() -> Picture:
    """In the order of the game's Icon."""
    socket = tiles.gem(20)
    socket.paint(socket.ramp > 0, Ramp.STEEL, socket.tone * 0.45)
    return sheet([tiles.heart(), tiles.heart(Ramp.STEEL, 1), tiles.coin(0), tiles.gem(-4), socket])


def main() -> None:
    cast.write(ASSETS / "sprites")
    for name, picture in {"logo": logo(), "icons": icons(), "ferry": tiles.ferry()}.items():
        picture.save(ASSETS / "sprites" / f"{name}.png")
    for look, layers in backdrops.layers().items():
        for name, picture in layers.items():
            looks.save(picture, looks.DISTANCE[look], ASSETS / "levels" / look / f"{name}.png")


if __name__ == "__main__":
    main()
