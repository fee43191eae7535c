"""The window, keys, mouse and sound of any desktop back end, through tests/platform/probe.c."""

import os
import unittest

import numpy as np

from desktop import RATE, SCREEN, DesktopTest, loudness, run, shows_text, wait_for, xdotool

# USB HID usages, and the engine's numbers for mouse buttons.
A, Q, W, SPACE, LEFT_BRACKET, F12, LEFT_ALT = 4, 20, 26, 44, 47, 69, 226
MOUSE_LEFT, MOUSE_RIGHT, MOUSE_MIDDLE, MOUSE_BACK, MOUSE_FORWARD = range(256, 261)

# xdotool takes a number as an X keycode: a place on the keyboard, whatever the layout.
CODE_Q, CODE_W, CODE_E, CODE_LEFT_BRACKET = 24, 25, 26, 34


def shows_quarters(picture):
    height, width = picture.shape[:2]
    expected = np.zeros_like(picture)
    expected[:height // 2, :width // 2] = (255, 0, 0)
    expected[:height // 2, width // 2:] = (0, 255, 0)
    expected[height // 2:, :width // 2] = (0, 0, 255)
    expected[height // 2:, width // 2:] = (255, 255, 255)
    return np.array_equal(picture, expected)


def is_the_tone(sound):
    """Nearly all the energy is at 440 Hz on the left and 660 Hz on the right, at half of full scale."""
    spectrum = np.abs(np.fft.rfft(sound, axis=0)) ** 2
    shares = [spectrum[pitch * len(sound) // RATE, side] / max(spectrum[:, side].sum(), 1e-9)
              for side, pitch in enumerate((440, 660))]
    return min(shares) > 0.99 and abs(loudness(sound) - 0.5 / np.sqrt(2)) < 0.01


def tap(control):
    return [f"down {control} 0", f"up {control} 0"]


def of_kind(lines, *kinds):
    return [line for line in lines if line.split(" ")[0] in kinds]


def typed(lines):
    return "".join(chr(int(line.split()[1])) for line in of_kind(lines, "text"))


class ProbeTest(DesktopTest):
    def open(self, *arguments, **environment):
        self.probe = self.start(*arguments, **environment)
        self.window = self.probe.window()
        self.window.wait_to_show("four colours", shows_quarters)

    def events(self):
        """All that has happened since the last call; F12 marks its end.

        The window manager holds up a click and not a key, so wait for a click before calling this.
        """
        xdotool("key", "F12")
        return [line for line in self.probe.until(f"up {F12} 0") if line not in tap(F12)]

    def use_layout(self, layout):
        # The server copies a keyboard's own layout over ours when it is first used.
        xdotool("key", "Shift_L")
        run("setxkbmap", layout)
        self.addCleanup(run, "setxkbmap", "us")


class Pictures(ProbeTest):
    def follows_its_size(self, *arguments):
        self.open(*arguments)
        self.assertEqual(self.window.size(), (400, 300))
        for size in ((733, 411), (160, 90)):
            self.window.resize(*size)
            self.probe.until("resize %d %d" % size)
            self.window.wait_to_show("four colours", shows_quarters)
        self.close(self.probe, self.window)
        # The pointer may leave as the window goes.
        self.assertEqual(of_kind(self.probe.lines, "close", "finished"), ["close", "finished"])
        self.assertEqual(self.probe.lines[-1], "finished")

    def test_pixels_fill_the_window_at_any_size(self):
        self.follows_its_size()

    def test_gl_fills_the_window_at_any_size(self):
        self.follows_its_size("gl")

    def test_the_title_is_utf_8(self):
        self.open()
        self.assertEqual(xdotool("getwindowname", self.window.number), "Probe é€")

    def test_f11_and_alt_enter_toggle_fullscreen_and_are_not_reported(self):
        self.open()
        for keys in ("F11", "alt+Return"):
            xdotool("key", keys)
            self.probe.until(r"window %d %d fullscreen \d+" % SCREEN)
            wait_for("the whole screen", lambda: self.window.area() == (0, 0, *SCREEN))
            self.window.wait_to_show("four colours", shows_quarters)
            xdotool("key", keys)
            self.probe.until(r"window 400 300 windowed \d+")
        self.events()
        self.assertEqual(set(of_kind(self.probe.lines, "down")), {f"down {LEFT_ALT} 0", f"down {F12} 0"})

    def test_it_can_start_fullscreen_and_leave(self):
        self.open("fullscreen")
        self.probe.until(r"window %d %d fullscreen \d+" % SCREEN)
        xdotool("key", "F11")
        self.probe.until(r"window 400 300 windowed \d+")

    def test_minimising_is_reported(self):
        self.open()
        xdotool("windowminimize", self.window.number)
        self.probe.until("visible 0")
        self.window.activate()
        self.probe.until("visible 1")
        self.window.wait_to_show("four colours", shows_quarters)

    def test_an_error_is_shown_until_it_is_dismissed(self):
        probe = self.start("error")
        window = probe.window()
        window.wait_to_show("dark text", shows_text)
        self.assertIsNone(probe.process.poll())
        xdotool("key", "Return")
        self.assertEqual(probe.end(), 0)


class Input(ProbeTest):
    def test_keys_have_their_usb_numbers(self):
        usages = {name: 4 + index for index, name in enumerate("abcdefghijklmnopqrstuvwxyz")}
        usages.update({10 + index: 30 + index for index in range(10)})
        usages.update({f"F{index}": 57 + index for index in range(1, 11)})
        usages.update(Return=40, Escape=41, BackSpace=42, Tab=43, space=44, minus=45, equal=46,
                      bracketleft=47, bracketright=48, backslash=49, semicolon=51, apostrophe=52, grave=53,
                      comma=54, period=55, slash=56, Insert=73, Home=74, Prior=75, Delete=76, End=77,
                      Next=78, Right=79, Left=80, Down=81, Up=82, KP_Divide=84, KP_Enter=88, KP_End=89,
                      KP_Begin=93, KP_Insert=98)
        usages.update({37: 224, 50: 225, 105: 228, 62: 229})
        self.open()
        xdotool("key", *usages)
        self.assertEqual(of_kind(self.events(), "down", "up"), sum(map(tap, usages.values()), []))

    def test_a_held_key_repeats_only_its_text(self):
        self.open()
        self.hold("a")
        lines = sum((self.probe.until("text 97") for _ in range(3)), [])
        xdotool("keyup", "a")
        self.assertEqual(of_kind(lines + self.events(), "down", "up"), tap(A))

    def test_text_has_capitals_and_no_control_characters(self):
        self.open()
        xdotool("key", "shift+h", "i", "Tab", "BackSpace", "ctrl+c", "Delete", "exclam", "Return")
        self.assertEqual(typed(self.events()), "Hi!")

    def test_another_layout_changes_the_text_and_not_the_keys(self):
        self.use_layout("fr")
        self.open()
        xdotool("key", CODE_Q, CODE_W)
        lines = self.events()
        self.assertEqual(of_kind(lines, "down", "up"), tap(Q) + tap(W))
        self.assertEqual(typed(lines), "az")

    def test_a_dead_key_is_a_key_and_accents_the_next(self):
        self.use_layout("fr")
        self.open()
        xdotool("key", CODE_LEFT_BRACKET, CODE_E)
        lines = self.events()
        # SDL reports no press for a key that went into a composed character.
        if os.environ.get("PLAY_PLATFORM") != "sdl":
            self.assertEqual(of_kind(lines, "down", "up")[:2], tap(LEFT_BRACKET))
        self.assertEqual(typed(lines), "ê")

    def test_losing_focus_is_reported_and_no_key_sticks(self):
        self.open()
        self.hold("space")
        self.probe.until(f"down {SPACE} 0")
        other = self.start()
        other_window = other.window()
        self.probe.until("focus 0")
        xdotool("keyup", "space")
        self.close(other, other_window)
        self.window.activate()
        self.probe.until("focus 1")
        xdotool("key", "space")
        self.assertEqual(of_kind(self.events(), "down", "up")[-2:], tap(SPACE))

    def test_the_mouse_moves_clicks_and_scrolls(self):
        self.open()
        x, y = self.window.area()[:2]
        xdotool("mousemove", x + 123, y + 45)
        self.probe.until("pointer 123 45")
        for button in range(1, 10):
            xdotool("click", button)
        wheel = ["wheel 0 -1", "wheel 0 1", "wheel -1 0", "wheel 1 0"]
        lines = self.probe.until(f"up {MOUSE_FORWARD} 0") + self.events()
        self.assertEqual(of_kind(lines, "down", "up", "wheel"),
                         tap(MOUSE_LEFT) + tap(MOUSE_MIDDLE) + tap(MOUSE_RIGHT) + wheel + tap(MOUSE_BACK)
                         + tap(MOUSE_FORWARD))

    def test_a_drag_can_end_outside_the_window(self):
        self.open()
        x, y = self.window.area()[:2]
        xdotool("mousemove", x + 5, y + 5)
        # When SDL hears that the pointer has entered, it ends any grab that a press has begun since.
        self.probe.until("pointer 5 5")
        xdotool("mousedown", 1)
        self.addCleanup(xdotool, "mouseup", 1)
        self.probe.until(f"down {MOUSE_LEFT} 0")
        xdotool("mousemove", x + 420, y + 5)
        self.probe.until("pointer 420 5")
        xdotool("mouseup", 1)
        self.probe.until(f"up {MOUSE_LEFT} 0")


class Sound(ProbeTest):
    def test_a_tone_comes_out_pure_and_on_the_right_sides(self):
        self.open("tone")
        self.listen().wait_to_hear("the tone", 0.1, is_the_tone)
        self.close(self.probe, self.window)

    def test_with_no_sound_card_it_says_so_and_goes_on(self):
        self.open("tone", **self.without_sound_card())
        self.probe.until(".*silent: .+")
        self.close(self.probe, self.window)


if __name__ == "__main__":
    unittest.main()
