"""Usage: compare_with_harfbuzz.py MEASURE_LINES [FONT...]

Every pair of letters must be as wide as HarfBuzz makes it, in real fonts from Debian.
"""

import json
import string
import subprocess
import sys

FONTS = ["truetype/dejavu/DejaVuSerif.ttf", "truetype/roboto/unhinted/RobotoTTF/Roboto-Regular.ttf",
         "opentype/ebgaramond/EBGaramond12-Regular.otf"]
ALPHABETS = [string.ascii_letters + "éÅ.,-' ", "АГДЛРТУЧагдеоту.,", "ΑΓΔΛΟΤΥΩαγλοτ.,"]
PAIRS = [a + b for letters in ALPHABETS for a in letters for b in letters if (a + b).strip(".,-' ")]
NO_SUBSTITUTIONS = "-liga,-clig,-calt,-ccmp,-locl,-rlig"


def run(*command):
    return subprocess.run(command, input="\n".join(PAIRS) + "\n", encoding="utf-8", stdout=subprocess.PIPE,
                          check=True).stdout.splitlines()


def shaped(font, features):
    lines = run("hb-shape", "--output-format=json", f"--features={features}", "--text-file=-", font)
    return [sum(glyph["ax"] for glyph in json.loads(line)) for line in lines]


def main():
    fonts = sys.argv[2:] or [f"/usr/share/fonts/{font}" for font in FONTS]
    failed = False
    for font in fonts:
        ours = [int(line) for line in run(sys.argv[1], font)]
        theirs = shaped(font, NO_SUBSTITUTIONS)
        kerned = sum(a != b for a, b in zip(theirs, shaped(font, NO_SUBSTITUTIONS + ",-kern")))
        wrong = [row for row in zip(PAIRS, ours, theirs) if row[1] != row[2]]
        print(f"{font}: {len(ours)} pairs, {kerned} kerned, {len(wrong)} differ {wrong[:5]}")
        failed = failed or bool(wrong) or kerned < 100 or not len(ours) == len(theirs) == len(PAIRS)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
