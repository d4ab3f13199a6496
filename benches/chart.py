"""Draws the chart in docs/performance.md from that page's table of dealing speeds."""

import argparse
import re
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

DOCS = Path(__file__).parents[1] / "docs"
ROW = re.compile(r"^\| ([^|]+) \|.*\| ([\d.]+)× \(([\d.]+) to ([\d.]+)\) \|$", re.MULTILINE)
INK, BAR = "#24292f", "#3b73b9"


def read_rows() -> list[tuple[str, float, float, float]]:
    """Each row's title, and the median, least and most of its ratios."""
    page = (DOCS / "performance.md").read_text(encoding="utf-8")
    section = page.split("\n## Dealing\n")[1].split("\n## ")[0]
    return [
        (title.replace("`", ""), *map(float, ratios)) for title, *ratios in ROW.findall(section)
    ]


def draw(path: Path) -> None:
    rows = read_rows()
    figure = Figure(figsize=(7.5, 1 + 0.32 * len(rows)), layout="constrained")
    axes = figure.subplots()
    for place, (_, median, least, most) in enumerate(rows):
        axes.barh(place, median, height=0.66, color=BAR)
        axes.hlines(place, least, most, color=INK, linewidth=1)
        axes.annotate(
            f"{median:g}×", (most, place), (5, 0), textcoords="offset points", va="center"
        )
    axes.set_yticks(range(len(rows)), [title for title, *_ in rows])
    axes.invert_yaxis()
    axes.margins(x=0.1, y=0.02)
    axes.tick_params(left=False)
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_xlabel("Times the fastest peer's rate: the median and range of the rounds")
    figure.suptitle("Guess-free boards per CPU-second, on one thread")
    # Text stays text, and the same table gives the same file.
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "chart"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, default=DOCS / "images" / "speed.svg")
    draw(parser.parse_args().output)


if __name__ == "__main__":
    main()
