"""Turns the plans into Tiled files: PYTHONPATH=tools /usr/bin/python3 games/platformer/art/levels.py"""
import itertools
import math
from xml.etree.ElementTree import Element

import numpy as np

from art.palette import Ramp

import tiles
from backdrops import HEIGHT, WIDTH
from pictures import ASSETS
from plans import PLANS, Plan
from tiled import VERSION, Tileset, add, add_properties, write
from tiles import HEIGHTS, SIZE

ROWS = 20
FOLDER = ASSETS / "levels"
PARALLAX = {"sky": 0, "clouds": 0.05, "far": 0.12, "middle": 0.25, "near": 0.5}
OBJECTS = {"S": "start", "L": "lantern", "G": "beacon", "J": "spring",
           "k": "beetle", "h": "hedgehog", "f": "frog", "w": "wasp"}


def _grid(plan: Plan) -> list[str]:
    rows = [""] * ROWS
    for stretch in plan.stretches.strip().split("\n\n"):
        lines = stretch.split()
        lines += [lines[-1]] * 2
        lines = [""] * (ROWS - len(lines)) + lines
        rows = [row + line.ljust(max(map(len, lines)), ".") for row, line in zip(rows, lines)]
    return _roofed(rows) if plan.look == "cave" else rows


def _roofed(rows: list[str]) -> list[str]:
    """Hangs rock over the path, with room to jump."""
    tops = [next(y for y, letter in enumerate(column) if letter != ".") for column in zip(*rows)]
    roof = [min(tops[max(0, x // 3 * 3 - 2):x // 3 * 3 + 5]) - 4 - x // 3 % 2 for x in range(len(tops))]
    return ["".join("#" if y < roof[x] else letter for x, letter in enumerate(row))
            for y, row in enumerate(rows)]


class Level:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.rows = plan, _grid(plan)
        self.width = len(self.rows[0])
        self.cells = list(itertools.product(range(self.width), range(ROWS)))
        self.layers = {name: np.zeros((ROWS, self.width), int)
                       for name in ("scenery", "ground", "items", "front")}
        self.tileset = Tileset(plan.look)
        self.add_blob_tiles()
        self.paint_ground()
        self.paint_items()
        self.decorate()

    def at(self, x: int, y: int) -> str:
        return self.rows[min(max(y, 0), ROWS - 1)][min(max(x, 0), self.width - 1)]

    def ground_tile(self, around: str, x: int, y: int) -> int:
        picture = tiles.ground(around, x % 2, y % 2, self.plan.look == "ruins")
        left, right = HEIGHTS[around[4]]
        if left == right:
            return self.tileset.gid(picture, "solid")
        return self.tileset.gid(picture, "slope", {"slope_left": left, "slope_right": right})

    def add_blob_tiles(self) -> None:
        """All 47 ways in which square ground meets air, for Tiled's terrain brush."""
        for ring in itertools.product((1, 0), repeat=8):
            if all(ring[corner] <= ring[corner - 1] & ring[(corner + 1) % 8] for corner in (1, 3, 5, 7)):
                around = "".join(" #"[(*ring, 1)[index]] for index in (7, 0, 1, 6, 8, 2, 5, 4, 3))
                self.tileset.wang_ids[self.ground_tile(around, 0, 0)] = ",".join(map(str, ring))

    def paint_ground(self) -> None:
        planks = [self.tileset.gid(tiles.piece(tiles.planks(), part, 0), "one_way") for part in range(3)]
        blocks = {"B": self.tileset.gid(tiles.crate(), "crate", {"solid": True}),
                  "?": self.tileset.gid(tiles.casket(True), "casket", {"solid": True}),
                  "^": self.tileset.gid(tiles.spikes(), "spikes")}
        self.tileset.gid(tiles.casket(False), "empty_casket", {"solid": True})
        for x, y in self.cells:
            letter = self.at(x, y)
            if letter in HEIGHTS:
                near = [self.at(x + right, y + down) for down in (-1, 0, 1) for right in (-1, 0, 1)]
                gid = self.ground_tile("".join(cell if cell in HEIGHTS else " " for cell in near), x, y)
            elif letter == "=":
                gid = planks[0 if self.at(x - 1, y) != "=" else 2 if self.at(x + 1, y) != "=" else 1]
            else:
                gid = blocks.get(letter, 0)
            self.layers["ground"][y, x] = gid

    def paint_items(self) -> None:
        steps = range(8)
        items = {"o": self.tileset.animated([tiles.coin(step * math.pi / 8) for step in steps], "coin", 80),
                 "*": self.tileset.animated([tiles.gem(step * 4 - 14) for step in steps], "gem", 90),
                 "+": self.tileset.gid(tiles.heart(), "heart")}
        waves = self.tileset.animated([tiles.liquid(step * math.tau / 8) for step in steps], "liquid", 110)
        depths = self.tileset.gid(tiles.liquid(None), "liquid")
        for x, y in self.cells:
            self.layers["items"][y, x] = items.get(self.at(x, y), 0)
            if self.at(x, y) == "~":
                self.layers["front"][y, x] = depths if self.at(x, y - 1) == "~" else waves

    def decorate(self) -> None:
        random = np.random.RandomState(3)
        blooms = (Ramp.PINK, Ramp.STEEL) if self.plan.look == "meadow" else (None, Ramp.BLUE)
        small = [tiles.tuft(seed, bloom) for seed, bloom in enumerate((None, None, None, *blooms))]
        plants = [self.tileset.gid(picture) for picture in (*small, tiles.boulder())]
        vines = [self.tileset.gid(tiles.vine(seed)) for seed in range(3)]
        landmark, scenery, last = tiles.landmark(self.plan.look), self.layers["scenery"], -9
        for x, y in self.cells:
            if self.at(x, y) != "." or scenery[y, x]:
                continue
            roomy = y >= 3 and 0 < x < self.width - 1 and all(
                self.at(x + right, y + 1) == "#" and self.at(x + right, y - up) in ".kfh"
                for right in (-1, 0, 1) for up in range(4))
            if roomy and x > last + 7:
                last = x
                for column, row in itertools.product(range(3), range(4)):
                    part = tiles.piece(landmark, column, row)
                    scenery[y - 3 + row, x - 1 + column] = self.tileset.gid(part)
            elif self.at(x, y + 1) == "#" and random.rand() < 0.6:
                scenery[y, x] = random.choice(plants)
            elif self.at(x, y - 1) == "#" and random.rand() < 0.5:
                scenery[y, x] = random.choice(vines)

    def add_objects(self, group: Element) -> None:
        for x, y in self.cells:
            letter, number = self.at(x, y), len(group) + 1
            if letter in OBJECTS:
                spot = add(group, "object", id=number, type=OBJECTS[letter], x=x * SIZE + 8, y=(y + 1) * SIZE)
                add(spot, "point")
            elif letter in "HV":
                right, down = (1, 0) if letter == "H" else (0, -1)
                length = next(n for n in itertools.count()
                              if self.at(x + right * (n + 1), y + down * (n + 1)) not in "-|")
                ferry = add(group, "object", id=number, type="ferry", x=x * SIZE + 8, y=y * SIZE + 4)
                add(ferry, "polyline", points=f"0,0 {right * length * SIZE},{down * length * SIZE}")

    def add_backdrops(self, root: Element, ids: "itertools.count[int]") -> None:
        group = add(root, "group", id=next(ids), name="distance")
        for name, factor in PARALLAX.items():
            source = f"{self.plan.look}/{name}.png"
            if (FOLDER / source).exists():
                layer = add(group, "imagelayer", id=next(ids), name=name, offsetx=0,
                            offsety=ROWS * SIZE - HEIGHT, parallaxx=factor,
                            parallaxy=0 if self.plan.look == "cave" else factor / 2, repeatx=1)
                add(layer, "image", source=source, width=WIDTH, height=HEIGHT)

    def save(self, name: str) -> None:
        root = add(Element("file"), "map", **VERSION, orientation="orthogonal", renderorder="right-down",
                   width=self.width, height=ROWS, tilewidth=SIZE, tileheight=SIZE, infinite=0,
                   parallaxoriginx=WIDTH // 2, parallaxoriginy=ROWS * SIZE - HEIGHT // 2)
        add_properties(root, {"title": self.plan.title})
        add(root, "tileset", firstgid=1, source=f"{self.plan.look}.tsx")
        ids = itertools.count(1)
        self.add_backdrops(root, ids)
        for title, cells in self.layers.items():
            layer = add(root, "layer", id=next(ids), name=title, width=self.width, height=ROWS)
            lines = ",\n".join(",".join(map(str, row)) for row in cells)
            add(layer, "data", encoding="csv").text = f"\n{lines}\n"
        things = add(root, "objectgroup", id=next(ids), name="things")
        self.add_objects(things)
        root.attrib.update(nextlayerid=str(next(ids)), nextobjectid=str(len(things) + 1))
        write(root, FOLDER / name)
        self.tileset.save(FOLDER)


def main() -> None:
    for number, plan in enumerate(PLANS, 1):
        Level(plan).save(f"level{number}.tmx")


if __name__ == "__main__":
    main()
