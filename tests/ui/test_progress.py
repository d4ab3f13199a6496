"""The picker's map of progress."""

from pathlib import Path

import numpy as np
import penrose
import pytest
from penrose._spec import GameSpec
from penrose._tiling import CATALOG
from penrose.ui.features.picker.progress import levels_won, suggestion, toughness
from penrose.ui.session.category import Category
from penrose.ui.store.statistics import Record
from penrose.ui.toolkit.graphics.areas import MINIMUM_SIZE

from .headless import Player
from .moves import lose, open_as_preset, win
from .situations import pressed, shown, top, touch
from .test_legibility import check_sheet

SAMPLES = Path(__file__).parents[1] / "samples"
MEAN_STALLS = {name: entry.mean_stalls for name, entry in CATALOG.items()}
NAMES = [*penrose.Tiling.names(), "grid"]


@pytest.mark.parametrize("name", NAMES)
def test_the_table_agrees_with_fresh_boards(name):
    """If not, take the means from `benches/toughness.py`, which uses other seeds."""
    stalls = []
    for seed in range(10**6, 10**6 + 120):
        game = GameSpec(tiling=name).new_game(seed)
        open_as_preset(game, game.tiling.center_tile)
        stalls.append(sum(penrose.solve(game.board).stalls.values()))
    assert abs(np.mean(stalls) - MEAN_STALLS[name]) < 4 * np.std(stalls) / len(stalls) ** 0.5


def test_about_a_third_are_gentle_and_a_third_tough():
    words = [toughness(name) for name in sorted(NAMES, key=MEAN_STALLS.get)]
    assert words == sorted(words)
    assert all(8 <= words.count(word) <= 12 for word in ("gentle", "middling", "tough"))


def test_a_win_is_marked_and_a_loss_is_not():
    player = Player(tiling="hat", level="beginner")
    lose(player)
    assert "Won" not in shown(pressed(player, "t"))
    win(pressed(player, "escape", "n"))
    words = shown(pressed(player, "t"))
    assert "Won: Beginner" in words and "Gentle: 1.1 stalls" in words
    marked = {card.name: card.won for card in top(player).controls if getattr(card, "won", None)}
    assert marked == {"hat": {"beginner"}}


def test_old_records_are_marked(launch, data_dir):
    (data_dir / "statistics.json").write_bytes((SAMPLES / "statistics-v1.json").read_bytes())
    player = pressed(launch(), "t")
    won = [record.category for record in player.app.scoreboard.statistics if record.won]
    assert won and all(each.level in top(player).control(each.tiling).won for each in won)


def test_a_tiling_that_this_release_lacks_is_passed_over():
    records = (Record(Category(name, "custom"), 1, 1) for name in ("future", "custom", "hat"))
    assert levels_won(list(records)) == {"hat": {"custom"}}
    assert suggestion({"hat": {"custom"}}).level == "beginner"


def test_following_the_suggestions_climbs_through_every_tiling_and_level():
    won, path = {}, []
    while step := suggestion(won):
        path.append((step.level, MEAN_STALLS[step.tiling]))
        won = {step.tiling: won.pop(step.tiling, set()) | {step.level}} | won
    ladder = sorted(MEAN_STALLS.values())
    assert path == [(lv, n) for lv in ("beginner", "intermediate", "expert") for n in ladder]


@pytest.mark.parametrize("by_touch", [False, True])
def test_the_suggestion_is_a_step_up_and_can_be_played(by_touch):
    player = Player(tiling="p2", size=MINIMUM_SIZE)
    win(player)
    name = "Up next: Rhombitrihexagonal"
    player.press("t")
    control = next(each for each in top(player).controls if each.name.startswith(name))
    touch(player, control.name) if by_touch else player.press("u")
    check_sheet(player, top(player))
    card = top(player).control("3.4.6.4")
    assert card.chosen and card.clip.contains(*card.rect.center)
    player.press("enter")
    assert (player.game.tiling.name, player.session.spec.preset) == ("3.4.6.4", "intermediate")
