import itertools

import numpy as np
import pytest
from penrose.ui.board.looks import Face, Mark, face_styles, mark_styles
from penrose.ui.theme import DARK, THEMES

pytestmark = pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)


def contrast(first, second):
    """The ratio that WCAG defines."""
    colors = np.array([first[:3], second[:3]])
    linear = np.where(colors <= 0.04045, colors / 12.92, ((colors + 0.055) / 1.055) ** 2.4)
    darker, lighter = sorted(linear @ (0.2126, 0.7152, 0.0722))
    return (lighter + 0.05) / (darker + 0.05)


def test_text_is_readable(theme):
    inks = (theme.text, theme.muted, theme.accent, theme.good, theme.bad)
    pairs = [*itertools.product(inks, (theme.background, theme.surface, theme.control))]
    pairs.append((theme.on_accent, theme.accent))
    assert min(contrast(*pair) for pair in pairs) >= 4.5


def test_clues_are_readable_under_the_pointer_too(theme):
    for mark in (Mark.NONE, Mark.NEIGHBOR, Mark.HOVER):
        wash = mark_styles(theme)[mark].wash
        paper = np.multiply(theme.revealed, 1 - wash.alpha) + np.multiply(wash, wash.alpha)
        assert min(contrast(clue, paper) for clue in theme.clues) >= 4.5


def test_no_state_is_told_by_hue_alone(theme):
    assert min(contrast(tint, theme.revealed) for tint in theme.tints) >= 2
    styles = face_styles(theme)
    marked = [styles[face] for face in Face if face not in (Face.HIDDEN, Face.REVEALED)]
    assert len({style.symbol for style in marked}) == len(marked)
    assert min(contrast(style.ink, style.fill) for style in marked) >= 4.5


def test_palettes_fit_the_shader(theme):
    assert (len(theme.tints), len(theme.clues)) == (len(DARK.tints), len(DARK.clues))
