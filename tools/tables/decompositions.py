"""Prints src/base/decompositions.h from Python's copy of the Unicode Character Database."""

import textwrap
import unicodedata

HEAD = """\
/* Unicode's canonical decompositions below U+F900, in order: the character less its row's number, its first
 * part, and its second part or zero. Held like this, they compress to half the size on the web.
 * Written by tools/tables/decompositions.py from the Unicode Character Database %s. */
#ifndef TW_BASE_DECOMPOSITIONS_H
#define TW_BASE_DECOMPOSITIONS_H

#include <stdint.h>

/* clang-format off */"""
TAIL = "/* clang-format on */\n\n#endif"


def rows() -> list[list[int]]:
    found: list[list[int]] = []
    for code in range(0xF900):
        parts = unicodedata.decomposition(chr(code)).split()
        # A pair that NFC leaves apart is left out, so that the table also works backwards.
        composes = len(parts) == 1 or unicodedata.is_normalized("NFC", chr(code))
        if parts and not parts[0].startswith("<") and composes:
            found.append([code - len(found), *(int(part, 16) for part in parts), 0][:3])
    return found


def main() -> None:
    print(HEAD % unicodedata.unidata_version)
    for name, column in zip(["WHOLE_LESS_ROW", "FIRST_PART", "SECOND_PART"], zip(*rows())):
        numbers = textwrap.fill(", ".join(map(str, column)), 106)
        print(f"static const uint16_t {name}[] = {{\n{textwrap.indent(numbers, '    ')}\n}};")
    print(TAIL)


if __name__ == "__main__":
    main()
