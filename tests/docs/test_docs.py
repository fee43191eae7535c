"""The manual agrees with the code.

Usage: test_docs.py COMPILER
"""

import re
import subprocess
import sys
import unittest

from manual import PAGES, ROOT, blocks, tutorial_steps

COMPILER = sys.argv[1]


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"\]\(.*?\)|[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Manual(unittest.TestCase):
    def assert_compiles(self, source):
        command = [COMPILER, "-std=c11", "-Wall", "-Werror", f"-I{ROOT}/include", "-fsyntax-only", "-xc", "-"]
        result = subprocess.run(command, input=source, capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stderr)

    def test_every_program_compiles(self):
        programs = [(page, code) for page in PAGES for code in blocks(page, "c") if "#include <" in code]
        self.assertGreaterEqual(len(programs), 3)
        for page, code in programs:
            with self.subTest(page.name):
                self.assert_compiles(code)

    def test_the_first_program_is_the_example(self):
        self.assertEqual(blocks(ROOT / "README.md", "c")[0], (ROOT / "examples" / "hello.c").read_text())

    def test_the_tutorial_compiles_after_each_part(self):
        template = (ROOT / "templates" / "game" / "src" / "game.c").read_text().replace("@TITLE@", "Starhop")
        steps = list(tutorial_steps(template))
        self.assertGreaterEqual(len(steps), 5)
        for part, source in steps:
            with self.subTest(part):
                self.assert_compiles(source)

    def test_every_name_exists(self):
        files = [file for folder in ["include", "src", "modules", "devtools", "tools", "cmake", "tests"]
                 for file in (ROOT / folder).rglob("*")
                 if file.suffix in [".c", ".h", ".cmake", ".txt", ".js"]]
        name = r"\b(?:tw|TW|tickwell|TICKWELL)_[A-Za-z0-9_]*[A-Za-z0-9]\b"
        known = {word for file in files for word in re.findall(name, file.read_text(errors="replace"))}
        for page in PAGES:
            with self.subTest(page.name):
                used = set(re.findall(name + r"(?![*.]\d)", page.read_text(encoding="utf-8")))
                self.assertEqual({word for word in used - known if "NAME" not in word}, set())

    def test_every_link_leads_somewhere(self):
        for page in PAGES:
            links = re.findall(r"\]\((?!http)([^)# ]*)#?([^) ]*)\)", page.read_text(encoding="utf-8"))
            for path, anchor in links:
                with self.subTest(f"{page.name}: {path}#{anchor}"):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    self.assertTrue(not anchor or anchor in anchors_of(target))

    def test_the_readme_lists_every_page(self):
        readme = PAGES[0].read_text(encoding="utf-8")
        self.assertEqual([page.name for page in PAGES[1:] if f"(docs/{page.name}" not in readme], [])

    def test_the_reference_is_that_of_the_headers(self):
        maker = ROOT / "tools" / "reference" / "make_reference.py"
        made = subprocess.check_output([sys.executable, maker], encoding="utf-8")
        self.assertTrue(made == (ROOT / "docs" / "reference.md").read_text(encoding="utf-8"),
                        "run tools/reference/make_reference.py > docs/reference.md")


unittest.main(argv=sys.argv[:1])
