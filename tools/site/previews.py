"""Runs the native programs for their thumbnails."""

import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PIL import Image  # type: ignore

from catalog import Program

WIDTH = 960


@dataclass(frozen=True)
class Preview:
    picture: str = ""  # From the top of the site.
    output: str = ""  # Of a console program.


def flags_for(shot: dict[str, Any], script: Path) -> list[str]:
    flags: list[str] = [os.path.expandvars(flag) for flag in shot.get("flags", [])]
    flags += ["--headless", "--ticks", str(shot["ticks"])]
    if "replay" in shot:
        return [*flags, "--replay", shot["replay"]]
    script.write_text("\n".join(shot.get("input", [])), encoding="utf-8")
    return [*flags, "--input", str(script), *(["--seed", "1"] if shot.get("game", True) else [])]


def run(command: list[str], folder: str) -> "subprocess.CompletedProcess[str]":
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace",
                          check=False)


def save_thumbnail(screenshot: Path, target: Path) -> None:
    """Pixel art is enlarged by a whole number and kept exact."""
    picture = Image.open(screenshot).convert("RGB")
    times = WIDTH // picture.width
    if times > 1:
        picture = picture.resize((picture.width * times, picture.height * times), Image.NEAREST)
        picture.save(target, lossless=True)
    else:
        picture.thumbnail((WIDTH, WIDTH), Image.LANCZOS)
        picture.save(target, quality=90)


def make_preview(program: Program, native: Path, site: Path) -> Preview:
    """It is empty for a program that was not built."""
    executable, shot = native / program.name, program.shot
    if not executable.exists():
        return Preview()
    with tempfile.TemporaryDirectory() as folder:
        screenshot = Path(folder, "shot.png")
        command = [str(executable)]
        if shot is None:
            result = run(command, folder)
        else:
            command += [*flags_for(shot, Path(folder, "input.txt")), "--screenshot", str(screenshot)]
            result = run([*command, "--renderer", "gl"], folder)
            if result.returncode != 0:
                print(f"{program.name}: its thumbnail is drawn in software: {result.stderr.strip()}")
                result = run([*command, "--renderer", "soft"], folder)
        if result.returncode != 0:
            raise SystemExit(f"{executable} failed, so it has no thumbnail:\n{result.stderr}")
        if shot is None:
            return Preview(output=result.stdout)
        picture = f"thumbnails/{program.name}.webp"
        save_thumbnail(screenshot, site / picture)
        return Preview(picture=picture)
