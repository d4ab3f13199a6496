"""`penrose analyze`, against brute force and a SAT solver, and `penrose solve --json`."""

import io
import itertools
import json
import re
import sys

import numpy as np
import pytest
from logic.boards import peeked, scattered
from oracles import reasoning
from oracles.position import COUNTER, Position
from penrose import Board, Game, Tiling, best_move, deal, read_position, solve
from penrose._cli import main

STUCK = "F??F\n1121\n0000\n"


@pytest.fixture
def run(capsys, monkeypatch):
    def run(data, *options):
        data = data.encode() if isinstance(data, str) else data
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        return main(["analyze", "-", *map(str, options)]), *capsys.readouterr()

    return run


def as_text(view, width):
    rows = np.where(np.less(view, 0), "?", np.array(view).astype(str)).reshape(-1, width)
    return "\n".join(map("".join, rows))


def named(text, width):
    places = re.findall(r"row (\d+) column (\d+)", text)
    return [(int(row) - 1) * width + int(column) - 1 for row, column in places]


def random_positions(count, width, height):
    rng, tiling = np.random.default_rng(1), Tiling.grid(width, height)
    for _ in range(count):
        mines = rng.random(len(tiling)) < rng.uniform(0.1, 0.4)
        shown = ~mines & (rng.random(len(tiling)) < rng.uniform(0.3, 0.8))
        clues = [mines[tiling.neighbors(tile)].sum() for tile in range(len(tiling))]
        yield rng, Position(tiling, np.where(shown, clues, -1), mines.sum())


def check_report(report, position, verdicts):
    assert report["safe"] == sorted(tile for tile, mine in verdicts.items() if not mine)
    assert report["mined"] == sorted(tile for tile, mine in verdicts.items() if mine)
    assert report["complete"] and bool(report["steps"]) == bool(report["safe"])
    check_proof(report, position)


def check_proof(report, position):
    known = set()
    for step in report["steps"]:
        sources = step["clues"] + [COUNTER] * step["uses_counter"]
        assert position.follows(sources, known, step["safe"], step["mined"])
        known.update(step["mined"])
    assert not report["steps"] or report["best"] in report["safe"]


def test_the_board_is_marked_and_the_proof_names_rows_and_columns(run):
    status, out, err = run(STUCK, "--mines", 2)
    assert (status, err) == (0, "")
    assert out.startswith("   1 2 3 4\n1  ! M S F\n2  1 1 2 1\n3  . . . .\n") and out.isascii()
    assert "Wrong flags: row 1 column 1." in out and "the 1 at row 2 column" in out.lower()


@pytest.mark.slow
def test_verdicts_and_odds_are_those_of_brute_force_whatever_is_flagged(run):
    for rng, position in random_positions(80, 5, 3):
        text = re.sub(r"\?", lambda _, rng=rng: rng.choice(["?", "F"]), as_text(position.view, 5))
        report = json.loads(run(text, "--json", "--mines", position.mines)[1])
        check_report(report, position, reasoning.brute_force(position.constraints()))
        layouts = reasoning.every_layout(position.constraints())
        odds = [np.mean([tile in layout for layout in layouts]) for tile in range(15)]
        assert report["probabilities"] == pytest.approx(odds)
        signs = text.replace("\n", "")
        assert report["wrong_flags"] == [tile for tile in report["safe"] if signs[tile] == "F"]
        is_cleared = len(position.hidden) == position.mines
        assert report["best"] == (None if is_cleared else best_move(*position.arguments).tile)


@pytest.mark.slow
def test_with_no_total_it_gives_all_that_the_clues_prove(run):
    positions = [position for _, position in random_positions(100, 7, 5)]
    for seed in range(15):  # Play up to a deep step.
        game = Game.from_board(deal(Tiling.grid(7, 5), 8, logic="deep", seed=seed))
        for step in itertools.takewhile(lambda it: it.logic != "deep", solve(game.board).steps):
            for tile in step.safe:
                game.reveal(tile)
        positions.append(Position(game.tiling, game.view, 8))
    levels = set()
    for position in positions:
        report = json.loads(run(as_text(position.view, 7), "--json")[1])
        check_report(report, position, reasoning.sat_without_counter(position.constraints()))
        assert report["probabilities"] is None and report["mines"] is None
        assert not any(step["uses_counter"] for step in report["steps"])
        levels.update(step["logic"] for step in report["steps"])
    assert levels == {"single", "pair", "deep"}
    assert "Odds and the best guess need the mine total" in run(STUCK)[1]


def test_its_own_output_is_read_back_whole_or_as_the_board_alone(run):
    for size in [(2, 2), (3, 3), (4, 2), (11, 10)]:
        for rng, position in random_positions(4 if size[0] > 9 else 25, *size):
            text = as_text(position.view, size[0])
            text = re.sub(r"\?", lambda _, rng=rng: rng.choice(["?", "?", "F"]), text)
            tiling, view, _, flags = read_position(text)
            out = run(text, *(["--mines", position.mines] if size[0] < 9 else []))[1]
            for pasted in (out, out.strip(), f"$ penrose analyze -\n{out}", out.split("\n\n")[0]):
                found = read_position(pasted)
                assert found[0] == tiling and (found[1] == view).all(), pasted
                assert (found[3] == flags).all(), pasted


def fits(position, sources):
    said = [position.constraint(source) for source in sources]
    if any(mines > len(tiles) for tiles, mines in said):
        return False
    with reasoning.sat_solver(said) as solver:
        return solver.solve()


@pytest.mark.slow
def test_a_contradiction_names_the_fewest_clues(run):
    sizes = {False: set(), True: set()}
    for rng, true in random_positions(300, 5, 4):
        view, clues = np.array(true.view), [t for t in range(20) if t not in true.hidden]
        for tile in rng.choice(clues, rng.integers(3)):
            view[tile] = abs(view[tile] + rng.choice([-1, 1]))
        position = Position(true.tiling, view, abs(true.mines + rng.integers(-2, 3)))
        status, out, err = run(as_text(view, 5), "--mines", position.mines)
        assert status == (0 if fits(position, [*clues, COUNTER]) else 2)
        if status:
            blames_total, clash = fits(position, clues), named(err, 5)
            assert out == "" and ("the total of" in err) == blames_total
            total = [COUNTER] * blames_total
            assert not fits(position, clash + total)
            fewer = itertools.combinations(clues, len(clash) - 1) if clash else []
            assert all(fits(position, [*some, *total]) for some in fewer)
            sizes[blames_total].add(len(clash))
    assert sizes[False] >= {1, 2, 3, 4} and sizes[True] >= {1, 2, 3}


@pytest.mark.parametrize(
    ("text", "mines", "complaint"),
    [
        ("??\n31", 1, "the 3 at row 2 column 1 cannot be met: it has 2 hidden neighbors"),
        ("??\n21", 1, "each other: the 2 at row 2 column 1 and the 1 at row 2 column 2"),
        ("??1?\n??2?", 2, "each other: the 1 at row 1 column 3 and the 2 at row 2 column 3"),
        ("???\n121", 1, "the total of 1 mine does not fit: the clues need at least 2; it clashes"),
        ("???\n121", 4, "the total of 4 mines does not fit: there is room for at most 2\n"),
        ("???\n1z1", 2, "standard input: line 2: unknown sign 'z'"),
        (b"\x89PNG\x00", 2, "give a .mine file, a typed position, a code or a saved game"),
        ('{"format": 1}', 2, "standard input: "),
    ],
)
def test_bad_input_gets_one_line(run, text, mines, complaint):
    status, out, err = run(text, "--mines", mines)
    assert (status, out, err.count("\n")) == (2, "", 1) and complaint in err


@pytest.mark.parametrize(
    ("text", "options", "verdict"),
    [
        ("F1\n11", [], "cleared: every hidden tile is a mine"),
        ("2x2x1\nH1\n11", [], "cleared: every hidden tile is a mine"),
        ("00\n00", ["--mines", 0], "cleared: every tile is revealed"),
        ("???\n???", [], "Nothing is revealed yet.\n\nOdds"),
        ("???\n???", ["--mines", 2], "Best first click: row"),
        ("???\n???", ["--mines", 0], "Why row 1 column 1 is safe"),
        ("??\n11", [], "The clues alone prove no tile safe."),
        ("FF\n11", ["--mines", 1], ", which is flagged."),
    ],
)
def test_positions_with_little_to_prove(run, text, options, verdict):
    status, out, _ = run(text, *options)
    assert status == 0 and verdict in out


def test_the_best_guess_is_marked_and_explained(run):
    view = [1, -1, -1, -1, -1, -1, -1, -1, -1]
    advice = best_move(Tiling.grid(3, 3), view, 2)
    out = run(as_text(view, 3), "--mines", 2)[1]
    signs = [sign for line in out.splitlines()[1:4] for sign in line.split()[1:]]
    assert [signs.index("G")] == named(out, 3) == [advice.tile]
    assert advice.text in " ".join(out.split())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_windows_saves_them(run, tmp_path, capsys, encoding):
    data, expected = STUCK.replace("\n", "\r\n").encode(encoding), run(STUCK)
    (tmp_path / "a.txt").write_bytes(data)
    assert (main(["analyze", str(tmp_path / "a.txt")]), *capsys.readouterr()) == expected
    assert run(data) == expected


@pytest.mark.parametrize(
    "tiling",
    [
        Tiling("hat", 60),
        Tiling.grid(8, 8, wrap=True),
        Tiling.from_graph(Tiling.grid(8, 8).edge_index),
    ],
    ids=["hat", "torus", "graph"],
)
def test_saved_games(run, tmp_path, tiling):
    def saved():
        game.save(tmp_path / "game.json")
        return (tmp_path / "game.json").read_bytes()

    game = Game(tiling, 12, seed=1, logic="pair")
    assert "Best first click" in run(saved())[1]
    game.reveal(tiling.center_tile)
    position = Position(tiling, game.view, 12)
    verdicts = reasoning.sat(position.constraints())
    game.flag(flagged := min(tile for tile, mine in verdicts.items() if not mine))
    report = json.loads(run(saved(), "--json")[1])
    check_report(report, position, verdicts)
    assert report["wrong_flags"] == [flagged]
    out = run(saved())[1]
    assert re.search(r"Why row \d column \d is" if tiling.grid_size else r"Why tile \d+ is", out)
    assert ("opposite sides are joined" in out) == tiling.wrap
    if tiling.grid_size:
        assert read_position(out)[0] == read_position(out.split("\n\n")[0])[0] == tiling
    assert "the total of 0 mines does not fit" in run(saved(), "--mines", 0)[2]
    game.reveal(game.board.mines.argmax())
    assert run(saved())[1] == out and "this game is lost" in run(saved())[2]


@pytest.mark.slow
def test_safe_tiles_and_a_proof_still_come_where_odds_are_out_of_reach(run):
    (board,) = scattered(Tiling.grid(100, 100), 3333, 1)
    position = peeked(board, 0.3)
    status, out, err = run(as_text(position.view, 100), "--mines", 3333, "--json")
    report = json.loads(out)
    assert status == 0 and "odds are out of reach" in err and report["probabilities"] is None
    assert report["steps"] and len(report["safe"]) > 100
    assert not board.mines[report["safe"]].any() and board.mines[report["mined"]].all()
    check_proof(report, position)


def test_solve_prints_a_line_of_json_for_each_board(tmp_path, capsys):
    hard = deal(Tiling("p3", 100), 20, logic="pair", seed=1)
    (tmp_path / "codes").write_text(
        f"{hard.code}\n{Board(Tiling.grid(2, 2), [0, 0, 0, 1], 0).code}"
    )
    assert main(["solve", str(tmp_path / "codes"), "--json"]) == 1
    keys = ("index", "solved", "logic", "stalls", "revealed", "safe_tiles")
    assert list(map(json.loads, capsys.readouterr().out.splitlines())) == [
        dict(zip(keys, (0, True, "pair", solve(hard).stalls, 80, 80), strict=True)),
        dict(zip(keys, (1, False, None, {"pair": 0, "deep": 0}, 1, 3), strict=True)),
    ]
