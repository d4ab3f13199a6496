"""Hints, the odds and the review of a loss, on boards small enough to check by hand."""

import itertools
import math
import re
import threading

import numpy as np
import penrose
import pytest
from logic.test_wording import deep_moments
from penrose._core import Cancel
from penrose._reasoning import argument_of, explain_tile
from penrose._theme import DARK
from penrose.ui.features.hints import explanations
from penrose.ui.features.hints.card import HintCard
from penrose.ui.features.hints.clue_letters import ClueLetters
from penrose.ui.features.hints.pages import PlayerView
from penrose.ui.features.hints.proofs import proof_pages
from penrose.ui.scene.looks import Face, Hatch, Role
from penrose.ui.scene.notes import HATCH, NO_ODDS, PERCENT, ROLE
from penrose.ui.scene.states import FACE
from penrose.ui.toolkit import worker
from penrose.ui.toolkit.graphics.areas import MINIMUM_SIZE

from .headless import Player
from .moves import deal, safe_tiles, settle, win
from .situations import shown, thought
from .test_background_jobs import raising
from .test_legibility import check_sheet
from .test_window import begin, near, shows


def on_grid(*rows):
    """`*` is a mine, `S` the first click, and `o` a tile opened after it."""
    cells = np.array(list("".join(rows)))
    tiling = penrose.Tiling.grid(len(rows[0]), len(rows))
    game = penrose.Game.from_board(penrose.Board(tiling, cells == "*", (cells == "S").argmax()))
    for tile in np.flatnonzero(cells == "o"):
        game.reveal(tile)
    player = Player(game, MINIMUM_SIZE)
    settle(player)
    return player


def one_two_one():
    return on_grid("*.*", "...", "S..")


def corner():
    """A 1 with three hidden neighbors, and one more mine among the eight tiles beyond."""
    return on_grid("S*..", "....", "...*")


def marked(player, role):
    return np.flatnonzero(player.scene.states.notes.data[:, ROLE] == role).tolist()


def hatched_clues(player):
    """By the bit of each one's hatch."""
    hatches, view = player.scene.states.notes.data[:, HATCH], player.game.view
    return dict(sorted((int(hatches[t]), t) for t in marked(player, Role.HATCHED) if view[t] >= 0))


def odds(player):
    return player.scene.states.notes.data[:, PERCENT].tolist()


def read_on(player):
    """The titles of this page and all that follow."""
    titles = [player.app.hints.page.title]
    while not player.app.hints.is_on_last_page:
        titles.append(thought(player, "h").app.hints.page.title)
    return titles


def check_letters(player):
    """Each clue of the step has its letter beside it, clear of the middle of every such clue."""
    page, zoom = player.app.hints.page, player.scene.camera.zoom
    check_sheet(player, player.layer(ClueLetters))
    badges = {badge.letter: badge.rect for badge in player.layer(ClueLetters).widgets}
    clues = {letter: clue for clue, letter in page.letters.items()}
    assert badges.keys() == clues.keys()
    for letter, number in re.findall(r"\b([A-Z])\xa0\((\d+)\)", page.text):
        assert player.game.view[clues[letter]] == int(number)
        assert any(clues[letter] in group.tiles for group in page.groups)
    for letter, rect in badges.items():
        assert math.dist(rect.center, player.point(clues[letter])) < 0.5 * zoom + rect.width
        assert not any(rect.contains(*player.point(clue)) for clue in clues.values())


def hint_with_a_supposition():
    """A game whose hint ends in one, and that step."""
    tiling = penrose.Tiling("p3", 120)
    for seed in range(200):
        game = penrose.Game.from_board(penrose.deal(tiling, 28, logic="deep", seed=seed))
        while game.status == "playing":
            step = penrose.explain(tiling, game.view, game.mines, flags=game.flags)[-1]
            if argument_of(step)[-1]["kind"] == "conclude":
                player = Player(game, MINIMUM_SIZE)
                settle(player)
                return player, step
            for tile in step.safe:
                game.reveal(tile)
    raise AssertionError("no such hint turned up")


@pytest.mark.slow
def test_after_a_refuted_case_nothing_is_supposed():
    for position, _, _ in deep_moments(60):
        seen = PlayerView(position.tiling, np.array(position.view), np.zeros(480, bool), 0)
        for tile in penrose.analyze(*position.arguments).safe[:3].tolist():
            if " Now " in (step := explain_tile(*position.arguments, tile, 5.0)[-1]).text:
                looks = proof_pages(seen, [step])[-1].looks
                assert looks[Role.SAFE].tolist() == step.safe.tolist()
                assert not looks.keys() & {Role.SUPPOSED_MINE, Role.SUPPOSED_SAFE}
                return
    raise AssertionError("no such proof turned up")


def test_a_long_argument_has_a_page_for_each_line_and_marks_what_is_only_supposed():
    player, step = hint_with_a_supposition()
    *lines, last = argument_of(step)
    thought(player, "h", "end")
    assert last["text"] in shown(player) and marked(player, Role.SAFE) == step.safe.tolist()
    thought(player, *"b" * len(lines))
    supposed, outside = set(), set()
    for line in lines:
        assert player.app.hints.page.text.split() == line["text"].split()
        assert [*player.app.hints.page.letters] == step.clues.tolist()
        check_sheet(player, player.layer(HintCard))
        check_letters(player)
        news = [line.get("ahead"), line.get("behind")] if line["kind"] == "follows" else [[], []]
        if "tile" in line:
            news[not line["mine"]] = [line["tile"]]
            supposed = set(outside)
            outside |= {line["tile"]} if line["kind"] == "suppose" else set()
        assert [marked(player, Role.THEN_MINE), marked(player, Role.THEN_SAFE)] == news
        assert {
            *marked(player, Role.SUPPOSED_MINE),
            *marked(player, Role.SUPPOSED_SAFE),
        } == supposed
        assert not marked(player, Role.SAFE) + marked(player, Role.MINE)
        names_a_clash = line["kind"] == "clash" and re.search(r"[A-Z] \(", line["text"])
        assert bool(marked(player, Role.CLASH)) == bool(names_a_clash)
        supposed |= {*news[0], *news[1]}
        thought(player, "h")
    assert not marked(player, Role.SUPPOSED_MINE) + marked(player, Role.SUPPOSED_SAFE)


def test_letters_go_with_the_hint_and_let_clicks_through():
    player = thought(one_two_one(), "h", "h")
    shown(player)
    badge = player.layer(ClueLetters).widgets[0]
    assert not player.layer(ClueLetters).covers(*badge.rect.center)
    for key in "ppb":
        shown(thought(player, key))
        assert bool(player.layer(ClueLetters).widgets) == (key == "p" and "Why" in shown(player))


def test_a_hint_shows_where_then_why_then_the_move():
    player = one_two_one()
    player.click("Hint")
    assert "Where to look" in shown(thought(player))
    assert marked(player, Role.THIS) and not marked(player, Role.SAFE) + marked(player, Role.MINE)
    for step in penrose.explain(player.game.tiling, player.game.view, 2):
        assert step.text in shown(thought(player, "h")).replace("\xa0", " ")
        assert marked(player, Role.MINE) == step.mined.tolist()
        assert list(hatched_clues(player).values()) == step.clues.tolist()
    assert "The move" in shown(thought(player, "h"))
    assert marked(player, Role.SAFE) == [1]
    player.click("Open it")
    assert player.game.status == "won"
    assert player.app.scoreboard.result.why_unranked == "a hint was used"
    assert len(marked(player, Role.NONE)) == 9


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "level", "logic"), [("p3", "expert", "deep"), ("3.6.3.6", "intermediate", "pair")]
)
def test_every_page_of_a_whole_game_is_true_fits_and_leaves_its_tiles_in_view(name, level, logic):
    player = deal(Player(size=MINIMUM_SIZE, tiling=name, level=level, logic=logic))
    game, crossed = player.game, 0
    while thought(player, "h").game.status == "playing":
        if (page := player.app.hints.page) is None:
            continue
        check_sheet(player, player.layer(HintCard))
        panel, camera = player.layer(HintCard).widgets[0].rect, player.scene.camera
        assert panel.bottom <= camera.area.bottom
        for tile in marked(player, Role.SAFE) + list(hatched_clues(player).values()):
            assert not (
                camera.area.contains(*player.point(tile)) and panel.contains(*player.point(tile))
            )
        assert not game.board.mines[marked(player, Role.SAFE)].any()
        assert game.board.mines[marked(player, Role.MINE) + marked(player, Role.KNOWN_MINE)].all()
        for tile in marked(player, Role.SAFE)[:1] + list(hatched_clues(player).values()):
            assert camera.area.contains(*player.point(tile)) and camera.zoom >= 12
        check_letters(player)
        clues = hatched_clues(player)
        assert [page.letters[tile] for tile in clues.values()] == [Hatch(bit).name for bit in clues]
        for tile in marked(player, Role.HATCHED) if not marked(player, Role.CLASH) else ():
            if game.view[tile] < 0:
                around = game.tiling.neighbors(tile)
                hatch = sum(bit for bit, clue in clues.items() if clue in around)
                assert player.scene.states.notes.data[tile, HATCH] == hatch
                crossed += hatch.bit_count() > 1
    assert game.status == "won" and crossed


def test_a_hint_finds_an_ending_that_only_the_counter_decides():
    player = thought(on_grid("S*.", "..."), "h")
    assert "the number of mines left" in shown(player)
    assert read_on(player)[-1] == "The move"
    assert marked(player, Role.SAFE) == [2, 5]


def test_a_wrong_flag_is_pointed_out_with_its_proof():
    player = one_two_one()
    player.model.moves.flag(1)
    first, *proof, _ = read_on(thought(player, "h"))
    assert first == "A flag is wrong" and proof
    assert marked(player, Role.WRONG_FLAG) == [1]
    assert not thought(player, "h").game.flags.any()


def test_flags_that_the_clues_prove_cost_no_page():
    player = one_two_one()
    for tile in (0, 2):
        player.model.moves.flag(tile)
    assert read_on(thought(player, "h")) == ["Where to look", "Why", "The move"]
    assert not marked(thought(player, "b"), Role.KNOWN_MINE)
    assert marked(player, Role.HATCHED) == [*hatched_clues(player).values()]


def test_a_proof_can_be_skipped_paged_back_and_closed():
    player = thought(one_two_one(), "h", "end")
    assert marked(player, Role.SAFE) == [1]
    assert marked(thought(player, "b"), Role.MINE)
    player.model.moves.flag(marked(player, Role.MINE)[0])
    assert player.app.hints.page
    assert thought(player, "escape").app.hints.page is None


def test_closing_a_hint_undoes_its_zoom():
    player = thought(deal(Player(size=MINIMUM_SIZE, level="expert")), "h")
    assert not player.scene.camera.is_fitted
    assert thought(player, "escape").scene.camera.is_fitted


def test_a_move_closes_the_hint_and_leaves_the_board_where_it_is():
    player = thought(deal(Player()), "h", "end")
    tile = marked(player, Role.SAFE)[0]
    point = player.point(tile)
    player.click(tile)
    assert thought(player).app.hints.page is None and player.point(tile) == point


def test_where_nothing_is_provable_the_best_move_is_shown():
    player = thought(corner(), "h")
    advice = penrose.best_move(player.game.tiling, player.game.view, 2)
    assert "No tile can be proven safe" in shown(player)
    assert advice.text in player.app.hints.page.text and "24 layouts" in advice.text
    assert marked(player, Role.GUESS) == [advice.tile]
    assert len(thought(player, "h").game.moves) == 1


def test_a_hint_before_the_first_click_is_free():
    player = Player()
    assert "Any tile is safe" in shown(thought(player, "h"))
    assert win(player).is_best


def test_a_pause_hides_the_hint():
    player = thought(one_two_one(), "h", "p")
    assert "Look at" not in shown(player)
    assert "Look at" in shown(thought(player, "p"))


def test_the_odds_are_those_of_every_layout_and_follow_the_moves():
    player = thought(corner(), "o")
    game = player.game
    for tile in (2, 8, 7):
        player.model.moves.reveal(tile)
        view, hidden = game.view, np.flatnonzero(game.view < 0)
        layouts = [
            np.isin(np.arange(12), mines)
            for mines in itertools.combinations(hidden, 2)
            if all(
                np.isin(game.tiling.neighbors(clue), mines).sum() == view[clue]
                for clue in np.flatnonzero(view >= 0)
            )
        ]
        expected = np.where(view < 0, 100 * np.mean(layouts, axis=0), NO_ODDS)
        assert odds(thought(player)) == pytest.approx(expected, abs=0.51)
    assert set(odds(thought(player, "o"))) == {NO_ODDS}


def test_long_odds_are_not_rounded_to_certainty():
    player = thought(on_grid("S*" + "." * 198, "." * 199 + "*"), "o")
    assert set(odds(player)) == {NO_ODDS, 1, 33}


def test_odds_left_on_unrank_the_next_game_once_they_show():
    player = thought(deal(Player()), "o", "n")
    assert player.session.attempt.unranked is None
    assert win(thought(deal(player))).why_unranked == "the odds were shown"


@pytest.mark.parametrize(
    ("board", "tile", "verdict", "later", "role"),
    [
        (one_two_one, 0, "The clues proved it", "Why a mine", Role.SAFE),
        (lambda: on_grid("S*.", "..."), 1, "An avoidable gamble: 33%", "Why safe", Role.SAFE),
        (corner, 1, "A forced guess: 33%", "What to play instead", Role.GUESS),
        (corner, 11, "A forced guess: 12%", "Just bad luck", Role.HIT),
        (lambda: on_grid("S*..", "....", "*..."), 8, "guess: 12%", "What to play", Role.GUESS),
    ],
)
def test_a_loss_is_reviewed(board, tile, verdict, later, role):
    player = board()
    player.model.moves.reveal(tile)
    assert verdict in shown(thought(player))
    player.click("Why?")
    assert marked(player, Role.HIT) == [tile]
    assert any(title.startswith(later) for title in read_on(player))
    assert marked(player, role)
    assert thought(player, "h").scene.states.data[tile, FACE] == Face.EXPLODED


def test_a_chord_is_reviewed_without_the_clues_that_it_opened():
    player = corner()
    player.model.moves.flag(4)
    player.model.moves.chord(0)
    after = player.game.view
    words = shown(thought(player, "h"))
    assert player.app.hints.verdict == player.app.hints.page.title == "A wrong flag"
    assert "your chord" in words and "33%" not in words
    assert marked(player, Role.WRONG_FLAG) == [4]
    assert "chance of a mine was 33%" in shown(thought(player, "h"))
    assert player.scene.states.data[5, FACE] == Face.HIDDEN
    assert player.game.status == "lost" and (player.game.view == after).all()
    assert thought(player, "z").app.hints.page is None


def give_up(monkeypatch, error, *names):
    for name in names:
        monkeypatch.setattr(explanations, name, raising(error()))


@pytest.mark.parametrize("key", "ho")
@pytest.mark.parametrize("error", [penrose.Timeout, penrose.TooTangled])
def test_giving_up_is_admitted_with_its_cause_and_costs_nothing(monkeypatch, key, error):
    give_up(monkeypatch, error, "analyze", "explain_tile")
    player = thought(deal(Player()), key)
    words, is_memory = shown(player), error is penrose.TooTangled
    assert "too tangled" in words
    assert ("memory" in words, "seconds" in words) == (is_memory, not is_memory)
    assert player.session.attempt.unranked is None


@pytest.mark.parametrize("error", [penrose.Timeout, penrose.TooTangled])
class TestWithoutOdds:
    @pytest.fixture(autouse=True)
    def no_odds(self, monkeypatch, error):
        give_up(monkeypatch, error, "analyze")

    def test_a_hint_still_gives_its_proof(self):
        player = one_two_one()
        player.model.moves.flag(0)
        assert read_on(thought(player, "h"))[-1] == "The move"
        assert marked(player, Role.SAFE) == [1]

    def test_a_hint_says_that_a_guess_is_needed(self):
        words = shown(thought(corner(), "h"))
        assert "You have to guess" in words and "odds are out of reach" in words

    @pytest.mark.parametrize(
        ("board", "tile", "verdict", "proofs"),
        [
            (one_two_one, 0, "The clues proved it", {"Why a mine", "Why safe"}),
            (lambda: on_grid("S*.", "..."), 1, "An avoidable gamble", {"Why safe"}),
            (corner, 1, "A forced guess", set()),
        ],
    )
    def test_a_loss_is_still_reviewed(self, board, tile, verdict, proofs):
        player = board()
        player.model.moves.reveal(tile)
        assert thought(player, "h").app.hints.verdict == verdict
        assert ("out of reach" in shown(player)) == (board is not one_two_one)
        titles = {title.partition(":")[0] for title in read_on(player)}
        assert {title for title in titles if title.startswith("Why")} == proofs

    def test_a_wrong_flag_is_named_even_with_no_proof_at_all(self, monkeypatch, error):
        give_up(monkeypatch, error, "explain_tile")
        player = corner()
        player.model.moves.flag(4)
        player.model.moves.chord(0)
        assert "A wrong flag" in shown(thought(player))


def test_slow_reasoning_leaves_the_window_free_and_a_move_cancels_it(monkeypatch):
    asked, go_on, tickets = threading.Event(), threading.Event(), []
    player = one_two_one()
    steps = penrose.explain(player.game.tiling, player.game.view, player.game.mines)

    def slowly(*_, **__):
        asked.set()
        go_on.wait(30)
        return steps

    monkeypatch.setattr(explanations, "explain_tile", slowly)
    monkeypatch.setattr(worker, "Cancel", lambda: tickets.append(Cancel()) or tickets[-1])
    player.press("h")
    player.host.advance(1)
    assert asked.wait(30) and "Thinking…" in shown(player)
    player.model.moves.flag(0)
    go_on.set()
    player.host.run_posted()
    assert tickets[0].is_set() and player.app.hints.page is None


def test_a_board_is_finished_by_clicking_what_the_hints_mark(desktop):
    window, twin, points = begin(desktop)
    safe, clues = safe_tiles(twin), twin.board.clues
    # No opening spreads to these, so they are left for the hints.
    last = [tile for tile in safe if clues[[tile, *twin.tiling.neighbors(tile)]].all()][:2]
    for tile in safe:
        if tile not in last and len(twin.reveal(tile)):
            window.click(points[tile])
    window.mouse((1, 300))
    window.wait_for_picture(shows(twin, points))
    assert len(safe_tiles(twin)) == 2

    def green(picture):
        """Points well inside a tile that is marked safe, outside the card."""
        found = near(picture, DARK.safe, 0.1)
        found[-340:, :320] = False
        for axis, step in itertools.product((0, 1), (-2, 2)):
            found &= np.roll(found, step, axis)
        return np.argwhere(found)

    def has_card(picture):
        return near(picture[-120, 80], DARK.surface)

    for _ in twin.view:
        window.press("h")
        window.wait_for_picture(lambda p: has_card(p) or "Cleared" in window.title)
        if "Cleared" in window.title:
            break
        window.press("End")
        window.click(green(window.wait_for_picture(lambda p: len(green(p))))[0])
        window.wait_for_picture(lambda p: not has_card(p))
    window.wait_for_title("Cleared")
