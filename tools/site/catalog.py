"""Finds the games and the examples, and what is to be said of each."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
SHADER_ENDINGS = (".frag", ".glsl")


@dataclass(frozen=True)
class Program:
    name: str
    title: str
    shows: str
    controls: str
    sources: tuple[Path, ...]  # Empty for a game, whose source is too long to stand beside it.
    is_console: bool
    on_web: bool
    shot: dict[str, Any] | None  # As in tests/examples/README.md.


def read_text(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig", errors="replace")


def caption_in(source: str) -> dict[str, str]:
    """The opening comment says what a program shows, and after "Controls:" how to play it."""
    comment = re.match(r"\s*/\*(.*?)\*/", source, re.DOTALL)
    words = " ".join(re.sub(r"\n\s*\*", " ", comment[1]).split()) if comment else ""
    shows, _, controls = (part.strip() for part in words.partition("Controls:"))
    return {"shows": shows, "controls": controls[:1].upper() + controls[1:]}


def title_in(source: str, name: str) -> str:
    given = re.search(r'TW_GAME\([^;]*?\.title = "((?:[^"\\]|\\.)*)"', source)
    return re.sub(r"\\(.)", r"\1", given[1]) if given else name.replace("_", " ").capitalize()


def caption_of(name: str, source: str) -> dict[str, Any]:
    return {**caption_in(source), **json.loads(read_text(HERE / "captions.json")).get(name, {})}


def find_games(root: Path, web: Path) -> list[Program]:
    games = []
    for main in sorted(root.glob("games/*/src/main.c"), key=lambda path: path.parts[-3] != "shooter"):
        folder, source = main.parents[1], read_text(main)
        caption = caption_of(folder.name, source)
        shot = {"ticks": caption.get("ticks", 600), "replay": str(folder / "demo.twr")}
        games.append(Program(folder.name, title_in(source, folder.name), caption["shows"],
                             caption["controls"], (), False, (web / f"{folder.name}.html").exists(), shot))
    return games


def describe_example(root: Path, web: Path, path: Path) -> Program:
    name, source = path.stem, read_text(path)
    caption = caption_of(name, source)
    shot_file = root / f"tests/examples/{name}.json"
    is_console = not re.search(r"TW_GAME\(|tw_window_open|tw_run", source)
    shot = json.loads(read_text(shot_file)) if shot_file.exists() else None if is_console else {"ticks": 60}
    on_web = not is_console and (shot or {}).get("web", True) and (web / f"{name}.html").exists()
    shaders = sorted(file for file in (root / "examples" / name).rglob("*") if file.suffix in SHADER_ENDINGS)
    return Program(name, title_in(source, name), caption["shows"], caption["controls"], (path, *shaders),
                   is_console, on_web, shot)


def find_examples(root: Path, web: Path) -> list[Program]:
    """An example is examples/NAME.c or examples/NAME/NAME.c. `web` is the folder of the built pages."""
    paths = [*root.glob("examples/*.c"),
             *(path for path in root.glob("examples/*/*.c") if path.stem == path.parent.name)]
    examples = [describe_example(root, web, path) for path in paths]
    return sorted(examples, key=lambda example: (example.name != "hello", not example.on_web, example.name))
