"""Faults that only a match shows, and the files that a real desync leaves."""
import re
import struct
import unittest
from pathlib import Path

from planting import NewGame, tickwell

ONLINE = ".players = 2, .online = TW_ONLINE(),"
MATCH = "of the random match with seed 1"


class Matches(NewGame):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        (cls.project / "tests/first.twr").unlink()

    def find(self, **code):
        self.plant(fields="int32_t luck;", game=ONLINE, **code)
        self.check("--ticks=80")

    def expect_leak(self, local_fact, machine, update=""):
        """The static is false in a replay, drawn or not, so only a machine of the match can tell."""
        self.find(top="static bool is_unusual; /* tickwell: allow */", draw=f"is_unusual = {local_fact};",
                  update=f"state->luck = tw_tick(sim) >= 30 && is_unusual ? 7 : 0; {update}")
        self.expect("int32_t luck", f"`luck` differs online, on {machine}, first at tick 31 {MATCH}",
                    "`luck` is 0 in the replay, and 7 on that machine", "static")
        self.expect_no_other_fault()

    def test_the_example_passes(self):
        self.source.write_bytes((Path(__file__).parents[2] / "examples/split_screen.c").read_bytes())
        self.check("--runs=3", status=0, env=self.without_valgrind)
        self.assertIn("in 0 recordings, 3 random runs and 2 matches (2000 ticks)", self.output)

    def test_update_reading_which_players_draw_found_local(self):
        self.expect_leak("!tw_is_local(gfx, 1)", "player 0's machine")

    def test_update_reading_the_options_and_bindings_that_draw_saw(self):
        self.expect_leak('tw_option_float(tw_sim_of(gfx), "volume") < 1 && '
                         'tw_action_bindings(tw_sim_of(gfx), 1, "a").controls[0] != TW_KEY_SPACE && '
                         "tw_is_local(gfx, 1)", "player 1's machine")

    def test_update_reading_the_save_that_draw_saw(self):
        self.expect_leak('tw_saved_int(tw_sim_of(gfx), "level", 8) == 4', "player 0's machine",
                         'if (tw_tick(sim) == 70) tw_save_int(sim, "level", 8);')

    def test_a_static_that_only_a_rollback_upsets(self):
        self.find(top="static uint32_t newest; /* tickwell: allow */",
                  update="state->luck += tw_tick(sim) < newest; newest = tw_tick(sim);")
        self.expect("int32_t luck", "`luck` differs online", MATCH, "rolled back")
        self.expect_no_other_fault()

    def test_drawing_that_needs_a_local_player(self):
        self.find(draw="if (!tw_is_local(gfx, 0) && !tw_is_local(gfx, 1)) abort();")
        self.expect(None, "crashed", f"drawing tick 0 {MATCH}, on a watcher's machine", "tw_is_local")
        self.expect_no_other_fault()

    def test_a_crash_when_a_player_comes_back_is_saved(self):
        self.find(update="""state->luck += tw_player_left(sim, 1) && tw_is_online(sim);
                            if (state->luck > 0 && tw_player_joined(sim, 1)) abort();""")
        self.expect("abort();", "crashed", f"in tick 41 {MATCH}", "-match-crash-1.twr")
        self.expect_no_other_fault()


class Desync(NewGame):
    """Two processes play through a relay, and in one tick each takes its own id for its luck.

    A machine that falls 24 ticks behind hurries, and reports no hashes. Slow ticks keep a busy one from that.
    """

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.plant(cls, top="#include <unistd.h>", fields="int32_t luck[3];",
                  game=f"{ONLINE} .tick_rate = 10,",
                  update="if (tw_tick(sim) == 4) state->luck[2] = getpid();")
        cls.played = tickwell("run", "--players", 2, "--", "--headless", "--monkey", "--ticks", 30,
                              cwd=cls.project)
        cls.files = [cls.project / f"desync-{member}.state" for member in (1, 2)]

    def compare(self, first, second):
        result = tickwell("check", "--desync", first.name, second.name, cwd=self.project)
        self.assertEqual(result.returncode, 1, result.stderr)
        return result

    def refusal_of(self, contents):
        other = self.project / "other.state"
        other.write_bytes(contents)
        return self.compare(self.files[0], other).stderr

    def changed(self, side, offset, number):
        contents = bytearray(self.files[side].read_bytes())
        struct.pack_into("<I", contents, offset, number)
        return contents

    def test_the_tick_the_field_and_both_values_are_named(self):
        self.assertEqual(self.played.returncode, 1)
        self.assertIn("desync at tick 5;", self.played.stderr)
        told = self.compare(*self.files).stdout
        self.assertIn(f"{self.place_of('int32_t luck')}: error: `luck[2]` differs between the two machines, "
                      "first at tick 5\n", told)
        values = re.findall(r"`luck\[2\]` is (\d+) in desync-1.state, and (\d+) in desync-2.state", told)
        for value, file in zip(values[0], self.files):
            self.assertIn(struct.pack("<i", int(value)), file.read_bytes())
        self.assertNotEqual(*values[0])
        self.assertNotIn("note:", told)

    def test_files_that_are_damaged_or_do_not_belong_together(self):
        whole = self.files[1].read_bytes()
        for contents, cause in ((b"", "other.state: it is not the state of a desync"),
                                (b"\x89PNG" + whole, "other.state: it is not the state of a desync"),
                                (whole[:20], "other.state: it is cut short"),
                                (whole[:-1], "other.state: it is damaged or cut short"),
                                (self.changed(1, 400, 12345), "other.state: it is damaged"),
                                (self.changed(1, 8, 999), "other.state: it is from another version"),
                                (self.changed(1, 16, 46), "different desyncs, at ticks 5 and 46"),
                                (self.changed(1, 20, 50), "other.state that of tick 50"),
                                (self.changed(1, 24, 0), "from different matches"),
                                (self.changed(1, 32, 0), "from different games"),
                                (self.files[0].read_bytes(), "hold the same state")):
            with self.subTest(cause):
                self.assertIn(cause, self.refusal_of(contents))
        self.assertIn("absent.state", self.compare(self.files[0], self.project / "absent.state").stderr)

    def test_files_of_another_game_or_version(self):
        pair = [self.project / name for name in ("a.state", "b.state")]
        for offset, words in ((32, "a.state: it is from another game"), (12, "has 4 bytes of state"),
                              (40, "note: the source has changed")):
            with self.subTest(words):
                for side, file in enumerate(pair):
                    file.write_bytes(self.changed(side, offset, 4))
                result = self.compare(*pair)
                self.assertIn(words, result.stdout + result.stderr)

    def test_wrong_calls(self):
        for arguments in (["--desync"], ["--desync", "a"], ["--desync", "a", "--runs=1"],
                          ["--desync", "a", "b", "--runs=1"]):
            result = tickwell("check", *arguments, cwd=self.project)
            self.assertEqual(result.returncode, 2)
            self.assertRegex(result.stderr, "--desync (takes two files|plays nothing)")


if __name__ == "__main__":
    unittest.main()
