"""Reads the manual: its pages, their code, and the tutorial's edits."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"))


def apply(edit, source):
    lines = edit.splitlines()
    before, after = ("".join(line[1:] + "\n" for line in lines if line[:1] != left_out) for left_out in "+-")
    assert source.count(before) == 1, f"the tutorial's edit fits in {source.count(before)} places:\n{edit}"
    return source.replace(before, after)


def tutorial_steps(source):
    """The game's source after each numbered part that edits it."""
    for part in (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8").split("\n## "):
        edits = re.findall(r"^```diff\n(.*?)^```", part, re.DOTALL | re.MULTILINE)
        for edit in edits:
            source = apply(edit, source)
        if edits:
            yield part.splitlines()[0], source
