"""Writes the map and the pictures in ../assets."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image  # type: ignore[import]

ASSETS = Path(__file__).parent.parent / "assets"
SIDE, CELLS = 16, 32
WATER, BUSH, STUMP, FLOWERS, BEETLE = 16, 20, 21, 22, 23
RANDOM = np.random.default_rng(3)
Y, X = np.mgrid[:SIDE, :SIDE] + 0.5

Tile = NDArray[np.uint8]


def painted(*coats: tuple[NDArray[np.bool_], int]) -> Tile:
    """Each coat is a mask and a colour, 0xRRGGBBAA."""
    tile = np.zeros((*coats[0][0].shape, 4), np.uint8)
    for mask, colour in coats:
        tile[mask] = list(colour.to_bytes(4, "big"))
    return tile


def disc(x: float, y: float, radius: float) -> NDArray[np.bool_]:
    return np.asarray(np.hypot(X - x, Y - y) < radius)


def hills(side: int, waves: float) -> NDArray[np.float64]:
    """Smooth noise that wraps."""
    steps = np.fft.fftfreq(side, 1 / side)
    falloff = np.exp(-((np.hypot(*np.meshgrid(steps, steps)) / waves) ** 2))
    field = np.fft.ifft2(np.fft.fft2(RANDOM.normal(size=(side, side))) * falloff).real
    return np.asarray((field - field.mean()) / field.std())


def shore(corners: int) -> Tile:
    """The bits say which corners are land."""
    u, v = X / SIDE, Y / SIDE
    land = (
        sum((corners >> i & 1) * (u if i & 1 else 1 - u) * (v if i & 2 else 1 - v) for i in range(4)) + 0 * X
    )
    tufts = (land > 0.8) & (RANDOM.random((SIDE, SIDE)) < 0.03)
    return painted(
        (land > 0.2, 0x7FD4E880),
        (land > 0.33, 0xE8FAFFFF),
        (land > 0.39, 0xE6CF8FFF),
        (land > 0.62, 0x4A9A48FF),
        (land > 0.69, 0x6CBB55FF),
        (tufts | np.roll(tufts, 1, 0), 0x58A84CFF),
    )


def tiles() -> list[Tile]:
    ripples = [np.sin(X * np.pi / 8 + frame * np.pi / 2) + Y + 8 * (X > 8) for frame in range(4)]
    water = [
        painted((X > 0, 0x3A86C8FF), ((ripple % 16 < 1) & (X % 8 < 5), 0x62AEE0FF)) for ripple in ripples
    ]
    berries = disc(5.5, 8.5, 1.1) | disc(10.5, 6.5, 1.1) | disc(9.5, 11.5, 1.1)
    bush = painted(
        (disc(9, 9.5, 6.5), 0x1E463A60),
        (disc(8, 8, 7), 0x1F5238FF),
        (disc(8, 7.6, 5.8), 0x2F7A42FF),
        (disc(6.5, 5.5, 3), 0x4FA34EFF),
        (berries, 0xE8434BFF),
    )
    stump = painted((disc(8, 9, 3.4), 0x5E3F2AFF), (disc(8, 8, 2.6), 0xC99B5FFF), (disc(8, 8, 1), 0x966A3FFF))
    spots = [(4.5, 4.5), (11.5, 7.5), (6.5, 12.5)]
    flowers = painted(
        *[(disc(x, y, r), c) for x, y in spots for r, c in ((1.2, 0xFFFFFFFF), (0.5, 0xFBD93FFF))]
    )
    legs = (abs(X - 8) < 7) & np.isin(Y, (6.5, 9.5, 12.5))
    marks = ((abs(X - 7.5) < 0.5) & (Y > 5) & (Y < 14)) | disc(5.5, 10.5, 1.1) | disc(10.5, 8.5, 1.1)
    beetle = painted(
        (legs | disc(8, 4, 2.8) | disc(8, 9.5, 5.6), 0x2A1C30FF),
        (disc(8, 9.5, 4.6), 0xF7902FFF),
        (disc(6, 7.5, 1.3), 0xFFD9A0FF),
        (marks, 0x2A1C30FF),
    )
    return [*map(shore, range(16)), *water, bush, stump, flowers, beetle]


def layer(name: str, ids: NDArray[np.int64]) -> str:
    rows = ",\n".join(",".join(map(str, row)) for row in ids + 1)
    size = f'width="{CELLS}" height="{CELLS}"'
    return f'  <layer name="{name}" {size}>\n   <data encoding="csv">\n{rows}\n</data>\n  </layer>\n'


def main() -> None:
    every = tiles()
    rows = [np.hstack([every[8 * row + column] for column in range(8)]) for row in range(3)]
    Image.fromarray(np.vstack(rows)).save(ASSETS / "tiles.png")
    cloud = hills(256, 4)
    Image.fromarray(painted((cloud > 1.1, 0xFFFFFF90), (cloud > 1.35, 0xFFFFFFFF))).save(
        ASSETS / "clouds.png"
    )
    land = (hills(CELLS, 4) > -0.45).astype(np.int64)
    corners = sum(np.roll(land, (-(i >> 1), -(i & 1)), (0, 1)) << i for i in range(4)) + 0 * land
    plants = np.where(corners == 15, RANDOM.choice([-1, BUSH, FLOWERS], land.shape, p=[0.74, 0.14, 0.12]), -1)
    y, x = np.argwhere((corners == 15) & (plants < 0))[200] * SIDE + SIDE // 2
    speed = '<properties><property name="speed" type="float" value="1.2"/></properties>'
    described = [f'<tile id="{i}">{speed}</tile>' for i in range(16) if i.bit_count() >= 2]
    frames = "".join(f'<frame tileid="{WATER + i}" duration="250"/>' for i in range(4))
    described.append(f'<tile id="{WATER}"><animation>{frames}</animation></tile>')
    described += [
        f'<tile id="{i}" type="{c}"/>' for i, c in ((BUSH, "bush"), (STUMP, "stump"), (BEETLE, "beetle"))
    ]
    ground = layer("water", land * 0 + WATER) + layer("land", corners) + layer("plants", plants)
    size = f'tilewidth="{SIDE}" tileheight="{SIDE}"'
    lines = "\n  ".join(described)
    (ASSETS / "meadow.tmx").write_text(
        f"""<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" width="{CELLS}" height="{CELLS}" {size}>
 <properties>
  <property name="wrap_x" type="bool" value="true"/>
  <property name="wrap_y" type="bool" value="true"/>
 </properties>
 <tileset firstgid="1" name="meadow" {size} tilecount="24" columns="8">
  <image source="tiles.png" width="128" height="48"/>
  {lines}
 </tileset>
 <group name="ground">
{ground} </group>
 <objectgroup name="places">
  <object id="1" name="start" x="{x}" y="{y}"><point/></object>
 </objectgroup>
 <imagelayer name="sky" opacity="0.45" parallaxx="1.5" parallaxy="1.5" repeatx="1" repeaty="1">
  <image source="clouds.png" width="256" height="256"/>
 </imagelayer>
</map>
""",
        encoding="utf-8",
    )


if __name__ == "__main__":
    main()
