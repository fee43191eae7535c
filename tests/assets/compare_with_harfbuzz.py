"""Usage: compare_with_harfbuzz.py DRAW_LINE [FOLDER_FOR_PICTURES]

Lines in real fonts from Debian must be as wide as hb-shape makes them, and look as hb-view draws them.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageFilter

FONTS = Path("/usr/share/fonts/truetype")
EM = 64
LINES = {
    "arabic": ("noto/NotoNaskhArabic-Regular.ttf", "السَّلَامُ عَلَيْكُمْ، لا إله في المتجر"),
    "urdu": ("noto/NotoNastaliqUrdu-Regular.ttf", "کھیل شروع کریں"),
    "hebrew": ("noto/NotoSansHebrew-Regular.ttf", "בְּרֵאשִׁית שָׁלוֹם עוֹלָם"),
    "hindi": ("noto/NotoSansDevanagari-Regular.ttf", "नमस्ते दुनिया, क्षत्रिय हिन्दी श्रृंखला"),
    "thai": ("noto/NotoSansThai-Regular.ttf", "สวัสดีชาวโลก น้ำที่นี่ ผู้ใหญ่ ปี่ป่า"),
    "japanese": ("vlgothic/VL-PGothic-Regular.ttf", "「こんにちは、世界」カ\u3099ラスの剣。"),
    "latin": ("roboto/unhinted/RobotoTTF/Roboto-Regular.ttf", "AVA office Tie\u0302\u0301ng q\u0323\u0307"),
    "cff": ("../opentype/ebgaramond/EBGaramond12-Regular.otf", "Quite affluent Wolf, To."),
    "bold": ("inter-vf/Inter-roman.var.ttf", "Variable weight To AV", 700),
    "emoji": ("noto/NotoColorEmoji.ttf", "👩\u200d🚀🇯🇵👍🏽❤\ufe0f1\ufe0f\u20e3"),
}


def run(*command, folder=None):
    """HB_DRAW has hb-view draw through FreeType, since its own way has no colour."""
    return subprocess.run(command, cwd=folder, encoding="utf-8", stdout=subprocess.PIPE, check=True,
                          env={"LC_ALL": "C.UTF-8", "HB_DRAW": "0"}).stdout


def ink(path):
    picture = Image.open(path).convert("RGB")
    return picture.crop(picture.convert("L").point(lambda level: 255 * (level > 100)).getbbox())


def stray_pixels(ours, theirs):
    """How many pixels of one are unlike all within a pixel of them in the other, which rounds its own way."""
    size = max(ours.width, theirs.width), max(ours.height, theirs.height)
    first, second = (picture.crop((0, 0, *size)) for picture in (ours, theirs))
    count = 0
    for picture, other in (first, second), (second, first):
        low, high = (np.asarray(other.filter(kind(3)), int)
                     for kind in (ImageFilter.MinFilter, ImageFilter.MaxFilter))
        pixels = np.asarray(picture, int)
        count += int(((pixels < low - 128) | (pixels > high + 128)).any(axis=2).sum())
    return count


def compare(program, folder, name, font, text, weight=400):
    shutil.copy(FONTS / font, folder / "font.ttf")
    options = [f"--variations=wght={weight}", str(FONTS / font), text]
    width = float(run(program, "font.ttf", str(EM), str(weight), text, f"{name}.png", folder=folder))
    glyphs = json.loads(run("/usr/bin/hb-shape", "--output-format=json", *options))
    wanted = sum(glyph["ax"] for glyph in glyphs)
    run("/usr/bin/hb-view", f"--font-size={EM}", "--foreground=ffffff", "--background=000001", "--margin=60",
        f"--output-file={folder}/{name}.hb.png", *options)
    strays = stray_pixels(ink(folder / f"{name}.png"), ink(folder / f"{name}.hb.png"))
    print(f"{name}: {width} units wide, and {wanted} by hb-shape; {strays} pixels differ from hb-view's")
    return abs(width - wanted) < 0.1 and strays == 0


def main():
    program = str(Path(sys.argv[1]).resolve())
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(sys.argv[2] if len(sys.argv) > 2 else temporary)
        results = [compare(program, folder, name, *line) for name, line in LINES.items()]
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
