"""The tests that every desktop window passes, but for what Wine can't do."""

import unittest

import test_entry
import test_window


class Input(test_window.Input):
    # Wine delivers either the dead key or the accented letter, never both.
    test_a_dead_key_is_a_key_and_accents_the_next = None


class Entry(test_entry.Entry):
    # Wine does not give a Russian key the Latin name that Windows does.
    test_shortcuts_go_by_position_where_there_are_no_latin_letters = None


Mouse, Pictures, Sound = test_entry.Mouse, test_window.Pictures, test_window.Sound

if __name__ == "__main__":
    unittest.main()
