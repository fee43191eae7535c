"""How the web's toolchain file finds Emscripten, with a stand-in for it."""

import os
import unittest

from projects import ROOT, WORK, run


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)


class Emscripten(unittest.TestCase):
    def setUp(self):
        self.folder = WORK / self._testMethodName
        write(self.folder / "CMakeLists.txt", """cmake_minimum_required(VERSION 3.21)
            project(game C)
            message("${CMAKE_C_COMPILER} of ${EMSCRIPTEN_ROOT_PATH}")""")

    def install(self, name, version):
        root = self.folder / name
        write(root / "emcc", '#!/bin/sh\nexec cc $(echo "$@" | sed s/-msimd128//)\n')
        write(root / "cmake/Modules/Platform/Emscripten.cmake",
              f"""set(CMAKE_SYSTEM_NAME Emscripten)
                  list(APPEND CMAKE_MODULE_PATH [[{root}/cmake/Modules]])
                  set(EMSCRIPTEN_VERSION {version})
                  set(CMAKE_C_COMPILER [[{root}/emcc]])
                  set(CMAKE_C_COMPILER_FORCED TRUE)""")
        return root

    def configure(self, commands, status=0):
        return run("cmake", "-S", self.folder, "-B", self.folder / "build", "--toolchain",
                   ROOT / "cmake/toolchains/web.cmake", status=status, XDG_CACHE_HOME=self.folder,
                   PATH=f"{commands}:{os.environ['PATH']}")

    def test_a_wrapper_script_compiles_and_em_config_says_where_the_rest_is(self):
        root, wrappers = self.install("real one", "4.0.9"), self.folder / "bin"
        write(wrappers / "emcc", f"#!/bin/sh\nexec '{root}/emcc' \"$@\"\n")
        write(wrappers / "em-config", "#!/bin/sh\nexit 1\n")
        self.assertIn("no em-config says where that is", self.configure(wrappers, status=1))
        write(wrappers / "em-config", f"#!/bin/sh\n[ $1 = EMSCRIPTEN_ROOT ] && echo '{root}'\n")
        self.assertIn(f"{wrappers}/emcc of {root}\n", self.configure(wrappers))

    def test_an_old_one_is_refused_with_a_fix_that_works(self):
        old = self.install("old", "3.1.6")
        said = self.configure(old, status=1)
        self.assertIn("Emscripten 3.1.6 is too old: Tickwell needs 3.1.58 or newer", said)
        self.assertIn("tickwell setup emscripten", said)
        new = self.install("tickwell/emscripten/bin", "3.1.58")
        self.assertIn(f"{new}/emcc of {new}\n", self.configure(old))


if __name__ == "__main__":
    unittest.main()
