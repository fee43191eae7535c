"""Writes tilesets and maps in the form in which Tiled saves them."""
from pathlib import Path
from typing import Mapping, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from art.picture import Picture, sheet

import looks
from tiles import SIZE

COLUMNS = 16
VERSION = {"version": "1.8", "tiledversion": "1.8.2"}


def add(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {name: str(value) for name, value in attributes.items()})


def add_properties(parent: Element, values: Mapping[str, int | str]) -> None:
    properties = add(parent, "properties")
    for name, value in sorted(values.items()):
        if isinstance(value, str):
            add(properties, "property", name=name, value=value)
        else:
            add(properties, "property", name=name, type=type(value).__name__, value=str(value).lower())


def write(root: Element, path: Path) -> None:
    indent(root, " ")
    text = tostring(root, "unicode").replace(" />", "/>")
    path.write_text(f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n')


class Tileset:
    """Collects tiles, and keeps one of each."""

    def __init__(self, look: str) -> None:
        self.look = look
        self.pictures: list[Picture] = []
        self.known: dict[tuple[bytes, bytes, str], int] = {}
        self.details = Element("tiles")
        self.wang_ids: dict[int, str] = {}

    def gid(self, picture: Picture, kind: str = "", properties: Mapping[str, int] | None = None) -> int:
        key = (picture.ramp.tobytes(), (picture.tone * picture.solid).tobytes(), kind)
        if key not in self.known:
            if kind:
                tile = add(self.details, "tile", id=len(self.pictures), type=kind)
                if properties:
                    add_properties(tile, properties)
            self.pictures.append(picture)
            self.known[key] = len(self.pictures)
        return self.known[key]

    def animated(self, frames: Sequence[Picture], kind: str, milliseconds: int) -> int:
        first = self.gid(frames[0], kind)
        animation = add(self.details[-1], "animation")
        for frame in frames:
            add(animation, "frame", tileid=self.gid(frame) - 1, duration=milliseconds)
        return first

    def save(self, folder: Path) -> None:
        image = sheet(self.pictures, COLUMNS)
        source = f"{self.look}/tiles.png"
        looks.save(image, looks.GROUND[self.look], folder / source)
        root = add(Element("file"), "tileset", **VERSION, name=self.look, tilewidth=SIZE, tileheight=SIZE,
                   tilecount=image.height // SIZE * COLUMNS, columns=COLUMNS)
        add(root, "image", source=source, width=image.width, height=image.height)
        root.extend(self.details)
        terrain = add(add(root, "wangsets"), "wangset", name="Ground", type="mixed", tile=-1)
        add(terrain, "wangcolor", name="Ground", color="#ff0000", tile=-1, probability=1)
        for gid, wang_id in sorted(self.wang_ids.items()):
            add(terrain, "wangtile", tileid=gid - 1, wangid=wang_id)
        write(root, folder / f"{self.look}.tsx")
