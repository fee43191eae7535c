"""Prints src/assets/decompositions.h from Python's copy of the Unicode Character Database."""

import unicodedata

HEAD = """\
/* Unicode's canonical decompositions below U+F900, as {character, first part, second part or zero}, in order.
 * Written by tools/tables/decompositions.py from the Unicode Character Database %s. */
#ifndef TW_ASSETS_DECOMPOSITIONS_H
#define TW_ASSETS_DECOMPOSITIONS_H

#include <stdint.h>

/* clang-format off */
static const uint16_t DECOMPOSITIONS[][3] = {"""
TAIL = "};\n/* clang-format on */\n\n#endif"
PER_LINE = 5


def rows() -> list[str]:
    found = []
    for code in range(0xF900):
        parts = unicodedata.decomposition(chr(code)).split()
        if parts and not parts[0].startswith("<"):
            numbers = [code, *(int(part, 16) for part in parts), 0][:3]
            found.append("{%d, %d, %d}," % tuple(numbers))
    return found


def main() -> None:
    table = rows()
    print(HEAD % unicodedata.unidata_version)
    for start in range(0, len(table), PER_LINE):
        print("    " + " ".join(table[start:start + PER_LINE]))
    print(TAIL)


if __name__ == "__main__":
    main()
