"""Checks the direction of includes, and that system and third-party headers stay where they belong."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

ENGINE = "base data sim run local app draw render audio assets formats language platform net online"
# A part is a folder in one of the ROOTS. What each may include, besides itself and the public headers:
USES = {
    "src/base": "",
    "src/data": "base",
    "src/sim": "base data",
    "src/run": "base data sim platform",
    "src/draw": "base data",
    "src/formats": "base data",
    "src/platform": "base",
    "src/assets": "base data formats platform",
    "src/audio": "base data formats platform assets",
    "src/render": "base data formats platform assets draw",
    "src/language": "base data sim formats platform assets",
    "src/local": "base data sim run formats platform assets language",
    "src/net": "base formats platform",
    "src/app": "base data sim run local draw render audio assets formats language platform",
    "src/online": ENGINE,
    "modules/kit": "",
    "modules/ui": "",
    "modules/physics": "base kit",
    "modules/mesh": "base data formats platform assets draw render",
    "devtools/common": "base platform assets",
    "devtools/fields": "base common",
    "devtools/queries": ENGINE + " timeline",
    "devtools/inspector": ENGINE + " timeline queries",
    "devtools/timeline": ENGINE + " inspector queries",
    "devtools/probe": ENGINE + " queries",
    "devtools/live": ENGINE + " common timeline inspector",
    "tools/relay": "base formats platform net",
    "tools/tickwell": ENGINE + " mesh common probe relay",
}
# The library heap needs addresses that never move, and nothing else of the system.
EXCEPTIONS = {("src/sim/library", "platform/address_space.h")}
ROOTS = ("src", "modules", "devtools", "tools")
PUBLIC_ONLY = ("include", "games", "examples", "templates")
STANDARD = set(
    """assert ctype errno float inttypes limits math setjmp stdalign stdarg stdatomic stdbool stddef stdint
    stdio stdlib string time""".split()
)
COMPILERS_OWN = re.compile(r"(\w*intrin|cpuid|arm_neon|wasm_simd128|sanitizer/\w+)\.h")
# A library is known by how its headers' names start.
LIBRARIES = """xxhash vorbis ogg/ ft2build freetype hb- expat zlib minizip zstd
    gif_lib utf8proc libdeflate jpeglib jerror assimp dwarf elfutils sodium openssl usrsctp""".split()
SYSTEM_MACRO = re.compile(
    r"\b(_WIN32|_WIN64|__MINGW64__|__linux__|__unix__|__APPLE__|__ANDROID__|__EMSCRIPTEN__)\b"
)
INCLUDE = re.compile(r'\s*#\s*include\s*([<"])(.+?)[>"]')
CONDITION = re.compile(r"\s*#\s*(if|elif)")

LibraryUsers = dict[str, set[Path]]


def part_of(path: Path) -> str:
    return "/".join(path.parts[:2]) if path.parts[0] in ROOTS else path.parts[0]


def find_header(root: Path, path: Path, header: str) -> Path | None:
    """Looks where the compiler would: beside the file, in the folders above it, and in the roots."""
    folders = [*path.parents[:-2], Path("include"), *map(Path, ROOTS)]
    return next((folder / header for folder in folders if (root / folder / header).is_file()), None)


def fault_in_own_header(path: Path, header: str, found: Path) -> str | None:
    part, other = part_of(path), part_of(found)
    if ".." in header:
        return f'"{header}" reaches out of its folder'
    if found.name == "private.h" and found.parent not in path.parents:
        return f'only files in {found.parent} may include "{header}"'
    if (path.parent.as_posix(), header) in EXCEPTIONS:
        return None
    if other in (part, "include") or other.split("/")[-1] in USES.get(part, "").split():
        return None
    return f'{part} may not include "{header}"'


def fault_in_foreign_header(path: Path, header: str, users: LibraryUsers) -> str | None:
    part = part_of(path)
    if header.removesuffix(".h") in STANDARD or part == "src/platform":
        return None
    if path.parent.as_posix() == "examples/lua" and header in ("lauxlib.h", "lualib.h"):
        return None
    if part in USES and COMPILERS_OWN.fullmatch(header):
        return None
    for library in LIBRARIES:
        if part in USES and header.startswith(library):
            users[library].add(path)
            return None
    return f"<{header}> is no known library's header, and only src/platform may include the system's"


def faults_in_file(root: Path, path: Path, users: LibraryUsers) -> Iterator[str]:
    part = part_of(path)
    if part not in USES and part not in PUBLIC_ONLY:
        yield f"{path}: {part} is no known part of the engine"
        return
    for number, line in enumerate((root / path).read_text(encoding="utf-8").splitlines(), 1):
        fault = None
        if include := INCLUDE.match(line):
            if found := find_header(root, path, include[2]):
                fault = fault_in_own_header(path, include[2], found)
            else:
                fault = fault_in_foreign_header(path, include[2], users)
        elif CONDITION.match(line) and SYSTEM_MACRO.search(line) and part != "src/platform":
            fault = "only src/platform may test for an operating system"
        if fault:
            yield f"{path}:{number}: {fault}"


def find_faults(root: Path) -> Iterator[str]:
    users: LibraryUsers = defaultdict(set)
    for top in ROOTS + PUBLIC_ONLY:
        for path in sorted((root / top).rglob("*.[ch]")):
            # `tickwell run` builds inside a game's folder.
            if "build" not in path.relative_to(root).parts:
                yield from faults_in_file(root, path.relative_to(root), users)
    # minizip's interface is made of zlib's types.
    users["zlib"] -= users["minizip"]
    for library, paths in users.items():
        if len(paths) > 1:
            yield f"{library} is included by more than one file: {', '.join(sorted(map(str, paths)))}"


if __name__ == "__main__":
    faults = list(find_faults(Path(sys.argv[1] if len(sys.argv) > 1 else ".")))
    print("\n".join(faults) or "Includes all point the right way.")
    sys.exit(1 if faults else 0)
