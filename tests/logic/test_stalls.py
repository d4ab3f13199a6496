"""Stalls are counted as an outside reasoner counts them, and boards can be dealt by them."""

import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from cases import VARIED, in_turn
from oracles.reasoning import count_stalls
from penrose import Boards, Game, Impossible, Tiling, Timeout, deal, deal_many, solve
from penrose._cli import main
from penrose._spec import LEVELS, GameSpec

from logic.boards import described, scattered

SAMPLES = Path(__file__).parents[1] / "samples"
RESISTING = ("rhombille", "triakis")
P3 = Tiling("p3", 256)


def hard(tiling, logic, stalls, count=1, **options):
    mines = tiling.mines_for("expert")
    return deal_many(
        tiling, mines, count, logic=logic, stalls=stalls, seed=1, timeout=60, **options
    )


@pytest.mark.parametrize("name", VARIED)
def test_stalls_are_those_that_a_naive_reasoner_counts(name):
    tiling = Tiling(name, 64, seed=1)
    boards = [*scattered(tiling, tiling.mines_for("expert"), 8), *scattered(tiling, 20, 3)]
    if name not in RESISTING:
        boards += [*hard(tiling, "pair", 3, 2), *hard(tiling, "deep", 1, 2)]
    for board in boards:
        assert solve(board).stalls == count_stalls(board), described(board)


def test_endings_that_turn_on_the_counter_are_counted_alike():
    boards = list(scattered(Tiling.grid(6, 5), 7, 300))
    found = [solve(board).stalls for board in boards]
    assert found == [count_stalls(board) for board in boards]
    assert min(sum(it[level] > 0 for it in found) for level in ("pair", "deep")) > 20


@pytest.mark.parametrize(
    ("name", "logic"), in_turn(sorted(set(Tiling.names()) - set(RESISTING)), ["pair", "deep"])
)
def test_an_expert_board_gets_the_stalls_asked_for(name, logic):
    tiling, stalls = Tiling(name, 480, seed=1), {"pair": 20, "deep": 4}[logic]
    (board,) = hard(tiling, logic, stalls)
    solution = solve(board)
    assert solution.logic == logic and solution.stalls[logic] >= stalls
    assert board.mines.sum() == tiling.mines_for("expert") and board.clues[board.start] == 0


@pytest.mark.slow
@pytest.mark.parametrize("name", ["p3", "4.4.4.4", "3.12.12"])
def test_the_mines_of_hard_boards_spread_like_those_of_others(name):
    tiling = Tiling(name, 480)
    x, y = tiling.centers.T
    sectors = np.argsort(np.arctan2(y, x)).reshape(8, -1)
    rings = np.argsort(np.hypot(x, y)).reshape(4, -1)
    hardest = hard(tiling, "pair", 30, 20).mines
    usual = deal_many(tiling, tiling.mines_for("expert"), 200, seed=1).mines
    assert hardest[:, sectors].sum(axis=2).std() < 1.3 * usual[:, sectors].sum(axis=2).std()
    assert hardest[:, rings].mean(axis=(0, 2)) == pytest.approx(
        usual[:, rings].mean(axis=(0, 2)), rel=0.2
    )


def test_a_seed_gives_one_stream_however_it_is_dealt():
    whole = hard(P3, "deep", 2, 6, threads=1, start="random", opening=False)
    part = hard(P3, "deep", 2, 4, first=2, threads=3, start="random", opening=False)
    assert list(whole[2:]) == list(part) and len(set(whole)) == 6
    assert all(solve(board).stalls["deep"] >= 2 for board in whole)


def test_a_game_keeps_its_stalls_through_a_save(tmp_path):
    game = Game(P3, 45, logic="pair", stalls=15, seed=1)
    game.save(tmp_path / "game.json")
    sample = (SAMPLES / "game-v2.json").read_text()
    assert (tmp_path / "game.json").read_text() == sample.replace('"version":2', '"version":3')
    loaded = Game.load(SAMPLES / "game-v2.json")
    for each in (game, loaded):
        each.reveal(100)
    assert loaded.board == game.board and solve(game.board).stalls["pair"] >= 15


@pytest.mark.parametrize("suffix", [".npz", ".jsonl"])
def test_a_batch_file_keeps_the_stalls_that_were_asked_for(tmp_path, suffix):
    (boards := hard(P3, "pair", 5)).save(path := tmp_path / f"b{suffix}")
    assert Boards.load(path)._provenance == pickle.loads(pickle.dumps(boards))._provenance
    stored = Boards.load(SAMPLES / f"boards-v2{suffix}")
    assert json.loads(stored._provenance.dealing_json)["stalls"] == 3
    assert [solve(board).stalls["pair"] >= 3 for board in stored] == [True, True]


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({}, ValueError),
        ({"logic": "single"}, ValueError),
        ({"logic": "pair", "no_guess": False}, ValueError),
        ({"logic": "pair", "stalls": -1}, ValueError),
        ({"logic": "pair", "stalls": 2.5}, TypeError),
    ],
)
@pytest.mark.parametrize("call", [deal, Game])
def test_stalls_that_mean_nothing_are_refused(call, options, error):
    with pytest.raises(error, match=r"stalls|no_guess"):
        call(P3, 40, **{"stalls": 3} | options)


def test_stalls_that_cannot_be_had_are_never_pretended():
    with pytest.raises(ValueError, match="uniform"):
        deal(P3, 40, logic="pair", stalls=3, method="uniform")
    for mines, stalls in ((40, 256), (0, 1)):
        with pytest.raises(Impossible):
            deal(P3, mines, logic="deep", stalls=stalls, timeout=None)
    with pytest.raises(Timeout):
        deal(P3, 40, logic="deep", stalls=200, timeout=0.2)


def test_the_commands_deal_by_stalls_and_show_them(tmp_path, capsys):
    path = str(tmp_path / "b.jsonl")
    assert main(["generate", "--logic", "deep", "--stalls", "3", "--seed", "1", "-o", path]) == 0
    assert main(["solve", path]) == 0
    stalls = solve(Boards.load(path)[0]).stalls
    assert stalls["deep"] >= 3
    assert f"stalls: {stalls['pair']} pair, {stalls['deep']} deep" in capsys.readouterr().out
    assert main(["generate", "--stalls", "3"]) == 2


def preset(name, level, difficulty, seed, **options):
    spec = GameSpec(tiling=name, level=level, difficulty=difficulty)
    tiling = spec.new_tiling(seed)
    game = Game(tiling, tiling.mines_for(level), seed=seed, **options)
    board = spec.deal(game, seed * 37 % len(tiling) if seed % 2 else tiling.center_tile)
    opened = np.count_nonzero(Game.from_board(board).view >= 0)
    assert 3 * opened <= 2 * np.count_nonzero(~board.mines), described(board)
    return board


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("name", Tiling.names())
def test_no_preset_opens_more_than_two_thirds(name, level):
    for seed in range(20):
        assert solve(preset(name, level, "classic", seed)).solved
        assert solve(preset(name, level, "easy", seed)).logic == "single"


@pytest.mark.slow
@pytest.mark.parametrize(("name", "level"), in_turn(Tiling.names(), LEVELS))
@pytest.mark.parametrize(("difficulty", "logic"), [("hard", "pair"), ("fiendish", "deep")])
def test_a_preset_is_as_hard_as_the_picker_says(name, level, difficulty, logic):
    # With no time at all: effort is counted in steps.
    solution = solve(preset(name, level, difficulty, 0, timeout=0))
    aim, usual = GameSpec(tiling=name, level=level, difficulty=difficulty).stalls
    assert solution.solved and solution.stalls[logic] >= (
        aim if logic == "pair" and usual == aim else usual // 2
    )
    longest = max(len(step.clues) + step.uses_counter for step in solution.steps)
    assert longest <= (2 if difficulty == "hard" else 5)


def test_a_preset_with_a_level_of_logic_keeps_it():
    for seed in range(10):
        assert solve(preset("6.6.6", "beginner", "classic", seed, logic="pair")).logic == "pair"
    assert preset("p3", "expert", "fiendish", 3) == preset("p3", "expert", "fiendish", 3)


def test_twins_count_as_one_tile():
    counts = [GameSpec(tiling="triakis", level=level).new_game().mines for level in LEVELS]
    assert counts == [8, 32, 80]
