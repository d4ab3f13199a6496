"""What a page's hints say must follow from what they show."""

import re

import numpy as np
import penrose
import pytest
from pysat.card import CardEnc
from pysat.formula import IDPool
from pysat.solvers import Solver
from selenium.webdriver import Keys

from .browser import RIGHT, state_of
from .items import MAKERS, game_on, item

NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]


def shown(board):
    """The hint's words, and the tiles that it marks in each way."""
    looks = board.each("[data-shows]", "[+it.dataset.shows, it.getAttribute('class')]")
    marks = {
        look: [tile for tile, classes in looks if look in classes.split()]
        for look in ("safe", "mined", "known", "read")
    }
    return board.text(".hint p"), marks


def steps_of_hint(board):
    board.browser.press(Keys.ESCAPE, "h")
    yield shown(board)
    for _ in range(int((re.findall(r"of (\d+)", board.text(".hint b")) or [1])[0]) - 1):
        board.browser.press("h")
        yield shown(board)


def follows(game, marks):
    """From the marked clues, the known mines, the open tiles and the totals."""
    tiling, pool = game.tiling, IDPool(len(game.view) + 1)
    counts = [(tiling.neighbors(clue), game.view[clue]) for clue in marks["read"]]
    if isinstance(totals := game.totals, dict):
        kinds = enumerate(tiling.kind_names)
        counts += [(np.flatnonzero(tiling.kinds == at), totals[name]) for at, name in kinds]
    elif totals is not None:
        counts.append((np.arange(len(tiling)), totals))
    with Solver() as solver:
        for tiles, mines in counts:
            solver.append_formula(CardEnc.equals((tiles + 1).tolist(), int(mines), vpool=pool))
        given = [tile + 1 for tile in marks["known"]]
        given += (-np.flatnonzero(game.view != penrose.HIDDEN) - 1).tolist()
        denials = [it + 1 for it in marks["safe"]] + [-it - 1 for it in marks["mined"]]
        return solver.solve(given) and not any(solver.solve([*given, it]) for it in denials)


@pytest.mark.parametrize("name", MAKERS)
def test_hints_hold_for_a_player_who_strays_from_the_solution(browser, name):
    start, rng = item(name), np.random.default_rng(1)
    board, game, solution = browser.play(start), game_on(start), penrose.solve(start)
    decided = np.flatnonzero(solution.view != penrose.HIDDEN)
    for _ in range(9):
        hidden = game.view == penrose.HIDDEN
        if not (steps := [it for it in solution.steps if hidden[it.safe].any()]):
            break
        proved = set(np.flatnonzero(game.flags & start.mines))
        for words, marks in steps_of_hint(board):
            assert not hidden[marks["read"]].any() and set(marks["known"]) <= proved
            assert follows(game, marks), words
            proved |= set(marks["mined"])
            if count := re.search(r"so its other (\w+) tiles are safe\.( This counts|$)", words):
                opened = int((~hidden[marks["safe"]]).sum())
                is_single = len(marks["read"]) == 1 and count[1] in NUMBERS
                assert not is_single or NUMBERS.index(count[1]) + 1 == len(marks["safe"])
                assert not opened or "already open" in words
        assert words.startswith(steps[0].text) and sorted(marks["safe"]) == steps[0].safe.tolist()
        assert ("is wrong" in words or "are wrong" in words) == game.flags[marks["safe"]].any()

        browser.press(Keys.ESCAPE)
        for tile in [*marks["safe"], rng.choice(decided)]:
            if game.flags[tile]:
                game.flag(tile), board.click(tile, RIGHT)
            if len(game.reveal(tile)):
                board.click(tile)
        tile = rng.choice(np.flatnonzero(game.view == penrose.HIDDEN))
        game.flag(tile), board.click(tile, RIGHT)
    assert board.state() == state_of(game)


def test_past_the_solution_a_hint_claims_no_more_than_it_knows(browser):
    start = penrose.Board(penrose.Tiling.grid(4, 4), np.isin(range(16), [1, 15]), 0)
    board = browser.play(start)
    browser.press("h")
    assert board.text(".hint p") == "No tile can be proved safe, so a guess is needed."
    assert "needs a guess" in board.text(".name")
    board.click(4)
    browser.press("h")
    assert "you are past that" in board.text(".hint p")


def test_a_flag_takes_its_step_out_and_the_move_closes_the_hint(browser):
    start = item("hat")
    board = browser.play(start)
    while len(steps := list(steps_of_hint(board))) == 1:
        for tile in steps[0][1]["safe"]:
            board.click(tile)
    for tile in steps[-1][1]["known"]:
        board.click(tile, RIGHT)
    assert board.text(".hint b") == "Hint" and shown(board)[1] == steps[-1][1]
    for tile in steps[-1][1]["safe"]:
        board.click(tile)
    assert not board.part(".hint").is_displayed()
