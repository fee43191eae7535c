"""What a check says of a game's tables."""
import shutil
import unittest
from pathlib import Path

from planting import NewGame

DEJAVU = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")
TOP = '''static const char *const greetings[] = {"Hello"};
static const tw_asset fonts[] = {{"boxes.ttf", .fallback = "wide.ttf"}};'''
DRAW = '''
tw_draw_phrase(gfx, &TW_TEXT(.font = FONT), greetings[0]);
tw_draw_phrase(gfx, &TW_TEXT(), tw_verbatim(tw_sim_of(gfx), "Tick %d", (int)tw_tick(tw_sim_of(gfx))));
tw_draw_phrase(gfx, &TW_TEXT(),
               TW_PHRASE(tw_sim_of(gfx), TW_PLURAL("{n} coin", "{n} coins"), TW_COUNT_ARG("n", 2)));
if (tw_tick(tw_sim_of(gfx)) > 9000) {
    tw_draw_phrase(gfx, &TW_TEXT(.markup = true),
                   TW_PHRASE(tw_sim_of(gfx), "[wave]{name}[/wave] wins", TW_TEXT_ARG("name", "")));
}'''
GOOD = """key,plural,ru,ar,ru-KZ
Hello,,Привет,أهلا,Салем
[wave]{name}[/wave] wins,,Побеждает [wave]{name}[/wave],فاز {name}
{n} coin,zero,,لا عملات
,one,{n} монета,عملة
,two,,عملتان
,few,{n} монеты,{n} عملات
,many,{n} монет,{n} عملة
,other,,{n} عملة
"""
TABLE = "assets/languages/strings.csv"


class Translations(NewGame):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        (cls.project / "tests/first.twr").unlink()
        (cls.project / "assets/languages").mkdir(parents=True)
        shutil.copy(DEJAVU, cls.project / "assets/wide.ttf")
        shutil.copy(Path(__file__).parents[1] / "assets/fixtures/boxes.ttf", cls.project / "assets")

    def check_table(self, table, font="NULL", status=1):
        self.source.write_text(f"""#include <tickwell/tickwell.h>
typedef struct State {{ int32_t unused; }} State;
{TOP}
static void draw(tw_gfx *gfx) {{ {DRAW.replace("FONT", font)} }}
TW_GAME(State, .draw = draw, .font = "boxes.ttf", .assets = TW_TABLE(fonts))
""", encoding="utf-8")
        (self.project / TABLE).write_text(table, encoding="utf-8")
        self.check("--ticks=20", status=status, env=self.without_valgrind)

    def expect_at(self, line, *phrases):
        text = self.expect(None, *phrases)
        self.assertIn(f"{TABLE}:{line}: error: {text}", self.output)

    def test_a_clean_game_passes_and_hears_of_the_engines_words(self):
        self.check_table(GOOD, status=0)
        self.expect(None, "ru lacks", 'the engine: "Your save was damaged"', severity="note")
        self.assertNotIn("That room", self.output)

    def test_the_scan_knows_every_word_that_the_pause_menu_draws(self):
        self.source.write_text("""#include <tickwell/tickwell.h>
static void play(tw_sim *sim) { tw_pause_when_asked(sim, "pause"); }
static const tw_action actions[] = {{"fire_bolt", {TW_KEY_F}}};
static const tw_pause_menu menu = {.restart = "play", .actions = "fire_bolt|up"};
static const tw_scene scenes[] = {{"play", .update = play}, TW_PAUSE_SCENE("pause", &menu)};
TW_GAME(int, .players = 2, .actions = TW_TABLE(actions), .scenes = TW_TABLE(scenes))
""", encoding="utf-8")
        (self.project / TABLE).write_text("key,ja\n", encoding="utf-8")
        self.check("--ticks=1000")
        self.expect(None, "ja lacks", 'the engine: "Resume"', 'src/game.c:3: "Fire bolt"')
        self.expect("TW_GAME", "built-in font lacks 3 characters of ja", "its name in the menu: 日")
        self.assertNotIn("drawn in play", self.output)

    def test_each_fault_is_found(self):
        table = (GOOD.replace("Привет,أهلا", ",????").replace("فاز {name}", "")
                 .replace("{name}[/wave],", "{имя}[/wav],")
                 .replace(",{n} монета", ",монета").replace("{n} монеты", "").replace("عملتان", "二つ"))
        (self.project / "assets/languages/de.po").write_text('msgid "Hello"\nmsgstr "Hallo', encoding="utf-8")
        self.addCleanup((self.project / "assets/languages/de.po").unlink)
        self.check_table(table, font="TW_BUILT_IN_FONT")
        self.expect(None, "assets/languages/de.po:2: a text has no closing")
        self.expect(None, "ru lacks 1 string", 'drawn in play: "Hello"')
        self.expect(None, "ar lacks 1 string", f'{self.place_of("wins")}: "[wave]{{name}}[/wave] wins"')
        self.expect_at(2, "the ar for", "only question marks")
        self.expect_at(3, "the ru for", "has {имя}, which is none of its arguments")
        self.expect_at(3, "the ru for", "leaves out {name}")
        self.expect_at(3, "the ru has broken markup", "[/wav]")
        self.expect_at(5, 'the ru for "{n} coin" leaves out {n}')
        self.expect_at(5, 'the ru for "{n} coin" lacks plural forms: few')
        self.expect("TW_GAME", "boxes.ttf lacks 2 characters of ar", f"{TABLE}:6: 二 (U+4E8C)")
        self.expect("TW_GAME", "built-in font lacks 5 characters of ru-KZ", f"{TABLE}:2: С (U+0421)")
        self.expect_no_other_fault()


if __name__ == "__main__":
    unittest.main()
