"""Pictures of positions, read back with an XML parser and shapely."""

import re
from xml.etree import ElementTree

import numpy as np
import penrose
import pytest
import shapely
from penrose import Tiling
from penrose._cli import main

SIGNS = {"M-6 0": "mine", "M-4 9": "flag", "M-6 1": "tick", "M-11 ": "ring"}
TILING = Tiling("p3", 80)
BOARD = penrose.deal(TILING, 16, seed=1, logic="deep")
VIEW = penrose.Game.from_board(BOARD).view


def read(svg):
    """What lies on each tile, and the words under the board."""
    root = ElementTree.fromstring(svg)
    points = (it.get("points") for it in root.find("{*}g").findall("{*}polygon"))
    tiles = [shapely.Polygon(np.array(re.split("[ ,]", it), int).reshape(-1, 2)) for it in points]
    found, below = [set() for _ in tiles], []
    things = [(it.text, (it.get("x"), it.get("y"))) for it in root.findall(".//{*}text")]
    for it in root.findall(".//{*}path"):
        things.append((SIGNS[it.get("d")[:5]], re.findall(r"\d+", it.get("transform"))[:2]))
    for words, place in things:
        if (holds := shapely.contains_xy(tiles, *map(int, place))).any():
            found[holds.argmax()].add(words)
        else:
            below.append(words)
    return found, " ".join(below)


def test_clues_flags_odds_and_labels_lie_on_their_tiles():
    odds, flags = penrose.analyze(TILING, VIEW, 16).probabilities, np.arange(80) % 7 == 0
    found, _ = read(TILING.to_svg(view=VIEW, flags=flags, odds=odds, labels=True))
    for tile, things in enumerate(found):
        chance = f"{odds[tile]:.0%}"
        if VIEW[tile] >= 0:
            assert things == {str(tile), *([str(VIEW[tile])] if VIEW[tile] else [])}
        else:
            assert things == ({"flag", f"{tile} {chance}"} if flags[tile] else {str(tile), chance})


def test_only_what_is_certain_is_drawn_so():
    odds = [[0, 1e-9, 0.5], [1 - 1e-9, 1, np.nan]]
    found, _ = read(Tiling.grid(3, 2).to_svg(odds=odds))
    assert found == [{"0%"}, {"<1%"}, {"50%"}, {">99%"}, {"100%"}, set()]


def test_each_step_has_its_letters_verdicts_and_words():
    view, marked = np.where(np.arange(80) == BOARD.start, BOARD.clues.astype(int), -1), 0
    for step in penrose.solve(BOARD).steps:
        found, words = read(TILING.to_svg(view=view, step=step))
        assert words == step.text
        for letter, clue in zip("ABCDEFGHIJ", step.clues, strict=False):
            assert found[clue] == {letter, str(view[clue])}
        for sign, tiles in (("tick", step.safe), ("mine", step.mined)):
            assert [at for at, it in enumerate(found) if sign in it] == tiles.tolist()
        assert any("ring" in it for it in found) == ("the marked tile" in words)
        marked += "the marked tile" in words
        view[step.safe] = BOARD.clues[step.safe]
    assert marked


def test_labels_stay_text():
    labels = {0: "<b>&\"'</text>", 3: "a\0b\ud800\uffff", 5: 7}
    found, _ = read(Tiling.grid(3, 2).to_svg(labels=labels))
    assert found == [{labels[0]}, set(), set(), {"a b  "}, set(), {"7"}]
    assert TILING.to_svg(labels=False) == TILING.to_svg()


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"view": [9] * 6}, ValueError, "cannot be drawn"),
        ({"flags": [0, 1]}, ValueError, "flags must have shape"),
        ({"odds": [50] * 6}, ValueError, "from 0 to 1"),
        ({"odds": ["a"] * 6}, TypeError, "odds must be"),
        ({"step": []}, TypeError, "must be a Step"),
        ({"step": penrose.solve(BOARD).steps[0]}, ValueError, "another tiling"),
        ({"labels": "abcdef"}, TypeError, "labels must be"),
        ({"labels": ["a"]}, ValueError, "6 entries"),
        ({"labels": {6: "a"}}, IndexError, "from 0 to 5"),
    ],
)
def test_bad_marks_are_refused(options, error, words):
    with pytest.raises(error, match=words):
        Tiling.grid(3, 2).to_svg(**options)


def test_a_notebook_shows_a_game_and_only_the_mine_that_was_hit():
    game = penrose.Game.from_board(BOARD)
    flagged, hit = np.flatnonzero(BOARD.mines)[:2]
    game.flag(flagged), game.reveal(hit)
    found, words = read(game._repr_svg_())
    signs = {tile: it for tile, it in enumerate(found) if it and VIEW[tile] < 0}
    assert signs == {flagged: {"flag"}, hit: {"mine"}} and words == "16 mines"
    assert penrose.Game(Tiling.from_graph(np.array([[0, 1], [1, 2]])), 1)._repr_svg_() is None


def test_analyze_draws_what_it_finds(tmp_path, capsys):
    (tmp_path / "a.txt").write_text("????\n1121\n0000\n")
    words = ["analyze", str(tmp_path / "a.txt"), "-o"]
    assert main([*words, str(tmp_path / "a.svg")]) == 0
    assert "is safe" in capsys.readouterr().out
    found, why = read((tmp_path / "a.svg").read_text("utf-8"))
    assert found[0] | found[2] <= {"tick", "0%"} and found[1] | found[3] <= {"mine", "100%"}
    assert all(found[:4]) and why.startswith("A (")
    assert main([*words, str(tmp_path / "a.png")]) == 2
    assert "must end in .svg" in capsys.readouterr().err
