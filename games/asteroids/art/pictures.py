"""Writes Shardfield's pictures: PYTHONPATH=tools /usr/bin/python3 games/asteroids/art/pictures.py"""
from pathlib import Path

import craft
import lights
import rocks
import scenery
from art.smooth import save

FOLDER = Path(__file__).resolve().parents[1] / "assets/sprites"


def main() -> None:
    for module in (craft, lights, rocks, scenery):
        for name, rows in module.pictures().items():
            save(FOLDER / f"{name}.png", rows)


if __name__ == "__main__":
    main()
