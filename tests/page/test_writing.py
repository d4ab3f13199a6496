"""Making pages, in Python and with the commands."""

import itertools
import pickle

import numpy as np
import penrose
import pytest
from penrose import Tiling, page
from penrose._cli import main

from .items import item


@pytest.mark.parametrize("name", ["p3", "hat", "spectre", "triakis", "voronoi"])
def test_an_expert_board_takes_under_300_kb(name):
    tiling = Tiling(name, 480, seed=1)
    board = penrose.deal(tiling, tiling.mines_for("expert"), seed=1)
    assert len(str(page(board)).encode()) < 300_000


def test_a_page_is_a_value_that_saves_as_it_prints(tmp_path):
    boards = penrose.deal_many(Tiling("p2", 60), 9, 3, seed=1)
    made = page(boards, title="Für\ud800\0dich")
    made.save(tmp_path / "a.html")
    assert (tmp_path / "a.html").read_bytes() == str(made).encode()
    assert "<h1>Für? dich</h1>" in str(made) and repr(made) == "<Page: 3 boards>"
    assert pickle.loads(pickle.dumps(made)) == made != page(boards)
    assert {page(boards[0]), page([boards[0]])} == {page(iter(boards[:1]))}


def test_what_a_page_cannot_hold_is_refused():
    graph = Tiling.from_graph(np.array([[0, 1], [1, 2]]))
    for items, error, words in [
        ([], ValueError, "needs a board"),
        (item("hat").code, TypeError, "boards and puzzles, not 'penrose"),
        (graph, TypeError, "boards and puzzles"),
        (penrose.Board(graph, [0, 0, 1], 0), ValueError, "graph"),
        (itertools.repeat(item("hat")), ValueError, "at most 20,000 tiles"),
    ]:
        with pytest.raises(error, match=words):
            page(items)
    with pytest.raises(TypeError, match="title must be a string"):
        page(item("hat"), title=3)


def test_the_commands_write_pages(tmp_path, capsys):
    path, codes = tmp_path / "a.HTML", [item(name).code for name in ("hat", "screen")]
    assert main(["render", codes[1], "-o", str(path)]) == 0
    assert path.read_text("utf-8") == str(page(item("screen")))
    assert main(["booklet", *codes, "--title", "Two", "-o", str(path)]) == 0
    assert path.read_text("utf-8") == str(page([item("hat"), item("screen")], title="Two"))
    assert main(["booklet", "--count", "3", "--seed", "1", "-o", str(path)]) == 0
    assert path.read_text("utf-8").count("<section") == 3
    assert "3 puzzles, seed 1" in capsys.readouterr().err

    kept = path.read_bytes()
    for words, cause in [
        ([codes[0], "--solution"], "for playing"),
        (["--tiling", "p3"], "a board"),
    ]:
        assert main(["render", *words, "-o", str(path)]) == 2
        assert cause in capsys.readouterr().err and path.read_bytes() == kept
