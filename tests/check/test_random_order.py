"""Two random calls in one statement are named from the source alone, if C leaves their order open."""
import unittest

from planting import NewGame

TOP = """typedef struct { int32_t health; tw_random rng; } Boss;
         #define EITHER(a, b) ((a) > (b) ? 1 : 0)
         int32_t roll_elsewhere(tw_sim *sim);
         static int32_t add(int32_t a, int32_t b) { return a + b; }
         static int32_t die(tw_random *random) { return tw_random_int(random, 1, 6); }
         static int32_t roll(tw_sim *sim) { tw_random *rng = tw_rng(sim); return die(rng); }
         static int32_t mood(Boss *boss) { return die(&boss->rng); }
         static int32_t noise(uint64_t seed) { tw_random own = tw_random_seeded(seed); return die(&own); }
         static int32_t whim(uint64_t seed) { Boss boss = {0, tw_random_seeded(seed)}; return mood(&boss); }
         static int32_t tree(tw_sim *sim, int32_t depth) {
             return depth == 0 ? roll(sim) : tree(sim, depth - 1) - tree(sim, depth - 1);
         }"""
OPEN = ["n = add(tw_random_int(rng, 0, 1), tw_random_int(rng, 0, 2));",
        "n = roll(sim) - die(rng);",
        "n = roll_elsewhere(sim) * 2 + roll(sim);",
        "cells[roll(sim)] = roll(sim);",
        "cells[die(rng)] <<= 1 + die(rng);",
        "int32_t pair[] = {roll(sim), roll(sim)};",
        "n = (Boss){.health = roll(sim), .rng = tw_random_seeded(tw_random_bits(rng))}.health;",
        "if (roll(sim) == roll(sim)) n++;",
        "n = EITHER(roll(sim), roll(sim));",
        "n = n ? add(n && roll(sim), (n, roll(sim))) : 0;",
        "n = mood(&state->boss) & die(&state->boss.rng);",
        "n = (*(n ? add : add))(roll(sim), roll(sim));",
        "n = 7 * add(roll(sim),\n1 + roll(sim));"]
FIXED = """n = roll(sim) > 1 && roll(sim) > 2 || roll(sim) > 3;
           n = roll(sim) > 3 ? roll(sim) : n ? cells[roll(sim)] = 1 : roll(sim);
           n = roll(sim); n += roll(sim);
           n = (roll(sim), roll(sim));
           (void)(roll(sim), roll(sim));
           int32_t a = roll(sim), b = roll(sim);
           n = tw_random_int(rng, 0, roll(sim));
           for (n = roll(sim); n < roll(sim); n += roll(sim)) if (roll(sim)) roll(sim); else (void)roll(sim);
           do roll(sim); while (roll(sim) < 3);
           switch (roll(sim)) { case 1: if (roll(sim)) { roll(sim); } roll(sim); default: roll(sim); }
           n = (int32_t)sizeof(roll(sim)) + roll(sim);
           n = _Generic(n, int32_t: roll(sim), default: roll(sim));
           n = noise(1) + noise(2) + whim(3) + whim(4) + roll(sim);
           n = mood(&state->boss) + mood(&state->twin) + roll(sim);
           tw_random left = {0}, right = {0};
           n = die(&left) + die(&right) + die(rng);
           n = add(roll(sim), roll(sim)); // tickwell: allow"""


class RandomOrder(NewGame):
    def test_in_code_that_no_run_reaches(self):
        lists = self.project / "CMakeLists.txt"
        lists.write_text(lists.read_text(encoding="utf-8").replace("src/game.c", "src/game.c src/more.c"),
                         encoding="utf-8")
        (self.project / "src" / "more.c").write_text("""#include <tickwell/tickwell.h>
            static int32_t add(tw_sim *sim) { return tw_random_int(tw_rng(sim), 0, 1); }
            int32_t roll_elsewhere(tw_sim *sim) { return add(sim); }""", encoding="utf-8")
        statements = "\n".join([*OPEN, FIXED])
        self.plant(TOP, fields="Boss boss, twin;",
                   update=f"""if (tw_tick(sim) == 100000) {{
                                  tw_random *rng = tw_rng(sim);
                                  int32_t n = 0, cells[8] = {{0}};
                                  {statements}
                              }}""",
                   draw="tw_random stars = {0}; (void)add(die(&stars), die(&stars));")
        self.check("--runs=0")
        for statement in OPEN:
            self.expect(statement.split("\n")[0], "`update` draws two random numbers in one statement")
        self.expect("- tree(", "`tree` draws two random numbers", "the calls are tree and tree")
        self.expect("&stars", "`draw` draws two random numbers", "only the picture", severity="note")
        self.expect_no_other_fault()
        self.assertIn("1 finding accepted", self.output)


if __name__ == "__main__":
    unittest.main()
