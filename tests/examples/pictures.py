"""Runs an example in both renderers, and compares what it shows with the picture beside this file."""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
from PIL import Image

HERE = Path(__file__).resolve().parent
# pictures.test.mjs has the same numbers.
WIDTH = 240
REDUCTION = 4
LEVELS = 24
WRONG_PIXELS = 8
MEAN_ERROR = 1


def reduced(path):
    """A small canvas is first enlarged, as a window would."""
    picture = Image.open(path).convert("RGB")
    height = round(WIDTH * picture.height / picture.width)
    enlarging = picture.width < WIDTH * REDUCTION
    large = picture.resize((WIDTH * REDUCTION, height * REDUCTION), Image.NEAREST if enlarging else Image.BOX)
    return large.reduce(REDUCTION)


def take(program, shot, renderer, folder):
    script = folder / f"{program.stem}.txt"
    script.write_text("".join(f"{line}\n" for line in shot.get("input", [])), encoding="utf-8")
    path = folder / f"{program.stem}.{renderer}.png"
    path.unlink(missing_ok=True)
    seed = ["--seed", "1"] if shot.get("game", True) else []
    subprocess.run([program, *map(os.path.expandvars, shot.get("flags", [])), "--headless", *seed,
                    "--ticks", str(shot["ticks"]), "--input", script, "--renderer", renderer,
                    "--screenshot", path], cwd=folder, check=True)
    return path


def fault_in(picture, expected, allowed):
    if picture.size != expected.size:
        return f"it is {picture.size} and not {expected.size}"
    errors = np.abs(np.asarray(picture, dtype=int) - np.asarray(expected, dtype=int)).max(axis=2)
    wrong = np.count_nonzero(errors > LEVELS)
    if wrong > allowed or errors.mean() > MEAN_ERROR:
        return f"{wrong} pixels are wrong, and the mean error is {errors.mean():.2f} levels"
    if len(picture.getcolors(picture.width * picture.height)) == 1:
        return "it is blank"
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("--accept", action="store_true", help="keep what it shows as the expected picture")
    arguments = parser.parse_args()
    program = arguments.program.resolve()
    shot = json.loads((HERE / f"{program.stem}.json").read_text(encoding="utf-8"))
    folder = program.parents[1] / "tests/work/examples"
    folder.mkdir(parents=True, exist_ok=True)

    failed = False
    for renderer in ("gl", "soft"):
        apart = renderer == "soft" and shot.get("soft_differs")
        expected = HERE / f"{program.stem}{'.soft' if apart else ''}.png"
        path = take(program, shot, renderer, folder)
        picture = reduced(path)
        if arguments.accept and (renderer == "gl" or apart):
            picture.save(expected, optimize=True)
        fault = fault_in(picture, Image.open(expected).convert("RGB"), shot.get("wrong_pixels", WRONG_PIXELS))
        print(f"{path} differs from {expected}: {fault}" if fault else f"{path} is right")
        failed = failed or fault is not None
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
