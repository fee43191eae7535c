"""Makes Shard Sans, a geometric typeface of even strokes with round ends, for ASCII and accented letters.

A glyph is strokes parted by semicolons. A stroke is points, on a grid where capitals are 10 high and small
letters 7. A point that ends in ~ is a rounded corner.
"""
import io
import math
import unicodedata
from pathlib import Path

from fontTools.fontBuilder import FontBuilder  # type: ignore[import]
from fontTools.pens.ttGlyphPen import TTGlyphPen  # type: ignore[import]

UNIT = 64
ROUNDING = 2.7
MARGIN = 0.85
OVERLAP_FLAG = 0x40

RING = "4,0 0,0~ 0,10~ 8,10~ 8,0~ 4,0"
BOWL = "0,0 0,10 7,10~ 7,4~ 0,4"
LEFT_BOWL = "6,7 0,7~ 0,0~ 6,0"
RIGHT_BOWL = "0,7 6,7~ 6,0~ 0,0"
DOT = "0,0 0,.3"
GLYPHS = {
    "A": "0,0 4,10 8,0; 1.3,3 6.7,3", "B": "0,0 0,10 6.6,10~ 6.6,5.3~ 0,5.3; 0,5.3 7,5.3~ 7,0~ 0,0",
    "C": "7,10 0,10~ 0,0~ 7,0", "D": "0,0 0,10 7.5,10~ 7.5,0~ 0,0",
    "E": "6.5,10 0,10 0,0 6.5,0; 0,5.2 5.5,5.2",
    "F": "6.5,10 0,10 0,0; 0,5 5.5,5", "G": "7,10 0,10~ 0,0~ 7.5,0~ 7.5,5 4,5",
    "H": "0,0 0,10; 7.5,0 7.5,10; 0,5.1 7.5,5.1", "I": "0,0 0,10", "J": "5,10 5,0~ 0,0",
    "K": "0,0 0,10; 6.8,10 2.4,5.1 7,0; 0,5.1 2.4,5.1", "L": "0,10 0,0 6,0",
    "M": "0,0 0,10 4.6,3 9.2,10 9.2,0",
    "N": "0,0 0,10 7.5,0 7.5,10", "O": RING, "P": BOWL, "Q": RING + "; 5,2.6 8.2,-1.2",
    "R": BOWL + "; 3.8,4 7,0", "S": "6.4,10 0,10~ 0,5.1~ 7,5.1~ 7,0~ .2,0", "T": "0,10 7.6,10; 3.8,10 3.8,0",
    "U": "0,10 0,0~ 7.5,0~ 7.5,10", "V": "0,10 4,0 8,10", "W": "0,10 2.7,0 5.8,9 8.9,0 11.6,10",
    "X": "0,0 7.4,10; 0,10 7.4,0", "Y": "0,10 3.8,4.4 7.6,10; 3.8,4.4 3.8,0", "Z": "0,10 7,10 0,0 7,0",
    "a": ".8,7 5.8,7~ 5.8,0 0,0~ 0,3.9~ 5.8,3.9", "b": "0,10.4 0,0;" + RIGHT_BOWL,
    "c": "5.2,7 0,7~ 0,0~ 5.2,0",
    "d": "6,10.4 6,0;" + LEFT_BOWL, "e": "5.3,0 0,0~ 0,7~ 6,7~ 6,3.5 0,3.5",
    "f": "1.2,0 1.2,10.4~ 4.4,10.4; 0,7 4.2,7", "g": LEFT_BOWL + "; 6,7 6,-3~ 1,-3",
    "h": "0,10.4 0,0; 0,7 6,7~ 6,0", "i": "0,0 0,7; 0,10 0,10.3", "j": "1.6,7 1.6,-3~ 0,-3; 1.6,10 1.6,10.3",
    "k": "0,10.4 0,0; 5.2,7 2,3.6 5.5,0; 0,3.6 2,3.6", "l": "0,10.4 0,0~ 1.8,0",
    "m": "0,0 0,7 9.4,7~ 9.4,0; 4.7,7 4.7,0", "n": "0,0 0,7 6,7~ 6,0",
    "o": "3,0 0,0~ 0,7~ 6.2,7~ 6.2,0~ 3,0",
    "p": "0,7 0,-3;" + RIGHT_BOWL, "q": "6,7 6,-3;" + LEFT_BOWL, "r": "0,0 0,7~ 4,7",
    "s": "5.1,7 0,7~ 0,3.55~ 5.6,3.55~ 5.6,0~ .2,0", "t": "1.2,9.4 1.2,0~ 4.3,0; 0,7 4.2,7",
    "u": "0,7 0,0~ 6,0 6,7", "v": "0,7 3,0 6,7", "w": "0,7 2.2,0 4.7,6.5 7.2,0 9.4,7",
    "x": "0,0 5.8,7; 0,7 5.8,0", "y": "0,7 0,0~ 6,0; 6,7 6,-3~ 1,-3", "z": "0,7 5.5,7 0,0 5.5,0",
    "0": "3,0 0,0~ 0,10~ 6.4,10~ 6.4,0~ 3,0", "1": "1,8 3.8,10 3.8,0",
    "2": ".4,10 6.4,10~ 6.4,5~ 0,5~ 0,0 6.4,0", "3": "0,10 6.2,10~ 6.2,5.2~ 2,5.2; 2,5.2 6.4,5.2~ 6.4,0~ 0,0",
    "4": "3.4,10 0,2.8 6.4,2.8; 5,6 5,0", "5": "6,10 .2,10 .2,5.8 6.4,5.8~ 6.4,0~ 0,0",
    "6": "5.4,10 0,10~ 0,0~ 6.4,0~ 6.4,5.8~ 0,5.8", "7": "0,10 6.4,10 2,0",
    "8": "3,5.2 .2,5.2~ .2,10~ 6.2,10~ 6.2,5.2~ 3,5.2; 3,0 0,0~ 0,5.2~ 6.4,5.2~ 6.4,0~ 3,0",
    "9": "1,0 6.4,0~ 6.4,10~ 0,10~ 0,4.2~ 6.4,4.2",
    ".": DOT, ",": ".6,.3 0,-1.6", ":": DOT + "; 0,6 0,6.3", ";": ".6,.3 0,-1.6; .6,6 .6,6.3",
    "!": DOT + "; 0,3.4 0,10", "?": "0,10 5.4,10~ 5.4,5.4~ 2,5.4~ 2,3.2; 2,0 2,.3", "'": "0,10.4 0,7.8",
    '"': "0,10.4 0,7.8; 2.4,10.4 2.4,7.8", "`": "0,10.6 1.4,8.8", "-": "0,4.4 3.8,4.4", "_": "0,-2 6.4,-2",
    "+": "0,4.6 6,4.6; 3,1.6 3,7.6", "=": "0,3 6,3; 0,6.4 6,6.4", "/": "0,-.6 4.4,10.6",
    "\\": "0,10.6 4.4,-.6",
    "*": "2.4,10.4 2.4,5; 0,9 4.8,6.4; 0,6.4 4.8,9", "|": "0,-2 0,11", "<": "5,8.2 0,4.6 5,1",
    ">": "0,8.2 5,4.6 0,1", "(": "2.6,11 0,11~ 0,-2~ 2.6,-2", ")": "0,11 2.6,11~ 2.6,-2~ 0,-2",
    "[": "2.4,11 0,11 0,-2 2.4,-2", "]": "0,11 2.4,11 2.4,-2 0,-2", "^": "0,6.4 2.6,10 5.2,6.4",
    "{": "3.4,11 1.6,11~ 1.6,4.5~ 0,4.5 1.6,4.5~ 1.6,-2~ 3.4,-2", "~": "0,4 1.6,6.4~ 4.4,3~ 6,5.4",
    "}": "0,11 1.8,11~ 1.8,4.5~ 3.4,4.5 1.8,4.5~ 1.8,-2~ 0,-2",
    "#": "1.4,0 2.8,10; 5,0 6.4,10; 0,3 7.4,3; .4,7 7.8,7",
    "$": "5.8,9.4 0,9.4~ 0,5~ 6.4,5~ 6.4,.6~ .2,.6; 3.2,11.2 3.2,-1.2",
    "%": "1.6,0 8.4,10; 0,8 0,10~ 3.4,10~ 3.4,6~ 0,6~ 0,8; 6.6,2 6.6,4~ 10,4~ 10,0~ 6.6,0~ 6.6,2",
    "&": "8,0 .2,8.4~ 3.2,11~ 6.4,8.2~ 0,4~ 0,0~ 5.4,0~ 7.6,4.6",
    "@": "7,-1.6 0,-1.6~ 0,10~ 10,10~ 10,1.8~ 3.2,1.8~ 3.2,6.6~ 6.8,6.6 6.8,1.8",
}

# By combining character. Each is drawn about the middle of a letter's top, but for the cedilla.
ACCENTS = {"\u0300": "-1,2.9 .6,1.9", "\u0301": "-.6,1.9 1,2.9", "\u0302": "-1.6,1.8 0,3 1.6,1.8",
           "\u0303": "-2,2 -.8,2.9 .8,2 2,2.9", "\u0308": "-1.4,2.2 -1.4,2.5; 1.4,2.2 1.4,2.5",
           "\u030a": "0,1.4 -.9,2.3 0,3.2 .9,2.3 0,1.4", "\u030c": "-1.6,3 0,1.8 1.6,3",
           "\u0327": "0,0 .6,-1.6 -.8,-2.6"}
CEDILLA = "\u0327"


def width_of(strokes: str) -> float:
    return max(float(word.split(",")[0]) for word in strokes.replace(";", " ").split())


def accented(letter: str, accent: str) -> str:
    base = "0,0 0,7" if letter == "i" else GLYPHS[letter]
    origin = complex(width_of(base) / 2, 0 if accent == CEDILLA else 7 if letter in "acegimnorsuwyz" else 10)
    strokes = [[origin + complex(*map(float, word.split(","))) for word in stroke.split()]
               for stroke in ACCENTS[accent].split(";")]
    marks = [" ".join(f"{point.real},{point.imag}" for point in stroke) for stroke in strokes]
    return ";".join([base, *marks])


def accented_letters() -> dict[str, str]:
    """Those of Latin-1 and Latin Extended-A that these accents make, for the names of players."""
    parts = {chr(code): unicodedata.normalize("NFD", chr(code)) for code in range(0xc0, 0x180)}
    return {letter: accented(part[0], part[1]) for letter, part in parts.items() if part[1:] in ACCENTS}


# A place, and whether the outline passes through it or only bends toward it.
Node = tuple[complex, bool]


def unit(vector: complex) -> complex:
    return vector / abs(vector)


def smooth_runs(stroke: str) -> list[list[Node]]:
    """Cuts a stroke at its sharp corners, and turns the rounded ones into curves."""
    words = stroke.split()
    points = [complex(*map(float, word.rstrip("~").split(","))) for word in words]
    rounded = [word.endswith("~") for word in words]
    runs = [[(points[0], True)]]
    for index, point in enumerate(points[1:], 1):
        if not rounded[index]:
            runs[-1].append((point, True))
            runs.append([(point, True)])
            continue
        sides = (index - 1, index + 1)
        # Just short of the whole room, so that no two nodes fall on one place.
        reach = min(ROUNDING, *(abs(points[i] - point) * (0.499 if rounded[i] else 0.999) for i in sides))
        before, after = (point + unit(points[i] - point) * reach for i in sides)
        runs[-1] += [(before, True), (point, False), (after, True)]
    return runs[:-1]


def left_side(run: list[Node], half: float) -> list[Node]:
    """The left edge of a run, and then the cap on its end."""
    ways = [unit(end - start) for (start, _), (end, _) in zip(run, run[1:])]
    side = []
    for (place, on_curve), way_in, way_out in zip(run, [ways[0], *ways], [*ways, ways[-1]]):
        mitre = (way_in + way_out) / (1 + (way_in * way_out.conjugate()).real)
        side.append((place + mitre * half * 1j, on_curve))
    for eighth in (3, 1, -1, -3):
        turn = complex(math.cos(eighth * math.pi / 8), math.sin(eighth * math.pi / 8))
        side.append((run[-1][0] + ways[-1] * turn * half / math.cos(math.pi / 8), False))
    return side


def glyph(strokes: str, half: float, figure: bool) -> tuple[object, int, int]:
    """The outline, its advance and its left bearing. Figures share one width, so that a score keeps still."""
    pen = TTGlyphPen(None)
    contours = [left_side(run, half) + left_side(run[::-1], half)
                for stroke in strokes.split(";") for run in smooth_runs(stroke)]
    for contour in contours:
        nodes = [(place + complex(MARGIN + half, half), on_curve) for place, on_curve in contour]
        places = [(round(place.real * UNIT), round(place.imag * UNIT)) for place, _ in nodes]
        pen.moveTo(places[0])
        bends = []
        for place, (_, on_curve) in zip([*places[1:], places[0]], [*nodes[1:], nodes[0]]):
            bends.append(place)
            if on_curve:
                (pen.qCurveTo if len(bends) > 1 else pen.lineTo)(*bends)
                bends = []
        pen.closePath()
    outline = pen.glyph()
    outline.flags[0] |= OVERLAP_FLAG
    width = 6.4 if figure else width_of(strokes)
    return outline, round((width + 2 * (MARGIN + half)) * UNIT), min(x for x, _ in outline.coordinates)


def build(stroke_width: float) -> bytes:
    glyphs = {".notdef": glyph("0,0 0,10 6,10 6,0 0,0", 0.4, False),
              "space": (TTGlyphPen(None).glyph(), 300, 0)}
    letters = GLYPHS | accented_letters()
    names = {ord(letter): f"uni{ord(letter):04X}" for letter in sorted(letters)}
    for code, name in names.items():
        glyphs[name] = glyph(letters[chr(code)], stroke_width / 2, chr(code).isdigit())
    builder = FontBuilder(1000, isTTF=True)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord(" "): "space", **names})
    builder.setupGlyf({name: outline for name, (outline, _, _) in glyphs.items()})
    builder.setupHorizontalMetrics({name: (advance, left) for name, (_, advance, left) in glyphs.items()})
    builder.setupHorizontalHeader(ascent=960, descent=-240)
    builder.setupNameTable({"familyName": "Shard Sans", "styleName": "Regular"})
    builder.setupOS2(sTypoAscender=960, sTypoDescender=-240, usWinAscent=960, usWinDescent=240, fsType=0)
    builder.setupPost()
    # A fixed date, so that the same glyphs give the same file.
    builder.updateHead(created=3_850_000_000, modified=3_850_000_000)
    builder.font.recalcTimestamp = False
    file = io.BytesIO()
    builder.save(file)
    return file.getvalue()


if __name__ == "__main__":
    (Path(__file__).resolve().parents[1] / "assets/shard_sans.ttf").write_bytes(build(1.35))
