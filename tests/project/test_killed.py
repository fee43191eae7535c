"""What a command has started ends with it, even after `kill -9`."""

import os
import signal
import subprocess
import time
import unittest
from pathlib import Path

from projects import BUILD, WORK, edit, run

TICKWELL = BUILD / "bin/tickwell"


def wait_for(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_running(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


class Killed(unittest.TestCase):
    def setUp(self):
        self.game = WORK / self._testMethodName
        self.mark = self.game / "process"
        run(TICKWELL, "new", self.game)

    def kill_when_marked(self, *arguments):
        """The process that must end writes its id in the mark."""
        with subprocess.Popen([TICKWELL, *arguments], cwd=self.game, stderr=subprocess.DEVNULL) as command:
            try:
                wait_for(lambda: command.poll() is not None or self.mark.exists() and self.mark.read_text())
            finally:
                command.kill()
        process = int(self.mark.read_text())
        self.addCleanup(lambda: is_running(process) and os.kill(process, signal.SIGKILL))
        wait_for(lambda: not is_running(process))

    def test_a_game_that_is_stuck_in_a_tick(self):
        edit(self.game / "src/game.c", "static void update(tw_sim *sim) {", f"""#include <stdio.h>
            #include <unistd.h>
            static void update(tw_sim *sim) {{
                FILE *mark = fopen("{self.mark}", "w");
                fprintf(mark, "%d", (int)getpid());
                fclose(mark);
                for (;;) sleep(1);""")
        self.kill_when_marked("run", "--", "--headless")

    def test_a_compiler(self):
        with (self.game / "CMakeLists.txt").open("a") as lists:
            lists.write("""set_target_properties(test_a_compiler PROPERTIES
                               C_COMPILER_LAUNCHER "sh;${PROJECT_SOURCE_DIR}/compile")""")
        (self.game / "compile").write_text(f"sleep 1000 & echo $! >{self.mark}; wait")
        self.kill_when_marked("run", "--", "--headless")

    def test_a_program_that_cmake_runs_while_it_configures(self):
        edit(self.game / "CMakeLists.txt", "find_package",
             f"execute_process(COMMAND sh -c [[echo $$ >{self.mark}; exec sleep 1000]])\nfind_package")
        self.kill_when_marked("ship", "--target", "linux")


if __name__ == "__main__":
    unittest.main()
