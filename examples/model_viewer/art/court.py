"""Writes ../assets/court.bsp and its textures: a courtyard with curved pillars and baked light.

It has what a viewer draws of a Quake 3 level, and no tree or brushes. Space is Quake's, with z up.
"""

import struct
from pathlib import Path

import numpy as np
from PIL import Image  # type: ignore[import]

from model_files import Array

ASSETS = Path(__file__).parent.parent / "assets"
HALF, HEIGHT, RADIUS = 384, 224, 26
PILLARS = [(x, y) for x in (-192, 0, 192) for y in (-170, 170)]
SUN = np.array([-0.42, 0.5, 0.76])
TEXTURES = ["paving", "bricks", "plaster", "sky"]
POLYGON, PATCH, SKY_FLAG = 1, 2, 4
ENTITIES = """{
"classname" "worldspawn"
}
{
"classname" "info_player_start"
"origin" "-340 60 40"
"angle" "-14"
}
"""
SKY_SCRIPT = "textures/sky\n{\n    skyparms - 512 -\n    {\n        map textures/sky.png\n    }\n}\n"


def light_at(points: Array, normals: Array) -> Array:
    sunny = np.clip(normals @ SUN, 0, 1)
    at_the_top = points[..., :2] + SUN[:2] * ((HEIGHT - points[..., 2:]) / SUN[2])
    sunny = sunny * np.clip((HALF - abs(at_the_top).max(-1)) / 14 + 0.5, 0, 1)
    flat = SUN[:2] / np.linalg.norm(SUN[:2])
    for pillar in PILLARS:
        offset = pillar - points[..., :2]
        ahead = offset @ flat
        is_behind = (ahead > RADIUS / 2) & (ahead < np.linalg.norm(at_the_top - points[..., :2], axis=-1))
        clearance = abs(offset @ [flat[1], -flat[0]]) - RADIUS
        sunny = sunny * np.where(is_behind, np.clip(clearance / 14 + 0.5, 0, 1), 1)
    from_corner = np.sort(np.concatenate([HALF - abs(points[..., :2]), points[..., 2:]], -1))[..., 1:2]
    return np.asarray(sunny[..., None] * [56, 46, 30] + [17, 20, 28] * (1 - 0.6 * np.exp(-from_corner / 50)))


class Level:
    def __init__(self) -> None:
        self.page = np.zeros((128, 128, 3))
        self.vertices: list[bytes] = []
        self.surfaces: list[bytes] = []

    def bake(self, left: int, top: int, points: Array, normals: Array, across: Array, down: Array) -> Array:
        """Lights a grid of points, and gives the lightmap's coordinates for parts of the way over it."""
        rows, columns = points.shape[:2]
        self.page[top:top + rows, left:left + columns] = light_at(points, normals)
        texels = np.stack([left + 0.5 + across * (columns - 1), top + 0.5 + down * (rows - 1)], -1)
        return np.asarray(texels / 128)

    def add(self, texture: str, points: Array, uvs: Array, lightmap_uvs: Array, kind: int) -> None:
        rows = np.concatenate([points, uvs, lightmap_uvs], -1).reshape(-1, 7)
        index_count = 6 if kind == POLYGON else 0
        fields = (TEXTURES.index(texture), -1, kind, len(self.vertices), len(rows), 0, index_count, 0)
        self.surfaces.append(struct.pack("<8i64x2i", *fields, *points.shape[1::-1]))
        self.vertices += [struct.pack("<7f12x4B", *row, 255, 255, 255, 255) for row in rows]

    def add_wall(self, texture: str, corner: Array, right: Array, down: Array, area: list[int]) -> None:
        def grid(columns: int, rows: int) -> tuple[Array, Array, Array]:
            x, y = np.meshgrid(np.linspace(0, 1, columns), np.linspace(0, 1, rows))
            return corner + x[..., None] * right + y[..., None] * down, x, y

        normal = np.cross(down, right) / np.linalg.norm(np.cross(down, right))
        points, x, y = grid(2, 2)
        uvs = np.stack([x * np.linalg.norm(right), y * np.linalg.norm(down)], -1) / 128
        self.add(texture, points, uvs, self.bake(area[0], area[1], grid(*area[2:])[0], normal, x, y), POLYGON)

    def add_pillar(self, index: int) -> None:
        def tube(turns: Array, drops: Array, radius: Array | int) -> tuple[Array, Array]:
            outward = np.stack([np.cos(turns * 2 * np.pi), -np.sin(turns * 2 * np.pi), 0 * turns], -1)
            return outward * radius + [*PILLARS[index], HEIGHT] - drops[..., None] * [0, 0, HEIGHT], outward

        x, y = np.meshgrid(np.linspace(0, 1, 9), np.linspace(0, 1, 7))
        flare = np.array([1.7, 0.9, 0.9, 1.05, 1, 1, 1.5])[:, None, None]
        drops = np.array([0, 0.03, 0.16, 0.5, 0.88, 0.98, 1])[:, None] + 0 * y
        controls = tube(x, drops, RADIUS * flare * np.where(np.arange(9) % 2, np.sqrt(2), 1)[:, None])[0]
        turns, heights = np.meshgrid(np.linspace(0, 1, 16), np.linspace(0, 1, 16))
        lightmap_uvs = self.bake(index * 16, 96, *tube(turns, heights, RADIUS), x, drops)
        self.add("plaster", controls, np.stack([x * 2, drops * 2], -1), lightmap_uvs, PATCH)

    def encode(self) -> bytes:
        lumps = [b""] * 17
        lumps[0] = ENTITIES.encode() + b"\0"
        lumps[1] = b"".join(
            struct.pack("<64s2i", f"textures/{name}".encode(), SKY_FLAG * (name == "sky"), 1)
            for name in TEXTURES
        )
        lumps[10] = b"".join(self.vertices)
        lumps[11] = struct.pack("<6i", 0, 1, 2, 2, 1, 3)
        lumps[13] = b"".join(self.surfaces)
        lumps[14] = self.page.round().astype(np.uint8).tobytes()
        header, body = b"IBSP" + struct.pack("<i", 46), b""
        for lump in lumps:
            header += struct.pack("<2i", 8 + 8 * len(lumps) + len(body), len(lump))
            body += lump + bytes(-len(lump) % 4)
        return header + body


def masonry(columns: int, rows: int, color: list[int], mortar: list[int]) -> Array:
    random = np.random.default_rng(rows)
    y, x = np.mgrid[:128, :128] / 128
    row = (y * rows).astype(int)
    x = (x * columns + row / 2) % columns
    shade = random.uniform(0.84, 1.05, (rows, columns))[row, x.astype(int)] + random.normal(0, 0.015, x.shape)
    is_joint = (x % 1 < columns / 64) | (y * rows % 1 < rows / 64)
    return np.where(is_joint[..., None], mortar, shade[..., None] * color)


def main() -> None:
    level = Level()
    east, north, up = np.eye(3)
    level.add_wall("paving", (north - east) * HALF, east * 2 * HALF, north * -2 * HALF, [0, 0, 96, 96])
    top_corner = up * HEIGHT - (north + east) * HALF
    level.add_wall("sky", top_corner, east * 2 * HALF, north * 2 * HALF, [126, 126, 2, 2])
    for index, facing in enumerate([east, north, -east, -north]):
        right = np.cross(facing, up)
        corner = (facing - right) * HALF + up * HEIGHT
        level.add_wall("bricks", corner, right * 2 * HALF, up * -HEIGHT, [96, index * 24, 32, 24])
    for index in range(len(PILLARS)):
        level.add_pillar(index)
    (ASSETS / "court.bsp").write_bytes(level.encode())

    flutes = 0.93 + 0.07 * np.sin(np.arange(128) * np.pi / 8)
    pictures = [
        masonry(2, 2, [226, 212, 186], [130, 120, 104]),
        masonry(4, 8, [214, 128, 96], [206, 192, 170]),
        np.ones((8, 1, 1)) * flutes[:, None] * [250, 244, 230],
        np.array([[[132, 184, 236]]]),
    ]
    for folder in ("textures", "scripts"):
        (ASSETS / folder).mkdir(exist_ok=True)
    for name, pixels in zip(TEXTURES, pictures):
        picture = Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).quantize(32)
        picture.save(ASSETS / "textures" / f"{name}.png")
    (ASSETS / "scripts" / "court.shader").write_text(SKY_SCRIPT, encoding="utf-8")


if __name__ == "__main__":
    main()
