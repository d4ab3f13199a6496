"""The numbers in docs/limits.md are the ones that the code enforces."""

import re
from pathlib import Path

import numpy as np
import pytest
from penrose import Board, Tiling, _arguments, _dealing, _files, _json, _polygons, _tiling
from penrose._batch_files import archive, lines
from penrose._board import DEFAULT_TIMEOUT
from penrose._cli import generate, sources

PAGE = (Path(__file__).parents[2] / "docs" / "limits.md").read_text("utf-8")
TRIANGLE = [(0, 0), (1, 0), (0, 1)]


def named_limit(call, argument):
    """The core's limits show in its refusals."""
    with pytest.raises(ValueError, match="at most") as caught:
        call(argument)
    return re.search(r"at most (\w+)", str(caught.value))[1]


def circle(corners):
    angles = np.linspace(0, 2 * np.pi, corners, endpoint=False)
    return np.stack([np.cos(angles), np.sin(angles)], axis=1)


def test_every_limit_in_the_tables_is_the_codes():
    rim = circle(70)
    crown = [rim, *([a, a + b, b] for a, b in zip(rim, np.roll(rim, 1, axis=0), strict=True))]
    corners, neighbors, coordinate = (
        named_limit(Tiling.from_polygons, polygons)
        for polygons in ([circle(1500), TRIANGLE], crown, [circle(3) * 1e99, TRIANGLE])
    )
    code = named_limit(Board.from_code, "a" * 10**7)
    tables = re.findall(r"\| What \| At most \|\n.*\n((?:\|.*\n)+)", PAGE)
    assert dict(re.findall(r"\| (.*) \| (.*) \|", "".join(tables))) == {
        "Tiles in a tiling": f"{_tiling.MAX_TILES:,}",
        "Boards in one `penrose generate`": f"{generate.MAX_COUNT:,}",
        "`threads`": f"{_dealing.MAX_THREADS:,}",
        "`seed`": f"2^{_arguments.MAX_SEED.bit_length()} − 1",
        "`first`": f"2^{_dealing.MAX_INDEX.bit_length()} − 1",
        "Polygons": f"{_tiling.MAX_TILES:,}",
        "Points in all": f"{_polygons.MAX_POINTS:,}",
        "Corners of one polygon": f"{int(corners):,}",
        "Neighbors of one polygon": neighbors,
        "Size of a coordinate": coordinate,
        "Characters in a code or game ID": f"{int(code):,}",
        "A save, polygon file, settings or statistics": f"{_files.MAX_TEXT_BYTES / 2**20:g} MiB",
        "A line of a `.jsonl` file or a list of codes": f"{lines.MAX_LINE / 2**20:g} MiB",
        "Levels of nesting in JSON": str(_json.MAX_DEPTH),
        "An `.mbf` file": f"{sources._MAX_MBF_BYTES / 2**10:g} KiB",
        "One text value in an `.npz`": f"{archive._MAX_SCALAR_BYTES / 2**10:g} KiB",
        "A compressed `.npz`, unpacked": f"{archive.MAX_EXPANSION} times its size, "
        f"or {archive.ALWAYS_UNPACKED_BYTES / 2**20:g} MiB if that is more",
    }


def test_the_limits_in_the_text_are_the_codes():
    assert f"at least {_tiling.MIN_TILES} tiles" in PAGE
    assert f"after {DEFAULT_TIMEOUT:g} seconds" in PAGE
