"""An X server with a touch screen, which Xvfb lacks: Xorg, with its dummy screen and its driver for tests."""

import os
import socket
import struct
import subprocess

from desktop import PATIENCE, wait_for

BEGIN, UPDATE, END = 18, 19, 20  # XInput's numbers.
SIZE = (1024, 768)
CONFIGURATION = """
Section "ServerFlags"
    Option "AutoAddDevices" "off"
    Option "AutoAddGPU" "off"
EndSection
Section "Device"
    Identifier "card"
    Driver "dummy"
EndSection
Section "Screen"
    Identifier "screen"
    Device "card"
    DefaultDepth 24
    SubSection "Display"
        Modes "1024x768"
        Virtual 1024 768
    EndSubSection
EndSection
Section "InputDevice"
    Identifier "fingers"
    Driver "inputtest"
    Option "DeviceType" "Touch"
    Option "SocketPath" "%s"
EndSection
Section "ServerLayout"
    Identifier "layout"
    Screen "screen"
    InputDevice "fingers"
EndSection
"""


class TouchScreen:
    def __init__(self, test):
        path = os.path.join(test.folder, "touch")
        with open(path + ".conf", "w") as file:
            file.write(CONFIGURATION % path)
        server = subprocess.Popen(
            ["/usr/lib/xorg/Xorg", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-novtswitch",
             "-sharevts", "-extension", "GLX", "-config", path + ".conf", "-configdir", test.folder,
             "-logfile", path + ".log"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        test.addCleanup(server.communicate)
        test.addCleanup(server.terminate)
        self.driver = socket.socket(socket.AF_UNIX)
        test.addCleanup(self.driver.close)
        self.driver.settimeout(PATIENCE)
        wait_for("the driver", lambda: self.driver.connect_ex(path) == 0)
        self.send(0, struct.pack("HH", 1, 1))
        self.driver.recv(12)
        self.name = ":" + server.stdout.readline().decode().strip()

    def send(self, kind, body):
        """The messages are those of xf86-input-inputtest-protocol.h."""
        self.driver.sendall(struct.pack("II", 8 + len(body), kind) + body)

    def touch(self, finger, change, x, y):
        place = (x * 65536 / SIZE[0], y * 65536 / SIZE[1])
        both_axes = struct.pack("I8s128d", 0, b"\x03", *place, *[0] * 126)
        self.send(6, struct.pack("II", finger, change) + both_axes)
