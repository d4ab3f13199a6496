"""Everything that the window can show fits, and can be read, from the smallest size up."""

import itertools
from dataclasses import replace

import numpy as np
import penrose
import pytest
from penrose.ui.features.help import dialog as help
from penrose.ui.features.picker import gallery
from penrose.ui.scene.looks import Face
from penrose.ui.scene.states import FACE, NUMBER
from penrose.ui.shell.bar import NARROW_WIDTH, ROOMY_WIDTH
from penrose.ui.toolkit.graphics.areas import MINIMUM_SIZE, board_area
from penrose.ui.toolkit.widgets.basic import Control

from .headless import Player
from .sight import Recorder
from .situations import SITUATIONS, pressed, top

SIZES = [MINIMUM_SIZE, (NARROW_WIDTH, 580), (ROOMY_WIDTH, 700), (2560, 1440)]


def within(inner, outer):
    return outer.inset(-0.6).contains(inner.x, inner.y) and outer.inset(-0.6).contains(
        inner.right, inner.bottom
    )


def in_view(rect, clip):
    """The part of a rectangle that has not scrolled away."""
    if clip is None:
        return rect
    y = min(max(rect.y, clip.y), clip.bottom)
    return rect._replace(y=y, height=max(0, min(rect.bottom, clip.bottom) - y))


def check_sheet(player, sheet):
    texts = Recorder(player, sheet).texts
    for text in texts:
        assert text.ink.width <= text.room.width + 0.6, text.words
        assert not text.words.endswith("…") or text.words == "Dealing…" or "guesses" in text.words
        assert text.contrast >= 4.5 or not in_view(text.ink, text.clip).height, text.words
    controls = [widget for widget in sheet.widgets if isinstance(widget, Control)]
    for named in (
        [(text.words, in_view(text.ink, text.clip)) for text in texts],
        [(control.name, in_view(control.rect, control.clip)) for control in controls],
    ):
        for name, rect in named:
            assert within(rect, getattr(sheet, "panel", sheet.window)), name
        for (first, a), (second, b) in itertools.combinations(named, 2):
            assert not a.inset(0.01).overlaps(b), (first, second)


@pytest.mark.parametrize("situation", SITUATIONS)
def test_nothing_overlaps_overflows_or_fades(situation):
    player = SITUATIONS[situation](size=MINIMUM_SIZE)
    player.app.stack.cancel()
    # The layout depends only on the size, and the contrast on the theme.
    for size, theme in zip(SIZES, itertools.cycle(["dark", "light"])):
        player.app.resize(*size)
        player.app.settings.set_preferences(replace(player.app.settings.preferences, theme=theme))
        for sheet in player.app.stack.layers[1:]:
            check_sheet(player, sheet)


@pytest.mark.parametrize("name", [*penrose.Tiling.names(), "grid"])
def test_every_tilings_title_and_description_fit(name):
    player = pressed(Player(size=MINIMUM_SIZE, tiling=name), "t")
    check_sheet(player, player.app.bar)
    check_sheet(player, top(player))
    card = top(player).control(name)
    assert within(card.rect, card.clip)


def test_the_picker_holds_many_more_tilings(monkeypatch):
    entries = list(gallery.CATALOG.values())
    more = [entry._replace(name=f"more-{entry.name}", group="Laves") for entry in entries[:11]]
    scene = help.neighborhood()[0]
    for entry in more:
        monkeypatch.setitem(gallery.CATALOG, entry.name, entry)
    monkeypatch.setattr(gallery.Form, "thumbnail", lambda *_: None)
    monkeypatch.setattr(gallery, "sample", lambda _: scene)
    player = pressed(Player(size=MINIMUM_SIZE), "t", "end")
    check_sheet(player, top(player))
    card = top(player).control(more[-1].name)
    assert within(card.rect, card.clip)


@pytest.mark.parametrize(
    "situation",
    [
        *("ready", "lost", "verdict", "given up", "odds", "won", "unranked", "behind", "pencil"),
        *("behind, unranked", "puzzle", "mistake", "clean", "not clean"),
    ],
)
def test_a_banner_does_not_hide_the_board(situation):
    player = SITUATIONS[situation](size=MINIMUM_SIZE)
    player.app.stack.arrange()
    board = board_area(player.app.stack.window)
    assert player.app.status.notice().headline
    assert not any(widget.rect.overlaps(board) for widget in player.app.status.widgets)


@pytest.mark.parametrize("situation", [name for name in SITUATIONS if name != "viewer"])
def test_the_density_the_switches_and_the_proof_are_shown(situation):
    player = SITUATIONS[situation](size=MINIMUM_SIZE)
    words = Recorder(player).words
    assert all(phrase in words for phrase in ("% mine", "No guess", "Flag mode"))
    if player.app.status.notice().buttons or player.session.game.puzzle:
        return  # In so small a window, such a banner may need the label's place.
    assert any(f"{p} guess-free" in words for p in ("Will be", "Proven")) != (
        "not proven" in words or "Checking" in words
    )


def test_the_picture_in_the_rules_is_true():
    scene = help.neighborhood()[0]
    tiling, (faces, numbers) = scene.tiling, scene.states.data[:, [FACE, NUMBER]].T
    (tile,) = np.flatnonzero(numbers == 3)
    assert np.flatnonzero(faces != Face.REVEALED).tolist() == tiling.neighbors(tile).tolist()
    corners = set(map(tuple, tiling.polygon(tile)))
    mines = np.flatnonzero(faces == Face.FLAG)
    assert sorted(len(corners & set(map(tuple, tiling.polygon(m)))) for m in mines) == [1, 1, 2]
