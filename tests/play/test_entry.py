"""Text entry, the clipboard and a captured mouse on any desktop back end, through tests/platform/probe.c."""

import subprocess
import unittest

from desktop import PATIENCE, wait_for, xdotool
from test_window import MOUSE_LEFT, ProbeTest, of_kind, tap, typed

(LEFT, RIGHT, UP, DOWN, WORD_LEFT, WORD_RIGHT, HOME, END, BACKSPACE, DELETE, WORD_BACKSPACE, WORD_DELETE,
 SELECT_ALL, ENTER) = (f"edit {number}" for number in range(1, 15))
FIELD, CODE_FIELD, CAPTURE, COPY, LINK, PICTURE = (f"F{number}" for number in range(1, 7))
KEY_LEFT = 80
CODE_Q, CODE_A = 24, 38


def clipboard():
    return subprocess.run(["xclip", "-selection", "clipboard", "-o"], capture_output=True,
                          timeout=PATIENCE).stdout.decode()


def motion(lines):
    moves = [line.split()[1:] for line in of_kind(lines, "motion")]
    return [sum(float(move[axis]) for move in moves) for axis in (0, 1)]


class CommandTest(ProbeTest):
    def command(self, key):
        xdotool("key", key)
        return self.probe.until(f"obeyed {key} in locale C")

    def copy(self, text):
        """Another program copies it, and is returned."""
        owner = subprocess.Popen(["xclip", "-selection", "clipboard", "-quiet"], stdin=subprocess.PIPE,
                                 stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.addCleanup(owner.wait)
        self.addCleanup(owner.kill)
        with owner.stdin:
            owner.stdin.write(text.encode())
        wait_for("the copy", lambda: clipboard() == text)
        return owner

    def point_at(self, x, y):
        left, top = self.window.area()[:2]
        xdotool("mousemove", left + x, top + y)
        self.probe.until(f"pointer {x} {y}")


class Entry(CommandTest):
    def test_keys_edit_and_repeat_only_while_a_field_is_open(self):
        edits = {"Left": LEFT, "shift+Right": RIGHT + " selects", "Up": UP, "Down": DOWN,
                 "ctrl+Left": WORD_LEFT, "ctrl+shift+Right": WORD_RIGHT + " selects", "Home": HOME,
                 "End": END, "BackSpace": BACKSPACE, "Delete": DELETE, "ctrl+BackSpace": WORD_BACKSPACE,
                 "ctrl+Delete": WORD_DELETE, "ctrl+a": SELECT_ALL, "Return": ENTER, "KP_Home": HOME}
        self.open("commands")
        self.command(FIELD)
        xdotool("key", *edits, "h")
        lines = self.events()
        self.assertEqual(of_kind(lines, "edit"), list(edits.values()))
        self.assertEqual(typed(lines), "h")
        self.hold("Left")
        lines = sum((self.probe.until(LEFT) for _ in range(3)), [])
        xdotool("keyup", "Left")
        self.assertEqual(of_kind(lines + self.events(), "down", "up"), tap(KEY_LEFT))
        self.command(FIELD)
        xdotool("key", "Left", "ctrl+a", "ctrl+x", "i")
        self.assertEqual(of_kind(self.events(), "edit", "text"), ["text 105"])

    def assert_selects_all(self, layout, code, other_code):
        self.use_layout(layout)
        self.open("commands")
        self.command(FIELD)
        xdotool("key", f"ctrl+{other_code}", "End", f"ctrl+{code}")
        self.assertEqual(of_kind(self.events(), "edit", "text"), [END, SELECT_ALL])

    def test_shortcuts_follow_the_layout(self):
        self.assert_selects_all("fr", CODE_Q, CODE_A)

    def test_shortcuts_go_by_position_where_there_are_no_latin_letters(self):
        self.assert_selects_all("ru", CODE_A, CODE_Q)

    def test_text_is_pasted_copied_and_cut(self):
        long_text = "語" * 70000
        self.copy(f"é🚀\nb\tc{long_text}.")
        self.open("commands")
        self.command(FIELD)
        xdotool("key", "ctrl+v")
        lines = of_kind(self.probe.until("text 46"), "text", "edit")
        self.assertEqual(lines[2], ENTER)
        self.assertTrue(typed(lines) == f"é🚀b c{long_text}.")
        for keys, edits in (("ctrl+c", []), ("ctrl+x", [BACKSPACE])):
            self.command(COPY)
            wait_for("the game's text", lambda: clipboard() == "copied 🚀")
            xdotool("key", keys)
            wait_for("the selection", lambda: clipboard() == "chosen 選")
            self.assertEqual(of_kind(self.events(), "edit", "text"), edits)
        xdotool("key", "shift+Insert")
        self.assertEqual(typed(self.probe.until(f"text {ord('選')}")), "chosen 選")


class Mouse(CommandTest):
    def wait_for_capture(self, count, held):
        self.probe.wait_for("a change of capture",
                            lambda: of_kind(self.probe.lines, "capture")[count - 1:] == [f"capture {held}"])

    def test_a_captured_mouse_moves_without_bound_and_goes_with_the_focus(self):
        self.open("commands")
        self.point_at(50, 60)
        self.command(CAPTURE)
        self.wait_for_capture(1, 1)
        for _ in range(4):
            xdotool("mousemove_relative", "--", 700, -300)
        xdotool("click", 1)
        lines = self.probe.until(f"up {MOUSE_LEFT} 0")
        self.assertEqual(motion(lines), [2800, -1200])
        self.assertEqual(of_kind(lines, "pointer", "left"), [])
        other = self.start()
        other_window = other.window()
        self.wait_for_capture(2, 0)
        self.close(other, other_window)
        self.window.activate()
        self.wait_for_capture(3, 1)
        self.command(CAPTURE)
        self.wait_for_capture(4, 0)
        self.point_at(70, 80)


if __name__ == "__main__":
    unittest.main()
