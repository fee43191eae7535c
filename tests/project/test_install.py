"""Each way of using the engine from outside its checkout."""

import os
import shlex
import shutil
import unittest

from projects import BUILD, ROOT, WORK, edit, finish, install, run, start

os.environ["XDG_CACHE_HOME"] = str(WORK / "cache")
PREFIX = install()
HELLO = ROOT / "examples/hello.c"
PLAY = ("--headless", "--seed", 1, "--ticks", 90, "--monkey", "--hash")
COMPILING = "Compiling the engine"


def new_game(name):
    run(PREFIX / "bin/tickwell", "new", name)
    return WORK / name


def configure(project, folder, *options):
    return start("cmake", "-S", project, "-B", folder, *options)


def build(folder, **environment):
    run("cmake", "--build", folder, "--parallel", os.cpu_count(), **environment)


class Installed(unittest.TestCase):
    def test_nothing_leads_back_to_the_checkout(self):
        for path in [path for ending in ("cmake", "txt", "pc") for path in PREFIX.glob(f"lib/**/*.{ending}")]:
            for place in (ROOT, BUILD, "first place"):
                self.assertNotIn(str(place), path.read_text(errors="replace"), path)

    def test_a_new_game_builds_with_plain_cmake_and_its_test_notices_a_change(self):
        game = new_game("Zoë's game (1) & 100%??!")
        strict = "-DCMAKE_C_FLAGS=-std=c11 -Wall -Wextra -Werror -Wpadded -Wno-missing-field-initializers"
        said = finish(configure(game, game / "build", strict))
        self.assertNotIn(COMPILING, said)
        build(game / "build")
        self.assertNotIn("warning", run("ctest", "--verbose", "--no-tests=error", cwd=game / "build").lower())
        program = game / "build/zoes-game-1-100"
        self.assertEqual(run(program, "--help").splitlines()[0], game.name)
        identity = (game / "tickwell.id").read_text().split()[-2]
        self.assertIn(f"/{identity}/recordings", run(program, "--help"))
        self.assertEqual(run(program, "--headless", "--replay", game / "tests/first.twr",
                             "--screenshot", "shot.png", "--audio-out", "sound.wav"), "")

        edit(game / "src/game.c", "jump_speed = 900", "jump_speed = 901")
        build(game / "build")
        self.assertIn("diverged", run("ctest", "--output-on-failure", cwd=game / "build", status=None))

    def test_debug_builds_share_one_engine_that_has_the_checks(self):
        games = [new_game("test"), new_game("other")]
        edit(games[0] / "src/game.c", 'tw_pressed(sim, 0, "a")', 'tw_pressed(sim, 0, "leap")')
        both = [configure(game, game / "build", "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Debug") for game in games]
        self.assertEqual("".join(map(finish, both)).count(COMPILING), 1)
        build(games[0] / "build")
        self.assertIn('there is no action "leap"', run(games[0] / "build/test-game", *PLAY, status=None))
        self.assertNotIn(str(ROOT), (games[0] / "build/build.ninja").read_text())

    def test_pkg_config(self):
        flags = shlex.split(run("pkg-config", "--cflags", "--libs", "tickwell",
                                PKG_CONFIG_PATH=PREFIX / "lib/pkgconfig"))
        self.assertIn("-ffp-contract=off", flags)
        run("cc", HELLO, *flags, "-o", "hello")
        self.assertEqual(run(WORK / "hello", *PLAY), run(BUILD / "bin/hello", *PLAY))

    def test_a_field_table_can_be_made_by_hand(self):
        folder = PREFIX / "lib/pkgconfig"
        cflags, libs = (shlex.split(run("pkg-config", flag, "tickwell", PKG_CONFIG_PATH=folder))
                        for flag in ("--cflags", "--libs"))
        game = ROOT / "tests/slots/earlier.c"
        run("cc", "-E", *cflags, game, "-o", "game.i")
        run(PREFIX / "bin/tickwell-fields", "fields.c", "game.i")
        run("cc", game, "fields.c", *cflags, *libs, "-o", "saver")
        self.assertIn("saved: both", run(WORK / "saver", "--headless", "--ticks", 12))

    def test_a_field_table_is_made_from_cpp_and_as_it_is_for_visual_studio(self):
        project = WORK / "fields"
        project.mkdir()
        (project / "CMakeLists.txt").write_text(f"""cmake_minimum_required(VERSION 3.21)
            project(fields C CXX)
            find_package(tickwell REQUIRED)
            add_executable(fields {ROOT}/tests/fields/cpp_game.cpp {ROOT}/tests/fields/cpp_test.c)
            target_include_directories(fields PRIVATE {ROOT}/tests {ROOT}/src)
            target_link_libraries(fields PRIVATE tickwell::tickwell cmocka)
            tickwell_add_fields(fields)""")
        for by_script in "OFF", "ON":
            folder = project / by_script
            finish(configure(project, folder, f"-DTICKWELL_FIELDS_BY_SCRIPT={by_script}",
                             f"-DCMAKE_PREFIX_PATH={PREFIX}"))
            build(folder)
            self.assertIn("PASSED", run(folder / "fields"))


class FromSource(unittest.TestCase):
    def check(self, name, lines, engine):
        """The build folder lies where the checkout's own do, so that ccache knows the paths."""
        project = WORK / name
        project.mkdir()
        shutil.copy(HELLO, project)
        (project / "CMakeLists.txt").write_text(
            f"cmake_minimum_required(VERSION 3.21)\nproject(mine C)\n{lines}\n"
            "tickwell_add_game(mine hello.c)\n")
        options = ["-G", "Ninja", "-DCMAKE_BUILD_TYPE=Debug", f"-DFETCHCONTENT_BASE_DIR={engine.parent}"]
        if not engine.exists():
            finish(configure(project, project / "build", *options))
        folder = engine / "build" / name
        finish(configure(project, folder, *options,
                         f"-DCMAKE_C_COMPILER_LAUNCHER={shutil.which('ccache') or ''}"))
        build(folder, CCACHE_BASEDIR=engine, CCACHE_NOHASHDIR=1, CCACHE_SLOPPINESS="locale")
        self.assertEqual(run(folder / "mine", *PLAY), run(BUILD / "bin/hello", *PLAY))

    def test_fetch_content_and_add_subdirectory(self):
        repository = WORK / "repository"
        for folder in ("cmake", "devtools", "include", "modules", "scripts", "src"):
            shutil.copytree(ROOT / folder, repository / folder)
        shutil.copy(ROOT / "CMakeLists.txt", repository)
        for command in ("init -b main", "add .", "-c user.name=test -c user.email=test commit -m engine"):
            run("git", *command.split(), cwd=repository)

        engine = WORK / "fetched/tickwell-src"
        self.check("fetching", f"""include(FetchContent)
            FetchContent_Declare(tickwell GIT_REPOSITORY {repository.as_uri()} GIT_TAG main)
            FetchContent_MakeAvailable(tickwell)""", engine)
        self.check("containing", f"add_subdirectory({engine} tickwell)", engine)


if __name__ == "__main__":
    unittest.main()
