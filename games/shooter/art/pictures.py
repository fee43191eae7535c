"""Writes the shooter's pictures: PYTHONPATH=tools /usr/bin/python3 games/shooter/art/pictures.py"""
import argparse
from pathlib import Path

import bosses
import effects
import ships
import signs
import space


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path(__file__).resolve().parents[1] / "assets/sprites")
    folder = parser.parse_args().out
    for module in (ships, bosses, effects, space, signs):
        for name, picture in module.pictures().items():
            picture.save(folder / f"{name}.png")


if __name__ == "__main__":
    main()
