"""The numbers in docs/limits.md are the ones that the code enforces."""

import re
from pathlib import Path

import numpy as np
import pytest
from penrose import (
    Board,
    Boards,
    Tiling,
    _arguments,
    _board,
    _core,
    _files,
    _memory,
    _page,
    puzzle,
    read_position,
)
from penrose._board import DEFAULT_TIMEOUT
from penrose._cli import streams
from penrose._cli.analyze import findings

PAGE = (Path(__file__).parents[2] / "docs" / "limits.md").read_text("utf-8")
TRIANGLE = [(0, 0), (1, 0), (0, 1)]


def named_limit(call, argument, pattern=r"at most (\w+)"):
    """The core's limits show in its refusals."""
    with pytest.raises(ValueError, match=pattern) as caught:
        call(argument)
    return re.search(pattern, str(caught.value))[1]


def npz_limits(path):
    """The longest text in KiB, the most expansion, and the MiB that are unpacked regardless."""
    np.savez(path, format="x" * 10**5)
    text = int(named_limit(Boards.load, path, r"limit of ([\d,]+) bytes").replace(",", ""))
    for unpacked in (64, 65):
        np.savez_compressed(path, zeros=np.zeros(unpacked * 2**20 - 128, bool))
        if unpacked == 64:
            named_limit(Boards.load, path, "(not a file of boards)")
    return text / 2**10, named_limit(Boards.load, path, r"limit is (\d+) times"), 64


def circle(corners):
    angles = np.linspace(0, 2 * np.pi, corners, endpoint=False)
    return np.stack([np.cos(angles), np.sin(angles)], axis=1)


def test_every_limit_in_the_tables_is_the_codes(tmp_path):
    text, expansion, unpacked = npz_limits(tmp_path / "b.npz")
    rim = circle(70)
    crown = [rim, *([a, a + b, b] for a, b in zip(rim, np.roll(rim, 1, axis=0), strict=True))]
    corners, neighbors, coordinate = (
        named_limit(Tiling.from_polygons, polygons)
        for polygons in ([circle(1500), TRIANGLE], crown, [circle(3) * 1e99, TRIANGLE])
    )
    code = named_limit(Board.from_code, "a" * 10**7)
    side = named_limit(lambda shape: Tiling("p3", shape=shape), (100, 99), r"from 1 to (\d+)")
    stretch = named_limit(lambda shape: Tiling("p3", shape=shape), (31, 1))
    size, lines = (
        named_limit(read_position, text, r"at most ([\d,]+)")
        for text in ("?" * (2**24 + 1), "\n" * 2_000_001)
    )
    tables = re.findall(r"\| What \| At most \|\n.*\n((?:\|.*\n)+)", PAGE)
    assert dict(re.findall(r"\| (.*) \| (.*) \|", "".join(tables))) == {
        "Tiles in a tiling": f"{_core.MAX_TILES:,}",
        "`--count` of `generate` or `tasks`": f"{streams.MAX_COUNT:,}",
        "Tiles in a puzzle made with `reveals` or `stalls`": named_limit(
            lambda tiles: puzzle(Tiling("p3", tiles), 100, reveals=True), 600
        ),
        "Tiles in a [page](pages.md), in all": f"{_page.MAX_TILES:,}, "
        f"with {_page.MAX_CORNERS:,} corners",
        "`threads`": f"{_memory.MAX_THREADS:,}",
        "Neighbors of a tile": named_limit(Tiling.from_graph, [[0] * 99, range(1, 100)]),
        "A side of `shape`, in lowest terms": f"{side}, and {stretch} times the other side",
        "`seed`, `patch`": f"2^{_arguments.MAX_SEED.bit_length()} − 1",
        "`first`": f"2^{_arguments.MAX_INDEX.bit_length()} − 1",
        "Polygons": f"{_core.MAX_TILES:,}",
        "Points in all": f"{_core.MAX_POINTS:,}",
        "Corners of one polygon": f"{int(corners):,}",
        "Neighbors of one polygon": neighbors,
        "Size of a coordinate": coordinate,
        "Characters in a code or game ID": f"{int(code):,}",
        "A save, a polygon file or the settings": f"{_files.MAX_TEXT_BYTES / 2**20:g} MiB",
        "A line of a `.jsonl` file or a list of codes": f"{_files.MAX_LINE / 2**20:g} MiB",
        "An `.mbf` file": f"{_board.MAX_MBF_BYTES / 2**10:g} KiB",
        "One text value in an `.npz`": f"{text:g} KiB",
        "A compressed `.npz`, unpacked": f"{expansion} times its size, "
        f"or {unpacked} MiB if that is more",
        "A `.mine` file or a typed position": f"{int(size.replace(',', '')) / 2**20:g} MiB, "
        f"in {lines} lines",
        "Clues named in a contradiction": f"{findings.MAX_CLUES_NAMED}, and the rest are counted",
    }


def test_the_limits_in_the_text_are_the_codes():
    assert f"at least {_core.MIN_TILES} tiles" in PAGE
    assert f"after {DEFAULT_TIMEOUT:g} seconds" in PAGE
    clash = Path(__file__).parents[2] / "rust/mines/src/position/clash.rs"
    assert "a million clues" in PAGE and "EFFORT: usize = 1_000_000;" in clash.read_text("utf-8")
