"""Where things go on a booklet's pages, in millimeters from the top left."""

from typing import NamedTuple

from penrose import Tiling
from penrose._core import Measures
from penrose._tiling import measure

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
MARGIN = 15.0
HEADING = 22.0
FOOTER = 8.0


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    def below(self, top: float) -> "Box":
        return Box(self.left, top, self.width, self.top + self.height - top)

    def cells(self, columns: int, rows: int, gap: float) -> list["Box"]:
        across, down = (self.width + gap) / columns, (self.height + gap) / rows
        return [
            Box(self.left + column * across, self.top + row * down, across - gap, down - gap)
            for row in range(rows)
            for column in range(columns)
        ]

    def scale_for(self, measures: Measures) -> float:
        width, height = measures.high - measures.low
        return float(min(self.width / width, self.height / height))


def page_box(paper: str) -> Box:
    width, height = PAPERS[paper]
    return Box(MARGIN, MARGIN, width - 2 * MARGIN, height - 2 * MARGIN - FOOTER)


def puzzle_box(paper: str) -> Box:
    return page_box(paper).below(MARGIN + HEADING)


def narrowest_tile(tiling: Tiling, box: Box) -> float:
    """The width of a circle that fits in every tile."""
    measures = measure(tiling)
    return float(2 * measures.room.min() * box.scale_for(measures))
