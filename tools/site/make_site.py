"""Writes the static site on which the games and the examples can be played."""

import argparse
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from catalog import HERE, Program, find_examples, find_games
from pages import index_page, page_name, program_page
from previews import make_preview

MARK = ".tickwell-site"


def empty_folder(site: Path) -> None:
    if site.exists() and any(site.iterdir()) and not (site / MARK).exists():
        raise SystemExit(f"{site} holds files that are no part of a site; name an empty or a new folder")
    shutil.rmtree(site, ignore_errors=True)
    for folder in ("play", "thumbnails"):
        (site / folder).mkdir(parents=True)
    (site / MARK).touch()


def copy_web_build(program: Program, web: Path, site: Path) -> None:
    for ending in ("html", "js", "wasm", "data"):
        file = web / f"{program.name}.{ending}"
        if program.on_web and file.exists():
            shutil.copyfile(file, site / "play" / file.name)


def make_site(root: Path, native: Path, web: Path, site: Path) -> None:
    games, examples = find_games(root, web), find_examples(root, web)
    programs = games + examples
    playable = sum(program.on_web for program in programs)
    if playable == 0:
        raise SystemExit(f"{web} has no pages; `make site` builds them")
    empty_folder(site)
    for name in ("style.css", "icon.svg"):
        shutil.copyfile(HERE / name, site / name)
    with ThreadPoolExecutor(4) as pool:
        previews = dict(pool.map(lambda each: (each.name, make_preview(each, native, site)), programs))
    (site / "index.html").write_text(index_page(games, examples, previews, root), encoding="utf-8")
    for place, program in enumerate(programs):
        copy_web_build(program, web, site)
        neighbours = programs[place - 1], programs[(place + 1) % len(programs)]
        page = program_page(program, previews[program.name], neighbours, root)
        (site / page_name(program)).write_text(page, encoding="utf-8")
    print(f"{playable} of {len(programs)} programs can be played in {site}. To see it:\n"
          f"    python3 -m http.server -d {site}")


def main() -> None:
    root = HERE.parents[1]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--root", type=Path, default=root, help="the folder that holds games/ and examples/")
    parser.add_argument("--native", type=Path, default=root / "build/release/bin", help="for the thumbnails")
    parser.add_argument("--web", type=Path, default=root / "build/web/bin", help="the built pages")
    parser.add_argument("--out", type=Path, default=root / "build/site")
    given = parser.parse_args()
    make_site(given.root.resolve(), given.native.resolve(), given.web, given.out)


if __name__ == "__main__":
    main()
