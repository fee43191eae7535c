"""Endless loops under `tickwell run`, and slow code that is not one."""

import unittest

from desktop import xdotool
from editing import BLACK, GREEN, KEPT, RED
from test_run import Live

STOPPED = r"It is stopped at tick \d+\."
HEADERS = "#define _POSIX_C_SOURCE 200809L\n#include <stdlib.h>\n#include <time.h>\n"
# Time that the thread is not running does not count, so only the second part is too long.
SLOW = """if (marks->presses == 1) nanosleep(&(struct timespec){2, 500000000}, NULL);
        struct timespec from, now;
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &from);
        do clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
        while (marks->presses == 2 && now.tv_sec - from.tv_sec + (now.tv_nsec - from.tv_nsec) / 1e9 < 3);"""


class Loops(Live):
    def test_a_loop_takes_a_fix_and_a_slow_tick_may_go_on(self):
        self.edit("src/game.c", '#include "palette.h"', HEADERS + '#include "palette.h"')
        self.edit("src/game.c", "/* On a press. */", SLOW)
        program = self.start_game()
        window = program.window()
        self.see(window, RED, RED, BLACK, RED)
        xdotool("key", "space")
        self.see(window, RED, RED, RED, RED)
        xdotool("key", "space")
        self.assertRegex("\n".join(program.until(STOPPED)), r"F8 runs it again")
        self.see(window, RED, RED, RED, RED, notice=True)
        xdotool("key", "F8")
        self.see(window, RED, RED, GREEN, RED)

        # The slow tick has ended by itself, so a new run is quicker to find a loop than this one would be.
        self.close(program, window)
        program = self.start_game()
        window = program.window()
        loop = "for (void *volatile block = NULL;; free(block)) block = calloc(1, 100000);"
        self.edit("src/game.c", "/* In a frame. */", loop)
        self.assertIn(f"  in draw, at src/game.c:{self.line_of('volatile block')}", program.until(STOPPED))
        self.edit("src/game.c", loop, "")
        program.until(KEPT)
        self.see(window, RED, RED, BLACK, RED)
        self.close(program, window)


if __name__ == "__main__":
    unittest.main(defaultTest="Loops")
