"""Usage: scripts/with-desktop python3 bench/programs.py BIN frame|size|start|idle

The benchmarks that watch whole programs. A row with no peer has a limit in its place, or a dash.
"""

import os
import re
import resource
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GAMES = ("asteroids", "platformer", "shooter")
START_ROUNDS = 20
IDLE_SECONDS = 2
IDLE_ROUNDS = 3
PATIENCE = 60


def report(row: str, ours: float, peer: float, unit: str) -> None:
    print(f"{row}\t{ours:.2f} {unit}\t{peer:.2f} {unit}\t{peer / ours:.2f}", flush=True)


def report_alone(row: str, ours: float, unit: str) -> None:
    print(f"{row}\t{ours:.2f} {unit}\t-\t-", flush=True)


def output(*command: object) -> str:
    words = [str(word) for word in command]
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def frame(programs: Path) -> None:
    for game in GAMES:
        line = output(programs / f"bench_frame_{game}", "--headless", "--replay",
                      ROOT / "games" / game / "demo.twr")
        slowest, mean, tick, copy = map(float, line.split())
        print(f"# frame-{game}: {mean / copy:.1f} copies, and {slowest / copy:.1f} at tick {tick:.0f}",
              file=sys.stderr)
        report(f"frame-{game}", mean * 1e3, copy * 1e3, "ms")
        report(f"frame-{game}-worst", slowest * 1e3, copy * 1e3, "ms")


def size(programs: Path) -> None:
    report_alone("size", int(output(ROOT / "scripts/size", programs / "hello")) / 1e3, "KB")
    script = ROOT / "build/web/bin/hello.js"
    if script.exists():
        report_alone("size-web", int(output(ROOT / "scripts/size", script)) / 1e3, "KB")
    else:
        print("# size-web: run `scripts/cross web` first", file=sys.stderr)


@contextmanager
def shown(*command: object) -> Iterator[tuple[int, str]]:
    """Runs a game, and gives its process and its window, once that has the focus."""
    with subprocess.Popen([str(word) for word in command]) as process:
        try:
            window = output("timeout", PATIENCE, "xdotool", "search", "--sync", "--onlyvisible", "--all",
                            "--pid", process.pid, "--name", "")
            output("timeout", PATIENCE, "xdotool", "windowactivate", "--sync", window)
            yield process.pid, window
            if process.poll() is not None:
                raise RuntimeError(f"{command[0]} ended early")
        finally:
            process.kill()


def seconds_to_run(*command: object) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output(*command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def start(programs: Path) -> None:
    hello = (programs / "hello", "--renderer", "soft")
    with shown(*hello) as (process, window):
        time.sleep(1)
        geometry = output("xdotool", "getwindowgeometry", "--shell", window)
        sides = re.findall(r"(?:WIDTH|HEIGHT)=(\d+)", geometry)
        peak = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{process}/status").read_text(encoding="ascii"))
    # A frame runs at most five ticks, so by the sixth one has been shown.
    rounds = [(seconds_to_run(*hello, "--ticks", 6), seconds_to_run(programs / "bench_x11_image", *sides))
              for _ in range(START_ROUNDS)]
    report("start", min(ours for ours, _ in rounds) * 1e3, min(peer for _, peer in rounds) * 1e3, "ms")
    report("start-memory", int(peak[0]) / 1024, 16, "MiB")


def seconds_used(process: int) -> float:
    """By the clock that clock_getcpuclockid gives on Linux, which also counts threads that have ended."""
    return time.clock_gettime(~process << 3 | 2)


def percent_of_a_core(process: int) -> float:
    shares = []
    for _ in range(IDLE_ROUNDS):
        used, began = seconds_used(process), time.monotonic()
        time.sleep(IDLE_SECONDS)
        shares.append((seconds_used(process) - used) / (time.monotonic() - began))
    return 100 * min(shares)


def idle(programs: Path) -> None:
    """Each game is started, and after two seconds of play its pause menu is opened."""
    keys = Path(os.environ["DESKTOP_DIR"]) / "keys.txt"
    keys.write_text("30 down enter\n32 up enter\n150 down escape\n152 up escape\n", encoding="ascii")
    for game in GAMES:
        for renderer in ("soft", "gl"):
            with shown(programs / game, "--renderer", renderer, "--input", keys) as (process, window):
                time.sleep(4)
                report_alone(f"idle-{game}-{renderer}", percent_of_a_core(process), "%")
                output("xdotool", "windowminimize", "--sync", window)
                report_alone(f"idle-{game}-{renderer}-hidden", percent_of_a_core(process), "%")


if __name__ == "__main__":
    {"frame": frame, "size": size, "start": start, "idle": idle}[sys.argv[2]](Path(sys.argv[1]).resolve())
