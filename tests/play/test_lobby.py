"""Works the lobby of asteroids with real keys, through a real relay, with a headless guest in the room."""

import os
import pathlib
import subprocess
import unittest

import numpy as np

from desktop import DesktopTest, command_line, run, wait_for, xdotool


def focus_of(picture):
    """The top of the menu's row in focus, which is a wide bar of one colour, or None with no menu."""
    widths = (np.abs(picture - (0x7f, 0xe4, 0xff)).max(axis=2) < 4).mean(axis=1)
    return next((int(row) for row in np.flatnonzero(widths > 0.15)), None)


class Lobby(DesktopTest):
    def setUp(self):
        super().setUp()
        program = pathlib.Path(os.environ["PLAY_PROGRAM"]).with_name("tickwell-relay")
        command = (program, "--listen", "127.0.0.1:0", "--keys", self.folder)
        relay = self.enterContext(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        self.addCleanup(relay.kill)
        self.relay = ("--relay", relay.stdout.readline().split()[1])

    def press(self, *keys):
        """Each of them moves the focus, or opens or closes a menu."""
        for key in keys:
            before = focus_of(self.window.picture())
            xdotool("key", key)
            self.window.wait_to_show(f"what {key} does", lambda picture, old=before: focus_of(picture) != old)

    def room_code(self):
        tickets = [file.read_bytes() for file in pathlib.Path(self.folder).glob("*/tickwell.room")]
        return tickets and tickets[0][2:9].decode()

    def test_a_room_is_made_and_played_and_its_guest_removed(self):
        game = self.start(*self.relay, "--renderer", "soft", "--record", "match.twr")
        self.window = game.window()
        self.window.resize(640, 360)
        self.window.wait_to_show("the title", lambda picture: len(picture) == 360 and focus_of(picture))
        self.press("F3")
        xdotool("key", "Return")
        join = (*self.relay, "--headless", "--monkey", "--join", wait_for("a room", self.room_code))
        guest = self.start(*join, "--record", "guest.twr")
        self.window.wait_to_show("the room", lambda picture: (focus_of(picture) or 360) < 150)
        xdotool("key", "Return")
        self.window.wait_to_show("the match", lambda picture: focus_of(picture) is None)
        self.hold("Shift_L")
        guests = pathlib.Path(self.folder, "guest.twr")
        wait_for("play", lambda: guests.exists() and guests.stat().st_size > 400)

        self.press("Escape", "Up", "Return", "Down", "Return")
        self.assertEqual(guest.end(), 1)
        self.assertEqual(guest.lines, ["asteroids: The host has removed you from the room."])
        self.close(game, self.window)
        last = run(*command_line("--headless", "--replay", guests, "--hash"))
        replay = ("--replay", guests.with_name("match.twr"), "--ticks", last.split()[1])
        self.assertEqual(run(*command_line("--headless", *replay, "--hash")), last)


if __name__ == "__main__":
    unittest.main()
