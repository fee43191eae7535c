"""The interface is what the lists say, and the files that a release stored stay as they were.

Usage: test_interface.py FOLDER_OF_BUILT_PROGRAMS
"""

import re
import subprocess
import sys
import unittest
from pathlib import Path

from interface import code_of, interface

HERE = Path(__file__).resolve().parent
LISTS = sorted(HERE.glob("*/interface.txt"))
PROMISED = {line for file in LISTS for line in file.read_text(encoding="utf-8").splitlines()}
FOLLOW_UPGRADES = (".c", ".h", "/interface.txt", "/runs.txt", "/CMakeLists.txt")
PRESENT = set(interface(Path(sys.argv[1])))


def git(*arguments):
    return subprocess.run(["git", "-C", HERE, *arguments], capture_output=True, text=True).stdout


class Interface(unittest.TestCase):
    maxDiff = None

    def test_nothing_promised_is_gone_or_changed(self):
        self.assertGreater(len(PROMISED), 1000)
        self.assertEqual(sorted(PROMISED - PRESENT), [])

    def test_all_that_is_public_is_promised(self):
        self.assertEqual(sorted(PRESENT - PROMISED), [], "add these to the newest interface.txt")

    def test_some_frozen_program_uses_each_function_and_macro(self):
        used = {word for file in HERE.glob("*/*.c") for word in re.findall(r"\w+", code_of(file))}
        names = {found[1] for line in PROMISED if (found := re.match(r"(?:function|macro) (\w+)", line))}
        self.assertEqual(sorted(names - used), [])

    def test_stored_files_never_change(self):
        for file in LISTS:
            added = git("log", "--diff-filter=A", "--format=%H", "--", file).split()
            if not added:
                self.skipTest("there is no git history to compare with")
            changed = git("diff", "--name-only", "--no-renames", "--diff-filter=MD", added[-1], "--",
                          file.parent).split()
            self.assertEqual([name for name in changed if not name.endswith(FOLLOW_UPGRADES)], [])


unittest.main(argv=sys.argv[:1])
