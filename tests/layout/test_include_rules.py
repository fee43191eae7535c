"""Each rule of scripts/check_includes.py refuses a small tree that breaks it."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CHECKER = Path(__file__).resolve().parents[2] / "scripts/check_includes.py"
HEADERS = """include/tickwell/core.h src/base/text.h src/sim/sim.h src/sim/private.h src/app/app.h
    modules/mesh/model.h devtools/timeline/timeline.h tools/tickwell/paths.h""".split()


def check(files):
    with tempfile.TemporaryDirectory() as root:
        for name, text in {**dict.fromkeys(HEADERS, ""), **files}.items():
            Path(root, name).parent.mkdir(parents=True, exist_ok=True)
            Path(root, name).write_text(text + "\n")
        return subprocess.run([sys.executable, CHECKER, root], capture_output=True, text=True)


class IncludeRules(unittest.TestCase):
    def refuses(self, files, reason):
        result = check(files)
        self.assertEqual(result.returncode, 1, files)
        self.assertIn(reason, result.stdout)

    def test_what_the_layout_allows_passes(self):
        result = check({
            "src/sim/a.c": '#include "sim/private.h"\n#include "base/text.h"\n#include <stdio.h>',
            "src/platform/posix/a.c": "#ifdef __linux__\n#include <unistd.h>\n#endif",
            "src/formats/a.c": "#include <expat.h>",
            "modules/kit/a.c": "#include <tickwell/core.h>",
            "tools/tickwell/check/a.c": '#include "paths.h"\n#include "mesh/model.h"',
        })
        self.assertEqual(result.returncode, 0, result.stdout)

    def test_includes_point_one_way(self):
        for part, header in [
            ("src/base", "sim/sim.h"), ("src/local", "app/app.h"), ("src/app", "mesh/model.h"),
            ("src/app", "timeline/timeline.h"), ("modules/kit", "base/text.h"), ("modules/ui", "sim/sim.h"),
            ("devtools/live", "tickwell/paths.h"), ("tools/tickwell", "timeline/timeline.h"),
            ("games", "base/text.h"),
        ]:
            for spelling in (f'"{header}"', f"<{header}>"):
                self.refuses({f"{part}/a.c": f"#include {spelling}"}, f'{part} may not include "{header}"')

    def test_a_private_header_stays_in_its_folder(self):
        for part in ("src/run", "src/app", "devtools/timeline", "tools/tickwell"):
            self.refuses({f"{part}/a.c": '#include "sim/private.h"'}, "only files in src/sim")

    def test_a_path_may_not_climb(self):
        self.refuses({"src/base/a.c": '#include "../sim/sim.h"'}, "reaches out of its folder")

    def test_the_system_is_met_only_in_platform(self):
        for part in ("src/app", "devtools/live", "tools/tickwell", "examples"):
            self.refuses({f"{part}/a.c": "#include <unistd.h>"}, "only src/platform may include")
            self.refuses({f"{part}/a.c": '#include "windows.h"'}, "only src/platform may include")
            self.refuses({f"{part}/a.c": "#if defined(_WIN32)"}, "may test for an operating system")

    def test_a_library_is_included_by_one_file(self):
        files = {"src/formats/a.c": "#include <zlib.h>", "tools/tickwell/a.c": "#include <zlib.h>"}
        self.refuses(files, "zlib is included by more than one file")

    def test_a_new_folder_needs_a_rule(self):
        self.refuses({"src/extra/a.c": ""}, "src/extra is no known part")


if __name__ == "__main__":
    unittest.main()
