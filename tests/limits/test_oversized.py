"""Input past a limit is refused quickly, in a process that has only 2 GiB."""

import io
import json
import os
import re
import subprocess
import sys
import zipfile

import numpy as np
import pytest
from penrose import Game, Tiling, deal_many

pytestmark = pytest.mark.linux_only  # It uses Linux's memory limit.

MOST = 2_000_000
DEEP = "[" * 100_000 + "]" * 100_000
# Processor seconds: several times the second that is promised, yet too few to build a large tiling.
PROMPTLY = 4
PRELUDE = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
resource.setrlimit(resource.RLIMIT_CPU, ({0}, {0}))
import numpy as np
from penrose import *
from penrose._cli import main
from penrose.ui.store.settings import read_settings
grid = Tiling.grid(9, 9)
"""


def write_npz(path, arrays, **changes):
    np.savez_compressed(path, **arrays | changes)


def write_claim(path, arrays, shape):
    write_npz(path, {name: array for name, array in arrays.items() if name != "mines"})
    header = io.BytesIO()
    claim = {"descr": "|b1", "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(header, claim)
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("mines.npy", header.getvalue())


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("oversized")
    boards = deal_many(Tiling("p3", 80), 9, 2, seed=1)
    boards.save(folder / "good.npz")
    with np.load(folder / "good.npz") as stored:
        arrays = dict(stored)
    write_claim(folder / "terabytes.npz", arrays, (10**11, 80))
    write_npz(folder / "bomb.npz", arrays, mines=np.zeros((10**6, 80), bool))
    write_npz(folder / "deep.npz", arrays, dealing=np.array(DEEP[:8000]))
    row = np.zeros((1, MOST), np.uint8)
    large = {"mines": row, "clues": row, "kinds": row[0], "starts": [0], "tiling_seed": 1}

    Game.from_board(boards[0]).save(folder / "good.json")
    save = json.loads((folder / "good.json").read_text())
    # A round board would be built within the limits. Version 1 has no rectangles.
    hats = {"name": "hat", "tiles": MOST, "shape": [2, 1]}
    texts = {
        "deep.json": DEEP,
        "deep.jsonl": f'{{"code": {DEEP}}}',
        "deep-save.json": f'{json.dumps(save)[:-1]}, "window": {DEEP}}}',
        "digits.json": f"[{'1' * 10**6}]",
        "code.txt": "penrose1:" + "a" * 10**7,
    }
    for name, change in {
        "count": {"mines": 10},
        "move": {"moves": [*save["moves"], ["flag", MOST]]},
        "board": {"board": None},
        "click": {"moves": []},
        "seed": {"tiling": hats | {"name": "voronoi"}},
    }.items():
        texts[f"large-{name}.json"] = json.dumps(save | {"version": 2, "tiling": hats} | change)
    for name, text in texts.items():
        (folder / name).write_text(text)
    for name in ("hat", "voronoi"):
        write_npz(folder / f"large-{name}.npz", arrays, tiling=name, **large)
    for suffix in ("json", "jsonl", "npz", "mbf", "txt"):
        (folder / f"endless.{suffix}").symlink_to("/dev/zero")
        with (folder / f"huge.{suffix}").open("wb") as file:
            file.write(b" " * 2000)
            file.truncate(2**32)
    return folder


def run_capped(code, folder, seconds=PROMPTLY):
    # The linear algebra library would set memory aside for every core.
    settings = {"OPENBLAS_NUM_THREADS": "1", "PENROSE_DATA_DIR": str(folder / "data")}
    return subprocess.run(
        [sys.executable, "-c", PRELUDE.format(seconds) + code],
        cwd=folder,
        env=os.environ | settings,
        capture_output=True,
        text=True,
        timeout=120,
    )


@pytest.mark.parametrize(
    ("call", "refusal"),
    [
        ("deal_many(grid, 9, 10**13)", "MemoryError: 10,000,000,000,000 boards"),
        ("deal_many(grid, 9, 10**8)", "MemoryError: .*7.5 GiB"),
        ("Tiling('hat', 10**13)", "ValueError: tiles must be from 30 to 2,000,000"),
        ("Tiling('spectre', 2_000_000, shape=(2, 1))", "MemoryError: .*MiB"),
        ("Tiling.grid(10**6, 10**6)", "ValueError: .*at most 2000000"),
        ("Tiling.from_polygons(range(10**13))", "ValueError: .*2,000,000 polygons"),
        ("Tiling.from_polygons([np.broadcast_to(1, (10**13, 2))])", "ValueError: .*points"),
        ("Tiling.from_polygons([np.ones((1000, 2))] * 17_000)", "MemoryError: .*custom"),
        ("Board.from_code('a' * 10**7)", "ValueError: .*at most 2000000 characters"),
        ("Board.from_mbf(bytes([9, 9]) + bytes(10**7))", "ValueError: .*too long"),
        ("Boards.load('terabytes.npz')", "ValueError: .*claims shape"),
        ("Boards.load('bomb.npz')", "ValueError: .*200 times"),
        ("Boards.load('large-hat.npz')", "ValueError: .*edge_index"),
        ("Boards.load('large-voronoi.npz')", "ValueError: .*edge_index"),
        ("Boards.load('deep.npz')", "ValueError: .*dealing must be"),
        ("Boards.load('deep.jsonl')", "ValueError: .*line 1: .*must be a board code"),
        ("read_settings('deep.json')", "ValueError: .*not valid JSON"),
        ("Game.load('huge.json')", "ValueError: .*268,435,456 bytes"),
        ("Game.load('endless.json')", "ValueError: .*268,435,456 bytes"),
        ("Game.load('large-count.json')", "ValueError: .*9 mines"),
        ("Game.load('large-move.json')", "ValueError: .*no tile 2000000"),
        ("Game.load('large-board.json')", "ValueError: .*move 1"),
        ("Game.load('large-click.json')", "ValueError: .*first click"),
        ("Game.load('large-seed.json')", "ValueError: .*seed"),
    ],
)
def test_the_library_refuses(call, refusal, folder):
    done = run_capped(call, folder)
    assert done.returncode == 1, done.stderr
    assert re.match(refusal, done.stderr.splitlines()[-1])


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("generate --count 10000000000000", "1,000,000,000,000"),
        ("generate --count 0 -o none.jsonl", ".npz"),
        ("generate --polygons deep.json", "polygon 0"),
        ("generate --polygons digits.json", "polygon 0"),
        ("render --polygons endless.json", "bytes"),
        ("play --polygons huge.json", "bytes"),
        ("play --tiles 10000000000000", "2,000,000"),
        ("solve deep-save.json", "not valid JSON"),
        ("solve code.txt", "2000000 characters"),
        ("solve endless.txt", "line 1 is longer"),
        ("solve huge.jsonl", "line 1 is longer"),
        ("solve endless.npz", "device"),
        ("solve huge.npz", "damaged"),
        ("solve endless.mbf", "262,144 bytes"),
        pytest.param(f"solve {'a.' * 10_000}", "too long", id="long name"),
    ],
)
def test_a_command_refuses(words, named, folder):
    done = run_capped(f"sys.exit(main({words.split()}))", folder)
    assert (done.returncode, done.stdout) == (2, "")
    assert re.fullmatch("penrose: .{10,900}\n", done.stderr)
    assert named in done.stderr


@pytest.mark.slow
def test_a_thousand_threads_fit_in_memory(folder):
    call = "deal_many(Tiling.grid(1000, 1000), 100, 500, threads=1024, no_guess=False)"
    done = run_capped(f"print(len({call}))", folder, seconds=100)
    assert done.stdout == "500\n", done.stderr


@pytest.mark.slow
def test_a_tangled_view_is_given_up_on_even_with_no_time_limit(folder):
    code = """
board = deal(Tiling.grid(101, 101), 4000, no_guess=False, seed=1)
lattice = (np.indices((101, 101)) % 2).all(axis=0).ravel() & ~board.mines
analyze(board.tiling, np.where(lattice, board.clues.astype(int), -1), 4000, timeout=None)
"""
    assert "penrose.TooTangled: " in run_capped(code, folder, seconds=100).stderr
