"""What CPack makes of the release build and of the Windows one. scripts/test-cross runs this, with Wine."""

import re
import unittest

from projects import BUILD, ROOT, WORK, run


def pack(build):
    run("cpack", "--config", build / "CPackConfig.cmake", "-B", WORK / build.name)
    return WORK / build.name


def only(folder, pattern):
    found, = folder.glob(pattern)
    return found


def files_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*")}


def build_new_game(command, folder, *options):
    run(*command, "new", folder)
    said = run("cmake", "-S", folder, "-B", f"{folder}/build", "-G", "Ninja", *options)
    assert "Compiling the engine" not in said, said
    run("cmake", "--build", f"{folder}/build")
    run("ctest", "--no-tests=error", "--output-on-failure", cwd=WORK / folder / "build")


class Packages(unittest.TestCase):
    def test_the_tarball_works_and_the_deb_has_the_same_with_its_dependencies(self):
        packages = pack(BUILD)
        run("tar", "-xf", only(packages, "*.tar.gz"))
        prefix = only(WORK, "tickwell-*-linux-*")
        build_new_game([prefix / "bin/tickwell"], "from_tarball")

        deb = only(packages, "*.deb")
        run("dpkg-deb", "--extract", deb, "deb")
        self.assertEqual(files_in(WORK / "deb/usr"), files_in(prefix))
        depends = set(re.findall(r"[a-z][a-z0-9.+-]+", run("dpkg-deb", "--field", deb, "Depends")))
        for library in re.findall(r" -l(\S+)", (prefix / "lib/pkgconfig/tickwell.pc").read_text()):
            path = run("cc", f"-print-file-name=lib{library}.so").strip()
            # Ogg's package comes with Vorbis's.
            if path.startswith("/") and library != "ogg":
                package = run("dpkg", "--search", f"*/lib{library}.so").split(":")[0]
                stands_in_for = run("dpkg-query", "--show", "--showformat=${Provides}", package)
                self.assertTrue({package, *re.split(r"[, ]+", stands_in_for)} & depends, package)

    def test_the_windows_zip_makes_a_game_that_builds_against_it(self):
        run("unzip", only(pack(ROOT / "build/windows"), "*.zip"))
        prefix = only(WORK, "tickwell-*-windows-*")
        wine = ROOT / "scripts/wine"
        build_new_game([wine, prefix / "bin/tickwell.exe"], "from_zip",
                       f"-Dtickwell_DIR={prefix}/lib/cmake/tickwell",
                       "--toolchain", prefix / "share/tickwell/cmake/toolchains/windows.cmake",
                       f"-DCMAKE_CROSSCOMPILING_EMULATOR={wine}")


if __name__ == "__main__":
    unittest.main()
