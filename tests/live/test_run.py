"""`tickwell run`, as an author uses it."""

import os
import shutil
import signal
import subprocess
import unittest
from pathlib import Path

from desktop import PATIENCE, xdotool
from editing import BLACK, BLUE, GREEN, KEPT, NULL_WRITE, RED, Author

COMMAND = Path(os.environ["PLAY_PROGRAM"])
CHECKOUT = Path(__file__).parents[2]


class Live(Author):
    def start_game(self, renderer="soft"):
        program = self.start("run", self.game, "--", "--renderer", renderer)
        # Asked to end, it waits for the game, which a kill would not.
        self.addCleanup(program.end)
        self.addCleanup(program.process.terminate)
        return program

    def run_to_end(self, *arguments):
        return subprocess.run([COMMAND, "run", *arguments], cwd=self.game, capture_output=True, text=True,
                              timeout=5 * PATIENCE)


class Run(Live):
    def test_edits_show_as_they_are_saved_and_no_mistake_ends_the_game(self):
        program = self.start_game()
        program.until(".* F1 in the game opens the timeline.*")
        window = program.window()
        self.edit_constant_struct_and_picture(program, window)
        self.assertRegex(self.crash_and_fix(program, window),
                         rf"in step, at src/game\.c:{self.line_of('On a press')}\n  in update, at ")

        self.edit("src/game.c", "TINT = 2", "TINT = oops")
        self.assertRegex("\n".join(program.until("The build failed.")), r"game\.c:\d+:\d+: error: .*oops")
        xdotool("key", "space")
        self.see(window, GREEN, GREEN, BLUE, BLUE, notice=True)
        self.edit("src/game.c", "TINT = oops", "TINT = 2")
        self.see(window, GREEN, GREEN, BLUE, BLUE)

        self.edit("../palette/palette.c", "0x00ff00", "0xffffff")
        white = (255, 255, 255)
        self.see(window, white, white, BLUE, BLUE)

        self.edit("src/game.c", "/* In a job. */", "__builtin_trap();")
        self.edit("src/game.c", "TINT = 2", "TINT = 1")
        self.see(window, RED, white, BLUE, BLUE)
        xdotool("key", "space")
        program.until(rf"  in work, at .*game\.c:{self.line_of('__builtin_trap')}")
        self.edit("src/game.c", "__builtin_trap();", "")
        self.see(window, RED, white, BLACK, BLUE)

        self.close(program, window)
        self.assertEqual(sorted(os.listdir(self.game)),
                         ["CMakeLists.txt", "assets", "build", "src", "tickwell.id"])
        self.assertEqual(os.listdir(self.game / "build/live/runs"), [])
        self.assertFalse(Path(self.folder, "game.log").exists())

    def test_a_shader_reloads_and_a_crash_in_a_synth_waits_for_a_fix(self):
        shader = "vec4 shade(vec2 uv) {\n    return tw_sample(uv).rgba;\n}\n"
        (self.game / "assets/swap.glsl").write_text(shader)
        self.edit("src/game.c", "/* In a frame. */",
                  'tw_set_screen_shader(gfx, tw_shader_named(gfx, "swap.glsl"));')
        self.edit("src/game.c", "TW_GAME(State,", "static void hum(const tw_sample_block *block) {\n"
                  "(void)block;\n}\nTW_GAME(State, .synth = TW_SYNTH(float, .fill = hum),")
        program = self.start_game("gl")
        window = program.window()
        self.see(window, RED, RED, BLACK, RED)
        self.edit("assets/swap.glsl", ".rgba", ".grba")
        self.see(window, GREEN, GREEN, BLACK, GREEN)
        self.edit("assets/swap.glsl", ".grba", " + oops")
        program.until(r".*swap\.glsl:2: .*oops.*")
        self.edit("assets/swap.glsl", " + oops", ".bgra")
        self.see(window, BLUE, BLUE, BLACK, BLUE)

        self.edit("src/game.c", "(void)block;", "(void)block; __builtin_trap();")
        program.until(rf"  in hum, at .*game\.c:{self.line_of('__builtin_trap')}")
        self.edit("src/game.c", " __builtin_trap();", "")
        program.until(KEPT)
        xdotool("key", "space")
        self.see(window, BLUE, BLUE, BLUE, BLUE)
        self.close(program, window)

    def test_it_waits_for_a_first_build_and_a_first_start_that_work_and_ends_on_an_interrupt(self):
        shutil.rmtree(self.game / "assets")
        self.edit("CMakeLists.txt", "src/game.c", "src/gaem.c")
        self.edit("src/game.c", "/* In a frame. */", "void tw_no_such_call(void); tw_no_such_call();")
        self.edit("src/game.c", "first_tint = TINT;", "first_tint = TINT; " + NULL_WRITE)
        program = self.start_game()
        program.until("Waiting for a fix.*")
        self.edit("CMakeLists.txt", "src/gaem.c", "src/game.c")
        self.assertRegex("\n".join(program.until("Waiting for a fix.*")), "undefined .*tw_no_such_call")
        self.edit("src/game.c", "tw_no_such_call();", "")
        program.until(r"  in start, at .*")
        window = program.window()
        self.see(window, BLACK, BLACK, BLACK, BLACK, notice=True)

        self.edit("src/game.c", NULL_WRITE, "")
        program.until("warning: block.png: not found.*")
        (self.game / "assets").mkdir()
        self.paint(GREEN)
        self.see(window, RED, RED, BLACK, GREEN)
        program.process.send_signal(signal.SIGINT)
        self.assertEqual(program.end(), 0, program.lines)

    def test_headless_a_failure_is_the_status_and_the_recording_reproduces_it_in_a_debugger(self):
        Path(self.game, "input.txt").write_text("5 down space\n")
        assertion = 'TW_ASSERT(marks->presses == 0, "%d presses", 1);'
        self.edit("src/game.c", "/* On a press. */", assertion)
        done = self.run_to_end(*"-- --headless --ticks 50 --input input.txt --record a.twr".split())
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stderr, r"step: 1 presses\n(.*\n)*It is stopped at tick 5\.")

        self.edit("src/game.c", assertion, NULL_WRITE)
        self.assertEqual(self.run_to_end("--", "--headless", "--replay", "a.twr").returncode, 1)
        feed = Path(self.folder, "feed")
        feed.write_text(f"logs 0 {self.folder}\nbuilt 0 {self.game}/build/live/libblocks.so\n")
        host = [COMMAND.with_name("tickwell-live"), feed, "--headless", "--replay", "a.twr"]
        debugged = subprocess.run(["gdb", "-nx", "-batch", "-ex", "run", "-ex", "backtrace", "--args", *host],
                                  cwd=self.game, capture_output=True, text=True, timeout=5 * PATIENCE)
        self.assertRegex(debugged.stdout, rf"(?s)SIGSEGV.*step \(.*game\.c:{self.line_of(NULL_WRITE)}\n")

        self.edit("src/game.c", "TINT = 1", "TINT = oops")
        self.assertEqual(self.run_to_end("--", "--headless").returncode, 1)

    def test_wrong_calls_are_refused_before_any_build(self):
        for arguments, part in ((["--headless"], 'go after "--"'), (["--", "--tciks"], "--tciks"),
                                (["a", "b"], "one folder")):
            done = self.run_to_end(*arguments)
            self.assertEqual((done.returncode, part in done.stderr), (2, True), done.stderr)
        self.assertFalse((self.game / "build").exists())

    def test_the_engines_games_replay_as_their_programs_do(self):
        for name in "asteroids", "platformer", "shooter":
            with self.subTest(name):
                game = shutil.copytree(CHECKOUT / "games" / name, Path(self.folder, name),
                                       ignore=shutil.ignore_patterns("build", "art"))
                flags = ["--headless", "--replay", game / "demo.twr", "--hash"]
                live = self.run_to_end(game, "--", *flags)
                program = subprocess.run([COMMAND.with_name(name), *flags], cwd=self.folder,
                                         capture_output=True, text=True, check=True)
                self.assertEqual((live.returncode, live.stdout), (0, program.stdout), live.stderr)


if "-fsanitize=address" in os.environ.get("CFLAGS", ""):
    # It reloads nothing, and the games have sanitized tests of their own.
    del Run.test_the_engines_games_replay_as_their_programs_do

    class Sanitized(Live):
        def test_a_stray_write_of_the_games_is_caught(self):
            self.edit("src/game.c", "first_tint = TINT;",
                      "first_tint = TINT; char row[4]; volatile int at = 4; char *cell = row; cell[at] = 1;")
            done = self.run_to_end("--", "--headless", "--ticks", "1")
            self.assertNotEqual(done.returncode, 0)
            self.assertIn("AddressSanitizer: stack-buffer-overflow", done.stderr)


if __name__ == "__main__":
    unittest.main()
