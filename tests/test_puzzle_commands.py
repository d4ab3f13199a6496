"""`penrose solve`, `render` and `analyze` on puzzles."""

import json

import pytest
from penrose import MUTE, Game, Puzzle, Tiling, analyze, deal, puzzle, read_position, solve
from penrose._cli import main

BY_KIND = puzzle(Tiling("p2", 48), 16, counter="kinds", reveals=True, seed=1)


@pytest.fixture
def run(capsys):
    return lambda *words: (main(list(map(str, words))), capsys.readouterr().out)


@pytest.fixture(params=["code", "text", "save"])
def source(request, tmp_path):
    path = tmp_path / "given"
    if request.param == "save":
        Game.from_puzzle(BY_KIND).save(path)
    else:
        path.write_text(f"Here is one:\n{BY_KIND.code}\n")
    return BY_KIND.code if request.param == "code" else path


def test_each_command_takes_a_puzzle(run, source):
    stalls = solve(BY_KIND).stalls["pair"]
    verdict = f"puzzle 0: guess-free, by pair logic; stalls: {stalls} pair, 0 deep\n"
    assert run("solve", source) == (0, verdict)
    assert run("render", source) == (0, BY_KIND.to_svg())
    assert run("render", source, "--solution") == (0, BY_KIND.to_svg(solution=True))
    found = json.loads(run("analyze", source, "--json")[1])
    odds = analyze(BY_KIND.tiling, BY_KIND.view, BY_KIND.totals)
    assert (found["mines"], found["safe"]) == (BY_KIND.totals, odds.safe.tolist())
    assert found["best"] in found["safe"] and "Why tile" in run("analyze", source)[1]


def test_a_list_may_mix_boards_and_puzzles(run, tmp_path):
    unsolvable = Puzzle(BY_KIND.tiling, BY_KIND.mines, [-1] * 48)
    (path := tmp_path / "codes").write_text(f"{deal(BY_KIND.tiling, 5).code}\n{unsolvable.code}")
    status, out = run("solve", path)
    assert status == 1 and out.startswith("board 0: guess-free")
    assert "puzzle 1: needs a guess, after 0 of 32 safe tiles" in out


def test_analyze_keeps_a_total_secret_that_the_player_is_not_told(run):
    made = puzzle(Tiling("p3", 48), 14, counter=False, reveals=True, seed=1)
    found = json.loads(run("analyze", made.code, "--json")[1])
    assert found["mines"] is None and found["probabilities"] is None and found["safe"]


@pytest.mark.parametrize("wrap", [False, True])
def test_what_analyze_prints_of_mute_tiles_is_read_back(run, wrap):
    tiling = Tiling.grid(7, 6, wrap=wrap)
    made = puzzle(tiling, 9, seed=1)
    view = made.view.copy()
    view[made.mute.nonzero()[0][::2]] = MUTE
    game = Game.from_puzzle(own := Puzzle(tiling, made.mines, view))
    printed = run("analyze", own.code)[1]
    read, seen, _, _ = read_position(printed)
    assert "? mute" in printed and (read, seen.tolist()) == (tiling, game.view.tolist())
