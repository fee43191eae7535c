"""Prints src/base/decompositions.h from Python's copy of the Unicode Character Database."""

import unicodedata

HEAD = """\
/* Unicode's canonical decompositions below U+F900, as {character, first part, second part or zero}, in order.
 * Written by tools/tables/decompositions.py from the Unicode Character Database %s. */
#ifndef TW_BASE_DECOMPOSITIONS_H
#define TW_BASE_DECOMPOSITIONS_H

#include <stdint.h>

/* clang-format off */
static const uint16_t DECOMPOSITIONS[][3] = {"""
TAIL = "};\n/* clang-format on */\n\n#endif"
PER_LINE = 5


def rows() -> list[str]:
    found = []
    for code in range(0xF900):
        parts = unicodedata.decomposition(chr(code)).split()
        # A pair that NFC leaves apart is left out, so that the table also works backwards.
        composes = len(parts) == 1 or unicodedata.is_normalized("NFC", chr(code))
        if parts and not parts[0].startswith("<") and composes:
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
