"""Listens to examples/split_screen.c: each car has its own engine, and the pause menu silences both."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

RATE = 48000
TICK = RATE // 60
IDLE_HERTZ = 120  # The second harmonic is the loudest.
# The right-hand car drives off after the countdown, at tick 180.
INPUT = "0 down up\n250 down escape\n251 up escape\n290 down escape\n"


def listen(program: str) -> np.ndarray:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "input.txt").write_text(INPUT, encoding="utf-8")
        flags = ["--headless", "--ticks", "320", "--input", "input.txt", "--audio-out", "out.wav"]
        subprocess.run([program, *flags], cwd=folder, check=True)
        return np.frombuffer(Path(folder, "out.wav").read_bytes()[-320 * TICK * 8:], "<f4").reshape(-1, 2)


def loudest_hertz(samples: np.ndarray) -> float:
    return float(np.argmax(np.abs(np.fft.rfft(samples, RATE))))


def main() -> None:
    sound = listen(sys.argv[1])
    left, right = (loudest_hertz(channel) for channel in sound[235 * TICK:250 * TICK].T)
    assert abs(left - IDLE_HERTZ) < 3 and right > 2 * IDLE_HERTZ, f"the engines are at {left} and {right} Hz"
    assert np.abs(sound[255 * TICK:290 * TICK]).max() < 1e-3, "the pause menu is not silent"
    assert np.abs(sound[295 * TICK:]).max() > 0.05, "the engines did not come back"


if __name__ == "__main__":
    main()
