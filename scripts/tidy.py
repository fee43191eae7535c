"""Runs clang-tidy on the project's files in a build's compile commands.

Usage: tidy.py BUILD_FOLDER [PATH_PREFIX...]

A file that passed is skipped until its command, the checks, or any of the project's files that it includes
change. Those passes are remembered outside the checkout.
"""

import hashlib
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PASSES = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "tickwell" / "tidy"
INCLUDE = re.compile(rb'#\s*include\s*[<"](.+?)[>"]')


def sources_of(file: Path, folders: list[Path], found: dict[Path, bytes]) -> None:
    """Adds the file and every header of ours that it might include, whatever the conditions."""
    if file in found:
        return
    found[file] = file.read_bytes()
    for name in INCLUDE.findall(found[file]):
        for folder in [file.parent, *folders]:
            header = folder / name.decode()
            if header.is_file():
                sources_of(header.resolve(), folders, found)


def fingerprint(file: Path, command: str, version: bytes) -> str:
    found: dict[Path, bytes] = {}
    folders = [Path(folder) for folder in re.findall(r" -I(\S+)", command) if str(ROOT) in folder]
    sources_of(file, folders, found)
    configs = [path.read_bytes() for folder in file.parents if (path := folder / ".clang-tidy").is_file()]
    parts = [version, command.replace(str(ROOT), "").encode(), *configs, *found.values()]
    return hashlib.sha256(b"\0".join(parts)).hexdigest()


def target_of(command: str) -> list[str]:
    """Clang works out a cross compiler's target from its name, but not Emscripten's."""
    compiler = Path(command.split()[0])
    if compiler.name != "emcc":
        return []
    flags = ["--target=wasm32-unknown-emscripten", f"--sysroot={compiler.parent}/cache/sysroot"]
    return [f"--extra-arg={flag}" for flag in flags]


def check(build: Path, file: Path, command: str, version: bytes) -> bool:
    stamp = PASSES / fingerprint(file, command, version)
    if stamp.exists():
        return True
    arguments = ["clang-tidy", "--quiet", "--extra-arg=-Wno-unknown-warning-option"]
    arguments += ["-p", str(build), str(file)]
    result = subprocess.run(arguments + target_of(command), capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
        return False
    stamp.touch()
    return True


def main(build: Path, prefixes: list[str]) -> int:
    commands: dict[Path, str] = {}
    for entry in json.loads((build / "compile_commands.json").read_text(encoding="utf-8")):
        file = Path(entry["file"]).resolve()
        ours = file.is_relative_to(ROOT) and not file.is_relative_to(ROOT / "build")
        if ours and str(file.relative_to(ROOT)).startswith(tuple(prefixes or [""])):
            commands.setdefault(file, entry["command"])
    PASSES.mkdir(parents=True, exist_ok=True)
    version = subprocess.run(["clang-tidy", "--version"], capture_output=True, check=True).stdout
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = list(pool.map(lambda file: check(build, file, commands[file], version), commands))
    print(f"clang-tidy: {passed.count(True)} of {len(passed)} files are clean.")
    return 0 if passed and all(passed) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2:]))
