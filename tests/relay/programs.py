"""Starts relays and games for a test, and ends them after it."""

import os
import re
import socket
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from prometheus_client.parser import text_string_to_metric_families

TICKWELL = os.environ["TICKWELL_COMMAND"]
PATIENCE = int(os.environ.get("PLAY_PATIENCE", 60))


def wait_for(what, condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.01)
    return result


def read_to_end(connection):
    return b"".join(iter(lambda: connection.recv(65536), b"")).decode()


class Relay:
    def __init__(self, process):
        self.process = process
        line = process.stdout.readline()
        printed = re.fullmatch(r"relay ((\S+):(\d+)/([0-9a-f]{64})([0-9a-f]{64}))\n", line)
        assert printed, f"the relay printed {line!r} and {process.stderr.read()!r}"
        self.name = printed[1]
        self.address = (printed[2].strip("[]"), int(printed[3]))
        self.key, self.fingerprint = bytes.fromhex(printed[4]), bytes.fromhex(printed[5])
        if "--metrics" in process.args:
            printed = re.fullmatch(r"metrics http://127\.0\.0\.1:(\d+)/metrics\n", process.stdout.readline())
            self.metrics_address = ("127.0.0.1", int(printed[1]))

    def connect(self):
        return socket.create_connection(self.metrics_address, PATIENCE)

    def ask(self, request):
        with self.connect() as connection:
            connection.sendall(request)
            return read_to_end(connection)

    def families(self):
        head, _, body = self.ask(b"GET /metrics HTTP/1.1\r\nHost: relay\r\n\r\n").partition("\r\n\r\n")
        assert head.startswith("HTTP/1.1 200 OK\r\n") and f"Content-Length: {len(body)}\r\n" in head, head
        return list(text_string_to_metric_families(body))

    def metric(self, name):
        values = {sample.name: sample.value for family in self.families() for sample in family.samples}
        return values[f"tickwell_relay_{name}"]

    def reaches(self, name, value):
        wait_for(f"{name} to be {value}", lambda: self.metric(name) == value)

    def finish(self):
        """Waits for a good end, and returns its remarks."""
        remarks = self.process.communicate(timeout=PATIENCE)[1]
        assert self.process.returncode == 0, f"the relay ended with {self.process.returncode}: {remarks}"
        return remarks

    def stop(self):
        self.process.terminate()
        return self.finish()


class RelayTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def start(self, *command, **environment):
        process = subprocess.Popen(
            [str(word) for word in command], cwd=self.folder, stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
            env={**os.environ, "HOME": str(self.folder), "XDG_DATA_HOME": "", **environment})
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def relay(self, *flags, listen="127.0.0.1:0", keys="keys", drain=0):
        """One that the test leaves running must stop cleanly, which is when a sanitizer looks for leaks."""
        relay = Relay(self.start(TICKWELL, "relay", "--listen", listen, "--keys", keys, "--drain", drain,
                                 "--metrics", "127.0.0.1:0", *flags))
        self.addCleanup(lambda: relay.process.returncode is None and relay.stop())
        return relay

    def fails(self, *command, status=1, **environment):
        """Returns what it said."""
        process = self.start(*command, **environment)
        output, errors = process.communicate(timeout=PATIENCE)
        self.assertEqual((process.returncode, output), (status, ""), errors)
        return errors

    def udp(self, address):
        """It hears only from that address."""
        udp = self.enterContext(socket.socket(socket.AF_INET6 if ":" in address[0] else socket.AF_INET,
                                              socket.SOCK_DGRAM))
        udp.settimeout(PATIENCE)
        udp.connect(address)
        return udp
