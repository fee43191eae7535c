"""Records the crashes of faulty.c among other input, and reads what `tickwell shrink` leaves of them."""
import os
import re
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

SOURCE = Path(__file__).with_name("faulty.c")
COMBO, TWO_PLACES, LONG_HOLD, CLICK, TYPING, DRAWING, HANG, AT_START, RECURSION = range(1, 10)


def run(*arguments, **options):
    return subprocess.run(list(map(str, arguments)), capture_output=True, encoding="utf-8", timeout=800,
                          check=False, **options)


def place_of(remark):
    lines = SOURCE.read_text(encoding="utf-8").split("\n")
    return f"src/game.c:{1 + next(i for i, line in enumerate(lines) if f'/* {remark} */' in line)}"


def tap(key, tick, length=4):
    return [(tick, f"down {key}"), (tick + length, f"up {key}")]


def noise(ticks):
    events = [(tick, f"pointer {tick % 200} {tick % 97}") for tick in range(1, ticks, 3)]
    for tick in range(2, ticks, 23):
        events += tap("left" if tick % 2 else "right", tick, 9)
    return events


class Shrink(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.command = os.environ["TICKWELL_COMMAND"]
        cls.project = Path(folder.name).resolve() / "my gäme"
        made = run(cls.command, "new", cls.project)
        assert made.returncode == 0, made.stderr
        # The new game's own recording does not crash it, but has it built.
        cls.sound = run(cls.command, "shrink", "tests/first.twr", cwd=cls.project)
        shutil.copy(SOURCE, cls.project / "src" / "game.c")
        cls.build = cls.project / "build" / "check" / "reference"
        built = run("cmake", "--build", cls.build, "--target", "tickwell_checked_games")
        assert built.returncode == 0, cls.sound.stderr + built.stdout + built.stderr
        cls.program = re.search("^program (.*)", (cls.build / "games.txt").read_text("utf-8"), re.M)[1]

    def recorder(self, fault, events, ticks):
        self.recording = self.project / f"{self._testMethodName}.twr"
        self.shrunk = self.project / f"{self._testMethodName}-shrunk.twr"
        script = self.project / "input.txt"
        script.write_text("".join(f"{tick} {event}\n" for tick, event in sorted(events, key=lambda e: e[0])))
        return [self.program, "--headless", f"--seed={fault}", f"--ticks={ticks}", f"--input={script}",
                f"--record={self.recording}"]

    def record(self, fault, events, ticks=900):
        return run(*self.recorder(fault, events, ticks), cwd=self.project).returncode

    def shrink(self, *flags, status=0):
        self.result = run(self.command, "shrink", self.recording.name, *flags, cwd=self.project)
        self.assertEqual(self.result.returncode, status, self.result.stdout + self.result.stderr)
        self.assertEqual(list(self.build.parent.glob("shrink*")), [])
        return self.result.stdout.split("\n\n")[0].split("\n")

    def replay(self, path):
        return run(self.program, "--headless", "--replay", path, cwd=self.project)

    def test_only_the_needed_presses_remain_and_they_replay_with_no_warning(self):
        jumps = [event for tick in range(40, 700, 60) for event in tap("space", tick)]
        self.assertEqual(self.record(COMBO, noise(800) + jumps + tap("f", 750)), -signal.SIGFPE)
        before = self.recording.read_bytes()
        self.assertEqual(self.shrink(), [
            "tick 0: press jump", "tick 1: release jump", "tick 2: press jump", "tick 3: release jump",
            "tick 4: press jump", "tick 5: release jump", "tick 6: press fire",
            f"tick 6: a division by zero in divide, at {place_of('divides')}"])
        self.assertIn("4 inputs in 7 ticks", self.result.stdout)
        replayed = self.replay(self.shrunk)
        self.assertEqual((replayed.returncode, replayed.stderr), (-signal.SIGFPE, ""))

        first = self.shrunk.read_bytes()
        self.shrunk.write_bytes(b"precious")
        self.shrink()
        self.assertEqual(self.recording.read_bytes(), before)
        self.assertEqual(self.shrunk.read_bytes(), b"precious")
        self.assertEqual(self.shrunk.with_name(f"{self.shrunk.stem}-2.twr").read_bytes(), first)

    def test_the_same_assertion_at_another_line_is_another_crash(self):
        self.record(TWO_PLACES, noise(100) + tap("space", 10) + tap("g", 30) + tap("f", 90))
        self.assertEqual(self.shrink(), [
            "tick 0: press shield", "tick 1: release shield", "tick 2: press fire",
            f"tick 2: a failed assertion in update, at {place_of('with a shield')}",
            "    tw_vector_at: there is no item 0 in a vector of 0"])

    def test_time_that_is_needed_stays(self):
        self.record(LONG_HOLD, noise(400) + tap("space", 20, 30) + tap("space", 300, 90))
        self.assertEqual(self.shrink(), [
            "tick 0: press jump", f"tick 36: a bad address in update, at {place_of('long hold')}"])

    def test_one_of_many_moves_of_the_pointer_stays(self):
        self.record(CLICK, noise(300) + tap("mouse_left", 50) + [(310, "pointer 305 204.5")]
                    + tap("mouse_left", 330))
        self.assertEqual(self.shrink(), [
            "tick 0: move the pointer to 305, 204.5", "tick 1: press mouse_left", "tick 1: exit status 3"])

    def test_typed_characters_go_one_by_one(self):
        self.record(TYPING, [(10, "text relax"), (40, "text my"), (90, "text lazy")])
        self.assertEqual(self.shrink(), [
            'tick 0: type "x"', 'tick 1: type "y"', 'tick 2: type "z"',
            f"tick 2: a call of abort in update, at {place_of('typing')}"])

    def test_a_crash_in_draw_is_found(self):
        self.assertEqual(self.record(DRAWING, noise(60) + tap("space", 10) + tap("space", 40), 60), 0)
        self.assertEqual(self.shrink(), [
            "tick 0: press jump", "tick 1: release jump", "tick 2: press jump",
            f"drawing after tick 2: a call of abort in draw, at {place_of('drawing')}"])

    def test_a_crash_in_start_needs_no_input(self):
        self.record(AT_START, [])
        self.assertEqual(self.shrink(), [f"start: a call of abort in start, at {place_of('at start')}"])

    def test_a_full_stack_is_one_crash_wherever_it_ends(self):
        self.record(RECURSION, noise(50) + tap("f", 40))
        lines = self.shrink()
        self.assertEqual(lines[0], "tick 0: press fire")
        self.assertIn("tick 0: a stack overflow in descend", lines[1])

    def test_a_hang_shrinks_too(self):
        # The same input under another fault's seed gives a recording of the size to wait for.
        events = tap("space", 3, 2) + [(20, "down f")]
        self.record(RECURSION, events)
        size = self.recording.stat().st_size
        self.recording.unlink()
        with subprocess.Popen(self.recorder(HANG, events, 900), cwd=self.project) as game:
            deadline = time.monotonic() + 60
            while time.monotonic() < deadline and not (self.recording.exists()
                                                       and self.recording.stat().st_size >= size):
                time.sleep(0.01)
            game.kill()
        self.assertEqual(self.shrink("--patience=1"), ["tick 0: press fire", "tick 0: a hang"])

    def test_with_no_time_it_writes_what_it_has(self):
        self.record(RECURSION, tap("space", 5) + tap("f", 40))
        self.assertLessEqual({"tick 5: press the key space", "tick 9: release jump", "tick 40: press fire"},
                             set(self.shrink("--seconds=0")))
        self.assertIn("cut short", self.result.stdout)
        self.assertEqual(self.replay(self.shrunk).returncode, -signal.SIGSEGV)

    def test_a_recording_that_does_not_crash_is_refused(self):
        self.assertEqual(self.sound.returncode, 1)
        self.assertIn("tests/first.twr does not crash or hang", self.sound.stderr)
        self.assertEqual(list((self.project / "tests").glob("*shrunk*")), [])

    def test_a_damaged_or_missing_recording_and_a_wrong_call_are_refused(self):
        self.record(COMBO, noise(200), 200)
        self.shrink("--game=other", status=1)
        self.assertIn("say with --game", self.result.stderr)
        damaged = bytearray(self.recording.read_bytes())
        damaged[len(damaged) // 2] ^= 0x41
        self.recording.write_bytes(damaged)
        self.shrink(status=1)
        self.assertIn("is damaged", self.result.stderr)
        self.shrink("--seconds=soon", status=2)
        self.assertIn('not "soon"', self.result.stderr)
        self.recording.unlink()
        self.shrink(status=1)
        self.assertIn(self.recording.name, self.result.stderr)
        self.assertFalse(self.shrunk.exists())


if __name__ == "__main__":
    unittest.main()
