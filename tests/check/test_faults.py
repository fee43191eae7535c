"""Each fault that `tickwell check` knows, planted in a new game; several at once where none hides another."""
import os
import re
import shlex
import shutil
import subprocess
import unittest

from planting import NewGame, tickwell


class Faults(NewGame):
    def test_a_new_game_passes_with_both_compilers(self):
        self.source.write_text(self.original, encoding="utf-8")
        self.check(target="gcc,clang", status=0)
        self.assertRegex(self.output, r"\A\S+: no faults in 1 recording and 1 random run \(\d+ ticks\), "
                                      r"with \w+ -O0, gcc, clang\n\Z")

    def test_fields_that_may_not_be_in_state(self):
        self.plant_with_scene(
            top="""typedef struct {
                       bool alive;
                       tw_vec2 position;
                       int16_t health;
                   } Enemy;
                   typedef unsigned long Counter;
                   typedef struct {
                       int32_t *cell;
                   } Level;
                   typedef struct {
                       uint8_t kind;
                       int32_t next;
                   } Node;
                   static void play(tw_sim *sim) {
                       Level *level = tw_scene_state(sim);
                       Node *node = tw_state_at(sim, 0);
                       (void)level, (void)node;
                   }""",
            fields="""Enemy enemies[4];
                      Enemy more[2][2];
                      TW_POOL(uint8_t, 3) bytes;
                      union {
                          uint8_t five[5];
                          int32_t whole;
                      } odd;
                      tw_sheet sheet;
                      uint32_t flag : 1;
                      const char *name;
                      void (*callbacks[2])(void);
                      size_t count;
                      long total;
                      Counter counter;
                      int64_t fine;
                      unsigned long long fine_too;""")
        self.check()
        self.expect("bool alive", "`enemies[0].alive` is followed by 3 bytes of padding in Enemy",
                    "unused[3]")
        self.expect("int16_t health", "`enemies[0].health` is followed by 2 bytes of padding")
        self.expect("TW_POOL(uint8_t", "`bytes.items` is followed by 1 byte of padding", "multiple of four")
        self.expect("five[5]", "`odd.five` is followed by 3 bytes", "as large as the union, 8 bytes")
        self.expect("tw_sheet sheet;", "`sheet` is a tw_sheet")
        self.expect("flag : 1", "`flag` is a bit-field")
        self.expect("char *name", "`name` is a pointer", "tw_handle")
        self.expect("callbacks[2]", "`callbacks[0]` is a pointer")
        self.expect("size_t count", "`count` has the type size_t", "uint32_t")
        self.expect("long total", "`total` has the type long", "int32_t")
        self.expect("Counter counter", "`counter` has the type unsigned long")
        self.expect("int32_t *cell", "`Level.cell` is a pointer")
        self.expect("uint8_t kind", "`Node.kind` is followed by 3 bytes")
        self.expect_no_other_fault()

    def test_globals_calls_nan_and_char(self):
        self.plant_with_scene(
            top="""int32_t lives = 3;
                   static float wind;
                   static _Thread_local int32_t own;
                   static const char *names[] = {"a", "b"};
                   static const char *const fine_names[] = {"c", "d"};
                   static int order(const void *a, const void *b) {
                       return *(const int *)a - *(const int *)b; }
                   static float sway(float x) {
                       return sinf(x) + cosf(x);
                   }
                   static float (*const curves[])(float) = {tanhf, sqrtf};
                   typedef struct { tw_vec2 position; } Enemy;
                   typedef struct {
                       float heat;
                   } Level;
                   static void play(tw_sim *sim) {
                       Level *level = tw_scene_state(sim);
                       level->heat = tw_tick(sim) == 76 ? level->heat / level->heat : 0;
                   }""",
            fields="""Enemy enemies[5];
                      char ammo;
                      char grade;
                      char initials[2];""",
            update="""static int32_t calls;
                      int numbers[] = {lives, own, calls, *names[0], *fine_names[1]};
                      (void)qsort(numbers, 5, sizeof(int), order);
                      wind = sway(wind) + curves[lives % 2](4) + floorf(fmodf(wind, 2));
                      (void)powf(2, 0.5f);
                      (void)rand();
                      (void)time(NULL);
                      (void)clock();
                      (void)getenv("HOME");
                      float zero = 0;
                      state->enemies[3].position.x = tw_tick(sim) == 76 ? zero / zero : 1;
                      state->ammo = tw_tick(sim) < 9 ? 0 : -2;
                      state->grade = 'A';""")
        self.check()
        self.expect("int32_t lives", "`lives` is a writable global", "move it into state")
        self.expect("static float wind", "`wind` is a writable static")
        self.expect("int32_t own", "`own` is a writable static")
        self.expect("char *names[]", "`names` is a writable static", "const char *const")
        self.expect("static int32_t calls", "`calls` is a writable static in `update`")
        self.expect("sinf(x)", "`sway` calls sinf", "tw_sin")
        self.expect("cosf(x)", "`sway` calls cosf", "tw_cos")
        self.expect("{tanhf", "`curves` holds tanhf")
        for call, fix in dict(qsort="tw_sort", powf="tw_pow", rand="tw_rng", time="tw_tick", clock="tw_tick",
                              getenv="option").items():
            self.expect(f"(void){call}(", f"`update` calls {call},", fix)
        self.expect("tw_vec2 position;", "`enemies[3].position.x` became NaN at tick 77 of")
        self.expect("float heat", "`@scenes[0].heat` became NaN at tick 77 of")
        self.expect("char ammo", "`ammo` is a plain char that holds a number, -2 at tick 10", "int8_t")
        self.expect_no_other_fault()

    def test_what_only_drawing_or_a_job_uses_is_no_fault_nor_what_is_accepted(self):
        self.plant(
            top="""static int32_t frames;
                   static int32_t table[4]; /* tickwell: allow, since it is never changed */
                   static void shine(tw_gfx *gfx) { (void)gfx, (void)sinf(1); }
                   static void move(tw_sim *sim) { (void)sim; }
                   static const struct { void (*move)(tw_sim *); void (*draw)(tw_gfx *); }
                       kinds[] = {{move, shine}};
                   static tw_status work(tw_job *job, void *memory) {
                       return clock() >= 0 ? TW_SUCCEEDED : TW_FAILED; }
                   static const tw_job_kind jobs[] = {{"work", .step = work}};""",
            fields="""union {
                          int32_t bits;
                          float real;
                          int16_t half;
                      } either;""",
            update="""// tickwell: allow
                      (void)getenv("HOME");
                      kinds[table[0]].move(sim);
                      state->either.bits = -1;
                      if (tw_tick(sim) == 5) tw_run_job(sim, TW_NOW, "work", NULL, 0);""",
            draw="frames += rand() % 2;",
            game=".jobs = TW_TABLE(jobs),")
        self.check(status=0)
        self.expect("int32_t frames", "`frames`", "only drawing uses it", severity="note")
        self.expect("rand()", "`draw` calls rand while drawing", severity="note")
        self.expect("sinf(1)", "`shine` calls sinf while drawing", severity="note")
        self.expect("int16_t half", "fills 2 of its union's 4 bytes", severity="note")
        self.expect(None, "no longer plays as recorded", "the state had", severity="note")
        self.assertEqual(self.findings, [])
        self.assertIn("2 findings accepted", self.output)

    def test_hidden_state_shows_after_a_restore_and_argument_order_under_clang(self):
        self.plant(
            top="typedef struct { tw_vec2 position; } Enemy;",
            fields="""int32_t wave;
                      Enemy enemies[5];""",
            update="""static int32_t waves; // tickwell: allow
                      tw_random *rng = tw_rng(sim);
                      waves += tw_tick(sim) == 20;
                      state->wave = tw_tick(sim) >= 110 ? waves : 0;
                      tw_vec2 *at = &state->enemies[3].position;
                      if (tw_tick(sim) == 299)
                          *at = tw_v2(tw_random_float(rng, 0, 1), tw_random_float(rng, 2, 3));""")
        self.check(target="gcc,clang")
        self.expect("int32_t wave;", "`wave` differs once tick", "is restored in a fresh process",
                    "first at tick 111", "`wave` is 1 when played through, and 0 after the restore")
        text = self.expect("tw_vec2 position;", "`enemies[3].position.x` differs between",
                           "first at tick 300")
        self.expect("tw_v2(tw_random", "`update` draws two random numbers")
        values = re.search(r"position.x` is (0\.\d+) with \w+ -O0, and (0\.\d+) with", text)
        self.assertNotEqual(values[1], values[2])
        self.expect_no_other_fault()

    def test_a_divergence_is_named_in_the_arena_the_tables_and_the_engines_state(self):
        self.plant_with_scene(
            top="""typedef struct { int32_t moss, depth; } Cell;
                   typedef struct { int32_t door, key; } Level;
                   static int32_t sign(tw_sim *sim) { char c = (char)200;
                       return tw_tick(sim) == 41 && c < 0; }
                   static void play(tw_sim *sim) {
                       Level *level = tw_scene_state(sim);
                       level->key = 7 * sign(sim);
                   }""",
            fields="tw_offset grid;",
            update="""if (state->grid == 0) state->grid = tw_state_take(sim, 10 * sizeof(Cell));
                      Cell *cells = tw_state_at(sim, state->grid);
                      cells[6].depth = -5 * sign(sim);
                      tw_save_int(sim, "best", 3 + sign(sim));
                      if (sign(sim)) tw_random_bits(tw_rng(sim));""",
            game=".arena_size = 1024,")
        self.check(target="clang")
        self.expect("int32_t door, key", "first at tick 42", "`@scenes[0].key` is 7 with", "and 0 with clang",
                    "`@arena[0][6].depth` is -5 with", 'the saved "best" is 4 with',
                    "and 3 with clang", "`@engine.random.words[0]` is", "plain char")
        self.expect_no_other_fault()

        self.check(target="clang", command="TICKWELL_WITHOUT_LIBDW")
        self.expect(None, "writable globals", "built without libdw", severity="note")
        self.expect("int32_t door, key", "`@scenes[0].key` is 7 with", "first at tick 42")

    def test_a_divergence_is_named_in_an_arena_that_has_grown(self):
        self.plant(top="typedef struct { int32_t moss, depth; } Cell;", fields="tw_offset cave;",
                   update="""if (state->cave == 0) state->cave = tw_state_take(sim, 900 * sizeof(Cell));
                             Cell *cells = tw_state_at(sim, state->cave);
                             struct timespec now;
                             timespec_get(&now, TIME_UTC); // tickwell: allow
                             if (tw_tick(sim) == 32) cells[800].depth = (int32_t)now.tv_nsec;""")
        self.check()
        self.expect("int32_t moss, depth", "`@arena[0][800].depth` differs between two runs")

    def test_a_run_that_does_not_repeat(self):
        self.plant(fields="uint32_t luck;",
                   update="""struct timespec now;
                             timespec_get(&now, TIME_UTC); // tickwell: allow
                             if (tw_tick(sim) == 32) state->luck = (uint32_t)now.tv_nsec;""")
        self.check()
        self.expect("uint32_t luck", "`luck` differs between two runs of one build, first at tick 33")
        self.expect_no_other_fault()

    def test_a_tick_that_cannot_be_had_again_is_named_from_a_later_one(self):
        self.plant(top="""#include <stdio.h>
                          static bool is_first_run(void) {
                              FILE *mark = fopen("mark", "wx"); // tickwell: allow
                              return mark != NULL && fclose(mark) == 0;
                          }""",
                   fields="int32_t luck;", update="if (tw_tick(sim) == 32) state->luck = is_first_run();")
        self.check()
        self.expect("int32_t luck", "first at tick 33", "so these are from tick", "`luck` is 1 in the first")

    def test_a_library_of_the_games_own_is_read_and_its_own_loop_is_played(self):
        lists, rules = self.project / "CMakeLists.txt", self.project / "src" / "rules.c"
        before = lists.read_text(encoding="utf-8")
        self.addCleanup(lists.write_text, before, encoding="utf-8")
        lists.write_text(before + """add_library(rules src/rules.c)
                                     target_link_libraries(my-game PRIVATE rules)
                                     target_compile_definitions(my-game PRIVATE TW_NO_MAIN)""",
                         encoding="utf-8")
        rules.write_text("#include <math.h>\nfloat fade(float x) { return expf(x); }\n", encoding="utf-8")
        self.plant(top="""#include <tickwell/host.h>
                          float fade(float x);
                          int main(int argc, char **argv) {
                              tw_runner *runner = tw_runner_open(tw_this_game(), argc, argv);
                              while (tw_runner_next_frame(runner) && getenv("STOP") == NULL) {}
                              return tw_runner_close(runner);
                          }""",
                   fields="float glow;", update="state->glow = tw_tick(sim) < 9 ? fade(0) : NAN;")
        self.check()
        self.expect("float glow", "became NaN at tick 10")
        faults = [(place, text[:17]) for place, severity, text in self.findings if severity == "error"]
        self.assertEqual(faults, [("src/rules.c:2", "`fade` calls expf")])

    def test_drawing_that_changes_state(self):
        self.plant(fields="int32_t age, blink;", update="state->age++;",
                   draw="if (state->age == 97) ((State *)state)->blink++;")
        self.check()
        self.expect("int32_t age, blink", "drawing changes `blink`, at tick 97", "is 0 before, and 1 after")
        self.expect_no_other_fault()

    def test_misuse_of_the_engine_fails_and_its_warnings_are_shown(self):
        self.plant(update="""if (tw_tick(sim) == 3) tw_asset_bytes(sim, "absent.txt");
                             if (tw_tick(sim) == 4) { char *p = tw_alloc(4); p[4] = 1; tw_free(p, 4); }
                             if (tw_tick(sim) == 5) tw_save_int(sim, "", 1);""")
        self.check()
        self.expect(None, "gives a warning", "absent.txt", severity="note")
        self.expect(None, "misuses memory", "write after block", self.place_of("tw_alloc(4)"))
        self.expect("tw_save_int(sim, \"\"", "in tick 6", "tw_save_int: ")
        self.expect_no_other_fault()

    def test_an_index_that_stays_inside_state_but_not_its_array_in_a_recording_deep_under_tests(self):
        first, deeper = self.project / "tests" / "first.twr", self.project / "tests" / "cave" / "first.twr"
        deeper.parent.mkdir()
        self.addCleanup(first.rename(deeper).rename, first)
        self.plant(fields="int32_t slots[4], next;", update="state->slots[tw_tick(sim) == 9 ? 4 : 0] = 1;")
        self.check("--runs=0")
        self.expect("state->slots", "in tick 10 of tests/cave/first.twr",
                    "an index outside its array")
        self.expect_no_other_fault()

    def run_the_replay_in(self, finding):
        words = shlex.split(finding.split("replay it: ")[1])
        self.assertEqual(words[:4], ["gdb", "-ex", "run", "--args"])
        replay = subprocess.run(words[4:], cwd=self.project, capture_output=True, timeout=60, check=False)
        return replay.returncode

    def test_a_crash_under_random_input_is_saved_and_replays(self):
        self.plant(update="""if (tw_pressed(sim, 0, "b") && tw_tick(sim) > 50) *(volatile int *)NULL = 1;""")
        self.check()
        finding = self.expect("volatile int", "crashed with signal 11",
                              "of random play with seed 1", "-crash-1.twr")
        self.assertEqual(self.run_the_replay_in(finding), -11)
        self.expect_no_other_fault()

    def test_a_failed_assertion_in_drawing(self):
        self.plant(fields="int32_t age;", update="state->age++;",
                   draw='TW_ASSERT(state->age < 60, "too old");')
        self.check()
        finding = self.expect(None, "crashed with signal 6", "drawing tick 60 of", "draw: too old")
        self.assertEqual(self.run_the_replay_in(finding), -6)

    def test_a_hang_under_random_input_is_saved(self):
        self.plant(update="""while (tw_tick(sim) >= 80 && tw_down(sim, 0, "b")) {}""")
        self.check("--patience", "2")
        finding = self.expect(None, "hung for 2 s, in tick", "press Ctrl+C")
        saved = self.project / re.search(r"saved as (.*)", finding)[1]
        tick = re.search(r"in tick (\d+)", finding)[1]
        program = shlex.split(finding.split("--args ")[1])[0]
        before = subprocess.run([program, "--headless", "--replay", saved, "--ticks", str(int(tick) - 1)],
                                cwd=self.project, capture_output=True, encoding="utf-8", timeout=60,
                                check=True)
        self.assertIn(f"it holds {tick} ticks", before.stderr)

    def test_recordings_that_are_damaged_or_that_the_same_code_contradicts(self):
        self.plant(fields="int32_t mode;", update='state->mode = getenv("MODE") != NULL; // tickwell: allow')
        self.check(status=0)
        damaged, other = self.project / "damaged.twr", self.project / "tests" / "other.twr"
        self.addCleanup(damaged.unlink)
        self.addCleanup(other.unlink)
        damaged.write_bytes(b"not a recording")
        shutil.copy(next((self.project / "build" / "check").glob("*-seed-1.twr")), other)
        self.check(env={**os.environ, "MODE": "1"})
        self.assertEqual([place for place, severity, _ in self.findings if severity == "error"],
                         ["damaged.twr", "tests/other.twr"])
        self.expect(None, "can't play it")
        self.expect(None, "the state is not the recorded one, though the game's source and data are the same")

    def test_missing_tools_are_named_and_skipped_unless_they_were_asked_for(self):
        self.source.write_text(self.original, encoding="utf-8")
        self.check(status=0)
        tools = self.project.parent / "tools"
        tools.mkdir()
        for name in ("cmake", "ninja", "make", "cc", "as", "ld", "pkg-config", "uname"):
            if shutil.which(name):
                (tools / name).symlink_to(shutil.which(name))
        bare = {**os.environ, "PATH": str(tools), "XDG_CACHE_HOME": str(tools)}
        self.check(target=None, status=0, env=bare)
        skipped = re.findall(r"^skipping (\w+): \S+ was not found; .*run: ", self.output, re.MULTILINE)
        self.assertEqual(skipped, ["gcc", "clang", "windows", "web", "arm64"])
        self.expect(None, "never written", "apt install valgrind", severity="note")
        self.assertIn("no faults of those that can be told here", self.output)
        self.assertIn("can't check on arm64", self.check(target="arm64", env=bare).stderr)

    def test_wrong_calls(self):
        for arguments, words in [(["--target", "gcc,mac"], 'not "mac"'), (["--runs", "many"], "whole number"),
                                 (["--ticks=0"], "from 1 to"), (["--seed"], "--seed takes"),
                                 (["--fast"], '"--fast"'), (["a", "b"], "an argument too many")]:
            result = tickwell("check", *arguments)
            self.assertEqual(result.returncode, 2)
            self.assertIn(words, result.stderr)
        result = tickwell("check", self.project / "nowhere")
        self.assertEqual(result.returncode, 1)
        self.assertIn("no such folder", result.stderr)


# It needs a machine on which char has a sign.
if os.uname().machine != "x86_64":
    del Faults.test_a_divergence_is_named_in_the_arena_the_tables_and_the_engines_state

if __name__ == "__main__":
    unittest.main()
