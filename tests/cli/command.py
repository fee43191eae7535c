"""Runs the `tickwell` command named by the environment, and reads what it writes."""
import os
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image


def tickwell(*arguments, **options):
    command = [os.environ["TICKWELL_COMMAND"], *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, check=False, **options)


def read_picture(path):
    with Image.open(path) as picture:
        return np.asarray(picture.convert("RGBA"))


def read_float_wav(path):
    """Returns the rate, and the samples as frames by channels."""
    data = Path(path).read_bytes()
    assert struct.unpack_from("<4sI4s", data) == (b"RIFF", len(data) - 8, b"WAVE")
    chunks, offset = {}, 12
    while offset < len(data):
        name, size = struct.unpack_from("<4sI", data, offset)
        chunks[name] = data[offset + 8:offset + 8 + size]
        offset += 8 + size
    tag, channels, rate, byte_rate, frame_size, bits = struct.unpack_from("<HHIIHH", chunks[b"fmt "])
    assert (tag, bits, frame_size, byte_rate) == (3, 32, channels * 4, rate * channels * 4)
    return rate, np.frombuffer(chunks[b"data"], "<f4").reshape(-1, channels)


class InFolder(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def convert(self, source, name, *options):
        result = tickwell("asset", "convert", source, self.folder / name, *options)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return self.folder / name
