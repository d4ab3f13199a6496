"""`best_move` against a plain search of the game tree, and `autoplay` against `best_move`."""

import itertools
import pickle
import random
import re
from collections import Counter, defaultdict
from functools import cache

import numpy as np
import pytest
from penrose import Game, Tiling, Timeout, analyze, autoplay, best_move, deal, deal_many
from penrose._playing import rate_guess

RING = Tiling.from_graph([list(range(14)), [*range(1, 14), 0]])
EXPERT = Tiling.grid(30, 16)


def plain(tiling, mines, count, **options):
    return deal_many(tiling, mines, count, no_guess=False, opening=False, **options)


def wins_by_tile(tiling, view, mines):
    """The layouts that fit, and in how many each hidden tile wins with best play after it."""
    around = [frozenset(tiling.neighbors(tile).tolist()) for tile in range(len(tiling))]
    hidden, clues = np.flatnonzero(view < 0).tolist(), np.flatnonzero(view >= 0).tolist()
    layouts = [
        layout
        for layout in map(frozenset, itertools.combinations(hidden, mines))
        if all(len(around[clue] & layout) == view[clue] for clue in clues)
    ]

    def branches(layouts, tile):
        by_number = defaultdict(list)
        for layout in layouts:
            if tile not in layout:
                by_number[len(around[tile] & layout)].append(layout)
        return [tuple(branch) for branch in by_number.values()]

    @cache
    def wins(layouts):
        splits = (branches(layouts, tile) for tile in hidden)
        return (
            max((sum(map(wins, split)) for split in splits if split != [layouts]), default=0) or 1
        )

    if len(layouts) > 100:
        return layouts, None
    return layouts, {tile: sum(map(wins, branches(layouts, tile))) for tile in hidden}


def small_positions():
    rng = random.Random(1)
    tilings = [Tiling.grid(4, 4), Tiling.grid(8, 2), Tiling.grid(4, 4, wrap=True), RING]
    tilings += [Tiling(name, 30) for name in ("p3", "hat", "6.6.6", "triakis")]
    for seed in range(240):
        tiling, mines = rng.choice(tilings), rng.randint(2, 5)
        board = deal(tiling, mines, seed=seed, no_guess=False, opening=False)
        view, safe = np.full(len(tiling), -1), np.flatnonzero(~board.mines).tolist()
        shown = rng.sample(safe, len(tiling) - rng.randint(8, 13))
        view[shown] = board.clues[shown]
        yield tiling, view.copy(), mines
        while len(proved := analyze(tiling, view, mines).safe):
            view[proved] = board.clues[proved]
        if np.count_nonzero(view < 0) > mines:
            yield tiling, view, mines


@pytest.mark.slow
def test_with_few_layouts_the_move_is_optimal_and_its_chances_exact():
    met = Counter()
    for tiling, view, mines in small_positions():
        layouts, wins = wins_by_tile(tiling, view, mines)
        if wins is None:
            continue
        advice, most = best_move(tiling, view, mines), max(wins.values())
        safety = {tile: np.mean([tile not in each for each in layouts]) for tile in wins}
        assert wins[advice.tile] == most
        assert advice.win_chance == most / len(layouts)
        assert advice.safety == pytest.approx(safety[advice.tile])
        assert (advice.safety == 1) == (max(safety.values()) == 1)
        met[advice.safety == 1, advice.win_chance == 1] += 1
        for tile in wins if advice.safety < 1 else ():
            if safety[tile]:
                rating = rate_guess(tiling, view, mines, tile, None)
                assert rating == (advice, wins[tile] == most, wins[tile] / len(layouts))
                met["worse"] += wins[tile] < most and safety[tile] >= safety[advice.tile]
    assert len(met) == 4 and min(met.values()) > 10, met


@pytest.mark.parametrize(
    ("tiling", "mines", "count"),
    [
        (Tiling.grid(9, 9), 17, 60),
        (EXPERT, 99, 8),
        (Tiling("p3", 120), 26, 25),
        (Tiling("hat", 60), 11, 25),
        (RING, 4, 25),
    ],
)
def test_autoplay_wins_just_the_games_that_best_move_wins(tiling, mines, count):
    boards, won = plain(tiling, mines, count, seed=1, start="random"), []
    for board in boards:
        game = Game.from_board(board)
        while game.status == "playing":
            advice = best_move(tiling, game.view, mines, timeout=None)
            assert game.view[advice.tile] < 0
            if advice.safety < 1:
                odds = analyze(tiling, game.view, mines)
                assert not len(odds.safe)
                assert advice.safety == pytest.approx(1 - odds.probabilities[advice.tile])
            game.reveal(advice.tile)
        won.append(game.status == "won")
    assert 0 < sum(won) < count
    assert autoplay(boards, threads=1).tolist() == autoplay(boards, threads=3).tolist() == won
    assert autoplay(boards[::-2]).tolist() == won[::-2]


def test_the_chance_of_progress_is_that_of_trying_each_number():
    checked = 0
    for board in plain(EXPERT, 99, 30, seed=2):
        view = Game.from_board(board).view.copy()
        advice = best_move(EXPERT, view, 99)
        if stated := re.search(r"another tile safe (\d+)% of the time", advice.text):
            numbers, progress = analyze(EXPERT, view, 99).clue_probabilities(advice.tile), 0
            for number in np.flatnonzero(numbers):
                view[advice.tile] = number
                progress += numbers[number] * bool(len(analyze(EXPERT, view, 99).safe))
            assert int(stated[1]) == round(100 * progress / advice.safety)
            checked += 1
    assert checked > 10


@pytest.mark.slow
def test_a_playout_wins_in_as_many_layouts_as_it_says():
    grid, view = Tiling.grid(5, 4), [1] + [-1] * 19
    around = np.array([np.isin(range(20), grid.neighbors(tile)) for tile in range(20)], int)
    mined = np.array([np.isin(range(20), it) for it in itertools.combinations(range(1, 20), 5)])
    shown = np.where(mined, -1, mined @ around)
    shown = shown[shown[:, 0] == 1]

    def wins_after(shown, tile):
        return sum(wins(shown[shown[:, tile] == number]) for number in {*shown[:, tile]} - {-1})

    def wins(shown):
        is_living = shown.max(0) > np.where(shown < 0, 9, shown).min(0)
        safe = is_living * (shown >= 0).sum(0)
        return wins_after(shown, safe.argmax()) if safe.any() else 1

    advice = best_move(grid, view, 5)
    most = wins_after(shown, advice.tile)
    assert f"all the {len(shown):,} layouts" in advice.text and f"wins in {most:,}." in advice.text
    assert advice.win_chance is None
    assert wins_after(shown, 6) < 0.9 * most
    assert rate_guess(grid, view, 5, 6, None) == (advice, False, None)


def test_the_mirror_image_of_the_best_guess_is_as_good_and_the_center_is_not():
    grid, view = Tiling.grid(9, 9), [1] + [-1] * 80
    advice = best_move(grid, view, 17)
    row, column = divmod(advice.tile, 9)
    assert row != column and "next few moves" in advice.text
    assert rate_guess(grid, view, 17, 9 * column + row, None) == (advice, True, None)
    assert rate_guess(grid, view, 17, 40, None) == (advice, False, None)


def test_a_fifty_fifty_that_nothing_can_settle_is_taken_at_once():
    # Two mines shut in the corner and the tile below it. A lone 1 far away offers safer guesses.
    view = np.full((16, 30), -1)
    view[:2, 1], view[:4, 2], view[3, :2] = [1, 3], [0, 1, 1, 1], 2
    view[:5, 3], view[4, :4], view[10, 20] = 0, 0, 1
    view[:6, 4], view[5, :5] = [2, 3, 3, 3, 3, 5], [2, 3, 3, 3, 5]
    advice = best_move(EXPERT, view, 60)
    assert advice.tile in (0, 30) and advice.safety == pytest.approx(0.5)
    assert advice.win_chance is None and "waiting gains nothing" in advice.text


@pytest.mark.parametrize("mines", [0, 1, 10, 80])
def test_the_first_click_is_safe(mines):
    advice = best_move(Tiling.grid(9, 9), [-1] * 81, mines)
    assert (advice.safety, advice.win_chance) == (1, None) and "first click" in advice.text
    assert mines != 10 or advice.tile in (0, 8, 72, 80)


def test_a_huge_board_gets_advice():
    tiling = Tiling.grid(300, 300)
    view = np.full(len(tiling), -1)
    view[::1009] = 2
    advice = best_move(tiling, view, 18_000, timeout=None)
    assert advice.safety == pytest.approx(
        1 - analyze(tiling, view, 18_000).probabilities[advice.tile]
    )
    assert advice.safety > 0.79


def test_advice_is_a_value():
    first, second = (best_move(Tiling.grid(3, 3), [1] + [-1] * 8, 2) for _ in range(2))
    assert first == second == pickle.loads(pickle.dumps(first)) and hash(first) == hash(second)


def test_bad_input_is_named():
    grid = Tiling.grid(2, 2)
    with pytest.raises(ValueError, match="every hidden tile is a mine"):
        best_move(grid, [1, 1, 1, -1], 1)
    with pytest.raises(ValueError, match="no layout"):
        best_move(grid, [1, 2, -1, -1], 1)
    with pytest.raises(Timeout):
        best_move(EXPERT, [1] + [-1] * 479, 99, timeout=1e-9)
    with pytest.raises(TypeError, match="boards"):
        autoplay([])
    assert autoplay(plain(grid, 1, 0)).shape == (0,)


def test_guess_free_boards_are_all_won(capsys):
    assert autoplay(deal_many(EXPERT, 99, 20, seed=1), progress=True).all()
    assert "20/20" in capsys.readouterr().err
