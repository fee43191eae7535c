"""`tickwell check` under Wine, node and qemu. Usage: test_targets.py TARGET..."""
import sys
import unittest

from planting import NewGame

TARGETS = sys.argv[1:]


class Targets(NewGame):
    def test_a_new_game_is_the_same_everywhere(self):
        self.source.write_text(self.original, encoding="utf-8")
        self.check(target=",".join(TARGETS), status=0)
        self.assertIn(" -O0, " + ", ".join(TARGETS), self.output)

    def test_each_targets_own_divergence_is_named(self):
        self.plant(fields="""int32_t width;
                             uint32_t steps;""",
                   update="""if (tw_tick(sim) == 99) state->width = (int32_t)sizeof(long);
                             volatile float back = -3;
                             if (tw_tick(sim) == 199) state->steps = (uint32_t)back;""")
        self.check(target=",".join(TARGETS))
        for target in TARGETS:
            if target == "arm64":
                self.expect("uint32_t steps", "first at tick 200", "`steps` is 4294967293 with",
                            "and 0 with arm64", "tw_to_int")
            else:
                self.expect("int32_t width", "first at tick 100", "`width` is 8 with", f"and 4 with {target}")
        self.expect_no_other_fault()


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
