"""Prints the public interface, one promise a line.

Usage: interface.py FOLDER_OF_BUILT_PROGRAMS
"""

import json
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HEADERS = sorted((ROOT / "include" / "tickwell").glob("*.h"))
PRIVATE_FIELDS = ("internal", "unused")


def code_of(file):
    return re.sub(r"/\*.*?\*/", "", file.read_text(encoding="utf-8"), flags=re.DOTALL)


def output_of(*command, text=None):
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


def type_of(node):
    return re.sub(r"\(unnamed.*?\)", "{}", node["type"]["qualType"]).replace("_Bool", "bool")


def members(node, kind):
    return [member for member in node.get("inner", []) if member["kind"] == kind]


def declarations():
    source = "".join(f"#include <tickwell/{header.name}>\n" for header in HEADERS)
    tree = output_of("clang", f"-I{ROOT}/include", "-fsyntax-only", "-Xclang", "-ast-dump=json", "-xc", "-",
                     text=source)
    file = ""
    for node in json.loads(tree)["inner"]:
        # Clang names a file only where it changes, which may be inside a declaration.
        places = re.findall(r'(?<!"includedFrom": \{)"file": "(.*?)"', json.dumps(node))
        if Path(node["loc"].get("file", file)) in HEADERS:
            yield node
        file = places[-1] if places else file


def promises_of(node):
    name = node.get("name")
    if node["kind"] == "FunctionDecl":
        yield f"function {name}: {type_of(node)}"
    elif node["kind"] == "TypedefDecl":
        yield f"type {name}: {type_of(node)}"
    elif node["kind"] == "RecordDecl":
        # By place, since programs fill the first fields without naming them.
        fields = [field for field in members(node, "FieldDecl")
                  if not field["name"].startswith(PRIVATE_FIELDS)]
        for place, field in enumerate(fields):
            yield f"field {name} {place} {field['name']}: {type_of(field)}"
    elif node["kind"] == "EnumDecl":
        for constant in members(node, "EnumConstantDecl"):
            value = re.search(r'"value": "(-?\d+)"', json.dumps(constant))[1]
            yield f"constant {name} {constant['name']}: {value}"


def macros():
    for header in HEADERS:
        for name, parameters in re.findall(r"(?m)^#define ((?:tw|TW)_\w+)(\(.*?\))?", code_of(header)):
            yield f"macro {name}" + re.sub(r"\w+", "_", parameters)


def commands(programs):
    def flags_in(text):
        return sorted(set(re.findall(r"--[a-z][a-z-]+", text)))

    for game in ("hello", "split_screen"):
        yield from (f"game flag {flag}" for flag in flags_in(output_of(programs / game, "--help")))
    synopsis = r"^  ((?:[a-z]+(?= )|--[a-z]+)(?: [a-z]+(?= ))?)(.*)"
    for command, rest in re.findall(synopsis, output_of(programs / "tickwell", "--help"), re.MULTILINE):
        yield f"command tickwell {command}"
        yield from (f"command tickwell {command} {flag}" for flag in flags_in(rest))


def interface(programs):
    lines = [line for node in declarations() for line in promises_of(node)]
    return list(dict.fromkeys([*lines, *macros(), *commands(programs)]))


if __name__ == "__main__":
    print("\n".join(interface(Path(sys.argv[1]))))
