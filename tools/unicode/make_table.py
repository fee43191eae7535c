"""Writes src/base/character_table.h from Debian's unicode-data. Run it in the repository's root.

A new version of Unicode changes what `update` measures, so it is a step to take on purpose.
"""

import re
from collections.abc import Iterator
from pathlib import Path

DATA = Path("/usr/share/unicode")
COUNT = 0x110000
SYLLABLES = range(0xAC00, 0xD7A4)
LONG_NAMES = {"Left_To_Right": "L", "Right_To_Left": "R", "Arabic_Letter": "AL", "European_Terminator": "ET"}
# The classes that UAX #14 leaves open, and our choices: Korean breaks at spaces, only the engine ends a line,
# and emoji sequences are kept whole as graphemes.
BREAKS_AS = {"AL": "AI SG XX SA H2 H3 JL JV JT", "NS": "CJ", "CM": "ZWJ BK CR LF NL", "ID": "EB EM RI"}

Character = tuple[str, str, str, int]


def rows(name: str) -> Iterator[tuple[range, list[str]]]:
    """A file's defaults come before its other rows."""
    for line in (DATA / name).read_text(encoding="utf-8").splitlines():
        fields = [field.strip() for field in line.removeprefix("# @missing:").split("#")[0].split(";")]
        if len(fields) > 1:
            ends = [int(end, 16) for end in fields[0].split("..")]
            yield range(ends[0], ends[-1] + 1), fields[1:]


def values(name: str, field: int = 0) -> list[str]:
    found = [""] * COUNT
    for codes, fields in rows(name):
        found[codes.start:codes.stop] = [fields[min(field, len(fields) - 1)]] * len(codes)
    return found


def having(name: str, wanted: str) -> set[int]:
    return {code for codes, fields in rows(name) if fields[0] == wanted for code in codes}


def characters() -> Iterator[Character]:
    bidi, category = values("extracted/DerivedBidiClass.txt"), values("extracted/DerivedGeneralCategory.txt")
    grapheme, line = values("auxiliary/GraphemeBreakProperty.txt"), values("LineBreak.txt")
    width, bracket = values("EastAsianWidth.txt"), values("BidiBrackets.txt", 1)
    pictographs = having("emoji/emoji-data.txt", "Extended_Pictographic")
    emoji = having("emoji/emoji-data.txt", "Emoji_Presentation")
    ignorable = having("DerivedCoreProperties.txt", "Default_Ignorable_Code_Point")
    breaks_as = {given: used for used, names in BREAKS_AS.items() for given in names.split()}
    for code in range(COUNT):
        is_mark = line[code] == "SA" and category[code] in ("Mn", "Mc")
        joins_as = "LVT" if code in SYLLABLES else grapheme[code]
        flags = [category[code][0] in "LMN" or code == ord("_"), code in ignorable or category[code] == "Cc",
                 code in emoji, line[code] == "OP" and width[code] in ("F", "W", "H"),
                 bracket[code] == "o", bracket[code] == "c"]
        yield (LONG_NAMES.get(bidi[code], bidi[code]),
               "PICTOGRAPH" if code in pictographs else joins_as.upper(),
               "CM" if is_mark else breaks_as.get(line[code], line[code]),
               sum(flag << bit for bit, flag in enumerate(flags)))


def compositions() -> list[tuple[int, ...]]:
    """Each pair that makes one character of the first plane, and that character."""
    excluded = having("DerivedNormalizationProps.txt", "Full_Composition_Exclusion")
    parts = {codes[0]: fields[4].split() for codes, fields in rows("UnicodeData.txt") if "<" not in fields[4]}
    return sorted((*(int(part, 16) for part in pair), code) for code, pair in parts.items()
                  if len(pair) == 2 and code <= 0xFFFF and code not in excluded)


def array(declaration: str, items: list[str]) -> str:
    across = 105 // (max(map(len, items)) + 2)
    lines = ["    " + ", ".join(items[at:at + across]) + ",\n" for at in range(0, len(items), across)]
    return f"static const {declaration} = {{\n{''.join(lines)}}};\n"


def main() -> None:
    kinds: dict[Character, int] = {}
    each = [kinds.setdefault(character, len(kinds)) for character in characters()]
    starts = [code for code in range(COUNT) if code % 0x10000 == 0 or each[code] != each[code - 1]]
    planes = [starts.index(plane << 16) for plane in range(17)] + [len(starts)]
    mirrors = [(codes[0], int(fields[0], 16)) for codes, fields in rows("BidiMirroring.txt")
               if len(codes) == 1]
    version = re.findall(r"\d+\.\d+", (DATA / "LineBreak.txt").read_text(encoding="utf-8"))[0]
    assert len(kinds) <= 256
    Path("src/base/character_table.h").write_text("\n".join([
        f"/* The properties of Unicode {version}'s characters, for characters.c. "
        "tools/unicode/make_table.py wrote it.\n"
        " *\n * Data from the Unicode Character Database, copyright Unicode, Inc., under its licence.\n"
        " * Each range of characters goes on until the next starts, and has one of the kinds. */\n"
        '#include "base/characters.h"\n\n/* clang-format off */',
        array("tw_character kinds[]",
              [f"{{TW_BIDI_{b}, TW_GRAPHEME_{g}, TW_BREAK_{li}, {flags}}}" for b, g, li, flags in kinds]),
        array("uint8_t ascii_kinds[128]", [str(kind) for kind in each[:128]]),
        array("uint16_t first_range_of_plane[]", [str(index) for index in planes]),
        array("uint16_t range_starts[]", [f"0x{start & 0xffff:04x}" for start in starts]),
        array("uint8_t range_kinds[]", [str(each[start]) for start in starts]),
        array("uint16_t mirrors[][2]", [f"{{0x{a:04x}, 0x{b:04x}}}" for a, b in mirrors]),
        array("uint16_t compositions[][3]", [f"{{{a:#x}, {b:#x}, {c:#x}}}" for a, b, c in compositions()]),
    ]), encoding="utf-8")


if __name__ == "__main__":
    main()
