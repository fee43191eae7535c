"""Measures sound latency and frame pacing. It asserts nothing; run it on a quiet machine:

    cmake --build build/optimised --target probe frame_times
    scripts/with-desktop /usr/bin/python3 tests/play/measure.py build/optimised/tests/bin
"""

import os
import re
import subprocess
import sys
import time

import numpy as np

from desktop import RATE, run

SECONDS = 10


def summary(milliseconds):
    return "median %.2f ms, 1%% %.2f, 99%% %.2f" % tuple(np.percentile(milliseconds, (50, 1, 99)))


def measure_sound(probe):
    """From the mixing of a click to its arrival from the sink's monitor, on the same clock."""
    record = ["parec", "-d", "speakers.monitor", "--raw", f"--rate={RATE}", "--latency-msec=2"]
    arrivals = []
    with subprocess.Popen(record, stdout=subprocess.PIPE, bufsize=0) as microphone, \
            subprocess.Popen([probe, "clicks"], stdout=subprocess.PIPE, text=True) as program:
        end = time.monotonic() + SECONDS
        while time.monotonic() < end:
            if np.frombuffer(microphone.stdout.read(1 << 16), "<i2").max() > 16000:
                arrivals.append(time.monotonic())
        microphone.terminate()
        program.terminate()
        mixed = np.array(re.findall(r"click (\S+)", program.stdout.read()), dtype=float)
    delays = [1000 * (arrival - mixed[mixed < arrival].max()) for arrival in arrivals[2:-1]]
    print(f"sound, {len(delays)} clicks: {summary(delays)}")


def measure_frames(game, hertz):
    """Xvfb has no vsync, so this shows the sleep that stands in for it."""
    run("xrandr", "--newmode", hertz, hertz, 1024, 1100, 1200, 1250, 768, 770, 780, 800)
    run("xrandr", "--addmode", "screen", hertz)
    run("xrandr", "--output", "screen", "--mode", hertz)
    output = run(game, "--renderer", "soft", "--ticks", 60 * SECONDS)
    times, ticks = np.array(re.findall(r"frame (\S+) (\d+)", output), dtype=float)[hertz:].T
    print(f"frames at {hertz} Hz: {summary(np.diff(times) * 1000)};",
          "frames that ran 0, 1, 2... ticks:", np.bincount(np.diff(ticks).astype(int)))


if __name__ == "__main__":
    measure_sound(os.path.join(sys.argv[1], "probe"))
    for rate in (60, 144):
        measure_frames(os.path.join(sys.argv[1], "frame_times"), rate)
