import itertools

import numpy as np
import pytest
from penrose._theme import DARK, THEMES
from penrose.ui.scene.looks import Face, Highlight, face_styles, highlight_styles, role_styles

from .sight import DICHROMATS, contrast, difference

pytestmark = pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)


def test_text_is_readable(theme):
    inks = (theme.text, theme.muted, theme.accent, theme.good, theme.bad)
    pairs = [*itertools.product(inks, (theme.background, theme.surface, theme.control))]
    pairs.append((theme.on_accent, theme.accent))
    assert min(contrast(*pair) for pair in pairs) >= 4.5


def test_clues_are_readable_under_the_pointer_too(theme):
    for mark in (Highlight.NONE, Highlight.NEIGHBOR, Highlight.HOVER):
        wash = highlight_styles(theme)[mark].wash
        paper = np.multiply(theme.revealed, 1 - wash.alpha) + np.multiply(wash, wash.alpha)
        assert min(contrast(clue, paper) for clue in theme.clues) >= 4.5


def test_no_state_is_told_by_hue_alone(theme):
    assert min(contrast(tint, theme.revealed) for tint in theme.tints) >= 2
    styles = face_styles(theme)
    marked = [styles[face] for face in Face if face not in (Face.HIDDEN, Face.REVEALED, Face.BLANK)]
    assert len({style.symbol for style in marked}) == len(marked)
    assert min(contrast(style.ink, style.fill) for style in marked) >= 4.5


def test_hints_and_odds_are_readable(theme):
    inked = [style for style in role_styles(theme).values() if style.ink.alpha]
    assert min(contrast(style.ink, style.fill) for style in inked) >= 4.5
    assert len({(style.symbol, style.width) for style in inked}) == len(inked)
    assert min(contrast(theme.on_odds, fill) for fill in theme.odds) >= 4.5


def test_borders_dimmed_clues_and_pencil_marks_can_be_seen(theme):
    assert contrast(theme.joint, theme.revealed) >= 3
    assert 3 <= contrast(theme.finished, theme.revealed) < 4.5
    assert min(contrast(pen, theme.around_pens) for pen in theme.pens) >= 4.5


def test_palettes_fit_the_shader(theme):
    assert (len(theme.tints), len(theme.clues)) == (len(DARK.tints), len(DARK.clues))


@pytest.mark.parametrize("eye", DICHROMATS.values(), ids=DICHROMATS)
def test_colorblind_players_can_read_clues_and_tell_states_apart(theme, eye):
    assert min(contrast(clue, theme.revealed, eye) for clue in theme.clues) >= 4.5
    assert min(contrast(tint, theme.revealed, eye) for tint in theme.tints) >= 1.8
    for fill in (theme.flagged, theme.mined, theme.exploded):
        assert min(difference(fill, tint, eye) for tint in theme.tints) >= 20
    assert difference(theme.exploded, theme.mined, eye) >= 20
