"""The site's HTML. All text goes through `escape`, and every address through `link`."""

from html import escape
from pathlib import Path
from urllib.parse import quote

from pygments import highlight  # type: ignore
from pygments.formatters import HtmlFormatter  # type: ignore
from pygments.lexers import CLexer, GLShaderLexer  # type: ignore

from catalog import Program, read_text
from previews import Preview

TAGLINE = "A 2D game engine in C11 in which every run can be replayed, rewound and edited live."

Previews = dict[str, Preview]


def link(path: str) -> str:
    return escape(quote(path))


def kind_of(program: Program) -> str:
    return "example" if program.sources else "game"


def page_name(program: Program) -> str:
    """With a prefix, so that no name can take the index's place."""
    return f"{kind_of(program)}-{program.name}.html"


def document(title: str, description: str, body: str) -> str:
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="description" content="{escape(description)}">
<title>{escape(title)}</title>
<link rel="icon" href="icon.svg">
<link rel="stylesheet" href="style.css">
</head>
<body>
<header>
<a class="brand" href="index.html"><img src="icon.svg" alt="">Tickwell</a>
<nav><a href="index.html#games">Games</a><a href="index.html#examples">Examples</a></nav>
</header>
{body}
<footer>Tickwell, with its games' art and music, is under the zlib licence.</footer>
</body>
</html>
"""


def highlighted(path: Path) -> str:
    lexer = CLexer() if path.suffix == ".c" else GLShaderLexer()
    lines = highlight(read_text(path), lexer, HtmlFormatter(nowrap=True)).removesuffix("\n").split("\n")
    return "".join(f'<span class="line">{line}\n</span>' for line in lines)


def line_count(path: Path) -> int:
    return len(read_text(path).splitlines())


def listing(path: Path, root: Path) -> str:
    return f"""<figure class="source">
<figcaption><span>{escape(path.relative_to(root).as_posix())}</span>
<span>{line_count(path)} lines</span></figcaption>
<pre tabindex="0"><code>{highlighted(path)}</code></pre>
</figure>"""


def still(program: Program, preview: Preview) -> str:
    if preview.picture:
        return f'<img class="screen" src="{link(preview.picture)}" alt="" loading="lazy">'
    return f'<div class="screen terminal"><pre>$ {escape(program.name)}\n{escape(preview.output)}</pre></div>'


def card(program: Program, preview: Preview) -> str:
    note = f"{line_count(program.sources[0])} lines" if program.sources else "Play"
    if not program.on_web:
        note = "Desktop only"
    return f"""<a class="card" href="{link(page_name(program))}">{still(program, preview)}
<h3><span>{escape(program.title)}</span><small>{note}</small></h3>
<p>{escape(program.shows)}</p></a>"""


def index_page(games: list[Program], examples: list[Program], previews: Previews, root: Path) -> str:
    def cards(programs: list[Program]) -> str:
        return "\n".join(card(program, previews[program.name]) for program in programs)

    first = "".join(listing(example.sources[0], root) for example in examples if example.name == "hello")
    return document("Tickwell: games and examples", TAGLINE, f"""<main>
<section class="hero">
<div>
<h1>Replay it.<br>Rewind it.<br><em>Edit it live.</em></h1>
<p>{TAGLINE} What plays on these pages is the same C that runs on Linux and Windows.</p>
<p class="actions"><a class="button main" href="#games">Play the games</a>
<a class="button" href="#examples">Read {len(examples)} examples</a></p>
</div>
{first}
</section>
<h2 id="games">Games</h2>
<div class="cards games">{cards(games)}</div>
<h2 id="examples">Examples</h2>
<div class="cards">{cards(examples)}</div>
</main>""")


def player(program: Program, preview: Preview) -> str:
    if not program.on_web:
        return still(program, preview)
    address = link(f"play/{program.name}.html")
    return (f'<iframe class="screen" src="{address}" title="{escape(program.title)}" '
            'allow="fullscreen; gamepad; screen-wake-lock"></iframe>')


def facts(program: Program) -> str:
    rows = {"Controls": escape(program.controls)} if program.controls else {}
    if program.on_web:
        address = link(f"play/{program.name}.html")
        rows["Open"] = (f'<a href="{address}">By itself</a>, or '
                        f'<a href="{address}?renderer=soft">in the software renderer</a>')
        rows["Desktop"] = f"<code>make play GAME={escape(program.name)}</code>"
    else:
        path = escape(f"build/release/bin/{program.name}")
        rows["Desktop only"] = f"<code>make build</code>, then <code>{path}</code>"
    return "<dl>" + "".join(f"<dt>{name}</dt><dd>{value}</dd>" for name, value in rows.items()) + "</dl>"


def program_page(program: Program, preview: Preview, neighbours: tuple[Program, Program], root: Path) -> str:
    before, after = neighbours
    sources = "\n".join(listing(path, root) for path in program.sources)
    return document(f"{program.title}: Tickwell", program.shows, f"""<main class="{kind_of(program)}">
<div class="heading">
<h1>{escape(program.title)}</h1>
<nav><a class="button" rel="prev" href="{link(page_name(before))}">&larr; {escape(before.title)}</a>
<a class="button" rel="next" href="{link(page_name(after))}">{escape(after.title)} &rarr;</a></nav>
</div>
<div class="stage">
{player(program, preview)}
<p class="shows">{escape(program.shows)}</p>
{facts(program)}
</div>
<div class="sources">{sources}</div>
</main>""")
