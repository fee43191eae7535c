"""Checks the direction of includes, and that system and third-party headers stay where they belong."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

# What each layer of src/ may include, besides itself and the public headers.
USES = {
    "base": "",
    "sim": "base",
    "draw": "base",
    "kit": "",
    "formats": "base",
    "platform": "base",
    "assets": "base formats platform",
    "audio": "base formats platform assets",
    "render": "base formats platform assets draw",
    "mesh": "base formats platform assets draw render",
    "host": "base sim draw formats platform assets audio render",
}
STANDARD = set(
    """assert ctype errno float inttypes limits math setjmp stdalign stdarg stdatomic stdbool stddef stdint
    stdio stdlib string""".split()
)
COMPILERS_OWN = re.compile(r"(\w*intrin|cpuid|arm_neon|wasm_simd128|sanitizer/\w+)\.h")
# A library is known by how its headers' names start.
LIBRARIES = """xxhash stb_image.h stb_image_write vorbis ft2build freetype expat zlib minizip
    zstd gif_lib assimp""".split()
SYSTEM_MACRO = re.compile(r"\b(_WIN32|_WIN64|__linux__|__unix__|__APPLE__|__EMSCRIPTEN__)\b")
INCLUDE = re.compile(r'\s*#\s*include\s*([<"])(.+?)[>"]')
CONDITION = re.compile(r"\s*#\s*(if|elif)")

LibraryUsers = dict[str, set[Path]]


def fault_in_include(path: Path, header: str, quoted: bool, users: LibraryUsers) -> str | None:
    layer = path.parts[1] if path.parts[0] == "src" else None
    folder = header.split("/")[0]
    if folder == "tickwell" or header.removesuffix(".h") in STANDARD:
        return None
    if quoted:
        if ".." in header:
            return f'"{header}" reaches out of its folder'
        if folder not in USES or folder == layer:
            return None
        if layer is None or folder not in USES[layer].split():
            return f'{layer or path.parts[0]} may not include "{header}"'
        return None
    if layer == "platform" or (layer is not None and COMPILERS_OWN.fullmatch(header)):
        return None
    for library in LIBRARIES:
        if layer is not None and header.startswith(library):
            users[library].add(path)
            return None
    return f"<{header}> is a system header, which only src/platform may include"


def faults_in_file(root: Path, path: Path, users: LibraryUsers) -> Iterator[str]:
    if path.parts[0] == "src" and path.parts[1] not in USES:
        yield f"{path}: {path.parts[1]} is no known layer"
        return
    for number, line in enumerate((root / path).read_text(encoding="utf-8").splitlines(), 1):
        fault = None
        if include := INCLUDE.match(line):
            fault = fault_in_include(path, include[2], include[1] == '"', users)
        elif CONDITION.match(line) and SYSTEM_MACRO.search(line) and path.parts[:2] != ("src", "platform"):
            fault = "only src/platform may test for an operating system"
        if fault:
            yield f"{path}:{number}: {fault}"


def find_faults(root: Path) -> Iterator[str]:
    users: LibraryUsers = defaultdict(set)
    for top in ("include", "src", "games", "examples"):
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
