"""Runs a program on the desktop of scripts/with-desktop, and sees, hears and touches it as a player would.

PLAY_PROGRAM is the program, and PLAY_LAUNCHER, if set, is put before it: that is how Wine comes in.
"""

import ctypes
import io
import os
import re
import shlex
import subprocess
import tempfile
import threading
import time
import unittest

import numpy as np
from PIL import Image

PATIENCE = int(os.environ.get("PLAY_PATIENCE", 60))  # Seconds.
RATE = 48000
SCREEN = (1280, 800)
NO_MUSIC = '<options version="1"><music_volume>0</music_volume></options>'


def run(*command):
    return subprocess.run([str(word) for word in command], check=True, capture_output=True, text=True,
                          timeout=PATIENCE).stdout.strip()


def xdotool(*words):
    return run("xdotool", *words)


def wait_for(what, condition):
    """Returns the first true result of `condition`."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.03)
    return result


def command_line(*arguments):
    launcher = shlex.split(os.environ.get("PLAY_LAUNCHER", ""))
    return [*launcher, os.environ["PLAY_PROGRAM"], *map(str, arguments)]


class CursorImage(ctypes.Structure):
    _fields_ = [("place", ctypes.c_short * 2), ("size", ctypes.c_ushort * 2),
                ("hot_spot", ctypes.c_ushort * 2), ("serial", ctypes.c_ulong),
                ("pixels", ctypes.POINTER(ctypes.c_ulong))]


def cursor_pixels():
    """A screenshot leaves the cursor out, so ask the server for its picture."""
    xlib, fixes = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXfixes.so.3")
    xlib.XOpenDisplay.restype = ctypes.c_void_p
    fixes.XFixesGetCursorImage.restype = ctypes.POINTER(CursorImage)
    display = ctypes.c_void_p(xlib.XOpenDisplay(None))
    cursor = fixes.XFixesGetCursorImage(display).contents
    xlib.XCloseDisplay(display)
    return cursor.pixels[:cursor.size[0] * cursor.size[1]]


class Window:
    def __init__(self, number):
        self.number = number

    def describe(self):
        return run("xwininfo", "-id", self.number)

    def area(self):
        facts = self.describe()
        names = ("Absolute upper-left X", "Absolute upper-left Y", "Width", "Height")
        return tuple(int(re.search(name + r": +(-?\d+)", facts)[1]) for name in names)

    def size(self):
        return self.area()[2:]

    def resize(self, width, height):
        xdotool("windowmove", self.number, 0, 0, "windowsize", self.number, width, height)
        wait_for("the new size", lambda: self.size() == (width, height))

    def activate(self):
        xdotool("windowactivate", self.number)
        wait_for("the focus", lambda: xdotool("getwindowfocus") == str(self.number))

    def ask_to_close(self):
        run("wmctrl", "-i", "-c", self.number)

    def picture(self):
        """What the screen shows there, as rows of RGB."""
        shot = subprocess.run(["import", "-silent", "-window", str(self.number), "-depth", "8", "ppm:-"],
                              check=True, capture_output=True, timeout=PATIENCE).stdout
        return np.asarray(Image.open(io.BytesIO(shot)).convert("RGB"), dtype=int)

    def wait_to_show(self, what, condition):
        return wait_for(what, lambda: condition(picture := self.picture()) and [picture])[0]


def shows_text(picture):
    """Dark lettering on a light ground, as in a message box."""
    return 0.005 < np.mean(picture.max(axis=2) < 100) < 0.3


def managed_windows():
    listing = run("xprop", "-root", "_NET_CLIENT_LIST")
    return {int(number, 16) for number in re.findall("0x[0-9a-f]+", listing)}


class Program:
    """Its standard output and error are gathered in `lines` as they come."""

    def __init__(self, arguments, folder, environment):
        self.lines = []
        self.taken = 0
        self.started = time.monotonic()
        self.other_windows = managed_windows()
        self.process = subprocess.Popen(command_line(*arguments), cwd=folder,
                                        env={**os.environ, **environment}, stdout=subprocess.PIPE,
                                        stderr=subprocess.STDOUT, encoding="utf-8", errors="replace")
        self.reader = threading.Thread(target=self.gather, daemon=True)
        self.reader.start()

    def gather(self):
        with self.process.stdout:
            for line in self.process.stdout:
                self.lines.append(line.rstrip())

    def wait_for(self, what, condition):
        def met():
            ended = not self.reader.is_alive()
            result = condition()
            assert result or not ended, "the program ended"
            return result
        try:
            return wait_for(what, met)
        except AssertionError as error:
            raise AssertionError(f"{error}; waiting for {what}, it printed {self.lines[-30:]}") from None

    def window(self):
        window = Window(self.wait_for("a window", lambda: managed_windows() - self.other_windows).pop())
        window.activate()
        return window

    def until(self, pattern):
        """Returns the lines since the last call, up to the next one that matches."""
        def matches():
            return [at for at in range(self.taken, len(self.lines)) if re.fullmatch(pattern, self.lines[at])]
        first, self.taken = self.taken, self.wait_for(pattern, matches)[0] + 1
        return self.lines[first:self.taken]

    def end(self):
        """Waits for the program to end by itself, and returns its exit status."""
        status = self.process.wait(PATIENCE)
        self.reader.join(PATIENCE)
        return status

    def kill(self):
        self.process.kill()
        self.process.wait()


class Microphone:
    """Records what the desktop's speakers play."""

    def __init__(self, path):
        self.path = path
        with open(path, "wb") as file:
            self.process = subprocess.Popen(["parec", "-d", "speakers.monitor", "--raw", "--format=s16le",
                                             f"--rate={RATE}", "--channels=2", "--latency-msec=20"],
                                            stdout=file)

    def heard(self):
        """Rows of left and right, from -1 to 1."""
        samples = np.fromfile(self.path, dtype="<i2")
        return samples[:len(samples) // 2 * 2].reshape(-1, 2) / 32768

    def wait_to_hear(self, what, seconds, condition):
        """Returns the first stretch of that length, all played from now on, that meets the condition."""
        length = int(seconds * RATE)
        start = len(self.heard())

        # Every stretch is tried, so that what is found does not depend on when this gets to look.
        def found():
            nonlocal start
            heard = self.heard()
            while start + length <= len(heard):
                sound = heard[start:start + length]
                start += length // 4
                if condition(sound):
                    return [sound]
            return None
        return wait_for(what, found)[0]

    def stop(self):
        self.process.kill()
        self.process.wait()


def loudness(sound):
    return float(np.sqrt(np.mean(sound ** 2)))


class DesktopTest(unittest.TestCase):
    def setUp(self):
        self.folder = tempfile.mkdtemp(dir=os.environ["DESKTOP_DIR"])

    def start(self, *arguments, **environment):
        program = Program(arguments, self.folder, {"XDG_DATA_HOME": self.folder, **environment})
        self.addCleanup(wait_for, "its window to go", lambda: managed_windows() <= program.other_windows)
        self.addCleanup(program.kill)
        return program

    def close(self, program, window):
        window.ask_to_close()
        self.assertEqual(program.end(), 0, program.lines)

    def hold(self, key):
        xdotool("keydown", key)
        self.addCleanup(xdotool, "keyup", key)

    def listen(self):
        microphone = Microphone(tempfile.mkstemp(dir=self.folder)[1])
        self.addCleanup(microphone.stop)
        return microphone

    def start_bare_display(self, *options):
        """Another X server, with no window manager. Returns its process and its name."""
        server = subprocess.Popen(["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0",
                                   "1280x800x24", *options],
                                  stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.addCleanup(server.communicate)
        self.addCleanup(server.terminate)
        return server, ":" + server.stdout.readline().decode().strip()

    def without_sound_card(self):
        """The environment of a machine that has none."""
        path = os.path.join(self.folder, "no-card.conf")
        with open(path, "w") as file:
            file.write("# No devices.\n")
        return {"ALSA_CONFIG_PATH": path, "PULSE_SERVER": f"unix:{self.folder}/no-server"}

    def without_libraries(self, *names):
        """An environment in which these can't be loaded."""
        for name in names:
            open(os.path.join(self.folder, name), "w").close()
        return {"LD_LIBRARY_PATH": self.folder}
