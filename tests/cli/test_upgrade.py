"""`tickwell upgrade` turns a program for 0.1 into one for today, and C and C++ get the same defaults."""
import re
import subprocess
import unittest
from pathlib import Path

from command import InFolder, tickwell

INCLUDE = Path(__file__).resolve().parents[2] / "include"
PROGRAM = """#include <tickwell/tickwell.h>
typedef struct {{ tw_rig rigs[2]; tw_animation walk; struct {{ float speed, zoom; }} car; }} State;
static void look(tw_gfx *gfx, tw_camera camera) {{ tw_set_camera(gfx, &camera); tw_set_screen(gfx); }}
void use(tw_sim *sim, tw_gfx *gfx, State *state, float x) {{
    {}
}}
"""
STRICT = ["-Wextra", "-Wpedantic", "-Werror", "-Wno-unused", "-Wno-unused-parameter",
          "-Wno-missing-field-initializers"]
EDITS = [
    ("tw_draw_sprite(gfx, &(tw_sprite){.scale = {x, x}});",
     "tw_draw_sprite(gfx, &TW_SPRITE(.scale = {x, x}));"),
    ('tw_draw_text(gfx, &(tw_text){0}, "(tw_text){"); /* tw_text */',
     'tw_draw_text(gfx, &TW_TEXT(), "(tw_text){"); /* tw_text */'),
    ('tw_play_sound(sim, &(const tw_sound){"a", .volume = TW_SILENT,});',
     'tw_play_sound(sim, &TW_SOUND("a", .volume = 0));'),
    ('tw_sound a = {"a", .volume = 0, .pan = 0}, b = {"b", 0.0f, 1, 0};',
     'tw_sound_desc a = TW_SOUND("a", .pan = 0), b = TW_SOUND("b", 1, 1);'),
    ("tw_text t = {{0, 0}, 0, {0}, .wrap = 0};", "tw_text_desc t = TW_TEXT({0, 0}, TW_AUTO);"),
    ("tw_shape s = {.color.r = 255, .color.a = 255};",
     "tw_shape_desc s = TW_SHAPE(.color = {0}, .color.r = 255, .color.a = 255);"),
    ('static const tw_emitter e[] = {[1] = {"e", .colors = {{1, 2, 3, 4}, TW_RGB_INIT(5)}}};',
     'static const tw_emitter_desc e[] = {[1] = TW_EMITTER_INIT("e", .colors = TW_COLORS({1, 2, 3, 4}, '
     'TW_RGB_INIT(5)))};'),
    ("const tw_vertex *v = (tw_vertex[]){{{1, 2}}, {.color = TW_CLEAR}};",
     "const tw_vertex_desc *v = (tw_vertex_desc[]){TW_VERTEX({1, 2}), "
     "TW_VERTEX(.color = TW_RGBA(255, 255, 255, 0))};"),
    ("tw_draw_sprites(gfx, &(tw_sprites){.sprite = {.frame = 1}, .count = 2});",
     "tw_draw_sprites(gfx, &TW_SPRITES(.sprite = TW_SPRITE(.frame = 1), .count = 2));"),
    ("tw_camera c = {.zoom = x + 1, .angle = 1}; tw_set_camera(gfx, &(tw_camera){{0, 0}, x, 1});",
     "tw_camera c = {TW_ZOOM(x + 1), .angle = 1}; tw_set_camera(gfx, &(tw_camera){{0, 0}, TW_ZOOM(x), 1});"),
    ("state->rigs[1].camera.zoom = state->rigs[0].camera.zoom * state->car.zoom;",
     "tw_set_zoom(&state->rigs[1].camera, tw_zoom_of(&state->rigs[0].camera) * state->car.zoom);"),
    ("((State *)tw_state(sim))->walk.speed = 0; state->car.speed = 0;",
     "tw_set_animation_speed(&((State *)tw_state(sim))->walk, 1); state->car.speed = 0;"),
    ("char data[TW_MAX_PROCESS_DATA];", "char data[TW_LEAST_PROCESS_DATA];"),
    ("tw_rig *rig = state->rigs; rig->shake_reach = x; rig->shake.fade = 3;",
     "tw_rig *rig = state->rigs; tw_set_shake_reach(rig, x); tw_set_shake_fade(&rig->shake, 3);"),
    ("tw_text t = {.size = 0.00f, .color = TW_RGBA(0x00, 0x00, 0x00, 0x00), .wrap = (float)0, "
     ".line_spacing = 0x0f};",
     "tw_text_desc t = TW_TEXT(.line_spacing = 0x0f);"),
    ('tw_emitter e = {"e", .life = 0.2f, .size = x, .colors = {TW_RED, TW_BLUE, {0}}};',
     'tw_emitter_desc e = TW_EMITTER("e", .life = {0.2f}, .size = {x}, '
     '.colors = TW_COLORS(TW_RED, TW_BLUE));'),
    ("tw_sprite s = {.tint = x < 1 ? TW_RED : TW_BLUE};",
     "tw_sprite_desc s = TW_SPRITE(.tint = x < 1 ? TW_RED : TW_BLUE);"),
    ("tw_shape s = {.color.r = 9, .size.x = 2, .color.a = 9};",
     "tw_shape_desc s = TW_SHAPE(.color = {0}, .color.r = 9, .size = {0}, .size.x = 2, .color.a = 9);"),
    ("tw_sprites s = {.sprite.scale = {0, 0}, .sprite.tint.a = 9};",
     "tw_sprites_desc s = TW_SPRITES(.sprite.tint = {0}, .sprite.tint.a = 9);"),
    ("const tw_text *p = NULL, t = {.size = 9};", "const tw_text_desc *p = NULL, t = TW_TEXT(.size = 9);"),
]


def compile_errors(*arguments, compiler="cc"):
    result = subprocess.run([compiler, f"-I{INCLUDE}", *arguments], capture_output=True, text=True)
    return result.stderr if result.returncode else ""


class Upgrade(InFolder):
    def upgrade(self):
        result = tickwell("upgrade", cwd=self.folder)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout

    def test_each_old_form_is_refused_by_the_compiler_and_then_rewritten(self):
        for number, (old, new) in enumerate(EDITS):
            with self.subTest(old):
                file = self.folder / f"{number}.c"
                file.write_text(PROGRAM.format(old))
                self.assertIn("error", compile_errors("-fsyntax-only", file))
                self.assertIn("Files changed: 1 of", self.upgrade())
                self.assertEqual(file.read_text(), PROGRAM.format(new))
                self.assertEqual(compile_errors("-fsyntax-only", *STRICT, file), "")
        self.assertIn("Files changed: 0 of", self.upgrade())

    def test_all_other_bytes_stay_and_the_old_file_is_kept(self):
        old = b"\xef\xbb\xbftw_text t = {0}; // caf\xe9\r\n#define BOX(x) \\\r\n\t(tw_shape){.radius = x}\r\n"
        (self.folder / "GAME.C").write_bytes(old)
        (self.folder / "GAME.C.orig").write_bytes(b"mine")
        self.upgrade()
        self.assertEqual((self.folder / "GAME.C").read_bytes(),
                         b"\xef\xbb\xbftw_text_desc t = TW_TEXT_INIT(); // caf\xe9\r\n#define BOX(x) \\\r\n"
                         b"\tTW_SHAPE(.radius = x)\r\n")
        self.assertEqual([(self.folder / f"GAME.C.orig{n}").read_bytes() for n in ("", 2)], [b"mine", old])

    def test_what_it_cannot_decide_is_listed_by_line(self):
        (self.folder / "a.c").write_text("tw_vertex corners[3];\ntw_shape s = {.outline = rim};\n"
                                         "tw_text t = {.size = big ? 40 : 0};\ntw_camera c;\nc.zoom *= 2;\n"
                                         "void f(tw_sprite *s) {\n  if (s->scale.x == 0) {}\n"
                                         "  g((tw_shape){at, collider.size, 4});\n}\n")
        self.assertEqual(re.findall(r"a\.c:(\d+): .*?`(\w+)`", self.upgrade()),
                         [("1", "corners"), ("2", "outline"), ("3", "size"),
                          ("7", "scale"), ("8", "size"), ("5", "zoom")])

    def test_a_zero_that_comes_by_another_way_is_listed(self):
        listed = ["#define USUAL 0\ntw_text t = {.size = USUAL};",
                  "#define SAY(gfx, big) \\\n    say(gfx, &(tw_text){.size = (big)})",
                  "#define SAY(...) \\\n    say(&(tw_text){__VA_ARGS__})",
                  "void f(tw_color ink, int n) {\n    g((tw_text){.color = ink}); }",
                  "void f(void) { tw_color tint = {0};\n    g((tw_sprite){.tint = tint}); }",
                  "\ntw_text t = {\n#ifdef SMALL\n    .size = 0,\n#endif\n};",
                  "\ntw_sprite s = {sheet, 0, 10, 20, 0, 0, 0, 0, 1};",
                  "\ntw_sprites s = {.tints = tints};",
                  "\ntw_emitter e = {.colors = FIRE};",
                  "\ntw_shape s = {.outline = is_hollow * 2};",
                  "void f(void) { tw_shape s = {0};\n    s.color.a = 128; }",
                  "void f(void) { tw_text a = {0}, b[1] = {{.size = 9}};\n    b[0].size = big ? 40 : 0; }",
                  "tw_text t = {0}; void f(void) {}\nvoid g(void) { t.size += 2; }",
                  "void f(tw_camera *c) {\n    if (c->zoom == 0) {} }",
                  "void f(tw_camera *c) {\n    c->zoom = near ? 2 : 0; }"]
        plain = ["#define BIG 40\ntw_text t = {.size = BIG, .color = TW_RED, .wrap = 90};",
                 "void f(float x) { float size = 2; tw_text t = {.size = size};\n"
                 "    t.position.x += x; t.size = 9; }"]
        for number, text in enumerate(listed + plain):
            (self.folder / f"{number:02}.c").write_text(text)
        self.assertEqual(re.findall(r"(\d+)\.c:(\d+): ", self.upgrade()),
                         [(f"{number:02}", "2") for number in range(len(listed))])

    def test_what_only_looks_like_a_setting_is_left(self):
        texts = {"a.h": "typedef struct { View camera; } State;",
                 "b.c": "void f(State *s) { tw_camera camera = {x, y, 2}; s->camera.zoom = 3; }",
                 "c.c": "void g(tw_animation *a) {}\nvoid h(Rock *a) { a->speed = 30; }"}
        for name, text in texts.items():
            (self.folder / name).write_text(text)
        self.assertEqual(re.findall(r"(\w\.c):.*`(\w+)`", self.upgrade()), [("b.c", "zoom")])
        self.assertEqual({name: (self.folder / name).read_text() for name in texts}, texts)

    def test_a_file_that_cannot_be_read_leaves_every_file_as_it_was(self):
        (self.folder / "a.c").write_text("tw_text t = {0};")
        (self.folder / "b.c").write_text("tw_text t = {0};", encoding="utf-16")
        result = tickwell("upgrade", self.folder)
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, "b.c: .*UTF-16")
        self.assertEqual((self.folder / "a.c").read_text(), "tw_text t = {0};")

    def test_cpp_is_upgraded_too(self):
        file = self.folder / "a.cpp"
        file.write_text(PROGRAM.format('tw_target a{64, 32}; auto b = tw_sound{"b"}; tw_path c = {};\n'
                                       "    auto e = tw_emitter{};\n"
                                       "    e.colors = TW_COLORS(TW_RED, {1, 2, 3, 4});"))
        self.upgrade()
        self.assertIn('tw_target_desc a = TW_TARGET(64, 32); auto b = TW_SOUND("b");', file.read_text())
        self.assertEqual(compile_errors("-fsyntax-only", "-std=c++17", file, compiler="c++"), "")

    def test_cpp_has_the_defaults_of_c(self):
        headers = "".join(file.read_text() for file in INCLUDE.glob("tickwell/*.h"))
        kinds = re.findall(r"#define (TW_\w+)\(\.\.\.\) TW_VALUE\((\w+),", headers)
        self.assertGreaterEqual(len(kinds), 15)
        printed = []
        for compiler, name, value in ("cc", "a.c", " = {}_INIT()"), ("c++", "a.cpp", "{{}}"):
            (self.folder / name).write_text(
                "#include <stdio.h>\n#include <tickwell/tickwell.h>\n#include <tickwell/mesh.h>\n"
                "int main(void) {\n" +
                "".join(f"{{ static {kind} d{value.format(macro)}; fwrite(&d, sizeof d, 1, stdout); }}\n"
                        for macro, kind in kinds) + "}\n")
            program = self.folder / "a"
            self.assertEqual(compile_errors(self.folder / name, "-o", program, compiler=compiler), "")
            printed.append(subprocess.check_output(program))
        self.assertEqual(printed[0], printed[1])


unittest.main()
