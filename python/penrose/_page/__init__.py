"""Boards and puzzles as one HTML file that plays them."""

import html
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from string import Template

from penrose._arguments import counted, optional_text, shown
from penrose._board import Board
from penrose._files import Path, replacing
from penrose._puzzle import Puzzle
from penrose._theme import DARK, LIGHT, Color, Theme
from penrose._tiling import CATALOG

from .data import record_of

MAX_TILES = 20_000
MAX_CORNERS = 500_000
_SCRIPTS = ("rules.js", "hints.js", "picture.js", "camera.js", "input.js", "player.js")
_DOCUMENT = Template("""<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; \
style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<link rel="icon" href="data:,">
<title>$title</title>
<body style="margin: 0">
$body
</body>
</html>
""")


@dataclass(frozen=True, repr=False)
class Page:
    """What `page` returns. `str(page)` is the HTML file, and a notebook plays it in place."""

    _title: str
    _boards: str

    def save(self, path: Path) -> None:
        """The file is replaced whole or not at all."""
        with replacing(path) as file:
            file.write(str(self).encode())

    def _within(self, tag: str) -> str:
        script = "".join(map(_source, _SCRIPTS))
        return (
            f'<style>\n{_style()}</style>\n<{tag} class="penrose">\n{self._boards}</{tag}>\n'
            f'<script>\n(() => {{\n"use strict";\n{script}}})();\n</script>'
        )

    def _repr_html_(self) -> str:
        return self._within("div")

    def __str__(self) -> str:
        return _DOCUMENT.substitute(title=self._title, body=self._within("main"))

    def __repr__(self) -> str:
        return f"<Page: {counted(self._boards.count('<section '), 'board')}>"


def page(items: Board | Puzzle | Iterable[Board | Puzzle], *, title: str | None = None) -> Page:
    """One HTML file that plays a board or a puzzle, or several, with no network."""
    heading = _escaped(optional_text("title", title) or "").strip()
    chosen = _checked(items)
    if len(chosen) == 1:
        body = _section(chosen[0], heading or _name(chosen[0]))
    else:
        sections = (_section(it, f"{number}. {_name(it)}") for number, it in enumerate(chosen, 1))
        body = (f"<h1>{heading}</h1>\n" if heading else "") + "".join(sections)
    return Page(heading or "Penrose minesweeper", body)


def _checked(items: object) -> list[Board | Puzzle]:
    chosen, tiles, corners = [], 0, 0
    is_many = isinstance(items, Iterable) and not isinstance(items, str | bytes)
    for item in items if is_many and isinstance(items, Iterable) else [items]:
        if not isinstance(item, Board | Puzzle):
            raise TypeError(f"a page takes boards and puzzles, not {shown(item)}")
        if (tiles := tiles + len(item.tiling)) > MAX_TILES:
            raise ValueError(f"a page holds at most {MAX_TILES:,} tiles in all")
        if (corners := corners + len(item.tiling.corners[1])) > MAX_CORNERS:
            raise ValueError(f"a page holds at most {MAX_CORNERS:,} corners in all")
        chosen.append(item)
    if not chosen:
        raise ValueError("a page needs a board or a puzzle")
    return chosen


def _escaped(text: str) -> str:
    return html.escape(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text))


def _name(item: Board | Puzzle) -> str:
    entry = CATALOG.get(item.tiling.name)
    return "Wrapped grid" if item.tiling.wrap else entry.title if entry else "Custom tiling"


def _section(item: Board | Puzzle, name: str) -> str:
    record = record_of(item)
    is_solved = len(record["given"]) + sum(len(step["safe"]) for step in record["steps"]) == (
        len(item.tiling) - item.mines.sum()
    )
    about = [counted(len(item.tiling), "tile"), "guess-free" if is_solved else "needs a guess"]
    if not record["totals"]:
        about.append("mines not told")
    code = item.tiling.has_code and item.code
    data = json.dumps(record, separators=(",", ":"))
    return Template(_source("board.html")).substitute(
        name=name,
        about=" · ".join(about),
        data=html.escape(data, quote=False).replace("'", "&#39;"),
        code=f'<p class="code">For the full game: <code>{code}</code></p>' if code else "",
    )


@cache
def _source(name: str) -> str:
    return files(__name__).joinpath(name).read_text("utf-8")


@cache
def _style() -> str:
    rules = [_source("style.css")]
    for query, usual, other in (
        ("all", LIGHT, DARK),
        ("(prefers-color-scheme: dark)", DARK, LIGHT),
    ):
        rules.append(
            f"@media {query} {{ .penrose {{ {_colors(usual)} }}\n"
            f".penrose.other-theme {{ {_colors(other)} }} }}"
        )
    rules += (f".penrose .clue-{n} {{ --ink: var(--clues-{n}); }}" for n in range(len(DARK.clues)))
    rules += (
        f".penrose .hatch-{n} {{ --fill: var(--hatches-{n}); }}" for n in range(len(DARK.hatches))
    )
    return "\n".join(rules) + "\n"


def _colors(theme: Theme) -> str:
    named: dict[str, Color] = {}
    for name, value in vars(theme).items():
        if isinstance(value, Color):
            named[name] = value
        elif isinstance(value, tuple):
            named |= {f"{name}-{place}": color for place, color in enumerate(value)}
    return f"color-scheme:{theme.name};" + "".join(
        f"--{name.replace('_', '-')}:#{bytes(round(255 * part) for part in color).hex()};"
        for name, color in named.items()
    )
