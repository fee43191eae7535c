"""Measures how late examples/gradient.c answers a key at the speakers, and listens for clicks meanwhile.

PLAY_PROGRAM=$PWD/build/release/bin/gradient PYTHONPATH=tests/play \\
    scripts/with-desktop /usr/bin/python3 -B tests/raw/measure_tone.py
"""

import os
import subprocess
import threading
import time

import numpy as np

from desktop import RATE, Program, xdotool
from test_tone import AMPLITUDE, SMOOTHEST

PRESSES = 20


def record(process, chunks):
    while chunk := process.stdout.read(4 * 48):
        chunks.append((time.monotonic(), np.frombuffer(chunk, "<f4")))


def main():
    game = Program(["--renderer", "soft"], os.environ["DESKTOP_DIR"], {})
    game.window().resize(320, 180)
    time.sleep(2)
    chunks, presses = [], []
    parec = subprocess.Popen(["parec", "-d", "speakers.monitor", "--raw", "--format=float32le",
                              "--channels=1", f"--rate={RATE}", "--latency-msec=5"], stdout=subprocess.PIPE)
    recorder = threading.Thread(target=record, args=(parec, chunks))
    recorder.start()
    for _ in range(PRESSES):
        time.sleep(0.4)
        xdotool("keydown", "w")
        presses.append(time.monotonic())
        time.sleep(0.3)
        xdotool("keyup", "w")
    parec.terminate()
    recorder.join()
    game.kill()

    sound = np.concatenate([samples for _, samples in chunks])
    arrivals = np.concatenate([np.full(len(samples), when) for when, samples in chunks])
    rising = np.flatnonzero((sound[:-1] < 0) & (sound[1:] >= 0))
    bent = arrivals[rising[1:][np.diff(rising) < RATE / 345]]
    delays = [1000 * (bent[bent > press][0] - press) for press in presses]
    bends = np.abs(np.diff(sound, 2))
    peaks = np.abs(sound[:len(sound) // 480 * 480]).reshape(-1, 480).max(axis=1)
    print(f"key to sound: median {np.median(delays):.0f} ms, from {min(delays):.0f} to {max(delays):.0f}")
    print(f"in {len(sound) / RATE:.1f} s: sharpest bend {bends.max() / SMOOTHEST:.1f} times the tone's own, "
          f"{np.count_nonzero(bends > 4 * SMOOTHEST)} samples over 4 times, "
          f"{10 * np.count_nonzero(peaks < AMPLITUDE / 2)} ms of silence")


if __name__ == "__main__":
    main()
