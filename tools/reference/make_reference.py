"""Prints docs/reference.md, from the public headers.

Usage: make_reference.py > docs/reference.md
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

HEADERS = Path(__file__).resolve().parents[2] / "include" / "tickwell"
TOPICS = {
    "A game": "game sim online snapshot desc scene pool containers grid input controls random math ease "
              "color core",
    "Drawing": "draw sprite nine_slice animation camera particles target triangles shader pixels bitmap mesh",
    "Text and interfaces": "text language ui local_ui menu pause typing caret",
    "Touch and the window": "touch screen cursor drops",
    "Sound and files": "sound synth asset files save slot options map made_map terrain",
    "The kit": "collision movement navigation sight noise sequence event process job bot",
    "Physics": "physics walker map_bodies",
    "Below a game": "host device memory library debug debug_draw",
}
COMMENT = r"/\*.*?\*/"
LONGEST_ENUM = 10


@dataclass
class Entry:
    name: str
    code: str
    note: str


def squeeze(text: str) -> str:
    return " ".join(text.split())


def prose_of(comment: str) -> str:
    return squeeze(re.sub(r"^\s*\* ?", "", comment.strip("/*<"), flags=re.MULTILINE))


def first_sentence(text: str) -> str:
    return re.split(r"(?<=[.])\s+(?=[A-Z`]|tw_)", text)[0]


def statements(source: str) -> Iterator[tuple[str, str]]:
    """Each declaration or directive, with the /** comment before it or the /**< one after it."""
    pieces = re.finditer(rf"{COMMENT}|^#(?:[^\n/\\]|\\.|/(?!\*))*|TW_\w+_DECLS|[{{}};]|[^{{}};/#]+|/", source,
                         flags=re.DOTALL | re.MULTILINE)
    code, note, depth = "", "", 0
    for piece in pieces:
        text = piece[0]
        if text.startswith("/*"):
            if depth == 0 and text.startswith("/** "):
                note = prose_of(text)
            continue
        code += re.sub(r"TW_\w+_DECLS", "", text) if not text.startswith("#") else text
        depth += (text == "{") - (text == "}")
        ends_function = text == "}" and code.lstrip().startswith("static inline")
        if depth == 0 and (text == ";" or text.startswith("#") or ends_function):
            after = re.match(r"[ ]*(/\*\*<.*?\*/)", source[piece.end():], flags=re.DOTALL)
            yield squeeze(code.replace("\\\n", " ")), prose_of(after[1]) if after else note
            code, note = "", ""


def name_in(declaration: str) -> str:
    pointer = re.search(r"\(\*(\w+)\)", declaration)
    return pointer[1] if pointer else str(re.findall(r"\w+", re.sub(r"\[.*", "", declaration))[-1])


def members_of(kind: str, body: str) -> str:
    if kind == "enum":
        names = re.findall(r"(\w+) =", body)
        return ", ".join(names if len(names) <= LONGEST_ENUM else [*names[:4], "..."])
    fields = re.sub(r"\)\(.*?\)", ")", re.sub(r"\{.*\}", "", body))
    return ", ".join(name_in(field) for field in re.split("[;,]", fields) if field.strip())


def entry_of(code: str, note: str) -> Entry | None:
    if macro := re.match(r"#define (\w+)(\(.*?\))?(.*)", code):
        value = macro[3] if re.fullmatch(r" \(?-?[\d.]+f?\)?", macro[3]) else ""
        return Entry(macro[1], macro[1] + (macro[2] or "") + (f" ={value}" if value else ""), note)
    if compound := re.match(r"(?:typedef )?(struct|enum) (\w+) \{(.*)\}", code):
        return Entry(compound[2], f"{compound[2]} {{{members_of(compound[1], compound[3])}}}", note)
    if code.startswith("typedef"):
        return Entry(name_in(code), name_in(code), note) if note else None
    if function := re.match(r"(?:static inline )?([^#(]*?(\w+)\(.*?\))(?: TW_PRINTF.*| \{.*|;)$", code):
        return Entry(function[2], function[1], note)
    return None


def public_part(source: str) -> str:
    """Leaves out the include guard, and the fields that the engine keeps for itself."""
    source = re.sub(r"#define TICKWELL_\w+_H", "", source)
    source = re.sub(r"TW_DESC_MARK;|TW_DEFAULT\((?:[^()]|\([^()]*\))*\)", "", source)
    return re.sub(r"(struct \{[^{}]*\}|\w+) (internal\w*|unused\[\d+\]);", "", source)


def section(name: str) -> list[str]:
    source = (HEADERS / f"{name}.h").read_text(encoding="utf-8")
    opening = prose_of(source[:source.index("*/")].split("\n *\n")[0])
    entries: dict[str, Entry] = {}
    for code, note in statements(public_part(source)):
        entry = entry_of(code, note)
        if entry is not None:
            entries.setdefault(entry.name, entry)
    summary = first_sentence(opening).rstrip(":.") + "."
    lines = [f"### [{name}.h](../include/tickwell/{name}.h)", "", summary, "", "| Name | Note |", "|---|---|"]
    for entry in entries.values():
        note = first_sentence(entry.note).replace("|", "\\|")
        lines.append(f"| `{entry.code}` | {note} |".replace("|  |", "| |"))
    return [*lines, ""]


def main() -> None:
    listed = {name for names in TOPICS.values() for name in names.split()}
    if missing := {header.stem for header in HEADERS.glob("*.h")} - listed - {"tickwell"}:
        raise SystemExit(f"{__file__}: add {', '.join(sorted(missing))} to TOPICS")
    lines = ["# Reference", "",
             "Every public name, with the first sentence of its comment; the header has the rest. Braces",
             "list a struct's fields or an enum's values. `tools/reference/make_reference.py` writes this",
             "page.", ""]
    for topic, names in TOPICS.items():
        links = ", ".join(f"[{name}](#{name}h)" for name in names.split())
        lines.append(f"- **{topic}:** {links}")
    lines.append("")
    for topic, names in TOPICS.items():
        lines += [f"## {topic}", ""]
        for name in names.split():
            lines += section(name)
    print("\n".join(lines).rstrip())


if __name__ == "__main__":
    main()
